use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::{AUDIT_LOG, Scratch, json_lines};

#[test]
fn each_command_that_is_run_or_refused_gets_one_private_line() {
    let scratch = Scratch::with_policy("deny: [rm]");
    scratch.call(&["approvals", "add", "tool list"]);
    for command in ["ls none", "rm x", "mkdir x", "tool list"] {
        scratch.run(command);
    }
    scratch.call(&["--timeout", "0.1", "-c", "sleep 600"]);
    let records = json_lines(&scratch.read(AUDIT_LOG));
    let fields = ["command", "decision", "rule", "outcome", "exit_status", "approved_by"];
    let expected = json!([
        ["ls none", "allow", "ls", "ran", 2, null],
        ["rm x", "deny", "rm", "refused", 126, null],
        ["mkdir x", "ask", null, "refused", 126, null],
        ["tool list", "allow", "tool list", "ran", 127, "saved approval"],
        ["sleep 600", "allow", "sleep", "timed_out", 124, null],
    ]);
    assert_eq!(json!(records.iter().map(|record| fields.map(|field| &record[field])).collect::<Vec<_>>()), expected);
    assert!(records[4]["duration_ms"].as_u64() >= Some(100) && records[4]["time"].as_str().unwrap().ends_with('Z'));
    assert!(scratch.call(&["doctor"]).out.contains(records[0]["policy_hash"].as_str().unwrap()));
    assert_eq!(scratch.work.join(AUDIT_LOG).metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn the_log_can_be_moved_or_turned_off_and_one_that_cannot_be_opened_stops_the_command() {
    let moved = Scratch::with_policy("audit_log: ~/work/logs/vet.jsonl");
    let off = Scratch::with_policy("audit_log: off");
    for scratch in [&moved, &off] {
        scratch.run("true").assert(0, "");
        assert!(!scratch.has(AUDIT_LOG));
    }
    assert_eq!(json_lines(&moved.read("logs/vet.jsonl")).len(), 1);
    let broken = Scratch::with_policy("audit_log: /dev/null/log");
    assert_eq!(broken.run("echo ran").assert(125, "cannot open the audit log").out, "");
}

#[test]
fn half_a_record_is_taken_away_and_other_text_is_kept() {
    let scratch = Scratch::new();
    scratch.write(AUDIT_LOG, "{\"a\":1}\n{\"version\":1,\"time\":\"20");
    scratch.run("true");
    assert_eq!(json_lines(&scratch.read(AUDIT_LOG)).len(), 2);
    scratch.write(AUDIT_LOG, "a note");
    scratch.run("true");
    assert!(scratch.read(AUDIT_LOG).starts_with("a note\n{"));
}

#[test]
fn replay_shows_the_verdicts_that_would_change() {
    let scratch = Scratch::new();
    for command in ["ls", "ls", "pwd", "tool list", "echo A_TOKEN=plain"] {
        scratch.run(command);
    }
    scratch.write("new.yaml", "{deny: [ls], allow: [tool list]}");
    let ran = scratch.call(&["policy", "replay", "--policy", "new.yaml"]);
    let changes: Vec<_> = ran.assert(0, "3 of 5 verdicts").out.lines().step_by(2).collect();
    assert_eq!(changes, ["ask -> allow, 1 time: tool list", "allow -> deny, 2 times: ls"]);
}

#[test]
fn suggest_prints_the_narrow_rules_that_remove_the_most_prompts() {
    let scratch = Scratch::new();
    for command in
        ["tool list a", "tool list b | wc", "tool list", "tool show", "python3", "python3", "git push", "sudo ls"]
    {
        scratch.run(command);
    }
    let ran = scratch.call(&["policy", "suggest", AUDIT_LOG]);
    assert_eq!(
        ran.assert(0, "4 of 7 prompts").out,
        "allow:\n  - \"tool list\"  # 3 prompts\n  - \"tool show\"  # 1 prompt\n"
    );
    assert_eq!(scratch.call(&["policy", "suggest", "--top", "1"]).out.lines().count(), 2);
}
