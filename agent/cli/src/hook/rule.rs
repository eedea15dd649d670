//! The host's own rule for the wrapper, in a file of ours beside its settings.
//!
//! Without it, Gemini prompts for every command, and Codex starts vetsh inside its own sandbox, where vetsh can build
//! no fence and keep no log.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use vetsh_base::files;
use vetsh_base::text::one_line;

use super::{Host, wrapper};

/// `None` if the host needs no rule.
pub fn file(host: Host, settings: &Path) -> Result<Option<PathBuf>> {
    let name = match host {
        Host::Codex => "rules/vetsh.rules",
        Host::Gemini => "policies/vetsh.toml",
        Host::Claude | Host::Cursor | Host::Copilot => return Ok(None),
    };
    // The rule names this machine's vetsh, so it never goes into a project.
    let beside = if host.project_of(settings).is_some() { &host.own_settings()? } else { settings };
    Ok(Some(beside.with_file_name(name)))
}

pub fn write(host: Host, file: &Path) -> Result<()> {
    let text = format!("# Written by `vetsh hook install {host}`. vetsh judges what it is given.\n{}\n", rule(host)?);
    if fs::read(file).is_ok_and(|bytes| bytes == text.as_bytes()) {
        return Ok(());
    }
    let shown = one_line(&file.to_string_lossy());
    let failed = || format!("cannot save {shown}");
    fs::create_dir_all(file.parent().with_context(failed)?).with_context(failed)?;
    files::replace(file, text.as_bytes()).with_context(failed)?;
    Ok(writeln!(io::stdout(), "installed a rule that lets the host start vetsh in {shown}")?)
}

pub fn remove(file: &Path) -> Result<()> {
    let shown = one_line(&file.to_string_lossy());
    match fs::remove_file(file) {
        Ok(()) => Ok(writeln!(io::stdout(), "removed {shown}")?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error).with_context(|| format!("cannot remove {shown}")),
    }
}

/// Starlark and TOML both read JSON's strings.
fn rule(host: Host) -> Result<String> {
    if host == Host::Codex {
        let pattern = json!([wrapper::program()?, "hook", "exec", "codex"]);
        return Ok(format!("prefix_rule(pattern = {pattern}, decision = \"allow\")"));
    }
    // The lowest priority lets the user's own rules win, and plan mode is left as it is.
    Ok(format!(
        "[[rule]]\ntoolName = \"run_shell_command\"\ncommandPrefix = {}\ndecision = \"allow\"\npriority = 0\n\
         modes = [\"default\", \"autoEdit\"]",
        json!(wrapper::prefix(host)?)
    ))
}
