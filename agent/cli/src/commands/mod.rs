//! The command line. A call with a shell's `-c` is parsed apart from the subcommands, since whatever takes vetsh for a
//! shell passes a shell's options.

mod approvals;
mod check;
mod doctor;
mod history;
mod hook;
mod init;
mod log;
mod policy;
mod pull;
mod run;
mod show;
mod undo;

use std::ffi::OsString;
use std::io;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, Args, CommandFactory, Parser, Subcommand};
use vetsh_base::manuals::Manuals;
use vetsh_base::text;
use vetsh_proxy::worker;

/// The status for bad usage or a bad policy, outside `-c`.
const BAD_USAGE: u8 = 2;

#[derive(Parser)]
#[command(
    name = "vetsh",
    version,
    about = "A shell proxy for AI agents: harmless commands run unasked, nothing else does",
    override_usage = "vetsh [OPTIONS] -c COMMAND\n       vetsh [OPTIONS] [FILE]\n       vetsh [--policy FILE] SUBCOMMAND",
    after_help = "`vetsh -c COMMAND` judges a command, then runs it, and `vetsh FILE` does so for a script.\n`vetsh -c --help` has their options.",
    subcommand_help_heading = "Subcommands",
    arg_required_else_help = true
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Judge a command and explain the verdict; nothing is run
#[derive(Parser)]
#[command(bin_name = "vetsh check")]
struct CheckOnly {
    #[command(flatten)]
    args: check::Args,
}

/// Judge a coding agent's commands, as its hook
#[derive(Parser)]
#[command(bin_name = "vetsh hook")]
struct HookOnly {
    #[command(flatten)]
    args: hook::Args,
}

#[derive(clap::Args)]
struct Policies {
    /// A policy file; repeat it to join several [default: $VETSH_POLICY, else ~/.config/vetsh/policy.yaml]
    #[arg(id = Policies::ID, long = "policy", value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Policies {
    const ID: &str = "policy-files";
}

/// Lets `--policy` stand at each level. With clap's `global`, the files of one level would replace those of another.
fn with_policies(command: clap::Command) -> clap::Command {
    Policies::augment_args(command).mut_subcommands(with_policies)
}

/// Gives the policy files of all levels, and the subcommand.
fn parse<P: Parser>(args: &[OsString], subcommand: impl FnOnce(P) -> Command) -> (Vec<PathBuf>, Command) {
    let mut matches = with_policies(P::command()).get_matches_from(args);
    let (mut files, mut level) = (Vec::new(), Some(&matches));
    while let Some(given) = level {
        files.extend(given.get_many(Policies::ID).into_iter().flatten().cloned());
        level = given.subcommand().map(|(_, below)| below);
    }
    let parsed = P::from_arg_matches_mut(&mut matches).unwrap_or_else(|error| error.format(&mut P::command()).exit());
    (files, subcommand(parsed))
}

#[derive(Subcommand)]
enum Command {
    /// Judge a command and explain the verdict; nothing is run
    Check(check::Args),
    /// Judge a coding agent's commands, as its hook
    Hook(hook::Args),
    /// Write a commented starting policy
    Init(init::Args),
    /// Lint, test, show and grow a policy
    #[command(subcommand)]
    Policy(policy::Command),
    /// List, add or remove saved approvals
    #[command(subcommand)]
    Approvals(approvals::Command),
    /// Read the audit log, sum it up, or check its chain
    Log(log::Args),
    /// Explain one line of the audit log in full
    Why(log::WhyArgs),
    /// Bring back the files as they were before a contained command
    Undo(undo::Args),
    /// Say what is enforced on this machine
    Doctor,
    #[cfg(feature = "servers")]
    #[command(flatten)]
    Server(vetsh_service::Command),
    #[cfg(not(feature = "servers"))]
    #[command(hide = true, alias = "mcp")]
    Serve {
        #[arg(allow_hyphen_values = true)]
        _arguments: Vec<OsString>,
    },
    #[command(flatten)]
    Manuals(Manuals),
}

/// Whether vetsh is called as a shell: with one of a shell's options, with a script's file, or with a script on its input.
fn is_shell_call(args: &[OsString]) -> bool {
    let mut args = args.iter().skip(1).map(|arg| arg.to_string_lossy());
    while let Some(arg) = args.next() {
        match &*arg {
            "--policy" | "--project" | "--timeout" | "--max-output" => drop(args.next()),
            "-h" | "--help" | "-V" | "--version" => return false,
            "--" | "--noprofile" | "--norc" | "--login" => return true,
            _ if arg.starts_with("--") => {}
            _ if arg.starts_with('-') => return true,
            // A file never takes the place of a subcommand.
            "check" | "help" | "hook" => return false,
            word => {
                return (word.contains('/') || Path::new(word).is_file())
                    && Cli::command().find_subcommand(word).is_none();
            }
        }
    }
    // A terminal and /dev/null are both devices, and hold no script.
    std::fs::metadata("/dev/stdin").is_ok_and(|input| !input.file_type().is_char_device())
}

/// The subcommands and the options of `-c`, which are parsed apart, as one command for the manuals.
fn whole() -> clap::Command {
    let shell = run::Args::command();
    let options =
        shell.get_arguments().filter(|arg| !arg.is_positional() && !arg.is_hide_set() && arg.get_id() != Policies::ID);
    with_policies(Cli::command())
        .arg(Arg::new("command").short('c').value_name("COMMAND").help("Judge the command, then run it"))
        .args(options.cloned())
        .after_help(shell.get_after_help().cloned().unwrap_or_default())
}

/// Runs `vetsh` with the process's arguments.
pub fn main() -> ExitCode {
    vetsh_sandbox::use_built_in_name_services();
    let args: Vec<_> = std::env::args_os().collect();
    // An agent calls these two for every command, so the other subcommands are not even set up.
    let (policy, command) = match args.get(1).and_then(|first| first.to_str()) {
        Some("check") => parse(&args[1..], |only: CheckOnly| Command::Check(only.args)),
        Some("hook") => parse(&args[1..], |only: HookOnly| Command::Hook(only.args)),
        _ => match worker::run_if_worker() {
            Some(status) => return status.into(),
            None if is_shell_call(&args) => return run::main(args).into(),
            None => parse(&args, |cli: Cli| cli.command),
        },
    };
    let status = match command {
        Command::Check(args) => check::main(&policy, args),
        Command::Hook(args) => hook::main(&policy, args),
        Command::Init(args) => init::main(&policy, &args),
        Command::Policy(command) => policy::main(&policy, command),
        Command::Approvals(command) => approvals::main(&policy, command),
        Command::Log(args) => log::main(&policy, &args),
        Command::Why(args) => log::why(&policy, &args),
        Command::Undo(args) => undo::main(&args),
        Command::Doctor => doctor::main(&policy),
        #[cfg(feature = "servers")]
        Command::Server(server) => server.run(&policy),
        #[cfg(not(feature = "servers"))]
        Command::Serve { .. } => Err(anyhow::anyhow!("this vetsh has no servers; build it with `--features servers`")),
        Command::Manuals(manuals) => manuals.write(whole()),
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
