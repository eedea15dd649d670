//! `vetsh hook HOST`

use std::io::Write;
use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;

use crate::support::hook::{HOSTS, answer, event, expected, send, tool_event};
use crate::support::terminal::Session;
use crate::support::{AUDIT_LOG, Scratch, VETSH, feed, json_lines, output};

fn decide(scratch: &Scratch, host: &str, options: &[&str], command: &str) -> [String; 2] {
    answer(host, send(scratch, host, options, &event(host, command, &scratch.work)).assert(0, ""))
}

#[test]
fn each_host_gets_each_decision_in_its_own_words_and_nothing_runs() {
    let scratch = Scratch::with_policy("allow: [touch ok]\ndeny: [{prefix: helm uninstall, reason: releases stay}]");
    for host in HOSTS {
        for (command, decision, why) in
            [("touch ok", "allow", ""), ("rm x", "ask", "`rm`"), ("helm uninstall a", "deny", "releases stay")]
        {
            let [said, reason] = decide(&scratch, host, &[], command);
            assert!(said == expected(host, decision) && reason.contains(why), "{host} {command}: {said} {reason}");
        }
    }
    assert!(!scratch.has("ok"));
}

#[test]
fn on_ask_changes_only_what_needs_approval() {
    let scratch = Scratch::new();
    for host in HOSTS {
        let said = |what, command| decide(&scratch, host, &["--on-ask", what], command)[0].clone();
        assert_eq!(said("host", "rm x"), if host == "cursor" { "ask" } else { "" });
        assert_eq!([said("deny", "rm x"), said("host", "sudo id")], ["deny", "deny"]);
        assert_eq!(said("deny", "ls"), expected(host, "allow"));
    }
}

#[test]
fn saved_approvals_count() {
    let scratch = Scratch::new();
    scratch.call(&["approvals", "add", "make test"]).assert(0, "");
    assert_eq!(decide(&scratch, "claude", &[], "make test")[0], "allow");
}

#[test]
fn verdicts_are_logged_unless_the_policy_says_not_to() {
    let scratch = Scratch::with_policy("audit_log: off");
    decide(&scratch, "claude", &[], "ls");
    assert!(!scratch.has(AUDIT_LOG));
    scratch.write("../.config/vetsh/policy.yaml", "mask: [{text: made-up-secret}]");
    decide(&scratch, "codex", &[], "make test");
    decide(&scratch, "claude", &[], "echo made-up-secret");
    let records = json_lines(&scratch.read(AUDIT_LOG));
    assert!(records[0]["decision"] == "ask" && records[0]["host"] == "codex", "{records:?}");
    assert!(records.len() == 2 && !scratch.read(AUDIT_LOG).contains("made-up-secret"), "{records:?}");
    assert!(scratch.call(&["policy", "suggest"]).out.contains("make test"));
    scratch.write("../.config/vetsh/policy.yaml", "audit_log: /dev/null/log");
    send(&scratch, "claude", &[], &event("claude", "ls", &scratch.work)).assert(2, "audit log");
}

#[test]
fn subshells_can_go_to_the_person() {
    let scratch = Scratch::new();
    let commit = "git commit -m \"$(cat <<'EOF'\nUse `sudo` less (really)\nEOF\n)\"";
    for command in
        ["echo $(date)", "echo `date`", "(cd a && ls)", "diff <(ls a) <(ls b)", "bash -c 'echo $(id)'", commit]
    {
        assert_eq!(decide(&scratch, "claude", &[], command)[0], "deny", "{command}");
        let [said, reason] = decide(&scratch, "claude", &["--subshells", "ask"], command);
        assert!(said == "ask" && reason.contains("subshell") && !reason.contains("never"), "{command}: {reason}");
        assert_eq!(decide(&scratch, "codex", &["--subshells", "ask"], command)[0], "deny");
    }
    let [_, reason] = decide(&scratch, "claude", &["--subshells", "ask"], "make; echo $(cat ~/.ssh/id_rsa)");
    assert!(["subshell", ".ssh", "`make`"].iter().all(|part| reason.contains(part)), "{reason}");
    scratch.call(&["check", "--subshells", "ask", "(ls)"]).assert(2, "--subshells");
}

