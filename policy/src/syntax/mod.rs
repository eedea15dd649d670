//! Bash syntax. The strict parser reads a subset exactly and is the only source of `allow`;
//! tree-sitter reads the rest, only to find what must be denied.

mod case;
mod cursor;
pub(crate) mod fallback;
mod parser;
mod quoted_heredoc;
mod redirect;
pub(crate) mod reserved;
pub(crate) mod sweep;
mod word;

use std::borrow::Cow;

pub(crate) use parser::{parse, parse_with, parse_words};
pub use word::control_character;
pub(crate) use word::plain_length;

use crate::limits::Limit;

/// Byte offsets into the command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Span { start, end }
    }

    pub fn of(self, source: &str) -> &str {
        source.get(self.start..self.end).unwrap_or_default()
    }
}

/// Why the strict parser stopped, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stop {
    pub kind: StopKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopKind {
    Subshell,
    /// Bash would reject it too. Holds what is wrong.
    Invalid(&'static str),
    /// Perhaps valid, but outside the strict grammar. Names the construct.
    Unsupported(&'static str),
    Limit(Limit),
}

pub(crate) struct Script<'a> {
    pub list: List<'a>,
    pub heredocs: Vec<Word<'a>>,
    /// Whether it uses syntax that a POSIX shell such as dash reads differently.
    pub needs_bash: bool,
}

pub(crate) type List<'a> = Vec<Item<'a>>;

pub(crate) struct Item<'a> {
    pub link: Link,
    pub command: Command<'a>,
    pub redirects: Vec<Redirect<'a>>,
    pub span: Span,
}

/// How a command is tied to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The operator between them.
    pub join: Join,
    /// `!` stands before the pipeline that this command starts.
    pub negated: bool,
    /// `time` stands before the pipeline that this command starts.
    pub timed: Option<TimeFormat>,
}

/// An operator between two commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// `;`, a newline, or the start of a list.
    Then,
    /// `&&`
    And,
    /// `||`
    Or,
    /// `|`
    Pipe,
}

/// How the `time` keyword reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeFormat {
    /// `time`
    Bash,
    /// `time -p`
    Posix,
}

pub(crate) enum Command<'a> {
    /// The first `assignments` words are `NAME=value`.
    Simple {
        words: Vec<Word<'a>>,
        assignments: usize,
    },
    Group(List<'a>),
    /// Conditions and their bodies in turn; an odd last list is the `else`.
    If(Vec<List<'a>>),
    For {
        name: Box<Word<'a>>,
        words: Vec<Word<'a>>,
        body: List<'a>,
    },
    Case {
        subject: Box<Word<'a>>,
        /// Each with its patterns.
        arms: Vec<(Vec<Word<'a>>, List<'a>)>,
    },
}

pub(crate) struct Redirect<'a> {
    pub fd: Option<u8>,
    pub operator: Operator,
    pub target: Word<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Read,
    ReadWrite,
    Write,
    Append,
    WriteBoth,
    AppendBoth,
    CopyInput,
    CopyOutput,
    HereString,
    /// An index into [`Script::heredocs`].
    Heredoc(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    pub text: Text<'a>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Text<'a> {
    /// Unquoted, with nothing to expand. Most words are.
    Literal(&'a str),
    Pieces(Vec<Piece<'a>>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece<'a> {
    /// Unquoted text, in which braces, `~` and globs are live.
    Bare(Cow<'a, str>),
    Quoted(Cow<'a, str>),
    Variable {
        name: Cow<'a, str>,
        quoted: bool,
        braced: bool,
    },
    /// `$?`
    Status,
}

impl Word<'_> {
    /// The text of a word with no quotes or parameters, which alone can be a keyword.
    pub fn bare(&self) -> Option<&str> {
        match &self.text {
            Text::Pieces(pieces) if pieces.len() > 1 => None,
            _ => self.bare_start(),
        }
    }

    /// The unquoted text that the word starts with.
    pub fn bare_start(&self) -> Option<&str> {
        match &self.text {
            Text::Literal(text) => Some(text),
            Text::Pieces(pieces) => match pieces.first() {
                Some(Piece::Bare(text)) => Some(text),
                _ => None,
            },
        }
    }

    /// The name, if the word has the form `NAME=…`.
    pub fn assigned_name(&self) -> Option<&str> {
        let (name, rest) = split_name(self.bare_start()?);
        (!name.is_empty() && rest.starts_with('=')).then_some(name)
    }
}

/// Splits off the variable name that `text` starts with, which may be empty.
pub(crate) fn split_name(text: &str) -> (&str, &str) {
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return ("", text);
    }
    text.split_at(text.bytes().position(|b| !b.is_ascii_alphanumeric() && b != b'_').unwrap_or(text.len()))
}

pub(crate) fn is_name(text: &str) -> bool {
    !text.is_empty() && split_name(text).1.is_empty()
}

/// Whether the strict parser accepts the text.
pub fn is_exact(text: &str) -> bool {
    parse(text).is_ok()
}
