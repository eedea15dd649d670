//! What a line holds.

use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use jiff::Timestamp;
use serde::{Serialize, Serializer};
use vetsh_policy::{Decision, MAX_COMMAND_BYTES, Reason};

use crate::mask::Masker;
use crate::report::{Outcome, VerdictSummary};

const VERSION: u32 = 1;
/// The `outcome` of the line that is written before a command runs.
const STARTED: &str = "started";
/// How much is kept of a command that is past the limit.
const EXCERPT_BYTES: usize = 1000;

/// What every line starts with. Each text in it is masked.
#[derive(Serialize)]
pub struct VerdictRecord<'r> {
    version: u32,
    #[serde(serialize_with = "in_milliseconds")]
    time: Timestamp,
    command: String,
    /// The whole length, where `command` is only the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    command_bytes: Option<usize>,
    cwd: String,
    decision: Decision,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    contained: bool,
    reason: Reason,
    rule: Option<String>,
    source: Option<String>,
    policy_hash: &'r str,
}

/// A line about something that we ran or refused to.
#[derive(Serialize)]
pub struct RunRecord<'r> {
    #[serde(flatten)]
    pub verdict: VerdictRecord<'r>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<&'r str>,
    /// Set where `command` is the call of a provider or an MCP server.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<&'r str>,
    pub approved_by: Option<&'r str>,
}

#[derive(Serialize)]
pub struct RunEnd {
    pub outcome: Outcome,
    pub exit_status: u8,
    pub duration_ms: u64,
    pub confined: bool,
}

impl<'r> VerdictRecord<'r> {
    pub fn new(command: &str, cwd: &str, verdict: &VerdictSummary, policy_hash: &'r str, masker: &Masker) -> Self {
        let mask = |text: &str| masker.mask(text);
        // It is masked before it is cut short, since half a secret would not be recognised.
        let mut shown = masker.mask_command(&command[..command.floor_char_boundary(MAX_COMMAND_BYTES)]);
        let is_too_long = command.len() > MAX_COMMAND_BYTES;
        if is_too_long {
            shown.truncate(shown.floor_char_boundary(EXCERPT_BYTES));
        }
        VerdictRecord {
            version: VERSION,
            time: Timestamp::now(),
            command: shown,
            command_bytes: is_too_long.then_some(command.len()),
            cwd: mask(cwd),
            decision: verdict.decision,
            contained: verdict.is_contained,
            reason: verdict.reason,
            rule: verdict.rule.as_deref().map(|rule| masker.mask_command(rule)),
            source: verdict.source.as_deref().map(mask),
            policy_hash,
        }
    }

    pub fn at(self, time: Timestamp) -> Self {
        VerdictRecord { time, ..self }
    }

    /// The line of a hook or the service. What then comes of the command, only their caller knows.
    pub fn advised(&self, host: &str) -> Result<Vec<u8>> {
        #[derive(Serialize)]
        struct Advised<'h> {
            host: &'h str,
        }
        line(self, Advised { host })
    }
}

impl RunRecord<'_> {
    pub fn new_id() -> String {
        format!("{:016x}", RandomState::new().hash_one(std::process::id()))
    }

    pub fn line(&self, end: Option<RunEnd>) -> Result<Vec<u8>> {
        #[derive(Serialize)]
        struct Start {
            outcome: &'static str,
        }
        match end {
            Some(end) => line(self, end),
            None => line(self, Start { outcome: STARTED }),
        }
    }
}

/// One object with the fields of both.
fn line(first: impl Serialize, second: impl Serialize) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Line<F, S> {
        #[serde(flatten)]
        first: F,
        #[serde(flatten)]
        second: S,
    }
    let mut line = Vec::with_capacity(512);
    serde_json::to_writer(&mut line, &Line { first, second })?;
    line.push(b'\n');
    Ok(line)
}

fn in_milliseconds<S: Serializer>(time: &Timestamp, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{time:.3}"))
}
