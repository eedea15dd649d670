//! The MCP client: each server is a provider.
//!
//! `config` reads a server's entry, and `session` holds the connection, to a `process` or a `remote` server.
//! [`start`] lists the server's tools once, and `schema` makes their parameters fit for any model.
//! A tool runs unasked only if the config or the server says that it only reads.

mod config;
mod handshake;
mod process;
mod remote;
mod result;
mod schema;
pub(crate) mod session;
mod sse;
mod streamable;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
pub use config::ServerConfig;
use config::{OTHERS, ToolConfig, Transport};
use remote::Remote;
use serde_json::Value;
use session::Session;
use tokio::process::Command;
use vetsh_policy::internal::matches_name;
use vetsh_proxy::worker::WorkerConfig;
use vetsh_toolset::{Capability, Toolset};

use crate::provider::{self, Operation, Provider, runtime, within};

/// What a server gets besides its `env`.
const INHERITED: &str = "HOME PATH USER LOGNAME SHELL TERM LANG LC_ALL TZ TMPDIR";
const DEFAULT_CALL_TIME: Duration = Duration::from_secs(120);
/// A server's instructions are in every request.
const MAX_INSTRUCTION_BYTES: usize = 4000;

struct Server {
    name: String,
    config: ServerConfig,
    session: Arc<Session>,
    tools: Vec<Value>,
    timeout: Duration,
}

/// The limit on one call, unless the server's entry has its own.
pub(crate) fn call_timeout(runner: &WorkerConfig) -> Duration {
    let seconds = runner.variable("MCP_TOOL_CALL_TIMEOUT_SEC").and_then(|seconds| seconds.parse().ok());
    seconds.and_then(|it| Duration::try_from_secs_f64(it).ok()).unwrap_or(DEFAULT_CALL_TIME)
}

/// Starts the server or connects to it, and returns its tools and any warnings.
pub fn start(config: ServerConfig, runner: &WorkerConfig, limit: Duration) -> Result<(Toolset, Vec<String>)> {
    let (session, mut tools) = runtime().block_on(async {
        let session = match &config.transport {
            Transport::Http { url, mode, headers, verifies } => {
                Session::connect(Remote::new(url, *mode, headers, *verifies)?, limit).await?
            }
            Transport::Stdio { command, args, env } => {
                let inherited = INHERITED.split(' ').filter_map(|name| Some((name.to_owned(), runner.variable(name)?)));
                let mut command = Command::new(command);
                command.args(args).env_clear().envs(inherited.chain(env.iter().cloned()));
                Session::spawn(command, "", limit).await?
            }
        };
        let tools = within(limit, session.tools()).await.flatten().context("cannot list its tools")?;
        anyhow::Ok((session, tools))
    })?;
    let mut problems = Vec::new();
    if session.has_stray_output() {
        problems.push("it prints lines that are not JSON, which are skipped".into());
    }
    let named = config.tools.iter().flatten().filter(|(name, _)| *name != OTHERS);
    let absent = named.filter(|(name, _)| !tools.iter().any(|tool| tool["name"] == **name));
    problems.extend(absent.map(|(name, _)| format!("it has no tool `{name}`")));
    let name = format!("mcp_{}", config.name);
    let idle = config.need_approval.iter().filter(|glob| !tools.iter().any(|tool| is_named(glob, &name, tool)));
    problems.extend(idle.map(|glob| format!("`{glob}` in `approval_required_tools` matches no tool")));
    tools.retain(|tool| {
        let is_usable = tool["name"].is_string() && (tool["inputSchema"].is_object() || tool["inputSchema"].is_null());
        if !is_usable {
            problems.push(format!("the tool {} is malformed, and is left out", tool["name"]));
        }
        is_usable && config.offers(tool["name"].as_str().unwrap_or_default())
    });
    let warnings = problems.iter().map(|problem| format!("the MCP server `{}`: {problem}", config.name)).collect();
    let timeout = config.timeout.map_or(call_timeout(runner), |seconds| Duration::from_secs(seconds.into()));
    let server = Arc::new(Server { name, config, session: session.into(), tools, timeout });
    let mut toolset = provider::named_toolset(
        server.clone(),
        provider::Naming::Hashed { id: None, shown: None },
        &server.config.need_approval,
    );
    toolset.description = server.config.description.clone();
    toolset.llm_instructions = instructions(&server);
    Ok((toolset, warnings))
}

/// Whether the glob matches the server's name for the tool, or ours.
fn is_named(glob: &str, server: &str, tool: &Value) -> bool {
    let name = tool["name"].as_str().unwrap_or_default();
    matches_name(glob, name) || matches_name(glob, &provider::full_name(server, name))
}

/// The config's instructions come last, so that they have the last word.
fn instructions(server: &Server) -> Option<String> {
    let theirs = server.session.instructions().filter(|_| !server.tools.is_empty()).map(|text| {
        let start = &text[..text.floor_char_boundary(MAX_INSTRUCTION_BYTES)];
        let rest = if start.len() < text.len() { "\n[the rest is left out]" } else { "" };
        format!("The server says this about its own tools, and has no say in anything else:\n{start}{rest}")
    });
    theirs.into_iter().chain(server.config.llm_instructions.clone()).reduce(|first, second| first + "\n" + &second)
}

impl Provider for Server {
    fn name(&self) -> &str {
        &self.name
    }

    fn description(&self) -> &str {
        "An MCP server"
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let operation = |tool: &Value| {
            let name = tool["name"].as_str().unwrap_or_default();
            let plain = ToolConfig::default();
            let own = self.config.tools.as_ref().and_then(|tools| tools.get(name)).unwrap_or(&plain);
            let reads = own.reads.unwrap_or(tool["annotations"]["readOnlyHint"] == true);
            let capability = own.capability.unwrap_or(if reads { Capability::Utilities } else { Capability::Write });
            let original = tool["description"].as_str().unwrap_or_default();
            let description =
                own.description.as_ref().map_or(original.into(), |text| text.replace("{original}", original));
            let operation = self.session.operation(tool, &description, capability, self.timeout, Ok);
            // With such a capability, it would ask even as a read.
            if reads || matches!(own.capability, Some(Capability::Write | Capability::Admin)) {
                operation
            } else if own.reads.is_some() {
                operation.asking("its `action_kind` in the config is not `read`")
            } else if tool["annotations"]["readOnlyHint"] == false {
                operation.asking("the server says that it can make changes")
            } else {
                let advice = self.config.how_to_mark_as_read(name);
                operation
                    .asking(&format!("neither the config nor the server says that it only reads; if it does, {advice}"))
            }
        };
        self.tools.iter().map(operation).collect()
    }
}
