//! How one provider gets its settings: from the config, the instance and the variables.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use vetsh_proxy::worker::WorkerConfig;

use super::prometheus;
use super::re_admin::ReAdmin;
use super::redis::{self, Redis};
use super::wishes::{Wishes, config_of, entry_name};
use crate::provider::{CloudLogin, Secrets, Settings};
use crate::store::{Instance, Secret};

/// Each key that gives Prometheus an `Authorization` header.
const PROMETHEUS_LOGINS: [&str; 7] = [
    "token",
    "username",
    "aws_region",
    "azure_client_id",
    "azure_client_secret",
    "azure_tenant_id",
    "azure_use_managed_id",
];

/// What loading brings to light, besides the tools.
#[derive(Default)]
pub struct Notes {
    pub secrets: Secrets,
    pub warnings: Vec<String>,
}

pub struct Making<'m> {
    pub(super) runner: &'m WorkerConfig,
    pub(super) cloud_login: Option<CloudLogin>,
    pub(super) wishes: &'m HashMap<String, Wishes>,
    pub(super) instance: Option<&'m Instance>,
    pub(super) notes: &'m mut Notes,
}

/// Adds the secrets of an instance, which a command could come across whether or not the instance is attached.
pub fn add_secrets_of(instance: &Instance, runner: &WorkerConfig, secrets: &mut Secrets) {
    let url = instance.connection_url.reveal(runner).ok();
    let password = url.and_then(|url| redis::Address::parse(&url).ok()?.password);
    secrets.add("redis_password", &password.unwrap_or_default());
    let admin = instance.admin_password.iter().map(|secret| ("admin_password", secret));
    for (key, secret) in instance.extension_secrets.iter().map(|(key, secret)| (&**key, secret)).chain(admin) {
        secrets.add(key, &secret.reveal(runner).unwrap_or_default());
    }
}

impl Making<'_> {
    /// `owner` says whose settings they are, for the warning about those that are not known.
    pub(super) fn with<P>(
        &mut self,
        owner: &str,
        namespace: &str,
        mut given: Map<String, Value>,
        new: impl FnOnce(&Settings, &mut Secrets) -> Result<P>,
    ) -> Result<P> {
        let runner = self.runner;
        if namespace == "prometheus" {
            add_prometheus_variables(&mut given, runner);
        }
        let mut settings = Settings::new(runner, namespace, given);
        settings.cloud_login = self.cloud_login;
        let made = new(&settings, &mut self.notes.secrets)?;
        let unknown = settings.unknown_keys().join(", ");
        let warning = format!("{owner}: ignoring {unknown}, which it does not take");
        if !unknown.is_empty() && !self.notes.warnings.contains(&warning) {
            self.notes.warnings.push(warning);
        }
        Ok(made)
    }

    fn given(&mut self, name: &str) -> Result<Map<String, Value>> {
        let mut all = config_of(self.wishes, name)?;
        if let Some(instance) = self.instance {
            let secrets = &mut self.notes.secrets;
            all.extend(instance.extension(name, self.runner, |key, value| secrets.add(key, value))?);
        }
        Ok(all)
    }

    fn owner(&self, name: &str) -> String {
        match self.instance {
            Some(instance) => format!("the provider `{name}` of the instance `{}`", instance.name),
            None => format!("the toolset `{}`", entry_name(self.wishes, name)),
        }
    }

    pub(super) fn make<P>(&mut self, name: &str, new: impl FnOnce(&Settings, &mut Secrets) -> Result<P>) -> Result<P> {
        let given = self.given(name)?;
        self.with(&self.owner(name), name, given, new)
    }

    pub fn redis(&mut self, instance: &Instance) -> Result<Arc<Redis>> {
        let url = instance.connection_url.reveal(self.runner)?;
        self.make("redis_command", |settings, secrets| Redis::new(&url, settings, secrets)).map(Arc::new)
    }

    pub(super) fn re_admin(&mut self, instance: &Instance) -> Result<ReAdmin> {
        let runner = self.runner;
        let mut given = self.given("re_admin")?;
        let password = instance.admin_password.as_ref().map(|secret| secret.reveal(runner)).transpose()?;
        for (key, own) in
            [("url", instance.admin_url.clone()), ("username", instance.admin_username.clone()), ("password", password)]
        {
            let name = format!("REDIS_ENTERPRISE_ADMIN_{}", key.to_uppercase());
            let value = own.or_else(|| runner.variable(&format!("TOOLS_{name}")).or(runner.variable(&name)));
            given.entry(key).or_insert(value.into());
        }
        self.with(&self.owner("re_admin"), "redis_enterprise_admin", given, |settings, secrets| {
            ReAdmin::new(&settings.text("url").context("the instance has no --admin-url")?, settings, secrets)
        })
    }

    /// The instance for a Python provider, which may need any of its secrets.
    pub(super) fn revealed(&self, instance: &Instance) -> Result<Value> {
        let reveal = |key: &str, secret: &Secret| secret.reveal(self.runner).context(key.to_owned());
        let mut record = instance.shown();
        record["connection_url"] = instance.connection_url.reveal(self.runner)?.into();
        record["admin_password"] =
            instance.admin_password.as_ref().map(|it| reveal("admin_password", it)).transpose()?.into();
        for (key, secret) in &instance.extension_secrets {
            record["extension_secrets"][key] = reveal(key, secret)?.into();
        }
        Ok(record)
    }
}

/// HolmesGPT's variables come after ours, and the search in the cluster after those.
fn add_prometheus_variables(given: &mut Map<String, Value>, runner: &WorkerConfig) {
    let settings = Settings::new(runner, "prometheus", given.clone());
    let variable = |name| runner.variable(name).filter(|value| !value.is_empty());
    let has_login =
        PROMETHEUS_LOGINS.iter().any(|key| settings.text(key).is_some_and(|it| !it.is_empty() && it != "false"));
    let mut has_headers = settings.text("headers").is_some();
    if !has_login
        && !has_headers
        && let Some(header) = variable("PROMETHEUS_AUTH_HEADER")
    {
        given.insert("headers".into(), json!({"Authorization": header}));
        has_headers = true;
    }
    if settings.text("url").is_some() {
        return;
    }
    if let Some(url) = variable("PROMETHEUS_URL") {
        given.insert("url".into(), url.into());
    } else if !has_login && !has_headers && settings.text("client_cert").is_none() {
        // Whoever can create a Service chooses what the search finds, so no credentials may go there.
        given.insert("url".into(), prometheus::in_cluster(runner).into());
    }
}
