//! Words: quoting in all its forms, and parameters.

use std::borrow::Cow;

use super::StopKind::{Invalid, Unsupported};
use super::cursor::Cursor;
use super::{Piece, Span, Stop, Text, Word};

const ENDS: u8 = 1;
const QUOTES: u8 = 2;
const EXPANDS: u8 = 4;

#[expect(clippy::indexing_slicing, reason = "evaluated at compile time")]
const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b' ' | b'\t' | b'\n' | b'|' | b'&' | b';' | b'(' | b')' | b'<' | b'>' => ENDS,
            b'\'' | b'"' | b'\\' | b'$' | b'`' => QUOTES,
            b'*' | b'?' | b'[' | b'{' | b'~' => EXPANDS,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

fn class(byte: u8) -> u8 {
    CLASSES.get(usize::from(byte)).copied().unwrap_or_default()
}

pub(super) fn starts_word(byte: u8) -> bool {
    class(byte) != ENDS
}

/// How many bytes at the start need no quoting, and do not expand.
#[inline]
pub(crate) fn plain_length(text: &str) -> usize {
    let (blocks, _) = text.as_bytes().as_chunks::<4>();
    let whole = 4 * blocks.iter().take_while(|block| block.iter().fold(0, |all, byte| all | class(*byte)) == 0).count();
    whole + text.bytes().skip(whole).take_while(|byte| class(*byte) == 0).count()
}

/// What a backslash and this letter stand for, in `$'…'` and to `echo -e` alike.
pub fn control_character(letter: u8) -> Option<u8> {
    Some(match letter {
        b'a' => 0x07,
        b'b' => 0x08,
        b'e' | b'E' => 0x1b,
        b'f' => 0x0c,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'v' => 0x0b,
        _ => return None,
    })
}

