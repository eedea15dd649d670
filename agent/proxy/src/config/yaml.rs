//! YAML documents whose errors name the file, the line and the cause.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;

use anyhow::{Error, Result, anyhow};
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, IgnoredAny, MapAccess, SeqAccess, VariantAccess};
use serde_yaml::Value;
use vetsh_policy::internal::nearest;

/// How far aliases may make a document grow, in nodes and bytes of text.
const ALIAS_ALLOWANCE: usize = 1 << 20;
const MAX_DEPTH: usize = 64;

pub struct Document {
    pub name: String,
    text: String,
    pub value: Value,
}

impl Document {
    pub fn read(path: &std::path::Path) -> Result<Self> {
        Document::parse(path.display().to_string(), crate::text::read(path)?)
    }

    pub fn parse(name: String, text: String) -> Result<Self> {
        match refuse_bombs(&text).and_then(|()| {
            let mut value: Value = serde_yaml::from_str(&text)?;
            value.apply_merge()?;
            Ok(value)
        }) {
            Ok(value) => Ok(Document { name, text, value }),
            // The parser does not say where a duplicate key is.
            Err(error) if error.to_string().contains("duplicate entry") => {
                Err(anyhow!("{name}: {}", weigh(&text).err().unwrap_or(error)))
            }
            // Nor does it name the very start of a file.
            Err(error)
                if error.to_string().starts_with("found character") && !error.to_string().contains("at line") =>
            {
                Err(anyhow!("{name}:1:1: {error}"))
            }
            Err(error) => Err(anyhow!("{name}: {error}")),
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node { document: self, value: &self.value, path: Vec::new() }
    }
}

/// Refuses a text that is small but would take long to parse, or fill memory.
pub fn refuse_bombs(text: &str) -> Result<()> {
    // The scanner is quadratic in the depth of brackets, and reads the whole text before it counts them.
    if let Some(line) = too_deep(text) {
        return Err(anyhow!("brackets nest more than {MAX_DEPTH} deep at line {line}"));
    }
    if text.contains('&') && text.contains('*') {
        weigh(text)?;
    }
    Ok(())
}

fn weigh(text: &str) -> Result<()> {
    let left = Cell::new(2 * text.len() + ALIAS_ALLOWANCE);
    Ok(Weigh(&left).deserialize(serde_yaml::Deserializer::from_str(text))?)
}

/// Counts brackets in quotes too, so it waits for far more of them than any real file leaves open.
fn too_deep(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let at = text.bytes().position(|byte| {
        depth = match byte {
            b'[' | b'{' => depth + 1,
            b']' | b'}' => depth.saturating_sub(1),
            _ => depth,
        };
        depth > 16 * MAX_DEPTH
    })?;
    Some(text.as_bytes()[..at].iter().filter(|byte| **byte == b'\n').count() + 1)
}

#[derive(Clone, Copy)]
enum Step<'d> {
    Key(&'d str),
    Index(usize),
}

/// A value, and the way to it.
#[derive(Clone)]
pub struct Node<'d> {
    document: &'d Document,
    pub value: &'d Value,
    path: Vec<Step<'d>>,
}

impl<'d> Node<'d> {
    fn child(&self, step: Step<'d>, value: &'d Value) -> Self {
        Node { document: self.document, value, path: self.path.iter().copied().chain([step]).collect() }
    }

    /// `FILE:LINE:COLUMN`. A value that a merge key brought in has the place of the map that it was merged into.
    pub fn place(&self) -> String {
        let Document { name, text, .. } = self.document;
        let location = (0..=self.path.len()).rev().find_map(|depth| {
            Locate(&self.path[..depth]).deserialize(serde_yaml::Deserializer::from_str(text)).err()?.location()
        });
        location.map_or_else(|| name.clone(), |at| format!("{name}:{}:{}", at.line(), at.column()))
    }

    pub fn error(&self, cause: impl fmt::Display) -> Error {
        anyhow!("{}: {cause}", self.place())
    }

    pub fn expected(&self, what: &str) -> Error {
        match self.path.last() {
            Some(Step::Key(key)) => self.error(format!("`{key}` must be {what}")),
            Some(Step::Index(_)) => self.error(format!("this entry must be {what}")),
            None => self.error(format!("the file must be {what}")),
        }
    }

    pub fn get(&self, key: &'d str) -> Option<Self> {
        Some(self.child(Step::Key(key), self.value.get(key)?))
    }

    /// The entries of a map whose keys are names, in the order written.
    pub fn named(&self) -> Result<Vec<(&'d str, Self)>> {
        if !self.value.is_null() && !self.value.is_mapping() {
            return Err(self.expected("a map of names and values"));
        }
        let entry = |(key, value): (&'d Value, &'d Value)| {
            let key = key.as_str().ok_or_else(|| self.error("a key in this map is not text"))?;
            Ok((key, self.child(Step::Key(key), value)))
        };
        self.value.as_mapping().into_iter().flatten().map(entry).collect()
    }

