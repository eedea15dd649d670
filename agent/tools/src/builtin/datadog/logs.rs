//! Logs from Datadog.

use std::sync::Arc;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use vetsh_toolset::Capability;
use vetsh_toolset::time;

use crate::provider::http::Api;
use crate::provider::{Operation, Provider, Secrets, Settings};

const NAME: &str = "fetch_datadog_logs";
/// The most on one of Datadog's pages.
const MAX_LIMIT: u32 = 1000;

pub struct Logs {
    api: Api,
    indexes: Vec<String>,
    storage_tier: String,
    is_compact: bool,
    limit: u32,
}

#[derive(Deserialize, JsonSchema)]
struct Search {
    /// Such as service:api status:error
    query: Option<String>,
    /// ISO 8601, or an age such as 2h
    start_datetime: Option<String>,
    end_datetime: Option<String>,
    /// From the page before
    cursor: Option<String>,
    limit: Option<u32>,
    sort_desc: Option<bool>,
}

fn in_one_line(log: &Value) -> Value {
    let attributes = &log["attributes"];
    // All of a structured log may be in its attributes.
    let Some(message) = attributes["message"].as_str() else { return attributes.clone() };
    let tags = attributes["tags"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let mut words: Vec<_> =
        ["timestamp", "host", "service"].iter().filter_map(|key| attributes[key].as_str()).collect();
    words.extend(tags.filter(|tag| tag.starts_with("pod_name:")));
    words.extend(attributes["attributes"]["status"].as_str().or(attributes["status"].as_str()));
    words.push(message);
    words.join(" ").into()
}

impl Logs {
    pub fn new(settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        Ok(Logs {
            api: super::api(settings, secrets)?,
            indexes: settings.value("indexes")?.unwrap_or(vec!["*".into()]),
            storage_tier: settings.text("storage_tier").unwrap_or("indexes".into()),
            is_compact: settings.switch("compact_logs")?.unwrap_or(true),
            limit: settings.value("default_limit")?.unwrap_or(100_u32).clamp(1, MAX_LIMIT),
        })
    }

    async fn search(self: Arc<Self>, it: Search) -> Result<Value> {
        let (start, end) = time::window(it.start_datetime.as_deref(), it.end_datetime.as_deref(), time::WEEK)?;
        let mut body = json!({
            "filter": {
                "query": it.query.unwrap_or("*".into()),
                "from": start.as_millisecond().to_string(),
                "to": end.as_millisecond().to_string(),
                "indexes": self.indexes,
                "storage_tier": self.storage_tier,
            },
            "page": {"limit": it.limit.unwrap_or(self.limit).clamp(1, self.limit)},
            "sort": if it.sort_desc == Some(false) { "timestamp" } else { "-timestamp" },
        });
        if let Some(cursor) = it.cursor.filter(|cursor| !cursor.is_empty()) {
            body["page"]["cursor"] = cursor.into();
        }
        let reply = self.api.post_json(&["api", "v2", "logs", "events", "search"], &body).await?;
        let found = reply["data"].as_array().into_iter().flatten();
        let logs: Vec<_> = found.map(|log| if self.is_compact { in_one_line(log) } else { log.clone() }).collect();
        let mut result = json!({"logs": logs});
        let meta = &reply["meta"];
        if let Some(cursor) = meta["page"]["after"].as_str() {
            // A cursor holds only for the range that it was made in, which an age would move.
            result["next_page"] =
                json!({"cursor": cursor, "start_datetime": format!("{start:.3}"), "end_datetime": format!("{end:.3}")});
        }
        if it.limit > Some(self.limit) && result.get("next_page").is_some() {
            result["note"] = format!("a page holds at most {} logs", self.limit).into();
        }
        if meta["status"] == "timeout" {
            result["truncated"] = "the search timed out, so logs may be missing".into();
        }
        if meta["warnings"].as_array().is_some_and(|warnings| !warnings.is_empty()) {
            result["warnings"] = meta["warnings"].clone();
        }
        Ok(if result == json!({"logs": []}) { Value::Null } else { result })
    }
}

impl Provider for Logs {
    fn name(&self) -> &str {
        "datadog/logs"
    }

    fn description(&self) -> &str {
        "Logs from Datadog"
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let words =
            [NAME, "Searches Datadog's logs, newest first. By default the last week.", "Search Datadog: {query}"];
        vec![Operation::new(&self, Capability::Logs, words, Self::search)]
    }

    fn probe(&self) -> Option<(&str, Value)> {
        Some((NAME, json!({"start_datetime": "1m", "limit": 1})))
    }
}
