//! Reads the chunks of a Chat Completions stream. Servers agree on little about how a call or reasoning is split up.

use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::{CALL_FIELDS, REASONING};
use crate::model::dialect::{append, arguments_in, count, fields_of, items, text};
use crate::model::failure::Failure;
use crate::model::reply::{Block, Call, Reply, Usage, are_equal};

// A message has one block of each.
const THOUGHT: u64 = 0;
const TEXT: u64 = 1;
const REFUSAL: u64 = 2;

pub fn read(event: &Value, reply: &mut Reply) -> Result<(), Failure> {
    if let Some(usage) = [&event["usage"], &event["x_groq"]["usage"]].into_iter().find(|usage| usage.is_object()) {
        reply.usage = Usage {
            prompt_tokens: count(&usage["prompt_tokens"]),
            completion_tokens: count(&usage["completion_tokens"]),
            cached_tokens: count(&usage["prompt_tokens_details"]["cached_tokens"]),
            cache_creation_tokens: count(&usage["cache_creation_input_tokens"]),
            reasoning_tokens: count(&usage["completion_tokens_details"]["reasoning_tokens"]),
        };
    }
    let choice = &event["choices"][0];
    if !choice["error"].is_null() {
        return Err(Failure::in_stream(choice));
    }
    // A server that cannot stream sends `message`. Some that can repeat the whole of it at the end.
    let is_whole = !choice["delta"].is_object() && choice["message"].is_object() && reply.is_empty();
    let delta = if is_whole { &choice["message"] } else { &choice["delta"] };
    for key in REASONING {
        add_reasoning(key, &delta[key], reply);
    }
    reply.say(TEXT, text(&delta["content"]));
    for chunk in items(&delta["content"]) {
        reply.say(TEXT, text(&chunk["text"]));
        for inner in items(&chunk["thinking"]) {
            add_mistrals_reasoning(text(&inner["text"]), reply);
        }
    }
    reply.say(REFUSAL, text(&delta["refusal"]));
    for fragment in items(&delta["tool_calls"]) {
        add_call(fragment, is_whole, reply);
        reply.check_size()?;
    }
    let reason = text(&choice["finish_reason"]);
    if !reason.is_empty() || is_whole {
        if reply.started(REFUSAL).is_some() {
            reply.end("refusal");
        }
        reply.end(if reason.is_empty() { "stop" } else { reason });
    }
    Ok(())
}

fn add_reasoning(key: &str, piece: &Value, reply: &mut Reply) {
    if piece.is_null() {
        return;
    }
    reply.count(text(piece));
    for item in items(piece) {
        reply.count(&item.to_string());
        reply.is_bound |= key == "thinking_blocks" || text(&item["format"]).starts_with("anthropic");
    }
    let Block::Thought(thought) = reply.block(THOUGHT, Block::Thought(json!({}))) else { return };
    match (piece, &mut thought[key]) {
        (Value::String(piece), so_far) => append(so_far, piece),
        (Value::Array(pieces), Value::Array(so_far)) => add_details(pieces, so_far),
        (Value::Array(pieces), so_far) => {
            let mut details = Vec::new();
            add_details(pieces, &mut details);
            *so_far = details.into();
        }
        (whole, so_far) => *so_far = whole.clone(),
    }
}

/// OpenRouter and LiteLLM send a block in pieces, the last of which has its signature.
fn add_details(pieces: &[Value], details: &mut Vec<Value>) {
    for piece in pieces.iter().filter_map(Value::as_object) {
        let field = |key| piece.get(key).unwrap_or(&Value::Null);
        let goes_on = |last: &&mut Value| {
            last["type"] == *field("type")
                && last["index"] == *field("index")
                && text(&last["signature"]).is_empty()
                && field("data").is_null()
        };
        let Some(last) = details.last_mut().filter(goes_on) else {
            details.push(piece.clone().into());
            continue;
        };
        for (key, value) in piece.iter().filter(|(_, value)| !value.is_null()) {
            if ["text", "summary", "thinking"].contains(&key.as_str()) {
                append(&mut last[key], text(value));
            } else {
                last[key] = value.clone();
            }
        }
    }
}

