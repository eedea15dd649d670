//! A short cut from text to plan. Most commands are a pipeline of literal words, and need no syntax tree.

use std::iter::once_with;

use super::{Action, Arg, Block, Call, Join, Link, Step};
use crate::limits::Budget;
use crate::syntax::reserved::is_keyword;
use crate::syntax::{Span, plain_length};

/// Longer commands are rare, and the parser sizes its lists better.
const MAX_BYTES: usize = 512;

/// Whether a bare word names a program wherever a command starts, and is no keyword or assignment.
fn is_program(word: &str) -> bool {
    let is_special = is_keyword(word) || matches!(word, "export" | "set");
    !is_special && word.starts_with(|c: char| c.is_ascii_lowercase()) && word.bytes().all(|byte| byte != b'=')
}

/// Splits off a word that is bare, or wholly in one pair of quotes in which nothing expands.
#[inline]
fn literal(text: &str, is_first: bool) -> Option<(&str, &str)> {
    let quote = match text.bytes().next()? {
        quote @ (b'\'' | b'"') if !is_first => quote,
        b'#' => return None,
        _ => {
            let (word, after) = text.split_at_checked(plain_length(text))?;
            return (if is_first { is_program(word) } else { !word.is_empty() }).then_some((word, after));
        }
    };
    let inside = text.get(1..)?;
    let is_special = |byte| byte == quote || quote == b'"' && matches!(byte, b'$' | b'`' | b'\\');
    let (word, after) = inside.split_at_checked(inside.bytes().position(is_special)?)?;
    Some((word, after.strip_prefix(char::from(quote))?))
}

/// What parsing and lowering would give, for words with one blank between them and ` | ` between stages.
pub(crate) fn fast_path<'a>(source: &'a str, budget: &mut Budget) -> Option<Block<'a>> {
    if source.len() > MAX_BYTES {
        return None;
    }
    let (mut block, mut left, mut join, mut rest) = (Vec::with_capacity(2), *budget, Join::Then, source);
    loop {
        let (mut args, start) = (Vec::with_capacity(10), source.len() - rest.len());
        let (end, next) = loop {
            let (word, after) = literal(rest, args.is_empty())?;
            left.spend(1, word.len()).ok()?;
            let span = Span::new(source.len() - rest.len(), source.len() - after.len());
            // `push` would build it on the stack first, and reading that back stalls the processor.
            args.extend(once_with(|| Arg::literal(word, span)));
            match after.as_bytes() {
                [] => break (span.end, None),
                [b' ', b'|', b' ', ..] => break (span.end, after.get(3..)),
                _ => rest = after.strip_prefix(' ')?,
            }
        };
        block.extend(once_with(|| Step {
            link: Link { join, negated: false, timed: None },
            action: Action::Call(Call { env: Vec::new(), args }),
            redirects: Vec::new(),
            span: Span::new(start, end),
        }));
        let Some(next) = next else {
            *budget = left;
            return Some(block);
        };
        (join, rest) = (Join::Pipe, next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::{Expander, lower};
    use crate::syntax::parse;

    #[test]
    fn it_gives_what_the_parser_gives() {
        let words = "ls -l | | |& ! } ]] # a#b a=b a+=b é 2 case coproc do done elif else esac export set -e fi for function if \
            in select then time until while * ~ {a,b} $a 'a' a; >a '' ' \" '$a' 'a'b \"a'\" \"$a\" \"\\\"\" \"`a`\" \"*\"";
        let words: Vec<_> = words.split(' ').chain([""]).collect();
        let mut taken = 0;
        for (a, b) in words.iter().flat_map(|a| words.iter().map(move |b| (a, b))) {
            for text in words.iter().flat_map(|c| [format!("{a} {b} {c}"), format!("ls {a} {b} {c}")]) {
                let (mut budget, mut expander) = (Budget::new(), Expander::new(&text, None, Budget::new()));
                let Some(block) = fast_path(&text, &mut budget) else { continue };
                let expected = parse(&text).ok().and_then(|script| lower(&script, &mut expander).ok());
                assert_eq!(
                    format!("{:?}", (Some(block), budget)),
                    format!("{:?}", (expected, expander.budget)),
                    "{text}"
                );
                taken += 1;
            }
        }
        assert!(taken > 10_000, "{taken}");
    }
}
