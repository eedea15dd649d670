//! The text that bash is given for a script, and the files that go with it.

use std::fmt::Write;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Result};
use tempfile::TempDir;
use vetsh_policy::internal::quote;

use super::{RenderedScript, VALUE_PREFIX};
use crate::exec::Script;

/// The argument that makes our own program the guard.
pub const GUARD: &str = "--internal-guard";
pub(super) const SOCKET: &str = "guard";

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
                prepared.listener = Some(listen(folder.path())?);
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

/// A socket's whole path has to fit in about 100 bytes, so it is named from within its directory.
fn listen(folder: &Path) -> io::Result<UnixListener> {
    let before = env::current_dir()?;
    env::set_current_dir(folder)?;
    let listener = UnixListener::bind(SOCKET);
    env::set_current_dir(before)?;
    listener
}

/// This same program, for the script to start. If an upgrade has replaced its file, a copy is put in `folder`.
fn own_program(folder: &Path) -> io::Result<PathBuf> {
    let program = env::current_exe()?;
    if program.exists() {
        return Ok(program);
    }
    let copy = folder.join("guard-program");
    fs::copy("/proc/self/exe", &copy)?;
    Ok(copy)
}

/// A function for each program, which asks the guard first.
fn wrappers(guarded: &[&str], code: &str, folder: &Path) -> Result<String> {
    // The guard ends a script that it refuses. If it cannot even be reached, the script ends itself.
    let ask = format!("{} {GUARD} {}", quoted(&own_program(folder)?)?, quoted(folder)?);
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
