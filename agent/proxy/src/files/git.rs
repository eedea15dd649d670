//! What a Git repository tracks, and whether it names programs of its own.
//!
//! Starting git takes longer than a verdict, so it is asked only if a look at the files leaves a doubt.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{env, fs};

use memchr::memmem;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

use super::{SYSTEM_PATH, programs};

/// The settings whose value is a program that a read can start, as a section and the last part of a key.
pub(super) const NAME_PROGRAMS: [(&str, &str); 19] = [
    ("core", "fsmonitor"),
    ("core", "pager"),
    ("pager", ""),
    ("core", "alternaterefscommand"),
    ("diff", "external"),
    ("diff", "command"),
    ("diff", "textconv"),
    ("filter", "clean"),
    ("filter", "smudge"),
    ("filter", "process"),
    ("merge", "driver"),
    ("gpg", "program"),
    ("tar", "command"),
    ("man", "cmd"),
    ("man", "path"),
    ("browser", "cmd"),
    ("browser", "path"),
    ("help", "format"),
    ("hook", "command"),
];
/// These count only when git talks to a remote, which a partial clone does in any command.
const NAME_PROGRAMS_ONLINE: [(&str, &str); 7] = [
    ("core", "sshcommand"),
    ("core", "gitproxy"),
    ("core", "askpass"),
    ("credential", "helper"),
    ("remote", "uploadpack"),
    ("remote", "vcs"),
    ("protocol", "allow"),
];
/// Values that name no program, and those that `git lfs install` writes.
const HARMLESS_VALUES: &str = "|true|false|cat|less|git-lfs clean -- %f|git-lfs smudge -- %f|git-lfs filter-process|\
    git-lfs smudge --skip -- %f|git-lfs filter-process --skip";
/// The one hook that a read runs, when it refreshes the index.
const HOOK: &str = "post-index-change";
/// The mode of a submodule, as the index stores it.
const GITLINK: [u8; 4] = 0o160_000_u32.to_be_bytes();
const MAX_SUBMODULES: usize = 500;
/// How long git may stay silent while a verdict waits for it.
const PATIENCE: Duration = Duration::from_secs(8);

pub(super) struct Repository {
    /// Its work tree, or for a bare one, itself.
    pub top: PathBuf,
    pub own: PathBuf,
    /// What it shares with its other work trees.
    pub common: PathBuf,
}

pub fn work_tree(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.is_absolute() && folder.join(".git").exists())
}

/// Where Git LFS keeps its files, which it writes even to compare one.
pub fn lfs_store(folder: &Path) -> Option<PathBuf> {
    let store = Repository::around(folder).into_iter().next()?.common.join("lfs");
    store.symlink_metadata().is_ok_and(|found| found.is_dir()).then_some(store)
}

/// If git cannot say, none is.
pub fn tracked(top: &Path) -> Vec<PathBuf> {
    let listed = ask_git(top, &["ls-files", "-z"]).unwrap_or_default();
    let names = listed.split(|byte| *byte == 0).filter(|name| !name.is_empty());
    names.map(|name| top.join(OsStr::from_bytes(name))).collect()
}

/// Those of the files that Git tracks, and that hold just what its index does. Their content is no secret from whoever
/// can read the repository.
pub fn as_in_index(top: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let names: Vec<_> = files.iter().filter_map(|file| file.strip_prefix(top).ok()?.to_str()).collect();
    let mut same = Vec::new();
    for names in names.chunks(500) {
        let listed = ask_git(top, &[&["--literal-pathspecs", "ls-files", "--stage", "-z", "--"], names].concat());
        let listed = String::from_utf8(listed.unwrap_or_default()).unwrap_or_default();
        let entries = listed.split('\0').filter_map(|entry| entry.split_once('\t'));
        let (ids, tracked): (Vec<_>, Vec<_>) = entries.map(|(about, name)| (about.split(' ').nth(1), name)).unzip();
        if tracked.is_empty() {
            continue;
        }
        let hashed = ask_git(top, &[&["hash-object", "--no-filters", "--"], &tracked[..]].concat());
        for ((id, name), now) in
            ids.iter().zip(tracked).zip(String::from_utf8_lossy(&hashed.unwrap_or_default()).lines())
        {
            if *id == Some(now) {
                same.push(top.join(name));
            }
        }
    }
    same
}

/// The real directories of the repository that is checked out there, unless its `.git` only points at another's.
pub fn own_directories(top: &Path) -> Option<Vec<PathBuf>> {
    Repository::checked_out_at(top)?.directories()
}

pub fn submodules_of(top: &Path) -> Vec<PathBuf> {
    Repository::checked_out_at(top).and_then(|repository| repository.submodules()).unwrap_or_default()
}

