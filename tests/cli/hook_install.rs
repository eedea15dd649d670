//! `vetsh hook install HOST`

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use crate::support::hook::{HOSTS, answer, event};
use crate::support::{Scratch, VETSH, feed, output};

const CLAUDE: &str = "../.claude/settings.json";
/// Each host's file, and where its command is in that.
const PLACES: [(&str, &str); 5] = [
    (CLAUDE, "/hooks/PreToolUse/0/hooks/0/command"),
    ("../.codex/hooks.json", "/hooks/PreToolUse/0/hooks/0/command"),
    ("../.gemini/settings.json", "/hooks/BeforeTool/0/hooks/0/command"),
    ("../.cursor/hooks.json", "/hooks/beforeShellExecution/0/command"),
    ("../.copilot/hooks/vetsh.json", "/hooks/preToolUse/0/bash"),
];

fn settings(scratch: &Scratch, file: &str) -> Value {
    serde_json::from_str(&scratch.read(file)).unwrap()
}

#[test]
fn the_installed_line_works_in_a_shell_from_any_folder_and_is_there_once() {
    let scratch = Scratch::new();
    let policy = "it's a \"policy\"; (really).yaml";
    scratch.write(policy, "deny: [{prefix: ls, reason: from the file}]");
    for (host, (file, place)) in HOSTS.into_iter().zip(PLACES) {
        scratch.call(&["hook", "install", host]).assert(0, "");
        let install = ["hook", "install", host, "--policy", policy, "--subshells", "ask", "--on-ask", "host"];
        assert!(scratch.call(&install).assert(0, "").out.starts_with("installed"));
        assert!(scratch.call(&install).assert(0, "").out.contains("already"));
        let events = if ["codex", "cursor"].contains(&host) { 2 } else { 1 };
        for part in [format!(" hook {host}"), format!(" hook {host} --run --policy")] {
            assert_eq!(scratch.read(file).matches(&part).count(), events, "{part}");
        }
        let settings = settings(&scratch, file);
        let said = |command| {
            let mut shell = scratch.command("sh");
            shell.args(["-c", settings.pointer(place).unwrap().as_str().unwrap()]).current_dir("/");
            answer(host, feed(&mut shell, event(host, command, &scratch.work).to_string().as_bytes()).assert(0, ""))
        };
        assert!(said("ls")[1].contains("from the file"));
        assert_ne!(said("(id)")[0], "deny");
    }
    let cursor = settings(&scratch, PLACES[3].0);
    assert!(cursor["version"] == 1 && cursor["hooks"]["beforeShellExecution"][0]["failClosed"] == true);
}

#[test]
fn advice_and_running_replace_each_other() {
    let scratch = Scratch::new();
    let rules = ["../.codex/rules/vetsh.rules", "../.gemini/policies/vetsh.toml"];
    for (host, (file, _)) in HOSTS.into_iter().zip(PLACES) {
        scratch.call(&["hook", "install", host, "--advise"]).assert(0, "");
        let advising = scratch.read(file);
        assert!(!advising.contains("--run") && !advising.contains("--advise"), "{advising}");
        scratch.call(&["hook", "install", host]).assert(0, "it replaces").assert(0, "own deny rules");
        assert!(scratch.read(file).contains(&format!("hook {host} --run")));
    }
    assert!(scratch.read(rules[0]).contains(&json!([VETSH, "hook", "exec", "codex"]).to_string()));
    assert!(scratch.read(rules[1]).contains(&format!("commandPrefix = \"{VETSH} hook exec gemini\"")));
    let entry = &settings(&scratch, PLACES[3].0)["hooks"]["preToolUse"][0];
    assert!(entry["matcher"] == "Shell" && entry["failClosed"] == true, "{entry}");

    for (host, (file, _)) in HOSTS.into_iter().zip(PLACES) {
        scratch.call(&["hook", "install", host, "--advise"]).assert(0, "it replaces");
        assert!(!scratch.read(file).contains("--run"));
    }
    assert!(!scratch.has(rules[0]) && !scratch.has(rules[1]));
    assert_eq!(settings(&scratch, PLACES[3].0)["hooks"]["preToolUse"], json!([]));
    scratch.call(&["hook", "install", "claude", "--advise", "--run"]).assert(2, "cannot be used with");
}

#[test]
fn another_hook_that_might_rewrite_is_mentioned() {
    let scratch = Scratch::new();
    assert!(!scratch.call(&["hook", "install", "codex"]).err.contains("another hook"));
    scratch.write(CLAUDE, json!({"hooks": {"PreToolUse": [{"hooks": [{"command": "shorten"}]}]}}).to_string());
    scratch.call(&["hook", "install", "claude"]).assert(0, "another hook");
}

#[test]
fn a_hook_whose_program_is_gone_blocks() {
    let scratch = Scratch::new();
    scratch.call(&["hook", "install", "claude"]).assert(0, "");
    let line = settings(&scratch, CLAUDE).pointer(PLACES[0].1).unwrap().as_str().unwrap().replacen('/', "/gone/", 1);
    output(scratch.command("sh").args(["-c", &line])).assert(2, "gone");
}

