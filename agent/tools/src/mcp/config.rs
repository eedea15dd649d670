//! An entry of `mcp_servers`, in HolmesGPT's shape or the Redis SRE Agent's.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::Result;
use regex_lite::Regex;
use vetsh_policy::internal::Node;
use vetsh_proxy::worker::WorkerConfig;
use vetsh_toolset::Capability;
use vetsh_toolset::entry::Entry;
use vetsh_toolset::template::pattern;
use vetsh_toolset::yaml::{replace_references, text, to_json};

use super::remote::Mode;
use crate::provider::Secrets;

const KEYS: [&str; 22] = [
    "command",
    "args",
    "env",
    "url",
    "headers",
    "extra_headers",
    "transport",
    "mode",
    "verify_ssl",
    "timeout",
    "tools",
    "tags",
    "description",
    "llm_instructions",
    "config",
    "type",
    "name",
    "icon_url",
    "docs_url",
    "health_check_tool",
    "installation_instructions",
    "oauth",
];
/// A longer name in a path may be a key.
const MAX_PLAIN_NAME: usize = 12;
/// In `tools`, it stands for all that are not named.
pub const OTHERS: &str = "*";

/// The transport that `mode` names.
#[derive(Clone, Copy)]
enum Named {
    Stdio,
    Http(Mode),
}

const MODES: [(&str, Named); 5] = [
    ("stdio", Named::Stdio),
    ("streamable-http", Named::Http(Mode::Streamable)),
    ("streamable_http", Named::Http(Mode::Streamable)),
    ("http", Named::Http(Mode::Streamable)),
    ("sse", Named::Http(Mode::Sse)),
];

pub enum Transport {
    Stdio { command: String, args: Vec<String>, env: Vec<(String, String)> },
    Http { url: String, mode: Mode, headers: Vec<(String, String)>, verifies: bool },
}

