//! Carries out a plan. A path that fails is reported, and does not stop the others.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};

use anyhow::Result;
use vetsh_base::text::cause;

use super::git::{Blobs, Git};
use super::plan::{Plan, Write, left_note};
use super::snapshot::{Content, Entry, copy_hashed};
use super::store::Store;
use super::tree::{Kind, Tree, ancestors, ensure_saved, shown};
use super::{History, Undone};

pub fn restore(history: &History, store: &Store, plan: Plan, undone: &mut Undone) -> Result<()> {
    let mut tree = Tree::open(&history.top)?;
    let borrowed = plan.write.iter().filter_map(|write| match &write.entry.content {
        Content::Borrowed { blob, .. } => Some(blob.as_str()),
        _ => None,
    });
    let mut blobs = Git::new(history, store).blobs(borrowed)?;
    let read_only = open_up(&mut tree, &plan);
    let mut left = plan.left;
    let mut succeeded = |entry: &Entry, result: io::Result<()>| {
        result.inspect_err(|error| left.push(left_note(&entry.path, &cause(error)))).is_ok()
    };

    let mut emptied = BTreeSet::new();
    for entry in &plan.remove {
        if succeeded(entry, remove(&mut tree, entry)) {
            undone.removed.push(shown(&entry.path));
            emptied.extend(ancestors(&entry.path));
        }
    }
    for folder in emptied.into_iter().rev() {
        if !plan.target.get(folder).is_some_and(Entry::is_folder) {
            // It stays if it holds anything else.
            let _ = tree.remove_empty_folder(folder);
        }
    }

    let mut folders = Vec::new();
    for folder in plan.folders {
        if is_folder(&mut tree, &folder.path) {
            undone.restored.push(format!("{}/", shown(&folder.path)));
            folders.push(folder);
        } else if succeeded(folder, tree.make_folder(&folder.path)) {
            folders.push(folder);
        }
    }
    for write in &plan.write {
        if succeeded(write.entry, put(&mut tree, store, &mut blobs, write)) {
            undone.restored.push(shown(&write.entry.path));
        }
    }
    for (path, mode) in read_only.into_iter().rev() {
        // It may have been removed since.
        let _ = tree.set_folder_mode(path, mode);
    }
    for folder in folders.into_iter().rev() {
        succeeded(folder, tree.set_folder_mode(&folder.path, folder.stat.mode));
    }
    undone.left = left;
    Ok(())
}

/// Makes the folders in the plan's way writable, and gives those that were not, with their modes.
fn open_up<'p>(tree: &mut Tree, plan: &Plan<'p>) -> Vec<(&'p [u8], u16)> {
    let mut folders = BTreeSet::new();
    for entry in plan.write.iter().map(|write| &write.entry).chain(&plan.remove).chain(&plan.folders) {
        folders.extend(ancestors(&entry.path));
    }
    let mut opened = Vec::new();
    for path in folders {
        if let Ok(Some(found)) = tree.stat(path)
            && found.kind == Kind::Folder
            && found.mode & 0o700 != 0o700
            && tree.set_folder_mode(path, found.mode | 0o700).is_ok()
        {
            opened.push((path, found.mode));
        }
    }
    opened
}

fn is_folder(tree: &mut Tree, path: &[u8]) -> bool {
    tree.stat(path).ok().flatten().is_some_and(|found| found.kind == Kind::Folder)
}

fn remove(tree: &mut Tree, entry: &Entry) -> io::Result<()> {
    let Some(found) = tree.stat(&entry.path)? else { return Ok(()) };
    ensure_saved(found, Some(entry.stat))?;
    tree.remove_file(&entry.path)
}

fn put(tree: &mut Tree, store: &Store, blobs: &mut Blobs, write: &Write) -> io::Result<()> {
    let Write { entry, replaces } = write;
    // The blob is taken before anything can fail, so that the next file gets its own.
    let mut content: Box<dyn Read> = match &entry.content {
        Content::Borrowed { .. } => match blobs.advance()? {
            Some((_, blob)) => Box::new(blob),
            None => return Err(io::Error::other("Git no longer has its content")),
        },
        Content::Copied(hash) => Box::new(File::open(store.object(hash)).map_err(|_| damaged())?),
        _ => Box::new(io::empty()),
    };
    if is_folder(tree, &entry.path) {
        tree.remove_empty_folder(&entry.path)?;
    }
    if let Content::Link(target) = &entry.content {
        return tree.put_link(&entry.path, target, *replaces);
    }
    tree.put_file(&entry.path, entry.stat.mode, *replaces, |file| {
        if entry.hash() == Some(&copy_hashed(&mut content, file)?) { Ok(()) } else { Err(damaged()) }
    })
}

fn damaged() -> io::Error {
    io::Error::other("its saved content is damaged")
}
