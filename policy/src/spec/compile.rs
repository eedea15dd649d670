//! Checks a written spec and encodes it, one part for each distinct command.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::model::{
    About, Child, Command, Condition, Effect, Flag, Header, Input, Name, Needs, Patterns, Role, RoleKind, Syntax, Test,
    flag_bit,
};
use super::notation::{self, words};
use super::source::{Group, Library, Located, Source, When};

const MAX_COMMAND_DEPTH: usize = 12;

type Flags = FxHashMap<Name, Flag>;

pub(crate) fn compile<'t>(
    text: &str,
    library: &mut Library<impl Fn(&str) -> Option<&'t str>>,
) -> Result<(About, Vec<u8>), String> {
    let spec = library.add(text)?;
    if spec.name.is_empty() || spec.name.contains(['/', ' ']) {
        return Err("`name` must be the program's bare name".into());
    }
    let root = Located { command: spec.clone(), spec: spec.clone() };
    let mut compiler = Compiler {
        library,
        root,
        parts: BTreeMap::new(),
        mentioned: BTreeSet::new(),
        resolved: BTreeSet::new(),
        prints_credentials: false,
    };
    let root = compiler.command(&compiler.root.clone(), &Inherited::default(), &spec.name)?;
    if let Some(flag) = compiler.mentioned.difference(&compiler.resolved).next() {
        return Err(format!("a condition names `{flag}`, which is not a flag of any command that it applies to"));
    }
    let about = about(&spec, compiler.library)?;
    let prints_credentials = compiler.prints_credentials;
    let mut parts = Vec::from_iter(compiler.parts);
    parts.sort_by_key(|(_, number)| *number);
    let mut header = Header { name: spec.name.as_str().into(), root, prints_credentials, ends: Vec::new() };
    let mut body = Vec::new();
    for part in parts.into_iter().map(|(bytes, _)| bytes).chain([encode(&about)?, encode(&spec.examples)?]) {
        body.extend(part);
        header.ends.push(u32::try_from(body.len()).map_err(|_| "the spec is too large")?);
    }
    Ok((about, [encode(&header)?, body].concat()))
}

fn encode(value: &impl serde::Serialize) -> Result<Vec<u8>, String> {
    postcard::to_allocvec(value).map_err(|error| error.to_string())
}

fn about<'t>(spec: &Source, library: &mut Library<impl Fn(&str) -> Option<&'t str>>) -> Result<About, String> {
    let model = spec.like.as_deref().and_then(|like| like.split_whitespace().next()).filter(|name| *name != spec.name);
    let mut about = match model {
        Some(name) => about(&*library.spec(name)?, library)?,
        None => About::default(),
    };
    about.names = words(&format!("{} {}", spec.name, spec.aliases));
    about.summary.clone_from(&spec.summary);
    about.source.clone_from(&spec.source);
    about.env_uses.extend(words(&spec.env.uses));
    about.env_unsafe.extend(words(&spec.env.unsafe_names));
    about.env_safe.extend(words(&spec.env.safe));
    about.env_sets.extend(words(&spec.env.sets));
    about.env_caches.extend(words(&spec.env.caches));
    about.loads.extend(words(&spec.loads));
    about.keys.extend(words(&spec.keys));
    about.caches.extend(words(&spec.caches));
    about.server = spec.server.clone().unwrap_or(about.server);
    about.facts = spec.facts.clone().unwrap_or(about.facts);
    for text in &spec.secrets {
        about.secrets.extend(notation::secret_arguments(text)?);
    }
    Ok(about)
}

struct Compiler<'l, F> {
    library: &'l mut Library<F>,
    root: Located,
    /// Each distinct encoded command, with its number.
    parts: BTreeMap<Vec<u8>, u32>,
    /// The flag spellings that conditions name, and those of them that some command has.
    mentioned: BTreeSet<String>,
    resolved: BTreeSet<String>,
    prints_credentials: bool,
}

