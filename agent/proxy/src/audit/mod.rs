//! The audit log: JSON lines that say what was decided and what came of it.
//!
//! A log that the policy names is a promise, so nothing runs unless it can be written. The default log is a
//! convenience, and its failure is a warning.

pub mod chain;
mod file;
mod record;

use std::path::PathBuf;

use anyhow::{Context, Result};
use file::LogFile;
pub use record::{Origin, VerdictRecord, masked_facts};
pub(crate) use record::{RunEnd, RunRecord};
use vetsh_base::{dirs, text};
use vetsh_policy::file::{AuditLog, Settings};
use vetsh_sandbox::signals::survive_file_size_limit;

/// Where lines go.
pub trait Sink {
    /// Takes one or more whole lines, each a JSON object. They are chained as they are written.
    fn append(&self, lines: &[u8]) -> Result<()>;
}

pub fn paths(settings: &Settings) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for log in settings.audit_log.as_deref().unwrap_or(&[AuditLog::Default]) {
        let path = match log {
            AuditLog::Default => dirs::audit_log(),
            AuditLog::File(path) => Some(path.clone()),
        };
        paths.extend(path.filter(|path| !paths.contains(path)));
    }
    paths
}

/// Whether the policy asks for a log.
pub fn is_required(settings: &Settings) -> bool {
    settings.audit_log.as_ref().is_some_and(|logs| !logs.is_empty())
}

/// The logs of one policy, open.
pub struct Log {
    files: Vec<LogFile>,
    is_required: bool,
}

impl Log {
    pub(crate) fn off() -> Self {
        Log { files: Vec::new(), is_required: false }
    }

    pub fn open(settings: &Settings) -> Result<Self> {
        survive_file_size_limit()?;
        let mut log = Log { files: Vec::new(), is_required: is_required(settings) };
        for path in paths(settings) {
            let opened = LogFile::open(&path, log.is_required);
            match opened.with_context(|| format!("cannot open the audit log {}", path.display())) {
                Ok(file) => log.files.push(file),
                Err(error) => log.fail(error)?,
            }
        }
        Ok(log)
    }

    pub fn is_off(&self) -> bool {
        self.files.is_empty()
    }

    /// Fails if a required log would not take the line of a command of this many bytes.
    pub(crate) fn probe(&self, command_bytes: usize) -> Result<()> {
        if self.is_required {
            for file in &self.files {
                file.probe(command_bytes).with_context(|| file.cannot_write())?;
            }
        }
        Ok(())
    }

    /// For a server, whose logs may have been rotated since its last write. It is told of every failure.
    pub fn append_anew(&mut self, lines: &[u8]) -> Result<()> {
        let mut result = Ok(());
        for file in &mut self.files {
            let written = file.reopen().and_then(|()| file.append(lines));
            result = result.and(written.with_context(|| file.cannot_write()));
        }
        result
    }

    fn fail(&self, error: anyhow::Error) -> Result<()> {
        if self.is_required {
            return Err(error);
        }
        text::warn_once(format!("{error:#}; set `audit_log` to another path, or to `off`"));
        Ok(())
    }
}

impl Sink for Log {
    /// One log that fails does not keep the lines from the others.
    fn append(&self, lines: &[u8]) -> Result<()> {
        let mut result = Ok(());
        for file in &self.files {
            result = result.and(file.append(lines).with_context(|| file.cannot_write()));
        }
        result.or_else(|error| self.fail(error))
    }
}
