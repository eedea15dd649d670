//! `vetsh log --summary`

use std::collections::HashMap;
use std::io::{self, Write};

use serde_json::{Map, Value, json};
use vetsh_base::text::{count, one_line};
use vetsh_policy::Fact;

use super::record::Record;

/// These two keep memory the same for a log of any size.
const MAX_KEYS: usize = 10_000;
const MAX_KEY_BYTES: usize = 120;
/// Of each table, as text and as JSON.
const ROWS: usize = 10;
const JSON_ROWS: usize = 100;

const TABLES: [&str; 13] = [
    "decisions",
    "outcomes",
    "reasons",
    "users",
    "callers",
    "machines",
    "agents",
    "sessions",
    "contexts",
    "approvers",
    "deny_rules",
    "asked",
    "denied",
];

#[derive(Default)]
struct Tally {
    counts: HashMap<String, u64>,
    /// Rare keys have been dropped, so the counts are the least that they can be.
    is_cut: bool,
}

impl Tally {
    fn add(&mut self, key: &str) {
        let key = &key[..key.floor_char_boundary(MAX_KEY_BYTES)];
        if let Some(times) = self.counts.get_mut(key) {
            *times += 1;
            return;
        }
        if self.counts.len() == MAX_KEYS {
            let mut all: Vec<_> = self.counts.values().copied().collect();
            let median = *all.select_nth_unstable(MAX_KEYS / 2).1;
            self.counts.retain(|_, times| *times > median);
            self.is_cut = true;
        }
        self.counts.insert(key.to_owned(), 1);
    }

    fn top(&self, rows: usize) -> Vec<(&str, u64)> {
        let mut all: Vec<_> = self.counts.iter().map(|(key, times)| (key.as_str(), *times)).collect();
        all.sort_by_key(|(key, times)| (std::cmp::Reverse(*times), *key));
        all.truncate(rows);
        all
    }
}

#[derive(Default)]
pub struct Summary {
    total: usize,
    first: Option<String>,
    last: String,
    /// In the order of [`TABLES`].
    tallies: [Tally; TABLES.len()],
}

impl Summary {
    pub fn add(&mut self, record: &Record) {
        self.total += 1;
        if self.first.as_ref().is_none_or(|first| record.time < *first) {
            self.first = Some(record.time.clone());
        }
        if record.time > self.last {
            self.last.clone_from(&record.time);
        }
        let fate = record.fate();
        let keys = [
            Some(fate),
            Some(record.outcome()),
            record.reason.as_deref().filter(|_| fate != "allow"),
            record.user.as_deref(),
            record.caller.as_deref(),
            record.machine.as_deref(),
            record.host.as_deref(),
            record.session.as_deref(),
            record.facts.get(Fact::Context),
            record.approved_by.as_deref(),
            record.rule.as_deref().filter(|_| fate == "deny"),
            (fate == "ask").then_some(&*record.command),
            (fate == "deny").then_some(&*record.command),
        ];
        for (tally, key) in self.tallies.iter_mut().zip(keys) {
            if let Some(key) = key {
                tally.add(key);
            }
        }
    }

    pub fn print(&self, out: &mut impl Write, as_json: bool) -> io::Result<()> {
        let tables = TABLES.iter().zip(&self.tallies);
        if as_json {
            let cut: Vec<_> = tables.clone().filter(|(_, tally)| tally.is_cut).map(|(name, _)| name).collect();
            let last = self.first.as_ref().map(|_| &self.last);
            let mut all = json!({"total": self.total, "first": self.first, "last": last, "lower_bounds": cut});
            for (name, tally) in tables {
                let rows = tally.top(JSON_ROWS).into_iter().map(|(key, times)| (key.to_owned(), Value::from(times)));
                all[name] = Map::from_iter(rows).into();
            }
            return writeln!(out, "{all}");
        }
        let period = self.first.as_ref().map(|first| format!(", from {first} to {}", self.last)).unwrap_or_default();
        writeln!(out, "{}{}", count(self.total, "command"), one_line(&period))?;
        for (name, tally) in tables.filter(|(_, tally)| !tally.counts.is_empty()) {
            let bound = if tally.is_cut { " (at least)" } else { "" };
            writeln!(out, "\n{}{bound}", name.replace('_', " "))?;
            for (key, times) in tally.top(ROWS) {
                writeln!(out, "{times:>9}  {:>5.1}%  {}", 100.0 * times as f64 / self.total as f64, one_line(key))?;
            }
        }
        Ok(())
    }
}
