//! Keeps the stores within their limits.

use std::collections::HashSet;
use std::ffi::OsString;
use std::{fs, io};

use anyhow::{Context, Result};

use super::Limits;
use super::snapshot::Content;
use super::store::Store;

/// Pruning reads every checkpoint, so it goes down to three quarters of the limits and is then not needed for a while.
pub fn prune(store: &Store, limits: &Limits) -> Result<()> {
    let ids = store.ids()?;
    if ids.len() <= limits.checkpoints && store.size() <= limits.store_bytes {
        return Ok(());
    }
    keep_newest(store, &ids, limits.checkpoints * 3 / 4, limits.store_bytes / 4 * 3)
        .with_context(|| store.cannot_write())
}

fn keep_newest(store: &Store, ids: &[u64], max_count: usize, max_bytes: u64) -> io::Result<()> {
    let mut needed = HashSet::new();
    let mut size = 0;
    let mut kept = 0;
    for id in ids.iter().take(max_count) {
        let mut more = HashSet::new();
        let mut more_bytes = store.checkpoint(*id).metadata()?.len();
        for entry in store.load(*id).unwrap_or_default().entries {
            if let Content::Copied(hash) = entry.content
                && !needed.contains(&hash)
                && more.insert(hash)
            {
                more_bytes += entry.stat.size;
            }
        }
        if kept > 0 && size + more_bytes > max_bytes {
            break;
        }
        needed.extend(more);
        size += more_bytes;
        kept += 1;
    }

    // Checkpoints go first, so that none is ever without its content.
    for id in &ids[kept..] {
        fs::remove_file(store.checkpoint(*id))?;
    }
    let needed: HashSet<OsString> = needed.iter().map(|hash| vetsh_base::text::hex(hash).into()).collect();
    for object in fs::read_dir(store.objects())? {
        let object = object?;
        if !needed.contains(&object.file_name()) {
            fs::remove_file(object.path())?;
        }
    }
    fs::remove_dir_all(store.drafts())?;
    store.set_size(size)
}
