//! The values that a policy file's keys take, and how each is checked.

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::decision::Decision;
use crate::facts::{Facts, When};
use crate::rules::Matching;

pub(super) fn expected<E: de::Error>(what: &str) -> E {
    E::invalid_value(Unexpected::Other("another value"), &what)
}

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

/// An entry of `allow`, `ask` or `deny`: a prefix, or a map with `prefix`, `exact` or `pattern`.
#[derive(Clone, Debug, Default)]
pub struct RuleEntry {
    /// The rule's words, quoted as in bash.
    pub text: String,
    /// How they are compared with a command.
    pub matching: Matching,
    /// What verdicts say about it.
    pub reason: Option<String>,
    /// Why it stays in spite of what lint says.
    pub acknowledged: Option<String>,
    /// What it allows is not contained.
    pub is_outside: bool,
    /// It holds only where these facts do.
    pub when: When,
    /// It does not hold where these do.
    pub unless: When,
    /// The name of its file.
    pub file: Arc<str>,
}

#[derive(Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, extend("oneOf" = [{"required": ["prefix"]}, {"required": ["exact"]}, {"required": ["pattern"]}]))]
struct RuleMap {
    /// The start of a command.
    #[serde(skip_serializing_if = "Option::is_none")]
    prefix: Option<String>,
    /// A whole command.
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<String>,
    /// A command's words, in which `*` stands for any text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<String>,
    /// What verdicts say about the rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// Why the rule stays in spite of what lint says of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    acknowledged: Option<String>,
    /// What this allow rule covers runs outside the workspace's sandbox, even if it runs the workspace's code.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    outside: bool,
    /// The rule holds only where each of these facts matches.
    #[serde(skip_serializing_if = "When::is_empty")]
    when: When,
    /// The rule does not hold where each of these facts matches.
    #[serde(skip_serializing_if = "When::is_empty")]
    unless: When,
}

struct RuleVisitor;

impl<'de> Visitor<'de> for RuleVisitor {
    type Value = RuleEntry;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("text; put it in quotes")
    }

    fn visit_str<E: de::Error>(self, prefix: &str) -> Result<RuleEntry, E> {
        Ok(RuleEntry { text: prefix.to_owned(), ..RuleEntry::default() })
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<RuleEntry, A::Error> {
        let RuleMap { prefix, exact, pattern, reason, acknowledged, outside, when, unless } =
            RuleMap::deserialize(MapAccessDeserializer::new(map))?;
        let (text, matching) = match (prefix, exact, pattern) {
            (Some(text), None, None) => (text, Matching::Prefix),
            (None, Some(text), None) => (text, Matching::Exact),
            (None, None, Some(text)) => (text, Matching::Pattern),
            (None, None, None) => return Err(de::Error::custom("this rule has no `prefix`, `exact` or `pattern`")),
            _ => return Err(de::Error::custom("a rule takes only one of `prefix`, `exact` and `pattern`")),
        };
        Ok(RuleEntry {
            text,
            matching,
            reason,
            acknowledged,
            is_outside: outside,
            when,
            unless,
            ..RuleEntry::default()
        })
    }
}

impl<'de> Deserialize<'de> for RuleEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RuleVisitor)
    }
}

impl Serialize for RuleEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = Some(self.text.clone());
        let notes = RuleMap {
            reason: self.reason.clone(),
            acknowledged: self.acknowledged.clone(),
            outside: self.is_outside,
            when: self.when.clone(),
            unless: self.unless.clone(),
            ..RuleMap::default()
        };
        match self.matching {
            Matching::Prefix if notes == RuleMap::default() => serializer.serialize_str(&self.text),
            Matching::Prefix => RuleMap { prefix: text, ..notes }.serialize(serializer),
            Matching::Exact => RuleMap { exact: text, ..notes }.serialize(serializer),
            Matching::Pattern => RuleMap { pattern: text, ..notes }.serialize(serializer),
        }
    }
}

impl JsonSchema for RuleEntry {
    fn schema_name() -> Cow<'static, str> {
        "Rule".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "string"}, generator.subschema_for::<RuleMap>()]})
    }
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

struct ProtectedPath(String);

impl<'de> Deserialize<'de> for ProtectedPath {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let path = String::deserialize(deserializer)?;
        let names_other_home = path.starts_with('~') && path != "~" && !path.starts_with("~/");
        let is_unclear = path.contains('$') || path.split('/').any(|name| name == ".." || name == "**");
        if path.trim().is_empty() || names_other_home || is_unclear {
            return Err(expected("a path such as `/srv/keys`, `~/.vault` or `*.pem`, with no `$`, `..` or `**`"));
        }
        Ok(ProtectedPath(path))
    }
}

pub(super) fn protected_paths<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(Vec::deserialize(deserializer)?.into_iter().map(|ProtectedPath(path)| path).collect())
}

struct Variable(String);

impl<'de> Deserialize<'de> for Variable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let start = name.strip_suffix('*').unwrap_or(&name);
        if name.is_empty() || !start.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Err(expected("the name of a variable, which may end in `*`"));
        }
        Ok(Variable(name))
    }
}

pub(super) fn variables<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(Vec::deserialize(deserializer)?.into_iter().map(|Variable(name)| name).collect())
}
