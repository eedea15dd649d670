use crate::support::Scratch;

#[test]
fn lint_finds_each_kind_of_doubtful_rule() {
    let cases = [
        ("allow: [python3]", "interpreter"),
        ("allow: [xargs]", "launcher"),
        ("allow: [kubectl exec]", "name the places under `reach`"),
        ("allow: [docker run]", "runs any code"),
        ("allow: [bundle exec]", "run any code"),
        ("allow: [uv run]", "runs any code"),
        ("deny: [grep /srv/private]", "where the program takes no path"),
        ("allow: [git]", "do more than read"),
        ("allow: [rm]", "whole program that can write"),
        ("allow: [sudo ls]", "no rule can allow"),
        ("{allow: [helm uninstall a], deny: [helm uninstall]}", "the deny rule `helm uninstall`"),
        ("deny: [kubectl delete, kubectl delete pod]", "`kubectl delete pod` has no effect"),
        ("deny: [kubectl delte]", "did you mean `delete`?"),
        ("deny: [kub\u{435}ctl delete]", "U+0435"),
    ];
    for (yaml, finding) in cases {
        let ran = Scratch::with_policy(yaml).call(&["policy", "lint"]);
        assert!(ran.status == 1 && ran.out.contains(finding) && ran.out.contains("policy.yaml:1:"), "{yaml}: {ran:?}");
    }
    let clean = Scratch::with_policy("{allow: [kubectl rollout restart, cargo test], deny: [kubectl get secret]}");
    assert_eq!(clean.call(&["policy", "lint"]).assert(0, "0 findings").out, "");
}

#[test]
fn test_reports_the_tests_that_fail() {
    let scratch = Scratch::with_policy("tests: [{command: ls, expect: allow}, {command: rm x, expect: deny}]");
    let ran = scratch.call(&["policy", "test"]);
    assert!(ran.assert(1, "2 tests, 1 failed").out.contains("`rm x` should get deny, but gets ask"), "{ran:?}");
}

#[test]
fn show_prints_a_policy_that_loads_and_means_the_same() {
    let scratch = Scratch::with_policy("{builtin_allowlist: core, deny: [{prefix: \"grep 'a: #b'\", reason: no}]}");
    scratch.write("shown.yaml", &scratch.call(&["policy", "show"]).assert(0, "").out);
    let decisions = ["grep 'a: #b'", "grep a", "ls"].map(|command| scratch.decision(&["shown.yaml"], command));
    assert_eq!(decisions, ["deny", "allow", "ask"]);
}

#[test]
fn show_says_what_each_list_allows_of_a_program() {
    let scratch = Scratch::new();
    let shown = scratch.call(&["policy", "show", "kubectl"]).out;
    let rows: Vec<_> = shown.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for row in [
        "kubectl get read core, extended, readonly",
        "kubectl rollout status read readonly",
        "kubectl options read readonly",
    ] {
        assert!(rows.iter().any(|shown| shown == row), "{row}: {shown}");
    }
    assert!(rows.iter().any(|row| row == "kubectl drain write no list"), "{shown}");
    scratch.call(&["policy", "show", "kubctl"]).assert(2, "did you mean `kubectl`?");
}

#[test]
fn the_page_of_programs_is_what_the_specs_generate() {
    let table = Scratch::new().call(&["policy", "show", "--programs"]).out;
    let page = include_str!("../../docs/reference/programs.md");
    assert!(
        page.find("| Program").is_some_and(|at| page[at..] == table),
        "docs/reference/programs.md says how to renew it"
    );
}

#[test]
fn every_key_of_the_schema_loads_when_it_is_left_empty() {
    let scratch = Scratch::new();
    let schema = scratch.call(&["policy", "schema"]).json();
    assert_eq!(schema["additionalProperties"], false);
    assert_eq!(schema["properties"]["deny"]["type"], serde_json::json!(["array", "null"]));
    let keys: String = schema["properties"].as_object().unwrap().keys().map(|key| format!("{key}:\n")).collect();
    scratch.write("p.yaml", keys);
    assert_eq!(scratch.decision(&["p.yaml"], "ls"), "allow");
}

#[test]
fn show_prints_no_value_that_is_to_be_masked() {
    let shown = Scratch::with_policy("mask: [{text: made-up-secret}]").call(&["policy", "show"]);
    assert!(!shown.assert(0, "").out.contains("made-up-secret"));
}
