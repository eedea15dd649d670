//! One page of a stored result.

use std::ops::Range;
use std::time::{Duration, Instant};

use vetsh_base::text::count;

use super::output::{Output, loss};

/// A longer line, such as compact JSON, is shown in pieces.
const PIECE_BYTES: usize = 2000;
/// A search looks this far past the end of a piece, so that it finds a match that spans two.
const OVERLAP_BYTES: usize = 1000;
/// What is kept free for the notes at the end of a page.
const NOTES_BYTES: usize = 400;
const LEAST_BYTES: usize = 200;
/// A search that takes longer reports how far it has come.
const SEARCH_TIME: Duration = Duration::from_secs(5);

pub struct Page<'p> {
    /// The first match in a line from a byte on. Only what matches is shown.
    pub find: &'p dyn Fn(&str, usize) -> Option<Range<usize>>,
    pub is_interrupted: &'p dyn Fn() -> bool,
    /// Both count from 1. A column is a byte.
    pub offset: usize,
    pub column: usize,
    pub bytes: usize,
}

impl Page<'_> {
    pub fn of(&self, output: &Output) -> Result<String, String> {
        let total = output.line_count();
        if self.offset > total {
            return Err(format!("`offset` is past the end, since the result has {}", count(total, "line")));
        }
        let mut page = String::new();
        let last = self.fill(&mut page, output)?;
        // Without this, a search would seem to have found nothing in the lines that are gone.
        if let Some(cut) = output.cut.filter(|cut| (self.offset..=last).contains(&cut.next_line)) {
            page = format!("[{}]\n{page}", loss(cut));
        }
        Ok(page)
    }

    /// Returns the number of the last line that it has looked at.
    fn fill(&self, page: &mut String, output: &Output) -> Result<usize, String> {
        let room = self.bytes.saturating_sub(NOTES_BYTES).max(LEAST_BYTES);
        let width = PIECE_BYTES.min(room / 2);
        let start = Instant::now();
        for (number, line) in output.lines().skip_while(|(number, _)| *number < self.offset) {
            let skipped = if number == self.offset.max(1) { self.column.saturating_sub(1) } else { 0 };
            let mut from = line.floor_char_boundary(skipped);
            loop {
                let place = || match from {
                    0 => number.to_string(),
                    _ => format!("{number}, column {}", from + 1),
                };
                if (self.is_interrupted)() {
                    return Err("interrupted by the user".into());
                }
                if start.elapsed() > SEARCH_TIME {
                    *page += &format!("[this pattern is too slow; nothing was searched from offset {} on]", place());
                    return Ok(number);
                }
                let mut to = line.floor_char_boundary(from + width);
                let searched = &line[..line.floor_char_boundary(to + OVERLAP_BYTES)];
                if let Some(found) = (self.find)(searched, from).filter(|it| it.start < to || to == line.len()) {
                    to = line.floor_char_boundary(found.end.clamp(to, to + width / 2));
                    let piece = format!("{}: {}\n", place(), &line[from..to]);
                    if page.len() + piece.len() > room {
                        *page += &format!("[there is more from offset {}]", place());
                        return Ok(number);
                    }
                    *page += &piece;
                }
                if to == line.len() {
                    break;
                }
                from = to;
            }
        }
        Ok(usize::MAX)
    }
}
