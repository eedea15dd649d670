//! What a policy's specs say, for people to read.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::judge::call::is_privileged;
use crate::lists::Allowlist;
use crate::path::base_name;
use crate::policy::Policy;
use crate::spec::{Child, Command, Effect, Role, Spec, Takes};

/// What a spec says about one program.
#[derive(Debug, Serialize)]
pub struct Program {
    /// Its name, then its aliases.
    pub names: Vec<String>,
    /// What it is.
    pub summary: String,
    /// What the spec was written from.
    pub source: String,
    /// Whether the spec came with the policy.
    pub is_own: bool,
    /// Commands that `readonly` must allow.
    pub allow_examples: Vec<String>,
    /// Commands that it must not.
    pub refuse_examples: Vec<String>,
}

/// What a spec says about one command.
#[derive(Debug, Serialize)]
pub struct CommandInfo {
    /// The program and its subcommands.
    pub words: Vec<String>,
    /// `read`, `write`, `run`, `credentials`, `network`, or `unknown`.
    pub effect: String,
    /// Whether arguments can make a command that is not a read into one.
    pub has_reading_mode: bool,
    /// The first list that allows it.
    pub list: Option<Allowlist>,
    /// By spelling.
    pub flags: BTreeMap<String, FlagInfo>,
}

/// What a spec says about one spelling of a flag.
#[derive(Debug, Serialize)]
pub struct FlagInfo {
    /// `nothing`, `one`, `optional`, `two`, `many` or `until-semicolon`.
    pub takes: String,
    /// Its role.
    pub role: String,
    /// Whether an allow rule has to name it.
    pub adds_effect: bool,
}

/// Every program that has a spec, by name.
pub fn programs(policy: &Policy) -> Vec<Program> {
    let describe = |spec: &Spec| {
        let about = spec.about();
        Program {
            names: about.names.iter().map(ToString::to_string).collect(),
            summary: about.summary.clone(),
            source: about.source.clone(),
            is_own: policy.specs.own().iter().any(|own| std::ptr::eq(own, spec)),
            allow_examples: about.allow_examples.clone(),
            refuse_examples: about.refuse_examples.clone(),
        }
    };
    let mut programs: Vec<_> = policy.specs.all().map(describe).collect();
    programs.sort_by(|a, b| a.names.cmp(&b.names));
    programs
}

/// The program and each subcommand below it, or `None` if it has no spec.
pub fn commands(policy: &Policy, program: &str) -> Option<Vec<CommandInfo>> {
    let spec = policy.specs.get(program)?;
    let mut all = Vec::new();
    walk(spec, spec.root()?, &mut Vec::new(), &mut |path, command| {
        let flag = |(spelling, flag): (&str, &crate::spec::Flag)| {
            let (takes, role) = (word_for::<Takes>(flag.takes), word_for::<Role>(flag.role));
            (spelling.to_string(), FlagInfo { takes, role, adds_effect: flag.role.adds_effect() })
        };
        let lists = [Allowlist::Core, Allowlist::Extended, Allowlist::Readonly];
        all.push(CommandInfo {
            words: [spec.name()].iter().chain(path).map(ToString::to_string).collect(),
            effect: command.effect.map_or("unknown".into(), word_for),
            has_reading_mode: command
                .conditions
                .iter()
                .take(command.own_conditions)
                .any(|condition| condition.effect == Some(Effect::Read) && command.effect != Some(Effect::Read)),
            list: lists.into_iter().find(|list| list.entry(spec.name(), path, command.effect).is_some()),
            flags: command.flags.iter().map(|(spelling, known)| flag((spelling, known))).collect(),
        });
    });
    all.sort_by(|a, b| a.words.cmp(&b.words));
    Some(all)
}

/// The name that specs use for a variant.
fn word_for<T: Serialize>(variant: T) -> String {
    std::fmt::from_fn(|formatter| variant.serialize(formatter)).to_string()
}

pub(crate) fn walk<'s>(
    spec: &'s Spec,
    command: &'s Command,
    path: &mut Vec<&'s str>,
    visit: &mut dyn FnMut(&[&str], &Command),
) {
    visit(path, command);
    for (spelling, child) in
        command.children.iter().chain(command.patterns.iter().map(|(pattern, child)| (pattern, child)))
    {
        if let Child::Command { name, part } = child
            && let Some(child) = spec.command(*part).filter(|_| name == spelling)
        {
            path.push(name);
            walk(spec, child, path, visit);
            path.pop();
        }
    }
}

/// The built-in protected paths, then the policy's.
pub fn protected_paths(policy: &Policy) -> impl Iterator<Item = &str> {
    policy.protected.patterns()
}

/// The words of a script that could name a program, as in `${KUBECTL:-kubectl}` too.
fn words(script: &str) -> BTreeSet<&str> {
    script
        .split(|c: char| !c.is_ascii_alphanumeric() && !"-_./".contains(c))
        .map(|word| word.trim_start_matches('-'))
        .collect()
}

/// For a script that goes to bash: the variables that the programs named in it need.
pub fn variables(policy: &Policy, script: &str) -> Vec<String> {
    let specs = words(script).into_iter().filter_map(|word| policy.specs.get(base_name(word))).map(Spec::about);
    specs.flat_map(|about| about.env_uses.iter().chain(&about.env_safe)).map(ToString::to_string).collect()
}

/// The words of a script that name a program which the policy could object to.
pub fn known_programs<'s>(policy: &Policy, script: &'s str) -> Vec<&'s str> {
    let denied: BTreeSet<_> = policy.rules.denied_programs().collect();
    let is_known = |name| is_privileged(name) || denied.contains(name) || policy.specs.get(name).is_some();
    words(script).into_iter().filter(|word| is_known(base_name(word))).collect()
}
