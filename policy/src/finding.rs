//! One thing that keeps a segment from being allowed.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::decision::{Decision, Reason};
use crate::quote::shown;
use crate::rules::RuleSource;
use crate::syntax::Span;

/// The advice where no allowed command is known to do the same job.
pub(crate) const ASK_A_PERSON: &str = "have a person approve it";

/// One thing that keeps a segment from being allowed. A segment keeps all that it has.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) decision: Decision,
    pub(crate) reason: Reason,
    pub(crate) span: Span,
    pub(crate) argument: Option<usize>,
    pub(crate) text: String,
    pub(crate) advice: Option<Cow<'static, str>>,
    /// The deny or ask rule that it comes from.
    pub(crate) rule: Option<Arc<RuleSource>>,
    /// Whether an allow rule that names the cause would lift it.
    pub(crate) is_grantable: bool,
    /// It says that the command changes things or runs code.
    pub(crate) is_grave: bool,
    pub(crate) origin: Origin,
    pub(crate) remedy: Remedy,
    /// The remedy will be applied, so that nobody need be asked.
    pub(crate) is_contained: bool,
}

/// What could stand in for a person's approval, in a policy with a workspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    /// Running its stage in the sandbox.
    Contain,
    /// Opening the redirect's file there. The program keeps its own rights.
    Redirect,
    Person,
}

/// What a finding depends on. In a filled template, this tells the operator's findings from the model's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// How the command is written. A quoted value cannot change that.
    Shape,
    /// The name of the program.
    Program,
    /// This text, such as a sed program, or a flag with the command that it runs.
    Text(String),
    /// Code whose text is not known yet.
    UnknownCode,
    /// A fact that a rule tests, whoever wrote the command.
    Fact,
}

impl Finding {
    pub(crate) fn new(decision: Decision, reason: Reason, span: Span, text: impl Into<String>) -> Self {
        let is_about_effects = matches!(reason, Reason::Unlisted | Reason::Dynamic | Reason::UnsafeArgument);
        Finding {
            decision,
            reason,
            span,
            argument: None,
            text: text.into(),
            advice: None,
            rule: None,
            is_grantable: false,
            is_grave: false,
            origin: Origin::Shape,
            remedy: if is_about_effects { Remedy::Contain } else { Remedy::Person },
            is_contained: false,
        }
    }

    /// Something that cannot be known in advance.
    pub(crate) fn dynamic(span: Span, text: impl Into<String>) -> Self {
        Finding::new(Decision::Ask, Reason::Dynamic, span, text)
    }

    pub(crate) fn privileged(name: &str, span: Span) -> Finding {
        let text = format!("{} raises privileges, which is never allowed", shown(name));
        Finding::new(Decision::Deny, Reason::Privilege, span, text).with_advice("run the command without it")
    }

    pub(crate) fn with_advice(self, advice: impl Into<Cow<'static, str>>) -> Self {
        Finding { advice: Some(advice.into()), ..self }
    }

    pub(crate) fn with_argument(self, index: usize) -> Self {
        Finding { argument: Some(index), ..self }
    }

    pub(crate) fn for_a_person(self) -> Self {
        Finding { remedy: Remedy::Person, ..self }
    }

    pub(crate) fn rank(&self) -> (Decision, bool, Reason, bool) {
        (self.decision, !self.is_contained, self.reason, self.is_grave)
    }

    /// Whether vetsh deals with it by running the stage in the workspace's sandbox.
    pub fn is_contained(&self) -> bool {
        self.is_contained
    }

    /// Orders findings by what is at stake. A known change is worse than a doubt, though its reason ranks lower.
    #[doc(hidden)]
    pub fn gravity(&self) -> impl Ord + use<> {
        (self.decision, self.is_grave || self.reason > Reason::Dynamic, self.reason)
    }

    /// What it would get on its own: `ask` or `deny`.
    pub fn decision(&self) -> Decision {
        self.decision
    }

    /// Why.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// Where its cause stands in the command, in bytes.
    pub fn span(&self) -> Range<usize> {
        self.span.start..self.span.end
    }

    /// The index, in the segment's `argv`, of the argument that caused it. A redirect or a rule is no one argument.
    pub fn argument(&self) -> Option<usize> {
        self.argument
    }

    /// One line on what was found.
    pub fn explanation(&self) -> &str {
        &self.text
    }

    /// What to do instead.
    pub fn advice(&self) -> Option<&str> {
        self.advice.as_deref()
    }
}
