//! Tries the rules on a stream, and holds back only the text about which one of them is undecided.

use std::cmp::Reverse;

use memchr::memchr_iter;

use super::colours::Colours;
use super::text::{BEHIND, Cursor, Found, Nesting, Text};
use super::{Masker, urls, values};

pub struct Stream<'m> {
    masker: &'m Masker,
    is_command: bool,
    colours: Colours,
    /// What may still turn out to be secret, after a little context. All positions here are in it.
    held: Vec<u8>,
    /// No needle that starts before its position is undecided.
    searched: Nesting,
    /// For each needle, where it is next tried. Its rule does not read the same text twice, which keeps masking linear.
    read_to: Vec<usize>,
    /// Secrets that have not been written yet.
    found: Vec<Found>,
    /// All before this has been written or masked.
    shown: usize,
    /// Where two NUL bytes in a row showed that this is no text.
    binary_from: Option<usize>,
}

impl<'m> Stream<'m> {
    pub(super) fn new(masker: &'m Masker, is_command: bool) -> Self {
        Stream {
            masker,
            is_command,
            colours: Colours::default(),
            held: Vec::new(),
            searched: Nesting::default(),
            read_to: Vec::new(),
            found: Vec::new(),
            shown: 0,
            binary_from: None,
        }
    }

    /// Adds to `out` all that is now certain. With `is_end`, that is everything.
    pub fn feed(&mut self, chunk: &[u8], is_end: bool, out: &mut Vec<u8>) {
        self.add(chunk, is_end);
        let mut certain = self.search(is_end);
        if !is_end {
            // Two rules find a secret that starts before their needle.
            let before = &self.held[..certain];
            let digits = if self.masker.knows_a_number() { values::number_bytes_at_end(before) } else { 0 };
            certain -= urls::password_bytes_at_end(before).max(digits);
        }
        self.write(certain, out);
        self.forget();
    }

    /// The secrets of a whole text.
    pub(super) fn secrets(mut self, text: &[u8]) -> Vec<Found> {
        self.add(text, true);
        self.search(true);
        self.found
    }

    fn add(&mut self, chunk: &[u8], is_end: bool) {
        let from = self.held.len().saturating_sub(1);
        self.colours.strip(chunk, is_end, &mut self.held);
        if self.binary_from.is_none() {
            let mut zeros = memchr_iter(0, &self.held[from..]).map(|at| from + at);
            self.binary_from = zeros.find(|at| self.held.get(at + 1) == Some(&0));
        }
    }

    /// Adds to `found`, and returns the position before which no rule is undecided.
    fn search(&mut self, is_end: bool) -> usize {
        let (needles, all) = (&self.masker.needles, &self.held[..]);
        let (mut certain, mut resume) = (all.len(), all.len());
        let mut nesting = self.searched;
        let mut undecided = Vec::new();
        for at in needles.candidates(all, self.searched.at) {
            if at >= certain {
                resume = resume.min(at);
                break;
            }
            for (index, needle) in needles.at_start_of(&all[at..]) {
                let is_cut = at + needle.head().len() > all.len();
                if is_cut && is_end || self.read_to.get(index).is_some_and(|next| at < *next) {
                    continue;
                }
                // A needle's places are tried in order, since each says how much to skip.
                if is_cut || undecided.contains(&index) {
                    let kept = if needle.rule.keeps_needle() { needle.text.len() } else { 0 };
                    (certain, resume) = (certain.min(at + kept), resume.min(at));
                    continue;
                }
                let text = Text::around(all, at, is_end, self.is_command);
                let cursor = Cursor { text: &text, at, depth: nesting.depth_at(all, at) };
                let earlier = self.found.len();
                let read_to = self.masker.try_rule(needle, cursor, &mut self.found);
                if let Some(from) = text.undecided_from() {
                    let starts = self.found.drain(earlier..).map(|found| found.range.start);
                    (certain, resume) = (starts.fold(certain.min(from), usize::min), resume.min(at));
                    undecided.push(index);
                } else {
                    if self.read_to.len() <= index {
                        self.read_to.resize(index + 1, 0);
                    }
                    self.read_to[index] = read_to.max(at + 1);
                }
            }
        }
        if nesting.at <= resume {
            self.searched = nesting;
        }
        self.searched.depth_at(all, resume);
        certain
    }

    fn write(&mut self, certain: usize, out: &mut Vec<u8>) {
        // Of two finds in one place, one by value or shape knows the secret better than one by its surroundings.
        self.found.sort_by_key(|found| (found.range.start, Reverse(found.range.end), found.label.is_none()));
        let ready = self.found.partition_point(|found| found.range.start < certain);
        for found in self.found.drain(..ready) {
            let is_binary = self.binary_from.is_some_and(|from| from < found.range.start);
            if found.range.start >= self.shown {
                self.colours.write(&self.held, self.shown..found.range.start, out);
                if !is_binary {
                    out.extend(self.masker.replacement(&found).bytes());
                }
            }
            if is_binary {
                // An archive or an executable breaks if anything in it moves.
                let rest = self.held.get(self.shown.max(found.range.start)..found.range.end).unwrap_or_default();
                out.extend(rest.iter().map(|byte| if byte.is_ascii_control() { *byte } else { b'*' }));
            }
            self.shown = self.shown.max(found.range.end);
        }
        if self.shown <= certain {
            self.colours.write(&self.held, self.shown..certain, out);
            self.shown = certain;
        }
    }

    /// Drops what no rule will look at again.
    fn forget(&mut self) {
        let starts = self.found.iter().map(|found| found.range.start);
        let needed = starts.chain(self.colours.first_place()).fold(self.searched.at.min(self.shown), usize::min);
        let count = needed.saturating_sub(BEHIND);
        if count == 0 {
            return;
        }
        self.held.drain(..count);
        self.colours.shift(count);
        self.searched.at -= count;
        self.shown -= count;
        for position in self.read_to.iter_mut().chain(&mut self.binary_from) {
            *position = position.saturating_sub(count);
        }
        for found in &mut self.found {
            found.range = found.range.start - count..found.range.end - count;
        }
    }
}
