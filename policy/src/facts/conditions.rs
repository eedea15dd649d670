//! A rule's `when` and `unless`: how they are written, and whether they hold.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Basis, Fact, Value};
use crate::pattern;

/// The value of `when` or `unless`. It is met if each fact in it matches one of its patterns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct When(BTreeMap<Fact, Vec<String>>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conditions {
    pub when: When,
    pub unless: When,
}

/// Whether a rule's conditions hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Truth {
    Yes,
    /// With a fact that says so.
    No(Fact),
    /// With a fact that is not known, and why it is not.
    Unknown(Fact, &'static str),
}

impl When {
    /// Adds a pattern for a fact, in which `*` stands for any text.
    #[must_use]
    pub fn with(mut self, fact: Fact, pattern: impl Into<String>) -> Self {
        let mut pattern = pattern.into();
        if fact == Fact::Host {
            pattern = pattern.trim_end_matches('.').to_ascii_lowercase();
        }
        self.0.entry(fact).or_default().push(pattern);
        self
    }

    /// Whether it tests nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Fact, &[String])> {
        self.0.iter().map(|(fact, patterns)| (*fact, &patterns[..]))
    }

    /// Where a fact has several values, `needs_all` says whether each must match, or only one. A loose value counts
    /// only if it gives the answer that refuses, which is the one that `needs_all` makes the easier.
    fn is_met<'v>(&self, needs_all: bool, value_of: &impl Fn(Fact) -> Value<'v>) -> Truth {
        let mut truth = Truth::Yes;
        for (&fact, patterns) in &self.0 {
            let (values, basis) = match value_of(fact) {
                Value::Known(values, basis) => (values, basis),
                Value::Absent => return Truth::No(fact),
                Value::Unknown(why) => {
                    truth = Truth::Unknown(fact, why);
                    continue;
                }
            };
            let matches = |value: &Cow<str>| patterns.iter().any(|pattern| pattern::matches(pattern, value));
            let is_met = if needs_all { values.iter().all(matches) } else { values.iter().any(matches) };
            if basis == Basis::LooseSetting && is_met == needs_all {
                truth =
                    Truth::Unknown(fact, "another program starts this one, so vetsh cannot hold it to the current one");
            } else if !is_met {
                return Truth::No(fact);
            }
        }
        truth
    }
}

impl Conditions {
    pub fn is_empty(&self) -> bool {
        self.when.is_empty() && self.unless.is_empty()
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.when.0.keys().chain(self.unless.0.keys()).copied()
    }

    /// An allow rule must hold for all that a command names, and a deny or ask rule for any of it.
    pub fn hold<'v>(&self, is_allow: bool, value_of: impl Fn(Fact) -> Value<'v>) -> Truth {
        let when = self.when.is_met(is_allow, &value_of);
        let Some(&excepted) = self.unless.0.keys().next().filter(|_| !matches!(when, Truth::No(_))) else {
            return when;
        };
        match self.unless.is_met(!is_allow, &value_of) {
            Truth::Yes => Truth::No(excepted),
            Truth::No(_) => when,
            unknown @ Truth::Unknown(..) => unknown,
        }
    }
}

impl fmt::Display for When {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (index, (fact, patterns)) in self.0.iter().enumerate() {
            formatter.write_str(if index == 0 { "the " } else { " and the " })?;
            formatter.write_str(fact.name())?;
            for (index, pattern) in patterns.iter().enumerate() {
                formatter.write_str(if index == 0 { " is `" } else { "` or `" })?;
                formatter.write_str(pattern)?;
            }
            formatter.write_str("`")?;
        }
        Ok(())
    }
}

/// With a space in front, so that it can follow a rule whether or not it is empty.
impl fmt::Display for Conditions {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if !self.when.is_empty() {
            write!(formatter, " when {}", self.when)?;
        }
        if !self.unless.is_empty() {
            write!(formatter, " unless {}", self.unless)?;
        }
        Ok(())
    }
}

const KEYS: &[&str] = &["context", "namespace", "profile", "host", "branch", "caller"];
const PATTERNS: &str = "a name, or a list of names, in which `*` stands for any text";

struct Key(Fact);

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Fact::named(&name).map(Key).ok_or_else(|| de::Error::unknown_field(&name, KEYS))
    }
}

struct Patterns(Vec<String>);

impl<'de> Visitor<'de> for Patterns {
    type Value = Patterns;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(PATTERNS)
    }

    fn visit_str<E: de::Error>(mut self, pattern: &str) -> Result<Self, E> {
        // `a, b` is a list that lacks its brackets, and would match nothing.
        let is_name = !pattern.is_empty() && pattern.trim() == pattern && !pattern.contains([',', '|']);
        if !is_name || !pattern::is_tractable(pattern) {
            return Err(E::invalid_value(de::Unexpected::Str(pattern), &PATTERNS));
        }
        self.0.push(pattern.to_owned());
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(pattern) = items.next_element::<String>()? {
            self = self.visit_str(&pattern)?;
        }
        if self.0.is_empty() {
            return Err(de::Error::invalid_value(de::Unexpected::Seq, &PATTERNS));
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Patterns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Patterns(Vec::new()))
    }
}

impl<'de> Visitor<'de> for When {
    type Value = When;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a map with at least one fact, such as `{context: 'prod-*'}`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Key(fact), Patterns(patterns))) = map.next_entry()? {
            for pattern in patterns {
                self = self.with(fact, pattern);
            }
        }
        // With its facts commented out, an allow rule would hold everywhere.
        if self.is_empty() {
            return Err(de::Error::invalid_value(de::Unexpected::Map, &self));
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for When {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(When::default())
    }
}

impl JsonSchema for When {
    fn schema_name() -> Cow<'static, str> {
        "When".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let name = json_schema!({"type": "string"});
        json_schema!({
            "type": "object",
            "minProperties": 1,
            "propertyNames": {"enum": KEYS},
            "additionalProperties": {"anyOf": [name, {"type": "array", "items": name, "minItems": 1}]},
        })
    }
}
