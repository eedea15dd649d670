//! The `bash` tool: any command, through the policy.

use std::time::Duration;

use serde_json::{Value, json};
use vetsh_policy::file::{Settings, Subshells};
use vetsh_policy::{Allowlist, Decision};
use vetsh_proxy::config::LoadedPolicy;
use vetsh_proxy::consent::Consent;
use vetsh_proxy::worker::{Task, WorkerConfig, unknown_bash_argument};

use crate::{Arguments, Capability, Definition, Gate, MAX_OUTPUT, Tool, ToolResult, schema, text};

pub const NAME: &str = "bash";
const DEFAULT_SECONDS: u64 = 30;
/// The most that a model can ask for, where the policy sets no `timeout`.
const MOST_SECONDS: u32 = 600;
/// A longer list of rules would only fill the context.
const MAX_LISTED: usize = 40;

pub struct Bash {
    definition: Definition,
    runner: WorkerConfig,
    most_seconds: u32,
}

impl Bash {
    pub fn new(runner: WorkerConfig, config: &LoadedPolicy) -> Self {
        let description = description(&config.settings);
        let parameters = json!({
            "type": "object",
            "properties": {
                "command": {"type": "string"},
                "timeout": {"type": "integer", "description": format!("Seconds; {DEFAULT_SECONDS} by default")},
            },
            "required": ["command"],
        });
        let definition = Definition::new(NAME, &description, parameters, Capability::Diagnostics).in_toolset(NAME);
        Bash { definition, runner, most_seconds: config.settings.timeout.unwrap_or(MOST_SECONDS) }
    }
}

/// Tells the model what the policy allows, so that it wastes no calls on finding out.
fn description(settings: &Settings) -> String {
    let core =
        "kubectl get, describe, logs, top, events and its other reads; jq, grep, head, tail, sort, uniq, wc, cut, tr";
    let mut allowed = match settings.builtin_allowlist.unwrap_or_default() {
        Allowlist::None => vec![],
        Allowlist::Core => vec![core],
        Allowlist::Extended => vec![core, "cat, ls, find, stat, du, df"],
        _ => vec!["reading commands of kubectl, helm, docker, git, cloud CLIs and common Unix tools"],
    };
    let mut denied = match settings.subshells.unwrap_or_default() {
        Subshells::Deny => vec!["$(…), subshells, sudo, writing files"],
        Subshells::Ask => vec!["sudo, writing files"],
    };
    let rules = |decision| {
        let prefixes = settings.rules().filter(move |(given, _)| *given == decision);
        prefixes.take(MAX_LISTED).map(|(_, rule)| rule.text.as_str())
    };
    allowed.extend(rules(Decision::Allow));
    denied.extend(rules(Decision::Deny));

    let mut reached = String::new();
    for (way, entries) in [
        ("ssh, curl or a database client, to the hosts", &settings.reach.hosts),
        ("kubectl exec, into the pods", &settings.reach.pods),
        ("docker exec, into the containers", &settings.reach.containers),
    ] {
        if !entries.is_empty() {
            let listed = &entries[..entries.len().min(MAX_LISTED)];
            reached += &format!("Allowed reads can go through {way} {}. ", listed.join(", "));
        }
    }
    format!(
        "Runs a bash command. Pipes, &&, and `for` over fixed words work. Allowed: {}. {reached}Never allowed: {}. \
         Anything else needs a person's approval.",
        if allowed.is_empty() { "nothing".into() } else { allowed.join("; ") },
        denied.join("; ")
    )
}

impl Tool for Bash {
    fn definition(&self) -> &Definition {
        &self.definition
    }

    fn describe(&self, arguments: &Arguments) -> String {
        text(arguments, "command").to_owned()
    }

    fn check(&self, given: &Value) -> Result<Arguments, String> {
        if let Some(problem) = given.as_object().and_then(unknown_bash_argument) {
            return Err(problem);
        }
        let mut given = given.clone();
        if let Some(given) = given.as_object_mut() {
            given.retain(|name, _| self.definition.parameters["properties"][name].is_object());
        }
        schema::check(&self.definition.parameters, &given)
    }

    fn gate(&self) -> Gate {
        Gate::RunsCommands
    }

    fn call(&self, arguments: &Arguments, consent: &Consent) -> ToolResult {
        let asked = arguments.get("timeout").and_then(Value::as_u64).filter(|seconds| *seconds > 0);
        let timeout = Duration::from_secs(asked.unwrap_or(DEFAULT_SECONDS).min(self.most_seconds.into()));
        ToolResult::from_report(self.runner.run(Task::Command(self.describe(arguments)), consent, timeout, MAX_OUTPUT))
    }
}
