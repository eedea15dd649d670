//! A spec's `when` entries.

use super::{AddedEffect, GrantedBy, Invocation, OtherSpelling, Value};
use crate::char_set::CharSet;
use crate::pattern;
use crate::plan::Arg;
use crate::spec::{Concern, Condition, Effect, Name, Operands, Patterns, Takes, Test, flag_bit};

/// `Maybe` is for words that are not literal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Truth {
    No,
    Maybe,
    Yes,
}

impl Truth {
    fn not(self) -> Self {
        match self {
            Truth::No => Truth::Yes,
            Truth::Maybe => Truth::Maybe,
            Truth::Yes => Truth::No,
        }
    }
}

/// How true something is, and the index of the argument that makes it so.
type Evidence = (Truth, usize);

fn any(evidence: impl Iterator<Item = Evidence>) -> Evidence {
    evidence.fold((Truth::No, 0), |best, next| if next.0 > best.0 { next } else { best })
}

impl<'x> Invocation<'x> {
    pub(super) fn apply(&mut self, conditions: &'x [Condition], operands: &mut Option<&'x Operands>) {
        let (mut mode, mut roles, mut is_barred) = (None, None, false);
        // Most conditions are about a flag that was not given. An unknown flag may be short for any.
        const NO_FLAG_NEEDED: u64 = 1 << 63;
        let mut given_bits = NO_FLAG_NEEDED | self.dashes.map_or(0, |_| flag_bit("--"));
        for given in &self.flags {
            given_bits |= if given.takes.is_some() { flag_bit(given.id) } else { u64::MAX };
        }
        for condition in conditions.iter().filter(|condition| condition.flag_bits & given_bits != 0) {
            let (truth, at) = self.holds(condition);
            if truth != Truth::No {
                self.note_spelling_and_walk(condition, truth == Truth::Yes);
                is_barred |= condition.is_local == Some(false);
                self.is_local |= condition.is_local == Some(true) && truth == Truth::Yes;
            }
            let keeps_mode = condition.effect.is_none() && condition.operands.is_none();
            let adds_nothing = condition.adds.is_none() && (keeps_mode || condition.effect == Some(Effect::Read));
            match truth {
                Truth::No => {}
                Truth::Maybe if adds_nothing => {}
                Truth::Maybe => self.doubt(at, "could change what the program does"),
                Truth::Yes => {
                    mode = mode.max(condition.effect);
                    self.is_read_by_flag |= condition.effect == Some(Effect::Read) && !condition.flags.is_empty();
                    roles = roles.or(condition.operands.as_ref());
                    if let Some(concern) = condition.adds {
                        let added =
                            AddedEffect::new(concern, at, &*condition.why, GrantedBy::Condition(&condition.why));
                        let decided_by = if concern == Concern::Writes { None } else { self.value_at(at) };
                        let instead = Some(&*condition.instead).filter(|advice| !advice.is_empty());
                        self.added_effects.push(AddedEffect { decided_by, instead, ..added });
                    }
                }
            }
        }
        self.is_local &= !is_barred;
        // An unknown subcommand may be a plugin, to which even `--help` can mean anything.
        if !self.unknown_subcommand {
            self.effect = mode.or(self.effect);
            *operands = roles.or(*operands);
        }
    }

    /// What only might hold counts where it makes the verdict stricter.
    fn note_spelling_and_walk(&mut self, condition: &'x Condition, is_certain: bool) {
        if !condition.also.is_empty() {
            let at = self.subcommands.last().copied().unwrap_or_default();
            self.other_spellings.push(OtherSpelling { words: &condition.also, at, is_certain, is_twin: false });
        }
        self.walk.names |= condition.walk.names && is_certain;
        self.walk.skips_hidden |= condition.walk.skips_hidden && is_certain;
        self.walk.tracked |= condition.walk.tracked && is_certain;
        self.walk.reads_hidden |= condition.walk.reads_hidden;
        self.walk.follows_links |= condition.walk.follows_links;
    }

