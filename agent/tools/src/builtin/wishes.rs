//! What the config says about the providers, under our names or HolmesGPT's.

use std::collections::HashMap;

use anyhow::Result;
use serde_json::{Map, Value};
use vetsh_toolset::unquoted;

use crate::provider::servers;

/// HolmesGPT's toolsets, and the providers that share their settings and restrictions.
const TWINS: [(&str, &str); 2] = [("prometheus/metrics", "prometheus"), ("grafana/loki", "loki")];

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

/// What the config says about one provider.
#[derive(Clone, Default)]
pub struct Wishes {
    pub is_off: bool,
    pub need_approval: Vec<String>,
    pub config: Map<String, Value>,
}

pub fn twin_of(name: &str) -> Option<&'static str> {
    for (toolset, provider) in TWINS {
        if name == toolset {
            return Some(provider);
        }
        if name == provider {
            return Some(toolset);
        }
    }
    None
}

/// The entry that has the provider's `config`.
pub fn entry_name<'n>(entries: &HashMap<String, Wishes>, name: &'n str) -> &'n str {
    twin_of(name).filter(|twin| entries.contains_key(*twin)).unwrap_or(name)
}

/// Of several servers, a provider gets the first.
pub fn config_of(entries: &HashMap<String, Wishes>, name: &str) -> Result<Map<String, Value>> {
    let mut all = Map::new();
    if let Some((toolset, wishes)) = twin_of(name).and_then(|twin| entries.get_key_value(twin)) {
        let (_, first) = servers::split(wishes.config.clone())?.swap_remove(0);
        all = in_our_keys(toolset, first);
    }
    all.extend(entries.get(name).map(|wishes| wishes.config.clone()).unwrap_or_default());
    Ok(all)
}

/// The `config` of one of HolmesGPT's toolsets, in our keys.
pub fn in_our_keys(toolset: &str, config: Map<String, Value>) -> Map<String, Value> {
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
