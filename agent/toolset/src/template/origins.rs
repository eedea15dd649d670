//! Whose text a printed value may be, and the values of the model's that are refused for where they stand.
//!
//! Filters can change a value on its way, so a value counts as the model's unless it is shown to be the operator's.

use anyhow::{Result, bail};
use serde_json::Value;

use super::excerpt;
use super::hazards::Hazard;
use super::places::Placeholder;
use crate::Arguments;

/// The texts that one call's values can come from.
pub struct Origins<'o> {
    source: &'o str,
    /// All the texts in the model's arguments.
    pub given: Vec<String>,
    /// Defaults, choices and `config`.
    own: &'o Arguments,
    /// All the texts in those, and the values of the template's variables.
    own_texts: Vec<String>,
}

impl<'o> Origins<'o> {
    pub fn new(
        source: &'o str,
        given: &Arguments,
        own: &'o Arguments,
        variables: impl Iterator<Item = String>,
    ) -> Self {
        let mut origins = Origins { source, given: Vec::new(), own, own_texts: variables.collect() };
        for value in given.values() {
            collect_texts(value, &mut origins.given);
        }
        for value in own.values() {
            collect_texts(value, &mut origins.own_texts);
        }
        origins
    }

    fn is_given(&self, value: &str) -> bool {
        self.given.iter().any(|text| text.contains(value))
    }

    /// Whether the template has this text in quotes, as in `{{ '-A' if all }}`.
    fn is_literal(&self, value: &str) -> bool {
        ['"', '\''].iter().any(|quote| self.source.contains(&format!("{quote}{value}{quote}")))
    }

    pub fn is_operators(&self, value: &str) -> bool {
        !self.is_given(value) && (self.is_literal(value) || self.own_texts.iter().any(|own| own == value))
    }

    /// Whether the model can have put no code in it. A number holds none.
    pub fn is_harmless(&self, value: &str) -> bool {
        let is_number = value.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        self.given.is_empty() || is_number || self.is_operators(value)
    }

    pub fn refuse_flag(&self, skeleton: &str, place: &Placeholder, value: &str) -> Result<()> {
        let before = skeleton[..place.range.start].trim_end_matches(['"', '\'']);
        let last_word = before.split_whitespace().last().unwrap_or_default();
        // As in `grep -- -x` and `--tail -1`.
        let is_operand = last_word == "--" || last_word.starts_with('-') && value.parse::<f64>().is_ok();
        if !place.starts_word || !value.starts_with('-') || is_operand {
            return Ok(());
        }
        let is_own = self.own.values().any(|own| own == value);
        let is_given = self.is_given(value);
        let model_wrote_dash = self.given.iter().any(|text| text.trim_start().starts_with('-'));
        // The template's own `{{ '-A' if all }}` is meant as a flag.
        let may_be_models = model_wrote_dash && !self.is_literal(value) && (is_given || !is_own);
        if may_be_models || is_given && !is_own {
            bail!("the value `{}` would be read as a flag", excerpt(value));
        }
        Ok(())
    }

    pub fn refuse_code(&self, place: &Placeholder, value: &str, encoded: &str) -> Result<()> {
        let overlaps = |text: &String| !text.is_empty() && (value.contains(text) || text.contains(value));
        let is_unexplained = !self.given.is_empty() && !self.source.contains(value);
        if !self.given.iter().any(overlaps) && !is_unexplained {
            return Ok(());
        }
        // Encoding leaves an inert value inert, and may take the spaces out of one that would be split.
        refuse_if_active(place, if place.hazard == Some(Hazard::Split) { encoded } else { value })
    }
}

fn collect_texts(value: &Value, texts: &mut Vec<String>) {
    match value {
        Value::String(text) => texts.push(text.clone()),
        Value::Array(items) => {
            for item in items {
                collect_texts(item, texts);
            }
        }
        Value::Object(map) => {
            texts.extend(map.keys().cloned());
            for item in map.values() {
                collect_texts(item, texts);
            }
        }
        other => texts.push(other.to_string()),
    }
}

/// Refuses a value that would be more than data where it stands.
fn refuse_if_active(place: &Placeholder, value: &str) -> Result<()> {
    let shown = excerpt(value);
    let is_made_of = |more: &str| value.chars().all(|c| c.is_ascii_alphanumeric() || more.contains(c));
    match place.hazard {
        Some(Hazard::Arithmetic(what)) if !value.trim_start_matches('-').chars().all(|c| c.is_ascii_digit()) => {
            bail!("the value `{shown}` stands in {what}, where only a whole number is safe")
        }
        Some(Hazard::Code(what)) if !is_made_of("_-.,:/@+") => {
            bail!("the value `{shown}` stands in {what}, where only letters, digits and `_-.,:/@+` are safe")
        }
        Some(Hazard::Split) if value.contains(|c: char| c.is_whitespace() || "*?[".contains(c)) => {
            bail!("the value `{shown}` would be split or expanded, as the script does not quote its variable")
        }
        Some(Hazard::FileRead) if value.contains("..") => {
            bail!("the value `{shown}` names a file, so it may not hold `..`")
        }
        Some(Hazard::FileName) if !is_made_of("_-.,:@+") || value.starts_with('.') => {
            bail!("the value `{shown}` names a file that is written, so it must be a plain name")
        }
        _ => Ok(()),
    }
}
