//! The six forms that requests and replies take. Each file has one: where it puts each setting, how it writes a
//! conversation, and how it reads an event. `claude` and `openai` have the rules that two dialects share.

mod anthropic;
mod bedrock;
mod body;
mod chat;
mod claude;
mod gemini;
mod ollama;
mod openai;
mod responses;

use std::borrow::Cow;

pub use anthropic::Anthropic;
use aws_lc_rs::digest::{SHA256, digest};
pub use bedrock::Bedrock;
use body::Object;
pub use chat::Chat;
pub use gemini::Gemini;
pub use ollama::Ollama;
use reqwest::Url;
pub use responses::Responses;
use serde_json::{Map, Value, json};

use super::failure::Failure;
use super::family::Family;
use super::prompt::Prompt;
use super::providers::Provider;
use super::reply::Reply;
use super::settings::Settings;

/// The settings that LiteLLM translates. A dialect with no place for one warns, and does not guess.
const COMMON: &str = "temperature top_p top_k max_tokens stop seed presence_penalty frequency_penalty logit_bias logprobs \
    top_logprobs user parallel_tool_calls reasoning_effort thinking response_format service_tier verbosity store metadata \
    safety_settings";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    /// Server-sent events.
    Events,
    /// A JSON object on each line.
    Lines,
    /// AWS's binary event stream.
    Aws,
    /// Not a stream.
    Whole,
}

pub trait Dialect: Send + Sync {
    fn name(&self) -> &'static str;

    fn framing(&self) -> Framing {
        Framing::Events
    }

    /// Rewrites the settings that need more than a place, and returns the fields that every request has.
    fn prepare(&self, settings: &mut Settings, target: &Target, url: &Url) -> Value;

    /// Each setting with its path in the body, in which a dot parts the names.
    fn places(&self) -> &'static [(&'static str, &'static str)];

    /// What the path of any other setting starts with, if the provider may know more than we do.
    fn place_of_others(&self) -> Option<&'static str> {
        Some("")
    }

    /// Returns the conversation and the tools, and takes out of `fixed` what this request must not have.
    fn write<'p>(&self, prompt: &Prompt<'p>, target: &Target, fixed: &mut Value) -> Object<'p>;

    fn read(&self, event: Value, reply: &mut Reply) -> Result<(), Failure>;

    /// Whether the server has said that the model is only behind OpenAI's other API.
    fn needs_the_other_api(&self, _: &Failure) -> bool {
        false
    }
}

/// The model that a request is for.
#[derive(Clone)]
pub struct Target {
    pub provider: &'static Provider,
    /// As the provider knows it.
    pub model: String,
    pub family: Family,
    pub window: u64,
    /// The header `anthropic-beta`, which Bedrock takes in the body.
    pub betas: String,
}

pub struct Endpoint {
    pub dialect: &'static dyn Dialect,
    pub url: Url,
}

pub struct Route {
    pub dialect: &'static dyn Dialect,
    pub url: Url,
    /// What marks the thoughts that came this way.
    pub origin: String,
    pub max_output: Option<u64>,
    /// One for each setting that does not reach the request.
    pub warnings: Vec<String>,
    target: Target,
    /// The part of the body that never changes.
    fixed: Value,
}

impl Route {
    pub fn new(Endpoint { dialect, url }: Endpoint, target: &Target, mut settings: Settings) -> Self {
        let extra = settings.take("extra_body");
        let mut fixed = dialect.prepare(&mut settings, target, &url);
        let max_output = settings.get("max_tokens").as_u64().or(settings.get("max_completion_tokens").as_u64());
        for (key, value) in settings.left.clone() {
            let renamed = target.provider.renames.iter().chain(dialect.places()).find(|(name, _)| *name == key);
            let other = dialect.place_of_others().filter(|_| !COMMON.split(' ').any(|name| name == key));
            match (renamed, other) {
                (Some((_, path)), _) => put(&mut fixed, path, value),
                (None, Some(start)) => put(&mut fixed, &format!("{start}{key}"), value),
                (None, None) => {
                    let why = format!("which {} lacks; `extra_body` sends a field as it is", dialect.name());
                    settings.refuse(&key, &why);
                }
            }
        }
        if let Some(extra) = extra {
            merge(&mut fixed, extra);
        }
        let origin = format!("{}/{} in {}", target.provider.prefix, target.model, dialect.name());
        Route { dialect, url, origin, max_output, warnings: settings.warnings, target: target.clone(), fixed }
    }

    pub fn body(&self, prompt: &Prompt) -> serde_json::Result<Vec<u8>> {
        let mut fixed = self.fixed.clone();
        let mut body = self.dialect.write(prompt, &self.target, &mut fixed);
        for (key, value) in fixed.as_object().into_iter().flatten() {
            if !body.has(key) {
                body.set(key, value);
            }
        }
        let mut bytes = Vec::new();
        body.write(&mut bytes).map(|()| bytes)
    }
}

fn put(body: &mut Value, path: &str, value: Value) {
    merge(body, path.rsplit('.').fold(value, |inner, name| json!({name: inner})));
}

fn merge(into: &mut Value, value: Value) {
    match (into, value) {
        (Value::Object(earlier), Value::Object(fields)) => {
            for (key, field) in fields {
                merge(earlier.entry(key).or_insert(Value::Null), field);
            }
        }
        (into, value) => *into = value,
    }
}

fn remove(object: &mut Value, key: &str) {
    if let Some(fields) = object.as_object_mut() {
        fields.shift_remove(key);
    }
}

/// A field that is missing, null or of another type reads as empty.
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn count(value: &Value) -> u64 {
    // No real count is near this, and sums of counts must not overflow.
    value.as_u64().unwrap_or(0).min(u32::MAX.into())
}

/// Those of the keys that the object has.
fn fields_of(object: &Value, keys: &[&str]) -> Map<String, Value> {
    let present = keys.iter().filter(|key| !object[key].is_null());
    present.map(|key| ((*key).to_owned(), object[key].clone())).collect()
}

/// Adds a piece to a text that is being streamed.
fn append(so_far: &mut Value, piece: &str) {
    match so_far {
        Value::String(text) => *text += piece,
        other => *other = piece.into(),
    }
}

/// Arguments come as JSON text or as an object, by the dialect and by the server.
fn arguments_in(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Providers refuse a history in which a call has a name that no tool could have.
fn name_of(name: &str) -> &str {
    if is_plain(name) { name } else { "unknown" }
}

fn is_plain(name: &str) -> bool {
    (1..=64).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}

/// The id, or if the provider would refuse it, nine letters and digits made from it. It may be another provider's.
fn id_of(id: &str, is_valid: fn(&str) -> bool) -> Cow<'_, str> {
    if is_valid(id) {
        return id.into();
    }
    let hash = digest(&SHA256, id.as_bytes());
    hash.as_ref()[..9].iter().filter_map(|byte| char::from_digit(u32::from(byte % 36), 36)).collect()
}