pub fn is_in_repository(folder: &Path) -> bool {
    // An empty value takes back the trust in other users' repositories that our other questions need.
    let args = ["-c", "safe.directory=", "rev-parse", "--is-inside-work-tree"];
    ask_git(folder, &args).is_some_and(|answer| answer.starts_with(b"true"))
}

/// The setting or hook by which the repository around `folder`, or one of its submodules, names a program.
pub fn own_program(folder: &Path, goes_online: bool) -> Option<String> {
    let mut left = Repository::around(folder);
    for _ in 0..MAX_SUBMODULES {
        let repository = left.pop()?;
        if let Some(setting) = repository.own_program(goes_online) {
            return Some(setting);
        }
        let Some(submodules) = repository.submodules() else { return Some("index".into()) };
        left.extend(submodules.iter().filter_map(|path| Repository::checked_out_at(path)));
    }
    Some("submodules".into())
}

impl Repository {
    /// Each that git could take the folder to be in, the nearest first. It passes over those that it finds damaged.
    pub fn around(folder: &Path) -> Vec<Repository> {
        let Ok(folder) = folder.canonicalize() else { return Vec::new() };
        let mut found = Vec::new();
        for top in folder.ancestors() {
            found.extend(Repository::checked_out_at(top));
            found.extend(Repository::at(top, top.to_owned()));
            if found.last().is_some_and(Repository::is_sound) {
                break;
            }
        }
        found
    }

    pub fn checked_out_at(top: &Path) -> Option<Repository> {
        let dot_git = top.join(".git");
        match read(&dot_git).strip_prefix(b"gitdir: ") {
            Some(elsewhere) => Repository::at(top, top.join(OsStr::from_bytes(elsewhere.trim_ascii_end()))),
            None => Repository::at(top, dot_git),
        }
    }

    fn at(top: &Path, own: PathBuf) -> Option<Repository> {
        own.join("HEAD").symlink_metadata().ok()?;
        let common = own.join(OsStr::from_bytes(read(&own.join("commondir")).trim_ascii_end()));
        Some(Repository { top: top.to_owned(), own, common })
    }

    /// Anyone who can write a work tree can make its `.git` lead anywhere, so the repository must point back.
    pub fn directories(&self) -> Option<Vec<PathBuf>> {
        let (own, common, top) =
            (self.own.canonicalize().ok()?, self.common.canonicalize().ok()?, self.top.canonicalize().ok()?);
        let leads_to = |written: &[u8], place: &Path| {
            own.join(OsStr::from_bytes(written.trim_ascii())).canonicalize().is_ok_and(|real| real == place)
        };
        if own != common {
            let is_linked =
                own.ancestors().nth(2) == Some(&common) && leads_to(&read(&own.join("gitdir")), &top.join(".git"));
            return is_linked.then(|| vec![common]);
        }
        let names_top =
            |line: &[u8]| line.trim_ascii().strip_prefix(b"worktree = ").is_some_and(|it| leads_to(it, &top));
        (own == top.join(".git") || read(&own.join("config")).split(|byte| *byte == b'\n').any(names_top))
            .then(|| vec![own])
    }

    fn is_sound(&self) -> bool {
        read(&self.own.join("HEAD")).starts_with(b"ref: refs/")
            && ["objects", "refs"].iter().all(|name| super::is_searchable(&self.common.join(name)))
    }

    fn own_program(&self, goes_online: bool) -> Option<String> {
        if self.common.join("hooks").join(HOOK).exists() {
            return Some(format!("hooks/{HOOK}"));
        }
        let text =
            [read(&self.common.join("config")), read(&self.own.join("config.worktree"))].concat().to_ascii_lowercase();
        let mentions = |word: &str| memmem::find(&text, word.as_bytes()).is_some();
        let is_online = goes_online || mentions("promisor") || mentions("partialclone") || mentions("include");
        let online = NAME_PROGRAMS_ONLINE.iter().filter(|_| is_online);
        let may_name_one =
            NAME_PROGRAMS.iter().chain(online).any(|(section, name)| mentions(section) && mentions(name));
        if !may_name_one && !mentions("include") && !mentions("hookspath") {
            return None;
        }
        let Some(settings) = self.settings() else { return Some("config".into()) };
        let is_partial = settings.iter().any(|(key, _)| key.ends_with(".promisor") || key == "extensions.partialclone");
        let online = NAME_PROGRAMS_ONLINE.iter().filter(|_| goes_online || is_partial);
        for (key, value) in &settings {
            let (section, last) = (key.split('.').next()?, key.rsplit('.').next()?);
            let is_key = |(known, name): &(&str, &str)| *known == section && (name.is_empty() || *name == last);
            let is_harmless = HARMLESS_VALUES.split('|').any(|known| known == value);
            let has_hook =
                || vetsh_base::dirs::with_home(value).is_none_or(|hooks| self.top.join(hooks).join(HOOK).exists());
            if NAME_PROGRAMS.iter().chain(online.clone()).any(is_key) && !is_harmless
                || key == "core.hookspath" && has_hook()
            {
                return Some(key.clone());
            }
        }
        None
    }

