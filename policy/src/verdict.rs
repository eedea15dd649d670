//! The answer to "may this run?", and why.

use std::collections::BTreeSet;

use crate::decision::{Decision, Reason};
use crate::facts::{Basis, Fact, Facts};
use crate::finding::Finding;
use crate::plan::Block;
use crate::rulebook::{Modes, Rulebook};
use crate::segment::Segment;

/// The judgement of a whole command: the strictest of its segments'. It serialises to vetsh's verdict JSON.
#[derive(Debug)]
pub struct Verdict<'a> {
    pub(crate) rulebook: &'a Rulebook,
    pub(crate) command: &'a str,
    pub(crate) segments: Vec<Segment<'a>>,
    /// `None` if only bash can run the command.
    pub(crate) plan: Option<Block<'a>>,
}

impl<'a> Verdict<'a> {
    /// Every kind of verdict ends here, so this is the one place where `confirm_all` and `deny_asks` take effect.
    pub(crate) fn conclude(
        rulebook: &'a Rulebook,
        command: &'a str,
        mut segments: Vec<Segment<'a>>,
        plan: Option<Block<'a>>,
    ) -> Self {
        let modes = &rulebook.modes;
        if modes.confirm_all || modes.deny_asks {
            for segment in &mut segments {
                apply_modes(modes, segment);
            }
        }
        Verdict { rulebook, command, segments, plan }
    }

    /// What to do with the command.
    pub fn decision(&self) -> Decision {
        self.segments.iter().map(Segment::decision).max().unwrap_or(Decision::Allow)
    }

    /// Whether it is an `ask` that vetsh would run unasked, in the workspace's sandbox. Any other caller must ask.
    pub fn is_contained(&self) -> bool {
        self.deciding_segment().is_some_and(Segment::is_contained)
    }

    /// Whether it is an `ask` that does not run until a person approves it.
    #[doc(hidden)]
    pub fn needs_person(&self) -> bool {
        self.decision() == Decision::Ask && !self.is_contained()
    }

    /// Why.
    pub fn reason(&self) -> Reason {
        self.deciding_segment().map_or(Reason::AllowRule, Segment::reason)
    }

    /// Each simple command in the order that it would run, with loops unrolled and launchers seen through.
    pub fn segments(&self) -> &[Segment<'a>] {
        &self.segments
    }

    /// The first of the strictest segments. There is none in a command that runs nothing.
    pub fn deciding_segment(&self) -> Option<&Segment<'a>> {
        self.segments.iter().rev().max_by_key(|segment| segment.findings.first().map(Finding::rank))
    }

    /// The reason in words, with what to do instead. Written for a model to act on.
    pub fn message(&self) -> String {
        let Some(segment) = self.deciding_segment() else { return "the command runs no program".into() };
        if segment.decision() == Decision::Allow && self.segments.len() > 1 {
            return "every part of the command is allowed".into();
        }
        if segment.is_contained() {
            return [&segment.explanation(), "; vetsh runs it unasked, in the workspace's sandbox"].concat();
        }
        // Advice about a doubt would suggest that nothing else is in the way.
        if segment.reason() == Reason::Dynamic
            && segment.findings.first().is_some_and(|first| first.decision == Decision::Ask && !first.is_grave)
            && let Some(grave) =
                self.segments.iter().flat_map(Segment::findings).find(|it| it.is_grave && !it.is_contained)
        {
            return [grave.explanation(), "; besides, ", &segment.explanation()].concat();
        }
        match segment.advice() {
            Some(advice) => [&segment.explanation(), "; ", advice].concat(),
            None => segment.explanation().into_owned(),
        }
    }

    /// Whether it is allowed, and no program in it does more than read.
    #[doc(hidden)]
    pub fn only_reads(&self) -> bool {
        let is_read = |segment: &Segment| segment.allowed_by.as_ref().is_none_or(|by| by.is_read);
        self.decision() == Decision::Allow && self.segments.iter().all(is_read)
    }

    /// The facts that, if they were supplied, would let the command be judged as it was. Of those that its own
    /// arguments give, a fact is here only if they all agree.
    #[doc(hidden)]
    pub fn facts(&self) -> Facts {
        let mut facts = Facts::default();
        for fact in Fact::ALL {
            let all = || self.segments.iter().flat_map(Segment::noted).filter(|noted| noted.fact == fact);
            let is_implied = all().any(|noted| noted.basis != Basis::Command);
            let mut values =
                all().filter(|noted| !is_implied || noted.basis != Basis::Command).map(|noted| &noted.value);
            let first = values.next();
            facts.set(fact, first.filter(|first| values.all(|other| other == *first)).cloned());
        }
        facts
    }

    /// The narrowest allow rules that would turn an `ask` into `allow`. Empty if no rules can.
    pub fn suggested_prefixes(&self) -> Vec<&str> {
        let (mut prefixes, mut seen) = (Vec::new(), BTreeSet::new());
        for segment in self.segments.iter().filter(|it| it.decision() != Decision::Allow && !it.is_contained()) {
            let Some(prefix) = segment.suggestion.as_deref() else { return Vec::new() };
            if seen.insert(prefix) {
                prefixes.push(prefix);
            }
        }
        prefixes
    }
}

/// With both modes set, what `confirm_all` would ask about is denied.
fn apply_modes(modes: &Modes, segment: &mut Segment) {
    // Under either mode, no rule turns an `ask` into `allow`.
    segment.suggestion = None;
    if modes.confirm_all && segment.findings.iter().all(Finding::is_contained) {
        let text = "this policy asks before every command";
        segment.findings.insert(0, Finding::new(Decision::Ask, Reason::AskRule, segment.span, text));
    }
    if modes.deny_asks && segment.decision() == Decision::Ask {
        for finding in segment.findings.iter_mut().filter(|finding| !finding.is_contained) {
            finding.decision = Decision::Deny;
            // Nobody can.
            finding.advice.take_if(|advice| advice.contains("approve"));
            finding.text.push_str(", and this policy never asks");
        }
    }
}
