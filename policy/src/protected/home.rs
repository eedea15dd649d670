//! Hidden entries of the home directory. Programs keep their logins there, and any list of those would lag behind them.

use super::matching::{HOMES, below_roots, reaches, split};
use crate::path::{Anchor, Location, Part};
use crate::word_list::words_of_file;

const HARMLESS: &str = include_str!("../../lists/harmless-in-home.txt");

/// The hidden entries that hold no login, each from the home directory.
pub fn harmless_in_home() -> impl Iterator<Item = &'static str> {
    words_of_file(HARMLESS)
}

/// If the location is in a hidden entry that is not known to be harmless: how many of its parts lead to that entry.
pub(crate) fn hidden_entry(location: &Location, home: Option<&str>) -> Option<usize> {
    let parts = &*location.parts;
    parts.iter().find(|part| is_hidden(part))?;
    let is_guarded = |inside: &&[Part]| inside.first().is_some_and(is_hidden) && !is_harmless(inside);
    let mut insides = Vec::new();
    if location.anchor == Anchor::Home && location.ups == 0 {
        insides.push(parts);
    }
    if location.is_near_root() {
        for view in below_roots(parts) {
            for folder in HOMES.into_iter().chain(home) {
                if reaches(view, split(folder), false) {
                    insides.extend(view.get(split(folder).count()..));
                }
            }
        }
    }
    // A home directory can itself lie in a hidden entry of another.
    let own = home.filter(|home| reaches(parts, split(home), false)).map_or(0, |home| split(home).count());
    insides.retain(|inside| parts.len() - inside.len() >= own);
    insides.into_iter().find(is_guarded).map(|inside| parts.len() - inside.len() + 1)
}

fn is_hidden(part: &Part) -> bool {
    part.text.starts_with('.') || part.wild && part.text.starts_with("\\.")
}

fn is_harmless(inside: &[Part]) -> bool {
    let is_below = |entry: &str| {
        let mut parts = inside.iter();
        split(entry).all(|name| parts.next().is_some_and(|part| part.text == name))
    };
    harmless_in_home().any(is_below)
}
