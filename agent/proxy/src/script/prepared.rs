//! The text that bash is given for a script, and the files that go with it.

use std::fmt::Write;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;
use vetsh_policy::internal::quote;

use super::{RenderedScript, VALUE_PREFIX, guard};
use crate::exec::Script;

pub struct Prepared<'s> {
    rendered: &'s RenderedScript,
    text: String,
    folder: Option<TempDir>,
    /// Where the script's programs ask for leave to start, if any have to.
    pub(super) listener: Option<UnixListener>,
}

fn quoted(path: &Path) -> Result<String> {
    Ok(quote(path.to_str().context("the name of the temporary directory is not UTF-8")?).into_owned())
}

impl<'s> Prepared<'s> {
    /// All that is put before the script goes on its first line, so that bash's line numbers stay the template's.
    pub fn new(rendered: &'s RenderedScript, guarded: &[&str]) -> Result<Self> {
        let mut prepared = Prepared { rendered, text: String::new(), folder: None, listener: None };
        let text = &mut prepared.text;
        for index in 0..rendered.values.len() {
            write!(text, "export -n {VALUE_PREFIX}{index}; ")?;
        }
        if !guarded.is_empty() || rendered.program.is_some() || rendered.stdin.is_some() {
            let folder = vetsh_base::temp::private_directory("holmes-")?;
            if let Some(input) = &rendered.stdin {
                let file = folder.path().join("stdin");
                fs::write(&file, input)?;
                write!(text, "exec <{}; ", quoted(&file)?)?;
            }
            if let Some(program) = &rendered.program {
                let file = folder.path().join("program");
                fs::write(&file, program)?;
                fs::set_permissions(&file, Permissions::from_mode(0o700))?;
                write!(text, "exec {}; ", quoted(&file)?)?;
            }
            if !guarded.is_empty() {
                prepared.listener = Some(guard::listen(folder.path())?);
                *text += &wrappers(guarded, &rendered.code, folder.path())?;
            }
            prepared.folder = Some(folder);
        }
        prepared.text += &rendered.code;
        Ok(prepared)
    }

    pub fn script(&self) -> Script<'_> {
        let mut assigned = Vec::new();
        for (index, value) in self.rendered.values.iter().enumerate() {
            assigned.push((format!("{VALUE_PREFIX}{index}"), value.clone()));
        }
        Script { text: &self.text, parameters: &[], inherited: self.rendered.variables.clone(), assigned }
    }

    /// For a process that is about to end by a signal, when nothing is dropped.
    pub fn remove_files(&self) {
        if let Some(folder) = &self.folder {
            let _ = fs::remove_dir_all(folder.path());
        }
    }
}

/// A function for each program, which asks the guard first.
fn wrappers(guarded: &[&str], code: &str, folder: &Path) -> Result<String> {
    // The guard ends a script that it refuses. If it cannot even be reached, the script ends itself.
    let ask = format!("{} {} {}", quoted(&guard::own_program(folder)?)?, guard::GUARD, quoted(folder)?);
    let mut text = format!("function _holmes_guard {{ {ask} \"$@\" || builtin kill -KILL 0; }}; ");
    for name in guarded {
        let start = match *name {
            // Inside a function, `exec 2>&1` would hold only until the function returns.
            "exec" if has_redirecting_exec(code) => continue,
            "exec" | "command" => "builtin",
            _ => "builtin command",
        };
        write!(text, "function {name} {{ _holmes_guard {name} \"$@\"; {start} {name} \"$@\"; }}; ")?;
    }
    Ok(text)
}

fn has_redirecting_exec(code: &str) -> bool {
    code.split("exec").skip(1).any(|after| {
        let next = after.trim_start_matches([' ', '\t']).trim_start_matches(|c: char| c.is_ascii_digit());
        next.starts_with(['<', '>', '&', '{'])
    })
}
