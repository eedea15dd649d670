//! Diagnostics of a Redis instance. Every command only reads, and none returns a stored value.

mod address;
mod clients;
mod cluster;
mod connection;
mod keys;
mod latency;
mod memory;
mod meter;
mod pace;
mod pubsub;
mod replies;
mod scan;
mod server;
mod slowlog;
mod streams;

use std::sync::Arc;
use std::time::Duration;

pub use address::Address;
use anyhow::{Context, Result};
use cluster::Reach;
use connection::Connection;
use scan::Scan;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use vetsh_toolset::Capability::Diagnostics;

use crate::provider::{Operation, Provider, Secrets, Settings};

pub struct Redis {
    address: Address,
    timeout: Duration,
}

impl Redis {
    pub(crate) fn new(url: &str, settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        let address = Address::parse(url)?;
        secrets.add("redis_password", address.password.as_deref().unwrap_or_default());
        Ok(Redis { address, timeout: settings.timeout(10)? })
    }

    async fn connect(&self, address: &Address) -> Result<Connection> {
        address.connect(self.timeout).await.with_context(|| format!("Redis at {address}"))
    }

    /// The server's version and state, which also shows that it answers and takes the password.
    pub async fn summary(&self) -> Result<Value> {
        let info = replies::info(&self.connect(&self.address).await?.ask(&["INFO"]).await?);
        // Valkey's `redis_version` stays at the release that it was forked from.
        let (server, version) = match info["valkey_version"].as_str() {
            Some(version) => ("valkey", version),
            None => ("redis", info["redis_version"].as_str().context("the reply to INFO has no version")?),
        };
        Ok(json!({
            "server": server,
            "version": version,
            "role": info["role"],
            "memory": info["used_memory_human"],
            "connections": info["connected_clients"],
        }))
    }

    /// The hosts of the server, and of its cluster, primary and replicas.
    pub(crate) async fn hosts(&self) -> Result<Vec<String>> {
        let mut server = self.connect(&self.address).await?;
        let nodes = self.nodes(&mut server).await?.into_iter().map(|node| node.address.host);
        let info = replies::info(&server.ask(&["INFO", "replication"]).await?);
        let replicas = info.as_object().into_iter().flatten().map(|(_, replica)| &replica["ip"]);
        let peers = replicas.chain([&info["master_host"]]).filter_map(Value::as_str).map(str::to_owned);
        Ok(self.address.port.map(|_| self.address.host.clone()).into_iter().chain(nodes).chain(peers).collect())
    }

    fn operation<A, F>(self: &Arc<Self>, reach: Reach, words: [&str; 3], work: fn(Connection, A) -> F) -> Operation
    where
        A: Clone + DeserializeOwned + JsonSchema + Send + Sync + 'static,
        F: Future<Output = Result<Value>> + Send + 'static,
    {
        let run = move |redis: Arc<Self>, arguments| async move { redis.run(reach, arguments, work).await };
        Operation::new(self, Diagnostics, words, run)
    }

    fn scanning<F>(self: &Arc<Self>, words: [&str; 3], work: fn(Connection, Scan) -> F) -> Operation
    where
        F: Future<Output = Result<Value>> + Send + 'static,
    {
        let run = move |redis: Arc<Self>, scan| async move { redis.scan(scan, work).await };
        Operation::new(self, Diagnostics, words, run)
    }
}

impl Provider for Redis {
    fn name(&self) -> &str {
        "redis_command"
    }

    fn description(&self) -> &str {
        "Diagnostics of the Redis instance"
    }

    #[rustfmt::skip]
    fn operations(self: Arc<Self>) -> Vec<Operation> {
        use Reach::{All, One, Primaries};
        vec![
            self.operation(All, ["info", "Redis INFO, read anew each time.", "Redis INFO {section}"], server::info),
            self.operation(All, ["slowlog", "The latest slow commands.", "Read the slow log"], slowlog::latest),
            self.operation(All, ["acl_log", "Refused logins and commands.", "Read the ACL log"], server::acl_log),
            self.operation(All, ["config_get", "Redis's settings.", "Read the settings {pattern}"], server::config_get),
            self.operation(All, ["client_list", "Clients counted by name, address and command, and the largest and blocked ones.", "List clients"], clients::list),
            self.operation(All, ["pubsub", "Channels, slow subscribers and their buffer limit.", "Read pub/sub"], pubsub::read),
            self.operation(One, ["cluster_info", "The cluster's state, nodes and slots.", "Read the cluster's state"], server::cluster_info),
            self.operation(All, ["replication_info", "Role, replicas and lag.", "Read replication"], server::replication_info),
            self.operation(All, ["memory_stats", "Where memory goes, and how near the limit is.", "Read memory use"], memory::stats),
            self.operation(All, ["latency", "Latency spikes, and percentiles for each command.", "Read latency"], latency::read),
            self.operation(Primaries, ["sample_keys", "Random key names, with their types.", "Sample keys"], keys::sample),
            self.scanning(["big_keys", "Scan for the largest keys.", "Scan for big keys"], keys::biggest),
            self.operation(One, ["key_info", "A key's type, length, size and TTL, such as a queue's.", "Measure {key}"], keys::one),
            self.scanning(["streams", "Scan for streams, those whose groups lag most first.", "Scan for streams"], streams::lagging),
            self.operation(One, ["stream_info", "A stream's groups, consumers and oldest pending entries.", "Read the stream {key}"], streams::one),
            self.operation(One, ["search_indexes", "The names of search indexes.", "List search indexes"], server::search_indexes),
            self.operation(One, ["search_index_info", "A search index's schema and figures.", "Read the index {index_name}"], server::search_index_info),
        ]
    }

    fn probe(&self) -> Option<(&str, Value)> {
        Some(("info", json!({"section": "server"})))
    }
}
