//! How holmes's loop grows with steps, results, alerts and MCP tools, against a scripted model.

mod report;
#[path = "../tests/support/mod.rs"]
mod support;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::time::Instant;

use report::median;
use serde_json::{Value, json};
use support::hosts::chat::chunks;
use support::model::{Server, run, say};
use support::{HOLMES, Scratch, output};

/// A model that runs new commands, so many at each step, and summarises when it is asked to.
fn model(calls: usize, at_once: usize, command: impl Fn(usize) -> String + Send + 'static) -> Server {
    let mut done = 0;
    Server::answering(move |request| {
        if request.tools().is_empty() || done == calls {
            return say("Done.");
        }
        let commands: Vec<_> = (done + 1..=calls).take(at_once).map(&command).collect();
        done += commands.len();
        run(&Vec::from_iter(commands.iter().map(String::as_str)))
    })
}

/// The seconds of a whole run, and those in which its requests were on their way. The model here only counts the bytes
/// of a request, since to parse it would take longer than holmes does to write it.
fn investigate(steps: usize) -> [f64; 2] {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let scratch = Scratch::new();
    let mut holmes = scratch.holmes(&["ask", "why", "--model", "openai/m", "--max-steps", "1000"]);
    holmes.env("OPENAI_API_BASE", format!("http://{}", listener.local_addr().unwrap())).stdin(Stdio::null());
    let model = std::thread::spawn(move || {
        let mut sending = 0.0;
        for step in 0..=steps {
            let mut connection = BufReader::new(listener.accept().unwrap().0);
            let start = Instant::now();
            let head: Vec<_> =
                connection.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap();
            io::copy(&mut connection.by_ref().take(length), &mut io::sink()).unwrap();
            sending += start.elapsed().as_secs_f64();
            let call = json!({"function": {"name": "bash", "arguments": {"command": format!("echo step {step}")}}});
            let delta = if step < steps { json!({"tool_calls": [call]}) } else { json!({"content": "Done."}) };
            let reply = format!("HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{}", chunks(&[delta], "stop"));
            connection.get_mut().write_all(reply.as_bytes()).unwrap();
        }
        sending
    });
    let whole = report::time(&mut holmes);
    assert_eq!(scratch.logged().len(), steps);
    [whole, model.join().unwrap()]
}

/// The peak memory in bytes of holmes, or of its largest worker.
fn read_a_log(reads: usize, at_once: usize, more: &[&str]) -> f64 {
    let scratch = Scratch::new();
    let line =
        |number| format!("2026-01-01T00:00:00Z INFO request {number:07} was served in good time by the shop's cart\n");
    scratch.write("app.log", &(0..100_000).map(line).collect::<String>()[..8_000_000]);
    let server = model(reads, at_once, |step| format!("tail -n +{step} app.log"));
    let mut command = scratch.command("/usr/bin/time");
    command.args(["-f", "%M", HOLMES, "ask", "why", "--max-steps", "1000", "--model", "openai/m"]).args(more);
    let ran = output(command.env("OPENAI_API_BASE", &server.url));
    assert!(ran.assert(0, &format!("[{reads}] tail")).err.contains("94118 lines"), "{}", ran.err);
    ran.err.lines().last().unwrap().parse::<f64>().unwrap() * 1024.0
}

fn alerts(count: usize) -> f64 {
    let (scratch, server) = (Scratch::new(), Server::answering(|_| say("The cause.")));
    let alerts: Value = (0..count).map(|number| json!({"labels": {"alertname": format!("Alert{number}")}})).collect();
    scratch.write("alerts.json", alerts.to_string());
    let args = ["investigate", "alertmanager", "--alertmanager-file", "alerts.json", "--json-output-file", "out.json"];
    report::time(&mut server.holmes(&scratch, &args))
}

fn mcp_tools(count: usize) -> f64 {
    let (scratch, server) = (Scratch::new(), Server::answering(|_| say("Done.")));
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/holmes/listed_server.py");
    scratch.write("../.holmes/config.yaml", format!("mcp_servers: {{s: {{command: python3, args: [{script}]}}}}"));
    let tools: Value =
        (0..count).map(|number| json!({"name": format!("tool{number}"), "description": "Lists things."})).collect();
    scratch.write("tools.json", tools.to_string());
    let seconds = report::time(server.holmes(&scratch, &["ask", "why"]).stdin(Stdio::null()));
    assert!(server.requests()[0].text.contains(&format!("({count} tools)")));
    seconds
}

fn main() {
    let rounds: Vec<_> =
        (0..report::runs(5)).map(|_| [investigate(report::runs(500)), investigate(report::runs(50))]).collect();
    let [many, few] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side][0] - round[side][1]).collect()));
    report::ratio("500 steps of `holmes`, to 50, less the time to send their requests", many, few, 12.0);
    let [many, few] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side][0]).collect()));
    println!("With that time: {many:.2} s against {few:.2} s");

    let reads = report::runs(200);
    report::sizes("Its peak memory in 200 reads of an 8 MB log, to 200 MB", read_a_log(reads, 1, &[]), 200e6, 1.0);
    report::sizes("The same with 16 reads at once", read_a_log(reads, 16, &[]), 200e6, 1.0);
    report::sizes(
        "The same with `--json-output-file`",
        read_a_log(reads, 1, &["--json-output-file", "out.json"]),
        200e6,
        1.0,
    );
    report::compare(
        "1,000 alerts with `--json-output-file`, to 100",
        3,
        || alerts(report::runs(1000)),
        || alerts(report::runs(100)),
        12.0,
    );
    report::compare("5,000 MCP tools, to 1,000", 3, || mcp_tools(5000), || mcp_tools(1000), 6.0);
}
