//! The newest outputs, by id.

use std::collections::VecDeque;
use std::sync::Arc;

use super::output::Output;

/// Past this, the oldest are dropped.
const MAX_STORED_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Store {
    /// The oldest first. Their ids follow those of the ones that are gone.
    outputs: VecDeque<Arc<Output>>,
    gone: usize,
    bytes: usize,
}

impl Store {
    /// Leaves out the ids up to `last`. It comes before the first [`Store::keep`].
    pub fn skip_ids(&mut self, last: usize) {
        self.gone = last;
    }

    /// Returns its id.
    pub fn keep(&mut self, output: Arc<Output>) -> usize {
        self.bytes += output.text.len();
        while self.bytes > MAX_STORED_BYTES
            && let Some(oldest) = self.outputs.pop_front()
        {
            self.bytes -= oldest.text.len();
            self.gone += 1;
        }
        self.outputs.push_back(output);
        self.gone + self.outputs.len()
    }

    pub fn find(&self, id: usize) -> Result<Arc<Output>, String> {
        match id.checked_sub(self.gone + 1) {
            Some(index) => self.outputs.get(index).cloned().ok_or(format!("no result has had the id {id}")),
            None => Err(format!(
                "no result is stored with that id now, since only the newest {} MiB of this run are kept; run the \
                 command again",
                MAX_STORED_BYTES >> 20
            )),
        }
    }
}
