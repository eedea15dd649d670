//! The policy's `workspace` as real paths, for one command.

use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use vetsh_base::{dirs, text};
use vetsh_policy::internal::{Files, Workspace};

use crate::files::Disk;

pub struct Bounds {
    pub project: Option<PathBuf>,
    pub writable: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    /// The directory of the project's own caches.
    pub caches: Option<PathBuf>,
    /// Where the records of running commands are.
    pub state: PathBuf,
}

/// With the links followed in as much of it as exists.
pub fn real(path: &Path) -> PathBuf {
    let found = path.ancestors().find_map(|start| Some((start.canonicalize().ok()?, path.strip_prefix(start).ok()?)));
    found.map_or_else(|| path.to_owned(), |(start, rest)| start.iter().chain(rest).collect())
}

impl Bounds {
    /// `None` if there is no home directory to keep our own files in.
    pub fn new(workspace: &Workspace, disk: &Disk, cwd: &str) -> Option<Self> {
        let project = disk.project(Path::new(cwd));
        let (within, home) = (project.as_deref(), disk.home.as_deref());
        let writable: Vec<_> = workspace.writable(within, home).iter().map(|path| real(path)).collect();
        // A stage could turn an entry in the workspace into a link to any other file.
        let place = |path: PathBuf| match writable.iter().any(|root| path.starts_with(root)) {
            true => vec![path],
            false => vec![real(&path), path],
        };
        let readable = workspace.readable(within, home).into_iter().flat_map(place).collect();
        let caches = dirs::cache().map(|all| real(&all).join(cache_name(within.unwrap_or(Path::new("/")))));
        Some(Bounds { state: real(&dirs::state()?).join("workspace"), project, writable, readable, caches })
    }

    pub fn is_writable(&self, path: &Path) -> bool {
        self.writable.iter().chain(&self.caches).any(|root| path.starts_with(root))
    }
}

fn cache_name(project: &Path) -> String {
    let digest = Sha256::digest(project.as_os_str().as_encoded_bytes());
    let hash = text::hex(&digest[..8]);
    let name = project.file_name().unwrap_or_default().to_string_lossy();
    let name: String = name.chars().filter(|c| c.is_ascii_alphanumeric() || "-_".contains(*c)).take(32).collect();
    format!("{name}-{hash}")
}
