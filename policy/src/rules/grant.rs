//! What the allow rules that match a command grant it.

use std::collections::BTreeMap;
use std::path::Path;

use super::terms::{Named, Targets};
use super::trie::{Match, Spelling};
use super::{CompiledRule, RuleSource, Rules, Side, Site, search};
use crate::args::kubernetes::holds_credentials;
use crate::args::{AddedEffect, FlagUse, GrantedBy, Invocation};
use crate::limits::Limit;
use crate::spec::{Concern, Effect, Role, Takes};

/// Says whether the conditions of a rule that matches hold. It is asked only about a rule that has some.
pub(crate) type Holds<'h, 'a> = &'h dyn Fn(&'a RuleSource) -> bool;

#[derive(Default)]
pub(crate) struct Grant<'a> {
    /// A rule that covers the command, if each of its targets has one.
    pub rule: Option<&'a RuleSource>,
    /// Whether that rule spells out every subcommand.
    pub names_subcommand: bool,
    /// How many operands it spells out.
    pub named_operands: usize,
    /// The flags and conditions that are named for every target, each with whether its rule names a protected path.
    granted: Vec<(GrantedBy<'a>, bool)>,
    /// The same for operands, by argument index.
    operands: BTreeMap<usize, bool>,
}

impl Grant<'_> {
    pub fn names_flag(&self, id: &str) -> bool {
        self.granted.iter().any(|(named, _)| *named == GrantedBy::Flag(id))
    }

    pub fn names(&self, added: &AddedEffect) -> bool {
        let suffices = |names_protected_path: bool| names_protected_path || added.concern != Concern::ProtectedPath;
        match added.granted_by {
            _ if added.concern == Concern::BeyondReach => self.rule.is_some(),
            GrantedBy::Nothing => false,
            GrantedBy::Operand => self.operands.get(&added.at).copied().is_some_and(suffices),
            granted_by => self.granted.iter().any(|(named, protected)| *named == granted_by && suffices(*protected)),
        }
    }
}

impl Rules {
    /// The allow rules that each cover all of the command.
    pub fn covering<'a>(&'a self, invocation: &Invocation, site: Site) -> Vec<&'a RuleSource> {
        let mut covering: Option<Vec<&RuleSource>> = None;
        let _ = search(&self.allow, Side::Allow, invocation, site, &mut |targets, list, found| {
            let rules = found.iter().filter_map(|(index, fit)| Some((self.rules.get(*index)?, *fit)));
            let rules = rules.filter(|(rule, fit)| rule.covers(*fit, invocation, targets, list, site));
            let here: Vec<_> = rules.map(|(rule, _)| &*rule.written).collect();
            covering
                .get_or_insert_with(|| here.clone())
                .retain(|rule| here.iter().any(|other| std::ptr::eq(*rule, *other)));
        });
        covering.unwrap_or_default()
    }

    pub fn grant<'a>(&'a self, invocation: &Invocation, site: Site, holds: Holds<'_, 'a>) -> Result<Grant<'a>, Limit> {
        let mut grant =
            if self.allow.is_empty() { Grant::default() } else { self.grant_by_prefix(invocation, site, holds)? };
        if grant.rule.is_none() {
            let matching = self.allow_patterns.iter().filter(|rule| rule.allows(invocation, site.context.home));
            let matching = matching.filter(|rule| rule.written.conditions.is_empty() || holds(&rule.written));
            if let Some(rule) = matching.max_by_key(|rule| (rule.literal_words, &rule.written.text)) {
                grant.rule = Some(&rule.written);
                grant.granted = rule.flags.iter().map(|id| (GrantedBy::Flag(id), false)).collect();
                grant.names_subcommand = rule.literal_words > invocation.path.len();
                grant.named_operands = rule.literal_words.saturating_sub(invocation.path.len() + 1);
            }
        }
        Ok(grant)
    }

    fn grant_by_prefix<'a>(
        &'a self,
        invocation: &Invocation,
        site: Site,
        holds: Holds<'_, 'a>,
    ) -> Result<Grant<'a>, Limit> {
        let mut grant = Grant::default();
        let mut is_first = true;
        // One argument can name several kinds, as `pods,secrets` does. Naming one does not name the others.
        let mut unnamed = Vec::new();
        search(&self.allow, Side::Allow, invocation, site, &mut |targets, list, found| {
            let mut best: Option<&CompiledRule> = None;
            let mut granted = Vec::new();
            let mut names_operand = false;
            for (rule, fit) in found.iter().filter_map(|(index, fit)| Some((self.rules.get(*index)?, *fit))) {
                if !rule.covers(fit, invocation, targets, list, site)
                    || !rule.written.conditions.is_empty() && !holds(&rule.written)
                {
                    continue;
                }
                // The most specific rule is reported, and the text settles ties.
                let rank = |rule: &'a CompiledRule| (rule.words, rule.operands + rule.flags.len(), &rule.written.text);
                best = best.filter(|best| rank(best) > rank(rule)).or(Some(rule));
                if invocation.added_effects.is_empty() {
                    continue;
                }
                names_operand |= rule.operands > 0;
                let flags = rule.flags.iter().map(|(id, _)| GrantedBy::Flag(id));
                let conditions = rule.conditions.iter().map(|why| GrantedBy::Condition(why));
                granted.extend(flags.chain(conditions).map(|granted_by| (granted_by, rule.names_protected_path)));
                for named in list.iter().take(rule.operands).filter_map(|index| targets.named.get(*index)) {
                    *grant.operands.entry(named.value.at).or_default() |= rule.names_protected_path;
                }
            }
            let kind = list.first().and_then(|index| targets.named.get(*index)).filter(|_| invocation.names_objects);
            unnamed.extend(
                kind.filter(|kind| !names_operand && holds_credentials(kind.value.text)).map(|kind| kind.value.at),
            );
            let names_subcommand = best.is_some_and(|rule| rule.words > invocation.path.len());
            if std::mem::take(&mut is_first) {
                (grant.rule, grant.granted) = (best.map(|rule| &*rule.written), granted);
                grant.names_subcommand = names_subcommand;
                grant.named_operands = best.map_or(0, |rule| rule.operands);
            } else {
                grant.rule = best.and(grant.rule);
                grant.names_subcommand &= names_subcommand;
                grant.granted.retain(|granted_by| granted.contains(granted_by));
            }
        })?;
        for at in unnamed {
            grant.operands.remove(&at);
        }
        Ok(grant)
    }
}

