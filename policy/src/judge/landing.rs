//! Where one call lands: the value of each fact, by its arguments, its spec and the machine's settings.
//!
//! Nothing is worked out until a rule asks for it, and whatever leaves a doubt makes the fact unknown.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::trail::Trail;
use crate::args::Invocation;
use crate::args::kubernetes::Scope;
use crate::facts::{Basis, Fact, Lookup, Value};
use crate::pattern;
use crate::plan::Assignment;
use crate::reach::Destination;
use crate::rules::Site;
use crate::spec::{Concern, Effect, FactFile, FactSource};
use crate::variables::{is_harmless, names_variable};

const IS_FAR: &str = "the command runs on another site";
const IS_UNREAD: &str = "vetsh cannot read it, and the command does not name it";
const IS_DISTURBED: &str = "an earlier part of the command could change it";
pub(super) const IS_OPEN: &str = "an argument leaves it open";
const SETS_VARIABLE: &str = "a variable that is set could change it";

pub(super) struct Landing<'l, 'x> {
    pub invocation: &'l Invocation<'x>,
    pub env: &'l [Assignment<'l>],
    pub site: Site<'l>,
    pub trail: &'l Trail<'l>,
    /// On another site, the hosts that it is on, if it is a host.
    pub far: Option<&'l [String]>,
    /// vetsh starts the program itself, or through launchers that pass its arguments on.
    pub can_pin: bool,
}

