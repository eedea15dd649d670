//! The values of a config file, with their references to variables replaced.

use std::sync::LazyLock;

use anyhow::Result;
use regex_lite::{Captures, Regex};
use serde_json::Value;
use vetsh_policy::internal::Node;
use vetsh_proxy::worker::WorkerConfig;

use crate::template::pattern;
use crate::unquoted;

/// The text of a node with each reference replaced. `value` fails with the name of a variable that is not set.
pub fn replace_references(
    node: &Node,
    reference: &Regex,
    value: impl Fn(&Captures) -> Result<String, String>,
) -> Result<String> {
    let text = node.text()?;
    let mut missing = None;
    let replaced = reference
        .replace_all(&text, |found: &Captures| value(found).unwrap_or_else(|name| missing.insert(name).clone()));
    missing.map_or(Ok(replaced.into_owned()), |name| Err(node.error(format!("the variable {name} is not set"))))
}

/// Replaces each `{{ env.NAME }}` with what `spell` makes of the variable's name and value.
fn with_variables(node: &Node, runner: &WorkerConfig, spell: impl Fn(&str, String) -> String) -> Result<String> {
    static REFERENCE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{\{\s*env\.(\w+)\s*\}\}"));
    replace_references(node, &REFERENCE, |found| {
        let name = &found[1];
        runner.variable(name).map(|value| spell(name, value)).ok_or_else(|| name.to_owned())
    })
}

/// The text of a node, with the values of the variables that it refers to.
pub fn text(node: &Node, runner: &WorkerConfig) -> Result<String> {
    with_variables(node, runner, |_, value| value)
}

/// Shell text, in which a variable stays one.
pub(super) fn code(node: &Node, runner: &WorkerConfig) -> Result<String> {
    with_variables(node, runner, |name, _| format!("${{{name}}}"))
}

/// Any YAML as JSON, with the values that HolmesGPT's parser gives it, and with variables replaced in its texts.
pub fn to_json(node: &Node, runner: &WorkerConfig) -> Result<Value> {
    as_written(&node.in_yaml_1_1()?, runner)
}

/// As [`to_json`], where a word such as `no` or `0755` stays text.
pub(super) fn as_written(node: &Node, runner: &WorkerConfig) -> Result<Value> {
    match node.value {
        serde_yaml::Value::String(_) => text(node, runner).map(Value::from),
        serde_yaml::Value::Sequence(_) => node.children().iter().map(|(_, item)| as_written(item, runner)).collect(),
        serde_yaml::Value::Mapping(_) => {
            let mut map = serde_json::Map::new();
            for (key, item) in node.children() {
                map.insert(unquoted(&serde_json::to_value(key)?), as_written(&item, runner)?);
            }
            Ok(map.into())
        }
        // JSON would have a null for it.
        serde_yaml::Value::Number(number) if !number.is_finite() => {
            Ok(number.as_f64().unwrap_or(f64::NAN).to_string().into())
        }
        serde_yaml::Value::Tagged(tagged) => Err(node.error(format!("the tag {} means nothing here", tagged.tag))),
        other => Ok(serde_json::to_value(other)?),
    }
}
