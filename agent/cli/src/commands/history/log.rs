//! Reads audit logs back.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use vetsh_base::files::{Line, decoded, read_line};
use vetsh_base::text;
use vetsh_policy::{Decision, Reason};
use vetsh_proxy::audit;
use vetsh_proxy::config::LoadedPolicy;
use vetsh_proxy::mask::without_placeholders;

use super::Args;

/// No release has written a longer line: 8 MiB of command, with each byte escaped as six.
const MAX_LINE_BYTES: usize = 64 << 20;

/// The part of a line that judging it again needs.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Logged {
    pub command: String,
    #[serde(default)]
    pub cwd: String,
    /// A hook's host, or `service`. With none, vetsh ran or refused the command itself.
    pub host: Option<String>,
    pub decision: Decision,
    #[serde(default)]
    pub contained: bool,
    pub reason: Option<Reason>,
    pub rule: Option<String>,
    pub policy_hash: Option<String>,
    #[serde(default)]
    outcome: String,
    tool: Option<String>,
    command_bytes: Option<u64>,
}

impl Logged {
    pub fn was_declined(&self) -> bool {
        self.outcome == "declined"
    }

    /// No rule judges a provider's call, an excerpt is not its command, and a start has its end on another line.
    fn is_replayable(&self) -> bool {
        self.tool.is_none() && self.command_bytes.is_none() && self.outcome != "started"
    }
}

pub fn is_masked(text: &str) -> bool {
    without_placeholders(text) != text
}

/// Each distinct line, and how often it was logged.
pub fn read(config: &LoadedPolicy, args: &Args) -> Result<BTreeMap<Logged, usize>> {
    let mut all = BTreeMap::new();
    if args.logs.is_empty() {
        let own = audit::paths(&config.settings).into_iter().next();
        read_one(&own.context("the policy keeps no audit log; name one")?, &mut all)?;
    }
    for log in &args.logs {
        read_one(log, &mut all)?;
    }
    Ok(all)
}

fn read_one(path: &Path, all: &mut BTreeMap<Logged, usize>) -> Result<()> {
    let failed = || format!("cannot read the audit log {}", path.display());
    let mut input = decoded(File::open(path).with_context(failed)?);
    let mut line = Vec::new();
    let mut skipped = 0;
    let mut first_skipped = None;
    for number in 1_u64.. {
        match read_line(&mut input, &mut line, MAX_LINE_BYTES).with_context(failed)? {
            Line::Whole => {}
            Line::TooLong => {
                bail!("{}:{number}: this line is longer than 64 MiB, so it is not an audit record", path.display())
            }
            Line::End => break,
        }
        // Logs that were joined with `cat` can have a byte order mark on any line.
        let text = String::from_utf8_lossy(&line);
        match serde_json::from_str::<Logged>(text.trim_start_matches('\u{feff}')) {
            Ok(logged) if logged.is_replayable() => *all.entry(logged).or_default() += 1,
            Ok(_) => {}
            Err(_) if text.trim().is_empty() => {}
            Err(_) => {
                skipped += 1;
                first_skipped.get_or_insert(number);
            }
        }
    }
    if let Some(first) = first_skipped {
        let lines = text::count(skipped, "line");
        text::say(format!("warning: {}:{first}: this is not an audit record; skipped {lines} in all", path.display()));
    }
    Ok(())
}
