//! A stand-in for each hosted provider, which refuses what that provider's docs, SDK or known errors say that it refuses.
//!
//! Each one thinks before it acts, signs its thoughts as its provider does, and checks them when they come back. The
//! wording of an error is the provider's wherever holmes reads it.

pub mod bedrock;
pub mod chat;
pub mod claude;
pub mod gemini;
pub mod ollama;
pub mod responses;

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Value, json};

use super::model::{KEY, Request, Server, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    OpenAi,
    Azure,
    AzureAi,
    Anthropic,
    Gemini,
    Vertex,
    Bedrock,
    Ollama,
    OpenRouter,
    DeepSeek,
    Groq,
    Mistral,
    Together,
    Vllm,
    LiteLlm,
}

/// What a request holds, whatever its dialect.
#[derive(Default)]
pub struct Seen {
    pub tools: Vec<String>,
    pub results: Vec<String>,
    /// How many of the model's messages have come back with their reasoning or signature.
    pub thoughts: usize,
    pub text: String,
}

/// What the model says in one reply.
#[derive(Default)]
pub struct Turn {
    /// Empty if it does not reason.
    pub thought: String,
    pub text: String,
    /// Each call's id, name and arguments as text.
    pub calls: Vec<[String; 3]>,
}

/// The status and the message.
pub type Refusal = (u16, String);
/// It gets what the request holds, and gives the reply.
type Script<'s> = &'s mut dyn FnMut(Seen) -> Result<Turn, Refusal>;

/// A model whose context holds `window` bytes of a request.
pub fn start(host: Host, window: usize, mut script: impl FnMut(&Seen) -> Step + Send + 'static) -> Server {
    let mut replies = 0;
    Server::answering(move |request| {
        let mut instead = None;
        let mut answer = |seen: Seen| {
            require(request.text.len() <= window, too_long(host, request))?;
            replies += 1;
            let mut turn = match script(&Seen { text: request.text.clone(), ..seen }) {
                step @ (Step::Say(_) | Step::Call(_)) => turn_of(step),
                other => {
                    instead = Some(other);
                    Turn::default()
                }
            };
            turn.thought = format!("Thought number {replies}.");
            for (index, [id, ..]) in turn.calls.iter_mut().enumerate() {
                *id = format!("Id{replies:04}x{index:02}");
            }
            Ok(turn)
        };
        let reply = admit(host, request).and_then(|()| match request.path().split('?').next().unwrap() {
            path if path.ends_with("/chat/completions") => chat::answer(host, request, &mut answer),
            path if path.ends_with("/responses") => responses::answer(request, &mut answer),
            path if path.ends_with("/converse-stream") => bedrock::answer(request, &mut answer),
            path if path.ends_with(":streamGenerateContent") => gemini::answer(request, &mut answer),
            "/api/chat" => ollama::answer(request, &mut answer),
            _ => claude::answer(host, request, &mut answer),
        });
        instead.unwrap_or_else(|| reply.unwrap_or_else(|refusal| error(host, refusal)))
    })
}

/// A reply in the dialect of the request, with no reasoning and no checks.
pub fn lenient_reply(request: &Request, step: Step) -> Step {
    let turn = turn_of(step);
    match request.path().split('?').next().unwrap() {
        path if path.ends_with("/responses") => responses::stream(&turn),
        path if path.ends_with("/converse-stream") => bedrock::stream(&turn, ""),
        path if path.ends_with(":streamGenerateContent") => gemini::stream(&turn),
        path if path.ends_with("/api/chat") => ollama::stream(&turn),
        path if path.ends_with("/messages") || path.ends_with(":streamRawPredict") => claude::stream(&turn, ""),
        _ => chat::stream(Host::Vllm, &turn),
    }
}

fn turn_of(step: Step) -> Turn {
    match step {
        Step::Say(text) => Turn { text, ..Turn::default() },
        Step::Call(calls) => Turn { calls, ..Turn::default() },
        _ => panic!("a model only says and calls"),
    }
}

/// Checks the address and the credentials.
fn admit(host: Host, request: &Request) -> Result<(), Refusal> {
    const VERTEX: &str = r"/v1/projects/\w+/locations/[\w-]+/publishers/(google/models/[\w.-]+:streamGenerateContent\?alt=sse|anthropic/models/[\w@-]+:streamRawPredict)";
    const AZURE: &str = r"/openai/((deployments/[\w.-]+/chat/completions|responses)\?api-version=20[\w-]+|v1/(chat/completions|responses))";
    let bearer = format!("Bearer {KEY}");
    let (paths, header, key) = match host {
        Host::OpenAi => ("/v1/(chat/completions|responses)", "authorization", &*bearer),
        Host::Azure => (AZURE, "api-key", KEY),
        Host::AzureAi if request.path().starts_with("/anthropic") => ("/anthropic/v1/messages", "x-api-key", KEY),
        Host::Anthropic => ("/v1/messages", "x-api-key", KEY),
        Host::Gemini => (r"/v1beta/models/[\w.-]+:streamGenerateContent\?alt=sse", "x-goog-api-key", KEY),
        Host::Vertex => (VERTEX, "authorization", &*bearer),
        Host::Bedrock => (r"/model/[\w.%-]+/converse-stream", "authorization", &*bearer),
        Host::Ollama => ("/api/chat", "authorization", &*bearer),
        Host::OpenRouter => ("/api/v1/chat/completions", "authorization", &*bearer),
        Host::Groq => ("/openai/v1/chat/completions", "authorization", &*bearer),
        Host::AzureAi | Host::DeepSeek | Host::LiteLlm => ("(/v1)?/chat/completions", "authorization", &*bearer),
        Host::Mistral | Host::Together | Host::Vllm => ("/v1/chat/completions", "authorization", &*bearer),
    };
    if !matches(paths, request.path()) {
        return Err((404, format!("there is no {}", request.path())));
    }
    if request.header(header) != Some(key) {
        return Err((401, format!("the header {header} is wrong")));
    }
    require(request.header("content-type") == Some("application/json") && request.json.is_object(), "this is not JSON")
}

