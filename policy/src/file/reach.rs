//! The keys under `reach`.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::entries::expected;
use super::settings::let_lists_be_null;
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
    #[serde(deserialize_with = "entries::<1, _>", skip_serializing_if = "Vec::is_empty")]
    pub pods: Vec<String>,
    /// The names of containers and of Compose services, in which `*` stands for any text.
    #[serde(deserialize_with = "entries::<2, _>", skip_serializing_if = "Vec::is_empty")]
    pub containers: Vec<String>,
    /// Whether a database's client that vetsh runs for a read is told to keep its session read-only.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("default" = true))]
    pub read_only_sessions: Option<bool>,
}

const LISTS: [ReachList; 3] = [ReachList::Hosts, ReachList::Pods, ReachList::Containers];

impl ReachSettings {
    pub(super) fn join(&mut self, ReachSettings { hosts, pods, containers, read_only_sessions }: ReachSettings) {
        self.hosts.extend(hosts);
        self.pods.extend(pods);
        self.containers.extend(containers);
        self.read_only_sessions = self.read_only_sessions.max(read_only_sessions);
    }

    /// Each entry, with its list.
    pub fn entries(&self) -> impl Iterator<Item = (ReachList, &str)> {
        let lists = LISTS.into_iter().zip([&self.hosts, &self.pods, &self.containers]);
        lists.flat_map(|(list, entries)| entries.iter().map(move |entry| (list, entry.as_str())))
    }
}

/// An entry of the list with this index in [`LISTS`]. It is checked as it is read, so that an error has its place.
struct Entry<const LIST: usize>(String);

impl<'de, const LIST: usize> Deserialize<'de> for Entry<LIST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entry = String::deserialize(deserializer)?;
        if let Some(list) = LISTS.get(LIST) {
            Reach::default().add(*list, &entry).map_err(expected)?;
        }
        Ok(Entry(entry))
    }
}

pub(super) fn hosts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    entries::<0, D>(deserializer)
}

fn entries<'de, const LIST: usize, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(Vec::<Entry<LIST>>::deserialize(deserializer)?.into_iter().map(|Entry(entry)| entry).collect())
}
