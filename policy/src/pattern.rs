//! Shell patterns: `*`, `?`, `[…]`, and `\` to make the next character literal.

use std::str::Chars;

/// Whether the pattern is quick to match. Each `[` that is never closed costs another pass over the rest.
pub(crate) fn is_tractable(pattern: &str) -> bool {
    const MAX_BYTES: usize = 4096;
    const MAX_BRACKETS: usize = 32;
    pattern.len() <= MAX_BYTES && pattern.bytes().filter(|byte| *byte == b'[').count() <= MAX_BRACKETS
}

/// Whether `pattern` matches all of `text`. A `/` is an ordinary character here.
pub(crate) fn matches(pattern: &str, text: &str) -> bool {
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    let mut last_star: Option<(Chars, Chars)> = None;
    loop {
        if let Some(rest) = pattern.as_str().strip_prefix('*') {
            if rest.is_empty() {
                return true;
            }
            pattern = rest.chars();
            let Some(start) = first_candidate(rest, text.as_str()) else { return false };
            text = start.chars();
            last_star = Some((pattern.clone(), text.clone()));
            continue;
        }
        let Some(next) = text.next() else { return pattern.as_str().is_empty() };
        if !step(&mut pattern, next) {
            let Some((after_star, tried)) = &mut last_star else { return false };
            tried.next();
            let Some(start) = first_candidate(after_star.as_str(), tried.as_str()) else { return false };
            *tried = start.chars();
            (pattern, text) = (after_star.clone(), tried.clone());
        }
    }
}

/// Skips text that cannot start a match, where the pattern starts with a plain character, `[0-9]` or a pair such as `[oO]`.
fn first_candidate<'t>(pattern: &str, text: &'t str) -> Option<&'t str> {
    let (one, other) = match *pattern.as_bytes() {
        [b'[', b'0', b'-', b'9', b']', ..] => return text.get(text.bytes().position(|byte| byte.is_ascii_digit())?..),
        [b'[', one, other, b']', ..] if one.is_ascii_alphanumeric() && other.is_ascii_alphanumeric() => (one, other),
        [one, ..] if one.is_ascii() && !matches!(one, b'*' | b'?' | b'[' | b'\\') => (one, one),
        _ => return Some(text),
    };
    text.get(text.bytes().position(|byte| byte == one || byte == other)?..)
}

/// Whether one component of a glob matches a file name. Only a literal dot matches a leading dot.
pub fn matches_name(pattern: &str, name: &str) -> bool {
    (!name.starts_with('.') || pattern.starts_with('.') || pattern.starts_with("\\.")) && matches(pattern, name)
}

/// Consumes one element of the pattern, and says whether it matches `c`.
fn step(pattern: &mut Chars, c: char) -> bool {
    match pattern.next() {
        None => false,
        Some('?') => true,
        Some('\\') => pattern.next().unwrap_or('\\') == c,
        Some('[') => match bracket(pattern.as_str(), c) {
            Some((found, rest)) => {
                *pattern = rest.chars();
                found
            }
            None => c == '[',
        },
        Some(literal) => literal == c,
    }
}

/// Reads a bracket expression from just after its `[`: whether it holds `c`, and what follows it.
fn bracket(text: &str, c: char) -> Option<(bool, &str)> {
    // Specs spell most of their patterns so, to match in either case.
    if let [one, other, b']', ..] = *text.as_bytes()
        && one.is_ascii_alphanumeric()
        && other.is_ascii_alphanumeric()
    {
        return Some((c == char::from(one) || c == char::from(other), text.get(3..)?));
    }
    let (negated, body) = text.strip_prefix(['!', '^']).map_or((false, text), |body| (true, body));
    let mut chars = body.chars();
    let mut found = false;
    loop {
        let rest = chars.as_str();
        if rest.len() < body.len()
            && let Some(after) = rest.strip_prefix(']')
        {
            return Some((found != negated, after));
        }
        if let Some((class, after)) = rest.strip_prefix("[:").and_then(|rest| rest.split_once(":]")) {
            found |= in_class(class, c);
            chars = after.chars();
            continue;
        }
        let low = member(&mut chars)?;
        let mut high = low;
        if let Some(after) = chars.as_str().strip_prefix('-').filter(|after| !after.starts_with(']')) {
            chars = after.chars();
            high = member(&mut chars)?;
        }
        found |= (low..=high).contains(&c);
    }
}

fn member(chars: &mut Chars) -> Option<char> {
    chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) })
}

