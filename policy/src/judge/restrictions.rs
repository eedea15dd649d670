//! Deny and ask rules, for each way in which a command can be written.

use std::fmt::Write;

use super::Judge;
use super::landing::Landing;
use crate::args::{Invocation, Operand};
use crate::decision::{Decision, Reason};
use crate::facts::{Fact, Truth, Value};
use crate::finding::{ASK_A_PERSON, Finding, Origin};
use crate::limits::Limit;
use crate::plan::Arg;
use crate::programs::is_privileged;
use crate::quote::shown;
use crate::rulebook::Rulebook;
use crate::rules::{Restriction, RuleSource, Rules, Side, Way};
use crate::segment::SegmentBuilder;
use crate::spec::{Effect, Name};
use crate::syntax::Span;
use crate::{ascii, path};

/// Each reading is another pass over all the arguments.
const MAX_READINGS: usize = 32;
const USUAL_MESSAGE_BYTES: usize = 160;

/// How far a match of some reading can be trusted.
#[derive(Clone, Copy)]
struct Reading {
    is_certain: bool,
    /// It is as another program, to which a rule against that whole program need not apply.
    is_other_program: bool,
    /// It is of a command inside an operand, whose facts are not those of the call.
    is_wrapped: bool,
}

struct Search<'r, 's, 'l, 'x> {
    rulebook: &'r Rulebook,
    landing: &'s Landing<'l, 'x>,
    /// The ways of the rules that name the site, each with whether it certainly leads there.
    ways: &'s [(&'r Way, bool)],
    /// The `also` entries that have been followed.
    followed: Vec<Vec<Name>>,
    readings: usize,
    /// With whether its conditions hold, which they may.
    strictest: Option<(Restriction<'r>, Truth)>,
}

impl Judge<'_, '_> {
    pub(super) fn restrictions(&self, landing: &Landing, builder: &mut SegmentBuilder) -> Result<(), Limit> {
        let Landing { invocation, env, .. } = *landing;
        for operand in invocation.operands.iter().filter(|_| invocation.may_start_others()) {
            if let Some(name) =
                commands_in(operand.value.text).filter_map(|mut words| words.next()).find(|it| is_privileged(it))
            {
                let text = format!("{} may be started here, to raise privileges", shown(name));
                builder.add_finding(
                    Finding::dynamic(operand.value.arg.span, text).with_argument(operand.value.at).for_a_person(),
                );
                break;
            }
        }
        if !self.rulebook.rules.has_restrictions() {
            return Ok(());
        }
        let ways = self.far.as_ref().map_or(&[][..], |far| &far.restricting);
        let mut search =
            Search { rulebook: self.rulebook, landing, ways, followed: Vec::new(), readings: 0, strictest: None };
        let as_written = Reading { is_certain: true, is_other_program: false, is_wrapped: false };
        match landing.spelled_out_push(self.rulebook) {
            Some(push) => search.read(&push, as_written)?,
            None => search.spellings(invocation, as_written)?,
        }
        search.wrapped_commands(invocation)?;
        let stays_here = invocation.effect == Some(Effect::Read) && invocation.added_effects.is_empty();
        if !stays_here && invocation.command.is_some_and(|command| command.has_destination) {
            search.hosts(invocation, &|name| self.client_variable(env, name));
        }
        if let Some((restriction, truth)) = search.strictest {
            builder.add_finding(restricted(restriction, truth, builder.span));
        } else if search.readings > MAX_READINGS {
            builder.add_finding(
                Finding::dynamic(builder.span, "it names too many restricted programs to judge each").for_a_person(),
            );
        }
        Ok(())
    }
}

impl<'r, 's> Search<'r, 's, '_, '_> {
    /// The policy's own rules and those for the site, each with whether they certainly hold here.
    fn rule_sets(&self) -> impl Iterator<Item = (&'r Rules, bool)> + use<'r, 's> {
        let of_site = self.ways.iter().map(|(way, is_certain)| (&way.inner, *is_certain));
        [(&self.rulebook.rules, true)].into_iter().chain(of_site)
    }

    fn spellings(&mut self, invocation: &Invocation, reading: Reading) -> Result<(), Limit> {
        for (index, (rules, holds_here)) in self.rule_sets().enumerate() {
            rules.restrictions(invocation, self.landing.site, |mut found| {
                found.is_certain &= holds_here && reading.is_certain;
                found.is_certain &= !(reading.is_other_program && found.is_for_whole_program);
                self.note(found, index > 0, reading.is_wrapped);
            })?;
        }
        for other in &invocation.other_spellings {
            if self.followed.iter().any(|words| words == other.words) {
                continue;
            }
            self.followed.push(other.words.to_vec());
            let is_same_program =
                other.words.first().map(|name| &**name) == invocation.words(Side::Restrict).first().copied();
            let is_other_program = reading.is_other_program || !is_same_program;
            self.read(
                &invocation.respelled(other),
                Reading { is_certain: reading.is_certain && other.is_certain, is_other_program, ..reading },
            )?;
        }
        Ok(())
    }

