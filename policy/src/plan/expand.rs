//! From words to arguments: braces, `~`, variables, splitting and quote removal, in bash's order.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use smallvec::SmallVec;

use super::brace::{self, Expansion};
use super::{Arg, STATUS, ValueKind};
use crate::context::Context;
use crate::limits::{Budget, Limit, WORDS_PER_GLOB};
use crate::pattern;
use crate::syntax::{Piece, Span, Text, Word, split_name};
use crate::variables::is_printable;

pub(crate) struct Expander<'a, 'c> {
    source: &'a str,
    home: Option<&'c str>,
    pub budget: Budget,
    /// The variables whose value is certain at this point.
    pub variables: BTreeMap<String, String>,
    /// The inherited variables that `echo` may print, each with its value unless it is unset.
    pub printable: BTreeMap<String, Option<String>>,
    pub is_printing: bool,
    /// `set -u` may be in force.
    pub fails_on_unset: bool,
    /// A POSIX shell would have left them alone.
    pub has_expanded_braces: bool,
}

/// A word being put together.
#[derive(Default)]
struct Field {
    text: String,
    /// The parts of the text in which globs are live.
    live: SmallVec<[Range<usize>; 2]>,
    /// Quotes keep a word that is otherwise empty.
    quoted: bool,
}

impl Field {
    fn push(&mut self, text: &str, quoted: bool, globs: bool) {
        if globs && !quoted {
            self.live.push(self.text.len()..self.text.len() + text.len());
        }
        self.text.push_str(text);
        self.quoted |= quoted;
    }

    /// The text with its quoted parts escaped, if the others hold a wildcard.
    fn pattern(&self) -> Option<String> {
        let part = |range: &Range<usize>| self.text.get(range.clone()).unwrap_or_default();
        self.live.iter().find(|range| part(range).bytes().any(|byte| matches!(byte, b'*' | b'?' | b'[')))?;
        let (mut pattern, mut done) = (String::with_capacity(self.text.len()), 0);
        for range in &self.live {
            pattern::push_escaped(&mut pattern, part(&(done..range.start)));
            pattern.push_str(part(range));
            done = range.end;
        }
        pattern::push_escaped(&mut pattern, part(&(done..self.text.len())));
        Some(pattern)
    }

    /// `None` for a glob whose meaning depends on the locale or the version of bash, or that is slow to match.
    fn finish(self, span: Span) -> Option<Arg<'static>> {
        let (pattern, text) = (self.pattern(), self.text);
        if pattern.as_ref().is_some_and(|it| !pattern::is_tractable(it) || it.contains("[=") || it.contains("[.")) {
            return None;
        }
        let glob = pattern.filter(|pattern| pattern.split('/').any(pattern::is_wild));
        Some(match (glob, text.contains(STATUS)) {
            (Some(_), true) => return None,
            (Some(glob), false) => Arg { text: text.into(), kind: ValueKind::Glob(glob.into()), span },
            (None, true) => Arg { text: text.replace(STATUS, "$?").into(), kind: ValueKind::Status(text.into()), span },
            (None, false) => Arg::literal(text, span),
        })
    }
}

impl<'a, 'c> Expander<'a, 'c> {
    pub fn new(source: &'a str, home: Option<&'c str>, budget: Budget) -> Self {
        Expander {
            source,
            home,
            budget,
            variables: BTreeMap::new(),
            printable: BTreeMap::new(),
            is_printing: false,
            fails_on_unset: false,
            has_expanded_braces: false,
        }
    }

    /// Takes in what the context tells of the variables that the source names.
    pub fn inherit(&mut self, context: &Context) {
        let files = context.files.filter(|files| files.is_run_here());
        for after_dollar in self.source.split('$').skip(1) {
            let (name, _) = split_name(after_dollar.trim_start_matches('{'));
            let known = match name {
                "HOME" => context.home,
                "PWD" => context.cwd,
                "USER" => context.user,
                _ => None,
            };
            if let Some(value) = known {
                self.variables.insert(name.to_owned(), value.to_owned());
            } else if is_printable(name) {
                // Another shell has a value of its own, which is as harmless to print.
                let value = files.map_or(Some(format!("${name}")), |files| files.variable(name));
                self.printable.insert(name.to_owned(), value);
            }
        }
    }

