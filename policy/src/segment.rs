//! The judgement of one simple command.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use crate::decision::{Decision, Reason};
use crate::facts::{Fact, Noted};
use crate::finding::{Finding, Origin};
use crate::syntax::Span;

/// The judgement of one simple command, or of a construct that is not one.
#[derive(Clone, Debug)]
pub struct Segment<'a> {
    pub(crate) span: Span,
    pub(crate) argv: Vec<Cow<'a, str>>,
    /// The strictest first. With none, the segment is allowed.
    pub(crate) findings: Vec<Finding>,
    pub(crate) allowed_by: Option<AllowedBy<'a>>,
    /// The rule that would allow it, if one can.
    pub(crate) suggestion: Option<String>,
    /// Most segments run here and contact nothing that they name.
    pub(crate) places: Option<Box<Places>>,
    /// This and the next matter only in a policy with a workspace.
    pub(crate) fit: Fit,
    /// It runs in one process of ours with the segment before it, which launches it.
    pub(crate) joins_stage: bool,
}

/// How a program and the workspace's sandbox suit each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// It only reads files, and does so as well inside.
    Plain,
    /// It reads from the network or other processes, and inside would see only the sandbox's own.
    Client,
    /// It changes nothing but files.
    Writer,
    /// It runs code that we cannot see.
    Code,
    /// It is git, and writes the repository.
    Git,
    /// It changes or needs something that the sandbox withholds.
    Outside,
    /// It may run the workspace's code, and belongs outside even so.
    LetOut,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    /// The sites that lead to where it runs, the outermost first.
    pub site: Vec<String>,
    pub destinations: Vec<String>,
    pub facts: Vec<Noted>,
    pub is_adrift: bool,
}

/// The allow rule that covers a segment.
#[derive(Clone, Debug)]
pub(crate) struct AllowedBy<'a> {
    pub rule: Cow<'a, str>,
    pub source: Cow<'a, str>,
    /// Its spec says that it only reads.
    pub is_read: bool,
}

/// A segment while it is being judged.
pub(crate) struct SegmentBuilder {
    pub span: Span,
    findings: Vec<Finding>,
}

impl SegmentBuilder {
    pub fn new(span: Span) -> Self {
        SegmentBuilder { span, findings: Vec::new() }
    }

    pub fn add_finding(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    /// Adds one that is told before others of its rank.
    pub fn add_first(&mut self, finding: Finding) {
        self.findings.insert(0, finding);
    }

    pub fn findings_mut(&mut self) -> impl Iterator<Item = &mut Finding> {
        self.findings.iter_mut()
    }

    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty()
    }

    #[inline]
    pub fn finish<'a>(self, argv: Vec<Cow<'a, str>>) -> Segment<'a> {
        let mut segment = Segment {
            span: self.span,
            argv,
            findings: self.findings,
            allowed_by: None,
            suggestion: None,
            places: None,
            fit: Fit::Plain,
            joins_stage: false,
        };
        if segment.findings.len() > 1 {
            segment.sort_findings();
        }
        segment
    }
}

impl<'a> Segment<'a> {
    /// A segment for something that is not a simple command.
    pub(crate) fn of_finding(finding: Finding) -> Self {
        let mut builder = SegmentBuilder::new(finding.span);
        builder.add_finding(finding);
        builder.finish(Vec::new())
    }

    /// Puts the strictest first, and drops what two checks both found.
    pub(crate) fn sort_findings(&mut self) {
        self.findings.sort_by_key(|finding| Reverse(finding.rank()));
        let mut seen = BTreeSet::new();
        self.findings.retain(|finding| seen.insert((finding.argument, finding.span.start, finding.text.clone())));
    }

    /// Whether, once approved, it may do more than its verdict has seen.
    pub(crate) fn leaves_effects_open(&self) -> bool {
        self.findings.iter().any(|finding| finding.reason.leaves_effects_open() && !finding.is_contained)
    }

