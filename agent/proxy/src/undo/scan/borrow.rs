//! Spares the store the files that HEAD has.
//!
//! A file counts only if its bytes are the blob's. One that Git converts, for line endings or through a filter such as
//! LFS, differs, and is copied like uncommitted work. So no setting or attribute needs to be understood, or believed.

use std::io::{self, Read};

use super::Scan;
use crate::undo::MIB;
use crate::undo::git::{Blobs, Git};
use crate::undo::ignored::is_rules;
use crate::undo::listing::Found;
use crate::undo::snapshot::{Content, Hash, copy_hashed};

const MAX_BYTES_COPIED_UNASKED: u64 = 16 * MIB;

/// Adds those of `files` that Git has, and gives the rest. If git fails, as before the first commit, it has none.
pub(super) fn borrow<'k>(scan: &mut Scan, git: &Git, files: Vec<Found<'k>>) -> Vec<Found<'k>> {
    // A nested repository can be deleted along with its files, and an undo reads the ignore rules from the store.
    let is_candidate = |file: &Found| {
        let is_due = match file.unchanged() {
            None => true,
            Some(Content::Copied(_)) => false,
            Some(_) => scan.verifies,
        };
        is_due && !file.is_nested && !is_rules(&file.path)
    };
    let (candidates, mut rest): (Vec<_>, Vec<_>) = files.into_iter().partition(is_candidate);
    let bytes = candidates.iter().fold(0, |sum: u64, file| sum.saturating_add(file.stat.size));
    let is_worth_asking = candidates.len() > scan.limits.files_copied_unasked || bytes > MAX_BYTES_COPIED_UNASKED;
    let mut committed = if is_worth_asking { git.committed().unwrap_or_default() } else { Default::default() };

    let mut to_compare = Vec::new();
    for file in candidates {
        match (committed.remove(&file.path), file.unchanged()) {
            (Some(blob), Some(content @ Content::Borrowed { blob: before, .. })) if blob == *before => {
                scan.add(file, content.clone());
            }
            (Some(blob), _) => to_compare.push((file, blob)),
            (None, _) => rest.push(file),
        }
    }
    if to_compare.is_empty() {
        return rest;
    }
    let mut blobs = git.blobs(to_compare.iter().map(|(_, blob)| blob.as_str())).ok();
    for (file, blob) in to_compare {
        match blobs.as_mut().and_then(|blobs| common_hash(scan, blobs, &file)) {
            Some(hash) => scan.add(file, Content::Borrowed { hash, blob }),
            None => rest.push(file),
        }
    }
    rest
}

/// The hash of the file, if the next blob is the same.
fn common_hash(scan: &mut Scan, blobs: &mut Blobs, file: &Found) -> Option<Hash> {
    let (size, blob) = blobs.advance().ok()??;
    let (opened, stat) = scan.tree.open_file(&file.path).ok()?;
    if stat != file.stat || stat.size != size {
        return None;
    }
    let hash = copy_hashed(opened.take(size), io::sink()).ok()?;
    (copy_hashed(blob, io::sink()).ok()? == hash).then_some(hash)
}
