//! The answer to "may this run?", and why.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::Policy;
use crate::plan::Block;
use crate::syntax::Span;

/// What to do with a command. A stricter decision compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    /// Run it.
    Allow,
    /// Run it only if a person approves.
    Ask,
    /// Do not run it.
    Deny,
}

/// Why a decision was made. When several hold, the verdict gives the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// Allow rules cover all of it.
    AllowRule,
    /// No allow rule covers it.
    Unlisted,
    /// Part of it cannot be known in advance.
    Dynamic,
    /// It would reveal credentials.
    Credentials,
    /// An ask rule matches.
    AskRule,
    /// A redirect or an argument makes a reading program write, or run something unlisted.
    UnsafeArgument,
    /// A deny rule matches.
    DenyRule,
    /// It is not valid bash.
    Syntax,
    /// It has a subshell or a substitution.
    Subshell,
    /// It runs `sudo` or one of its kind.
    Privilege,
    /// It is past a limit of size or nesting.
    Limit,
}

impl fmt::Display for Decision {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// The judgement of one simple command, or of a construct that is not one.
#[derive(Clone, Debug)]
pub struct Segment<'a> {
    pub(crate) span: Span,
    pub(crate) argv: Vec<Cow<'a, str>>,
    pub(crate) decision: Decision,
    pub(crate) reason: Reason,
    pub(crate) rule: Option<Cow<'a, str>>,
    pub(crate) source: Option<Cow<'a, str>>,
    /// No allow rule covers its program, whatever else is wrong with it.
    pub(crate) is_unlisted: bool,
    pub(crate) problem: Option<Box<Problem>>,
}

/// What keeps a segment from being allowed.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub focus: Span,
    pub text: String,
    pub advice: &'static str,
    /// The rule that would allow the segment, if one can.
    pub suggestion: Option<String>,
}

impl Segment<'_> {
    /// Where it stands in the command, in bytes.
    pub fn span(&self) -> Range<usize> {
        self.span.start..self.span.end
    }

    /// The part of it that decided, such as one flag.
    pub fn focus(&self) -> Range<usize> {
        self.problem.as_ref().map_or(self.span(), |problem| problem.focus.start..problem.focus.end)
    }

    /// Its words after expansion. A word whose value is not known stands as written.
    pub fn argv(&self) -> impl Iterator<Item = &str> {
        self.argv.iter().map(|word| &**word)
    }

    /// What it gets on its own.
    pub fn decision(&self) -> Decision {
        self.decision
    }

    /// Why.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// The rule that decided, if one did.
    pub fn rule(&self) -> Option<&str> {
        self.rule.as_deref()
    }

    /// The file or built-in list that the rule is from.
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// One line on what was found.
    pub fn explanation(&self) -> Cow<'_, str> {
        match (&self.problem, &self.rule, &self.source) {
            (Some(problem), ..) => Cow::Borrowed(&problem.text),
            (None, Some(rule), Some(source)) => format!("`{rule}` is allowed by {source}").into(),
            _ => "it runs no program".into(),
        }
    }

    /// What to do instead.
    pub fn advice(&self) -> Option<&str> {
        self.problem.as_ref().map(|problem| problem.advice).filter(|advice| !advice.is_empty())
    }
}

impl Serialize for Segment<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Segment", 6)?;
        fields.serialize_field("span", &[self.span.start, self.span.end])?;
        fields.serialize_field("argv", &self.argv)?;
        fields.serialize_field("decision", &self.decision)?;
        fields.serialize_field("reason", &self.reason)?;
        fields.serialize_field("rule", &self.rule)?;
        fields.serialize_field("source", &self.source)?;
        fields.end()
    }
}

/// The judgement of a whole command: the strictest of its segments'. It serialises to vetsh's verdict JSON.
#[derive(Debug)]
pub struct Verdict<'a> {
    pub(crate) policy: &'a Policy,
    pub(crate) command: &'a str,
    pub(crate) segments: Vec<Segment<'a>>,
    /// `None` if only bash can run the command.
    pub(crate) plan: Option<Block<'a>>,
}

impl<'a> Verdict<'a> {
    /// What to do with the command.
    pub fn decision(&self) -> Decision {
        self.segments.iter().map(Segment::decision).max().unwrap_or(Decision::Allow)
    }

    /// Why.
    pub fn reason(&self) -> Reason {
        self.deciding_segment().map_or(Reason::AllowRule, Segment::reason)
    }

    /// Each simple command in the order that it would run, with loops unrolled and launchers seen through.
    pub fn segments(&self) -> &[Segment<'a>] {
        &self.segments
    }

    /// The first of the strictest segments. There is none in a command that runs nothing.
    pub fn deciding_segment(&self) -> Option<&Segment<'a>> {
        self.segments.iter().rev().max_by_key(|segment| (segment.decision, segment.reason))
    }

    /// The reason in words, with what to do instead. Written for a model to act on.
    pub fn message(&self) -> String {
        match self.deciding_segment() {
            None => "the command runs no program".into(),
            Some(segment) if segment.decision == Decision::Allow && self.segments.len() > 1 => {
                "every part of the command is allowed".into()
            }
            Some(segment) => match segment.advice() {
                Some(advice) => format!("{}; {advice}", segment.explanation()),
                None => segment.explanation().into_owned(),
            },
        }
    }

    /// The narrowest allow rules that would turn an `ask` into `allow`. Empty if no rules can.
    pub fn suggested_prefixes(&self) -> Vec<&str> {
        let refused = self.segments.iter().filter(|segment| segment.decision != Decision::Allow);
        let suggestions = refused.map(|segment| segment.problem.as_ref()?.suggestion.as_deref());
        let mut prefixes = suggestions.collect::<Option<Vec<_>>>().unwrap_or_default();
        let mut seen = std::collections::BTreeSet::new();
        prefixes.retain(|prefix| seen.insert(*prefix));
        prefixes
    }
}

impl Serialize for Verdict<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Verdict", 5)?;
        fields.serialize_field("decision", &self.decision())?;
        fields.serialize_field("reason", &self.reason())?;
        fields.serialize_field("message", &self.message())?;
        fields.serialize_field("segments", &self.segments)?;
        fields.serialize_field("suggested_prefixes", &self.suggested_prefixes())?;
        fields.end()
    }
}
