//! Why a request to a model failed, and whether to try again.

use std::time::Duration;

use reqwest::{Response, StatusCode};
use serde_json::Value;
use vetsh_tools::provider::http;

/// A server that asks for a longer wait is reported, not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const MAX_BODY_BYTES: usize = 64 << 10;
const BODY_TIME: Duration = Duration::from_secs(10);
const SHOWN_BYTES: usize = 2000;

// Providers tell these apart only in words. Each list is in lower case, and is looked for in the whole error.
const OUT_OF_CREDIT: [&str; 2] = ["insufficient_quota", "billing_hard_limit"];
const THROTTLED: [&str; 6] =
    ["rate_limit", "rate limit", "throttl", "resource_exhausted", "too_many_requests", "please wait"];
const TOO_LONG: [&str; 12] = [
    "context length",
    "context_length",
    "context size",
    "context window",
    "context limit",
    "prompt is too long",
    "input is too long",
    "prompt too long",
    "too many tokens",
    "exceeds the maximum number of tokens",
    "maximum model length",
    "request_too_large",
];
/// In the middle of a stream, any other error is taken to be the server's, and may pass.
const OUR_FAULT: [&str; 8] = [
    "invalid_request",
    "invalid_prompt",
    "invalid_argument",
    "validation",
    "authentication",
    "permission",
    "not_found",
    "content_filter",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Final,
    TooLong,
    Passing,
    Throttled,
    Unreachable,
    Silent,
}

pub struct Failure {
    pub kind: Kind,
    pub status: Option<StatusCode>,
    /// Ours, so that it can be shown without masking.
    pub summary: String,
    /// The provider's own words.
    pub said: String,
    retry_after: Option<Duration>,
}

impl Failure {
    pub fn new(kind: Kind, summary: impl Into<String>) -> Self {
        Failure { kind, status: None, summary: summary.into(), said: String::new(), retry_after: None }
    }

    pub fn saying(self, said: impl Into<String>) -> Self {
        Failure { said: said.into(), ..self }
    }

    pub fn silent(limit: Duration) -> Self {
        Failure::new(Kind::Silent, format!("the model was silent for {} s (LLM_REQUEST_TIMEOUT)", limit.as_secs_f64()))
    }

    pub fn endless(limit: Duration) -> Self {
        let summary = format!("the reply did not end within {} s; raise LLM_REQUEST_TIMEOUT", limit.as_secs_f64());
        Failure::new(Kind::Final, summary)
    }

    pub async fn of_status(mut response: Response) -> Self {
        let status = response.status();
        let asked = http::retry_after(response.headers());
        let location = response.headers().get("location").and_then(|place| place.to_str().ok());
        let moved = location.map(|place| format!("the server redirects to {place}, which is not followed"));
        let mut body = Vec::new();
        let read = async {
            while body.len() < MAX_BODY_BYTES
                && let Ok(Some(chunk)) = response.chunk().await
            {
                body.extend(chunk);
            }
        };
        let _ = tokio::time::timeout(BODY_TIME, read).await;
        let body = String::from_utf8_lossy(&body);
        let json: Value = serde_json::from_str(&body).unwrap_or_default();
        // Gemini puts its error in a list.
        let json = json.get(0).unwrap_or(&json);
        Failure {
            kind: kind_of(Some(status), &body),
            status: Some(status),
            summary: format!("status {status}"),
            said: moved.or_else(|| message_of(json)).unwrap_or_else(|| body.trim().to_owned()),
            retry_after: asked.or_else(|| delay_of(json)),
        }
    }

    /// An error that came as an event, after a status of success.
    pub fn in_stream(event: &Value) -> Self {
        let code = &event["error"]["code"];
        let code = code.as_u64().or_else(|| code.as_str()?.parse().ok());
        let status = code.and_then(|code| StatusCode::from_u16(code.try_into().ok()?).ok());
        let text = event.to_string();
        let failure = Failure::new(kind_of(status, &text), "the reply broke off with an error");
        Failure { retry_after: delay_of(event), ..failure.saying(message_of(event).unwrap_or(text)) }
    }

