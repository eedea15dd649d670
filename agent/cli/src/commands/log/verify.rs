//! `vetsh log verify`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::de::IgnoredAny;
use vetsh_base::text::{count, one_line};
use vetsh_proxy::audit::chain::{Hash, Link, link_of};

use crate::lines;

const MAX_SHOWN: usize = 100;
/// How many lines that name no predecessor may come between a line and the one that it names.
const MAX_OVERTAKING: usize = 64;

#[derive(Default)]
struct Check {
    chained: usize,
    /// The lines of a release that chained none, before the chain begins.
    older: usize,
    /// The lines after the first that name no predecessor.
    restarts: usize,
    /// The hash of the last line, and of those that a writer without the lock may have overtaken.
    recent: Vec<Hash>,
    /// The number of the last line, if it is only the start of one.
    torn: Option<u64>,
    problems: Vec<(u64, &'static str)>,
    problem_count: usize,
}

impl Check {
    fn object(&mut self, number: u64, problem: &'static str) {
        self.problem_count += 1;
        if self.problems.len() < MAX_SHOWN {
            self.problems.push((number, problem));
        }
    }

    fn add(&mut self, number: u64, line: &[u8]) {
        let link = link_of(line);
        // The writer who finds a line torn cannot know its hash, and says so.
        if let Some(torn) = self.torn.take().filter(|_| !matches!(link, Link::Sound { prev: None, .. })) {
            self.object(torn, "this line is no record");
            self.recent.clear();
        }
        match link {
            Link::Unchained if serde_json::from_slice::<IgnoredAny>(line).is_err() => {
                self.torn = Some(number).filter(|_| line.ends_with(b"\n") && self.chained > 0);
            }
            Link::Unchained if self.chained == 0 => self.older += 1,
            Link::Unchained => {
                self.object(number, "this line has no hash, so it was edited, put in, or written by an older vetsh")
            }
            Link::Altered { hash } => {
                self.object(number, "this line was edited");
                (self.recent, self.chained) = (vec![hash], self.chained + 1);
            }
            Link::Sound { prev, hash } => {
                match prev {
                    Some(prev) if !self.recent.contains(&prev) => {
                        self.object(number, "the line that came before this one was removed, moved or replaced");
                    }
                    Some(_) => {}
                    None => self.restarts += usize::from(self.chained > 0),
                }
                if prev.is_some() || self.recent.len() == MAX_OVERTAKING {
                    self.recent.clear();
                }
                self.recent.push(hash);
                self.chained += 1;
            }
        }
    }

    fn report(&self, path: &Path) -> io::Result<()> {
        let (mut out, name) = (io::stdout(), one_line(&path.to_string_lossy()));
        for (number, problem) in &self.problems {
            writeln!(out, "{name}:{number}: {problem}")?;
        }
        let state = if self.problem_count == 0 { "the chain holds".into() } else { count(self.problem_count, "fault") };
        match self.recent.last().map(|hash| String::from_utf8_lossy(hash)) {
            Some(last) => writeln!(out, "{name}: {}, {state}; the last hash is {last}", count(self.chained, "line"))?,
            None if self.problem_count > 0 => writeln!(out, "{name}: {state}")?,
            None => writeln!(out, "{name}: no line has a hash, so nothing can be checked")?,
        }
        if self.older > 0 {
            writeln!(
                out,
                "{name}: {} at its start, from an older vetsh, cannot be checked",
                count(self.older, "line")
            )?;
        }
        if self.restarts > 0 {
            let times = count(self.restarts, "time");
            writeln!(out, "{name}: the chain starts anew {times}, and a line removed just there would not show")?;
        }
        Ok(())
    }
}

pub fn main(logs: &[PathBuf]) -> Result<u8> {
    let mut has_fault = false;
    for log in logs {
        let mut check = Check::default();
        lines::each_line(log, |number, line| {
            check.add(number, line);
            Ok(())
        })?;
        if let Some(torn) = check.torn {
            check.object(torn, "this line is no record");
        }
        check.report(log)?;
        has_fault |= check.problem_count > 0;
    }
    Ok(has_fault.into())
}
