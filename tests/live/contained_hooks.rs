//! What a hook does with a command that can be contained, with bash in place of the host's shell.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::hook::{HOSTS, answer, event, expected, new_input, send, tool_event};
use crate::support::{Ran, Scratch, bash, output};

const POLICY: &str = "workspace: {write: [.]}";
const SCRIPT: &str = "python3 -c 'open(\"made\", \"w\")'";

#[track_caller]
fn rewritten(scratch: &Scratch, host: &str, options: &[&str], event: &Value) -> String {
    let ran = send(scratch, host, &[&["--run"], options].concat(), event);
    assert_eq!(answer(host, &ran)[0], "allow", "{host}: {ran:?}");
    new_input(host, &ran).unwrap()["command"].as_str().unwrap().to_owned()
}

fn shell(scratch: &Scratch, line: &str) -> Ran {
    output(scratch.command(bash()).args(["-c", line]))
}

#[test]
fn it_is_allowed_only_together_with_a_rewrite() {
    let scratch = Scratch::with_policy(POLICY);
    for host in HOSTS {
        let advised = send(&scratch, host, &[], &tool_event(host, SCRIPT, &scratch.work));
        assert_eq!(answer(host, &advised)[0], expected(host, "ask"));
        let line = rewritten(&scratch, host, &[], &tool_event(host, SCRIPT, &scratch.work));
        shell(&scratch, &format!("{line} && rm made")).assert(0, "");
    }
    let unwrapped = event("cursor", SCRIPT, &scratch.work);
    assert_eq!(answer("cursor", &send(&scratch, "cursor", &["--run"], &unwrapped))[0], "deny");
    let mut request = event("codex", SCRIPT, &scratch.work);
    request["hook_event_name"] = json!("PermissionRequest");
    assert_eq!(send(&scratch, "codex", &["--run"], &request).assert(0, "").out, "");
}

#[test]
fn the_hooks_setting_for_subshells_holds_in_the_wrapper() {
    let scratch = Scratch::with_policy(POLICY);
    let event = event("claude", "echo $(echo inner)", &scratch.work);
    assert_eq!(answer("claude", &send(&scratch, "claude", &["--run"], &event))[0], "deny");
    assert_eq!(shell(&scratch, &rewritten(&scratch, "claude", &["--subshells", "ask"], &event)).out, "inner\n");
}

#[test]
fn an_agent_that_is_planning_asks() {
    let scratch = Scratch::with_policy(POLICY);
    for (command, decision) in [(SCRIPT, "ask"), ("ls", "allow")] {
        let mut event = event("claude", command, &scratch.work);
        event["permission_mode"] = json!("plan");
        assert_eq!(answer("claude", &send(&scratch, "claude", &["--run"], &event))[0], decision);
    }
}

#[test]
fn another_directory_does_not_become_the_project() {
    let scratch = Scratch::with_policy(POLICY);
    scratch.write("../other/.git/HEAD", "");
    let line = rewritten(&scratch, "codex", &[], &event("codex", SCRIPT, &scratch.home.join("other")));
    shell(&scratch, &format!("cd ../other && {line}")).assert(1, "Read-only file system");
    assert!(!scratch.has("../other/made"));
}

#[test]
fn cursor_gets_no_raw_control_character() {
    let scratch = Scratch::with_policy(POLICY);
    let event = tool_event("cursor", "python3 -c '# \x03'", &scratch.work);
    let [said, reason] = answer("cursor", &send(&scratch, "cursor", &["--run"], &event));
    assert!(said == "deny" && reason.contains("control character"), "{reason}");
}

#[test]
fn a_process_that_is_left_running_does_not_hold_the_hosts_shell() {
    let scratch = Scratch::with_policy(POLICY);
    scratch.write("sub/file", "");
    let command = "cd sub && python3 -c 'import subprocess; subprocess.Popen([\"sleep\", \"20\"])'";
    let line = rewritten(&scratch, "claude", &[], &event("claude", command, &scratch.work));
    let start = Instant::now();
    let ran = shell(&scratch, &format!("{line}; pwd"));
    assert!(ran.out.ends_with("/work/sub\n") && start.elapsed() < Duration::from_secs(15), "{ran:?}");
}
