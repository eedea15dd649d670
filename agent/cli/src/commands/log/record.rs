//! A line of the log, as any release has written it.

use serde::Deserialize;
use vetsh_base::text::one_line;
use vetsh_policy::{Decision, Facts};

#[derive(Deserialize)]
pub struct Record {
    pub time: String,
    id: Option<String>,
    pub user: Option<String>,
    pub machine: Option<String>,
    pub caller: Option<String>,
    pub session: Option<String>,
    pub host: Option<String>,
    #[serde(default)]
    watched: bool,
    pub command: String,
    decision: Decision,
    #[serde(default)]
    contained: bool,
    pub reason: Option<String>,
    pub rule: Option<String>,
    #[serde(default)]
    pub facts: Facts,
    approval: Option<String>,
    pub approved_by: Option<String>,
    outcome: Option<String>,
}

impl Record {
    /// The decision, with a contained `ask` told apart.
    pub fn fate(&self) -> &'static str {
        match self.decision {
            Decision::Allow => "allow",
            Decision::Ask if self.contained => "contained",
            Decision::Ask => "ask",
            Decision::Deny => "deny",
        }
    }

    /// Whether another line is to say what came of the command.
    pub fn is_first(&self) -> bool {
        matches!(self.outcome(), "started" | "requested")
    }

    /// What the two lines of one command have in common.
    pub fn key(&self) -> Option<&str> {
        match self.outcome() {
            "requested" | "granted" | "withheld" => self.approval.as_deref(),
            _ => self.id.as_deref(),
        }
    }

    /// A hook or the service does not learn what came of its verdict.
    pub fn outcome(&self) -> &str {
        self.outcome.as_deref().unwrap_or(if self.watched { "watched" } else { "advised" })
    }

    pub fn line(&self) -> String {
        let (time, id) = (self.time.get(..19).unwrap_or(&self.time), self.id.as_deref().unwrap_or("-"));
        let who = self.caller.as_ref().or(self.user.as_ref()).map_or("-", String::as_str);
        let (fate, outcome, command) = (self.fate(), self.outcome(), &self.command);
        one_line(&format!("{time}Z  {id:<16}  {who:<10}  {fate:<9}  {outcome:<9}  {command}"))
    }
}
