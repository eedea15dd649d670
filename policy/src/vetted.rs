//! What an executor is given. Only a verdict can make one.

use std::collections::BTreeSet;
use std::ffi::OsString;

use crate::context::Context;
use crate::decision::{Decision, Reason};
use crate::finding::Finding;
use crate::judge::{Folders, Judge};
use crate::plan::{Action, Arg, Block, Stage, ValueKind};
use crate::profile::{Confinement, Profile};
use crate::segment::Segment;
use crate::verdict::Verdict;

/// A command that was allowed, or approved by a person.
#[derive(Debug)]
pub struct Vetted<'a> {
    verdict: Verdict<'a>,
    /// The findings that the person saw: where each one's segment starts, and its reason.
    approved: BTreeSet<(usize, Reason)>,
}

/// A step that passed vetting as things stand now.
#[derive(Debug, Default)]
pub struct Launch {
    /// The program and its arguments, with globs expanded. Empty unless the step is a call.
    pub args: Vec<OsString>,
    /// The assignments in front of the program.
    pub env: Vec<(String, String)>,
    /// What it needs.
    pub profile: Profile,
    /// It is a shell with this script, whose programs need different things, and so are to be started one by one.
    pub script: Option<String>,
    /// A person has approved one of its redirects, which may therefore open what the sandbox withholds.
    pub has_approved_redirect: bool,
}

impl<'a> Vetted<'a> {
    /// Takes a verdict of `allow`, or one that a person approved. A deny is given back: no approval overrides it.
    pub fn approved(verdict: Verdict<'a>) -> Result<Self, Verdict<'a>> {
        if verdict.decision() == Decision::Deny {
            return Err(verdict);
        }
        let mut approved = BTreeSet::new();
        for segment in &verdict.segments {
            approved.extend(segment.findings.iter().map(|finding| (segment.span.start, finding.reason)));
        }
        Ok(Vetted { verdict, approved })
    }

    /// The verdict that it was made from.
    pub fn verdict(&self) -> &Verdict<'a> {
        &self.verdict
    }

    /// Gives the verdict back.
    pub fn into_verdict(self) -> Verdict<'a> {
        self.verdict
    }

    /// The command as it was given.
    pub fn text(&self) -> &'a str {
        self.verdict.command
    }

    /// The steps, or `None` for an approved command that only bash can run.
    pub fn plan(&self) -> Option<&Block<'a>> {
        self.verdict.plan.as_ref()
    }

    /// Vets the script that a [`Launch`] has given, whose findings have all been approved.
    ///
    /// # Errors
    ///
    /// The verdict on it, if it has a finding of a kind that nobody approved.
    pub fn script<'s>(&self, script: &'s str, context: &Context) -> Result<Vetted<'s>, Verdict<'s>>
    where
        'a: 's,
    {
        let rulebook = self.verdict.rulebook;
        let (segments, plan) = Judge::new(rulebook, script, context).judge();
        let is_approved = |finding: &Finding| self.approved.iter().any(|(_, reason)| *reason == finding.reason);
        let passes = plan.is_some() && segments.iter().flat_map(Segment::findings).all(is_approved);
        let verdict = Verdict::conclude(rulebook, script, segments, plan);
        if passes { Vetted::approved(verdict) } else { Err(verdict) }
    }

    /// Vets one step again just before it starts, with globs, links and `$?` as they are now.
    ///
    /// # Errors
    ///
    /// The verdict on the step, if it has a finding that nobody approved.
    pub fn launch(&self, stage: Stage<'_, 'a>, status: u8, context: &Context) -> Result<Launch, Verdict<'a>> {
        let step = stage.step;
        let Verdict { rulebook, command, .. } = self.verdict;
        let mut judge = Judge::new(rulebook, command, context);
        judge.profile = Some(Profile::default());
        let expanded = judge.own_part(stage, &Folders::Start).unwrap_or_else(|limit| {
            judge.past_limit(limit);
            None
        });
        judge.settle_exposures();
        let mut profile = judge.profile.unwrap_or_default();
        let mut passes = true;
        for segment in &judge.segments {
            for finding in &segment.findings {
                passes &=
                    finding.decision == Decision::Ask && self.approved.contains(&(segment.span.start, finding.reason));
            }
            // An approval for a mere read that no rule lists leaves it a read. These may need what the sandbox withholds.
            if segment.leaves_effects_open() {
                profile.confinement = Confinement::None;
            }
        }
        if !passes {
            return Err(Verdict::conclude(rulebook, command, refused(judge.segments), None));
        }
        let is_of_redirect = |finding: &Finding| step.redirects.iter().any(|redirect| redirect.span == finding.span);
        let has_approved_redirect = judge.segments.iter().flat_map(Segment::findings).any(is_of_redirect);
        let Action::Call(call) = &step.action else { return Ok(Launch { has_approved_redirect, ..Launch::default() }) };
        let value = |arg: &Arg| match &arg.kind {
            ValueKind::Bytes(bytes) => (**bytes).clone(),
            _ => arg.value(status).into_owned().into(),
        };
        let mut args: Vec<OsString> = expanded.as_deref().unwrap_or(&call.args).iter().map(value).collect();
        if let Some((flag, following)) = profile.session_flag.take() {
            args.insert(args.len().saturating_sub(following), flag.into());
        }
        Ok(Launch {
            args,
            env: call
                .env
                .iter()
                .map(|variable| (variable.name.clone(), variable.value.value(status).into_owned()))
                .collect(),
            profile,
            script: judge.split_script,
            has_approved_redirect,
        })
    }
}

fn refused(mut segments: Vec<Segment>) -> Vec<Segment> {
    segments.retain(|segment| segment.decision() != Decision::Allow);
    segments
}