#[test]
fn what_is_denied_stays_denied_in_and_around_a_subshell() {
    let scratch = Scratch::with_policy("deny: [kubectl get secret]");
    let shapes = [
        "echo $(@)",
        "echo \"a $(@) b\"",
        "echo `@`",
        "(@)",
        "cat <(@)",
        "ls | tee >(@)",
        "a=$(echo $(env @))",
        "echo $(id); @",
        "@ $(id)",
        "echo ${a:-$(@)}",
        "echo $(( $(@) + 1 ))",
        "bash -c 'echo $(@)'",
        "(ls | cat | tail -n 4\n@ && ls)",
        "cat <<E\n$(@)\nE",
        "cat <<E\n$(id) `@`\nE",
        "cat <<-E\n\t$(@)\n\tE",
        "echo `id` `@`",
        "echo `echo \\`@\\``",
        "echo `echo \"\\$(@)\"`",
        "echo `echo '`; @; `'`",
        "echo `id #`; @ `\n`",
    ];
    for shape in shapes {
        for denied in ["sudo id", "/usr/bin/s\"u\"do id", "kubectl -n shop get secrets"] {
            let command = shape.replace('@', denied);
            assert_eq!(decide(&scratch, "claude", &["--subshells", "ask"], &command)[0], "deny", "{command}");
        }
    }
    for command in ["(echo a > b)", "echo $(ls"] {
        assert_eq!(decide(&scratch, "claude", &["--subshells", "ask"], command)[0], "deny", "{command}");
    }
    let never = Scratch::with_policy("deny_asks: true");
    assert_eq!(decide(&never, "claude", &["--subshells", "ask"], "(ls)")[0], "deny");
}

#[test]
fn the_folder_is_the_events() {
    let scratch = Scratch::new();
    let (keys, command) = (scratch.home.join(".aws"), "cat config credentials");
    for host in HOSTS {
        let said = |cwd| answer(host, &send(&scratch, host, &[], &event(host, command, cwd)))[0].clone();
        assert_eq!([said(&keys), said(&scratch.work)], [expected(host, "ask"), expected(host, "allow")]);
    }
    std::os::unix::fs::symlink("/usr/bin", scratch.work.join("link")).unwrap();
    for chosen in ["../.aws", "link/../../.aws", keys.to_str().unwrap()] {
        let mut gemini = event("gemini", command, &scratch.work);
        gemini["tool_input"]["dir_path"] = json!(chosen);
        assert_eq!(answer("gemini", &send(&scratch, "gemini", &[], &gemini))[0], "deny", "{chosen}");
    }
    let mut cursor = event("cursor", command, "".as_ref());
    cursor["workspace_roots"] = json!([keys]);
    assert_eq!(answer("cursor", &send(&scratch, "cursor", &[], &cursor))[0], "deny");
}

#[test]
fn a_command_that_the_host_would_rewrite_is_refused() {
    let scratch = Scratch::new();
    for command in [
        "bash -c nice rm x",
        "#/bash -c 'rm x'",
        "#/CMD.exe /c rm x",
        "bash -c 'ls' '; rm x'",
        "bash -c \"ls #\\\nrm x\"",
        "\n/bin/sh -c 'bash -c nice rm x'",
        "bash -c 'cat .env\u{a0}'",
    ] {
        assert_eq!(scratch.decision(&[], command), "allow", "{command}");
        assert_eq!(decide(&scratch, "gemini", &["--on-ask", "host"], command)[0], "deny", "{command}");
    }
    for command in ["bash -c 'ls -l | head'", "/bin/sh -c \"ls -l\"", "bash -c ls", " ls\n"] {
        assert_eq!(decide(&scratch, "gemini", &[], command)[0], "allow", "{command}");
    }
    assert!(decide(&scratch, "claude", &[], "cat .env\u{a0}")[1].contains("unusual space"));
}

