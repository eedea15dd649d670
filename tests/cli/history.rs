//! `vetsh policy replay` and `vetsh policy suggest`, on the lines of each kind of caller.

use serde_json::{Value, json};

use crate::support::hook::{event, send};
use crate::support::{AUDIT_LOG, Scratch};

fn write_log(scratch: &Scratch, lines: impl IntoIterator<Item = Value>) {
    scratch.write(AUDIT_LOG, lines.into_iter().map(|line| format!("{line}\n")).collect::<String>());
}

fn asked(scratch: &Scratch, command: &str, outcome: &str) -> Value {
    json!({"command": command, "cwd": scratch.work, "decision": "ask", "reason": "unlisted", "outcome": outcome})
}

#[test]
fn replay_judges_each_line_as_its_caller_did() {
    let rules = "mask: [{text: vault7}]\nprotected_paths: [vault7]\ndeny: [tool wipe]\n";
    let scratch = Scratch::with_policy(rules);
    for file in ["app/.env", "app/a.txt", "src/a.txt", "a.txt", "vault7"] {
        scratch.write(file, "text\n");
    }
    std::os::unix::fs::symlink("app/.env", scratch.work.join("link")).unwrap();
    let commands = [
        "grep -r x app",
        "grep -r x src",
        "sort *.txt",
        "cat link",
        "jq -r .password a.txt",
        "echo $(id)",
        "echo $(tool wipe)",
        "bash -c nice ls",
        "cat vault7",
    ];
    for command in commands {
        scratch.run(command);
        for (host, options) in [("claude", &[][..]), ("claude", &["--subshells", "ask"]), ("gemini", &[])] {
            send(&scratch, host, options, &event(host, command, &scratch.work));
        }
    }
    assert_eq!(scratch.call(&["policy", "replay"]).assert(0, "").err, "vetsh: 0 of 36 verdicts would change\n");

    scratch.write("other.yaml", format!("{rules}allow: [unrelated]"));
    let ran = scratch.call(&["policy", "replay", "--policy", "other.yaml"]);
    assert_eq!(ran.assert(0, "0 of 36 verdicts").assert(0, "4 verdicts cannot be judged again").out, "");

    scratch.write("looser.yaml", "{}");
    let ran = scratch.call(&["policy", "replay", "--policy", "looser.yaml"]);
    assert!(ran.assert(0, "1 of 36 verdicts").out.starts_with("deny -> ask, 1 time: echo $(tool wipe)\n"), "{ran:?}");
}

#[test]
fn replay_gives_the_service_no_files_and_believes_what_its_caller_vouched_for() {
    let scratch = Scratch::new();
    scratch.write("src/a.txt", "");
    let line = |command, decision, reason| json!({"command": command, "cwd": scratch.work, "decision": decision, "reason": reason, "host": "service"});
    write_log(
        &scratch,
        [
            line("grep -r x src", "ask", "credentials"),
            line("grep -r x src", "allow", "allow_rule"),
            line("grep -r x src | tool", "ask", "unlisted"),
        ],
    );
    scratch.call(&["policy", "replay"]).assert(0, "0 of 3 verdicts");
    scratch.write("p.yaml", "allow: [tool]");
    let ran = scratch.call(&["policy", "replay", "--policy", "p.yaml"]);
    assert!(ran.assert(0, "1 of 3 verdicts").out.starts_with("ask -> allow, 1 time: grep -r x src | tool\n"));
}

#[test]
fn suggest_prints_each_rule_once_and_only_if_it_removes_a_prompt() {
    let scratch = Scratch::new();
    let commands = ["cp .env.example .env", "cat .env", "cd /tmp && mkdir out", "tool list", "tool list", "tool show"];
    write_log(&scratch, commands.map(|command| asked(&scratch, command, "refused")));
    let suggested = scratch.call(&["policy", "suggest"]);
    let mut lines: Vec<_> = suggested.out.lines().skip(1).collect();
    assert!(lines[0].contains("tool list") && suggested.out.contains("tool show"), "{suggested:?}");
    assert!(!suggested.out.contains("# 0 prompts"), "{suggested:?}");
    let printed = lines.len();
    lines.sort_unstable();
    lines.dedup();
    assert_eq!(lines.len(), printed);

    scratch.write("p.yaml", &suggested.out);
    let allowed = commands.iter().filter(|command| scratch.decision(&["p.yaml"], command) == "allow").count();
    suggested.assert(0, &format!("remove {allowed} of 6 prompts"));
}

#[test]
fn suggest_proposes_no_shell_no_wrapper_and_nothing_that_covers_a_declined_command() {
    let scratch = Scratch::with_policy("deny: [git push --force]");
    let mut lines = vec![asked(&scratch, "git push origin main", "declined")];
    for command in [
        "ssh host bash",
        "ssh host bash -l",
        "ssh host",
        "docker exec web sh",
        "kubectl exec web --",
        "rtk git status",
        "bundle exec rspec",
        "git push origin",
        "tool login --password [masked:secret] && rm [masked:secret]",
        "tool list",
    ] {
        lines.push(asked(&scratch, command, "ran"));
    }
    write_log(&scratch, lines);
    assert_eq!(scratch.call(&["policy", "suggest"]).out, "allow:\n  - \"tool list\"  # 1 prompt\n");
}
