//! The tools that `holmes` gives a model. This crate is part of that program, and has no stable API.
#![doc(hidden)]

pub mod bash;
pub mod schema;
pub mod skills;
mod template;
pub mod toolset;

use serde::Serialize;
use serde_json::{Map, Value};
use vetsh_policy::Decision;
use vetsh_proxy::internal::{Consent, Outcome, Question, Report};

/// How much of each stream a tool keeps. The agent pages what is too long for a model.
const MAX_OUTPUT: u32 = 8 << 20;

pub type Arguments = Map<String, Value>;

pub trait Tool: Send + Sync {
    fn definition(&self) -> &Definition;

    /// One line for the person who watches.
    fn describe(&self, arguments: &Arguments) -> String;

    /// The arguments have passed [`schema::check`].
    fn call(&self, arguments: &Arguments, consent: &Consent) -> ToolResult;
}

/// A tool as the model sees it.
#[derive(Clone, Serialize)]
pub struct Definition {
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    pub parameters: Value,
    #[serde(skip)]
    pub toolset: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Success,
    Error,
    NoData,
    ApprovalRequired,
}

#[derive(Clone, Debug, Serialize)]
pub struct ToolResult {
    pub status: Status,
    pub data: Option<String>,
    pub error: Option<String>,
    pub return_code: Option<u8>,
    /// What to ask a person before calling again.
    #[serde(skip)]
    pub question: Option<Question>,
}

impl ToolResult {
    pub fn data(data: String) -> Self {
        let status = if data.trim().is_empty() { Status::NoData } else { Status::Success };
        ToolResult { status, data: Some(data), error: None, return_code: None, question: None }
    }

    pub fn error(error: impl std::fmt::Display) -> Self {
        ToolResult {
            status: Status::Error,
            data: None,
            error: Some(format!("{error:#}")),
            return_code: None,
            question: None,
        }
    }

    fn from_report(report: anyhow::Result<Report>) -> Self {
        let Report { outcome, exit_status, decision, message, stdout, stderr, question, .. } = match report {
            Ok(report) => report,
            Err(error) => return ToolResult::error(error),
        };
        let failure = match outcome {
            Outcome::Refused if decision == Decision::Ask => {
                return ToolResult { status: Status::ApprovalRequired, question, ..ToolResult::error(message) };
            }
            Outcome::Refused | Outcome::Declined | Outcome::Failed => return ToolResult::error(message),
            Outcome::TimedOut => Some(message),
            Outcome::Interrupted => Some("interrupted by the user".into()),
            Outcome::Ran => (exit_status != 0).then(|| format!("exit status {exit_status}")),
        };
        // A pipeline can fail at its start and still end with 0, so what it said is always passed on.
        let said = Some(stderr.trim()).filter(|said| !said.is_empty()).map(|said| format!("stderr: {said}"));
        let error =
            Some(failure.iter().chain(&said).cloned().collect::<Vec<_>>().join("; ")).filter(|it| !it.is_empty());
        let result = ToolResult { error, return_code: Some(exit_status), ..ToolResult::data(stdout) };
        if failure.is_some() { ToolResult { status: Status::Error, ..result } } else { result }
    }
}

/// An argument that the schema says is text.
pub fn text<'a>(arguments: &'a Arguments, name: &str) -> &'a str {
    arguments.get(name).and_then(Value::as_str).unwrap_or_default()
}