    /// A token that was fetched for the request is not known to the masker, and AWS quotes it in some errors.
    pub fn without(mut self, secret: &Option<String>) -> Self {
        if let Some(secret) = secret {
            self.said = self.said.replace(secret, "[masked:token]");
        }
        self
    }

    pub fn text(&self) -> String {
        let Failure { summary, said, .. } = self;
        if said.is_empty() {
            return summary.clone();
        }
        if said.len() <= SHOWN_BYTES {
            return format!("{summary}: {said}");
        }
        format!("{summary}: {} […]", http::start_of_text(said, SHOWN_BYTES))
    }

    /// How long to wait before trying again, after so many `retries`. `most` is the user's own limit on those.
    pub fn wait(&self, retries: u32, most: Option<u32>) -> Option<Duration> {
        // Rate limits are counted by the minute, so their waits add up to more than one.
        let (first_milliseconds, usual) = match self.kind {
            Kind::Final | Kind::TooLong => return None,
            _ if self.retry_after.is_some() => (0, 4),
            Kind::Throttled => (1000, 6),
            Kind::Passing => (500, 6),
            Kind::Unreachable => (500, 4),
            Kind::Silent => (500, 1),
        };
        let planned = Duration::from_millis(first_milliseconds << retries.min(6));
        let wait = self.retry_after.unwrap_or(planned);
        (retries < most.unwrap_or(usual) && wait <= LONGEST_WAIT).then_some(wait)
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let server = error.url().map(|url| url.origin().ascii_serialization());
        let failure = match server {
            Some(server) if error.is_connect() => {
                Failure::new(Kind::Unreachable, format!("cannot connect to {server}"))
            }
            _ if error.is_builder() => Failure::new(Kind::Final, "the request cannot be made"),
            _ => Failure::new(Kind::Passing, "the connection broke"),
        };
        failure.saying(anyhow::anyhow!(error.without_url()).root_cause().to_string())
    }
}

fn kind_of(status: Option<StatusCode>, error: &str) -> Kind {
    let error = error.to_lowercase();
    let has = |signs: &[&str]| signs.iter().any(|sign| error.contains(sign));
    match status.map(|status| status.as_u16()) {
        _ if has(&OUT_OF_CREDIT) => Kind::Final,
        // Bedrock's 429 says "Too many tokens".
        Some(429) => Kind::Throttled,
        None | Some(500..) if has(&THROTTLED) => Kind::Throttled,
        // Groq's word for a call that the model has garbled.
        _ if has(&["tool_use_failed"]) => Kind::Passing,
        _ if has(&TOO_LONG) && !has(&THROTTLED) => Kind::TooLong,
        // Bedrock gives 424 for an error of the model's own.
        Some(408 | 409 | 424 | 500..) => Kind::Passing,
        None if !has(&OUR_FAULT) => Kind::Passing,
        _ => Kind::Final,
    }
}

fn message_of(json: &Value) -> Option<String> {
    let places = [&json["error"]["message"], &json["error"], &json["message"], &json["Message"], &json["detail"]];
    let message = places.into_iter().find_map(Value::as_str)?.trim();
    // OpenRouter's own message says only that the host behind it failed.
    Some(match json["error"]["metadata"]["raw"].as_str() {
        Some(cause) => format!("{message}: {cause}"),
        None => message.to_owned(),
    })
}

/// Google names its wait in the body.
fn delay_of(json: &Value) -> Option<Duration> {
    let details = json["error"]["details"].as_array()?;
    let seconds = details.iter().find_map(|detail| detail["retryDelay"].as_str())?.strip_suffix('s')?;
    Duration::try_from_secs_f64(seconds.parse().ok()?).ok()
}
