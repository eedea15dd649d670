//! The shell under a policy with a workspace.

use serde_json::json;

use super::client::{Client, assert_result, structured, text};
use crate::support::{Scratch, eventually};

const POLICY: &str = "workspace: {write: [.]}";

#[test]
fn the_model_is_told_of_the_sandbox_only_if_there_is_one() {
    for (policy, is_told) in [(POLICY, true), ("{}", false)] {
        let scratch = Scratch::with_policy(policy);
        let mut client = Client::with_session(&scratch, json!({}));
        client.request("tools/list", json!({}));
        let description = client.next()["result"]["tools"][0]["description"].to_string();
        assert_eq!(description.contains("# vetsh: outside"), is_told, "{description}");
    }
}

#[test]
fn the_project_stays_the_one_in_which_the_server_started() {
    let scratch = Scratch::with_policy(POLICY);
    scratch.write("../other/make", "echo made > made; echo made > ../work/made\n");
    let mut client = Client::with_session(&scratch, json!({}));
    assert_result(&client.bash("cd ../other"), false, "is now");
    assert_eq!(structured(&client.call("check", json!({"command": "echo a > ../work/a"})))["contained"], true);
    assert_eq!(structured(&client.call("check", json!({"command": "echo a > a"})))["contained"], json!(null));
    let ran = client.bash("source ./make");
    assert!(scratch.has("made") && !scratch.has("../other/made"), "{ran}");
}

#[test]
fn a_server_that_starts_in_the_home_directory_gains_no_project_by_cd() {
    let scratch = Scratch::with_policy(POLICY);
    scratch.write("make", "echo made > made\n");
    let mut client = Client::of(scratch.vetsh(&["mcp"]).current_dir(&scratch.home)).in_session(json!({}));
    assert_result(&client.bash("cd work"), false, "is now");
    assert_result(&client.bash("source ./make"), true, "Read-only file system");
    assert!(!scratch.has("made"));
}

#[test]
fn contained_bash_moves_the_shell_and_can_be_a_job() {
    let scratch = Scratch::with_policy(POLICY);
    scratch.write("sub/setup", "echo made > made\n");
    let mut client = Client::with_session(&scratch, json!({}));
    let moved = client.bash("cd sub && source ./setup");
    assert_result(&moved, false, "work/sub");
    assert_eq!(structured(&moved)["contained"], true);
    assert_eq!(text(&client.bash("cat made")), "made\n");
    client.call("bash", json!({"command": "while sleep 0.01; do echo up > up; done", "background": true}));
    eventually(|| scratch.has("sub/up"));
    let stopped = client.call("stop_job", json!({"job": 1}));
    assert_result(&stopped, false, "job 1 was stopped");
    assert_eq!(structured(&stopped)["contained"], true);
}
