//! HolmesGPT's `grafana/loki`.

use std::sync::Arc;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use vetsh_toolset::Capability::Logs;
use vetsh_toolset::time::WEEK;

use super::{Loki, Range, Window};
use crate::provider::{Between, Operation, Provider, Secrets, Settings};

const NAME: &str = "grafana_loki_query";

pub struct Stock(Arc<Loki>);

#[derive(Deserialize, JsonSchema)]
struct Query {
    /// LogQL
    query: String,
    #[serde(flatten)]
    between: Between,
    /// 100 lines by default
    limit: Option<u32>,
}

impl Stock {
    pub fn new(settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        Ok(Stock(Loki::new(settings, secrets)?.into()))
    }

    async fn query(self: Arc<Self>, it: Query) -> Result<Value> {
        let (start, end) = it.between.or_last(WEEK)?;
        let window = Window { query: it.query, start: start.to_string(), end: end.to_string() };
        self.0.clone().range(Range { window, step: None, limit: it.limit, interval: None, direction: None }).await
    }
}

impl Provider for Stock {
    fn name(&self) -> &str {
        "grafana/loki"
    }

    fn description(&self) -> &str {
        self.0.description()
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let description =
            format!("Log lines, newest first, or a LogQL metric. By default the last week.{}", self.0.hint);
        vec![Operation::new(&self, Logs, [NAME, &description, "Query Loki: {query}"], Self::query)]
    }

    fn probe(&self) -> Option<(&str, Value)> {
        Some((NAME, json!({"query": "{job=\"holmes\"}", "start": "1m", "limit": 1})))
    }
}
