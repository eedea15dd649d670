//! One walk through a writable directory, for what a stage must not read and what it must not write.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use nix::unistd::geteuid;
use vetsh_policy::Policy;
use vetsh_policy::internal::{CHECKOUTS, is_protected, may_be_protected, may_hold_protected, runs_later};

use crate::files::git;

/// These are large, and hold other people's published files or what a build made. What the walk finds elsewhere is
/// pinned in its place, so it cannot be moved into one.
const SKIPPED: [&str; 12] = [
    "node_modules",
    "site-packages",
    "__pycache__",
    ".mypy_cache",
    ".ruff_cache",
    ".pnpm-store",
    ".gradle",
    ".next",
    ".tox",
    ".venv",
    "target",
    ".terraform",
];

const ENVIRONMENT: [&str; 7] = ["pyvenv.cfg", "bin", "include", "lib", "lib64", "share", ".gitignore"];

/// How much is looked at in a directory that everyone shares, such as /tmp, from the top down.
const MAX_SHARED_ENTRIES: usize = 2000;

#[derive(Default)]
pub struct Findings {
    /// Files, and links, with a protected name.
    pub protected: Vec<PathBuf>,
    /// What runs later outside the sandbox.
    pub later: Vec<PathBuf>,
    /// The links in such settings, which may lead to a writable file.
    pub links: Vec<PathBuf>,
    /// Directories of ours that cannot be listed, and so may hold anything.
    pub closed: Vec<PathBuf>,
}

pub struct Scan<'s> {
    /// With none, protected names are not looked for.
    pub policy: Option<&'s Policy>,
    pub home: Option<&'s str>,
    /// Directories that have a walk of their own, or need none.
    pub left_out: &'s [PathBuf],
}

struct Pending {
    path: PathBuf,
    /// Its path ends as some protected path starts, as with `.aws`.
    is_suspect: bool,
    is_in_settings: bool,
}

pub fn is_shared(directory: &Path) -> bool {
    const STICKY: u32 = 0o1000;
    // A stage can change the mode of a directory of the user's, but not what is above it.
    let is_system_place = directory.iter().count() <= 3 && directory.ends_with("tmp");
    is_system_place && directory.metadata().is_ok_and(|it| it.mode() & STICKY != 0)
}

impl Scan<'_> {
    pub fn walk(&self, root: &Path, found: &mut Findings) {
        let mut entries_left = if is_shared(root) { MAX_SHARED_ENTRIES } else { usize::MAX };
        let is_suspect = self.may_hold_protected(root);
        let mut pending = VecDeque::from([Pending { path: root.to_owned(), is_suspect, is_in_settings: false }]);
        let first_found = found.later.len();
        while let Some(directory) = pending.pop_front().filter(|_| entries_left > 0) {
            match open(&directory.path) {
                Ok(entries) => {
                    let counted = entries.flatten().take(entries_left).inspect(|_| entries_left -= 1);
                    self.look_through(&directory, counted, &mut pending, found);
                }
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied && is_ours(&directory.path) => {
                    found.closed.push(directory.path);
                }
                Err(_) => {}
            }
        }
        // Git goes into a submodule wherever it is, a skipped directory too.
        let mut next = first_found;
        while let Some(entry) = found.later.get(next).filter(|_| !is_shared(root)) {
            next += 1;
            let top = entry.parent().filter(|_| entry.ends_with(".git"));
            for submodule in top.map(git::submodules_of).unwrap_or_default() {
                let dot_git = submodule.join(".git");
                if dot_git.symlink_metadata().is_ok() && !found.later.contains(&dot_git) {
                    found.later.push(dot_git);
                }
            }
        }
    }

    fn is_suspect(&self, name: &str) -> bool {
        self.policy.is_some_and(|policy| may_be_protected(policy, name))
    }

    fn may_hold_protected(&self, directory: &Path) -> bool {
        self.policy.is_some_and(|policy| may_hold_protected(policy, &directory.to_string_lossy()))
    }

    fn look_through(
        &self,
        directory: &Pending,
        entries: impl Iterator<Item = fs::DirEntry>,
        pending: &mut VecDeque<Pending>,
        found: &mut Findings,
    ) {
        let parent = directory.path.file_name().and_then(OsStr::to_str).unwrap_or_default();
        for entry in entries {
            let (name, Ok(kind)) = (entry.file_name(), entry.file_type()) else { continue };
            let path = || directory.path.join(&name);
            let name = name.to_string_lossy();
            // A Python environment is often called `.env`.
            if parent == ".env" && ENVIRONMENT.contains(&&*name) {
                continue;
            }
            let is_suspect = directory.is_suspect || self.is_suspect(&name);
            // Through a link, `.github/hooks` could be a directory of any name.
            let is_later = runs_later(parent, &name)
                || name == ".github" && kind.is_symlink()
                || name == "HEAD" && is_bare_repository(&directory.path);
            if is_later {
                found.later.push(if name == "HEAD" { directory.path.clone() } else { path() });
            }
            if directory.is_in_settings && kind.is_symlink() {
                found.links.push(path());
            }
            if !kind.is_dir() {
                let is_secret = |policy| is_protected(policy, &path().to_string_lossy(), self.home);
                if is_suspect && self.policy.is_some_and(is_secret) {
                    found.protected.push(path());
                }
            } else if name != ".git" && !SKIPPED.contains(&&*name) {
                let path = path();
                // Settings are read-only as a whole, so only protected names matter in them.
                let is_needed = !is_later || self.policy.is_some() || CHECKOUTS.starts_with(&*name);
                if is_needed && !self.left_out.contains(&path) {
                    let is_in_settings = (is_later || directory.is_in_settings) && !path.ends_with(CHECKOUTS);
                    let is_suspect = is_suspect && self.may_hold_protected(&path);
                    pending.push_back(Pending { path, is_suspect, is_in_settings });
                }
            }
        }
    }
}

/// One that can be listed but not entered hides what is below it too.
fn open(directory: &Path) -> io::Result<fs::ReadDir> {
    fs::read_dir(directory.join("."))
}

fn is_ours(directory: &Path) -> bool {
    directory.symlink_metadata().is_ok_and(|it| it.uid() == geteuid().as_raw())
}

/// Git takes such a directory for a repository, whatever its name, and heeds its configuration.
fn is_bare_repository(directory: &Path) -> bool {
    let has = |name| directory.join(name).symlink_metadata().is_ok();
    has("commondir") || has("objects") && has("refs")
}
