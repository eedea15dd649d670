//! Google's `generateContent`, at AI Studio and at Vertex.

use std::collections::HashMap;

use reqwest::Url;
use serde_json::{Value, json};
use vetsh_toolset::Definition;

use super::body::{Json, Object, arguments_of, object};
use super::{Dialect, Target, append, arguments_in, count, fields_of, items, name_of, text};
use crate::model::failure::Failure;
use crate::model::family::{Family, Version};
use crate::model::prompt::{Piece, Prompt, Said};
use crate::model::reply::{Block, Call, Reply, Text, Usage};
use crate::model::settings::Settings;

const SIGNATURE: &str = "thoughtSignature";
/// What Google's docs give for a call that has no signature, such as one that another model made.
pub const NO_SIGNATURE: &str = "skip_thought_signature_validator";
const FIRST_THINKING: Version = (2, 5);
/// From here on, thinking has levels, and a call needs its signature.
const FIRST_WITH_LEVELS: Version = (3, 0);

pub struct Gemini;

impl Dialect for Gemini {
    fn name(&self) -> &'static str {
        "Gemini's API"
    }

    fn prepare(&self, settings: &mut Settings, target: &Target, _: &Url) -> Value {
        for key in target.provider.refuses {
            settings.refuse(key, "which only Vertex has");
        }
        let version = target.family.gemini();
        if version < FIRST_THINKING {
            settings.refuse("thinking", "since this model does not reason");
            settings.refuse("reasoning_effort", "since this model does not reason");
        } else {
            settings.refuse("presence_penalty", "which this model lacks");
            settings.refuse("frequency_penalty", "which this model lacks");
        }
        let config = match settings.take("thinking") {
            Some(thinking) => {
                settings.refuse("reasoning_effort", "since `thinking` is set");
                match thinking["budget_tokens"].as_i64() {
                    _ if thinking["type"] == "disabled" => Some(thinking_config("none", &target.family)),
                    budget => Some(json!({"thinkingBudget": budget.unwrap_or(-1)})),
                }
            }
            None => {
                let effort = settings.text("reasoning_effort");
                effort.map(|effort| thinking_config(&effort, &target.family))
            }
        };
        config.map_or(json!({}), |config| json!({"generationConfig": {"thinkingConfig": config}}))
    }

    fn places(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("temperature", "generationConfig.temperature"),
            ("top_p", "generationConfig.topP"),
            ("top_k", "generationConfig.topK"),
            ("max_tokens", "generationConfig.maxOutputTokens"),
            ("stop", "generationConfig.stopSequences"),
            ("seed", "generationConfig.seed"),
            ("presence_penalty", "generationConfig.presencePenalty"),
            ("frequency_penalty", "generationConfig.frequencyPenalty"),
            ("thinkingConfig", "generationConfig.thinkingConfig"),
            ("generationConfig", "generationConfig"),
            ("safety_settings", "safetySettings"),
            ("safetySettings", "safetySettings"),
            ("labels", "labels"),
        ]
    }

    /// One field that it does not know makes it refuse the request.
    fn place_of_others(&self) -> Option<&'static str> {
        None
    }

    fn write<'p>(&self, prompt: &Prompt<'p>, target: &Target, _: &mut Value) -> Object<'p> {
        let needs_signatures = needs_signatures(target);
        // A result has an id only if Gemini gave the call one.
        let mut ids = HashMap::new();
        let mut contents = Vec::new();
        // The results of one step go in one turn, with nothing else.
        for turn in prompt.said.chunk_by(|first, second| first.message.role == second.message.role) {
            let mut parts = Vec::new();
            for said in turn {
                let message = said.message;
                match &message.tool_call_id {
                    _ if said.is_models() => add_parts(said, needs_signatures, &mut ids, &mut parts),
                    Some(id) => {
                        let name = name_of(message.name.as_deref().unwrap_or_default());
                        let mut response = object! {"name": name, "response": object! {"output": &message.content}};
                        if let Some(id) = ids.remove(id.as_str()) {
                            response.set("id", id);
                        }
                        parts.push(object! {"functionResponse": response});
                    }
                    None => parts.push(object! {"text": &message.content}),
                }
            }
            if !parts.is_empty() {
                contents.push(object! {"role": if turn[0].is_models() { "model" } else { "user" }, "parts": parts});
            }
        }
        let system = object! {"parts": vec![object! {"text": prompt.system}]};
        let mut body = object! {"systemInstruction": system, "contents": contents};
        let mut tools = Vec::new();
        for Definition { name, description, parameters, .. } in prompt.tools {
            tools.push(object! {"name": name, "description": description, "parametersJsonSchema": parameters});
        }
        if !tools.is_empty() {
            body.set("tools", vec![object! {"functionDeclarations": tools}]);
        }
        body
    }

    fn read(&self, event: Value, reply: &mut Reply) -> Result<(), Failure> {
        let candidate = &event["candidates"][0];
        for part in items(&candidate["content"]["parts"]) {
            add_part(part, reply);
        }
        reply.end(text(&event["promptFeedback"]["blockReason"]));
        reply.end(text(&candidate["finishReason"]));
        if let Some(usage) = event.get("usageMetadata") {
            let reasoning_tokens = count(&usage["thoughtsTokenCount"]);
            reply.usage = Usage {
                prompt_tokens: count(&usage["promptTokenCount"]),
                completion_tokens: count(&usage["candidatesTokenCount"]) + reasoning_tokens,
                cached_tokens: count(&usage["cachedContentTokenCount"]),
                cache_creation_tokens: 0,
                reasoning_tokens,
            };
        }
        Ok(())
    }
}

