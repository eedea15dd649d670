//! `fetch_pod_logs`: the lines of a pod's containers, from this run and the one before, in the order of time.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use regex_lite::{Regex, RegexBuilder};
use serde_json::Value;
use vetsh_base::text::count;

use crate::time::counted_from;
use crate::{Arguments, unquoted};

const DEFAULT_LIMIT: u64 = 100;
/// What the tool's command prints between the two runs. A container cannot forge it, as its lines get a prefix.
const SEPARATOR: &str = "current";

/// Which lines a model asks for.
pub struct LogQuery {
    start: Option<Timestamp>,
    end: Option<Timestamp>,
    include: Option<Regex>,
    exclude: Option<Regex>,
    limit: usize,
    /// What the model should know about how its arguments were read.
    notes: Vec<String>,
}

pub struct Excerpt {
    /// The lines, and then notes on what is left out.
    pub text: String,
    /// It has only notes.
    pub is_empty: bool,
    /// kubectl gave errors in place of every log.
    pub has_errors: bool,
}

struct Line<'l> {
    container: &'l str,
    time: Timestamp,
    text: &'l str,
    is_previous: bool,
}

impl LogQuery {
    /// Leaves in `arguments` what the command needs, with `start_time` as kubectl reads it.
    pub fn take(arguments: &mut Arguments) -> Result<Self> {
        let mut time = |name: &str, base: Timestamp| {
            // Models send 0 for a time that they mean to leave out.
            let given = arguments.remove(name).as_ref().map(unquoted).filter(|text| text != "0");
            let Some(text) = given else { return Ok(None) };
            let expected = || format!("`{name}` must be such as 2026-03-01T10:30:00Z, or -3600 for an hour before");
            counted_from(base, &text).map(Some).with_context(expected)
        };
        let now = Timestamp::now();
        let end = time("end_time", now)?;
        let start = time("start_time", end.unwrap_or(now))?;
        ensure!(start.is_none_or(|start| start <= end.unwrap_or(Timestamp::MAX)), "`start_time` is after `end_time`");

        let mut notes = Vec::new();
        let mut pattern = |name: &str| {
            let Some(text) = arguments.remove(name).as_ref().map(unquoted) else { return Ok(None) };
            let build = |pattern: &str| RegexBuilder::new(pattern).case_insensitive(true).build();
            let plain = |_| {
                notes.push(format!("`{name}` is not a regular expression, so it was read as plain text"));
                build(&regex_lite::escape(&text))
            };
            build(&text).or_else(plain).map(Some)
        };
        let include = pattern("filter")?;
        let exclude = pattern("exclude_filter")?;
        let limit = arguments.get("limit").and_then(Value::as_u64).filter(|limit| *limit > 0).unwrap_or(DEFAULT_LIMIT);
        if let Some(start) = start {
            arguments.insert("start_time".into(), format!("{start:.0}").into());
        }
        Ok(LogQuery { start, end, include, exclude, limit: limit as usize, notes })
    }

    fn matches(&self, line: &Line) -> bool {
        self.start.is_none_or(|start| start <= line.time)
            && self.end.is_none_or(|end| line.time <= end)
            && self.include.as_ref().is_none_or(|pattern| pattern.is_match(line.text))
            && !self.exclude.as_ref().is_some_and(|pattern| pattern.is_match(line.text))
    }

    /// `output` is that of the tool's command.
    pub fn select(self, output: &str) -> Excerpt {
        let (mut lines, errors) = parse(output);
        let total = lines.len();
        let has_several = lines.iter().any(|line| line.container != lines[0].container);
        lines.retain(|line| self.matches(line));
        lines.sort_by_key(|line| line.time);
        let left_out = lines.len().saturating_sub(self.limit);

        let mut text = String::new();
        for line in &lines[left_out..] {
            text += &format!("{:.0} ", line.time);
            if has_several {
                text += &format!("[{}] ", line.container);
            }
            text.extend([if line.is_previous { "(previous run) " } else { "" }, line.text, "\n"]);
        }
        let mut notes = self.notes;
        if lines.len() < total {
            notes.push(format!("{} of {} matched", lines.len(), count(total, "line")));
        }
        if left_out > 0 {
            notes.push(format!(
                "{} left out; raise `limit`, filter, or set `end_time`",
                count(left_out, "earlier line")
            ));
        }
        for note in notes.iter().map(String::as_str).chain(errors.iter().copied()) {
            text += &format!("[{note}]\n");
        }
        Excerpt { text, is_empty: lines.is_empty(), has_errors: total == 0 && !errors.is_empty() }
    }
}

/// The lines, each once, and what kubectl said in place of a container's log.
fn parse(output: &str) -> (Vec<Line<'_>>, Vec<&str>) {
    let (mut lines, mut errors) = (Vec::<Line>::new(), Vec::new());
    let mut is_previous = true;
    // While a container waits to restart, both commands print its last run.
    let mut previous = HashSet::new();
    for whole in output.lines().filter(|line| !line.is_empty()) {
        if whole == SEPARATOR {
            is_previous = false;
            continue;
        }
        let Some((source, rest)) = whole.strip_prefix("[pod/").and_then(|rest| rest.split_once("] ")) else {
            // Most containers have no previous run, which is not worth telling.
            if !whole.contains("previous terminated container") && !errors.contains(&whole) {
                errors.push(whole);
            }
            continue;
        };
        if is_previous {
            previous.insert(whole);
        } else if previous.contains(whole) {
            continue;
        }
        let (stamp, after) = rest.split_once(' ').unwrap_or((rest, ""));
        let (time, text) = match stamp.parse() {
            Ok(time) => (time, after),
            // The kubelet's own remarks have no time.
            Err(_) => (lines.last().map_or(Timestamp::UNIX_EPOCH, |last| last.time), rest),
        };
        lines.push(Line { container: source.rsplit('/').next().unwrap_or(source), time, text, is_previous });
    }
    (lines, errors)
}
