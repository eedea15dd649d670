//! Checkpoints of a Git work tree, and the way back to one.
//!
//! This runs outside the sandbox, on files that a contained program wrote and may still be changing. So `git` is asked
//! only for names and for objects, which needs no filter, and every file is read and written through `tree`, which
//! follows no link. `scan` makes a `snapshot` for the `store`; `plan` compares two, and `restore` acts on that.

mod git;
mod ignored;
mod listing;
mod plan;
mod prune;
mod restore;
mod scan;
mod snapshot;
mod store;
#[cfg(test)]
mod tests;
mod tree;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use jiff::Timestamp;
use vetsh_base::dirs;

use plan::Plan;
use scan::Trust;
use store::Store;

const MIB: u64 = 1024 * 1024;
const MAX_NOTES: usize = 10;

#[derive(Debug)]
pub struct Checkpoint {
    pub id: u64,
    /// A line for each thing that could not be saved.
    pub notes: Vec<String>,
}

/// A checkpoint as it is listed.
#[derive(Debug)]
pub struct Label {
    pub id: u64,
    pub time: Timestamp,
    /// The last one that started from these files.
    pub command: String,
}

#[derive(Debug)]
pub struct Undone {
    pub target: Label,
    /// The checkpoint of the files as the undo found them, if it had anything to change.
    pub way_back: Option<u64>,
    pub restored: Vec<String>,
    pub removed: Vec<String>,
    /// A line for each path that is still not as it was, with the reason.
    pub left: Vec<String>,
}

struct Limits {
    file_bytes: u64,
    checkpoint_bytes: u64,
    store_bytes: u64,
    checkpoints: usize,
    /// Up to this many changed files are copied without asking whether Git has them, which would take longer.
    files_copied_unasked: usize,
    /// How long git may stay silent.
    patience: Duration,
}

const LIMITS: Limits = Limits {
    file_bytes: 100 * MIB,
    checkpoint_bytes: 512 * MIB,
    store_bytes: 2048 * MIB,
    checkpoints: 64,
    files_copied_unasked: 200,
    patience: Duration::from_secs(20),
};

/// Saves the files of the work tree as they are before `command`, which must be masked already.
pub fn checkpoint(work_tree: &Path, command: &str) -> Result<Checkpoint> {
    History::of(work_tree)?.checkpoint(command)
}

/// The checkpoints of one work tree.
pub struct History {
    top: PathBuf,
    /// Where vetsh keeps its state, which is never saved or restored, even if it is inside the work tree.
    state: PathBuf,
    limits: Limits,
}

impl History {
    pub fn of(work_tree: &Path) -> Result<History> {
        let state = dirs::state().context("there is no place for checkpoints; set HOME or XDG_STATE_HOME")?;
        History::kept_in(state, work_tree)
    }

    pub fn kept_in(state: PathBuf, work_tree: &Path) -> Result<History> {
        let top = work_tree.canonicalize().with_context(|| format!("cannot find {}", work_tree.display()))?;
        Ok(History { top, state, limits: LIMITS })
    }

    pub fn checkpoint(&self, command: &str) -> Result<Checkpoint> {
        let store = Store::open(&self.state, &self.top)?;
        let scanned = scan::scan(self, &store, Trust::Recent)?;
        let id = store.save(&scanned.snapshot, scanned.newest.as_ref(), command)?;
        prune::prune(&store, &self.limits)?;
        let mut notes = scanned.notes;
        if notes.len() > MAX_NOTES {
            let more = notes.split_off(MAX_NOTES - 1).len();
            notes.push(format!("{more} more paths are not saved"));
        }
        Ok(Checkpoint { id, notes })
    }

    /// The newest first.
    pub fn list(&self) -> Result<Vec<Label>> {
        if !Store::exists(&self.state, &self.top) {
            return Ok(Vec::new());
        }
        let store = Store::open(&self.state, &self.top)?;
        Ok(store.ids()?.into_iter().filter_map(|id| store.label(id)).collect())
    }

    /// Goes back to the checkpoint `id`, or else to the newest that differs from the files. `None` if it does not differ.
    pub fn undo(&self, id: Option<u64>) -> Result<Option<Undone>> {
        let store = Store::open(&self.state, &self.top)?;
        let mut ids = store.ids()?;
        if let Some(id) = id {
            if !ids.contains(&id) {
                bail!("there is no checkpoint {id}; `vetsh undo --list` shows them");
            }
            ids = vec![id];
        }
        let now = scan::scan(self, &store, Trust::Nothing)?;
        for id in ids {
            let (Some(label), Some(target)) = (store.label(id), store.load(id)) else {
                bail!("checkpoint {id} is damaged; name another from `vetsh undo --list`");
            };
            let plan = Plan::new(self, &store, &now.snapshot, &target)?;
            if !plan.differs {
                continue;
            }
            let mut undone =
                Undone { target: label, way_back: None, restored: Vec::new(), removed: Vec::new(), left: Vec::new() };
            if plan.has_work() {
                undone.way_back = Some(store.save(&now.snapshot, now.newest.as_ref(), &format!("vetsh undo {id}"))?);
            }
            restore::restore(self, &store, plan, &mut undone)?;
            return Ok(Some(undone));
        }
        Ok(None)
    }
}
