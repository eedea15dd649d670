//! Commands that go on between calls.

use serde_json::{Value, json};

use super::client::{Client, assert_result, is_gone, lingering, structured, text, yes};
use crate::support::{AUDIT_LOG, Scratch, eventually};

fn start(client: &mut Client, command: &str) -> Value {
    client.call("bash", json!({"command": command, "background": true}))
}

fn end_of(client: &mut Client, job: u32) -> Value {
    client.call("poll_job", json!({"job": job, "wait": 60}))
}

/// Polls job 1 until it has printed `part`, and returns all that it printed.
fn poll_until(client: &mut Client, part: &str) -> String {
    let mut printed = String::new();
    eventually(|| {
        let polled = client.call("poll_job", json!({"job": 1}));
        assert_eq!(structured(&polled)["running"], true, "{polled}");
        printed += structured(&polled)["stdout"].as_str().unwrap();
        printed.contains(part)
    });
    printed
}

/// It allows `build`, which runs `before`, waits for the file `go`, and runs `after`.
fn in_two_parts(before: &str, after: &str) -> Scratch {
    let scratch = Scratch::with_policy("allow: [build]");
    scratch.stand_in("build", &format!("{before}; until [[ -e go ]]; do sleep 0.01; done; {after}"));
    scratch
}

#[test]
fn each_poll_gives_the_new_output_and_the_last_gives_the_exit_code() {
    let scratch = in_two_parts("echo first", "echo second; echo broken >&2; exit 7");
    let mut client = Client::with_session(&scratch, json!({}));
    let started = start(&mut client, "build");
    assert_result(&started, false, "job 1 has started, and may run for 3600 s");
    assert_eq!(structured(&started)["job"], 1);
    assert_eq!(poll_until(&mut client, "first\n"), "first\n");
    assert_result(&client.bash("echo meanwhile"), false, "meanwhile");
    assert_eq!(text(&client.call("poll_job", json!({"job": 1, "wait": 0.01}))), "vetsh: job 1 is still running");
    scratch.write("go", "");
    let ended = end_of(&mut client, 1);
    assert_eq!(text(&ended), "second\nstderr: broken\nexit status 7\nvetsh: job 1 has ended");
    assert!(structured(&ended)["running"] == false && structured(&ended)["exit_status"] == 7, "{ended}");
    assert_eq!(text(&end_of(&mut client, 1)), "exit status 7\nvetsh: job 1 has ended");
    let logged = scratch.logged().pop().unwrap();
    assert!(logged["command"] == "build" && logged["exit_status"] == 7, "{logged}");
}

#[test]
fn a_poll_parts_neither_a_secret_nor_a_character() {
    for (first, second, whole) in [("made-up-tok", "en-value", "[masked:SHOP_TOKEN"), (r"\xe8\xaa", r"\x9e", "語")] {
        let scratch = in_two_parts(&format!(r"printf 'ready\n{first}'"), &format!(r"printf '{second}\n'"));
        let mut client = Client::with_session(&scratch, json!({}));
        start(&mut client, "build");
        assert_eq!(poll_until(&mut client, "ready\n"), "ready\n");
        scratch.write("go", "");
        let rest = end_of(&mut client, 1);
        assert!(text(&rest).starts_with(whole) && !text(&rest).contains("-value"), "{rest}");
    }
}

#[test]
fn a_job_is_refused_or_approved_as_any_command_is() {
    let scratch = Scratch::new();
    let mut client = Client::with_session(&scratch, json!({"elicitation": {}}));
    assert_result(&start(&mut client, "sudo touch a"), true, "denied (privilege)");
    let question = start(&mut client, "touch a");
    assert_result(&client.reply(&question, &json!({"action": "decline"})), true, "declined");
    assert_result(&end_of(&mut client, 1), true, "there is no job 1; none is open");
    assert!(!scratch.has("a"));
    let question = start(&mut client, "touch a");
    assert_result(&client.reply(&question, &yes()), false, "job 1 has started");
    assert_result(&end_of(&mut client, 1), false, "job 1 has ended");
    assert!(scratch.has("a"));
    let logged = scratch.logged();
    assert!(logged.iter().map(|line| &line["outcome"]).eq(["refused", "declined", "ran"]), "{logged:?}");
    assert_eq!(logged[2]["approved_by"], "the user of tester");
}

