//! `vetsh init`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use vetsh_base::text::one_line;
use vetsh_base::{dirs, files};
use vetsh_policy::internal::quote;
use vetsh_proxy::config::Sources;

#[derive(clap::Args)]
#[command(after_help = "It writes the file that --policy or VETSH_POLICY names, or else ~/.config/vetsh/policy.yaml.")]
pub struct Args {
    /// What the agent does
    #[arg(long = "for", value_name = "WORK", default_value = "coding")]
    work: Work,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Work {
    /// It looks into servers, clusters and databases
    Ops,
    /// It works on a project on this machine
    Coding,
}

pub fn main(policies: &[PathBuf], args: &Args) -> Result<u8> {
    let path = match &Sources::new(policies).files[..] {
        [] => dirs::config().context("there is no home directory; name the file with --policy")?.join("policy.yaml"),
        [named] => named.clone(),
        _ => bail!("init writes one file, so give --policy once"),
    };
    let (text, first_step, last_step) = match args.work {
        Work::Ops => (
            include_str!("ops.yaml"),
            "list under `reach` where the agent may read.",
            "Give the agent `vetsh{} -c` as its shell, or `vetsh{} mcp` as an MCP server.",
        ),
        Work::Coding => (
            include_str!("coding.yaml"),
            "list under `workspace` the hosts that your packages come from.",
            "Run `vetsh{} hook install claude`, or name codex, gemini, cursor or copilot.",
        ),
    };
    let shown = one_line(&path.to_string_lossy());
    if let Some(folder) = path.parent() {
        files::make_private_folder(folder).with_context(|| format!("cannot make the folder of {shown}"))?;
    }
    match files::private_file().write(true).create_new(true).open(&path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{shown} is there already, and is left as it is; name another file with --policy")
        }
        opened => opened
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {shown}"))?,
    }
    let option = if policies.is_empty() { String::new() } else { format!(" --policy {}", quote(&shown)) };
    writeln!(
        io::stdout(),
        "Wrote {shown}. Next:\n\
         1. Open it, and {first_step}\n\
         2. Run `vetsh{option} policy test`, which checks the examples at its end, and `vetsh{option} doctor`.\n\
         3. {}",
        last_step.replace("{}", &option)
    )?;
    Ok(0)
}
