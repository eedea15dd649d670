//! A client that speaks to `vetsh mcp` line by line.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{ChildStdout, Command, Stdio};

use nix::sys::signal::kill;
use nix::unistd::Pid;
use serde_json::{Value, json};

use crate::support::Scratch;
use crate::support::service::Running;

pub struct Client {
    pub server: Running,
    lines: Lines<BufReader<ChildStdout>>,
    pub id: u32,
}

impl Client {
    pub fn start(scratch: &Scratch) -> Self {
        Client::of(&mut scratch.vetsh(&["mcp"]))
    }

    pub fn of(command: &mut Command) -> Self {
        command.env("SHOP_TOKEN", "made-up-token-value").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        Client { lines: BufReader::new(server.stdout.take().unwrap()).lines(), server: Running(server), id: 0 }
    }

    pub fn with_session(scratch: &Scratch, capabilities: Value) -> Self {
        Client::start(scratch).in_session(capabilities)
    }

    pub fn in_session(self, capabilities: Value) -> Self {
        let mut client = self;
        let info = json!({"name": "tester", "version": "1"});
        client.request(
            "initialize",
            json!({"protocolVersion": "2025-06-18", "capabilities": capabilities, "clientInfo": info}),
        );
        assert_eq!(client.next()["result"]["serverInfo"]["name"], "vetsh");
        client.send(json!({"method": "notifications/initialized"}));
        client
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        writeln!(self.server.0.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) {
        self.id += 1;
        self.send(json!({"id": self.id, "method": method, "params": params}));
    }

    pub fn next(&mut self) -> Value {
        serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap()
    }

    /// The server's next message, which is the result or a question.
    pub fn call(&mut self, name: &str, arguments: Value) -> Value {
        self.request("tools/call", json!({"name": name, "arguments": arguments}));
        self.next()
    }

    pub fn bash(&mut self, command: &str) -> Value {
        self.call("bash", json!({"command": command}))
    }

    pub fn reply(&mut self, question: &Value, answer: &Value) -> Value {
        assert_eq!(question["method"], "elicitation/create", "{question}");
        let key = if answer["code"].is_null() { "result" } else { "error" };
        self.send(json!({"id": question["id"], key: answer}));
        self.next()
    }

    /// A call in protocol 2026-07-28, which has no session.
    pub fn stateless(&mut self, command: &str, mut params: Value) -> Value {
        (params["name"], params["arguments"]) = (json!("bash"), json!({"command": command}));
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientInfo": {"name": "tester", "version": "1"},
            "io.modelcontextprotocol/clientCapabilities": {"elicitation": {"form": {}}},
        });
        self.request("tools/call", params);
        self.next()
    }
}

#[track_caller]
pub fn assert_result(response: &Value, is_error: bool, part: &str) {
    assert!(response["result"]["isError"] == is_error && text(response).contains(part), "{response}");
}

pub fn yes() -> Value {
    json!({"action": "accept", "content": {"approve": true}})
}

pub fn text(response: &Value) -> &str {
    response["result"]["content"][0]["text"].as_str().unwrap_or_default()
}

pub fn structured(response: &Value) -> &Value {
    &response["result"]["structuredContent"]
}

/// What a call with no session adds to answer the question that it was given.
pub fn answering(asked: &Value, answer: Value) -> Value {
    assert_eq!(asked["result"]["inputRequests"]["approve"]["method"], "elicitation/create", "{asked}");
    json!({"requestState": asked["result"]["requestState"], "inputResponses": {"approve": answer}})
}

/// It allows `linger`, which writes its process id to `pid` and does not end.
pub fn lingering() -> Scratch {
    let scratch = Scratch::with_policy("allow: [linger]");
    scratch.stand_in("linger", "echo $$ > pid; exec sleep 600");
    scratch
}

/// Whether the process of `linger` has ended.
pub fn is_gone(scratch: &Scratch) -> bool {
    kill(Pid::from_raw(scratch.read("pid").trim().parse().unwrap()), None).is_err()
}
