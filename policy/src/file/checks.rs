//! Checks on values as they are read, which is when an error can still be given its line.

use std::fmt;

use schemars::Schema;
use serde::de::{self, DeserializeSeed, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

/// The error for a value that is not `what` it must be.
pub(super) fn expected<E: de::Error>(what: &str) -> E {
    E::invalid_value(Unexpected::Other("another value"), &what)
}

/// Reads a list of texts. For a wrong entry, `check` says what it must be.
pub(super) fn checked_list<'de, D: Deserializer<'de>>(deserializer: D, check: Check) -> Result<Vec<String>, D::Error> {
    deserializer.deserialize_seq(Checked(check))
}

type Check = fn(&str) -> Result<(), &'static str>;

/// As a visitor it reads the list, and as a seed one entry.
#[derive(Clone, Copy)]
struct Checked(Check);

impl<'de> Visitor<'de> for Checked {
    type Value = Vec<String>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<String>, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = list.next_element_seed(self)? {
            entries.push(entry);
        }
        Ok(entries)
    }
}

impl<'de> DeserializeSeed<'de> for Checked {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        let entry = String::deserialize(deserializer)?;
        self.0(&entry).map_err(expected)?;
        Ok(entry)
    }
}

/// As `~alice/notes` does.
pub(super) fn names_other_home(path: &str) -> bool {
    path.starts_with('~') && path != "~" && !path.starts_with("~/")
}

/// A key with nothing after it, as when all its entries are commented out, is an empty list.
pub(super) fn let_lists_be_null(schema: &mut Schema) {
    let Some(properties) = schema.get_mut("properties").and_then(|all| all.as_object_mut()) else { return };
    for kind in properties.values_mut().filter_map(|property| property.get_mut("type")) {
        if kind == "array" || kind == "object" {
            *kind = vec![kind.take(), "null".into()].into();
        }
    }
}