    /// Whether no allow rule covers its program, whatever else is wrong with it.
    pub(crate) fn is_unlisted(&self) -> bool {
        self.findings.iter().any(|finding| finding.origin == Origin::Program)
    }

    /// The same segment, for a text in which `relocate` gives each span's place.
    pub(crate) fn relocated(self, relocate: impl Fn(Span) -> Span) -> Segment<'static> {
        let owned = |text: Cow<str>| Cow::Owned(text.into_owned());
        let mut findings = self.findings;
        for finding in &mut findings {
            finding.span = relocate(finding.span);
        }
        Segment {
            span: relocate(self.span),
            argv: self.argv.into_iter().map(owned).collect(),
            findings,
            allowed_by: self.allowed_by.map(|by| AllowedBy { rule: owned(by.rule), source: owned(by.source), ..by }),
            suggestion: self.suggestion,
            places: self.places,
            fit: self.fit,
            joins_stage: self.joins_stage,
        }
    }

    /// Where it stands in the command, in bytes.
    pub fn span(&self) -> Range<usize> {
        self.span.start..self.span.end
    }

    /// The part of it that decided, such as one flag.
    pub fn focus(&self) -> Range<usize> {
        self.findings.first().map_or(self.span(), Finding::span)
    }

    /// Its words after expansion. A word whose value is not known stands as written.
    pub fn argv(&self) -> impl Iterator<Item = &str> {
        self.argv.iter().map(|word| &**word)
    }

    /// Where it runs, such as `host web1:22` and then `container db`. It is empty for this machine.
    pub fn site(&self) -> &[String] {
        self.places.as_ref().map_or(&[], |places| &places.site)
    }

    /// The hosts, pods and containers that its arguments name, in the same form.
    pub fn destinations(&self) -> &[String] {
        self.places.as_ref().map_or(&[], |places| &places.destinations)
    }

    pub(crate) fn noted(&self) -> &[Noted] {
        self.places.as_ref().map_or(&[], |places| &places.facts)
    }

    /// Where it lands, if the context asked for that to be noted.
    #[doc(hidden)]
    pub fn facts(&self) -> impl Iterator<Item = (Fact, &str)> {
        self.noted().iter().map(|noted| (noted.fact, noted.value.as_str()))
    }

    /// Whether it changes things in a context or a profile that is not known, if the context asked for facts.
    #[doc(hidden)]
    pub fn is_adrift(&self) -> bool {
        self.places.as_ref().is_some_and(|places| places.is_adrift)
    }

    /// All that keeps it from being allowed, the strictest first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Whether it is `ask` only for what the workspace's sandbox deals with.
    pub fn is_contained(&self) -> bool {
        !self.findings.is_empty() && self.findings.iter().all(Finding::is_contained)
    }

    /// What it gets on its own.
    pub fn decision(&self) -> Decision {
        self.findings.first().map_or(Decision::Allow, Finding::decision)
    }

    /// Why.
    pub fn reason(&self) -> Reason {
        self.findings.first().map_or(Reason::AllowRule, Finding::reason)
    }

    /// The rule that decided, if one did.
    pub fn rule(&self) -> Option<&str> {
        match &self.allowed_by {
            Some(by) => Some(&by.rule),
            None => Some(&self.findings.first()?.rule.as_ref()?.text),
        }
    }

    /// The file or built-in list that the rule is from.
    pub fn source(&self) -> Option<&str> {
        match &self.allowed_by {
            Some(by) => Some(&by.source),
            None => Some(&self.findings.first()?.rule.as_ref()?.source),
        }
    }

    /// One line on what was found.
    pub fn explanation(&self) -> Cow<'_, str> {
        match (self.findings.first(), &self.allowed_by) {
            (Some(finding), _) => finding.explanation().into(),
            (None, Some(AllowedBy { rule, source, .. })) => format!("`{rule}` is allowed by {source}").into(),
            (None, None) => "it runs no program".into(),
        }
    }

    /// What to do instead.
    pub fn advice(&self) -> Option<&str> {
        self.findings.first()?.advice()
    }
}
