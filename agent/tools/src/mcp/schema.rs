//! Makes another program's schema one that every model API takes. One that is refused would fail every request.
//!
//! The schema that comes out may allow more than the one that went in. The server still enforces its own.

use std::collections::HashMap;

use serde_json::{Map, Value, json};
use vetsh_toolset::Arguments;
use vetsh_toolset::schema::TYPES;

const COMBINERS: [&str; 3] = ["allOf", "anyOf", "oneOf"];
/// The keywords whose value is a map of schemas, and those whose value is one schema.
const MAPS: [&str; 5] = ["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];
const SINGLES: [&str; 8] = ["items", "additionalProperties", "propertyNames", "contains", "not", "if", "then", "else"];
/// OpenAI or Anthropic refuses each of these at the top.
const NOT_AT_THE_TOP: [&str; 10] = ["allOf", "anyOf", "oneOf", "$ref", "enum", "const", "not", "if", "then", "else"];
/// How many branches and references are followed in all, since references can form a circle.
const MAX_BRANCHES: usize = 200;
const MAX_NAME: usize = 64;

pub struct Portable {
    pub schema: Value,
    pub names: Names,
}

/// The server's own name for each parameter that has been given another.
#[derive(Clone, Default)]
pub struct Names(HashMap<String, String>);

impl Names {
    pub fn restore(&self, arguments: Arguments) -> Arguments {
        arguments.into_iter().map(|(name, value)| (self.0.get(&name).cloned().unwrap_or(name), value)).collect()
    }
}

pub fn portable(given: &Value) -> Portable {
    let mut schema = if given.is_object() { given.clone() } else { json!({}) };
    mend(&mut schema);
    let Parameters { mut properties, mut required } = parameters(&schema, &schema, &mut { MAX_BRANCHES });
    // Gemini refuses a required parameter that is not defined.
    for name in &required {
        properties.entry(name).or_insert(json!({}));
    }
    let names = rename(&mut properties, &mut required);
    let mut top = schema.as_object().cloned().unwrap_or_default();
    if COMBINERS.iter().any(|key| top.contains_key(*key)) {
        top.shift_remove("additionalProperties");
    }
    top.retain(|key, _| !NOT_AT_THE_TOP.contains(&key.as_str()) && key != "$schema");
    top.insert("type".into(), "object".into());
    top.insert("properties".into(), properties.into());
    if !required.is_empty() {
        top.insert("required".into(), required.into());
    }
    let mut portable = top.into();
    mend_references(&mut portable, &schema);
    Portable { schema: portable, names }
}

/// Gemini refuses a reference that leads nowhere. What one led to in the `earlier` schema moves to `$defs`.
fn mend_references(schema: &mut Value, earlier: &Value) {
    let now = schema.clone();
    let mut moved = Vec::new();
    redirect(schema, &now, earlier, &mut moved);
    // What is moved can have such references too.
    let mut index = 0;
    while let Some(mut definition) = moved.get(index).and_then(|path| earlier.pointer(path)).cloned() {
        redirect(&mut definition, &now, earlier, &mut moved);
        schema["$defs"][format!("moved{index}")] = definition;
        index += 1;
    }
}

/// Points each reference that `now` lacks at its place in `moved`, or takes it out.
fn redirect(value: &mut Value, now: &Value, earlier: &Value, moved: &mut Vec<String>) {
    if let Value::Object(keys) = value
        && let Some(reference) = keys.get("$ref").and_then(Value::as_str)
    {
        match reference.strip_prefix('#').map(crate::provider::http::decoded) {
            Some(path) if now.pointer(&path).is_some() => {}
            Some(path) if earlier.pointer(&path).is_some_and(Value::is_object) && moved.len() < MAX_BRANCHES => {
                let index = moved.iter().position(|other| *other == path).unwrap_or(moved.len());
                if index == moved.len() {
                    moved.push(path);
                }
                keys.insert("$ref".into(), format!("#/$defs/moved{index}").into());
            }
            _ => _ = keys.shift_remove("$ref"),
        }
    }
    let inner: Vec<_> = match value {
        Value::Object(keys) => keys.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    for value in inner {
        redirect(value, now, earlier, moved);
    }
}

/// Mends what is missing, what is from an older draft, and what is not JSON Schema at all.
fn mend(schema: &mut Value) {
    let Value::Object(keys) = schema else { return };
    let is_type = |kind: &Value| kind.as_str().is_some_and(|kind| kind == "null" || TYPES.contains(&kind));
    keys.retain(|key, value| match key.as_str() {
        "type" => {
            is_type(value) || value.as_array().is_some_and(|kinds| !kinds.is_empty() && kinds.iter().all(is_type))
        }
        "required" | "enum" | "examples" | "allOf" | "anyOf" | "oneOf" => {
            value.as_array().is_some_and(|it| !it.is_empty())
        }
        "exclusiveMinimum" | "exclusiveMaximum" | "minimum" | "maximum" => value.is_number(),
        "default" | "const" => true,
        key if MAPS.contains(&key) => value.is_object(),
        _ => !value.is_null(),
    });
    if let Some(tuple) = keys.get_mut("items").filter(|items| items.is_array()) {
        *tuple = json!({"anyOf": tuple.take()});
    }
    let kinds =
        keys.get("type").map_or(&[][..], |kind| kind.as_array().map_or(std::slice::from_ref(kind), Vec::as_slice));
    if kinds.contains(&"array".into()) {
        keys.entry("items").or_insert(json!({}));
    }
    for (key, value) in keys {
        let inner: Vec<&mut Value> = match value {
            Value::Object(schemas) if MAPS.contains(&key.as_str()) => schemas.values_mut().collect(),
            Value::Array(schemas) if COMBINERS.contains(&key.as_str()) || key == "prefixItems" => {
                schemas.iter_mut().collect()
            }
            value => {
                if SINGLES.contains(&key.as_str()) {
                    mend(value);
                }
                continue;
            }
        };
        for schema in inner {
            if !schema.is_object() {
                *schema = json!({});
            }
            mend(schema);
        }
    }
}

#[derive(Default)]
struct Parameters {
    properties: Map<String, Value>,
    required: Vec<String>,
}

/// Those of the schema and of all its branches. Of alternatives, only what each requires is required.
fn parameters(schema: &Value, root: &Value, branches_left: &mut usize) -> Parameters {
    let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let mut all = Parameters {
        properties: schema["properties"].as_object().cloned().unwrap_or_default(),
        required: required.map(str::to_owned).collect(),
    };
    let own = all.properties.clone();
    let referred = schema["$ref"].as_str().and_then(|path| root.pointer(path.strip_prefix('#')?));
    let listed = |key| schema[key].as_array().map_or(&[][..], Vec::as_slice);
    let each = referred.into_iter().chain(listed("allOf")).map(std::slice::from_ref);
    for alternatives in each.chain([listed("anyOf"), listed("oneOf")]) {
        let mut common: Option<Vec<String>> = None;
        for alternative in alternatives {
            let Some(left) = branches_left.checked_sub(1) else { return all };
            *branches_left = left;
            let branch = parameters(alternative, root, branches_left);
            common.get_or_insert_with(|| branch.required.clone()).retain(|name| branch.required.contains(name));
            for (name, property) in branch.properties.into_iter().filter(|(name, _)| !own.contains_key(name)) {
                widen(all.properties.entry(name).or_insert(property.clone()), property);
            }
        }
        all.required.extend(common.unwrap_or_default());
    }
    let mut seen = std::collections::HashSet::new();
    all.required.retain(|name| seen.insert(name.clone()));
    all
}

/// Has a parameter take what another branch says of it too.
fn widen(property: &mut Value, other: Value) {
    if *property == other {
        return;
    }
    match property.as_object_mut().filter(|keys| keys.len() == 1).and_then(|keys| keys.get_mut("anyOf")?.as_array_mut())
    {
        Some(choices) if choices.contains(&other) => {}
        Some(choices) => choices.push(other),
        None => *property = json!({"anyOf": [property.take(), other]}),
    }
}

/// Anthropic refuses a parameter with a name such as `$filter` or `ids[]`.
fn rename(properties: &mut Map<String, Value>, required: &mut [String]) -> Names {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
    let is_odd = |name: &&String| !(1..=MAX_NAME).contains(&name.len()) || !name.chars().all(is_plain);
    let odd: Vec<_> = properties.keys().filter(is_odd).cloned().collect();
    let mut renamed = HashMap::new();
    for name in odd {
        let stem = format!("{:.56}", name.replace(|c| !is_plain(c), "_"));
        let mut plain = stem.clone();
        for number in renamed.len().. {
            if !plain.is_empty() && !properties.contains_key(&plain) {
                break;
            }
            plain = format!("{stem}{number}");
        }
        let property = properties.swap_remove(&name).unwrap_or_default();
        properties.insert(plain.clone(), property);
        renamed.insert(name, plain);
    }
    for name in required {
        if let Some(plain) = renamed.get(name) {
            name.clone_from(plain);
        }
    }
    Names(renamed.into_iter().map(|(name, plain)| (plain, name)).collect())
}
