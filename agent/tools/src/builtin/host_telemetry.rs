//! Metrics and logs of the hosts that an instance runs on, through Prometheus and Loki.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use futures_util::future::join_all;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use vetsh_toolset::Capability::Diagnostics;

use super::loki::{self, Direction, Loki, Window};
use super::prometheus::{self, Prometheus};
use super::redis::Redis;
use super::series::quoted;
use crate::provider::{Nothing, Operation, Provider, Settings};

const MAX_QUERIES: usize = 40;

/// Node exporter's metrics. `HOST` matches the `instance` label, with any port.
const METRICS: [(&str, &str); 10] = [
    ("cpu", r#"100 * (1 - avg by (instance) (rate(node_cpu_seconds_total{HOST,mode="idle"}[5m])))"#),
    ("iowait", r#"100 * avg by (instance) (rate(node_cpu_seconds_total{HOST,mode="iowait"}[5m]))"#),
    ("load", "node_load1{HOST}"),
    ("memory", "100 * (1 - node_memory_MemAvailable_bytes{HOST} / node_memory_MemTotal_bytes{HOST})"),
    ("memory_available_bytes", "node_memory_MemAvailable_bytes{HOST}"),
    ("swap_used_bytes", "node_memory_SwapTotal_bytes{HOST} - node_memory_SwapFree_bytes{HOST}"),
    ("disk", r#"100 * (1 - node_filesystem_avail_bytes{HOST,fstype!="tmpfs"} / node_filesystem_size_bytes{HOST})"#),
    ("disk_busy", "100 * rate(node_disk_io_time_seconds_total{HOST}[5m])"),
    ("network_in_bytes", "sum by (instance) (rate(node_network_receive_bytes_total{HOST}[5m]))"),
    ("network_out_bytes", "sum by (instance) (rate(node_network_transmit_bytes_total{HOST}[5m]))"),
];

pub struct HostTelemetry {
    /// Each is missing if its own settings are wrong, which its own toolset reports.
    pub prometheus: Option<Arc<Prometheus>>,
    pub loki: Option<Arc<Loki>>,
    pub redis: Option<Arc<Redis>>,
    hosts: Vec<String>,
    aliases: BTreeMap<String, String>,
    step: Option<String>,
    selector: String,
    direction: Option<Direction>,
    limit: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
struct Metrics {
    hosts: Vec<String>,
    metric_keys: Vec<String>,
    /// An age such as 2h, an epoch, or ISO 8601
    start_time: String,
    /// By default now
    end_time: Option<String>,
    step: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Logs {
    hosts: Vec<String>,
    /// An age such as 2h, an epoch, or ISO 8601
    start: String,
    /// Such as now
    end: String,
    /// Lines with any of these, in any case
    keywords: Option<Vec<String>>,
    direction: Option<Direction>,
    limit: Option<u32>,
}

/// A host goes into a query as it is, so it may hold nothing that a query reads.
fn fill(template: &str, host: &str) -> Result<String> {
    let is_host = !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || "._-:".contains(c));
    ensure!(is_host, "`{host}` is not the name or address of a host");
    let filled = template.replace("{host}", host);
    // A template that was written for Python's `format` has its other braces doubled.
    Ok(if template.contains("{{") { filled.replace("{{", "{").replace("}}", "}") } else { filled })
}

/// Adds each result to its entry. One failure among several is part of the result. If all fail, so does the call.
fn gather(mut entries: Vec<Value>, results: Vec<Result<Value>>) -> Result<Value> {
    if let Some(Err(error)) = results.first()
        && results.iter().all(Result::is_err)
    {
        bail!("{error:#}");
    }
    if results.iter().all(|result| result.as_ref().is_ok_and(Value::is_null)) {
        return Ok(Value::Null);
    }
    for (entry, result) in entries.iter_mut().zip(results) {
        match result {
            Ok(data) => entry["data"] = data,
            Err(error) => entry["error"] = format!("{error:#}").into(),
        }
    }
    Ok(json!({"results": entries}))
}

impl HostTelemetry {
    pub fn new(settings: &Settings) -> Result<Self> {
        Ok(HostTelemetry {
            prometheus: None,
            loki: None,
            redis: None,
            hosts: settings.value("hosts")?.unwrap_or_default(),
            aliases: settings.value("metrics.metric_aliases")?.unwrap_or_default(),
            step: settings.text("metrics.default_step"),
            selector: settings
                .text("logs.stream_selector_template")
                .unwrap_or(r#"{job="syslog",host="{host}"}"#.into()),
            direction: settings.value("logs.direction")?,
            limit: settings.value("logs.limit")?,
        })
    }

    fn keys(&self) -> String {
        let built_in = METRICS.iter().map(|(key, _)| *key).filter(|key| !self.aliases.contains_key(*key));
        self.aliases.keys().map(String::as_str).chain(built_in).collect::<Vec<_>>().join(", ")
    }

    fn query(&self, key: &str, host: &str) -> Result<String> {
        if let Some(template) = self.aliases.get(key) {
            return fill(template, host);
        }
        let found = METRICS.iter().find(|(known, _)| known.eq_ignore_ascii_case(key));
        let (_, template) =
            found.with_context(|| format!("there is no metric `{key}`; choose from {}", self.keys()))?;
        let pattern = format!(r"\[?{}\]?(:[0-9]+)?", regex_lite::escape(&fill("{host}", host)?));
        Ok(template.replace("HOST", &format!("instance=~{}", quoted(&pattern))))
    }

    async fn hosts(self: Arc<Self>, _: Nothing) -> Result<Value> {
        let mut hosts = self.hosts.clone();
        let mut result = Map::new();
        if let Some(redis) = &self.redis {
            match redis.hosts().await {
                Ok(found) => hosts.extend(found),
                Err(error) => _ = result.insert("warning".into(), format!("{error:#}").into()),
            }
        }
        hosts.sort();
        hosts.dedup();
        result.insert("hosts".into(), hosts.into());
        Ok(result.into())
    }

    async fn metrics(self: Arc<Self>, it: Metrics) -> Result<Value> {
        let prometheus = self.prometheus.as_ref().context("Prometheus is not set up")?;
        let count = it.hosts.len() * it.metric_keys.len();
        ensure!((1..=MAX_QUERIES).contains(&count), "hosts times metrics must be from 1 to {MAX_QUERIES}");
        let mut names = Vec::new();
        let mut calls = Vec::new();
        for (host, key) in it.hosts.iter().flat_map(|host| it.metric_keys.iter().map(move |key| (host, key))) {
            let query = self.query(key, host)?;
            let step = it.step.clone().or(self.step.clone());
            names.push(json!({"host": host, "metric": key, "query": query}));
            let start_time = it.start_time.clone();
            let end_time = it.end_time.clone();
            calls.push(prometheus.clone().range(prometheus::Range { query, start_time, end_time, step }));
        }
        gather(names, join_all(calls).await)
    }

    async fn logs(self: Arc<Self>, it: Logs) -> Result<Value> {
        let loki = self.loki.as_ref().context("Loki is not set up")?;
        ensure!((1..=MAX_QUERIES).contains(&it.hosts.len()), "give from 1 to {MAX_QUERIES} hosts");
        let words: Vec<_> = it.keywords.iter().flatten().map(|word| regex_lite::escape(word)).collect();
        let filter = (!words.is_empty()).then(|| format!(" |~ {}", quoted(&format!("(?i){}", words.join("|")))));
        let mut names = Vec::new();
        let mut calls = Vec::new();
        for host in &it.hosts {
            let query = fill(&self.selector, host)? + filter.as_deref().unwrap_or_default();
            names.push(json!({"host": host, "query": query}));
            let window = Window { query, start: it.start.clone(), end: it.end.clone() };
            let limit = it.limit.or(self.limit);
            let direction = it.direction.or(self.direction);
            calls.push(loki.clone().range(loki::Range { window, step: None, limit, interval: None, direction }));
        }
        gather(names, join_all(calls).await)
    }
}

impl Provider for HostTelemetry {
    fn name(&self) -> &str {
        "host_telemetry"
    }

    fn description(&self) -> &str {
        "Metrics and logs of the instance's hosts"
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let metrics = format!("Metrics of hosts over time; shares are in percent. The keys are {}.", self.keys());
        let hosts = ["list_hosts", "The hosts that the instance runs on.", "List the hosts"];
        let metrics = ["get_host_metrics", &metrics, "Read {metric_keys} of {hosts}"];
        let logs = ["get_host_logs", "System logs of hosts.", "Read the logs of {hosts}"];
        vec![
            Operation::new(&self, Diagnostics, hosts, Self::hosts),
            Operation::new(&self, Diagnostics, metrics, Self::metrics),
            Operation::new(&self, Diagnostics, logs, Self::logs),
        ]
    }
}