    pub fn unknown(&self, span: Span) -> Arg<'a> {
        Arg { text: span.of(self.source).into(), kind: ValueKind::Unknown, span }
    }

    /// Expands a word as an argument, into any number of them.
    #[inline(always)]
    pub fn fields(&mut self, word: &Word<'a>, out: &mut Vec<Arg<'a>>) -> Result<(), Limit> {
        match &word.text {
            Text::Literal(text) => {
                out.push(Arg::literal(*text, word.span));
                self.budget.spend(1, text.len())
            }
            Text::Pieces(pieces) => self.fields_of_pieces(pieces, word.span, out),
        }
    }

    #[inline(never)]
    fn fields_of_pieces(&mut self, pieces: &[Piece<'a>], span: Span, out: &mut Vec<Arg<'a>>) -> Result<(), Limit> {
        if let [Piece::Quoted(text)] = pieces {
            out.push(Arg::literal(text.clone(), span));
            return self.budget.spend(1, text.len());
        }
        let before = out.len();
        let mut known = !has_assignment_tilde(pieces);
        match brace::expand(pieces, self.budget)? {
            Expansion::Unchanged => known &= self.substitute(pieces, span, true, out)?,
            Expansion::Unsure => known = false,
            Expansion::Words(words) => {
                self.has_expanded_braces = true;
                out.reserve(words.len());
                for word in words {
                    known &= !has_assignment_tilde(&word) && self.substitute(&word, span, true, out)?;
                }
            }
        }
        if !known {
            out.truncate(before);
            out.push(self.unknown(span));
            self.budget.spend(1, span.end - span.start)?;
        }
        Ok(())
    }

    /// Expands a word that is not split or globbed: a here-string or a heredoc.
    pub fn string(&mut self, word: &Word<'a>) -> Result<Arg<'a>, Limit> {
        match &word.text {
            Text::Literal(text) => self.budget.spend(1, text.len()).map(|()| Arg::literal(*text, word.span)),
            Text::Pieces(pieces) => self.string_of_pieces(pieces, word.span),
        }
    }

    /// Expands a pattern of a `case`. It is unknown unless its only wildcards are `*` and those in simple brackets.
    pub fn case_pattern(&mut self, word: &Word<'a>) -> Result<Arg<'a>, Limit> {
        let Text::Pieces(pieces) = &word.text else { return self.string(word) };
        let mut field = Field::default();
        for piece in pieces {
            match piece {
                Piece::Bare(text) if !text.contains('~') => field.push(text, false, true),
                Piece::Quoted(text) => field.push(text, true, true),
                Piece::Variable { name, quoted: true, .. } if self.variables.contains_key(&**name) => {
                    field.push(self.variables.get(&**name).map_or("", String::as_str), true, true);
                }
                Piece::Bare(_) | Piece::Variable { .. } | Piece::Status => return Ok(self.unknown(word.span)),
            }
        }
        self.budget.spend(WORDS_PER_GLOB, field.text.len())?;
        let glob = field.pattern();
        // What a range of letters or a class holds depends on the locale.
        let is_simple = |glob: &str| {
            let is_listing = |rest: &str| {
                let inside = rest.split_once(']').map_or("", |(inside, _)| inside);
                !inside.is_empty() && (inside.bytes().all(|byte| byte.is_ascii_alphanumeric()) || inside == "0-9")
            };
            pattern::is_tractable(glob) && glob.split('[').skip(1).all(is_listing)
        };
        Ok(match glob {
            None => Arg::literal(field.text, word.span),
            Some(glob) if is_simple(&glob) => {
                Arg { text: field.text.into(), kind: ValueKind::Glob(glob.into()), span: word.span }
            }
            Some(_) => self.unknown(word.span),
        })
    }

    /// Expands what follows the `=` of an assignment.
    pub fn assigned_value(&mut self, word: &Word<'a>) -> Result<Arg<'a>, Limit> {
        let mut pieces = match &word.text {
            Text::Literal(text) => vec![Piece::Bare(Cow::Borrowed(*text))],
            Text::Pieces(pieces) => pieces.clone(),
        };
        if let Some(Piece::Bare(first)) = pieces.first_mut() {
            self.budget.spend(0, first.len())?;
            *first = first.split_once('=').unwrap_or_default().1.to_owned().into();
        }
        self.string_of_pieces(&pieces, word.span)
    }

    fn string_of_pieces(&mut self, pieces: &[Piece<'a>], span: Span) -> Result<Arg<'a>, Limit> {
        let mut out = Vec::new();
        let known = self.substitute(pieces, span, false, &mut out)? && !bare_contains(pieces, ":~");
        Ok(out.pop().filter(|_| known).unwrap_or_else(|| self.unknown(span)))
    }

    /// Everything after brace expansion. Says whether the result is known.
    fn substitute(
        &mut self,
        pieces: &[Piece],
        span: Span,
        splits: bool,
        out: &mut Vec<Arg<'a>>,
    ) -> Result<bool, Limit> {
        let Expander { variables, printable, is_printing, fails_on_unset, budget, home, .. } = self;
        budget.spend(1, pieces.len())?;
        let mut field = Field { quoted: !splits, ..Field::default() };
        let mut fields = Vec::new();
        let has_lone_dollar = bare_contains(pieces, "$");
        for (index, piece) in pieces.iter().enumerate() {
            let (mut text, quoted) = match piece {
                Piece::Bare(text) => (&**text, false),
                Piece::Quoted(text) => (&**text, true),
                Piece::Status => ("\0", true),
                Piece::Variable { name, quoted, .. } => {
                    match (variables.get(&**name), printable.get(&**name).filter(|_| *is_printing)) {
                        (Some(value), _) | (None, Some(Some(value))) => (&**value, *quoted),
                        (None, Some(None)) if !*fails_on_unset => ("", *quoted),
                        (None, _) => return Ok(false),
                    }
                }
            };
            budget.spend(0, text.len())?;
            match piece {
                Piece::Bare(_) if index == 0 && text.starts_with('~') => {
                    text = text.get(1..).unwrap_or_default();
                    if !(text.starts_with('/') || text.is_empty() && pieces.len() == 1) {
                        return Ok(false);
                    }
                    // With no home folder given, `~` stays, and protected paths are matched by their endings.
                    field.push(home.unwrap_or("~"), true, splits);
                    field.push(text, false, splits);
                }
                Piece::Variable { quoted: false, .. } if splits => {
                    // A backslash from a variable may escape a glob, and bash does not split before a lone `$`.
                    if text.contains('\\') || has_lone_dollar {
                        return Ok(false);
                    }
                    for (position, part) in text.split([' ', '\t', '\n']).enumerate() {
                        if position > 0 && (field.quoted || !field.text.is_empty()) {
                            budget.spend(1, 0)?;
                            fields.push(std::mem::take(&mut field));
                        }
                        field.push(part, false, true);
                    }
                }
                _ => field.push(text, quoted, splits),
            }
        }
        let last = Some(field).filter(|field| field.quoted || !field.text.is_empty());
        for field in fields.into_iter().chain(last) {
            let Some(arg) = field.finish(span) else { return Ok(false) };
            budget.spend(if matches!(arg.kind, ValueKind::Glob(_)) { WORDS_PER_GLOB - 1 } else { 0 }, 0)?;
            out.push(arg);
        }
        Ok(true)
    }
}

fn bare_contains(pieces: &[Piece], needle: &str) -> bool {
    pieces.iter().any(|piece| matches!(piece, Piece::Bare(text) if text.contains(needle)))
}

/// Bash expands `~` in an argument that only looks like an assignment, unless it is in POSIX mode.
fn has_assignment_tilde(pieces: &[Piece]) -> bool {
    let Some(Piece::Bare(first)) = pieces.first() else { return false };
    let (name, rest) = split_name(first);
    !name.is_empty()
        && rest.starts_with(['=', '+', '['])
        && (bare_contains(pieces, "=~") || bare_contains(pieces, ":~"))
}
