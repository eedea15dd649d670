//! Anthropic's Messages API, at Anthropic, Vertex and Azure. A signature is bound to all that precedes its block.

use serde_json::{Value, json};

use super::{
    Host, Refusal, Script, Seen, Turn, event_stream, events, halves, items, matches, only_keys, require, signature,
    text, tool,
};
use crate::support::model::{Request, Step};

const KEYS: &str = "messages system tools tool_choice stream max_tokens temperature top_p top_k stop_sequences metadata \
    thinking output_config service_tier";

pub(super) fn answer(host: Host, request: &Request, script: Script) -> Result<Step, Refusal> {
    let body = &request.json;
    if host == Host::Vertex {
        only_keys(body, &format!("{KEYS} anthropic_version"))?;
        require(body["anthropic_version"] == "vertex-2023-10-16", "anthropic_version: Field required")?;
    } else {
        only_keys(body, &format!("{KEYS} model"))?;
        require(request.header("anthropic-version") == Some("2023-06-01"), "anthropic-version: header is required")?;
    }
    require(body["tool_choice"].is_null() || body["tools"].is_array(), "tool_choice needs tools")?;
    let (seen, context) = check(body["model"].as_str().unwrap_or(request.path()), body)?;
    let mut turn = script(seen)?;
    if !thinks_now(body) {
        turn.thought.clear();
    }
    Ok(stream(&turn, &context))
}

fn thinks(body: &Value) -> bool {
    matches("enabled|adaptive", text(&body["thinking"]["type"]))
}

/// With a budget, Claude thinks only at the start of its turn.
pub(super) fn thinks_now(body: &Value) -> bool {
    let has_results = items(&body["messages"]).last().is_some_and(|last| last["content"][0]["type"] == "tool_result");
    thinks(body) && !(has_results && body["thinking"]["type"] == "enabled")
}

/// The model's own rules, which hold at Bedrock too. Returns what the next thought is bound to as well.
pub(super) fn check(model: &str, body: &Value) -> Result<(Seen, String), Refusal> {
    check_settings(model, body)?;
    let mut seen = Seen::default();
    for definition in items(&body["tools"]) {
        only_keys(definition, "name description input_schema type")?;
        seen.tools.push(tool(&definition["name"], &definition["input_schema"])?);
    }
    let messages = items(&body["messages"]);
    require(
        messages[0]["role"] == "user" && messages[messages.len() - 1]["role"] == "user",
        "the user speaks first and last",
    )?;
    let mut context = signature(json!([body["system"], body["tools"]]).to_string());
    let mut open: Vec<&Value> = Vec::new();
    let mut ids = Vec::new();
    let mut cache_marks = 0;
    for message in messages {
        only_keys(message, "role content")?;
        require(!items(&message["content"]).is_empty(), "all messages must have non-empty content")?;
        let start = context.clone();
        for block in items(&message["content"]) {
            let kind = text(&block["type"]);
            let is_early = message["role"] == "user" && kind != "tool_result";
            require(
                !is_early || open.is_empty(),
                "`tool_use` ids were found without `tool_result` blocks immediately after",
            )?;
            require(!kind.starts_with("tool_") || body["tools"].is_array(), "tool blocks need `tools`")?;
            match kind {
                "text" => require(
                    !text(&block["text"]).trim().is_empty(),
                    "text content blocks must contain non-whitespace text",
                )?,
                "thinking" => {
                    only_keys(block, "type thinking signature")?;
                    let is_valid = block["signature"] == signature((&start, text(&block["thinking"])));
                    require(
                        is_valid,
                        "Invalid `signature` in `thinking` block. The block is bound to a different conversation.",
                    )?;
                    seen.thoughts += 1;
                }
                "tool_use" => {
                    require(
                        matches(r"[\w-]+", text(&block["id"])) && block["input"].is_object(),
                        "tool_use is malformed",
                    )?;
                    require(!ids.contains(&&block["id"]), "`tool_use` ids must be unique")?;
                    ids.push(&block["id"]);
                    open.push(&block["id"]);
                }
                "tool_result" => {
                    let place = open.iter().position(|id| **id == block["tool_use_id"]);
                    open.remove(
                        place.ok_or((400, "unexpected `tool_use_id` found in `tool_result` blocks".to_owned()))?,
                    );
                    seen.results.push(text(&block["content"]).to_owned());
                }
                other => return Err((400, format!("unknown block `{other}`"))),
            }
            let mut plain = block.clone();
            cache_marks += usize::from(plain.as_object_mut().unwrap().shift_remove("cache_control").is_some());
            context = signature((context, plain.to_string()));
        }
        require(
            message["role"] != "user" || open.is_empty(),
            "`tool_use` ids were found without `tool_result` blocks",
        )?;
    }
    require(cache_marks <= 4, "A maximum of 4 blocks with cache_control may be provided.")?;
    // A turn lasts from the user's last words through all the calls that follow.
    let is_question =
        |message: &Value| message["role"] == "user" && items(&message["content"]).iter().any(|it| it["type"] == "text");
    let turn = &messages[messages.iter().rposition(is_question).map_or(0, |place| place + 1)..];
    if let Some(first) = turn.first().filter(|_| body["thinking"]["type"] == "enabled") {
        require(
            first["content"][0]["type"] == "thinking",
            "a final `assistant` message must start with a thinking block",
        )?;
    }
    let has_thought = turn.iter().any(|message| message["content"][0]["type"] == "thinking");
    require(
        thinks(body) || !has_thought,
        "When thinking is disabled, an `assistant` message cannot contain `thinking`.",
    )?;
    Ok((seen, context))
}

