//! What a tool is, and what a call of it returns.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use vetsh_policy::Decision;
use vetsh_proxy::consent::Consent;
use vetsh_proxy::prompt::Question;
use vetsh_proxy::report::{Cuts, Outcome, Report};

use crate::schema::{self, Arguments};

/// Something that a model can call. It is not for other crates to implement: write a provider.
pub trait Tool: Send + Sync {
    /// What the model is told about it.
    fn definition(&self) -> &Definition;

    /// One line for the person who watches.
    #[doc(hidden)]
    fn describe(&self, arguments: &Arguments) -> String;

    /// Holds a model's arguments to the schema.
    #[doc(hidden)]
    fn check(&self, given: &Value) -> Result<Arguments, String> {
        schema::check(&self.definition().parameters, given)
    }

    /// Whether it has anything to work on now. If not, a model is not told of it.
    #[doc(hidden)]
    fn is_useful(&self) -> bool {
        true
    }

    /// How the policy comes to bear on it.
    #[doc(hidden)]
    fn gate(&self) -> Gate;

    /// The same for one call.
    #[doc(hidden)]
    fn gate_for(&self, _arguments: &Arguments) -> Gate {
        self.gate()
    }

    /// Whether its arguments `jq` and `max_depth` narrow its result. The manager applies them, after it has masked that.
    #[doc(hidden)]
    fn is_narrowed(&self) -> bool {
        false
    }

    /// The arguments have passed [`Tool::check`]. A model's call comes here only through [`crate::call`].
    #[doc(hidden)]
    fn call(&self, arguments: &Arguments, consent: &Consent) -> ToolResult;
}

#[derive(Clone)]
pub enum Gate {
    /// It hands each of its commands to a worker, where the decider judges and logs it.
    RunsCommands,
    /// It gives back only what the agent holds: an earlier result, which was decided then, or the list of tools.
    Internal,
    /// The call is allowed, unless the policy asks before everything.
    Reads,
    /// It needs approval, for this reason.
    Asks(String),
    /// No approval can allow it, for this reason.
    Refused(String),
}

/// The kind of thing that a tool is for. `Write` and `Admin` need approval.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Capability {
    Metrics,
    Logs,
    Traces,
    Tickets,
    Repos,
    Diagnostics,
    Knowledge,
    Utilities,
    Write,
    Admin,
}

impl std::str::FromStr for Capability {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Capability::deserialize(serde::de::value::StrDeserializer::new(&name.trim().to_ascii_lowercase()))
    }
}

/// A tool as the model sees it.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Definition {
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    pub parameters: Value,
    pub capability: Capability,
    #[serde(skip)]
    #[doc(hidden)]
    pub toolset: String,
}

impl Definition {
    #[doc(hidden)]
    pub fn new(name: &str, description: &str, parameters: Value, capability: Capability) -> Self {
        Definition {
            name: name.into(),
            description: description.into(),
            parameters,
            capability,
            toolset: String::new(),
        }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn in_toolset(self, toolset: &str) -> Self {
        Definition { toolset: toolset.into(), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// A structured result. The manager masks it, and writes it into `data`.
    #[serde(skip)]
    pub json: Option<Value>,
    /// What to ask a person before calling again.
    #[serde(skip)]
    pub question: Option<Question>,
    /// What is missing from the middle of `data` and of `error`.
    #[serde(skip)]
    pub cuts: Cuts,
}

impl ToolResult {
    pub fn data(data: String) -> Self {
        let status = if data.trim().is_empty() { Status::NoData } else { Status::Success };
        ToolResult {
            status,
            data: Some(data),
            error: None,
            return_code: None,
            json: None,
            question: None,
            cuts: Cuts::default(),
        }
    }

    /// A null stands for "found nothing".
    pub fn json(value: Value) -> Self {
        let status = if value.is_null() { Status::NoData } else { Status::Success };
        ToolResult { status, json: Some(value).filter(|value| !value.is_null()), ..ToolResult::data(String::new()) }
    }

    pub fn error(error: impl std::fmt::Display) -> Self {
        let error = Some(format!("{error:#}"));
        ToolResult { status: Status::Error, data: None, error, ..ToolResult::data(String::new()) }
    }

    pub(crate) fn from_report(report: anyhow::Result<Report>) -> Self {
        let Report { outcome, exit_status, decision, message, stdout, stderr, failed_stage, question, cuts, .. } =
            match report {
                Ok(report) => report,
                Err(error) => return ToolResult::error(error),
            };
        let mut notes = Vec::new();
        match outcome {
            Outcome::Refused if decision == Decision::Ask => {
                return ToolResult { status: Status::ApprovalRequired, question, ..ToolResult::error(message) };
            }
            Outcome::Refused | Outcome::Declined | Outcome::Failed => return ToolResult::error(message),
            Outcome::Interrupted => notes.push("interrupted by the user".to_owned()),
            Outcome::Ran if exit_status != 0 => notes.push(format!("exit status {exit_status}")),
            Outcome::Ran | Outcome::TimedOut => {}
        }
        if !message.is_empty() {
            notes.push(message);
        }
        // A pipeline can fail at its start and still end with 0, so what it said is always passed on.
        let stderr = without_meter(stderr);
        if !stderr.trim().is_empty() {
            notes.push(format!("stderr: {}", stderr.trim()));
        }
        let mut result = ToolResult { return_code: Some(exit_status), cuts, ..ToolResult::data(stdout) };
        if !notes.is_empty() {
            result.error = Some(notes.join("; "));
        }
        if exit_status != 0 || failed_stage {
            result.status = Status::Error;
        }
        result
    }
}

/// Takes out the progress meter that curl draws unless it is given `-s`.
fn without_meter(stderr: String) -> String {
    const HEADINGS: [&str; 2] = ["% Total    % Received", "Dload  Upload"];
    if !stderr.contains(HEADINGS[0]) {
        return stderr;
    }
    let is_figures = |line: &str| line.chars().all(|c| c.is_ascii_digit() || " .:-kMGTPdh".contains(c));
    let mut kept = String::new();
    for line in stderr.split(['\r', '\n']) {
        // Its own message can follow the last figures on their line.
        let line = line.find("curl: ").filter(|at| is_figures(&line[..*at])).map_or(line, |at| &line[at..]);
        if !is_figures(line) && !HEADINGS.iter().any(|heading| line.contains(heading)) {
            kept.extend([line, "\n"]);
        }
    }
    kept
}

/// An argument that the schema says is text.
pub fn text<'a>(arguments: &'a Arguments, name: &str) -> &'a str {
    arguments.get(name).and_then(Value::as_str).unwrap_or_default()
}

/// A string without its quotes, and any other value as JSON.
pub fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
