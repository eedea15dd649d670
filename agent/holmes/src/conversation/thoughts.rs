//! What a provider needs back with a message of its own: reasoning and signatures, as they came.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The keys under which providers put reasoning that can be read. The rest is names, signatures and ciphertext.
const READABLE: [&str; 6] = ["text", "thinking", "think", "reasoning", "reasoning_content", "summary"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Thoughts {
    /// No other model, and no other API, is sent them.
    pub model: String,
    /// A digest of the request that they answered, if their signatures hold only after that very request.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub context: Option<String>,
    pub parts: Vec<Part>,
}

/// One block of a reply. Text and calls are in the message, so theirs only keep their place and the provider's fields.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Thought(Value),
    Text { length: usize, fields: Map<String, Value> },
    Call { fields: Map<String, Value> },
}

impl Thoughts {
    pub fn readable(&self) -> Vec<&str> {
        let mut texts = Vec::new();
        for part in &self.parts {
            if let Part::Thought(thought) = part {
                add_readable("", thought, &mut texts);
            }
        }
        texts
    }
}

fn add_readable<'v>(key: &str, value: &'v Value, texts: &mut Vec<&'v str>) {
    match value {
        Value::String(text) if READABLE.contains(&key) => texts.push(text),
        Value::Array(items) => {
            for item in items {
                add_readable(key, item, texts);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                add_readable(key, field, texts);
            }
        }
        _ => {}
    }
}
