//! Chat Completions, at OpenAI and Azure and at the hosts that imitate them.

use serde_json::{Value, json};

use super::{
    Host, Refusal, Script, Seen, Turn, event_stream, events, halves, items, matches, only_keys, require, signature,
    text, tool,
};
use crate::support::model::{Request, Step};

const EVERYWHERE: &str = "model messages tools tool_choice stream temperature top_p stop max_tokens presence_penalty \
    frequency_penalty parallel_tool_calls response_format reasoning_effort";
const OPENAIS: &str = "stream_options max_completion_tokens seed user store metadata service_tier verbosity logit_bias";

/// The field in which the host sends reasoning, and takes it back.
fn reasoning_field(host: Host) -> &'static str {
    match host {
        Host::OpenRouter => "reasoning_details",
        Host::DeepSeek | Host::AzureAi => "reasoning_content",
        Host::Groq | Host::Together | Host::Vllm => "reasoning",
        Host::LiteLlm => "thinking_blocks",
        _ => "",
    }
}

pub(super) fn answer(host: Host, request: &Request, script: Script) -> Result<Step, Refusal> {
    let body = &request.json;
    match host {
        Host::OpenAi | Host::Azure => openais_rules(body)?,
        Host::Groq => only_keys(body, &format!("{EVERYWHERE} stream_options max_completion_tokens seed user"))?,
        Host::Mistral => only_keys(body, &format!("{EVERYWHERE} random_seed safe_prompt"))?,
        _ => {}
    }
    require(body["stream"] == true && body["model"].is_string(), "this stand-in only streams")?;
    require(body["parallel_tool_calls"].is_null() || body["tools"].is_array(), "parallel_tool_calls needs tools")?;
    require(
        body["tools"].is_null() || (1..=128).contains(&items(&body["tools"]).len()),
        "tools must have 1 to 128 items",
    )?;
    let mut seen = Seen::default();
    for definition in items(&body["tools"]) {
        seen.tools.push(tool(&definition["function"]["name"], &definition["function"]["parameters"])?);
    }
    let mut open = Vec::new();
    let mut last_role = "";
    for message in items(&body["messages"]) {
        let role = text(&message["role"]);
        require(open.is_empty() || role == "tool", "tool_calls must be followed by tool messages")?;
        require(
            host != Host::Mistral || (last_role, role) != ("tool", "user"),
            "Unexpected role 'user' after role 'tool'",
        )?;
        last_role = role;
        match role {
            "tool" => {
                only_keys(message, "role content tool_call_id")?;
                let place = open.iter().position(|id| *id == text(&message["tool_call_id"]));
                open.remove(place.ok_or((400, "a tool message must answer a call".to_owned()))?);
                seen.results
                    .push(message["content"].as_str().unwrap_or(text(&message["content"][0]["text"])).to_owned());
            }
            "assistant" => {
                require(
                    host != Host::LiteLlm || body["tools"].is_array() || message["tool_calls"].is_null(),
                    "Bedrock doesn't support tool calling without `tools=` param",
                )?;
                open = calls(host, message)?;
                seen.thoughts += usize::from(has_thought(host, message)?);
            }
            _ => only_keys(message, "role content")?,
        }
    }
    require(open.is_empty() && last_role != "assistant", "the last message must be the user's or a tool's")?;
    Ok(stream(host, &script(seen)?))
}

/// The deployment `opaque` is gpt-5.6, which its name does not show.
fn openais_rules(body: &Value) -> Result<(), Refusal> {
    only_keys(body, &format!("{EVERYWHERE} {OPENAIS}"))?;
    let model = text(&body["model"]);
    let effort = body["reasoning_effort"].as_str();
    require(
        !matches(".*-(codex|pro).*", model),
        "This model is only supported in v1/responses and not in v1/chat/completions.",
    )?;
    let refuses_tools = match model {
        "gpt-5.6" | "opaque" => effort != Some("none"),
        "gpt-5.4" | "gpt-5.5" => effort.is_some_and(|effort| effort != "none"),
        _ => false,
    };
    let advice = "Function tools with reasoning_effort are not supported in /v1/chat/completions. Please use /v1/responses instead.";
    require(!(refuses_tools && body["tools"].is_array()), advice)?;
    if model.starts_with("gpt-4") {
        return require(effort.is_none(), "Unrecognized request argument supplied: reasoning_effort");
    }
    require(body["max_tokens"].is_null(), "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")?;
    let is_default = body["temperature"].as_f64().is_none_or(|it| it == 1.0) && body["top_p"].is_null();
    require(is_default || model == "gpt-5.4" && effort.is_none(), "Unsupported value: 'temperature'")
}

