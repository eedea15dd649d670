//! Rules mean what their writer meant. The commands are judged, and never run.

use serde_json::json;

use crate::support::{Scratch, json_lines};

/// The commands that must be allowed, asked about and denied.
#[track_caller]
pub fn expect(policy: &str, allowed: &[&str], asked: &[&str], denied: &[&str]) {
    let scratch = Scratch::with_policy(policy);
    let groups = [("allow", allowed), ("ask", asked), ("deny", denied)];
    let cases: Vec<_> =
        groups.iter().flat_map(|(decision, commands)| commands.iter().map(move |it| (decision, it))).collect();
    scratch.write(
        "../batch",
        cases.iter().map(|(_, command)| format!("{}\n", json!({"command": command}))).collect::<String>(),
    );
    let verdicts = json_lines(&scratch.call(&["check", "--batch", "../batch"]).assert(0, "").out);
    let mut wrong = Vec::new();
    for (index, (decision, command)) in cases.iter().enumerate() {
        if verdicts[index]["decision"] != **decision {
            wrong.push(format!("{command}: {}: {}", verdicts[index]["decision"], verdicts[index]["message"]));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_deny_rule_follows_a_refspec_to_its_branch() {
    expect(
        "{allow: [git push], deny: [git push origin main, git push --force, git push --delete]}",
        &["git push origin topic", "git push origin main:topic", "git push -u fork main"],
        &["git push", "git push origin HEAD", "git push --all origin"],
        &["git push origin HEAD:main", "git push origin a refs/heads/main", "git push fork +a", "git push fork :old"],
    );
}

#[test]
fn a_deny_rule_on_the_working_directory_or_dashes_is_about_those_alone() {
    expect(
        "{allow: [git add, git checkout, rm], deny: [git add ., git checkout --, rm -rf .]}",
        &["git add README.md", "git add ./docs/*.md", "git checkout main", "rm -rf build"],
        &["rm -rf *"],
        &["git add .", "git add ./", "git add a ~/work", "git checkout -- a", "git checkout HEAD -- a", "rm -fr .."],
    );
}

#[test]
fn a_deny_rule_on_the_home_directory_spares_the_projects_own_files() {
    let denied =
        ["rm -rf ~", "rm -rf ~/Documents", "rm -rf ../other", "rm -rf .", "cd ~ && rm -rf Documents", "rm -rf ~/.."];
    expect("{allow: [rm], deny: [rm -rf ~]}", &["rm -rf build", "rm -rf ~/work/build/*"], &[], &denied);
}

#[test]
fn an_abbreviated_flag_does_not_get_past_a_deny_rule() {
    let policy = "{allow: [git branch, kill], deny: [git branch -D, kill -9]}";
    expect(policy, &["git branch -d a"], &["git branch --delete --forc a"], &["kill -sKILL 1", "kill --signal=KILL 1"]);
}

#[test]
fn a_rule_on_a_service_covers_its_unit() {
    let denied = ["systemctl stop nginx.service", "systemctl stop cron nginx"];
    let policy = "{allow: [systemctl stop], deny: [systemctl stop nginx]}";
    expect(policy, &["systemctl stop nginx-exporter"], &["systemctl stop 'ngi*'"], &denied);
}

#[test]
fn a_deny_rule_covers_what_takes_its_target_along() {
    expect(
        "{allow: [rm, make, mytool], deny: [rm -rf /srv/data, make deploy, mytool publish]}",
        &["rm -rf /srv/cache", "make lint", "mytool +new build"],
        &["rm -rf /srv", "rm -rf /", "make lint deploy", "mytool +new publish", "mytool run rm -rf /srv/data"],
        &["make deploy lint"],
    );
}

#[test]
fn what_a_wrapper_or_a_shell_is_handed_does_not_get_past_a_deny_rule() {
    expect(
        "{allow: [rtk, bash, git, ssh], deny: [git push --force]}",
        &["rtk git push", "bash <<< 'git push'", "bash run.sh < data"],
        &[
            "rtk git push -f",
            "ssh web sudo ls",
            "echo 'git push -f' | bash",
            "echo x | { bash -s a; }",
            "bash < run.sh",
            "bash /dev/fd/3 3<<< 'git push -f'",
            "ssh web 'ls; sudo ls'",
        ],
        &["bash <<< 'git push -f'", "bash <<'END'\nsudo ls\nEND", "ssh web 'cd app && git push -f'"],
    );
}

#[test]
fn a_rule_for_a_whole_program_does_not_grant_what_its_spec_lacks() {
    expect(
        "{allow: [az, git, git frob, az frob]}",
        &["git frob x", "az frob list"],
        &["az nosuch list", "az frob key list", "git config alias.p push && git p"],
        &[],
    );
}

#[test]
fn a_flag_in_an_allow_rule_grants_no_more_than_it_says() {
    expect(
        "{builtin_allowlist: none, allow: [git push --dry-run, git tag -l, git add --, mytool go --dry-run, git gc --dry, kubectl -n shop]}",
        &[
            "git push -n origin",
            "git tag -l 'v*'",
            "git add -- a b",
            "mytool go --dry-run a",
            "kubectl get pods -n shop",
        ],
        &[
            "git push --dry-run --no-dry",
            "git push --unheard-of --dry-run",
            "git tag -l -d v1",
            "git gc --dry=false",
            "git add -A --",
            "git add a -- b",
            "mytool go --dry-run --no-dry-run",
            "mytool go --dry-run --dry-run=false",
        ],
        &[],
    );
}

#[test]
fn a_denied_command_is_found_however_many_come_before_it() {
    expect("deny: [curl]", &[], &[], &[&format!("{}curl example.com", "true && ".repeat(2000))]);
}

#[test]
fn an_exact_rule_takes_nothing_more() {
    expect(
        "{allow: [rm, {exact: git branch}, {exact: git stash}, {exact: make check}, {exact: cp a b}], deny: [{exact: rm -rf ~}]}",
        &["git stash", "make check", "cp a b", "rm -rf build"],
        &["git branch -D a", "git stash drop", "make check publish", "make check -B", "cp b a"],
        &["rm -rf ~", "rm -rfv build ~/"],
    );
}

#[test]
fn a_pattern_matches_whole_words_in_order() {
    expect(
        "{allow: [git push, {pattern: 'make test-*'}, {pattern: 'rm build/*'}, {pattern: 'mytool * --dry-run'}], deny: [{pattern: 'git push * --force*'}]}",
        &["make test-unit", "mytool go a --dry-run", "git push origin a"],
        &["make deploy", "./make test-unit", "rm build/../x", "mytool go 'a --dry-run'", "git push origin -*"],
        &[
            "git push origin a --force",
            "git push --force",
            "/usr/bin/git -C x push origin --force-with-lease",
            "git push a '--force'",
        ],
    );
}

#[test]
fn a_deny_rule_that_was_pasted_or_mistyped_still_holds_and_is_told_at_load() {
    for (rule, told) in [
        ("Kubectl get secret", "did you mean `kubectl`?"),
        ("$ kubectl get secret", "starts with a prompt's `$`"),
        ("kubectl get \u{201c}secret\u{201d}", "U+201C"),
        ("kubectl\u{a0}get\u{a0}secret", "U+00A0"),
        ("kubectl get secret \u{2013}n shop", "U+2013"),
        ("prefix: helm uninstall\n      kubectl get secret", "give each rule a dash"),
        ("helm uninstall\r\n    kubectl get secret", "give each rule a dash"),
    ] {
        let scratch = Scratch::with_policy(&format!("deny:\n  - {rule}\n"));
        scratch.call(&["check", "kubectl get secret -n shop"]).assert(1, told).assert(1, "policy.yaml:2");
    }
    for (rule, told) in [
        ("kubctl get secret", "`kubectl`?"),
        ("kubectl delte", "`delete`?"),
        ("git push --froce", "`--force`?"),
        ("gti push", "`git`?"),
        ("grep /srv/a", "protected_paths"),
    ] {
        Scratch::with_policy(&format!("deny: [{rule}]")).run("true").assert(0, told);
    }
    assert_eq!(Scratch::with_policy("deny: [kubectl neat, mytool go, sudo rm]").run("true").err, "");
}

#[test]
fn a_policy_is_not_lost_to_its_name_or_a_near_form() {
    let scratch = Scratch::new();
    scratch.write("../.config/vetsh/policy.yml", "{deny: [ls], protected_paths: ['*.{pem,crt}', '*.a, *.b']}");
    assert_eq!(scratch.decision(&[], "cat x.b"), "ask");
    assert_eq!([scratch.decision(&[], "ls"), scratch.decision(&[], "cat a.crt")], ["deny", "ask"]);
    scratch.write("../.config/vetsh/policy.yaml", "{}");
    scratch.call(&["check", "ls"]).assert(0, "policy.yml is ignored");
    scratch.write("config.yaml", "toolsets: {bash: false}");
    scratch.call(&["check", "--policy", "config.yaml", "ls"]).assert(2, "`bash: {enabled: false}`");
}

#[test]
fn lint_finds_a_rule_that_ends_at_a_shell_and_keeps_quiet_once_it_is_acknowledged() {
    for rule in ["ssh host bash", "ssh", "kubectl exec web -- python3", "rtk git", "git"] {
        let scratch = Scratch::with_policy(&format!("{{allow: [{rule}], deny: [git push --force]}}"));
        assert!(scratch.call(&["policy", "lint"]).assert(1, "1 finding").out.contains(rule));
        let scratch = Scratch::with_policy(&format!("allow: [{{prefix: {rule}, acknowledged: a throwaway machine}}]"));
        scratch.call(&["policy", "lint"]).assert(0, "0 findings");
    }
}
