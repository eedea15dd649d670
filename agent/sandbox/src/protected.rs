//! Finds the protected paths that exist, and lists everything else.
//!
//! Landlock can only grant. To leave out `/home/ann/.ssh`, we grant each entry of `/` but `home`, each entry of `/home`
//! but `ann`, and each entry of `/home/ann` but `.ssh`.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::{OsStr, OsString};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use nix::dir::{Dir, Type};
use nix::fcntl::OFlag;
use nix::sys::stat::Mode;
use nix::unistd::{AccessFlags, access};
use vetsh_base::dirs;
use vetsh_policy::internal::{has_syntax, is_wild, literal_prefix, matches_name};

use crate::listing::names_in;

/// For more names than this, listing their directory costs less than asking for each.
const MOST_LOOKUPS: usize = 30;

/// Is called with a directory, and the name of an entry in it.
type Visit<'v> = dyn FnMut(BorrowedFd, &OsStr) -> io::Result<()> + 'v;

/// A tree of real paths, starting at `/`. Its leaves are protected.
#[derive(Default)]
pub struct Protected {
    children: BTreeMap<OsString, Protected>,
}

/// The search for the paths that some patterns match.
#[derive(Default)]
struct Search {
    found: Vec<PathBuf>,
    /// Those of them that a symbolic link led to.
    behind_links: Vec<PathBuf>,
}

/// Where the protected paths that have a fixed place really are.
pub struct ProtectedPlaces {
    pub all: Vec<PathBuf>,
    /// Those under another name: `~/.aws` may be a link into a directory of dotfiles, and so may the files in it.
    pub link_targets: Vec<PathBuf>,
}

pub fn protected_places(patterns: &mut dyn Iterator<Item = &str>) -> ProtectedPlaces {
    /// Some of these directories hold thousands of logs, so only the entries nearest the top are looked at.
    const MOST_ENTRIES: usize = 500;
    let Search { found, mut behind_links } = Search::for_patterns(patterns);
    let mut directories = VecDeque::from(found.clone());
    let mut entries_left = MOST_ENTRIES;
    while let Some(directory) = directories.pop_front().filter(|_| entries_left > 0) {
        for entry in fs::read_dir(directory).into_iter().flatten().flatten().take(MOST_ENTRIES / 5) {
            entries_left = entries_left.saturating_sub(1);
            match entry.file_type() {
                Ok(kind) if kind.is_symlink() => {
                    behind_links.extend(entry.path().canonicalize().ok().filter(|real| real.is_file()));
                }
                Ok(kind) if kind.is_dir() => directories.push_back(entry.path()),
                _ => {}
            }
        }
    }
    // A history that is linked to /dev/null keeps no secret there.
    behind_links.retain(|real| !real.starts_with("/dev"));
    ProtectedPlaces { all: found, link_targets: behind_links }
}

impl Search {
    /// Finds those that have a fixed place. A name such as `.env`, which could be anywhere, is left to the engine.
    fn for_patterns(patterns: &mut dyn Iterator<Item = &str>) -> Self {
        let (mut absolute, mut in_home) = (Vec::new(), Vec::new());
        for pattern in patterns {
            let names: Vec<_> = pattern.split('/').filter(|name| !name.is_empty() && *name != ".").collect();
            match names[..] {
                ["~", ..] => in_home.push(names[1..].to_vec()),
                // Landlock itself hides the memory and environment of other processes, and /dev is granted by name.
                ["proc" | "dev", ..] => {}
                _ if pattern.starts_with('/') => absolute.push(names),
                _ => {}
            }
        }
        let mut search = Search::default();
        search.add_matches(Path::new("/"), &sorted(&absolute), false);
        let in_home = sorted(&in_home);
        for home in home_directories() {
            search.add_matches(&home, &in_home, false);
        }
        search
    }

    /// Adds what the patterns match below a real path. They are sorted, so that each name is looked up once.
    fn add_matches(&mut self, path: &Path, patterns: &[&[&str]], is_linked: bool) {
        let groups = || patterns.chunk_by(|a, b| a.first() == b.first());
        // A home directory has few of the many names that are looked for, and one listing shows which.
        let listed = if groups().count() > MOST_LOOKUPS { names_in(path) } else { None };
        for group in groups() {
            let Some(name) = group[0].first() else {
                // What this user cannot open anyway need not be left out.
                if access(path, AccessFlags::R_OK).is_ok() || access(path, AccessFlags::X_OK).is_ok() {
                    self.found.push(path.to_owned());
                    self.behind_links.extend(is_linked.then(|| path.to_owned()));
                }
                return;
            };
            let is_plain = name.is_ascii() && *name != ".." && !has_syntax(name);
            if is_plain && listed.as_ref().is_some_and(|listed| !listed.contains(&name.to_ascii_lowercase())) {
                continue;
            }
            let rests: Vec<_> = group.iter().map(|pattern| &pattern[1..]).collect();
            if !is_wild(name) {
                self.descend(&path.join(literal_prefix(name)), &rests, is_linked);
                continue;
            }
            let Ok(entries) = fs::read_dir(path) else { continue };
            for entry in entries.flatten() {
                if matches_name(name, &entry.file_name().to_string_lossy()) {
                    self.descend(&entry.path(), &rests, is_linked);
                }
            }
        }
    }

