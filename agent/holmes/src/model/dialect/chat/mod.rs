//! OpenAI's Chat Completions, as OpenAI and the many servers that imitate it speak it.

mod deltas;
mod messages;

use reqwest::{StatusCode, Url};
use serde_json::{Value, json};
use vetsh_toolset::Definition;

use super::body::{Object, object};
use super::{Dialect, Target, openai, remove};
use crate::model::failure::Failure;
use crate::model::prompt::Prompt;
use crate::model::providers::Api;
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

    fn write<'p>(&self, prompt: &Prompt<'p>, target: &Target, fixed: &mut Value) -> Object<'p> {
        let mut body = object! {"messages": messages::write(prompt, target)};
        if prompt.tools.is_empty() {
            remove(fixed, "parallel_tool_calls");
        } else {
            body.set("tools", functions(prompt));
        }
        body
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
pub fn functions<'p>(prompt: &Prompt<'p>) -> Vec<Object<'p>> {
    let function = |tool: &'p Definition| {
        object! {"name": &tool.name, "description": &tool.description, "parameters": &tool.parameters}
    };
    prompt.tools.iter().map(|tool| object! {"type": "function", "function": function(tool)}).collect()
}
