//! The folder that holds one work tree's checkpoints and their content.
//!
//! A file gets its name only when it is whole, and content is written before the checkpoint that refers to it, so a
//! process may be killed at any moment. The lock is the kernel's, and ends with the process.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};
use jiff::Timestamp;
use sha2::{Digest, Sha256};
use vetsh_base::files::{make_private_folder, private_file};
use vetsh_base::text::hex;

use super::Label;
use super::snapshot::{Hash, Snapshot};

/// The version of the format is in the folder's name, so that two versions of vetsh never read each other's.
const STORES: &str = "undo/v1";
const LOCK: &str = "lock";
/// Holds the path of the work tree.
const WORK_TREE: &str = "work-tree";
const ABANDONED_AFTER: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// A checkpoint starts with a label of this size, which one write can replace.
const LABEL_BYTES: usize = 512;
const MAX_COMMAND_BYTES: usize = 400;

pub struct Store {
    folder: PathBuf,
    lock: File,
    /// The bytes written since the store was opened.
    added: AtomicU64,
}

pub struct Newest {
    pub id: u64,
    pub snapshot: Snapshot,
}

fn folder_for(state: &Path, top: &Path) -> PathBuf {
    state.join(STORES).join(hex(&Sha256::digest(top.as_os_str().as_bytes())[..16]))
}

fn cannot_write(folder: &Path) -> String {
    format!("cannot keep checkpoints in {}; make room or make it writable, or set XDG_STATE_HOME", folder.display())
}

impl Store {
    pub fn exists(state: &Path, top: &Path) -> bool {
        folder_for(state, top).exists()
    }

    /// Waits until no other process has it open.
    pub fn open(state: &Path, top: &Path) -> Result<Store> {
        let folder = folder_for(state, top);
        Store::prepare(folder.clone(), top).with_context(|| cannot_write(&folder))
    }

    fn prepare(folder: PathBuf, top: &Path) -> io::Result<Store> {
        make_private_folder(&folder)?;
        if folder.metadata()?.permissions().mode() & 0o077 != 0 {
            fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
        }
        let lock = private_file().write(true).open(folder.join(LOCK))?;
        lock.lock()?;
        let store = Store { folder, lock, added: AtomicU64::new(0) };
        for part in [store.checkpoints(), store.objects(), store.drafts()] {
            make_private_folder(&part)?;
        }
        if !store.folder.join(WORK_TREE).exists() {
            store.write(&store.folder.join(WORK_TREE), |out| out.write_all(top.as_os_str().as_bytes()))?;
            if let Some(stores) = store.folder.parent() {
                remove_abandoned(stores);
            }
        }
        Ok(store)
    }

    fn checkpoints(&self) -> PathBuf {
        self.folder.join("checkpoints")
    }

    pub fn checkpoint(&self, id: u64) -> PathBuf {
        self.checkpoints().join(id.to_string())
    }

    pub fn objects(&self) -> PathBuf {
        self.folder.join("objects")
    }

    pub fn object(&self, hash: &Hash) -> PathBuf {
        self.objects().join(hex(hash))
    }

    /// For files that are of no use once the store is closed.
    pub fn drafts(&self) -> PathBuf {
        self.folder.join("drafts")
    }

    pub fn cannot_write(&self) -> String {
        cannot_write(&self.folder)
    }

