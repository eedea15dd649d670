//! An entry of `allow`, `ask` or `deny`, which is written as text or as a map.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::facts::When;
use crate::rules::Matching;
use crate::yaml::Node;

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

/// The rules among a policy's keys, as they stand in its file.
pub(super) fn rule_nodes<'d>(keys: &Node<'d>) -> impl Iterator<Item = Node<'d>> {
    let lists = ["allow", "ask", "deny"].into_iter().filter_map(|key| keys.get(key));
    lists.filter(|list| list.value.is_sequence()).filter_map(|list| list.items().ok()).flatten()
}

pub(super) fn prefix_of<'d>(rule: &Node<'d>) -> Option<&'d str> {
    ["prefix", "exact", "pattern"].iter().find_map(|key| rule.get(key)).map_or(rule.value, |text| text.value).as_str()
}
