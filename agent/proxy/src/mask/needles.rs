//! The fixed texts at which a rule is tried, and the search for them.

use std::borrow::Cow;
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, MatchKind, packed};

/// How much of each needle's start is searched for. The rest is compared where that is found.
pub const ANCHOR_BYTES: usize = 6;
/// Below this length, trying each position is faster than building the searchers.
const SHORT: usize = 4096;
const SIEVE_BITS: u32 = 15;

/// What a needle is the start of.
#[derive(Clone, Copy)]
pub enum Rule {
    /// A spelling of the known value with this index.
    Known(usize),
    /// The same, perhaps broken over lines, as base64 is.
    Wrapped(usize),
    /// With its row of `tokens.txt`.
    Token(&'static str),
    Jwt,
    PrivateKey,
    Base64PrivateKey,
    Url,
    /// What follows the password in Go's `user:password@tcp(host)`.
    DataSource,
    /// What comes before the user in a connection string for Oracle.
    OracleDriver,
    /// A part of a name that may mark a secret.
    Name,
    /// The name of the program with this index.
    Program(usize),
}

impl Rule {
    /// Whether what it finds starts only after its needle.
    pub fn keeps_needle(self) -> bool {
        matches!(self, Rule::Url | Rule::OracleDriver | Rule::Name | Rule::Program(_))
    }
}

pub struct Needle {
    pub text: Cow<'static, [u8]>,
    pub rule: Rule,
    /// The index of another that starts with the same byte.
    next: Option<u32>,
}

impl Needle {
    /// What must be there for its rule to be tried.
    pub fn head(&self) -> &[u8] {
        if matches!(self.rule, Rule::Wrapped(_)) { &self.text[..ANCHOR_BYTES] } else { &self.text }
    }
}

pub struct Needles {
    all: Vec<Needle>,
    /// For each byte, the index of the last needle that starts with it.
    by_first_byte: [Option<u32>; 256],
    /// For each byte, a bit for each that follows it at the start of a needle, by its low five bits.
    second_bytes: [u32; 256],
    searchers: OnceLock<Vec<Searcher>>,
}

impl Needles {
    pub fn new() -> Self {
        let all = Vec::with_capacity(160);
        Needles { all, by_first_byte: [None; 256], second_bytes: [0; 256], searchers: OnceLock::new() }
    }

    pub fn add(&mut self, text: impl Into<Cow<'static, [u8]>>, rule: Rule) {
        let text = text.into();
        let Some(first) = text.first().copied().map(usize::from) else { return };
        self.second_bytes[first] |= bit(text.get(1));
        let next = self.by_first_byte[first].replace(self.all.len() as u32);
        self.all.push(Needle { text, rule, next });
        self.searchers.take();
    }

    /// The needles that `text` starts with, or would if it went on, each with its index.
    pub fn at_start_of(&self, text: &[u8]) -> impl Iterator<Item = (usize, &Needle)> {
        let first = text.first().and_then(|byte| self.by_first_byte[usize::from(*byte)]);
        let indices = std::iter::successors(first, |index| self.all[*index as usize].next);
        indices
            .map(|index| (index as usize, &self.all[index as usize]))
            .filter(|(_, needle)| needle.head().iter().zip(text.iter()).all(|(expected, byte)| expected == byte))
    }

    /// The positions from `from` on where a needle may start, in order.
    pub fn candidates(&self, text: &[u8], from: usize) -> Vec<usize> {
        let could_start = |at: &usize| self.second_bytes[usize::from(text[*at])] & bit(text.get(at + 1)) != 0;
        if text.len() - from < SHORT {
            return (from..text.len()).filter(could_start).collect();
        }
        let mut found: Vec<_> = (text.len() - ANCHOR_BYTES..text.len()).collect();
        for searcher in self.searchers.get_or_init(|| self.build()) {
            searcher.find_all(text, from, &mut found);
        }
        // This sort merges runs that are in order already, which takes linear time.
        found.sort();
        found.dedup();
        found
    }