    /// As [`Node::entries`], but a key that is not known is only a warning.
    pub fn known_entries(
        &self,
        known: &[&'static str],
        warnings: &mut Vec<String>,
    ) -> Result<Vec<(&'static str, Self)>> {
        self.sorted_entries(known, |node, problem| {
            warnings.push(format!("{}: ignoring the {problem}", node.place()));
            Ok(())
        })
    }

    /// For a map whose other keys are not ours to judge: a mistyped `key` must still not vanish.
    pub fn refuse_slip_for(&self, key: &str) -> Result<()> {
        let keys = self.value.as_mapping().into_iter().flat_map(|map| map.keys()).filter_map(Value::as_str);
        let slip = keys.filter(|given| *given != key).find(|given| nearest(given, [key]).is_some());
        match slip.and_then(|slip| Some((slip, self.get(slip)?))) {
            Some((slip, node)) => Err(node.error(format!("unknown key `{slip}`; did you mean `{key}`?"))),
            None => Ok(()),
        }
    }

    /// Whether the file has this text on one line, apart from quoting.
    pub fn is_written_as(&self, text: &str) -> bool {
        let around_dash = text.split(['\'', '"', '\\']).find(|piece| piece.contains(" - "));
        around_dash.is_none_or(|piece| self.document.text.contains(piece))
    }

    /// The entries of a map that have a value, by their spelling in `known`. Letter case does not matter.
    pub fn entries(&self, known: &[&'static str]) -> Result<Vec<(&'static str, Self)>> {
        self.sorted_entries(known, |node, problem| Err(node.error(problem)))
    }

    fn sorted_entries(
        &self,
        known: &[&'static str],
        mut on_unknown: impl FnMut(&Self, String) -> Result<()>,
    ) -> Result<Vec<(&'static str, Self)>> {
        let mut entries: Vec<(&str, Self)> = Vec::new();
        for (key, node) in self.named()? {
            let Some(name) = known.iter().find(|name| name.eq_ignore_ascii_case(key)) else {
                on_unknown(&node, format!("unknown key `{key}`; {}", hint(key, known)))?;
                continue;
            };
            if entries.iter().any(|(other, _)| other == name) {
                return Err(node.error(format!("the key `{name}` is given twice")));
            }
            entries.push((name, node));
        }
        entries.retain(|(_, node)| !node.value.is_null());
        Ok(entries)
    }

    /// The entries of a list, but for empty ones.
    pub fn items(&self) -> Result<impl Iterator<Item = Self>> {
        let items = self.value.as_sequence().ok_or_else(|| self.expected("a list"))?.iter().enumerate();
        Ok(items.filter(|(_, value)| !value.is_null()).map(|(index, value)| self.child(Step::Index(index), value)))
    }

    pub fn text(&self) -> Result<String> {
        match self.value {
            Value::String(text) => Ok(text.clone()),
            // `true` and `false` are programs too.
            Value::Bool(word) => Ok(word.to_string()),
            _ => Err(self.expected("text; put it in quotes")),
        }
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.text().unwrap_or_default();
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        let names = || choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
        found.map(|(_, value)| *value).ok_or_else(|| self.expected(&format!("one of {}", names())))
    }

    pub fn switch(&self) -> Result<bool> {
        self.choice(&[("true", true), ("false", false), ("yes", true), ("no", false), ("on", true), ("off", false)])
    }

    pub fn positive(&self) -> Result<u32> {
        let number = self.value.as_u64().or_else(|| self.value.as_str()?.parse().ok());
        let number = number.and_then(|number| u32::try_from(number).ok());
        number.filter(|number| *number > 0).ok_or_else(|| self.expected("a whole number from 1 to 4294967295"))
    }
}

fn hint(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.len() > 20 => "see the manual for the keys".into(),
        None => format!("the keys are {}", known.join(", ")),
    }
}

/// Fails at the end of a path, since the parser gives places only with errors.
struct Locate<'p>(&'p [Step<'p>]);

impl<'de> DeserializeSeed<'de> for Locate<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> de::Visitor<'de> for Locate<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the place")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Some((Step::Key(wanted), rest)) = self.0.split_first() else { return Err(de::Error::custom("here")) };
        let is_wanted =
            |key: &str| if key == *wanted && rest.is_empty() { Err("here".into()) } else { Ok(key == *wanted) };
        while let Some(is_wanted) = map.next_key_seed(Key(is_wanted))? {
            if is_wanted { map.next_value_seed(Locate(rest))? } else { map.next_value::<IgnoredAny>().map(drop)? }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Some((Step::Index(wanted), rest)) = self.0.split_first() else { return Err(de::Error::custom("here")) };
        (0..*wanted).try_for_each(|_| list.next_element::<IgnoredAny>().map(drop))?;
        list.next_element_seed(Locate(rest))?;
        while list.next_element::<IgnoredAny>()?.is_some() {}
        Ok(())
    }
}

/// Looks at a key while the parser stands on it, so that an error has its place.
struct Key<F>(F);

impl<'de, T, F: FnOnce(&str) -> Result<T, String>> DeserializeSeed<'de> for Key<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> Result<T, String>> de::Visitor<'_> for Key<F> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<T, E> {
        self.0(key).map_err(E::custom)
    }
}

/// Follows every alias without keeping anything, and fails when its allowance is spent.
#[derive(Clone, Copy)]
struct Weigh<'l>(&'l Cell<usize>);

impl Weigh<'_> {
    fn spend<E: de::Error>(self, amount: usize) -> Result<(), E> {
        let left = self.0.get().checked_sub(amount).ok_or_else(|| E::custom("aliases make the file too large"))?;
        self.0.set(left);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Weigh<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.spend(1)?;
        deserializer.deserialize_any(self)
    }
}

macro_rules! weightless {
    ($($method:ident($($value:ty)?))*) => {
        $(fn $method<E: de::Error>(self $(, _: $value)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> de::Visitor<'de> for Weigh<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    weightless!(visit_unit() visit_none() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64));

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.spend(text.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut seen = HashSet::new();
        let mut is_new = |key: &str| match seen.insert(key.to_owned()) {
            true => Ok(key.len()),
            false => Err(format!("the key `{key}` is given twice")),
        };
        while let Some(length) = map.next_key_seed(Key(&mut is_new))? {
            self.spend(length)?;
            map.next_value_seed(self)?;
        }
        Ok(())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        tagged.variant_seed(self)?.1.newtype_variant_seed(self)
    }
}
