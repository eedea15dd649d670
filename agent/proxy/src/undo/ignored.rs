//! What the ignore rules of a snapshot match, whatever has become of its `.gitignore` files since.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::git::Git;
use super::snapshot::{Content, Entry, Snapshot, copy_hashed};
use super::store::Store;
use super::tree::{Kind, ancestors, split};

pub fn is_rules(path: &[u8]) -> bool {
    split(path).1 == b".gitignore"
}

/// Those of `paths` that the snapshot would not have listed, had they been there.
pub fn unseen(git: &Git, store: &Store, snapshot: &Snapshot, paths: &[&[u8]]) -> io::Result<HashSet<Vec<u8>>> {
    let mut unseen = HashSet::new();
    if paths.is_empty() {
        return Ok(unseen);
    }
    // Git matches the paths in a copy of the work tree that has nothing but the rules.
    let copy = tempfile::tempdir_in(store.drafts())?;
    let mut unknown = HashSet::new();
    for entry in &snapshot.entries {
        if entry.content == Content::Unsaved && entry.stat.kind == Kind::Folder {
            unknown.insert(entry.path.as_slice());
        } else if is_rules(&entry.path) && entry.stat.kind == Kind::File && !copy_rules(store, entry, copy.path()) {
            unknown.insert(split(&entry.path).0);
        }
    }

    let mut by_repository: BTreeMap<&[u8], Vec<&[u8]>> = BTreeMap::new();
    for path in paths {
        if ancestors(path).chain([&b""[..]]).any(|folder| unknown.contains(folder)) {
            unseen.insert(path.to_vec());
            continue;
        }
        let is_repository = |folder: &&[u8]| snapshot.get(folder).is_some_and(|it| it.content == Content::Repository);
        let (prefix, inside) = path.split_at(ancestors(path).find(is_repository).map_or(0, |folder| folder.len() + 1));
        by_repository.entry(prefix).or_default().push(inside);
    }
    for (prefix, paths) in by_repository {
        let folder = copy.path().join(OsStr::from_bytes(prefix));
        fs::create_dir_all(&folder)?;
        for path in git.untracked(&folder).ignored(&paths)? {
            unseen.insert([prefix, &path].concat());
        }
    }
    Ok(unseen)
}

fn copy_rules(store: &Store, entry: &Entry, copy: &Path) -> bool {
    let Content::Copied(hash) = &entry.content else { return false };
    let write = || {
        fs::create_dir_all(copy.join(OsStr::from_bytes(split(&entry.path).0)))?;
        copy_hashed(File::open(store.object(hash))?, File::create(copy.join(OsStr::from_bytes(&entry.path)))?)
    };
    write().is_ok_and(|written| written == *hash)
}
