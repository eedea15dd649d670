//! The head and tail of a stream, as text for a model.

use std::collections::VecDeque;

use vetsh_base::text::count;

use crate::relay::{self, Progress, Stream};
use crate::report::Cut;

pub struct Capture {
    half: usize,
    head: Vec<u8>,
    tail: VecDeque<u8>,
    bytes: usize,
    lines: usize,
    /// All of it also goes, as this stream, to an agent that follows the command.
    relayed_as: Option<Stream>,
}

fn lines(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

impl Capture {
    /// Keeps at most `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Capture { half: limit / 2, head: Vec::new(), tail: VecDeque::new(), bytes: 0, lines: 0, relayed_as: None }
    }

    pub fn relayed(limit: usize, stream: Stream) -> Self {
        Capture { relayed_as: Some(stream), ..Capture::new(limit) }
    }

    /// One whose `push` panics.
    #[cfg(test)]
    pub(super) fn broken() -> Self {
        Capture { head: vec![0], ..Capture::new(0) }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        if let Some(stream) = self.relayed_as {
            relay::send(Progress::Printed(stream, bytes));
        }
        self.bytes += bytes.len();
        self.lines += lines(bytes);
        let (head, rest) = bytes.split_at(bytes.len().min(self.half - self.head.len()));
        self.head.extend(head);
        self.tail.extend(&rest[rest.len().saturating_sub(self.half)..]);
        self.tail.drain(..self.tail.len().saturating_sub(self.half));
    }

    /// How many were pushed, kept or not.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn is_empty(&self) -> bool {
        self.bytes == 0
    }

    pub fn is_cut(&self) -> bool {
        self.bytes > self.head.len() + self.tail.len()
    }

    /// With what was cut from it, unless it is binary.
    pub fn text(&self) -> (String, Option<Cut>) {
        let tail: Vec<_> = self.tail.iter().copied().collect();
        let kept = [&self.head[..], &tail].concat();
        if is_binary(&kept) {
            let size = count(self.bytes, "byte");
            return (
                format!("[vetsh: {size} of binary data; look at it with `file`, `strings` or `xxd | head`]\n"),
                None,
            );
        }
        if !self.is_cut() {
            return (printable(&kept), None);
        }
        let line_end = memchr::memrchr(b'\n', &self.head).filter(|at| *at >= self.half / 2);
        let line_start = memchr::memchr(b'\n', &tail).filter(|at| *at < self.half / 2);
        // Cut between lines where that loses little, and otherwise between characters.
        let head = match line_end {
            Some(at) => &self.head[..=at],
            None => without_broken_end(&self.head),
        };
        let tail = match line_start {
            Some(at) => &tail[at + 1..],
            None => without_broken_start(&tail),
        };
        let cut = Cut {
            bytes: self.bytes - head.len() - tail.len(),
            lines: self.lines - lines(head) - lines(tail),
            next_line: self.lines - lines(tail) + 1,
        };
        let line_break = if line_end.is_some() { "" } else { "\n" };
        (format!("{}{line_break}{}\n{}", printable(head), cut.note(), printable(tail)), Some(cut))
    }
}

pub fn without_broken_end(bytes: &[u8]) -> &[u8] {
    let broken = bytes[bytes.len().saturating_sub(4)..].utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
    &bytes[..bytes.len() - broken]
}

fn without_broken_start(bytes: &[u8]) -> &[u8] {
    let is_inside_character = |byte: &&u8| **byte & 0xc0 == 0x80;
    &bytes[bytes.iter().take(3).take_while(is_inside_character).count()..]
}

/// A few NULs, as in `find -print0`, or bytes of another encoding, do not make text binary.
fn is_binary(bytes: &[u8]) -> bool {
    let invalid: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    let control = bytes.iter().filter(|byte| byte.is_ascii_control() && !b"\n\r\t\x1b".contains(byte)).count();
    bytes.len() >= 64 && (invalid + control) * 10 > bytes.len() * 3
}

fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace('\0', "\u{2400}")
}

#[cfg(test)]
mod tests {
    use super::Capture;

    fn captured(limit: usize, bytes: &[u8]) -> String {
        let mut capture = Capture::new(limit);
        for chunk in bytes.chunks(7) {
            capture.push(chunk);
        }
        capture.text().0
    }

    #[test]
    fn output_that_fits_is_whole_even_where_a_character_spans_head_and_tail() {
        assert_eq!(captured(10, "日本語".as_bytes()), "日本語");
    }

    #[test]
    fn a_cut_never_falls_inside_a_character() {
        for limit in 12..40 {
            let text = captured(limit, "語".repeat(100).as_bytes());
            assert!(text.starts_with("語語") && text.ends_with("語語") && !text.contains('\u{fffd}'), "{text}");
        }
    }

    #[test]
    fn bad_bytes_are_replaced_and_binary_data_is_summarised() {
        assert_eq!(captured(100, b"caf\xe9\0ok"), "caf\u{fffd}\u{2400}ok");
        assert!(captured(100, &[0, 159, 1, 200].repeat(500)).starts_with("[vetsh: 2000 bytes of binary data"));
    }

    #[test]
    fn the_note_counts_what_was_cut() {
        let lines: String = (10..100).map(|number| format!("{number}\n")).collect();
        let text = captured(16, lines.as_bytes());
        assert!(
            text.starts_with("10\n11\n[vetsh: cut 258 bytes (86 lines) here") && text.ends_with("]\n98\n99\n"),
            "{text}"
        );
    }
}
