//! The rules of Claude models, which are the same at Anthropic, Vertex, Azure and Bedrock, and change with the version.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::body::{Json, Object, arguments_of};
use super::{Target, id_of, is_plain, name_of, remove};
use crate::model::family::Version;
use crate::model::prompt::{Piece, Prompt};
use crate::model::settings::Settings;

const FIRST_THINKING: Version = (3, 7);
/// From here on, `temperature` and `top_p` exclude each other.
const FIRST_WITH_ONE_SAMPLER: Version = (4, 1);
/// From here on, a model takes an effort and decides for itself how long to think.
const FIRST_ADAPTIVE: Version = (4, 6);
/// From here on, it refuses a budget for thinking, and any setting for sampling.
const FIRST_WITHOUT_BUDGETS: Version = (4, 7);

/// LiteLLM's budget for each effort, in tokens.
const BUDGETS: [(&str, u64); 6] =
    [("minimal", 1024), ("low", 1024), ("medium", 2048), ("high", 4096), ("xhigh", 8192), ("max", 16384)];
/// What the answer gets at least, after the thinking.
const ANSWER_TOKENS: u64 = 4096;
/// The first version with each limit on output. Later ones allow more, which no answer here needs.
const OUTPUT_LIMITS: [(Version, u64); 3] = [((3, 7), 32_000), ((3, 5), 8192), ((0, 0), 4096)];

/// Turns `reasoning_effort` into `thinking`, sets the limit on output that Claude requires, and drops what it refuses.
pub fn prepare(settings: &mut Settings, target: &Target) {
    // Other makers imitate this API, and their models have neither Claude's versions nor its limits.
    let version = target.family.claude();
    let is_from = |first| version.is_some_and(|version| version >= first);
    if version.is_some_and(|version| version < FIRST_THINKING) {
        settings.refuse("thinking", "since this model does not reason");
        settings.refuse("reasoning_effort", "since this model does not reason");
    }
    let mut effort = settings.text("reasoning_effort").filter(|effort| effort != "none");
    if is_from(FIRST_WITHOUT_BUDGETS) && settings.get("thinking")["type"] == "enabled" {
        settings.set("thinking", json!({"type": "adaptive"}));
        settings.warnings.push("this model takes no budget for `thinking`, so it is sent as `adaptive`".into());
    }
    if is_from(FIRST_ADAPTIVE)
        && let Some(effort) = effort.take()
    {
        settings.left.entry("thinking").or_insert(json!({"type": "adaptive"}));
        let config = settings.left.entry("output_config").or_insert(json!({}));
        super::merge(config, json!({"effort": if effort == "minimal" { "low" } else { &effort }}));
    }
    if let Some((_, budget)) = BUDGETS.iter().find(|(name, _)| Some(*name) == effort.as_deref()) {
        if settings.get("thinking").is_null() {
            settings.set("thinking", json!({"type": "enabled", "budget_tokens": budget}));
        } else {
            settings.warnings.push("ignoring `reasoning_effort`, since `thinking` is set".into());
        }
    }
    limit_output(settings, target);

    let thinks = ["enabled", "adaptive"].iter().any(|kind| settings.get("thinking")["type"] == *kind);
    if is_from(FIRST_WITHOUT_BUDGETS) || thinks && version.is_some() {
        let why = if thinks { "which this model refuses while it reasons" } else { "which this model lacks" };
        if settings.get("temperature").as_f64() != Some(1.0) {
            settings.refuse("temperature", why);
        }
        settings.refuse("top_p", why);
        settings.refuse("top_k", why);
    } else if is_from(FIRST_WITH_ONE_SAMPLER) && !settings.get("temperature").is_null() {
        settings.refuse("top_p", "which this model refuses beside `temperature`");
    }
}

/// The thinking counts towards the limit, so the limit must be above its budget.
fn limit_output(settings: &mut Settings, target: &Target) {
    let budget = settings.get("thinking")["budget_tokens"].as_u64();
    let least = budget.map_or(1, |budget| budget.saturating_add(ANSWER_TOKENS));
    match settings.get("max_tokens").as_u64() {
        Some(given) if budget.is_none_or(|budget| given > budget) => {}
        Some(_) => {
            settings
                .warnings
                .push(format!("raising `max_tokens` to {least}, since it must be above the thinking budget"));
            settings.set("max_tokens", least);
        }
        None => {
            let version = target.family.claude().unwrap_or((3, 5));
            let most = OUTPUT_LIMITS.iter().find(|(first, _)| version >= *first).map_or(0, |(_, most)| *most);
            settings.set("max_tokens", most.min(target.window / 5).max(least));
        }
    }
}

/// With a budget, Claude refuses to go on from calls unless its first reply to the question has its thinking, which it
/// lacks after a compaction. Returns whether thinking is turned off for that reason, so that no thought may be sent.
fn turn_off_thinking_if_refused(prompt: &Prompt, fields: &mut Value) -> bool {
    let is_refused =
        fields["thinking"]["type"] == "enabled" && !prompt.tools.is_empty() && prompt.lacks_opening_thought();
    if is_refused {
        remove(fields, "thinking");
    }
    is_refused
}

/// How Anthropic or Bedrock spells each kind of block.
pub struct Blocks {
    pub text: for<'p> fn(Cow<'p, str>) -> Object<'p>,
    /// It gives nothing for a thought of another kind.
    pub thought: for<'p> fn(&'p Value) -> Option<Json<'p>>,
    /// From the id, the name and the arguments.
    pub call: for<'p> fn(Cow<'p, str>, &'p str, Json<'p>) -> Object<'p>,
    /// From the id and the text.
    pub result: for<'p> fn(Cow<'p, str>, &'p str) -> Object<'p>,
}

/// The role and the blocks of each turn. `fields` has the setting `thinking`.
pub fn turns<'p>(prompt: &Prompt<'p>, blocks: &Blocks, fields: &mut Value) -> Vec<(&'static str, Vec<Json<'p>>)> {
    let is_thinking_off = turn_off_thinking_if_refused(prompt, fields);
    // A blank block is refused.
    let text = |text: Cow<'p, str>| (!text.trim().is_empty()).then(|| Json::from((blocks.text)(text)));
    let mut turns = Vec::new();
    for turn in prompt.said.chunk_by(|first, second| first.is_models() == second.is_models()) {
        let mut content = Vec::new();
        for said in turn {
            // Calls are refused in a request that defines no tools.
            if prompt.tools.is_empty() {
                content.extend(text(said.message.flat().into()));
            } else if let Some(id) = &said.message.tool_call_id {
                content.push((blocks.result)(id_of(id, is_plain), &said.message.content).into());
            } else {
                content.extend(said.pieces().into_iter().filter_map(|piece| match piece {
                    Piece::Thought(thought) => (blocks.thought)(thought).filter(|_| !is_thinking_off),
                    Piece::Text(said, _) => text(said.into()),
                    Piece::Call(call, _) => {
                        let arguments = Json::Raw(arguments_of(call));
                        Some((blocks.call)(id_of(&call.id, is_plain), name_of(&call.function.name), arguments).into())
                    }
                }));
            }
        }
        if content.is_empty() {
            content.extend(text("(nothing)".into()));
        }
        turns.push((if turn[0].is_models() { "assistant" } else { "user" }, content));
    }
    turns
}
