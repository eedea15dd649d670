//! Judges commands, and runs none, so that `scripts/dist-compiler` can tell the compiler which branches are usual.

use std::hint::black_box;

use vetsh_policy::internal::programs;
use vetsh_policy::{Context, Policy, PolicyError};

const USUAL_COMMANDS: &str = include_str!("commands.txt");

const POLICY_WITH_RULES: &str = "
allow: [kubectl rollout restart, make test, cat /srv/app]
ask: [kubectl get secret]
deny: [helm uninstall, git push --force, {prefix: kubectl drain, when: {namespace: shop}}]
reach: {hosts: [localhost, '*.example.com'], pods: ['*'], containers: ['*']}
workspace: {write: [., /tmp]}
";

fn main() -> Result<(), PolicyError> {
    let context = Context::default().cwd("/home/user/project").home("/home/user").clean_trees(true);
    for (policy, rounds) in [(Policy::default(), 300), (Policy::from_yaml("policy.yaml", POLICY_WITH_RULES)?, 60)] {
        // Code that never runs here is made small and slow, so each spec's examples get a turn too.
        for program in programs(&policy) {
            for command in program.allow_examples.iter().chain(&program.refuse_examples) {
                black_box(policy.check(command, &context).message());
            }
        }
        for _ in 0..rounds {
            for command in USUAL_COMMANDS.lines() {
                black_box(policy.check(command, &context).decision());
            }
        }
    }
    Ok(())
}