fn in_class(class: &str, c: char) -> bool {
    match class {
        "alnum" => c.is_alphanumeric(),
        "alpha" => c.is_alphabetic(),
        "ascii" => c.is_ascii(),
        "blank" => c == ' ' || c == '\t',
        "cntrl" => c.is_control(),
        "digit" => c.is_ascii_digit(),
        "graph" => !c.is_control() && !c.is_whitespace(),
        "lower" => c.is_lowercase(),
        "print" => !c.is_control(),
        "punct" => c.is_ascii_punctuation(),
        "space" => c.is_whitespace(),
        "upper" => c.is_uppercase(),
        "word" => c.is_alphanumeric() || c == '_',
        "xdigit" => c.is_ascii_hexdigit(),
        _ => false,
    }
}

/// One element of a pattern.
pub(crate) enum Element<'a> {
    Literal(char),
    /// `*`, `?` or a bracket expression, as written.
    Wild(&'a str),
}

pub(crate) fn elements(pattern: &str) -> impl Iterator<Item = Element<'_>> {
    let mut chars = pattern.chars();
    std::iter::from_fn(move || {
        let from = chars.as_str();
        match chars.next()? {
            '\\' => return Some(Element::Literal(chars.next().unwrap_or('\\'))),
            '*' | '?' => {}
            '[' => match bracket(chars.as_str(), '\0') {
                Some((_, rest)) => chars = rest.chars(),
                None => return Some(Element::Literal('[')),
            },
            literal => return Some(Element::Literal(literal)),
        }
        from.get(..from.len() - chars.as_str().len()).map(Element::Wild)
    })
}

/// Whether the pattern may match anything but its own text.
#[inline]
pub fn has_syntax(pattern: &str) -> bool {
    pattern.bytes().any(|byte| matches!(byte, b'*' | b'?' | b'[' | b'\\'))
}

/// Whether the pattern has anything but literal characters.
pub fn is_wild(pattern: &str) -> bool {
    pattern.bytes().any(|byte| matches!(byte, b'*' | b'?' | b'['))
        && elements(pattern).any(|element| matches!(element, Element::Wild(_)))
}

/// Whether the pattern can match more than one text. `[x]` cannot.
pub(crate) fn is_plural(pattern: &str) -> bool {
    elements(pattern).any(|element| match element {
        Element::Literal(_) => false,
        Element::Wild(text) => !(text.starts_with('[') && text.len() == 3),
    })
}

/// The text that a pattern which is not plural matches.
pub(crate) fn only_match(pattern: &str) -> String {
    let character = |element| match element {
        Element::Literal(c) => Some(c),
        Element::Wild(bracket) => bracket.chars().nth(1),
    };
    elements(pattern).filter_map(character).collect()
}

/// Whether some match starts with `c`.
pub(crate) fn may_start_with(pattern: &str, c: char) -> bool {
    pattern.starts_with('*') || step(&mut pattern.chars(), c)
}

/// The text that every match starts with: all of it, for a pattern that is not wild.
pub fn literal_prefix(pattern: &str) -> String {
    elements(pattern)
        .map_while(|element| match element {
            Element::Literal(c) => Some(c),
            Element::Wild(_) => None,
        })
        .collect()
}

/// The pattern without its first `count` characters, which must be literal.
pub(crate) fn skip(pattern: &str, count: usize) -> &str {
    let mut chars = pattern.chars();
    for _ in 0..count {
        member(&mut chars);
    }
    chars.as_str()
}

/// The text that every match ends with.
fn literal_suffix(pattern: &str) -> String {
    let mut suffix = String::new();
    for element in elements(pattern) {
        match element {
            Element::Literal(c) => suffix.push(c),
            Element::Wild(_) => suffix.clear(),
        }
    }
    suffix
}

/// Whether some text could match both patterns. Errs towards yes.
pub(crate) fn may_overlap(a: &str, b: &str) -> bool {
    if !has_syntax(a) {
        return matches(b, a);
    }
    let (start_a, start_b) = (literal_prefix(a), literal_prefix(b));
    if !is_wild(a) {
        return matches(b, &start_a);
    }
    if !is_wild(b) {
        return matches(a, &start_b);
    }
    let (end_a, end_b) = (literal_suffix(a), literal_suffix(b));
    (start_a.starts_with(&start_b) || start_b.starts_with(&start_a))
        && (end_a.ends_with(&end_b) || end_b.ends_with(&end_a))
}

