//! The protected paths, arranged so that a name meets only the few that could start with it.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::matching::{in_any_case, reaches};
use super::names;
use crate::char_set::CharSet;
use crate::path::{Anchor, Location, Part};
use crate::pattern;

#[derive(Debug, Default)]
pub(super) struct Index {
    pub entries: Vec<Entry>,
    /// The positions of the entries whose first name is plain, by its [`outline`].
    plain: FxHashMap<u64, SmallVec<[usize; 2]>>,
    /// Those whose first name has wildcards or escapes, each after the characters that a match must have.
    wild: Vec<(CharSet, usize)>,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub text: Cow<'static, str>,
    pub anchor: Anchor,
    pub names: SmallVec<[Cow<'static, str>; 2]>,
    /// It is below `/dev`, and so is not recognised at any other depth.
    pub is_device: bool,
    /// A built-in name that does not cover templates, public keys or code.
    has_exceptions: bool,
}

impl Entry {
    pub fn is_reached_by(&self, parts: &[Part], recursive: bool) -> bool {
        reaches(parts, self.names.iter().map(|name| &**name), recursive)
    }

    pub fn first_name(&self) -> &str {
        self.names.first().map_or("*", |name| name)
    }
}

/// The same for a name in any letter case, and different for most other names.
fn outline(name: &str) -> u64 {
    let bytes = name.as_bytes();
    let at = |index: usize| bytes.get(index).map_or(0, |byte| u64::from(byte | 0x20));
    (bytes.len() as u64) << 24 | at(1) << 16 | at(bytes.len() / 2) << 8 | at(bytes.len().saturating_sub(1))
}

impl Index {
    pub fn new(built_in: impl Iterator<Item = &'static str>, own: &[String]) -> Self {
        const USUAL_COUNT: usize = 400;
        let mut index = Index::default();
        index.entries.reserve(USUAL_COUNT);
        index.plain.reserve(USUAL_COUNT / 2);
        for text in built_in {
            index.add(text, names::has_exceptions(text), Cow::Borrowed);
        }
        for text in own {
            index.add(text, false, |text| text.to_owned().into());
        }
        index
    }

    fn add<'t>(&mut self, text: &'t str, has_exceptions: bool, keep: impl Fn(&'t str) -> Cow<'static, str>) {
        let Location { anchor, parts, .. } = Location::new("", text, false);
        let names = parts.iter().map(|part| keep(part.text)).collect();
        let entry = Entry { text: keep(text), anchor, names, is_device: text.starts_with("/dev/"), has_exceptions };
        let (first, position) = (entry.first_name(), self.entries.len());
        if pattern::has_syntax(first) {
            self.wild.push((CharSet::needed_by(first), position));
        } else {
            self.plain.entry(outline(first)).or_default().push(position);
        }
        self.entries.push(entry);
    }

    /// The first entry that passes the test, of those whose first name could be this one. The plain ones come first.
    #[inline]
    pub fn find(&self, name: &str, mut test: impl FnMut(&Entry) -> bool) -> Option<&Entry> {
        let mut passing = |position: &usize| self.entries.get(*position).filter(|entry| test(entry));
        if let Some(found) = self.plain.get(&outline(name)).and_then(|all| all.iter().find_map(&mut passing)) {
            return Some(found);
        }
        let held = CharSet::of(name);
        self.wild.iter().filter(|(needed, _)| held.covers(*needed)).find_map(|(_, position)| passing(position))
    }

    /// The entry that starts with the first of `parts`. A glob as vague as `*` does not count as its start.
    pub fn starting_at(&self, parts: &[Part]) -> Option<&Entry> {
        let first = *parts.first()?;
        if !first.wild {
            return self.find(first.text, |entry| {
                let is_exception = || entry.has_exceptions && names::is_exception(entry.first_name(), first.text);
                !entry.is_device && entry.is_reached_by(parts, false) && !is_exception()
            });
        }
        let is_specific = first.text.starts_with('.') || pattern::literal_prefix(first.text).len() > 2;
        self.entries.iter().find(|entry| {
            let is_start = match entry.names.first() {
                Some(name) if name.starts_with('*') => in_any_case(name, first.text, pattern::matches),
                _ => is_specific,
            };
            is_start && !entry.is_device && entry.is_reached_by(parts, false)
        })
    }

    /// The entry with this anchor that the path is in or, if `recursive`, above.
    pub fn anchored(&self, anchor: Anchor, parts: &[Part], recursive: bool) -> Option<&Entry> {
        let is_reached = |entry: &Entry| entry.anchor == anchor && entry.is_reached_by(parts, recursive);
        match parts.first() {
            Some(first) if !first.wild => self.find(first.text, is_reached),
            _ => self.entries.iter().find(|entry| is_reached(entry)),
        }
    }
}
