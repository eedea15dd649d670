//! One request to a model: streamed, retried, and stopped by Ctrl-C.

mod choice;
mod wire;

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
pub use choice::{Args, Choice};
use futures_util::StreamExt;
use genai::chat::{ChatRequest, ChatStreamEvent};
use genai::{Client, Error};
use serde::Serialize;
use vetsh_proxy::internal::say;
use vetsh_tools::Definition;

use crate::conversation::Message;
use crate::terminal::{Interrupted, is_interrupted};

const RETRIES: u32 = 4;
/// A server that asks for a longer wait is reported, not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, Default, Serialize)]
pub struct Usage {
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
    pub cached_tokens: u64,
    pub cache_creation_tokens: u64,
    pub reasoning_tokens: u64,
}

pub struct Reply {
    pub message: Message,
    pub usage: Usage,
    /// It ran into the limit on output.
    pub is_cut: bool,
}

pub struct Model {
    pub choice: Choice,
    client: Client,
    runtime: tokio::runtime::Runtime,
}

/// The provider said that the request does not fit the model's context.
#[derive(Debug)]
pub struct TooLong;

impl std::fmt::Display for TooLong {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("the conversation does not fit the model; give its real size in OVERRIDE_MAX_CONTENT_SIZE")
    }
}

pub fn runtime() -> Result<tokio::runtime::Runtime> {
    // Signing for Bedrock blocks in place, which only this kind of runtime allows.
    Ok(tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?)
}

/// A client that also trusts the base64 certificate in HolmesGPT's `CERTIFICATE`. It follows no redirect, which would
/// take a key in a header to another host.
pub fn http_client() -> Result<reqwest::Client> {
    let builder =
        reqwest::Client::builder().connect_timeout(Duration::from_secs(20)).redirect(reqwest::redirect::Policy::none());
    let own = crate::config::variable("CERTIFICATE").map(|encoded| {
        let pem = base64::Engine::decode(&base64::engine::general_purpose::STANDARD, encoded.trim())?;
        anyhow::Ok(reqwest::Certificate::from_pem_bundle(&pem)?)
    });
    Ok(builder.tls_certs_merge(own.transpose().context("CERTIFICATE")?.unwrap_or_default()).build()?)
}

impl Model {
    pub fn new(choice: Choice) -> Result<Self> {
        Ok(Model { choice, client: Client::builder().with_reqwest(http_client()?).build()?, runtime: runtime()? })
    }

    pub fn complete(
        &self,
        messages: &[Message],
        tools: &[&Definition],
        on_text: &mut dyn FnMut(&str),
    ) -> Result<Reply> {
        let request = wire::request(messages, tools, self.choice.target.model.adapter_kind);
        let interrupt = async {
            while !is_interrupted() {
                tokio::time::sleep(Duration::from_millis(25)).await;
            }
        };
        self.runtime.block_on(async {
            tokio::select! {
                reply = self.with_retries(request, on_text) => reply,
                () = interrupt => Err(anyhow!(Interrupted)),
            }
        })
    }

    async fn with_retries(&self, request: ChatRequest, on_text: &mut dyn FnMut(&str)) -> Result<Reply> {
        for attempt in 0.. {
            let failure = match self.once(request.clone(), on_text).await {
                Ok(reply) => return Ok(reply),
                Err(error) => Failure::of(&error),
            };
            let wait = failure.retry_after.unwrap_or(Duration::from_millis(500 << attempt));
            if !failure.may_pass || attempt == RETRIES || wait > LONGEST_WAIT {
                let error = anyhow!("{}: {}", self.choice.name, failure.text);
                return Err(if failure.is_too_long { error.context(TooLong) } else { error });
            }
            say(format!("{}: {}; trying again in {:.1} s", self.choice.name, failure.summary, wait.as_secs_f64()));
            tokio::time::sleep(wait).await;
        }
        unreachable!("the last attempt returns")
    }