    fn write(&self, path: &Path, fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> io::Result<()> {
        let draft = self.drafts().join("next");
        let file = private_file().write(true).truncate(true).open(&draft)?;
        let mut out = BufWriter::with_capacity(64 * 1024, &file);
        fill(&mut out)?;
        out.flush()?;
        self.added.fetch_add(file.metadata()?.len(), Relaxed);
        fs::rename(draft, path)
    }

    /// Nothing is synced, so a loss of power can leave an object short.
    pub fn has(&self, hash: &Hash, size: u64) -> bool {
        self.object(hash).metadata().is_ok_and(|found| found.len() == size)
    }

    pub fn put(&self, content: &[u8]) -> Result<Hash> {
        let hash = Sha256::digest(content).into();
        if !self.has(&hash, content.len() as u64) {
            self.write(&self.object(&hash), |out| out.write_all(content)).with_context(|| self.cannot_write())?;
        }
        Ok(hash)
    }

    /// The newest first.
    pub fn ids(&self) -> Result<Vec<u64>> {
        let mut ids = Vec::new();
        for file in fs::read_dir(self.checkpoints()).with_context(|| self.cannot_write())? {
            ids.extend(file?.file_name().to_str().and_then(|name| name.parse::<u64>().ok()));
        }
        ids.sort_unstable_by(|a, b| b.cmp(a));
        Ok(ids)
    }

    pub fn load(&self, id: u64) -> Option<Snapshot> {
        Snapshot::decode(fs::read(self.checkpoint(id)).ok()?.get(LABEL_BYTES..)?)
    }

    pub fn newest(&self) -> Option<Newest> {
        let id = *self.ids().ok()?.first()?;
        Some(Newest { id, snapshot: self.load(id)? })
    }

    pub fn label(&self, id: u64) -> Option<Label> {
        let mut bytes = [0; LABEL_BYTES];
        File::open(self.checkpoint(id)).ok()?.read_exact(&mut bytes).ok()?;
        let (time, command) = str::from_utf8(&bytes).ok()?.trim_end_matches('\0').split_once(' ')?;
        Some(Label { id, time: time.parse().ok()?, command: command.to_owned() })
    }

    /// Gives the checkpoint's id, which is that of the newest if they are alike.
    pub fn save(&self, snapshot: &Snapshot, newest: Option<&Newest>, command: &str) -> Result<u64> {
        let kept = &command[..command.floor_char_boundary(MAX_COMMAND_BYTES)];
        let ellipsis = if kept.len() < command.len() { "…" } else { "" };
        let mut label = format!("{:.0} {kept}{ellipsis}", Timestamp::now()).into_bytes();
        label.resize(LABEL_BYTES, 0);

        let id = match newest {
            Some(newest) if newest.snapshot == *snapshot => {
                let file = File::options().write(true).open(self.checkpoint(newest.id));
                file.and_then(|mut file| file.write_all(&label)).with_context(|| self.cannot_write())?;
                return Ok(newest.id);
            }
            Some(newest) if newest.snapshot.is_like(snapshot) => newest.id,
            _ => self.ids()?.first().map_or(1, |last| last + 1),
        };
        let written = self.write(&self.checkpoint(id), |out| {
            out.write_all(&label)?;
            snapshot.encode(out)
        });
        written.with_context(|| self.cannot_write())?;
        Ok(id)
    }

    /// No less than the bytes that the store holds, but for what killed processes left.
    pub fn size(&self) -> u64 {
        let noted = fs::read(self.folder.join("size")).unwrap_or_default();
        noted.try_into().map_or(0, u64::from_le_bytes).saturating_add(self.added.load(Relaxed))
    }

    pub fn set_size(&self, size: u64) -> io::Result<()> {
        self.added.store(0, Relaxed);
        private_file().write(true).open(self.folder.join("size"))?.write_all(&size.to_le_bytes())
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if self.added.load(Relaxed) > 0 {
            // If this fails, the store is only pruned later.
            let _ = self.set_size(self.size());
        }
        // Closing would not do: a child that another thread has forked shares the lock until it runs its program.
        let _ = self.lock.unlock();
    }
}

/// Removes the stores whose work tree is gone, and which have long had no checkpoint. One that resists is left.
fn remove_abandoned(stores: &Path) {
    for store in fs::read_dir(stores).into_iter().flatten().flatten() {
        let _ = remove_if_abandoned(&store.path());
    }
}

fn remove_if_abandoned(store: &Path) -> io::Result<()> {
    let idle = store.join("checkpoints").metadata()?.modified()?.elapsed().unwrap_or_default();
    if idle < ABANDONED_AFTER || Path::new(OsStr::from_bytes(&fs::read(store.join(WORK_TREE))?)).try_exists()? {
        return Ok(());
    }
    let lock = File::open(store.join(LOCK))?;
    lock.try_lock()?;
    fs::remove_dir_all(store)
}
