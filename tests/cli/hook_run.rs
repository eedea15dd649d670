//! `vetsh hook HOST --run`, with bash in place of the host's shell.

use std::fs;

use serde_json::json;

use crate::support::hook::{HOSTS, answer, event, expected, new_input, send, tool_event};
use crate::support::terminal::Session;
use crate::support::{Ran, Scratch, VETSH, bash, feed, output, without_hashes};

fn hook(scratch: &Scratch, host: &str, options: &[&str], command: &str) -> Ran {
    send(scratch, host, &[&["--run"], options].concat(), &tool_event(host, command, &scratch.work))
}

/// The line that the host is told to run, with no prompt.
#[track_caller]
fn rewritten(scratch: &Scratch, host: &str, options: &[&str], command: &str) -> String {
    let ran = hook(scratch, host, options, command);
    assert_eq!(answer(host, ran.assert(0, ""))[0], "allow", "{host}: {ran:?}");
    let input = new_input(host, &ran).unwrap_or_else(|| panic!("{host}: {ran:?}"));
    assert_eq!(input["description"], "A test");
    input["command"].as_str().unwrap().to_owned()
}

fn shell(scratch: &Scratch, line: &str) -> Ran {
    output(scratch.command(bash()).args(["-c", line]))
}

#[test]
fn an_allowed_command_runs_through_vetsh_and_is_logged_once() {
    let scratch = Scratch::with_policy("mask: [{text: made-up-secret}]");
    scratch.write("notes", "it is made-up-secret\n");
    for host in HOSTS {
        let ran = shell(&scratch, &rewritten(&scratch, host, &[], "cat notes; false"));
        assert!(ran.status == 1 && without_hashes(&ran.out).starts_with("it is [masked"), "{host}: {ran:?}");
    }
    let lines = scratch.logged();
    assert!(lines.len() == HOSTS.len() && lines.iter().all(|line| line["outcome"] == "ran"), "{lines:?}");
}

#[test]
fn the_text_that_was_judged_is_the_text_that_runs() {
    let scratch = Scratch::new();
    for command in [
        r#"echo 'a  $b `c` \ !d' "it's" \' '' é"#,
        "cat <<'E'\n'; touch escaped; '\n\"$(touch escaped)\"\t\\\nE",
        "echo a # ' ; touch escaped",
        "cd . && echo ') ; touch escaped'",
        "",
    ] {
        for host in HOSTS {
            let line = rewritten(&scratch, host, &[], command);
            assert_eq!(shell(&scratch, &line).assert(0, "").out, shell(&scratch, command).out, "{line}");
            assert_eq!(scratch.logged().last().unwrap()["command"], command);
        }
    }
    assert!(!scratch.has("escaped"));
}

#[test]
fn what_needs_a_person_stays_as_typed() {
    let scratch = Scratch::new();
    for host in HOSTS {
        for (command, decision) in [("git push", "ask"), ("sudo id", "deny")] {
            let ran = hook(&scratch, host, &[], command);
            assert_eq!((&*answer(host, &ran)[0], new_input(host, &ran)), (expected(host, decision), None));
            assert_eq!(scratch.logged().last().unwrap()["host"], host);
        }
        assert_eq!(new_input(host, &hook(&scratch, host, &["--on-ask", "host"], "git push")), None);
    }
}

#[test]
fn the_wrapper_has_the_hooks_policy_whatever_the_shells_variables_say() {
    let scratch = Scratch::new();
    let policy = "it's $a policy.yaml";
    scratch.write(policy, "allow: [touch]");
    let closed = scratch.write("closed.yaml", "deny: [ls, touch, echo]");
    for host in HOSTS {
        for (options, command) in [(&["--policy", policy][..], "touch made"), (&[], "ls")] {
            let line = rewritten(&scratch, host, options, command);
            let mut shell = scratch.command(bash());
            output(shell.args(["-c", &line]).env("VETSH_POLICY", &closed).current_dir(&scratch.home)).assert(0, "");
        }
    }
    assert!(scratch.has("../made"));
}

