//! Anthropic's Messages API, which Vertex and Azure have for Claude too.

use reqwest::Url;
use serde_json::{Value, json};
use vetsh_toolset::Definition;

use super::body::{Json, Object, object};
use super::{Dialect, Target, append, claude, count, items, remove, text};
use crate::model::failure::Failure;
use crate::model::prompt::Prompt;
use crate::model::providers::Api;
use crate::model::reply::{Block, Call, Reply};
use crate::model::settings::Settings;

const THOUGHTS: [&str; 2] = ["thinking", "redacted_thinking"];
const BLOCKS: claude::Blocks = claude::Blocks {
    text: |text| object! {"type": "text", "text": text},
    thought: |block| THOUGHTS.contains(&text(&block["type"])).then(|| block.into()),
    call: |id, name, input| object! {"type": "tool_use", "id": id, "name": name, "input": input},
    result: |id, content| object! {"type": "tool_result", "tool_use_id": id, "content": content},
};

pub struct Anthropic;

impl Dialect for Anthropic {
    fn name(&self) -> &'static str {
        "Anthropic's API"
    }

    fn prepare(&self, settings: &mut Settings, target: &Target, _: &Url) -> Value {
        claude::prepare(settings, target);
        let mut body = match target.provider.api {
            Api::Vertex => json!({"anthropic_version": "vertex-2023-10-16", "stream": true}),
            _ => json!({"model": target.model, "stream": true}),
        };
        if let Some(is_parallel) = settings.take("parallel_tool_calls") {
            body["tool_choice"] = json!({"type": "auto", "disable_parallel_tool_use": is_parallel == false});
        }
        body
    }

    fn places(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("temperature", "temperature"),
            ("top_p", "top_p"),
            ("top_k", "top_k"),
            ("max_tokens", "max_tokens"),
            ("stop", "stop_sequences"),
            ("user", "metadata.user_id"),
            ("thinking", "thinking"),
            ("service_tier", "service_tier"),
            ("metadata", "metadata"),
        ]
    }

    fn write<'p>(&self, prompt: &Prompt<'p>, _: &Target, fixed: &mut Value) -> Object<'p> {
        let mut turns = claude::turns(prompt, &BLOCKS, fixed);
        if let Some(Json::Object(last)) = turns.last_mut().and_then(|(_, content)| content.last_mut()) {
            last.set("cache_control", json!({"type": "ephemeral"}));
        }
        let messages: Vec<_> =
            turns.into_iter().map(|(role, content)| object! {"role": role, "content": content}).collect();
        let mut body = object! {"system": vec![(BLOCKS.text)(prompt.system.into())], "messages": messages};
        let mut tools = Vec::new();
        for Definition { name, description, parameters, .. } in prompt.tools {
            tools.push(object! {"name": name, "description": description, "input_schema": parameters});
        }
        if tools.is_empty() {
            remove(fixed, "tool_choice");
        } else {
            body.set("tools", tools);
        }
        body
    }

    fn read(&self, event: Value, reply: &mut Reply) -> Result<(), Failure> {
        let index = count(&event["index"]);
        match text(&event["type"]) {
            "message_start" => add_usage(&event["message"]["usage"], reply),
            "content_block_start" => start_block(index, &event["content_block"], reply),
            "content_block_delta" => add_delta(index, &event["delta"], reply),
            "message_delta" => {
                add_usage(&event["usage"], reply);
                reply.end(text(&event["delta"]["stop_reason"]));
            }
            "message_stop" => reply.end("end_turn"),
            // A gateway that cannot stream.
            "message" => {
                for (index, block) in (0..).zip(items(&event["content"])) {
                    start_block(index, block, reply);
                }
                add_usage(&event["usage"], reply);
                reply.end(text(&event["stop_reason"]));
            }
            _ => {}
        }
        Ok(())
    }
}

fn start_block(index: u64, block: &Value, reply: &mut Reply) {
    match text(&block["type"]) {
        "text" => reply.say(index, text(&block["text"])),
        "tool_use" => {
            // In a stream it is empty, and the deltas have the arguments.
            let input = Some(&block["input"]).filter(|input| input.as_object().is_some_and(|input| !input.is_empty()));
            let call = Call {
                id: text(&block["id"]).to_owned(),
                name: text(&block["name"]).to_owned(),
                arguments: input.map(Value::to_string).unwrap_or_default(),
                ..Call::default()
            };
            reply.start(index, Block::Call(call));
        }
        kind if THOUGHTS.contains(&kind) => {
            reply.is_bound = true;
            reply.start(index, Block::Thought(block.clone()));
        }
        _ => {}
    }
}

fn add_delta(index: u64, delta: &Value, reply: &mut Reply) {
    reply.say(index, text(&delta["text"]));
    for key in ["thinking", "signature", "partial_json"] {
        let Some(piece) = delta[key].as_str() else { continue };
        reply.count(piece);
        match reply.started(index) {
            Some(Block::Thought(thought)) => append(&mut thought[key], piece),
            Some(Block::Call(call)) => call.arguments += piece,
            _ => {}
        }
    }
}

/// `input_tokens` leaves out what was cached. The last event may have only the output.
fn add_usage(usage: &Value, reply: &mut Reply) {
    let total = &mut reply.usage;
    total.completion_tokens = total.completion_tokens.max(count(&usage["output_tokens"]));
    total.cached_tokens = total.cached_tokens.max(count(&usage["cache_read_input_tokens"]));
    total.cache_creation_tokens = total.cache_creation_tokens.max(count(&usage["cache_creation_input_tokens"]));
    let input = count(&usage["input_tokens"]) + total.cached_tokens + total.cache_creation_tokens;
    total.prompt_tokens = total.prompt_tokens.max(input);
}
