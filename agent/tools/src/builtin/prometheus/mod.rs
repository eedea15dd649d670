//! Metrics from Prometheus, or a server with its HTTP API.
//!
//! [`Prometheus`] is the provider of an instance, and [`Stock`] has the same under HolmesGPT's names.

mod catalog;
mod discovery;
mod health;
mod stock;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
pub use discovery::in_cluster;
use jiff::{SignedDuration, Timestamp};
use reqwest::Method;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
pub use stock::Stock;
use vetsh_toolset::Capability::Metrics;
use vetsh_toolset::time;

use super::series;
use crate::provider::http::{self, Api, given};
use crate::provider::{Operation, Provider, Secrets, Settings};

/// A longer query goes as a form, since servers limit the length of an address.
const MAX_QUERY_IN_URL: usize = 2000;

pub struct Prometheus {
    api: Api,
    /// How far back names and labels are looked for.
    discovery_range: SignedDuration,
    discovery_timeout: Duration,
    /// The most that a model can ask for.
    longest_timeout: Duration,
}

#[derive(Deserialize, JsonSchema)]
struct Query {
    /// PromQL
    query: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Range {
    /// PromQL
    pub query: String,
    /// An age such as 2h, an epoch, or ISO 8601
    pub start_time: String,
    /// By default now
    pub end_time: Option<String>,
    /// Such as 30s; by default chosen from the range
    pub step: Option<String>,
}

/// A range query, ready to be sent.
struct Sampling {
    query: String,
    start: Timestamp,
    end: Timestamp,
    step_seconds: i64,
    /// How many of each series to keep, if more than usual.
    samples: usize,
    timeout: Duration,
}

impl Prometheus {
    pub fn new(settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        let url = settings.text("url").unwrap_or("http://localhost:9090".into());
        let mut api = Api::new("Prometheus", &url, settings, secrets)?;
        api.signer = settings.cloud_login.map(|login| login(settings)).transpose()?.flatten();
        let hours: f64 = settings.value("discover_metrics_from_last_hours")?.unwrap_or(1.0);
        // Nothing is cached, a model names no timeout for metadata, and a query always returns its data.
        settings.accept(&["rules_cache_duration_seconds", "metadata_timeout_seconds_hard_max"]);
        settings.accept(&["metrics_labels_cache_duration_hrs", "max_metadata_timeout_seconds"]);
        settings.accept(&["fetch_labels_with_labels_api", "fetch_metadata_with_series_api", "tool_calls_return_data"]);
        Ok(Prometheus {
            discovery_range: SignedDuration::try_from_secs_f64(hours * 3600.0)?,
            discovery_timeout: settings.seconds("metadata_timeout_seconds_default", api.timeout.as_secs().max(1))?,
            longest_timeout: settings.seconds("query_timeout_seconds_hard_max", 180)?,
            api,
        })
    }

    async fn ask(&self, path: &[&str], query: &http::Query<'_>, timeout: Duration) -> Result<Value> {
        let (path, mut query) = ([&["api", "v1"], path].concat(), given(query));
        // Models give an empty text for an argument that they mean to leave out.
        query.retain(|(_, value)| !value.is_empty());
        if query.iter().any(|(name, value)| *name == "query" && value.len() > MAX_QUERY_IN_URL) {
            return self.api.send(Method::POST, &path, timeout, |request| request.form(&query)).await;
        }
        self.api.send(Method::GET, &path, timeout, |request| request.query(&query)).await
    }

    async fn query(self: Arc<Self>, Query { query }: Query) -> Result<Value> {
        series::result(self.ask(&["query"], &[("query", Some(query))], self.api.timeout).await?)
    }

    pub async fn range(self: Arc<Self>, range: Range) -> Result<Value> {
        let (start, end) = time::range(&range.start_time, range.end_time.as_deref())?;
        let step_seconds = series::step(start, end, range.step.as_deref())?;
        self.sample(Sampling { query: range.query, start, end, step_seconds, samples: 0, timeout: self.api.timeout })
            .await
    }

    async fn sample(
        &self,
        Sampling { query, start, end, step_seconds: step, samples, timeout }: Sampling,
    ) -> Result<Value> {
        // Steps count from the start, and the latest sample matters most.
        let start = end.checked_sub(SignedDuration::from_secs(end.duration_since(start).as_secs() / step * step))?;
        let [start, end] = [start, end].map(|time| Some(format!("{time:.3}")));
        let query = [("query", Some(query)), ("start", start), ("end", end), ("step", Some(step.to_string()))];
        let mut result = series::result_with(self.ask(&["query_range"], &query, timeout).await?, samples)?;
        if let Some(result) = result.as_object_mut() {
            result.insert("step_seconds".into(), step.into());
        }
        Ok(result)
    }
}

impl Provider for Prometheus {
    fn name(&self) -> &str {
        "prometheus"
    }

    fn description(&self) -> &str {
        "Metrics from Prometheus"
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let query = ["query", "The current value of a PromQL query.", "Query Prometheus: {query}"];
        let range = [
            "query_range",
            "A PromQL query over time. A long series is cut down to its highs and lows, with a summary.",
            "Query Prometheus from {start_time}: {query}",
        ];
        let search = ["search_metrics", "Finds the names of metrics.", "Search for metrics {pattern}"];
        vec![
            Operation::new(&self, Metrics, query, Self::query),
            Operation::new(&self, Metrics, range, Self::range),
            Operation::new(&self, Metrics, search, Self::search),
            self.label_names_as("labels"),
            self.label_values_as("label_values"),
            self.metadata_as("metadata"),
            self.rules_as("rules"),
            self.targets_as("targets"),
        ]
    }

    // A gateway often passes queries on, and not the readiness path.
    fn probe(&self) -> Option<(&str, Value)> {
        Some(("query", json!({"query": "vector(1)"})))
    }
}
