//! Google's `streamGenerateContent`, at AI Studio and at Vertex.

use serde_json::{Value, json};

use super::{Refusal, Script, Seen, Turn, event_stream, halves, items, only_keys, require, signature, text, tool};
use crate::support::model::{Request, Step};

const CONFIG: &str = "temperature topP topK maxOutputTokens stopSequences seed thinkingConfig";

pub(super) fn answer(request: &Request, script: Script) -> Result<Step, Refusal> {
    // Google takes each name in two spellings, and LiteLLM uses the other for these.
    let other = regex_lite::Regex::new(r#""(system|function)_([icrd])(nstruction|all|esponse|eclarations)":"#).unwrap();
    let respelled = |name: &regex_lite::Captures| format!("\"{}{}{}\":", &name[1], name[2].to_uppercase(), &name[3]);
    let body: &Value = &serde_json::from_str(&other.replace_all(&request.text, respelled)).unwrap();
    only_keys(body, "contents systemInstruction tools toolConfig generationConfig safetySettings")?;
    let has_levels = request.path().contains("gemini-3");
    if let Some(config) = body.get("generationConfig") {
        only_keys(config, CONFIG)?;
        require(
            has_levels || config["thinkingConfig"]["thinkingLevel"].is_null(),
            "Thinking level is not supported for this model.",
        )?;
    }
    let mut seen = Seen::default();
    for definition in items(&body["tools"][0]["functionDeclarations"]) {
        only_keys(definition, "name description parameters parametersJsonSchema")?;
        seen.tools.push(tool(
            &definition["name"],
            definition.get("parameters").unwrap_or(&definition["parametersJsonSchema"]),
        )?);
    }
    let mut called = Vec::new();
    let mut last_role = "";
    for content in items(&body["contents"]) {
        let parts = items(&content["parts"]);
        require(!parts.is_empty(), "contents.parts must not be empty")?;
        for part in parts {
            only_keys(part, "text thought thoughtSignature functionCall functionResponse")?;
            require(
                part["text"] != "" || parts.len() > 1 || part["thoughtSignature"].is_string(),
                "it must have a text parameter",
            )?;
        }
        let responses: Vec<_> = parts.iter().filter_map(|part| part.get("functionResponse")).collect();
        let names: Vec<_> = responses.iter().map(|response| (&response["name"], &response["id"])).collect();
        require(names == called, "the number of function response parts must equal the number of function call parts")?;
        for response in responses {
            require(response["response"].is_object(), "functionResponse is malformed")?;
            seen.results.push(text(&response["response"]["output"]).to_owned());
        }
        let calls: Vec<_> = parts.iter().filter(|part| part["functionCall"].is_object()).collect();
        called = calls.iter().map(|part| (&part["functionCall"]["name"], &part["functionCall"]["id"])).collect();
        if let Some(first) = calls.first() {
            require(
                last_role == "user",
                "a function call turn must come immediately after a user or function response turn",
            )?;
            let is_own = first["thoughtSignature"] == signature(first["functionCall"]["args"].to_string());
            let is_excused = first["thoughtSignature"] == "skip_thought_signature_validator";
            require(is_own || is_excused || !has_levels, "Function call is missing a thought_signature")?;
            seen.thoughts += usize::from(is_own);
        }
        last_role = text(&content["role"]);
    }
    require(last_role == "user", "the request must end with a user role")?;
    Ok(stream(&script(seen)?))
}

pub fn stream(turn: &Turn) -> Step {
    let mut parts = Vec::from(halves(&turn.text).map(|half| json!({"text": half})));
    for (index, [_, name, arguments]) in turn.calls.iter().enumerate() {
        let arguments: Value = serde_json::from_str(arguments).unwrap();
        parts.push(json!({"functionCall": {"name": name, "args": arguments}}));
        if index == 0 && !turn.thought.is_empty() {
            parts[2]["thoughtSignature"] = signature(arguments.to_string()).into();
        }
    }
    if turn.calls.is_empty() && !turn.thought.is_empty() {
        parts.push(json!({"text": "", "thoughtSignature": signature(&turn.text)}));
    }
    let mut chunks: Vec<_> =
        parts.iter().map(|part| json!({"candidates": [{"content": {"role": "model", "parts": [part]}}]})).collect();
    let last = chunks.last_mut().unwrap();
    last["candidates"][0]["finishReason"] = "STOP".into();
    last["usageMetadata"] = json!({"promptTokenCount": 100, "candidatesTokenCount": 5, "thoughtsTokenCount": 2});
    event_stream(chunks.iter().map(|chunk| format!("data: {chunk}\r\n\r\n")).collect())
}
