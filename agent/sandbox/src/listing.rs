//! A directory's listing, where it can stand in for asking after each name.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// The names of all entries, in lower case since some file systems ignore it. `None` if there are too many to gain by,
/// or if a name that is missing from them might still open something.
pub fn names_in(directory: &Path) -> Option<BTreeSet<String>> {
    const MOST: usize = 200;
    if !lists_every_entry(directory) {
        return None;
    }
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(directory).ok()? {
        let name = entry.ok()?.file_name().into_string().ok()?;
        if !name.is_ascii() || names.len() == MOST {
            return None;
        }
        names.insert(name.to_ascii_lowercase());
    }
    Some(names)
}

/// Other file systems open names that they do not list, such as `.zfs`, `.snapshot` and what is mounted on demand.
#[cfg(target_os = "linux")]
fn lists_every_entry(directory: &Path) -> bool {
    use nix::sys::statfs::{BTRFS_SUPER_MAGIC, EXT4_SUPER_MAGIC, OVERLAYFS_SUPER_MAGIC, TMPFS_MAGIC, statfs};
    let plain = [BTRFS_SUPER_MAGIC, EXT4_SUPER_MAGIC, OVERLAYFS_SUPER_MAGIC, TMPFS_MAGIC];
    statfs(directory).is_ok_and(|found| plain.contains(&found.filesystem_type()))
}

#[cfg(not(target_os = "linux"))]
fn lists_every_entry(_directory: &Path) -> bool {
    false
}
