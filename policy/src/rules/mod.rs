//! Rules: prefixes, read through the same specs as commands.

mod grant;
mod terms;
mod trie;
#[cfg(test)]
mod trie_tests;

use std::sync::Arc;

pub(crate) use grant::Grant;
use smallvec::SmallVec;
use terms::Targets;
pub(crate) use terms::{Place, Side};
use trie::{Fit, FlagKey, Query, Spelling, Trie};

use crate::limits::Limit;
use crate::read::{Concern, Invocation, Mark};
use crate::spec::{Effect, Role};
use crate::verdict::Decision;

/// A rule as its author wrote it.
#[derive(Debug)]
pub(crate) struct Written {
    pub text: String,
    pub decision: Decision,
    pub reason: Option<String>,
    pub source: Arc<str>,
    /// A saved approval, not a rule of the policy.
    pub is_approval: bool,
}

/// One reading of a rule. `cat a b` has two.
#[derive(Clone, Debug)]
struct Rule {
    written: Arc<Written>,
    words: usize,
    operands: usize,
    /// The last operand, if it is a path or a URL that later operands must be under too.
    scope: Option<Spelling<'static>>,
    flags: Vec<(Box<str>, Option<Box<str>>)>,
    /// The `why` of each spec condition that the rule's own arguments meet.
    conditions: Vec<Box<str>>,
    names_protected_path: bool,
    /// An approved write matches only when nothing is added to it.
    exact: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Rules {
    rules: Vec<Rule>,
    allow: Trie,
    /// Deny and ask rules.
    restrict: Trie,
}

/// A deny or ask rule that matches, or might.
#[derive(Clone, Copy)]
pub(crate) struct Restriction<'a> {
    pub rule: &'a Written,
    pub is_certain: bool,
}

impl Rules {
    pub fn insert(&mut self, written: &Arc<Written>, invocation: &Invocation, place: Place) -> Result<(), Limit> {
        let side = if written.decision == Decision::Allow { Side::Allow } else { Side::Restrict };
        let (words, keys, targets) =
            (invocation.words(side), invocation.flag_keys(side), invocation.targets(side, place)?);
        // A rule that leaves the namespace or the kind open asks nothing about it.
        let keys: Vec<_> = keys.into_iter().filter(|key| !key.value_is_wild).collect();
        let conditions = invocation.extras.iter().filter_map(|extra| match extra.mark {
            Mark::Condition(why) => Some(why.into()),
            _ => None,
        });
        let has_arguments = !keys.is_empty() || !invocation.operands.is_empty();
        let template = Rule {
            written: written.clone(),
            words: words.len(),
            operands: 0,
            scope: None,
            flags: keys.iter().map(|key| (key.id.into(), key.value.map(Into::into))).collect(),
            conditions: conditions.collect(),
            names_protected_path: invocation.extras.iter().any(|extra| extra.concern == Concern::ProtectedPath),
            exact: written.is_approval && has_arguments && invocation.changes_things(),
        };
        for list in &targets.lists {
            let named: Vec<_> = list.iter().filter_map(|index| targets.named.get(*index)).collect();
            let operands: Vec<_> = named.iter().map_while(|named| named.term.spellings.first()).collect();
            let is_scope = |last: &&terms::Named| {
                last.role.is_path() || last.role != Role::Resource && last.value.text.contains('/')
            };
            let scope = named.last().filter(|last| is_scope(last)).and(operands.last()).map(|spelling| {
                spelling.iter().map(|piece| trie::Piece { text: piece.text.to_string().into(), wild: false }).collect()
            });
            let rule = self.rules.len();
            self.rules.push(Rule { operands: operands.len(), scope, ..template.clone() });
            if side == Side::Allow {
                self.allow.insert(rule, &words, &operands, &keys);
                continue;
            }
            // The word after an unknown flag is its value or an operand. Either reading denies.
            let guesses = invocation.flags.iter().filter(|given| given.takes.is_none());
            let guessed: Vec<_> =
                guesses.filter_map(|given| given.value.filter(|value| value.at != given.at)).collect();
            let is_guess = |key: &FlagKey| key.is_vague && guessed.iter().any(|value| Some(value.text) == key.value);
            let switches: Vec<_> =
                keys.iter().map(|key| FlagKey { value: key.value.filter(|_| !is_guess(key)), ..*key }).collect();
            self.restrict.insert(rule, &words, &operands, &switches);
            if !guessed.is_empty() {
                let others = named.iter().filter(|named| guessed.iter().all(|value| value.at != named.value.at));
                let others: Vec<_> = others.map_while(|named| named.term.spellings.first()).collect();
                self.restrict.insert(rule, &words, &others, &keys);
            }
        }
        Ok(())
    }

