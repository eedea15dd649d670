//! `vetsh mcp`, spoken to as a client does.

pub mod client;
mod directory;
mod jobs;
mod pages;
mod workspace;

use std::io::Write;

use client::{Client, answering, assert_result, is_gone, lingering, yes};
use serde_json::{Value, json};

use crate::support::{AUDIT_LOG, Scratch, eventually, json_lines};

#[test]
fn bash_runs_masks_and_refuses_and_check_only_judges() {
    let scratch = Scratch::with_policy("allow: [touch]\nmax_output: 2000");
    scratch.write("notes", "the key is made-up-token-value\n");
    let mut client = Client::with_session(&scratch, json!({}));
    let read = client.bash("cat notes | cat");
    assert_result(&read, false, "the key is ");
    assert!(!read.to_string().contains("token-value") && read["result"]["structuredContent"]["outcome"] == "ran");
    assert_result(&client.bash("cat"), false, "(no output)");
    assert_result(&client.bash("ls gone"), true, "exit status 2");
    assert_result(&client.bash("touch a; sudo id"), true, "denied (privilege)");
    assert_eq!(client.bash("seq 9999")["result"]["structuredContent"]["truncated"], true);
    assert_result(&client.call("bash", json!({"command": "sleep 600", "timeout": 0.1})), true, "timed out");
    let checked = client.call("check", json!({"command": "touch a"}));
    assert_eq!(checked["result"]["structuredContent"], scratch.call(&["check", "--json", "touch a"]).json());
    assert!(!scratch.has("a"));
    assert_eq!(json_lines(&scratch.read(AUDIT_LOG)).len(), 6);
    drop(client.server.0.stdin.take());
    assert!(client.server.0.wait().unwrap().success());
}

#[test]
fn bad_input_or_a_bad_policy_runs_nothing() {
    let scratch = Scratch::with_policy("allow: [touch]");
    scratch.call(&["mcp", "--policy", "gone.yaml"]).assert(2, "gone.yaml");
    let mut client = Client::with_session(&scratch, json!({}));
    assert_result(&client.call("bash", json!({})), true, "missing field `command`");
    assert_result(&client.call("check", json!({"command": ["ls"]})), true, "expected a string");
    assert_result(&client.call("bash", json!({"command": "touch a", "timeout": -1})), true, "above 0");
    assert_eq!(client.call("sh", json!({"command": "touch a"}))["error"]["code"], -32602);
    scratch.write("../.config/vetsh/policy.yaml", "alow: [touch]");
    assert_result(&client.bash("touch a"), true, "alow");
    assert_result(&client.call("check", json!({"command": "ls"})), true, "alow");
    assert!(!scratch.has("a"));
}

#[test]
fn a_client_that_cannot_show_a_form_gets_a_refusal() {
    let scratch = Scratch::new();
    for capabilities in [json!({}), json!({"elicitation": {"url": {}}})] {
        assert_result(&Client::with_session(&scratch, capabilities).bash("touch a"), true, "nobody can be asked");
    }
    assert!(!scratch.has("a"));
}

#[test]
fn only_a_yes_runs_the_command_and_only_once() {
    let scratch = Scratch::new();
    let mut client = Client::with_session(&scratch, json!({"elicitation": {}}));
    for (answer, part) in [
        (json!({"action": "decline", "content": {"approve": true}}), "declined"),
        (json!({"action": "cancel"}), "declined"),
        (json!({"action": "accept", "content": {}}), "declined"),
        (json!({"action": "accept", "content": {"approve": "true"}}), "declined"),
        (json!({"code": -32603, "message": "no screen"}), "nobody can be asked"),
    ] {
        let question = client.bash("touch a");
        assert_result(&client.reply(&question, &answer), true, part);
    }
    assert_result(&client.bash("sudo touch a"), true, "denied");
    assert!(!scratch.has("a"));
    let question = client.bash("touch a # \u{202e}\ntouch b");
    let shown = question["params"]["message"].as_str().unwrap();
    assert!(shown.contains("| touch a # \\u{202e}\n    | touch b\n") && shown.contains("Why: `touch`"), "{shown}");
    assert_result(&client.reply(&question, &yes()), false, "");
    assert!(scratch.has("a") && scratch.has("b"));
    assert_eq!(json_lines(&scratch.read(AUDIT_LOG)).pop().unwrap()["approved_by"], "the user of tester");

    let question = client.bash("touch c");
    assert_result(&client.bash("echo meanwhile"), false, "meanwhile");
    assert_result(&client.reply(&question, &yes()), false, "");
}

