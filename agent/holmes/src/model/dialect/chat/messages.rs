//! Writes a conversation as Chat Completions takes it, with what each kind of server requires besides.

use std::borrow::Cow;

use serde_json::json;

use super::{CALL_FIELDS, REASONING};
use crate::conversation::Role;
use crate::model::dialect::body::{Json, Object, arguments_of, object};
use crate::model::dialect::{Target, gemini, id_of, items, name_of};
use crate::model::prompt::{Piece, Prompt, Said};
use crate::model::providers::CacheMark;

/// What the server requires of the model's messages.
struct Rules {
    is_valid_id: fn(&str) -> bool,
    needs_reasoning: bool,
    needs_signatures: bool,
}

pub fn write<'p>(prompt: &Prompt<'p>, target: &Target) -> Vec<Object<'p>> {
    let is_mistral = target.provider.prefix == "mistral" || target.family.is_mistral();
    let is_proxy = target.provider.cache_mark.is_some();
    let is_claude = target.family.claude().is_some();
    let rules = Rules {
        is_valid_id: if is_mistral {
            |id| id.len() == 9 && id.chars().all(|c| c.is_ascii_alphanumeric())
        } else {
            |_| true
        },
        // A server that sends reasoning or signatures refuses calls without them, such as those that another model made.
        needs_reasoning: target.provider.needs_reasoning
            || prompt.thoughts().any(|it| it["reasoning_content"].is_string()),
        needs_signatures: target.family.has("gemini") && gemini::needs_signatures(target) && !is_proxy,
    };
    // Behind a proxy may be Bedrock, which refuses calls in a request that defines no tools.
    let is_flat = prompt.tools.is_empty() && (is_proxy || is_claude);
    let must_alternate = is_mistral || is_flat || target.family.needs_turns();
    let role_of = |said: &Said| if is_flat && !said.is_models() { Role::User } else { said.message.role };
    let are_one =
        |first: &Said, second: &Said| must_alternate && [first, second].iter().all(|it| role_of(it) == Role::User);

    let mut messages = vec![object! {"role": "system", "content": prompt.system}];
    let mut last_role = Role::System;
    let mut runs = prompt.said.chunk_by(are_one).peekable();
    while let Some(run) = runs.next() {
        let said = &run[0];
        let role = role_of(said);
        let content: Cow<str> = match run {
            [only] if !is_flat => only.message.content.as_str().into(),
            _ => run.iter().map(|said| said.message.flat()).collect::<Vec<_>>().join("\n\n").into(),
        };
        // Mistral refuses a user's message straight after a result.
        if is_mistral && last_role == Role::Tool && role == Role::User {
            messages.push(object! {"role": "assistant", "content": "I have read the results."});
        }
        last_role = role;
        let mark = target.provider.cache_mark.filter(|_| is_claude && runs.peek().is_none());
        let control = || json!({"type": "ephemeral"});
        let content: Json = match mark {
            Some(CacheMark::OnText) => {
                vec![object! {"type": "text", "text": content, "cache_control": control()}].into()
            }
            _ => content.into(),
        };
        let mut message = match &said.message.tool_call_id {
            _ if said.is_models() && is_flat => object! {"role": "assistant", "content": content},
            _ if said.is_models() => assistant(said, &rules),
            Some(id) if !is_flat => {
                object! {"role": "tool", "tool_call_id": id_of(id, rules.is_valid_id), "content": content}
            }
            _ => object! {"role": "user", "content": content},
        };
        if let Some(CacheMark::OnMessage) = mark {
            message.set("cache_control", control());
        }
        messages.push(message);
    }
    messages
}

fn assistant<'p>(said: &Said<'p>, rules: &Rules) -> Object<'p> {
    let content = &said.message.content;
    let mut message = object! {"role": "assistant", "content": content};
    if rules.needs_reasoning {
        message.set("reasoning_content", "");
    }
    let mut calls = Vec::new();
    for piece in said.pieces() {
        match piece {
            Piece::Thought(thought) => {
                for key in REASONING.into_iter().filter(|key| !thought[key].is_null()) {
                    message.set(key, &thought[key]);
                }
                if let Some(tagged) = thought["think"].as_str() {
                    message.set("content", Cow::from(format!("{tagged}{content}")));
                }
                // Mistral's reasoning is a part of the content.
                if let [chunk] = items(&thought["content"]) {
                    let mut chunks = vec![object! {"type": "thinking", "thinking": &chunk["thinking"]}];
                    chunks.extend((!content.is_empty()).then(|| object! {"type": "text", "text": content}));
                    message.set("content", chunks);
                }
            }
            Piece::Text(..) => {}
            Piece::Call(call, fields) => {
                let function = object! {"name": name_of(&call.function.name), "arguments": arguments_of(call)};
                let mut written =
                    object! {"id": id_of(&call.id, rules.is_valid_id), "type": "function", "function": function};
                written.copy(&CALL_FIELDS, fields);
                if rules.needs_signatures && calls.is_empty() && !CALL_FIELDS.iter().any(|key| written.has(key)) {
                    written.set("extra_content", json!({"google": {"thought_signature": gemini::NO_SIGNATURE}}));
                }
                calls.push(written);
            }
        }
    }
    if !calls.is_empty() {
        message.set("tool_calls", calls);
    }
    message
}
