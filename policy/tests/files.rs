//! Loading policy files, as an embedder does.

#![allow(clippy::unwrap_used, reason = "the policies are fixed")]

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use vetsh_policy::file::{AuditLog, PolicyFiles, SandboxMode};
use vetsh_policy::internal::{Document, Entry, Files, fingerprint, is_protected, may_be_protected, protected_paths};
use vetsh_policy::{Allowlist, Context, Decision, Policy, Rule};

fn error(yaml: &str) -> String {
    Policy::from_yaml("p.yaml", yaml).unwrap_err().to_string()
}

#[test]
fn an_error_has_its_place_and_a_blank_file_is_one() {
    assert!(error("deny:\n  - ls | wc").starts_with("p.yaml:2:5: the rule `ls | wc`"));
    assert!(error("# nothing yet").starts_with("p.yaml is empty; write `{}`"));
    assert!(error("programs: [q.yaml]").contains("load it with `PolicyFiles`"));
}

#[test]
fn the_strictest_setting_wins_in_any_order() {
    let loose = "{sandbox: off, timeout: 60, approvals: true, audit_log: off, include_default_allow_deny_list: true}";
    let strict = "{sandbox: required, timeout: 30, approvals: no, audit_log: ~/log, builtin_allowlist: readonly}";
    for order in [[loose, strict], [strict, loose]] {
        let mut files = PolicyFiles::with_home("/home/user");
        for text in order {
            files.add("p.yaml", text).unwrap();
        }
        let settings = files.settings();
        assert_eq!(settings.sandbox, Some(SandboxMode::Required));
        assert_eq!(settings.timeout, Some(30));
        assert_eq!(settings.builtin_allowlist, Some(Allowlist::Extended));
        assert_eq!(settings.audit_log, Some(vec![AuditLog::File("/home/user/log".into())]));
        assert!(settings.ignores_approvals());
    }
}

#[test]
fn each_spec_is_asked_for_once_from_beside_its_file() {
    let mut files = PolicyFiles::default();
    files.add("/etc/team/p.yaml", "programs: [specs/q.yaml, specs/q.yaml]").unwrap();
    let mut asked = Vec::new();
    let policy = files.build(|path| {
        asked.push(path.to_owned());
        Ok::<_, String>("{name: q, summary: Lists queues, source: none, effect: read}\n---\n".into())
    });
    assert_eq!(policy.unwrap().check("q", &Context::default()).decision(), Decision::Allow);
    assert_eq!(asked, [Path::new("/etc/team/specs/q.yaml")]);
}

#[test]
fn lines_are_found_for_only_so_many_warnings_and_still_for_an_error() {
    let keys: String = (0..30).map(|number| format!("key{number}: 1\n")).collect();
    let document = Document::parse("f.yaml".into(), keys + &"#".repeat(1 << 18)).unwrap();
    let mut warnings = Vec::new();
    document.root().known_entries(&["other"], &mut warnings).unwrap();
    assert!(warnings[0].starts_with("f.yaml:1:1: ") && warnings[29].starts_with("f.yaml: "), "{warnings:?}");
    assert_eq!(document.root().get("key29").unwrap().error("wrong").to_string(), "f.yaml:30:1: wrong");
}

#[test]
fn rules_that_multiply_are_refused_before_they_fill_memory() {
    let names: Vec<_> = (0..2100).map(|number| format!("n{number}")).collect();
    let flags: Vec<_> = names.iter().map(|name| format!("--{name}")).collect();
    let rule = format!("deny: [cat {} {}]", names.join(" "), flags.join(" "));
    assert!(error(&rule).ends_with("more than 4,000,000 words"));
}

#[test]
fn the_fingerprint_changes_with_all_that_is_not_in_a_file() {
    let mut all = vec![fingerprint(&Policy::default())];
    let mut policy = Policy::builder().allowlist(Allowlist::Core).build().unwrap();
    all.push(fingerprint(&policy));
    policy.ask_for_subshells();
    all.push(fingerprint(&policy));
    policy.add(Rule::new(Decision::Allow, "ls").approval()).unwrap();
    all.push(fingerprint(&policy));
    assert!(all.windows(2).all(|pair| pair[0] != pair[1]), "{all:?}");
}

#[test]
fn a_glob_that_looks_at_too_many_entries_is_denied_for_that() {
    struct Endless;
    impl Files for Endless {
        fn confines(&self) -> bool {
            true
        }
        fn entries(&self, _: &Path) -> Option<Vec<Entry>> {
            None
        }
        fn variable(&self, _: &str) -> Option<String> {
            None
        }
        fn text(&self, _: &Path) -> String {
            String::new()
        }

        fn link_targets(&self, _: &mut dyn Iterator<Item = &str>) -> &[PathBuf] {
            &[]
        }
        fn is_in_repository(&self, _: &Path) -> bool {
            false
        }

        fn tracked(&self, _: &Path) -> Vec<PathBuf> {
            Vec::new()
        }
        fn work_tree(&self, _: &Path) -> Option<PathBuf> {
            None
        }
        fn repository_program(&self, _: &Path, _: bool) -> Option<String> {
            None
        }
        fn is_run_here(&self) -> bool {
            true
        }
        fn glob(&self, _: &str, _: &Path) -> Option<Vec<OsString>> {
            None
        }
        fn resolve(&self, _: &Path) -> Option<PathBuf> {
            None
        }
        fn program(&self, _: &str, _: &Path) -> Option<PathBuf> {
            None
        }
    }
    let message = Policy::default().check("ls ./*", &Context::default().cwd("/srv").files(&Endless)).message();
    assert!(message.contains("1,000,000 directory entries"), "{message}");
}

#[test]
fn the_quick_test_of_names_passes_every_protected_path_and_no_ordinary_name() {
    let policy = Policy::from_yaml("p.yaml", "protected_paths: ['*vault*', ~/notes/*.txt]").unwrap();
    let mut tried = 0;
    for pattern in protected_paths(&policy) {
        let path = pattern.replace('~', "/h").replace("[_-]", "_").replace('*', "x");
        for path in [format!("/srv/{path}"), format!("{path}.bak"), path.to_uppercase(), path] {
            if is_protected(&policy, &path, Some("/h")) {
                assert!(path.split('/').any(|name| may_be_protected(&policy, name)), "{path}");
                tried += 1;
            }
        }
    }
    assert!(tried > 500, "{tried}");
    for name in ["main.rs", "src", "p8", "README.md", "notes.old.txt"] {
        assert!(!may_be_protected(&policy, name), "{name}");
    }
}
