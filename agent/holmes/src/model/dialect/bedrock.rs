//! Bedrock's Converse API.

use reqwest::Url;
use serde_json::{Value, json};
use vetsh_toolset::Definition;

use super::body::{Object, object};
use super::{Dialect, Framing, Target, append, claude, count, put, text};
use crate::model::failure::Failure;
use crate::model::family::Version;
use crate::model::prompt::Prompt;
use crate::model::reply::{Block, Call, Reply, Usage};
use crate::model::settings::Settings;

/// Where the fields go that Converse hands to the model as they are.
const OWN_FIELDS: &str = "additionalModelRequestFields";
/// Earlier Claudes refuse a cache point.
const FIRST_CACHING: Version = (3, 7);
const BLOCKS: claude::Blocks = claude::Blocks {
    text: |text| object! {"text": text},
    thought: |thought| thought["think"].is_null().then(|| object! {"reasoningContent": thought}.into()),
    call: |id, name, input| object! {"toolUse": object! {"toolUseId": id, "name": name, "input": input}},
    result: |id, text| object! {"toolResult": object! {"toolUseId": id, "content": vec![object! {"text": text}]}},
};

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

    fn write<'p>(&self, prompt: &Prompt<'p>, target: &Target, fixed: &mut Value) -> Object<'p> {
        let mut turns = claude::turns(prompt, &BLOCKS, fixed.get_mut(OWN_FIELDS).unwrap_or(&mut Value::Null));
        if target.family.claude().is_some_and(|version| version >= FIRST_CACHING)
            && let Some((_, content)) = turns.last_mut()
        {
            content.push(json!({"cachePoint": {"type": "default"}}).into());
        }
        let messages: Vec<_> =
            turns.into_iter().map(|(role, content)| object! {"role": role, "content": content}).collect();
        let mut body = object! {"system": vec![(BLOCKS.text)(prompt.system.into())], "messages": messages};
        let mut tools = Vec::new();
        for Definition { name, description, parameters, .. } in prompt.tools {
            // An empty description is refused.
            let description = if description.trim().is_empty() { name } else { description };
            let spec = object! {"name": name, "description": description, "inputSchema": object! {"json": parameters}};
            tools.push(object! {"toolSpec": spec});
        }
        if !tools.is_empty() {
            body.set("toolConfig", object! {"tools": tools});
        }
        body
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
