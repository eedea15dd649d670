//! Landlock can only grant. So a protected path is left out by granting everything beside the way to it.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use nix::dir::{Dir, Type};
use nix::fcntl::OFlag;
use nix::sys::stat::Mode;
use nix::unistd::{AccessFlags, access};
use vetsh_policy::Policy;
use vetsh_policy::internal::{is_wild, literal_prefix, matches_name, protected_paths};

use crate::dirs;

/// The real paths to leave out. A node with no children is one of them.
#[derive(Default)]
struct Holes(BTreeMap<OsString, Holes>);

impl Holes {
    fn insert(&mut self, path: &Path) {
        let mut node = self;
        for name in path.iter().skip(1) {
            if node.0.get(name).is_some_and(|child| child.0.is_empty()) {
                return;
            }
            node = node.0.entry(name.to_owned()).or_default();
        }
        node.0.clear();
    }

    /// Adds what the patterns match below `folder`, which holds no link. They are sorted, so each name is looked up once.
    fn find(&mut self, folder: &Path, patterns: &[&[&str]]) {
        for group in patterns.chunk_by(|a, b| a.first() == b.first()) {
            let Some(name) = group[0].first() else {
                // What this user cannot open anyway needs no hole.
                if [AccessFlags::R_OK, AccessFlags::X_OK].into_iter().any(|mode| access(folder, mode).is_ok()) {
                    self.insert(folder);
                }
                return;
            };
            let rests: Vec<_> = group.iter().map(|pattern| &pattern[1..]).collect();
            let mut descend = |path: PathBuf| match path.symlink_metadata() {
                Ok(found) if found.is_symlink() => path.canonicalize().iter().for_each(|real| self.find(real, &rests)),
                Ok(_) => self.find(&path, &rests),
                Err(_) => {}
            };
            if is_wild(name) {
                let entries = fs::read_dir(folder).into_iter().flatten().flatten();
                entries
                    .filter(|entry| matches_name(name, &entry.file_name().to_string_lossy()))
                    .for_each(|entry| descend(entry.path()));
            } else {
                descend(folder.join(literal_prefix(name)));
            }
        }
    }

    fn grant_around(
        &self,
        folder: &Path,
        grant: &mut dyn FnMut(BorrowedFd, &OsStr) -> io::Result<()>,
    ) -> io::Result<()> {
        if let Ok(mut entries) =
            Dir::open(folder, OFlag::O_RDONLY | OFlag::O_DIRECTORY | OFlag::O_CLOEXEC, Mode::empty())
        {
            // A link is judged by where it leads.
            let others = entries.iter().flatten().filter(|entry| entry.file_type() != Some(Type::Symlink));
            let names: Vec<_> =
                others.map(|entry| OsStr::from_bytes(entry.file_name().to_bytes()).to_owned()).collect();
            let mut granted = names.iter().filter(|name| *name != "." && *name != ".." && !self.0.contains_key(*name));
            granted.try_for_each(|name| grant(entries.as_fd(), name))?;
        }
        let mut ways = self.0.iter().filter(|(_, below)| !below.0.is_empty());
        ways.try_for_each(|(name, below)| below.grant_around(&folder.join(name), grant))
    }
}

pub fn around_protected(
    policy: &Policy,
    grant: &mut dyn FnMut(BorrowedFd, &OsStr) -> io::Result<()>,
) -> io::Result<()> {
    let (mut fixed, mut in_home) = (Vec::new(), Vec::new());
    for pattern in protected_paths(policy) {
        let names: Vec<_> = pattern.split('/').filter(|name| !name.is_empty() && *name != ".").collect();
        match names[..] {
            ["~", ..] => in_home.push(names[1..].to_vec()),
            // Landlock itself hides the memory and environment of other processes, and /dev is granted by name.
            ["proc" | "dev", ..] => {}
            _ if pattern.starts_with('/') => fixed.push(names),
            _ => {}
        }
    }
    let others = fs::read_dir("/home").into_iter().flatten().flatten().map(|entry| entry.path());
    let mut homes: Vec<_> =
        others.chain(["/root".into()]).chain(dirs::home()).filter_map(|home| home.canonicalize().ok()).collect();
    homes.sort();
    homes.dedup();
    let mut holes = Holes::default();
    holes.insert(Path::new("/dev"));
    for (folders, mut patterns) in [(vec!["/".into()], fixed), (homes, in_home)] {
        patterns.sort_unstable();
        let patterns: Vec<_> = patterns.iter().map(Vec::as_slice).collect();
        folders.iter().for_each(|folder: &PathBuf| holes.find(folder, &patterns));
    }
    holes.grant_around(Path::new("/"), grant)
}
