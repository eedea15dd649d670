//! `vetsh check`

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use vetsh_policy::{Decision, Policy, Reason};

use crate::config::Config;
use crate::files::Disk;
use crate::{diagnostic, dirs};

const MAX_LINE_BYTES: usize = 8 << 20;
pub const NOT_UTF8: &str = "the command is not valid UTF-8; write such bytes as escapes, as in $'\\xff'";

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 allow, 1 deny, 3 ask, 2 bad usage or a bad policy. With --batch, 0.")]
pub struct Args {
    /// The folder that the command would run in [default: the working folder]
    #[arg(long, value_name = "DIR")]
    cwd: Option<PathBuf>,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    /// Read JSON Lines with `command` and an optional `cwd`, and print one verdict a line
    #[arg(long)]
    batch: bool,
    /// The command, as one argument; with --batch, the file to read [default: stdin]
    #[arg(value_name = "COMMAND", required_unless_present = "batch")]
    subject: Option<OsString>,
    #[arg(hide = true)]
    surplus: Vec<OsString>,
}

/// The verdict on input that never reached the engine.
#[derive(Serialize)]
pub struct Rejection {
    decision: Decision,
    reason: Reason,
    message: String,
    segments: [(); 0],
    suggested_prefixes: [(); 0],
}

impl Rejection {
    pub fn new(reason: Reason, message: impl Into<String>) -> Self {
        Rejection { decision: Decision::Deny, reason, message: message.into(), segments: [], suggested_prefixes: [] }
    }
}

fn write_line(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    out.write_all(b"\n")
}

pub fn main(policies: &[PathBuf], args: Args) -> Result<u8> {
    anyhow::ensure!(args.surplus.is_empty(), "give the command as one argument, in quotes: vetsh check 'ls -l'");
    let config = Config::load(policies)?.with_approvals();
    let cwd = match args.cwd {
        Some(given) => std::path::absolute(given).context("--cwd")?.to_string_lossy().into_owned(),
        None => dirs::working().unwrap_or_default(),
    };
    let disk = Disk::for_checking();
    if args.batch {
        let input: Box<dyn Read> = match args.subject.filter(|path| path != "-") {
            Some(path) => Box::new(File::open(&path).with_context(|| format!("cannot read {}", path.display()))?),
            None => Box::new(io::stdin()),
        };
        return batch(&config.policy, &disk, &cwd, BufReader::new(input)).map(|()| 0);
    }
    let Ok(command) = args.subject.unwrap_or_default().into_string() else {
        match args.json {
            true => write_line(io::stdout(), &Rejection::new(Reason::Syntax, NOT_UTF8))?,
            false => writeln!(io::stdout(), "deny[syntax]: {NOT_UTF8}")?,
        }
        return Ok(1);
    };
    let verdict = config.policy.check(&command, &disk.context(&cwd));
    match args.json {
        true => write_line(BufWriter::new(io::stdout().lock()), &verdict)?,
        false => {
            let is_coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
            io::stdout().write_all((diagnostic::render(&command, &verdict, is_coloured) + "\n").as_bytes())?;
        }
    }
    Ok(match verdict.decision() {
        Decision::Allow => 0,
        Decision::Deny => 1,
        Decision::Ask => 3,
    })
}

#[derive(Deserialize)]
struct Request<'l> {
    #[serde(borrow)]
    command: Cow<'l, str>,
    cwd: Option<String>,
}

fn batch(policy: &Policy, disk: &Disk, cwd: &str, mut input: BufReader<impl Read>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut line, mut blanks) = (Vec::new(), 0);
    for number in 1_u64.. {
        // A caller that waits for each verdict gets it before we wait for more.
        if !input.buffer().contains(&b'\n') {
            out.flush()?;
        }
        line.clear();
        if (&mut input).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line).context("cannot read the batch")?
            == 0
        {
            break;
        }
        if line.trim_ascii().is_empty() && line.len() <= MAX_LINE_BYTES {
            blanks += 1;
            continue;
        }
        // Blank lines at the end are only how a file was saved. Elsewhere, skipping one would shift every later verdict.
        for blank in number - std::mem::take(&mut blanks)..number {
            write_line(&mut out, &Rejection::new(Reason::Syntax, format!("line {blank} is empty")))?;
        }
        let reject = |reason, problem: &str| Rejection::new(reason, format!("line {number} {problem}"));
        if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            write_line(&mut out, &reject(Reason::Limit, "is longer than 8 MiB"))?;
            continue;
        }
        let (text, is_malformed) = encoding_rs::UTF_8.decode_with_bom_removal(&line);
        match serde_json::from_str::<Request>(&text) {
            _ if is_malformed => write_line(&mut out, &reject(Reason::Syntax, "is not UTF-8"))?,
            Ok(request) if text.trim_start().starts_with('{') => {
                let given = request.cwd.map(|given| Path::new(cwd).join(given).to_string_lossy().into_owned());
                write_line(&mut out, &policy.check(&request.command, &disk.context(given.as_deref().unwrap_or(cwd))))?;
            }
            other => {
                let cause = other.err().map(|error| format!(": {error}").replace(" line 1 ", " ")).unwrap_or_default();
                write_line(
                    &mut out,
                    &reject(Reason::Syntax, &format!("is not a JSON object with a `command`{cause}")),
                )?;
            }
        }
    }
    Ok(out.flush()?)
}
