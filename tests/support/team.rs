//! A service with callers, and a home whose policy names it as the approver.

use std::process::Stdio;
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};

use super::service::{Reply, Service};
use super::{Ran, Scratch, eventually, output};

/// Each caller's token is its name, after `token-of-`.
pub fn write_callers(scratch: &Scratch) {
    let mut listed = Vec::new();
    for (name, roles) in [("agent", "check"), ("other-agent", "check"), ("alice", "approve"), ("bob", "check approve")]
    {
        scratch.write(format!("tokens/{name}"), format!("token-of-{name}\n"));
        listed.push(
            json!({"name": name, "token_file": format!("tokens/{name}"), "roles": Vec::from_iter(roles.split(' '))}),
        );
    }
    scratch.write("callers.yaml", Value::from(listed).to_string());
}

pub fn send_as(service: &Service, caller: &str, line: &str, body: &Value) -> Reply {
    let body = if body.is_null() { String::new() } else { body.to_string() };
    service.send(line, &[&format!("Authorization: Bearer token-of-{caller}")], &body)
}

pub struct Team {
    pub service: Service,
    /// The service's own home.
    pub server: Scratch,
    /// The agent's.
    pub laptop: Scratch,
}

impl Team {
    /// Both have this policy, which is in block style, and the laptop's also names the service.
    pub fn new(policy: &str, more: &[&str]) -> Self {
        let (server, laptop) = (Scratch::with_policy(&format!("sandbox: auto\n{policy}")), Scratch::new());
        write_callers(&server);
        let team =
            Team { service: Service::new(&server, &[&["--callers", "callers.yaml"], more].concat()), server, laptop };
        team.laptop.write("../token", "token-of-agent");
        team.give_laptop(policy, 60);
        team
    }

    pub fn give_laptop(&self, policy: &str, seconds: u32) {
        let approver = json!({"url": self.service.url(""), "token_file": "~/token", "timeout": seconds});
        self.laptop.write("../.config/vetsh/policy.yaml", format!("approver: {approver}\n{policy}"));
    }

    pub fn send(&self, caller: &str, line: &str, body: &Value) -> Reply {
        send_as(&self.service, caller, line, body)
    }

    /// Runs a command on the laptop, while the test goes on.
    pub fn start(&self, command: &str) -> JoinHandle<Ran> {
        let mut vetsh = self.laptop.vetsh(&["-c", command]);
        thread::spawn(move || output(vetsh.stdin(Stdio::null())))
    }

    /// The one request that is waiting, once there is one.
    pub fn waiting(&self) -> Value {
        let pending =
            || self.send("alice", "GET /v1/approvals?status=pending", &Value::Null).json()["approvals"].take();
        eventually(|| pending()[0].is_object());
        let mut all = pending();
        assert_eq!(all.as_array().unwrap().len(), 1, "{all}");
        all[0].take()
    }

    pub fn decide(&self, caller: &str, approval: &Value, answer: &Value) -> Reply {
        self.send(caller, &format!("POST /v1/approvals/{}/decision", approval["id"].as_str().unwrap()), answer)
    }

    pub fn status(&self, approval: &Value) -> Value {
        self.send("alice", &format!("GET /v1/approvals/{}", approval["id"].as_str().unwrap()), &Value::Null).json()["status"].take()
    }
}
