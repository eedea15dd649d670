//! vetsh as a shell: `vetsh -c COMMAND`, `vetsh FILE`, and a script on standard input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use vetsh_base::{dirs, files, text};
use vetsh_policy::MAX_COMMAND_BYTES;
use vetsh_proxy::config::LoadedPolicy;
use vetsh_proxy::consent::{Approver, Consent};
use vetsh_proxy::decide::{Decider, Handling, OutputMode, Request, RunOptions, Subject};
use vetsh_proxy::report::{OWN_ERROR, Report};

use super::check::write_json_line;

/// Judge a command or a whole script, then run it
#[derive(Parser)]
#[command(
    name = "vetsh",
    override_usage = "vetsh [OPTIONS] -c COMMAND\n       vetsh [OPTIONS] [FILE]",
    after_help = "Exit code: the command's; 126 refused; 125 an error of vetsh's; 124 timed out."
)]
pub struct Args {
    #[command(flatten)]
    policy: super::Policies,
    /// End the command and all that it started after this long; the policy's `timeout` is the most
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The directory that `.` means under `workspace` [default: the Git work tree round this one, else this one]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// Run it for an agent: no terminal, no stdin, no prompt, a time limit, and output cut to its head and tail
    #[arg(long)]
    capture: bool,
    /// As --capture, with the result as one JSON object
    #[arg(long)]
    json: bool,
    /// As --capture, keeping this much of stdout and of stderr; the policy's `max_output` is the most
    #[arg(long, value_name = "BYTES", value_parser = clap::value_parser!(u32).range(1..))]
    max_output: Option<u32>,
    #[arg(short = 'c', hide = true, action = clap::ArgAction::Count)]
    command_follows: u8,
    /// Read the script from standard input, as without a FILE
    #[arg(short = 's', hide = true)]
    reads_input: bool,
    /// Stop at the first command that fails, as `set -e` does
    #[arg(short = 'e', action = clap::ArgAction::Count)]
    errexit: u8,
    /// Stop at a variable that is not set, as `set -u` does
    #[arg(short = 'u', action = clap::ArgAction::Count)]
    nounset: u8,
    /// Show each command as it starts, as `set -x` does
    #[arg(short = 'x', action = clap::ArgAction::Count)]
    xtrace: u8,
    /// Turn an option of the shell on, as `set -o` does
    #[arg(short = 'o', value_name = "OPTION", value_parser = ["pipefail", "errexit", "nounset", "xtrace"])]
    options: Vec<String>,
    /// Accepted, as bash does; no profile is ever read
    #[arg(short = 'l', long = "login", aliases = ["noprofile", "norc"], action = clap::ArgAction::Count)]
    _login: u8,
    /// With -c the command as one argument, or else the script's file; any others become its parameters
    #[arg(value_name = "COMMAND|FILE", trailing_var_arg = true)]
    words: Vec<OsString>,
}

impl Args {
    /// What is to run, and its `$0`, `$1` and so on.
    fn source(&self) -> Result<(Vec<u8>, Vec<OsString>)> {
        if self.command_follows > 0 {
            let (command, parameters) =
                self.words.split_first().context("-c needs a COMMAND; see `vetsh -c --help`")?;
            return Ok((command.as_encoded_bytes().to_vec(), parameters.to_vec()));
        }
        match self.words.first().filter(|_| !self.reads_input) {
            Some(file) => {
                let script = File::open(file).and_then(read_script);
                Ok((script.with_context(|| format!("cannot read the script {}", file.display()))?, self.words.clone()))
            }
            None => {
                let script = read_script(io::stdin()).context("cannot read the script on standard input")?;
                Ok((script, [&["vetsh".into()], &self.words[..]].concat()))
            }
        }
    }

