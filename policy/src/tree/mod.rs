//! Finds the protected files in a tree, and which of them a program would open.
//!
//! The scan has a fixed skip list, and never heeds `.gitignore`: an ignored file is just where secrets are kept.

mod filters;
mod find;

use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(crate) use filters::is_skipped;
pub(crate) use find::FindAction;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::{EntryKind, Files};
use crate::limits::MAX_TREE_ENTRIES;
use crate::path::Location;
use crate::protected::{Protected, hidden_entry};

/// These are large, and hold other people's published files or none that can be read as text.
const SKIPPED: [&str; 6] = [".git", "node_modules", "site-packages", "__pycache__", ".mypy_cache", ".pnpm-store"];

/// A protected file or directory that a tree holds, or leads to.
pub(crate) struct Hit {
    /// From the tree's root.
    pub path: PathBuf,
    pub real: PathBuf,
    /// It is reached only by following a symbolic link.
    pub is_linked: bool,
}

/// The scans of one command, so that each tree is looked through once.
#[derive(Default)]
pub(crate) struct Scans {
    /// By root, and whether links are followed.
    done: FxHashMap<(PathBuf, bool), Option<Rc<[Hit]>>>,
    seen: Seen,
}

/// What the scans share.
#[derive(Default)]
struct Seen {
    entries: usize,
    /// By work tree.
    tracked: FxHashMap<PathBuf, FxHashSet<PathBuf>>,
}

/// What a scan works with.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'s> {
    pub files: &'s dyn Files,
    pub protected: &'s Protected,
    pub home: Option<&'s str>,
}

/// A directory that is still to be listed.
struct Pending {
    path: PathBuf,
    real: PathBuf,
    is_linked: bool,
    /// A name above it is the start of some protected path, as `.aws` is.
    is_suspect: bool,
}

impl Scans {
    /// Counts entries that another search has looked at, and gives the total.
    pub fn count(&mut self, entries: usize) -> usize {
        self.seen.entries += entries;
        self.seen.entries
    }

    /// `None` if the tree is too large to look through. One that does not exist holds nothing.
    pub fn hits(&mut self, scanner: Scanner, root: &Path, follows_links: bool) -> Option<Rc<[Hit]>> {
        let Some(root) = scanner.files.resolve(root) else { return Some(Rc::new([])) };
        let scan = |(root, _): &(PathBuf, bool)| scanner.scan(root, follows_links, &mut self.seen).map(Rc::from);
        self.done.entry((root, follows_links)).or_insert_with_key(scan).clone()
    }
}

impl Scanner<'_> {
    fn scan(self, root: &Path, follows_links: bool, seen: &mut Seen) -> Option<Vec<Hit>> {
        let mut hits = Vec::new();
        let is_suspect = root.iter().any(|name| self.protected.may_start_with(&name.to_string_lossy()));
        let mut pending = vec![Pending { path: PathBuf::new(), real: root.to_owned(), is_linked: false, is_suspect }];
        let mut followed = FxHashSet::default();
        while let Some(directory) = pending.pop() {
            let Some(entries) = self.files.entries(&directory.real) else { continue };
            seen.entries += entries.len();
            if seen.entries > MAX_TREE_ENTRIES {
                return None;
            }
            // A Python environment is often called `.env`.
            if entries.iter().any(|entry| entry.name == "pyvenv.cfg") && directory.real.ends_with(".env") {
                continue;
            }
            for entry in entries {
                let name = entry.name.to_string_lossy();
                let is_suspect = directory.is_suspect || self.protected.may_start_with(&name);
                let paths = || (directory.path.join(&entry.name), directory.real.join(&entry.name));
                match entry.kind {
                    EntryKind::File if is_suspect => {
                        let (path, real) = paths();
                        if self.reaches(&real, false) {
                            hits.push(Hit { path, real, is_linked: directory.is_linked });
                        }
                    }
                    EntryKind::Directory if !SKIPPED.contains(&&*name) => {
                        let (path, real) = paths();
                        pending.push(Pending { path, real, is_linked: directory.is_linked, is_suspect });
                    }
                    EntryKind::Link if follows_links => {
                        let (path, link) = paths();
                        let Some(real) = self.files.resolve(&link) else { continue };
                        if is_suspect && self.reaches(&link, false) || self.is_guarded_target(&real, root) {
                            hits.push(Hit { path, real, is_linked: true });
                        } else if followed.insert(real.clone()) {
                            pending.push(Pending { path, real, is_linked: true, is_suspect });
                        }
                    }
                    EntryKind::File | EntryKind::Directory | EntryKind::Link => {}
                }
            }
        }
        self.drop_tracked(&mut hits, root, seen);
        for real in self.link_targets() {
            if let Ok(path) = real.strip_prefix(root) {
                hits.push(Hit { path: path.to_owned(), real: real.clone(), is_linked: false });
            }
        }
        hits.sort_by(|a, b| a.path.cmp(&b.path));
        Some(hits)
    }

    fn reaches(self, path: &Path, recursive: bool) -> bool {
        self.protected.reached(&Location::new("", &path.to_string_lossy(), false), recursive, self.home).is_some()
    }

    pub fn is_above_protected(self, path: &Path) -> bool {
        self.reaches(path, true) && !self.reaches(path, false)
    }

    pub fn is_directory(self, path: &Path) -> bool {
        self.files.entries(path).is_some()
    }

    fn link_targets(&self) -> &[PathBuf] {
        self.files.link_targets(&mut self.protected.patterns())
    }

    /// Whether a link leads to something protected, or to a directory above that.
    fn is_guarded_target(self, real: &Path, root: &Path) -> bool {
        let is_hidden_in_home =
            || hidden_entry(&Location::new("", &real.to_string_lossy(), false), self.home).is_some();
        self.reaches(real, true)
            || !real.starts_with(root) && is_hidden_in_home()
            || self.link_targets().iter().any(|target| real.starts_with(target) || target.starts_with(real))
    }

    /// A tracked file is as public as its repository, and is left to masking.
    fn drop_tracked(self, hits: &mut Vec<Hit>, root: &Path, seen: &mut Seen) {
        hits.retain(|hit| {
            let Some(top) = self.files.work_tree(&hit.real).filter(|_| hit.real.starts_with(root)) else { return true };
            let list = |top: &PathBuf| self.files.tracked(top).into_iter().collect();
            !seen.tracked.entry(top).or_insert_with_key(list).contains(&hit.real)
        });
    }
}