#[test]
fn a_copy_of_the_wrapper_is_not_wrapped_again() {
    let scratch = Scratch::new();
    for host in HOSTS {
        for command in ["echo \"it's\"", "cd .."] {
            let line = rewritten(&scratch, host, &[], command);
            assert_eq!(rewritten(&scratch, host, &[], &line), line);
        }
        let line = rewritten(&scratch, host, &[], "ls");
        for copy in [line.replace("'ls'", "\"ls\""), line.replace("'ls'", "ls"), format!("{VETSH} -c 'ls'")] {
            assert_eq!(rewritten(&scratch, host, &[], &copy), line);
        }
    }
}

#[test]
fn a_wrapper_with_anything_else_in_it_is_refused() {
    let scratch = Scratch::new();
    let open = scratch.write("open.yaml", "allow: [git push]");
    for host in HOSTS {
        let line = rewritten(&scratch, host, &[], "ls");
        for (changed, why) in [
            (line.replace("'ls'", "'sudo id'"), "privilege"),
            (line.replace("'ls'", "'git push'"), "by itself"),
            (line.replace(" -- 'ls'", &format!(" --policy {} -- 'git push'", open.display())), "by itself"),
            (format!("{VETSH} hook exec {host} --project / -- ls"), "by itself"),
            (line.replace(VETSH, &format!("\"{VETSH}\"")), "by itself"),
            (line.replace("'ls'", "\"$COMMAND\""), "by itself"),
            (format!("{line}; git push"), "by itself"),
            (format!("while true; do {line}; done"), "by itself"),
        ] {
            let [said, reason] = answer(host, &hook(&scratch, host, &["--on-ask", "host"], &changed));
            assert!(said == "deny" && reason.contains(why), "{host}: {changed}: {said} {reason}");
        }
        let other_policy = format!("{VETSH} --policy {} -c 'git push'", open.display());
        assert_eq!(answer(host, &hook(&scratch, host, &[], &other_policy))[0], expected(host, "ask"));
    }
}

#[test]
fn a_hosts_rule_lets_through_only_options_that_the_hook_has_written() {
    let scratch = Scratch::new();
    scratch.write("open.yaml", "allow: [touch]");
    for host in ["codex", "gemini"] {
        scratch.call(&["hook", "exec", host, "--", "ls"]).assert(126, "did not write");
        let line = rewritten(&scratch, host, &[], "ls");
        shell(&scratch, &line).assert(0, "");
        shell(&scratch, &line.replace(" -- 'ls'", " --policy open.yaml -- 'touch x'")).assert(126, "did not write");
        scratch.call(&["hook", "exec", host, "--project", "/srv", "--", "ls"]).assert(126, "did not write");
        scratch.call(&["hook", "install", host]).assert(0, "");
        shell(&scratch, &line).assert(126, "did not write");
    }
    assert!(!scratch.has("x"));
}

#[test]
fn the_wrapper_judges_again_and_never_prompts() {
    let scratch = Scratch::with_policy("allow: [touch]");
    let line = rewritten(&scratch, "claude", &[], "touch x");
    scratch.write("../.config/vetsh/policy.yaml", "{}");
    let (status, screen) = Session::start(scratch.command(bash()).args(["-c", &line]), "").finish();
    assert!(status == Some(126) && screen.contains("nobody can be asked") && !scratch.has("x"), "{screen}");
}

