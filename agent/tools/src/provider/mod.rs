//! What a provider is, and how its operations become tools.
//!
//! A [`Provider`] lists its [`Operation`]s, and [`toolset`] names each `PROVIDER_HASH_OPERATION`, where the hash tells
//! instances apart. An operation only does its work: its arguments are checked before it runs, approval is asked for if its
//! capability needs that, and its result is masked afterwards. [`Settings`] and [`http::Api`] cover what most providers share.
//! The [`crate::Registry`] names each provider that a run can have.

mod between;
pub mod http;
mod operation;
mod response;
pub(crate) mod servers;
mod settings;
pub(crate) mod tls;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Result, anyhow};
pub(crate) use between::Between;
pub(crate) use operation::Nothing;
pub use operation::Operation;
use regex_lite::Regex;
use serde_json::Value;
pub use settings::{Secrets, Settings};
use sha2::{Digest, Sha256};
use vetsh_policy::internal::matches_name;
use vetsh_proxy::mask::placeholder;
use vetsh_toolset::Tool;
use vetsh_toolset::Toolset;
use vetsh_toolset::template::pattern;

/// The longest tool name that every model API takes.
const MAX_NAME: usize = 64;

/// Typed operations on one service.
pub trait Provider: Send + Sync {
    /// The start of its tools' names.
    fn name(&self) -> &str;

    /// One line, for `holmes toolset list`.
    fn description(&self) -> &str;

    /// All that it can do.
    fn operations(self: Arc<Self>) -> Vec<Operation>;

    /// An operation and its arguments: a cheap call that shows whether the backend answers.
    fn probe(&self) -> Option<(&str, Value)> {
        None
    }

    /// What the system prompt says about its tools.
    fn instructions(&self) -> Option<String> {
        None
    }
}

/// The provider's tools. `instance` is the id of the instance that they are for.
pub fn toolset(provider: Arc<dyn Provider>, instance: Option<&str>) -> Toolset {
    named_toolset(provider, Naming::Hashed { id: instance, shown: None }, &[])
}

/// How the tools of a provider get their names.
#[derive(Clone, Copy)]
pub(crate) enum Naming<'n> {
    /// `PROVIDER_HASH_OPERATION`, with the id and the name of the instance if it has one.
    Hashed { id: Option<&'n str>, shown: Option<&'n str> },
    /// The operation's own name after this prefix, as HolmesGPT has it.
    Plain { toolset: &'n str, prefix: &'n str },
}

/// The tools that match a pattern of `approval_required_tools` need approval.
pub(crate) fn named_toolset(provider: Arc<dyn Provider>, naming: Naming, need_approval: &[String]) -> Toolset {
    let name = if let Naming::Plain { toolset, .. } = naming { toolset } else { provider.name() };
    let mut toolset = Toolset::built_in(name, provider.description(), Vec::new());
    toolset.llm_instructions = provider.instructions();
    for mut operation in provider.clone().operations() {
        let probe = provider.probe().filter(|(wanted, _)| *wanted == operation.name());
        let full = match naming {
            Naming::Hashed { id, .. } => tool_name(name, &short_hash(id.unwrap_or(name)), operation.name()),
            Naming::Plain { prefix, .. } => {
                format!("{prefix:.room$}{}", operation.name(), room = MAX_NAME.saturating_sub(operation.name().len()))
            }
        };
        if need_approval.iter().any(|glob| matches_name(glob, operation.name()) || matches_name(glob, &full)) {
            operation = operation.asking("it is in `approval_required_tools`");
        }
        if let Naming::Hashed { shown: Some(instance), .. } = naming {
            operation = operation.about(instance);
        }
        let tool: Arc<dyn Tool> = Arc::new(operation.named(full, name));
        if let Some((_, arguments)) = probe {
            toolset.probe = Some((tool.clone(), arguments));
        }
        toolset.tools.push(tool);
    }
    toolset
}

#[doc(hidden)]
pub fn hex_digest(text: &str) -> String {
    vetsh_base::text::hex(Sha256::digest(text))
}

fn short_hash(text: &str) -> String {
    hex_digest(text)[..6].to_owned()
}

/// What a model calls the operation of a provider that has no instance.
pub(crate) fn full_name(provider: &str, operation: &str) -> String {
    tool_name(provider, &short_hash(provider), operation)
}

fn tool_name(provider: &str, hash: &str, operation: &str) -> String {
    let plain = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    let whole = format!("{}_{hash}_{}", plain(provider), plain(operation));
    if whole.len() <= MAX_NAME && plain(operation) == operation {
        return whole;
    }
    // Two names can differ only in what is cut or replaced here, so a hash of the original tells them apart.
    format!("{:.57}_{}", format!("{:.20}_{hash}_{}", plain(provider), plain(operation)), short_hash(operation))
}

/// How the schema spells a choice, if one was made.
pub(crate) fn word(choice: impl serde::Serialize) -> Option<String> {
    serde_json::json!(choice).as_str().map(str::to_owned)
}

/// Hides each text under a key that names a credential.
pub(crate) fn hide_secrets(value: &mut Value) {
    static SECRET: LazyLock<Regex> = LazyLock::new(|| {
        pattern("(?i)secret|(pass|passwd|password|passphrase|auth|token|[-_]key|apikey|privatekey)s?$")
    });
    match value {
        Value::Array(items) => {
            for item in items {
                hide_secrets(item);
            }
        }
        Value::Object(map) => {
            for (key, item) in map {
                let is_text = |it: &Value| it.as_str().is_some_and(|text| !text.is_empty());
                let holds_text = is_text(item) || item.as_array().is_some_and(|items| items.iter().any(is_text));
                if holds_text && SECRET.is_match(key) {
                    *item = placeholder(unquoted(item).as_bytes()).into();
                } else {
                    hide_secrets(item);
                }
            }
        }
        _ => {}
    }
}

/// The runtime of providers and models. They are called from plain threads, which block on it.
#[doc(hidden)]
pub fn runtime() -> &'static tokio::runtime::Runtime {
    static RUNTIME: LazyLock<tokio::runtime::Runtime> = LazyLock::new(|| {
        // Its one thread serves the MCP servers' connections between calls.
        let built = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        built.expect("the system has a thread and a few descriptors to spare")
    });
    &RUNTIME
}

pub(crate) async fn within<T>(limit: Duration, work: impl Future<Output = T>) -> Result<T> {
    tokio::time::timeout(limit, work).await.map_err(|_| anyhow!("no answer within {} s", limit.as_secs_f64()))
}
