//! Looks at the workspace once for each command, and works out the layout of its fences.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use vetsh_base::dirs;
use vetsh_policy::Policy;
use vetsh_policy::internal::{CHECKOUTS, key_variables, policy_files, protected_paths};
use vetsh_sandbox::layout::{Layout, Mount, View};

use super::bounds::{Bounds, real};
use super::home::HomeView;
use super::record::Content;
use super::scan::{self, Findings, Scan};
use crate::files::{Disk, git, git_settings};

/// A running agent or editor acts on these at once, so a stage must not make one even for a moment.
const WATCHED: [&str; 6] = [".claude", ".codex", ".gemini", ".cursor", ".vscode", ".github/hooks"];

pub struct Survey {
    home: Option<HomeView>,
    writable: Vec<PathBuf>,
    /// What a stage must not read.
    hidden: BTreeSet<PathBuf>,
    /// Those of them that the walk found.
    pub withheld: Vec<PathBuf>,
    read_only: BTreeSet<PathBuf>,
    /// Links that must stay as they are.
    links: Vec<PathBuf>,
    /// Directories that must be there in order to be read-only, each after its parent.
    pub wanted: Vec<PathBuf>,
    swept: Vec<PathBuf>,
    left_out: Vec<PathBuf>,
    known: Vec<PathBuf>,
    missing: Vec<PathBuf>,
}

/// What git's own stage gets besides.
pub struct GitAccess {
    pub directories: Vec<PathBuf>,
    /// The files that the user's configuration includes.
    pub settings: Vec<PathBuf>,
}

impl Survey {
    pub fn take(policy: &Policy, disk: &Disk, bounds: &Bounds) -> Self {
        let repository = bounds.project.as_deref().and_then(git::work_tree).and_then(git::own_directories);
        let mut shown = [&bounds.readable[..], &bounds.writable, &repository.clone().unwrap_or_default()].concat();
        shown.extend(bounds.caches.clone());
        let home = dirs::home().and_then(|home| HomeView::new(&home, &disk.path, &shown));
        let protected = disk.protected_places(&mut protected_paths(policy));
        let mut survey = Survey {
            writable: writable(bounds, home.as_ref()),
            hidden: protected.all.iter().chain(&protected.link_targets).cloned().collect(),
            home,
            withheld: Vec::new(),
            read_only: repository.into_iter().flatten().collect(),
            links: Vec::new(),
            wanted: Vec::new(),
            swept: Vec::new(),
            left_out: Vec::new(),
            known: Vec::new(),
            missing: Vec::new(),
        };
        survey.walk(policy, disk, bounds);
        survey.guard_our_own(policy, bounds);
        // An entry such as `~/.config` does not let in the logins below it.
        let is_let_in = |path: &PathBuf| match survey.withheld.contains(path) {
            true => bounds.readable.iter().any(|entry| path.starts_with(entry)),
            false => bounds.readable.contains(path),
        };
        survey.read_only.extend(survey.hidden.extract_if(.., is_let_in));
        survey.withheld.retain(|path| survey.hidden.contains(path));
        survey
    }

    fn is_writable(&self, path: &Path) -> bool {
        self.writable.iter().any(|root| path.starts_with(root))
    }