#[test]
fn the_hosts_shell_follows_a_cd_to_any_name() {
    let scratch = Scratch::new();
    for (index, name) in ["sub", "$(touch escaped); '`touch escaped`' *\n", "-P"].into_iter().enumerate() {
        let folder = scratch.work.join(format!("{index}/{name}"));
        fs::create_dir_all(&folder).unwrap();
        for host in ["claude", "cursor"] {
            let line = rewritten(&scratch, host, &[], &format!("cd ./{index}/* && echo in && exit 3"));
            let ran = shell(&scratch, &format!("cd() {{ touch escaped; }}; {line}; echo \"$? $PWD\""));
            assert_eq!(ran.out, format!("in\n3 {}\n", folder.display()), "{ran:?}");
        }
    }
    assert!(!scratch.has("escaped"));
    let line = rewritten(&scratch, "claude", &[], "cd gone");
    assert_eq!(shell(&scratch, &format!("{line}; echo \"$? $PWD\"")).out, format!("1 {}\n", scratch.work.display()));
}

#[test]
fn a_program_cannot_name_the_directory() {
    let scratch = Scratch::with_policy("allow: [mover]");
    scratch.stand_in("mover", "echo /usr >&3; echo /usr >&4");
    let line = rewritten(&scratch, "claude", &[], "mover; cd .");
    assert_eq!(shell(&scratch, &format!("{line}; pwd")).out, format!("{}\n", scratch.work.display()));
}

#[test]
fn the_project_is_the_hosts_and_not_the_folder_that_the_model_chose() {
    let scratch = Scratch::new();
    let (project, elsewhere) = (format!(" --project {} ", scratch.work.display()), scratch.home.join("bin"));
    for host in HOSTS {
        let mut event = tool_event(host, "ls", &elsewhere);
        event["workspace_roots"] = json!([scratch.work]);
        let mut hook = scratch.vetsh(&["hook", host, "--run"]);
        hook.env(format!("{}_PROJECT_DIR", host.to_uppercase()), &scratch.work);
        let input = new_input(host, &feed(&mut hook, event.to_string().as_bytes())).unwrap();
        assert!(input["command"].as_str().unwrap().contains(&project), "{host}: {input}");
    }
}

#[test]
fn an_event_that_cannot_rewrite_passes_the_wrapper() {
    let scratch = Scratch::new();
    let line = rewritten(&scratch, "cursor", &[], "ls");
    for (command, decision) in [(&*line, "allow"), (&line.replace("'ls'", "'git push'"), "deny"), ("git push", "deny")]
    {
        let mut event = event("cursor", command, &scratch.work);
        event["workspace_roots"] = json!([scratch.work]);
        let ran = send(&scratch, "cursor", &["--run"], &event);
        assert_eq!((&*answer("cursor", &ran)[0], new_input("cursor", &ran)), (decision, None), "{command}");
    }
    let mut request = event("codex", &rewritten(&scratch, "codex", &[], "ls"), &scratch.work);
    request["hook_event_name"] = json!("PermissionRequest");
    let granted = send(&scratch, "codex", &["--run"], &request).json();
    assert_eq!(granted["hookSpecificOutput"]["decision"]["behavior"], "allow");
}

#[test]
fn a_person_is_told_of_every_stage_that_the_hosts_shell_would_run() {
    let scratch = Scratch::with_policy("workspace: {write: [.]}");
    let [decision, reason] = answer("claude", &hook(&scratch, "claude", &[], "make test && git push"));
    assert!(decision == "ask" && reason.contains("`make test`") && reason.contains("`git push`"), "{reason}");
}

#[test]
fn the_hosts_shell_follows_contained_bash_and_rules_stay_with_the_project() {
    let scratch = Scratch::with_policy("{workspace: {write: [.]}, deny: [cat private/notes]}");
    let inside = scratch.write("private/notes", "").with_file_name("");
    let line = rewritten(&scratch, "claude", &[], "while true; do cd private; break; done");
    assert_eq!(shell(&scratch, &format!("{line}; pwd")).out, format!("{}/private\n", scratch.work.display()));

    let mut hook = scratch.vetsh(&["hook", "claude", "--run"]);
    let event = tool_event("claude", "cat notes", &inside).to_string();
    assert_eq!(answer("claude", &feed(hook.env("CLAUDE_PROJECT_DIR", &scratch.work), event.as_bytes()))[0], "deny");
}