/// What a command hands down to its subcommands.
#[derive(Clone, Default)]
struct Inherited {
    depth: usize,
    syntax: Syntax,
    needs: Needs,
    /// The program as a whole needs sockets.
    is_client: bool,
    keys: Vec<Name>,
    prompts: bool,
    is_local: bool,
    flags: Flags,
    /// Flags that hold only before a subcommand. Conditions below may still test them.
    outer_flags: Flags,
    shadowed: Vec<Name>,
    groups: Vec<Rc<Group>>,
}

impl<'t, F: Fn(&str) -> Option<&'t str>> Compiler<'_, F> {
    fn command(&mut self, located: &Located, parent: &Inherited, path: &str) -> Result<u32, String> {
        let here = |problem: String| format!("in `{path}`: {problem}");
        let (mut command, inherited, children) = self.own_parts(located, parent).map_err(here)?;
        let mut compiled: Vec<(Rc<Source>, u32)> = Vec::new();
        for (spellings, child) in children {
            let name = spellings.first().map_or("", String::as_str);
            let entry = if let Some(target) = &child.command.same_as {
                self.same_as(located, target).map_err(here)?
            } else if let Some((_, part)) = compiled.iter().find(|(source, _)| Rc::ptr_eq(source, &child.command)) {
                Child::Command { name: name.into(), part: *part }
            } else {
                let part = self.command(&child, &inherited, &format!("{path} {name}"))?;
                compiled.push((child.command, part));
                Child::Command { name: name.into(), part }
            };
            for spelling in &spellings {
                if spelling.contains('*') {
                    command.patterns.push((spelling.as_str().into(), entry.clone()));
                } else if command.children.insert(spelling.as_str().into(), entry.clone()).is_some()
                    && located.command.like.is_none()
                {
                    return Err(here(format!("`{spelling}` spells two subcommands")));
                }
            }
        }
        // The most specific pattern is tried first.
        command.patterns.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.len()));
        let next = u32::try_from(self.parts.len()).map_err(|_| "the spec is too large")?;
        Ok(*self.parts.entry(encode(&command)?).or_insert(next))
    }

    fn same_as(&mut self, parent: &Located, target: &str) -> Result<Child, String> {
        for (from, from_root) in [(parent.clone(), false), (self.root.clone(), true)] {
            if self.library.descend(&from, target.split_whitespace(), 0)?.is_some() {
                return Ok(Child::SameAs { path: words(target), from_root });
            }
        }
        Err(format!("`same_as: {target}` names no command"))
    }

    /// The command without its subcommands, what they inherit, and their sources.
    #[expect(clippy::type_complexity, reason = "used once, and taken apart at once")]
    fn own_parts(
        &mut self,
        located: &Located,
        parent: &Inherited,
    ) -> Result<(Command, Inherited, Vec<(Vec<String>, Located)>), String> {
        let source = &located.command;
        let Source { env, .. } = &**source;
        let top_only = [
            &source.name,
            &source.aliases,
            &source.caches,
            &source.loads,
            &env.sets,
            &env.caches,
            &env.uses,
            &env.unsafe_names,
            &env.safe,
        ];
        let has_lists = !source.groups.is_empty()
            || !source.secrets.is_empty()
            || source.server.is_some()
            || source.facts.is_some();
        if parent.depth > 0 && (top_only.iter().any(|text| !text.is_empty()) || has_lists) {
            return Err(
                "`name`, `aliases`, `groups`, `env`, `caches`, `loads`, `secrets`, `server` and `facts` belong at the top level"
                    .into(),
            );
        }
        if parent.depth > MAX_COMMAND_DEPTH {
            return Err("subcommands nest too deep".into());
        }
        let merged = self.library.merge(located, 0)?;
        let mut inherited = parent.clone();
        inherited.depth += 1;
        inherited.syntax = merged.syntax.as_deref().map_or(Ok(parent.syntax), notation::syntax)?;
        inherited.needs = merged.needs.as_deref().map_or(Ok(parent.needs), notation::needs)?;
        let has_sockets = inherited.needs.network || inherited.needs.local;
        inherited.is_client |= has_sockets;
        if parent.depth > 0 && !source.keys.is_empty() {
            inherited.keys = words(&source.keys);
        }
        inherited.prompts = merged.input.map_or(parent.prompts, |input| input == Input::Answers);
        inherited.is_local = merged.is_local.unwrap_or(parent.is_local);
        self.prints_credentials |= merged.effect == Some(Effect::Credentials);
        inherited.flags.extend(flags(&merged.global, "")?);
        inherited.groups.extend(merged.global);
        let scope = if merged.children.is_empty() { String::new() } else { format!(" {}", parent.depth) };
        let local = flags(&merged.local, &scope)?;
        let mut table = inherited.flags.clone();
        table.extend(local.clone());
        let shadows = |table: &Flags| {
            let changed = parent.flags.iter().filter(|(spelling, flag)| table.get(*spelling) != Some(flag));
            changed.map(|(_, flag)| flag.id.clone()).chain(parent.shadowed.clone()).collect::<BTreeSet<_>>()
        };
        inherited.shadowed = Vec::from_iter(shadows(&inherited.flags));
        inherited.outer_flags.extend(local);

        let mut conditions = self.conditions(&merged.local, &table, &parent.outer_flags)?;
        let own_conditions = conditions.len();
        conditions.extend(self.conditions(&inherited.groups, &table, &parent.outer_flags)?);
        let is_risky = |condition: &Condition| {
            let raises = condition.adds.is_some() || condition.effect > Some(Effect::Read);
            let sets_mode = condition.effect.is_some() || condition.operands.is_some();
            let names_roles =
                condition.operands.iter().flat_map(|operands| &operands.roles).any(|role| !role.is_harmless());
            (raises || names_roles) && !condition.flags.is_empty()
                || !condition.no_flags.is_empty() && sets_mode && !raises
        };
        let operands = merged.operands.as_deref().map(notation::operands).transpose()?;
        let modes = conditions.iter().filter_map(|condition| condition.operands.as_ref());
        let of_operands = modes.chain(&operands).flat_map(|operands| &operands.roles);
        let roles: Vec<Role> = of_operands.chain(table.values().map(|flag| &flag.role)).copied().collect();
        if roles.contains(&Role::Query) && merged.input.and_then(Input::query).is_none() {
            return Err("the role `query` needs an `input` that names its language".into());
        }
        let outer_roles = parent.outer_flags.values().map(|flag| flag.role);
        let far = roles.iter().copied().find(|role| role.kind() == RoleKind::Far);
        let command = Command {
            launches: roles.iter().any(|role| role.launches()),
            far,
            loads: !self.root.command.loads.is_empty(),
            has_destination: far.is_some()
                || roles.iter().copied().chain(outer_roles).any(|role| role.kind() == RoleKind::Destination),
            effect: merged.effect,
            is_local: inherited.is_local,
            copies: merged.copies.unwrap_or_default(),
            syntax: inherited.syntax,
            // A client's command that works offline has no use for the login.
            needs: Needs { keys: inherited.needs.keys || has_sockets || !inherited.is_client, ..inherited.needs },
            input: if inherited.prompts { Input::Answers } else { merged.input.unwrap_or_default() },
            keys: inherited.keys.clone(),
            walk: notation::walk(merged.walk.as_deref().unwrap_or_default())?,
            also: self.also(&source.also)?,
            operands,
            shadowed: Vec::from_iter(shadows(&table)),
            has_risky_flags: table.values().any(|flag| !flag.role.is_harmless()) || conditions.iter().any(is_risky),
            flags: table,
            conditions,
            own_conditions,
            ..Command::default()
        };
        self.prints_credentials |= command.flags.values().any(|flag| flag.role == Role::Reveals);
        Ok((command, inherited, merged.children))
    }

    /// The words of an `also`, once its program and subcommands are known to exist.
    fn also(&mut self, text: &str) -> Result<Vec<Name>, String> {
        let mut names = text.split_whitespace();
        let Some(program) = names.next() else { return Ok(Vec::new()) };
        let spec = self.library.spec(program)?;
        let mut command = self.library.merge(&Located { command: spec.clone(), spec }, 0)?;
        for name in names.take_while(|name| name.starts_with(char::is_alphanumeric)) {
            let child = command.children.iter().find(|(spellings, _)| spellings.iter().any(|known| known == name));
            match child {
                Some((_, child)) => command = self.library.merge(&child.clone(), 0)?,
                None if command.children.is_empty() => break,
                None => return Err(format!("`also: {text}` names no command")),
            }
        }
        Ok(words(text))
    }

    fn conditions(&mut self, groups: &[Rc<Group>], table: &Flags, outer: &Flags) -> Result<Vec<Condition>, String> {
        let mut conditions = Vec::new();
        for when in groups.iter().flat_map(|group| group.when.iter()) {
            let mut ids = |spellings: &str| -> Vec<Name> {
                let id = |spelling: &str| {
                    if spelling == "--" && !table.contains_key(spelling) {
                        return Some(spelling.into());
                    }
                    self.mentioned.insert(spelling.to_owned());
                    let flag = table.get(spelling).or(outer.get(spelling))?;
                    self.resolved.insert(spelling.to_owned());
                    Some(flag.id.clone())
                };
                spellings.split('|').filter_map(id).collect()
            };
            let flags: Vec<Vec<Name>> = when.flag.split_whitespace().map(&mut ids).collect();
            let no_flags = when.no_flag.split_whitespace().flat_map(&mut ids).collect();
            let flag_bits = flags.first().map_or(u64::MAX, |ids| ids.iter().fold(0, |bits, id| bits | flag_bit(id)));
            let condition =
                Condition { flags, flag_bits, no_flags, also: self.also(&when.also)?, ..tests_and_result(when)? };
            // An inherited condition may name a flag that this command lacks.
            if condition.flags.iter().all(|alternatives| !alternatives.is_empty()) {
                conditions.push(condition);
            }
        }
        Ok(conditions)
    }
}

