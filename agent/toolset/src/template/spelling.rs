//! How a value is written at its place, so that it cannot join with the text around it into syntax.

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use vetsh_policy::internal::quote;
use vetsh_proxy::script::VALUE_PREFIX;

use super::parsed::Quoting;
use super::pattern;
use super::places::Placeholder;

/// Openers after which even a comma, a dash or a letter may be syntax.
static OPENER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[^$])\{|[\[~]"));

fn in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn ends_in_escape(text: &str) -> bool {
    text.bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1
}

/// The text before a place as bash reads it, with no continuation at its end.
fn joined(mut text: &str) -> &str {
    while let Some(rest) = text.strip_suffix("\\\n").filter(|rest| !ends_in_escape(rest)) {
        text = rest;
    }
    text
}

/// The skeleton with a variable for each value.
pub fn with_variables(skeleton: &str, places: &[Placeholder], values: &[String]) -> Result<String> {
    for place in
        places.iter().filter(|it| !matches!(it.quoting, Quoting::Single | Quoting::Comment | Quoting::Verbatim))
    {
        // Either would take the quote or the `$` that the variable starts with.
        let before = joined(&skeleton[..place.range.start]);
        let is_dollar =
            place.quoting != Quoting::AnsiC && before.strip_suffix('$').is_some_and(|it| !ends_in_escape(it));
        ensure!(!is_dollar && !ends_in_escape(before), "the template has a `$` or `\\` right before a placeholder");
    }
    write(skeleton, places, |place| {
        let name = format!("{VALUE_PREFIX}{}", place.index);
        match place.quoting {
            Quoting::Bare => format!("\"${{{name}}}\""),
            Quoting::Double | Quoting::Heredoc => format!("${{{name}}}"),
            Quoting::Single => format!("'\"${{{name}}}\"'"),
            Quoting::AnsiC => format!("'\"${{{name}}}\"$'"),
            Quoting::Comment => String::new(),
            // Only inert values get here.
            Quoting::Verbatim => values[place.index].clone(),
        }
    })
}

/// The skeleton with the values themselves, for the policy and for people. Quotes are left out where they can be.
pub fn with_values<'v>(
    skeleton: &str,
    places: &[Placeholder],
    value_of: impl Fn(&Placeholder) -> &'v str,
) -> Result<String> {
    let opener = OPENER.find(skeleton).map_or(usize::MAX, |found| found.start());
    write(skeleton, places, |place| {
        let before = &skeleton[..place.range.start];
        let after = &skeleton[place.range.end..];
        let in_word = |c| in_name(c) || c == '\\' || c == '\n';
        let could_join = match place.quoting {
            Quoting::Single => false,
            Quoting::AnsiC => true,
            _ if before.trim_end_matches(in_word).ends_with('$') => true,
            // As a keyword, a descriptor or the name in an assignment.
            Quoting::Bare => {
                place.hazard.is_some()
                    || opener < place.range.start
                    || after.trim_start_matches(in_word).starts_with(['<', '>', '=', '+'])
            }
            _ => false,
        };
        let value = value_of(place);
        let quoted = quote(value);
        let quoted = if could_join && quoted == value { format!("'{value}'").into() } else { quoted };
        match place.quoting {
            Quoting::Double | Quoting::Single if quoted == value => value.to_owned(),
            Quoting::Bare => quoted.into_owned(),
            Quoting::Double => format!("\"{quoted}\""),
            Quoting::Single => format!("'{quoted}'"),
            Quoting::AnsiC => format!("'{quoted}$'"),
            Quoting::Heredoc => in_heredoc(value),
            Quoting::Comment => String::new(),
            Quoting::Verbatim => value.to_owned(),
        }
    })
}

/// A quote needs no backslash there, and one would be part of the text.
fn in_heredoc(value: &str) -> String {
    let mut text = String::new();
    for c in value.chars() {
        match c {
            '\\' | '$' | '`' => text.extend(['\\', c]),
            '\'' | '"' => text.push(c),
            _ => text.extend(c.escape_debug()),
        }
    }
    text
}

fn write(skeleton: &str, places: &[Placeholder], spell: impl Fn(&Placeholder) -> String) -> Result<String> {
    let mut text = skeleton.to_owned();
    for place in places.iter().rev() {
        text.replace_range(place.range.clone(), &spell(place));
    }
    // No quoting keeps a line from ending a heredoc.
    for end in places.iter().filter_map(|place| place.heredoc_end.as_deref()) {
        let count = |text: &str| text.split('\n').filter(|line| line.trim_start_matches('\t') == end).count();
        ensure!(count(&text) <= count(skeleton), "a value would end the script's heredoc, as `{end}` does");
    }
    Ok(text)
}
