//! What there is to query: the names of metrics, their labels, series and metadata.

use std::sync::Arc;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use vetsh_toolset::Capability::Metrics;

use super::Prometheus;
use crate::builtin::series;
use crate::provider::{Between, Operation};

const MAX_NAMES: usize = 500;
const MAX_SERIES: usize = 100;
const NAMES: [&str; 3] = ["label", "__name__", "values"];

#[derive(Deserialize, JsonSchema)]
pub struct Search {
    /// A part of the name, in any case
    pattern: Option<String>,
    /// Labels and the values that they must have
    label_filters: Option<Map<String, Value>>,
    #[serde(flatten)]
    between: Between,
}

#[derive(Deserialize, JsonSchema)]
struct Selected {
    /// A selector, such as {__name__=~"node_.*"}
    r#match: String,
    #[serde(flatten)]
    between: Between,
}

#[derive(Deserialize, JsonSchema)]
struct Labels {
    /// A selector
    r#match: Option<String>,
    #[serde(flatten)]
    between: Between,
}

#[derive(Deserialize, JsonSchema)]
struct Values {
    label: String,
    #[serde(flatten)]
    labels: Labels,
}

#[derive(Deserialize, JsonSchema)]
struct Metadata {
    metric: Option<String>,
}

fn described(data: Value) -> Result<Value> {
    let mut all = Vec::new();
    for (name, entries) in data.as_object().into_iter().flatten() {
        for entry in entries.as_array().into_iter().flatten().filter_map(Value::as_object) {
            let said = entry.clone().into_iter().filter(|(_, value)| value != "");
            all.push(Value::from_iter([("metric".to_owned(), name.as_str().into())].into_iter().chain(said)));
        }
    }
    series::list("metadata", all.into(), MAX_NAMES)
}

/// Prometheus finds no route for a label with a slash, unless the name has its own escapes.
fn in_path(label: &str) -> String {
    if !label.contains('/') {
        return label.to_owned();
    }
    let escape = |c: char| match c {
        '_' => "__".to_owned(),
        _ if c.is_ascii_alphanumeric() => c.to_string(),
        _ => format!("_{:x}_", u32::from(c)),
    };
    format!("U__{}", String::from_iter(label.chars().map(escape)))
}

impl Prometheus {
    /// With a `limit`, the server need not gather what would be cut off here.
    async fn look_up(&self, path: &[&str], it: Labels, limit: Option<usize>) -> Result<Value> {
        let (start, end) = it.between.or_last(self.discovery_range)?;
        // As in HolmesGPT, a range of no hours stands for all time.
        let start = Some(start).filter(|_| it.between.start.is_some() || !self.discovery_range.is_zero());
        let query = [
            ("match[]", it.r#match),
            ("start", start.map(|time| format!("{time:.3}"))),
            ("end", Some(format!("{end:.3}"))),
            ("limit", limit.map(|limit| limit.to_string())),
        ];
        self.ask(path, &query, self.discovery_timeout).await
    }

    pub(super) async fn search(self: Arc<Self>, it: Search) -> Result<Value> {
        let selector = it.label_filters.filter(|labels| !labels.is_empty()).map(|labels| series::selector(&labels));
        let reply = self.look_up(&NAMES, Labels { r#match: selector.transpose()?, between: it.between }, None).await?;
        let part = it.pattern.unwrap_or_default().to_lowercase();
        series::warned(reply, |mut names| {
            if let Some(names) = names.as_array_mut() {
                names.retain(|name| name.as_str().is_some_and(|name| name.to_lowercase().contains(&part)));
            }
            series::list("metrics", names, MAX_NAMES)
        })
    }

    async fn names(self: Arc<Self>, Selected { r#match, between }: Selected) -> Result<Value> {
        let reply = self.look_up(&NAMES, Labels { r#match: Some(r#match), between }, None).await?;
        series::listed("metrics", reply, MAX_NAMES)
    }

    async fn series(self: Arc<Self>, Selected { r#match, between }: Selected) -> Result<Value> {
        let reply = self.look_up(&["series"], Labels { r#match: Some(r#match), between }, Some(MAX_SERIES + 1)).await?;
        let mut result = series::listed("series", reply, MAX_SERIES)?;
        if result["truncated"] == true {
            result["count"] = Value::Null;
        }
        Ok(result)
    }

    async fn label_names(self: Arc<Self>, it: Labels) -> Result<Value> {
        series::listed("labels", self.look_up(&["labels"], it, None).await?, MAX_NAMES)
    }

    async fn label_values(self: Arc<Self>, it: Values) -> Result<Value> {
        let reply = self.look_up(&["label", &in_path(&it.label), "values"], it.labels, None).await?;
        series::listed("values", reply, MAX_NAMES)
    }

    async fn metadata(self: Arc<Self>, Metadata { metric }: Metadata) -> Result<Value> {
        series::warned(self.ask(&["metadata"], &[("metric", metric)], self.discovery_timeout).await?, described)
    }

    pub(super) fn names_as(self: &Arc<Self>, name: &str) -> Operation {
        Operation::new(
            self,
            Metrics,
            [name, "The names of the metrics that match.", "Find metrics {match}"],
            Self::names,
        )
    }

    pub(super) fn series_as(self: &Arc<Self>, name: &str) -> Operation {
        Operation::new(self, Metrics, [name, "The label sets that match.", "List the series {match}"], Self::series)
    }

    pub(super) fn label_names_as(self: &Arc<Self>, name: &str) -> Operation {
        Operation::new(self, Metrics, [name, "The names of metrics' labels.", "List labels {match}"], Self::label_names)
    }

    pub(super) fn label_values_as(self: &Arc<Self>, name: &str) -> Operation {
        let words = [name, "The values of a metric label.", "List the values of {label}"];
        Operation::new(self, Metrics, words, Self::label_values)
    }

    pub(super) fn metadata_as(self: &Arc<Self>, name: &str) -> Operation {
        Operation::new(self, Metrics, [name, "A metric's type, unit and help.", "Describe {metric}"], Self::metadata)
    }
}
