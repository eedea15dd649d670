//! The keys under `workspace`.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::checks::{checked_list, expected, let_lists_be_null, names_other_home};
use super::reach::hosts;

/// What contained stages may do.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, transform = let_lists_be_null)]
#[non_exhaustive]
pub struct WorkspaceSettings {
    /// The directories that they may write. `.` is the project.
    #[serde(deserialize_with = "paths")]
    pub write: Vec<String>,
    /// Protected files, and hidden entries of the home directory, that they may read after all.
    #[serde(deserialize_with = "paths", skip_serializing_if = "Vec::is_empty")]
    pub read: Vec<String>,
    /// The hosts that they may connect to, written as under `reach`. `localhost:5432` is a port of the machine.
    #[serde(deserialize_with = "hosts", skip_serializing_if = "Vec::is_empty")]
    pub hosts: Vec<String>,
    /// The ports on which the machine's loopback may reach their servers.
    #[serde(deserialize_with = "ports", skip_serializing_if = "Vec::is_empty")]
    pub ports: Vec<u16>,
}

impl WorkspaceSettings {
    pub(super) fn join(&mut self, WorkspaceSettings { write, read, hosts, ports }: WorkspaceSettings) {
        self.write.extend(write);
        self.read.extend(read);
        self.hosts.extend(hosts);
        self.ports.extend(ports);
    }
}

fn paths<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    checked_list(deserializer, |path| {
        if path.trim_matches(['/', ' ']).is_empty() || names_other_home(path) || path.contains(['$', '*', '\0']) {
            return Err("a path such as `.`, `/tmp` or `~/code`, with no `$` or `*`, and not `/`");
        }
        Ok(())
    })
}

struct Port(u16);

impl<'de> Deserialize<'de> for Port {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let port = u16::try_from(u32::deserialize(deserializer)?).ok().filter(|port| *port > 0);
        port.map(Port).ok_or_else(|| expected("a port from 1 to 65535"))
    }
}

fn ports<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u16>, D::Error> {
    Ok(Vec::deserialize(deserializer)?.into_iter().map(|Port(port)| port).collect())
}
