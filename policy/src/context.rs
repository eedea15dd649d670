//! What the engine is told about the place where a command would run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::facts::{Facts, Lookup};

/// The working and home folders of a command.
///
/// Without them, protected paths are recognised by their endings only.
#[derive(Clone, Copy, Default)]
pub struct Context<'c> {
    pub(crate) cwd: Option<&'c str>,
    /// Where the shell began, if earlier commands have moved it.
    origin: Option<&'c str>,
    pub(crate) home: Option<&'c str>,
    pub(crate) user: Option<&'c str>,
    /// What was given for either, if it is not an absolute path.
    bad_cwd: Option<&'c str>,
    bad_home: Option<&'c str>,
    pub(crate) has_clean_trees: bool,
    pub(crate) files: Option<&'c dyn Files>,
    pub(crate) facts: Option<&'c Facts>,
    pub(crate) notes_facts: bool,
}

impl<'c> Context<'c> {
    /// Another machine or a container, of which nothing is known.
    pub(crate) const FAR: Context<'static> = Context {
        cwd: None,
        origin: None,
        home: None,
        user: None,
        bad_cwd: None,
        bad_home: None,
        has_clean_trees: false,
        files: None,
        facts: None,
        notes_facts: false,
    };

    /// Sets the working folder. An empty one counts as unknown. With one that is not absolute, nothing is allowed.
    #[must_use]
    pub fn cwd(self, cwd: &'c str) -> Self {
        let (cwd, bad_cwd) = good_or_bad(cwd);
        Context { cwd, bad_cwd, ..self }
    }

    /// Sets the folder that `~` stands for, in the same way.
    #[must_use]
    pub fn home(self, home: &'c str) -> Self {
        let (home, bad_home) = good_or_bad(home);
        Context { home, bad_home, ..self }
    }

    /// Sets the value of `$USER`. An empty one counts as unknown.
    #[must_use]
    pub fn user(self, user: &'c str) -> Self {
        Context { user: Some(user).filter(|user| !user.is_empty()), ..self }
    }

    /// Vouches that no directory which the command reads recursively holds a protected file or a link to one.
    ///
    /// The engine sees no files, so without this, `grep -r` and its kind are `ask`.
    #[must_use]
    pub fn clean_trees(self, are_clean: bool) -> Self {
        Context { has_clean_trees: are_clean, ..self }
    }

    /// Supplies what `when` and `unless` test, for a command whose own arguments do not say.
    #[must_use]
    pub fn facts(self, facts: &'c Facts) -> Self {
        Context { facts: Some(facts), ..self }
    }

    /// Has each segment record where it lands, for a log, a person or an executor.
    #[doc(hidden)]
    #[must_use]
    pub fn noting_facts(self) -> Self {
        Context { notes_facts: true, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn files(self, files: &'c dyn Files) -> Self {
        Context { files: Some(files), ..self }
    }

    /// For a shell whose `cd` lasts: the absolute path of the folder in which it began.
    #[doc(hidden)]
    #[must_use]
    pub fn origin(self, origin: Option<&'c str>) -> Self {
        Context { origin, ..self }
    }

    /// The folder from which a rule's relative paths count. No `cd` moves it, in this command or an earlier one.
    pub(crate) fn rules_folder(&self) -> Option<&'c str> {
        self.origin.or(self.cwd)
    }

    /// The working folder, or nothing if it is unknown.
    pub(crate) fn start(&self) -> &'c str {
        self.cwd.unwrap_or_default()
    }

    /// A folder such as `~/.ssh`. Taking it for unknown would allow more there than its absolute path does.
    pub(crate) fn misgiven(&self) -> Option<&'c str> {
        self.bad_cwd.or(self.bad_home)
    }
}

fn good_or_bad(folder: &str) -> (Option<&str>, Option<&str>) {
    match folder {
        "" => (None, None),
        _ if folder.starts_with('/') => (Some(folder), None),
        _ => (None, Some(folder)),
    }
}

/// One entry of a directory.
pub struct Entry {
    /// Its name.
    pub name: OsString,
    /// What it is. A link is not followed.
    pub kind: EntryKind,
}

/// What an [`Entry`] is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    /// Anything but the other two.
    File,
    /// A directory.
    Directory,
    /// A symbolic link.
    Link,
}

/// The real file system.
pub trait Files {
    /// Whether vetsh runs the command itself. Globs then mean what they match now, and the output is masked.
    fn is_run_here(&self) -> bool;

    /// Whether a read will be confined, so that files can be withheld from it.
    fn confines(&self) -> bool;

    /// What a directory holds, or `None` if it is no directory that can be read.
    fn entries(&self, directory: &Path) -> Option<Vec<Entry>>;

    /// The content of a small file, or nothing.
    fn text(&self, file: &Path) -> String;

    /// Where those of the protected paths that are links, or that hold links, really are.
    fn link_targets(&self, protected: &mut dyn Iterator<Item = &str>) -> &[PathBuf];

    /// The files that Git tracks in the work tree with this root.
    fn tracked(&self, work_tree: &Path) -> Vec<PathBuf>;

    /// Whether git, run there by this user, would find a work tree that it trusts.
    fn is_in_repository(&self, folder: &Path) -> bool;

    /// The root of the Git work tree that holds the path.
    fn work_tree(&self, path: &Path) -> Option<PathBuf>;

    /// The setting or hook by which the Git repository there would run a program of its own choosing.
    fn repository_program(&self, folder: &Path, goes_online: bool) -> Option<String>;

    /// The names that a glob matches from `folder`, in bash's order. `None` if there are too many to look through.
    fn glob(&self, pattern: &str, folder: &Path) -> Option<Vec<OsString>>;

    /// The path with every symbolic link followed, if it exists.
    fn resolve(&self, path: &Path) -> Option<PathBuf>;

    /// The value of a variable in the environment that commands start from.
    fn variable(&self, name: &str) -> Option<String>;

    /// The file that would run under this name.
    fn program(&self, name: &str, folder: &Path) -> Option<PathBuf>;

    /// A setting, if it can be read. The first answer stands until [`Files::forget_settings`].
    fn look_up(&self, _lookup: Lookup) -> Option<String> {
        None
    }

    /// Something is about to run that may change them.
    fn forget_settings(&self) {}

    /// Whether some setting is no longer what it was when it was looked up.
    fn have_settings_changed(&self) -> bool {
        false
    }

    /// Whether vetsh, asked to run the command on this machine, could contain its stages.
    fn can_contain(&self) -> bool {
        false
    }

    /// What `.` stands for under `workspace`, for a command that starts there.
    fn project(&self, _start: &Path) -> Option<PathBuf> {
        None
    }

    /// Whether the way to the program of this name leads through a place that contained stages can write.
    fn is_planted(&self, _name: &str, _folder: &Path, _writable: &[PathBuf]) -> bool {
        false
    }

    /// Whether the process with this number is the first of a workspace's sandbox, in which a command left others.
    fn is_sandbox(&self, _process: &str) -> bool {
        false
    }

    /// Why this subcommand, run there, could start another program or leave one behind. It finishes "`git` …".
    fn git_objection(&self, _folder: &Path, _subcommands: &[&str], _operands: &[&str]) -> Option<String> {
        None
    }
}