impl CompiledRule {
    /// The checks that a trie cannot make, because they are about all of a command's arguments.
    fn covers(&self, fit: Match, invocation: &Invocation, targets: &Targets, list: &[usize], site: Site) -> bool {
        let mut named = list.iter().filter_map(|index| targets.named.get(*index));
        let names_all_unknown_flags =
            || invocation.flags.iter().all(|given| given.takes.is_some() || self.names_flag(given.id));
        if fit == Match::Possible
            || !self.flags_agree(invocation)
            || self.is_undone(invocation)
            || !self.servers.is_empty() && !invocation.servers().iter().all(|server| self.servers.contains(server))
            || self.only_reads && invocation.effect != Some(Effect::Read)
            || named.clone().take(self.operands).any(|named| named.term.doubtful) && !names_all_unknown_flags()
        {
            return false;
        }
        let goes_deeper = invocation.path.len() >= self.words || invocation.unknown_subcommand && self.operands == 0;
        if goes_deeper && (self.exact || self.has_unknown_flags) {
            return false;
        }
        if self.exact_words.as_ref().is_some_and(|words| !has_words(invocation, words, site.context.home)) {
            return false;
        }
        if self.exact {
            let has_same_operands = match list {
                [] => invocation.operands.is_empty() && (invocation.spec.is_some() || invocation.args.len() == 1),
                _ => (targets.named.len(), list.last().copied()) == self.place,
            };
            return fit == Match::Whole && !self.adds_flags(invocation) && has_same_operands;
        }
        if let Some(most) = self.before_dashes.filter(|_| invocation.spec.is_some()) {
            let before = |dashes| invocation.operands.iter().filter(|operand| operand.value.at < dashes).count();
            if invocation.dashes.is_none_or(|dashes| before(dashes) > most) || self.adds_flags(invocation) {
                return false;
            }
        }
        let Some(last) = self.operands.checked_sub(1).and_then(|index| named.nth(index)) else { return true };
        if fit == Match::AtSlash && may_climb(last) {
            return false;
        }
        let Some(scope) = &self.scope else { return true };
        let looks_like_path =
            |named: &&Named| named.role.is_path() || named.value.text.contains('/') || named.term.open;
        let is_under = |named: &Named| {
            !may_climb(named) && named.term.spellings.iter().any(|spelling| spelling.starts_with(scope))
        };
        // `mv -t DIR` and its kind put the result somewhere that no operand names.
        let leads_elsewhere =
            |given: &FlagUse| given.role == Role::Name && given.value.is_some() && !self.names_flag(given.id);
        !(invocation.changes_things() && invocation.flags.iter().any(leads_elsewhere))
            && stays_inside(last, scope, site)
            && named.filter(looks_like_path).all(|named| is_under(named) && stays_inside(named, scope, site))
    }

    fn names_flag(&self, id: &str) -> bool {
        self.flags.iter().any(|(named, _)| **named == *id)
    }

    fn adds_flags(&self, invocation: &Invocation) -> bool {
        let is_implied =
            |given: &FlagUse| given.value.is_some_and(|value| value.at == given.at && !value.arg.is_literal());
        // With no spec, flags are words like any other.
        invocation.spec.is_some()
            && (invocation.hidden_flags
                || invocation.flags.iter().any(|given| !is_implied(given) && !self.names_flag(given.id)))
    }

