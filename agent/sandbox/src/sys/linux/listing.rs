//! Whether a directory's listing can be believed.

use std::path::Path;

use nix::sys::statfs::{self, BTRFS_SUPER_MAGIC, EXT4_SUPER_MAGIC, OVERLAYFS_SUPER_MAGIC, TMPFS_MAGIC};

/// Other file systems open names that they do not list, such as `.zfs`, `.snapshot` and what is mounted on demand.
pub fn lists_every_entry(directory: &Path) -> bool {
    let plain = [BTRFS_SUPER_MAGIC, EXT4_SUPER_MAGIC, OVERLAYFS_SUPER_MAGIC, TMPFS_MAGIC];
    statfs::statfs(directory).is_ok_and(|found| plain.contains(&found.filesystem_type()))
}
