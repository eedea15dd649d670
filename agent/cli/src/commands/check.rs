//! `vetsh check`

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use vetsh_base::dirs;
use vetsh_base::files::{Line, decoded, read_line};
use vetsh_policy::internal::Files;
use vetsh_policy::{Fact, Facts, Reason};
use vetsh_proxy::config::LoadedPolicy;
use vetsh_proxy::decide::{Decided, Decider, Subject};
use vetsh_proxy::files::Disk;

use crate::diagnostic;

const MAX_LINE_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
#[command(after_help = "Exit code: 0 allow, 1 deny, 3 ask, 2 bad usage or a bad policy. With --batch, 0.")]
pub struct Args {
    /// The directory that the command would run in [default: the working directory]
    #[arg(long, value_name = "DIR")]
    cwd: Option<PathBuf>,
    /// What `when` and `unless` go by where the command does not say: context, namespace, profile, host, branch or caller
    #[arg(long = "fact", value_name = "NAME=VALUE", value_parser = fact)]
    facts: Vec<(Fact, String)>,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    /// Read JSON Lines with `command` and optional `cwd` and `facts`, and print one verdict a line
    #[arg(long)]
    batch: bool,
    /// The command, as one argument; with --batch, the file to read [default: stdin]
    #[arg(value_name = "COMMAND", required_unless_present = "batch")]
    subject: Option<OsString>,
    #[arg(hide = true)]
    surplus: Vec<OsString>,
}

fn fact(text: &str) -> Result<(Fact, String), &'static str> {
    let (name, value) = text.split_once('=').filter(|(_, value)| !value.is_empty()).ok_or("it must be NAME=VALUE")?;
    let fact = Fact::named(name).ok_or("the name must be context, namespace, profile, host, branch or caller")?;
    Ok((fact, value.to_owned()))
}

pub fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = Vec::with_capacity(1024);
    serde_json::to_writer(&mut line, value)?;
    line.push(b'\n');
    out.write_all(&line)
}

struct Checker {
    decider: Decider,
    disk: Disk,
    cwd: String,
    facts: Facts,
}

pub fn main(policies: &[PathBuf], args: Args) -> Result<u8> {
    anyhow::ensure!(args.surplus.is_empty(), "give the command as one argument, in quotes: vetsh check 'ls -l'");
    let decider = Decider::new(LoadedPolicy::load(policies)?.with_approvals());
    let cwd = match args.cwd {
        Some(given) => std::path::absolute(given).context("--cwd")?.to_string_lossy().into_owned(),
        None => dirs::working().unwrap_or_default(),
    };
    let facts = args.facts.into_iter().fold(Facts::default(), |all, (fact, value)| all.with(fact, value));
    let checker = Checker { disk: decider.disk_for_checking(), decider, cwd, facts };
    if args.batch {
        let input: Box<dyn Read> = match args.subject.filter(|path| path != "-") {
            Some(path) => Box::new(File::open(&path).with_context(|| format!("cannot read {}", path.display()))?),
            None => Box::new(io::stdin()),
        };
        checker.batch(decoded(input))?;
        return Ok(0);
    }
    let command = args.subject.unwrap_or_default();
    let text = command.to_string_lossy();
    let subject = command.to_str().map_or_else(|| Subject::not_utf8(&text), Subject::command);
    let Decided { verdict, exit_code, .. } = checker.explain(subject, &checker.cwd, &checker.facts)?;
    let written = if args.json {
        write_json_line(&mut io::stdout(), &verdict)
    } else {
        let is_coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        io::stdout().write_all((diagnostic::render(&text, &verdict, is_coloured) + "\n").as_bytes())
    };
    written.context("cannot write the verdict")?;
    Ok(exit_code)
}

#[derive(Deserialize)]
struct BatchLine<'l> {
    #[serde(borrow)]
    command: Cow<'l, str>,
    cwd: Option<String>,
    #[serde(default, deserialize_with = "vetsh_proxy::json::object")]
    facts: Option<Facts>,
}

/// An error finishes the sentence "line 7 …".
fn parse(line: &[u8]) -> Result<BatchLine<'_>, String> {
    const WRONG: &str = "is not a JSON object with a `command`";
    // Files that were joined with `cat` can have a byte order mark on any line.
    let text = str::from_utf8(line).map_err(|_| "is not UTF-8")?.trim_start_matches('\u{feff}');
    match serde_json::from_str(text) {
        // serde would also fill a struct from a list.
        Ok(_) if !text.trim_start().starts_with('{') => Err(WRONG.into()),
        Ok(parsed) => Ok(parsed),
        Err(error) => Err(format!("{WRONG}: {error}").replace(" line 1 ", " ")),
    }
}

impl Checker {
    fn explain<'a>(&'a self, subject: Subject<'a>, cwd: &str, facts: &Facts) -> Result<Decided<'a>> {
        self.decider.explain(subject, &self.disk, cwd, facts)
    }

    fn reject(&self, out: &mut impl Write, number: u64, reason: Reason, problem: &str) -> Result<()> {
        let why = format!("line {number} {problem}");
        Ok(write_json_line(
            out,
            &self.explain(Subject::Unreadable { text: "", reason, why: &why }, "", &self.facts)?.verdict,
        )?)
    }

    fn batch(&self, mut input: BufReader<impl Read>) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let mut line = Vec::new();
        let mut empty_lines = 0;
        for number in 1_u64.. {
            // A caller that waits for each verdict gets it before we wait for more.
            if !input.buffer().contains(&b'\n') {
                out.flush()?;
            }
            let found = read_line(&mut input, &mut line, MAX_LINE_BYTES).context("cannot read the batch")?;
            if found == Line::End {
                break;
            }
            if found == Line::Whole && line.trim_ascii().is_empty() {
                empty_lines += 1;
                continue;
            }
            // Empty lines at the end are only how a file was saved. Elsewhere, skipping one would shift every later verdict.
            for empty in number - empty_lines..number {
                self.reject(&mut out, empty, Reason::Syntax, "is empty")?;
            }
            empty_lines = 0;
            if found == Line::TooLong {
                input.skip_until(b'\n')?;
                self.reject(&mut out, number, Reason::Limit, "is longer than 8 MiB")?;
                continue;
            }
            match parse(&line) {
                Ok(BatchLine { command, cwd, facts: own }) => {
                    // A caller may keep us running while it switches contexts.
                    self.disk.forget_settings();
                    let own = own.unwrap_or_default();
                    let facts = own.iter().fold(self.facts.clone(), |all, (fact, value)| all.with(fact, value));
                    let cwd = cwd.map(|given| Path::new(&self.cwd).join(given).to_string_lossy().into_owned());
                    let decided =
                        self.explain(Subject::command(&command), cwd.as_deref().unwrap_or(&self.cwd), &facts)?;
                    write_json_line(&mut out, &decided.verdict)?;
                }
                Err(problem) => self.reject(&mut out, number, Reason::Syntax, &problem)?,
            }
        }
        Ok(out.flush()?)
    }
}
