//! `vetsh policy import`, on files such as people have.

use serde_json::{Value, json};
use vetsh_policy::{Context, Policy};

use crate::support::Scratch;

pub struct Imported {
    pub yaml: String,
    policy: Policy,
}

impl Imported {
    #[track_caller]
    pub fn from(files: &[(&str, &str)], options: &[&str]) -> Self {
        let scratch = Scratch::new();
        let mut args = [&["policy", "import"], options].concat();
        for (name, text) in files {
            scratch.write(name, text);
            args.push(name);
        }
        let ran = scratch.call(&args);
        let yaml = ran.assert(0, "imported").out.clone();
        Imported { policy: Policy::from_yaml("imported.yaml", &yaml).unwrap(), yaml }
    }

    pub fn decision(&self, command: &str) -> String {
        let context = Context::default().cwd("/home/dev/work").home("/home/dev").clean_trees(true);
        self.policy.check(command, &context).decision().to_string()
    }

    #[track_caller]
    fn gives(&self, decision: &str, commands: &[&str]) -> &Self {
        for command in commands {
            assert_eq!(self.decision(command), decision, "`{command}` under\n{}", self.yaml);
        }
        self
    }

    #[track_caller]
    fn says(&self, text: &str) -> &Self {
        assert!(self.yaml.contains(text), "no {text:?} in\n{}", self.yaml);
        self
    }
}

#[track_caller]
fn import(name: &str, text: &str) -> Imported {
    Imported::from(&[(name, text)], &[])
}

#[track_caller]
fn claude(permissions: Value) -> Imported {
    import("settings.json", &json!({"permissions": permissions}).to_string())
}

#[track_caller]
fn opencode(bash: Value) -> Imported {
    import("opencode.json", &json!({"permission": {"bash": bash, "external_directory": "allow"}}).to_string())
}

fn gemini_rule(decision: &str, priority: u32, more: &str) -> String {
    format!("[[rule]]\ntoolName = 'run_shell_command'\ndecision = '{decision}'\npriority = {priority}\n{more}\n")
}

#[test]
fn an_import_of_nothing_allows_nothing_and_says_how_to_get_the_reads() {
    claude(json!({"allow": ["WebFetch"]})).gives("ask", &["ls"]).says("write `readonly`.\nbuiltin_allowlist: none");
}

#[test]
fn a_source_that_allows_everything_keeps_the_reads_and_no_more() {
    for imported in [
        claude(json!({"allow": ["Bash"], "deny": ["Bash(wc:*)"]})),
        claude(json!({"defaultMode": "bypassPermissions", "deny": ["Bash(wc:*)"]})),
        opencode(json!({"wc *": "deny"})),
    ] {
        imported.gives("allow", &["ls"]).gives("ask", &["rm x"]).gives("deny", &["wc x"]).says("{pattern: '*'}");
    }
}

#[test]
fn deny_rules_spare_everyday_work() {
    claude(json!({
        "allow": ["Bash(git add:*)", "Bash(git checkout:*)", "Bash(rm:*)", "Bash(helm --version)", "Bash(gh api graphql:*)"],
        "deny": ["Bash(git add .)", "Bash(git checkout -- *)", "Bash(rm -rf ~)"],
    }))
    .gives("allow", &["git add README.md", "git checkout main", "rm -rf build", "helm --version"])
    .gives("deny", &["git add .", "git checkout -- a.txt", "rm -rf ~", "rm -fr /home/dev"])
    .gives("ask", &["helm upgrade --version 2"]);
    claude(json!({"allow": ["Bash(rm:*)", "Bash(git:*)"], "deny": ["Bash(rm -rf ~:*)", "Bash(git * main)"]}))
        .gives("allow", &["rm -rf build", "git commit -m 'back to main'"])
        .gives("deny", &["rm -rf ~ build", "git push origin main"]);
}

#[test]
fn a_deny_rule_gives_way_to_another_spelling_that_the_source_names() {
    claude(json!({"allow": ["Bash(rm -rf build)"], "deny": ["Bash(rm -r:*)"]}))
        .gives("allow", &["rm -rf build"])
        .gives("deny", &["rm -r src"])
        .says("it stops only this spelling");
}

