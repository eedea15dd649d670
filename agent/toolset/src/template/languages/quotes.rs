//! Reads one quoted string, in any of the languages.

use crate::template::text::{Piece, Text, outline};

/// How a language writes its strings.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub has_escapes: bool,
    /// Two quotes stand for one.
    pub doubles_quotes: bool,
    /// `\(` opens code.
    pub interpolates: bool,
}

pub struct Quoted {
    /// With its escapes undone.
    pub content: Text,
    /// The position after the closing quote, or after `\(`.
    pub end: usize,
    pub opens_code: bool,
    /// A backslash stands right before a value, and would take the first character of its encoding.
    pub escapes_value: bool,
}

/// `start` is the position after the opening quote.
pub fn read(text: &[Piece], start: usize, quote: char, rules: Rules) -> Quoted {
    let mut quoted = Quoted { content: Text::new(), end: text.len(), opens_code: false, escapes_value: false };
    let mut at = start;
    while let Some(&piece) = text.get(at) {
        let next = text.get(at + 1).copied();
        at += 1;
        if piece == Piece::Char(quote) {
            if !rules.doubles_quotes || next != Some(piece) {
                return Quoted { end: at, ..quoted };
            }
            at += 1;
        } else if rules.has_escapes && piece == Piece::Char('\\') {
            match next {
                Some(Piece::Char('(')) if rules.interpolates => {
                    return Quoted { end: at + 1, opens_code: true, ..quoted };
                }
                Some(Piece::Char(letter)) => {
                    if let Some((meant, length)) = escape(letter, &text[at + 1..], quote) {
                        quoted.content.push(Piece::Char(meant));
                        at += length;
                        continue;
                    }
                }
                _ => quoted.escapes_value = true,
            }
        }
        quoted.content.push(piece);
    }
    quoted
}

/// The character that a backslash and `letter` start, and how many pieces after the backslash spell it.
fn escape(letter: char, after: &[Piece], quote: char) -> Option<(char, usize)> {
    match letter {
        'n' => Some(('\n', 1)),
        'r' => Some(('\r', 1)),
        't' => Some(('\t', 1)),
        'u' => {
            let digits = after.get(..4).filter(|digits| digits.iter().all(|it| matches!(it, Piece::Char(_))))?;
            Some((char::from_u32(u32::from_str_radix(&outline(digits), 16).ok()?)?, 5))
        }
        _ if letter == quote || "\\\"'/".contains(letter) => Some((letter, 1)),
        _ => None,
    }
}
