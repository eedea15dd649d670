//! The built-in allow lists.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::args::Invocation;
use crate::spec::Effect;

/// A built-in list of what is allowed. Each holds all of the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Allowlist {
    /// Nothing.
    None,
    /// HolmesGPT's default list: kubectl's reading commands and text filters.
    Core,
    /// HolmesGPT's longer list, which adds `cat`, `ls`, `find` and a few more.
    Extended,
    /// Everything that a program spec marks as only reading.
    #[default]
    Readonly,
}

/// The first of HolmesGPT's lists that has the command, and how many subcommands its entry names.
fn holmes_entry(program: &str, path: &[&str]) -> Option<(Allowlist, usize)> {
    match (program, path) {
        ("kubectl", ["config", "view" | "current-context", ..] | ["auth", "can-i", ..]) => Some((Allowlist::Core, 2)),
        (
            "kubectl",
            [
                "get" | "describe" | "logs" | "top" | "explain" | "api-resources" | "cluster-info" | "version" | "diff"
                | "events",
                ..,
            ],
        ) => Some((Allowlist::Core, 1)),
        (
            "jq" | "grep" | "head" | "tail" | "sort" | "uniq" | "wc" | "cut" | "tr" | "id" | "whoami" | "hostname"
            | "uname" | "date" | "which" | "type" | "echo",
            _,
        ) => Some((Allowlist::Core, 0)),
        ("cat" | "base64" | "ls" | "find" | "stat" | "du" | "df", _) => Some((Allowlist::Extended, 0)),
        _ => None,
    }
}

impl Allowlist {
    /// Each list, with its name in a policy file.
    pub const NAMED: [(&str, Allowlist); 4] = [
        ("none", Allowlist::None),
        ("core", Allowlist::Core),
        ("extended", Allowlist::Extended),
        ("readonly", Allowlist::Readonly),
    ];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Allowlist::None => "no list",
            Allowlist::Core => "the core list",
            Allowlist::Extended => "the extended list",
            Allowlist::Readonly => "the readonly list",
        }
    }

    /// How many of the subcommands the list's entry names, if it has one. No list has anything but reads.
    pub(crate) fn entry(self, program: &str, path: &[&str], effect: Option<Effect>) -> Option<usize> {
        match self {
            _ if effect != Some(Effect::Read) => None,
            Allowlist::Readonly => Some(path.len()),
            _ => holmes_entry(program, path).filter(|(list, _)| *list <= self).map(|(_, depth)| depth),
        }
    }

    /// The list's rule for the command.
    pub(crate) fn rule<'a>(self, program: &'a str, invocation: &Invocation) -> Option<std::borrow::Cow<'a, str>> {
        let depth = self.entry(program, &invocation.path, invocation.effect)?;
        if depth == 0 {
            return Some(program.into());
        }
        let mut rule = String::with_capacity(32);
        rule.push_str(program);
        for word in invocation.path.iter().take(depth) {
            rule.push(' ');
            rule.push_str(word);
        }
        Some(rule.into())
    }
}

/// Whether a rule's source is one of the built-in lists.
pub fn is_built_in_list(source: &str) -> bool {
    [Allowlist::Core, Allowlist::Extended, Allowlist::Readonly].iter().any(|list| list.title() == source)
}
