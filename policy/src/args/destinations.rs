//! The hosts, pods and containers that a command's arguments really name.
//!
//! Clients disagree on odd addresses, so each reader here accepts only the forms that leave no doubt.

use super::named::Named;
use super::{GrantedBy, Invocation, Value, connection};
use crate::plan::ValueKind;
use crate::reach::{Destination, Endpoint};
use crate::spec::{Input, Role, RoleKind};

/// An argument from which the destination cannot be told.
pub(crate) struct Unclear {
    pub at: usize,
    /// Finishes the sentence "`ARGUMENT` …".
    pub why: &'static str,
}

const NO_HOST: &str = "does not name one host beyond doubt";

impl Invocation<'_> {
    /// Each destination, with the index of the argument that names it. `variable` gives the client's environment.
    pub fn destinations(
        &self,
        variable: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Vec<(usize, Destination)>, Unclear> {
        let (mut named, mut hops, mut found) = (Named::default(), Named::default(), Vec::new());
        let mut has_database = false;
        for (value, role, _) in self.values() {
            let Value { text, at, .. } = value;
            if role.kind() != RoleKind::Destination && !(role.is_resource() && self.far_part().is_some()) {
                continue;
            }
            let understood = match role {
                Role::Url => named.add_url(value),
                _ if value.arg.kind != ValueKind::Literal => None,
                Role::Host => connection::add_hosts(&mut named, at, text),
                Role::Login => named.add_login(at, text),
                Role::Jump => text.split(',').try_for_each(|hop| hops.add_login(at, hop)),
                Role::Lookup => named.add_lookup(at, text),
                // The last one wins, and may leave the host to the default.
                Role::Database if std::mem::replace(&mut has_database, true) => None,
                Role::Database => self.add_database(&mut named, value),
                Role::Port => {
                    named.ports.push(text.parse().ok());
                    Some(())
                }
                Role::SqliteFile => Some(()),
                Role::Container => is_object_name(text).then(|| found.push((at, Destination::Container(text.into())))),
                _ => self.pod(text).map(|pod| found.push((at, pod))),
            };
            let is_host = role != Role::Container && !role.is_resource();
            understood.ok_or(Unclear { at, why: if is_host { NO_HOST } else { "is not a plain name" } })?;
        }
        self.add_defaults(&mut named, variable)?;
        let usual_port = self.spec.and_then(|spec| spec.about().server.port);
        // A flag for the port is about the last host only.
        for (at, Endpoint { host, port }) in hops.hosts {
            found.push((at, Destination::Host(Endpoint { host, port: port.or(usual_port) })));
        }
        for (at, endpoint) in named.hosts {
            for port in endpoint.port.iter().map(|own| Some(*own)).chain(named.ports.iter().copied()) {
                found.push((at, Destination::Host(Endpoint { port, ..endpoint.clone() })));
            }
            if endpoint.port.is_none() && named.ports.is_empty() {
                found.push((at, Destination::Host(Endpoint { port: usual_port, ..endpoint })));
            }
        }
        found.dedup();
        Ok(found)
    }

    /// The hosts in the flags and connection strings of a database's client. One that is in doubt is given as written.
    pub fn servers(&self) -> Vec<String> {
        let mut servers = Vec::new();
        for (value, role, granted_by) in self.values() {
            let mut named = Named::default();
            let understood = match (role, granted_by) {
                (Role::Host, GrantedBy::Flag(_)) => connection::add_hosts(&mut named, value.at, value.text),
                (Role::Database, _) => self.add_database(&mut named, value),
                _ => continue,
            };
            match understood {
                Some(()) => servers.extend(named.hosts.iter().map(|(_, endpoint)| endpoint.host.entry())),
                None => servers.push(value.text.to_owned()),
            }
        }
        servers
    }

    fn add_database(&self, named: &mut Named, value: Value) -> Option<()> {
        if self.command.is_some_and(|command| command.input == Input::Mongo) {
            return connection::add_mongo_address(named, value.at, value.text);
        }
        connection::add_database(named, value.at, value.text)
    }

    /// Adds what a database's client goes by where its arguments are silent.
    fn add_defaults(&self, named: &mut Named, variable: &dyn Fn(&str) -> Option<String>) -> Result<(), Unclear> {
        /// Each pair of a host and a port is listed in the verdict.
        const MOST_PAIRS: usize = 1024;
        if named.ports.len() > 1 && named.ports.len() * named.hosts.len().max(1) > MOST_PAIRS {
            return Err(Unclear { at: 0, why: "is given too many ports" });
        }
        let Some(server) = self.spec.map(|spec| &spec.about().server) else { return Ok(()) };
        let set = |name: &str| variable(name).filter(|value| !value.is_empty());
        if server.overrides.iter().any(|name| set(name).is_some()) {
            return Err(Unclear { at: 0, why: "takes its server from a variable that vetsh does not follow" });
        }
        if named.ports.is_empty() {
            named.ports.extend(set(&server.port_variable).map(|port| port.parse().ok()));
        }
        if named.hosts.is_empty() && server.is_local_by_default {
            let host = set(&server.host_variable).unwrap_or("localhost".into());
            let why = "takes its server from a variable that does not name one host";
            connection::add_hosts(named, 0, &host).ok_or(Unclear { at: 0, why })?;
        }
        Ok(())
    }

    fn pod(&self, text: &str) -> Option<Destination> {
        let namespace = match self.given("--namespace").last() {
            Some(given) => Some(given.value.filter(|it| it.arg.is_literal() && is_object_name(it.text))?.text.into()),
            None => None,
        };
        let name = match text.split_once('/') {
            Some(("pod" | "pods" | "po", name)) => name,
            _ => text,
        };
        name.splitn(2, '/').all(is_object_name).then(|| Destination::Pod { namespace, name: name.into() })
    }
}

fn is_object_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}
