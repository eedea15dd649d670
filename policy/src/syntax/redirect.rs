//! Redirects, and the heredoc bodies that follow their line.

use super::StopKind::{Invalid, Unsupported};
use super::cursor::Cursor;
use super::parser::{Parser, PendingHeredoc};
use super::word::starts_word;
use super::{Operator, Piece, Redirect, Span, Stop, Text, Word, is_name};

impl<'a> Parser<'a> {
    /// The descriptor, if `word` (just read) is the number in front of a redirect.
    pub fn descriptor(&mut self, word: &Word) -> Result<Option<u8>, Stop> {
        if !matches!(self.cursor.peek(), Some(b'<' | b'>')) {
            return Ok(None);
        }
        let unsupported = |what| self.cursor.stop(Unsupported(what), word.span.start);
        let start = word.bare_start().unwrap_or_default();
        if start.strip_prefix('{').is_some_and(|rest| rest.get(..1).is_some_and(is_name)) {
            return unsupported("a named descriptor");
        }
        match word.bare().unwrap_or_default().as_bytes() {
            [digit @ b'0'..=b'9'] => Ok(Some(digit - b'0')),
            digits @ [_, ..] if digits.iter().all(u8::is_ascii_digit) => unsupported("a descriptor above 9"),
            _ => Ok(None),
        }
    }

    pub fn at_redirect(&mut self) -> bool {
        match self.cursor.peek() {
            Some(b'<' | b'>') => true,
            Some(b'&') => self.cursor.sees(b'&', b'>'),
            _ => false,
        }
    }

    /// Reads a redirect from its operator. `start` includes its descriptor.
    pub fn redirect(&mut self, fd: Option<u8>, start: usize) -> Result<Redirect<'a>, Stop> {
        self.refuse_process_substitution()?;
        let cursor = &mut self.cursor;
        let mut strips_tabs = false;
        let operator = if cursor.eat(b'&') && cursor.eat(b'>') {
            if cursor.eat(b'>') { Operator::AppendBoth } else { Operator::WriteBoth }
        } else if cursor.eat(b'>') {
            match () {
                () if cursor.eat(b'>') => Operator::Append,
                () if cursor.eat(b'&') => Operator::CopyOutput,
                () => {
                    cursor.eat(b'|');
                    Operator::Write
                }
            }
        } else {
            cursor.eat(b'<');
            match () {
                () if cursor.eat(b'>') => Operator::ReadWrite,
                () if cursor.eat(b'&') => Operator::CopyInput,
                () if !cursor.eat(b'<') => Operator::Read,
                () if cursor.eat(b'<') => Operator::HereString,
                () => {
                    strips_tabs = cursor.eat(b'-');
                    Operator::Heredoc(self.heredocs.len() + self.pending.len())
                }
            }
        };
        cursor.needs_bash |= matches!(operator, Operator::WriteBoth | Operator::AppendBoth | Operator::HereString);
        let target = self.redirect_target(operator, start)?;
        if let Operator::Heredoc(_) = operator {
            self.expect_heredoc(&target, strips_tabs)?;
        }
        Ok(Redirect { fd, operator, span: Span::new(start, target.span.end), target })
    }

    fn redirect_target(&mut self, operator: Operator, start: usize) -> Result<Word<'a>, Stop> {
        let next = self.cursor.skip_blanks();
        self.refuse_process_substitution()?;
        if !next.is_some_and(starts_word) {
            return self.cursor.stop(Invalid("this redirect has no target"), start);
        }
        let target = self.cursor.word()?;
        let numbered = self.descriptor(&target)?.is_some();
        if matches!(operator, Operator::CopyInput | Operator::CopyOutput) {
            // Bash reads the dash of `>&-x` as a token, and expands the word of `>&word` twice.
            let text = target.bare().unwrap_or_default();
            self.cursor.needs_bash |= text.len() != 1;
            if text != "-" && (next == Some(b'-') || text.ends_with('-')) {
                return self.cursor.stop(Unsupported("moving a descriptor"), start);
            }
        } else if numbered {
            return self.cursor.stop(Invalid("this redirect has no target"), start);
        }
        Ok(target)
    }

    fn refuse_process_substitution(&self) -> Result<(), Stop> {
        if self.cursor.sees(b'<', b'(') || self.cursor.sees(b'>', b'(') {
            return self.cursor.subshell(self.cursor.at);
        }
        Ok(())
    }

    fn expect_heredoc(&mut self, word: &Word, strips_tabs: bool) -> Result<(), Stop> {
        let mut delimiter = String::new();
        match &word.text {
            Text::Literal(text) => delimiter.push_str(text),
            Text::Pieces(pieces) => delimiter.extend(pieces.iter().filter_map(|piece| match piece {
                Piece::Bare(text) | Piece::Quoted(text) => Some(&**text),
                _ => None,
            })),
        }
        let written = word.span.of(self.cursor.source);
        if written.contains(['$', '\n']) || delimiter.is_empty() || delimiter.contains(['\t', '\\']) {
            return self.cursor.stop(Unsupported("this heredoc delimiter"), word.span.start);
        }
        self.pending.push(PendingHeredoc { delimiter, expands: word.bare().is_some(), strips_tabs, span: word.span });
        Ok(())
    }

    /// Reads the bodies of the heredocs opened on the line that just ended.
    pub fn heredoc_bodies(&mut self) -> Result<(), Stop> {
        for heredoc in std::mem::take(&mut self.pending) {
            let start = self.cursor.at;
            let mut pieces = Vec::new();
            loop {
                if self.cursor.raw(0).is_none() {
                    return Err(Stop { kind: Unsupported("a heredoc that is never closed"), span: heredoc.span });
                }
                self.cursor.take_while(|byte| heredoc.strips_tabs && byte == b'\t');
                let line_start = self.cursor.at;
                let line = self.cursor.take_while(|byte| byte != b'\n');
                self.cursor.take_char();
                if line == heredoc.delimiter {
                    break;
                }
                let source = self.cursor.source.get(..self.cursor.at).unwrap_or_default();
                let mut inside = Cursor { at: line_start, ..Cursor::new(source) };
                if !heredoc.expands {
                    pieces.push(Piece::Quoted(inside.rest().into()));
                } else if line.ends_with('\\') {
                    // Bash joins the lines before it looks for the delimiter.
                    return self.cursor.stop(Unsupported("a continued line in a heredoc"), line_start);
                } else {
                    inside.expanding_text(&mut pieces, None)?;
                }
            }
            self.heredocs.push(Word { text: Text::Pieces(pieces), span: Span::new(start, self.cursor.at) });
        }
        Ok(())
    }
}
