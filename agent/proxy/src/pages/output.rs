//! One long text, and its lines.

use vetsh_base::text::count;

use crate::report::Cut;

pub struct Output {
    pub text: String,
    /// The middle of a command's output, if that was too long even to keep.
    pub cut: Option<Cut>,
}

impl Output {
    /// Each line with its number in the output as the command wrote it. The note that marks the cut is left out.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut cut = self.cut.map(|cut| (cut.note(), cut.next_line));
        let mut number = 0;
        self.text.lines().filter_map(move |line| {
            if let Some((_, next_line)) = cut.take_if(|(note, _)| note == line) {
                number = next_line - 1;
                return None;
            }
            number += 1;
            Some((number, line))
        })
    }

    pub fn line_count(&self) -> usize {
        self.lines().last().map_or(0, |(number, _)| number)
    }
}

/// What a model is told of the lines that are gone.
pub fn loss(cut: Cut) -> String {
    let bytes = count(cut.bytes, "byte");
    let what = match cut.lines {
        0 => format!("{bytes} of line {}", cut.next_line),
        lines => format!("{} from {} to {} ({bytes})", count(lines, "line"), cut.next_line - lines, cut.next_line - 1),
    };
    format!(
        "the output was too long to keep, so it was cut: {what} were dropped, and only a narrower command shows them"
    )
}

/// The start and the end of a text that is longer than `limit` bytes, together within that.
pub fn head_and_tail(text: &str, limit: usize) -> (&str, &str) {
    let head = &text[..text.floor_char_boundary(limit / 2)];
    let tail = &text[text.ceil_char_boundary(text.len() - limit / 2)..];
    // Whole lines, where there is more than one.
    let head = head.rsplit_once('\n').map_or(head, |(lines, _)| lines);
    let tail = tail.trim_end().split_once('\n').map_or(tail, |(_, lines)| lines);
    (head, tail)
}
