//! Reads an audit log line by line, in memory that does not grow with it.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use vetsh_base::files::{Line, decoded, read_line};
use vetsh_base::text;
use vetsh_proxy::audit;
use vetsh_proxy::config::LoadedPolicy;

/// No release has written a longer line: 8 MiB of command, with each byte escaped as six.
const MAX_LINE_BYTES: usize = 64 << 20;

/// The policy's own log is the first that it names, since each gets every line.
pub fn named_or_own(named: &[PathBuf], config: &LoadedPolicy) -> Result<Vec<PathBuf>> {
    if !named.is_empty() {
        return Ok(named.to_vec());
    }
    Ok(vec![audit::paths(&config.settings).into_iter().next().context("the policy keeps no audit log; name one")?])
}

/// Gives each line that is not blank, with its number and its line feed.
pub fn each_line(path: &Path, mut visit: impl FnMut(u64, &[u8]) -> Result<()>) -> Result<()> {
    let failed = || format!("cannot read the audit log {}", path.display());
    let mut input = decoded(File::open(path).with_context(failed)?);
    let mut line = Vec::new();
    for number in 1_u64.. {
        match read_line(&mut input, &mut line, MAX_LINE_BYTES).with_context(failed)? {
            Line::Whole if line.trim_ascii().is_empty() => {}
            // Logs that were joined with `cat` can have a byte order mark on any line.
            Line::Whole => visit(number, line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line))?,
            Line::TooLong => {
                bail!("{}:{number}: this line is longer than 64 MiB, so it is not an audit record", path.display())
            }
            Line::End => break,
        }
    }
    Ok(())
}

/// Gives each record with its text, and warns once of the lines that are none.
pub fn each_record<R: DeserializeOwned>(path: &Path, mut visit: impl FnMut(R, &str) -> Result<()>) -> Result<()> {
    let (mut skipped, mut first_skipped) = (0, None);
    each_line(path, |number, line| {
        let text = String::from_utf8_lossy(line);
        if let Ok(record) = serde_json::from_str(&text) {
            return visit(record, text.trim());
        }
        skipped += 1;
        first_skipped.get_or_insert(number);
        Ok(())
    })?;
    if let Some(first) = first_skipped {
        let lines = text::count(skipped, "line");
        text::say(format!("warning: {}:{first}: this is not an audit record; skipped {lines} in all", path.display()));
    }
    Ok(())
}
