//! What a local model writes into its text when its server does not parse it out: its reasoning, and its calls.

use serde_json::{Map, Value};
use vetsh_toolset::{Definition, unquoted};

use crate::conversation::{Function, Message, ToolCall};

const THINK: &str = "<think>";
const END_THINK: &str = "</think>";

/// The reasoning that a text starts with, tags included, and the answer after it.
pub fn split_thought(text: &str) -> Option<(&str, &str)> {
    // Some templates write the opening tag for the model, which then only closes it.
    let is_closed =
        || text.split_once("\n</think>\n").is_some_and(|(before, _)| !is_in_code(before) && !before.contains(THINK));
    if !text.trim_start().starts_with(THINK) && !is_closed() {
        return None;
    }
    let answer = text.split_once(END_THINK).map_or("", |(_, answer)| answer.trim_start());
    Some((&text[..text.len() - answer.len()], answer))
}

/// Whether what follows this text is inside a code block or a code span.
fn is_in_code(before: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default();
    before.matches("```").count() % 2 == 1 || line.matches('`').count() % 2 == 1
}

/// The text before and after the tag, unless an answer only quotes it: in code, or in the middle of a sentence.
fn split_at_tag<'t>(text: &'t str, tag: &str, endings: &[&str]) -> Option<(&'t str, &'t str)> {
    let (before, after) = text.split_once(tag)?;
    let starts_line = before.rsplit('\n').next().unwrap_or_default().trim().is_empty();
    let ends_text = endings.iter().any(|ending| after.trim_end().ends_with(ending));
    (!is_in_code(before) && (starts_line || ends_text)).then_some((before, after))
}

/// Keeps that reasoning off the screen while the text streams.
#[derive(Default)]
pub struct Opening {
    held: String,
    is_thinking: bool,
    is_over: bool,
}

impl Opening {
    /// What can be shown now that this has come.
    pub fn pass(&mut self, text: &str) -> String {
        if self.is_over {
            return text.to_owned();
        }
        self.held += if self.held.is_empty() { text.trim_start() } else { text };
        self.is_thinking |= self.held.starts_with(THINK);
        if !self.is_thinking {
            self.is_over = !THINK.starts_with(&self.held);
            return if self.is_over { std::mem::take(&mut self.held) } else { String::new() };
        }
        if let Some((_, answer)) = self.held.split_once(END_THINK) {
            self.is_over = true;
            return answer.trim_start().to_owned();
        }
        // Only the end can be the start of the closing tag.
        self.held.drain(..self.held.floor_char_boundary(self.held.len().saturating_sub(END_THINK.len())));
        String::new()
    }
}

/// Turns calls that are written in the message's text into real ones.
pub fn take_calls(message: &mut Message, tools: &[&Definition]) {
    let Some((prose, calls)) = calls_in(&message.content, tools).filter(|(_, calls)| !calls.is_empty()) else { return };
    message.content = prose.trim().to_owned();
    message.tool_calls = calls.into_iter().map(|function| ToolCall { id: String::new(), function }).collect();
}

/// The prose before the calls, and the calls. An example in an answer must not run, so JSON with no tag counts only as the
/// whole text, or as its last lines when it names a tool and is in no code block.
fn calls_in<'t>(text: &'t str, tools: &[&Definition]) -> Option<(&'t str, Vec<Function>)> {
    if let Some((prose, rest)) = split_at_tag(text, "<tool_call>", &["</tool_call>"]) {
        let mut calls = Vec::new();
        for piece in rest.split("<tool_call>") {
            let inner = piece.split("</tool_call>").next()?;
            calls.extend(in_json(inner).or_else(|| in_xml(inner)).unwrap_or_else(|| vec![broken(inner)]));
        }
        return Some((prose, calls));
    }
    if let Some((prose, rest)) = split_at_tag(text, "[TOOL_CALLS]", &["}]", "}"]) {
        let named = |piece: &str| {
            let (name, arguments) = piece.split_once("[ARGS]")?;
            Some(Function { name: name.trim().to_owned(), arguments: arguments.trim().to_owned() })
        };
        return Some((prose, in_json(rest).or_else(|| rest.split("[TOOL_CALLS]").map(named).collect())?));
    }
    let bare = text.trim().trim_start_matches("<|python_tag|>").trim_matches('`').trim_start_matches("json");
    if let Some(calls) = in_json(bare).or_else(|| in_xml(bare)) {
        return Some(("", calls));
    }
    let start = ["\n{", "\n[{", "\n<function="].iter().filter_map(|start| text.find(start)).min()?;
    let (prose, rest) = text.split_at(start);
    let calls = in_json(rest).or_else(|| in_xml(rest))?;
    let is_offered = |call: &Function| tools.iter().any(|tool| tool.name == call.name);
    calls.iter().all(is_offered).then_some((prose, calls))
}

/// A call that cannot be read does not run, and its result tells the model so.
fn broken(text: &str) -> Function {
    let name = text.split_once("\"name\"").and_then(|(_, rest)| rest.split('"').nth(1));
    Function { name: name.unwrap_or("unknown").to_owned(), arguments: format!("<tool_call>{text}") }
}

fn in_json(text: &str) -> Option<Vec<Function>> {
    let mut calls = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let value = value.ok()?;
        for call in value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice) {
            let call = call.get("function").filter(|inner| inner.is_object()).unwrap_or(call);
            let arguments = unquoted(call.get("arguments").or(call.get("parameters"))?);
            calls.push(Function { name: call["name"].as_str()?.to_owned(), arguments });
        }
    }
    Some(calls)
}

/// `<function=NAME><parameter=KEY>VALUE</parameter></function>` from Qwen, or with JSON inside from Llama.
fn in_xml(text: &str) -> Option<Vec<Function>> {
    let mut calls = Vec::new();
    for function in text.trim().strip_prefix("<function=")?.split("<function=") {
        let (name, inner) = function.trim_end().strip_suffix("</function>")?.split_once('>')?;
        let mut parameters = Map::new();
        for parameter in inner.split("<parameter=").skip(1) {
            let (key, value) = parameter.trim_end().strip_suffix("</parameter>")?.split_once('>')?;
            parameters.insert(key.to_owned(), value.trim_matches('\n').into());
        }
        let arguments =
            if parameters.is_empty() { inner.trim().to_owned() } else { Value::from(parameters).to_string() };
        calls.push(Function { name: name.to_owned(), arguments });
    }
    Some(calls)
}
