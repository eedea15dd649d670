//! A conversation as a client sends it back. Nothing in it is trusted.

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use serde_json::Value;
use vetsh_toolset::Status;

use crate::agent::time_in;
use crate::conversation::{Message, Role, ToolCall, guess_status};

const NOT_RUN: &str = "Not run: the conversation went on without a decision on this call.";
const MAX_CALLS: usize = 1000;

#[derive(Default)]
pub struct History {
    /// Without system messages: the prompt is the server's.
    pub messages: Vec<Message>,
    /// The calls of the last step that have no result yet, each with its token.
    pub open: Vec<(ToolCall, String)>,
    /// The time that the system prompt gave.
    pub time: Option<Timestamp>,
}

impl History {
    pub fn read(given: Vec<Value>) -> Result<Self> {
        let mut history = History::default();
        for (index, mut value) in given.into_iter().enumerate() {
            let place = || format!("`conversation_history[{index}]`");
            let fields = value.as_object_mut().with_context(|| format!("{} is not a message", place()))?;
            fields.retain(|_, field| !field.is_null());
            let content = fields.entry("content").or_insert("".into());
            if let Value::Array(parts) = content {
                *content = parts.iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n").into();
            }
            let calls = value["tool_calls"].as_array().into_iter().flatten();
            let tokens: Vec<_> =
                calls.map(|call| call["approval_token"].as_str().unwrap_or_default().to_owned()).collect();
            ensure!(tokens.len() <= MAX_CALLS, "{} has more than {MAX_CALLS} calls", place());
            history.add(serde_json::from_value(value).with_context(place)?, tokens);
        }
        Ok(history)
    }

    /// Gives each call that still waits a result which says so.
    pub fn close_calls(&mut self) {
        for (call, _) in self.open.drain(..) {
            self.messages.push(Message::result(&call, Status::ApprovalRequired, NOT_RUN));
        }
    }

    /// Models refuse a call with no result, and a result with no call.
    fn add(&mut self, mut message: Message, tokens: Vec<String>) {
        match message.role {
            Role::System => {
                self.time = self.time.or(time_in(&message.content));
                return;
            }
            Role::Tool => {
                let Some(index) =
                    self.open.iter().position(|(call, _)| Some(&call.id) == message.tool_call_id.as_ref())
                else {
                    return;
                };
                let (call, _) = self.open.remove(index);
                message = Message::result(&call, guess_status(&message.content), message.content);
            }
            Role::User | Role::Assistant => {
                self.close_calls();
                if message.role == Role::User {
                    message.tool_calls.clear();
                    message.thoughts = None;
                }
                // A dialect takes a message with this id for a result.
                message.tool_call_id = None;
                self.open = message.tool_calls.iter().cloned().zip(tokens).collect();
            }
        }
        self.messages.push(message);
    }
}
