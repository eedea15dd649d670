//! Program specs: how each program reads its arguments, and what they do.
//!
//! A spec is YAML (`source`), which `compile` checks and turns into one part for each command (`model`). The build
//! script does that for the built-in specs, and the parts are decoded only when a command meets them, so start-up does
//! not grow with the number of specs. A policy's own specs take the same way when it is built.

mod compile;
mod model;
mod notation;
mod source;

use std::borrow::Cow;
use std::sync::OnceLock;

pub use model::Dialect;
pub use model::Needs;
pub(crate) use model::{
    About, Child, Command, Concern, Condition, Effect, FactFile, FactSource, Flag, Input, Language, Name, Operands,
    Patterns, Query, Role, RoleKind, Style, Takes, Test, Walk, flag_bit,
};
use model::{Examples, Header};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use crate::pattern;

include!(concat!(env!("OUT_DIR"), "/specs.rs"));
static DATA: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/specs.bin"));
static BUILT_IN: [OnceLock<Box<Spec>>; COUNT] = [const { OnceLock::new() }; COUNT];

/// A compiled spec. Its parts are decoded on first use.
#[derive(Debug)]
pub(crate) struct Spec {
    header: Header,
    bytes: Cow<'static, [u8]>,
    body_start: usize,
    commands: Box<[OnceLock<Box<Command>>]>,
    about: OnceLock<About>,
}

impl Spec {
    fn open(bytes: Cow<'static, [u8]>) -> Self {
        let (header, body) = postcard::take_from_bytes::<Header>(&bytes).unwrap_or_default();
        let commands = header.ends.iter().map(|_| OnceLock::new()).collect();
        Spec { body_start: bytes.len() - body.len(), header, bytes, commands, about: OnceLock::new() }
    }

    /// We wrote these bytes, so they decode. If not, the default knows nothing and allows nothing.
    fn decode<T: DeserializeOwned + Default>(&self, part: usize) -> T {
        let end_of = |part| self.header.ends.get(part).map_or(0, |end: &u32| *end as usize);
        let start = self.body_start + part.checked_sub(1).map_or(0, end_of);
        postcard::from_bytes(self.bytes.get(start..).unwrap_or_default()).unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        &self.header.name
    }

    pub fn prints_credentials(&self) -> bool {
        self.header.prints_credentials
    }

    pub fn about(&self) -> &About {
        self.about.get_or_init(|| self.decode(self.header.ends.len().saturating_sub(2)))
    }

    pub fn examples(&self) -> Examples {
        self.decode(self.header.ends.len().saturating_sub(1))
    }

    pub fn root(&self) -> Option<&Command> {
        self.command(self.header.root)
    }

    pub fn command(&self, part: u32) -> Option<&Command> {
        let part = part as usize;
        Some(self.commands.get(part)?.get_or_init(|| self.decode(part)))
    }
}

impl Command {
    /// The subcommand that `word` names, and whether it matched a pattern.
    pub fn child(&self, word: &str) -> Option<(&Child, bool)> {
        let lower = self.syntax.ignore_case.then(|| word.to_ascii_lowercase());
        let word = lower.as_deref().unwrap_or(word);
        let by_pattern = || self.patterns.iter().find(|(pattern, _)| pattern::matches(pattern, word));
        self.children.get(word).map(|child| (child, false)).or_else(|| by_pattern().map(|(_, child)| (child, true)))
    }
}

/// The built-in specs, and the user's in front of them.
#[derive(Debug, Default)]
pub(crate) struct Specs {
    own: Vec<Spec>,
    positions: FxHashMap<Name, usize>,
}

pub(crate) fn built_in(name: &str) -> Option<&'static Spec> {
    built_in_at(position(name)?)
}

/// The names of the built-in specs, with their aliases.
pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> {
    NAMES.split(' ')
}

fn built_in_at(index: usize) -> Option<&'static Spec> {
    let [start, end, _] = *RANGES.get(index)?;
    Some(BUILT_IN.get(index)?.get_or_init(|| Box::new(Spec::open(DATA.get(start..end).unwrap_or_default().into()))))
}

fn built_in_source(name: &str) -> Option<&'static str> {
    let [_, start, end] = *RANGES.get(position(name)?)?;
    str::from_utf8(DATA.get(start..end)?).ok()
}

impl Specs {
    /// Compiles the user's specs, which may build on each other and on the built-in ones.
    /// An error comes with the index of its text.
    pub fn with(texts: &[&str]) -> Result<Self, (usize, String)> {
        let mut specs = Specs::default();
        let mut library = source::Library::new(built_in_source);
        for (index, text) in texts.iter().enumerate() {
            library.add(text).map_err(|problem| (index, problem))?;
        }
        for (index, text) in texts.iter().enumerate() {
            let (about, bytes) = compile::compile(text, &mut library).map_err(|problem| (index, problem))?;
            for name in about.names {
                if specs.positions.insert(name.clone(), index).is_some() {
                    return Err((index, format!("another of the policy's specs also describes `{name}`")));
                }
            }
            specs.own.push(Spec::open(bytes.into()));
        }
        Ok(specs)
    }

    pub fn get(&self, name: &str) -> Option<&Spec> {
        match self.positions.get(name) {
            Some(index) => self.own.get(*index),
            None => built_in(name),
        }
    }

    pub fn own(&self) -> &[Spec] {
        &self.own
    }

    pub fn all(&self) -> impl Iterator<Item = &Spec> {
        let built_in = (0..COUNT).filter_map(|index| -> Option<&Spec> { built_in_at(index) });
        built_in.filter(|spec| !self.positions.contains_key(spec.name())).chain(&self.own)
    }

    /// The variables that some spec gives a meaning. A final `*` matches any ending.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        let own = self.own.iter().flat_map(|spec| spec.about().env_uses.iter().chain(&spec.about().env_unsafe));
        VARIABLES.split(' ').chain(own.map(|name| &**name))
    }
}
