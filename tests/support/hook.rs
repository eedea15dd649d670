//! Each coding agent's side of the hook protocol.

use std::path::Path;

use serde_json::{Value, json};

use super::{Ran, Scratch, feed};

pub const HOSTS: [&str; 5] = ["claude", "codex", "gemini", "cursor", "copilot"];

/// What the host sends before it runs the command.
pub fn event(host: &str, command: &str, cwd: &Path) -> Value {
    let input = json!({"command": command, "description": "A test"});
    match host {
        "gemini" => {
            json!({"hook_event_name": "BeforeTool", "cwd": cwd, "tool_name": "run_shell_command", "tool_input": input})
        }
        "cursor" => {
            json!({"hook_event_name": "beforeShellExecution", "cwd": cwd, "workspace_roots": ["/"], "command": command})
        }
        "copilot" => json!({"timestamp": 1, "cwd": cwd, "toolName": "bash", "toolArgs": input.to_string()}),
        _ => {
            json!({"hook_event_name": "PreToolUse", "transcript_path": null, "cwd": cwd, "tool_name": "Bash", "tool_input": input})
        }
    }
}

/// The event at which the command can be rewritten. Only Cursor has a separate one.
pub fn tool_event(host: &str, command: &str, cwd: &Path) -> Value {
    if host != "cursor" {
        return event(host, command, cwd);
    }
    let input = json!({"command": command, "description": "A test", "working_directory": cwd});
    json!({"hook_event_name": "preToolUse", "workspace_roots": [cwd], "tool_name": "Shell", "tool_input": input})
}

/// The input that the host is told to give its tool instead, if any.
pub fn new_input(host: &str, ran: &Ran) -> Option<Value> {
    let field = match host {
        "gemini" => "/hookSpecificOutput/tool_input",
        "cursor" => "/updated_input",
        "copilot" => "/modifiedArgs",
        _ => "/hookSpecificOutput/updatedInput",
    };
    if ran.out.is_empty() { None } else { ran.json().pointer(field).cloned() }
}

pub fn send(scratch: &Scratch, host: &str, options: &[&str], event: &Value) -> Ran {
    feed(scratch.vetsh(&["hook", host]).args(options), event.to_string().as_bytes())
}

/// The decision and its reason, from where the host looks for them. Both are empty if nothing was printed.
pub fn answer(host: &str, ran: &Ran) -> [String; 2] {
    let output = if ran.out.is_empty() { Value::Null } else { ran.json() };
    let fields = match host {
        "gemini" => ["/decision", "/reason"],
        "cursor" => ["/permission", "/agent_message"],
        "copilot" => ["/permissionDecision", "/permissionDecisionReason"],
        _ => ["/hookSpecificOutput/permissionDecision", "/hookSpecificOutput/permissionDecisionReason"],
    };
    let [decision, reason] = fields.map(|field| output.pointer(field).and_then(Value::as_str).unwrap_or_default());
    assert_eq!(decision.is_empty(), ran.out.is_empty(), "{ran:?}");
    assert!(decision != "deny" || !reason.is_empty(), "{ran:?}");
    [decision.into(), reason.into()]
}

/// What the hook says by default, where `vetsh check` says `decision`.
pub fn expected<'d>(host: &str, decision: &'d str) -> &'d str {
    match (host, decision) {
        ("codex", "allow") => "",
        ("codex" | "gemini" | "cursor", "ask") => "deny",
        _ => decision,
    }
}
