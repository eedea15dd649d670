//! Which providers a run gets, and their toolsets.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use vetsh_policy::internal::nearest;
use vetsh_proxy::worker::WorkerConfig;
use vetsh_toolset::{State, Toolset, in_parallel};

use super::registry::{Loads, Make, Registered, Registry};
use super::wishes::{Wishes, entry_name, in_our_keys, twin_of};
use super::{Making, Notes, knowledge, python, utilities};
use crate::provider::servers::{self, Servers};
use crate::provider::{Naming, Operation, Provider, Secrets, named_toolset};
use crate::skills::Skill;
use crate::store::Instance;

/// The providers that every run has.
pub const ALWAYS: [&str; 2] = ["knowledge", "utilities"];
/// The operations of a provider that its twin among HolmesGPT's toolsets has no tool for.
const OFFERED_BESIDE: [&str; 5] = ["labels", "label_values", "series", "volume", "patterns"];

#[derive(Clone, Default)]
pub struct Loader {
    pub runner: WorkerConfig,
    pub registry: Registry,
    /// By the name of the entry.
    pub wishes: HashMap<String, Wishes>,
    /// `tool_providers`
    pub listed: Option<Vec<String>>,
    /// How long a provider may take to start.
    pub limit: Duration,
}

/// The provider of an instance, beside the toolset that has HolmesGPT's names for most of the same.
struct Beside(Arc<dyn Provider>);

impl Provider for Beside {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn description(&self) -> &str {
        self.0.description()
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let is_new = |operation: &Operation| self.name() == "loki" && OFFERED_BESIDE.contains(&operation.name());
        let offer = |operation| if is_new(&operation) { operation } else { operation.offered_if(|| false) };
        self.0.clone().operations().into_iter().map(offer).collect()
    }
}

impl Loader {
    fn wishes_for(&self, name: &str) -> impl Iterator<Item = &Wishes> {
        [Some(name), twin_of(name)].into_iter().flatten().filter_map(|name| self.wishes.get(name))
    }

    pub fn is_off(&self, name: &str) -> bool {
        self.wishes_for(name).any(|wishes| wishes.is_off)
    }

    pub(super) fn need_approval(&self, name: &str) -> Vec<String> {
        self.wishes_for(name).flat_map(|wishes| wishes.need_approval.clone()).collect()
    }