    /// Whether another argument may cancel a flag that the rule names, or take it for its value.
    fn is_undone(&self, invocation: &Invocation) -> bool {
        if self.flags.is_empty() && self.dashed_words.is_empty() {
            return false;
        }
        let named = || self.flags.iter().map(|(id, _)| id).chain(&self.dashed_words);
        for pair in invocation.flags.windows(2) {
            let [before, given] = pair else { continue };
            let has_no_value = invocation.args.get(before.at).is_some_and(|arg| !arg.text.contains('='));
            let may_swallow = before.takes.is_none() && has_no_value && before.at + 1 == given.at;
            if may_swallow && !self.names_flag(before.id) && self.names_flag(given.id) {
                return true;
            }
        }
        invocation.flags.iter().any(|given| {
            let word = invocation.args.get(given.at).map_or("", |arg| &arg.text);
            let sets_anew = |flag: &str| invocation.spec.is_none() && flag.split('=').next() == Some(given.id);
            !self.names_flag(given.id)
                && !self.dashed_words.iter().any(|named| **named == *word)
                && named().any(|flag| are_opposites(flag, given.id) || sets_anew(flag))
        })
    }

    /// Whether each use of a flag that the rule names has the rule's value, since a later one usually wins.
    fn flags_agree(&self, invocation: &Invocation) -> bool {
        (self.flags.is_empty() || !invocation.hidden_flags)
            && invocation.flags.iter().filter(|given| self.names_flag(given.id)).all(|given| {
                let value = given.value.map(|value| (value.text, value.arg.is_literal()));
                self.flags.iter().filter(|(id, _)| **id == *given.id).any(|(_, named)| match named {
                    Some(named) => value == Some((named, true)),
                    None => match given.takes {
                        Some(Takes::Nothing | Takes::Optional) => value.is_none(),
                        // It may be a switch, which `=false` turns off.
                        None => given.value.is_none_or(|value| value.at != given.at),
                        Some(Takes::One | Takes::Two | Takes::Many | Takes::UntilSemicolon) => true,
                    },
                })
            })
    }
}

/// Whether the command is these words and no others. A rule's `~` is not expanded, and a command's is.
fn has_words(invocation: &Invocation, words: &[Box<str>], home: Option<&str>) -> bool {
    let is_same = |given: &str, word: &str| {
        let in_home = home.and_then(|home| given.strip_prefix(home));
        given == word || in_home.is_some() && in_home == word.strip_prefix('~')
    };
    invocation.args.len() == words.len()
        && invocation.args.iter().zip(words).all(|(arg, word)| is_same(&arg.text, word))
}

/// As `--dry-run` and `--no-dry-run` are. The flag that is given may be abbreviated.
fn are_opposites(named: &str, given: &str) -> bool {
    let name_of = |flag| str::split(flag, [' ', '=']).next().unwrap_or_default().trim_start_matches('-');
    let (named, given) = (name_of(named), name_of(given));
    match (named.strip_prefix("no-"), given.strip_prefix("no-")) {
        (None, Some(given)) => named.starts_with(given),
        (Some(named), None) => given.len() > 2 && named.starts_with(given),
        _ => false,
    }
}

/// Whether text that was not read as a path has a `..`, however a server might decode it.
fn may_climb(named: &Named) -> bool {
    let path = named.value.text.split('?').next().unwrap_or_default();
    // Before version 5.2, bash lets a glob match `..`.
    let could_be_parent = |name: &str| name != ".." && name.starts_with('.') && crate::pattern::matches(name, "..");
    if !named.value.arg.is_literal() && named.value.text.split('/').any(could_be_parent) {
        return true;
    }
    // curl expands braces itself, so `.{.,.}` is `..` too.
    !named.role.is_path() && ["..", "%2e", "%2E", "{", "\\"].iter().any(|sign| path.contains(sign))
}

/// When the command is about to run: whether symbolic links keep the path inside the rule's.
fn stays_inside(named: &Named, scope: &Spelling, site: Site) -> bool {
    let Some(files) = site.context.files.filter(|_| named.role.is_path()) else { return true };
    let scope = scope.iter().map(|piece| &*piece.text).collect::<Vec<_>>().join("/");
    let scope = match (scope.strip_prefix('~'), site.context.home) {
        (Some(rest), Some(home)) => format!("{home}{rest}"),
        _ => scope,
    };
    let base = site.context.rules_folder().unwrap_or_default();
    let Some(scope) = files.resolve(&Path::new(base).join(scope)) else { return true };
    let real = |folder: &&str| files.resolve(&Path::new(folder).join(named.value.text));
    site.folders.iter().filter_map(real).all(|real| real.starts_with(&scope))
}
