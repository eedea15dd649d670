//! As much of Starlark as rule files use: calls with literal arguments. Nothing is evaluated.

use anyhow::{Result, bail};

const MAX_DEPTH: usize = 8;

#[derive(PartialEq)]
pub enum Token {
    Name(String),
    Text(String),
    Mark(char),
}

pub enum Literal {
    Text(String),
    List(Vec<Literal>),
}

/// Each statement's first line and tokens. A line that is indented, or continued, belongs to the one before it.
pub fn statements(text: &str) -> Result<Vec<(usize, Vec<Token>)>> {
    let mut all: Vec<(usize, Vec<Token>)> = Vec::new();
    let (mut line, mut depth, mut is_line_start) = (1, 0_usize, true);
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (token, length) = match first {
            '#' => (None, rest.find(['\n', '\r']).unwrap_or(rest.len())),
            '\\' if rest.starts_with("\\\n") => (None, 2),
            '\\' if rest.starts_with("\\\r\n") => (None, 3),
            '"' | '\'' => match string(rest) {
                Some((text, length)) => (Some(Token::Text(text)), length),
                None => bail!("line {line}: this string is not closed, or has an escape that vetsh does not read"),
            },
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if first.is_alphabetic() => {
                let length = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
                (Some(Token::Name(rest[..length].to_owned())), length)
            }
            _ => (Some(Token::Mark(first)), first.len_utf8()),
        };
        if let Some(token) = token {
            match all.last_mut() {
                Some((_, tokens)) if depth > 0 || !is_line_start => tokens.push(token),
                _ => all.push((line, vec![token])),
            }
        }
        depth = (depth + usize::from("([{".contains(first))).saturating_sub(usize::from(")]}".contains(first)));
        (is_line_start, line) = (first == '\n' || first == '\r', line + rest[..length].matches('\n').count());
        rest = &rest[length..];
    }
    match all.last() {
        Some((line, _)) if depth > 0 => bail!("line {line}: a bracket is not closed"),
        _ => Ok(all),
    }
}

/// The value of the string that `text` starts with, and its length in the text.
fn string(text: &str) -> Option<(String, usize)> {
    let closing = if text.starts_with(&text[..1].repeat(3)) { &text[..3] } else { &text[..1] };
    let (mut value, mut rest) = (String::new(), &text[closing.len()..]);
    while !rest.starts_with(closing) {
        let mut characters = rest.chars();
        match characters.next()? {
            '\n' if closing.len() == 1 => return None,
            '\\' => value.push(match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => char::from_u32(u32::from_str_radix(&characters.by_ref().take(4).collect::<String>(), 16).ok()?)?,
                other => Some(other).filter(|other| "\\'\"".contains(*other))?,
            }),
            other => value.push(other),
        }
        rest = characters.as_str();
    }
    Some((value, text.len() - rest.len() + closing.len()))
}

pub type Arguments<'t> = Vec<(&'t str, Literal)>;

pub fn call(tokens: &[Token]) -> Option<(&str, Arguments<'_>)> {
    let [Token::Name(name), Token::Mark('('), inside @ .., Token::Mark(')')] = tokens else { return None };
    let (mut arguments, mut rest) = (Vec::new(), inside);
    while !rest.is_empty() {
        let (key, value) = match rest {
            [Token::Name(key), Token::Mark('='), value @ ..] => (key.as_str(), value),
            _ => (*["pattern", "decision"].get(arguments.len())?, rest),
        };
        let (value, after) = literal(value, 0)?;
        arguments.push((key, value));
        rest = after;
    }
    Some((name, arguments))
}

/// A literal, and what follows it and its comma.
fn literal(tokens: &[Token], depth: usize) -> Option<(Literal, &[Token])> {
    let (value, rest) = match tokens {
        [Token::Text(text), rest @ ..] => (Literal::Text(text.clone()), rest),
        [Token::Mark('['), inside @ ..] if depth < MAX_DEPTH => {
            let (mut items, mut rest) = (Vec::new(), inside);
            while *rest.first()? != Token::Mark(']') {
                let (item, after) = literal(rest, depth + 1)?;
                items.push(item);
                rest = after;
            }
            (Literal::List(items), &rest[1..])
        }
        _ => return None,
    };
    match rest {
        [Token::Mark(','), after @ ..] => Some((value, after)),
        [] | [Token::Mark(']'), ..] => Some((value, rest)),
        _ => None,
    }
}

impl Literal {
    pub fn text(&self) -> Option<&str> {
        if let Literal::Text(text) = self { Some(text) } else { None }
    }

    pub fn items(&self) -> &[Literal] {
        if let Literal::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    pub fn words(&self) -> Option<Vec<&str>> {
        self.items().iter().map(Literal::text).collect()
    }
}

/// The items of a call or a list, each as its tokens, and what follows it. `tokens` start after its bracket.
pub fn split_items(tokens: &[Token]) -> (Vec<&[Token]>, &[Token]) {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        match token {
            Token::Mark('(' | '[' | '{') => depth += 1,
            Token::Mark(')' | ']' | '}') if depth > 0 => depth -= 1,
            Token::Mark(mark @ (',' | ')' | ']')) if depth == 0 => {
                if start < at {
                    items.push(&tokens[start..at]);
                }
                start = at + 1;
                if *mark != ',' {
                    return (items, &tokens[start..]);
                }
            }
            _ => {}
        }
    }
    (items, &[])
}