impl<'l> Landing<'l, '_> {
    pub fn value(&self, fact: Fact) -> Value<'l> {
        let value = match (fact, self.far) {
            (Fact::Caller, _) => return self.trail.caller(),
            (Fact::Host, _) => self.host(),
            (_, Some(_)) => Value::Unknown(IS_FAR),
            (Fact::Branch, None) => self.branch(),
            (Fact::Context | Fact::Namespace | Fact::Profile, None) => match self.source(fact) {
                Some(source) => self.described(fact, source).unwrap_or_else(Value::Unknown),
                None => self.undescribed(fact),
            },
        };
        match value {
            Value::Known(values, _) if self.trail.is_blind => Value::Known(values, Basis::LooseSetting),
            value => value,
        }
    }

    pub fn source(&self, fact: Fact) -> Option<&'l FactSource> {
        let sources = &self.invocation.spec?.about().facts;
        match fact {
            Fact::Context => sources.context.as_ref(),
            Fact::Namespace => sources.namespace.as_ref(),
            Fact::Profile => sources.profile.as_ref(),
            Fact::Host | Fact::Branch | Fact::Caller => None,
        }
    }

    /// Reads the settings that the program may go by, so that a later change to them shows.
    pub fn read_settings(&self, file: FactFile) {
        match file {
            FactFile::Kubeconfig => {
                let context = self.look_up(Lookup::KubeContext);
                context.and_then(|context| self.look_up(Lookup::KubeNamespace(context.into_owned())))
            }
            FactFile::Gcloud => self.look_up(Lookup::GcloudProject),
            FactFile::Azure => self.look_up(Lookup::AzureSubscription(None)),
        };
    }

    fn supplied(&self, fact: Fact) -> Option<&'l str> {
        self.site.context.facts?.get(fact)
    }

    pub fn look_up(&self, lookup: Lookup) -> Option<Cow<'l, str>> {
        self.site.context.files?.look_up(lookup).map(Cow::Owned)
    }

    fn inherited(&self, name: &str) -> Option<String> {
        self.site.context.files?.variable(name).filter(|value| !value.is_empty())
    }

    /// A value from a file or from the caller, unless the command could have changed it by now.
    fn setting(&self, read: impl FnOnce() -> Option<Cow<'l, str>>) -> Value<'l> {
        if self.trail.is_disturbed {
            return Value::Unknown(IS_DISTURBED);
        }
        let basis = if self.can_pin { Basis::Setting } else { Basis::LooseSetting };
        read().map_or(Value::Unknown(IS_UNREAD), |value| Value::one(value, basis))
    }

    fn has_odd_variables(&self, own: &str) -> bool {
        let is_safe = |name: &str| {
            self.invocation.spec.is_some_and(|spec| spec.about().env_safe.iter().any(|safe| names_variable(safe, name)))
        };
        let is_odd = |it: &Assignment| {
            !is_harmless(&it.name, &it.value.text) && !is_safe(&it.name) && !own.split(' ').any(|name| name == it.name)
        };
        self.trail.has_odd_variables || self.env.iter().any(is_odd)
    }

    /// No spec says how the program chooses this, so only the caller's word counts, and only if no argument looks like
    /// another choice.
    fn undescribed(&self, fact: Fact) -> Value<'l> {
        let hints: &[&str] = match fact {
            Fact::Context => &["context", "kubeconfig", "cluster", "server"],
            Fact::Namespace => &["namespace"],
            Fact::Profile => &["profile", "project", "subscription"],
            Fact::Host => &["host", "server"],
            Fact::Branch | Fact::Caller => &[],
        };
        let is_choice =
            |word: &str| matches!(word, "-n" | "-A" | "-h" | "-H") || hints.iter().any(|it| word.contains(it));
        let has_choice = self.invocation.args.iter().any(|arg| !arg.is_literal() || is_choice(&arg.text));
        match self.supplied(fact) {
            None => Value::Unknown("no spec says how this program chooses it"),
            Some(_) if self.invocation.far_part().is_some() => Value::Unknown(IS_FAR),
            Some(_) if has_choice => Value::Unknown(IS_OPEN),
            Some(_) if !self.env.is_empty() || self.trail.has_odd_variables => Value::Unknown(SETS_VARIABLE),
            Some(value) => self.setting(|| Some(value.into())),
        }
    }

    /// An error says why it is not known.
    fn described(&self, fact: Fact, source: &'l FactSource) -> Result<Value<'l>, &'static str> {
        let invocation = self.invocation;
        let is_read = invocation.effect == Some(Effect::Read);
        // A plugin may go anywhere.
        if invocation.unknown_subcommand && invocation.path.is_empty() {
            return Err("vetsh does not know the subcommand");
        }
        let is_offline = invocation.command.is_some_and(|command| !command.needs.network);
        if is_offline && is_read && invocation.added_effects.is_empty() {
            return Ok(Value::Absent);
        }
        if is_offline || source.unknown_in.iter().any(|path| starts_with_words(&invocation.path, path)) {
            return Err("this subcommand does not keep to one");
        }
        if invocation.hidden_flags || source.unknown_with.iter().any(|word| self.is_opened_by(word)) {
            return Err(IS_OPEN);
        }
        if self.has_odd_variables(&source.variables) {
            return Err(SETS_VARIABLE);
        }
        if fact == Fact::Namespace && invocation.names_objects {
            match invocation.scope() {
                Scope::Namespaced => {}
                Scope::Namespaces(names) => {
                    return Ok(Value::Known(names.into_iter().map(Cow::from).collect(), Basis::Command));
                }
                Scope::Cluster if is_read => return Ok(Value::Absent),
                Scope::Unlisted if is_read => {}
                Scope::Cluster | Scope::Unlisted | Scope::Mixed => {
                    return Err("the objects may lie outside any one namespace");
                }
            }
        }
        if let Some(given) = invocation.sole_value(&source.flag).ok_or(IS_OPEN)? {
            return Ok(self.named(source, given));
        }
        for word in source.overridden_by.split_ascii_whitespace() {
            let is_assigned = self.env.iter().any(|it| it.name == word) || self.trail.has_assigned(word);
            if is_assigned || self.inherited(word).is_some() {
                return Err(SETS_VARIABLE);
            }
        }
        if let Some(value) = self.of_variables(fact, source)? {
            return Ok(value);
        }
        Ok(match (self.supplied(fact), source.file) {
            (_, Some(FactFile::Kubeconfig)) if fact == Fact::Namespace => self.namespace_of_context(),
            (Some(value), _) => self.setting(|| Some(value.into())),
            (None, Some(FactFile::Kubeconfig)) => self.setting(|| self.look_up(Lookup::KubeContext)),
            (None, Some(FactFile::Gcloud)) => self.setting(|| self.look_up(Lookup::GcloudProject)),
            (None, Some(FactFile::Azure)) => self.setting(|| self.look_up(Lookup::AzureSubscription(None))),
            (None, None) if source.default.is_empty() || self.site.context.files.is_none() => Value::Unknown(IS_UNREAD),
            (None, None) => Value::one(&*source.default, Basis::Variable),
        })
    }

    /// `word` is a flag, a variable after a `$`, or a pattern for any argument.
    fn is_opened_by(&self, word: &str) -> bool {
        if let Some(name) = word.strip_prefix('$') {
            return self.inherited(name).is_some();
        }
        if word.starts_with('-') {
            return self.invocation.may_have(word);
        }
        self.invocation.args.iter().any(|arg| pattern::matches(word, &arg.text))
    }

    /// A subscription has an id as well as a name, and rules are about its name.
    fn named(&self, source: &FactSource, given: &'l str) -> Value<'l> {
        if source.file != Some(FactFile::Azure) {
            return Value::one(given, Basis::Command);
        }
        let is_id = given.len() == 36 && given.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        match self.look_up(Lookup::AzureSubscription(Some(given.to_owned()))) {
            Some(name) => Value::one(name, Basis::Command),
            None if is_id => Value::Unknown("the subscription is named by an id that vetsh cannot look up"),
            None => Value::one(given, Basis::Command),
        }
    }

    /// Versions of a program differ in which of two variables wins, so they must agree.
    fn of_variables(&self, fact: Fact, source: &'l FactSource) -> Result<Option<Value<'l>>, &'static str> {
        let mut found: Option<(Cow<str>, Basis)> = None;
        for name in source.variables.split_ascii_whitespace() {
            let value = match self.env.iter().rfind(|variable| variable.name == name) {
                Some(own) if own.value.is_literal() && !own.value.text.is_empty() => {
                    (Cow::Borrowed(&*own.value.text), Basis::Command)
                }
                Some(_) => return Err(SETS_VARIABLE),
                None if self.trail.has_assigned(name) => return Err(SETS_VARIABLE),
                None => match self.inherited(name).filter(|_| self.supplied(fact).is_none()) {
                    Some(value) => (value.into(), Basis::Variable),
                    None => continue,
                },
            };
            if found.as_ref().is_some_and(|(earlier, _)| *earlier != value.0) {
                return Err("two variables disagree about it");
            }
            found = Some(value);
        }
        Ok(found.map(|(value, basis)| Value::one(value, basis)))
    }

    fn namespace_of_context(&self) -> Value<'l> {
        let context = match self.value(Fact::Context) {
            Value::Known(names, _) => names.into_iter().next(),
            Value::Unknown(_) | Value::Absent => None,
        };
        // The caller's namespace is that of the caller's context.
        let is_other = self.supplied(Fact::Context).zip(context.as_deref()).is_some_and(|(own, used)| own != used);
        match self.supplied(Fact::Namespace).filter(|_| !is_other) {
            Some(namespace) => self.setting(|| Some(namespace.into())),
            None => self.setting(|| self.look_up(Lookup::KubeNamespace(context?.into_owned()))),
        }
    }

    fn host(&self) -> Value<'l> {
        let invocation = self.invocation;
        if invocation.added_effects.iter().any(|added| added.concern == Concern::Connects) {
            return Value::Unknown(IS_OPEN);
        }
        if invocation.command.is_some_and(|command| command.has_destination) {
            return self.destination_hosts();
        }
        let is_local = matches!(invocation.effect, Some(Effect::Read | Effect::Write))
            && invocation.command.is_some_and(|command| !command.needs.network && !command.needs.repository)
            && invocation.flags.iter().all(|given| given.takes.is_some());
        match (self.far, self.supplied(Fact::Host)) {
            (Some(hosts @ [_, ..]), _) if is_local => {
                Value::Known(hosts.iter().map(Cow::from).collect(), Basis::Command)
            }
            (Some(_), _) => Value::Unknown(IS_FAR),
            (None, Some(host)) if is_local => Value::one(host.to_ascii_lowercase(), Basis::Variable),
            (None, None) if is_local => self
                .look_up(Lookup::Hostname)
                .map_or(Value::Unknown(IS_UNREAD), |name| Value::one(name, Basis::Variable)),
            (None, _) => self.undescribed(Fact::Host),
        }
    }

    fn destination_hosts(&self) -> Value<'l> {
        let variable = |name: &str| match self.env.iter().rfind(|variable| variable.name == name) {
            Some(own) => Some(own.value.text.to_string()),
            None => self.inherited(name),
        };
        let destinations = self.invocation.destinations(&variable).ok().filter(|_| !self.invocation.hidden_flags);
        let Some(destinations) = destinations else { return Value::Unknown(IS_OPEN) };
        let mut hosts: SmallVec<[Cow<str>; 1]> = SmallVec::new();
        for (_, destination) in &destinations {
            match destination {
                Destination::Host(endpoint) => hosts.push(endpoint.host.entry().into()),
                Destination::Pod { .. } | Destination::Container(_) => return Value::Unknown(IS_FAR),
            }
        }
        if destinations.iter().any(|(at, _)| *at > 0) {
            return Value::Known(hosts, Basis::Command);
        }
        // A client that names no host takes it from its variables.
        let server = self.invocation.spec.map(|spec| &spec.about().server.host_variable);
        let is_own = server.is_some_and(|name| self.env.iter().any(|variable| variable.name == *name));
        match self.supplied(Fact::Host) {
            _ if is_own && !hosts.is_empty() => Value::Known(hosts, Basis::Command),
            _ if self.far.is_some() => Value::Unknown(IS_FAR),
            _ if self.has_odd_variables("") || server.is_some_and(|name| self.trail.has_assigned(name)) => {
                Value::Unknown(SETS_VARIABLE)
            }
            Some(host) => Value::one(host.to_ascii_lowercase(), Basis::Variable),
            None if hosts.is_empty() || self.site.context.files.is_none() => Value::Unknown(IS_UNREAD),
            None => Value::Known(hosts, Basis::Variable),
        }
    }

    /// The one folder that the call works in. Why there is none is for a branch that cannot be read there.
    pub fn folder(&self) -> Result<&'l str, &'static str> {
        let moves_git = |id: &&str| self.invocation.may_have(id);
        let is_git = self.invocation.is_git();
        if self.has_odd_variables("") {
            return Err(SETS_VARIABLE);
        }
        if is_git && (self.invocation.hidden_flags || ["--git-dir", "--work-tree", "--bare"].iter().any(moves_git)) {
            return Err(IS_OPEN);
        }
        match self.site.folders {
            [folder] => Ok(folder),
            _ => Err("the directory is not known"),
        }
    }

    /// The branch that the caller names is that of the directory where the command starts.
    pub fn branch_in(&self, folder: &'l str, lookup: impl FnOnce() -> Option<Lookup>) -> Value<'l> {
        let supplied = self.supplied(Fact::Branch).filter(|_| folder == self.site.context.start());
        self.setting(|| supplied.map(Cow::from).or_else(|| self.look_up(lookup()?)))
    }

    fn branch(&self) -> Value<'l> {
        if self.is_push() {
            return self.pushed_branches().unwrap_or_else(Value::Unknown);
        }
        match self.folder() {
            Ok(folder) => self.branch_in(folder, || Some(Lookup::Branch(folder.to_owned()))),
            Err(why) => Value::Unknown(why),
        }
    }
}

/// Whether the subcommands start with those in `words`.
pub(super) fn starts_with_words(path: &[&str], mut words: &str) -> bool {
    for given in path {
        match words.strip_prefix(given).map(|rest| (rest.is_empty(), rest.strip_prefix(' '))) {
            Some((true, _)) => return true,
            Some((false, Some(rest))) => words = rest,
            _ => return false,
        }
    }
    false
}
