//! The text as a rule sees it.
//!
//! A rule reads ahead only through [`Text::byte`], which notes a look past what has arrived. The stream then tries the
//! rule again later, so no rule has to think about chunks. A [`Cursor`] resolves JSON's escapes and stops where its
//! string ends, so what a rule reads through one can be replaced without breaking the JSON around it.

use std::cell::Cell;
use std::ops::Range;

use memchr::{memchr_iter, memrchr2};

/// How far from its needle a rule may look back, and ahead.
pub const BEHIND: usize = 256;
const AHEAD: usize = 64 * 1024;
/// The most strings within strings that are told apart.
const MAX_DEPTH: u8 = 4;
/// Added to a character that was written as `\uXXXX` and is not ASCII, to tell it from a byte.
const ESCAPED: u32 = 0x100;

/// A secret that a rule has found.
pub struct Found {
    pub range: Range<usize>,
    /// Without its quotes and escapes, so that it gets one hash however it was written.
    pub secret: Vec<u8>,
    /// `None` where only its surroundings mark it.
    pub label: Option<&'static str>,
    /// For a number in JSON, whose placeholder needs quotes: how many strings are around it.
    pub number_depth: Option<u8>,
}

impl Found {
    pub fn new(range: Range<usize>, secret: Vec<u8>) -> Self {
        Found { range, secret, label: None, number_depth: None }
    }
}

pub struct Text<'t> {
    bytes: &'t [u8],
    floor: usize,
    /// No more of it will come.
    is_whole: bool,
    /// It is a command for the log, where a secret must not swallow the commands after it.
    pub is_command: bool,
    is_undecided: Cell<bool>,
    passed: Cell<usize>,
}

impl<'t> Text<'t> {
    /// The part of `all` that a rule may read when its needle starts at `at`.
    pub fn around(all: &'t [u8], at: usize, is_end: bool, is_command: bool) -> Self {
        Text {
            bytes: &all[..all.len().min(at + AHEAD)],
            floor: at.saturating_sub(BEHIND),
            is_whole: is_end || all.len() >= at + AHEAD,
            is_command,
            is_undecided: Cell::new(false),
            passed: Cell::new(at),
        }
    }

    #[inline]
    pub fn byte(&self, at: usize) -> Option<u8> {
        let byte = self.bytes.get(at).copied();
        if byte.is_none() && !self.is_whole {
            self.is_undecided.set(true);
        }
        byte
    }

    /// Where the bytes that `is_in` accepts end.
    pub fn run(&self, from: usize, is_in: impl Fn(u8) -> bool) -> usize {
        let mut end = from;
        while self.byte(end).is_some_and(&is_in) {
            end += 1;
        }
        end
    }

    pub fn has(&self, at: usize, expected: &[u8]) -> bool {
        expected.iter().enumerate().all(|(index, byte)| self.byte(at + index) == Some(*byte))
    }