#[test]
fn a_deny_with_inner_stars_holds_in_every_order() {
    claude(json!({
        "allow": ["Bash(git push:*)", "Bash(kubectl:*)"],
        "deny": ["Bash(git push * --force*)", "Bash(kubectl * delete *)"],
    }))
    .gives(
        "deny",
        &["git push origin topic --force", "git push -f", "kubectl -n shop delete pod web", "kubectl delete ns a"],
    )
    .gives("allow", &["git push origin topic", "kubectl get pods"])
    .says("`git push --force` is added");
}

#[test]
fn an_exact_entry_allows_its_own_words_only() {
    claude(json!({
        "allow": ["Bash(git branch)", "Bash(make check)", "Bash(mkdir ~/notes)"],
        "ask": ["Bash(make publish)"],
    }))
    .gives("allow", &["git branch", "make check", "mkdir ~/notes"])
    .gives("ask", &["git branch -D trunk", "make check publish", "make publish"]);
    claude(json!({"allow": ["Bash(find . -name core -delete)"]}))
        .gives("allow", &["find . -name core -delete"])
        .gives("ask", &["find . -delete -name core"]);
}

#[test]
fn an_allow_entry_gains_nothing_from_our_reading_of_flags_and_slashes() {
    claude(json!({"allow": ["Bash(git push:*)", "Bash(just test *)", "Bash(npm run lint*)", "Bash(ls:*)", "Bash(git add:*)"]}))
        .gives("allow", &["git push", "just test a", "npm run lint:fix", "ls -l *.md", "git add src/*.rs"])
        .gives("ask", &["git -C ../other push", "just test/wipe", "just tests", "npm run lin"])
        .says("- ls\n");
    claude(json!({"allow": ["Bash(sed -i:*)"]})).gives("allow", &["sed -i s/a/b/ f"]).gives("ask", &["sed -i 1e f"]);
    claude(json!({"allow": ["Bash(cat .env:*)"]})).gives("ask", &["cat .env"]).says("alone does not allow it");
}

#[test]
fn wildcards_see_the_home_directory_and_the_inside_of_quotes() {
    claude(json!({
        "allow": ["Bash(rm:*)", "Bash(dbtool:*)", "Bash(mkdir ~/notes/*)"],
        "deny": ["Bash(rm -rf ~/*)", "Bash(rm -r $HOME*)", "Bash(*DROP TABLE*)", "Bash(dbtool *eval(*)"],
    }))
    .gives("deny", &["rm -rf ~/photos", "rm -r ~", "dbtool -c 'DROP TABLE t'", "dbtool -c 'eval(x)'"])
    .gives("allow", &["rm -rf build", "dbtool -c 'select 1'", "mkdir ~/notes/a"]);
}

#[test]
fn a_bare_restriction_holds_for_every_command() {
    for (list, entry) in [("deny", "Bash"), ("ask", "Bash"), ("deny", "Bash(*)"), ("deny", "*")] {
        claude(json!({"allow": ["Bash(ls:*)", "Bash"], list: [entry]}))
            .gives(list, &["ls"])
            .says("no command is allowed");
    }
    claude(json!({"allow": ["Bash(ls:*)"], "defaultMode": "dontAsk"})).gives("allow", &["ls"]).gives("deny", &["wc"]);
}

#[test]
fn a_restriction_that_no_rule_can_say_turns_what_it_narrowed_to_ask() {
    claude(json!({
        "allow": ["Bash(fetch:*)", "Bash(apply:*)", "Bash(aws:*)", "Bash(rm:*)", "Bash(echo:*)"],
        "deny": ["Bash(fetch * | apply)", "Bash(AWS_PROFILE=prod aws *)", "Edit(./vendor/**)", "Bash(* > /etc/*)",
                 "Bash(LD_PRELOAD=*)"],
    }))
    .gives(
        "ask",
        &["fetch x | apply", "AWS_PROFILE=prod aws s3 ls", "rm vendor/a", "echo x > /etc/a", "LD_PRELOAD=a echo"],
    )
    .gives("allow", &["fetch x", "rm build/a", "echo x"])
    .says("it spans several commands");
}

