//! Metrics from Datadog.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use futures_util::future::join_all;
use regex_lite::RegexBuilder;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use vetsh_toolset::Capability;
use vetsh_toolset::time;

use crate::builtin::series;
use crate::provider::http::Api;
use crate::provider::{Operation, Provider, Secrets, Settings};

const QUERY: &str = "query_datadog_metrics";
const MAX_DESCRIBED: usize = 20;

pub struct Metrics {
    api: Api,
    limit: usize,
}

#[derive(Deserialize, JsonSchema)]
struct Active {
    /// By default a day ago
    from_time: Option<String>,
    host: Option<String>,
    /// Such as env:prod
    tag_filter: Option<String>,
    /// A regex
    metric_name_filter: Option<String>,
    limit: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
struct Query {
    /// Such as avg:system.cpu.user{host:a}
    query: String,
    /// ISO 8601, or an age such as 2h
    from_time: Option<String>,
    to_time: Option<String>,
    // These two are for whoever draws the call's `params` as a graph.
    #[serde(rename = "description")]
    _description: Option<String>,
    #[serde(rename = "output_type")]
    _output_type: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Described {
    /// With commas
    metric_names: String,
}

#[derive(Deserialize, JsonSchema)]
struct Tagged {
    metric_name: String,
}

/// In the form that Prometheus has. A point with no value is a gap.
fn as_series(series: &Value) -> Value {
    let mut labels = json!({"__name__": series["metric"], "scope": series["scope"]});
    // Only this tells apart two queries of one metric.
    if let Some(expression) = series.get("expression") {
        labels["expression"] = expression.clone();
    }
    // The second is what the first is per.
    let units: Vec<_> = series["unit"].as_array().into_iter().flatten().filter_map(|it| it["name"].as_str()).collect();
    if !units.is_empty() {
        labels["unit"] = units.join("/").into();
    }
    let point = |point: &Value| Some(json!([(point[0].as_f64()? / 1000.0) as i64, point[1].as_f64()?.to_string()]));
    let values: Vec<_> = series["pointlist"].as_array().into_iter().flatten().filter_map(point).collect();
    json!({"metric": labels, "values": values})
}

impl Metrics {
    pub fn new(settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        Ok(Metrics { api: super::api(settings, secrets)?, limit: settings.value("default_limit")?.unwrap_or(500) })
    }

    async fn active(self: Arc<Self>, it: Active) -> Result<Value> {
        let pattern = RegexBuilder::new(&it.metric_name_filter.unwrap_or_default()).case_insensitive(true).build();
        let pattern = pattern.context("`metric_name_filter` is not a regex")?;
        let (start, _) = time::window(it.from_time.as_deref(), None, time::DAY)?;
        let [host, tags] = [it.host, it.tag_filter].map(|filter| filter.filter(|text| !text.is_empty()));
        ensure!(host.is_none() || tags.is_none(), "Datadog takes `host` or `tag_filter`; put host:NAME in the latter");
        let query = [("from", Some(start.as_second().to_string())), ("host", host), ("tag_filter", tags)];
        let reply = self.api.get(&["api", "v1", "metrics"], &query).await?;
        let names = reply["metrics"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let mut names: Vec<_> = names.filter(|name| pattern.is_match(name)).collect();
        names.sort_unstable();
        series::list("metrics", names.into(), it.limit.filter(|limit| *limit > 0).unwrap_or(self.limit))
    }

    async fn query(self: Arc<Self>, it: Query) -> Result<Value> {
        let (start, end) = time::window(it.from_time.as_deref(), it.to_time.as_deref(), time::WEEK)?;
        let [from, to] = [start, end].map(|time| Some(time.as_second().to_string()));
        let reply =
            self.api.get(&["api", "v1", "query"], &[("query", Some(it.query)), ("from", from), ("to", to)]).await?;
        // A query that does not parse has the status 200.
        if reply["status"] == "error" {
            bail!("{}", reply["error"].as_str().unwrap_or("the query failed"));
        }
        let all: Vec<_> = reply["series"].as_array().into_iter().flatten().map(as_series).collect();
        let said = Vec::from_iter(reply["message"].as_str().filter(|it| !["", "success"].contains(it)));
        series::result(json!({"status": "success", "warnings": said, "data": {"resultType": "matrix", "result": all}}))
    }

    async fn describe(self: Arc<Self>, it: Described) -> Result<Value> {
        let names: Vec<_> = it.metric_names.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
        ensure!((1..=MAX_DESCRIBED).contains(&names.len()), "name from 1 to {MAX_DESCRIBED} metrics");
        let replies =
            join_all(names.iter().map(async |name| self.api.get(&["api", "v1", "metrics", name], &[]).await)).await;
        gathered(names.into_iter().zip(replies))
    }

    async fn tags(self: Arc<Self>, it: Tagged) -> Result<Value> {
        let get = async |what| {
            let reply = self.api.get(&["api", "v2", "metrics", &it.metric_name, what], &[]).await?;
            Ok(reply["data"]["attributes"].clone())
        };
        gathered([("indexed", get("all-tags").await), ("queried", get("active-configurations").await)])
    }
}

/// One failure among several is part of the result. If all fail, so does the call.
fn gathered<'n>(results: impl IntoIterator<Item = (&'n str, Result<Value>)>) -> Result<Value> {
    let (mut all, mut errors) = (Map::new(), Map::new());
    for (name, result) in results {
        match result {
            Ok(value) => all.insert(name.into(), value),
            Err(error) => errors.insert(name.into(), format!("{error:#}").into()),
        };
    }
    ensure!(!all.is_empty(), "{}", Value::from(errors));
    if !errors.is_empty() {
        all.insert("errors".into(), errors.into());
    }
    Ok(all.into())
}

impl Provider for Metrics {
    fn name(&self) -> &str {
        "datadog/metrics"
    }

    fn description(&self) -> &str {
        "Metrics from Datadog"
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let active =
            ["list_active_datadog_metrics", "The metrics that report.", "List Datadog's metrics {metric_name_filter}"];
        let query = [QUERY, "A metric over time, by default the last week.", "Query Datadog: {query}"];
        let describe = ["get_datadog_metric_metadata", "The type and unit of metrics.", "Describe {metric_names}"];
        let tags = ["list_datadog_metric_tags", "A metric's tags and aggregations.", "List the tags of {metric_name}"];
        vec![
            Operation::new(&self, Capability::Metrics, active, Self::active),
            Operation::new(&self, Capability::Metrics, query, Self::query),
            Operation::new(&self, Capability::Metrics, describe, Self::describe),
            Operation::new(&self, Capability::Metrics, tags, Self::tags),
        ]
    }

    // Unlike the endpoint that validates a key, it needs both keys.
    fn probe(&self) -> Option<(&str, Value)> {
        Some((QUERY, json!({"query": "avg:datadog.agent.running{*}", "from_time": "1m"})))
    }
}