#[test]
fn every_line_of_the_users_stays() {
    let lines = [
        "{",
        "\t// The team's choice",
        "\t\"z\": [1.50, 12345678901234567890123, \"\\u00e9 é\"],",
        "\t\"hooks\": {",
        "\t\t\"BeforeTool\": [",
        "\t\t\t{\"matcher\": \"Bash\", \"hooks\": [{\"type\": \"command\", \"command\": \"log && vetsh hook gemini\"}]},",
        "\t\t\t/* last */ {\"hooks\": []},",
        "\t\t],",
        "\t\t\"Stop\": []",
        "\t},",
        "\t\"a\": null",
        "}",
    ];
    for (start, ending) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let scratch = Scratch::new();
        // The comma after the last entry comes with ours.
        scratch.write(PLACES[2].0, format!("{start}{}{ending}", lines.join(ending).replace("[]},", "[]}")));
        scratch.call(&["hook", "install", "gemini"]).assert(0, "");
        let after = scratch.read(PLACES[2].0);
        let (added, kept): (Vec<_>, Vec<_>) = after.split_terminator(ending).partition(|line| !lines.contains(line));
        assert_eq!(kept, lines, "{after}");
        assert!(added.concat().contains("run_shell_command") && !added.concat().contains('\n'), "{after}");
    }
}

#[test]
fn a_hook_that_was_written_by_hand_is_updated_and_one_that_misses_commands_is_not_enough() {
    for (matcher, entries) in [("Bash|Monitor", 1), ("Read", 2)] {
        let scratch = Scratch::new();
        let handler = json!({"type": "command", "command": "vetsh hook claude", "timeout": 99});
        scratch.write(CLAUDE, json!({"hooks": {"PreToolUse": [{"matcher": matcher, "hooks": [handler]}]}}).to_string());
        scratch.call(&["hook", "install", "claude"]).assert(0, "it replaces `vetsh hook claude`");
        let after = &settings(&scratch, CLAUDE)["hooks"]["PreToolUse"];
        assert_eq!((after.as_array().unwrap().len(), &after[0]["hooks"][0]["timeout"]), (entries, &json!(99)));
        assert!(after[0]["hooks"][0]["command"].as_str().unwrap().contains(VETSH));
    }
}

#[test]
fn a_file_that_cannot_be_edited_is_left_alone() {
    let scratch = Scratch::new();
    for (text, cause) in [
        (&b"{\n  \"a\": 1\n  \"b\": 2\n}"[..], "line 2"),
        (b"{\"a\": \"caf\xe9\"}", "settings.json:1: this line is not UTF-8"),
        (b"{\n// mine\n}", "no comments: key must be a string at line 2"),
        (b"{\"a\": 1,}", "Trailing commas are not allowed on line 1"),
        (b"{'a': 1}", "not valid JSON"),
        (b"[]", "not a JSON object"),
        (b"{\"hooks\": []}", "`hooks` is not an object"),
        (b"{\"hooks\": {\"PreToolUse\": {}}}", "`hooks.PreToolUse` is not a list"),
        (b"{\"hooks\": {}, \"hooks\": {}}", "`hooks` is there 2 times"),
    ] {
        let file = scratch.write(CLAUDE, text);
        scratch.call(&["hook", "install", "claude"]).assert(2, cause).assert(2, "settings.json");
        assert_eq!(fs::read(file).unwrap(), text);
    }
    scratch.call(&["hook", "install", "codex", "--policy", "gone.yaml"]).assert(2, "gone.yaml");
    assert!(!scratch.has("../.codex"));
}

#[test]
fn a_link_stays_a_link_and_the_mode_stays() {
    let scratch = Scratch::new();
    let real = scratch.write("dotfiles/claude.json", "{\"disableAllHooks\": true}");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, scratch.work.join("link.json")).unwrap();
    scratch.call(&["hook", "install", "claude", "--settings", "link.json"]).assert(0, "turns all hooks off");
    assert!(
        scratch.work.join("link.json").is_symlink() && scratch.read("dotfiles/claude.json").contains("hook claude")
    );
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(!scratch.has(CLAUDE) && fs::read_dir(real.parent().unwrap()).unwrap().count() == 1);
}

#[test]
fn the_hosts_own_variable_moves_the_file() {
    let scratch = Scratch::new();
    for (host, variable, file) in [
        ("claude", "CLAUDE_CONFIG_DIR", "settings.json"),
        ("codex", "CODEX_HOME", "hooks.json"),
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
        ("copilot", "COPILOT_HOME", "hooks/vetsh.json"),
    ] {
        output(scratch.vetsh(&["hook", "install", host]).env(variable, &scratch.work)).assert(0, "");
        assert!(scratch.read(file).contains(&format!("hook {host}")));
    }
}
