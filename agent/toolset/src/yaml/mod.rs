//! HolmesGPT's YAML toolsets, whose tools are shell commands with placeholders for a model's values.
//!
//! [`load`] turns an [`Entry`] into a [`Toolset`]. It never fails: a toolset that is broken or turned off comes back with
//! that status and the reason, so that the others still load. [`check_all`] then runs the prerequisites of those that
//! are left. How a value gets into a command safely is the business of [`crate::template`].

pub mod clusters;
mod parameters;
mod prerequisites;
mod tool;
mod transformers;
mod values;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clusters::BuiltIn;
pub use prerequisites::check_all;
use serde_json::json;
use tool::{Shared, YamlTool};
pub use transformers::read_summary;
use values::{as_written, code};
pub use values::{replace_references, text, to_json};
use vetsh_proxy::worker::WorkerConfig;

use crate::entry::{Entry, TURNED_OFF, lacks_tags};
use crate::template::{jinja, jinja_value};
use crate::tool::Tool;
use crate::toolset::{State, Toolset, keep_last_of_each_name};

/// How long a tool may run. The policy's `timeout` can lower it.
const TIME_LIMIT: Duration = Duration::from_secs(600);

/// The keys of an entry of `toolsets`, besides its restrictions.
pub const KEYS: [&str; 18] = [
    "name",
    "description",
    "docs_url",
    "icon_url",
    "tags",
    "installation_instructions",
    "prerequisites",
    "additional_instructions",
    "llm_instructions",
    "tools",
    "config",
    "type",
    "subtype",
    "transformers",
    "expose_remotely",
    "experimental",
    "status_refresh_interval_seconds",
    "is_default",
];

/// The toolset is enabled if it has one of the `wanted_tags`.
pub fn load(entry: &Entry, wanted_tags: &[&str], runner: &WorkerConfig, warnings: &mut Vec<String>) -> Toolset {
    load_as(None, entry, wanted_tags, runner, warnings)
}

/// With `built_in`, the entry's tools are ours.
fn load_as(
    built_in: Option<&BuiltIn>,
    entry: &Entry,
    wanted_tags: &[&str],
    runner: &WorkerConfig,
    warnings: &mut Vec<String>,
) -> Toolset {
    let mut toolset = Toolset {
        name: entry.name.into(),
        path: built_in.is_none().then(|| entry.path.into()),
        tags: vec!["core".into()],
        ..Toolset::default()
    };
    if let Err(error) = read(&mut toolset, built_in, entry, wanted_tags, runner, warnings) {
        toolset.stop(State::Failed, format!("{error:#}"));
    }
    toolset
}

fn read(
    toolset: &mut Toolset,
    built_in: Option<&BuiltIn>,
    entry: &Entry,
    wanted_tags: &[&str],
    runner: &WorkerConfig,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let restrictions = entry.restrictions()?;
    let keys = entry.keys(&KEYS, warnings)?;
    if let Some(tags) = keys.get("tags") {
        toolset.tags = tags.items()?.map(|tag| tag.text()).collect::<Result<_>>()?;
    }
    if restrictions.is_off {
        toolset.stop(State::Disabled, TURNED_OFF.into());
        return Ok(());
    }
    if let Some(why) = lacks_tags(&toolset.tags, wanted_tags) {
        toolset.stop(State::Disabled, why);
        return Ok(());
    }

    let optional = |key| keys.get(key).map(|node| text(node, runner)).transpose();
    toolset.display_name = optional("name")?;
    toolset.description = optional("description")?;
    toolset.docs_url = optional("docs_url")?;
    toolset.icon_url = optional("icon_url")?;
    toolset.installation_instructions = optional("installation_instructions")?;
    if let Some(built_in) = built_in
        && let Some((status, why)) = built_in.obstacle(entry, wanted_tags, runner)?
    {
        toolset.stop(status, why);
        return Ok(());
    }
    if let Some(list) = keys.get("prerequisites") {
        toolset.prerequisites = prerequisites::read(list, runner)?;
    }
    let items = keys.get("tools").context("it has no `tools`")?;

    let config = keys.get("config").map(|node| to_json(node, runner)).transpose()?.unwrap_or_default();
    toolset.summary = read_summary(keys.get("transformers").cloned(), runner, warnings)?;
    let shared = Shared {
        toolset: entry.name,
        program: built_in.map(|built_in| built_in.program),
        runner,
        config: &config,
        variables: &toolset.prerequisites.variables,
        filter: keys.get("additional_instructions").map(|node| code(node, runner)).transpose()?,
        need_approval: restrictions.approval_patterns()?,
    };
    let mut tools: Vec<Arc<dyn Tool>> = Vec::new();
    for item in items.items()? {
        let tool = YamlTool::load(&item, &shared, warnings)?;
        if let Some(summary) = read_summary(item.get("transformers"), runner, warnings)? {
            toolset.summaries.insert(tool.definition().name.clone(), summary);
        }
        tools.push(Arc::new(tool));
    }
    keep_last_of_each_name(&mut tools);
    if let Some(node) = keys.get("llm_instructions") {
        let names: Vec<_> = tools.iter().map(|tool| &tool.definition().name).collect();
        let context = jinja_value(&json!({"tool_names": names, "config": config}));
        let instructions = jinja().render_str(&text(node, runner)?, context).map_err(|error| node.error(error))?;
        toolset.llm_instructions = Some(instructions);
    }
    toolset.tools = tools;
    Ok(())
}
