//! The built-in specs, by their own examples.

use vetsh_policy::internal::programs;
use vetsh_policy::{Context, Decision, Policy};

#[test]
fn every_example_gets_its_verdict() {
    let (policy, context) = (Policy::default(), Context::default().cwd("/home/user/project").home("/home/user"));
    let mut wrong = Vec::new();
    for program in programs(&policy) {
        for (examples, is_allowed) in [(&program.allow_examples, true), (&program.refuse_examples, false)] {
            for command in examples {
                let verdict = policy.check(command, &context);
                if (verdict.decision() == Decision::Allow) != is_allowed {
                    wrong.push(format!("{}: {command}: {}", program.names[0], verdict.message()));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_spec_has_examples_and_names_its_source() {
    let programs = programs(&Policy::default());
    assert!(programs.len() >= 150);
    for program in programs {
        let has_examples = !program.allow_examples.is_empty() || !program.refuse_examples.is_empty();
        assert!(has_examples && !program.source.is_empty() && !program.summary.is_empty(), "{}", program.names[0]);
    }
}
