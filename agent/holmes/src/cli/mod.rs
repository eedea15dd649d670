//! The command line, which is HolmesGPT's.
//!
//! Each subcommand has a file, with its flags and a function that returns the exit code. An error is printed here, and
//! gives the exit code 1.

mod alerts;
mod ask;
mod checks;
mod conversation;
mod instance;
mod investigate;
mod knowledge;
mod resume;
mod settings;
mod slack;
mod ticket;
mod tools;
mod trackers;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use vetsh_base::manuals::Manuals;
use vetsh_base::text::{PROGRAM, say};
use vetsh_proxy::worker::run_if_worker;
use vetsh_tools::Registry;

use crate::agent::{Agent, BashAnswer, Setup, system_prompt};
use crate::config::{HolmesConfig, REGISTRY, variable};
use crate::conversation::Journal;
use crate::model::{Choice, Model, cloud_login};
use crate::server;
use crate::toolbox::{Toolbox, narrow};

const BAD_USAGE: u8 = 2;

#[derive(Parser)]
#[command(
    name = "holmes",
    version,
    about = "Investigates production problems with a model, running only what vetsh allows"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Ask a question; this is what a bare `holmes` does
    Ask(ask::Args),
    /// Investigate alerts, incidents or tickets
    #[command(subcommand)]
    Investigate(investigate::Command),
    /// Run health checks
    #[command(subcommand)]
    Checks(checks::Command),
    /// Save the alerts that are firing, to test with
    #[command(subcommand)]
    Generate(alerts::Generate),
    /// List the saved conversations, or write one as a report
    #[command(subcommand)]
    Conversation(conversation::Command),
    /// See which toolsets are loaded
    #[command(subcommand)]
    Toolset(tools::ToolsetCommand),
    /// List tools, or call one with no model
    #[command(subcommand)]
    Tool(tools::ToolCommand),
    /// Serve HolmesGPT's chat API
    Serve(server::Args),
    /// Keep the Redis instances that --instance names
    Instance(Box<instance::Args>),
    /// Keep runbooks for the model to search
    #[command(subcommand)]
    Knowledge(knowledge::Command),
    /// Print the version
    Version,
    #[command(flatten)]
    Manuals(Manuals),
}

/// What those that answer at the terminal take.
#[derive(clap::Args)]
struct AgentArgs {
    #[command(flatten)]
    setup: Setup,
    /// Also write the result as JSON, masked and with mode 0600 [default: $HOLMES_JSON_OUTPUT_FILE]
    #[arg(long, value_name = "FILE")]
    json_output_file: Option<PathBuf>,
    /// Text to add to the system prompt
    #[arg(long, value_name = "TEXT")]
    system_prompt_additions: Option<String>,
    /// Refuse every bash command that would need approval
    #[arg(long, conflicts_with = "bash_always_allow")]
    bash_always_deny: bool,
    /// Approve every bash command that would need it; what is denied stays denied
    #[arg(long)]
    bash_always_allow: bool,
}

impl AgentArgs {
    fn agent(&self, choice: Choice, config: &mut HolmesConfig) -> Result<Agent> {
        // Reading the system's certificates takes as long as loading the tools.
        let (model, toolbox) = std::thread::scope(|scope| {
            let model = scope.spawn(|| Model::new(choice));
            let toolbox = Toolbox::load(config, "cli");
            (model.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), toolbox)
        });
        let model = model?;
        let mut toolbox = toolbox?;
        toolbox.warn_of_failures();
        toolbox.add_summarizer(&self.setup.model, &model, config)?;
        let additions = self.system_prompt_additions.as_deref();
        let system = system_prompt(&toolbox, jiff::Timestamp::now(), config.cluster()?.as_deref(), additions);
        let mut agent = Agent::new(model, toolbox.into(), &[], &system, config.max_steps(self.setup.max_steps)?);
        agent.journal = Journal::new(config.instances.clone(), None);
        agent.bash_answer = match (self.bash_always_allow, self.bash_always_deny) {
            (true, _) if config.runner.config()?.settings.locked => {
                say("warning: --bash-always-allow is ignored, since the managed policy is locked");
                BashAnswer::Ask
            }
            (true, _) => BashAnswer::Allow,
            (_, true) => BashAnswer::Deny,
            _ => BashAnswer::Ask,
        };
        Ok(agent)
    }

    fn json_file(&self) -> Option<PathBuf> {
        self.json_output_file.clone().or_else(|| variable("HOLMES_JSON_OUTPUT_FILE").map(Into::into))
    }
}

/// The process's arguments, with those of HolmesGPT's forms that clap cannot read respelled.
fn arguments() -> Vec<OsString> {
    let mut args: Vec<_> =
        std::env::args_os().map(|arg| if arg == "-pf" { "--prompt-file".into() } else { arg }).collect();
    // A word after `--resume` is the question, unless it is the path of a report.
    if let Some(at) = args.windows(2).position(|pair| pair[0] == "--resume" && resume::is_report(pair[1].as_ref())) {
        let file = args.remove(at + 1);
        args[at].extend(["=".into(), file]);
    }
    let is_option = |arg: &OsString| {
        arg.to_str().is_some_and(|arg| arg.starts_with('-') && !["-h", "--help", "-V", "--version"].contains(&arg))
    };
    if args.get(1).is_none_or(is_option) {
        args.insert(1, "ask".into());
    }
    args
}

/// Runs `holmes` with the process's arguments.
pub fn main() -> ExitCode {
    main_with(Registry::default())
}

/// The same, with these providers. It must be the first thing that the program does, since holmes starts itself again
/// for each command that it runs.
pub fn main_with(registry: Registry) -> ExitCode {
    vetsh_sandbox::use_built_in_name_services();
    if let Some(status) = run_if_worker() {
        return status.into();
    }
    if std::env::args_os().nth(1).is_some_and(|flag| flag == narrow::FLAG) {
        return narrow::serve()
            .inspect_err(|error| eprintln!("{error:#}"))
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    REGISTRY.get_or_init(|| registry.with_cloud_login(cloud_login));
    PROGRAM.get_or_init(|| "holmes");
    vetsh_sandbox::return_large_blocks();
    let args = arguments();
    if matches!(&args[..], [_, first, second, ..] if first == "toolset" && second == "config") {
        say("HolmesGPT's `toolset config` is not in this holmes; `holmes --help` lists what is");
        return BAD_USAGE.into();
    }
    let done = match Cli::parse_from(args).command {
        Command::Ask(args) => ask::main(&args),
        Command::Investigate(command) => investigate::main(&command),
        Command::Checks(command) => checks::main(&command),
        Command::Generate(command) => alerts::generate(&command),
        Command::Conversation(command) => conversation::main(&command),
        Command::Toolset(command) => tools::toolset(&command),
        Command::Tool(command) => tools::tool(&command),
        Command::Serve(args) => server::main(&args),
        Command::Instance(args) => instance::main(&args),
        Command::Knowledge(command) => knowledge::main(&command),
        Command::Manuals(manuals) => manuals.write(Cli::command()),
        Command::Version => writeln!(io::stdout(), env!("CARGO_PKG_VERSION")).map(|()| 0).map_err(Into::into),
    };
    match done {
        Ok(code) => code.into(),
        Err(error) => {
            let is_closed_pipe =
                error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe);
            if !is_closed_pipe {
                say(format!("{error:#}"));
            }
            ExitCode::FAILURE
        }
    }
}
