//! HolmesGPT's `prometheus/metrics`.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use vetsh_toolset::Capability::Metrics;
use vetsh_toolset::time::HOUR;

use super::{Prometheus, Sampling};
use crate::builtin::series;
use crate::provider::{Between, Operation, Provider, Secrets, Settings};

const INSTANT: &str = "execute_prometheus_instant_query";
const MAX_POINTS: u32 = 1000;

pub struct Stock(Arc<Prometheus>);

#[derive(Deserialize, JsonSchema)]
struct Instant {
    /// PromQL
    query: String,
    // Like `output_type`, it is for whoever draws the call's `params` as a graph.
    #[serde(rename = "description")]
    _description: Option<String>,
    /// Seconds
    timeout: Option<f64>,
}

#[derive(Deserialize, JsonSchema)]
struct Range {
    #[serde(flatten)]
    instant: Instant,
    #[serde(flatten)]
    between: Between,
    /// Such as 30s
    step: Option<String>,
    #[serde(rename = "output_type")]
    _output_type: Option<String>,
    max_points: Option<u32>,
}

impl Stock {
    pub fn new(settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        Ok(Stock(Prometheus::new(settings, secrets)?.into()))
    }

    fn timeout(&self, asked: Option<f64>) -> Duration {
        let asked = asked.filter(|seconds| *seconds >= 1.0).and_then(|it| Duration::try_from_secs_f64(it).ok());
        asked.map_or(self.0.api.timeout, |asked| asked.min(self.0.longest_timeout))
    }

    async fn instant(self: Arc<Self>, it: Instant) -> Result<Value> {
        series::result(self.0.ask(&["query"], &[("query", Some(it.query))], self.timeout(it.timeout)).await?)
    }

    async fn range(self: Arc<Self>, it: Range) -> Result<Value> {
        let (start, end) = it.between.or_last(HOUR)?;
        let points = it.max_points.filter(|points| *points > 0).map(|points| points.min(MAX_POINTS));
        let shortest = points.map(|points| end.duration_since(start).as_secs() / i64::from(points) + 1);
        let step = it.step.or(shortest.map(|seconds| seconds.to_string()));
        let sampling = Sampling {
            query: it.instant.query,
            start,
            end,
            step_seconds: series::step(start, end, step.as_deref())?.max(shortest.unwrap_or(1)),
            samples: points.unwrap_or(0) as usize,
            timeout: self.timeout(it.instant.timeout),
        };
        self.0.sample(sampling).await
    }
}

impl Provider for Stock {
    fn name(&self) -> &str {
        "prometheus/metrics"
    }

    fn description(&self) -> &str {
        self.0.description()
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let instant = [INSTANT, "The current value of a PromQL query.", "Query Prometheus: {query}"];
        let range = [
            "execute_prometheus_range_query",
            "A PromQL query over time, by default the last hour. A long series is cut to its highs and lows.",
            "Query Prometheus over time: {query}",
        ];
        vec![
            Operation::new(&self, Metrics, instant, Self::instant),
            Operation::new(&self, Metrics, range, Self::range),
            self.0.names_as("get_metric_names"),
            self.0.label_names_as("get_all_labels"),
            self.0.label_values_as("get_label_values"),
            self.0.series_as("get_series"),
            self.0.metadata_as("get_metric_metadata"),
            self.0.rules_as("list_prometheus_rules"),
            self.0.targets_as("list_prometheus_targets"),
        ]
    }

    fn probe(&self) -> Option<(&str, Value)> {
        Some((INSTANT, json!({"query": "vector(1)"})))
    }
}
