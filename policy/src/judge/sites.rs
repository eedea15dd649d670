//! Commands that run on another site: a host, a pod or a container.
//!
//! They are judged by the same rules as here, with three differences. Nothing is known of the site's files. Only reads
//! cross, unless a rule names both the site and the command. And since a person may approve anything there that no
//! rule denies, the other findings only ask.

use std::borrow::Cow;
use std::sync::Arc;

use super::conditions::Missed;
use super::input::Stdin;
use super::landing::Landing;
use super::{Folders, Judge, rule_text};
use crate::args::{FarPart, Invocation, Value};
use crate::context::Context;
use crate::decision::{Decision, Reason};
use crate::facts::{self, Fact, Truth};
use crate::finding::{ASK_A_PERSON, Finding};
use crate::limits::Limit;
use crate::plan::{Arg, ValueKind};
use crate::profile::Confinement;
use crate::quote::quote;
use crate::rules::{Grant, RuleSource, Way};
use crate::segment::{AllowedBy, Segment};
use crate::spec::{Effect, Role};

/// The site that the judge is on, if it is not this machine.
#[derive(Clone, Default)]
pub(super) struct Far<'a> {
    /// The ways of the allow rules that lead here.
    pub allowing: Vec<&'a Way>,
    /// Those of deny and ask rules, each with whether it certainly leads here.
    pub restricting: Vec<(&'a Way, bool)>,
    /// The host that it is, and any on the way there. There is none for a pod or a container.
    pub hosts: Vec<String>,
    /// The entry of `reach` that covers the site.
    pub entry: Option<String>,
    /// Nothing opens the site to reads, so only what those allow rules name may run.
    pub is_closed: bool,
    /// What would open it.
    pub advice: Option<String>,
    /// One of those allow rules, which grants the way here.
    pub way_in: Option<&'a RuleSource>,
    /// The allow rule that names all that is to run here, word for word.
    whole_rule: Option<&'a Arc<RuleSource>>,
}

/// A command's step onto another site.
pub(super) struct Crossing<'a> {
    pub far: Far<'a>,
    /// The index of the first argument that is part of what runs there.
    start: usize,
    is_script: bool,
}

