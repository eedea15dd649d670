//! Which directory is the project, and which programs lie in the workspace.

use std::fs;
use std::path::{Path, PathBuf};

use vetsh_base::dirs;
use vetsh_policy::internal::{CHECKOUTS, runs_later};

use super::git;

/// A `cd` is allowed, and must not turn one of these into a project.
const SYSTEM: [&str; 12] =
    ["/bin", "/boot", "/dev", "/etc", "/lib", "/lib64", "/proc", "/run", "/sbin", "/sys", "/usr", "/var/spool"];
const SOURCES: [&str; 3] = ["/usr/src", "/usr/local/src", "/run/media"];

/// What `.` means in `workspace`, for a command that starts there: the work tree round it, or else itself.
pub fn project_around(start: &Path) -> Option<PathBuf> {
    let start = start.canonicalize().ok()?;
    git::work_tree(&start).and_then(as_project).or_else(|| as_project(&start))
}

/// Its real path, unless it is a directory that a stage must never be given to write.
pub fn as_project(directory: &Path) -> Option<PathBuf> {
    let real = directory.canonicalize().ok()?;
    let home = dirs::home().map(|home| home.canonicalize().unwrap_or(home));
    let is_in = |places: &[&str]| places.iter().any(|place| real.starts_with(place));
    if real.parent().is_none() || home.as_ref().is_some_and(|home| home.starts_with(&real)) {
        return None;
    }
    let inside_home = home.and_then(|home| real.strip_prefix(home).ok().map(Path::to_owned));
    if inside_home.is_none() && is_in(&SYSTEM) && !is_in(&SOURCES) {
        return None;
    }
    let is_settings = inside_home.is_some_and(|inside| inside.to_string_lossy().starts_with('.'))
        || real.iter().any(|name| runs_later("", &name.to_string_lossy()));
    // Agents keep their linked work trees among their settings.
    let is_checkout = || {
        real.ancestors().skip(1).any(|above| above.ends_with(CHECKOUTS))
            || git::work_tree(&real).is_some_and(|top| top.join(".git").is_file() && top == real)
    };
    (!is_settings || is_checkout()).then_some(real)
}

/// Whether the file, or any link on the way to it, lies in one of the directories.
pub fn leads_through(mut file: PathBuf, directories: &[PathBuf]) -> bool {
    const MAX_LINKS: usize = 40;
    let is_inside = |path: &Path| directories.iter().any(|directory| path.starts_with(directory));
    for _ in 0..MAX_LINKS {
        let Some((parent, name)) = file.parent().zip(file.file_name()) else { return false };
        let real = parent.canonicalize().unwrap_or_else(|_| parent.to_owned()).join(name);
        if is_inside(&file) || is_inside(&real) {
            return true;
        }
        let Ok(target) = fs::read_link(&real) else { return false };
        file = real.with_file_name(target);
    }
    true
}
