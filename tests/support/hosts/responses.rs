//! OpenAI's Responses API, for a caller that stores nothing.

use serde_json::{Value, json};

use super::{
    Refusal, Script, Seen, Turn, event_stream, events, halves, items, matches, only_keys, require, signature, text,
    tool,
};
use crate::support::model::{Request, Step};

const KEYS: &str = "model input instructions tools tool_choice stream store include temperature top_p max_output_tokens \
    reasoning text user metadata service_tier parallel_tool_calls top_logprobs truncation prompt_cache_key";

pub(super) fn answer(request: &Request, script: Script) -> Result<Step, Refusal> {
    let body = &request.json;
    only_keys(body, KEYS)?;
    let reasons = body["reasoning"]["effort"] != "none";
    let is_default = body["temperature"].as_f64().is_none_or(|it| it == 1.0) && body["top_p"].is_null();
    require(is_default || !reasons, "Unsupported parameter: 'temperature' is not supported with this model.")?;
    let mut seen = Seen::default();
    for definition in items(&body["tools"]) {
        only_keys(definition, "type name description parameters strict")?;
        seen.tools.push(tool(&definition["name"], &definition["parameters"])?);
    }
    let input = items(&body["input"]);
    let mut open = Vec::new();
    for (index, item) in input.iter().enumerate() {
        // The items of one reply share the end of their ids.
        let reply = text(&item["id"]).rsplit('_').next().unwrap();
        let is_sibling = |other: &Value| text(&other["id"]).ends_with(reply);
        if item["id"].is_string() && item["type"] != "reasoning" {
            require(
                input[..index].last().is_some_and(is_sibling),
                "Item was provided without its required 'reasoning' item",
            )?;
        }
        match text(&item["type"]) {
            "reasoning" => {
                require(
                    item["encrypted_content"] == signature(reply),
                    "Item not found. Items are not persisted when `store` is false.",
                )?;
                require(item["summary"].is_array(), "Missing required parameter: 'summary'")?;
                require(
                    input.get(index + 1).is_some_and(is_sibling),
                    "Item was provided without its required following item.",
                )?;
                seen.thoughts += 1;
            }
            "function_call" => {
                only_keys(item, "type id call_id name arguments status")?;
                require(
                    matches(r"[\w-]{1,64}", text(&item["call_id"])) && item["arguments"].is_string(),
                    "a call is malformed",
                )?;
                open.push(&item["call_id"]);
            }
            "function_call_output" => {
                only_keys(item, "type call_id output")?;
                let place = open.iter().position(|id| **id == item["call_id"]);
                open.remove(place.ok_or((400, "No tool call found for function call output".to_owned()))?);
                seen.results.push(text(&item["output"]).to_owned());
            }
            _ => {
                only_keys(item, "type id role content status phase")?;
                let kind = if item["role"] == "assistant" { "output_text" } else { "input_text" };
                require(
                    items(&item["content"]).iter().all(|part| part["type"] == kind),
                    "Invalid value for a content type",
                )?;
            }
        }
    }
    require(open.is_empty(), "No tool output found for function call")?;
    let mut turn = script(seen)?;
    if !items(&body["include"]).contains(&"reasoning.encrypted_content".into()) {
        turn.thought.clear();
    }
    Ok(stream(&turn))
}

pub fn stream(turn: &Turn) -> Step {
    let reply = signature(&turn.thought);
    let mut output = Vec::new();
    if !turn.thought.is_empty() {
        let summary = json!([{"type": "summary_text", "text": turn.thought}]);
        output.push(json!({"type": "reasoning", "id": format!("rs_{reply}"), "summary": summary, "encrypted_content": signature(&reply)}));
    }
    if !turn.text.is_empty() {
        let content = json!([{"type": "output_text", "text": turn.text, "annotations": []}]);
        output.push(json!({"type": "message", "id": format!("msg_{reply}"), "role": "assistant", "status": "completed", "phase": "final_answer", "content": content}));
    }
    for (index, [id, name, arguments]) in turn.calls.iter().enumerate() {
        output.push(json!({"type": "function_call", "id": format!("fc_{index}_{reply}"), "status": "completed", "call_id": id, "name": name, "arguments": arguments}));
    }
    let mut all =
        vec![json!({"type": "response.created", "response": {"status": "in_progress", "error": null, "output": []}})];
    for (index, item) in output.iter().enumerate() {
        all.push(json!({"type": "response.output_item.added", "output_index": index, "item": {"type": item["type"], "id": item["id"]}}));
        let (kind, whole) = match text(&item["type"]) {
            "message" => ("output_text", &item["content"][0]["text"]),
            "reasoning" => ("reasoning_summary_text", &item["summary"][0]["text"]),
            _ => ("function_call_arguments", &item["arguments"]),
        };
        all.extend(
            halves(text(whole))
                .map(|half| json!({"type": format!("response.{kind}.delta"), "output_index": index, "delta": half})),
        );
        all.push(json!({"type": "response.output_item.done", "output_index": index, "item": item}));
    }
    let usage = json!({"input_tokens": 100, "output_tokens": 7, "total_tokens": 107});
    all.push(json!({"type": "response.completed", "response": {"id": format!("resp_{reply}"), "status": "completed", "error": null, "output": output, "usage": usage}}));
    event_stream(events(&all))
}
