//! Files that run later, outside the sandbox: Git's, agents' and editors' settings, and shells' start-up files.

use std::path::Path;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use crate::word_list::words_of_file;

const LIST: &str = include_str!("../../lists/runs-later.txt");

/// Whether the entry `name` of the directory `parent` is one.
pub fn runs_later(parent: &str, name: &str) -> bool {
    static NAMES: OnceLock<FxHashSet<&str>> = OnceLock::new();
    let names = NAMES.get_or_init(|| words_of_file(LIST).collect());
    // Some file systems ignore letter case.
    let is_listed = |text: &str| {
        names.contains(text) || text.bytes().any(|it| it.is_ascii_uppercase()) && names.contains(&*text.to_lowercase())
    };
    is_listed(name) || parent.starts_with('.') && is_listed(&format!("{parent}/{name}"))
}

/// An agent keeps whole checkouts here, among its settings.
pub const CHECKOUTS: &str = ".claude/worktrees";

/// The first name in a relative path that is one.
pub fn first_in(path: &Path) -> Option<&str> {
    let mut parent = "";
    let mut names = path.iter().filter_map(|name| name.to_str()).peekable();
    while let Some(name) = names.next() {
        let leads_to_checkouts = CHECKOUTS.split_once('/') == names.peek().map(|next| (name, *next));
        if runs_later(parent, name) && !leads_to_checkouts {
            return Some(name);
        }
        parent = name;
    }
    None
}
