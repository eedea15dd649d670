//! What a line holds.

use anyhow::Result;
use jiff::Timestamp;
use serde::{Serialize, Serializer};
use vetsh_policy::internal::is_built_in_list;
use vetsh_policy::{Decision, Fact, Facts, MAX_COMMAND_BYTES, Reason};

use crate::identity;
use crate::mask::Masker;
use crate::report::{FindingSummary, Outcome, VerdictSummary};

const VERSION: u32 = 1;
/// The `outcome` of the line that is written before a command runs.
const STARTED: &str = "started";
/// How much is kept of a command that is past the limit.
const EXCERPT_BYTES: usize = 1000;

/// On whose behalf a command is judged.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Origin<'r> {
    /// The name that the service has for the token.
    pub caller: Option<&'r str>,
    /// The agent's own name for its conversation.
    pub session: Option<&'r str>,
    /// A hook's host, `mcp`, `holmes` or `service`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<&'r str>,
    /// A hook logged it, and told its host nothing.
    #[serde(rename = "watched", skip_serializing_if = "std::ops::Not::not")]
    pub is_watched: bool,
    /// The id of the request for another person's approval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<&'r str>,
}

/// What every line starts with. Each text in it is masked.
#[derive(Serialize)]
pub struct VerdictRecord<'r> {
    version: u32,
    #[serde(serialize_with = "in_milliseconds")]
    time: Timestamp,
    /// The line before a run and the one after it have the same.
    pub id: String,
    user: &'static str,
    machine: &'static str,
    #[serde(flatten)]
    origin: Origin<'r>,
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
    findings: Vec<FindingSummary>,
    #[serde(skip_serializing_if = "Facts::is_empty")]
    facts: Facts,
    policy_hash: &'r str,
}

/// A line about something that we ran or refused to.
#[derive(Serialize)]
pub struct RunRecord<'r> {
    #[serde(flatten)]
    pub verdict: VerdictRecord<'r>,
    /// Set where `command` is a tool's call, script or command, and not one that a model wrote.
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
    /// What the caller was told, if the command did not run to its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl<'r> VerdictRecord<'r> {
    pub fn new(command: &str, cwd: &str, verdict: &VerdictSummary, policy_hash: &'r str, masker: &Masker) -> Self {
        // It is masked before it is cut short, since half a secret would not be recognised.
        let mut shown = masker.mask_command(&command[..command.floor_char_boundary(MAX_COMMAND_BYTES)]);
        let is_too_long = command.len() > MAX_COMMAND_BYTES;
        if is_too_long {
            shown.truncate(shown.floor_char_boundary(EXCERPT_BYTES));
        }
        let mut findings = verdict.findings.clone();
        let messages = masker.for_messages_about(command);
        for FindingSummary { message, .. } in &mut findings {
            *message = messages.mask(message);
            message.truncate(message.floor_char_boundary(EXCERPT_BYTES));
        }
        let (mut rule, mut source) = (verdict.rule.clone(), verdict.source.clone());
        // A built-in rule holds no secret, and looking for one costs as much as the verdict.
        if !source.as_deref().is_some_and(is_built_in_list) {
            rule = rule.map(|rule| masker.mask_command(&rule));
            source = source.map(|source| masker.mask(&source));
        }
        let mut facts = masked_facts(&verdict.facts, masker);
        facts.set(Fact::Caller, None);
        VerdictRecord {
            version: VERSION,
            time: Timestamp::now(),
            id: identity::new_id(),
            user: identity::user(),
            machine: identity::machine(),
            origin: Origin::default(),
            command: shown,
            command_bytes: is_too_long.then_some(command.len()),
            cwd: masker.mask(cwd),
            decision: verdict.decision,
            contained: verdict.is_contained,
            reason: verdict.reason,
            rule,
            source,
            findings,
            facts,
            policy_hash,
        }
    }

    pub(crate) fn at(self, time: Timestamp, id: String) -> Self {
        VerdictRecord { time, id, ..self }
    }

    pub fn by(self, origin: Origin<'r>) -> Self {
        VerdictRecord { origin, ..self }
    }

    /// The line of a hook or the service. What then comes of the command, only their caller knows.
    pub(crate) fn advised(&self) -> Result<Vec<u8>> {
        self.with(())
    }

    /// The line, with these fields too.
    pub fn with(&self, more: impl Serialize) -> Result<Vec<u8>> {
        line(self, more)
    }
}

impl RunRecord<'_> {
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

pub fn masked_facts(facts: &Facts, masker: &Masker) -> Facts {
    facts.iter().fold(Facts::default(), |masked, (fact, value)| masked.with(fact, masker.mask(value)))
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