    /// Up to `most` of the bytes that have arrived, for a shortcut that changes no result.
    pub fn arrived(&self, from: usize, most: usize) -> &'t [u8] {
        &self.bytes[from..self.bytes.len().min(from + most)]
    }

    /// Bytes that have been read already.
    pub fn slice(&self, range: Range<usize>) -> &'t [u8] {
        &self.bytes[range]
    }

    pub fn before(&self, at: usize) -> &'t [u8] {
        &self.bytes[self.floor..at]
    }

    /// Says that the rule will find nothing more before `at`, so that a prompt need not wait for its verdict.
    pub fn pass(&self, at: usize) {
        if !self.is_undecided.get() {
            self.passed.set(at);
        }
    }

    /// If the rule looked past what has arrived: where a secret could yet start.
    pub fn undecided_from(&self) -> Option<usize> {
        self.is_undecided.get().then(|| self.passed.get())
    }

    /// The character at `at` and its end, seen from inside `depth` strings. It is `None` where one of them ends.
    #[inline]
    fn character(&self, at: usize, depth: u8) -> Option<(u32, usize)> {
        let byte = self.byte(at)?;
        if depth == 0 || !matches!(byte, b'\\' | b'"' | b'\n' | 0) {
            return Some((byte.into(), at + 1));
        }
        self.escaped_character(at, depth)
    }

    fn escaped_character(&self, at: usize, depth: u8) -> Option<(u32, usize)> {
        let (first, after_first) = self.character(at, depth - 1)?;
        match narrowed(first) {
            b'"' | b'\n' | 0 => return None,
            b'\\' => {}
            _ => return Some((first, after_first)),
        }
        let (second, mut end) = self.character(after_first, depth - 1)?;
        let meant = match narrowed(second) {
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            byte @ (b'"' | b'\\' | b'/') => byte,
            b'u' => {
                let mut code = 0;
                for _ in 0..4 {
                    let Some(digit) = char::from(self.byte(end)?).to_digit(16) else {
                        return Some((first, after_first));
                    };
                    code = code * 16 + digit;
                    end += 1;
                }
                return Some((if code < 0x80 { code } else { code + ESCAPED }, end));
            }
            // A letter of these is part of its escape.
            b'b' => 8,
            b'f' => 12,
            _ => return Some((first, after_first)),
        };
        Some((meant.into(), end))
    }
}

fn narrowed(character: u32) -> u8 {
    u8::try_from(character).unwrap_or(0x80)
}

/// A place in a text, and how many double-quoted strings are around it.
#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    pub text: &'t Text<'t>,
    pub at: usize,
    pub depth: u8,
}

impl<'t> Cursor<'t> {
    pub fn moved_to(self, at: usize) -> Self {
        Cursor { at, ..self }
    }

