//! Private directories for temporary files.
//!
//! A contained stage may be able to write /tmp, as the same user. So once one has run, ours go in one directory there,
//! which no sandbox shows.

use std::fs::{DirBuilder, Permissions};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::PathBuf;
use std::{env, io};

use nix::unistd::geteuid;
use tempfile::TempDir;

fn parent() -> PathBuf {
    env::temp_dir().join(format!("vetsh-{}", geteuid()))
}

/// Another user may have taken the name.
fn own_parent() -> Option<PathBuf> {
    let parent = parent();
    let metadata = parent.symlink_metadata().ok()?;
    (metadata.is_dir() && metadata.uid() == geteuid().as_raw() && metadata.mode() & 0o077 == 0).then_some(parent)
}

/// Gives the real path of that directory.
pub fn make_parent() -> Option<PathBuf> {
    let _ = DirBuilder::new().mode(0o700).create(parent());
    own_parent()?.canonicalize().ok()
}

pub fn private_directory(prefix: &str) -> io::Result<TempDir> {
    let parent = own_parent().unwrap_or_else(env::temp_dir);
    tempfile::Builder::new().prefix(prefix).permissions(Permissions::from_mode(0o700)).tempdir_in(parent)
}