    fn walk(&mut self, policy: &Policy, disk: &Disk, bounds: &Bounds) {
        self.left_out = self.writable.iter().chain(&self.hidden).cloned().collect();
        self.left_out.extend(self.home.iter().flat_map(|home| home.shown().map(Path::to_owned)));
        let scan = Scan { policy: Some(policy), home: disk.home.as_deref(), left_out: &self.left_out };
        let mut found = Findings::default();
        let mut repositories = Vec::new();
        for root in self.writable.iter().filter(|root| Some(*root) != bounds.caches.as_ref() && root.is_dir()) {
            let first = found.later.len();
            scan.walk(root, &mut found);
            // Other programs are making files in a shared directory all the time.
            if !scan::is_shared(root) {
                self.swept.push(root.clone());
                let dot_gits = found.later[first..].iter().filter(|path| path.ends_with(".git"));
                repositories.extend(dot_gits.filter_map(|path| path.parent().map(Path::to_owned)));
            }
        }
        let project = bounds.project.as_deref();
        repositories.extend(project.and_then(git::work_tree).filter(|top| Some(*top) != project).map(Path::to_owned));
        self.known = [&found.later[..], &found.closed].concat();
        for path in found.later.into_iter().chain(found.links) {
            self.guard(path);
        }
        for top in repositories {
            let named = git_settings::named_paths(&top);
            for path in named.files {
                self.guard(path);
            }
            for directory in named.hook_directories {
                self.guard_directory(&directory);
            }
        }
        for directory in project.iter().flat_map(|project| WATCHED.map(|name| project.join(name))) {
            // A placeholder for `.github` itself would be in the way of making one.
            if directory.parent().is_some_and(Path::exists) {
                self.guard_directory(&directory);
            }
        }
        self.links.extend(found.protected.iter().filter(|path| path.is_symlink()).cloned());
        self.withheld = [secrets(found.protected), found.closed].concat();
        self.hidden.extend(self.withheld.iter().cloned());
    }

    fn guard_our_own(&mut self, policy: &Policy, bounds: &Bounds) {
        let linked = self.home.as_ref().map(HomeView::linked_settings).unwrap_or_default();
        let programs =
            [env::current_exe().ok(), env::args_os().next().map(PathBuf::from).filter(|it| it.is_absolute())];
        for path in policy_files(policy).iter().map(PathBuf::from).chain(programs.into_iter().flatten()).chain(linked) {
            self.guard(path);
        }
        // A client would run the plugin that a stage had named there.
        for list in key_variables().filter_map(env::var_os) {
            for missing in
                env::split_paths(&list).filter_map(|path| std::path::absolute(path).ok()).filter(|it| !it.is_file())
            {
                self.guard_directory(&missing);
            }
        }
        for directory in [dirs::config(), dirs::holmes(), dirs::cache()].into_iter().flatten() {
            self.guard_directory(&directory);
        }
        self.hidden.insert(bounds.state.clone());
        if self.is_writable(&env::temp_dir()) {
            self.hidden.extend(vetsh_base::temp::make_parent());
        }
    }

    /// Makes it read-only, and what it leads to as well. If it is missing, it is set aside once it appears.
    fn guard(&mut self, path: PathBuf) {
        let target = fs::read_link(&path).map(|target| path.with_file_name(target));
        let real = real(target.as_ref().unwrap_or(&path));
        if real != path {
            self.pin_links(&path);
        }
        // A link from the settings to a whole project is only a way to reach it.
        if !self.is_writable(&real) || self.writable.contains(&real) {
            return;
        }
        if real.exists() {
            self.read_only.insert(real);
        } else {
            self.missing.push(real);
        }
    }

    fn pin_links(&mut self, path: &Path) {
        let links = path.ancestors().filter(|it| it.is_symlink());
        self.links.extend(links.filter_map(|link| Some(link.parent()?.canonicalize().ok()?.join(link.file_name()?))));
    }

    /// The same for a directory, which gets a placeholder if it is missing.
    fn guard_directory(&mut self, written: &Path) {
        let directory = real(written);
        if directory != written {
            self.pin_links(written);
        }
        if !self.is_writable(&directory) || self.home.as_ref().is_some_and(|home| home.hides(&directory)) {
            return;
        }
        if directory.iter().any(|name| name == "..") {
            return self.missing.push(directory);
        }
        // Those that are there may be another command's placeholders, and gone in a moment.
        let is_inside = |path: &&Path| self.is_writable(path) && !self.writable.iter().any(|root| root == path);
        let chain: Vec<_> = directory.ancestors().take_while(is_inside).map(Path::to_owned).collect();
        if !chain.is_empty() {
            self.wanted.extend(chain.into_iter().rev());
            self.known.push(directory.clone());
            self.read_only.insert(directory);
        }
    }

    pub fn is_read_only(&self, path: &Path) -> bool {
        self.read_only.contains(path)
    }

