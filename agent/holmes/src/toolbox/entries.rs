//! What each entry of `toolsets` stands for: `bash` or the skills, a provider, an MCP server, or YAML tools.

use anyhow::Result;
use vetsh_policy::internal::{Document, Node};
use vetsh_tools::builtin::{ALWAYS, targets};
use vetsh_tools::skills;
use vetsh_toolset::bash;
use vetsh_toolset::entry::Entry;
use vetsh_toolset::yaml::clusters;

use crate::config::{HolmesConfig, REGISTRY, sections};

/// `bash` or the skills, whose entry can only turn them off. HolmesGPT calls the skills `runbook` too.
pub fn core_name<'e>(entry: &Entry<'e>) -> Option<&'e str> {
    match entry.name {
        bash::NAME | skills::NAME => Some(entry.name),
        "runbook" => Some(skills::NAME),
        _ => None,
    }
}

/// The value of this key in each file.
pub fn maps<'c>(config: &'c HolmesConfig, key: &'static str) -> impl Iterator<Item = (&'c Document, Node<'c>)> {
    let of = move |document| sections(document).filter_map(move |section| Some((document, section.get(key)?)));
    config.documents.iter().flat_map(of)
}

/// The entries of all files, by what they stand for.
#[derive(Default)]
pub struct Sorted<'c> {
    pub core: Vec<Entry<'c>>,
    pub servers: Vec<Entry<'c>>,
    pub clusters: Vec<Entry<'c>>,
    pub yaml: Vec<Entry<'c>>,
    /// Those with no tools, which can only be about a provider.
    pub adjustments: Vec<Entry<'c>>,
    /// Those of servers and YAML toolsets that have the name of a provider.
    pub namesakes: Vec<Entry<'c>>,
}

impl<'c> Sorted<'c> {
    /// `inline` is the document in `MCP_SERVERS`.
    pub fn read(config: &'c HolmesConfig, inline: Option<&'c Document>) -> Result<Self> {
        let servers =
            Entry::gather(maps(config, "mcp_servers").chain(inline.map(|document| (document, document.root()))))?;
        let providers = REGISTRY.get().into_iter().flat_map(|registry| registry.names());
        let providers: Vec<_> = providers.chain(ALWAYS).chain([targets::NAME]).collect();
        let mut sorted = Sorted { servers, ..Sorted::default() };
        for entry in Entry::gather(maps(config, "toolsets"))? {
            let is_server = entry.nodes.iter().any(|node| node.value["type"] == "mcp");
            let is_for_clusters = clusters::names().any(|name| name == entry.name);
            let is_provider = providers.contains(&entry.name);
            // An entry's restrictions hold for whatever has its name.
            if is_provider && (is_server || entry.has_tools()) {
                sorted.namesakes.push(entry.clone());
            }
            let is_core = core_name(&entry).is_some();
            if let Some(server) = sorted.servers.iter_mut().find(|server| server.name == entry.name) {
                let adjusts_server = !entry.has_tools() && !is_core;
                if is_server || adjusts_server {
                    server.nodes.extend(entry.nodes.clone());
                }
                if is_server || adjusts_server && !is_provider && !is_for_clusters {
                    continue;
                }
            }
            if is_server {
                sorted.servers.push(entry);
            } else if is_core {
                sorted.core.push(entry);
            } else if is_for_clusters {
                sorted.clusters.push(entry);
            } else if entry.has_tools() {
                sorted.yaml.push(entry);
            } else {
                sorted.adjustments.push(entry);
            }
        }
        Ok(sorted)
    }
}
