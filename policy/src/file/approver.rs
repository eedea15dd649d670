//! The keys under `approver`.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::checks::expected;

/// The service at which another person approves what needs approval.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a map with `url` and `token_file`")]
#[schemars(inline)]
#[non_exhaustive]
pub struct ApproverSettings {
    /// Where `vetsh serve` is.
    #[serde(deserialize_with = "url")]
    pub url: String,
    /// A file with the caller's token. It may start with `~`.
    pub token_file: PathBuf,
    /// The seconds to wait for an answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = u32::MAX), extend("default" = 300))]
    pub timeout: Option<u32>,
    /// A PEM file with the authority that signed the service's certificate, if the system does not trust it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ca_file: Option<PathBuf>,
}

fn url<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let url = String::deserialize(deserializer)?;
    let rest = url.strip_prefix("https://").or(url.strip_prefix("http://")).unwrap_or_default();
    if rest.is_empty() || rest.contains(|c: char| c.is_whitespace() || "@?#".contains(c)) {
        return Err(expected("a URL such as `https://vet.example.com`, with no login or query"));
    }
    Ok(url.trim_end_matches('/').to_owned())
}
