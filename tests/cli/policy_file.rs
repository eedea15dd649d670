use std::fs::{self, File};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::support::{AUDIT_LOG, Scratch, json_lines, output};

#[test]
fn an_error_names_the_file_the_place_and_the_cause() {
    let aliases = format!("a: &a [{}]\nb: [{}]", "xxxxxxxx,".repeat(3000), "*a,".repeat(3000));
    let cases = [
        ("allow: [ls]\ndenny: [rm]", "p.yaml:2:1: unknown key `denny`; did you mean `deny`?"),
        ("deny:\n  - rm\n  - {prefx: dd}", "p.yaml:3:6: unknown key `prefx`; did you mean `prefix`?"),
        ("deny:\n  - rm\n  - ls | wc", "p.yaml:3:5: the rule `ls | wc` is not the start of one command"),
        ("deny: rm", "p.yaml:1:1: `deny` must be a list"),
        ("deny: [rm]\ndeny: [dd]", "the key `deny` is given twice at line 2"),
        ("deny:\n  - git log\n   - git show", "p.yaml:2:5: `git log - git show` is several lines read as one"),
        ("toolsets: {bash: {confg: {deny: [ls]}}}", "did you mean `config`?"),
        ("model: any\nsandbox: required", "p.yaml:2:1: in a HolmesGPT file"),
        ("deny: [rm]\nDeny: [dd]", "p.yaml:2:1: the key `deny` is given twice"),
        ("sandbox: maybe", "p.yaml:1:1: `sandbox` must be one of auto, required, off"),
        ("allow: [ls\n", "line 2"),
        ("```yaml\nallow: [ls]\n```", "p.yaml:1:1: found character"),
        ("timeout: '30'\nmax_output: lots", "p.yaml:2:1: `max_output` must be a whole number"),
        ("allow: [ls]\n---\ndeny: [ls]", "more than one document"),
        ("programs: [none.yaml]", "none.yaml: No such file"),
        ("protected_paths: [$HOME/keys]", "p.yaml:1:19: this entry must be a path"),
        ("toolsets: {}\ndeny: [rm]", "p.yaml:2:1: in a HolmesGPT file, this key belongs under"),
        ("mask: [{text: ab}]", "p.yaml:1:9: `text` must be 3 bytes or more"),
        ("mask: [{env: A, file: b}]", "p.yaml:1:8: this entry must be a map with one of `env`, `file` and `text`"),
        ("tests: [{command: ls}]", "p.yaml:1:9: this entry must be a map with `command` and `expect`"),
        ("tests: [{command: ls, expect: no}]", "p.yaml:1:23: `expect` must be one of allow, ask, deny"),
        ("ask: [{reason: why}]", "p.yaml:1:7: this rule has no `prefix`"),
        ("ask: [[ls]]", "p.yaml:1:7: this entry must be text; put it in quotes"),
        ("env: [A, B-C]", "p.yaml:1:10: this entry must be the name of a variable"),
        ("denny:", "p.yaml:1:1: unknown key `denny`"),
        ("- ls", "the file must be a map"),
        (&format!("deny: [{}]", "a,".repeat(2_000_001)), "more than 2,000,000 values"),
        (&aliases, "aliases make the file too large"),
        (&"[".repeat(1 << 20), "brackets nest"),
        (&"#".repeat((16 << 20) + 1), "larger than 16 MiB"),
    ];
    let scratch = Scratch::new();
    for (yaml, message) in cases {
        scratch.write("p.yaml", yaml);
        scratch.call(&["check", "--policy", "p.yaml", "ls"]).assert(2, message);
    }
}

#[test]
fn a_policy_that_cannot_be_read_stops_everything() {
    let scratch = Scratch::with_policy("deny: [");
    assert_eq!(scratch.run("echo ran").assert(125, "policy.yaml").out, "");
    scratch.call(&["--policy", "none.yaml", "-c", "echo ran"]).assert(125, "cannot read none.yaml");
}

