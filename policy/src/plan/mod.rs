//! The plan: a command after every expansion that can be done without running anything.
//!
//! Quotes are removed, braces and known variables are expanded, and loops are unrolled, all within one budget. What is
//! left open, such as a glob or an inherited variable, stays marked by its [`ValueKind`]. The judge reads the plan, and
//! the executor walks that same plan, so no shell reads the text a second time.

mod brace;
mod expand;
mod fast_path;
mod lower;
mod options;

use std::borrow::Cow;
use std::ffi::OsString;

pub(crate) use expand::Expander;
pub(crate) use fast_path::fast_path;
pub(crate) use lower::lower;

use crate::pattern;
use crate::syntax::Span;
pub use crate::syntax::{Join, Link, TimeFormat};

/// Commands in the order written.
pub type Block<'a> = Vec<Step<'a>>;

/// One command, simple or compound.
#[derive(Debug)]
pub struct Step<'a> {
    /// How it follows the step before it.
    pub link: Link,
    /// What it does.
    pub action: Action<'a>,
    /// Applied in order, before the action.
    pub redirects: Vec<Redirect<'a>>,
    pub(crate) span: Span,
}

/// What a step does.
#[derive(Debug)]
pub enum Action<'a> {
    /// Runs a program or builtin.
    Call(Call<'a>),
    /// Sets variables; with `export`, for later programs too.
    #[expect(missing_docs, reason = "described on the variant")]
    Assign { variables: Vec<Assignment<'a>>, export: bool },
    /// `{ …; }`
    Group(Block<'a>),
    /// Conditions and their bodies in turn; an odd last block is the `else`.
    If(Vec<Block<'a>>),
    /// A `for` loop, unrolled.
    Loop(Vec<(Assignment<'a>, Block<'a>)>),
    /// `case`: a word, and the arms that it is tried against in turn.
    Case(Box<Arg<'a>>, Vec<Arm<'a>>),
    /// `set`, which turns each option on or off.
    Set(Vec<(ShellOption, bool)>),
}

/// One arm of a `case`.
#[derive(Debug)]
pub struct Arm<'a> {
    pub(crate) patterns: Vec<Arg<'a>>,
    /// What runs if one of its patterns is the first to match.
    pub body: Block<'a>,
}

impl Arm<'_> {
    /// Whether one of its patterns matches the text.
    pub fn matches(&self, text: &str) -> bool {
        self.patterns.iter().any(|pattern| pattern::matches(&pattern.pattern(), text))
    }
}

/// An option of the shell that changes neither how a command is read nor what its words are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShellOption {
    /// `-e`
    Errexit,
    /// `-u`
    Nounset,
    /// `-x`
    Xtrace,
    /// `-o pipefail`
    Pipefail,
}

/// A step, with the pipeline that it is in. Its neighbours can tell what it reads, and who reads it.
#[derive(Clone, Copy)]
pub struct Stage<'s, 'a> {
    pub(crate) before: &'s [Step<'a>],
    /// The step itself.
    pub step: &'s Step<'a>,
    pub(crate) next: Option<&'s Step<'a>>,
}

impl<'s, 'a> Stage<'s, 'a> {
    /// The stages of one pipeline.
    pub fn all(pipeline: &'s [Step<'a>]) -> impl Iterator<Item = Self> {
        pipeline.iter().enumerate().map(|(index, step)| Stage {
            before: pipeline.get(..index).unwrap_or_default(),
            step,
            next: pipeline.get(index + 1),
        })
    }
}

impl<'a> Step<'a> {
    /// Its words, if it is a call with literal words whose input and output are its pipes.
    pub(crate) fn plain_call(&self) -> Option<&[Arg<'a>]> {
        let Action::Call(Call { env, args }) = &self.action else { return None };
        let is_plain = env.is_empty() && args.iter().all(|arg| arg.kind == ValueKind::Literal);
        (is_plain && self.redirects.iter().all(Redirect::drops_errors)).then_some(args)
    }
}

impl Redirect<'_> {
    /// Whether it is `2>/dev/null`.
    pub(crate) fn drops_errors(&self) -> bool {
        self.fd == 2 && matches!(&self.target, Target::File(_, path) if path.text == "/dev/null")
    }
}

