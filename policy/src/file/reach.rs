//! The keys under `reach`.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::checks::{checked_list, let_lists_be_null};
use crate::reach::{Reach, ReachList};

/// Where reads may go.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, transform = let_lists_be_null)]
#[non_exhaustive]
pub struct ReachSettings {
    /// Names such as `web1` and `*.example.com`, addresses and networks, each with an optional port.
    #[serde(deserialize_with = "hosts", skip_serializing_if = "Vec::is_empty")]
    pub hosts: Vec<String>,
    /// `NAMESPACE/NAME`, in which `*` stands for any text.
    #[serde(deserialize_with = "pods", skip_serializing_if = "Vec::is_empty")]
    pub pods: Vec<String>,
    /// The names of containers and of Compose services, in which `*` stands for any text.
    #[serde(deserialize_with = "containers", skip_serializing_if = "Vec::is_empty")]
    pub containers: Vec<String>,
    /// Whether a database's client that vetsh runs for a read is told to keep its session read-only.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("default" = true))]
    pub read_only_sessions: Option<bool>,
}

impl ReachSettings {
    pub(super) fn join(&mut self, ReachSettings { hosts, pods, containers, read_only_sessions }: ReachSettings) {
        self.hosts.extend(hosts);
        self.pods.extend(pods);
        self.containers.extend(containers);
        self.read_only_sessions = self.read_only_sessions.max(read_only_sessions);
    }

    /// Each entry, with its list.
    pub fn entries(&self) -> impl Iterator<Item = (ReachList, &str)> {
        let lists =
            [(ReachList::Hosts, &self.hosts), (ReachList::Pods, &self.pods), (ReachList::Containers, &self.containers)];
        lists.into_iter().flat_map(|(list, entries)| entries.iter().map(move |entry| (list, entry.as_str())))
    }
}

pub(super) fn hosts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    checked_list(deserializer, |entry| Reach::default().add(ReachList::Hosts, entry))
}

fn pods<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    checked_list(deserializer, |entry| Reach::default().add(ReachList::Pods, entry))
}

fn containers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    checked_list(deserializer, |entry| Reach::default().add(ReachList::Containers, entry))
}