#[test]
fn a_file_as_editors_save_it_reads_as_a_clean_one() {
    let utf16: Vec<_> = "\u{feff}deny: [ls]\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [&[u8]; 6] = [
        b"---\ndeny: [ls]\n--- # end\n\n",
        b"\xef\xbb\xbf# team\r\n\r\ndeny:\r\n  - ls  # why\r\n  -\r\nallow:\r\n",
        b"---\nDeny: ['ls *']\nbuiltin_allowlist: ReadOnly\napprovals: No\n...\n",
        b"<<: {deny: &rules [ls]}\nask: *rules",
        br#"{"deny": [{"prefix": "ls"}], "sandbox": false}"#,
        &utf16,
    ];
    let scratch = Scratch::new();
    for variant in variants {
        scratch.write("p.yaml", variant);
        assert_eq!([scratch.decision(&["p.yaml"], "ls -l"), scratch.decision(&["p.yaml"], "ps")], ["deny", "allow"]);
    }
}

#[test]
fn files_are_joined_and_the_strictest_setting_wins_in_any_order() {
    let scratch = Scratch::new();
    scratch.write("a.yaml", "{builtin_allowlist: readonly, unsafe_arguments: ask, allow: [rm a, rm b]}");
    scratch.write("b.yaml", "{builtin_allowlist: core, unsafe_arguments: deny, deny: [rm b]}");
    for order in [["a.yaml", "b.yaml"], ["b.yaml", "a.yaml"]] {
        let decisions = ["rm a", "rm b", "ps", "echo > f"].map(|command| scratch.decision(&order, command));
        assert_eq!(decisions, ["allow", "deny", "ask", "deny"]);
    }
}

#[test]
fn the_flag_beats_the_variable_which_beats_the_users_file_and_the_working_folder_never_counts() {
    let scratch = Scratch::with_policy("ask: [ls]");
    scratch.write("vetsh/policy.yaml", "deny: [ls]");
    scratch.write("empty.yaml", "{}");
    let check =
        |variable, value, more: &[&str]| output(scratch.vetsh(&["check", "ls"]).args(more).env(variable, value)).status;
    assert_eq!(check("XDG_CONFIG_HOME", ".", &[]), 3);
    assert_eq!(check("XDG_CONFIG_HOME", scratch.work.to_str().unwrap(), &[]), 1);
    assert_eq!(check("VETSH_POLICY", "vetsh/policy.yaml", &[]), 1);
    assert_eq!(check("VETSH_POLICY", "vetsh/policy.yaml", &["--policy", "empty.yaml"]), 0);
}

#[test]
fn a_holmes_config_or_helm_values_file_serves_and_starts_from_core() {
    let scratch = Scratch::new();
    let toolsets = "toolsets: {other: {}, bash: {enabled: true, config: {allow: [helm list], deny: [kubectl logs]}}}";
    for yaml in [format!("model: any\n{toolsets}"), format!("globalConfig: {{}}\nholmes: {{{toolsets}}}")] {
        scratch.write("p.yaml", yaml);
        let decisions =
            ["helm list", "kubectl logs a", "kubectl get pods", "ls"].map(|it| scratch.decision(&["p.yaml"], it));
        assert_eq!(decisions, ["allow", "deny", "allow", "ask"]);
    }
    for (legacy, decisions) in [(true, ["allow", "allow"]), (false, ["ask", "ask"])] {
        scratch
            .write("p.yaml", format!("toolsets: {{bash: {{config: {{include_default_allow_deny_list: {legacy}}}}}}}"));
        assert_eq!(["ls", "id"].map(|command| scratch.decision(&["p.yaml"], command)), decisions);
    }
}

#[test]
fn the_spec_in_the_manual_loads_from_beside_the_policy_and_passes_its_examples() {
    let manual = include_str!("../../docs/reference/specs.md");
    let scratch = Scratch::new();
    scratch.write("team/specs/q.yaml", manual.split("```").nth(1).unwrap().trim_start_matches("yaml"));
    scratch.write("team/p.yaml", "programs: [specs/q.yaml]");
    assert_eq!(scratch.decision(&["team/p.yaml"], "queuectl -q mail status"), "allow");
    scratch.call(&["policy", "test", "--policy", "team/p.yaml"]).assert(0, "3 tests, 0 failed");
}

