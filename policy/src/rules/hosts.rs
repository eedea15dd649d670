//! Deny and ask rules that name a host, which a command can spell in more ways than a trie can list.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Matching, Restriction, RuleSource, Rules, Side};
use crate::args::{Invocation, Value};
use crate::reach::Destination;
use crate::spec::{Role, RoleKind};

/// By the program, and then by the host.
pub(super) type Hosts = FxHashMap<String, FxHashMap<String, Vec<HostRule>>>;

#[derive(Debug)]
pub(super) struct HostRule {
    written: Arc<RuleSource>,
    /// The program and its subcommands.
    words: Vec<String>,
    /// `None` for a usual port, which stands for the whole host.
    port: Option<u16>,
    spelling: Option<Spelling>,
    /// The rule asks nothing more of a command than where it goes.
    is_only_about_host: bool,
}

/// The argument that names a host, up to any path.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Spelling {
    role: Role,
    text: Arc<str>,
}

impl Spelling {
    /// By the index of the argument. A host that comes from a variable or a default has none.
    fn all(invocation: &Invocation) -> BTreeMap<usize, Spelling> {
        let mut spellings = BTreeMap::new();
        for (value, role, _) in invocation.values().filter(|(_, role, _)| role.kind() == RoleKind::Destination) {
            let text = match role {
                // The trie knows each spelling of its host.
                Role::Login => value.text.rsplit_once('@').map(|(user, _)| user),
                _ => value.text.strip_suffix(path_of(value.text)),
            };
            spellings.insert(value.at, Spelling { role, text: text.unwrap_or_default().into() });
        }
        spellings
    }

    /// Whether the trie can be left to compare the rule that has this spelling with the command that has the other.
    fn is_like(&self, given: &Spelling) -> bool {
        self == given || self.role == Role::Login && given.role == Role::Login && self.text.is_empty()
    }
}

fn path_of(address: &str) -> &str {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    rest.find('/').and_then(|at| rest.get(at..)).unwrap_or_default()
}

impl Rules {
    pub(super) fn insert_hosts(&mut self, written: &Arc<RuleSource>, invocation: &Invocation) {
        let destinations = invocation.destinations(&|_| None).unwrap_or_default();
        let is_address = |(value, role, _): (Value, Role, _)| {
            let names_host = role == Role::Port || destinations.iter().any(|(at, _)| *at == value.at);
            names_host && path_of(value.text).len() < 2 && !value.text.contains(['@', '=', '?'])
        };
        let is_only_about_host = written.matching == Matching::Prefix
            && destinations.len() == 1
            && invocation.flags.iter().all(|given| given.role.kind() == RoleKind::Destination)
            && invocation.values().all(is_address);
        let words: Vec<_> = invocation.words(Side::Restrict).into_iter().map(str::to_owned).collect();
        let spellings = Spelling::all(invocation);
        let usual_ports = [Some(80), Some(443), invocation.spec.and_then(|spec| spec.about().server.port)];
        for (at, destination) in destinations.iter().filter(|(at, _)| *at > 0) {
            let (Destination::Host(endpoint), Some(program)) = (destination, words.first()) else { continue };
            self.hosts.entry(program.clone()).or_default().entry(destination.entry()).or_default().push(HostRule {
                written: written.clone(),
                words: words.clone(),
                port: endpoint.port.filter(|_| !usual_ports.contains(&endpoint.port)),
                spelling: spellings.get(at).cloned(),
                is_only_about_host,
            });
        }
    }

    /// Reports the rules about a host that the command goes to. One that asks more than that only might match.
    pub fn host_restrictions<'a>(
        &'a self,
        invocation: &Invocation,
        variable: &dyn Fn(&str) -> Option<String>,
        mut report: impl FnMut(Restriction<'a>),
    ) {
        let words = invocation.words(Side::Restrict);
        let Some(by_host) = words.first().and_then(|program| self.hosts.get(*program)) else { return };
        let mut report = |rule: &'a HostRule, is_certain| {
            if rule.words.iter().eq(words.iter().take(rule.words.len())) {
                report(Restriction { rule: &rule.written, is_certain, is_for_whole_program: false });
            }
        };
        let Ok(destinations) = invocation.destinations(variable) else {
            return by_host.values().flatten().for_each(|rule| report(rule, false));
        };
        let spellings = Spelling::all(invocation);
        for (at, destination) in &destinations {
            let (Destination::Host(endpoint), Some(rules)) = (destination, by_host.get(&destination.entry())) else {
                continue;
            };
            let given = spellings.get(at);
            for rule in rules.iter().filter(|rule| rule.port.zip(endpoint.port).is_none_or(|(a, b)| a == b)) {
                let is_alike = rule.spelling.as_ref().zip(given).is_some_and(|(own, given)| own.is_like(given));
                if rule.is_only_about_host || !is_alike {
                    report(rule, rule.is_only_about_host);
                }
            }
        }
    }
}
