//! Where reads may go: the hosts, pods and containers under a policy's `reach`.

mod host;

pub(crate) use host::{Endpoint, Host, HostPattern, split_login, split_port};

use crate::pattern;

#[derive(Debug, Default)]
pub(crate) struct Reach {
    hosts: Vec<(String, HostPattern)>,
    pods: Vec<String>,
    containers: Vec<String>,
}

/// One of the lists under `reach`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReachList {
    /// Names, addresses and networks, each with an optional port.
    Hosts,
    /// `NAMESPACE/NAME`
    Pods,
    /// Containers, and Compose services.
    Containers,
}

impl ReachList {
    pub(crate) fn key(self) -> &'static str {
        match self {
            ReachList::Hosts => "reach.hosts",
            ReachList::Pods => "reach.pods",
            ReachList::Containers => "reach.containers",
        }
    }
}

/// Something that a command contacts or enters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    Host(Endpoint),
    /// The name is `KIND/NAME` where the cluster picks the pod. With no namespace, the kubeconfig chooses one.
    Pod {
        namespace: Option<String>,
        name: String,
    },
    Container(String),
}

impl Destination {
    pub fn list(&self) -> ReachList {
        match self {
            Destination::Host(_) => ReachList::Hosts,
            Destination::Pod { .. } => ReachList::Pods,
            Destination::Container(_) => ReachList::Containers,
        }
    }

    /// The entry that would cover it.
    pub fn entry(&self) -> String {
        match self {
            Destination::Host(endpoint) => endpoint.host.entry(),
            Destination::Pod { namespace, name } => format!("{}/{name}", namespace.as_deref().unwrap_or("*")),
            Destination::Container(name) => name.clone(),
        }
    }
}

impl std::fmt::Display for Destination {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Destination::Host(endpoint) => write!(formatter, "host {endpoint}"),
            Destination::Pod { namespace: Some(namespace), name } => write!(formatter, "pod {namespace}/{name}"),
            Destination::Pod { namespace: None, name } => write!(formatter, "pod {name}"),
            Destination::Container(name) => write!(formatter, "container {name}"),
        }
    }
}

impl Reach {
    /// An error says what the entry should be.
    pub fn add(&mut self, list: ReachList, entry: &str) -> Result<(), &'static str> {
        let is_name = |name: &str| {
            !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.*".contains(&byte))
        };
        match list {
            ReachList::Hosts => self.hosts.push((entry.to_owned(), HostPattern::parse(entry)?)),
            ReachList::Pods if entry == "*" || entry.contains('/') && entry.splitn(3, '/').all(is_name) => {
                self.pods.push(entry.to_ascii_lowercase());
            }
            ReachList::Pods => return Err("`NAMESPACE/NAME`, such as `shop/*`, or `*` for any pod"),
            ReachList::Containers if is_name(entry) => self.containers.push(entry.to_owned()),
            ReachList::Containers => return Err("a container's name, in which `*` stands for any text"),
        }
        Ok(())
    }

    /// The entry that covers the destination. Of several it is the greatest, so that their order never shows.
    pub fn entry_for(&self, destination: &Destination) -> Option<&str> {
        let entry = match destination {
            Destination::Host(endpoint) => {
                self.hosts.iter().filter(|(_, pattern)| pattern.covers(endpoint)).map(|(entry, _)| entry).max()
            }
            Destination::Pod { namespace, name } => {
                self.pods.iter().filter(|entry| covers_pod(entry, namespace.as_deref(), name)).max()
            }
            Destination::Container(name) => self.containers.iter().filter(|entry| pattern::matches(entry, name)).max(),
        };
        entry.map(String::as_str)
    }
}

fn covers_pod(entry: &str, namespace: Option<&str>, name: &str) -> bool {
    let (namespaces, names) = entry.split_once('/').unwrap_or(("*", "*"));
    // A workload's name says nothing certain of the names of its pods.
    let is_same_form = names == "*" || names.contains('/') == name.contains('/');
    (namespaces == "*" || namespace.is_some_and(|namespace| pattern::matches(namespaces, namespace)))
        && is_same_form
        && pattern::matches(names, name)
}
