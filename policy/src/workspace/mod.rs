//! The policy's `workspace`: what a contained stage may write, read and connect to.

pub(crate) mod later;

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use crate::path::Location;
use crate::reach::{Endpoint, Host, HostPattern, split_port};

/// A command that holds this comment is never contained, so a person decides whether it runs.
pub const OUTSIDE_MARK: &str = "# vetsh: outside";

/// The keys under `workspace`, checked.
#[derive(Debug)]
pub struct Workspace {
    write: Vec<String>,
    read: Vec<String>,
    /// Where contained stages may connect.
    pub hosts: Hosts,
    /// Their listeners that the machine's loopback may reach.
    pub ports: Vec<u16>,
}

/// The entries of `workspace.hosts`.
#[derive(Debug)]
pub struct Hosts(Vec<(String, HostPattern)>);

impl Workspace {
    pub(crate) fn new(write: Vec<String>, read: Vec<String>, hosts: Hosts, ports: Vec<u16>) -> Self {
        Workspace { write, read, hosts, ports }
    }

    /// The writable directories. Those that start from a project or a home that is not known are left out.
    ///
    /// So is one that lies in another. A stage could put a link in its place, which the next would be given to write.
    pub fn writable(&self, project: Option<&Path>, home: Option<&str>) -> Vec<PathBuf> {
        let all = paths(&self.write, project, home);
        let is_needed =
            |path: &&PathBuf| Some(&***path) == project || !all.iter().any(|it| path.starts_with(it) && it != *path);
        all.iter().filter(is_needed).filter(|path| path.parent().is_some()).cloned().collect()
    }

    /// The protected files that contained stages may read after all.
    pub fn readable(&self, project: Option<&Path>, home: Option<&str>) -> Vec<PathBuf> {
        paths(&self.read, project, home)
    }

    /// Whether a contained client can reach it.
    pub(crate) fn reaches(&self, endpoint: &Endpoint) -> bool {
        let is_published = endpoint.host.is_loopback() && endpoint.port.is_some_and(|port| self.ports.contains(&port));
        is_published || self.hosts.0.iter().any(|(_, pattern)| pattern.covers(endpoint))
    }
}

fn paths(entries: &[String], project: Option<&Path>, home: Option<&str>) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in entries {
        let (base, rest) = match entry.strip_prefix('~') {
            Some(rest) => (home, rest.trim_start_matches('/')),
            None if entry.starts_with('/') => (Some("/"), entry.as_str()),
            None => (project.and_then(Path::to_str), entry.as_str()),
        };
        paths.extend(base.map(|base| PathBuf::from(Location::new(base, rest, false).to_string())));
    }
    paths.sort();
    paths.dedup();
    paths
}

impl Hosts {
    /// An error has the entry, and what it should be.
    pub fn new(entries: &[String]) -> Result<Self, (String, &'static str)> {
        let mut hosts = Vec::new();
        for entry in entries {
            hosts.push((entry.clone(), HostPattern::parse(entry).map_err(|expected| (entry.clone(), expected))?));
        }
        Ok(Hosts(hosts))
    }

    /// As they were written.
    pub fn entries(&self) -> Vec<String> {
        self.0.iter().map(|(entry, _)| entry.clone()).collect()
    }

    /// Whether an entry covers this name or address.
    pub fn cover(&self, host: &str, port: u16) -> bool {
        let Some(host) = Host::parse(host) else { return false };
        let endpoint = Endpoint { host, port: Some(port) };
        self.0.iter().any(|(_, pattern)| pattern.covers(&endpoint))
    }

    /// Whether a covered name may lead to this address. Whoever owns a name under a wildcard chooses its address, so
    /// only a name that is spelled out may lead to this machine, and none to where a cloud hands out credentials.
    pub fn may_lead_to(&self, name: &str, address: IpAddr, port: u16) -> bool {
        let host = Host::Address(address.to_canonical());
        let is_spelled_out =
            |entry: &str| split_port(entry).is_some_and(|(it, _)| Host::parse(it) == Host::parse(name));
        let is_ordinary = !host.is_loopback() || self.0.iter().any(|(entry, _)| is_spelled_out(entry));
        is_ordinary && !host.must_be_named() || self.cover(&address.to_string(), port)
    }

    /// The ports of the machine's loopback that entries name. `None` if one names no port, and so means all.
    pub fn loopback_ports(&self) -> Option<Vec<u16>> {
        let mut ports = Vec::new();
        for (host, port) in self.0.iter().filter_map(|(entry, _)| split_port(entry)) {
            if Host::parse(host).is_some_and(|host| host.is_loopback()) {
                ports.push(port?);
            }
        }
        Some(ports)
    }
}