fn add_mistrals_reasoning(piece: &str, reply: &mut Reply) {
    reply.count(piece);
    let Block::Thought(thought) = reply.block(THOUGHT, Block::Thought(json!({}))) else { return };
    if thought["content"].is_null() {
        thought["content"] = json!([{"type": "thinking", "thinking": [{"type": "text", "text": ""}]}]);
    }
    append(&mut thought["content"][0]["thinking"][0]["text"], piece);
}

/// An index may be missing, start anywhere, or be the same for every call. An id may be missing, or be repeated in every
/// fragment. So neither alone tells where one call ends and the next begins.
fn add_call(fragment: &Value, is_whole: bool, reply: &mut Reply) {
    let new = Call {
        id: text(&fragment["id"]).to_owned(),
        name: text(&fragment["function"]["name"]).to_owned(),
        arguments: arguments_in(&fragment["function"]["arguments"]),
        fields: fields_of(fragment, &CALL_FIELDS),
        index: fragment["index"].as_u64(),
    };
    reply.count(&new.arguments);
    let earlier = place_of(&new, &reply.blocks).map(|place| &mut reply.blocks[place]);
    let call = match earlier {
        Some(Block::Call(call)) if !is_whole && !is_another(call, &new) => call,
        _ => {
            if !(new.id.is_empty() && new.name.is_empty() && new.arguments.is_empty()) {
                reply.blocks.push(Block::Call(new));
            }
            return;
        }
    };
    if call.id.is_empty() {
        call.id = new.id;
    }
    if call.name.is_empty() {
        call.name = new.name;
    }
    call.fields.extend(new.fields);
    if !starts_anew(call, &new.arguments) {
        call.arguments += &new.arguments;
    } else if call.arguments == "{}" {
        // It stood in for the arguments until they came.
        call.arguments = new.arguments;
    } else if !are_equal(&call.arguments, &new.arguments) {
        let next = Call { name: call.name.clone(), arguments: new.arguments, index: call.index, ..Call::default() };
        reply.blocks.push(Block::Call(next));
    }
}

/// The last call that a fragment could belong to.
fn place_of(new: &Call, blocks: &[Block]) -> Option<usize> {
    let last =
        |fits: &dyn Fn(&Call) -> bool| blocks.iter().rposition(|it| matches!(it, Block::Call(call) if fits(call)));
    let has_id = |call: &Call| !new.id.is_empty() && call.id == new.id;
    let has_index = |call: &Call| new.index.is_none() || call.index == new.index;
    let place = last(&|call| has_id(call) && has_index(call)).or_else(|| last(&has_index));
    // Some servers count the fragments, and not the calls. One with no name cannot start a call.
    place.or_else(|| last(&|call| new.name.is_empty() && (new.id.is_empty() || has_id(call))))
}

fn is_another(call: &Call, new: &Call) -> bool {
    let differ = |first: &str, second: &str| !first.is_empty() && !second.is_empty() && first != second;
    let is_placeholder = call.arguments == "{}" && !new.id.is_empty();
    let has_other_arguments =
        starts_anew(call, &new.arguments) && !is_placeholder && !are_equal(&call.arguments, &new.arguments);
    !new.name.is_empty() && (differ(&call.id, &new.id) || differ(&call.name, &new.name) || has_other_arguments)
}

/// Whether the call's arguments are whole, and these are the start of others.
fn starts_anew(call: &Call, arguments: &str) -> bool {
    arguments.trim_start().starts_with('{')
        && call.arguments.trim_end().ends_with('}')
        && serde_json::from_str::<IgnoredAny>(&call.arguments).is_ok()
}
