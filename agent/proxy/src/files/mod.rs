//! The real file system, for the engine: globs, links, trees, repositories and PATH.

pub mod git;
mod git_objections;
pub mod git_settings;
pub mod git_stage;
mod places;
mod settings;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{env, fs};

use nix::unistd::{AccessFlags, access};
pub use places::project_around;
use vetsh_base::dirs;
use vetsh_policy::Context;
use vetsh_policy::file::Settings;
use vetsh_policy::internal::{
    Entry, EntryKind, Files, Lookup, MAX_GLOB_ENTRIES, is_wild, literal_prefix, matches_name,
};
use vetsh_sandbox::{Mode, ProtectedPlaces};

use crate::client::Service;
use crate::identity;
use crate::keeper::{self, Keeper};

pub const SYSTEM_PATH: &str = "/usr/bin:/bin:/usr/sbin:/sbin";

pub struct Disk {
    /// The absolute entries of PATH. A relative one would let the working folder choose what `ls` is.
    pub path: Vec<PathBuf>,
    pub home: Option<String>,
    user: String,
    /// Where the shell began, if its `cd` lasts from one command to the next.
    origin: Option<String>,
    /// The policy's `sandbox`, if vetsh is to run the command.
    sandbox: Option<Mode>,
    confines: OnceLock<bool>,
    protected_places: OnceLock<ProtectedPlaces>,
    /// Once it is set, the project no longer follows the working directory. There may be none.
    project: Option<Option<PathBuf>>,
    /// Why stages cannot be contained, if they cannot.
    containment: OnceLock<Result<(), String>>,
    /// A command is about to run, so the fence that shows that it can be contained is kept for it.
    keeps_fence: bool,
    spare_keeper: Mutex<Option<Keeper>>,
    vetsh: Option<PathBuf>,
    /// Where each name that has been looked up in PATH leads, if that is to be remembered.
    found_in_path: Option<Mutex<BTreeMap<String, Option<PathBuf>>>>,
    settings: settings::Settings,
}

impl Disk {
    /// For a command that some shell will run later, when its globs may match other names. The verdict says whether
    /// vetsh would contain it under this `sandbox`.
    pub fn for_checking(sandbox: Mode) -> Self {
        let containment = match sandbox {
            Mode::Off => OnceLock::from(Err("the policy says `sandbox: off`".to_owned())),
            Mode::Auto | Mode::Required => OnceLock::new(),
        };
        let path = env::var_os("PATH").unwrap_or_else(|| format!("/usr/local/bin:{SYSTEM_PATH}").into());
        Disk {
            path: env::split_paths(&path).filter(|folder| folder.is_absolute()).collect(),
            home: dirs::home().and_then(|home| home.into_os_string().into_string().ok()),
            user: env::var("USER").unwrap_or_default(),
            origin: None,
            sandbox: None,
            confines: OnceLock::new(),
            protected_places: OnceLock::new(),
            project: None,
            containment,
            keeps_fence: false,
            spare_keeper: Mutex::default(),
            vetsh: None,
            found_in_path: None,
            settings: settings::Settings::default(),
        }
    }

    /// For a caller that runs the command itself, so that nothing is contained.
    pub fn for_advising() -> Self {
        Disk::for_checking(Mode::Off)
    }

    pub fn for_running(sandbox: Mode) -> Self {
        Disk { sandbox: Some(sandbox), ..Disk::for_checking(sandbox) }
    }

    /// Says what `.` means in the policy's `workspace`. The home directory and its kind mean no project.
    #[must_use]
    pub fn with_project(self, directory: impl AsRef<Path>) -> Self {
        Disk { project: Some(places::as_project(directory.as_ref())), ..self }
    }

    /// For a process that is not one of our programs, and so needs this one to find out whether stages can be contained.
    #[must_use]
    pub fn probing_with(self, vetsh: PathBuf) -> Self {
        Disk { vetsh: Some(vetsh), ..self }
    }

