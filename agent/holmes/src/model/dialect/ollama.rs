//! Ollama's own chat API. Unlike its copy of OpenAI's, this one takes the size of the context.

use reqwest::Url;
use serde_json::{Value, json};

use super::body::{Json, Object, arguments_of, object};
use super::{Dialect, Framing, Target, append, arguments_in, chat, count, items, name_of, text};
use crate::model::failure::Failure;
use crate::model::prompt::{Piece, Prompt};
use crate::model::reply::{Block, Call, Reply, Usage};
use crate::model::settings::Settings;

// A message has one block of each.
const THOUGHT: u64 = 0;
const TEXT: u64 = 1;

pub struct Ollama;

impl Dialect for Ollama {
    fn name(&self) -> &'static str {
        "Ollama's API"
    }

    fn framing(&self) -> Framing {
        Framing::Lines
    }

    fn prepare(&self, settings: &mut Settings, target: &Target, _: &Url) -> Value {
        // By default it drops the oldest messages of a long conversation in silence. This makes it say so instead.
        let mut body = json!({"model": target.model, "stream": true, "truncate": false, "shift": false});
        if let Some(thinking) = settings.take("thinking") {
            body["think"] = (thinking["type"] != "disabled").into();
            settings.refuse("reasoning_effort", "since `thinking` is set");
        }
        if let Some(effort) = settings.text("reasoning_effort") {
            // Only gpt-oss has levels.
            body["think"] = match effort.as_str() {
                "none" => false.into(),
                _ if !target.family.has("gpt-oss") => true.into(),
                "minimal" | "low" => "low".into(),
                "medium" => "medium".into(),
                _ => "high".into(),
            };
        }
        body
    }

    fn places(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("temperature", "options.temperature"),
            ("top_p", "options.top_p"),
            ("top_k", "options.top_k"),
            ("max_tokens", "options.num_predict"),
            ("stop", "options.stop"),
            ("seed", "options.seed"),
            ("presence_penalty", "options.presence_penalty"),
            ("frequency_penalty", "options.frequency_penalty"),
            ("options", "options"),
            ("keep_alive", "keep_alive"),
            ("think", "think"),
            ("format", "format"),
        ]
    }

    fn place_of_others(&self) -> Option<&'static str> {
        Some("options.")
    }

    fn write<'p>(&self, prompt: &Prompt<'p>, _: &Target, _: &mut Value) -> Object<'p> {
        let mut messages = vec![object! {"role": "system", "content": prompt.system}];
        for said in &prompt.said {
            let role = if said.is_models() { "assistant" } else { "user" };
            let message = messages.push_mut(object! {"role": role, "content": &said.message.content});
            if let Some(id) = &said.message.tool_call_id {
                message.set("role", "tool");
                message.set("tool_name", name_of(said.message.name.as_deref().unwrap_or_default()));
                message.set("tool_call_id", id);
            }
            let mut calls = Vec::new();
            for piece in said.pieces() {
                match piece {
                    Piece::Thought(thought) if thought["thinking"].is_string() => {
                        message.set("thinking", &thought["thinking"])
                    }
                    Piece::Call(call, _) => {
                        let arguments = Json::Raw(arguments_of(call));
                        let function = object! {"name": name_of(&call.function.name), "arguments": arguments};
                        calls.push(object! {"id": &call.id, "function": function});
                    }
                    Piece::Thought(_) | Piece::Text(..) => {}
                }
            }
            if !calls.is_empty() {
                message.set("tool_calls", calls);
            }
        }
        let mut body = object! {"messages": messages};
        if !prompt.tools.is_empty() {
            body.set("tools", chat::functions(prompt));
        }
        body
    }

    fn read(&self, event: Value, reply: &mut Reply) -> Result<(), Failure> {
        let message = &event["message"];
        let thinking = text(&message["thinking"]);
        reply.count(thinking);
        if !thinking.is_empty()
            && let Block::Thought(thought) = reply.block(THOUGHT, Block::Thought(json!({})))
        {
            append(&mut thought["thinking"], thinking);
        }
        reply.say(TEXT, text(&message["content"]));
        for call in items(&message["tool_calls"]) {
            let arguments = arguments_in(&call["function"]["arguments"]);
            reply.count(&arguments);
            let name = text(&call["function"]["name"]).to_owned();
            reply.blocks.push(Block::Call(Call {
                id: text(&call["id"]).to_owned(),
                name,
                arguments,
                ..Call::default()
            }));
        }
        if event["done"] == true {
            reply.usage = Usage {
                prompt_tokens: count(&event["prompt_eval_count"]),
                completion_tokens: count(&event["eval_count"]),
                ..Usage::default()
            };
            reply.end(text(&event["done_reason"]));
            reply.end("stop");
        }
        Ok(())
    }
}
