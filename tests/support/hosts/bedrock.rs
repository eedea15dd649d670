//! Bedrock's Converse API. It checks its own form, and hands the request on to Claude, whose rules then hold.

use serde_json::{Value, json};

use super::{Refusal, Script, Turn, claude, halves, items, matches, only_keys, require, signature, text};
use crate::support::model::{Request, Step};

const KEYS: &str = "messages system inferenceConfig toolConfig additionalModelRequestFields guardrailConfig \
    performanceConfig requestMetadata serviceTier";

pub(super) fn answer(request: &Request, script: Script) -> Result<Step, Refusal> {
    let body = &request.json;
    only_keys(body, KEYS)?;
    let config = body.get("inferenceConfig").cloned().unwrap_or(json!({}));
    only_keys(&config, "maxTokens temperature topP stopSequences")?;
    let mut inner = body.get("additionalModelRequestFields").cloned().unwrap_or(json!({}));
    only_keys(&inner, "thinking output_config top_k anthropic_beta")?;
    inner["max_tokens"] = config.get("maxTokens").cloned().unwrap_or(4096.into());
    inner["temperature"] = config["temperature"].clone();
    inner["top_p"] = config["topP"].clone();
    inner["system"] = body["system"].clone();
    if let Some(tools) = body["toolConfig"]["tools"].as_array() {
        let specs = tools.iter().map(|tool| &tool["toolSpec"]);
        require(
            specs.clone().all(|spec| spec["description"] != ""),
            "description: Member must have length greater than or equal to 1",
        )?;
        inner["tools"] =
            specs.map(|spec| json!({"name": spec["name"], "input_schema": spec["inputSchema"]["json"]})).collect();
    }
    let mut messages = Vec::new();
    for message in items(&body["messages"]) {
        let is_in_turn = messages.last().is_none_or(|last: &Value| last["role"] != message["role"]);
        require(is_in_turn, "A conversation must alternate between user and assistant roles.")?;
        let blocks = items(&message["content"]).iter().filter(|block| block["cachePoint"].is_null());
        messages.push(
            json!({"role": message["role"], "content": blocks.map(claudes_block).collect::<Result<Value, _>>()?}),
        );
    }
    inner["messages"] = messages.into();
    let (seen, context) = claude::check(request.path(), &inner)?;
    let mut turn = script(seen)?;
    if !claude::thinks_now(&inner) {
        turn.thought.clear();
    }
    Ok(stream(&turn, &context))
}

fn claudes_block(block: &Value) -> Result<Value, Refusal> {
    only_keys(block, "text toolUse toolResult reasoningContent")?;
    let (call, result, thought) =
        (&block["toolUse"], &block["toolResult"], &block["reasoningContent"]["reasoningText"]);
    Ok(if call.is_object() {
        require(matches(r"[\w.:-]{1,64}", text(&call["toolUseId"])), "toolUseId failed to satisfy constraint")?;
        json!({"type": "tool_use", "id": call["toolUseId"], "name": call["name"], "input": call["input"]})
    } else if result.is_object() {
        require(!text(&result["content"][0]["text"]).is_empty(), "The text field in the ContentBlock object is blank")?;
        json!({"type": "tool_result", "tool_use_id": result["toolUseId"], "content": result["content"][0]["text"]})
    } else if thought.is_object() {
        json!({"type": "thinking", "thinking": thought["text"], "signature": thought["signature"]})
    } else {
        json!({"type": "text", "text": block["text"]})
    })
}

pub fn stream(turn: &Turn, context: &str) -> Step {
    let delta =
        |index: usize, delta| ("contentBlockDelta", json!({"contentBlockIndex": index, "delta": delta, "p": "abc"}));
    let mut events = vec![("messageStart", json!({"role": "assistant"}))];
    if !turn.thought.is_empty() {
        events.extend(halves(&turn.thought).map(|half| delta(0, json!({"reasoningContent": {"text": half}}))));
        events.push(delta(0, json!({"reasoningContent": {"signature": signature((context, &turn.thought))}})));
    }
    let said = if turn.text.is_empty() && !turn.thought.is_empty() { "\n\n" } else { &turn.text };
    events.extend(halves(said).map(|half| delta(1, json!({"text": half}))));
    for (index, [id, name, arguments]) in (2..).zip(&turn.calls) {
        events.push((
            "contentBlockStart",
            json!({"contentBlockIndex": index, "start": {"toolUse": {"toolUseId": id, "name": name}}}),
        ));
        events.extend(halves(arguments).map(|half| delta(index, json!({"toolUse": {"input": half}}))));
        events.push(("contentBlockStop", json!({"contentBlockIndex": index})));
    }
    events.push(("messageStop", json!({"stopReason": if turn.calls.is_empty() { "end_turn" } else { "tool_use" }})));
    events.push(("metadata", json!({"usage": {"inputTokens": 100, "outputTokens": 7, "totalTokens": 107}})));
    frames(&events)
}

/// A kind that ends in `Exception` is sent as one.
pub fn frames(events: &[(&str, Value)]) -> Step {
    let with_checksum = |bytes: Vec<u8>| [&bytes[..], &crc32fast::hash(&bytes).to_be_bytes()].concat();
    let header = |(name, value): (&str, &str)| {
        [&[name.len() as u8], name.as_bytes(), &[7, 0, value.len() as u8], value.as_bytes()].concat()
    };
    let mut bytes = Vec::new();
    for (kind, payload) in events {
        let sort = if kind.ends_with("Exception") { "exception" } else { "event" };
        let headers = [(&*format!(":{sort}-type"), *kind), (":message-type", sort)].map(header).concat();
        let payload = payload.to_string();
        let lengths = [16 + headers.len() + payload.len(), headers.len()].map(|length| (length as u32).to_be_bytes());
        bytes.extend(with_checksum([with_checksum(lengths.concat()), headers, payload.into()].concat()));
    }
    Step::Stream("application/vnd.amazon.eventstream", bytes)
}
