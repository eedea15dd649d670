//! What a contained stage sees of the home directory: all but the hidden entries, where programs keep their logins.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use vetsh_policy::internal::{harmless_in_home, runs_later};
use vetsh_sandbox::layout::{Home, HomeEntry, HomeEntryKind};

/// What the programs in a directory of PATH load from beside it.
const BESIDE_PROGRAMS: [&str; 9] =
    ["lib", "lib64", "libexec", "include", "pkg", "src", "pyvenv.cfg", "go.env", "VERSION"];
const TOOLCHAIN_VARIABLES: [&str; 5] = ["JAVA_HOME", "GOROOT", "RUSTUP_HOME", "VIRTUAL_ENV", "CONDA_PREFIX"];

pub struct HomeView {
    pub path: PathBuf,
    /// Each entry at the top, and whether it is a link.
    entries: Vec<(PathBuf, bool)>,
    /// The paths in hidden entries that show, each with its real path.
    shown: Vec<(PathBuf, PathBuf)>,
}

fn is_hidden(inside: &Path) -> bool {
    inside.as_os_str().as_encoded_bytes().starts_with(b".")
}

impl HomeView {
    /// `spelled` is the home directory as the environment has it, and `wanted` is what is to show in any case.
    pub fn new(spelled: &Path, search_path: &[PathBuf], wanted: &[PathBuf]) -> Option<Self> {
        let path = spelled.canonicalize().ok().filter(|path| path.parent().is_some())?;
        let is_link = |entry: &fs::DirEntry| entry.file_type().is_ok_and(|kind| kind.is_symlink());
        let listed = fs::read_dir(&path).into_iter().flatten().flatten();
        let entries = listed.map(|entry| (entry.file_name().into(), is_link(&entry))).collect();
        let mut view = HomeView { path, entries, shown: Vec::new() };

        let mut named = wanted.to_vec();
        named.extend(TOOLCHAIN_VARIABLES.into_iter().filter_map(env::var_os).map(PathBuf::from));
        for directory in search_path {
            named.push(directory.clone());
            if directory.ends_with("bin") {
                named.extend(BESIDE_PROGRAMS.map(|name| directory.with_file_name(name)));
            }
        }
        let inside = named.iter().filter_map(|it| it.strip_prefix(spelled).or(it.strip_prefix(&view.path)).ok());
        let present: BTreeSet<_> = view.entries.iter().map(|(name, _)| name.as_os_str()).collect();
        let is_there = |it: &&Path| is_hidden(it) && it.iter().next().is_some_and(|first| present.contains(first));
        let candidates: BTreeSet<_> =
            inside.chain(harmless_in_home().map(|it| -> &Path { it.as_ref() })).filter(is_there).collect();
        let mut shown: Vec<(PathBuf, PathBuf)> = Vec::new();
        for candidate in candidates {
            // One that lies in another shows with it. A link there may be a stage's own, and must not be followed.
            let is_covered = shown.last().is_some_and(|(last, _)| candidate.starts_with(last));
            if !is_covered && !candidate.iter().any(|name| name == "..") && view.path.join(candidate).exists() {
                shown.extend(view.path.join(candidate).canonicalize().map(|real| (candidate.to_owned(), real)));
            }
        }
        view.shown = shown;
        Some(view)
    }

    /// Whether no path in the fence leads to this real one.
    pub fn hides(&self, path: &Path) -> bool {
        path.strip_prefix(&self.path).is_ok_and(is_hidden) && !self.shown.iter().any(|(_, real)| path.starts_with(real))
    }

    /// What stands for the home directory itself where that is writable.
    pub fn plain_entries(&self) -> impl Iterator<Item = PathBuf> {
        self.entries.iter().filter(|(name, is_link)| !is_hidden(name) && !is_link).map(|(name, _)| self.path.join(name))
    }

    /// The real paths of the hidden entries, and of what shows in them.
    pub fn shown(&self) -> impl Iterator<Item = &Path> {
        self.shown.iter().map(|(_, real)| real.as_path())
    }

    /// Where the settings that are links really are, as in a repository of dotfiles.
    pub fn linked_settings(&self) -> Vec<PathBuf> {
        let mut links: Vec<_> = self
            .entries
            .iter()
            .filter(|(name, is_link)| is_hidden(name) && *is_link)
            .map(|it| self.path.join(&it.0))
            .collect();
        let own =
            self.entries.iter().map(|(name, _)| name.as_path()).filter(|it| runs_later("", &it.to_string_lossy()));
        for directory in own.chain([".config", ".config/git", ".config/fish", ".claude/hooks"].map(Path::new)) {
            let settings = fs::read_dir(self.path.join(directory)).into_iter().flatten().flatten();
            links.extend(settings.filter(|it| it.file_type().is_ok_and(|kind| kind.is_symlink())).map(|it| it.path()));
        }
        links.iter().filter_map(|link| link.canonicalize().ok()).collect()
    }

    /// Each largest tree that does not show.
    pub fn hidden_trees(&self) -> Vec<PathBuf> {
        let is_real = |(name, is_link): &&(PathBuf, bool)| is_hidden(name) && !is_link;
        let mut pending: Vec<_> = self.entries.iter().filter(is_real).map(|(name, _)| self.path.join(name)).collect();
        let mut trees = Vec::new();
        while let Some(path) = pending.pop() {
            if !self.hides(&path) {
                continue;
            }
            if self.shown().any(|real| real.starts_with(&path)) {
                pending.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()));
            } else {
                trees.push(path);
            }
        }
        trees
    }

    /// A hidden entry is read-only, unless it is or holds one of the `writable` directories.
    pub fn layout(&self, writable: &[PathBuf]) -> Home {
        let mut entries = Vec::new();
        for (name, is_link) in self.entries.iter().filter(|(name, _)| !is_hidden(name)) {
            let target = is_link.then(|| fs::read_link(self.path.join(name)).unwrap_or_default());
            let kind = target.map_or(HomeEntryKind::Same, |target| HomeEntryKind::Link(target.into()));
            entries.push(HomeEntry { path: name.into(), kind });
        }
        for (path, real) in &self.shown {
            let is_read_only = !writable.iter().any(|root| root.starts_with(real));
            entries.push(HomeEntry { path: path.into(), kind: HomeEntryKind::Copy { of: real.into(), is_read_only } });
        }
        Home { path: self.path.clone().into(), entries }
    }
}
