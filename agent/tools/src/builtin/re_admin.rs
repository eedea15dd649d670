//! The admin API of Redis Enterprise. Every request is a GET.

use std::sync::Arc;

use anyhow::{Context, Result};
use reqwest::StatusCode;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use vetsh_toolset::Capability::Diagnostics;
use vetsh_toolset::time;
use vetsh_toolset::unquoted;

use crate::provider::http::{Api, Refusal};
use crate::provider::{Nothing, Operation, Provider, Secrets, Settings, hide_secrets};

const DEFAULT_LOG_ENTRIES: u32 = 100;
/// Parts of the names of actions that move shards.
const REBALANCING: [&str; 4] = ["rebalance", "reshard", "migrate", "optimize_shards"];

pub struct ReAdmin(Api);

#[derive(Serialize, Deserialize, JsonSchema)]
struct Fields {
    /// Only these, with commas
    fields: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Interval {
    /// 1sec, 10sec, 5min, 15min, 1hour, 12hour or 1week
    interval: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Period<More> {
    /// The start: an age such as 2h, or ISO 8601
    stime: Option<String>,
    etime: Option<String>,
    #[serde(flatten)]
    more: More,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Uid<More> {
    uid: u32,
    #[serde(flatten)]
    more: More,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Crdb {
    crdb_guid: String,
    instance_id: Option<u32>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Action {
    action_uid: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Order {
    Asc,
    Desc,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Page {
    /// By default the newest first
    order: Option<Order>,
    /// 100 by default
    limit: Option<u32>,
    offset: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
struct Rebalance {
    db_uid: Option<u32>,
    db_name: Option<String>,
    /// True by default
    include_recent_completed: Option<bool>,
    /// 3600 by default
    recent_seconds: Option<u32>,
}

fn status(reply: &Result<Value>) -> Option<StatusCode> {
    reply.as_ref().err()?.downcast_ref::<Refusal>().map(|refusal| refusal.0)
}

/// Does what the parameter `fields` asks of the server.
fn keep_fields(reply: &mut Value, fields: &str) {
    match reply {
        Value::Array(items) => {
            for item in items {
                keep_fields(item, fields);
            }
        }
        Value::Object(all) => all.retain(|name, _| fields.split(',').any(|field| field.trim() == name)),
        _ => {}
    }
}

/// A state machine names its database. A task often names none, and may then concern any.
fn database_of(action: &Value) -> Option<u64> {
    action["object_name"].as_str()?.strip_prefix("bdb:")?.parse().ok()
}

impl ReAdmin {
    pub fn new(url: &str, settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        Api::new("the Redis Enterprise API", url, settings, secrets).map(ReAdmin)
    }

    /// A piece of the path in braces is that argument. The other arguments are the query.
    async fn get(&self, path: &str, arguments: impl Serialize) -> Result<Value> {
        let mut pieces = path.split('/').map(str::to_owned).collect::<Vec<_>>();
        let mut query = Vec::new();
        let arguments = json!(arguments);
        for (name, value) in arguments.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            let text = unquoted(value);
            match path.split('/').position(|piece| piece == format!("{{{name}}}")) {
                Some(index) => pieces[index] = text,
                None if name.ends_with("time") => query.push((&**name, Some(format!("{:.0}", time::utc(&text)?)))),
                None => query.push((name, Some(text))),
            }
        }
        let mut pieces: Vec<_> = pieces.iter().map(String::as_str).collect();
        let mut reply = self.0.get(&pieces, &query).await;
        match (status(&reply), arguments["fields"].as_str()) {
            // Some versions refuse `fields`.
            (Some(StatusCode::BAD_REQUEST | StatusCode::NOT_ACCEPTABLE), Some(fields)) => {
                query.retain(|(name, _)| *name != "fields");
                let mut whole = self.0.get(&pieces, &query).await?;
                keep_fields(&mut whole, fields);
                reply = Ok(whole);
            }
            // Older ones have actions only under v1.
            (Some(StatusCode::NOT_FOUND), _) if pieces[0] == "v2" => {
                pieces[0] = "v1";
                reply = self.0.get(&pieces, &query).await;
            }
            _ => {}
        }
        let mut reply = reply?;
        hide_secrets(&mut reply);
        Ok(reply)
    }

    fn read<A>(self: &Arc<Self>, name: &str, path: &'static str, description: &str) -> Operation
    where
        A: Serialize + DeserializeOwned + JsonSchema + Send + 'static,
    {
        let run = move |admin: Arc<Self>, arguments: A| async move { admin.get(path, arguments).await };
        Operation::new(self, Diagnostics, [name, description, &format!("Redis Enterprise: GET /{path}")], run)
    }

    async fn logs(self: Arc<Self>, mut it: Period<Page>) -> Result<Value> {
        it.more.order.get_or_insert(Order::Desc);
        let limit = *it.more.limit.get_or_insert(DEFAULT_LOG_ENTRIES);
        let offset = it.more.offset.unwrap_or(0);
        let logs = self.get("v1/logs", it).await?;
        let count = logs.as_array().context("the reply is not a list of events")?.len();
        let next = (count >= limit as usize).then(|| offset as usize + count);
        Ok(if count == 0 { Value::Null } else { json!({"logs": logs, "count": count, "next_offset": next}) })
    }

    async fn rebalance(self: Arc<Self>, it: Rebalance) -> Result<Value> {
        let mut uid = it.db_uid.map(u64::from);
        if let Some(name) = it.db_name.filter(|_| uid.is_none()) {
            let all = self.get("v1/bdbs", json!({"fields": "uid,name"})).await?;
            let found = all.as_array().into_iter().flatten().find(|database| database["name"] == name);
            uid = Some(
                found.and_then(|it| it["uid"].as_u64()).with_context(|| format!("there is no database `{name}`"))?,
            );
        }
        let reply = self.get("v2/actions", ()).await?;
        let lists: Vec<_> =
            [&reply, &reply["actions"], &reply["state-machines"]].into_iter().filter_map(Value::as_array).collect();
        anyhow::ensure!(!lists.is_empty(), "the reply is not a list of actions");
        let is_wanted = |action: &&Value| {
            // A database update that reshards says so only in the names of its pending operations.
            let words = format!(
                "{} {} {} {}",
                action["name"], action["state"], action["pending_ops"], action["additional_info"]
            );
            REBALANCING.iter().any(|part| words.to_lowercase().contains(part))
                && uid.zip(database_of(action)).is_none_or(|(wanted, own)| wanted == own)
        };
        let has_ended =
            |action: &&Value| ["completed", "failed", "cancelled"].iter().any(|end| action["status"] == *end);
        let (mut ended, active): (Vec<_>, Vec<_>) = lists.into_iter().flatten().filter(is_wanted).partition(has_ended);
        let since = jiff::Timestamp::now().as_second() - i64::from(it.recent_seconds.unwrap_or(3600));
        let when = |action: &Value| {
            let time = action.get("heartbeat").or(action.get("creation_time"))?;
            time.as_i64().or_else(|| time.as_str()?.parse().ok())
        };
        ended.retain(|action| {
            it.include_recent_completed != Some(false) && when(action).is_none_or(|time| time >= since)
        });
        let is_unsure = uid.is_some() && active.iter().chain(&ended).any(|action| database_of(action).is_none());
        let mut result = json!({"db_uid": uid, "active": active, "recent_completed": ended});
        if is_unsure {
            result["note"] = "an action whose `object_name` is no database may concern another one".into();
        }
        Ok(result)
    }
}

impl Provider for ReAdmin {
    fn name(&self) -> &str {
        "re_admin"
    }

    fn description(&self) -> &str {
        "The Redis Enterprise cluster, through its admin API"
    }

    #[rustfmt::skip]
    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let logs = ["get_logs", "The cluster's event log.", "Redis Enterprise: GET /v1/logs"];
        let rebalance = ["rebalance_status", "Running and recent moves of shards.", "Redis Enterprise: look for rebalancing"];
        vec![
            self.read::<Nothing>("get_cluster_info", "v1/cluster", "The cluster's settings."),
            self.read::<Nothing>("get_cluster_alerts", "v1/cluster/alerts", "The state of the cluster's alerts."),
            self.read::<Period<Interval>>("get_cluster_stats", "v1/cluster/stats", "The cluster's metrics."),
            self.read::<Fields>("list_databases", "v1/bdbs", "All databases."),
            self.read::<Uid<Fields>>("get_database", "v1/bdbs/{uid}", "One database."),
            self.read::<Uid<Period<Interval>>>("get_database_stats", "v1/bdbs/stats/{uid}", "A database's metrics."),
            self.read::<Uid<Nothing>>("get_database_alerts", "v1/bdbs/alerts/{uid}", "The state of a database's alerts."),
            self.read::<Fields>("list_nodes", "v1/nodes", "All nodes."),
            self.read::<Uid<Fields>>("get_node", "v1/nodes/{uid}", "One node."),
            self.read::<Uid<Period<Interval>>>("get_node_stats", "v1/nodes/stats/{uid}", "A node's metrics."),
            self.read::<Fields>("list_shards", "v1/shards", "All shards, and their nodes."),
            self.read::<Uid<Nothing>>("get_shard", "v1/shards/{uid}", "One shard."),
            self.read::<Nothing>("list_modules", "v1/modules", "The installed modules."),
            self.read::<Nothing>("list_crdbs", "v1/crdbs", "All Active-Active databases."),
            self.read::<Crdb>("get_crdb", "v1/crdbs/{crdb_guid}", "One Active-Active database."),
            self.read::<Crdb>("get_crdb_health_report", "v1/crdbs/{crdb_guid}/health_report", "An Active-Active database's links."),
            self.read::<Uid<Nothing>>("get_crdt_syncer_state", "v1/bdbs/{uid}/syncer_state/crdt", "The state of a database's syncer."),
            self.read::<Uid<Period<Interval>>>("get_sync_source_stats", "v1/bdbs/{uid}/sync_source_stats", "Traffic and lag from a database's sources."),
            self.read::<Nothing>("list_actions", "v2/actions", "Running and finished actions."),
            self.read::<Action>("get_action", "v2/actions/{action_uid}", "One action."),
            Operation::new(&self, Diagnostics, logs, Self::logs),
            Operation::new(&self, Diagnostics, rebalance, Self::rebalance),
        ]
    }

    fn probe(&self) -> Option<(&str, Value)> {
        Some(("list_nodes", json!({"fields": "uid"})))
    }
}
