//! Bedrock's Converse API.

use reqwest::Url;
use serde_json::{Value, json};

use super::{Dialect, Framing, Target, append, arguments_of, claude, count, id_of, is_plain, name_of, put, text};
use crate::model::failure::Failure;
use crate::model::family::Version;
use crate::model::prompt::{Piece, Prompt, Said};
use crate::model::reply::{Block, Call, Reply, Usage};
use crate::model::settings::Settings;

/// Where the fields go that Converse hands to the model as they are.
const OWN_FIELDS: &str = "additionalModelRequestFields";
/// Earlier Claudes refuse a cache point.
const FIRST_CACHING: Version = (3, 7);

pub struct Bedrock;

impl Dialect for Bedrock {
    fn name(&self) -> &'static str {
        "Bedrock's Converse API"
    }

    fn framing(&self) -> Framing {
        Framing::Aws
    }

    fn prepare(&self, settings: &mut Settings, target: &Target, _: &Url) -> Value {
        let mut body = json!({});
        let mut put_own = |path: &str, value| put(&mut body, &format!("{OWN_FIELDS}.{path}"), value);
        let family = &target.family;
        if family.claude().is_some() {
            claude::prepare(settings, target);
        } else if family.has("nova") {
            if let Some(top_k) = settings.take("top_k") {
                put_own("inferenceConfig.topK", top_k);
            }
            if family.has("nova-2")
                && let Some(effort) = settings.take("reasoning_effort").filter(|effort| effort != "none")
            {
                put_own("reasoningConfig", json!({"type": "enabled", "maxReasoningEffort": effort}));
            }
            settings.refuse("thinking", "which this model lacks");
        } else if family.has("openai")
            && let Some(effort) = settings.take("reasoning_effort")
        {
            put_own("reasoning_effort", effort);
        }
        if !target.betas.is_empty() {
            put_own("anthropic_beta", target.betas.split(',').map(str::trim).collect());
        }
        settings.refuse("reasoning_effort", "whose form for this model is not known; name the model in `base_model`");
        body
    }

    fn places(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("temperature", "inferenceConfig.temperature"),
            ("top_p", "inferenceConfig.topP"),
            ("max_tokens", "inferenceConfig.maxTokens"),
            ("stop", "inferenceConfig.stopSequences"),
            ("top_k", "additionalModelRequestFields.top_k"),
            ("thinking", "additionalModelRequestFields.thinking"),
            ("service_tier", "serviceTier.type"),
            ("serviceTier", "serviceTier"),
            ("guardrailConfig", "guardrailConfig"),
            ("performanceConfig", "performanceConfig"),
            ("requestMetadata", "requestMetadata"),
            (OWN_FIELDS, OWN_FIELDS),
        ]
    }

    fn place_of_others(&self) -> Option<&'static str> {
        Some("additionalModelRequestFields.")
    }

    fn write(&self, prompt: &Prompt, target: &Target, body: &mut Value) {
        let is_thinking_off =
            body.get_mut(OWN_FIELDS).is_some_and(|own| claude::turn_off_thinking_if_refused(prompt, own));
        let mut messages = Vec::new();
        for turn in prompt.turns() {
            let mut content = Vec::new();
            for said in turn {
                // Calls are refused in a request that defines no tools.
                if prompt.tools.is_empty() {
                    add_text(&said.message.flat(), &mut content);
                } else {
                    add_blocks(said, is_thinking_off, &mut content);
                }
            }
            if content.is_empty() {
                add_text("(nothing)", &mut content);
            }
            let mut message = json!({"role": if turn[0].is_models() { "assistant" } else { "user" }});
            message["content"] = content.into();
            messages.push(message);
        }
        if target.family.claude().is_some_and(|version| version >= FIRST_CACHING)
            && let Some(content) = messages.last_mut().and_then(|message| message["content"].as_array_mut())
        {
            content.push(json!({"cachePoint": {"type": "default"}}));
        }
        body["system"] = json!([{"text": prompt.system}]);
        body["messages"] = messages.into();
        if !prompt.tools.is_empty() {
            let tools = prompt.tools.iter().map(|tool| {
                // An empty description is refused.
                let description = if tool.description.trim().is_empty() { &tool.name } else { &tool.description };
                json!({"toolSpec": {"name": tool.name, "description": description, "inputSchema": {"json": tool.parameters}}})
            });
            body["toolConfig"] = json!({"tools": tools.collect::<Value>()});
        }
    }

    fn read(&self, event: Value, reply: &mut Reply) -> Result<(), Failure> {
        let start = &event["contentBlockStart"];
        if let Some(tool) = start["start"].get("toolUse") {
            let call = Call {
                id: text(&tool["toolUseId"]).to_owned(),
                name: text(&tool["name"]).to_owned(),
                ..Call::default()
            };
            reply.start(count(&start["contentBlockIndex"]), Block::Call(call));
        }
        if let Some(block) = event.get("contentBlockDelta") {
            add_delta(count(&block["contentBlockIndex"]), &block["delta"], reply);
        }
        reply.end(text(&event["messageStop"]["stopReason"]));
        if let Some(usage) = event["metadata"].get("usage") {
            let cached_tokens = count(&usage["cacheReadInputTokens"]);
            let cache_creation_tokens = count(&usage["cacheWriteInputTokens"]);
            reply.usage = Usage {
                prompt_tokens: count(&usage["inputTokens"]) + cached_tokens + cache_creation_tokens,
                completion_tokens: count(&usage["outputTokens"]),
                cached_tokens,
                cache_creation_tokens,
                reasoning_tokens: 0,
            };
        }
        Ok(())
    }
}

/// A blank block is refused.
fn add_text(text: &str, content: &mut Vec<Value>) {
    if !text.trim().is_empty() {
        content.push(json!({"text": text}));
    }
}

fn add_blocks(said: &Said, is_thinking_off: bool, content: &mut Vec<Value>) {
    if let Some(id) = &said.message.tool_call_id {
        let result = json!({"toolUseId": id_of(id, is_plain), "content": [{"text": said.message.content}]});
        content.push(json!({"toolResult": result}));
        return;
    }
    for piece in said.pieces() {
        match piece {
            Piece::Thought(thought) if !is_thinking_off && thought["think"].is_null() => {
                content.push(json!({"reasoningContent": thought}))
            }
            Piece::Thought(_) => {}
            Piece::Text(text, _) => add_text(text, content),
            Piece::Call(call, _) => content.push(json!({"toolUse": {
                "toolUseId": id_of(&call.id, is_plain),
                "name": name_of(&call.function.name),
                "input": arguments_of(call),
            }})),
        }
    }
}

fn add_delta(index: u64, delta: &Value, reply: &mut Reply) {
    reply.say(index, text(&delta["text"]));
    let input = text(&delta["toolUse"]["input"]);
    reply.count(input);
    if let Some(Block::Call(call)) = reply.started(index) {
        call.arguments += input;
    }
    for key in ["text", "signature", "redactedContent"] {
        let Some(piece) = delta["reasoningContent"][key].as_str() else { continue };
        reply.count(piece);
        reply.is_bound |= key != "text";
        let Block::Thought(thought) = reply.block(index, Block::Thought(json!({}))) else { continue };
        if key == "redactedContent" {
            append(&mut thought[key], piece);
        } else {
            // The text is required, even where the model shows none of its thinking.
            append(&mut thought["reasoningText"]["text"], "");
            append(&mut thought["reasoningText"][key], piece);
        }
    }
}
