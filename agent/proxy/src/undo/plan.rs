//! What it takes to get from the files as they are to a checkpoint.

use anyhow::{Context, Result};

use super::History;
use super::git::Git;
use super::ignored::{is_rules, unseen};
use super::scan::holds_same;
use super::snapshot::{Content, Entry, Snapshot};
use super::store::Store;
use super::tree::{Kind, Stat, Tree, shown};

pub struct Write<'p> {
    pub entry: &'p Entry,
    /// The saved file or link whose place it takes.
    pub replaces: Option<Stat>,
}

pub struct Plan<'p> {
    pub target: &'p Snapshot,
    pub remove: Vec<&'p Entry>,
    /// Those that are missing, or have another mode.
    pub folders: Vec<&'p Entry>,
    pub write: Vec<Write<'p>>,
    pub left: Vec<String>,
    /// It can be true with nothing to do, so that a loss which cannot be mended does not send an undo further back.
    pub differs: bool,
}

pub fn left_note(path: &[u8], reason: &str) -> String {
    format!("`{}` is left as it is: {reason}", shown(path))
}

impl<'p> Plan<'p> {
    pub fn new(history: &History, store: &Store, now: &'p Snapshot, target: &'p Snapshot) -> Result<Plan<'p>> {
        let mut plan = Plan {
            target,
            remove: Vec::new(),
            folders: Vec::new(),
            write: Vec::new(),
            left: Vec::new(),
            differs: false,
        };
        plan.add_removals(&Git::new(history, store), store, now).context("cannot tell which files were ignored")?;
        let mut tree = Tree::open(&history.top)?;
        for entry in &target.entries {
            let present = now.get(&entry.path);
            if entry.content == Content::Unsaved {
                plan.add_unsaved(&mut tree, entry);
            } else if present.is_some_and(|present| present.is_like(entry)) {
                continue;
            } else if entry.is_folder() {
                let found = tree.stat(&entry.path).ok().flatten();
                if !found.is_some_and(|found| found.kind == Kind::Folder && found.mode == entry.stat.mode) {
                    plan.folders.push(entry);
                }
            } else {
                plan.add_file(&mut tree, entry, present);
            }
        }
        plan.differs |= plan.has_work();
        Ok(plan)
    }

    pub fn has_work(&self) -> bool {
        !self.remove.is_empty() || !self.folders.is_empty() || !self.write.is_empty()
    }

    fn add_removals(&mut self, git: &Git, store: &Store, now: &'p Snapshot) -> std::io::Result<()> {
        let mut made = Vec::new();
        for entry in &now.entries {
            if entry.stat.kind == Kind::Folder {
                continue;
            }
            match self.target.get(&entry.path) {
                None => made.push(entry),
                Some(before) if before.is_folder() && entry.content != Content::Unsaved => self.remove.push(entry),
                Some(_) => {}
            }
        }
        // A file that the checkpoint lacks is not new if it was ignored then.
        let paths: Vec<_> = made.iter().map(|entry| entry.path.as_slice()).collect();
        let mut ignored = unseen(git, store, self.target, &paths)?;
        // Rules are listed even if they ignore themselves, as those of a tool's cache do.
        let rules: Vec<_> = paths.into_iter().filter(|path| is_rules(path)).collect();
        ignored.extend(unseen(git, store, now, &rules)?);
        for entry in made {
            if ignored.contains(&entry.path) {
                continue;
            }
            if entry.content == Content::Unsaved {
                self.leave(entry, "it is new, but cannot be saved");
            } else {
                self.remove.push(entry);
            }
        }
        Ok(())
    }

    fn add_unsaved(&mut self, tree: &mut Tree, entry: &Entry) {
        match tree.stat(&entry.path) {
            Ok(None) => self.leave(entry, "it is gone, and the checkpoint could not save it"),
            // A log that is too large to save may never stop changing, so this alone makes no difference.
            Ok(Some(found)) if found.kind == Kind::File && found != entry.stat => {
                self.left.push(left_note(&entry.path, "the checkpoint could not save it"));
            }
            _ => {}
        }
    }

    fn add_file(&mut self, tree: &mut Tree, entry: &'p Entry, present: Option<&Entry>) {
        if let Some(present) = present
            && !present.is_folder()
            && present.content != Content::Unsaved
        {
            return self.write.push(Write { entry, replaces: Some(present.stat) });
        }
        match tree.stat(&entry.path) {
            Ok(Some(found)) if found.kind != Kind::Folder => {
                let is_same = match &entry.content {
                    Content::Link(target) => tree.read_link(&entry.path).is_ok_and(|found| found == *target),
                    _ => found.kind == Kind::File && holds_same(tree, &entry.path, entry),
                };
                if !is_same {
                    self.leave(entry, if present.is_some() { "it cannot be saved" } else { "it is ignored now" });
                }
            }
            _ => self.write.push(Write { entry, replaces: None }),
        }
    }

    fn leave(&mut self, entry: &Entry, reason: &str) {
        self.left.push(left_note(&entry.path, reason));
        self.differs = true;
    }
}
