//! Some commands have two lines: a run as it starts and as it ends, and an approval as it is requested and answered. The
//! first is held here, and counts only if the second never comes.

use std::collections::HashMap;

use super::record::Record;

/// A run that was killed and a request that has expired are never finished, so past these the oldest are given up on.
const MAX_LINES: usize = 1000;
const MAX_BYTES: usize = 16 << 20;

pub struct FirstLine {
    pub record: Record,
    pub text: String,
}

#[derive(Default)]
pub struct Unfinished {
    by_key: HashMap<String, FirstLine>,
    bytes: usize,
}

impl Unfinished {
    pub fn hold(&mut self, key: String, line: FirstLine) {
        self.finish(&key);
        self.bytes += line.text.len();
        self.by_key.insert(key, line);
    }

    pub fn finish(&mut self, key: &str) -> Option<FirstLine> {
        let line = self.by_key.remove(key)?;
        self.bytes -= line.text.len();
        Some(line)
    }

    pub fn is_full(&self) -> bool {
        self.by_key.len() > MAX_LINES || self.bytes > MAX_BYTES
    }

    pub fn take_oldest(&mut self) -> Option<FirstLine> {
        let (key, _) = self.by_key.iter().min_by_key(|(_, line)| &line.record.time)?;
        self.finish(&key.clone())
    }
}
