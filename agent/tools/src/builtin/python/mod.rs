//! A user's own provider, written in Python for the Redis SRE Agent. A host process serves it over MCP.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tokio::process::Command;
use vetsh_proxy::worker::WorkerConfig;
use vetsh_toolset::Capability;

use crate::mcp::call_timeout;
use crate::mcp::session::Session;
use crate::provider::{Operation, Provider, runtime, within};

/// Whatever capability a provider declares, an operation with one of these verbs needs approval.
const WRITING: &str = "add apply approve assign cancel clear close comment create delete deploy disable drain drop edit enable evict exec \
    execute expire failover flush flushall flushdb ingest insert kill merge migrate modify move patch post promote publish purge push put reboot \
    remove rename replace reset restart restore revoke rollback rotate run save scale send set shutdown start stop \
    terminate trigger truncate update upgrade upload write";
/// The verbs, and the whole names, that the Redis SRE Agent takes for reads.
const READING: &str = "describe find get inspect list query read search";
const READS: &str = "acl_log auth_status client_list config_get info logs rebalance_status slowlog";

/// Why an operation needs approval. These providers have no other way to say whether one only reads.
fn objection(name: &str, description: &str, capability: Capability) -> Option<&'static str> {
    let is_in = |list: &str, word: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let pieces = name.as_bytes().chunk_by(|a, b| {
        a.is_ascii_alphabetic() && b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    });
    let words: Vec<_> = pieces.filter_map(|piece| str::from_utf8(piece).ok()).filter(|word| *word != "_").collect();
    let is_reader = words.first().is_some_and(|verb| is_in(READING, verb));
    // In `get_run_status`, `run` is a noun.
    let mut verbs = words.iter().skip_while(|word| is_reader && !is_in("and or then", word));
    if verbs.any(|verb| is_in(WRITING, verb)) {
        return Some("its name says that it makes changes");
    }
    let opening = description.split(' ').next().unwrap_or_default();
    let is_said_to_read =
        is_reader || is_in(READS, name) || is_in(READING, opening.strip_suffix('s').unwrap_or(opening));
    let could_write = matches!(capability, Capability::Diagnostics | Capability::Tickets | Capability::Repos);
    (could_write && !is_said_to_read).then_some("neither its name nor its description says that it only reads")
}

pub struct Python {
    name: String,
    session: Arc<Session>,
    tools: Vec<Value>,
    timeout: Duration,
}

impl Python {
    /// `instance` is the record, with its secrets revealed.
    pub fn start(path: &str, instance: &Value, runner: &WorkerConfig, limit: Duration) -> Result<Self> {
        let mut command = Command::new(runner.variable("HOLMES_PYTHON").unwrap_or("python3".into()));
        // Python would import from the working directory first, which is not the operator's to trust.
        let program = concat!("import sys\nsys.path[:] = filter(None, sys.path)\n", include_str!("host.py"));
        command.args(["-c", program]).envs(runner.variables.iter().cloned());
        let preamble = json!({"path": path, "instance": instance, "substitute": include_str!("substitute.py")});
        runtime().block_on(async {
            let session = Session::spawn(command, &format!("{preamble}\n"), limit).await?;
            let tools = within(limit, session.tools()).await??;
            Ok(Python { name: session.name(), session: session.into(), tools, timeout: call_timeout(runner) })
        })
    }
}

impl Provider for Python {
    fn name(&self) -> &str {
        &self.name
    }

    fn description(&self) -> &str {
        "A provider in Python"
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let operation = |tool: &Value| {
            let name = tool["name"].as_str().unwrap_or_default();
            let description = tool["description"].as_str().unwrap_or_default();
            let capability = tool["_meta"]["capability"].as_str().and_then(|name| name.parse().ok());
            let capability = capability.unwrap_or(Capability::Write);
            let unwrap = |reply: Value| reply["data"].get("result").cloned().context("the host gave no result");
            let mut operation = self.session.operation(tool, description, capability, self.timeout, unwrap);
            if let Some(status) = tool["_meta"]["status"].as_str() {
                operation = operation.with_status(status);
            }
            match objection(name, description, capability) {
                Some(why) => operation.asking(why),
                None => operation,
            }
        };
        self.tools.iter().map(operation).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_known_to_read_runs_unasked() {
        for name in ["flushall", "expire_key", "createTicket", "jira_delete_issue", "find_and_replace", "DELETE_ALL"] {
            assert!(objection(name, "Gets it done", Capability::Metrics).is_some(), "{name}");
        }
        for name in ["get_run_status", "listIssues", "slowlog"] {
            assert_eq!(objection(name, "", Capability::Tickets), None, "{name}");
        }
        assert!(objection("escalate", "Pages someone", Capability::Tickets).is_some());
        assert_eq!(objection("backlog", "Lists open issues", Capability::Tickets), None);
        assert_eq!(objection("depth", "", Capability::Metrics), None);
    }
}
