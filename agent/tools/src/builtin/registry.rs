//! The one list of the providers that a run can have.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::Making;
use crate::provider::{CloudLogin, Provider, Secrets, Settings};
use crate::store::{Instance, Kind};

type FromSettings = dyn Fn(&Settings, &mut Secrets) -> Result<Arc<dyn Provider>> + Send + Sync;

/// The providers by their names. The default has the built-in ones.
#[derive(Clone)]
pub struct Registry {
    pub(crate) providers: Vec<Registered>,
    pub(crate) cloud_login: Option<CloudLogin>,
}

#[derive(Clone)]
pub(crate) struct Registered {
    pub name: &'static str,
    pub loads: Loads,
    pub make: Make,
    /// The Redis SRE Agent's class for it.
    pub class: Option<&'static str>,
}

/// What makes a provider load.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Loads {
    /// An instance, unless `tool_providers` leaves it out.
    WithInstance,
    /// An instance of this kind.
    WithKind(Kind),
    /// An entry of `toolsets` or of `tool_providers`.
    OnRequest,
    /// An entry of `toolsets`. It is one of HolmesGPT's, and so are the names of its tools.
    AsToolset,
    /// The same, for any entry whose `type` is its name. Its tools' names start with the entry's.
    AsType,
}

#[derive(Clone)]
pub(crate) enum Make {
    FromSettings(Arc<FromSettings>),
    /// It needs more of an instance than its settings.
    FromInstance(fn(&mut Making, &Instance) -> Result<Arc<dyn Provider>>),
}

impl Make {
    pub fn from_settings<P: Provider + 'static>(
        new: impl Fn(&Settings, &mut Secrets) -> Result<P> + Send + Sync + 'static,
    ) -> Self {
        Make::FromSettings(Arc::new(move |settings, secrets| Ok(Arc::new(new(settings, secrets)?))))
    }
}

impl Registered {
    pub fn provider(&self, making: &mut Making) -> Result<Arc<dyn Provider>> {
        match (&self.make, making.instance) {
            (Make::FromSettings(new), _) => making.make(self.name, &**new),
            (Make::FromInstance(new), Some(instance)) => new(making, instance),
            (Make::FromInstance(_), None) => bail!("it needs --instance"),
        }
    }
}

impl Default for Registry {
    fn default() -> Self {
        Registry { providers: super::providers(), cloud_login: None }
    }
}

impl Registry {
    /// Adds a provider, which loads when `toolsets` or `tool_providers` has its name. `new` gets the entry's `config`,
    /// and over that the instance's settings.
    ///
    /// # Panics
    ///
    /// If the name is taken.
    pub fn add<P: Provider + 'static>(
        &mut self,
        name: &'static str,
        new: impl Fn(&Settings, &mut Secrets) -> Result<P> + Send + Sync + 'static,
    ) {
        assert!(self.get(name).is_none(), "there is already a provider `{name}`");
        self.providers.push(Registered { name, loads: Loads::OnRequest, make: Make::from_settings(new), class: None });
    }

    /// Lets Prometheus sign in to AWS and Azure.
    #[doc(hidden)]
    #[must_use]
    pub fn with_cloud_login(self, cloud_login: CloudLogin) -> Self {
        Registry { cloud_login: Some(cloud_login), ..self }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Registered> {
        self.providers.iter().find(|provider| provider.name == name)
    }

    /// The names that an entry of `toolsets` can have.
    #[doc(hidden)]
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.providers.iter().filter(|provider| provider.loads != Loads::AsType).map(|provider| provider.name)
    }

    /// Whether an entry of `toolsets` can have this `type`.
    #[doc(hidden)]
    pub fn has_type(&self, kind: &str) -> bool {
        self.get(kind).is_some_and(|provider| provider.loads == Loads::AsType)
    }

    /// Our name for an entry of `tool_providers`, or else the entry.
    pub(crate) fn own_name<'e>(&self, entry: &'e str) -> &'e str {
        let class = entry.strip_prefix("redis_sre_agent.tools.").and_then(|rest| rest.rsplit('.').next());
        let is_it = |it: &&Registered| entry.eq_ignore_ascii_case(it.name) || class.is_some() && class == it.class;
        self.providers.iter().find(is_it).map_or(entry, |provider| provider.name)
    }
}