impl<'a> Judge<'a, '_> {
    /// What the allow rules that hold on this site grant.
    pub(super) fn grant(&self, landing: &Landing, missed: &Missed<'a>) -> Result<Grant<'a>, Limit> {
        let Landing { invocation, site, .. } = *landing;
        let holds = |rule: &'a RuleSource| match landing.holds(rule) {
            Truth::Yes => true,
            truth => {
                // The text settles ties, so that the order of rules never shows.
                let key = |rule: &RuleSource| (rule.text.clone(), rule.conditions.to_string());
                missed.set(missed.get().filter(|(other, _)| key(other) > key(rule)).or(Some((rule, truth))));
                false
            }
        };
        let Some(far) = &self.far else { return self.rulebook.rules.grant(invocation, site, &holds) };
        let mut best = Grant::default();
        for way in &far.allowing {
            // A rule's conditions were tested on the way here.
            let grant = way.inner.grant(invocation, site, &|_| true)?;
            let rank = |grant: &Grant<'a>| {
                (
                    grant.rule.map(|_| invocation.added_effects.iter().all(|it| grant.names(it))),
                    grant.rule.map(|rule| &rule.text),
                )
            };
            if rank(&grant) > rank(&best) {
                best = grant;
            }
        }
        let goes_somewhere = invocation.command.is_some_and(|command| command.has_destination);
        let is_read = invocation.effect == Some(Effect::Read) || goes_somewhere;
        if best.rule.is_none() && !far.is_closed && is_read && invocation.added_effects.is_empty() {
            return self.rulebook.rules.grant(invocation, site, &holds);
        }
        Ok(best)
    }

    /// Finds the rules that lead to the site.
    pub(super) fn crossing(
        &self,
        part: FarPart,
        advice: Option<String>,
        landing: &Landing,
    ) -> Result<Crossing<'a>, Limit> {
        let site = landing.site;
        let mut far = Far { advice, ..Far::default() };
        if self.minds_facts()
            && let facts::Value::Known(hosts, _) = landing.value(Fact::Host)
        {
            far.hosts = hosts.into_iter().map(Cow::into_owned).collect();
        }
        let here = self.far.as_ref();
        let own = || self.rulebook.rules.ways_to(part.target);
        // A rule for a container on this machine says nothing of one with that name elsewhere.
        let allowing: Vec<_> = match here {
            Some(here) => here.allowing.iter().flat_map(|way| way.inner.ways_to(part.target)).collect(),
            None => own().collect(),
        };
        let mut restricting: Vec<_> = own().map(|way| (way, true)).collect();
        for (way, is_certain) in here.iter().flat_map(|here| &here.restricting) {
            restricting.extend(way.inner.ways_to(part.target).map(|way| (way, *is_certain)));
        }
        rule_text::read_args(self.rulebook, part.way, |outer, _| {
            for way in allowing {
                let grant = way.outer.grant(outer, site, &|rule| landing.holds(rule) == Truth::Yes)?;
                if grant.rule.is_some() && outer.added_effects.iter().all(|added| grant.names(added)) {
                    far.allowing.push(way);
                    far.way_in = far.way_in.into_iter().chain(grant.rule).max_by_key(|rule| &rule.text);
                }
            }
            for (way, is_certain) in restricting {
                way.outer.restrictions(outer, site, |found| match landing.holds(found.rule) {
                    Truth::Yes => far.restricting.push((way, is_certain && found.is_certain)),
                    Truth::Unknown(..) => far.restricting.push((way, false)),
                    Truth::No(_) => {}
                })?;
            }
            Ok::<_, Limit>(())
        })?;
        // A rule does not name what a shell there would read from its input.
        if part.words.iter().all(Arg::is_literal) && matches!(self.stdin, Stdin::Inherited) {
            let text = part.text();
            far.whole_rule = far.allowing.iter().filter_map(|way| way.scripts.get(&text)).max_by_key(|rule| &rule.text);
        }
        Ok(Crossing { far, start: part.start, is_script: part.is_script })
    }

    /// Judges what runs on the far site. The segment of the command that goes there is the last so far.
    pub(super) fn cross(
        &mut self,
        args: &[Arg<'a>],
        invocation: &Invocation,
        crossing: Crossing<'a>,
        grant: &Grant,
    ) -> Result<(), Limit> {
        let Crossing { mut far, start, is_script } = crossing;
        let outer = self.segments.len() - 1;
        let is_granted = grant.rule.is_some() && invocation.added_effects.iter().all(|added| grant.names(added));
        // With no way in at all, the outer command has the finding, and each read there need not repeat it.
        far.is_closed = far.way_in.is_some() && far.entry.is_none() && !is_granted;
        let whole_rule = far.whole_rule;
        let mut inner = Judge {
            budget: self.budget,
            depth: self.depth + 1,
            is_launched: !is_script,
            is_run_here: self.is_run_here,
            is_for_template: self.is_for_template,
            reads_subshells: true,
            stdin: self.stdin_across(invocation),
            far: Some(far),
            trail: std::mem::take(&mut self.trail),
            ..Judge::new(self.rulebook, self.source, &Context::FAR)
        };
        let mut folders = if is_script { Folders::home() } else { Folders::Start };
        for to in invocation.flags.iter().filter(|flag| flag.role == Role::Chdir).filter_map(|flag| flag.value) {
            folders = folders.moved(to.text, to.arg.is_literal(), &Context::FAR);
        }
        let words = args.get(start..).unwrap_or_default();
        if words.is_empty() {
            inner.script_on_input(Role::ShScript, &folders)?;
        } else if is_script {
            let values: Vec<_> = words.iter().map(|word| Value::whole(word, 0)).collect();
            inner.inner_script(&values, Role::ShScript, &folders)?;
        } else {
            inner.inner_call(&[], words, &folders)?;
        }
        (self.budget, self.trail) = (inner.budget, inner.trail);

        let name = self.segments.get(outer).and_then(|segment| segment.destinations().last().cloned());
        self.budget.spend(0, name.as_ref().map_or(0, String::len).saturating_mul(inner.segments.len()))?;
        self.segments.reserve(inner.segments.len());
        for mut segment in inner.segments {
            segment.places.get_or_insert_default().site.insert(0, name.clone().unwrap_or("another site".into()));
            soften(&mut segment, whole_rule);
            self.segments.push(segment);
        }
        for mut exposure in inner.exposures.into_iter().filter(|_| whole_rule.is_none()) {
            exposure.segment += outer + 1;
            self.exposures.push(exposure);
        }
        self.conclude_crossing(outer, args);
        Ok(())
    }

    fn stdin_across(&self, invocation: &Invocation) -> Stdin<'a> {
        match &self.stdin {
            // A terminal would edit the text, and ssh would act on the escapes in it.
            Stdin::Text(_) if invocation.has_any(&["-t", "--tty", "-it"]) => self.stdin.shared(),
            // If it passes the script on, it has a finding of its own.
            Stdin::Script => Stdin::Inherited,
            other => other.clone(),
        }
    }

    /// Makes the outer command as much of a read as what it runs, and gives all the segments one suggestion.
    fn conclude_crossing(&mut self, outer: usize, args: &[Arg]) {
        let Some(segments) = self.segments.get_mut(outer..) else { return };
        let is_read =
            |segment: &Segment| segment.findings.is_empty() && segment.allowed_by.as_ref().is_none_or(|by| by.is_read);
        if !segments.iter().skip(1).all(is_read) {
            if let Some(profile) = &mut self.profile {
                profile.confinement = Confinement::None;
            }
            if let Some(by) = segments.first_mut().and_then(|segment| segment.allowed_by.as_mut()) {
                by.is_read = false;
            }
        }
        let can_be_named = self.far.is_none()
            && matches!(self.stdin, Stdin::Inherited)
            && args.iter().all(|arg| arg.kind == ValueKind::Literal && !arg.text.contains(char::is_control))
            && segments.first().is_some_and(|first| first.findings.iter().all(|finding| finding.is_grantable))
            && segments.iter().skip(1).flat_map(Segment::findings).all(is_lifted_by_name);
        let rule = can_be_named.then(|| args.iter().map(|arg| quote(&arg.text)).collect::<Vec<_>>().join(" "));
        for segment in segments.iter_mut().filter(|segment| !segment.findings.is_empty()) {
            segment.suggestion.clone_from(&rule);
        }
    }
}

