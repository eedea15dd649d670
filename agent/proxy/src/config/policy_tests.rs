//! A policy's `tests`, and its specs' `examples`.

use anyhow::Result;
use vetsh_base::dirs;
use vetsh_base::text::one_line;
use vetsh_policy::internal::programs;
use vetsh_policy::{Context, Decision, Facts, Policy};

use super::LoadedPolicy;

impl LoadedPolicy {
    /// How many tests there are, and a line for each that fails.
    ///
    /// No file is looked at, so that a test gives the same result on every machine.
    pub fn run_tests(&self) -> Result<(usize, Vec<String>)> {
        let home = dirs::home().unwrap_or("/home/user".into());
        let cwd = home.join("project");
        let context = Context::default().cwd(cwd.to_str().unwrap_or_default()).home(home.to_str().unwrap_or_default());
        let context = context.clean_trees(true);
        let (mut total, mut failures) = (0, Vec::new());
        let mut expect = |policy: &Policy, source: &str, command: &str, facts: &Facts, wanted: &[Decision]| {
            let verdict = policy.check(command, &context.facts(facts));
            total += 1;
            if !wanted.contains(&verdict.decision()) {
                let wanted = wanted.iter().map(Decision::to_string).collect::<Vec<_>>().join(" or ");
                let (got, message) = (verdict.decision(), verdict.message());
                failures
                    .push(one_line(&format!("{source}: `{command}` should get {wanted}, but gets {got}: {message}")));
            }
        };
        for test in &self.settings.tests {
            expect(&self.policy, &test.file, &test.command, &test.facts, &[test.expect]);
        }
        let mut readonly = Policy::builder();
        for (name, text) in &self.specs {
            readonly = readonly.spec(name, text);
        }
        let readonly = readonly.build()?;
        for program in programs(&readonly).iter().filter(|program| program.is_own) {
            let source = format!("the spec of {}", program.names[0]);
            for command in &program.allow_examples {
                expect(&readonly, &source, command, &Facts::default(), &[Decision::Allow]);
            }
            for command in &program.refuse_examples {
                expect(&readonly, &source, command, &Facts::default(), &[Decision::Ask, Decision::Deny]);
            }
        }
        Ok((total, failures))
    }
}
