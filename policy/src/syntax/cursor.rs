//! A position in the command text.

use super::{Span, Stop, StopKind};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub source: &'a str,
    pub at: usize,
    pub needs_bash: bool,
    /// Whether `"$(cat <<'EOF' … EOF)"` is read as its text.
    pub reads_quoted_heredocs: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str) -> Self {
        Cursor { source, at: 0, needs_bash: false, reads_quoted_heredocs: false }
    }

    pub fn rest(&self) -> &'a str {
        self.source.get(self.at..).unwrap_or_default()
    }

    /// The byte `ahead` places on, exactly as written.
    pub fn raw(&self, ahead: usize) -> Option<u8> {
        self.source.as_bytes().get(self.at + ahead).copied()
    }

    /// The next byte after any line continuations, which bash drops even inside an operator or a name.
    pub fn peek(&mut self) -> Option<u8> {
        while self.raw(0) == Some(b'\\') && self.raw(1) == Some(b'\n') {
            self.at += 2;
        }
        self.raw(0)
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// Whether `first` and `second` come next.
    pub fn sees(mut self, first: u8, second: u8) -> bool {
        self.eat(first) && self.eat(second)
    }

    /// Takes bytes as written while `keep` holds. `keep` must treat all non-ASCII bytes alike.
    pub fn take_while(&mut self, keep: impl Fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().position(|byte| !keep(byte)).unwrap_or(rest.len());
        self.at += length;
        rest.get(..length).unwrap_or_default()
    }

    pub fn take_char(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let length = rest.chars().next()?.len_utf8();
        self.at += length;
        rest.get(..length)
    }

    /// Skips blanks and a comment, and returns the byte after them.
    pub fn skip_blanks(&mut self) -> Option<u8> {
        loop {
            match self.peek() {
                Some(b' ' | b'\t') => self.at += 1,
                Some(b'#') => drop(self.take_while(|byte| byte != b'\n')),
                other => return other,
            }
        }
    }

    /// Stops with a span from `start` to here, of at least one character where there is one.
    pub fn stop<T>(&self, kind: StopKind, start: usize) -> Result<T, Stop> {
        let end = self.source.ceil_char_boundary(self.at.max(start + 1));
        Err(Stop { kind, span: Span::new(start.min(end), end) })
    }

    /// Stops at a subshell whose opener starts at `start`. The closer is only a guess, for the underline.
    pub fn subshell<T>(&self, start: usize) -> Result<T, Stop> {
        let text = self.source.get(start..).unwrap_or_default();
        let mut depth = 0_usize;
        let closer = text.bytes().enumerate().position(|(index, byte)| match byte {
            b'`' => index > 0 && text.starts_with('`'),
            b'(' if !text.starts_with('`') => {
                depth += 1;
                false
            }
            b')' if depth > 0 => {
                depth -= 1;
                depth == 0
            }
            _ => false,
        });
        let end = closer.map_or(self.source.len(), |index| start + index + 1);
        Err(Stop { kind: StopKind::Subshell, span: Span::new(start, end) })
    }
}