    /// The options become part of the text, so that they are judged, logged and handed to bash with it.
    fn prelude(&self) -> String {
        let letters = [(self.errexit, "-e"), (self.nounset, "-u"), (self.xtrace, "-x")];
        let mut words: Vec<_> =
            letters.iter().filter(|(count, _)| *count > 0).map(|(_, flag)| flag.to_string()).collect();
        words.extend(self.options.iter().map(|option| format!("-o {option}")));
        if words.is_empty() { String::new() } else { format!("set {}; ", words.join(" ")) }
    }
}

/// Without the marks that an editor on Windows leaves. Of a script that is too long, enough is kept to be denied.
fn read_script(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    files::decoded(file).take(2 * MAX_COMMAND_BYTES as u64 + 8).read_to_end(&mut bytes)?;
    Ok(match String::from_utf8(bytes) {
        Ok(text) => text.replace("\r\n", "\n").into_bytes(),
        Err(error) => error.into_bytes(),
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("it must be a number of seconds above 0")
}

pub fn main(args: Vec<OsString>) -> u8 {
    match Args::try_parse_from(args).map(|args| run(&args)) {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => {
            text::say(format!("{error:#}"));
            OWN_ERROR
        }
        Err(usage) if usage.kind() == clap::error::ErrorKind::UnknownArgument => {
            let option = usage.get(clap::error::ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
            text::say(format!(
                "`{option}` is not supported: of a shell's options, only -c, -e, -l, -o, -u and -x are; see `vetsh -c --help`"
            ));
            OWN_ERROR
        }
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { OWN_ERROR } else { 0 }
        }
    }
}

fn run(args: &Args) -> Result<u8> {
    // As `$0` it would be dropped without a word, and with it a policy.
    let is_ours = |word: &&OsString| {
        let name = word.to_str().and_then(|word| word.split('=').next());
        name.is_some_and(|name| {
            ["--policy", "--project", "--timeout", "--capture", "--json", "--max-output"].contains(&name)
        })
    };
    if let Some(option) = args.words.iter().skip(1).find(is_ours) {
        anyhow::bail!("`{}` must come before the command", option.display());
    }
    let mut decider = Decider::new(LoadedPolicy::load(&args.policy.files)?.with_approvals());
    if let Some(project) = &args.project {
        anyhow::ensure!(project.is_dir(), "--project: {} is no directory", project.display());
        decider = decider.with_project(project);
    }
    let is_captured = args.json || args.capture || args.max_output.is_some();
    let options = RunOptions {
        approver: if is_captured { Approver::Relayed(&Consent::NobodyToAsk) } else { Approver::Terminal },
        output: if is_captured { OutputMode::Captured } else { OutputMode::Streamed },
        timeout: args.timeout,
        max_output: args.max_output,
        ends_with_stdin: false,
        deliver: &|report| deliver(&report, args.json),
    };
    let (source, parameters) = args.source()?;
    let source = [args.prelude().as_bytes(), &source].concat();
    let text = String::from_utf8_lossy(&source);
    let subject = match str::from_utf8(&source) {
        Ok(text) => Subject::Command { text, parameters: &parameters },
        Err(_) => Subject::not_utf8(&text),
    };
    Ok(decider.decide(Request { subject, cwd: &dirs::working()?, handling: Handling::Run(options) })?.exit_code)
}

/// Prints the report, and gives the exit code.
fn deliver(report: &Report, as_json: bool) -> u8 {
    match print(report, as_json) {
        // A reader that has left, as `head` does, wanted no more.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            text::say(format!("cannot write the output: {error}"));
            OWN_ERROR
        }
        _ => report.exit_status,
    }
}

fn print(report: &Report, as_json: bool) -> io::Result<()> {
    if as_json {
        return write_json_line(&mut io::stdout(), report);
    }
    if !report.stdout.is_empty() {
        io::stdout().write_all(report.stdout.as_bytes())?;
        io::stdout().flush()?;
    }
    io::stderr().write_all(report.stderr.as_bytes())?;
    if !report.message.is_empty() {
        text::say(&report.message);
    }
    Ok(())
}
