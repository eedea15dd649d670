//! No mount can guard a name that does not exist yet. So what a command has newly made, and would run later outside
//! the sandbox, is renamed afterwards.

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use vetsh_base::text::one_line;

use super::scan::{Findings, Scan};
use crate::files::git;

const ENDING: &str = "set-aside";
const MAX_NAMES: usize = 5;

/// All that `git init` and `git clone` leave in a repository.
const PLAIN_ENTRIES: &str = "HEAD ORIG_HEAD FETCH_HEAD COMMIT_EDITMSG MERGE_RR branches config description hooks index \
    info logs objects packed-refs refs reftable shallow";
const PLAIN_SECTIONS: [&str; 5] = ["core", "remote", "branch", "user", "extensions"];
const PLAIN_KEYS: &str = "repositoryformatversion filemode bare logallrefupdates ignorecase precomposeunicode symlinks \
    url fetch tagopt remote merge name email objectformat refstorage";

/// Sets aside what is under `roots` and not `known`, and says so.
pub fn sweep(roots: &[PathBuf], left_out: &[PathBuf], known: &BTreeSet<PathBuf>) -> Vec<String> {
    let scan = Scan { policy: None, home: None, left_out };
    let mut new = Vec::new();
    let mut pending = roots.to_vec();
    let mut reopened = BTreeSet::new();
    while let Some(root) = pending.pop() {
        let mut found = Findings::default();
        scan.walk(&root, &mut found);
        for directory in found.closed.into_iter().filter(|directory| !known.contains(directory)) {
            if reopened.insert(directory.clone()) && open_up(&directory) {
                pending.push(directory);
            }
        }
        for path in found.later.iter().filter(|path| !known.contains(*path) && !is_harmless(path, roots, known)) {
            // The directory of a bare repository may be one that cannot be renamed.
            new.push(if is_named_for_it(path) { path.clone() } else { path.join("HEAD") });
        }
    }
    set_all_aside(new, roots)
}

/// The notes name each from its root.
pub fn set_all_aside(paths: Vec<PathBuf>, roots: &[PathBuf]) -> Vec<String> {
    let (mut moved, mut notes) = (Vec::new(), Vec::new());
    for path in paths {
        let inside = roots.iter().find_map(|root| path.strip_prefix(root).ok());
        let shown = one_line(&inside.unwrap_or(&path).to_string_lossy());
        match set_aside(&path) {
            Ok(()) => moved.push(shown),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
            Err(error) => {
                notes.push(format!("{shown} is new, could run outside the sandbox, and cannot be moved: {error}"))
            }
        }
    }
    if !moved.is_empty() {
        let more = moved.len().saturating_sub(MAX_NAMES);
        moved.truncate(MAX_NAMES);
        moved.extend((more > 0).then(|| format!("and {more} more")));
        notes.push(format!(
            "new files that could run later outside the sandbox now end in `.{ENDING}` ({}); a person can rename them",
            moved.join(", ")
        ));
    }
    notes
}

fn is_named_for_it(path: &Path) -> bool {
    let name = |path: Option<&Path>| path.and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned();
    vetsh_policy::internal::runs_later(&name(path.parent()), &name(Some(path))) || path.ends_with(".github")
}

pub fn open_up(directory: &Path) -> bool {
    let Some(mode) = directory.symlink_metadata().ok().filter(|it| it.is_dir()).map(|it| it.permissions().mode())
    else {
        return false;
    };
    mode & 0o700 == 0o700 || fs::set_permissions(directory, Permissions::from_mode(mode | 0o700)).is_ok()
}

fn set_aside(path: &Path) -> std::io::Result<()> {
    let parent = path.parent().filter(|parent| parent.canonicalize().is_ok_and(|real| real == *parent));
    open_up(parent.ok_or(std::io::Error::other("a link leads to it"))?);
    let mut new = path.with_added_extension(ENDING);
    for number in 2.. {
        if new.symlink_metadata().is_err() {
            break;
        }
        new = path.with_added_extension(format!("{number}.{ENDING}"));
    }
    fs::rename(path, new)
}

fn is_harmless(path: &Path, roots: &[PathBuf], known: &BTreeSet<PathBuf>) -> bool {
    let Ok(metadata) = path.symlink_metadata() else { return true };
    // No stage could write in it, so it is someone else's doing.
    let is_closed = |path: &Path| {
        let mut above = path.ancestors().take_while(|it| !it.ends_with(vetsh_policy::internal::CHECKOUTS));
        above.any(|it| known.contains(it) && !roots.iter().any(|root| root.starts_with(it)))
    };
    if is_closed(path) {
        return true;
    }
    if metadata.is_dir() {
        let is_empty = fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
        return is_empty || (path.ends_with(".git") || !is_named_for_it(path)) && is_plain_repository(path);
    }
    // A linked work tree or a submodule that git has made.
    let top = path.parent().filter(|_| path.ends_with(".git") && metadata.is_file());
    top.and_then(git::own_directories).is_some_and(|directories| directories.iter().all(|it| is_closed(it)))
}

/// Whether nothing in it can name a program.
fn is_plain_repository(directory: &Path) -> bool {
    let holds_only = |directory: &Path, is_plain: &dyn Fn(&str) -> bool| {
        let Ok(mut entries) = fs::read_dir(directory) else { return directory.symlink_metadata().is_err() };
        let is_fine = |entry: fs::DirEntry| {
            entry.file_type().is_ok_and(|kind| kind.is_file() || kind.is_dir())
                && is_plain(&entry.file_name().to_string_lossy())
        };
        entries.all(|entry| entry.is_ok_and(is_fine))
    };
    let config = directory.join("config");
    holds_only(directory, &|name| PLAIN_ENTRIES.split(' ').any(|known| known == name))
        && holds_only(&directory.join("hooks"), &|name| name.ends_with(".sample"))
        && config.metadata().is_ok_and(|it| it.len() < 1 << 16)
        && fs::read_to_string(config).is_ok_and(|text| text.lines().map(str::trim).all(is_plain_setting))
}

fn is_plain_setting(line: &str) -> bool {
    if let Some(section) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return !section.contains([']', '\\'])
            && PLAIN_SECTIONS.contains(&section.split(' ').next().unwrap_or_default());
    }
    let key = line.split('=').next().unwrap_or_default().trim();
    line.is_empty()
        || !line.contains(['\\', '\r']) && PLAIN_KEYS.split(' ').any(|known| known.eq_ignore_ascii_case(key))
}
