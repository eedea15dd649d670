//! The slots of a URL and of a form.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::Finder;
use super::slot::{Server, Slot};
use crate::template::pattern;
use crate::template::text::{Piece, Text, holes, outline};

/// The schemes whose clients undo percent-encoding. Those of `s3://` and `docker://`, for example, do not.
static KNOWN_SCHEME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)\b(https?|wss?|ftps?|postgres|postgresql|mysql|mongodb|mongodb\+srv|rediss?|amqps?)://")
});
static SCHEME: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[\w+.-]+://"));

pub fn starts(letters: &str) -> bool {
    KNOWN_SCHEME.find(letters).is_some_and(|scheme| scheme.start() == 0)
}

/// Reads each URL in some other text. `otherwise` is the slot of the values outside of them.
pub fn find_in(finder: &mut Finder, text: &[Piece], otherwise: Option<Slot>) {
    let letters = outline(text);
    let mut done = 0;
    loop {
        let start = KNOWN_SCHEME.find_at(&letters, done).map_or(text.len(), |scheme| scheme.start());
        match otherwise {
            Some(slot) => finder.put(&text[done..start], slot),
            None => finder.leave(&text[done..start]),
        }
        if start == text.len() {
            return;
        }
        let closer = letters[..start].chars().next_back().filter(|opener| "\"'`".contains(*opener));
        let length = letters[start..].find(|c: char| c.is_whitespace() || Some(c) == closer);
        done = length.map_or(text.len(), |length| start + length);
        read(finder, &text[start..done]);
    }
}

pub fn read(finder: &mut Finder, text: &[Piece]) {
    let letters = outline(text);
    let start = SCHEME.find(&letters).map_or(0, |scheme| scheme.end());
    finder.put(&text[..start], Slot::Host);
    let end = letters[start..].find(['/', '?', '#']).map_or(text.len(), |length| start + length);
    let host = letters[start..end].rfind('@').map_or(start, |length| start + length + 1);
    finder.put(&text[start..host], Slot::Percent);

    // Whether what came before could be a whole host, which a value must not make into another.
    let mut is_named = false;
    let last_values = end - text[host..end].iter().rev().take_while(|it| matches!(it, Piece::Value(_))).count();
    for at in host..end {
        let previous = letters[host..at].chars().next_back();
        let follows_name = previous.is_some_and(|c| c.is_ascii_alphanumeric() || c == ']');
        let slot = if at == 0 && !matches!(text[..end].get(1), Some(Piece::Char(next)) if *next != ':') {
            Slot::Base
        } else if previous == Some(':') {
            Slot::Port
        } else if follows_name && at >= last_values && (is_named || end == text.len()) {
            Slot::WholePath { may_have_query: at + 1 == text.len() }
        } else {
            Slot::Host
        };
        finder.put(&text[at..=at], slot);
        is_named |= at == 0 && !matches!(text[at], Piece::Char(_)) || matches!(text[at], Piece::Char('.' | ':'));
    }
    from_path(finder, &text[end..], Server::Any);
}

/// For a program that is given only the path, or may be.
pub fn read_path(finder: &mut Finder, text: &[Piece], server: Server) {
    match text {
        _ if SCHEME.is_match(&outline(text)) => read(finder, text),
        [Piece::Value(_), rest @ ..] => {
            finder.put(&text[..1], Slot::Base);
            from_path(finder, rest, server);
        }
        _ => from_path(finder, text, server),
    }
}

fn from_path(finder: &mut Finder, text: &[Piece], server: Server) {
    let letters = outline(text);
    let fragment = letters.find('#').unwrap_or(text.len());
    let query = letters[..fragment].find('?').unwrap_or(fragment);
    for segment in text[..query].split(|piece| *piece == Piece::Char('/')) {
        let has_name = segment.iter().any(|piece| matches!(piece, Piece::Char(c) if *c != '.'));
        let has_others = holes(segment).count() > 1 && !segment.contains(&Piece::Char('.'));
        finder.put(segment, Slot::Segment { may_be_empty: has_name || has_others, server });
    }
    read_form(finder, &text[query..fragment]);
    finder.put(&text[fragment..], Slot::Percent);
}

pub fn read_form(finder: &mut Finder, text: &[Piece]) {
    for field in text.split(|piece| *piece == Piece::Char('&')) {
        let equals = field.iter().position(|piece| *piece == Piece::Char('=')).unwrap_or(field.len());
        finder.put(&field[..equals], Slot::FieldName);
        finder.nest(&decoded(field.get(equals + 1..).unwrap_or_default()), Slot::Percent);
    }
}

/// A field as the server reads it, as far as its syntax goes.
fn decoded(field: &[Piece]) -> Text {
    let mut text = Text::new();
    let mut rest = field;
    while let [first, later @ ..] = rest {
        let code = match rest {
            [Piece::Char('%'), Piece::Char(high), Piece::Char(low), ..] => high.to_digit(16).zip(low.to_digit(16)),
            _ => None,
        };
        if let Some(c) = code.and_then(|(high, low)| char::from_u32(high * 16 + low)) {
            text.push(Piece::Char(c));
            rest = &rest[3..];
        } else {
            text.push(if *first == Piece::Char('+') { Piece::Char(' ') } else { *first });
            rest = later;
        }
    }
    text
}
