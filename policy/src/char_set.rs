//! Which characters a text has, as a quick way to rule out a match.

use serde::{Deserialize, Serialize};

use crate::pattern::{Element, elements};

/// Letter case does not count, and some other characters share a bit, so a set may seem to hold more than it does.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct CharSet(u64);

#[expect(clippy::indexing_slicing, reason = "evaluated at compile time")]
const BITS: [u64; 256] = {
    let (mut bits, mut byte) = ([0; 256], 0);
    while byte < 256 {
        // A letter's two cases differ in the bit of 32, and most punctuation lacks that of 64.
        bits[byte] = 1 << (byte & 31 | (byte & 64) >> 1);
        byte += 1;
    }
    bits
};

#[inline]
fn bit(byte: u8) -> u64 {
    BITS.get(usize::from(byte)).copied().unwrap_or_default()
}

impl CharSet {
    pub const ALL: Self = CharSet(u64::MAX);

    #[inline]
    pub fn union(self, other: CharSet) -> Self {
        CharSet(self.0 | other.0)
    }

    #[inline]
    pub fn of(text: &str) -> Self {
        CharSet(text.bytes().fold(0, |set, byte| set | bit(byte)))
    }

    /// What each match of the pattern has.
    pub fn needed_by(pattern: &str) -> Self {
        let mut set = 0;
        for element in elements(pattern) {
            set |= match element {
                Element::Literal(c) => CharSet::of(c.encode_utf8(&mut [0; 4])).0,
                Element::Wild(text) => match *text.as_bytes() {
                    [b'[', one, other, b']'] if one.is_ascii_alphabetic() && one.eq_ignore_ascii_case(&other) => {
                        bit(one)
                    }
                    _ => 0,
                },
            };
        }
        CharSet(set)
    }

    #[inline]
    pub fn covers(self, other: CharSet) -> bool {
        other.0 & !self.0 == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::matches;

    #[test]
    fn no_match_is_ruled_out() {
        let pieces = ["", "a", "A", "=", "é", "*", "?", "[aA]", "[ab]", "[!a]", "\\*", "[", "b"];
        let texts: Vec<_> = pieces.iter().flat_map(|a| pieces.iter().map(move |b| format!("{a}{b}"))).collect();
        let mut ruled_out = 0;
        for pattern in &texts {
            for text in texts.iter().filter(|text| !CharSet::of(text).covers(CharSet::needed_by(pattern))) {
                assert!(!matches(pattern, text), "{pattern} {text}");
                assert!(!matches(&pattern.to_ascii_lowercase(), &text.to_ascii_lowercase()), "{pattern} {text}");
                ruled_out += 1;
            }
        }
        assert!(ruled_out > 10_000, "{ruled_out}");
    }
}