fn flags(groups: &[Rc<Group>], scope: &str) -> Result<Flags, String> {
    let mut table = Flags::default();
    for group in groups {
        let mut own = Flags::default();
        for (role, list) in &group.flags.0 {
            for (spelling, flag) in list.split_whitespace().flat_map(|text| notation::flag(text, *role, scope)) {
                if own.insert(spelling.clone(), flag.clone()).is_some_and(|earlier| earlier != flag) {
                    return Err(format!("`{spelling}` is listed twice, with different meanings"));
                }
            }
        }
        table.extend(own);
    }
    Ok(table)
}

fn tests_and_result(when: &When) -> Result<Condition, String> {
    let tests = [
        (Test::Value, &when.value),
        (Test::NotValue, &when.not_value),
        (Test::Operand, &when.operand),
        (Test::NotOperand, &when.not_operand),
        (Test::NoOperand, &when.no_operand),
        (Test::Selects, &when.selects),
        (Test::Argument, &when.argument),
    ];
    if when.flag.is_empty() && !(when.value.is_empty() && when.not_value.is_empty()) {
        return Err("`value` and `not_value` need a `flag`".into());
    }
    let sets_mode = when.effect.is_some() || when.operands.is_some();
    if !sets_mode && when.adds.is_none() && when.local.is_none() && when.also.is_empty() && when.walk.is_empty() {
        return Err("a condition needs a result: `effect`, `operands`, `adds`, `local`, `also` or `walk`".into());
    }
    if when.adds.is_some_and(|role| role.added_concern().is_none() || when.why.is_empty()) {
        return Err(
            "`adds` takes `writes`, `runs`, `reveals`, `connects`, `opaque` or `beyond-reach`, and needs a `why`"
                .into(),
        );
    }
    Ok(Condition {
        tests: tests
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(test, text)| (test, Patterns::new(words(text))))
            .collect(),
        effect: when.effect,
        operands: when.operands.as_deref().map(notation::operands).transpose()?,
        adds: when.adds.and_then(Role::added_concern),
        is_local: when.local,
        why: when.why.as_str().into(),
        instead: when.instead.as_str().into(),
        walk: notation::walk(&when.walk)?,
        ..Condition::default()
    })
}