impl<'a> Cursor<'a> {
    /// Reads the word that starts here.
    #[inline]
    pub fn word(&mut self) -> Result<Word<'a>, Stop> {
        let start = self.at;
        let plain = self.take_while(|byte| class(byte) == 0);
        if self.raw(0).is_none_or(|byte| class(byte) == ENDS) {
            return Ok(Word { text: Text::Literal(plain), span: Span::new(start, self.at) });
        }
        self.at = start;
        self.word_in_pieces()
    }

    /// Reads a run of words that are plain and have one blank before them, as most arguments are.
    pub fn plain_words(&mut self, words: &mut Vec<Word<'a>>) {
        let mut rest = self.rest();
        while let Some(next) = rest.strip_prefix(' ') {
            let length = plain_length(next);
            let Some((text, after)) = next.split_at_checked(length) else { return };
            // Before `<` or `>` it could be a descriptor.
            let is_whole = matches!(after.as_bytes(), [] | [b' ' | b'\n' | b';' | b'|', ..]);
            if !is_whole || matches!(text.as_bytes(), [] | [b'#', ..]) {
                return;
            }
            let span = Span::new(self.at + 1, self.at + 1 + length);
            words.push(Word { text: Text::Literal(text), span });
            (self.at, rest) = (span.end, after);
        }
    }

    fn word_in_pieces(&mut self) -> Result<Word<'a>, Stop> {
        let mut span = Span::new(self.at, self.at);
        let mut pieces = Vec::new();
        while let Some(byte) = self.peek().filter(|byte| starts_word(*byte)) {
            let start = self.at;
            match byte {
                b'\'' => {
                    self.at += 1;
                    push(&mut pieces, Piece::Quoted(self.take_while(|byte| byte != b'\'').into()));
                    self.close_quote(start)?;
                }
                b'"' => {
                    self.at += 1;
                    self.expanding_text(&mut pieces, Some(b'"'))?;
                    self.close_quote(start)?;
                }
                b'\\' => {
                    self.at += 1;
                    let Some(escaped) = self.take_char() else {
                        return self.stop(Unsupported("a backslash at the very end"), start);
                    };
                    push(&mut pieces, Piece::Quoted(escaped.into()));
                }
                b'`' => return self.subshell(start),
                b'$' => self.dollar(&mut pieces, false)?,
                _ => push(&mut pieces, Piece::Bare(self.take_while(|byte| class(byte) & !EXPANDS == 0).into())),
            }
            span.end = self.at;
        }
        Ok(Word { text: Text::Pieces(pieces), span })
    }

    fn close_quote(&mut self, start: usize) -> Result<(), Stop> {
        match self.take_char() {
            Some(_) => Ok(()),
            None => self.stop(Invalid("this quote is never closed"), start),
        }
    }

    /// Reads the inside of double quotes up to `closer`, or a whole heredoc body.
    pub fn expanding_text(&mut self, pieces: &mut Vec<Piece<'a>>, closer: Option<u8>) -> Result<(), Stop> {
        let special = |byte| matches!(byte, b'$' | b'`' | b'\\') || Some(byte) == closer;
        push(pieces, Piece::Quoted("".into()));
        while let Some(byte) = self.peek().filter(|byte| Some(*byte) != closer) {
            match byte {
                b'`' => return self.subshell(self.at),
                b'$' => self.dollar(pieces, true)?,
                b'\\' => {
                    self.at += usize::from(self.raw(1).is_some_and(special));
                    push(pieces, Piece::Quoted(self.take_char().unwrap_or_default().into()));
                }
                _ => push(pieces, Piece::Quoted(self.take_while(|byte| !special(byte)).into())),
            }
        }
        Ok(())
    }

    fn dollar(&mut self, pieces: &mut Vec<Piece<'a>>, quoted: bool) -> Result<(), Stop> {
        let start = self.at;
        self.at += 1;
        let piece = match self.peek() {
            Some(b'(') if self.sees(b'(', b'(') => return self.stop(Unsupported("arithmetic"), start),
            Some(b'(') => match self.quoted_heredoc(quoted) {
                Some(text) => Piece::Quoted(text.into()),
                None => return self.subshell(start),
            },
            Some(b'[') => return self.stop(Unsupported("arithmetic"), start),
            Some(b'"') if !quoted => return self.stop(Unsupported("a translated string"), start),
            Some(b'\'') if !quoted => Piece::Quoted(self.ansi_c_string(start)?.into()),
            Some(b'{') => {
                self.at += 1;
                match self.parameter(quoted, true) {
                    Some(piece) if self.eat(b'}') => piece,
                    _ => return self.stop(Unsupported("a parameter expansion with an operator"), start),
                }
            }
            _ => match self.parameter(quoted, false) {
                Some(piece) => piece,
                None if quoted => Piece::Quoted("$".into()),
                None => Piece::Bare("$".into()),
            },
        };
        push(pieces, piece);
        Ok(())
    }

    fn parameter(&mut self, quoted: bool, braced: bool) -> Option<Piece<'a>> {
        let in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        let name = match self.peek()? {
            b'?' => return self.take_char().map(|_| Piece::Status),
            b'0'..=b'9' | b'@' | b'*' | b'#' | b'$' | b'!' | b'-' => Cow::from(self.take_char()?),
            byte if in_name(byte) => {
                let mut name = Cow::from(self.take_while(in_name));
                while self.peek().is_some_and(in_name) {
                    name += self.take_while(in_name);
                }
                name
            }
            _ => return None,
        };
        Some(Piece::Variable { name, quoted, braced })
    }

    /// Reads `$'…'` from its opening quote.
    fn ansi_c_string(&mut self, start: usize) -> Result<String, Stop> {
        self.needs_bash = true;
        self.at += 1;
        let mut bytes = Vec::new();
        loop {
            bytes.extend(self.take_while(|byte| byte != b'\'' && byte != b'\\').bytes());
            if self.raw(0) != Some(b'\\') {
                break;
            }
            self.at += 1;
            // Bash uses 0x01 and 0x7f as its own markers, and NUL cuts the word short.
            match self.escape(&mut bytes) {
                Some(byte) if !matches!(byte, 0 | 1 | 0x7f) => bytes.push(byte),
                _ => return self.stop(Unsupported("this escape in `$'…'`"), start),
            }
        }
        self.close_quote(start)?;
        String::from_utf8(bytes).or_else(|_| self.stop(Unsupported("bytes that are not UTF-8"), start))
    }

    /// The byte that an escape stands for, unless that depends on the locale or the version of bash.
    fn escape(&mut self, bytes: &mut Vec<u8>) -> Option<u8> {
        let letter = self.raw(0)?;
        if matches!(letter, b'0'..=b'7') {
            return self.digits(8, 3);
        }
        if !letter.is_ascii() {
            return Some(b'\\');
        }
        self.at += 1;
        if let Some(byte) = control_character(letter) {
            return Some(byte);
        }
        Some(match letter {
            b'\\' | b'\'' | b'"' | b'?' => letter,
            b'x' => self.digits(16, 2)?,
            b'u' => self.digits(16, 4).filter(u8::is_ascii)?,
            b'U' | b'c' | b'\n' => return None,
            _ => {
                bytes.push(b'\\');
                letter
            }
        })
    }

    fn digits(&mut self, radix: u32, most: usize) -> Option<u8> {
        let rest = self.rest();
        let length = rest.chars().take(most).take_while(|c| c.is_digit(radix)).count();
        self.at += length;
        u8::from_str_radix(rest.get(..length)?, radix).ok()
    }
}

/// Adds a piece, joining it to the last if both are text of the same kind.
fn push<'a>(pieces: &mut Vec<Piece<'a>>, piece: Piece<'a>) {
    match (pieces.last_mut(), piece) {
        (Some(Piece::Bare(last)), Piece::Bare(text)) | (Some(Piece::Quoted(last)), Piece::Quoted(text)) => {
            *last += text;
        }
        (_, piece) => pieces.push(piece),
    }
}
