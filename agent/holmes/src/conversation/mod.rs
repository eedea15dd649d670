//! Messages, in the form that OpenAI's API and HolmesGPT's JSON have. The `journal` has each `saved` as it comes.

mod journal;
mod saved;
mod thoughts;

use jiff::Timestamp;
pub use journal::Journal;
pub use saved::{Resumed, Saved, Stored, saved_file, saved_files};
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use thoughts::{Part, Thoughts};
use vetsh_toolset::{Status, ToolResult};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    System,
    User,
    Assistant,
    Tool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Message {
    pub role: Role,
    pub content: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tool_calls: Vec<ToolCall>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool_call_id: Option<String>,
    /// The tool that a result is from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thoughts: Option<Thoughts>,
    #[serde(skip)]
    pub note: Note,
}

/// What holmes knows of a message, and no model or client gets.
#[derive(Clone, Default)]
pub struct Note {
    pub time: Option<Timestamp>,
    /// A question without its attachments, or the line that the person saw for a call.
    pub summary: Option<String>,
    /// How the call ended, if this is its result.
    pub status: Option<Status>,
}

/// The summary of the message with which holmes itself asks for an answer.
pub const WRAPPING_UP: &str = "holmes had the model wrap up";

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename = "function")]
pub struct ToolCall {
    pub id: String,
    pub function: Function,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    /// JSON, unless the model broke it.
    pub arguments: String,
}

/// What the text of a result starts with, so that "failed" never looks like "found nothing" to a model.
const HEADINGS: [(Status, &str); 3] =
    [(Status::NoData, "No output."), (Status::Error, "Error:"), (Status::ApprovalRequired, "Not run:")];

/// What the model reads of a result.
pub fn result_text(result: &ToolResult) -> String {
    let heading = HEADINGS.iter().find(|(status, _)| *status == result.status).map_or("", |(_, heading)| heading);
    let said = format!("{heading} {}", result.error.as_deref().unwrap_or_default());
    let parts = [said.trim(), result.data.as_deref().unwrap_or_default()];
    parts.into_iter().filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

/// For a result of which only the text is known, as in a client's history or a file with no `status`.
pub fn guess_status(text: &str) -> Status {
    HEADINGS.iter().find(|(_, heading)| text.starts_with(heading)).map_or(Status::Success, |(status, _)| *status)
}

impl Function {
    /// Arguments that are not JSON come as one string.
    pub fn parsed_or_text(&self) -> Value {
        self.parsed().unwrap_or_else(|_| self.arguments.clone().into())
    }

    pub fn parsed(&self) -> serde_json::Result<Value> {
        serde_json::from_str(if ["", "null"].contains(&self.arguments.trim()) { "{}" } else { &self.arguments })
    }
}

impl Message {
    pub fn new(role: Role, content: impl Into<String>) -> Self {
        Message {
            role,
            content: content.into(),
            tool_calls: Vec::new(),
            tool_call_id: None,
            name: None,
            thoughts: None,
            note: Note { time: Some(Timestamp::now()), ..Note::default() },
        }
    }

    pub fn known_as(mut self, summary: String) -> Self {
        self.note.summary = Some(summary);
        self
    }

    pub fn result(call: &ToolCall, status: Status, content: impl Into<String>) -> Self {
        let mut message = Message::new(Role::Tool, content);
        message.tool_call_id = Some(call.id.clone());
        message.name = Some(call.function.name.clone());
        message.note.status = Some(status);
        message
    }

    /// The message as plain text, calls included.
    pub fn flat(&self) -> String {
        let calls =
            self.tool_calls.iter().map(|call| format!("\n(called {} {})", call.function.name, call.function.arguments));
        let from = self.name.as_ref().map(|name| format!("(result of {name})\n")).unwrap_or_default();
        from + &self.content + &calls.collect::<String>()
    }
}
