//! `vetsh log` and `vetsh why`: what the agents did.

mod record;
mod summary;
mod unfinished;
mod verify;
mod why;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, civil};
use record::Record;
use summary::Summary;
use unfinished::{FirstLine, Unfinished};
use vetsh_base::text::say;
use vetsh_proxy::config::LoadedPolicy;
pub use why::{Args as WhyArgs, why};

use crate::lines;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Args {
    /// Only what happened since then: 30m, 12h, 7d, 2w, a date, or a time such as 2026-01-31T09:00:00Z
    #[arg(long, value_name = "WHEN", value_parser = moment)]
    since: Option<Timestamp>,
    /// Only commands with this verdict; `ask` leaves out what was contained
    #[arg(long, value_name = "D", value_parser = ["allow", "contained", "ask", "deny"])]
    decision: Option<String>,
    /// Only this user's
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// Only this caller's
    #[arg(long, value_name = "NAME")]
    caller: Option<String>,
    /// Only this agent session's
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// Print counts in the place of the lines
    #[arg(long)]
    summary: bool,
    /// Print the lines as they are stored, or the summary as one object
    #[arg(long)]
    json: bool,
    /// An audit log [default: the policy's]
    #[arg(value_name = "LOG")]
    logs: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Check the chain of hashes; the exit code is 1 if a line was edited, removed or put in
    Verify {
        /// An audit log [default: the policy's]
        #[arg(value_name = "LOG")]
        logs: Vec<PathBuf>,
    },
}

fn moment(text: &str) -> Result<Timestamp, &'static str> {
    let ago = || Timestamp::now().to_zoned_datetime(TimeZone::UTC).checked_sub(text.parse::<Span>().ok()?.abs()).ok();
    let day = || text.parse::<civil::DateTime>().ok()?.to_zoned_datetime(TimeZone::UTC).ok();
    let found = text.parse().ok().or_else(|| Some(ago().or_else(day)?.timestamp()));
    found.ok_or("it must be a length of time such as 7d, a date such as 2026-01-31, or a time with its zone")
}

impl Args {
    fn wants(&self, record: &Record) -> bool {
        let is = |wanted: &Option<String>, found: &Option<String>| wanted.is_none() || wanted == found;
        self.since.is_none_or(|since| record.time.parse().is_ok_and(|time: Timestamp| time >= since))
            && self.decision.as_ref().is_none_or(|wanted| wanted == record.fate())
            && is(&self.user, &record.user)
            && is(&self.caller, &record.caller)
            && is(&self.session, &record.session)
    }
}

/// The logs that are named, or else the policy's, unless nothing has been logged there yet.
fn logs_to_read(policies: &[PathBuf], named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    if !named.is_empty() {
        return Ok(named.to_vec());
    }
    let mut logs = lines::named_or_own(&[], &LoadedPolicy::load(policies)?)?;
    for missing in logs.extract_if(.., |log| log.try_exists().is_ok_and(|exists| !exists)) {
        say(format!("nothing has been logged in {} yet", missing.display()));
    }
    Ok(logs)
}

pub fn main(policies: &[PathBuf], args: &Args) -> Result<u8> {
    if let Some(Command::Verify { logs }) = &args.command {
        return verify::main(&logs_to_read(policies, logs)?);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let mut summary = Summary::default();
    let mut show = |record: &Record, text: &str| match (args.summary, args.json) {
        (true, _) => {
            summary.add(record);
            Ok(())
        }
        (false, true) => writeln!(out, "{text}"),
        (false, false) => writeln!(out, "{}", record.line()),
    };
    let mut unfinished = Unfinished::default();
    for log in logs_to_read(policies, &args.logs)? {
        lines::each_record(&log, |record: Record, text| {
            if !args.wants(&record) {
                return Ok(());
            }
            match record.key() {
                Some(key) if record.is_first() => {
                    unfinished.hold(key.to_owned(), FirstLine { record, text: text.to_owned() });
                }
                Some(key) => {
                    unfinished.finish(key);
                    show(&record, text)?;
                }
                None => show(&record, text)?,
            }
            while unfinished.is_full()
                && let Some(oldest) = unfinished.take_oldest()
            {
                show(&oldest.record, &oldest.text)?;
            }
            Ok(())
        })?;
    }
    while let Some(oldest) = unfinished.take_oldest() {
        show(&oldest.record, &oldest.text)?;
    }
    if args.summary {
        summary.print(&mut out, args.json)?;
    }
    out.flush()?;
    Ok(0)
}
