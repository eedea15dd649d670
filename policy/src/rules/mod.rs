//! Rules: prefixes, read through the same specs as commands.
//!
//! A rule is stored by what it means, not by how it is spelled: its subcommands, then its operands slash by slash, then
//! its flags in sorted order (`terms`). Allow rules go into one trie, and deny and ask rules into another (`trie`),
//! because they read doubt in opposite ways. An allow rule counts only if it matches for certain, and `grant` then works
//! out which of the command's added effects it names. A deny or ask rule counts if it might match. Every match is
//! looked at, so the order of the rules never matters.

mod grant;
mod hosts;
mod nodes;
mod patterns;
mod terms;
mod trie;
#[cfg(test)]
mod trie_tests;
mod ways;

use std::sync::Arc;

pub(crate) use grant::Grant;
use patterns::PatternRule;
use smallvec::SmallVec;
use terms::Targets;
pub(crate) use terms::{Side, Site};
use trie::{FlagKey, Match, Probe, Query, Spelling, Trie};
pub(crate) use ways::Way;

use crate::args::{GrantedBy, Invocation};
use crate::decision::Decision;
use crate::facts::Conditions;
use crate::limits::{Limit, MAX_RULE_WORDS};
use crate::plan::Arg;
use crate::spec::{Concern, Effect, Role};

/// How a rule's text is compared with a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Matching {
    /// The command starts with it.
    #[default]
    Prefix,
    /// The command has nothing more.
    Exact,
    /// The command's words match it, where `*` stands for any text.
    Pattern,
}

/// A rule as its author wrote it.
#[derive(Clone, Debug)]
pub(crate) struct RuleSource {
    pub text: String,
    pub matching: Matching,
    pub decision: Decision,
    pub reason: Option<String>,
    pub source: Arc<str>,
    /// A saved approval, not a rule of the policy.
    pub is_approval: bool,
    /// Its author has seen what lint says of it.
    pub is_acknowledged: bool,
    /// What it allows is not contained.
    pub is_outside: bool,
    pub conditions: Conditions,
}

impl RuleSource {
    pub fn new(decision: Decision, text: String) -> Self {
        let (matching, source) = (Matching::Prefix, "the policy".into());
        RuleSource {
            text,
            matching,
            decision,
            reason: None,
            source,
            is_approval: false,
            is_acknowledged: false,
            is_outside: false,
            conditions: Conditions::default(),
        }
    }
}

/// One reading of a rule. `cat a b` has two.
#[derive(Clone, Debug)]
struct CompiledRule {
    written: Arc<RuleSource>,
    words: usize,
    operands: usize,
    /// The last operand, if it is a path or a URL that later operands must be under too.
    scope: Option<Box<Spelling<'static>>>,
    flags: Box<[NamedFlag]>,
    /// The `why` of each spec condition that the rule's own arguments meet.
    conditions: Box<[Box<str>]>,
    names_protected_path: bool,
    /// It matches only when nothing is added to it, as an approved write does.
    exact: bool,
    /// The words of an `exact` allow rule. Their order can matter, as that of `find -name x -delete` does.
    exact_words: Option<Arc<[Box<str>]>>,
    /// How many operands it has in all, and which of them ends this reading.
    place: (usize, Option<usize>),
    /// If it ends in `--`, how many operands stand before that.
    before_dashes: Option<usize>,
    /// A flag such as `--list` makes it a read, so it grants nothing else.
    only_reads: bool,
    /// It has a flag that only a later subcommand could give a meaning, as `helm --version` does.
    has_unknown_flags: bool,
    /// For a program with no spec, those of its words that start with a dash.
    dashed_words: Box<[Box<str>]>,
    /// The servers that it gives a database's client, which a later connection string must not replace.
    servers: Box<[String]>,
}

/// The id of a flag that a rule names, and the value that the rule gives it.
type NamedFlag = (Box<str>, Option<Box<str>>);

#[derive(Debug, Default)]
pub(crate) struct Rules {
    rules: Vec<CompiledRule>,
    allow: Trie,
    /// Deny and ask rules.
    restrict: Trie,
    allow_patterns: Vec<PatternRule>,
    restrict_patterns: Vec<PatternRule>,
    ways: ways::Ways,
    hosts: hosts::Hosts,
    /// How much of [`MAX_RULE_WORDS`] is spent.
    size: usize,
}

