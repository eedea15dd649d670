//! What an executor is given. Only a verdict can make one.

use std::collections::BTreeSet;
use std::ffi::OsString;

use crate::context::Context;
use crate::decision::{Decision, Reason};
use crate::facts::{Basis, Noted};
use crate::finding::{Finding, Remedy};
use crate::judge::{Folders, Judge};
use crate::plan::{Action, Arg, Block, Redirect, Stage, ValueKind};
use crate::profile::{Confinement, Profile};
use crate::segment::{Fit, Segment};
use crate::verdict::Verdict;
use crate::workspace::OUTSIDE_MARK;

/// Why a command does not run after all.
pub const OUT_OF_DATE: &str = "the context, profile or branch has changed since the command was judged; try it again";

/// A command that was allowed, or approved by a person.
#[derive(Debug)]
pub struct Vetted<'a> {
    verdict: Verdict<'a>,
    /// The findings that the person saw: where each one's segment starts, and its reason.
    approved: BTreeSet<(usize, Reason)>,
    is_sent_outside: bool,
    /// The person saw where it lands, so each of its facts is pinned, and not only those that rules have tested.
    pins_all: bool,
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
    /// For each of the step's redirects, the rights with which its file is opened.
    pub redirects: Vec<Confinement>,
}

impl<'a> Vetted<'a> {
    /// Takes a verdict of `allow`, or one that a person approved. A deny is given back: no approval overrides it.
    pub fn approved(verdict: Verdict<'a>) -> Result<Self, Verdict<'a>> {
        if verdict.decision() == Decision::Deny {
            return Err(verdict);
        }
        let mut approved = BTreeSet::new();
        for segment in &verdict.segments {
            // What was to be contained has not been approved for running any other way.
            let seen = segment.findings.iter().filter(|finding| !finding.is_contained);
            for finding in seen {
                approved.insert((segment.span.start, finding.reason));
                // An ask rule that only might match may be certain by the time that the stage starts.
                approved.extend(finding.rule.as_ref().map(|_| (segment.span.start, Reason::AskRule)));
            }
        }
        Ok(Vetted { is_sent_outside: verdict.command.contains(OUTSIDE_MARK), verdict, approved, pins_all: false })
    }

    /// Holds each program to all the facts that its segment has noted.
    #[must_use]
    pub fn pinning_all(self, pins_all: bool) -> Self {
        Vetted { pins_all, ..self }
    }

    /// Whether a setting has changed since the verdict, and some part that goes by it cannot be held to its old value.
    /// This is to be asked before the first step.
    pub fn is_out_of_date(&self, context: &Context) -> bool {
        if self.pins_all && self.verdict.segments.iter().any(Segment::is_adrift) {
            return context.files.is_some_and(|files| files.have_settings_changed());
        }
        self.plan().is_none() && self.leans_on_old_setting(context)
    }

    fn leans_on_old_setting(&self, context: &Context) -> bool {
        self.verdict.segments.iter().flat_map(Segment::noted).any(|noted| self.must_hold(noted))
            && context.files.is_some_and(|files| files.have_settings_changed())
    }

    fn must_hold(&self, noted: &Noted) -> bool {
        matches!(noted.basis, Basis::Setting | Basis::LooseSetting) && (noted.is_tested || self.pins_all)
    }

    /// The settings that a step, as it is about to start, shares with its verdict. One that the verdict did not know is
    /// left to the program, since the command itself may have set it.
    fn settings_of<'s>(&self, segments: &'s [Segment]) -> Vec<&'s Noted> {
        let mut settings = Vec::new();
        for segment in segments.iter().filter(|segment| !segment.noted().is_empty()) {
            let judged = || self.verdict.segments.iter().filter(|it| it.span == segment.span).flat_map(Segment::noted);
            let was_judged = |now: &&Noted| judged().any(|then| then.fact == now.fact && then.value == now.value);
            settings.extend(segment.noted().iter().filter(|now| self.must_hold(now)).filter(was_judged));
        }
        settings
    }

    /// Whether some part of it runs, or opens a file, in the workspace's sandbox.
    pub fn has_contained_part(&self) -> bool {
        self.verdict.segments.iter().flat_map(Segment::findings).any(Finding::is_contained)
    }

    /// Whether some program in it is meant to run the workspace's code.
    pub fn runs_workspace_code(&self) -> bool {
        self.verdict.segments.iter().any(runs_workspace_code)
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
        let mut judge = Judge::new(rulebook, script, context);
        judge.is_sent_outside = self.is_sent_outside;
        let (segments, plan) = judge.judge();
        let is_approved =
            |it: &Finding| it.is_contained || self.approved.iter().any(|(_, reason)| *reason == it.reason);
        let passes = plan.is_some() && segments.iter().flat_map(Segment::findings).all(is_approved);
        let verdict = Verdict::conclude(rulebook, script, segments, plan);
        if !passes {
            return Err(verdict);
        }
        Ok(Vetted { is_sent_outside: self.is_sent_outside, pins_all: self.pins_all, ..Vetted::approved(verdict)? })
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
        judge.is_sent_outside = self.is_sent_outside;
        let expanded = judge.own_part(stage, &Folders::Start).unwrap_or_else(|limit| {
            judge.past_limit(limit);
            None
        });
        judge.settle();
        let mut profile = judge.profile.unwrap_or_default();
        let mut passes = true;
        for segment in &judge.segments {
            for finding in segment.findings.iter().filter(|finding| !finding.is_contained) {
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
        let settings = self.settings_of(&judge.segments);
        let can_pin = |noted: &&Noted| noted.basis == Basis::Setting && noted.pin.is_some();
        if !settings.iter().all(can_pin) && self.leans_on_old_setting(context) {
            let finding = Finding::new(Decision::Deny, Reason::Dynamic, step.span, OUT_OF_DATE);
            return Err(Verdict::conclude(rulebook, command, vec![Segment::of_finding(finding)], None));
        }
        if let Some(files) = context.files.filter(|_| judge.trail.is_disturbed) {
            files.forget_settings();
        }
        let findings = || judge.segments.iter().flat_map(Segment::findings);
        if findings().any(|finding| finding.is_contained && finding.remedy == Remedy::Contain) {
            let is_git = judge.segments.iter().any(|segment| segment.fit == Fit::Git);
            profile.confinement = if is_git { Confinement::Git } else { Confinement::Contained };
        }
        profile.runs_workspace_code = judge.segments.iter().any(runs_workspace_code);
        let rights_of = |redirect: &Redirect| {
            let mut own = findings().filter(|finding| finding.span == redirect.span).peekable();
            match own.peek() {
                None => Confinement::Read,
                Some(_) => {
                    if own.all(Finding::is_contained) {
                        Confinement::Contained
                    } else {
                        Confinement::None
                    }
                }
            }
        };
        let redirects = step.redirects.iter().map(rights_of).collect();
        let Action::Call(call) = &step.action else { return Ok(Launch { redirects, ..Launch::default() }) };
        let value = |arg: &Arg| match &arg.kind {
            ValueKind::Bytes(bytes) => (**bytes).clone(),
            _ => arg.value(status).into_owned().into(),
        };
        let mut args: Vec<OsString> = expanded.as_deref().unwrap_or(&call.args).iter().map(value).collect();
        if let Some((flag, following)) = profile.session_flag.take() {
            args.insert(args.len().saturating_sub(following), flag.into());
        }
        // Launchers pass on the end of their arguments, so a pin goes just after the name of the innermost program.
        let pinned = judge
            .segments
            .iter()
            .find(|segment| segment.site().is_empty() && segment.noted().iter().any(|it| it.pin.is_some()));
        let following = pinned.map_or(0, |segment| segment.argv.len().saturating_sub(1));
        for Noted { pin, value, .. } in settings.into_iter().filter(can_pin) {
            match pin.as_deref().unwrap_or_default() {
                flag if flag.starts_with('-') => {
                    args.insert(args.len().saturating_sub(following), format!("{flag}={value}").into())
                }
                variable => profile.settings.push((variable.to_owned(), value.clone())),
            }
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
            redirects,
        })
    }
}

fn runs_workspace_code(segment: &Segment) -> bool {
    matches!(segment.fit, Fit::Code | Fit::LetOut)
}

fn refused(mut segments: Vec<Segment>) -> Vec<Segment> {
    segments.retain(|segment| segment.decision() != Decision::Allow);
    segments
}
