//! OpenAI's Responses API. Nothing is stored at OpenAI, so the model's reasoning comes encrypted and goes back so.

use reqwest::{StatusCode, Url};
use serde_json::{Value, json};
use vetsh_toolset::Definition;

use super::body::{Json, Object, arguments_of, object};
use super::{Dialect, Target, arguments_in, count, fields_of, id_of, is_plain, items, name_of, openai, text};
use crate::model::failure::Failure;
use crate::model::prompt::{Piece, Prompt, Said};
use crate::model::reply::{Block, Call, Reply, Text, Usage};
use crate::model::settings::Settings;

pub struct Responses;

impl Dialect for Responses {
    fn name(&self) -> &'static str {
        "the Responses API"
    }

    fn prepare(&self, settings: &mut Settings, target: &Target, url: &Url) -> Value {
        openai::refuse_what_it_lacks(settings, target, url);
        let mut body = json!({"model": target.model, "stream": true, "store": false});
        if target.family.is_reasoner() || target.family.gpt().is_none() {
            body["include"] = json!(["reasoning.encrypted_content"]);
        }
        body
    }

    fn places(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("temperature", "temperature"),
            ("top_p", "top_p"),
            ("max_tokens", "max_output_tokens"),
            ("top_logprobs", "top_logprobs"),
            ("user", "user"),
            ("parallel_tool_calls", "parallel_tool_calls"),
            ("reasoning_effort", "reasoning.effort"),
            ("service_tier", "service_tier"),
            ("verbosity", "text.verbosity"),
            ("store", "store"),
            ("metadata", "metadata"),
        ]
    }

    fn write<'p>(&self, prompt: &Prompt<'p>, _: &Target, _: &mut Value) -> Object<'p> {
        let mut input = Vec::new();
        for said in &prompt.said {
            let content = &said.message.content;
            match &said.message.tool_call_id {
                _ if said.is_models() => add_output(said, &mut input),
                Some(id) => {
                    let output =
                        object! {"type": "function_call_output", "call_id": id_of(id, is_plain), "output": content};
                    input.push(output.into());
                }
                None => {
                    let content = vec![object! {"type": "input_text", "text": content}];
                    input.push(object! {"type": "message", "role": "user", "content": content}.into());
                }
            }
        }
        let mut body = object! {"instructions": prompt.system, "input": input};
        let mut tools = Vec::new();
        for Definition { name, description, parameters, .. } in prompt.tools {
            let mut tool =
                object! {"type": "function", "name": name, "description": description, "parameters": parameters};
            // Strict is the default here, and would make every optional parameter a required one.
            tool.set("strict", json!(false));
            tools.push(tool);
        }
        if !tools.is_empty() {
            body.set("tools", tools);
        }
        body
    }

    fn read(&self, event: Value, reply: &mut Reply) -> Result<(), Failure> {
        let index = count(&event["output_index"]);
        match text(&event["type"]) {
            "response.output_text.delta" | "response.refusal.delta" => reply.say(index, text(&event["delta"])),
            "response.output_item.done" => add_item(index, &event["item"], reply),
            "response.completed" | "response.incomplete" | "response.failed" => finish(&event["response"], reply)?,
            _ if event["object"] == "response" => finish(&event, reply)?,
            _ => {}
        }
        Ok(())
    }

    fn needs_the_other_api(&self, failure: &Failure) -> bool {
        matches!(failure.status, Some(StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED))
            || failure.said.contains("Encrypted content is not supported")
    }
}

fn add_output<'p>(said: &Said<'p>, input: &mut Vec<Json<'p>>) {
    let mut pieces = said.pieces();
    pieces.retain(|piece| !matches!(piece, Piece::Text("", _)));
    // Reasoning is refused without the item that followed it, and an item with an id without the reasoning before it.
    let can_go_back = |piece: &Piece| match piece {
        Piece::Thought(item) => {
            item["type"] == "reasoning"
                && (item["encrypted_content"].is_string() || !items(&item["content"]).is_empty())
        }
        Piece::Text(_, fields) | Piece::Call(_, fields) => fields.get("id").is_some(),
    };
    let is_whole = pieces.iter().all(can_go_back) && !matches!(pieces.last(), Some(Piece::Thought(_)));
    for piece in pieces {
        let (mut item, fields) = match piece {
            Piece::Thought(item) => {
                input.extend(is_whole.then(|| item.into()));
                continue;
            }
            Piece::Text(text, fields) => {
                let content = vec![object! {"type": "output_text", "text": text, "annotations": json!([])}];
                let mut item = object! {"type": "message", "role": "assistant", "content": content};
                item.copy(&["phase"], fields);
                (item, fields)
            }
            Piece::Call(call, fields) => {
                let name = name_of(&call.function.name);
                let arguments = arguments_of(call);
                let id = id_of(&call.id, is_plain);
                (object! {"type": "function_call", "call_id": id, "name": name, "arguments": arguments}, fields)
            }
        };
        if is_whole {
            item.copy(&["id", "status"], fields);
        }
        input.push(item.into());
    }
}

/// An item may come twice: when it is done, and again with the whole response.
fn add_item(index: u64, item: &Value, reply: &mut Reply) {
    let fields = fields_of(item, &["id", "status", "phase"]);
    match text(&item["type"]) {
        "reasoning" => {
            reply.block(index, Block::Thought(item.clone()));
        }
        "function_call" => {
            let id = text(&item["call_id"]).to_owned();
            let arguments = arguments_in(&item["arguments"]);
            let is_known =
                |block: &Block| matches!(block, Block::Call(call) if call.id == id && call.index == Some(index));
            if !reply.blocks.iter().any(is_known) {
                reply.count(&arguments);
                let name = text(&item["name"]).to_owned();
                reply.blocks.push(Block::Call(Call { id, name, arguments, fields, index: Some(index) }));
            }
        }
        "message" => {
            let has_streamed = matches!(reply.started(index), Some(Block::Text(_)));
            for part in items(&item["content"]) {
                if !has_streamed {
                    reply.say(index, part["text"].as_str().unwrap_or(text(&part["refusal"])));
                }
                if part["type"] == "refusal" {
                    reply.end("refusal");
                }
            }
            if let Some(Block::Text(Text { fields: kept, .. })) = reply.started(index) {
                *kept = fields;
            }
        }
        _ => {}
    }
}

fn finish(response: &Value, reply: &mut Reply) -> Result<(), Failure> {
    if response["status"] == "failed" || !response["error"].is_null() {
        return Err(Failure::in_stream(&json!({"error": response["error"]})));
    }
    // A gateway may number the items of the stream and of the response differently.
    let has_text = reply.blocks.iter().any(|block| matches!(block, Block::Text(_)));
    let has_thoughts = reply.blocks.iter().any(|block| matches!(block, Block::Thought(_)));
    for (index, item) in (0..).zip(items(&response["output"])) {
        if !(has_text && item["type"] == "message" || has_thoughts && item["type"] == "reasoning") {
            add_item(index, item, reply);
            reply.check_size()?;
        }
    }
    let usage = &response["usage"];
    reply.usage = Usage {
        prompt_tokens: count(&usage["input_tokens"]),
        completion_tokens: count(&usage["output_tokens"]),
        cached_tokens: count(&usage["input_tokens_details"]["cached_tokens"]),
        cache_creation_tokens: count(&usage["input_tokens_details"]["cache_write_tokens"]),
        reasoning_tokens: count(&usage["output_tokens_details"]["reasoning_tokens"]),
    };
    reply.end(text(&response["incomplete_details"]["reason"]));
    reply.end(response["status"].as_str().unwrap_or("completed"));
    Ok(())
}
