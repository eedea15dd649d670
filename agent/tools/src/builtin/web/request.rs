//! A request as the model gives it to `type: http`, and what in it needs approval.

use anyhow::{Context, Result, bail, ensure};
use reqwest::header::HeaderMap;
use reqwest::{Method, Url};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use vetsh_policy::internal::matches_name;
use vetsh_toolset::{Gate, unquoted};

use super::hosts::judge_path;
use super::parse_url;
use crate::provider::http;

/// The parts of the names of headers with which a request could be taken for another, or for someone else's.
const REROUTING: &str =
    "host method forward original rewrite authorization cookie impersonate sudo content-length transfer-encoding";
/// The headers that only shape the answer.
const PLAIN: &str = "accept accept-language content-type cache-control if-* range prefer user-agent *-version *-xsrf \
    x-request-id x-requested-with x-atlassian-token";

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Json {
    Value(Map<String, Value>),
    Text(String),
}

#[derive(Deserialize, JsonSchema)]
pub struct Given {
    url: String,
    /// GET by default
    method: Option<String>,
    body: Option<String>,
    headers: Option<Json>,
}

pub struct Request {
    pub url: Url,
    pub method: Method,
    pub body: Option<String>,
    pub headers: HeaderMap,
}

impl Request {
    pub fn new(it: Given) -> Result<Self> {
        let given = match it.headers {
            Some(Json::Value(map)) => map,
            Some(Json::Text(text)) if !text.trim().is_empty() => bail!("`headers` must be a JSON object"),
            _ => Map::new(),
        };
        let method = it.method.filter(|method| !method.is_empty()).unwrap_or("GET".into());
        let method: Method = method.trim().to_uppercase().parse().context("`method`")?;
        let body = it.body.filter(|body| !body.is_empty());
        ensure!(body.is_none() || !method.is_safe(), "{method} takes no `body`");
        let headers = given.iter().map(|(name, value)| http::header(name, &unquoted(value))).collect::<Result<_>>()?;
        Ok(Request { url: parse_url(&it.url)?, method, body, headers })
    }

    /// What it needs, once an endpoint covers it. `only_reads` is that endpoint's word about its methods.
    pub fn judge(&self, only_reads: bool) -> Result<Gate> {
        let names: Vec<_> = self.headers.keys().map(|name| name.as_str().replace('_', "-")).collect();
        if let Some(name) = names.iter().find(|name| REROUTING.split(' ').any(|part| name.contains(part))) {
            bail!("the header `{name}` may not be set");
        }
        if !self.method.is_safe() && !only_reads {
            return Ok(Gate::Asks(format!("{} can make changes", self.method)));
        }
        // Any other may name a user or a tenant.
        if let Some(name) = names.iter().find(|name| !PLAIN.split(' ').any(|pattern| matches_name(pattern, name))) {
            return Ok(Gate::Asks(format!("the header `{name}` may change what the request does")));
        }
        // Some frameworks take the method from there.
        let fields = http::decoded(&[self.url.query(), self.body.as_deref()].map(Option::unwrap_or_default).join("&"));
        if fields.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word.eq_ignore_ascii_case("_method")) {
            return Ok(Gate::Asks("`_method` can make it a change".into()));
        }
        judge_path(&self.url)
    }
}
