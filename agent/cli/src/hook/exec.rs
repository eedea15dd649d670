//! `vetsh hook exec`, where a rewritten command arrives. It is judged again, since the files may have changed.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use vetsh_base::dirs;
use vetsh_base::text::say;
use vetsh_proxy::config::Sources;
use vetsh_proxy::consent::{Approver, Consent};
use vetsh_proxy::decide::{Agent, Handling, OutputMode, Request, RunOptions, Subject};
use vetsh_proxy::report::{OWN_ERROR, REFUSED, Report};

use super::wrapper::Wrapper;
use super::{Host, Subshells, judge, pass};

#[derive(clap::Args)]
pub struct Args {
    /// The agent whose hook wrote this call
    host: Host,
    /// As for the hook
    #[arg(long, value_name = "WHAT", default_value = "deny")]
    subshells: Subshells,
    /// What `.` means in the policy's workspace
    #[arg(long, value_name = "DIR")]
    project: Option<String>,
    /// The agent's name for its conversation, for the audit log
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// If the command ends in another directory, write that to descriptor 3
    #[arg(long)]
    report_cwd: bool,
    /// The command, as one argument
    #[arg(last = true, required = true)]
    command: String,
}

/// Returns the exit status, which is as for `vetsh -c`.
pub fn exec(policies: &[PathBuf], args: &Args) -> u8 {
    run(policies, args).unwrap_or_else(|error| {
        say(format!("{error:#}"));
        OWN_ERROR
    })
}

fn run(policies: &[PathBuf], args: &Args) -> Result<u8> {
    // This comes first, while descriptor 3 cannot be a file that we have opened.
    let cwd_pipe = args.report_cwd.then(|| File::options().append(true).open("/dev/fd/3"));
    let cwd_pipe = cwd_pipe.transpose().context("--report-cwd needs descriptor 3")?;
    let project = args.project.as_deref();
    if args.host.needs_rule()
        && !pass::is_issued(args.host, &Wrapper::new(args.host, policies, args.subshells, project)?)
    {
        say("denied: vetsh's hook did not write this call; give the command by itself, and check that the hook is on");
        return Ok(REFUSED);
    }
    // The hook has named every file of its policy, and this shell's variables might name another.
    let sources = Sources { files: policies.to_vec(), ..Sources::default() };
    let mut decider = judge::decider(&sources, args.subshells, project)?;
    decider.agent = Agent { host: Some(args.host.to_string()), session: args.session.clone() };
    let options = RunOptions {
        // A terminal here is one that the model types in.
        approver: Approver::Relayed(&Consent::NobodyToAsk),
        output: if args.report_cwd { OutputMode::StreamedAndFollowed } else { OutputMode::Streamed },
        timeout: None,
        max_output: None,
        ends_with_stdin: false,
        deliver: &|report| deliver(&report, cwd_pipe.as_ref()),
    };
    let subject = Subject::command(&args.command);
    Ok(decider.decide(Request { subject, cwd: &dirs::working()?, handling: Handling::Run(options) })?.exit_code)
}

fn deliver(report: &Report, cwd_pipe: Option<&File>) -> u8 {
    if !report.message.is_empty() {
        say(&report.message);
    }
    // The shell would drop a newline at the end of a name, but for the slash.
    if let (Some(mut pipe), Some(cwd)) = (cwd_pipe, &report.cwd)
        && let Err(error) = pipe.write_all(format!("{}/", cwd.trim_end_matches('/')).as_bytes())
    {
        say(format!("the shell stays where it was, since it cannot be told the new directory: {error}"));
    }
    report.exit_status
}