/// As [`may_overlap`], but it also looks between the ends. It errs only on two bracket expressions, and on long patterns.
pub(crate) fn overlap(a: &str, b: &str) -> bool {
    const MOST_STEPS: usize = 100_000;
    if !may_overlap(a, b) {
        return false;
    }
    if a == "*" || b == "*" || a.len().saturating_mul(b.len()) > MOST_STEPS {
        return true;
    }
    let is_star = |element: Option<&Element>| matches!(element, Some(Element::Wild("*")));
    let have_common_character = |pair| match pair {
        (Some(&Element::Literal(one)), Some(&Element::Literal(other))) => one == other,
        (Some(&Element::Literal(c)), Some(&Element::Wild(wild)))
        | (Some(&Element::Wild(wild)), Some(&Element::Literal(c))) => step(&mut wild.chars(), c),
        (one, other) => Option::is_some(&one) && Option::is_some(&other),
    };
    let (a, b): (Vec<_>, Vec<_>) = (elements(a).collect(), elements(b).collect());
    // Each pair is how many elements of the two one text can have gone through.
    let mut seen = vec![false; (a.len() + 1) * (b.len() + 1)];
    let mut left = vec![(0, 0)];
    while let Some((i, j)) = left.pop() {
        let Some(is_seen) = seen.get_mut(i * (b.len() + 1) + j).filter(|is_seen| j <= b.len() && !**is_seen) else {
            continue;
        };
        *is_seen = true;
        if is_star(a.get(i)) || is_star(b.get(j)) {
            left.extend([(i + 1, j), (i, j + 1)]);
        } else if have_common_character((a.get(i), b.get(j))) {
            left.push((i + 1, j + 1));
        }
    }
    seen.last() == Some(&true)
}

/// What a pattern with braces stands for: `*.{pem,crt}` is `*.pem` and `*.crt`. With very many, it is one that covers all.
pub(crate) fn alternatives(pattern: &str) -> Vec<String> {
    const MOST: usize = 256;
    let mut done = Vec::new();
    let mut left = vec![pattern.to_owned()];
    for _ in 0..MOST {
        let Some(next) = left.pop() else { return done };
        let innermost = next.split_once('}').and_then(|(start, end)| Some((start.rsplit_once('{')?, end)));
        match innermost.filter(|((_, choices), _)| choices.contains(',')) {
            Some(((start, choices), end)) => {
                left.extend(choices.rsplit(',').take(MOST).map(|choice| [start, choice, end].concat()));
            }
            None => done.push(next),
        }
    }
    vec![format!("{}*", pattern.split('{').next().unwrap_or_default())]
}

/// Appends `text` so that it matches only itself, inside a bracket expression too.
pub(crate) fn push_escaped(pattern: &mut String, text: &str) {
    for c in text.chars() {
        if matches!(c, '*' | '?' | '[' | ']' | '\\' | '!' | '^' | '-') {
            pattern.push('\\');
        }
        pattern.push(c);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matching() {
        for (pattern, text, expected) in [
            ("*.log", "a.log", true),
            ("*.log", "a.logs", false),
            ("a*b*c", "aXbXbXc", true),
            ("?é", "éé", true),
            ("[!a-c]x", "dx", true),
            ("[^a-c]x", "bx", false),
            ("[]a]", "]", true),
            ("[a-]", "-", true),
            ("[[:digit:]]*", "4x", true),
            ("*[0-9]=*", "é1x2=y", true),
            ("*[0-9]=*", "1x=y", false),
            ("[a", "[a", true),
            ("\\*", "x", false),
            ("", "", true),
        ] {
            assert_eq!(matches(pattern, text), expected, "{pattern} on {text}");
        }
    }

    #[test]
    fn only_a_literal_dot_matches_a_hidden_name() {
        assert!(matches_name(".e*", ".env"));
        assert!(!matches_name("*env", ".env"));
        assert!(!matches_name("[.]env", ".env"));
    }

    #[test]
    fn overlap_is_also_ruled_out_in_the_middle() {
        assert!(!overlap("*-v=*", "a.b[0].c") && !overlap("*-v=*", "/readyz?verbose"));
        assert!(overlap("*-v=*", "web*") && overlap("*-v=*", "a?v[=x]9") && overlap("[ab]*", "*[cd]"));
    }

    #[test]
    fn overlap_is_ruled_out_by_either_end() {
        assert!(may_overlap("ssh_*", "*_key"));
        assert!(!may_overlap("*.pub", "ssh_host_*_key"));
        assert!(!may_overlap("web-*", "secret*"));
    }
}