    /// The value of the flag at this index, or else the argument itself.
    fn value_at(&self, at: usize) -> Option<Value<'x>> {
        let of_flag = self.flags.iter().find(|flag| flag.at == at).and_then(|flag| flag.value);
        of_flag.or_else(|| Some(Value::whole(self.args.get(at)?, at)))
    }

    fn holds(&self, condition: &Condition) -> Evidence {
        let mut result = (Truth::Yes, 0);
        for ids in &condition.flags {
            let found = self.has_flag(ids);
            if found.0 == Truth::No {
                return found;
            }
            result = (result.0.min(found.0), found.1);
        }
        if !condition.no_flags.is_empty() {
            result.0 = result.0.min(self.has_flag(&condition.no_flags).0.not());
        }
        for (test, patterns) in &condition.tests {
            let (truth, at) = self.test(*test, patterns, condition);
            result = (result.0.min(truth), if at == 0 { result.1 } else { at });
        }
        result
    }

    fn has_flag(&self, ids: &[Box<str>]) -> Evidence {
        if let Some(at) = self.dashes.filter(|_| ids.iter().any(|id| &**id == "--")) {
            return (Truth::Yes, at);
        }
        let given = self.flags.iter().filter(|given| ids.iter().any(|id| **id == *given.id));
        // `--switch=false` may undo an earlier `--switch`.
        let evidence = given.map(|given| match (given.takes, given.value) {
            (Some(Takes::Nothing), Some(_)) => (Truth::Maybe, given.at),
            _ => (Truth::Yes, given.at),
        });
        let abbreviated = || self.flags.iter().find(|given| ids.iter().any(|id| given.may_abbreviate(id)));
        let found = evidence.min_by_key(|(truth, _)| *truth).or_else(|| Some((Truth::Maybe, abbreviated()?.at)));
        found.unwrap_or((Truth::No, 0))
    }

    /// Whether no argument can match, for want of some character.
    fn lacks_all(&self, patterns: &Patterns) -> bool {
        let held = *self.characters.get_or_init(|| {
            let of_one = |arg: &Arg| if arg.is_literal() { CharSet::of(&arg.text) } else { CharSet::ALL };
            self.args.iter().skip(1).map(of_one).fold(CharSet::of(""), CharSet::union)
        });
        !patterns.needs.iter().any(|needed| held.covers(*needed))
    }

    fn test(&self, test: Test, patterns: &Patterns, condition: &Condition) -> Evidence {
        let ignore_case = self.command.is_some_and(|command| command.syntax.ignore_case);
        let fits = |value: Value| (fits(value, patterns, ignore_case), value.at);
        let misfits = |value: Value| (fits(value).0.not(), value.at);
        let operands = self.operands.iter().map(|operand| operand.value);
        let ids = condition.flags.first().map_or(&[][..], Vec::as_slice);
        let given = self.flags.iter().filter(|given| ids.iter().any(|id| **id == *given.id));
        match test {
            Test::Value => any(given.filter_map(|given| given.value).map(fits)),
            Test::NotValue => any(given.map(|given| given.value.map_or((Truth::Yes, given.at), misfits))),
            Test::Operand => any(operands.map(fits)),
            Test::NotOperand => any(operands.map(misfits)),
            Test::NoOperand => {
                let certain = |operand: &super::Operand| if operand.spilled { Truth::Maybe } else { Truth::Yes };
                let found = self.operands.iter().map(|operand| (fits(operand.value).0.min(certain(operand)), 0));
                (any(found).0.not(), 0)
            }
            Test::Selects => any(operands.map(|value| (selects(value, &patterns.each), value.at))),
            Test::Argument if self.lacks_all(patterns) => (Truth::No, 0),
            Test::Argument => any(self.values().map(|(value, ..)| fits(value))),
        }
    }
}

fn fits(value: Value, patterns: &Patterns, ignore_case: bool) -> Truth {
    if !value.arg.is_literal() {
        return fits_one_of(value, patterns.each.iter(), ignore_case);
    }
    let held = CharSet::of(value.text);
    let mut possible = patterns.each.iter().zip(&patterns.needs).filter(|(_, needed)| held.covers(**needed)).peekable();
    match possible.peek() {
        Some(_) => fits_one_of(value, possible.map(|(pattern, _)| pattern), ignore_case),
        None => Truth::No,
    }
}

#[inline(never)]
fn fits_one_of<'p>(value: Value, patterns: impl Iterator<Item = &'p Name>, ignore_case: bool) -> Truth {
    let wild = value.pattern();
    let truth = |pattern: &str, text: &str, written: &str| match &wild {
        None if pattern::matches(pattern, text) => Truth::Yes,
        Some(_) if pattern.ends_with('*') && pattern::matches(pattern, &pattern::literal_prefix(text)) => Truth::Yes,
        // A glob that matches no file stays as it was written.
        Some(_) if pattern::overlap(pattern, text) || pattern::matches(pattern, written) => Truth::Maybe,
        _ => Truth::No,
    };
    let text = wild.as_deref().unwrap_or(value.text);
    let each = patterns.map(|pattern| match ignore_case {
        true => truth(&pattern.to_ascii_lowercase(), &text.to_ascii_lowercase(), &value.text.to_ascii_lowercase()),
        false => truth(pattern, text, value.text),
    });
    each.max().unwrap_or(Truth::No)
}

/// Programs differ in the finer points of patterns, so only the text before the first special character is trusted.
fn selects(value: Value, names: &[Box<str>]) -> Truth {
    let mut pattern = value.text.to_ascii_lowercase();
    let special: &[char] = if value.arg.is_literal() { &['[', '\\'] } else { &['[', '\\', '*', '?', '$'] };
    if let Some(at) = pattern.find(special) {
        pattern.replace_range(at.., "*");
    }
    let is_open = !matches!(value.arg.kind, crate::plan::ValueKind::Glob(_)) && !value.arg.is_literal();
    if is_open || names.iter().any(|name| pattern::matches(&pattern, name)) { Truth::Yes } else { Truth::No }
}
