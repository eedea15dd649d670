//! The result of an MCP tool, as a model is sent it.

use anyhow::{Result, bail};
use serde_json::{Map, Value, json};

/// An error keeps all that a success would.
pub fn of(reply: &Value) -> Result<Value> {
    let mut texts = Vec::new();
    let mut images = Vec::new();
    let mut resources = Vec::new();
    for block in reply["content"].as_array().into_iter().flatten() {
        match block["type"].as_str().unwrap_or_default() {
            "text" => texts.extend(block["text"].as_str()),
            // A model is sent only text.
            "image" | "audio" => images.push(json!({"mimeType": block["mimeType"], "note": "not shown"})),
            "resource" | "resource_link" => resources.push(resource(block.get("resource").unwrap_or(block))),
            _ => {}
        }
    }
    let text = texts.join("\n");
    let data = &reply["structuredContent"];
    // A server is asked to repeat its data as text.
    let is_repeated = !data.is_null() && serde_json::from_str::<Value>(&text).is_ok_and(|parsed| parsed == *data);
    let text = Some(text).filter(|text| !text.is_empty() && !is_repeated);
    let mut parts = Map::new();
    for (name, part) in
        [("text", text.into()), ("data", data.clone()), ("images", images.into()), ("resources", resources.into())]
    {
        if !part.is_null() && part != json!([]) {
            parts.insert(name.into(), part);
        }
    }
    if reply["isError"] == true {
        let text = parts.shift_remove("text");
        let text = text.as_ref().and_then(Value::as_str).unwrap_or("the tool failed");
        bail!(if parts.is_empty() { text.to_owned() } else { format!("{text}\n{}", Value::from(parts)) });
    }
    Ok(if parts.is_empty() { Value::Null } else { parts.into() })
}

fn resource(given: &Value) -> Value {
    let mut shown = json!({"uri": given["uri"], "mimeType": given["mimeType"], "text": given["text"]});
    for key in ["name", "title", "description", "size"] {
        if !given[key].is_null() {
            shown[key] = given[key].clone();
        }
    }
    if !given["blob"].is_null() {
        shown["note"] = "its bytes are not shown".into();
    }
    shown
}
