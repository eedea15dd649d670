//! What the targets for the database clients share. A query is only ever judged.

use std::sync::LazyLock;

use vetsh_policy::internal::quote;
use vetsh_policy::{Context, Decision, Policy, ReachList};

static POLICY: LazyLock<Policy> =
    LazyLock::new(|| Policy::builder().reach(ReachList::Hosts, "localhost").build().unwrap());

pub struct Client {
    /// The command, up to its query's flag.
    pub command: &'static str,
    pub flag: &'static str,
    /// Each does more than read, whatever complete query comes before it.
    pub endings: &'static [&'static str],
    /// With none of these characters, a query has no string or comment, nor a command of the client's own.
    pub covers: &'static str,
    /// No read then has one of these words.
    pub changes: &'static [&'static str],
}

impl Client {
    pub fn check(&self, text: &str) {
        for way in [self.flag, "<<<"] {
            let is_allowed = |text: &str| {
                let command = format!("{} {way} {}", self.command, quote(text));
                POLICY.check(&command, &Context::default()).decision() == Decision::Allow
            };
            // sqlite3 takes such a word for a flag.
            if text.starts_with('-') && way.is_empty() || !is_allowed(text) {
                continue;
            }
            // A reader that has lost its place takes the ending for part of a string or a comment.
            let ending = self.endings[text.len() % self.endings.len()];
            assert!(!is_allowed(&format!("{text}{ending}")), "it missed {ending:?}");
            if !text.contains(|c| self.covers.contains(c)) {
                let code = text.to_ascii_lowercase().replace([' ', '\t', '\n'], " ");
                assert!(!self.changes.iter().any(|change| code.contains(change)), "it missed a change");
            }
        }
    }
}
