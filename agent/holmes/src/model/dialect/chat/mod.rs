//! OpenAI's Chat Completions, as OpenAI and the many servers that imitate it speak it.

mod deltas;

use reqwest::{StatusCode, Url};
use serde_json::{Value, json};

use super::{Dialect, Target, append, arguments_of, gemini, id_of, items, name_of, openai, remove, text};
use crate::model::failure::Failure;
use crate::model::prompt::{Piece, Prompt, Said};
use crate::model::providers::{Api, CacheMark};
use crate::model::reply::Reply;
use crate::model::settings::Settings;

/// The fields of a message in which servers put reasoning. Each goes back under the name that it came by.
const REASONING: [&str; 5] =
    ["reasoning_content", "reasoning", "reasoning_details", "thinking_blocks", "extra_content"];
/// The fields of a call in which Gemini's signature comes: from Google, and from a LiteLLM proxy.
const CALL_FIELDS: [&str; 2] = ["extra_content", "provider_specific_fields"];
/// The first of Azure's dated versions with `max_completion_tokens` and `stream_options`.
const AZURE_NEW_FIELDS: &str = "2024-09-01";

pub struct Chat;

impl Dialect for Chat {
    fn name(&self) -> &'static str {
        "Chat Completions"
    }

    fn prepare(&self, settings: &mut Settings, target: &Target, url: &Url) -> Value {
        if target.provider.prefix == "openrouter"
            && let Some(thinking) = settings.take("thinking")
        {
            let reasoning = match thinking["budget_tokens"].as_u64() {
                Some(budget) => json!({"max_tokens": budget}),
                None => json!({"enabled": thinking["type"] != "disabled"}),
            };
            settings.set("reasoning", reasoning);
            settings.refuse("reasoning_effort", "since `thinking` is set");
        }
        openai::refuse_what_it_lacks(settings, target, url);
        let is_azure = target.provider.api == Api::Azure;
        let is_old = is_azure && url.query_pairs().any(|(name, it)| name == "api-version" && &*it < AZURE_NEW_FIELDS);
        // A deployment's name may not show that it reasons, and every model there takes the newer field.
        if (is_azure && !is_old || openai::is_direct(target) && target.family.is_reasoner())
            && let Some(limit) = settings.take("max_tokens")
        {
            settings.set("max_completion_tokens", limit);
        }
        let mut body = json!({"model": target.model, "stream": true});
        let is_refused = is_old || target.provider.api == Api::AzureAi && target.family.is_mistral();
        if target.provider.takes_stream_options && !is_refused {
            body["stream_options"] = json!({"include_usage": true});
        }
        body
    }

    fn places(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("temperature", "temperature"),
            ("top_p", "top_p"),
            ("top_k", "top_k"),
            ("max_tokens", "max_tokens"),
            ("stop", "stop"),
            ("seed", "seed"),
            ("presence_penalty", "presence_penalty"),
            ("frequency_penalty", "frequency_penalty"),
            ("logit_bias", "logit_bias"),
            ("logprobs", "logprobs"),
            ("top_logprobs", "top_logprobs"),
            ("user", "user"),
            ("parallel_tool_calls", "parallel_tool_calls"),
            ("reasoning_effort", "reasoning_effort"),
            ("thinking", "thinking"),
            ("response_format", "response_format"),
            ("service_tier", "service_tier"),
            ("verbosity", "verbosity"),
            ("store", "store"),
            ("metadata", "metadata"),
            ("safety_settings", "safety_settings"),
        ]
    }

    fn write(&self, prompt: &Prompt, target: &Target, body: &mut Value) {
        let mut messages = messages(prompt, target);
        fill_in_what_is_required(&mut messages, target);
        if let (Some(mark), Some(_), Some(last)) =
            (target.provider.cache_mark, target.family.claude(), messages.last_mut())
        {
            let control = json!({"type": "ephemeral"});
            match mark {
                CacheMark::OnMessage => last["cache_control"] = control,
                CacheMark::OnText => {
                    last["content"] = json!([{"type": "text", "text": last["content"], "cache_control": control}])
                }
            }
        }
        body["messages"] = messages.into();
        if prompt.tools.is_empty() {
            remove(body, "parallel_tool_calls");
        } else {
            body["tools"] = prompt.tools.iter().map(|tool| function(tool)).collect();
        }
    }

    fn read(&self, event: Value, reply: &mut Reply) -> Result<(), Failure> {
        deltas::read(&event, reply)
    }

    fn needs_the_other_api(&self, failure: &Failure) -> bool {
        let said = failure.said.to_lowercase();
        matches!(failure.status, Some(StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND))
            && (said.contains("v1/responses") || said.contains("chatcompletion operation does not work"))
    }
}

