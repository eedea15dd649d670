//! The bodies of requests and responses. Their comments become the OpenAPI document's descriptions.

use std::borrow::Cow;
use std::collections::BTreeMap;

use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use vetsh_policy::internal::VerdictJson;
use vetsh_policy::{Context, Fact, Facts};

use crate::listen::Refusal;

const MAX_COMMANDS: usize = 10_000;
const MAX_FOLDER_CHARS: usize = 4096;
const MAX_FACT_BYTES: usize = 1024;

/// One command to judge.
#[derive(Deserialize, JsonSchema)]
pub struct Check<'a> {
    /// The text that bash would be given.
    #[serde(borrow)]
    #[schemars(example = &"kubectl -n shop get pods | grep -v Running")]
    pub command: Cow<'a, str>,
    /// The directory that it would run in.
    pub cwd: Option<Folder>,
    /// The directory that `~` stands for.
    pub home: Option<Folder>,
    /// The caller vouches that no directory which is read recursively holds a protected file, or a link to one.
    #[serde(default)]
    pub clean_trees: bool,
    #[serde(default, deserialize_with = "vetsh_proxy::json::object")]
    pub facts: Option<Facts>,
    /// The agent's name for its conversation, for the audit log.
    pub session: Option<String>,
}

/// Commands to judge, each on its own and all under one policy.
#[derive(Deserialize, JsonSchema)]
pub struct Batch<'a> {
    #[serde(borrow, deserialize_with = "at_most_a_batch")]
    #[schemars(with = "Vec<String>", length(max = MAX_COMMANDS))]
    pub commands: Vec<Cow<'a, str>>,
    /// The directory that they would run in.
    pub cwd: Option<Folder>,
    /// The directory that `~` stands for.
    pub home: Option<Folder>,
    /// The caller vouches that no directory which is read recursively holds a protected file, or a link to one.
    #[serde(default)]
    pub clean_trees: bool,
    #[serde(default, deserialize_with = "vetsh_proxy::json::object")]
    pub facts: Option<Facts>,
    /// The agent's name for its conversation, for the audit log.
    pub session: Option<String>,
}

/// Stops at the limit: a body of empty strings would take eight times its size.
fn at_most_a_batch<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Cow<'de, str>>, D::Error> {
    struct Commands;
    impl<'de> serde::de::Visitor<'de> for Commands {
        type Value = Vec<Cow<'de, str>>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a list of commands")
        }

        fn visit_seq<A: serde::de::SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            let mut commands = Vec::new();
            while let Some(command) = items.next_element()? {
                if commands.len() == MAX_COMMANDS {
                    return Err(serde::de::Error::custom("more than 10,000 commands"));
                }
                commands.push(command);
            }
            Ok(commands)
        }
    }
    deserializer.deserialize_seq(Commands)
}

/// An absolute path on the machine that would run the command.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct Folder(#[schemars(pattern("^/"), length(max = MAX_FOLDER_CHARS))] String);

/// Where a command would run, and for whom.
#[derive(Clone, Default)]
pub struct Place {
    pub cwd: Option<String>,
    pub home: Option<String>,
    pub clean_trees: bool,
    pub facts: Facts,
}

impl Place {
    /// A directory such as `~/.ssh` is the caller's mistake, which a 400 shows better than an `ask` would.
    pub fn new(
        cwd: Option<Folder>,
        home: Option<Folder>,
        clean_trees: bool,
        facts: Option<Facts>,
        caller: Option<&str>,
    ) -> Result<Self, Refusal> {
        let path = |name, folder| match folder {
            Some(Folder(path)) if !path.starts_with('/') || path.chars().count() > MAX_FOLDER_CHARS => {
                let detail = format!("`{name}` must be an absolute path of at most 4,096 characters");
                Err(Refusal::new(StatusCode::BAD_REQUEST, detail))
            }
            _ => Ok(folder.map(|Folder(path)| path)),
        };
        let mut facts = facts.unwrap_or_default();
        facts.set(Fact::Caller, caller.map(str::to_owned));
        // Each command of a batch has them in its line of the log.
        if facts.iter().any(|(_, value)| value.len() > MAX_FACT_BYTES) {
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "a fact is longer than 1,024 bytes"));
        }
        Ok(Place { cwd: path("cwd", cwd)?, home: path("home", home)?, clean_trees, facts })
    }

    pub fn context(&self) -> Context<'_> {
        let context = Context::default().cwd(self.cwd.as_deref().unwrap_or_default());
        context.home(self.home.as_deref().unwrap_or_default()).clean_trees(self.clean_trees).facts(&self.facts)
    }
}

/// Reads a body as JSON, whatever its content type says.
pub fn parse<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T, Refusal> {
    let refuse = |problem: String| Refusal::new(StatusCode::BAD_REQUEST, problem);
    // serde would also fill a struct from a list.
    if !body.trim_ascii_start().starts_with(b"{") {
        return Err(refuse("the body must be a JSON object".into()));
    }
    serde_json::from_slice(body).map_err(|error| refuse(format!("cannot read the body: {error}")))
}

/// A verdict for each command, in order.
#[derive(Serialize, JsonSchema)]
pub struct Verdicts {
    #[schemars(with = "Vec<VerdictJson<'static>>")]
    pub verdicts: Vec<Box<RawValue>>,
}

/// The policy in force, for `vetsh policy pull`.
#[derive(Serialize, JsonSchema)]
pub struct PolicyCopy<'a> {
    pub policy_hash: &'a str,
    /// All its files as one, without the keys that are about the service's own machine.
    pub policy: Map<String, Value>,
    /// The text of each spec that it names.
    pub specs: BTreeMap<String, &'a str>,
}

/// Which policy is in force.
#[derive(Serialize, JsonSchema)]
pub struct PolicyStatus<'a> {
    pub policy_hash: &'a str,
    /// Why the policy's files, which have changed since, were refused.
    pub reload_error: Option<&'a str>,
}
