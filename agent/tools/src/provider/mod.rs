//! What a provider is, and how its operations become tools.
//!
//! A [`Provider`] lists its [`Operation`]s, and [`toolset`] names each `PROVIDER_HASH_OPERATION`, where the hash tells
//! instances apart. An operation only does its work: its arguments are checked before it runs, approval is asked for if its
//! capability needs that, and its result is masked afterwards. [`Settings`] and [`http::Api`] cover what most providers share.
//! The [`crate::Registry`] names each provider that a run can have.

mod between;
pub mod http;
mod naming;
mod operation;
mod response;
pub(crate) mod servers;
mod settings;
mod signer;
pub(crate) mod tls;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Result, anyhow};
pub(crate) use between::Between;
pub use naming::toolset;
pub(crate) use naming::{Naming, full_name, named_toolset};
pub(crate) use operation::Nothing;
pub use operation::Operation;
use regex_lite::Regex;
use serde_json::Value;
pub(crate) use settings::CloudLogin;
pub use settings::{Secrets, Settings};
use sha2::{Digest, Sha256};
use vetsh_proxy::mask::placeholder;
use vetsh_toolset::template::pattern;
use vetsh_toolset::unquoted;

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

#[doc(hidden)]
pub fn hex_digest(text: &str) -> String {
    vetsh_base::text::hex(Sha256::digest(text))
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