    fn hosts(&mut self, invocation: &Invocation, variable: &dyn Fn(&str) -> Option<String>) {
        for (index, (rules, holds_here)) in self.rule_sets().enumerate() {
            rules.host_restrictions(invocation, variable, |found| {
                self.note(Restriction { is_certain: found.is_certain && holds_here, ..found }, index > 0, false);
            });
        }
    }

    /// The conditions of a rule for the site were tested on the way there.
    fn note(&mut self, mut found: Restriction<'r>, is_for_site: bool, is_wrapped: bool) {
        let truth = match (is_for_site, is_wrapped) {
            (true, _) => Truth::Yes,
            (false, true) => holds_blindly(found.rule, || self.landing.trail.caller()),
            (false, false) => self.landing.holds(found.rule),
        };
        if matches!(truth, Truth::No(_)) {
            return;
        }
        found.is_certain &= truth == Truth::Yes;
        if self.strictest.is_none_or(|(old, _)| found.is_stricter_than(&old)) {
            self.strictest = Some((found, truth));
        }
    }

    /// A program that we cannot see through, such as `uv run`, may start the command that its operands spell.
    fn wrapped_commands(&mut self, invocation: &Invocation) -> Result<(), Limit> {
        let rulebook = self.rulebook;
        let is_restricted = |program: &str| {
            let name = path::base_name(program);
            rulebook.rules.restricts(rulebook.specs.get(name).map_or(name, |spec| spec.name()))
        };
        let reading = Reading { is_certain: false, is_other_program: true, is_wrapped: true };
        for Operand { value, .. } in invocation.operands.iter().filter(|_| invocation.may_start_others()) {
            if !value.text.contains(char::is_whitespace) {
                if is_restricted(value.text) {
                    self.read(invocation.args.get(value.at..).unwrap_or_default(), reading)?;
                }
                continue;
            }
            for words in commands_in(value.text).filter(|words| words.clone().next().is_some_and(is_restricted)) {
                self.read(&words.map(|word| Arg::literal(word, value.arg.span)).collect::<Vec<_>>(), reading)?;
            }
        }
        Ok(())
    }

    fn read(&mut self, args: &[Arg], reading: Reading) -> Result<(), Limit> {
        self.readings += 1;
        let Some(program) = args.first().filter(|_| self.readings <= MAX_READINGS) else { return Ok(()) };
        let mut invocation = Invocation::new(self.rulebook.specs.get(path::base_name(&program.text)), args);
        invocation.read();
        self.spellings(&invocation, reading)
    }
}

/// A rough reading of a word that may be a script, in any language: the words of each thing in it that may be a command.
fn commands_in(text: &str) -> impl Iterator<Item = std::str::SplitWhitespace<'_>> {
    let ends_command = |byte| matches!(byte, b';' | b'|' | b'&' | b'(' | b')' | b'`' | b'\n' | b'"' | b'\'');
    ascii::split_where(text, ends_command).map(str::split_whitespace)
}

/// Whether a rule holds for a command of which nothing is known but who gave it.
pub(super) fn holds_blindly<'v>(rule: &RuleSource, caller: impl Fn() -> Value<'v>) -> Truth {
    rule.conditions.hold(false, |fact| match fact {
        Fact::Caller => caller(),
        _ => Value::Unknown("vetsh cannot see how the program is started"),
    })
}

pub(super) fn restricted(Restriction { rule, is_certain, .. }: Restriction, truth: Truth, span: Span) -> Finding {
    let (prefix, source, conditions) = (shown(&rule.text), &rule.source, &rule.conditions);
    let text = |verb: &str| {
        let mut text = String::with_capacity(USUAL_MESSAGE_BYTES);
        let _ = write!(text, "{prefix} {verb} {source}{conditions}");
        if let Some(reason) = &rule.reason {
            text.extend([": ", reason]);
        }
        text
    };
    let finding = if let Truth::Unknown(fact, why) = truth {
        let text = format!("{}; the {fact} is not known, since {why}", text("is restricted by"));
        let advice = format!("name the {fact} in a plain command of its own, or {ASK_A_PERSON}");
        let advice = if fact == Fact::Caller { ASK_A_PERSON.to_owned() } else { advice };
        Finding { is_grave: true, origin: Origin::Fact, ..Finding::dynamic(span, text).with_advice(advice) }
    } else if !is_certain {
        let finding = Finding::dynamic(span, text("may match this command, and is restricted by"));
        let origin = if conditions.is_empty() { Origin::Shape } else { Origin::Fact };
        Finding { is_grave: true, origin, ..finding.with_advice(ASK_A_PERSON) }
    } else if rule.decision == Decision::Deny {
        let advice = rule.reason.is_none().then_some("do not try another spelling of it".into());
        Finding { advice, ..Finding::new(Decision::Deny, Reason::DenyRule, span, text("is denied by")) }
    } else {
        Finding::new(Decision::Ask, Reason::AskRule, span, text("needs approval under"))
    };
    Finding { rule: Some(rule.clone()), ..finding.for_a_person() }
}
