//! `vetsh -c`

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use nix::unistd::{Uid, User};
use serde::Serialize;
use vetsh_policy::internal::{Vetted, remembers_too_much};
use vetsh_policy::{Decision, Reason, Verdict};

use super::check::NOT_UTF8;
use crate::audit::{Log, Outcome, Record};
use crate::config::Config;
use crate::exec::{self, Capture, Destination, Ending, Job};
use crate::files::Disk;
use crate::mask::Masker;
use crate::prompt::{Answer, Terminal};
use crate::sandbox::Sandbox;
use crate::{approvals, dirs, sys, text};

const TIMED_OUT: u8 = 124;
const OWN_ERROR: u8 = 125;
const REFUSED: u8 = 126;

const CAPTURED_SECONDS: u32 = 60;
const CAPTURED_BYTES: u32 = 30_000;

/// Judge a command, then run it
#[derive(Parser)]
#[command(
    name = "vetsh",
    override_usage = "vetsh [OPTIONS] -c COMMAND",
    after_help = "Exit status: the command's; 126 refused; 125 an error of vetsh's; 124 timed out."
)]
struct Args {
    #[command(flatten)]
    policy: super::Policies,
    /// End the command and all that it started after this long; the policy's `timeout` is the most
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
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
    _command_follows: u8,
    /// Accepted, as bash does; no profile is ever read
    #[arg(short = 'l', long = "login", aliases = ["noprofile", "norc"], action = clap::ArgAction::Count)]
    _login: u8,
    /// The command as one argument; any others become $0, $1 and so on
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    words: Vec<OsString>,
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
                "`{option}` is not supported: of a shell's options, only -c and -l are; see `vetsh -c --help`"
            ));
            OWN_ERROR
        }
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { OWN_ERROR } else { 0 }
        }
    }
}

/// The smaller of what was asked for and what the operator allows.
fn within<T: Ord>(asked: Option<T>, most: Option<T>) -> Option<T> {
    asked.into_iter().chain(most).min()
}

fn run(args: &Args) -> Result<u8> {
    // As `$0` it would be dropped without a word, and with it a policy.
    let is_ours = |word: &&OsString| {
        let name = word.to_str().and_then(|word| word.split('=').next());
        name.is_some_and(|name| ["--policy", "--timeout", "--capture", "--json", "--max-output"].contains(&name))
    };
    if let Some(option) = args.words[1..].iter().find(is_ours) {
        anyhow::bail!("`{}` must come before the command", option.display());
    }
    let config = Config::load_with_approvals(&args.policy.files)?;
    let is_captured = args.capture || args.json || args.max_output.is_some();
    let kept = within(args.max_output, config.settings.max_output).unwrap_or(CAPTURED_BYTES) as usize;
    let as_duration = |seconds: u32| Duration::from_secs(seconds.into());
    let time_limit = within(args.timeout, config.settings.timeout.map(as_duration));
    let time_limit = time_limit.or(is_captured.then(|| as_duration(CAPTURED_SECONDS)));
    let (command, cwd, disk) = (args.words[0].to_string_lossy(), dirs::working()?, Disk::for_running());
    let mut attempt = Attempt {
        config: &config,
        masker: Masker::new(&config.settings.mask)?,
        log: Log::open(&config.settings)?,
        destination: match is_captured {
            true => Destination::Captured([kept; 2].map(|limit| Mutex::new(Capture::new(limit)))),
            false => Destination::Streamed,
        },
        is_json: args.json,
        command: &command,
        cwd: &cwd,
        time: jiff::Timestamp::now(),
        start: Instant::now(),
        approved_by: None,
    };
    if args.words[0].to_str().is_none() {
        return Ok(attempt.finish(None, Outcome::Refused, REFUSED, &format!("denied (syntax): {NOT_UTF8}")));
    }
    let verdict = config.policy.check(&command, &disk.context(&cwd));
    let sandbox = match Sandbox::new(&config) {
        Ok(sandbox) => sandbox,
        Err(_) if verdict.decision() == Decision::Deny => return Ok(attempt.refuse(&verdict)),
        Err(error) => return Ok(attempt.finish(Some(&verdict), Outcome::Failed, OWN_ERROR, &error.to_string())),
    };
    let vetted = match Vetted::allowed(verdict).or_else(|verdict| attempt.seek_approval(verdict)) {
        Ok(vetted) => vetted,
        Err(status) => return Ok(status),
    };
    let Attempt { masker, destination, .. } = &attempt;
    let parameters = &args.words[1..];
    let job = Job {
        vetted: &vetted,
        config: &config,
        sandbox: &sandbox,
        masker,
        disk: &disk,
        cwd: &cwd,
        parameters,
        time_limit,
        destination,
    };
    let finish = |outcome, status, message: &str| attempt.finish(Some(vetted.verdict()), outcome, status, message);
    let status = exec::run(&job, |ending| match ending {
        Ending::Exited(status) => finish(Outcome::Ran, status, ""),
        Ending::Refused(verdict) => {
            let message = format!("stopped ({}): as the files are now, {}", verdict.reason(), verdict.message());
            attempt.finish(Some(&verdict), Outcome::Refused, REFUSED, &message)
        }
        Ending::TimedOut => {
            let message = format!(
                "timed out after {} s, so the output is partial; leave out any --follow or --watch, or bound it with \
                 --tail, --since or `head`",
                time_limit.unwrap_or_default().as_secs_f64()
            );
            finish(Outcome::TimedOut, TIMED_OUT, &message)
        }
        Ending::Interrupted(signal) => {
            let status = finish(Outcome::Interrupted, 128 + signal as u8, "");
            sys::end_by(signal);
            status
        }
        Ending::Failed(error) => finish(Outcome::Failed, OWN_ERROR, &error.to_string()),
    });
    Ok(status.unwrap_or_else(|error| finish(Outcome::Failed, OWN_ERROR, &format!("cannot start: {error:#}"))))
}

