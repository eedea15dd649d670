//! The strict parser: lists, pipelines and compound commands, in one pass.
//!
//! If it accepts a text, bash reads that text the same way. Whatever it is unsure of is `Unsupported`.

use super::StopKind::{Invalid, Limit, Unsupported};
use super::cursor::Cursor;
use super::reserved::is_keyword;
use super::word::starts_word;
use super::{Command, Item, Join, Link, List, Operator, Redirect, Script, Span, Stop, Text, TimeFormat, Word};
use super::{is_name, split_name};
use crate::limits::{self, MAX_DEPTH};

pub(crate) fn parse(source: &str) -> Result<Script<'_>, Stop> {
    parse_with(source, false)
}

pub(crate) fn parse_with(source: &str, reads_quoted_heredocs: bool) -> Result<Script<'_>, Stop> {
    let cursor = Cursor { reads_quoted_heredocs, ..Cursor::new(source) };
    let mut parser = Parser { cursor, heredocs: Vec::new(), pending: Vec::new(), depth: 0, is_in_arm: false };
    let (list, closer) = parser.list()?;
    if let Some(closer) = closer {
        return Err(misplaced(&closer));
    }
    if !parser.pending.is_empty() {
        parser.heredoc_bodies()?;
    }
    Ok(Script { list, heredocs: parser.heredocs, needs_bash: parser.cursor.needs_bash })
}

/// Reads the words in `span`, which must hold nothing else.
pub(crate) fn parse_words(source: &str, span: Span) -> Result<Vec<Word<'_>>, Stop> {
    let source = source.get(..span.end).unwrap_or_default();
    let mut cursor = Cursor { at: source.floor_char_boundary(span.start), ..Cursor::new(source) };
    let mut words = Vec::new();
    while let Some(byte) = cursor.skip_blanks() {
        if !starts_word(byte) {
            return cursor.stop(Unsupported("an operator"), cursor.at);
        }
        words.push(cursor.word()?);
    }
    Ok(words)
}

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub heredocs: Vec<Word<'a>>,
    pub pending: Vec<PendingHeredoc>,
    depth: usize,
    /// The list being read is an arm of a `case`, which `;;` ends.
    pub is_in_arm: bool,
}

/// A heredoc whose body starts on the next line.
pub(super) struct PendingHeredoc {
    pub delimiter: String,
    pub expands: bool,
    pub strips_tabs: bool,
    pub span: Span,
}

fn closes(word: &Word) -> bool {
    matches!(word.bare(), Some("then" | "elif" | "else" | "fi" | "do" | "done" | "esac" | "}"))
}

pub(super) fn misplaced(word: &Word) -> Stop {
    Stop { kind: Invalid("this keyword is out of place"), span: word.span }
}

impl<'a> Parser<'a> {
    pub fn skip_newlines(&mut self) -> Result<Option<u8>, Stop> {
        loop {
            match self.cursor.skip_blanks() {
                Some(b'\n') => {
                    self.cursor.at += 1;
                    self.heredoc_bodies()?;
                }
                other => return Ok(other),
            }
        }
    }

