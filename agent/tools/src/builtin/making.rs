//! How one provider gets its settings: from the config, the instance and the variables.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use serde_json::{Map, Value, json};
use vetsh_proxy::worker::WorkerConfig;
use vetsh_toolset::unquoted;

use super::re_admin::ReAdmin;
use super::redis::{self, Redis};
use super::registry::{Make, Registered};
use super::{Loader, prometheus};
use crate::provider::{Provider, Secrets, Settings};
use crate::store::{Instance, Secret};

/// HolmesGPT's keys, old and new, and ours.
const SYNONYMS: [(&str, &str); 18] = [
    ("prometheus_url", "url"),
    ("api_url", "url"),
    ("site_api_url", "url"),
    ("additional_headers", "headers"),
    ("prometheus_ssl_enabled", "verify_ssl"),
    ("timeout_seconds", "timeout"),
    ("request_timeout", "timeout"),
    ("query_timeout_seconds_default", "timeout"),
    ("default_query_timeout_seconds", "timeout"),
    ("max_query_timeout_seconds", "query_timeout_seconds_hard_max"),
    ("default_metadata_timeout_seconds", "metadata_timeout_seconds_default"),
    ("default_metadata_time_window_hrs", "discover_metrics_from_last_hours"),
    ("metrics_labels_time_window_hrs", "discover_metrics_from_last_hours"),
    ("dd_api_key", "api_key"),
    ("dd_app_key", "app_key"),
    ("client_cert_path", "client_cert"),
    ("client_key_path", "client_key"),
    ("bearer_token", "token"),
];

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
    pub loader: &'m Loader,
    pub instance: Option<&'m Instance>,
    pub notes: &'m mut Notes,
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

/// The `config` of one of HolmesGPT's toolsets, in our keys.
pub(super) fn in_our_keys(toolset: &str, config: Map<String, Value>) -> Map<String, Value> {
    let is_grafanas = toolset.starts_with("grafana/") || toolset.starts_with("prometheus/");
    let mut all = Map::new();
    for (key, value) in config.into_iter().filter(|(_, value)| !value.is_null()) {
        let ours = SYNONYMS.iter().find(|(theirs, _)| *theirs == key).map_or(&*key, |(_, ours)| ours);
        all.insert(if is_grafanas && ours == "api_key" { "token" } else { ours }.to_owned(), value);
    }
    // Grafana passes a request on to the data source.
    if is_grafanas
        && toolset != "grafana/dashboards"
        && let Some(url) = all.get("url").map(unquoted)
        && let Some(uid) = all.remove("grafana_datasource_uid").filter(|uid| uid != "")
    {
        all["url"] = format!("{}/api/datasources/proxy/uid/{}", url.trim_end_matches('/'), unquoted(&uid)).into();
    }
    all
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
        let runner = &self.loader.runner;
        if namespace == "prometheus" {
            add_prometheus_variables(&mut given, runner);
        }
        let mut settings = Settings::new(runner, namespace, given);
        settings.cloud_login = self.loader.registry.cloud_login;
        let made = new(&settings, &mut self.notes.secrets)?;
        let unknown = settings.unknown_keys().join(", ");
        let warning = format!("{owner}: ignoring {unknown}, which it does not take");
        if !unknown.is_empty() && !self.notes.warnings.contains(&warning) {
            self.notes.warnings.push(warning);
        }
        Ok(made)
    }

    fn given(&mut self, name: &str) -> Result<Map<String, Value>> {
        let mut all = self.loader.config_of(name)?;
        if let Some(instance) = self.instance {
            let secrets = &mut self.notes.secrets;
            all.extend(instance.extension(name, &self.loader.runner, |key, value| secrets.add(key, value))?);
        }
        Ok(all)
    }

    fn owner(&self, name: &str) -> String {
        match self.instance {
            Some(instance) => format!("the provider `{name}` of the instance `{}`", instance.name),
            None => format!("the toolset `{}`", self.loader.entry_name(name)),
        }
    }

    pub(super) fn make<P>(&mut self, name: &str, new: impl FnOnce(&Settings, &mut Secrets) -> Result<P>) -> Result<P> {
        let given = self.given(name)?;
        self.with(&self.owner(name), name, given, new)
    }

    pub(super) fn provider(&mut self, registered: &Registered) -> Result<Arc<dyn Provider>> {
        match (&registered.make, self.instance) {
            (Make::FromSettings(new), _) => self.make(registered.name, &**new),
            (Make::FromInstance(new), Some(instance)) => new(self, instance),
            (Make::FromInstance(_), None) => bail!("it needs --instance"),
        }
    }

    pub fn redis(&mut self, instance: &Instance) -> Result<Arc<Redis>> {
        let url = instance.connection_url.reveal(&self.loader.runner)?;
        self.make("redis_command", |settings, secrets| Redis::new(&url, settings, secrets)).map(Arc::new)
    }

    pub(super) fn re_admin(&mut self, instance: &Instance) -> Result<ReAdmin> {
        let runner = &self.loader.runner;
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
        let reveal = |key: &str, secret: &Secret| secret.reveal(&self.loader.runner).context(key.to_owned());
        let mut record = instance.shown();
        record["connection_url"] = instance.connection_url.reveal(&self.loader.runner)?.into();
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
