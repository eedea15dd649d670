//! What a toolset needs before it can be used: variables, and commands that succeed.

use std::time::Duration;

use anyhow::Result;
use vetsh_policy::internal::Node;
use vetsh_proxy::consent::Consent;
use vetsh_proxy::exec::mentioned as mentioned_variables;
use vetsh_proxy::report::Outcome;
use vetsh_proxy::script::RenderedScript;
use vetsh_proxy::worker::{Task, WorkerConfig};

use super::{as_written, code};
use crate::parallel::in_parallel;
use crate::template::expand_in_single_quotes;
use crate::toolset::{Check, Prerequisites, State, Toolset};
use crate::unquoted;

pub(super) fn read(list: &Node, runner: &WorkerConfig) -> Result<Prerequisites> {
    let mut prerequisites = Prerequisites::default();
    for item in list.items()? {
        let mut command = None;
        let mut expected_output = String::new();
        for (key, node) in item.entries(&["env", "command", "expected_output"])? {
            match key {
                "env" => {
                    prerequisites.variables.extend(node.items()?.map(|name| name.text()).collect::<Result<Vec<_>>>()?)
                }
                "command" => command = Some(code(&node, runner)?),
                _ => expected_output = unquoted(&as_written(&node, runner)?),
            }
        }
        if let Some(command) = command {
            prerequisites.checks.push(Check { command, expected_output });
        }
    }
    Ok(prerequisites)
}

impl Prerequisites {
    fn is_empty(&self) -> bool {
        self.variables.is_empty() && self.checks.is_empty()
    }

    /// Why the toolset cannot be used, if a prerequisite is not met.
    fn unmet(&self, runner: &WorkerConfig, limit: Duration) -> Option<String> {
        if let Some(name) = self.variables.iter().find(|name| runner.variable(name).is_none()) {
            return Some(format!("the variable {name} is not set"));
        }
        let check = |Check { command, expected_output: expected }: &Check| {
            let mentioned = mentioned_variables(command).filter(|name| runner.variable(name).is_some());
            let variables: Vec<_> = mentioned.map(str::to_owned).chain(self.variables.clone()).collect();
            let filled = RenderedScript {
                code: expand_in_single_quotes(command, &variables),
                variables,
                skips_policy: true,
                ..RenderedScript::default()
            };
            let problem = match runner.run(Task::Template(filled), &Consent::NobodyToAsk, limit, 1 << 20) {
                Err(error) => error.to_string(),
                Ok(report) if report.outcome == Outcome::TimedOut => {
                    format!("took more than {} s", limit.as_secs_f64())
                }
                Ok(report) if report.exit_status != 0 => {
                    let said = report.stderr.lines().last().unwrap_or(&report.message);
                    format!("ended with exit code {}: {said}", report.exit_status)
                }
                Ok(report) if !report.stdout.contains(expected) => format!("did not print `{expected}`"),
                Ok(_) => return None,
            };
            Some(format!("`{command}` {problem}"))
        };
        in_parallel(&self.checks, check).into_iter().flatten().next()
    }
}

/// Checks the prerequisites of all that are enabled, at the same time.
pub fn check_all(toolsets: &mut [Toolset], runner: &WorkerConfig, limit: Duration) {
    let waiting =
        toolsets.iter_mut().filter(|toolset| toolset.status == State::Enabled && !toolset.prerequisites.is_empty());
    in_parallel(waiting, |toolset| {
        if let Some(why) = toolset.prerequisites.unmet(runner, limit) {
            toolset.stop(State::Failed, why);
        }
    });
}