    /// A vectorised search is fast only with few patterns, so it takes the known values, in small groups. The built-in
    /// needles would need many such passes, and go through one sieve.
    fn build(&self) -> Vec<Searcher> {
        let mut sieve = Sieve(Box::new([0; 1 << SIEVE_BITS]));
        let mut anchors = Vec::new();
        for Needle { text, rule, .. } in &self.all {
            if text.len() < 3 || matches!(rule, Rule::Known(_) | Rule::Wrapped(_)) {
                anchors.push(&text[..text.len().min(ANCHOR_BYTES)]);
            } else {
                sieve.add(text);
            }
        }
        anchors.sort_unstable_by_key(|anchor| (anchor.len() < 4, *anchor));
        anchors.dedup();
        let packed = |group: &[&[u8]]| packed::Builder::new().extend(group).build().map(Searcher::Packed);
        let groups = anchors.chunk_by(|a, b| (a.len() < 4) == (b.len() < 4)).flat_map(|alike| alike.chunks(32));
        let few = groups.map(packed).collect::<Option<Vec<_>>>().filter(|searchers| searchers.len() <= 12);
        let mut searchers = few.unwrap_or_else(|| {
            let automaton = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).prefilter(false).build(anchors);
            vec![Searcher::Automaton(automaton.expect("short anchors fit any automaton"))]
        });
        searchers.push(Searcher::Sieve(sieve));
        searchers
    }
}

/// The end of a text could be followed by anything.
fn bit(byte: Option<&u8>) -> u32 {
    byte.map_or(u32::MAX, |byte| 1 << (byte % 32))
}

enum Searcher {
    Packed(packed::Searcher),
    /// For many secrets, or a processor without the vector instructions.
    Automaton(AhoCorasick),
    Sieve(Sieve),
}

impl Searcher {
    /// It may miss a needle in the last [`ANCHOR_BYTES`] of the text.
    fn find_all(&self, text: &[u8], mut from: usize, found: &mut Vec<usize>) {
        loop {
            let next = match self {
                Searcher::Packed(searcher) => searcher.find(&text[from..]),
                Searcher::Automaton(automaton) => automaton.find(&text[from..]),
                Searcher::Sieve(sieve) => return sieve.find_all(text, from, found),
            };
            let Some(next) = next else { return };
            found.push(from + next.start());
            from += next.start() + 1;
        }
    }
}

/// For each hash of a needle's first three bytes, a bit for each fourth byte, by its low three bits.
struct Sieve(Box<[u8; 1 << SIEVE_BITS]>);

impl Sieve {
    /// Fibonacci hashing. The shifted factor leaves the fourth byte out.
    fn hole(start: [u8; 4]) -> usize {
        (u32::from_le_bytes(start).wrapping_mul(0x9e_3779 << 8) >> (32 - SIEVE_BITS)) as usize
    }

    fn add(&mut self, needle: &[u8]) {
        let fourth_bits = needle.get(3).map_or(u8::MAX, |byte| 1 << (byte % 8));
        self.0[Sieve::hole([needle[0], needle[1], needle[2], 0])] |= fourth_bits;
    }

    fn find_all(&self, text: &[u8], mut from: usize, found: &mut Vec<usize>) {
        let mut try_at = |at: usize, start: &[u8; 4]| {
            let fourth_bits = self.0[Sieve::hole(*start)];
            if fourth_bits != 0 {
                std::hint::cold_path();
                if fourth_bits & (1 << (start[3] % 8)) != 0 {
                    found.push(at);
                }
            }
        };
        // The compiler unrolls a block of a fixed length.
        while let Some(block) = text[from..].first_chunk::<19>() {
            for (offset, start) in block.array_windows().enumerate() {
                try_at(from + offset, start);
            }
            from += 16;
        }
        for (offset, start) in text[from..].array_windows().enumerate() {
            try_at(from + offset, start);
        }
    }
}