#[test]
fn a_blank_policy_is_an_error_and_braces_are_the_default_policy() {
    for blank in ["", "\n", "# nothing yet\n", "---\n"] {
        let scratch = Scratch::with_policy(blank);
        assert_eq!(scratch.run("echo ran").assert(125, "is empty; write `{}`").out, "");
        scratch.call(&["check", "ls"]).assert(2, "is empty; write `{}`");
    }
    assert_eq!(Scratch::with_policy("{}").run("echo ran").assert(0, "").out, "ran\n");
}

#[test]
fn a_policy_that_is_half_written_is_not_used() {
    let scratch = Scratch::new();
    let mut writer = File::create(scratch.work.join("p.yaml")).unwrap();
    writer.write_all(b"allow: [touch]\n").unwrap();
    let touch = || scratch.call(&["--policy", "p.yaml", "-c", "touch made"]);
    touch().assert(125, "p.yaml is still being written");
    writer.write_all(b"deny: [touch made]\n").unwrap();
    drop(writer);
    touch().assert(126, "denied");
    assert!(!scratch.has("made"));
}

#[test]
fn a_denied_command_never_runs_while_the_policy_is_copied_over_and_over() {
    let scratch = Scratch::new();
    let parts = ["allow: [touch]\n", "deny: [touch made]\n"];
    let policy = scratch.write("p.yaml", parts.concat());
    let is_done = AtomicBool::new(false);
    let codes = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Ordering::Relaxed) {
                let mut file = File::create(&policy).unwrap();
                for part in parts {
                    std::thread::sleep(std::time::Duration::from_micros(200));
                    file.write_all(part.as_bytes()).unwrap();
                }
                drop(file);
                std::thread::sleep(std::time::Duration::from_micros(200));
            }
        });
        let codes: Vec<_> = (0..60).map(|_| scratch.call(&["--policy", "p.yaml", "-c", "touch made"]).status).collect();
        is_done.store(true, Ordering::Relaxed);
        codes
    });
    assert!(codes.iter().all(|code| [125, 126].contains(code)) && !scratch.has("made"), "{codes:?}");
}

#[test]
fn doctor_show_and_the_log_agree_on_a_hash_that_covers_specs_and_approvals() {
    let scratch = Scratch::with_policy("programs: [q.yaml]");
    let spec = scratch.write("../.config/vetsh/q.yaml", "{name: q, summary: One, source: none, effect: read}\n---\n");
    let hash = || {
        scratch.run("true").assert(0, "");
        let logged = json_lines(&scratch.read(AUDIT_LOG)).pop().unwrap()["policy_hash"].as_str().unwrap().to_owned();
        assert!(scratch.call(&["doctor"]).out.contains(&logged));
        assert!(scratch.call(&["policy", "show"]).out.contains(&logged));
        logged
    };
    let first = hash();
    assert_eq!(hash(), first);
    scratch.call(&["approvals", "add", "kubectl rollout restart"]).assert(0, "");
    let with_approval = hash();
    assert_ne!(with_approval, first);
    fs::write(spec, "{name: q, summary: Two, source: none, effect: read}").unwrap();
    assert_ne!(hash(), with_approval);
}

#[test]
fn policies_before_and_after_a_subcommand_are_all_joined() {
    let scratch = Scratch::with_policy("{}");
    scratch.write("strict.yaml", "deny: [ls]");
    scratch.write("plain.yaml", "{}");
    for [first, second] in [["strict.yaml", "plain.yaml"], ["plain.yaml", "strict.yaml"]] {
        let mut check = scratch.vetsh(&["--policy", first, "check", "--policy", second, "ls"]);
        assert_eq!(check.output().unwrap().status.code(), Some(1));
        let mut show = scratch.vetsh(&["policy", "--policy", first, "show", "--policy", second]);
        let shown = String::from_utf8(show.output().unwrap().stdout).unwrap();
        assert!(shown.contains(first) && shown.contains(second), "{shown}");
    }
}
