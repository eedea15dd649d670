//! HolmesGPT's `grafana/tempo`: traces, and metrics about them.

mod otlp;
mod sample;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use vetsh_toolset::Capability::Traces;
use vetsh_toolset::time::HOUR;

use super::series;
use crate::provider::http::{Api, Query};
use crate::provider::{Between, Operation, Provider, Secrets, Settings};

const SEARCH: &str = "tempo_search_traces_by_query";
/// Tempo's own default.
const DEFAULT_TRACES: u32 = 20;

pub struct Tempo {
    api: Api,
    /// The attribute for each kind of thing, such as `pod`.
    attributes: BTreeMap<&'static str, String>,
}

#[derive(Deserialize, JsonSchema)]
struct Limits {
    limit: Option<u32>,
    /// Spans per span set
    spss: Option<u32>,
    #[serde(flatten)]
    between: Between,
}

#[derive(Deserialize, JsonSchema)]
struct ByQuery {
    /// TraceQL
    q: String,
    #[serde(flatten)]
    limits: Limits,
}

#[derive(Deserialize, JsonSchema)]
struct ByTags {
    /// Such as service.name=api
    tags: String,
    min_duration: Option<String>,
    max_duration: Option<String>,
    #[serde(flatten)]
    limits: Limits,
}

#[derive(Deserialize, JsonSchema)]
struct ById {
    trace_id: String,
    #[serde(flatten)]
    between: Between,
}

#[derive(Deserialize, JsonSchema)]
struct Tags {
    /// TraceQL
    q: Option<String>,
    limit: Option<u32>,
    max_stale_values: Option<u32>,
    #[serde(flatten)]
    between: Between,
}

#[derive(Deserialize, JsonSchema)]
struct Names {
    /// resource, span or intrinsic
    scope: Option<String>,
    #[serde(flatten)]
    tags: Tags,
}

#[derive(Deserialize, JsonSchema)]
struct Values {
    /// Such as resource.service.name
    tag: String,
    #[serde(flatten)]
    tags: Tags,
}

#[derive(Deserialize, JsonSchema)]
struct Instant {
    /// Such as {status=error} | rate()
    q: String,
    #[serde(flatten)]
    between: Between,
}

#[derive(Deserialize, JsonSchema)]
struct Range {
    #[serde(flatten)]
    instant: Instant,
    step: Option<String>,
    exemplars: Option<u32>,
}

fn number(value: Option<u32>) -> Option<String> {
    value.map(|number| number.to_string())
}

/// Tempo says so of a trace or a metric that is past one of its limits.
fn is_partial(reply: &Value) -> bool {
    reply["status"] == "PARTIAL"
}

/// Null if the list under `key` is empty, which Tempo shows by leaving it out. One that is full may have been cut.
fn listed(mut reply: Value, key: &str, limit: Option<u32>) -> Value {
    let length = |list: &Value| list.as_array().map_or(0, Vec::len);
    let mut count = length(&reply[key]);
    // The limit is for each scope.
    if key == "scopes" {
        count = reply[key].as_array().into_iter().flatten().map(|scope| length(&scope["tags"])).max().unwrap_or(0);
    }
    if count == 0 && !is_partial(&reply) {
        return Value::Null;
    }
    if let Some(limit) = limit.filter(|limit| (1..=count).contains(&(*limit as usize))) {
        reply["truncated"] = format!("the limit of {limit} was reached, so there may be more").into();
    }
    reply
}

impl Tempo {
    pub fn new(settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        let has_prefix =
            settings.runner.variable("TEMPO_LABELS_ADD_PREFIX").is_none_or(|it| !it.eq_ignore_ascii_case("false"));
        let mut attributes = BTreeMap::new();
        for kind in sample::KINDS {
            let usual = if kind == "service" { "service.name".into() } else { format!("k8s.{kind}.name") };
            let name = settings.text(&format!("labels.{kind}")).unwrap_or(usual);
            attributes.insert(kind, if has_prefix { format!("resource.{name}") } else { name });
        }
        // It is only for links.
        settings.accept(&["external_url"]);
        Ok(Tempo { api: Api::new("Tempo", &settings.required("url")?, settings, secrets)?, attributes })
    }

    /// Tempo takes whole seconds, and refuses a range that has none.
    async fn get(&self, path: &[&str], between: &Between, query: &Query<'_>) -> Result<Value> {
        let (start, end) = between.or_last(HOUR)?;
        let (start, end) = (start.as_second(), end.as_second().max(start.as_second() + 1));
        let range = [("start", Some(start.to_string())), ("end", Some(end.to_string()))];
        Ok(otlp::plain(self.api.get(&[&["api"], path].concat(), &[query, &range].concat()).await?))
    }

