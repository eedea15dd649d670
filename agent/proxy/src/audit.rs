//! The audit log: one JSON line for each command.

use std::fs::{DirBuilder, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::{DirBuilderExt, FileExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use vetsh_policy::{Decision, Reason};

use crate::config::Settings;
use crate::{dirs, sys, text};

pub const FILE_NAME: &str = "audit.jsonl";
const VERSION: u32 = 1;
/// How every line starts, by which a line that was cut short is known as ours.
const START: &[u8] = br#"{"version":"#;

/// What came of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Ran,
    Refused,
    Declined,
    TimedOut,
    Interrupted,
    Failed,
}

/// The caller masks every text in it.
#[derive(Serialize)]
pub struct Record {
    pub time: String,
    pub command: String,
    pub cwd: String,
    pub decision: Decision,
    pub reason: Reason,
    pub rule: Option<String>,
    pub source: Option<String>,
    pub policy_hash: String,
    pub approved_by: Option<String>,
    pub outcome: Outcome,
    pub exit_status: u8,
    pub duration_ms: u64,
}

/// The part of a record that replaying needs.
#[derive(Deserialize)]
pub struct Entry {
    pub command: String,
    #[serde(default)]
    pub cwd: String,
    pub decision: Decision,
    #[serde(default)]
    pub outcome: String,
}

pub fn paths(settings: &Settings) -> Vec<PathBuf> {
    settings
        .audit_logs
        .clone()
        .unwrap_or_else(|| dirs::state().map(|folder| folder.join(FILE_NAME)).into_iter().collect())
}

pub struct Log(Vec<(PathBuf, File)>);

impl Log {
    /// Opens the logs before anything runs. Only one that the policy names has to work.
    pub fn open(settings: &Settings) -> Result<Self> {
        let mut files = Vec::new();
        for path in paths(settings) {
            match open(&path).with_context(|| format!("cannot open the audit log {}", path.display())) {
                Ok(file) => files.push((path, file)),
                Err(error) if settings.audit_logs.is_some() => return Err(error),
                Err(error) => text::say(format!("warning: {error:#}; set `audit_log` to another path, or to `off`")),
            }
        }
        Ok(Log(files))
    }

    pub fn append(&self, record: &Record) {
        #[derive(Serialize)]
        struct Line<'r> {
            version: u32,
            #[serde(flatten)]
            record: &'r Record,
        }
        for (path, file) in &self.0 {
            let line = serde_json::to_vec(&Line { version: VERSION, record });
            if let Err(error) = line.map_err(io::Error::from).and_then(|line| append(file, line)) {
                text::say(format!("warning: cannot write the audit log {}: {error}", path.display()));
            }
        }
    }
}

fn open(path: &Path) -> io::Result<File> {
    let open = || sys::private_file().read(true).append(true).open(path);
    open().or_else(|_| {
        DirBuilder::new().recursive(true).mode(0o700).create(path.parent().unwrap_or(path))?;
        open()
    })
}

fn append(mut file: &File, mut line: Vec<u8>) -> io::Result<()> {
    line.push(b'\n');
    file.lock()?;
    let written = mend(file).and_then(|()| file.write_all(&line));
    file.unlock().and(written)
}

/// A kill or a full disk can stop a write halfway. The next writer takes that half away.
fn mend(mut file: &File) -> io::Result<()> {
    let length = file.metadata()?.len();
    let mut last = [b'\n'];
    if length > 0 {
        file.read_exact_at(&mut last, length - 1)?;
    }
    if last == [b'\n'] {
        return Ok(());
    }
    let start = length.saturating_sub(4 << 20);
    let mut tail = vec![0; (length - start) as usize];
    file.read_exact_at(&mut tail, start)?;
    let line = tail.rsplit(|byte| *byte == b'\n').next().unwrap_or_default();
    let is_torn = (line.starts_with(START) || START.starts_with(line))
        && serde_json::from_slice::<serde::de::IgnoredAny>(line).is_err();
    // An append-only file cannot be cut.
    if is_torn && file.set_len(length - line.len() as u64).is_ok() { Ok(()) } else { file.write_all(b"\n") }
}

/// Calls `each` for every record, and warns of lines that are not one.
pub fn read(path: &Path, mut each: impl FnMut(Entry)) -> Result<()> {
    let failed = || format!("cannot read the audit log {}", path.display());
    let (mut skipped, mut first) = (0, None);
    for (index, line) in BufReader::new(File::open(path).with_context(failed)?).split(b'\n').enumerate() {
        let line = line.with_context(failed)?;
        let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(&line);
        match serde_json::from_str(&line) {
            Ok(entry) => each(entry),
            Err(_) if line.trim().is_empty() => {}
            Err(_) => (skipped, first) = (skipped + 1, first.or(Some(index + 1))),
        }
    }
    if let Some(first) = first {
        let lines = text::count(skipped, "line");
        text::say(format!("warning: {}:{first}: this is not an audit record; skipped {lines} in all", path.display()));
    }
    Ok(())
}
