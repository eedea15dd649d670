//! `vetsh mcp` as the shell of other people's clients.

use serde_json::{Value, json};

use crate::setting;
use crate::support::model::{KEY, Server, Step};
use crate::support::{AUDIT_LOG, Scratch, VETSH, json_lines, output};

const COMMANDS: [&str; 3] = ["grep -c refused app.log", "rm app.log", "echo $(rm app.log)"];
/// What each of them gives a client that cannot ask.
const RESULTS: [&str; 3] = ["2\n", "nobody can be asked", "denied (subshell)"];

fn with_log() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("app.log", "refused\nserved\nrefused\n");
    scratch
}

fn outcomes(scratch: &Scratch) -> Vec<Value> {
    json_lines(&scratch.read(AUDIT_LOG)).iter().map(|record| record["outcome"].clone()).collect()
}

#[test]
fn holmesgpt_uses_it_as_its_shell() {
    let scratch = with_log();
    let server = json!({"description": "A shell", "config": {"mode": "stdio", "command": VETSH, "args": ["mcp"]}});
    let config = json!({"toolsets": {"bash": {"enabled": false}}, "mcp_servers": {"vetsh": server}});
    scratch.write("../.holmes/config.yaml", config.to_string());
    // HolmesGPT does not ask for a stream, so the replies are whole.
    let model = Server::answering(|request| {
        let done = request.results().len();
        let message = COMMANDS.get(done).map_or(json!({"role": "assistant", "content": "Two were refused."}), |command| {
            let function = json!({"name": "bash", "arguments": json!({"command": command}).to_string()});
            json!({"role": "assistant", "tool_calls": [{"id": format!("id{done}"), "type": "function", "function": function}]})
        });
        let usage = json!({"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2});
        let reply = json!({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}], "usage": usage});
        Step::Raw(200, "", reply.to_string())
    });
    let mut holmesgpt = scratch.command(setting("VETSH_LIVE_PYTHON") + "/bin/holmes");
    holmesgpt.args(["ask", "How many were refused?", "-n", "--model", "openai/gpt-4.1"]);
    holmesgpt.envs([
        ("OPENAI_API_KEY", KEY),
        ("OPENAI_API_BASE", &model.url),
        ("LITELLM_LOCAL_MODEL_COST_MAP", "True"),
    ]);
    // With no cluster or cloud client in reach, HolmesGPT's own toolsets have nothing to probe.
    std::os::unix::fs::symlink("/usr/bin/grep", scratch.home.join("bin/grep")).unwrap();
    let ran = output(holmesgpt.env("PATH", scratch.home.join("bin")));
    assert!(ran.assert(0, "").out.contains("Two were refused."), "{ran:?}");
    let last = model.requests().pop().unwrap();
    assert_eq!(last.results().len(), RESULTS.len());
    for (result, part) in last.results().into_iter().zip(RESULTS) {
        assert!(result.contains(part), "{result}");
    }
    assert_eq!(outcomes(&scratch), ["ran", "refused", "refused"]);
    assert!(scratch.has("app.log"));
}

#[test]
fn the_inspector_lists_and_calls_the_tools() {
    let (scratch, node) = (with_log(), setting("VETSH_LIVE_TOOLS") + "/node");
    let inspect = |args: &[&str]| {
        let mut inspector = scratch.command(format!("{node}/bin/node"));
        output(
            inspector
                .arg(format!("{node}/node_modules/.bin/mcp-inspector"))
                .args(["--cli", VETSH, "mcp", "--method"])
                .args(args),
        )
        .json()
    };
    let listed = inspect(&["tools/list"]);
    let names = listed["tools"].as_array().unwrap().iter().map(|tool| &tool["name"]);
    assert!(names.eq(["bash", "check", "poll_job", "stop_job", "read_output"]), "{listed}");
    let call =
        |tool, command| inspect(&["tools/call", "--tool-name", tool, "--tool-arg", &format!("command={command}")]);
    for (command, part) in COMMANDS.into_iter().zip(RESULTS) {
        let result = call("bash", command);
        assert!(result["content"][0]["text"].as_str().unwrap().contains(part), "{result}");
    }
    assert_eq!(call("check", COMMANDS[1])["structuredContent"]["decision"], "ask");
    assert_eq!(outcomes(&scratch), ["ran", "refused", "refused"]);
}

/// The client is Python's own, which HolmesGPT brings with it.
#[test]
fn a_real_client_puts_the_question_to_its_user() {
    let scratch = with_log();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/live/mcp_answers.py");
    let answer = |action| {
        let ran = output(scratch.command(setting("VETSH_LIVE_PYTHON") + "/bin/python").args([
            script,
            VETSH,
            COMMANDS[1],
            action,
        ]));
        assert!(ran.assert(0, "").out.contains("| rm app.log"), "{ran:?}");
        scratch.has("app.log")
    };
    assert_eq!(["decline", "accept"].map(answer), [true, false]);
    assert_eq!(outcomes(&scratch), ["declined", "started", "ran"]);
}

#[test]
fn a_real_client_changes_directory_follows_jobs_and_pages() {
    let scratch = Scratch::new();
    scratch.write("logs/app.log", "served\n");
    let calls = json!([
        ["bash", {"command": "cd logs"}, "the directory is now"],
        ["bash", {"command": "cat app.log", "background": true}, "job 1 has started"],
        ["poll_job", {"job": 1, "wait": 60}, "served\nvetsh: job 1 has ended"],
        ["bash", {"command": "tail -f app.log", "background": true}, "job 2 has started"],
        ["stop_job", {"job": 2}, "job 2 was stopped"],
        ["bash", {"command": "seq 20000"}, "read_output {\"id\": 1,"],
        ["read_output", {"id": 1, "pattern": "^12345$"}, "12345: 12345"],
    ]);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/live/mcp_calls.py");
    let mut python = scratch.command(setting("VETSH_LIVE_PYTHON") + "/bin/python");
    let results = output(python.args([script, VETSH, &calls.to_string()])).assert(0, "").json();
    for (index, call) in calls.as_array().unwrap().iter().enumerate() {
        assert!(results[index].as_str().unwrap().contains(call[2].as_str().unwrap()), "{call}: {}", results[index]);
    }
}
