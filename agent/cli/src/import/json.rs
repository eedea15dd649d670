//! Settings files: JSON, with the comments and last commas that people leave in them.

use anyhow::Result;
use jsonc_parser::ParseOptions;
use serde_json::Value;

use crate::jsonc::JSON_WITH_COMMENTS;

const SYNTAX: ParseOptions = ParseOptions { allow_trailing_commas: true, ..JSON_WITH_COMMENTS };

pub fn parse(text: &str) -> Result<Value> {
    Ok(jsonc_parser::parse_to_serde_value(text, &SYNTAX)?)
}

/// Objects are joined, with each key in its first place. Any other value replaces the earlier one.
pub fn merge(earlier: &mut Value, later: Value) {
    match (earlier, later) {
        (_, Value::Null) => {}
        (Value::Object(earlier), Value::Object(later)) => {
            for (key, value) in later {
                merge(earlier.entry(key).or_insert(Value::Null), value);
            }
        }
        (earlier, later) => *earlier = later,
    }
}

/// The texts in the list `section.key`. It may be missing.
pub fn texts<'v>(settings: &'v Value, section: &str, key: &str) -> Result<Vec<&'v str>> {
    let texts = match &settings[section][key] {
        Value::Null => Some(Vec::new()),
        Value::Array(items) => items.iter().map(Value::as_str).collect(),
        _ => None,
    };
    texts.ok_or_else(|| anyhow::anyhow!("`{section}.{key}` must be a list of strings"))
}
