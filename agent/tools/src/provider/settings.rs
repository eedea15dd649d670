//! A provider's settings, from variables, the config and the instance.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use vetsh_policy::internal::nearest;
use vetsh_proxy::mask::{MIN_CREDENTIAL_BYTES, names_secret};
use vetsh_proxy::worker::WorkerConfig;

use super::signer::Signer;

/// Gives the signer that the settings ask for, if they ask for one.
pub type CloudLogin = fn(&Settings) -> Result<Option<Arc<dyn Signer>>>;

/// The secrets that providers have read, which are masked in all output.
#[derive(Default)]
pub struct Secrets {
    pairs: Vec<(String, String)>,
    /// Many instances can share one.
    seen: BTreeSet<String>,
}

impl Secrets {
    /// Labels and values for the masker.
    #[doc(hidden)]
    pub fn into_pairs(self) -> Vec<(String, String)> {
        self.pairs
    }

    pub(crate) fn add(&mut self, label: &str, value: &str) {
        if value.len() >= MIN_CREDENTIAL_BYTES && self.seen.insert(value.to_owned()) {
            self.pairs.push((label.to_owned(), value.to_owned()));
        }
    }

    /// Adds the value of a header or variable, without its scheme, if the name says that it is a secret.
    pub(crate) fn add_if_named_so(&mut self, name: &str, value: &str) {
        if names_secret(name) {
            let credentials = ["Bearer ", "Basic ", "Token "].iter().find_map(|scheme| value.strip_prefix(scheme));
            self.add(name, credentials.unwrap_or(value));
        }
    }
}

/// The key `url` of `prometheus` is that of the instance, else that of the config, else `TOOLS_PROMETHEUS_URL`.
///
/// A key that was given, and that the provider never asks for, gets a warning.
pub struct Settings<'r> {
    #[doc(hidden)]
    pub runner: &'r WorkerConfig,
    pub(crate) cloud_login: Option<CloudLogin>,
    namespace: String,
    given: Map<String, Value>,
    asked: RefCell<BTreeSet<String>>,
}

impl<'r> Settings<'r> {
    /// `given` wins over the variables. A default `runner` reads those of this process.
    pub fn new(runner: &'r WorkerConfig, namespace: &str, given: Map<String, Value>) -> Self {
        Settings { runner, cloud_login: None, namespace: namespace.into(), given, asked: RefCell::default() }
    }

    /// The variable for a key, in which a dot leads into a map.
    pub(crate) fn variable(&self, key: &str) -> String {
        format!("TOOLS_{}_{key}", self.namespace).replace(['.', '/', '-'], "_").to_ascii_uppercase()
    }

    fn find(&self, key: &str) -> Option<(String, Value)> {
        self.asked.borrow_mut().insert(key.to_owned());
        let (first, rest) =
            key.split_once('.').map_or((key, String::new()), |(first, rest)| (first, format!("/{rest}")));
        let given = self.given.get(first).and_then(|value| value.pointer(&rest)).filter(|value| !value.is_null());
        let variable = || {
            let value = self.runner.variable(&self.variable(key)).filter(|value| !value.trim().is_empty())?;
            Some((self.variable(key), value.into()))
        };
        given.map(|value| (format!("`{}.{key}`", self.namespace), value.clone())).or_else(variable)
    }

    /// The setting as text, if it is set.
    pub fn text(&self, key: &str) -> Option<String> {
        self.find(key).map(|(_, value)| value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned()))
    }

    /// The setting as text, which must be set.
    pub fn required(&self, key: &str) -> Result<String> {
        let text = self.text(key).filter(|text| !text.is_empty());
        // HolmesGPT's name for it is the one that people know.
        text.with_context(|| format!("its `config` needs `{}`", if key == "url" { "api_url" } else { key }))
    }

    /// Takes keys that ask for nothing that holmes does not do.
    #[doc(hidden)]
    pub fn accept(&self, keys: &[&str]) {
        self.asked.borrow_mut().extend(keys.iter().map(|key| key.to_string()));
    }

    /// What is wrong with each key that was given and never asked for.
    pub(crate) fn unknown_keys(&self) -> Vec<String> {
        let mut problems = Vec::new();
        self.add_unknown("", &self.given, &mut problems);
        problems
    }

    fn add_unknown(&self, above: &str, map: &Map<String, Value>, problems: &mut Vec<String>) {
        let asked = self.asked.borrow();
        for (name, value) in map {
            let key = format!("{above}{name}");
            if value.is_null() || asked.contains(&key) {
                continue;
            }
            let below = format!("{key}.");
            match value.as_object().filter(|_| asked.iter().any(|it| it.starts_with(&below))) {
                Some(inner) => self.add_unknown(&below, inner, problems),
                None => problems.push(match nearest(&key, asked.iter().map(String::as_str)) {
                    Some(near) => format!("`{key}` (did you mean `{near}`?)"),
                    None => format!("`{key}`"),
                }),
            }
        }
    }

    /// The setting as any type. A variable holds it as JSON.
    pub fn value<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let parse = |(place, value): (String, Value)| {
            let parsed = value.as_str().and_then(|text| serde_json::from_str(text).ok());
            parsed.map_or_else(|| serde_json::from_value(value), Ok).context(place)
        };
        self.find(key).map(parse).transpose()
    }

    /// The setting as `true` or `false`, in any of their usual spellings.
    pub fn switch(&self, key: &str) -> Result<Option<bool>> {
        let Some(((place, _), text)) = self.find(key).zip(self.text(key)) else { return Ok(None) };
        match &*text.to_ascii_lowercase() {
            "true" | "yes" | "on" | "1" => Ok(Some(true)),
            "false" | "no" | "off" | "0" => Ok(Some(false)),
            _ => bail!("{place} must be true or false"),
        }
    }

    /// The limit on one request.
    pub(crate) fn timeout(&self, default_seconds: u64) -> Result<Duration> {
        self.seconds("timeout", default_seconds)
    }

    pub(crate) fn seconds(&self, key: &str, default_seconds: u64) -> Result<Duration> {
        let Some(seconds) = self.value::<f64>(key)? else { return Ok(Duration::from_secs(default_seconds)) };
        let valid = Duration::try_from_secs_f64(seconds).ok().filter(|limit| !limit.is_zero());
        valid.ok_or_else(|| anyhow!("the {key} of {} must be a positive number of seconds", self.namespace))
    }
}