pub fn needs_signatures(target: &Target) -> bool {
    target.family.gemini() >= FIRST_WITH_LEVELS
}

/// The budgets are LiteLLM's. A Pro model cannot stop thinking, and has fewer levels.
fn thinking_config(effort: &str, family: &Family) -> Value {
    let is_flash = family.has("flash");
    if family.gemini() < FIRST_WITH_LEVELS {
        let budget = match effort {
            "none" if is_flash => 0,
            "none" | "minimal" if !family.has("lite") => 128,
            "none" | "minimal" => 512,
            "low" => 1024,
            "medium" => 2048,
            _ => 4096,
        };
        return json!({"thinkingBudget": budget});
    }
    let level = match effort {
        "none" | "minimal" if is_flash => "minimal",
        "none" | "minimal" | "low" => "low",
        "medium" if is_flash || family.gemini() > FIRST_WITH_LEVELS => "medium",
        _ => "high",
    };
    json!({"thinkingLevel": level})
}

fn add_parts<'p>(
    said: &Said<'p>,
    needs_signatures: bool,
    ids: &mut HashMap<&'p str, &'p Value>,
    parts: &mut Vec<Object<'p>>,
) {
    // Of several calls at once, only the first has a signature.
    let mut lacks_signature = needs_signatures;
    for piece in said.pieces() {
        match piece {
            Piece::Thought(part) if part["thought"] == true => {
                let keys = ["text", "thought", SIGNATURE].into_iter();
                parts.push(keys.filter_map(|key| Some((key, part.get(key)?.into()))).collect());
            }
            Piece::Thought(_) => {}
            Piece::Text("", fields) if fields.get(SIGNATURE).is_none() => {}
            Piece::Text(text, fields) => parts.push_mut(object! {"text": text}).copy(&[SIGNATURE], fields),
            Piece::Call(call, fields) => {
                let mut function =
                    object! {"name": name_of(&call.function.name), "args": Json::Raw(arguments_of(call))};
                function.copy(&["id"], fields);
                ids.extend(fields.get("id").map(|id| (call.id.as_str(), id)));
                let part = parts.push_mut(object! {"functionCall": function});
                if std::mem::take(&mut lacks_signature) {
                    part.set(SIGNATURE, NO_SIGNATURE);
                }
                part.copy(&[SIGNATURE], fields);
            }
        }
    }
}

/// Pieces of text are joined, but never with one that has a signature.
fn add_part(part: &Value, reply: &mut Reply) {
    let mut fields = fields_of(part, &[SIGNATURE]);
    let piece = text(&part["text"]);
    if let Some(call) = part.get("functionCall") {
        fields.extend(fields_of(call, &["id"]));
        let arguments = arguments_in(&call["args"]);
        reply.count(&arguments);
        let id = text(&call["id"]).to_owned();
        reply.blocks.push(Block::Call(Call {
            id,
            name: text(&call["name"]).to_owned(),
            arguments,
            fields,
            index: None,
        }));
    } else if part["thought"] == true {
        reply.count(piece);
        match reply.blocks.last_mut() {
            Some(Block::Thought(last)) if fields.is_empty() && last[SIGNATURE].is_null() => {
                append(&mut last["text"], piece)
            }
            _ => reply.blocks.push(Block::Thought(part.clone())),
        }
    } else if !piece.is_empty() || !fields.is_empty() {
        let goes_on = matches!(reply.blocks.last(), Some(Block::Text(last)) if last.fields.is_empty());
        if !goes_on || !fields.is_empty() {
            reply.start(0, Block::Text(Text { text: String::new(), fields }));
        }
        reply.say(0, piece);
    }
}