    /// For commands that are judged together, with nothing run in between. Each name is looked up in PATH once.
    #[must_use]
    pub fn for_one_moment(self) -> Self {
        Disk { found_in_path: Some(Mutex::default()), ..self }
    }

    /// For the one command that starts there now.
    pub(crate) fn about_to_run(self, cwd: &str) -> Self {
        Disk { project: Some(self.project(Path::new(cwd))), keeps_fence: true, ..self }
    }

    /// Why stages cannot be contained, if they cannot. It is found out by setting a fence up.
    pub fn containment(&self) -> &Result<(), String> {
        self.containment.get_or_init(|| {
            dirs::state().ok_or("there is no home directory to keep checkpoints in")?;
            if !self.keeps_fence {
                return Keeper::probe(self.vetsh.as_deref());
            }
            *self.spare_keeper.lock().unwrap_or_else(PoisonError::into_inner) = Some(Keeper::start()?);
            Ok(())
        })
    }

    pub(crate) fn protected_places(&self, patterns: &mut dyn Iterator<Item = &str>) -> &ProtectedPlaces {
        self.protected_places.get_or_init(|| vetsh_sandbox::protected_places(patterns))
    }

    pub(crate) fn take_keeper(&self) -> Result<Keeper, String> {
        let spare = self.spare_keeper.lock().unwrap_or_else(PoisonError::into_inner).take();
        spare.map_or_else(Keeper::start, Ok)
    }

    /// Takes from the policy who names the caller, and whether `HOME` is to be believed.
    #[must_use]
    pub fn under(mut self, policy: &Settings) -> Self {
        self.settings.approver = Service::approver(policy);
        if policy.locked {
            self.home =
                identity::recorded_home().and_then(|home| home.into_os_string().into_string().ok()).or(self.home);
        }
        self
    }

    /// For a command of the past, which today's context and branch say nothing about.
    #[must_use]
    pub fn without_settings(mut self) -> Self {
        self.settings.is_blind = true;
        self
    }

    pub fn with_origin(self, origin: Option<String>) -> Self {
        Disk { origin, ..self }
    }

    pub fn context<'c>(&'c self, cwd: &'c str) -> Context<'c> {
        let context = Context::default().cwd(cwd).origin(self.origin.as_deref());
        let context = context.home(self.home.as_deref().unwrap_or_default()).user(&self.user).files(self);
        if self.is_run_here() { context.noting_facts() } else { context }
    }
}

/// Each file in `folders` that can be run under this name.
pub fn programs<'p>(folders: &'p [PathBuf], name: &'p OsStr) -> impl Iterator<Item = PathBuf> + 'p {
    folders.iter().map(move |folder| folder.join(name)).filter(|file| is_program(file))
}

pub fn is_program(file: &Path) -> bool {
    access(file, AccessFlags::X_OK).is_ok() && file.is_file()
}

fn is_searchable(directory: &Path) -> bool {
    access(directory, AccessFlags::X_OK).is_ok() && directory.is_dir()
}

impl Files for Disk {
    fn is_run_here(&self) -> bool {
        self.sandbox.is_some()
    }

    fn confines(&self) -> bool {
        *self.confines.get_or_init(|| self.sandbox.is_some_and(vetsh_sandbox::can_withhold))
    }