/// Returns their ids.
fn calls(host: Host, message: &Value) -> Result<Vec<&str>, Refusal> {
    let others = if matches!(host, Host::OpenRouter | Host::LiteLlm) { "reasoning reasoning_content" } else { "" };
    only_keys(message, &format!("role content tool_calls {} {others}", reasoning_field(host)))?;
    require(
        message["content"] != "" || !items(&message["tool_calls"]).is_empty(),
        "an assistant message must not be empty",
    )?;
    let mut ids = Vec::new();
    for call in items(&message["tool_calls"]) {
        only_keys(call, "id type function")?;
        let id = text(&call["id"]);
        require(
            host != Host::Mistral || matches("[a-zA-Z0-9]{9}", id),
            "Tool call id must be a-z, A-Z, 0-9, with a length of 9.",
        )?;
        require(matches(r"[\w-]+", text(&call["function"]["name"])), "the name of a call does not match the pattern")?;
        let arguments = serde_json::from_str::<Value>(text(&call["function"]["arguments"]));
        require(arguments.is_ok_and(|it| it.is_object()) && !ids.contains(&id), "a call is malformed")?;
        ids.push(id);
    }
    Ok(ids)
}

fn has_thought(host: Host, message: &Value) -> Result<bool, Refusal> {
    let thought = &message[reasoning_field(host)];
    match host {
        Host::DeepSeek => {
            require(thought.is_string(), "The `reasoning_content` in the thinking mode must be passed back")?
        }
        Host::OpenRouter | Host::LiteLlm => {
            for block in items(thought) {
                let said = block["text"].as_str().unwrap_or(text(&block["thinking"]));
                require(block["signature"] == signature(said), "Invalid `signature` in `thinking` block")?;
            }
        }
        Host::Mistral => return Ok(message["content"][0]["thinking"][0]["text"].is_string()),
        _ => {}
    }
    Ok(!thought.is_null() && thought != "")
}

/// The finish reason is always `stop`, as it is from some servers that made calls.
pub fn stream(host: Host, turn: &Turn) -> Step {
    let mut deltas = Vec::new();
    for (half, is_last) in halves(&turn.thought).into_iter().zip([false, true]).filter(|_| !turn.thought.is_empty()) {
        let signature = if is_last { signature(&turn.thought) } else { String::new() };
        deltas.push(match host {
            Host::OpenAi | Host::Azure => json!({"role": "assistant"}),
            Host::OpenRouter => {
                let detail = json!({"type": "reasoning.text", "text": half, "signature": signature, "format": "anthropic-claude-v1", "index": 0});
                json!({"reasoning": half, "reasoning_details": [detail]})
            }
            Host::LiteLlm => {
                json!({"reasoning_content": half, "thinking_blocks": [{"type": "thinking", "thinking": half, "signature": signature}]})
            }
            Host::Mistral => json!({"content": [{"type": "thinking", "thinking": [{"type": "text", "text": half}]}]}),
            _ => json!({reasoning_field(host): half, "content": null}),
        });
    }
    deltas.extend(halves(&turn.text).map(|half| json!({"content": half})));
    for (index, [id, name, arguments]) in turn.calls.iter().enumerate() {
        deltas.push(json!({"tool_calls": [{"index": index, "id": id, "type": "function", "function": {"name": name, "arguments": ""}}]}));
        deltas.extend(
            halves(arguments).map(|half| json!({"tool_calls": [{"index": index, "function": {"arguments": half}}]})),
        );
    }
    event_stream(chunks(&deltas, "stop") + "data: [DONE]\n\n")
}

/// Without the closing `[DONE]`.
pub fn chunks(deltas: &[Value], finish_reason: &str) -> String {
    let chunk = |delta: &Value| json!({"choices": [{"index": 0, "delta": delta, "finish_reason": null}]});
    let mut chunks: Vec<_> = deltas.iter().map(chunk).collect();
    chunks.push(json!({"choices": [{"index": 0, "delta": {}, "finish_reason": finish_reason}]}));
    chunks.push(json!({"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 107}}));
    events(&chunks)
}
