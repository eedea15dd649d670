//! From a host's event to the command in it, and the folder that it would run in.

use std::env;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Value, json};
use vetsh_base::dirs;
use vetsh_base::files::decoded;
use vetsh_proxy::files::project_around;

use super::host::{Host, Moment};

const MAX_EVENT_BYTES: u64 = 16 << 20;

pub struct Call {
    /// Who sent it, which is not always the host that the hook was installed for.
    pub host: Host,
    pub moment: Moment,
    pub command: String,
    pub cwd: String,
    /// All of the tool's input, since a rewrite replaces it.
    pub input: Value,
    pub permission_mode: Option<String>,
    pub session: Option<String>,
    workspace_roots: Vec<String>,
}

/// It is read first and alone, so that nothing in another tool's input can be an error.
#[derive(Deserialize)]
struct Heading {
    hook_event_name: Option<String>,
    #[serde(alias = "toolName")]
    tool_name: Option<String>,
}

#[derive(Deserialize)]
struct Event {
    cwd: Option<String>,
    #[serde(alias = "toolArgs")]
    tool_input: Option<Value>,
    permission_mode: Option<String>,
    session_id: Option<Value>,
    /// These two are Cursor's and Copilot's names for it.
    conversation_id: Option<Value>,
    #[serde(rename = "sessionId")]
    copilot_session: Option<Value>,
    /// Cursor's `beforeShellExecution` has this in place of `tool_input`.
    command: Option<String>,
    workspace_roots: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Input {
    command: Option<String>,
    /// A folder that the model chose.
    #[serde(alias = "workdir", alias = "working_directory")]
    dir_path: Option<String>,
    /// What Claude's `Monitor` has when it watches a socket and runs nothing.
    ws: Option<Value>,
}

impl Heading {
    /// When `host` sends this for a command, if it ever does.
    fn moment_of(&self, host: Host) -> Option<Moment> {
        host.moments().iter().copied().find(|moment| {
            let tools = host.tools(*moment);
            self.hook_event_name.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(host.event(*moment)))
                && self.tool_name.as_deref().map_or(tools.is_empty(), |tool| tools.contains(&tool))
        })
    }

    /// Fails unless this is an event that `host` sends for something other than a command.
    fn ensure_is_other(&self, host: Host) -> Result<()> {
        let is_hooked = |name: &String| host.moments().iter().any(|moment| name == host.event(*moment));
        let is_other_event = self.hook_event_name.as_ref().is_some_and(|name| !is_hooked(name));
        ensure!(is_other_event || self.tool_name.is_some(), "the event names no tool");
        // A hook that was set up under the wrong name would otherwise pass everything.
        for other in Host::value_variants() {
            if self.moment_of(*other).is_some_and(|moment| moment != Moment::Prompt) {
                bail!("this is an event for `vetsh hook {other}`, not `vetsh hook {host}`");
            }
        }
        Ok(())
    }
}

impl Call {
    /// The folder that the person gave the host. The model has no say in it, as it has in `cwd`.
    pub fn project(&self) -> Result<Option<String>> {
        let named = |variable| env::var(variable).ok().filter(|path| path.starts_with('/'));
        Ok(match self.host {
            Host::Claude => named("CLAUDE_PROJECT_DIR"),
            Host::Gemini => named("GEMINI_PROJECT_DIR"),
            Host::Copilot => named("COPILOT_PROJECT_DIR"),
            Host::Cursor => {
                let roots = &self.workspace_roots;
                roots.iter().find(|root| Path::new(&self.cwd).starts_with(root)).or(roots.first()).cloned()
            }
            // Codex names none, but it starts its hooks in the folder of the session.
            Host::Codex => {
                let session = PathBuf::from(dirs::working()?);
                Some(project_around(&session).unwrap_or(session).to_string_lossy().into_owned())
            }
        })
    }

    /// Files that are named from the top of the project. A host that names no project starts its hooks in it.
    pub fn project_files(&self, relative: &[PathBuf]) -> Result<Vec<PathBuf>> {
        if relative.is_empty() {
            return Ok(Vec::new());
        }
        let start = PathBuf::from(self.project()?.map_or_else(dirs::working, Ok)?);
        let top = project_around(&start).unwrap_or_else(|| start.clone());
        // A project's settings may lie in a folder of a larger work tree.
        let find =
            |file: &PathBuf| Some(start.join(file)).filter(|near| near.exists()).unwrap_or_else(|| top.join(file));
        Ok(relative.iter().map(find).collect())
    }
}

/// `None` if the event is another tool's, or does not come before a command.
pub fn read(host: Host, stdin: impl Read) -> Result<Option<Call>> {
    let mut bytes = Vec::with_capacity(4096);
    decoded(stdin).take(MAX_EVENT_BYTES + 1).read_to_end(&mut bytes).context("cannot read the event")?;
    ensure!(bytes.len() as u64 <= MAX_EVENT_BYTES, "the event is larger than 16 MiB");
    let text = str::from_utf8(&bytes).context("the event is not UTF-8")?;
    ensure!(text.trim_start().starts_with('{'), "stdin is not a JSON object");
    let heading: Heading = serde_json::from_str(text).context("the event is malformed")?;
    // Cursor also runs the hooks in Claude Code's settings, with events of its own.
    let is_borrowed = host == Host::Claude && heading.moment_of(Host::Cursor) == Some(Moment::Tool);
    let host = if is_borrowed { Host::Cursor } else { host };
    let Some(moment) = heading.moment_of(host) else {
        heading.ensure_is_other(host)?;
        return Ok(None);
    };
    let event: Event = serde_json::from_str(text).context("the event is malformed")?;
    let whole_input = match event.tool_input {
        _ if moment == Moment::Shell => json!({"command": event.command}),
        Some(Value::String(json)) => serde_json::from_str(&json).context("the tool's input is malformed")?,
        other => other.unwrap_or_default(),
    };
    ensure!(whole_input.is_object(), "the tool's input is malformed: it is not an object");
    let input = Input::deserialize(&whole_input).context("the tool's input is malformed")?;
    if input.command.is_none() && input.ws.is_some() && heading.tool_name.is_some_and(|tool| tool == "Monitor") {
        return Ok(None);
    }
    let workspace_roots = event.workspace_roots.unwrap_or_default();
    let cwd = folder([workspace_roots.first().cloned(), event.cwd, input.dir_path].into_iter().flatten().collect())?;
    let session = [event.session_id, event.conversation_id, event.copilot_session].into_iter().flatten().next();
    let session = session.as_ref().and_then(Value::as_str).map(|id| id.chars().filter(is_of_name).take(100).collect());
    Ok(Some(Call {
        session: session.filter(|id: &String| !id.is_empty()),
        host,
        moment,
        command: input.command.context("the event has no `command`")?,
        cwd,
        input: whole_input,
        permission_mode: event.permission_mode,
        workspace_roots,
    }))
}

/// A session's name goes into a shell's line.
fn is_of_name(c: &char) -> bool {
    c.is_ascii_alphanumeric() || "-_.".contains(*c)
}

/// The absolute path. As the hosts do, it takes `..` to undo the name before it, even if that is a link.
fn folder(given: PathBuf) -> Result<String> {
    let whole = if given.is_absolute() { given } else { Path::new(&dirs::working()?).join(given) };
    let mut folder = PathBuf::new();
    for part in whole.components() {
        if part == Component::ParentDir { _ = folder.pop() } else { folder.push(part) }
    }
    Ok(folder.to_string_lossy().into_owned())
}
