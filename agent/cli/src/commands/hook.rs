//! `vetsh hook`

use std::path::PathBuf;

use anyhow::Result;

use crate::hook::{self, Host, Options};

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    disable_help_subcommand = true,
    after_help = "It reads one event on stdin, and answers in the host's protocol. On any error the exit code is 2, which \
                  blocks the command."
)]
pub struct Args {
    /// The agent that calls the hook
    #[arg(required = true)]
    host: Option<Host>,
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add the hook to an agent's settings, with the options given here
    Install {
        /// The agent
        host: Host,
        /// The file to edit, such as a project's [default: the host's own, in the home directory]
        #[arg(long, value_name = "FILE")]
        settings: Option<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    /// Take the hook out of an agent's settings
    Uninstall {
        /// The agent
        host: Host,
        /// The file to edit, such as a project's [default: the host's own, in the home directory]
        #[arg(long, value_name = "FILE")]
        settings: Option<PathBuf>,
    },
    /// List the hooks in the user's settings and in this project's; the exit code is 1 if one cannot work
    Status {
        /// Also look in this file; repeatable
        #[arg(long, value_name = "FILE")]
        settings: Vec<PathBuf>,
    },
    /// Judge and run a command as `vetsh -c` does; a hook with --run rewrites commands to this
    Exec(hook::ExecArgs),
}

pub fn main(policies: &[PathBuf], args: Args) -> Result<u8> {
    match (args.command, args.host) {
        (Some(Command::Install { host, settings, options }), _) => {
            hook::install(host, settings, policies, options).map(|()| 0)
        }
        (Some(Command::Uninstall { host, settings }), _) => hook::uninstall(host, settings).map(|()| 0),
        (Some(Command::Status { settings }), _) => hook::status(&settings),
        (Some(Command::Exec(args)), _) => Ok(hook::exec(policies, &args)),
        (None, Some(host)) => Ok(hook::answer(host, policies, &args.options)),
        (None, None) => anyhow::bail!("name the agent, as in `vetsh hook claude`"),
    }
}
