//! What the engine is told about the place where a command would run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The working and home folders of a command.
///
/// Without them, protected paths are recognised by their endings only.
#[derive(Clone, Copy, Default)]
pub struct Context<'c> {
    pub(crate) cwd: Option<&'c str>,
    pub(crate) home: Option<&'c str>,
    pub(crate) files: Option<&'c dyn Files>,
}

impl<'c> Context<'c> {
    /// Sets the working folder. One that is not absolute counts as unknown.
    #[must_use]
    pub fn cwd(self, cwd: &'c str) -> Self {
        Context { cwd: Some(cwd).filter(|cwd| cwd.starts_with('/')), ..self }
    }

    /// Sets the folder that `~` stands for. One that is not absolute counts as unknown.
    #[must_use]
    pub fn home(self, home: &'c str) -> Self {
        Context { home: Some(home).filter(|home| home.starts_with('/')), ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn files(self, files: &'c dyn Files) -> Self {
        Context { files: Some(files), ..self }
    }

    /// The working folder, or nothing if it is unknown.
    pub(crate) fn start(&self) -> &'c str {
        self.cwd.unwrap_or_default()
    }
}

/// The real file system.
pub trait Files {
    /// Whether globs mean what they match now. If not, only links and PATH are looked at.
    fn expands_globs(&self) -> bool;

    /// The names that a glob matches from `folder`, in bash's order. `None` if there are too many to look through.
    fn glob(&self, pattern: &str, folder: &Path) -> Option<Vec<OsString>>;

    /// The path with every symbolic link followed, if it exists.
    fn resolve(&self, path: &Path) -> Option<PathBuf>;

    /// The file that would run under this name.
    fn program(&self, name: &str, folder: &Path) -> Option<PathBuf>;
}
