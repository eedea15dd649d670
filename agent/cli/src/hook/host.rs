//! What each host calls things, and what it can do. docs/guides/hooks.md has the versions that this was checked against.

use std::fmt;

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Host {
    /// Claude Code
    Claude,
    /// Codex
    Codex,
    /// Gemini CLI
    Gemini,
    /// Cursor
    Cursor,
    /// GitHub Copilot CLI
    Copilot,
}

/// When a host calls its hook.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    /// Before a tool is used. Only now can the command be rewritten.
    Tool,
    /// Cursor, just before its shell gets the command.
    Shell,
    /// Codex, when it is about to ask the person.
    Prompt,
}

impl fmt::Display for Host {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl Host {
    pub fn moments(self) -> &'static [Moment] {
        match self {
            Host::Claude | Host::Gemini | Host::Copilot => &[Moment::Tool],
            Host::Codex => &[Moment::Tool, Moment::Prompt],
            Host::Cursor => &[Moment::Tool, Moment::Shell],
        }
    }

    pub fn event(self, moment: Moment) -> &'static str {
        match (moment, self) {
            (Moment::Tool, Host::Claude | Host::Codex) => "PreToolUse",
            (Moment::Tool, Host::Gemini) => "BeforeTool",
            (Moment::Tool, Host::Cursor | Host::Copilot) => "preToolUse",
            (Moment::Shell, _) => "beforeShellExecution",
            (Moment::Prompt, _) => "PermissionRequest",
        }
    }

    /// The tools that run a command in a shell. An event that is for those alone names none.
    pub fn tools(self, moment: Moment) -> &'static [&'static str] {
        match self {
            _ if moment == Moment::Shell => &[],
            Host::Claude => &["Bash", "Monitor"],
            Host::Codex => &["Bash"],
            Host::Gemini => &["run_shell_command"],
            Host::Cursor => &["Shell"],
            Host::Copilot => &["bash"],
        }
    }

    /// Whether a command starts where the last one ended.
    pub fn keeps_directory(self) -> bool {
        matches!(self, Host::Claude | Host::Cursor)
    }

    /// Whether a hook's `allow` is not enough, so that the wrapper needs a rule of the host's own.
    pub fn needs_rule(self) -> bool {
        matches!(self, Host::Codex | Host::Gemini)
    }
}
