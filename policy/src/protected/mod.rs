//! Paths whose content counts as credentials.

mod home;
mod names;

use std::sync::OnceLock;

pub use home::harmless_in_home;
pub(crate) use home::hidden_entry;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::path::{Anchor, Location, Part};
use crate::pattern;

const BUILT_IN: &str = include_str!("../../lists/protected.txt");

/// Where the host's root appears inside containers and through `/proc`.
const ROOTS: [&str; 5] = ["host", "rootfs", "proc/*/root", "proc/*/task/*/root", "sysroot"];

#[derive(Debug, Default)]
pub(crate) struct Protected {
    own: Vec<String>,
    /// The policy's files. Naming one counts, but they hold no secret that a recursive read could show.
    policy_files: Vec<String>,
    /// Built when a command first reads a file.
    index: OnceLock<Index>,
}

#[derive(Debug, Default)]
struct Index {
    entries: Vec<Entry>,
    /// The entries that are recognised at any depth, by their first name in lower case.
    by_first_name: FxHashMap<String, Vec<usize>>,
    /// Those whose first name is a pattern, each after the text that every match starts with and ends with.
    wild: Vec<(String, String, usize)>,
}

#[derive(Debug)]
struct Entry {
    text: String,
    anchor: Anchor,
    names: Vec<String>,
    /// A built-in name that does not cover templates, public keys or code.
    has_exceptions: bool,
}

/// The words of a list that has comments.
fn words(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_ascii_whitespace)
}

impl Protected {
    pub fn new(own: &[String], policy_files: Vec<String>) -> Self {
        let own = own.iter().flat_map(|path| names::as_meant(path)).collect();
        Protected { own, policy_files, index: OnceLock::new() }
    }

    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        words(BUILT_IN).chain(self.own.iter().map(String::as_str))
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index::default();
            let built_in_count = words(BUILT_IN).count();
            for (position, text) in self.patterns().enumerate() {
                let Location { anchor, parts, .. } = Location::new("", text, false);
                let first = parts.first().map_or("*", |part| part.text);
                match pattern::is_wild(first) {
                    _ if text.starts_with("/dev/") => {}
                    true => index.wild.push((pattern::literal_prefix(first), pattern::literal_suffix(first), position)),
                    false => index.by_first_name.entry(first.to_ascii_lowercase()).or_default().push(position),
                }
                let names = parts.iter().map(|part| part.text.to_owned()).collect();
                let has_exceptions = position < built_in_count && names::has_exceptions(text);
                index.entries.push(Entry { text: text.to_owned(), anchor, names, has_exceptions });
            }
            index
        })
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
        let starts_one = |text| {
            let is_start = |first: &String| overlaps(Part { text, wild: false }, first);
            // What is below `/dev` is not in the index.
            text == "dev" || index.candidates(text).any(|entry| entry.names.first().is_none_or(is_start))
        };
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
            let mut entries = parts.first().into_iter().flat_map(|first| index.candidates(first.text));
            entries.any(|entry| reaches(parts, entry.names.iter().map(String::as_str), true))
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
            [name] if entry.anchor != Anchor::Root => ["", "0"].into_iter().any(|filling| {
                let sample = name.replace('*', filling);
                in_any_case(pattern, &sample, pattern::matches)
            }),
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
        for folder in ["root", "home/*", "Users/*"].into_iter().chain(home) {
            let inside = from_root.iter().filter(|parts| reaches(parts, split(folder), recursive));
            from_home.extend(inside.map(|parts| parts.get(split(folder).count()..).unwrap_or_default()));
        }
        let is_reached = |entry: &&Entry| {
            let views = match entry.anchor {
                Anchor::Root => &from_root[..],
                Anchor::Home => &from_home,
                Anchor::Unknown => &[],
            };
            views.iter().any(|parts| reaches(parts, entry.names.iter().map(String::as_str), recursive))
        };
        index.entries.iter().find(is_reached).map(|entry| &*entry.text)
    }
}

