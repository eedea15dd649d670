//! What a caller is told about a command once it is over.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use vetsh_base::text::count;
use vetsh_policy::{Decision, Fact, Facts, Finding, Reason, Segment, Verdict};

use crate::prompt::Question;

pub(crate) const TIMED_OUT: u8 = 124;
pub const OWN_ERROR: u8 = 125;
pub const REFUSED: u8 = 126;

/// A line of the log holds no more.
const MAX_FINDINGS: usize = 20;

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

/// What `--json` prints.
#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    pub outcome: Outcome,
    pub exit_status: u8,
    pub decision: Decision,
    /// The decision is `ask`, and the workspace's sandbox stood in for a person.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub contained: bool,
    pub reason: Reason,
    pub message: String,
    /// That of its line in the audit log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub stdout: String,
    pub stderr: String,
    pub truncated: bool,
    /// What was cut, for an agent. The text has a note on it for any other reader.
    #[serde(skip)]
    pub cuts: Cuts,
    pub duration_ms: u64,
    /// It ran, and all of it inside a whole sandbox.
    pub confined: bool,
    /// A stage of a pipeline failed in a way that the exit code hides. `message` names it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub failed_stage: bool,
    /// The directory in which the command ended, if it is not the one in which it started. It is not masked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<String>,
    /// What to ask a person before trying again. It is for that person, and is not masked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<Question>,
}

/// The middle of a stream that was too long to keep.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cut {
    pub bytes: usize,
    pub lines: usize,
    /// The number, in the whole stream, of the line that follows.
    pub next_line: usize,
}

impl Cut {
    /// The line that stands in its place.
    pub fn note(self) -> String {
        format!(
            "[vetsh: cut {} ({}) here; narrow the command with a filter, `grep`, `head` or `tail`]",
            count(self.bytes, "byte"),
            count(self.lines, "line"),
        )
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Cuts {
    pub stdout: Option<Cut>,
    pub stderr: Option<Cut>,
}

/// As much of a verdict as is reported and logged.
#[derive(Clone)]
pub struct VerdictSummary {
    pub decision: Decision,
    pub reason: Reason,
    pub is_contained: bool,
    pub message: String,
    pub rule: Option<String>,
    pub source: Option<String>,
    /// The worst of them, first.
    pub findings: Vec<FindingSummary>,
    pub facts: Facts,
}

/// One thing that keeps a command from being allowed.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct FindingSummary {
    pub decision: Decision,
    #[schemars(with = "String")]
    pub reason: Reason,
    pub message: String,
}

impl VerdictSummary {
    pub fn of(verdict: &Verdict) -> Self {
        let deciding = verdict.deciding_segment();
        VerdictSummary {
            decision: verdict.decision(),
            reason: verdict.reason(),
            is_contained: verdict.is_contained(),
            message: verdict.message(),
            rule: deciding.and_then(Segment::rule).map(str::to_owned),
            source: deciding.and_then(Segment::source).map(str::to_owned),
            findings: distinct_findings(verdict, true).into_iter().take(MAX_FINDINGS).map(FindingSummary::of).collect(),
            facts: verdict.facts(),
        }
    }

    /// Why the command does not run.
    pub fn refusal(&self) -> String {
        let what = match self.decision {
            Decision::Deny => "denied",
            Decision::Allow | Decision::Ask => "needs approval, and nobody can be asked",
        };
        format!("{what} ({}): {}", self.reason, self.message)
    }
}

impl FindingSummary {
    pub fn of(finding: &Finding) -> Self {
        FindingSummary { decision: finding.decision(), reason: finding.reason(), message: finding.explanation().into() }
    }
}

/// The worst first.
pub fn distinct_findings<'v>(verdict: &'v Verdict, with_contained: bool) -> Vec<&'v Finding> {
    let mut findings: Vec<_> = verdict.segments().iter().flat_map(Segment::findings).collect();
    findings.retain(|finding| with_contained || !finding.is_contained());
    findings.sort_by_key(|finding| Reverse(finding.gravity()));
    let mut seen = BTreeSet::new();
    findings.retain(|finding| seen.insert(finding.explanation()));
    findings
}

/// Each distinct finding in words. An approval covers them all, so whoever gives it should see them all.
pub fn objections(verdict: &Verdict) -> Vec<String> {
    distinct_findings(verdict, false).into_iter().map(|finding| finding.explanation().to_owned()).collect()
}

/// Each fact of each segment, once. It is empty unless the verdict's context had them noted.
pub fn landings<'v>(verdict: &'v Verdict) -> BTreeSet<(Fact, &'v str)> {
    verdict.segments().iter().flat_map(Segment::facts).filter(|(fact, _)| *fact != Fact::Caller).collect()
}

/// What ends a refusal, so that a person can give it to `vetsh why`.
pub fn shown_id(id: &str) -> String {
    format!(" [id {id}]")
}
