//! What each host calls things, and what it can do. docs/guides/hooks.md has the versions that this was checked against.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use vetsh_base::dirs;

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

    /// The user's settings, wherever the host's own variable has moved them.
    pub fn own_settings(self) -> Result<PathBuf> {
        let moved = |variable| std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
        let (moved, folder, name) = match self {
            Host::Claude => (moved("CLAUDE_CONFIG_DIR"), ".claude", "settings.json"),
            Host::Codex => (moved("CODEX_HOME"), ".codex", "hooks.json"),
            Host::Gemini => (moved("GEMINI_CLI_HOME").map(|home| home.join(".gemini")), ".gemini", "settings.json"),
            Host::Cursor => (None, ".cursor", "hooks.json"),
            Host::Copilot => (moved("COPILOT_HOME"), ".copilot", "hooks/vetsh.json"),
        };
        let folder = moved.or_else(|| Some(dirs::home()?.join(folder)));
        Ok(folder.context("there is no home directory; name the file with --settings")?.join(name))
    }

    /// The settings that a project shares with all who work on it, from its top.
    pub fn shared_settings(self) -> &'static Path {
        Path::new(match self {
            Host::Claude => ".claude/settings.json",
            Host::Codex => ".codex/hooks.json",
            Host::Gemini => ".gemini/settings.json",
            Host::Cursor => ".cursor/hooks.json",
            Host::Copilot => ".github/hooks/vetsh.json",
        })
    }

    /// The project whose shared settings this file is, if it is any's. Copilot reads each file in its folder.
    pub fn project_of(self, file: &Path) -> Option<PathBuf> {
        let shared = self.shared_settings();
        let is_shared = file.ends_with(shared) || self == Host::Copilot && file.parent()?.ends_with(shared.parent()?);
        let top = file.ancestors().nth(shared.components().count()).filter(|_| is_shared)?;
        let is_own = dirs::home().is_some_and(|home| home == top) || self.own_settings().is_ok_and(|own| own == file);
        (!is_own).then(|| top.to_owned())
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
