//! A hook's answer, in the words of each host.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::host::{Host, Moment};

/// The reason is never empty: Codex runs a command that is denied without one.
pub enum Reply {
    Allow(String),
    /// It is allowed with this input for the tool, in which the command goes through vetsh.
    Rewrite {
        reason: String,
        input: Value,
    },
    Ask(String),
    Deny(String),
    /// It needs approval, and the host's own rules decide.
    Leave(String),
}

impl Reply {
    pub fn print(&self, host: Host, moment: Moment) -> io::Result<()> {
        match self.output(host, moment) {
            Some(output) => io::stdout().write_all(format!("{output}\n").as_bytes()),
            None => Ok(()),
        }
    }

    fn output(&self, host: Host, moment: Moment) -> Option<Value> {
        let event = host.event(moment);
        if moment == Moment::Prompt {
            // What is denied never gets this far, and silence lets the person see the prompt.
            let granted = json!({"hookSpecificOutput": {"hookEventName": event, "decision": {"behavior": "allow"}}});
            return matches!(self, Reply::Allow(_)).then_some(granted);
        }
        let (decision, reason) = match (host, self) {
            // With `failClosed`, Cursor takes silence for a failure. Its `ask` is the nearest to having no opinion.
            (Host::Cursor, Reply::Leave(reason)) => ("ask", reason),
            // Codex takes `allow` only together with a rewritten command.
            (Host::Codex, Reply::Allow(_)) | (_, Reply::Leave(_)) => return None,
            (_, Reply::Allow(reason) | Reply::Rewrite { reason, .. }) => ("allow", reason),
            (_, Reply::Ask(reason)) => ("ask", reason),
            (_, Reply::Deny(reason)) => ("deny", reason),
        };
        let mut output = match host {
            Host::Claude | Host::Codex => json!({"hookSpecificOutput": {
                "hookEventName": event,
                "permissionDecision": decision,
                "permissionDecisionReason": reason,
            }}),
            // The prompt shows only `systemMessage`.
            Host::Gemini if decision == "ask" => {
                json!({"decision": decision, "reason": reason, "systemMessage": reason})
            }
            Host::Gemini => json!({"decision": decision, "reason": reason}),
            Host::Cursor if decision == "allow" => json!({"permission": decision}),
            Host::Cursor => json!({"permission": decision, "user_message": reason, "agent_message": reason}),
            Host::Copilot => json!({"permissionDecision": decision, "permissionDecisionReason": reason}),
        };
        if let Reply::Rewrite { input, .. } = self {
            let place = match host {
                Host::Claude | Host::Codex => &mut output["hookSpecificOutput"]["updatedInput"],
                Host::Gemini => &mut output["hookSpecificOutput"]["tool_input"],
                Host::Cursor => &mut output["updated_input"],
                Host::Copilot => &mut output["modifiedArgs"],
            };
            *place = input.clone();
        }
        Some(output)
    }
}