    pub fn making<'m>(&'m self, instance: Option<&'m Instance>, notes: &'m mut Notes) -> Making<'m> {
        Making { runner: &self.runner, cloud_login: self.registry.cloud_login, wishes: &self.wishes, instance, notes }
    }

    fn hashed(&self, provider: Arc<dyn Provider>, instance: Option<&Instance>) -> Toolset {
        let need_approval = self.need_approval(provider.name());
        let naming = Naming::Hashed { id: instance.map(|it| &*it.id), shown: instance.map(|it| &*it.name) };
        named_toolset(provider, naming, &need_approval)
    }

    pub fn always(&self, skills: Vec<Skill>) -> Vec<Toolset> {
        let providers: [Arc<dyn Provider>; 2] =
            [Arc::new(knowledge::Knowledge(skills)), Arc::new(utilities::Utilities)];
        providers.into_iter().filter(|it| !self.is_off(it.name())).map(|it| self.hashed(it, None)).collect()
    }

    /// The toolset that an entry of `toolsets` asks for by its name or its `type`. An entry that only adjusts the
    /// provider of an instance has none.
    pub fn for_entry(&self, name: &str, kind: Option<&str>, notes: &mut Notes) -> Result<Option<Toolset>> {
        let Some(registered) = self.registry.get(kind.unwrap_or(name)) else { return Ok(None) };
        let mut making = self.making(None, notes);
        match registered.loads {
            Loads::WithInstance | Loads::WithKind(_) => Ok(None),
            Loads::OnRequest => Ok(Some(self.hashed(registered.provider(&mut making)?, None))),
            Loads::AsToolset | Loads::AsType => self.as_holmesgpts(name, registered, &mut making).map(Some),
        }
    }

    fn as_holmesgpts(&self, name: &str, registered: &Registered, making: &mut Making) -> Result<Toolset> {
        let Make::FromSettings(new) = &registered.make else { bail!("it needs --instance") };
        let servers = servers::split(self.wishes.get(name).map(|it| it.config.clone()).unwrap_or_default())?;
        let is_one = servers.len() == 1;
        let mut made = Vec::new();
        for (server, config) in servers {
            let owner = format!("the toolset `{name}`");
            let provider = making.with(&owner, twin_of(name).unwrap_or(name), in_our_keys(name, config), &**new);
            made.push((server.clone(), if is_one { provider? } else { provider.context(server)? }));
        }
        let provider = if is_one { made.swap_remove(0).1 } else { Arc::new(Servers::new(name, made)) };
        let mut prefix = String::new();
        if registered.loads == Loads::AsType {
            let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
            prefix = words.map(|word| format!("{word}_")).collect();
        }
        Ok(named_toolset(provider, Naming::Plain { toolset: name, prefix: &prefix }, &self.need_approval(name)))
    }

    /// With no instance, one of HolmesGPT's toolsets also has the tools of the provider for its service.
    pub fn add_twin(&self, toolset: &mut Toolset, notes: &mut Notes) -> Result<()> {
        let twin = twin_of(&toolset.name).and_then(|name| self.registry.get(name));
        let has_several = self.wishes.get(&toolset.name).is_some_and(|it| it.config.contains_key("instances"));
        if let Some(twin) = twin.filter(|_| !has_several) {
            let provider = twin.provider(&mut self.making(None, notes))?;
            toolset.tools.extend(self.hashed(Arc::new(Beside(provider)), None).tools);
        }
        Ok(())
    }

    fn names_for(&self, instance: &Instance) -> Vec<&str> {
        let mut names = Vec::new();
        for provider in &self.registry.providers {
            let is_wanted = match provider.loads {
                Loads::WithInstance => {
                    self.listed.is_none() || entry_name(&self.wishes, provider.name) != provider.name
                }
                Loads::WithKind(kind) => kind == instance.instance_type,
                Loads::OnRequest | Loads::AsToolset | Loads::AsType => false,
            };
            if is_wanted {
                names.push(provider.name);
            }
        }
        names.extend(self.listed.iter().flatten().map(|entry| self.registry.own_name(entry.trim())));
        let is_always = |name: &str| {
            ALWAYS.iter().any(|own| own.eq_ignore_ascii_case(name))
                || name.starts_with("redis_sre_agent.tools.")
                    && ["KnowledgeBaseToolProvider", "UtilitiesToolProvider"].iter().any(|class| name.ends_with(class))
        };
        let mut seen = HashSet::new();
        names.retain(|name| !is_always(name) && !self.is_off(name) && seen.insert(*name));
        names
    }

    fn of_instances(&self) -> impl Iterator<Item = &Registered> {
        self.registry.providers.iter().filter(|it| !matches!(it.loads, Loads::AsToolset | Loads::AsType))
    }

    /// One toolset for each provider of the instance.
    pub fn for_instance(&self, instance: &Instance, notes: &mut Notes) -> Vec<Toolset> {
        let (classes, own): (Vec<_>, Vec<_>) = self.names_for(instance).into_iter().partition(|it| it.contains('.'));
        // A class may read any of them.
        if classes.is_empty() {
            self.warn_of_unowned_settings(instance, notes);
        }
        let mut making = self.making(Some(instance), notes);
        let mut providers = Vec::new();
        for name in &own {
            providers.push(match self.of_instances().find(|provider| provider.name == *name) {
                Some(registered) => registered.provider(&mut making),
                None => {
                    let known: Vec<_> = self.of_instances().map(|provider| provider.name).collect();
                    Err(anyhow!("it is not one of {}, or a Python class with its module", known.join(", ")))
                }
            });
        }
        if !classes.is_empty() {
            let record = making.revealed(instance);
            providers.extend(in_parallel(&classes, |path| {
                let record = record.as_ref().map_err(|error| anyhow!("{error:#}"))?;
                Ok(Arc::new(python::Python::start(path, record, &self.runner, self.limit)?) as Arc<dyn Provider>)
            }));
        }
        let toolset = |(name, provider): (&&str, Result<_>)| match provider {
            Ok(provider) => self.hashed(provider, Some(instance)),
            Err(error) => Toolset::stopped(name, State::Failed, error),
        };
        own.iter().chain(&classes).zip(providers).map(toolset).collect()
    }

    /// Adds what the providers of an instance would read, so that it is masked if the instance is attached later.
    pub fn add_secrets(&self, instance: &Instance, secrets: &mut Secrets) {
        let mut notes = Notes { secrets: std::mem::take(secrets), warnings: Vec::new() };
        let mut making = self.making(Some(instance), &mut notes);
        for registered in self.names_for(instance).into_iter().filter_map(|name| self.registry.get(name)) {
            // One that cannot be made now will have no tools then.
            let _ = registered.provider(&mut making);
        }
        *secrets = notes.secrets;
    }

    /// Warns of each setting of the instance that no provider in the registry takes.
    pub fn check_settings(&self, instance: &Instance, notes: &mut Notes) {
        self.warn_of_unowned_settings(instance, notes);
        let mut making = self.making(Some(instance), notes);
        for registered in self.of_instances().filter(|it| instance.namespaces().contains(it.name)) {
            // What is missing may come from the config or a variable, and is reported when the instance is used.
            let _ = registered.provider(&mut making);
        }
    }

    fn warn_of_unowned_settings(&self, instance: &Instance, notes: &mut Notes) {
        let known: Vec<_> = self.of_instances().map(|provider| provider.name).collect();
        for namespace in instance.namespaces().into_iter().filter(|name| !known.contains(name)) {
            let near = nearest(namespace, known.iter().copied()).map(|near| format!("; did you mean `{near}`?"));
            notes.warnings.push(format!(
                "the instance `{}` has settings for `{namespace}`, which is no built-in provider{}",
                instance.name,
                near.unwrap_or_default()
            ));
        }
    }
}