/// Whether a rule that names the whole far command grants this.
fn is_lifted_by_name(finding: &Finding) -> bool {
    match finding.reason {
        Reason::Unlisted | Reason::Credentials | Reason::UnsafeArgument => true,
        Reason::Dynamic => finding.is_grantable,
        Reason::AllowRule | Reason::AskRule | Reason::DenyRule => false,
        Reason::Syntax | Reason::Subshell | Reason::Privilege | Reason::Limit => false,
    }
}

fn soften<'a>(segment: &mut Segment<'a>, whole_rule: Option<&'a Arc<RuleSource>>) {
    if let Some(rule) = whole_rule.filter(|_| !segment.findings.is_empty()) {
        segment.findings.retain(|finding| !is_lifted_by_name(finding));
        if segment.findings.is_empty() {
            let (rule, source) = (rule.text.as_str().into(), (*rule.source).into());
            segment.allowed_by = Some(AllowedBy { rule, source, is_read: false });
        }
    }
    for finding in &mut segment.findings {
        if finding.decision == Decision::Deny && !matches!(finding.reason, Reason::DenyRule | Reason::Limit) {
            finding.decision = Decision::Ask;
            finding.text = finding.text.replace("which is never allowed", "which no rule allows");
            finding.advice.take_if(|advice| advice.contains("must run it"));
            finding.advice.get_or_insert(ASK_A_PERSON.into());
        }
    }
    segment.sort_findings();
}