#[test]
fn other_forms_of_a_command_are_judged() {
    let scratch = Scratch::new();
    let monitor =
        json!({"hook_event_name": "PreToolUse", "tool_name": "Monitor", "tool_input": {"command": "sudo id"}});
    let object = json!({"cwd": "/", "toolName": "bash", "toolArgs": {"command": "sudo id"}});
    for (host, event) in [("claude", monitor), ("copilot", object)] {
        let ran = feed(&mut scratch.vetsh(&["hook", host]), format!("\u{feff}{event:#}\r\n").as_bytes());
        assert!(answer(host, ran.assert(0, ""))[1].contains("privilege"), "{ran:?}");
    }
}

#[test]
fn claudes_hook_answers_cursor_in_cursors_words() {
    let scratch = Scratch::new();
    for (command, decision) in [("sudo true", "deny"), ("rm x", "deny"), ("ls", "allow")] {
        let ran = send(&scratch, "claude", &[], &tool_event("cursor", command, &scratch.work));
        assert_eq!(answer("cursor", ran.assert(0, ""))[0], decision, "{command}");
    }
    let in_keys = tool_event("cursor", "cat credentials", &scratch.home.join(".aws"));
    assert_eq!(answer("cursor", &send(&scratch, "claude", &[], &in_keys))[0], "deny");
    send(&scratch, "gemini", &[], &in_keys).assert(2, "is an event for `vetsh hook cursor`");
}

