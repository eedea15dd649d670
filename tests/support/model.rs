//! An HTTP server on loopback, and a scripted model on it that speaks each provider's streaming protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use serde_json::{Value, json};

use super::Scratch;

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
    let path = request.head.split(' ').nth(1).unwrap();
    let (text, calls) = match &step {
        Step::Say(text) => (text.as_str(), &[][..]),
        Step::Call(calls) => ("", &calls[..]),
        Step::Raw(..) | Step::Hang => ("", &[][..]),
    };
    let (status, headers, body) = match &step {
        Step::Raw(status, headers, body) => {
            (*status, format!("content-type: application/json\r\n{headers}"), body.clone().into_bytes())
        }
        _ if path.ends_with("/converse-stream") => {
            (200, "content-type: application/vnd.amazon.eventstream\r\n".into(), bedrock(text, calls))
        }
        _ if path.ends_with("/api/chat") => {
            (200, "content-type: application/x-ndjson\r\n".into(), ollama(text, calls).into())
        }
        _ => {
            let protocol = if path.ends_with("/messages") {
                anthropic
            } else if path.contains(":stream") {
                gemini
            } else {
                openai
            };
            (200, "content-type: text/event-stream\r\n".into(), protocol(text, calls).into())
        }
    };
    [
        format!("HTTP/1.1 {status} Scripted\r\n{headers}content-length: {}\r\nconnection: close\r\n\r\n", body.len())
            .into_bytes(),
        body,
    ]
    .concat()
}

fn halves(text: &str) -> [&str; 2] {
    text.split_at(text.floor_char_boundary(text.len() / 2)).into()
}

fn parsed(arguments: &str) -> Value {
    serde_json::from_str(arguments).unwrap()
}

/// The finish reason is always `stop`, as it is from some servers that made calls.
fn openai(text: &str, calls: &[[String; 3]]) -> String {
    let mut deltas: Vec<_> = halves(text).map(|half| json!({"content": half})).into();
    for (index, [id, name, arguments]) in calls.iter().enumerate() {
        deltas.push(json!({"tool_calls": [{"index": index, "id": id, "type": "function", "function": {"name": name, "arguments": ""}}]}));
        deltas.extend(
            halves(arguments).map(|half| json!({"tool_calls": [{"index": index, "function": {"arguments": half}}]})),
        );
    }
    let ending = [
        json!({"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}),
        json!({"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 107}}),
    ];
    let chunks = deltas
        .into_iter()
        .map(|delta| json!({"choices": [{"index": 0, "delta": delta, "finish_reason": null}]}))
        .chain(ending);
    chunks.map(|chunk| format!("data: {chunk}\n\n")).collect::<String>() + "data: [DONE]\n\n"
}

fn anthropic(text: &str, calls: &[[String; 3]]) -> String {
    let said =
        (!text.is_empty()).then(|| (json!({"type": "text", "text": ""}), json!({"type": "text_delta", "text": text})));
    let called = calls.iter().map(|[id, name, arguments]| {
        (
            json!({"type": "tool_use", "id": id, "name": name, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": arguments}),
        )
    });
    let mut events = vec![
        json!({"type": "message_start", "message": {"role": "assistant", "usage": {"input_tokens": 100, "output_tokens": 1}}}),
    ];
    for (index, (block, delta)) in said.into_iter().chain(called).enumerate() {
        events.push(json!({"type": "content_block_start", "index": index, "content_block": block}));
        events.push(json!({"type": "content_block_delta", "index": index, "delta": delta}));
        events.push(json!({"type": "content_block_stop", "index": index}));
    }
    let reason = if calls.is_empty() { "end_turn" } else { "tool_use" };
    events.extend([
        json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": 7}}),
        json!({"type": "message_stop"}),
    ]);
    events.iter().map(|event| format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap())).collect()
}

fn gemini(text: &str, calls: &[[String; 3]]) -> String {
    let called = calls.iter().map(|[_, name, arguments]| json!({"functionCall": {"name": name, "args": parsed(arguments)}, "thoughtSignature": "c2lnbmVk"}));
    let parts: Vec<_> = (!text.is_empty()).then(|| json!({"text": text})).into_iter().chain(called).collect();
    let usage = json!({"promptTokenCount": 100, "candidatesTokenCount": 7, "totalTokenCount": 107});
    format!(
        "data: {}\r\n\r\n",
        json!({"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}], "usageMetadata": usage})
    )
}

fn ollama(text: &str, calls: &[[String; 3]]) -> String {
    let calls: Vec<_> = calls
        .iter()
        .map(|[_, name, arguments]| json!({"function": {"name": name, "arguments": parsed(arguments)}}))
        .collect();
    let last = json!({"message": {"role": "assistant", "content": ""}, "done": true, "done_reason": "stop", "prompt_eval_count": 100, "eval_count": 7});
    format!(
        "{}\n{last}\n",
        json!({"message": {"role": "assistant", "content": text, "tool_calls": calls}, "done": false})
    )
}

fn bedrock(text: &str, calls: &[[String; 3]]) -> Vec<u8> {
    let mut events = vec![("messageStart", json!({"role": "assistant"}))];
    events.extend(
        (!text.is_empty()).then(|| ("contentBlockDelta", json!({"contentBlockIndex": 0, "delta": {"text": text}}))),
    );
    for (index, [id, name, arguments]) in calls.iter().enumerate() {
        events.push((
            "contentBlockStart",
            json!({"contentBlockIndex": index, "start": {"toolUse": {"toolUseId": id, "name": name}}}),
        ));
        events.push((
            "contentBlockDelta",
            json!({"contentBlockIndex": index, "delta": {"toolUse": {"input": arguments}}}),
        ));
        events.push(("contentBlockStop", json!({"contentBlockIndex": index})));
    }
    events.push(("messageStop", json!({"stopReason": if calls.is_empty() { "end_turn" } else { "tool_use" }})));
    events.push(("metadata", json!({"usage": {"inputTokens": 100, "outputTokens": 7, "totalTokens": 107}})));
    let with_checksum = |bytes: Vec<u8>| [&bytes[..], &crc32fast::hash(&bytes).to_be_bytes()].concat();
    let frame = |(kind, payload): (&str, Value)| {
        let header = |(name, value): (&str, &str)| {
            [&[name.len() as u8], name.as_bytes(), &[7, 0, value.len() as u8], value.as_bytes()].concat()
        };
        let (headers, payload) =
            ([(":event-type", kind), (":message-type", "event")].map(header).concat(), payload.to_string());
        let lengths =
            [16 + headers.len() + payload.len(), headers.len()].map(|length| (length as u32).to_be_bytes()).concat();
        with_checksum([with_checksum(lengths), headers, payload.into()].concat())
    };
    events.into_iter().flat_map(frame).collect()
}
