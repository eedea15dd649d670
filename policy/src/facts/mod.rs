//! Facts about where a command lands, and the conditions that rules put on them.

mod conditions;

use std::borrow::Cow;
use std::fmt;

pub use conditions::When;
pub(crate) use conditions::{Conditions, Truth};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// Something about a command that `when` and `unless` can test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fact {
    /// The Kubernetes context.
    Context,
    /// The Kubernetes namespace.
    Namespace,
    /// The AWS profile, Google Cloud project or Azure subscription.
    Profile,
    /// The host that the command goes to.
    Host,
    /// The Git branch that a push would write, or else the one that is checked out.
    Branch,
    /// Who asks, by the name that the service has for their token.
    Caller,
}

impl Fact {
    pub(crate) const ALL: [Fact; 6] =
        [Fact::Context, Fact::Namespace, Fact::Profile, Fact::Host, Fact::Branch, Fact::Caller];

    /// Its key in a policy.
    pub fn name(self) -> &'static str {
        match self {
            Fact::Context => "context",
            Fact::Namespace => "namespace",
            Fact::Profile => "profile",
            Fact::Host => "host",
            Fact::Branch => "branch",
            Fact::Caller => "caller",
        }
    }

    /// The fact with this key.
    pub fn named(name: &str) -> Option<Fact> {
        Fact::ALL.into_iter().find(|fact| fact.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// What holds where a command's own arguments are silent. A flag such as `--context` wins over these.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Facts {
    /// The current Kubernetes context.
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<String>,
    /// That context's namespace.
    #[serde(skip_serializing_if = "Option::is_none")]
    namespace: Option<String>,
    /// The AWS profile, Google Cloud project or Azure subscription.
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<String>,
    /// The host, for a command that names none.
    #[serde(skip_serializing_if = "Option::is_none")]
    host: Option<String>,
    /// The Git branch that is checked out, and that a plain push would write.
    #[serde(skip_serializing_if = "Option::is_none")]
    branch: Option<String>,
    /// Who asks. The service ignores it, and goes by the token.
    #[serde(skip_serializing_if = "Option::is_none")]
    caller: Option<String>,
}

impl Facts {
    /// Adds a fact.
    #[must_use]
    pub fn with(mut self, fact: Fact, value: impl Into<String>) -> Self {
        self.set(fact, Some(value.into()));
        self
    }

    /// Gives a fact its value, or takes it away.
    pub fn set(&mut self, fact: Fact, value: Option<String>) {
        *match fact {
            Fact::Context => &mut self.context,
            Fact::Namespace => &mut self.namespace,
            Fact::Profile => &mut self.profile,
            Fact::Host => &mut self.host,
            Fact::Branch => &mut self.branch,
            Fact::Caller => &mut self.caller,
        } = value;
    }

    /// A fact's value. An empty one counts as not given.
    pub fn get(&self, fact: Fact) -> Option<&str> {
        let value = match fact {
            Fact::Context => &self.context,
            Fact::Namespace => &self.namespace,
            Fact::Profile => &self.profile,
            Fact::Host => &self.host,
            Fact::Branch => &self.branch,
            Fact::Caller => &self.caller,
        };
        value.as_deref().filter(|value| !value.is_empty())
    }

    /// Each fact that is given.
    pub fn iter(&self) -> impl Iterator<Item = (Fact, &str)> {
        Fact::ALL.into_iter().filter_map(|fact| Some((fact, self.get(fact)?)))
    }

    /// Whether none is given.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

/// A question about the machine's settings, which only a front end can read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lookup {
    /// The kubeconfig's current context.
    KubeContext,
    /// The namespace of this context.
    KubeNamespace(String),
    /// The project of gcloud's active configuration.
    GcloudProject,
    /// The name of the subscription with this name or id, or else of the default one.
    AzureSubscription(Option<String>),
    /// The branch that is checked out in this folder.
    Branch(String),
    /// The remote that a plain `git push` there goes to.
    PushRemote(String),
    /// The branch that a push writes, given a folder, a remote and perhaps a local branch.
    Pushed(String, String, Option<String>),
    /// There is an answer only if a push in this folder sends a branch to its upstream.
    PushesToUpstream(String),
    /// This machine's name.
    Hostname,
    /// The name that the policy's approver has for our token. It is empty if there is no token.
    Caller,
}

/// What is known of one fact for one program.
#[derive(Clone, Debug)]
pub(crate) enum Value<'v> {
    /// With a clause that says why.
    Unknown(&'static str),
    /// It does not apply, as a namespace does not to a node.
    Absent,
    /// There are several where a command names several hosts or branches.
    Known(SmallVec<[Cow<'v, str>; 1]>, Basis),
}

/// Where a fact's value is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The command itself, so it cannot change.
    Command,
    /// The environment that the command starts in, which cannot change either.
    Variable,
    /// A file, or the caller's word. vetsh holds the program to it.
    Setting,
    /// The same, for a program that another one starts. It is good enough to refuse by, and not to allow by.
    LooseSetting,
}

impl<'v> Value<'v> {
    pub fn one(text: impl Into<Cow<'v, str>>, basis: Basis) -> Self {
        Value::Known(SmallVec::from_buf([text.into()]), basis)
    }
}

/// A fact that a segment was judged by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Noted {
    pub fact: Fact,
    pub value: String,
    pub basis: Basis,
    /// Some rule that matches the segment tests it.
    pub is_tested: bool,
    /// The flag or variable that holds the program to it.
    pub pin: Option<Box<str>>,
}