#[test]
fn codex_skips_its_prompt_only_for_what_is_allowed() {
    let scratch = Scratch::new();
    let request = |command| {
        let mut request = event("codex", command, &scratch.work);
        request["hook_event_name"] = json!("PermissionRequest");
        send(&scratch, "codex", &["--on-ask", "host"], &request)
    };
    let granted = json!({"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}});
    assert_eq!(request("ls").assert(0, "").json(), json!({"hookSpecificOutput": granted}));
    for command in ["rm x", "sudo id"] {
        assert_eq!(request(command).assert(0, "").out, "", "{command}");
    }
}

#[test]
fn a_claude_that_might_skip_the_prompt_is_not_asked() {
    let scratch = Scratch::new();
    for (mode, agent, decision) in [
        ("default", "", "ask"),
        ("bypassPermissions", "", "deny"),
        ("bypassPermissions", "claude-code_2-1-199_harness", "deny"),
        ("auto", "claude-code_2-1-99_harness", "deny"),
        ("bypassPermissions", "claude-code_2-1-233_harness", "ask"),
        ("auto", "claude-code_3-0-0_harness", "ask"),
    ] {
        let mut event = event("claude", "rm x", &scratch.work);
        event["permission_mode"] = json!(mode);
        let ran = feed(scratch.vetsh(&["hook", "claude"]).env("AI_AGENT", agent), event.to_string().as_bytes());
        assert_eq!(answer("claude", &ran)[0], decision, "{mode} {agent}");
    }
}

#[test]
fn gemini_is_asked_only_where_it_would_show_the_question() {
    let scratch = Scratch::new();
    scratch.write("event", event("gemini", "rm x", &scratch.work).to_string());
    scratch.write("gemini/bundle/gemini.js", format!("sh -c '{VETSH} hook gemini < event || exit 2'; exit"));
    for (version, flag, decision) in
        [("0.72.0", "-i", "ask"), ("0.72.0", "-yp", "deny"), ("0.72.0", "--prompt=go", "deny"), ("0.9.0", "-i", "deny")]
    {
        scratch.write("gemini/package.json", json!({"name": "@google/gemini-cli", "version": version}).to_string());
        let mut gemini = scratch.command("sh");
        gemini.args(["gemini/bundle/gemini.js", flag]);
        let (_, screen) = Session::start(&mut gemini, "").finish();
        assert!(screen.contains(&format!(r#""decision":"{decision}""#)), "{version} {flag}: {screen}");
        assert_eq!(answer("gemini", &output(&mut gemini))[0], "deny", "with no terminal");
    }
}

#[test]
fn other_events_pass_untouched_whatever_the_policy() {
    let scratch = Scratch::with_policy("alow: [ls]");
    for (host, event) in [
        ("claude", r#"{"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": {"content": "\ud800"}}"#),
        ("claude", r#"{"hook_event_name": "PreToolUse", "tool_name": "Monitor", "tool_input": {"ws": {}}}"#),
        ("claude", r#"{"hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_input": {"command": "sudo id"}}"#),
        ("codex", r#"{"hook_event_name": "PreToolUse", "tool_name": "apply_patch", "tool_input": {"command": "("}}"#),
        ("gemini", r#"{"hook_event_name": "BeforeTool", "tool_name": "read_file", "tool_input": {}}"#),
        ("cursor", r#"{"hook_event_name": "beforeMCPExecution", "tool_name": "query", "command": "sudo id"}"#),
        ("copilot", r#"{"toolName": "view", "toolArgs": "not JSON"}"#),
    ] {
        let ran = feed(&mut scratch.vetsh(&["hook", host]), event.as_bytes());
        assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "", ""), "{event}");
    }
}

#[test]
fn every_error_blocks_the_command() {
    let (scratch, broken) = (Scratch::new(), Scratch::with_policy("alow: [ls]"));
    for (index, host) in HOSTS.into_iter().enumerate() {
        let good = event(host, "ls", &scratch.work).to_string();
        let inputs = [
            (Vec::new(), "not a JSON object"),
            (b"[null, \"Read\"]".into(), "not a JSON object"),
            (b"{}".into(), "the event"),
            (b"{\"cwd\": \"\xff\"}".into(), "not UTF-8"),
            (good[..good.len() - 1].into(), "malformed"),
            (good.replace("\"command", "\"cmd").into(), "no `command`"),
            (good.replace("\\\"ls\\\"", "7").replace("\"ls\"", "[\"ls\"]").into(), "malformed"),
            (event(HOSTS[(index + 2) % 5], "ls", &scratch.work).to_string().into(), "is an event for `vetsh hook"),
            (vec![b' '; 17 << 20], "16 MiB"),
        ];
        for (input, cause) in inputs {
            assert_eq!(answer(host, feed(&mut scratch.vetsh(&["hook", host]), &input).assert(2, cause))[0], "deny");
        }
        assert_eq!(
            answer(host, feed(&mut broken.vetsh(&["hook", host]), good.as_bytes()).assert(2, "alow"))[0],
            "deny"
        );
        feed(&mut scratch.vetsh(&["--policy", "gone.yaml", "hook", host]), good.as_bytes()).assert(2, "gone.yaml");
        feed(&mut scratch.vetsh(&["hook", host, "--on-ask", "allow"]), good.as_bytes()).assert(2, "--on-ask");
    }
    scratch.call(&["hook"]).assert(2, "HOST");
}

#[test]
fn a_crash_or_a_hang_blocks_the_command() {
    let scratch = Scratch::new();
    for (signal, cause) in [(Signal::SIGSEGV, "crashed"), (Signal::SIGABRT, "crashed"), (Signal::SIGALRM, "in time")] {
        let mut child =
            scratch.vetsh(&["hook", "claude"]).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // This is more than a pipe holds, so the hook has started by the time that it is written.
        child.stdin.as_mut().unwrap().write_all(&vec![b' '; 2 << 20]).unwrap();
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        let done = child.wait_with_output().unwrap();
        assert!(done.status.code() == Some(2) && String::from_utf8_lossy(&done.stderr).contains(cause), "{done:?}");
    }
}
