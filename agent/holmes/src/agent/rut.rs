//! Notices a model that goes round in circles, while it lets one wait for something to change.

use std::collections::HashMap;

use vetsh_toolset::Status;

use super::results::hash;
use crate::conversation::ToolCall;

/// How often one call may fail in a turn.
const MAX_FAILURES: u32 = 3;
/// A step that makes no new call adds 1 to this count, or 2 if it learns nothing new either. So a call can be made six
/// times in a row with the same result, or eleven times with results that change.
const MAX_STALENESS: u32 = 10;
/// From this many equal results on, the model is told.
const WARN_AT: u32 = 3;

#[derive(Default)]
pub struct Rut {
    /// By the hash of a call.
    seen: HashMap<u64, Seen>,
    staleness: u32,
    has_new_call: bool,
    has_new_result: bool,
    has_failed_too_often: bool,
}

#[derive(Default)]
struct Seen {
    last_result: u64,
    times_equal: u32,
    failures: u32,
}

impl Rut {
    /// Returns what to tell the model along with the result, if anything.
    pub fn note(&mut self, call: &ToolCall, status: Status, result_hash: u64) -> Option<String> {
        let mut arguments = call.function.parsed_or_text();
        arguments.sort_all_objects();
        let seen = self.seen.entry(hash((&call.function.name, arguments.to_string()))).or_default();
        self.has_new_call |= seen.times_equal == 0;
        if seen.last_result != result_hash {
            self.has_new_result = true;
            seen.last_result = result_hash;
            seen.times_equal = 0;
        }
        seen.times_equal += 1;
        if matches!(status, Status::Error | Status::ApprovalRequired) {
            seen.failures += 1;
            self.has_failed_too_often |= seen.failures >= MAX_FAILURES;
            return None;
        }
        (seen.times_equal >= WARN_AT && self.staleness > 0).then(|| {
            format!("[this call has given the same result {} times; try something else, or answer]", seen.times_equal)
        })
    }

    /// Ends a step, and says why the turn must end if it must.
    pub fn end_step(&mut self) -> Option<&'static str> {
        let has_new_result = std::mem::take(&mut self.has_new_result);
        if std::mem::take(&mut self.has_new_call) {
            self.staleness = 0;
        } else {
            self.staleness += if has_new_result { 1 } else { 2 };
        }
        if self.has_failed_too_often {
            return Some("the model kept repeating a call that failed");
        }
        (self.staleness >= MAX_STALENESS).then_some("the model kept repeating the same calls")
    }
}