/// A deny or ask rule that matches, or might.
#[derive(Clone, Copy)]
pub(crate) struct Restriction<'a> {
    pub rule: &'a Arc<RuleSource>,
    pub is_certain: bool,
    /// The rule is only a program's name.
    pub is_for_whole_program: bool,
}

impl Restriction<'_> {
    /// The text settles ties, so that the order of rules never shows.
    pub fn is_stricter_than(&self, other: &Restriction) -> bool {
        (self.is_certain, self.rule.decision, &other.rule.text)
            > (other.is_certain, other.rule.decision, &self.rule.text)
    }
}

impl Rules {
    pub fn insert(&mut self, written: &Arc<RuleSource>, invocation: &Invocation, site: Site) -> Result<(), Limit> {
        let side = if written.decision == Decision::Allow { Side::Allow } else { Side::Restrict };
        let (words, keys, targets) =
            (invocation.words(side), invocation.flag_keys(side), invocation.targets(side, site)?);
        // A rule that leaves the namespace or the kind open asks nothing about it.
        let keys: Vec<_> = keys.into_iter().filter(|key| !key.value_is_wild).collect();
        let conditions = invocation.added_effects.iter().filter_map(|added| match added.granted_by {
            GrantedBy::Condition(why) => Some(why.into()),
            _ => None,
        });
        let has_arguments = !keys.is_empty() || !invocation.operands.is_empty();
        let mut size = self.size;
        for list in &targets.lists {
            let spellings = list.iter().filter_map(|index| targets.named.get(*index)?.term.spellings.first());
            size += words.len() + keys.len() + spellings.map(|spelling| spelling.len()).sum::<usize>();
        }
        if size > MAX_RULE_WORDS {
            return Err(Limit::RuleWords);
        }
        self.size = size;
        let is_approved_write = written.is_approval && has_arguments && invocation.changes_things();
        let ends_in_dashes = invocation.dashes.is_some_and(|at| at + 1 == invocation.args.len());
        let dashed_words = invocation.args.iter().filter(|arg| invocation.spec.is_none() && arg.text.starts_with('-'));
        let template = CompiledRule {
            written: written.clone(),
            words: words.len(),
            operands: 0,
            scope: None,
            flags: keys.iter().map(|key| (key.id.into(), key.value.map(Into::into))).collect(),
            conditions: conditions.collect(),
            names_protected_path: invocation.added_effects.iter().any(|added| added.concern == Concern::ProtectedPath),
            exact: written.matching == Matching::Exact || is_approved_write,
            exact_words: (written.matching == Matching::Exact && side == Side::Allow)
                .then(|| invocation.args.iter().map(|arg| (*arg.text).into()).collect()),
            place: (0, None),
            before_dashes: ends_in_dashes.then_some(invocation.operands.len()),
            only_reads: invocation.is_read_by_flag && invocation.effect == Some(Effect::Read),
            has_unknown_flags: invocation.spec.is_some() && keys.iter().any(|key| key.is_vague),
            dashed_words: dashed_words.map(|arg| (*arg.text).into()).collect(),
            servers: invocation.servers().into(),
        };
        if side == Side::Restrict && invocation.command.is_some_and(|command| command.has_destination) {
            self.insert_hosts(written, invocation);
        }
        for list in &targets.lists {
            let named: Vec<_> = list.iter().filter_map(|index| targets.named.get(*index)).collect();
            let operands: Vec<_> = named.iter().map_while(|named| named.term.spellings.first()).collect();
            let is_scope = |last: &&terms::Named| {
                last.role.is_path()
                    || !matches!(last.role, Role::Resource | Role::Refspec) && last.value.text.contains('/')
            };
            let scope = named.last().filter(|last| is_scope(last)).and(operands.last()).map(|spelling| {
                let owned = |piece: &trie::Piece| trie::Piece { text: piece.text.to_string().into(), wild: false };
                Box::new(spelling.iter().map(owned).collect())
            });
            let rule = self.rules.len();
            let place = (targets.named.len(), list.last().copied());
            self.rules.push(CompiledRule { operands: operands.len(), scope, place, ..template.clone() });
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

    pub fn insert_pattern(
        &mut self,
        written: &Arc<RuleSource>,
        words: &[Arg],
        start: &Invocation,
    ) -> Result<(), Limit> {
        // Each pattern is tried in turn, so far fewer fit.
        const WORDS_PER_PATTERN: usize = 400;
        self.size += WORDS_PER_PATTERN + words.len();
        if self.size > MAX_RULE_WORDS {
            return Err(Limit::RuleWords);
        }
        let is_allow = written.decision == Decision::Allow;
        let list = if is_allow { &mut self.allow_patterns } else { &mut self.restrict_patterns };
        list.push(PatternRule::new(written.clone(), words, start));
        Ok(())
    }

    /// The programs that deny and ask rules are about.
    pub fn denied_programs(&self) -> impl Iterator<Item = &str> {
        self.restrict.first_words().chain(self.restrict_patterns.iter().filter_map(PatternRule::program))
    }

    pub fn has_restrictions(&self) -> bool {
        !self.restrict.is_empty() || !self.restrict_patterns.is_empty()
    }

    /// Whether some deny or ask rule is about this program.
    pub fn restricts(&self, program: &str) -> bool {
        self.restrict.probe(&[program]).knows_program
            || self.restrict_patterns.iter().any(|rule| rule.program() == Some(program))
    }

    /// Reports each deny or ask rule that matches the command as it is spelled.
    pub fn restrictions<'a>(
        &'a self,
        invocation: &Invocation,
        site: Site,
        mut report: impl FnMut(Restriction<'a>),
    ) -> Result<(), Limit> {
        for rule in &self.restrict_patterns {
            if let Some(is_certain) = rule.restricts(invocation, site.context.home) {
                report(Restriction { rule: &rule.written, is_certain, is_for_whole_program: false });
            }
        }
        search(&self.restrict, Side::Restrict, invocation, site, &mut |targets, list, found| {
            for (rule, fit) in found.iter().filter_map(|(index, fit)| Some((self.rules.get(*index)?, *fit))) {
                if fit == Match::Possible || rule.restricts(fit, invocation, targets, list) {
                    let is_for_whole_program = rule.words == 1 && rule.operands == 0 && rule.flags.is_empty();
                    report(Restriction {
                        rule: &rule.written,
                        is_certain: fit != Match::Possible,
                        is_for_whole_program,
                    });
                }
            }
        })
    }
}

impl CompiledRule {
    /// What the trie cannot tell of a deny or ask rule that it has matched.
    fn restricts(&self, fit: Match, invocation: &Invocation, targets: &Targets, list: &[usize]) -> bool {
        // `git checkout --` is about paths. After an operand, as in `kubectl exec web --`, the dashes change nothing.
        if self.before_dashes == Some(0) && invocation.dashes.is_none() {
            return false;
        }
        // Nearly every project is below `~`, and a rule such as `rm -rf ~` is not about a project's own files.
        let is_about_home = self.scope.as_ref().is_some_and(|scope| matches!(&scope[..], [only] if only.text == "~"));
        let last = list.last().and_then(|index| targets.named.get(*index));
        if is_about_home && fit == Match::AtSlash && last.is_some_and(|last| last.term.is_in_project == Some(true)) {
            return false;
        }
        if !self.exact {
            return true;
        }
        let given = list.iter().filter_map(|index| targets.named.get(*index)).filter(|named| !named.term.open).count();
        let has_same_operands =
            if self.operands == 0 { invocation.operands.is_empty() } else { given <= self.operands };
        // One more flag does not make it another act, unless having none is all that marks it.
        let is_bare = self.operands == 0 && self.flags.is_empty();
        fit == Match::Whole
            && has_same_operands
            && self.words > invocation.path.len()
            && (!is_bare || invocation.flags.is_empty())
    }
}

/// Called for each target, with its operands as indices into the targets, and the rules that match it.
type Visitor<'v> = dyn FnMut(&Targets, &[usize], &[(usize, Match)]) + 'v;

fn search(trie: &Trie, side: Side, invocation: &Invocation, site: Site, visit: &mut Visitor) -> Result<(), Limit> {
    if trie.is_empty() {
        return Ok(());
    }
    let words = invocation.words(side);
    let Probe { knows_program, wants_operands } = trie.probe(&words);
    if !knows_program {
        return Ok(());
    }
    let targets = if wants_operands { invocation.targets(side, site)? } else { Targets::default() };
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
