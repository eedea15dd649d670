//! Fast, typical and slow traces side by side.

use std::sync::Arc;

use anyhow::{Result, ensure};
use futures_util::future::join_all;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{ById, Limits, Tempo};
use crate::builtin::series::quoted;
use crate::provider::Between;

pub const KINDS: [&str; 5] = ["service", "pod", "namespace", "deployment", "node"];
const SEARCHED: u32 = 1000;
const MAX_OF_A_KIND: usize = 10;

#[derive(Deserialize, JsonSchema)]
pub struct Sample {
    /// A part of the name, like the next four
    service_name: Option<String>,
    pod_name: Option<String>,
    namespace_name: Option<String>,
    deployment_name: Option<String>,
    node_name: Option<String>,
    /// TraceQL conditions
    base_query: Option<String>,
    /// 3 by default
    sample_count: Option<usize>,
    #[serde(flatten)]
    between: Between,
}

/// Tempo leaves out a duration under a millisecond.
fn duration(trace: &Value) -> u64 {
    trace["durationMs"].as_u64().unwrap_or(0)
}

impl Tempo {
    fn query_of(&self, it: &Sample) -> Result<String> {
        let mut conditions = Vec::new();
        let parts = [&it.service_name, &it.pod_name, &it.namespace_name, &it.deployment_name, &it.node_name];
        for (kind, part) in KINDS.into_iter().zip(parts) {
            if let Some(part) = part.as_ref().filter(|part| !part.is_empty()) {
                let pattern = format!(".*{}.*", regex_lite::escape(part).replace("\\-", "-"));
                conditions.push(format!("{}=~{}", self.attributes[kind], quoted(&pattern)));
            }
        }
        let mut base = it.base_query.as_deref().map(str::trim).filter(|query| !query.is_empty());
        // Conditions in one pair of braces hold for the same span, and those in two for any spans of the trace.
        let inner = base.and_then(|query| query.strip_prefix('{')?.strip_suffix('}'));
        let plain = inner.filter(|it| !it.contains('}')).or(base.filter(|it| !it.starts_with('{')));
        if let Some(plain) = plain.map(str::trim).filter(|it| !it.is_empty()) {
            conditions.push(if conditions.is_empty() { plain.to_owned() } else { format!("({plain})") });
            base = None;
        }
        let own = (!conditions.is_empty()).then(|| format!("{{{}}}", conditions.join(" && ")));
        let queries: Vec<_> = own.into_iter().chain(base.map(str::to_owned)).collect();
        ensure!(!queries.is_empty(), "give `base_query`, or a name such as `service_name`");
        Ok(queries.join(" && "))
    }

    pub(super) async fn sample(self: Arc<Self>, it: Sample) -> Result<Value> {
        ensure!(it.sample_count <= Some(MAX_OF_A_KIND), "`sample_count` can be at most {MAX_OF_A_KIND}");
        let limits = Limits { limit: Some(SEARCHED), spss: None, between: it.between.clone() };
        let found = self.search(&[("q", Some(self.query_of(&it)?))], limits).await?;
        // With no trace, the reply is null, or says that the search was partial.
        let Some(traces) = found["traces"].as_array().filter(|traces| !traces.is_empty()) else { return Ok(found) };
        let mut traces: Vec<_> = traces.iter().collect();
        traces.sort_by_key(|trace| duration(trace));
        let mut statistics = json!({"trace_count": traces.len(), "min_ms": duration(traces[0])});
        for percent in [25, 50, 75, 90, 99] {
            statistics[format!("p{percent}_ms")] = duration(traces[traces.len() * percent / 100]).into();
        }
        statistics["max_ms"] = duration(traces[traces.len() - 1]).into();

        let count = it.sample_count.unwrap_or(3).min(traces.len());
        let whole = async |found: &Value| {
            let trace_id = found["traceID"].as_str().unwrap_or_default().to_owned();
            let mut trace = json!({"traceID": trace_id, "durationMs": duration(found), "rootServiceName": found["rootServiceName"]});
            match self.clone().by_id(ById { trace_id, between: Between::default() }).await {
                Ok(data) => trace["traceData"] = data,
                Err(error) => trace["error"] = format!("{error:#}").into(),
            }
            trace
        };
        let fastest = join_all(traces[..count].iter().map(|found| whole(found))).await;
        let median = whole(traces[traces.len() / 2]).await;
        let slowest = join_all(traces[traces.len() - count..].iter().map(|found| whole(found))).await;
        let mut result = json!({"statistics": statistics, "slowest_traces": slowest, "median_trace": median, "fastest_traces": fastest});
        if let Some(cut) = found.get("truncated") {
            result["truncated"] = cut.clone();
        }
        Ok(result)
    }
}
