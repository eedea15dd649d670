//! The directory that lasts between calls.

use std::fs;

use serde_json::{Value, json};

use super::client::{Client, answering, assert_result, structured, text, yes};
use crate::support::Scratch;

fn with_sub(policy: &str) -> (Scratch, Client) {
    let scratch = Scratch::with_policy(policy);
    scratch.write("sub/inner", "inside\n");
    let client = Client::with_session(&scratch, json!({"elicitation": {}}));
    (scratch, client)
}

fn approved(client: &mut Client, command: &str) -> Value {
    let question = client.bash(command);
    client.reply(&question, &yes())
}

/// From the scratch home directory.
fn place(scratch: &Scratch, client: &mut Client) -> String {
    text(&client.bash("pwd")).trim_end().replace(&format!("{}/", scratch.home.display()), "")
}

#[test]
fn a_cd_lasts_and_is_reported_only_when_it_moves_the_shell() {
    let (scratch, mut client) = with_sub("{}");
    let sub = scratch.work.join("sub").display().to_string();
    let moved = client.bash("cd sub && ls gone");
    assert_result(&moved, true, &format!("vetsh: the directory is now {sub}"));
    assert_eq!(structured(&moved)["cwd"], sub);
    for command in ["cat inner", "cd .. | cat; cat inner", "cd ../sub; cat inner", "sh -c 'cd ..'; cat inner"] {
        let stayed = client.bash(command);
        assert!(text(&stayed) == "inside\n" && structured(&stayed).get("cwd").is_none(), "{stayed}");
    }
    assert_eq!(scratch.logged().pop().unwrap()["cwd"], sub);
    assert_result(&client.bash("cd nowhere"), true, "cd: nowhere");
    assert_result(&client.bash("cd .. && sudo id"), true, "denied");
    assert_eq!(place(&scratch, &mut client), "work/sub");
}

#[test]
fn a_command_is_judged_as_if_the_cd_were_part_of_it() {
    let (scratch, mut client) = with_sub("{allow: [rm -r build], deny: [cat sub/inner]}");
    scratch.write("../.ssh/notes", "private\n");
    scratch.write("sub/build/kept", "");
    std::os::unix::fs::symlink("../.ssh", scratch.work.join("link")).unwrap();
    for (directory, command, decision) in [
        ("sub", "cat inner", "deny"),
        ("sub", "rm -r build", "ask"),
        ("sub", "rm -r ../build", "allow"),
        ("../.ssh", "cat notes", "ask"),
        ("link", "cat notes", "ask"),
    ] {
        assert_eq!(scratch.decision(&[], &format!("cd {directory} && {command}")), decision, "{command}");
        let mut client = Client::with_session(&scratch, json!({}));
        assert_result(&client.bash(&format!("cd {directory}")), false, "is now");
        assert_eq!(structured(&client.call("check", json!({"command": command})))["decision"], decision, "{command}");
        assert_eq!(structured(&client.bash(command))["decision"], decision, "{command}");
    }
    assert_eq!(place(&scratch, &mut client), "work", "each server has a directory of its own");
    assert!(scratch.has("sub/build/kept"));
}

#[test]
fn a_relative_policy_stays_the_one_that_the_server_started_with() {
    let scratch = Scratch::new();
    scratch.write("policy.yaml", "deny: [touch]");
    scratch.write("sub/policy.yaml", "allow: [touch]");
    let mut client = Client::of(&mut scratch.vetsh(&["mcp", "--policy", "policy.yaml"])).in_session(json!({}));
    assert_result(&client.bash("cd sub"), false, "is now");
    assert_result(&client.bash("touch made"), true, "denied");
}

#[test]
fn the_name_of_the_directory_is_masked() {
    let (scratch, mut client) = with_sub("{}");
    scratch.write("sub/made-up-token-value/file", "found\n");
    let moved = client.bash("cd sub/made-up-token-value");
    assert_result(&moved, false, "is now");
    assert_result(&client.bash("cat file"), false, "found");
    fs::remove_dir_all(scratch.work.join("sub")).unwrap();
    let lost = client.bash("ls");
    assert_result(&lost, true, "is gone");
    assert!(!format!("{moved}{lost}").contains("token-value"), "{moved}{lost}");
}

#[test]
fn nothing_runs_in_place_of_a_directory_that_is_gone() {
    let (scratch, mut client) = with_sub("allow: [touch, rm]");
    assert_result(&client.bash("cd sub"), false, "is now");
    assert_result(&client.bash("rm -r ../sub"), false, "sub is gone");
    for command in ["touch made", "touch made", "cd nowhere; touch made"] {
        assert_result(&client.bash(command), true, "sub is gone");
    }
    assert_result(&client.call("check", json!({"command": "ls"})), true, "sub is gone");
    assert!(!scratch.has("made"));
    assert_result(&client.bash(&format!("cd {} && touch made", scratch.work.display())), false, "is now");
    assert!(scratch.has("made"));
}

#[test]
fn an_approval_holds_for_the_directory_that_was_shown() {
    let (scratch, mut client) = with_sub("{}");
    let question = client.bash("touch a");
    assert_result(&client.bash("cd sub"), false, "is now");
    assert_result(&client.reply(&question, &yes()), false, "");
    assert!(scratch.has("a") && !scratch.has("sub/a"));
    assert_eq!(place(&scratch, &mut client), "work/sub");

    let mut client = Client::start(&scratch);
    let approval = answering(&client.stateless("touch b", json!({})), yes());
    assert_result(&client.stateless("cd sub", json!({})), false, "is now");
    let again = client.stateless("touch b", approval);
    assert!(again["result"]["inputRequests"].to_string().contains("work/sub"), "{again}");
    assert!(!scratch.has("b") && !scratch.has("sub/b"));
}

#[test]
fn a_command_that_goes_to_bash_moves_the_shell_too() {
    let (scratch, mut client) = with_sub("{}");
    scratch.write("sub/setup", "set -eux; exec 9> lock; echo set up\n");
    scratch.write("sub/leave", "cd ..; exit 3\n");
    let moved = approved(&mut client, "cd sub && source setup");
    assert_result(&moved, false, "is now");
    assert!(structured(&moved)["stdout"] == "set up\n" && !text(&moved).contains("pwd"), "{moved}");
    assert!(scratch.has("sub/lock") && scratch.read("sub/lock").is_empty());
    assert_eq!(place(&scratch, &mut client), "work/sub");
    assert_result(&approved(&mut client, ". ./leave"), true, "exit status 3");
    assert_eq!(place(&scratch, &mut client), "work");
}

#[test]
fn what_bash_says_of_its_directory_is_checked() {
    let (scratch, mut client) = with_sub("deny: [cd sub]");
    for (script, why) in [
        ("cd sub", "the policy does not allow `cd "),
        ("cd /; trap - EXIT", "did not say"),
        ("cd /; exec true", "did not say"),
        ("exec 213> own; cd /", "did not say"),
        ("trap - EXIT; echo sub >&213", "no directory"),
        ("trap - EXIT; echo \"$PWD/sub/..\" >&213", "no directory"),
        ("trap - EXIT; echo \"$PWD/sub/inner\" >&213", "no directory"),
        ("echo / >&213", "no directory"),
    ] {
        scratch.write("script", script);
        assert_result(&approved(&mut client, "source ./script"), false, why);
        assert_eq!(place(&scratch, &mut client), "work", "{script}");
    }
    assert!(scratch.has("own") && scratch.read("own").is_empty());
}