/// One command, from its verdict to its line in the audit log.
struct Attempt<'a> {
    config: &'a Config,
    masker: Masker,
    log: Log,
    destination: Destination,
    is_json: bool,
    command: &'a str,
    cwd: &'a str,
    time: jiff::Timestamp,
    start: Instant,
    approved_by: Option<String>,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Report<'r> {
    outcome: Outcome,
    exit_status: u8,
    decision: Decision,
    reason: Reason,
    message: &'r str,
    stdout: &'r str,
    stderr: &'r str,
    truncated: bool,
    duration_ms: u64,
}

impl<'a> Attempt<'a> {
    fn refuse(&self, verdict: &Verdict) -> u8 {
        let what =
            if verdict.decision() == Decision::Deny { "denied" } else { "needs approval, and nobody can be asked" };
        let message = format!("{what} ({}): {}", verdict.reason(), verdict.message());
        self.finish(Some(verdict), Outcome::Refused, REFUSED, &message)
    }

    /// The error is the status to exit with.
    fn seek_approval(&mut self, verdict: Verdict<'a>) -> Result<Vetted<'a>, u8> {
        let may_ask = verdict.decision() == Decision::Ask && !self.destination.is_captured();
        let Some(mut terminal) = may_ask.then(Terminal::attached).flatten() else { return Err(self.refuse(&verdict)) };
        let policy = &self.config.policy;
        let mut prefixes = verdict.suggested_prefixes();
        let is_unfit = |prefix: &&str| {
            approvals::objection(policy, prefix).is_some()
                || remembers_too_much(policy, prefix)
                || self.masker.mask(prefix) != **prefix
        };
        if self.config.settings.ignores_approvals || prefixes.iter().any(is_unfit) {
            prefixes.clear();
        }
        match terminal.ask(self.command, self.cwd, &verdict, &prefixes) {
            Ok(Answer::Yes) => {}
            Ok(Answer::Remember) => {
                if let Err(error) = approvals::add(&prefixes) {
                    text::say(format!("warning: not remembered: {error:#}"));
                }
            }
            Ok(Answer::No(note)) => {
                let message = format!("declined by a person{}{note}", if note.is_empty() { "" } else { ": " });
                return Err(self.finish(Some(&verdict), Outcome::Declined, REFUSED, &message));
            }
            Err(_) => return Err(self.refuse(&verdict)),
        }
        let user = User::from_uid(Uid::current()).ok().flatten();
        self.approved_by = Some(user.map_or_else(|| format!("uid {}", Uid::current()), |user| user.name));
        self.start = Instant::now();
        Vetted::approved(verdict).map_err(|verdict| self.refuse(&verdict))
    }

    /// Writes the audit record and our part of the result. With no verdict, the command could not even be read.
    fn finish(&self, verdict: Option<&Verdict>, outcome: Outcome, exit_status: u8, message: &str) -> u8 {
        let mask = |text: &str| self.masker.mask(text);
        let (decision, reason) = verdict.map_or((Decision::Deny, Reason::Syntax), |it| (it.decision(), it.reason()));
        let deciding = verdict.and_then(Verdict::deciding_segment);
        let is_saved = |source: Option<&str>| source.is_some_and(approvals::is_source);
        let uses_saved = verdict.is_some_and(|verdict| verdict.segments().iter().any(|it| is_saved(it.source())));
        let duration_ms = self.start.elapsed().as_millis() as u64;
        self.log.append(&Record {
            time: format!("{:.3}", self.time),
            command: mask(self.command),
            cwd: mask(self.cwd),
            decision,
            reason,
            rule: deciding.and_then(|segment| segment.rule()).map(mask),
            source: deciding.and_then(|segment| segment.source()).map(mask),
            policy_hash: self.config.hash(),
            approved_by: self
                .approved_by
                .clone()
                .or((uses_saved && decision == Decision::Allow).then(|| "saved approval".into())),
            outcome,
            exit_status,
            duration_ms,
        });
        let message = &self.masker.mask_message(message);
        if let Destination::Captured(captures) = &self.destination {
            let captures = captures.each_ref().map(|capture| capture.lock().unwrap_or_else(PoisonError::into_inner));
            let [stdout, stderr] = &captures.each_ref().map(|capture| capture.text());
            if self.is_json {
                let truncated = captures.iter().any(|capture| capture.is_cut());
                let report =
                    Report { outcome, exit_status, decision, reason, message, stdout, stderr, truncated, duration_ms };
                let _ = writeln!(io::stdout(), "{}", serde_json::to_string(&report).unwrap_or_default());
                return exit_status;
            }
            let _ = io::stdout().write_all(stdout.as_bytes()).and_then(|()| io::stdout().flush());
            let _ = io::stderr().write_all(stderr.as_bytes());
        }
        if !message.is_empty() {
            text::say(message);
        }
        exit_status
    }
}
