//! `vetsh hook --watch`, `status` and `uninstall`, and a project's settings.

use serde_json::{Value, json};

use crate::support::hook::{HOSTS, answer, event, send};
use crate::support::{Scratch, VETSH, bash, feed, output};

#[test]
fn a_watching_hook_answers_nothing_blocks_nothing_and_logs_what_it_would_have_said() {
    let scratch = Scratch::new();
    for host in HOSTS {
        let ran = send(&scratch, host, &["--watch"], &event(host, "sudo ls", &scratch.work));
        assert_eq!(ran.assert(0, "").out, "");
        let line = scratch.logged().pop().unwrap();
        assert_eq!([&line["decision"], &line["host"], &line["watched"]], [&json!("deny"), &json!(host), &json!(true)]);
        assert_eq!(
            send(&scratch, host, &["--watch", "--policy", "missing"], &event(host, "ls", &scratch.work))
                .assert(0, "not logged")
                .out,
            ""
        );

        scratch.call(&["hook", "install", host]).assert(0, "");
        scratch.call(&["hook", "install", host, "--watch"]).assert(0, "nothing is blocked");
    }
    for file in [".claude/settings.json", ".codex/hooks.json", ".cursor/hooks.json", ".gemini/settings.json"] {
        let text = scratch.read(&format!("../{file}"));
        assert!(
            text.matches("--watch").count() == 1
                && !["exit 2", "failClosed", "--run"].iter().any(|it| text.contains(it)),
            "{text}"
        );
    }
    scratch.call(&["hook", "install", "cursor"]).assert(0, "");
    let cursor: Value = serde_json::from_str(&scratch.read("../.cursor/hooks.json")).unwrap();
    assert_eq!(cursor["hooks"]["beforeShellExecution"].as_array().unwrap().len(), 1);
    assert_eq!(cursor["hooks"]["beforeShellExecution"][0]["failClosed"], true);
}

#[test]
fn status_and_doctor_show_each_hook_with_its_policy_until_it_is_uninstalled() {
    let scratch = Scratch::new();
    let before = "{\n  \"model\": \"a\",\n  \"hooks\": {\n    \"PreToolUse\": [\n      {\"hooks\": [{\"command\": \"other\"}]}\n    ]\n  }\n}\n";
    scratch.write("../.claude/settings.json", before);
    let policy = scratch.write("team.yaml", "{}");
    for host in HOSTS {
        scratch.call(&["hook", "install", host, "--policy", "team.yaml"]).assert(0, "");
    }
    let said = format!("runs commands, under {}", policy.display());
    assert_eq!(
        [&["hook", "status"][..], &["doctor"]].map(|args| scratch.call(args).out.matches(&said).count()),
        [5, 5]
    );
    scratch.write("team.yaml", "alow: []");
    assert_eq!(scratch.call(&["hook", "status"]).assert(1, "").out.matches("NOT working").count(), 5);

    for host in HOSTS {
        assert!(scratch.call(&["hook", "uninstall", host]).assert(0, "").out.contains("removed the hook"));
        assert!(scratch.call(&["hook", "uninstall", host]).assert(0, "").out.contains("no hook"));
    }
    assert_eq!(scratch.read("../.claude/settings.json"), before);
    assert!(!scratch.has("../.codex/rules/vetsh.rules") && !scratch.has("../.gemini/policies/vetsh.toml"));
    assert!(scratch.call(&["hook", "status"]).assert(0, "").out.contains("no hook is installed"));

    let shared =
        json!({"hooks": {"PreToolUse": [{"hooks": [{"command": "vetsh hook claude"}, {"command": "other"}]}]}});
    scratch.write("shared.json", shared.to_string());
    scratch.call(&["hook", "uninstall", "claude", "--settings", "shared.json"]).assert(0, "");
    assert!(scratch.read("shared.json").contains("other") && !scratch.read("shared.json").contains("vetsh"));
}

#[test]
fn status_finds_a_line_whose_options_the_hook_would_refuse() {
    let scratch = Scratch::new();
    scratch.write("team.yaml", "{}");
    let status = |words: &str| {
        let settings = json!({"hooks": {"PreToolUse": [{"hooks": [{"command": format!("{VETSH} {words}")}]}]}});
        scratch.write("../.claude/settings.json", settings.to_string());
        scratch.call(&["hook", "status"])
    };
    assert!(status("--policy=team.yaml hook claude --watch").assert(0, "").out.contains("watches, under team.yaml"));
    for options in ["--rnu", "--run --watch", "--on-ask allow"] {
        assert!(status(&format!("hook claude {options}")).assert(1, "").out.contains("NOT working"), "{options}");
    }
}

#[test]
fn a_projects_line_works_in_a_teammates_copy() {
    let (mine, theirs) = (Scratch::new(), Scratch::new());
    mine.write("ops/policy.yaml", "deny: [helm list]");
    mine.call(&["hook", "install", "claude", "--settings", ".claude/settings.json", "--policy", "ops/policy.yaml"])
        .assert(0, "");
    let text = mine.read(".claude/settings.json");
    assert!(!text.contains(mine.home.to_str().unwrap()) && !text.contains(VETSH), "{text}");

    theirs.write(".claude/settings.json", &text);
    theirs.write("ops/policy.yaml", "deny: [helm list]");
    theirs.write("sub/ops/policy.yaml", "{}");
    let line = serde_json::from_str::<Value>(&text).unwrap()["hooks"]["PreToolUse"][0]["hooks"][0]["command"].take();
    let hook = || {
        let mut shell = theirs.command(bash());
        shell
            .args(["-c", line.as_str().unwrap()])
            .current_dir(theirs.work.join("sub"))
            .env("CLAUDE_PROJECT_DIR", &theirs.work);
        feed(
            shell.env("PATH", theirs.home.join("bin")),
            event("claude", "helm list", &theirs.work.join("sub")).to_string().as_bytes(),
        )
    };
    hook().assert(2, "not found");
    std::os::unix::fs::symlink(VETSH, theirs.home.join("bin/vetsh")).unwrap();
    assert_eq!(answer("claude", &hook())[0], "deny");
    assert!(output(&mut theirs.vetsh(&["hook", "status"])).assert(0, "").out.contains("work/ops/policy.yaml"));
}
