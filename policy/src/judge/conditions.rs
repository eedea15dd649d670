//! Rules with `when` and `unless`: whether they hold for a call, and what its segment records of its facts.

use std::cell::Cell;

use super::Judge;
use super::landing::{Landing, starts_with_words};
use crate::args::Invocation;
use crate::decision::Decision;
use crate::facts::{Fact, Noted, Truth, Value};
use crate::finding::{Finding, Origin};
use crate::plan::Assignment;
use crate::quote::shown;
use crate::rules::{RuleSource, Site};
use crate::segment::Segment;
use crate::spec::{Concern, Effect};
use crate::variables::is_harmless;

/// An allow rule that matches but for its conditions.
pub(super) type Missed<'a> = Cell<Option<(&'a RuleSource, Truth)>>;

impl Landing<'_, '_> {
    pub fn holds(&self, rule: &RuleSource) -> Truth {
        if rule.conditions.is_empty() {
            return Truth::Yes;
        }
        rule.conditions.hold(rule.decision == Decision::Allow, |fact| {
            self.note_tested(fact);
            self.value(fact)
        })
    }

    pub fn note_tested(&self, fact: Fact) {
        self.trail.tested.set(self.trail.tested.get() | 1 << fact as u8);
    }

    /// The facts that rules have tested, and those that say most about where this program acts.
    fn noted(&self) -> Vec<Noted> {
        let invocation = self.invocation;
        let mut noted = Vec::new();
        for fact in Fact::ALL {
            let is_tested = self.trail.tested.get() & 1 << fact as u8 != 0;
            let is_telling = match fact {
                Fact::Context | Fact::Namespace | Fact::Profile => self.source(fact).is_some(),
                Fact::Host => invocation.command.is_some_and(|command| command.has_destination),
                Fact::Branch => invocation.is_git() && invocation.changes_things(),
                Fact::Caller => false,
            };
            if !is_tested && !is_telling {
                continue;
            }
            let Value::Known(values, basis) = self.value(fact) else { continue };
            // The flag would show in the manifest that such a command prints.
            let would_show =
                fact == Fact::Namespace && (invocation.may_have("--dry-run") || invocation.may_have("--local"));
            let pin = self.source(fact).map(|source| source.pin.as_str()).filter(|pin| !pin.is_empty() && !would_show);
            for value in values {
                noted.push(Noted { fact, value: value.into_owned(), basis, is_tested, pin: pin.map(Into::into) });
            }
        }
        noted
    }

    /// Whether it changes things in a cluster or a cloud that cannot be named beforehand.
    fn is_adrift(&self) -> bool {
        if self.far.is_some() || !self.invocation.changes_things() {
            return false;
        }
        for fact in [Fact::Context, Fact::Profile] {
            if let Some(file) = self.source(fact).and_then(|source| source.file)
                && matches!(self.value(fact), Value::Unknown(_))
            {
                self.read_settings(file);
                return true;
            }
        }
        false
    }
}

impl<'a> Judge<'a, '_> {
    pub(super) fn minds_facts(&self) -> bool {
        self.rulebook.has_conditions || self.rulebook.restricts_git || self.trail.notes_facts()
    }

    pub(super) fn landing<'l, 'x>(
        &'l self,
        invocation: &'l Invocation<'x>,
        env: &'l [Assignment<'l>],
        site: Site<'l>,
    ) -> Landing<'l, 'x> {
        let far = self.far.as_ref().map(|far| &far.hosts[..]);
        let can_pin = self.has_arguments_of_stage && self.is_planned && !self.is_for_template;
        Landing { invocation, env, site, trail: &self.trail, far, can_pin }
    }

    /// Records the call's facts in its segment, and then what the call does to those of the calls after it.
    pub(super) fn note_facts(
        &mut self,
        invocation: &Invocation,
        env: &[Assignment],
        site: Site,
        missed: Option<(&RuleSource, Truth)>,
        segment: &mut Segment<'a>,
    ) {
        let landing = self.landing(invocation, env, site);
        if let Some((rule, truth)) = missed {
            explain_miss(&landing, rule, truth, segment);
        }
        if self.trail.notes_facts() {
            let (noted, is_adrift) = (landing.noted(), landing.is_adrift());
            if !noted.is_empty() || is_adrift {
                let places = segment.places.get_or_insert_default();
                (places.facts, places.is_adrift) = (noted, is_adrift);
            }
        }
        let is_tested = self.trail.tested.take() & !(1 << Fact::Caller as u8) != 0;
        if self.far.is_none() && !is_steady(invocation) {
            // A caller that runs the text itself holds no program to its facts.
            if self.trail.relies_in_pipeline && !self.is_run_here && !self.trail.is_disturbed {
                let text = "this runs at the same time as a command whose context or branch it could change";
                let finding = Finding::dynamic(segment.span, text).with_advice("run them one after the other");
                segment.findings.push(Finding { origin: Origin::Fact, ..finding.for_a_person() });
                (segment.allowed_by, segment.suggestion) = (None, None);
                segment.sort_findings();
            }
            self.trail.is_disturbed = true;
            self.trail.has_set_git |=
                invocation.is_git() && matches!(invocation.path.first(), Some(&("config" | "remote")));
        }
        self.trail.relies_in_pipeline |= is_tested;
        if self.far.is_none() && invocation.command.is_some_and(|command| command.launches) {
            self.trail.has_odd_variables |= invocation.has_any(&["--ignore-environment", "--unset"]);
            for variable in env {
                self.note_assignment(variable);
            }
        }
    }

    pub(super) fn note_assignment(&mut self, Assignment { name, value }: &Assignment) {
        if self.minds_facts() && self.far.is_none() && !is_harmless(name, &value.text) {
            self.trail.has_odd_variables |= self.rulebook.has_meaning(name);
            self.trail.assign(name);
        }
    }
}

/// Whether the call leaves every setting as it is.
fn is_steady(invocation: &Invocation) -> bool {
    let does_more = |concern| !matches!(concern, Concern::Reveals | Concern::ProtectedPath | Concern::Host);
    if invocation.added_effects.iter().any(|added| does_more(added.concern)) {
        return false;
    }
    matches!(invocation.effect, Some(Effect::Read | Effect::Network))
        || invocation.spec.is_some_and(|spec| {
            spec.about().facts.steady.iter().any(|words| starts_with_words(&invocation.path, words))
        })
}

/// Without this, a model would hear only that no rule covers its command.
fn explain_miss(landing: &Landing, rule: &RuleSource, truth: Truth, segment: &mut Segment) {
    let Some(finding) = segment.findings.iter_mut().find(|finding| finding.origin == Origin::Program) else { return };
    let here = match truth {
        Truth::Yes => return,
        Truth::Unknown(fact, why) => format!("the {fact} is not known, since {why}"),
        Truth::No(fact) => match landing.value(fact) {
            Value::Known(values, _) => {
                format!("here the {fact} is {}", shown(&values.join(", ")))
            }
            Value::Absent | Value::Unknown(_) => format!("here there is no {fact}"),
        },
    };
    finding.text += &format!(" ({} is allowed{}, and {here})", shown(&rule.text), rule.conditions);
}