    pub fn next_word(&mut self) -> Result<Option<Word<'a>>, Stop> {
        if self.cursor.skip_blanks().is_some_and(starts_word) { self.cursor.word().map(Some) } else { Ok(None) }
    }

    /// Reads commands up to the end, or up to a keyword that closes a list, which it returns.
    pub fn list(&mut self) -> Result<(List<'a>, Option<Word<'a>>), Stop> {
        let mut list = Vec::new();
        let mut join = Join::Then;
        loop {
            if self.skip_newlines()?.is_none() {
                return match join {
                    Join::Then => Ok((list, None)),
                    _ => self.cursor.stop(Invalid("a command must follow the last operator"), self.cursor.at),
                };
            }
            if self.is_in_arm && join == Join::Then && self.cursor.sees(b';', b';') {
                return Ok((list, None));
            }
            let mut first = self.next_word()?;
            if join == Join::Then && first.as_ref().is_some_and(closes) {
                return Ok((list, first));
            }
            let link = self.pipeline_keywords(join, &mut first)?;
            let mut item = self.item(link, first)?;
            join = self.separator(&mut item)?;
            list.push(item);
        }
    }

    /// Reads any `!` and `time` in front of a pipeline, leaving the word after them in `first`.
    fn pipeline_keywords(&mut self, join: Join, first: &mut Option<Word<'a>>) -> Result<Link, Stop> {
        let mut link = Link { join, negated: false, timed: None };
        while let Some(word) = first {
            let start = word.span.start;
            match word.bare() {
                Some("!") if join == Join::Pipe => return Err(misplaced(word)),
                Some("!") => link.negated ^= true,
                // Whether this is the keyword or the program depends on the line breaks before it.
                Some("time") if join == Join::Pipe => {
                    return self.cursor.stop(Unsupported("`time` after a pipe"), start);
                }
                Some("time") if link.timed.is_none() => link.timed = Some(TimeFormat::Bash),
                Some("-p") if link.timed == Some(TimeFormat::Bash) && !link.negated => {
                    link.timed = Some(TimeFormat::Posix);
                }
                Some(text) if link.timed.is_some() && (text == "time" || text.starts_with('-')) => {
                    return self.cursor.stop(Unsupported("this use of `time`"), start);
                }
                _ => break,
            }
            self.cursor.needs_bash |= link.timed.is_some();
            *first = self.next_word()?;
            if first.is_none() && !self.at_redirect() && self.cursor.peek() != Some(b'(') {
                return self.cursor.stop(Unsupported("an empty pipeline"), start);
            }
        }
        Ok(link)
    }

    /// Reads what follows a command.
    fn separator(&mut self, item: &mut Item<'a>) -> Result<Join, Stop> {
        let next = self.cursor.skip_blanks();
        let cursor = &mut self.cursor;
        let start = cursor.at;
        match next {
            None | Some(b'\n') => Ok(Join::Then),
            Some(b';') if self.is_in_arm && cursor.sees(b';', b';') => Ok(Join::Then),
            Some(b';') if self.is_in_arm && cursor.sees(b';', b'&') => cursor.stop(Unsupported("`;&`"), start),
            Some(b';') if !cursor.sees(b';', b';') && !cursor.sees(b';', b'&') => {
                cursor.at += 1;
                Ok(Join::Then)
            }
            Some(b'&') => {
                cursor.at += 1;
                if cursor.eat(b'&') { Ok(Join::And) } else { cursor.stop(Unsupported("a background job"), start) }
            }
            Some(b'|') => {
                cursor.at += 1;
                if cursor.eat(b'|') {
                    return Ok(Join::Or);
                }
                if cursor.eat(b'&') {
                    cursor.needs_bash = true;
                    let span = Span::new(start, cursor.at);
                    let target = Word { text: Text::Literal("1"), span };
                    item.redirects.push(Redirect { fd: Some(2), operator: Operator::CopyOutput, target, span });
                }
                Ok(Join::Pipe)
            }
            // A keyword may close one compound command straight after another: `{ { a; } }`.
            Some(byte) if starts_word(byte) && item.redirects.is_empty() && closes(&{ *cursor }.word()?) => {
                Ok(Join::Then)
            }
            Some(_) => self.unexpected(),
        }
    }

    fn unexpected<T>(&mut self) -> Result<T, Stop> {
        let problem = match self.cursor.peek() {
            Some(b'(' | b')') => "a parenthesis that is meant as text must be quoted",
            None => "the command ends too early",
            _ => "this is out of place",
        };
        self.cursor.stop(Invalid(problem), self.cursor.at)
    }

    fn item(&mut self, link: Link, first: Option<Word<'a>>) -> Result<Item<'a>, Stop> {
        let start = first.as_ref().map_or(self.cursor.at, |word| word.span.start);
        let unsupported = |what| self.cursor.stop(Unsupported(what), start);
        let Some(word) = &first else {
            return match self.cursor.raw(0) {
                Some(b'(') if self.cursor.sees(b'(', b'(') => unsupported("arithmetic"),
                Some(b'(') => self.cursor.subshell(start),
                _ => self.simple(link, None, start),
            };
        };
        let compound = match word.bare() {
            Some("{") => Self::group,
            Some("if") => Self::conditional,
            Some("for") => Self::for_loop,
            Some("while" | "until" | "select") => return unsupported("this kind of loop"),
            Some("case") => Self::case,
            Some("function") => return unsupported("a function"),
            Some("coproc") => return self.cursor.subshell(start),
            Some("[[") => return unsupported("`[[`"),
            // `!` and `time` have been taken off, where they are keywords.
            Some(other) if is_keyword(other) && !matches!(other, "!" | "time") => return Err(misplaced(word)),
            _ => return self.simple(link, first, start),
        };
        if self.depth == MAX_DEPTH {
            return self.cursor.stop(Limit(limits::Limit::Depth), start);
        }
        self.depth += 1;
        let was_in_arm = std::mem::take(&mut self.is_in_arm);
        let command = compound(self)?;
        self.is_in_arm = was_in_arm;
        self.depth -= 1;
        let mut item = Item { link, command, redirects: Vec::new(), span: Span::new(start, self.cursor.at) };
        loop {
            let before = self.cursor;
            let word = self.next_word()?;
            let fd = word.as_ref().map(|word| self.descriptor(word)).transpose()?.flatten();
            if word.is_some() && fd.is_none() || !self.at_redirect() {
                self.cursor = before;
                return Ok(item);
            }
            let redirect = self.redirect(fd, word.map_or(self.cursor.at, |word| word.span.start))?;
            item.span.end = redirect.span.end;
            item.redirects.push(redirect);
        }
    }

    fn simple(&mut self, link: Link, mut next: Option<Word<'a>>, start: usize) -> Result<Item<'a>, Stop> {
        // Spare room saves a short script some time, and would cost a long one megabytes.
        let room = if start < 1024 { 12 } else { 2 };
        let (mut words, mut assignments, mut redirects) = (Vec::with_capacity(room), 0, Vec::new());
        let mut end = start;
        loop {
            let fd = match &next {
                Some(word) => self.descriptor(word)?,
                None => None,
            };
            match next {
                Some(word) if fd.is_none() => {
                    if words.len() == assignments {
                        assignments += usize::from(self.is_assignment(&word)?);
                    }
                    words.push(word);
                    if words.len() > assignments {
                        self.cursor.plain_words(&mut words);
                    }
                    end = words.last().map_or(end, |word| word.span.end);
                }
                _ if self.at_redirect() => {
                    let redirect = self.redirect(fd, next.map_or(self.cursor.at, |word| word.span.start))?;
                    end = redirect.span.end;
                    redirects.push(redirect);
                }
                _ => break,
            }
            next = self.next_word()?;
        }
        if self.cursor.raw(0) == Some(b'(') {
            if self.cursor.source.get(..self.cursor.at).is_some_and(|before| before.ends_with('='))
                && words.last().is_some_and(|word| word.bare().is_some())
                && (words.len() == assignments || words.get(assignments).is_some_and(declares))
            {
                return self.cursor.stop(Unsupported("an array"), start);
            }
            let mut ahead = self.cursor;
            if words.len() == 1 && ahead.eat(b'(') && ahead.skip_blanks() == Some(b')') {
                return self.cursor.stop(Unsupported("a function"), start);
            }
        }
        if end == start {
            return self.unexpected();
        }
        if redirects.len() > 64 {
            // Up to half of a list that has grown by doubling is empty, and it lives as long as the plan.
            redirects.shrink_to_fit();
        }
        Ok(Item { link, command: Command::Simple { words, assignments }, redirects, span: Span::new(start, end) })
    }

    /// Whether a word in front of the program is `NAME=value`.
    fn is_assignment(&self, word: &Word) -> Result<bool, Stop> {
        let (name, rest) = split_name(word.bare_start().unwrap_or_default());
        match rest.as_bytes() {
            _ if name.is_empty() => Ok(false),
            // Here bash reads up to the matching `]` as one word, blanks and operators included.
            [b'[', ..] => self.cursor.stop(Unsupported("an array"), word.span.start),
            [b'+', b'=', ..] => self.cursor.stop(Unsupported("`+=`"), word.span.start),
            _ => Ok(rest.starts_with('=')),
        }
    }

    /// Reads a list that may not be empty and must end in one of `closers`, and says which.
    fn body(&mut self, closers: &[&'static str]) -> Result<(List<'a>, &'static str), Stop> {
        let (list, Some(closer)) = self.list()? else { return self.unexpected() };
        match closers.iter().find(|expected| closer.bare() == Some(expected)) {
            Some(found) if !list.is_empty() => Ok((list, found)),
            _ => Err(misplaced(&closer)),
        }
    }

    fn group(&mut self) -> Result<Command<'a>, Stop> {
        Ok(Command::Group(self.body(&["}"])?.0))
    }

    fn conditional(&mut self) -> Result<Command<'a>, Stop> {
        let mut lists = Vec::new();
        let mut closers: &[&str] = &["then"];
        loop {
            let (list, closer) = self.body(closers)?;
            lists.push(list);
            closers = match closer {
                "then" => &["elif", "else", "fi"],
                "elif" => &["then"],
                "else" => &["fi"],
                _ => return Ok(Command::If(lists)),
            };
        }
    }

    fn for_loop(&mut self) -> Result<Command<'a>, Stop> {
        let start = self.cursor.at;
        let other_form = |parser: &Self| parser.cursor.stop(Unsupported("this form of `for`"), start);
        let Some(name) = self.next_word()?.filter(|name| name.bare().is_some_and(is_name)) else {
            return other_form(self);
        };
        self.skip_newlines()?;
        if self.next_word()?.is_none_or(|word| word.bare() != Some("in")) {
            return other_form(self);
        }
        let mut words = Vec::new();
        while let Some(word) = self.next_word()? {
            words.push(word);
        }
        if !self.cursor.eat(b';') && self.cursor.raw(0) != Some(b'\n') {
            return other_form(self);
        }
        self.skip_newlines()?;
        if self.next_word()?.is_none_or(|word| word.bare() != Some("do")) {
            return other_form(self);
        }
        Ok(Command::For { name: Box::new(name), words, body: self.body(&["done"])?.0 })
    }
}

/// Whether this builtin takes `NAME=(…)` as an argument.
fn declares(program: &Word) -> bool {
    matches!(program.bare(), Some("declare" | "typeset" | "local" | "export" | "readonly" | "alias" | "eval" | "let"))
}
