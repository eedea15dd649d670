//! Paths whose content counts as credentials.

mod home;
mod index;
mod matching;
mod names;

use std::sync::OnceLock;

pub use home::harmless_in_home;
pub(crate) use home::hidden_entry;
use index::{Entry, Index};
use matching::{HOMES, below_roots, ends_differ, in_any_case, overlaps, reaches, split};
use smallvec::SmallVec;

use crate::path::{Anchor, Location, Part};
use crate::pattern;
use crate::word_list::words_of_file;

const BUILT_IN: &str = include_str!("../../lists/protected.txt");

#[derive(Debug, Default)]
pub(crate) struct Protected {
    own: Vec<String>,
    /// The policy's files. Naming one counts, but they hold no secret that a recursive read could show.
    policy_files: Vec<String>,
    /// Built when a command first reads a file.
    index: OnceLock<Index>,
}

impl Protected {
    pub fn new(own: &[String], policy_files: Vec<String>) -> Self {
        let own = own.iter().flat_map(|path| names::as_meant(path)).collect();
        Protected { own, policy_files, index: OnceLock::new() }
    }

    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        words_of_file(BUILT_IN).chain(self.own.iter().map(String::as_str))
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(words_of_file(BUILT_IN), &self.own))
    }

    /// The protected path that reading `location` could reach.
    pub fn reached(&self, location: &Location, recursive: bool, home: Option<&str>) -> Option<&str> {
        self.reached_as_named(location, recursive, home).or_else(|| {
            // A backup is as secret as its original.
            location.parts.iter().find(|part| names::original(part.text) != part.text)?;
            let parts = location.parts.iter().map(|part| Part { text: names::original(part.text), ..*part });
            self.reached_as_named(&Location { parts: parts.collect(), ..*location }, false, home)
        })
    }

    pub fn policy_files(&self) -> &[String] {
        &self.policy_files
    }

    /// Whether the location can be one of the policy's own files.
    pub fn is_policy_file(&self, location: &Location) -> bool {
        let is_same = |file: &String| {
            let mut names = split(file);
            location.parts.iter().all(|part| names.next().is_some_and(|name| part.may_be(name)))
                && names.next().is_none()
        };
        location.anchor == Anchor::Root && self.policy_files.iter().any(is_same)
    }

    /// The last name of a policy's file that this name or glob can be.
    pub fn policy_file_named(&self, text: &str, wild: bool) -> Option<&str> {
        self.policy_files.iter().map(|file| crate::path::base_name(file)).find(|name| Part { text, wild }.may_be(name))
    }

    /// A quick test for the scan of a tree: whether some protected path starts with this name.
    pub fn may_start_with(&self, name: &str) -> bool {
        let index = self.index();
        let starts_one =
            |text| index.find(text, |entry| overlaps(Part { text, wild: false }, entry.first_name())).is_some();
        let original = names::original(name);
        starts_one(name) || original != name && starts_one(original)
    }

    /// Whether an entry of this directory could be protected whatever its own name, as one of `.aws` is. Under
    /// `/var/tmp` none could, though protected paths start with `var`.
    pub fn may_go_on_in(&self, directory: &str) -> bool {
        let index = self.index();
        let named = Location::new("", directory, false).parts;
        let originals: SmallVec<[_; 8]> =
            named.iter().map(|part| Part { text: names::original(part.text), ..*part }).collect();
        let starts_one = |parts: &[Part]| {
            let is_reached = |entry: &Entry| !entry.is_device && entry.is_reached_by(parts, true);
            parts.first().is_some_and(|first| index.find(first.text, is_reached).is_some())
        };
        [named, originals].iter().any(|parts| (0..parts.len()).filter_map(|at| parts.get(at..)).any(starts_one))
    }

    /// The protected name that a program's own pattern picks out, as `*.env` does and `*` does not.
    pub fn aimed_at(&self, pattern: &str) -> Option<&str> {
        const ORDINARY: &str =
            "README.md config.yaml ci.yml package.json Cargo.toml index.js main.py httpd.conf mysqld.cnf";
        if !pattern::is_tractable(pattern) {
            return Some("any path");
        }
        if ORDINARY.split(' ').any(|name| pattern::matches(pattern, name)) {
            return None;
        }
        let is_picked = |entry: &&Entry| match &entry.names[..] {
            [name] if entry.anchor != Anchor::Root && !ends_differ(pattern, name) => {
                ["", "0"].into_iter().any(|filling| {
                    let sample = name.replace('*', filling);
                    in_any_case(pattern, &sample, pattern::matches)
                })
            }
            _ => false,
        };
        // `*.env.local` is as plain as `.env.local`.
        let start = Some(pattern.trim_start_matches('*')).filter(|rest| rest.starts_with(".env")).unwrap_or(pattern);
        let picked = self.index().entries.iter().find(is_picked).map(|entry| &*entry.text);
        picked.or_else(|| self.reached(&Location::new("", start, true), false, None).filter(|path| *path != "any path"))
    }

    fn reached_as_named(&self, location: &Location, recursive: bool, home: Option<&str>) -> Option<&str> {
        let parts = &*location.parts;
        // Before version 5.2, bash lets a glob match `..`.
        if location.leaves_link || parts.iter().any(|part| part.wild && part.may_be("..")) {
            return Some("any path");
        }
        let index = self.index();
        let floating = (0..parts.len()).find_map(|at| index.starting_at(parts.get(at..)?));
        let from_root = if location.is_near_root() { below_roots(parts) } else { SmallVec::new() };
        let in_dev = from_root.iter().any(|parts| parts.first().is_some_and(|first| first.text == "dev"));
        if floating.is_some() || !(recursive || in_dev || parts.iter().any(|part| part.wild)) {
            return floating.map(|entry| &*entry.text);
        }
        let mut from_home: SmallVec<[_; 2]> = SmallVec::new();
        if location.anchor == Anchor::Home && location.ups == 0 {
            from_home.push(parts);
        }
        for folder in HOMES.into_iter().chain(home) {
            let inside = from_root.iter().filter(|parts| reaches(parts, split(folder), recursive));
            from_home.extend(inside.map(|parts| parts.get(split(folder).count()..).unwrap_or_default()));
        }
        let in_home = from_home.iter().find_map(|parts| index.anchored(Anchor::Home, parts, recursive));
        let found =
            in_home.or_else(|| from_root.iter().find_map(|parts| index.anchored(Anchor::Root, parts, recursive)));
        found.map(|entry| &*entry.text)
    }
}
