//! What must be cleared up after a contained command, kept in a file for as long as it runs.
//!
//! The command and its keeper hold a lock on the file. One that nobody holds is left from a `kill -9`, and the next
//! command clears up for it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use vetsh_base::files;

use super::aside;
use crate::identity;

const RUNS: &str = "runs";
/// What a keeper has had to say after its command was over.
const NOTES: &str = "notes";

/// Paths need not be UTF-8.
#[derive(Default, Serialize, Deserialize)]
pub struct Content {
    pub name: String,
    pub swept: Vec<OsString>,
    pub left_out: Vec<OsString>,
    /// What ran later already, before the command.
    pub known: Vec<OsString>,
    /// What settings name, and was missing.
    pub missing: Vec<OsString>,
    /// The empty directories that stand in for missing ones, each after its parent.
    pub placeholders: Vec<OsString>,
}

pub struct Record {
    state: PathBuf,
    pub file: File,
    content: Content,
}

/// Placeholders are made and removed under this lock, since removing one would drop another command's mount.
fn lock(state: &Path) -> io::Result<File> {
    let directory = File::open(state)?;
    directory.lock()?;
    Ok(directory)
}

fn read(mut file: &File) -> Option<Content> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).ok()?;
    serde_json::from_slice(&bytes).ok()
}

fn all(state: &Path) -> impl Iterator<Item = (PathBuf, File)> {
    let entries = fs::read_dir(state.join(RUNS)).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.path(), File::open(entry.path()).ok()?)))
}

fn placeholders_in_use(state: &Path) -> BTreeSet<OsString> {
    all(state).filter_map(|(_, file)| read(&file)).flat_map(|content| content.placeholders).collect()
}

/// Whether some contained process may be running.
pub fn is_any_open(state: &Path) -> bool {
    all(state).any(|(_, file)| file.try_lock_shared().is_err())
}

/// Clears up for the commands that were killed, and gives what there is to say of them and of earlier ones.
pub fn close_abandoned(state: &Path) -> Vec<String> {
    let mut abandoned = Vec::new();
    if all(state).next().is_some()
        && let Ok(_lock) = lock(state)
    {
        for (path, file) in all(state).filter(|(_, file)| file.try_lock().is_ok()) {
            match read(&file) {
                Some(content) => abandoned.push(Record { state: state.into(), file, content }),
                // It was never finished, so nothing was made or run.
                None => drop(fs::remove_file(path)),
            }
        }
    }
    let mut notes: Vec<_> = abandoned.iter().flat_map(Record::close).collect();
    if let Ok(earlier) = fs::read_to_string(state.join(NOTES)) {
        let _ = fs::remove_file(state.join(NOTES));
        notes.extend(earlier.lines().map(str::to_owned));
    }
    notes.into_iter().map(|note| format!("after an earlier command, {note}")).collect()
}

/// For a keeper whose command has gone.
pub fn close_for_next_command(state: &Path, file: File) {
    let Some(content) = read(&file) else { return };
    let notes = Record { state: state.into(), file, content }.close();
    if !notes.is_empty() {
        let opened = files::private_file().append(true).open(state.join(NOTES));
        let _ = opened.and_then(|mut file| file.write_all((notes.join("\n") + "\n").as_bytes()));
    }
}

impl Record {
    /// Makes each of the `wanted` directories that is missing. They are given each after its parent.
    pub fn open(state: &Path, mut content: Content, wanted: &[PathBuf]) -> io::Result<Record> {
        files::make_private_folder(&state.join(RUNS))?;
        let _lock = lock(state)?;
        let in_use = placeholders_in_use(state);
        let needs_one = |path: &&PathBuf| in_use.contains(path.as_os_str()) || path.symlink_metadata().is_err();
        content.placeholders = wanted.iter().filter(needs_one).map(|path| path.into()).collect();
        content.name = identity::new_id();
        let mut file = files::private_file().read(true).write(true).open(state.join(RUNS).join(&content.name))?;
        file.lock()?;
        file.write_all(&serde_json::to_vec(&content)?)?;
        for path in content.placeholders.iter().map(Path::new).filter(|path| is_real(path.parent())) {
            // If it still cannot be made, no stage can make it either.
            in_parent(path, |path| fs::create_dir(path));
        }
        Ok(Record { state: state.into(), file, content })
    }

    pub fn sweep(&self) -> Vec<String> {
        let paths = |list: &[OsString]| list.iter().map(PathBuf::from).collect::<Vec<_>>();
        let Content { swept, left_out, known, .. } = &self.content;
        [self.sweep_named(), aside::sweep(&paths(swept), &paths(left_out), &paths(known).into_iter().collect())]
            .concat()
    }

    /// The quick part of that.
    pub fn sweep_named(&self) -> Vec<String> {
        let appeared = self.content.missing.iter().map(Path::new).filter(|path| path.symlink_metadata().is_ok());
        let placed = appeared.filter_map(|path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)));
        // A stage's link may have led anywhere.
        let roots: Vec<_> = self.content.swept.iter().map(PathBuf::from).collect();
        aside::set_all_aside(placed.filter(|path| roots.iter().any(|root| path.starts_with(root))).collect(), &roots)
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &Path> {
        self.content.placeholders.iter().map(Path::new)
    }

    /// For when no process of the command is left.
    pub fn close(&self) -> Vec<String> {
        let notes = self.sweep();
        let Ok(_lock) = lock(&self.state) else { return notes };
        let own = self.state.join(RUNS).join(&self.content.name);
        let others = all(&self.state).filter(|(path, _)| *path != own).filter_map(|(_, file)| read(&file));
        let in_use: BTreeSet<_> = others.flat_map(|content| content.placeholders).collect();
        for path in self.content.placeholders.iter().rev().filter(|path| !in_use.contains(*path)) {
            // One that someone has put a file in stays.
            in_parent(Path::new(path), |path| fs::remove_dir(path));
        }
        let _ = fs::remove_file(own);
        notes
    }
}

/// A stage can take the owner's rights from a directory, and give them back.
fn in_parent(path: &Path, change: impl Fn(&Path) -> io::Result<()>) {
    let is_refused = change(path).is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied);
    if is_refused && path.parent().is_some_and(aside::open_up) {
        let _ = change(path);
    }
}

fn is_real(directory: Option<&Path>) -> bool {
    directory.is_some_and(|directory| directory.canonicalize().is_ok_and(|real| real == directory))
}