    async fn once(&self, request: ChatRequest, on_text: &mut dyn FnMut(&str)) -> genai::Result<Reply> {
        let (target, options) = (&self.choice.target, Some(&self.choice.options));
        let mut stream = self.client.exec_chat_stream(target.clone(), request.clone(), options).await?.stream;
        let mut has_begun = false;
        while let Some(event) = stream.next().await {
            match event? {
                ChatStreamEvent::End(end) => {
                    return Ok(wire::reply(
                        end.captured_content.unwrap_or_default(),
                        end.captured_usage,
                        end.captured_stop_reason,
                    ));
                }
                ChatStreamEvent::Chunk(chunk) => on_text(&chunk.content),
                ChatStreamEvent::Start | ChatStreamEvent::Heartbeat => continue,
                _ => {}
            }
            has_begun = true;
        }
        if has_begun {
            return Err(Error::Internal("the stream ended before the answer did".into()));
        }
        // Some compatible servers cannot stream.
        let whole = self.client.exec_chat(target.clone(), request, options).await?;
        whole.content.texts().into_iter().for_each(on_text);
        Ok(wire::reply(whole.content, Some(whole.usage), whole.stop_reason))
    }
}

/// An error, in the provider's own words.
struct Failure {
    text: String,
    /// Without the body, which has not been masked yet.
    summary: String,
    may_pass: bool,
    is_too_long: bool,
    retry_after: Option<Duration>,
}

impl Failure {
    fn of(error: &Error) -> Self {
        let (body, cause): (String, Option<&(dyn std::error::Error + 'static)>) = match error {
            Error::WebStream { error: inner, .. } => match inner.downcast_ref::<Error>() {
                Some(inner) => return Failure::of(inner),
                None => (String::new(), Some(&**inner)),
            },
            Error::HttpError { body, .. } => (body.clone(), None),
            Error::WebModelCall { webc_error: genai::webc::Error::ResponseFailedStatus { body, .. }, .. } => {
                (body.clone(), None)
            }
            Error::WebModelCall { webc_error: genai::webc::Error::Reqwest(inner), .. } => (String::new(), Some(inner)),
            Error::ChatResponse { body, .. } => (body.to_string(), None),
            // Its text holds the whole request.
            Error::ChatResponseGeneration { cause, .. } => (cause.clone(), None),
            other => (other.to_string(), None),
        };
        let json: serde_json::Value = serde_json::from_str(&body).unwrap_or_default();
        let said = [&json["error"]["message"], &json["error"], &json["message"]]
            .into_iter()
            .find_map(|it| it.as_str())
            .unwrap_or(&body);
        let causes = std::iter::successors(cause, |cause| cause.source()).map(ToString::to_string);
        let said =
            causes.chain(Some(said.trim().to_owned()).filter(|said| !said.is_empty())).collect::<Vec<_>>().join(": ");
        let summary = error.status().map_or("the request failed".into(), |status| format!("status {status}"));
        let header = |name| error.headers()?.get(name)?.to_str().ok();
        let lower = said.to_lowercase();
        Failure {
            may_pass: match error.status() {
                Some(status) => {
                    status.is_server_error()
                        || [408, 409, 429].contains(&status.as_u16()) && !body.contains("insufficient_quota")
                }
                None => cause.is_some() || matches!(error, Error::Internal(_)) || lower.contains("overloaded"),
            },
            is_too_long: ["context length", "context size", "context window", "too long", "too many tokens"]
                .iter()
                .any(|sign| lower.contains(sign)),
            retry_after: header("retry-after").and_then(wait_of),
            text: format!("{summary}: {said}"),
            summary,
        }
    }
}

/// `Retry-After` holds seconds or a date.
fn wait_of(header: &str) -> Option<Duration> {
    let until = || {
        Some(jiff::fmt::rfc2822::parse(header).ok()?.timestamp().duration_since(jiff::Timestamp::now()).as_secs_f64())
    };
    Duration::try_from_secs_f64(header.trim().parse().ok().or_else(until)?.max(0.0)).ok()
}