    /// The programs that deny and ask rules are about.
    pub fn denied_programs(&self) -> impl Iterator<Item = &str> {
        self.restrict.first_words()
    }

    /// The strictest deny or ask rule that matches.
    pub fn restriction(&self, invocation: &Invocation, place: Place) -> Result<Option<Restriction<'_>>, Limit> {
        let mut strictest = None;
        self.restrictions(invocation, place, |found| {
            let rank = |found: Restriction<'_>| (found.is_certain, found.rule.decision);
            // The text settles ties, so that the order of rules never shows.
            let is_stricter = |old: Restriction| (rank(found), &old.rule.text) > (rank(old), &found.rule.text);
            if strictest.is_none_or(is_stricter) {
                strictest = Some(found);
            }
        })?;
        Ok(strictest)
    }

    pub fn restrictions<'a>(
        &'a self,
        invocation: &Invocation,
        place: Place,
        mut report: impl FnMut(Restriction<'a>),
    ) -> Result<(), Limit> {
        search(&self.restrict, Side::Restrict, invocation, place, &mut |_, _, found| {
            for (rule, fit) in found.iter().filter_map(|(index, fit)| Some((self.rules.get(*index)?, *fit))) {
                report(Restriction { rule: &rule.written, is_certain: fit != Fit::Possible });
            }
        })
    }
}

/// Called for each target, with its operands as indices into the targets, and the rules that match it.
type Visitor<'v> = dyn FnMut(&Targets, &[usize], &[(usize, Fit)]) + 'v;

fn search(trie: &Trie, side: Side, invocation: &Invocation, place: Place, visit: &mut Visitor) -> Result<(), Limit> {
    if trie.is_empty() {
        return Ok(());
    }
    let words = invocation.words(side);
    let (knows_program, wants_operands) = trie.probe(&words);
    if !knows_program {
        return Ok(());
    }
    let targets = if wants_operands { invocation.targets(side, place)? } else { Targets::default() };
    let flags = invocation.flag_keys(side);
    if targets.lists.len().saturating_mul(flags.len()) > 64 * crate::limits::MAX_WORDS {
        return Err(Limit::Words);
    }
    for list in targets.lists.iter().map(|list| &list[..]).chain((!wants_operands).then_some(&[][..])) {
        let terms: SmallVec<[_; 3]> = list.iter().filter_map(|index| Some(&targets.named.get(*index)?.term)).collect();
        let mut found: SmallVec<[_; 4]> = SmallVec::new();
        let query = Query { words: &words, terms: &terms, flags: &flags, hidden_flags: invocation.hidden_flags };
        trie.search(query, &mut |rule, fit| found.push((rule, fit)));
        visit(&targets, list, &found);
    }
    Ok(())
}

impl Invocation<'_> {
    /// Whether its spec says that it writes or runs something.
    pub fn changes_things(&self) -> bool {
        matches!(self.effect, Some(Effect::Write | Effect::Run))
            || self.extras.iter().any(|extra| matches!(extra.concern, Concern::Writes | Concern::Runs))
    }
}
