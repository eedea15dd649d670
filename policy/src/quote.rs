//! Writing a word so that bash reads it back, or so that a person can read it.

use std::borrow::Cow;

/// A word as bash would need it written.
pub fn quote(word: &str) -> Cow<'_, str> {
    let is_plain =
        |c: char| matches!(c, '_' | '-' | '+' | '.' | '/' | ':' | ',' | '@' | '%' | '=') || c.is_alphanumeric();
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if !is_printable_ascii(word) && word.contains(|c: char| c.is_ascii_control() && c != '\n' && c != '\t') {
        let escape = |c: char| {
            if c.is_ascii_control() || "'\\".contains(c) { format!("\\x{:02x}", u32::from(c)) } else { c.into() }
        };
        format!("$'{}'", word.chars().map(escape).collect::<String>()).into()
    } else if word.contains('\'') {
        ["'", &word.replace('\'', "'\\''"), "'"].concat().into()
    } else {
        ["'", word, "'"].concat().into()
    }
}

#[inline]
pub(crate) fn is_printable_ascii(text: &str) -> bool {
    // With no early exit, the compiler checks many bytes at once.
    text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'))
}

/// Part of a command, for a finding's text: in backticks, short, and on one line.
pub(crate) fn shown(text: &str) -> String {
    const MOST: usize = 80;
    if text.len() <= MOST && is_printable_ascii(text) {
        return ["`", text, "`"].concat();
    }
    let mut shown = String::with_capacity(MOST + 16);
    shown.push('`');
    let mut characters = text.chars();
    for c in characters.by_ref().take(MOST) {
        if c.is_ascii() && !c.is_control() { shown.push(c) } else { shown.extend(c.escape_debug()) }
    }
    if characters.next().is_some() {
        shown.push('…');
    }
    shown + "`"
}