#[test]
fn a_job_starts_where_the_shell_is_and_does_not_move_it() {
    let scratch = Scratch::new();
    scratch.write("sub/inner", "inside\n");
    let mut client = Client::with_session(&scratch, json!({}));
    client.bash("cd sub");
    start(&mut client, "cat inner; cd ..");
    assert_eq!(text(&end_of(&mut client, 1)), "inside\nvetsh: job 1 has ended");
    assert_eq!(text(&client.bash("cat inner")), "inside\n");
}

#[test]
fn the_timeout_of_the_policy_bounds_a_job() {
    let scratch = Scratch::with_policy("timeout: 1");
    let mut client = Client::with_session(&scratch, json!({}));
    let started = client.call("bash", json!({"command": "sleep 600", "background": true, "timeout": 900}));
    assert_result(&started, false, "may run for 1 s");
    assert_result(&end_of(&mut client, 1), true, "timed out after 1 s");
}

#[test]
fn a_job_outlives_a_cancelled_poll_and_ends_when_it_is_stopped() {
    let scratch = lingering();
    let mut client = Client::with_session(&scratch, json!({}));
    start(&mut client, "echo up; linger");
    eventually(|| scratch.read("pid").ends_with('\n'));
    client.request("tools/call", json!({"name": "poll_job", "arguments": {"job": 1, "wait": 600}}));
    client.send(json!({"method": "notifications/cancelled", "params": {"requestId": client.id}}));
    assert_result(&client.bash("echo meanwhile"), false, "meanwhile");
    assert!(!is_gone(&scratch));
    assert_result(&client.call("stop_job", json!({"job": 1})), false, "up\nvetsh: job 1 was stopped");
    assert!(is_gone(&scratch));
    assert_eq!(scratch.logged().pop().unwrap()["outcome"], "interrupted");
}

#[test]
fn jobs_end_with_the_server_even_if_it_is_killed() {
    for is_killed in [true, false] {
        let scratch = lingering();
        let mut client = Client::with_session(&scratch, json!({}));
        start(&mut client, "linger");
        eventually(|| scratch.read("pid").ends_with('\n'));
        if is_killed {
            client.server.0.kill().unwrap();
        } else {
            drop(client.server.0.stdin.take());
        }
        eventually(|| is_gone(&scratch) && scratch.read(AUDIT_LOG).contains("interrupted"));
    }
}

#[test]
fn a_job_keeps_one_of_eight_places_until_its_end_is_read() {
    let scratch = Scratch::with_policy("allow: [touch]");
    let mut client = Client::with_session(&scratch, json!({}));
    for _ in 0..8 {
        assert_result(&start(&mut client, "true"), false, "has started");
    }
    assert_result(&start(&mut client, "touch a"), true, "the open ones are 1, 2, 3, 4, 5, 6, 7, 8");
    assert!(!scratch.has("a"));
    assert_result(&end_of(&mut client, 3), false, "job 3 has ended");
    assert_result(&start(&mut client, "touch a"), false, "job 9 has started");
}

#[test]
fn bad_arguments_are_named() {
    let scratch = Scratch::new();
    let mut client = Client::with_session(&scratch, json!({}));
    start(&mut client, "true");
    for (tool, arguments, part) in [
        ("bash", json!({"command": "true", "background": "yes"}), "expected a boolean"),
        ("poll_job", json!({"job": 1, "wait": -1}), "0 or more"),
        ("poll_job", json!({"job": 1, "timeout": 5}), "unknown field `timeout`"),
        ("stop_job", json!({}), "missing field `job`"),
        ("stop_job", json!({"job": 2}), "there is no job 2; the open ones are 1"),
    ] {
        assert_result(&client.call(tool, arguments), true, part);
    }
}
