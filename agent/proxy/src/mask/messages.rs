//! Masks our own messages about a command.
//!
//! A message may quote a secret argument without the flag that marks it, so the command's secrets are found first. It
//! may also have cut a long word short with `…`, in which case what could be the start of a secret goes too.

use std::cell::OnceCell;
use std::cmp::Reverse;

use vetsh_policy::file::Secret;

use super::stream::Stream;
use super::text::Found;
use super::{Masker, SECRET};

/// For the messages about one command, which is searched at most once.
pub struct MessageMasker<'m> {
    masker: &'m Masker,
    command: &'m str,
    secrets: OnceCell<Vec<Found>>,
}

impl Masker {
    pub fn for_messages_about<'m>(&'m self, command: &'m str) -> MessageMasker<'m> {
        MessageMasker { masker: self, command, secrets: OnceCell::new() }
    }
}

impl MessageMasker<'_> {
    pub fn mask(&self, message: &str) -> String {
        if message.is_empty() {
            return String::new();
        }
        let mut masked = Vec::new();
        let mut pieces = message.split('…').peekable();
        while let Some(piece) = pieces.next() {
            let is_last = pieces.peek().is_none();
            self.masker.stream().feed(self.without_secrets(piece, is_last).as_bytes(), is_last, &mut masked);
            if !is_last {
                masked.extend("…".bytes());
            }
        }
        String::from_utf8_lossy(&masked).into_owned()
    }

    /// The longest first.
    fn secrets(&self) -> &[Found] {
        self.secrets.get_or_init(|| {
            let mut secrets = Stream::new(self.masker, true).secrets(self.command.as_bytes());
            secrets.retain(|found| found.secret.len() >= Secret::MIN_BYTES);
            secrets.sort_by_key(|found| Reverse(found.secret.len()));
            secrets
        })
    }

    fn without_secrets(&self, mut text: &str, is_whole: bool) -> String {
        let secrets = self.secrets();
        let mut masked = String::new();
        while let Some(next) = text.chars().next() {
            if let Some(found) = secrets.iter().find(|found| text.as_bytes().starts_with(&found.secret)) {
                masked += &self.masker.placeholder(found.label.unwrap_or(SECRET), &found.secret);
                text = &text[text.ceil_char_boundary(found.secret.len())..];
            } else if !is_whole && secrets.iter().any(|found| found.secret.starts_with(text.as_bytes())) {
                break;
            } else {
                masked.push(next);
                text = &text[next.len_utf8()..];
            }
        }
        masked
    }
}