    async fn search(&self, terms: &Query<'_>, limits: Limits) -> Result<Value> {
        let limit = limits.limit.filter(|limit| *limit > 0).unwrap_or(DEFAULT_TRACES);
        let query = [terms, &[("limit", number(Some(limit))), ("spss", number(limits.spss))]].concat();
        Ok(listed(self.get(&["search"], &limits.between, &query).await?, "traces", Some(limit)))
    }

    async fn by_query(self: Arc<Self>, it: ByQuery) -> Result<Value> {
        self.search(&[("q", Some(it.q))], it.limits).await
    }

    async fn by_tags(self: Arc<Self>, it: ByTags) -> Result<Value> {
        let terms = [("tags", Some(it.tags)), ("minDuration", it.min_duration), ("maxDuration", it.max_duration)];
        self.search(&terms, it.limits).await
    }

    /// With no range, Tempo looks in all its blocks.
    async fn by_id(self: Arc<Self>, ById { trace_id, between }: ById) -> Result<Value> {
        let trace = match between {
            Between { start: None, end: None } => {
                otlp::plain(self.api.get(&["api", "v2", "traces", &trace_id], &[]).await?)
            }
            _ => self.get(&["v2", "traces", &trace_id], &between, &[]).await?,
        };
        Ok(if trace["trace"] == json!({}) && !is_partial(&trace) { Value::Null } else { trace })
    }

    async fn tags(&self, path: &[&str], key: &str, scope: Option<String>, it: Tags) -> Result<Value> {
        let query = [
            ("scope", scope),
            ("q", it.q),
            ("limit", number(it.limit.filter(|limit| *limit > 0))),
            ("maxStaleValues", number(it.max_stale_values)),
        ];
        Ok(listed(self.get(path, &it.between, &query).await?, key, it.limit))
    }

    async fn names(self: Arc<Self>, it: Names) -> Result<Value> {
        self.tags(&["v2", "search", "tags"], "scopes", it.scope, it.tags).await
    }

    async fn values(self: Arc<Self>, it: Values) -> Result<Value> {
        self.tags(&["v2", "search", "tag", &it.tag, "values"], "tagValues", None, it.tags).await
    }

    async fn instant(self: Arc<Self>, it: Instant) -> Result<Value> {
        Ok(listed(self.get(&["metrics", "query"], &it.between, &[("q", Some(it.q))]).await?, "series", None))
    }

    async fn range(self: Arc<Self>, Range { instant, step, exemplars }: Range) -> Result<Value> {
        let (start, end) = instant.between.or_last(HOUR)?;
        let step = format!("{}s", series::step(start, end, step.as_deref())?);
        let query = [("q", Some(instant.q)), ("step", Some(step)), ("exemplars", number(exemplars))];
        Ok(listed(self.get(&["metrics", "query_range"], &instant.between, &query).await?, "series", None))
    }
}

impl Provider for Tempo {
    fn name(&self) -> &str {
        "grafana/tempo"
    }

    fn description(&self) -> &str {
        "Traces from Tempo"
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let sample = [
            "tempo_fetch_traces_comparative_sample",
            "Latency percentiles, with the fastest, a typical and the slowest traces. Start here.",
            "Compare traces {service_name}",
        ];
        let by_query = [SEARCH, "Finds traces, by default in the last hour.", "Find traces: {q}"];
        let by_tags = ["tempo_search_traces_by_tags", "Finds traces by tags.", "Find traces: {tags}"];
        let by_id = ["tempo_query_trace_by_id", "One trace, with its spans.", "Read the trace {trace_id}"];
        let names = ["tempo_search_tag_names", "The names of traces' tags.", "List Tempo's tags"];
        let values = ["tempo_search_tag_values", "The values of a tag.", "List the values of {tag}"];
        let instant = ["tempo_query_metrics_instant", "A TraceQL metric as one value.", "Query Tempo: {q}"];
        let range = ["tempo_query_metrics_range", "A TraceQL metric over time.", "Query Tempo over time: {q}"];
        vec![
            Operation::new(&self, Traces, sample, Self::sample),
            Operation::new(&self, Traces, by_query, Self::by_query),
            Operation::new(&self, Traces, by_tags, Self::by_tags),
            Operation::new(&self, Traces, by_id, Self::by_id),
            Operation::new(&self, Traces, names, Self::names),
            Operation::new(&self, Traces, values, Self::values),
            Operation::new(&self, Traces, instant, Self::instant),
            Operation::new(&self, Traces, range, Self::range),
        ]
    }

    fn probe(&self) -> Option<(&str, Value)> {
        Some((SEARCH, json!({"q": "{}", "start": "1m", "limit": 1})))
    }
}