    fn entries(&self, directory: &Path) -> Option<Vec<Entry>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(directory).ok()?.flatten() {
            let kind = match entry.file_type() {
                Ok(kind) if kind.is_dir() => EntryKind::Directory,
                Ok(kind) if kind.is_symlink() => EntryKind::Link,
                _ => EntryKind::File,
            };
            entries.push(Entry { name: entry.file_name(), kind });
        }
        Some(entries)
    }

    fn text(&self, file: &Path) -> String {
        String::from_utf8_lossy(&git::read(file)).into_owned()
    }

    fn link_targets(&self, protected: &mut dyn Iterator<Item = &str>) -> &[PathBuf] {
        &self.protected_places(protected).link_targets
    }

    fn tracked(&self, work_tree: &Path) -> Vec<PathBuf> {
        git::tracked(work_tree)
    }

    fn is_in_repository(&self, folder: &Path) -> bool {
        git::is_in_repository(folder)
    }

    fn work_tree(&self, path: &Path) -> Option<PathBuf> {
        git::work_tree(path).map(Path::to_owned)
    }

    fn repository_program(&self, folder: &Path, goes_online: bool) -> Option<String> {
        git::own_program(folder, goes_online)
    }

    fn glob(&self, pattern: &str, folder: &Path) -> Option<Vec<OsString>> {
        let mut left = MAX_GLOB_ENTRIES;
        let mut found = vec![OsString::new()];
        let mut is_past_wild = false;
        let mut names = pattern.split('/').peekable();
        while let Some(name) = names.next() {
            let is_last = names.peek().is_none();
            if is_wild(name) {
                is_past_wild = true;
                for start in std::mem::take(&mut found) {
                    for entry in fs::read_dir(folder.join(&start)).into_iter().flatten().flatten() {
                        left = left.checked_sub(1)?;
                        let entry = entry.file_name();
                        if matches_name(name, &entry.to_string_lossy()) {
                            found.push([&*start, &entry].into_iter().collect());
                        }
                    }
                }
            } else if name.is_empty() && is_past_wild && !is_last {
                // Bash keeps doubled slashes only before the first wildcard.
                continue;
            } else {
                left = left.checked_sub(found.len())?;
                let name = literal_prefix(name);
                for path in &mut found {
                    path.push(&name);
                }
                if is_last {
                    found.retain(|path| folder.join(path).symlink_metadata().is_ok());
                }
            }
            if !is_last {
                for path in &mut found {
                    path.push("/");
                }
            }
        }
        vetsh_sandbox::sort_as_locale(&mut found);
        Some(found)
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        // These name the command's descriptors, and here would lead to ours.
        let is_descriptor = path.starts_with("/dev/fd") || path == Path::new("/dev/stdin");
        if is_descriptor && path.components().count() <= 4 { None } else { path.canonicalize().ok() }
    }

    fn variable(&self, name: &str) -> Option<String> {
        env::var_os(name).map(|value| value.to_string_lossy().into_owned())
    }

    fn program(&self, name: &str, folder: &Path) -> Option<PathBuf> {
        let real = |file: PathBuf| if file.is_symlink() { file.canonicalize().ok() } else { Some(file) };
        if name.contains('/') {
            return real(folder.join(name));
        }
        let search = || programs(&self.path, name.as_ref()).next().and_then(real);
        let Some(found) = &self.found_in_path else { return search() };
        found.lock().unwrap_or_else(PoisonError::into_inner).entry(name.to_owned()).or_insert_with(search).clone()
    }

    fn look_up(&self, lookup: Lookup) -> Option<String> {
        self.settings.get(lookup)
    }

    fn forget_settings(&self) {
        self.settings.forget();
    }

    fn have_settings_changed(&self) -> bool {
        self.settings.have_changed()
    }

    fn can_contain(&self) -> bool {
        self.containment().is_ok()
    }

    fn project(&self, start: &Path) -> Option<PathBuf> {
        self.project.clone().unwrap_or_else(|| project_around(start))
    }

    fn is_planted(&self, name: &str, folder: &Path, writable: &[PathBuf]) -> bool {
        let file =
            if name.contains('/') { Some(folder.join(name)) } else { programs(&self.path, name.as_ref()).next() };
        let directories: Vec<_> = writable.iter().cloned().chain(dirs::cache()).collect();
        file.is_some_and(|file| places::leads_through(file, &directories))
    }

    fn is_sandbox(&self, process: &str) -> bool {
        process.parse().is_ok_and(keeper::is_first_process)
    }

    fn git_objection(&self, folder: &Path, subcommands: &[&str], operands: &[&str]) -> Option<String> {
        git_objections::objection(folder, subcommands, operands)
    }
}

pub fn has_slash(name: &OsStr) -> bool {
    name.as_bytes().contains(&b'/')
}
