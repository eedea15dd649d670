//! `holmes tool` and `holmes toolset`

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use serde_json::Value;
use vetsh_policy::internal::nearest;
use vetsh_proxy::consent::Consent;
use vetsh_toolset::{Status, Tool, ToolResult};

use crate::config::{self, HolmesConfig};
use crate::terminal::tables::{write_table, write_toolsets};
use crate::toolbox::Toolbox;

#[derive(clap::Args)]
pub struct ListArgs {
    #[command(flatten)]
    config: config::Args,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
pub enum ToolsetCommand {
    /// Each toolset, its status and why; prerequisites and backends are checked anew each time
    #[command(visible_alias = "refresh")]
    List(ListArgs),
}

#[derive(clap::Subcommand)]
pub enum ToolCommand {
    /// The tools as the model sees them
    List(ListArgs),
    /// Run one tool under the policy; the exit code is 1 for an error, and 3 if it needs approval
    Call {
        name: String,
        /// Its arguments, as a JSON object
        #[arg(long, value_name = "JSON", default_value = "{}")]
        args: String,
        #[command(flatten)]
        config: config::Args,
    },
}

fn print_json(toolbox: &Toolbox, value: &impl serde::Serialize) -> Result<()> {
    let mut value = serde_json::to_value(value)?;
    toolbox.masker.mask_json(&mut value);
    Ok(writeln!(io::stdout(), "{value:#}")?)
}

pub fn toolset(ToolsetCommand::List(args): &ToolsetCommand) -> Result<u8> {
    let mut toolbox = Toolbox::load(&HolmesConfig::load(&args.config)?, "cli")?;
    toolbox.probe();
    if args.json {
        print_json(&toolbox, &toolbox.toolsets)?
    } else {
        write_toolsets(io::stdout(), &toolbox)?
    }
    Ok(0)
}

fn call(toolbox: &Toolbox, tools: &[Arc<dyn Tool>], name: &str, arguments: &str) -> Result<ToolResult> {
    let Some(tool) = tools.iter().find(|tool| tool.definition().name == name) else {
        match nearest(name, tools.iter().map(|tool| tool.definition().name.as_str())) {
            Some(near) => bail!("there is no tool `{name}`; did you mean `{near}`?"),
            None => bail!("there is no tool `{name}`"),
        }
    };
    let arguments: Value = serde_json::from_str(arguments).context("--args is not valid JSON")?;
    Ok(toolbox.call(&**tool, &arguments, &Consent::NobodyToAsk))
}

pub fn tool(command: &ToolCommand) -> Result<u8> {
    let (ToolCommand::List(ListArgs { config, .. }) | ToolCommand::Call { config, .. }) = command;
    let toolbox = Toolbox::load(&HolmesConfig::load(config)?, "cli")?;
    toolbox.warn_of_failures();
    let tools = toolbox.tools(&[]);
    let definitions: Vec<_> = tools.iter().map(|tool| tool.definition()).collect();
    match command {
        ToolCommand::List(ListArgs { json: true, .. }) => print_json(&toolbox, &definitions)?,
        ToolCommand::List(_) => {
            let summary = |description: &str| toolbox.masker.mask(description.lines().next().unwrap_or_default());
            let rows: Vec<_> =
                definitions.iter().map(|it| [it.name.clone(), it.toolset.clone(), summary(&it.description)]).collect();
            write_table(io::stdout(), rows)?;
        }
        ToolCommand::Call { name, args, .. } => {
            let result = call(&toolbox, &tools, name, args).unwrap_or_else(ToolResult::error);
            let mut shown = serde_json::to_value(&result)?;
            if let Some(json) = result.json {
                shown["data"] = json;
            }
            print_json(&toolbox, &shown)?;
            return Ok(match result.status {
                Status::Success | Status::NoData => 0,
                Status::Error => 1,
                Status::ApprovalRequired => 3,
            });
        }
    }
    Ok(0)
}
