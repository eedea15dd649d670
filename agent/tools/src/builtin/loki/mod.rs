//! Logs from Loki.

mod lines;
mod stock;

use std::sync::Arc;

use anyhow::{Context, Result};
use lines::lines;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
pub use stock::Stock;
use vetsh_toolset::Capability::Logs;
use vetsh_toolset::time;

use super::series;
use crate::provider::http::{Api, Query};
use crate::provider::{Operation, Provider, Secrets, Settings, word};

const DEFAULT_LINES: u32 = 100;
/// Loki's own default limit.
const MAX_LINES: u32 = 5000;
const DEFAULT_VOLUMES: u32 = 100;
const MAX_LISTED: usize = 500;

pub struct Loki {
    api: Api,
    /// What a leading `{}` stands for.
    default_selector: Option<String>,
    /// What the instance's owner says is worth looking at.
    hint: String,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Forward,
    Backward,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Aggregate {
    Series,
    Labels,
}

#[derive(Deserialize, JsonSchema)]
struct Instant {
    /// LogQL
    query: String,
    time: Option<String>,
    limit: Option<u32>,
    direction: Option<Direction>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Window {
    /// LogQL
    pub query: String,
    /// An age such as 2h, an epoch, or ISO 8601
    pub start: String,
    /// Such as now
    pub end: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Range {
    #[serde(flatten)]
    pub window: Window,
    pub step: Option<String>,
    /// The most lines; 100 by default
    pub limit: Option<u32>,
    pub interval: Option<String>,
    pub direction: Option<Direction>,
}

#[derive(Deserialize, JsonSchema)]
struct Labels {
    start: Option<String>,
    end: Option<String>,
    /// Such as 6h
    since: Option<String>,
    /// A stream selector
    query: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Values {
    name: String,
    #[serde(flatten)]
    labels: Labels,
}

#[derive(Deserialize, JsonSchema)]
struct Series {
    /// Stream selectors
    r#match: Vec<String>,
    start: Option<String>,
    end: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Volume {
    #[serde(flatten)]
    window: Window,
    limit: Option<u32>,
    /// Label names, with commas
    target_labels: Option<String>,
    aggregate_by: Option<Aggregate>,
}

#[derive(Deserialize, JsonSchema)]
struct Patterns {
    #[serde(flatten)]
    window: Window,
    step: Option<String>,
}

/// Loki takes a time in nanoseconds.
fn nanoseconds(time: Option<String>) -> Result<Option<String>> {
    time.map(|time| Ok(time::utc(&time)?.as_nanosecond().to_string())).transpose()
}

fn seconds(duration: Option<String>) -> Result<Option<String>> {
    duration.map(|duration| Ok(format!("{}s", time::duration(&duration)?.as_secs().max(1)))).transpose()
}

impl Loki {
    pub fn new(settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        let streams: Vec<Map<String, Value>> = settings.value("prefer_streams")?.unwrap_or_default();
        let streams = streams.iter().map(series::selector).collect::<Result<Vec<_>>>()?;
        let keywords: Vec<String> = settings.value("keywords")?.unwrap_or_default();
        let hints = [("Streams", &streams), ("Keywords", &keywords)].into_iter().filter(|(_, list)| !list.is_empty());
        // It is only for links.
        settings.accept(&["external_url"]);
        Ok(Loki {
            api: Api::new("Loki", &settings.text("url").unwrap_or("http://localhost:3100".into()), settings, secrets)?,
            default_selector: settings.text("default_selector").or(streams.first().cloned()),
            hint: hints.map(|(what, list)| format!(" {what} to try: {}.", list.join(", "))).collect(),
        })
    }

    /// Loki refuses an empty selector.
    fn select(&self, query: String) -> Result<String> {
        let rest = query.trim_start().strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('}'));
        let Some(rest) = rest else { return Ok(query) };
        let selector =
            self.default_selector.as_ref().context("`{}` selects nothing; look up the labels, and name one")?;
        Ok(format!("{selector}{rest}"))
    }

    async fn get(&self, path: &[&str], query: &Query<'_>) -> Result<Value> {
        self.api.get(&[&["loki", "api", "v1"], path].concat(), query).await
    }

    async fn get_window(&self, path: &[&str], window: Window, more: &Query<'_>) -> Result<Value> {
        let (start, end) = time::range(&window.start, Some(&window.end))?;
        let [start, end] = [start, end].map(|time| Some(time.as_nanosecond().to_string()));
        let query = [("query", Some(self.select(window.query)?)), ("start", start), ("end", end)];
        self.get(path, &[&query, more].concat()).await
    }

    async fn query(self: Arc<Self>, it: Instant) -> Result<Value> {
        let limit = it.limit.unwrap_or(DEFAULT_LINES).clamp(1, MAX_LINES);
        let query = [
            ("query", Some(self.select(it.query)?)),
            ("time", nanoseconds(it.time)?),
            ("limit", Some(limit.to_string())),
            ("direction", word(it.direction)),
        ];
        lines(self.get(&["query"], &query).await?, limit, it.direction)
    }

    pub async fn range(self: Arc<Self>, it: Range) -> Result<Value> {
        let (start, end) = time::range(&it.window.start, Some(&it.window.end))?;
        let limit = it.limit.unwrap_or(DEFAULT_LINES).clamp(1, MAX_LINES);
        let more = [
            ("step", Some(format!("{}s", series::step(start, end, it.step.as_deref())?))),
            ("limit", Some(limit.to_string())),
            ("interval", seconds(it.interval)?),
            ("direction", word(it.direction)),
        ];
        lines(self.get_window(&["query_range"], it.window, &more).await?, limit, it.direction)
    }

    async fn names(&self, path: &[&str], key: &str, it: Labels) -> Result<Value> {
        let query = [
            ("start", nanoseconds(it.start)?),
            ("end", nanoseconds(it.end)?),
            ("since", seconds(it.since)?),
            ("query", it.query.map(|query| self.select(query)).transpose()?),
        ];
        series::listed(key, self.get(path, &query).await?, MAX_LISTED)
    }

    async fn labels(self: Arc<Self>, it: Labels) -> Result<Value> {
        self.names(&["labels"], "labels", it).await
    }

    async fn values(self: Arc<Self>, it: Values) -> Result<Value> {
        self.names(&["label", &it.name, "values"], "values", it.labels).await
    }

    async fn series(self: Arc<Self>, it: Series) -> Result<Value> {
        let mut form = Vec::new();
        for selector in it.r#match {
            form.push(("match[]", Some(self.select(selector)?)));
        }
        form.extend([("start", nanoseconds(it.start)?), ("end", nanoseconds(it.end)?)]);
        let reply = self.api.post(&["loki", "api", "v1", "series"], &form).await?;
        series::listed("series", reply, MAX_LISTED)
    }

    async fn volume(self: Arc<Self>, it: Volume) -> Result<Value> {
        let limit = it.limit.filter(|limit| *limit > 0).unwrap_or(DEFAULT_VOLUMES);
        let more = [
            ("limit", Some(limit.to_string())),
            ("targetLabels", it.target_labels),
            ("aggregateBy", word(it.aggregate_by)),
        ];
        let mut result = series::result(self.get_window(&["index", "volume"], it.window, &more).await?)?;
        if result["result"].as_array().is_some_and(|found| found.len() >= limit as usize) {
            result["truncated"] = format!("these are the largest {limit}, and there may be more").into();
        }
        Ok(result)
    }

    async fn patterns(self: Arc<Self>, it: Patterns) -> Result<Value> {
        let reply = self.get_window(&["patterns"], it.window, &[("step", seconds(it.step)?)]).await?;
        series::listed("patterns", reply, MAX_LISTED)
    }
}

impl Provider for Loki {
    fn name(&self) -> &str {
        "loki"
    }

    fn description(&self) -> &str {
        "Logs from Loki"
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let range = format!("Log lines, or a LogQL metric, over a range of time.{}", self.hint);
        let query = ["query", "A LogQL metric at one instant.", "Query Loki: {query}"];
        let range = ["query_range", &range, "Query Loki from {start}: {query}"];
        let labels = ["labels", "The names of log labels.", "List Loki's labels"];
        let values = ["label_values", "The values of a log label.", "List the values of {name}"];
        let series = ["series", "The log streams that match.", "List the streams {match}"];
        let volume = ["volume", "The bytes logged by each stream.", "Measure the logs {query}"];
        let patterns = ["patterns", "Recurring shapes of log lines.", "Find patterns in {query}"];
        vec![
            Operation::new(&self, Logs, query, Self::query),
            Operation::new(&self, Logs, range, Self::range),
            Operation::new(&self, Logs, labels, Self::labels),
            Operation::new(&self, Logs, values, Self::values),
            Operation::new(&self, Logs, series, Self::series),
            Operation::new(&self, Logs, volume, Self::volume),
            Operation::new(&self, Logs, patterns, Self::patterns),
        ]
    }

    fn probe(&self) -> Option<(&str, Value)> {
        Some(("labels", json!({"since": "5m"})))
    }
}
