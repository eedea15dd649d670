//! An HTTP server on loopback, and a scripted model on it that takes any request. `hosts` has the strict ones.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Scratch, hosts};

pub const KEY: &str = "made-up-model-key";

#[derive(Clone, Debug)]
pub struct Request {
    pub at: Instant,
    /// The request line and the headers.
    pub head: String,
    pub text: String,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Request {
    /// With its query.
    pub fn path(&self) -> &str {
        self.head.split(' ').nth(1).unwrap()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers.find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// The names of the tools, in OpenAI's protocol.
    pub fn tools(&self) -> Vec<&str> {
        let tools = self.json["tools"].as_array().into_iter().flatten();
        tools.map(|tool| tool["function"]["name"].as_str().unwrap()).collect()
    }

    /// The contents of the tool messages, in OpenAI's protocol.
    pub fn results(&self) -> Vec<&str> {
        let messages = self.json["messages"].as_array().unwrap().iter();
        messages
            .filter(|message| message["role"] == "tool")
            .map(|message| message["content"].as_str().unwrap())
            .collect()
    }
}

pub enum Step {
    Say(String),
    /// Each call's id, name and arguments as text.
    Call(Vec<[String; 3]>),
    /// The status, more headers, and the body.
    Raw(u16, &'static str, String),
    /// A success with this content type and body.
    Stream(&'static str, Vec<u8>),
    /// The status, and a piece of the body that is sent again and again, with this pause.
    Endless(u16, String, Duration),
    /// Never answers.
    Hang,
}

pub fn say(text: &str) -> Step {
    Step::Say(text.into())
}

pub fn call(name: &str, arguments: Value) -> Step {
    Step::Call(vec![["id".into(), name.into(), arguments.to_string()]])
}

pub fn run(commands: &[&str]) -> Step {
    let call = |(index, command)| [format!("id{index}"), "bash".into(), json!({"command": command}).to_string()];
    Step::Call(commands.iter().enumerate().map(call).collect())
}

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    pub fn scripted(steps: impl IntoIterator<Item = Step>) -> Self {
        let mut steps = steps.into_iter().collect::<Vec<_>>().into_iter();
        Server::answering(move |_| steps.next().unwrap_or(Step::Raw(400, "", "the script is over".into())))
    }

    pub fn answering(mut next: impl FnMut(&Request) -> Step + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Server { url: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let requests = server.requests.clone();
        std::thread::spawn(move || {
            let mut hanging = Vec::new();
            for mut connection in listener.incoming().flatten() {
                let Some(request) = read(&connection) else { continue };
                let step = next(&request);
                requests.lock().unwrap().push(request.clone());
                match step {
                    Step::Hang => hanging.push(connection),
                    Step::Endless(status, piece, pause) => {
                        let _ = write!(connection, "HTTP/1.1 {status} Endless\r\nconnection: close\r\n\r\n");
                        std::thread::spawn(move || {
                            while connection.write_all(piece.as_bytes()).is_ok() {
                                std::thread::sleep(pause);
                            }
                        });
                    }
                    step => _ = connection.write_all(&respond(&request, step)),
                }
            }
        });
        server
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    /// holmes, set up to use this as its OpenAI server.
    pub fn holmes(&self, scratch: &Scratch, args: &[&str]) -> Command {
        let mut command = scratch.holmes(args);
        command.envs([
            ("MODEL", "openai/scripted"),
            ("OPENAI_API_KEY", KEY),
            ("OPENAI_API_BASE", &format!("{}/v1", self.url)),
        ]);
        command
    }
}

fn read(connection: &TcpStream) -> Option<Request> {
    let (mut reader, mut head) = (BufReader::new(connection), String::new());
    while !head.ends_with("\r\n\r\n") {
        reader.read_line(&mut head).ok().filter(|length| *length > 0)?;
    }
    let length = head
        .to_lowercase()
        .split_once("content-length: ")
        .map_or(Some(0), |(_, rest)| rest.lines().next()?.parse().ok())?;
    let mut text = String::new();
    reader.take(length).read_to_string(&mut text).ok()?;
    Some(Request { at: Instant::now(), head, json: serde_json::from_str(&text).unwrap_or_default(), text })
}

fn respond(request: &Request, step: Step) -> Vec<u8> {
    let (status, headers, body) = match step {
        Step::Raw(status, headers, body) => {
            (status, format!("content-type: application/json\r\n{headers}"), body.into())
        }
        Step::Stream(kind, body) => (200, format!("content-type: {kind}\r\n"), body),
        step => return respond(request, hosts::lenient_reply(request, step)),
    };
    let head =
        format!("HTTP/1.1 {status} Scripted\r\n{headers}content-length: {}\r\nconnection: close\r\n\r\n", body.len());
    [head.into_bytes(), body].concat()
}