fn too_long(host: Host, request: &Request) -> &'static str {
    match host {
        _ if request.json["system"][0]["type"] == "text" => "prompt is too long: 210000 tokens > 200000 maximum",
        Host::Bedrock => "Input is too long for requested model.",
        Host::Gemini | Host::Vertex => {
            "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)."
        }
        Host::Ollama => "the input length exceeds the context length",
        Host::Mistral => "Prompt contains 140000 tokens, too large for model with 131072 maximum context length",
        _ if request.json["input"].is_array() => "Your input exceeds the context window of this model.",
        _ => "This model's maximum context length is 128000 tokens. However, your messages resulted in 130000 tokens.",
    }
}

pub fn error(host: Host, (status, message): Refusal) -> Step {
    let body = match host {
        Host::Anthropic => json!({"type": "error", "error": {"type": "invalid_request_error", "message": message}}),
        Host::Gemini | Host::Vertex => {
            json!({"error": {"code": status, "message": message, "status": "INVALID_ARGUMENT"}})
        }
        Host::Bedrock => json!({"message": message}),
        Host::Ollama => json!({"error": message}),
        Host::Mistral => json!({"object": "error", "message": message, "type": "invalid_request_error"}),
        _ => json!({"error": {"message": message, "type": "invalid_request_error"}}),
    };
    Step::Raw(status, "", body.to_string())
}

fn require(holds: bool, message: impl Into<String>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err((400, message.into())) }
}

/// `known` has the names, with spaces between them.
fn only_keys(object: &Value, known: &str) -> Result<(), Refusal> {
    let fields = object.as_object().ok_or((400, format!("{object} is not an object")))?;
    for key in fields.keys() {
        require(known.split_whitespace().any(|name| name == key), format!("unknown field `{key}`"))?;
    }
    Ok(())
}

fn matches(pattern: &str, text: &str) -> bool {
    regex_lite::Regex::new(&format!("^(?:{pattern})$")).unwrap().is_match(text)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn halves(text: &str) -> [&str; 2] {
    text.split_at(text.floor_char_boundary(text.len() / 2)).into()
}

fn signature(of: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

pub fn events(events: &[Value]) -> String {
    let named = |event: &Value| event["type"].as_str().map(|name| format!("event: {name}\n")).unwrap_or_default();
    events.iter().map(|event| format!("{}data: {event}\n\n", named(event))).collect()
}

pub fn event_stream(text: String) -> Step {
    Step::Stream("text/event-stream", text.into())
}

/// The rules of all the providers together, since one definition must do for each. Returns the name.
fn tool(name: &Value, schema: &Value) -> Result<String, Refusal> {
    require(matches(r"[\w-]{1,64}", text(name)), format!("{name} is not a valid name"))?;
    require(schema["type"] == "object", format!("{name}: the schema must have the type object"))?;
    for key in ["anyOf", "oneOf", "allOf", "enum", "not"] {
        require(schema[key].is_null(), format!("{name}: input_schema does not support {key} at the top level"))?;
    }
    for key in schema["properties"].as_object().into_iter().flatten().map(|(key, _)| key) {
        require(matches(r"[\w.-]{1,64}", key), format!("{name}: property keys should match the pattern"))?;
    }
    for required in items(&schema["required"]) {
        require(!schema["properties"][text(required)].is_null(), format!("{name}: property is not defined"))?;
    }
    valid_schema(schema, schema)?;
    Ok(text(name).to_owned())
}

fn valid_schema(schema: &Value, root: &Value) -> Result<(), Refusal> {
    require(
        schema["$ref"].as_str().is_none_or(|path| root.pointer(&path[1..]).is_some()),
        "reference to undefined schema",
    )?;
    require(schema["type"] != "array" || schema["items"].is_object(), "array schema missing items")?;
    require(schema["required"].is_null() || schema["required"].is_array(), "JSON schema is invalid")?;
    require(!schema["exclusiveMinimum"].is_boolean(), "JSON schema is invalid")?;
    let named =
        ["properties", "$defs"].into_iter().filter_map(|key| schema[key].as_object()).flat_map(|map| map.values());
    for inner in named.chain(items(&schema["anyOf"])).chain(schema.get("items")) {
        valid_schema(inner, root)?;
    }
    Ok(())
}