    /// As [`Search::add_matches`], where the path may be missing or end in a link.
    fn descend(&mut self, path: &Path, patterns: &[&[&str]], is_linked: bool) {
        let Ok(metadata) = path.symlink_metadata() else { return };
        if !metadata.is_symlink() {
            self.add_matches(path, patterns, is_linked);
        } else if let Ok(real) = path.canonicalize() {
            self.add_matches(&real, patterns, true);
        }
    }
}

impl Protected {
    /// What the patterns match, and the real paths in `withheld`.
    pub fn find(patterns: &mut dyn Iterator<Item = &str>, withheld: &[PathBuf]) -> Self {
        let mut protected = Protected::default();
        protected.insert(Path::new("/dev"));
        for path in Search::for_patterns(patterns).found.iter().chain(withheld) {
            protected.insert(path);
        }
        protected
    }

    fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    fn insert(&mut self, path: &Path) {
        let mut node = self;
        for name in path.iter().skip(1) {
            if node.children.get(name).is_some_and(Protected::is_leaf) {
                return;
            }
            node = node.children.entry(name.to_owned()).or_default();
        }
        node.children.clear();
    }

    /// Visits each largest tree that holds no protected path.
    #[cfg_attr(any(not(target_os = "linux"), vetsh_portable), expect(dead_code, reason = "only Linux enforces it"))]
    pub fn visit_the_rest(&self, visit: &mut Visit) -> io::Result<()> {
        self.visit_below(Path::new("/"), visit)
    }

    fn visit_below(&self, path: &Path, visit: &mut Visit) -> io::Result<()> {
        let flags = OFlag::O_RDONLY | OFlag::O_DIRECTORY | OFlag::O_CLOEXEC;
        if let Ok(mut directory) = Dir::open(path, flags, Mode::empty()) {
            let mut names = Vec::new();
            for entry in directory.iter().flatten() {
                let name = OsStr::from_bytes(entry.file_name().to_bytes());
                // A link is judged by where it leads.
                let is_link = entry.file_type() == Some(Type::Symlink);
                if !is_link && name != "." && name != ".." && !self.children.contains_key(name) {
                    names.push(name.to_owned());
                }
            }
            for name in names {
                visit(directory.as_fd(), &name)?;
            }
        }
        for (name, child) in &self.children {
            if !child.is_leaf() {
                child.visit_below(&path.join(name), visit)?;
            }
        }
        Ok(())
    }
}

fn sorted<'p>(patterns: &'p [Vec<&'p str>]) -> Vec<&'p [&'p str]> {
    let mut patterns: Vec<_> = patterns.iter().map(Vec::as_slice).collect();
    patterns.sort_unstable();
    patterns
}

/// The real paths of every user's home, since root could read them all.
fn home_directories() -> Vec<PathBuf> {
    let mut named = vec![PathBuf::from("/root")];
    if let Some(own) = dirs::home() {
        named.push(own);
    }
    if let Ok(entries) = fs::read_dir("/home") {
        named.extend(entries.flatten().map(|entry| entry.path()));
    }
    let mut homes: Vec<_> = named.iter().filter_map(|home| home.canonicalize().ok()).collect();
    homes.sort();
    homes.dedup();
    homes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_finds_what_single_lookups_find() {
        let scratch = tempfile::tempdir().unwrap();
        let top = scratch.path().canonicalize().unwrap();
        let mut names: Vec<_> = (0..2 * MOST_LOOKUPS).map(|index| format!("Key{index}")).collect();
        names.extend(["a\\b".into(), "w*".into()]);
        names.sort();
        let patterns: Vec<_> = names.iter().map(|name| vec![name.as_str()]).collect();
        for name in ["Key7", "ab", "wild", "other"] {
            fs::write(top.join(name), "").unwrap();
        }
        for crowd in [0, 300] {
            (0..crowd).for_each(|index| fs::write(top.join(index.to_string()), "").unwrap());
            let mut search = Search::default();
            search.add_matches(&top, &sorted(&patterns), false);
            assert_eq!(search.found, ["Key7", "ab", "wild"].map(|name| top.join(name)));
        }
    }
}
