//! A spec as it is written, and the reuse of one command by another.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};

use super::model::{Effect, Examples, FactSources, Input, Role, Server};
use super::notation;

const MAX_LIKE_CHAIN: usize = 16;

/// A program or one of its commands.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Source {
    pub name: String,
    pub aliases: String,
    pub summary: String,
    pub source: String,
    pub groups: BTreeMap<String, Rc<Group>>,
    pub env: Env,
    pub keys: String,
    pub caches: String,
    pub loads: String,
    pub secrets: Vec<String>,
    pub server: Option<Server>,
    pub facts: Option<FactSources>,
    pub examples: Examples,
    pub like: Option<String>,
    pub same_as: Option<String>,
    pub also: String,
    pub input: Option<Input>,
    pub walk: Option<String>,
    pub local: Option<bool>,
    pub copies: Option<bool>,
    pub effect: Option<Effect>,
    pub syntax: Option<String>,
    pub needs: Option<String>,
    pub operands: Option<String>,
    pub flags: Rc<Entries<Role, String>>,
    pub when: Rc<Vec<When>>,
    #[serde(rename = "use")]
    pub uses: String,
    pub global: Rc<Group>,
    pub commands: Entries<String, Rc<Source>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Group {
    pub flags: Rc<Entries<Role, String>>,
    pub when: Rc<Vec<When>>,
    #[serde(rename = "use")]
    pub uses: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Env {
    pub uses: String,
    #[serde(rename = "unsafe")]
    pub unsafe_names: String,
    pub safe: String,
    pub sets: String,
    pub caches: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct When {
    pub flag: String,
    pub no_flag: String,
    pub value: String,
    pub not_value: String,
    pub operand: String,
    pub not_operand: String,
    pub no_operand: String,
    pub selects: String,
    pub argument: String,
    pub effect: Option<Effect>,
    pub operands: Option<String>,
    pub adds: Option<Role>,
    pub local: Option<bool>,
    pub why: String,
    pub instead: String,
    pub also: String,
    pub walk: String,
}

/// A map in the order written. A second entry for a key is kept, where a map would silently drop the first.
pub(crate) struct Entries<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Entries(Vec::new())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Entries<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Collect<K, V>(PhantomData<(K, V)>);
        impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Collect<K, V> {
            type Value = Entries<K, V>;
            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a map")
            }
            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
            }
        }
        deserializer.deserialize_map(Collect(PhantomData))
    }
}

/// A command as written, with the spec in which its groups are looked up.
#[derive(Clone)]
pub(crate) struct Located {
    pub command: Rc<Source>,
    pub spec: Rc<Source>,
}

/// A command with `like` and `use` applied. In each list, later entries win.
#[derive(Default)]
pub(crate) struct Merged {
    pub effect: Option<Effect>,
    pub syntax: Option<String>,
    pub needs: Option<String>,
    pub input: Option<Input>,
    pub walk: Option<String>,
    pub operands: Option<String>,
    pub is_local: Option<bool>,
    pub copies: Option<bool>,
    pub local: Vec<Rc<Group>>,
    pub global: Vec<Rc<Group>>,
    /// The spellings of each subcommand, the canonical one first.
    pub children: Vec<(Vec<String>, Located)>,
}

/// The specs that `like` and `use` can name.
pub(crate) struct Library<F> {
    text_of: F,
    parsed: BTreeMap<String, Rc<Source>>,
}

impl<'t, F: Fn(&str) -> Option<&'t str>> Library<F> {
    pub fn new(text_of: F) -> Self {
        Library { text_of, parsed: BTreeMap::new() }
    }

    pub fn add(&mut self, text: &str) -> Result<Rc<Source>, String> {
        let source: Rc<Source> = serde_yaml::from_str(text).map_err(|error| error.to_string())?;
        self.parsed.insert(source.name.clone(), source.clone());
        Ok(source)
    }

    pub fn spec(&mut self, name: &str) -> Result<Rc<Source>, String> {
        match self.parsed.get(name) {
            Some(source) => Ok(source.clone()),
            None => self.add((self.text_of)(name).ok_or_else(|| format!("there is no spec for `{name}`"))?),
        }
    }

    pub fn merge(&mut self, located: &Located, depth: usize) -> Result<Merged, String> {
        let Located { command, spec } = located;
        let mut merged = match &command.like {
            Some(_) if depth > MAX_LIKE_CHAIN => return Err("`like` goes round in a circle".into()),
            Some(path) => {
                let mut words = path.split_whitespace();
                let spec = self.spec(words.next().unwrap_or_default())?;
                let root = Located { command: spec.clone(), spec };
                self.descend(&root, words, depth + 1)?.ok_or_else(|| format!("`like: {path}` names no command"))?
            }
            None => Merged::default(),
        };
        merged.effect = command.effect.or(merged.effect);
        merged.syntax = command.syntax.clone().or(merged.syntax);
        merged.needs = command.needs.clone().or(merged.needs);
        merged.is_local = command.local.or(merged.is_local);
        merged.copies = command.copies.or(merged.copies);
        merged.input = command.input.or(merged.input);
        merged.walk = command.walk.clone().or(merged.walk);
        merged.operands = command.operands.clone().or(merged.operands);
        let own = Group { flags: command.flags.clone(), when: command.when.clone(), uses: command.uses.clone() };
        self.add_group(&mut merged.local, Rc::new(own), spec, 0)?;
        self.add_group(&mut merged.global, command.global.clone(), spec, 0)?;
        let mut own_children = BTreeMap::new();
        for (key, child) in &command.commands.0 {
            for spellings in key.split_whitespace().map(notation::spellings) {
                let name = spellings.first().cloned().unwrap_or_default();
                let child = Located { command: child.clone(), spec: spec.clone() };
                if own_children.insert(name.clone(), (spellings, child)).is_some() {
                    return Err(format!("the subcommand `{name}` is listed twice"));
                }
            }
        }
        merged.children.retain(|(spellings, _)| spellings.first().is_none_or(|name| !own_children.contains_key(name)));
        merged.children.extend(own_children.into_values());
        Ok(merged)
    }

    /// The command at `path` below `from`, unless there is none or it is only another spelling.
    pub fn descend<'w>(
        &mut self,
        from: &Located,
        path: impl Iterator<Item = &'w str>,
        depth: usize,
    ) -> Result<Option<Merged>, String> {
        let mut merged = self.merge(from, depth)?;
        for word in path {
            let found = merged.children.iter().rev().find(|(spellings, _)| spellings.iter().any(|name| name == word));
            let Some((_, child)) = found.filter(|(_, child)| child.command.same_as.is_none()) else { return Ok(None) };
            merged = self.merge(child, depth)?;
        }
        Ok(Some(merged))
    }

    fn add_group(
        &mut self,
        out: &mut Vec<Rc<Group>>,
        group: Rc<Group>,
        spec: &Rc<Source>,
        depth: usize,
    ) -> Result<(), String> {
        for name in group.uses.split_whitespace() {
            let (owner, short) = match name.split_once('/') {
                Some((program, short)) => (self.spec(program)?, short),
                None => (spec.clone(), name),
            };
            let used = owner.groups.get(short).ok_or_else(|| format!("there is no group `{name}`"))?;
            if depth > MAX_LIKE_CHAIN {
                return Err("`use` goes round in a circle".into());
            }
            self.add_group(out, used.clone(), &owner, depth + 1)?;
        }
        out.push(group);
        Ok(())
    }
}
