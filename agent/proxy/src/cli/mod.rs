//! The command line.

mod approvals;
mod check;
mod doctor;
mod history;
mod policy;
mod run;
mod show;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::text;

/// The status for bad usage or a bad policy, outside `-c`.
const BAD_USAGE: u8 = 2;

#[derive(Parser)]
#[command(
    name = "vetsh",
    version,
    about = "A shell proxy for AI agents: harmless commands run unasked, nothing else does",
    override_usage = "vetsh [OPTIONS] -c COMMAND\n       vetsh [--policy FILE] SUBCOMMAND",
    after_help = "`vetsh -c COMMAND` judges a command, then runs it; `vetsh -c --help` has its options.",
    subcommand_help_heading = "Subcommands",
    arg_required_else_help = true
)]
struct Cli {
    #[command(flatten)]
    policy: Policies,
    #[command(subcommand)]
    command: Command,
}

/// Judge a command and explain the verdict; nothing is run
#[derive(Parser)]
#[command(bin_name = "vetsh check")]
struct CheckOnly {
    #[command(flatten)]
    policy: Policies,
    #[command(flatten)]
    args: check::Args,
}

#[derive(clap::Args)]
struct Policies {
    /// A policy file; repeat it to join several [default: $VETSH_POLICY, else ~/.config/vetsh/policy.yaml]
    #[arg(long = "policy", global = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Judge a command and explain the verdict; nothing is run
    Check(check::Args),
    /// Lint, test, show and grow a policy
    #[command(subcommand)]
    Policy(policy::Command),
    /// List, add or remove saved approvals
    #[command(subcommand)]
    Approvals(approvals::Command),
    /// Say what is enforced on this machine
    Doctor,
}

/// Whether a shell's `-c` stands among the options before the first other word.
fn is_shell_call(args: &[OsString]) -> bool {
    let mut args = args.iter().skip(1).map(|arg| arg.to_string_lossy());
    while let Some(arg) = args.next().filter(|arg| arg.starts_with('-')) {
        if !arg.starts_with("--") && arg.contains('c') {
            return true;
        }
        if ["--policy", "--timeout", "--max-output", "-o"].contains(&&*arg) {
            args.next();
        }
    }
    false
}

/// Runs `vetsh` with the process's arguments.
pub fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().collect();
    if is_shell_call(&args) {
        return run::main(args).into();
    }
    // An agent calls this for every command, so the other subcommands are not even set up.
    let Cli { policy, command } = if args.get(1).is_some_and(|first| first == "check") {
        let CheckOnly { policy, args } = CheckOnly::parse_from(&args[1..]);
        Cli { policy, command: Command::Check(args) }
    } else {
        Cli::parse_from(args)
    };
    let policy = policy.files;
    let status = match command {
        Command::Check(args) => check::main(&policy, args),
        Command::Policy(command) => policy::main(&policy, command),
        Command::Approvals(command) => approvals::main(&policy, command),
        Command::Doctor => doctor::main(&policy),
    };
    let status = status.unwrap_or_else(|error| match error.downcast_ref::<io::Error>() {
        // Never 0, which would pass for `allow`.
        Some(error) if error.kind() == io::ErrorKind::BrokenPipe => 141,
        _ => {
            text::say(format!("{error:#}"));
            BAD_USAGE
        }
    });
    status.into()
}
