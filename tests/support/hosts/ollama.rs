//! Ollama's chat API. The live tests have the real one.

use serde_json::{Value, json};

use super::{Refusal, Script, Seen, Turn, halves, items, only_keys, require, text, tool};
use crate::support::model::{Request, Step};

pub(super) fn answer(request: &Request, script: Script) -> Result<Step, Refusal> {
    let body = &request.json;
    // The real one passes over these two mistakes in silence, which is worse.
    only_keys(body, "model messages tools stream options keep_alive think format truncate shift")?;
    require(
        body["options"]["num_ctx"].is_u64() && body["truncate"] == false,
        "the conversation would be cut to 4,096 tokens",
    )?;
    let mut seen = Seen::default();
    for definition in items(&body["tools"]) {
        seen.tools.push(tool(&definition["function"]["name"], &definition["function"]["parameters"])?);
    }
    for message in items(&body["messages"]) {
        only_keys(message, "role content thinking tool_calls tool_name tool_call_id")?;
        let has_objects = items(&message["tool_calls"]).iter().all(|call| call["function"]["arguments"].is_object());
        require(message["content"].is_string() && has_objects, "json: cannot unmarshal a message")?;
        seen.thoughts += usize::from(message["thinking"].is_string());
        if message["role"] == "tool" {
            seen.results.push(text(&message["content"]).to_owned());
        }
    }
    Ok(stream(&script(seen)?))
}

pub fn stream(turn: &Turn) -> Step {
    let mut messages = Vec::from(halves(&turn.thought).map(|half| json!({"content": "", "thinking": half})));
    messages.extend(halves(&turn.text).map(|half| json!({"content": half})));
    for [_, name, arguments] in &turn.calls {
        let arguments: Value = serde_json::from_str(arguments).unwrap();
        messages.push(json!({"content": "", "tool_calls": [{"function": {"name": name, "arguments": arguments}}]}));
    }
    let mut lines: Vec<_> = messages.iter().map(|message| json!({"message": message, "done": false})).collect();
    lines.push(json!({"message": {"content": ""}, "done": true, "done_reason": "stop", "prompt_eval_count": 100, "eval_count": 7}));
    Step::Stream("application/x-ndjson", lines.iter().map(|line| format!("{line}\n")).collect::<String>().into())
}