#[test]
fn without_a_session_an_answer_counts_once_and_for_the_command_that_was_shown() {
    let scratch = Scratch::new();
    let mut client = Client::start(&scratch);
    let unasked = client.stateless("touch a", json!({"requestState": "0", "inputResponses": {"approve": yes()}}));
    let swapped = client.stateless("touch b", answering(&unasked, yes()));
    assert_result(&client.stateless("touch b", answering(&swapped, json!({"action": "decline"}))), true, "declined");
    assert!(!scratch.has("a") && !scratch.has("b"));
    let approval = answering(&client.stateless("touch a", json!({})), yes());
    assert_result(&client.stateless("touch a", approval.clone()), false, "");
    assert!(scratch.has("a"));
    assert_eq!(client.stateless("touch a", approval)["result"]["resultType"], "input_required");
}

#[test]
fn a_command_ends_when_its_call_is_cancelled_or_the_client_leaves() {
    for is_cancelled in [true, false] {
        let scratch = lingering();
        let mut client = Client::with_session(&scratch, json!({}));
        client.request("tools/call", json!({"name": "bash", "arguments": {"command": "linger", "timeout": 600}}));
        eventually(|| scratch.read("pid").ends_with('\n'));
        match is_cancelled {
            true => client.send(json!({"method": "notifications/cancelled", "params": {"requestId": client.id}})),
            false => drop(client.server.0.stdin.take()),
        }
        eventually(|| is_gone(&scratch) && scratch.read(AUDIT_LOG).contains("interrupted"));
    }
}

#[test]
fn a_line_that_is_not_json_gets_an_error_and_the_session_goes_on() {
    let scratch = Scratch::new();
    let mut client = Client::with_session(&scratch, json!({}));
    let cut = r#"{"jsonrpc":"2.0","id":77,"method":"tools/call","params":{"name":"bash","arguments":{"command":"echo \ud83d"}}}"#;
    for (line, id) in [("not JSON", Value::Null), (cut, json!(77))] {
        writeln!(client.server.0.stdin.as_mut().unwrap(), "{line}").unwrap();
        let answer = client.next();
        assert!(answer["error"]["code"] == -32700 && answer["id"] == id, "{answer}");
    }
    assert_result(&client.call("bash", json!({"command": "pwd", "cwd": "/"})), true, "no argument `cwd`");
    assert_result(&client.bash("echo fine"), false, "fine");
}

#[test]
fn a_log_that_fails_stops_the_command_and_one_on_stdout_stays_out_of_the_protocol() {
    let full = Scratch::with_policy("{audit_log: /dev/full, allow: [touch]}");
    assert_result(&Client::with_session(&full, json!({})).bash("touch made"), true, "cannot write the audit log");
    assert!(!full.has("made"));
    let on_stdout = Scratch::with_policy("audit_log: /dev/stdout");
    assert_result(&Client::with_session(&on_stdout, json!({})).bash("echo fine"), false, "fine");
}

#[test]
fn commands_still_run_after_an_upgrade_has_replaced_the_program() {
    let scratch = Scratch::new();
    let installed = scratch.install();
    let mut client = Client::of(scratch.command(&installed).arg("mcp"));
    assert_eq!(client.stateless("true", json!({}))["result"]["isError"], false);
    std::fs::remove_file(installed).unwrap();
    assert_result(&client.stateless("echo fine", json!({})), false, "fine");
}
