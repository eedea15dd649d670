//! Which paths a checkpoint covers: what git lists, in the work tree and in each repository inside it.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::Result;

use super::History;
use super::git::Git;
use super::snapshot::{Content, Entry, Snapshot};
use super::tree::{Kind, Stat, Tree, ancestors, shown};

/// Each costs a git process at every checkpoint.
const MAX_REPOSITORIES: usize = 200;
/// For a path that cannot even be looked at.
const UNKNOWN: Stat = Stat { kind: Kind::Special, mode: 0, size: 0, inode: 0, changed: 0, modified: 0 };

/// The newest checkpoint, and what is now at each of its paths.
pub struct Known<'k> {
    pub snapshot: &'k Snapshot,
    pub stats: &'k [Option<Stat>],
}

/// A file or a link, not yet read.
pub struct Found<'k> {
    pub path: Vec<u8>,
    pub stat: Stat,
    pub before: Option<&'k Entry>,
    pub is_nested: bool,
}

#[derive(Default)]
pub struct Listing<'k> {
    pub files: Vec<Found<'k>>,
    /// What needs no reading: folders, and what cannot be saved.
    pub entries: Vec<Entry>,
    pub notes: Vec<String>,
}

pub fn unsaved_note(path: &[u8], reason: &str) -> String {
    format!("`{}` is not saved: {reason}", shown(path))
}

impl<'k> Listing<'k> {
    /// `names` is git's list for the work tree itself.
    pub fn new(history: &History, git: &Git, tree: &mut Tree, known: &Known<'k>, names: &[u8]) -> Result<Listing<'k>> {
        let state = history.state.canonicalize()?;
        let state = state.strip_prefix(&history.top).ok().map(|inside| [inside.as_os_str().as_bytes(), b"/"].concat());
        let mut listing = Listing::default();
        let mut repositories = listing.add(tree, known, b"", names, state.as_deref());
        let mut allowance = MAX_REPOSITORIES;
        while let Some(mut repository) = repositories.pop() {
            let folder = history.top.join(OsStr::from_bytes(&repository.path));
            match nested_names(git, &folder, &mut allowance) {
                Ok(names) => {
                    let prefix = [&repository.path[..], b"/"].concat();
                    repositories.extend(listing.add(tree, known, &prefix, &names, state.as_deref()));
                }
                Err(error) => {
                    listing.notes.push(unsaved_note(&repository.path, &vetsh_base::text::cause(&error)));
                    repository.content = Content::Unsaved;
                }
            }
            listing.entries.push(repository);
        }
        listing.add_folders(tree);
        Ok(listing)
    }

    /// Gives the folders among `names`, which git did not look into.
    fn add(
        &mut self,
        tree: &mut Tree,
        known: &Known<'k>,
        prefix: &[u8],
        names: &[u8],
        own: Option<&[u8]>,
    ) -> Vec<Entry> {
        let mut names: Vec<_> = names.split(|byte| *byte == 0).filter(|name| !name.is_empty()).collect();
        names.sort();
        // A file with a merge conflict is listed for each side.
        names.dedup();
        let mut repositories = Vec::new();
        let old = &known.snapshot.entries;
        let mut at = old.partition_point(|entry| entry.path.as_slice() < prefix);
        for name in &names {
            let path = [prefix, name.strip_suffix(b"/").unwrap_or(name)].concat();
            if own.is_some_and(|own| path.starts_with(own)) {
                continue;
            }
            while old.get(at).is_some_and(|entry| entry.path < path) {
                at += 1;
            }
            let before = old.get(at).filter(|entry| entry.path == path);
            let stat = match before.and_then(|_| known.stats[at]) {
                Some(stat) => Ok(Some(stat)),
                None => tree.stat(&path),
            };
            match stat {
                Ok(None) => {}
                Ok(Some(stat)) => match stat.kind {
                    Kind::File | Kind::Link => {
                        self.files.push(Found { path, stat, before, is_nested: !prefix.is_empty() });
                    }
                    Kind::Folder if has_names_below(&names, name) => {}
                    Kind::Folder => repositories.push(folder_entry(path, stat, Content::Repository)),
                    Kind::Special => self.add_unsaved(path, stat, "it is not a regular file"),
                },
                Err(error) => self.add_unsaved(path, UNKNOWN, &vetsh_base::text::cause(&error)),
            }
        }
        repositories
    }

    fn add_unsaved(&mut self, path: Vec<u8>, stat: Stat, reason: &str) {
        self.notes.push(unsaved_note(&path, reason));
        self.entries.push(Entry { path, stat, is_settled: false, content: Content::Unsaved });
    }

    /// Their modes are saved too, since a private folder may be all that keeps other users from a file.
    fn add_folders(&mut self, tree: &mut Tree) {
        let mut folders = BTreeSet::new();
        let mut last = None;
        for path in self.files.iter().map(|file| &file.path).chain(self.entries.iter().map(|entry| &entry.path)) {
            let parent = ancestors(path).next();
            if parent != last {
                folders.extend(ancestors(path));
                last = parent;
            }
        }
        for entry in &self.entries {
            folders.remove(entry.path.as_slice());
        }
        let mut entries = Vec::new();
        for path in folders {
            if let Ok(Some(stat @ Stat { kind: Kind::Folder, .. })) = tree.stat(path) {
                entries.push(folder_entry(path.to_vec(), stat, Content::Folder));
            }
        }
        self.entries.extend(entries);
    }
}

/// Only the mode is kept, so that ignored files which come and go do not make the checkpoint look new.
fn folder_entry(path: Vec<u8>, stat: Stat, content: Content) -> Entry {
    Entry { path, stat: Stat { kind: Kind::Folder, mode: stat.mode, ..UNKNOWN }, is_settled: false, content }
}

/// So it is when a plain folder has taken the place of a tracked file.
fn has_names_below(sorted: &[&[u8]], folder: &[u8]) -> bool {
    let prefix = [folder, b"/"].concat();
    sorted.get(sorted.partition_point(|name| **name < *prefix)).is_some_and(|name| name.starts_with(&prefix))
}

fn nested_names(git: &Git, folder: &Path, allowance: &mut usize) -> io::Result<Vec<u8>> {
    // A submodule that is not checked out needs no git.
    if folder.read_dir()?.next().is_none() {
        return Ok(Vec::new());
    }
    if *allowance == 0 {
        return Err(io::Error::other("there are too many nested repositories"));
    }
    *allowance -= 1;
    // The files are worth saving even if their repository is broken or gone.
    git.nested(folder).names().or_else(|error| {
        if error.kind() == io::ErrorKind::TimedOut {
            // Planted ones must not keep us waiting one after another.
            *allowance /= 4;
        }
        git.untracked(folder).names()
    })
}