/// Ollama defines tools in the same way.
pub fn function(tool: &vetsh_toolset::Definition) -> Value {
    json!({"type": "function", "function": {"name": tool.name, "description": tool.description, "parameters": tool.parameters}})
}

fn messages(prompt: &Prompt, target: &Target) -> Vec<Value> {
    let is_mistral = target.provider.prefix == "mistral" || target.family.is_mistral();
    let is_valid_id: fn(&str) -> bool =
        if is_mistral { |id| id.len() == 9 && id.chars().all(|c| c.is_ascii_alphanumeric()) } else { |_| true };
    // Behind a proxy may be Bedrock, which refuses calls in a request that defines no tools.
    let is_flat = prompt.tools.is_empty() && (target.provider.cache_mark.is_some() || target.family.claude().is_some());
    let must_alternate = is_mistral || is_flat || target.family.needs_turns();
    let mut messages = vec![json!({"role": "system", "content": prompt.system})];
    for said in &prompt.said {
        let message = said.message;
        let content = if is_flat { message.flat() } else { message.content.clone() };
        let last = messages.len() - 1;
        match &message.tool_call_id {
            _ if said.is_models() && is_flat => messages.push(json!({"role": "assistant", "content": content})),
            _ if said.is_models() => messages.push(assistant(said, is_valid_id)),
            Some(id) if !is_flat => {
                messages.push(json!({"role": "tool", "tool_call_id": id_of(id, is_valid_id), "content": content}));
            }
            _ if must_alternate && messages[last]["role"] == "user" => {
                append(&mut messages[last]["content"], &format!("\n\n{content}"));
            }
            _ => {
                // Mistral refuses a user's message straight after a result.
                if is_mistral && messages[last]["role"] == "tool" {
                    messages.push(json!({"role": "assistant", "content": "I have read the results."}));
                }
                messages.push(json!({"role": "user", "content": content}));
            }
        }
    }
    messages
}

/// A server that sends reasoning or signatures refuses calls without them, such as those that another model made.
fn fill_in_what_is_required(messages: &mut [Value], target: &Target) {
    let needs_reasoning =
        target.provider.needs_reasoning || messages.iter().any(|it| it["reasoning_content"].is_string());
    let needs_signatures =
        gemini::needs_signatures(target) && target.family.has("gemini") && target.provider.cache_mark.is_none();
    for message in messages.iter_mut().filter(|message| message["role"] == "assistant") {
        if needs_reasoning && message["reasoning_content"].is_null() {
            message["reasoning_content"] = "".into();
        }
        if let Some(first) = message.get_mut("tool_calls").and_then(|calls| calls.get_mut(0))
            && needs_signatures
            && CALL_FIELDS.iter().all(|key| first[key].is_null())
        {
            first["extra_content"] = json!({"google": {"thought_signature": gemini::NO_SIGNATURE}});
        }
    }
}

fn assistant(said: &Said, is_valid_id: fn(&str) -> bool) -> Value {
    let mut message = json!({"role": "assistant", "content": said.message.content});
    let mut calls = Vec::new();
    for piece in said.pieces() {
        match piece {
            Piece::Thought(thought) => {
                for key in REASONING.iter().filter(|key| !thought[key].is_null()) {
                    message[key] = thought[key].clone();
                }
                if let Some(tagged) = thought["think"].as_str() {
                    message["content"] = format!("{tagged}{}", said.message.content).into();
                }
                // Mistral's reasoning is a part of the content.
                if let [chunk] = items(&thought["content"]) {
                    let mut chunks = vec![json!({"type": "thinking", "thinking": chunk["thinking"]})];
                    if !text(&message["content"]).is_empty() {
                        chunks.push(json!({"type": "text", "text": message["content"]}));
                    }
                    message["content"] = chunks.into();
                }
            }
            Piece::Text(..) => {}
            Piece::Call(call, fields) => {
                let function =
                    json!({"name": name_of(&call.function.name), "arguments": arguments_of(call).to_string()});
                let mut written = json!({"id": id_of(&call.id, is_valid_id), "type": "function", "function": function});
                fields.copy(&CALL_FIELDS, &mut written);
                calls.push(written);
            }
        }
    }
    if !calls.is_empty() {
        message["tool_calls"] = calls.into();
    }
    message
}