fn check_settings(model: &str, body: &Value) -> Result<(), Refusal> {
    let limit = body["max_tokens"].as_u64().ok_or((400, "max_tokens: Field required".to_owned()))?;
    let thinking = &body["thinking"];
    let is_newer = matches(r".*claude-\w+-(4-[7-9]|5).*", model);
    if thinking["type"] == "enabled" {
        require(!is_newer, "\"thinking.type.enabled\" is not supported for this model.")?;
        let budget = thinking["budget_tokens"].as_u64().unwrap_or(0);
        require((1024..limit).contains(&budget), "`max_tokens` must be greater than `thinking.budget_tokens`")?;
    }
    require(
        thinking["type"] != "adaptive" || is_newer || model.contains("4-6"),
        "adaptive thinking is not supported on this model",
    )?;
    if is_newer || thinks(body) {
        require(body["temperature"].as_f64().is_none_or(|it| it == 1.0), "`temperature` may only be set to 1")?;
        require(body["top_k"].is_null() && body["top_p"].is_null(), "`top_k` and `top_p` must be unset")?;
    }
    require(
        body["temperature"].is_null() || body["top_p"].is_null(),
        "`temperature` and `top_p` cannot both be specified",
    )
}

/// A real model often sends a blank text before its calls, which is refused if it comes back.
pub fn stream(turn: &Turn, context: &str) -> Step {
    let mut blocks = Vec::new();
    if !turn.thought.is_empty() {
        let mut deltas =
            Vec::from(halves(&turn.thought).map(|half| json!({"type": "thinking_delta", "thinking": half})));
        deltas.push(json!({"type": "signature_delta", "signature": signature((context, &turn.thought))}));
        blocks.push((json!({"type": "thinking", "thinking": "", "signature": ""}), deltas));
    }
    if !turn.text.is_empty() || !turn.thought.is_empty() {
        let said = if turn.text.is_empty() { "\n\n" } else { &turn.text };
        blocks.push((
            json!({"type": "text", "text": ""}),
            halves(said).map(|half| json!({"type": "text_delta", "text": half})).into(),
        ));
    }
    for [id, name, arguments] in &turn.calls {
        let deltas = halves(arguments).map(|half| json!({"type": "input_json_delta", "partial_json": half}));
        blocks.push((json!({"type": "tool_use", "id": id, "name": name, "input": {}}), deltas.into()));
    }
    let usage = json!({"input_tokens": 60, "cache_read_input_tokens": 40, "cache_creation_input_tokens": 0, "output_tokens": 1});
    let mut all = vec![
        json!({"type": "message_start", "message": {"id": "msg_1", "role": "assistant", "usage": usage}}),
        json!({"type": "ping"}),
    ];
    for (index, (block, deltas)) in blocks.into_iter().enumerate() {
        all.push(json!({"type": "content_block_start", "index": index, "content_block": block}));
        all.extend(deltas.iter().map(|delta| json!({"type": "content_block_delta", "index": index, "delta": delta})));
        all.push(json!({"type": "content_block_stop", "index": index}));
    }
    let reason = if turn.calls.is_empty() { "end_turn" } else { "tool_use" };
    all.push(json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": 7}}));
    all.push(json!({"type": "message_stop"}));
    event_stream(events(&all))
}