#[test]
fn paths_that_may_not_be_read_are_protected() {
    claude(json!({"allow": ["Bash(cat:*)"], "deny": ["Read(./vault/**)", "Read(//srv/keys)", "Read(src/**/*.seed)"]}))
        .gives("ask", &["cat vault/a", "cat /srv/keys/a", "cat src/a/b.seed"])
        .gives("allow", &["cat notes.txt"]);
    claude(json!({"allow": ["Bash(cat:*)"], "deny": ["Read"]})).gives("ask", &["cat notes.txt"]);
}

#[test]
fn restrictions_hold_across_files_and_tools() {
    let files = [
        ("user.json", r#"{"permissions": {"allow": ["Bash(tool:*)"]}}"#),
        ("project.json", "\u{feff}{\"permissions\": {\"deny\": [\"Bash(tool wipe:*)\"],},} // ours"),
        ("opencode.json", r#"{"permission": {"bash": {"tool push *": "ask"}}}"#),
        ("a.rules", "prefix_rule(['tool', 'drop'], 'forbidden')"),
    ];
    Imported::from(&files, &[])
        .gives("allow", &["tool list"])
        .gives("ask", &["tool push", "ls"])
        .gives("deny", &["tool wipe", "tool drop"]);
    let managed = ("managed.json", r#"{"allowManagedPermissionRulesOnly": true, "permissions": {}}"#);
    Imported::from(&[files[0], managed], &[]).gives("ask", &["tool list"]);
}

#[test]
fn codex_rules_keep_their_reasons_and_examples() {
    let rules = r#"# team rules
prefix_rule(pattern = ["just", ["fmt", "two words"]])
prefix_rule(
    pattern = ['helm', 'list'],  # noisy
    decision = "forbidden",
    justification = """use "flux" instead""",
    match = [["helm", "list", "-A"], "helm ls"],
)
host_executable(name = "git", paths = ["/usr/bin/git"])
if False:
    prefix_rule(pattern = ["rm"])
prefix_rule(pattern=["git", "add", "--"], decision="allow")
"#;
    let imported = import("default.rules", &rules.replace('\n', "\r\n"));
    imported
        .gives("allow", &["just fmt", "just 'two words'", "git add -- a.txt"])
        .gives("ask", &["just two", "just two words", "rm x", "git add -A"])
        .gives("deny", &["helm list"])
        .says("line 9: vetsh has nothing like `host_executable`")
        .says("line 10: only calls with literal")
        .says("reason: use \"flux\" instead");
    Scratch::with_policy(&imported.yaml).call(&["policy", "test"]).assert(0, "2 tests, 0 failed");
}

#[test]
fn a_computed_codex_restriction_asks() {
    let allow = "prefix_rule(['tool'])\nprefix_rule(['other'])\n";
    let looped = "for verb in ['wipe', 'drop']:\n    prefix_rule(pattern = ['tool', verb], decision = 'forbidden')\n";
    import("a.rules", &[allow, looped].concat()).gives("ask", &["tool wipe"]).gives("allow", &["other"]);
    import("a.rules", &[allow, "prefix_rule(WORDS, NO)"].concat()).gives("ask", &["tool wipe", "other"]);
    for pattern in ["['tool', 'wipe'][:1]", "['x', name][1:]", "['x'] and ['tool']"] {
        import("a.rules", &format!("{allow}prefix_rule({pattern}, 'forbidden')")).gives("ask", &["tool list"]);
    }
    import("a.rules", &format!("{allow}prefix_rule(['tool'] + more, 'forbidden')")).gives("allow", &["other"]);
}

#[test]
fn a_continued_line_is_no_codex_rule_of_its_own() {
    for end in ["\n", "\r\n"] {
        import("a.rules", &format!("if False: \\{end}prefix_rule(['tool'])")).gives("ask", &["tool"]);
    }
}

#[test]
fn in_opencode_the_last_match_wins() {
    import(
        "opencode.json",
        r#"{"permission": {"bash": {"*": "ask", "make lint *": "allow", "npm publish *": "deny"}}}"#,
    )
    .gives("allow", &["make lint", "make lint -j2"])
    .gives("ask", &["make", "ls"])
    .gives("deny", &["npm publish"]);
    opencode(json!({"make *": "allow", "*": "ask", "ls *": "allow"})).gives("ask", &["make"]).gives("allow", &["ls"]);
    opencode(json!({"*": "ask", "git *": "deny", "git status *": "allow"}))
        .gives("allow", &["git status"])
        .gives("ask", &["git push"])
        .says("a deny rule can have no exceptions");
    opencode(json!({"*": "ask", "tool *": "allow", "tool rm *": "deny", "tool rm tmp": "allow"}))
        .gives("allow", &["tool list"])
        .gives("ask", &["tool rm all", "tool rm tmp"]);
    opencode(json!({"tool rm *": "deny", "*": "ask", "tool *": "allow"})).gives("allow", &["tool rm a"]);
    opencode(json!({"*": "deny", "ls *": "allow"})).gives("allow", &["ls"]).gives("deny", &["wc"]);
    import("opencode.json", r#"{"tools": {"bash": false}}"#).gives("deny", &["ls"]);
}

#[test]
fn opencode_has_a_policy_for_each_agent() {
    let config = r#"{
        // Shared by the team.
        "permission": {"bash": {"*": "ask", "tool *": "allow"}},
        "agent": {
            "build": {"permission": {"bash": {"tool push *": "ask"}}},
            "review": {"permission": {"bash": "deny"}},
        },
    }"#;
    let files = [("opencode.jsonc", config)];
    Imported::from(&files, &[]).gives("allow", &["tool list"]).gives("ask", &["tool push"]).says("--agent review");
    Imported::from(&files, &["--agent", "review"]).gives("deny", &["tool list"]);
    let scratch = Scratch::new();
    scratch.write("opencode.jsonc", config);
    scratch.call(&["policy", "import", "opencode.jsonc", "--agent", "reveiw"]).assert(2, "an agent named `reveiw`");
}

#[test]
fn opencode_asks_about_paths_outside_the_project() {
    import("opencode.json", r#"{"permission": {"bash": {"*": "ask", "rm *": "allow"}}}"#)
        .gives("allow", &["rm -r build"])
        .gives("ask", &["rm /etc/motd", "rm -r ~/photos", "rm ../a"]);
}

#[test]
fn in_gemini_the_highest_priority_of_the_default_mode_wins() {
    let rules = [
        gemini_rule("allow", 200, "commandPrefix = ['tool list', 'other']"),
        gemini_rule("ask_user", 100, "commandPrefix = 'tool'"),
        gemini_rule("allow", 50, "commandPrefix = 'tool push'"),
        gemini_rule("deny", 200, "commandPrefix = 'other wipe'\ndenyMessage = 'keep the data'"),
        gemini_rule("allow", 900, "commandPrefix = 'make'\nmodes = ['yolo']"),
        gemini_rule("deny", 900, "modes = ['plan']"),
    ];
    import("policy.toml", &rules.concat())
        .gives("allow", &["tool list a", "other"])
        .gives("ask", &["tool push", "tool lists", "make"])
        .gives("deny", &["other wipe"])
        .says("reason: keep the data");
    let admin = gemini_rule("deny", 1, "commandPrefix = 'other'");
    let files = [("policy.toml", &*rules[0]), ("etc/gemini-cli/policies/a.toml", &admin)];
    Imported::from(&files, &[]).gives("deny", &["other"]);
}

#[test]
fn gemini_expressions_become_wildcards() {
    let rules = [
        gemini_rule("allow", 1, r"commandRegex = '(make|just)\s+(lint|test)\b'"),
        gemini_rule("allow", 1, r#"argsPattern = '"command":"tool '"#),
        gemini_rule("allow", 1, r#"commandRegex = 'other list"'"#),
        gemini_rule("deny", 2, r"commandRegex = 'tool .*--force'"),
        gemini_rule("deny", 2, r"argsPattern = '\bwipe\b'"),
        gemini_rule("deny", 2, r"commandRegex = 'tool db (?!show)'"),
        gemini_rule("deny", 2, r#"commandRegex = 'tool \S+ prod[ "]'"#),
    ];
    import("policy.toml", &rules.concat())
        .gives("allow", &["make lint", "just test a", "tool swipe", "other list"])
        .gives("ask", &["make linter", "tool", "other list a", "tool db drop", "tool a prod b"])
        .gives("deny", &["tool push --force", "tool wipe", "tool a/wipe-all"]);
}

#[test]
fn a_gemini_expression_with_an_anchor_allows_nothing_as_in_gemini() {
    import("policy.toml", &gemini_rule("allow", 100, r"commandRegex = '^make\s+lint'"))
        .gives("ask", &["make lint"])
        .says("`^` and `$` do not match");
    let rules =
        gemini_rule("allow", 1, "commandPrefix = 'tool'") + &gemini_rule("deny", 2, "commandRegex = '^tool rm$'");
    import("policy.toml", &rules).gives("deny", &["tool rm"]).gives("allow", &["tool rm a"]);
}

#[test]
fn gemini_settings_allow_limit_and_exclude() {
    let settings = |tools| import("settings.json", &json!({"tools": tools}).to_string());
    settings(json!({"allowed": ["run_shell_command(git)", "read_file"], "exclude": ["ShellTool(git push)"]}))
        .gives("allow", &["git status"])
        .gives("ask", &["ls"])
        .gives("deny", &["git push"]);
    settings(json!({"core": ["run_shell_command(ls)"]})).gives("allow", &["ls"]).gives("deny", &["wc"]);
    for limit in [json!({"core": ["read_file"]}), json!({"exclude": ["run_shell_command"]})] {
        let mut tools = limit;
        tools["allowed"] = json!(["run_shell_command(ls)"]);
        settings(tools).gives("deny", &["ls"]);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_cause() {
    let kinds = "Codex's .rules, opencode.json or opencode.jsonc, and Gemini CLI's";
    for (name, text, cause) in [
        ("package.json", r#"{"name": "app"}"#, kinds),
        ("config.toml", "model = 'any'", kinds),
        ("policy.yaml", "allow: [ls]", kinds),
        ("a.rules", "\nprefix_rule(pattern = [\"a]\n", "line 2: this string is not closed"),
        ("a.json", r#"{"permissions": {"deny": "Bash"}}"#, "`permissions.deny` must be a list of strings"),
        ("opencode.json", r#"{"permission": {"bash": {"rm *": "never"}}}"#, "is not allow, ask or deny"),
        ("a.toml", "[[rule]]\ndecision = 'never'", "line 2: unknown variant `never`"),
        ("a.toml", "[[rule]]\ndecision = 'deny'", "rule 1 needs a `decision`, and a `priority`"),
    ] {
        let scratch = Scratch::new();
        scratch.write(name, text);
        assert_eq!(scratch.call(&["policy", "import", name]).assert(2, &format!("{name}: ")).assert(2, cause).out, "");
    }
}

#[test]
fn a_restriction_survives_odd_blanks_and_line_ends() {
    claude(json!({"allow": ["Bash(tool:*)", "Bash(other\u{a0}list)"], "deny": ["Bash(tool\u{a0}wipe:*)"]}))
        .gives("deny", &["tool wipe"])
        .gives("ask", &["other list"]);
    import("a.rules", "# ours\rprefix_rule(['a'], 'forbidden')\rprefix_rule(['b'], 'forbidden')\r")
        .gives("deny", &["a", "b"]);
    import("settings.json", r#"{"tools": {"exclude": [" run_shell_command(rm) "]}}"#).gives("deny", &["rm x"]);
}

#[test]
fn a_restriction_survives_being_too_long_for_a_pattern() {
    let long = "a".repeat(5000);
    claude(json!({"allow": ["Bash(tool:*)"], "deny": [format!("Bash(tool * {long})")]}))
        .gives("ask", &[&format!("tool x {long}")]);
}

#[test]
fn a_blank_before_the_star_of_a_prefix_allows_nothing_and_still_restricts() {
    let imported = claude(json!({"allow": ["Bash(zap :*)", "Bash(zip2:*)"], "deny": ["Bash(zip2 a :*)"]}));
    imported.gives("ask", &["zap", "zap x"]).gives("deny", &["zip2 a b"]).says("a blank before `:*`");
}
