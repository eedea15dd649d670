//! What a policy's specs say, for people to read.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::args::Invocation;
use crate::ascii;
use crate::lists::Allowlist;
use crate::path::{Location, base_name};
use crate::plan::Arg;
use crate::policy::Policy;
use crate::rulebook::Rulebook;
use crate::spec::{
    BUILT_IN_DIGEST, CACHE_VARIABLES, Child, Command, Effect, KEY_VARIABLES, Role, SECRET_ARGUMENTS, Spec, Takes,
};
use crate::syntax::Span;
use crate::template::words;
use crate::workspace::Workspace;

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
    /// The protected paths that it logs in with.
    pub keys: Vec<String>,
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
        let (about, examples) = (spec.about(), spec.examples());
        Program {
            names: about.names.iter().map(ToString::to_string).collect(),
            summary: about.summary.clone(),
            source: about.source.clone(),
            is_own: policy.rulebook.specs.own().iter().any(|own| std::ptr::eq(own, spec)),
            keys: about.keys.iter().map(ToString::to_string).collect(),
            allow_examples: examples.allow,
            refuse_examples: examples.refuse,
        }
    };
    let mut programs: Vec<_> = policy.rulebook.specs.all().map(describe).collect();
    programs.sort_by(|a, b| a.names.cmp(&b.names));
    programs
}

/// The program and each subcommand below it, or `None` if it has no spec.
pub fn commands(policy: &Policy, program: &str) -> Option<Vec<CommandInfo>> {
    let spec = policy.rulebook.specs.get(program)?;
    let mut all = Vec::new();
    walk(spec, spec.root()?, &mut Vec::new(), &mut |path, command| {
        let flag = |(spelling, flag): (&str, &crate::spec::Flag)| {
            let (takes, role) = (word_for::<Takes>(flag.takes), word_for::<Role>(flag.role));
            (spelling.to_string(), FlagInfo { takes, role, adds_effect: flag.role.added_concern().is_some() })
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
    policy.rulebook.protected.patterns()
}

/// A quick test of one name, by which most entries of a tree need no [`is_protected`].
pub fn may_be_protected(policy: &Policy, name: &str) -> bool {
    policy.rulebook.protected.may_start_with(name)
}

/// Whether each entry of this directory needs [`is_protected`], whatever its name.
pub fn may_hold_protected(policy: &Policy, directory: &str) -> bool {
    policy.rulebook.protected.may_go_on_in(directory)
}

/// Whether the content of this absolute path counts as credentials.
pub fn is_protected(policy: &Policy, path: &str, home: Option<&str>) -> bool {
    policy.rulebook.protected.reached(&Location::new("", path, false), false, home).is_some()
}

/// The files that the policy is made from, and its logs.
pub fn policy_files(policy: &Policy) -> &[String] {
    policy.rulebook.protected.policy_files()
}

/// Whether some rule has `when` or `unless`.
pub fn has_conditions(policy: &Policy) -> bool {
    policy.rulebook.has_conditions
}

/// The policy's `workspace`.
pub fn workspace(policy: &Policy) -> Option<&Workspace> {
    policy.rulebook.workspace.as_ref()
}

/// The variables that say where some spec's program keeps a cache.
pub fn cache_variables(policy: &Policy) -> impl Iterator<Item = &str> {
    let own = policy.rulebook.specs.own().iter().flat_map(|spec| &spec.about().env_caches);
    CACHE_VARIABLES.split_whitespace().chain(own.map(|name| &**name))
}

/// The variables that say where some built-in spec's program keeps its login.
pub fn key_variables() -> impl Iterator<Item = &'static str> {
    KEY_VARIABLES.split(' ')
}

/// One spelling of a flag whose value is a secret, such as `-a` of `redis-cli`.
#[derive(Clone, Copy, Debug)]
pub struct SecretFlag<'p> {
    /// The name of the program, or an alias.
    pub program: &'p str,
    /// The words that must stand between the program and the flag, separated by spaces.
    pub subcommand: &'p str,
    /// It need not start with a dash.
    pub spelling: &'p str,
    /// The next word is never its value, as with the `-p` of `mysql`.
    pub is_attached_only: bool,
}

/// What the specs list under `secrets`, program by program. No built-in spec is decoded for it.
pub fn secret_flags(policy: &Policy) -> Vec<SecretFlag<'_>> {
    let mut all = Vec::new();
    // Every hook reads this, and one pass is quicker than a search in each line.
    let mut fields = ascii::split_where(SECRET_ARGUMENTS, |byte| byte == b'\t' || byte == b'\n');
    while let [Some(program), Some(subcommand), Some(spelling), Some(attached)] = [(); 4].map(|()| fields.next()) {
        all.push(SecretFlag { program, subcommand, spelling, is_attached_only: attached == "true" });
    }
    for about in policy.rulebook.specs.own().iter().map(Spec::about) {
        for program in &about.names {
            for secret in &about.secrets {
                let (subcommand, spelling) = (&*secret.subcommand, &*secret.spelling);
                all.push(SecretFlag { program, subcommand, spelling, is_attached_only: secret.is_attached_only });
            }
        }
    }
    all
}

/// What decides verdicts besides the policy's files: the version, the built-in specs, the list, the modes and the
/// saved approvals.
pub fn fingerprint(policy: &Policy) -> String {
    let Rulebook { allowlist, modes, sources, .. } = &policy.rulebook;
    let approvals: BTreeSet<_> = sources.iter().filter(|rule| rule.is_approval).map(|rule| &rule.text).collect();
    format!("{} {BUILT_IN_DIGEST:x} {allowlist:?} {modes:?} {approvals:?}", env!("CARGO_PKG_VERSION"))
}

/// For a script that goes to bash: the variables that the programs named in it need.
pub fn variables(policy: &Policy, script: &str) -> Vec<String> {
    let names: BTreeSet<_> = words(script).collect();
    let specs = names.into_iter().filter_map(|word| policy.rulebook.specs.get(base_name(word))).map(Spec::about);
    specs.flat_map(|about| about.env_uses.iter().chain(&about.env_safe)).map(ToString::to_string).collect()
}

/// Whether this argument vector only reads, and starts no other program.
pub fn only_reads(policy: &Policy, argv: &[String]) -> bool {
    let args: Vec<_> = argv.iter().map(|word| Arg::literal(word.as_str(), Span::default())).collect();
    let spec = argv.first().and_then(|program| policy.rulebook.specs.get(base_name(program)));
    let mut invocation = Invocation::new(spec, &args);
    invocation.read();
    invocation.effect == Some(Effect::Read)
        && invocation.added_effects.is_empty()
        && invocation.command.is_some_and(|command| !command.launches)
}
