//! The JSON of a verdict. The CLI, the service and the MCP server all print these types, and their comments become the
//! descriptions in the service's OpenAPI document.

use std::borrow::Cow;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::decision::{Decision, Reason};
use crate::facts::Fact;
use crate::segment::Segment;
use crate::verdict::Verdict;

/// The judgement of a whole command: the strictest of its segments'.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Verdict")]
pub struct VerdictJson<'v> {
    decision: Decision,
    /// Present, and true, if it is an `ask` that vetsh would run unasked in the workspace's sandbox.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    contained: bool,
    /// `allow_rule`, `deny_rule`, `ask_rule`, `privilege`, `subshell`, `syntax`, `limit`, `unsafe_argument`,
    /// `credentials`, `unlisted` or `dynamic`. More may be added.
    #[schemars(with = "String")]
    reason: Reason,
    /// The reason in words, with what to do instead.
    message: String,
    segments: Vec<SegmentJson<'v>>,
    /// The narrowest rules that would turn an `ask` into `allow`.
    suggested_prefixes: Vec<&'v str>,
    /// Identifies the policy that gave the verdict. Only the service adds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    policy_hash: Option<&'v str>,
}

/// One simple command, or a construct that is not one.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Segment")]
struct SegmentJson<'v> {
    /// Its start and end in the command, in bytes of UTF-8.
    span: [usize; 2],
    /// Its words after expansion. A word whose value is not known stands as written.
    argv: &'v [Cow<'v, str>],
    /// Where it runs if not on this machine, such as `host web1:22` and then `container db`.
    #[serde(skip_serializing_if = "Option::is_none")]
    site: Option<&'v [String]>,
    /// The hosts, pods and containers that its arguments name, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    destinations: Option<&'v [String]>,
    /// Where it lands, as pairs such as `["context", "prod"]`. Only from `/v1/explain`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    facts: Vec<(Fact, &'v str)>,
    decision: Decision,
    #[schemars(with = "String")]
    reason: Reason,
    /// The rule that decided, if one did.
    rule: Option<&'v str>,
    /// The file or built-in list that the rule is from.
    source: Option<&'v str>,
    /// All that keeps it from being allowed, the strictest first.
    findings: Vec<FindingJson<'v>>,
    /// Only from `/v1/explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<Note<'v>>,
}

/// One thing that keeps a segment from being allowed.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Finding")]
struct FindingJson<'v> {
    decision: Decision,
    #[schemars(with = "String")]
    reason: Reason,
    /// The start and end of its cause in the command.
    span: [usize; 2],
    /// The index in `argv` of the argument that caused it. A redirect or a rule is no one argument.
    argument: Option<usize>,
    /// Present, and true, if the workspace's sandbox deals with it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    contained: bool,
    message: &'v str,
}

/// A segment's verdict in words.
#[derive(Serialize, JsonSchema)]
struct Note<'v> {
    /// The start and end of the part that decided, such as one flag.
    focus: [usize; 2],
    explanation: Cow<'v, str>,
    /// What to do instead.
    advice: Option<&'v str>,
}

fn ends(span: Range<usize>) -> [usize; 2] {
    [span.start, span.end]
}

impl<'v> VerdictJson<'v> {
    /// The verdict as `vetsh check --json` prints it.
    pub fn new(verdict: &'v Verdict) -> Self {
        VerdictJson {
            decision: verdict.decision(),
            contained: verdict.is_contained(),
            reason: verdict.reason(),
            message: verdict.message(),
            segments: verdict.segments.iter().map(SegmentJson::new).collect(),
            suggested_prefixes: verdict.suggested_prefixes(),
            policy_hash: None,
        }
    }

    /// The verdict with a note on each segment, for a person.
    pub fn with_notes(verdict: &'v Verdict) -> Self {
        let mut json = VerdictJson::new(verdict);
        for (shown, segment) in json.segments.iter_mut().zip(&verdict.segments) {
            let (focus, explanation, advice) = (ends(segment.focus()), segment.explanation(), segment.advice());
            shown.note = Some(Note { focus, explanation, advice });
            shown.facts = segment.facts().collect();
        }
        json
    }

    /// Adds the hash of the policy that gave it.
    #[must_use]
    pub fn with_policy_hash(self, hash: &'v str) -> Self {
        VerdictJson { policy_hash: Some(hash), ..self }
    }
}

impl<'v> SegmentJson<'v> {
    fn new(segment: &'v Segment) -> Self {
        let findings = segment.findings.iter().map(|finding| FindingJson {
            decision: finding.decision,
            reason: finding.reason,
            span: ends(finding.span()),
            argument: finding.argument,
            contained: finding.is_contained,
            message: &finding.text,
        });
        SegmentJson {
            span: ends(segment.span()),
            argv: &segment.argv,
            site: Some(segment.site()).filter(|site| !site.is_empty()),
            destinations: Some(segment.destinations()).filter(|all| !all.is_empty()),
            facts: Vec::new(),
            decision: segment.decision(),
            reason: segment.reason(),
            rule: segment.rule(),
            source: segment.source(),
            findings: findings.collect(),
            note: None,
        }
    }
}

impl Serialize for Segment<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SegmentJson::new(self).serialize(serializer)
    }
}

impl Serialize for Verdict<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        VerdictJson::new(self).serialize(serializer)
    }
}
