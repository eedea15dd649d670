//! Holds a model's arguments to a tool's schema.

use serde_json::{Map, Value};

pub type Arguments = Map<String, Value>;

pub const TYPES: [&str; 6] = ["string", "integer", "number", "boolean", "array", "object"];

/// The arguments, each of its type. A null is an argument left out.
pub fn check(schema: &Value, given: &Value) -> Result<Arguments, String> {
    let given = given.as_object().ok_or("the arguments are not a JSON object")?;
    refuse_unknown(schema, given)?;
    let mut checked = Arguments::new();
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        let is_required = schema["required"].as_array().is_some_and(|required| required.iter().any(|it| it == name));
        match given.get(name).filter(|value| !value.is_null()) {
            Some(value) => {
                let value = fit(property, value).map_err(|what| format!("`{name}` must be {what}"))?;
                checked.insert(name.clone(), value);
            }
            None if is_required => return Err(format!("`{name}` is required")),
            None => {}
        }
    }
    Ok(checked)
}

/// Passed over, an argument such as `end` for `end_time` would give wrong data as a success.
fn refuse_unknown(schema: &Value, given: &Arguments) -> Result<(), String> {
    let known: Vec<_> = schema["properties"].as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect();
    let unknown = given.iter().find(|(name, value)| !value.is_null() && !known.contains(&name.as_str()));
    let Some((name, _)) = unknown else { return Ok(()) };
    let advice =
        if known.is_empty() { "it takes none".into() } else { format!("the arguments are {}", known.join(", ")) };
    Err(format!("there is no argument `{name}`; {advice}"))
}

/// For a schema that another program wrote, and will enforce: mends only what models commonly get wrong.
pub fn mend(schema: &Value, given: &Value) -> Result<Arguments, String> {
    let mut mended = given.as_object().ok_or("the arguments are not a JSON object")?.clone();
    mended.retain(|name, value| !value.is_null() || takes("null", &schema["properties"][name]));
    for (name, value) in &mut mended {
        let property = &schema["properties"][name];
        if let Some(decoded) =
            value.as_str().filter(|_| !takes("string", property)).and_then(|text| decoded(text, property))
        {
            *value = decoded;
        }
        match (property["type"].as_str(), &*value) {
            (Some("object"), Value::Object(_)) => *value = mend(property, value)?.into(),
            (Some("string"), Value::Number(_)) | (Some("integer" | "number" | "boolean"), _) => {
                *value = fit(property, value).map_err(|what| format!("`{name}` must be {what}"))?
            }
            _ => {}
        }
    }
    let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    required.find(|name| !mended.contains_key(*name)).map_or(Ok(mended), |name| Err(format!("`{name}` is required")))
}

/// Models often send a list or an object as JSON text.
fn decoded(text: &str, property: &Value) -> Option<Value> {
    let value: Value = serde_json::from_str(text).ok()?;
    let is_object = takes("object", property) || property.to_string().contains("\"$ref\"");
    (value.is_array() && takes("array", property) || value.is_object() && is_object).then_some(value)
}

fn takes(kind: &str, property: &Value) -> bool {
    let mut choices = ["anyOf", "oneOf"].into_iter().filter_map(|key| property[key].as_array()).flatten();
    property["type"] == kind
        || property["type"].as_array().is_some_and(|kinds| kinds.contains(&kind.into()))
        || choices.any(|choice| takes(kind, choice))
}

/// The value in the type that is wanted, or else what it must be. Models often quote a number, or leave one unquoted.
pub(crate) fn fit(property: &Value, value: &Value) -> Result<Value, String> {
    if let Some(choices) = property["anyOf"].as_array() {
        let fitted = choices.iter().find_map(|choice| fit(choice, value).ok());
        return fitted.ok_or_else(|| format!("one of {}", property["anyOf"]));
    }
    let kind = property["type"].as_str().unwrap_or("string");
    let parsed = value.as_str().filter(|_| kind != "string").and_then(|text| serde_json::from_str(text).ok());
    let value = match (kind, parsed.as_ref().unwrap_or(value)) {
        // As text, `false` would be true in a condition.
        ("string", Value::Bool(truth)) if property["enum"].is_null() => (*truth).into(),
        ("string", value @ (Value::Number(_) | Value::Bool(_))) => value.to_string().into(),
        ("string", value @ Value::String(_))
        | ("number", value @ Value::Number(_))
        | ("boolean", value @ Value::Bool(_)) => value.clone(),
        ("integer", Value::Number(number)) if number.is_i64() => number.clone().into(),
        ("integer", Value::Number(number))
            if number.as_f64().is_some_and(|it| it.fract() == 0.0 && it.abs() < 1e15) =>
        {
            (number.as_f64().unwrap_or_default() as i64).into()
        }
        ("array", Value::Array(items)) => {
            let each = items
                .iter()
                .map(|item| fit(&property["items"], item).map_err(|what| format!("a list, each item {what}")));
            each.collect::<Result<_, _>>()?
        }
        ("object", value @ Value::Object(_)) if property["properties"].is_object() => {
            check(property, value).map_err(|problem| format!("an object in which {problem}"))?.into()
        }
        ("object", value @ Value::Object(_)) => value.clone(),
        _ => return Err(format!("of the type {kind}")),
    };
    match property["enum"].as_array() {
        Some(choices) if !choices.contains(&value) => Err(format!("one of {}", property["enum"])),
        _ => Ok(value),
    }
}
