//! Reads audit logs back, to judge them again.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;
use vetsh_policy::{Decision, Fact, Facts, Reason};
use vetsh_proxy::config::LoadedPolicy;
use vetsh_proxy::mask::without_placeholders;

use super::Args;
use crate::lines;

/// The part of a line that judging it again needs.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Logged {
    pub command: String,
    #[serde(default)]
    pub cwd: String,
    pub host: Option<String>,
    caller: Option<String>,
    #[serde(default)]
    facts: Facts,
    #[serde(default)]
    watched: bool,
    pub decision: Decision,
    #[serde(default)]
    pub contained: bool,
    pub reason: Option<Reason>,
    pub rule: Option<String>,
    pub policy_hash: Option<String>,
    #[serde(default)]
    outcome: String,
    tool: Option<String>,
    command_bytes: Option<u64>,
}

impl Logged {
    /// The hook's host, or `service`, if the command was left to that caller to run.
    pub fn advised_host(&self) -> Option<&str> {
        self.host.as_deref().filter(|_| self.outcome.is_empty() && !self.watched)
    }

    /// Those that it was judged by. With none given, the caller is none, whoever reads the log.
    pub fn facts(&self) -> Facts {
        let mut facts = self.facts.clone();
        facts.set(Fact::Caller, self.caller.clone());
        facts
    }

    pub fn was_declined(&self) -> bool {
        self.outcome == "declined"
    }

    /// The list does not judge a tool's call, an excerpt is not its command, and a start or an approval has its end on another line.
    pub fn is_replayable(&self) -> bool {
        let is_step = matches!(&*self.outcome, "started" | "requested" | "granted" | "withheld");
        self.tool.is_none() && self.command_bytes.is_none() && !is_step
    }
}

pub fn is_masked(text: &str) -> bool {
    without_placeholders(text) != text
}

/// Each distinct line, and how often it was logged.
pub fn read(config: &LoadedPolicy, args: &Args) -> Result<BTreeMap<Logged, usize>> {
    let mut all = BTreeMap::new();
    for path in lines::named_or_own(&args.logs, config)? {
        lines::each_record(&path, |logged: Logged, _| {
            if logged.is_replayable() {
                *all.entry(logged).or_default() += 1;
            }
            Ok(())
        })?;
    }
    Ok(all)
}
