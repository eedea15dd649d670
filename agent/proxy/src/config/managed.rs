//! The policy that a machine's administrator sets for all of its users.

use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::{Context, Result};

/// No variable or flag moves it.
pub const FILE: &str = "/etc/vetsh/managed.yaml";

pub enum Managed {
    Absent,
    Trusted,
    /// With why anyone could have written it.
    Ignored(&'static str),
}

pub fn state() -> Result<Managed> {
    match Path::new(FILE).symlink_metadata() {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Managed::Absent),
        _ => Ok(distrust(Path::new(FILE))?.map_or(Managed::Trusted, Managed::Ignored)),
    }
}

/// Why a file cannot be taken for the administrator's, if there is a reason.
pub fn distrust(file: &Path) -> Result<Option<&'static str>> {
    let found = file.metadata().with_context(|| format!("cannot read {}", file.display()))?;
    // In a user namespace, root has another number. A user must not shed the policy by entering one.
    let is_roots = found.uid() == 0 || Path::new("/").metadata().is_ok_and(|top| top.uid() == found.uid());
    Ok(match (is_roots, found.mode() & 0o022) {
        (false, _) => Some("root does not own it"),
        (true, 0) => None,
        (true, _) => Some("others than root can write it"),
    })
}