impl Transport {
    /// Those in its arguments or its address.
    fn add_secrets(&self, secrets: &mut Secrets) {
        match self {
            Transport::Stdio { args, .. } => {
                for (index, flag) in args.iter().enumerate().filter(|(_, arg)| arg.starts_with("--")) {
                    let next = args.get(index + 1).filter(|next| !next.starts_with('-')).map_or("", String::as_str);
                    let (name, value) = flag.split_once('=').unwrap_or((flag, next));
                    secrets.add_if_named_so(name.trim_start_matches('-'), value);
                }
            }
            // Hosted servers take a key in the query or the path, and the HTTP client's errors quote the address.
            Transport::Http { url, .. } => {
                let Ok(url) = reqwest::Url::parse(url) else { return };
                if url.query().is_some() || url.path().split('/').any(|name| name.len() > MAX_PLAIN_NAME) {
                    secrets.add("mcp_url", url.as_str());
                }
                // A server's own errors quote only a part. A key has digits, which a long word in a path has not.
                let values: Vec<_> = url.query_pairs().map(|(_, value)| value).collect();
                for part in url.path().split('/').chain(values.iter().map(|value| &**value)) {
                    if part.len() > MAX_PLAIN_NAME && part.contains(|c: char| c.is_ascii_digit()) && !part.contains('.')
                    {
                        secrets.add("mcp_url", part);
                    }
                }
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct ToolConfig {
    pub description: Option<String>,
    pub capability: Option<Capability>,
    /// Its `action_kind`, which wins over the server's hint.
    pub reads: Option<bool>,
}

impl ToolConfig {
    /// A later key wins, but a tool that one file says can write still needs approval.
    fn over(self, earlier: ToolConfig) -> Self {
        let writes = |capability: &Capability| matches!(capability, Capability::Write | Capability::Admin);
        ToolConfig {
            description: self.description.or(earlier.description),
            capability: earlier.capability.filter(writes).or(self.capability).or(earlier.capability),
            reads: if earlier.reads == Some(false) { Some(false) } else { self.reads.or(earlier.reads) },
        }
    }
}

pub struct ServerConfig {
    pub(super) name: String,
    /// The file that has its entry.
    pub(super) path: String,
    pub(super) transport: Transport,
    /// If there are any, the only ones to offer.
    pub(super) tools: Option<BTreeMap<String, ToolConfig>>,
    pub(super) need_approval: Vec<String>,
    pub(super) timeout: Option<u32>,
    pub(super) description: Option<String>,
    pub(super) llm_instructions: Option<String>,
    pub tags: Vec<String>,
}

/// Replaces `${NAME}`, `${NAME:-DEFAULT}` and `{{ env.NAME }}`.
fn expanded(node: &Node, runner: &WorkerConfig) -> Result<String> {
    static REFERENCE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\$\{(\w+)(?::-([^}]*))?\}|\{\{\s*env\.(\w+)\s*\}\}"));
    if node.value.is_number() || node.value.is_bool() {
        return Ok(to_json(node, runner)?.to_string());
    }
    replace_references(node, &REFERENCE, |found| {
        let name = found.get(1).or(found.get(3)).map_or("", |name| name.as_str());
        let value = runner.variable(name).or(found.get(2).map(|default| default.as_str().into()));
        value.ok_or_else(|| name.to_owned())
    })
}

fn tools(node: &Node, runner: &WorkerConfig) -> Result<BTreeMap<String, ToolConfig>> {
    if node.value.is_sequence() {
        return node.items()?.map(|name| Ok((name.text()?, ToolConfig::default()))).collect();
    }
    let mut tools = BTreeMap::new();
    for (name, entry) in node.named()? {
        let mut tool = ToolConfig::default();
        for (key, value) in entry.entries(&["description", "capability", "action_kind"])? {
            match key {
                _ if name == OTHERS => return Err(value.error("`*` takes no settings; name each tool that needs one")),
                "description" => tool.description = Some(text(&value, runner)?),
                "capability" => tool.capability = Some(value.text()?.parse().map_err(|error| value.error(error))?),
                _ => tool.reads = Some(value.choice(&[("read", true), ("write", false), ("unknown", false)])?),
            }
        }
        tools.insert(name.to_owned(), tool);
    }
    Ok(tools)
}

/// The tools that every list has. With no list, all of the server's are offered.
fn tools_in_common(entry: &Entry, runner: &WorkerConfig) -> Result<Option<BTreeMap<String, ToolConfig>>> {
    let mut common: Option<BTreeMap<String, ToolConfig>> = None;
    for list in entry.every("tools")? {
        let listed = tools(&list, runner)?;
        let earlier = common.unwrap_or_else(|| BTreeMap::from([(OTHERS.to_owned(), ToolConfig::default())]));
        let mut merged = BTreeMap::new();
        for name in earlier.keys().chain(listed.keys()) {
            let find = |list: &BTreeMap<String, ToolConfig>| list.get(name).or(list.get(OTHERS)).cloned();
            if let (Some(first), Some(later)) = (find(&earlier), find(&listed)) {
                merged.insert(name.clone(), later.over(first));
            }
        }
        common = Some(merged);
    }
    Ok(common)
}

impl ServerConfig {
    pub(super) fn offers(&self, tool: &str) -> bool {
        self.tools.as_ref().is_none_or(|listed| listed.contains_key(tool) || listed.contains_key(OTHERS))
    }

    /// How to say that the tool only reads. A new `tools` needs its `*`, or it would hide the server's other tools.
    pub(super) fn how_to_mark_as_read(&self, tool: &str) -> String {
        let is_plain =
            tool.starts_with(char::is_alphabetic) && tool.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        let key = if is_plain { tool.to_owned() } else { serde_json::Value::from(tool).to_string() };
        let setting = format!("{key}: {{action_kind: read}}");
        let ServerConfig { name, path, .. } = self;
        match self.tools {
            None => format!("add `tools: {{{setting}, '{OTHERS}': {{}}}}` to the server `{name}` in {path}"),
            Some(_) => format!("make `tools` of the server `{name}` in {path} a map that has `{setting}`"),
        }
    }

    /// `None` if it is not enabled.
    pub fn read(
        entry: &Entry,
        runner: &WorkerConfig,
        secrets: &mut Secrets,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Self>> {
        // HolmesGPT has some of the keys under `config`, and the Redis SRE Agent has them all at the top.
        let nodes = entry.nodes.iter().flat_map(|node| [Some(node.clone()), node.get("config")]).flatten().collect();
        let entry = Entry { nodes, ..*entry };
        let restrictions = entry.restrictions()?;
        let keys = entry.keys(&KEYS, warnings)?;
        if restrictions.is_off {
            return Ok(None);
        }
        if let Some(node) = keys.get("oauth") {
            return Err(node.error("OAuth is not supported; put a token in `headers`"));
        }
        let one = |key| keys.get(key).map(|node| expanded(node, runner)).transpose();
        let prose = |key| keys.get(key).map(|node| text(node, runner)).transpose();
        let list = |key| -> Result<Vec<String>> {
            let Some(list) = keys.get(key) else { return Ok(Vec::new()) };
            list.items()?.map(|item| expanded(&item, runner)).collect()
        };
        let mut map = |key| -> Result<Vec<(String, String)>> {
            let mut all = Vec::new();
            for (name, node) in keys.get(key).map(Node::named).transpose()?.unwrap_or_default() {
                let value = expanded(&node, runner)?;
                secrets.add_if_named_so(name, &value);
                all.push((name.to_owned(), value));
            }
            Ok(all)
        };
        let wanted = keys.get("mode").or(keys.get("transport")).map(|mode| mode.choice(&MODES)).transpose()?;
        let transport = match (wanted, one("command")?, one("url")?) {
            (Some(Named::Stdio), Some(command), _) | (None, Some(command), None) => {
                Transport::Stdio { command, args: list("args")?, env: map("env")? }
            }
            (Some(Named::Http(_)), _, Some(url)) | (None, None, Some(url)) => {
                let verifies = keys.get("verify_ssl").map(Node::switch).transpose()?.unwrap_or(true);
                let mut headers = [map("headers")?, map("extra_headers")?].concat();
                for (header, _) in headers.extract_if(.., |(_, value)| value.contains("request_context")) {
                    warnings.push(format!(
                        "the MCP server `{}`: not sending the header `{header}`, since this holmes has one session for \
                         all requests, and so no `request_context`",
                        entry.name
                    ));
                }
                let mode = if let Some(Named::Http(mode)) = wanted { mode } else { Mode::Either };
                Transport::Http { url, mode, headers, verifies }
            }
            (Some(Named::Stdio), ..) => return Err(entry.nodes[0].error("this transport needs `command`")),
            (Some(Named::Http(_)), ..) => return Err(entry.nodes[0].error("this transport needs `url`")),
            _ => return Err(entry.nodes[0].error("an MCP server needs either `command` or `url`")),
        };
        transport.add_secrets(secrets);
        Ok(Some(ServerConfig {
            name: entry.name.into(),
            path: entry.path.into(),
            transport,
            tools: tools_in_common(&entry, runner)?,
            need_approval: restrictions
                .need_approval
                .iter()
                .map(|glob| expanded(glob, runner))
                .collect::<Result<_>>()?,
            timeout: keys.get("timeout").map(Node::positive).transpose()?,
            description: prose("description")?,
            llm_instructions: prose("llm_instructions")?,
            tags: list("tags")?,
        }))
    }
}