    pub fn before(self) -> &'t [u8] {
        self.text.before(self.at)
    }

    #[inline(always)]
    fn character(self) -> Option<(u32, usize)> {
        match self.text.byte(self.at)? {
            byte if self.depth == 0 || byte > b'"' && byte != b'\\' => Some((byte.into(), self.at + 1)),
            _ => self.character_in_string(),
        }
    }

    #[inline(never)]
    fn character_in_string(self) -> Option<(u32, usize)> {
        let (character, end) = self.text.character(self.at, self.depth)?;
        if character == 0x1b {
            return self.after_colour(end);
        }
        Some((character, end))
    }

    /// The stream takes colour codes out, but not those that a JSON log has escaped.
    fn after_colour(self, mut at: usize) -> Option<(u32, usize)> {
        for _ in 0..8 {
            let end = self.text.run(at, |byte| byte.is_ascii_digit() || matches!(byte, b'[' | b';'));
            if self.text.byte(end) != Some(b'm') {
                break;
            }
            match self.text.character(end + 1, self.depth)? {
                (0x1b, next) => at = next,
                other => return Some(other),
            }
        }
        Some((0x1b, at))
    }

    #[inline]
    pub fn peek(self) -> Option<u8> {
        self.character().map(|(character, _)| narrowed(character))
    }

    #[inline]
    pub fn is_at(self, is_wanted: impl Fn(u8) -> bool) -> bool {
        self.peek().is_some_and(is_wanted)
    }

    /// One character further.
    #[inline]
    pub fn next(self) -> Self {
        self.character().map_or(self, |(_, end)| self.moved_to(end))
    }

    /// Moves one character further, and adds that one to `taken`.
    pub fn take(&mut self, taken: &mut Vec<u8>) {
        let Some((character, end)) = self.character() else { return };
        self.at = end;
        match u8::try_from(character) {
            Ok(byte) => taken.push(byte),
            Err(_) => match char::from_u32(character - ESCAPED) {
                Some(whole) => taken.extend(whole.encode_utf8(&mut [0; 4]).bytes()),
                None => taken.extend(format!("\\u{:x}", character - ESCAPED).bytes()),
            },
        }
    }

    /// Takes the characters that `is_in` accepts, but no more than `most` bytes.
    pub fn take_while(&mut self, most: usize, is_in: impl Fn(u8) -> bool) -> Vec<u8> {
        let mut taken = Vec::new();
        while taken.len() < most && self.is_at(&is_in) {
            self.take(&mut taken);
        }
        taken
    }

    #[inline]
    pub fn eat(&mut self, expected: u8) -> bool {
        let is_there = self.peek() == Some(expected);
        if is_there {
            *self = self.next();
        }
        is_there
    }

    /// Skips what `is_in` accepts, and says how many characters that was.
    pub fn skip(&mut self, is_in: impl Fn(u8) -> bool) -> usize {
        let mut count = 0;
        while self.is_at(&is_in) {
            *self = self.next();
            count += 1;
        }
        count
    }

    /// Skips blanks, and says that no secret starts in them or before.
    pub fn pass_blanks(&mut self) -> usize {
        let mut count = 0;
        self.text.pass(self.at);
        while self.is_at(is_blank) {
            *self = self.next();
            self.text.pass(self.at);
            count += 1;
        }
        count
    }

    /// Inside the string whose opening quote is here.
    pub fn entered(self) -> Option<Self> {
        (self.depth < MAX_DEPTH && self.peek() == Some(b'"')).then(|| Cursor { depth: self.depth + 1, ..self.next() })
    }

    /// At the same place, as the text around this string sees it.
    pub fn outside(self) -> Self {
        Cursor { depth: self.depth.saturating_sub(1), ..self }
    }

    /// Moves past a closing quote of either kind, if one is here.
    pub fn close_quote(&mut self) -> bool {
        let mut outside = if self.peek().is_none() { self.outside() } else { *self };
        let is_closed = outside.eat(b'"') || outside.eat(b'\'');
        if is_closed {
            *self = outside;
        }
        is_closed
    }

    /// Whether only blanks and a comment are left of the line or the string.
    pub fn ends_line(mut self) -> bool {
        let blanks = self.skip(is_blank);
        self.peek().is_none_or(|byte| is_line_end(byte) || blanks > 0 && byte == b'#')
    }
}

pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | 0)
}

/// What there is of the current line. An escaped line feed starts one too.
pub fn last_line(before: &[u8]) -> &[u8] {
    let mut start = before.len();
    while start > 0 && !is_line_end(before[start - 1]) && !before[..start].ends_with(b"\\n") {
        start -= 1;
    }
    &before[start..]
}

/// Whether a word that starts after this is part of a longer one. An escape such as `\n` or `%20` does not count.
pub fn ends_in_word(before: &[u8]) -> bool {
    !matches!(before, [.., b'\\', _] | [.., b'%', _, _] | [.., b'\\', b'u', _, _, _, _])
        && before.last().is_some_and(u8::is_ascii_alphanumeric)
}

/// Counts the strings that are open, line by line. It is moved forward only to where a rule needs it.
#[derive(Clone, Copy, Default)]
pub struct Nesting {
    pub at: usize,
    depth: u8,
}

impl Nesting {
    pub fn depth_at(&mut self, all: &[u8], at: usize) -> u8 {
        if let Some(line_end) = memrchr2(b'\n', 0, &all[self.at..at]) {
            *self = Nesting { at: self.at + line_end, depth: 0 };
        }
        for quote in memchr_iter(b'"', &all[self.at..at]) {
            let backslashes = all[..self.at + quote].iter().rev().take(BEHIND).take_while(|byte| **byte == b'\\');
            // A quote has no backslash before it, and has one inside a string, three inside two, and so on.
            let around = (backslashes.count().trailing_ones() as u8).min(MAX_DEPTH - 1);
            self.depth = if self.depth > around { around } else { around + 1 };
        }
        self.at = at;
        self.depth
    }
}