impl Index {
    /// The entry that starts with the first of `parts`. A glob as vague as `*` does not count as its start.
    fn starting_at(&self, parts: &[Part]) -> Option<&Entry> {
        let first = *parts.first()?;
        let is_specific = first.wild && (first.text.starts_with('.') || pattern::literal_prefix(first.text).len() > 2);
        let is_match = |entry: &&Entry| {
            let name = entry.names.first().map_or("", String::as_str);
            let is_start = match first.wild {
                false => !(entry.has_exceptions && names::is_exception(name, first.text)),
                true if name.starts_with('*') => in_any_case(name, first.text, pattern::matches),
                true => is_specific,
            };
            is_start && reaches(parts, entry.names.iter().map(String::as_str), false)
        };
        if first.wild {
            return self.entries.iter().filter(|entry| !entry.text.starts_with("/dev/")).find(is_match);
        }
        self.candidates(first.text).find(is_match)
    }

    /// The entries whose first name could be this one.
    fn candidates(&self, name: &str) -> impl Iterator<Item = &Entry> {
        let named = match name.bytes().any(|byte| byte.is_ascii_uppercase()) {
            true => self.by_first_name.get(&name.to_ascii_lowercase()),
            false => self.by_first_name.get(name),
        };
        let text = name.as_bytes();
        let is_possible = move |(start, end, _): &&(String, String, _)| {
            let is_same = |(a, b): (&u8, u8)| a.eq_ignore_ascii_case(&b);
            text.iter().rev().zip(end.bytes().rev()).all(is_same) && text.iter().zip(start.bytes()).all(is_same)
        };
        let patterns = self.wild.iter().filter(is_possible).map(|(.., position)| position);
        named.into_iter().flatten().chain(patterns).filter_map(|position| self.entries.get(*position))
    }
}

fn split(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.split('/').filter(|name| !name.is_empty())
}

/// Whether `part` can be the name that `pattern` describes. Letter case is ignored, as some file systems do.
fn overlaps(part: Part, pattern: &str) -> bool {
    if part.wild {
        (!pattern.starts_with('.') || part.text.starts_with('.'))
            && in_any_case(pattern, part.text, pattern::may_overlap)
    } else {
        part.text.eq_ignore_ascii_case(pattern) || in_any_case(pattern, part.text, pattern::matches)
    }
}

fn in_any_case(pattern: &str, text: &str, fits: fn(&str, &str) -> bool) -> bool {
    let has_capitals = || pattern.bytes().chain(text.bytes()).any(|byte| byte.is_ascii_uppercase());
    fits(pattern, text) || has_capitals() && fits(&pattern.to_ascii_lowercase(), &text.to_ascii_lowercase())
}

/// Whether the path is in the protected one, or, if `recursive`, above it.
fn reaches<'n>(parts: &[Part], mut names: impl Iterator<Item = &'n str>, recursive: bool) -> bool {
    let mut parts = parts.iter();
    names.all(|name| parts.next().map_or(recursive, |part| overlaps(*part, name)))
}

/// The path from the root, and what is left of it after each way in which it could pass through one of [`ROOTS`].
fn below_roots<'p, 'x>(parts: &'p [Part<'x>]) -> SmallVec<[&'p [Part<'x>]; 2]> {
    let mut views: SmallVec<[_; 2]> = SmallVec::from_elem(parts, 1);
    let may_be_root = |first: &Part| {
        first.wild || ["host", "rootfs", "proc", "sysroot"].iter().any(|root| first.text.eq_ignore_ascii_case(root))
    };
    let mut next = 0;
    while let Some(&view) = views.get(next) {
        for root in
            ROOTS.into_iter().filter(|root| view.first().is_some_and(may_be_root) && reaches(view, split(root), false))
        {
            let rest = view.get(split(root).count()..).unwrap_or_default();
            // Roots are at most five names long, so a view that is already known is among the last few.
            if views.iter().rev().take(32).all(|known| known.len() != rest.len()) {
                views.push(rest);
            }
        }
        next += 1;
    }
    views
}
