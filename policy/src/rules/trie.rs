//! Prefixes in a trie: words, then operands slash by slash, then flags in sorted order.
//!
//! A search costs the same however many rules there are, except where a glob has to be tried against each branch.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::pattern;

/// A piece of an operand between slashes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece<'x> {
    pub text: Cow<'x, str>,
    /// The text is a pattern.
    pub wild: bool,
}

pub(crate) type Spelling<'x> = SmallVec<[Piece<'x>; 2]>;

/// An operand, as the trie sees it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Term<'x> {
    /// Any of these will do: a path may be absolute or relative.
    pub spellings: SmallVec<[Spelling<'x>; 1]>,
    /// It may not be an operand at all.
    pub doubtful: bool,
    /// It may stand for any operands.
    pub open: bool,
    /// It also stands for what is below it.
    pub deep: bool,
}

/// A flag of a command. Lists of them are sorted and hold no duplicates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FlagKey<'x> {
    pub id: &'x str,
    pub value: Option<&'x str>,
    pub value_is_wild: bool,
    /// No spec lists it, so it may be a bundle or an abbreviation.
    pub is_vague: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Query<'q, 'x> {
    pub words: &'q [&'x str],
    pub terms: &'q [&'q Term<'x>],
    pub flags: &'q [FlagKey<'x>],
    /// There may be more flags than are listed.
    pub hidden_flags: bool,
}

/// How a rule matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// It might, depending on what is unknown about the command.
    Possible,
    /// Its last operand ends at a slash inside the command's.
    AtSlash,
    Whole,
}

type Edges = FxHashMap<Box<str>, usize>;

#[derive(Debug, Default)]
struct Node {
    words: Edges,
    pieces: Edges,
    flags: Edges,
    rules: SmallVec<[usize; 1]>,
    /// One rule at or below this node, to name when any of them might match.
    sample: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Trie {
    /// The root is the first, once there is a rule.
    nodes: Vec<Node>,
}

impl Trie {
    /// Adds a rule. `flags` must be sorted.
    pub fn insert(&mut self, rule: usize, words: &[&str], operands: &[&Spelling], flags: &[FlagKey]) {
        if self.nodes.is_empty() {
            self.nodes.push(Node::default());
        }
        let mut at = 0;
        let mut step = |edges: fn(&mut Node) -> &mut Edges, key: &str| {
            let new = self.nodes.len();
            at = self.nodes.get_mut(at).map_or(new, |node| *edges(node).entry(key.into()).or_insert(new));
            if at == new {
                self.nodes.push(Node { sample: rule, ..Node::default() });
            }
        };
        words.iter().for_each(|word| step(|node| &mut node.words, word));
        for (index, piece) in operands.iter().flat_map(|spelling| spelling.iter().enumerate()) {
            step(if index == 0 { |node| &mut node.words } else { |node| &mut node.pieces }, &piece.text);
        }
        for flag in flags {
            step(|node| &mut node.flags, flag.id);
            flag.value.inspect(|value| step(|node| &mut node.words, value));
        }
        self.nodes.get_mut(at).into_iter().for_each(|node| node.rules.push(rule));
    }

    /// Whether any rule starts with the first word, and whether any goes on past the last with an operand.
    pub fn probe(&self, words: &[&str]) -> (bool, bool) {
        let mut node = self.nodes.first();
        for (index, word) in words.iter().enumerate() {
            node = node.and_then(|node| self.nodes.get(*node.words.get(*word)?));
            if node.is_none() {
                return (index > 0, false);
            }
        }
        (true, node.is_some_and(|node| !node.words.is_empty()))
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn first_words(&self) -> impl Iterator<Item = &str> {
        self.nodes.first().into_iter().flat_map(|root| root.words.keys()).map(|word| &**word)
    }

    /// Reports each rule that matches, perhaps more than once.
    pub fn search(&self, query: Query, report: &mut dyn FnMut(usize, Fit)) {
        let mut search = Search { nodes: &self.nodes, query, report };
        let mut at = 0;
        for word in query.words {
            let Some(next) = self.nodes.get(at).and_then(|node| node.words.get(*word)) else { return };
            at = *next;
            search.arrive(at, Fit::Whole, 0);
        }
        let mut states: States = SmallVec::from_slice(&[(at, Fit::Whole)]);
        for term in query.terms {
            let mut next = States::new();
            for &(at, fit) in &states {
                search.term(at, fit, term, &mut next);
            }
            next.sort_unstable_by(|a, b| b.cmp(a));
            next.dedup_by_key(|(at, _)| *at);
            states = next;
        }
    }
}

/// The nodes that the operands so far can lead to.
type States = SmallVec<[(usize, Fit); 4]>;

struct Search<'s, 'x> {
    nodes: &'s [Node],
    query: Query<'s, 'x>,
    report: &'s mut dyn FnMut(usize, Fit),
}

impl Search<'_, '_> {
    fn possibly_any_of<'e>(&mut self, children: impl IntoIterator<Item = &'e usize>) {
        if let Some(node) = children.into_iter().next().and_then(|at| self.nodes.get(*at)) {
            (self.report)(node.sample, Fit::Possible);
        }
    }