    pub fn record(&self) -> Content {
        let plain = |paths: &[PathBuf]| paths.iter().map(Into::into).collect();
        Content {
            swept: plain(&self.swept),
            left_out: plain(&self.left_out),
            known: plain(&self.known),
            missing: plain(&self.missing),
            ..Content::default()
        }
    }

    /// The trees that a fence does not show, and that a read must not be led to by a stage's link.
    pub fn unseen_in_home(&self) -> Vec<PathBuf> {
        self.home.as_ref().map(HomeView::hidden_trees).unwrap_or_default()
    }

    pub fn layout(&self, git: Option<&GitAccess>, disk: &Disk, memory_bytes: u64) -> Layout {
        let mut writable = self.writable.clone();
        // Through a link, `git mv` would move files inside the repository's own directory.
        let open = if git.is_some() { View::WritableWithoutLinks } else { View::Writable };
        let mut views = BTreeMap::from_iter(writable.iter().map(|root| (root.clone(), open)));
        for path in self.read_only.iter().filter(|path| self.is_writable(path)) {
            views.insert(path.clone(), View::ReadOnly);
            let checkouts = path.with_file_name(CHECKOUTS);
            if checkouts.starts_with(path) && checkouts.symlink_metadata().is_ok_and(|it| it.is_dir()) {
                views.insert(checkouts, open);
            }
        }
        let mut own_home = None;
        if let Some(GitAccess { directories, settings }) = git {
            for directory in directories {
                views.insert(directory.clone(), View::Writable);
                views.insert(directory.join("hooks"), View::ReadOnly);
            }
            writable.extend(directories.iter().cloned());
            let mut shown = [&writable[..], settings].concat();
            shown.extend(self.home.iter().flat_map(|home| home.shown().map(Path::to_owned)));
            own_home = dirs::home().and_then(|home| HomeView::new(&home, &disk.path, &shown));
        }
        let home = own_home.as_ref().or(self.home.as_ref());
        // Git would commit a stand-in that it could read.
        let hidden = if git.is_some() { View::Unreadable } else { View::Hidden };
        for path in self.hidden.iter().filter(|path| !home.is_some_and(|home| home.hides(path))) {
            views.insert(path.clone(), hidden);
        }

        let mut pinned = BTreeSet::new();
        let above = views.keys().chain(&self.hidden).chain(home.map(|home| &home.path)).filter_map(|it| it.parent());
        for start in above.chain(self.links.iter().map(PathBuf::as_path)) {
            let is_inside = |path: &&Path| path.parent().is_some_and(|parent| self.is_writable(parent));
            pinned.extend(start.ancestors().take_while(is_inside).filter(|path| !views.contains_key(*path)));
        }
        Layout {
            pinned: pinned.into_iter().rev().map(Into::into).collect(),
            home: home.map(|home| home.layout(&writable)),
            mounts: views.iter().map(|(path, view)| Mount { path: path.into(), view: *view }).collect(),
            memory_bytes,
            ..Layout::default()
        }
    }
}

/// With the home directory's plain entries in the place of itself.
fn writable(bounds: &Bounds, home: Option<&HomeView>) -> Vec<PathBuf> {
    let mut roots = Vec::new();
    for root in bounds.writable.iter().chain(&bounds.caches).filter(|root| root.exists()) {
        match home.filter(|home| home.path == *root) {
            Some(home) => roots.extend(home.plain_entries()),
            None => roots.push(root.clone()),
        }
    }
    roots
}

/// The real files among those with a protected name, less what Git holds anyway.
fn secrets(found: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut by_work_tree: BTreeMap<Option<PathBuf>, Vec<PathBuf>> = BTreeMap::new();
    for real in found.iter().filter_map(|path| path.canonicalize().ok()).filter(|real| real.is_file()) {
        by_work_tree.entry(git::work_tree(&real).map(Path::to_owned)).or_default().push(real);
    }
    let mut secrets = Vec::new();
    for (top, mut files) in by_work_tree {
        let public = top.map(|top| git::as_in_index(&top, &files)).unwrap_or_default();
        files.retain(|file| !public.contains(file));
        secrets.extend(files);
    }
    secrets
}