/// A program or builtin with its arguments. It has to be vetted again before it starts.
#[derive(Debug)]
pub struct Call<'a> {
    pub(crate) env: Vec<Assignment<'a>>,
    pub(crate) args: Vec<Arg<'a>>,
}

/// `NAME=value`
#[derive(Debug)]
pub struct Assignment<'a> {
    /// The variable.
    pub name: String,
    /// Its value.
    pub value: Arg<'a>,
}

/// What one descriptor is set to.
#[derive(Debug)]
pub struct Redirect<'a> {
    /// From 0 to 9.
    pub fd: u8,
    /// What it is set to.
    pub target: Target<'a>,
    pub(crate) span: Span,
}

/// Where a redirect leads.
#[derive(Debug)]
pub enum Target<'a> {
    /// A file.
    File(Access, Arg<'a>),
    /// A heredoc or here-string.
    Text(Arg<'a>),
    /// Whatever that descriptor is.
    Copy(u8),
    /// Nowhere: `>&-`.
    Closed,
}

/// How a redirect opens its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// `<`
    Read,
    /// `<>`
    ReadWrite,
    /// `>`
    Truncate,
    /// `>>`
    Append,
}

/// Stands for `$?` in [`ValueKind::Status`]. No command holds a NUL.
const STATUS: char = '\0';

/// One word after expansion.
#[derive(Clone, Debug)]
pub struct Arg<'a> {
    /// The value; for a word that is not literal, how it is shown.
    pub(crate) text: Cow<'a, str>,
    pub(crate) kind: ValueKind,
    pub(crate) span: Span,
}

/// How much is known about a word's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ValueKind {
    Literal,
    /// A file name from a glob that is not UTF-8.
    Bytes(Box<OsString>),
    /// The names that this pattern matches, or the text itself if there are none.
    Glob(Box<str>),
    /// Holds `$?`, as [`STATUS`].
    Status(Box<str>),
    /// Paths at or below the text: the `{}` of `find -exec`.
    Found {
        many: bool,
    },
    /// Any words at all, supplied by `xargs`.
    Input,
    /// Cannot be known in advance.
    Unknown,
}

impl<'a> Arg<'a> {
    pub(crate) fn literal(text: impl Into<Cow<'a, str>>, span: Span) -> Self {
        Arg { text: text.into(), kind: ValueKind::Literal, span }
    }

    pub(crate) const fn constant(text: &'a str) -> Self {
        Arg { text: Cow::Borrowed(text), kind: ValueKind::Literal, span: Span { start: 0, end: 0 } }
    }

    /// The value, given the status of the last command.
    pub fn value(&self, status: u8) -> Cow<'_, str> {
        match &self.kind {
            ValueKind::Status(template) => template.replace(STATUS, &status.to_string()).into(),
            _ => Cow::Borrowed(&self.text),
        }
    }

    pub(crate) fn is_literal(&self) -> bool {
        matches!(self.kind, ValueKind::Literal | ValueKind::Bytes(_))
    }

    /// A pattern that matches every value that the word can take, with `*` matching `/` too.
    pub(crate) fn pattern(&self) -> Cow<'_, str> {
        let escaped = |text| {
            let mut escaped = String::new();
            pattern::push_escaped(&mut escaped, text);
            escaped
        };
        match &self.kind {
            ValueKind::Literal | ValueKind::Bytes(_) => escaped(&self.text).into(),
            ValueKind::Glob(pattern) => Cow::Borrowed(pattern),
            ValueKind::Status(template) => escaped(template).replace(STATUS, "[0-9]*").into(),
            ValueKind::Found { .. } => (escaped(&self.text) + "*").into(),
            ValueKind::Input | ValueKind::Unknown => "*".into(),
        }
    }

    /// Whether the word may turn into several.
    pub(crate) fn is_plural(&self) -> bool {
        match &self.kind {
            ValueKind::Literal | ValueKind::Bytes(_) | ValueKind::Status(_) => false,
            ValueKind::Glob(pattern) => pattern::is_plural(pattern),
            ValueKind::Found { many } => *many,
            ValueKind::Input | ValueKind::Unknown => true,
        }
    }

    /// Whether the word can have this value.
    pub(crate) fn may_be(&self, value: &str) -> bool {
        self.text == value || !self.is_literal() && pattern::matches(&self.pattern(), value)
    }
}