    fn term(&mut self, from: usize, fit: Fit, term: &Term, next: &mut States) {
        let Some(node) = self.nodes.get(from) else { return };
        if term.open {
            self.possibly_any_of(node.words.values());
        }
        if term.doubtful {
            next.push((from, Fit::Possible));
        }
        for spelling in &term.spellings {
            self.pieces(&node.words, fit, spelling, term, next);
        }
    }

    fn pieces(&mut self, edges: &Edges, fit: Fit, pieces: &[Piece], term: &Term, next: &mut States) {
        let Some((piece, rest)) = pieces.split_first() else { return };
        let mut follow = |at: usize, fit: Fit| {
            let Some(node) = self.nodes.get(at) else { return };
            self.arrive(at, if rest.is_empty() { fit } else { fit.min(Fit::AtSlash) }, 0);
            if rest.is_empty() {
                next.push((at, fit));
                self.possibly_any_of(node.pieces.values().filter(|_| term.deep));
            }
            self.pieces(&node.pieces, fit, rest, term, next);
        };
        if piece.wild {
            // The empty piece is the end of `/` itself, which a glob below it empties.
            let matches = |name: &str| name.is_empty() || pattern::matches(&piece.text, name);
            edges.iter().filter(|(name, _)| matches(name)).for_each(|(_, at)| follow(*at, Fit::Possible));
        } else if let Some(at) = edges.get(&*piece.text) {
            follow(*at, fit);
        }
    }

    /// Reports the rules that end here, and those that go on with flags from index `first_flag` of the query's.
    fn arrive(&mut self, at: usize, fit: Fit, first_flag: usize) {
        let Some(node) = self.nodes.get(at) else { return };
        node.rules.iter().for_each(|rule| (self.report)(*rule, fit));
        if node.flags.is_empty() {
            return;
        }
        if self.query.hidden_flags {
            self.possibly_any_of(node.flags.values());
        }
        let mut last_id = None;
        for (index, flag) in self.query.flags.iter().enumerate().skip(first_flag) {
            let is_new = last_id.replace(flag.id) != Some(flag.id);
            if flag.is_vague && is_new {
                self.possibly_any_of(node.flags.iter().filter(|(id, _)| may_spell(flag.id, id)).map(|(_, at)| at));
            }
            let Some((&at, named)) = node.flags.get(flag.id).and_then(|at| Some((at, self.nodes.get(*at)?))) else {
                continue;
            };
            if is_new {
                self.arrive(at, fit, index + 1);
            }
            if flag.value_is_wild {
                self.possibly_any_of(named.words.values());
            } else if let Some(at) = flag.value.and_then(|value| named.words.get(value)) {
                self.arrive(*at, fit, index + 1);
            }
        }
    }
}

/// Whether an unknown flag could be another way to write the one that a rule names.
fn may_spell(given: &str, named: &str) -> bool {
    let (given_name, name) = (given.trim_start_matches('-'), named.trim_start_matches('-'));
    let are_short = !given.starts_with("--") && !named.starts_with("--");
    given != named
        && (name.starts_with(given_name) && given_name.len() > 1
            || are_short && given_name.contains(|c| name.contains(c)))
}