    /// Its own, with what they include. Those of the user and the system are trusted.
    fn settings(&self) -> Option<Vec<(String, String)>> {
        let listed = ask_git(&self.top, &["--git-dir", self.own.to_str()?, "config", "--list", "--show-scope", "-z"])?;
        let listed = String::from_utf8_lossy(&listed);
        let mut fields = listed.split('\0');
        let mut settings = Vec::new();
        while let (Some(scope), Some(setting)) = (fields.next(), fields.next()) {
            if matches!(scope, "local" | "worktree") {
                let (key, value) = setting.split_once('\n').unwrap_or((setting, ""));
                settings.push((key.to_owned(), value.to_owned()));
            }
        }
        Some(settings)
    }

    /// `git status` runs itself in each, under that one's own settings. `None` if git cannot say.
    fn submodules(&self) -> Option<Vec<PathBuf>> {
        let is_index = |name: &OsStr| name == "index" || name.as_bytes().starts_with(b"sharedindex.");
        let mut indexes = fs::read_dir(&self.own).ok()?.flatten().filter(|entry| is_index(&entry.file_name()));
        if !indexes.any(|index| memmem::find(&read(&index.path()), &GITLINK).is_some()) {
            return Some(Vec::new());
        }
        let listed = ask_git(&self.top, &["--git-dir", self.own.to_str()?, "ls-files", "--stage", "-z"])?;
        let gitlinks = listed.split(|byte| *byte == 0).filter(|entry| entry.starts_with(b"160000 "));
        let names = gitlinks.filter_map(|entry| entry.splitn(2, |byte| *byte == b'\t').nth(1));
        Some(names.map(|name| self.top.join(OsStr::from_bytes(name))).collect())
    }
}

/// Empty unless it is a regular file. A FIFO would keep us waiting.
pub(super) fn read(file: &Path) -> Vec<u8> {
    if file.is_file() { fs::read(file).unwrap_or_default() } else { Vec::new() }
}

/// The system's git, set up so that it starts nothing that the repository names.
pub(crate) fn system_git() -> Option<Command> {
    let directories: Vec<_> = env::split_paths(&format!("{SYSTEM_PATH}:/usr/local/bin:/opt/homebrew/bin")).collect();
    let mut git = Command::new(programs(&directories, "git".as_ref()).next()?);
    git.env_clear().env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "");
    // These find the user's own settings and ignore rules.
    git.envs(vetsh_base::dirs::home().map(|home| ("HOME", home)));
    for name in ["XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"] {
        git.envs(env::var_os(name).map(|value| (name, value)));
    }
    git.args(["-c", "core.fsmonitor=", "-c", "safe.directory=*"]).stdin(Stdio::null());
    Some(git)
}

pub(super) fn ask_git(folder: &Path, args: &[&str]) -> Option<Vec<u8>> {
    let running = Running::start(system_git()?.args(args).current_dir(folder).stderr(Stdio::null()), PATIENCE);
    let (status, output) = running.and_then(Running::finish).ok()?;
    status.success().then_some(output)
}

/// The output of a git, which is ended when this is dropped. No thread is used, since a fork may follow.
pub(crate) struct Running {
    child: Child,
    output: ChildStdout,
    patience: Duration,
}

impl Running {
    pub fn start(git: &mut Command, patience: Duration) -> io::Result<Self> {
        let mut child = git.stdout(Stdio::piped()).spawn()?;
        let output = child.stdout.take().expect("stdout is piped");
        Ok(Running { child, output, patience })
    }

    pub fn finish(mut self) -> io::Result<(ExitStatus, Vec<u8>)> {
        let mut output = Vec::new();
        self.read_to_end(&mut output)?;
        Ok((self.child.wait()?, output))
    }
}

impl Read for Running {
    /// Git opens `.gitignore` and a nested repository's files without looking, and would wait on a FIFO for ever.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let timeout = PollTimeout::try_from(self.patience).unwrap_or(PollTimeout::MAX);
        if poll(&mut [PollFd::new(self.output.as_fd(), PollFlags::POLLIN)], timeout)? == 0 {
            self.child.kill()?;
            let advice = "git does not answer; if it waits on a FIFO, `find . -type p` shows which to remove";
            return Err(io::Error::new(io::ErrorKind::TimedOut, advice));
        }
        self.output.read(buffer)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
