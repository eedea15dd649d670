//! The trie against a matcher that tries each rule in turn.

use std::collections::BTreeSet;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::trie::{Fit, FlagKey, Piece, Query, Spelling, Term, Trie};

/// A rule or a command. The words are few, and prefixes of each other, so that near misses are common.
#[derive(Clone, Debug)]
struct Words {
    program: &'static str,
    operands: Vec<Vec<&'static str>>,
    flags: BTreeSet<(&'static str, Option<&'static str>)>,
}

fn words(most: usize) -> impl Strategy<Value = Words> {
    let name = || select(&["a", "ab", "b"][..]);
    let flag = (select(&["-x", "-y"][..]), proptest::option::of(name()));
    (name(), vec(vec(name(), 1..=most), 0..=most), btree_set(flag, 0..=most)).prop_map(|(program, operands, flags)| {
        // A rule names each flag once.
        let is_first = |(id, value): &(_, _)| flags.iter().find(|(other, _)| other == id) == Some(&(*id, *value));
        Words { program, operands, flags: flags.iter().copied().filter(is_first).collect() }
    })
}

impl Words {
    fn spellings(&self) -> Vec<Spelling<'static>> {
        let piece = |text: &&'static str| Piece { text: (*text).into(), wild: false };
        self.operands.iter().map(|operand| operand.iter().map(piece).collect()).collect()
    }

    fn keys(&self) -> Vec<FlagKey<'static>> {
        self.flags.iter().map(|&(id, value)| FlagKey { id, value, value_is_wild: false, is_vague: false }).collect()
    }

    fn text(&self) -> String {
        self.operands.iter().fold(self.program.to_owned(), |text, operand| text + " " + &operand.join("/"))
    }
}

fn obvious(rule: &Words, command: &Words) -> Option<Fit> {
    let is_given = |(id, value): &(_, Option<_>)| {
        command.flags.iter().any(|it| it.0 == *id && value.is_none_or(|_| it.1 == *value))
    };
    match command.text().strip_prefix(&rule.text()).filter(|_| rule.flags.iter().all(is_given))?.chars().next() {
        None | Some(' ') => Some(Fit::Whole),
        Some('/') => Some(Fit::AtSlash),
        Some(_) => None,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn the_trie_finds_exactly_the_rules_that_are_prefixes(rules in vec(words(2), 0..40), command in words(3)) {
        let mut trie = Trie::default();
        for (index, rule) in rules.iter().enumerate() {
            trie.insert(index, &[rule.program], &rule.spellings().iter().collect::<Vec<_>>(), &rule.keys());
        }
        let term = |spelling| Term { spellings: [spelling].into(), ..Term::default() };
        let terms: Vec<_> = command.spellings().into_iter().map(term).collect();
        let terms: Vec<_> = terms.iter().collect();
        let mut found = BTreeSet::new();
        let query = Query { words: &[command.program], terms: &terms, flags: &command.keys(), hidden_flags: false };
        trie.search(query, &mut |rule, fit| _ = found.insert((rule, fit)));

        let expected = rules.iter().enumerate().filter_map(|(index, rule)| Some((index, obvious(rule, &command)?)));
        prop_assert_eq!(found, expected.collect::<BTreeSet<_>>());
    }
}
