//! `vetsh init`

use crate::support::Scratch;

#[test]
fn each_starting_policy_is_in_force_and_passes_its_own_checks() {
    for work in [&["init"][..], &["init", "--for", "ops"]] {
        let scratch = Scratch::new();
        assert!(scratch.call(work).assert(0, "").out.contains("vetsh policy test"));
        assert_eq!(scratch.decision(&[], "curl localhost"), "allow");
        scratch.call(&["policy", "test"]).assert(0, " tests, 0 failed");
        scratch.call(&["policy", "lint"]).assert(0, "0 findings");

        // A user's first edit is to take the marks off the examples.
        let written = scratch.read("../.config/vetsh/policy.yaml");
        scratch.write("../.config/vetsh/policy.yaml", written.replace("  # - ", "  - "));
        scratch.call(&["policy", "test"]).assert(0, " tests, 0 failed");
        scratch.call(&["policy", "lint"]).assert(0, "0 findings");
    }
}

#[test]
fn a_policy_that_is_there_is_never_replaced_or_hidden() {
    for name in ["policy.yaml", "policy.yml"] {
        let scratch = Scratch::new();
        let file = scratch.write(format!("../.config/vetsh/{name}"), "deny: [ls]");
        scratch.call(&["init"]).assert(2, "is there already");
        assert_eq!(std::fs::read_dir(file.parent().unwrap()).unwrap().count(), 1);
        assert_eq!(scratch.decision(&[], "ls"), "deny");
        assert!(scratch.call(&["init", "--policy", "new.yaml"]).assert(0, "").out.contains("vetsh --policy new.yaml"));
        assert_eq!(scratch.decision(&["new.yaml"], "curl localhost"), "allow");
    }
}
