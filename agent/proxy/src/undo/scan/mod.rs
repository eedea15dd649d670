//! Takes a snapshot of the work tree, reading only the files that have changed since the newest checkpoint.

mod borrow;

use std::io::{self, Read};
use std::path::Path;
use std::thread;

use anyhow::{Context, Result};
use jiff::Timestamp;
use vetsh_base::text::cause;

use super::git::Git;
use super::listing::{Found, Known, Listing, unsaved_note};
use super::snapshot::{Content, Entry, Snapshot, copy_hashed};
use super::store::{Newest, Store};
use super::tree::{Kind, SECOND, Stat, Tree};
use super::{History, Limits, MIB};

/// Git may drop a blob that HEAD no longer has, though as a rule only after weeks.
const VERIFY_EVERY: i64 = 60 * 60 * SECOND;
const MAX_THREADS: usize = 4;
const MIN_PATHS_PER_THREAD: usize = 2000;

/// How far to believe that the content to which the newest checkpoint refers is still there.
#[derive(PartialEq)]
pub enum Trust {
    Recent,
    Nothing,
}

pub struct Scanned {
    pub snapshot: Snapshot,
    pub newest: Option<Newest>,
    pub notes: Vec<String>,
}

pub fn scan(history: &History, store: &Store, trust: Trust) -> Result<Scanned> {
    let started = Timestamp::now().as_nanosecond() as i64;
    let git = Git::new(history, store);
    let mut tree = Tree::open(&history.top)?;

    // Most paths are those of last time, so they are looked at while git makes its list.
    let (names, newest, stats) = thread::scope(|scope| {
        let names = scope.spawn(|| git.names());
        let newest = store.newest();
        let stats = stat_all(&history.top, newest.as_ref().map_or(&[], |newest| &newest.snapshot.entries));
        (names.join().expect("listing does not panic"), newest, stats)
    });
    let names =
        names.with_context(|| format!("cannot list the files of {} for a checkpoint", history.top.display()))?;
    let nothing = Snapshot::default();
    let known = Known { snapshot: newest.as_ref().map_or(&nothing, |newest| &newest.snapshot), stats: &stats };
    let Listing { files, entries, notes } = Listing::new(history, &git, &mut tree, &known, &names)?;

    let age = started.saturating_sub(known.snapshot.verified);
    let verifies = trust == Trust::Nothing || !(0..VERIFY_EVERY).contains(&age);
    let verified = if verifies { started } else { known.snapshot.verified };
    let mut scan = Scan { store, limits: &history.limits, tree, started, verifies, entries, notes };
    let files = scan.reuse(files);
    let files = borrow::borrow(&mut scan, &git, files);
    scan.copy(files)?;

    let Scan { mut entries, notes, .. } = scan;
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    entries.dedup_by(|a, b| a.path == b.path);
    Ok(Scanned { snapshot: Snapshot { verified, entries }, newest, notes })
}

/// What is now at the path of each entry. A large tree is shared out among threads.
fn stat_all(top: &Path, entries: &[Entry]) -> Vec<Option<Stat>> {
    let stat_some = |entries: &[Entry]| -> Vec<_> {
        let mut tree = Tree::open(top).ok();
        entries.iter().map(|entry| tree.as_mut()?.stat(&entry.path).ok()?).collect()
    };
    let mut shares = entries.chunks(entries.len().div_ceil(MAX_THREADS).max(MIN_PATHS_PER_THREAD));
    let own = shares.next().unwrap_or_default();
    thread::scope(|scope| {
        let others: Vec<_> = shares.map(|share| scope.spawn(move || stat_some(share))).collect();
        let mut stats = stat_some(own);
        for other in others {
            stats.extend(other.join().expect("looking does not panic"));
        }
        stats
    })
}

struct Scan<'s> {
    store: &'s Store,
    limits: &'s Limits,
    tree: Tree,
    started: i64,
    verifies: bool,
    entries: Vec<Entry>,
    notes: Vec<String>,
}

