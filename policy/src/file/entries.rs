//! The values that a policy file's keys take, and how each is checked.

use std::path::PathBuf;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::checks::{checked_list, expected, names_other_home};
use crate::decision::Decision;
use crate::facts::Facts;

/// The verdict on an unsafe argument.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum UnsafeArguments {
    /// The command does not run.
    #[default]
    Deny,
    /// A person may approve it.
    Ask,
}

/// The verdict on a subshell or a substitution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Subshells {
    /// The command does not run.
    #[default]
    Deny,
    /// A person may approve it.
    Ask,
}

/// Whether reads are confined by the kernel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(transform = or_false)]
pub enum SandboxMode {
    /// As far as the kernel can.
    #[default]
    Auto,
    /// Nothing runs on a kernel that cannot confine it.
    Required,
    /// Nothing is confined.
    Off,
}

impl SandboxMode {
    pub(super) fn strictness(self) -> u8 {
        match self {
            SandboxMode::Off => 0,
            SandboxMode::Auto => 1,
            SandboxMode::Required => 2,
        }
    }
}

fn or_false(schema: &mut Schema) {
    *schema = json_schema!({"anyOf": [schema, {"const": false}]});
}

/// An entry of `tests`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a map with `command` and `expect`")]
pub struct Test {
    /// What is judged. It is never run.
    pub command: String,
    /// The decision that it must get.
    pub expect: Decision,
    /// What holds where the command's own arguments are silent.
    #[serde(default, skip_serializing_if = "Facts::is_empty")]
    pub facts: Facts,
    /// The name of its file.
    #[serde(skip)]
    pub file: Arc<str>,
}

/// An entry of `mask`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(into = "SecretMap")]
#[schemars(with = "SecretMap")]
pub struct Secret {
    /// Where its value is.
    pub source: SecretSource,
    /// The name in its placeholder.
    pub label: Option<String>,
}

/// Where the value of a [`Secret`] is.
#[derive(Clone, Debug)]
pub enum SecretSource {
    /// In this variable of the environment.
    Variable(String),
    /// In this file.
    File(PathBuf),
    /// This is the value.
    Text(String),
}

impl Secret {
    /// A shorter value would be masked in too many places where it is no secret.
    pub const MIN_BYTES: usize = 3;
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename = "Secret")]
#[schemars(extend("oneOf" = [{"required": ["env"]}, {"required": ["file"]}, {"required": ["text"]}]))]
struct SecretMap {
    /// A variable that holds the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    env: Option<String>,
    /// A file that holds the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<PathBuf>,
    /// The value itself.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "secret_text")]
    #[schemars(length(min = Secret::MIN_BYTES))]
    text: Option<String>,
    /// The name in its placeholder.
    #[serde(skip_serializing_if = "Option::is_none", rename = "as")]
    label: Option<String>,
}

fn secret_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let text = Option::<String>::deserialize(deserializer)?;
    if text.as_ref().is_some_and(|text| text.len() < Secret::MIN_BYTES) {
        return Err(expected(&format!("{} bytes or more", Secret::MIN_BYTES)));
    }
    Ok(text)
}

impl<'de> Deserialize<'de> for Secret {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SecretMap { env, file, text, label } = SecretMap::deserialize(deserializer)?;
        let source = match (env, file, text) {
            (Some(name), None, None) => SecretSource::Variable(name),
            (None, Some(path), None) => SecretSource::File(path),
            (None, None, Some(text)) => SecretSource::Text(text),
            _ => return Err(expected("a map with one of `env`, `file` and `text`")),
        };
        Ok(Secret { source, label })
    }
}

impl From<Secret> for SecretMap {
    fn from(Secret { source, label }: Secret) -> Self {
        let labelled = SecretMap { label, ..SecretMap::default() };
        match source {
            SecretSource::Variable(name) => SecretMap { env: Some(name), ..labelled },
            SecretSource::File(path) => SecretMap { file: Some(path), ..labelled },
            SecretSource::Text(text) => SecretMap { text: Some(text), ..labelled },
        }
    }
}

/// A log that `audit_log` asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AuditLog {
    /// The one in the user's state directory.
    Default,
    /// This file.
    File(PathBuf),
}

pub(super) fn read_audit_log<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<AuditLog>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "`audit_log` must be a path, or off")]
    enum Written {
        Switch(bool),
        Text(String),
    }
    let text = match Option::deserialize(deserializer)? {
        None => return Ok(None),
        Some(Written::Switch(is_on)) => is_on.to_string(),
        Some(Written::Text(text)) => text,
    };
    Ok(Some(match crate::yaml::switch_named(&text) {
        Some(true) => vec![AuditLog::Default],
        Some(false) => Vec::new(),
        None => vec![AuditLog::File(text.into())],
    }))
}

/// One file can name only one log, so this writes the first.
pub(super) fn write_audit_log<S: Serializer>(logs: &Option<Vec<AuditLog>>, serializer: S) -> Result<S::Ok, S::Error> {
    match logs.as_deref() {
        None => serializer.serialize_none(),
        Some([]) => serializer.serialize_str("off"),
        Some([AuditLog::Default, ..]) => serializer.serialize_str("on"),
        Some([AuditLog::File(path), ..]) => serializer.serialize_str(&path.to_string_lossy()),
    }
}

pub(super) fn audit_log_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": ["string", "boolean", "null"]})
}

pub(super) fn protected_paths<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    checked_list(deserializer, |path| {
        let is_unclear = path.contains('$') || path.split('/').any(|name| name == ".." || name == "**");
        if path.trim().is_empty() || names_other_home(path) || is_unclear {
            return Err("a path such as `/srv/keys`, `~/.vault` or `*.pem`, with no `$`, `..` or `**`");
        }
        Ok(())
    })
}

pub(super) fn variables<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    checked_list(deserializer, |name| {
        let start = name.strip_suffix('*').unwrap_or(name);
        if name.is_empty() || !start.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Err("the name of a variable, which may end in `*`");
        }
        Ok(())
    })
}
