//! Requests to one service. Each goes to the address that the user gave, whatever a reply says.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use reqwest::header::{CONTENT_TYPE, HeaderMap};
use reqwest::{Client, RequestBuilder, StatusCode, Url};
use serde_json::Value;
use vetsh_base::text::{one_line, say};
use vetsh_tools::provider::{http, runtime};

const MAX_REPLY_BYTES: usize = 16 << 20;
const TIMEOUT: Duration = Duration::from_secs(60);
const MAX_RETRIES: u32 = 3;
/// The limits of Slack, PagerDuty and GitHub's search start anew each minute.
const LONGEST_PAUSE: Duration = Duration::from_secs(90);

#[derive(Clone)]
pub struct Api {
    base: Url,
    headers: HeaderMap,
    client: Client,
}

pub struct Reply {
    status: StatusCode,
    headers: HeaderMap,
    pub body: Vec<u8>,
}

/// The service answered with a status other than success.
#[derive(Debug, thiserror::Error)]
#[error("status {status}{said}")]
pub struct Refusal {
    pub status: StatusCode,
    said: String,
}

impl Api {
    /// `setting` is what an error calls the address, which may be a secret.
    pub fn new(setting: &str, address: &str) -> Result<Self> {
        let base = http::web_url(address)
            .with_context(|| format!("{setting} must be an address that starts with http:// or https://"))?;
        let client = http::client()?.user_agent(http::USER_AGENT).timeout(TIMEOUT).build()?;
        Ok(Api { base, headers: HeaderMap::new(), client })
    }

    pub fn with_header(mut self, name: &str, value: &str) -> Result<Self> {
        let (name, value) = http::header(name, value)?;
        self.headers.insert(name, value);
        Ok(self)
    }

    pub fn with_password(self, user: &str, password: &str) -> Result<Self> {
        self.with_header("Authorization", &format!("Basic {}", http::basic_login(user, password)))
    }

    /// Without a password, or a slash at the end.
    pub fn address(&self) -> String {
        format!("{}{}", self.base.origin().ascii_serialization(), self.base.path().trim_end_matches('/'))
    }

    /// Each piece of `path` stays one piece, whatever it holds.
    pub fn url(&self, path: &[&str], query: &[(&str, &str)]) -> Result<Url> {
        let mut url = http::below(&self.base, path)?;
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        Ok(url)
    }

    pub fn get(&self, url: &Url) -> Result<Reply> {
        self.send(|| self.client.get(url.clone()))
    }

    pub fn post(&self, url: &Url, body: &Value) -> Result<Reply> {
        let kind = "application/json; charset=utf-8";
        self.send(|| self.client.post(url.clone()).header(CONTENT_TYPE, kind).body(body.to_string()))
    }

    /// Only a request that was turned away for its rate is sent again, so nothing is posted twice.
    fn send(&self, request: impl Fn() -> RequestBuilder) -> Result<Reply> {
        let origin = self.base.origin().ascii_serialization();
        let mut retries = 0;
        loop {
            let exchange = async {
                let response = request().headers(self.headers.clone()).send().await;
                let mut response = response.map_err(reqwest::Error::without_url)?;
                let body = http::read_body(&mut response, MAX_REPLY_BYTES).await?;
                anyhow::Ok(Reply { status: response.status(), headers: response.headers().clone(), body })
            };
            let reply = runtime().block_on(exchange).with_context(|| origin.clone())?;
            if reply.status.is_success() {
                return Ok(reply);
            }
            match reply.pause(retries) {
                Some(pause) if retries < MAX_RETRIES && pause <= LONGEST_PAUSE => {
                    say(format!("{origin} limits the rate of requests; trying again in {} s", pause.as_secs()));
                    std::thread::sleep(pause);
                    retries += 1;
                }
                _ => bail!(Refusal { status: reply.status, said: reply.complaint() }),
            }
        }
    }
}

impl Reply {
    pub fn json(&self) -> Result<Value> {
        serde_json::from_slice(&self.body).map_err(|_| anyhow!("the reply is not JSON{}", self.complaint()))
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// `None` unless the reply is about a rate limit. GitHub may give that the status 403.
    fn pause(&self, retries: u32) -> Option<Duration> {
        let asked = http::pause_asked_by(self.status, &self.headers);
        match self.status {
            StatusCode::TOO_MANY_REQUESTS => asked.or(Some(Duration::from_secs(2 << retries))),
            StatusCode::FORBIDDEN => asked,
            _ => None,
        }
    }

    /// What the service says is wrong, after a colon.
    fn complaint(&self) -> String {
        if self.status.is_redirection() {
            return ": holmes follows no redirect, so give it the address that this one leads to".into();
        }
        let mut said = Vec::new();
        if let Ok(json) = serde_json::from_slice::<Value>(&self.body) {
            add_messages(&json, &mut said);
        }
        let text =
            if said.is_empty() { http::start_of(&self.body) } else { http::start_of(said.join("; ").as_bytes()) };
        if text.is_empty() { text } else { format!(": {}", one_line(&text)) }
    }
}

fn add_messages(json: &Value, said: &mut Vec<String>) {
    match json {
        Value::String(text) => said.push(text.clone()),
        Value::Array(items) => {
            for item in items {
                add_messages(item, said);
            }
        }
        Value::Object(map) => {
            for key in ["message", "error", "errorMessages", "errors"] {
                add_messages(map.get(key).unwrap_or(&Value::Null), said);
            }
        }
        _ => {}
    }
}