impl<'k> Found<'k> {
    /// What it held last time, if it cannot have changed.
    pub fn unchanged(&self) -> Option<&'k Content> {
        self.before.filter(|before| before.is_settled && before.stat == self.stat).map(|before| &before.content)
    }
}

impl Scan<'_> {
    fn add(&mut self, file: Found, content: Content) {
        // A second write within one tick of the file system's clock leaves the times as they were.
        let tick = if file.stat.changed % SECOND == 0 { 2 * SECOND } else { SECOND / 20 };
        let is_settled = file.stat.changed < self.started - tick;
        self.entries.push(Entry { path: file.path, stat: file.stat, is_settled, content });
    }

    fn add_unsaved(&mut self, file: Found, reason: &str) {
        self.notes.push(unsaved_note(&file.path, reason));
        self.add(file, Content::Unsaved);
    }

    fn add_unreadable(&mut self, file: Found, error: &io::Error) {
        if error.kind() != io::ErrorKind::NotFound {
            self.add_unsaved(file, &cause(error));
        }
    }

    /// Adds the links, and the files that still match their blob. Gives the rest.
    fn reuse<'k>(&mut self, files: Vec<Found<'k>>) -> Vec<Found<'k>> {
        let mut rest = Vec::new();
        self.entries.reserve(files.len());
        for file in files {
            if file.stat.kind == Kind::Link {
                match self.tree.read_link(&file.path) {
                    Ok(target) => self.add(file, Content::Link(target)),
                    Err(error) => self.add_unreadable(file, &error),
                }
            } else if let Some(before @ Entry { content: Content::Borrowed { .. }, .. }) = file.before
                && !self.verifies
                && (file.unchanged().is_some() || holds_same(&mut self.tree, &file.path, before))
            {
                self.add(file, before.content.clone());
            } else {
                rest.push(file);
            }
        }
        rest
    }

    /// If not all fit, the work tree's own files come before those of nested repositories, and small before large.
    fn copy(&mut self, mut files: Vec<Found>) -> Result<()> {
        let mut room = self.limits.checkpoint_bytes;
        if files.iter().fold(0, |sum: u64, file| sum.saturating_add(file.stat.size)) > room {
            files.sort_by_key(|file| (file.is_nested, file.stat.size));
        }
        for mut file in files {
            if file.stat.size > self.limits.file_bytes {
                self.add_unsaved(file, &format!("it is larger than {} MiB", self.limits.file_bytes / MIB));
                continue;
            }
            if file.stat.size > room {
                self.add_unsaved(file, &format!("a checkpoint holds {} MiB", self.limits.checkpoint_bytes / MIB));
                continue;
            }
            room -= file.stat.size;
            if let Some(Content::Copied(hash)) = file.unchanged()
                && (!self.verifies || self.store.has(hash, file.stat.size))
            {
                self.add(file, Content::Copied(*hash));
                continue;
            }
            match self.read(&file.path) {
                Ok((bytes, stat)) => {
                    file.stat = stat;
                    let hash = self.store.put(&bytes)?;
                    self.add(file, Content::Copied(hash));
                }
                Err(error) => self.add_unreadable(file, &error),
            }
        }
        Ok(())
    }

    /// The stat is from before the read, so that a write during it shows next time.
    fn read(&mut self, path: &[u8]) -> io::Result<(Vec<u8>, Stat)> {
        let (file, stat) = self.tree.open_file(path)?;
        if stat.size > self.limits.file_bytes {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(stat.size as usize);
        file.take(stat.size).read_to_end(&mut bytes)?;
        Ok((bytes, stat))
    }
}

/// Whether the file at `path` has the content of `entry`.
pub fn holds_same(tree: &mut Tree, path: &[u8], entry: &Entry) -> bool {
    let Ok((file, stat)) = tree.open_file(path) else { return false };
    stat.size == entry.stat.size
        && copy_hashed(file.take(stat.size), io::sink()).is_ok_and(|hash| entry.hash() == Some(&hash))
}
