//! What Git's settings would have it run: when git may write a repository unasked, and what a stage must leave alone.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use memchr::memmem;
use vetsh_base::dirs;

use super::git::{NAME_PROGRAMS, Repository, ask_git, read};

const COMMITTERS: [&str; 5] = ["commit", "merge", "rebase", "cherry-pick", "revert"];
/// These change no file and no entry of the index.
const REFS_ONLY: [&str; 6] = ["branch", "tag", "config", "notes", "fetch", "push"];

struct Setting {
    key: String,
    value: String,
    /// The file that it is from.
    origin: PathBuf,
}

impl Setting {
    fn is(&self, section: &str, name: &str) -> bool {
        self.key.split('.').next() == Some(section) && (name.is_empty() || self.key.rsplit('.').next() == Some(name))
    }

    fn names_program(&self) -> bool {
        let more =
            [("trailer", "cmd"), ("trailer", "command"), ("interactive", "difffilter"), ("gc", "recentobjectshook")];
        NAME_PROGRAMS.iter().chain(&more).any(|(section, name)| self.is(section, name))
    }

    fn is_on(&self) -> bool {
        !["false", "no", "off", "0"].contains(&self.value.to_lowercase().as_str())
    }
}

/// Those of the system and the user too. `None` if git cannot say.
fn settings(repository: &Repository) -> Option<Vec<Setting>> {
    let args = ["--git-dir", repository.own.to_str()?, "config", "--list", "--show-origin", "-z"];
    let listed = ask_git(&repository.top, &args)?;
    let listed = String::from_utf8_lossy(&listed);
    let (mut fields, mut settings) = (listed.split('\0'), Vec::new());
    while let (Some(origin), Some(setting)) = (fields.next(), fields.next()) {
        let (key, value) = setting.split_once('\n').unwrap_or((setting, "true"));
        if let Some(file) = origin.strip_prefix("file:") {
            settings.push(Setting { key: key.into(), value: value.into(), origin: repository.top.join(file) });
        }
    }
    Some(settings)
}

fn last<'s>(settings: &'s [Setting], key: &str) -> Option<&'s Setting> {
    settings.iter().rfind(|setting| setting.key == key)
}

fn place(base: &Path, value: &str) -> Option<PathBuf> {
    Some(base.join(dirs::with_home(value)?).components().collect())
}

fn hooks_directory(repository: &Repository, settings: &[Setting]) -> PathBuf {
    let named = last(settings, "core.hookspath").and_then(|setting| place(&repository.top, &setting.value));
    named.unwrap_or_else(|| repository.common.join("hooks"))
}

/// From githooks(5). For a subcommand that is not known here, any of them may run.
fn may_run_hook(subcommand: &str, hook: &str) -> bool {
    let is_one = |names: &[&str]| names.contains(&subcommand);
    match hook {
        _ if hook.contains('.') => false,
        "pre-push" => is_one(&["push"]),
        "reference-transaction" => !is_one(&["add", "rm", "mv", "restore", "config"]),
        "post-index-change" => !is_one(&REFS_ONLY),
        "post-checkout" => {
            is_one(&["checkout", "switch", "restore", "rebase", "stash", "pull", "worktree", "submodule"])
        }
        "post-merge" | "pre-merge-commit" => is_one(&["merge", "rebase", "pull"]),
        "pre-rebase" => is_one(&["rebase", "pull"]),
        "pre-commit" | "prepare-commit-msg" | "commit-msg" | "post-commit" | "post-rewrite" => {
            is_one(&COMMITTERS) || is_one(&["pull", "am"])
        }
        "applypatch-msg" | "pre-applypatch" | "post-applypatch" => is_one(&["am", "rebase"]),
        _ => false,
    }
}

/// Why the subcommand could start another program there, or leave one behind. It finishes "`git` …".
pub fn objection(folder: &Path, subcommand: &str, operands: &[&str]) -> Option<String> {
    let repository = Repository::around(folder).into_iter().next()?;
    if repository.directories().is_none() {
        return Some("would write a repository that does not belong to this work tree".into());
    }
    let Some(settings) = settings(&repository) else { return Some("has settings here that cannot be read".into()) };
    let hooks = fs::read_dir(hooks_directory(&repository, &settings)).into_iter().flatten().flatten();
    for hook in hooks.filter(|hook| super::is_program(&hook.path())) {
        if may_run_hook(subcommand, &hook.file_name().to_string_lossy()) {
            return Some(format!("would run the hook `{}`", hook.file_name().display()));
        }
    }
    let commits = COMMITTERS.contains(&subcommand);
    let signer = if subcommand == "tag" { "tag.gpgsign" } else { "commit.gpgsign" };
    if (commits || subcommand == "tag") && last(&settings, signer).is_some_and(Setting::is_on) {
        return Some(format!("would run a signer, since `{signer}` is on"));
    }
    if let Some(setting) = settings.iter().find(|setting| setting.is("hook", "command")) {
        return Some(format!("may run `{}`", setting.key.escape_debug()));
    }
    if !REFS_ONLY.contains(&subcommand)
        && let Some(driver) = driver_in_use(&repository, &settings, commits && subcommand != "commit")
    {
        return Some(format!("may run the filter or driver `{}`", driver.escape_debug()));
    }
    let nested = nested_repository(folder, operands).filter(|_| subcommand == "add")?;
    Some(format!("would add the repository `{}`, whose own settings git then heeds", nested.escape_debug()))
}

/// Many users have Git LFS set up, and few of their repositories use it.
fn driver_in_use(repository: &Repository, settings: &[Setting], merges: bool) -> Option<String> {
    let is_driver = |it: &&Setting| it.is("filter", "") || merges && it.is("merge", "driver");
    let mut attributes: Vec<_> =
        settings.iter().filter(is_driver).filter_map(|it| it.key.rsplit_once('.')).map(|it| it.0).collect();
    attributes.dedup();
    attributes.into_iter().find_map(|driver| {
        let pathspec = format!(":(attr:{})", driver.replacen('.', "=", 1));
        let listed = ask_git(&repository.top, &["ls-files", "-z", "-co", "--exclude-standard", "--", &pathspec]);
        listed.is_none_or(|names| !names.is_empty()).then(|| driver.to_owned())
    })
}

fn nested_repository(folder: &Path, pathspecs: &[&str]) -> Option<String> {
    let pathspecs = if pathspecs.is_empty() { &[":/"] } else { pathspecs };
    let args = [&["ls-files", "-z", "--others", "--exclude-standard", "--"], pathspecs].concat();
    let listed = ask_git(folder, &args)?;
    let name = listed.split(|byte| *byte == 0).find(|name| name.ends_with(b"/"))?;
    Some(String::from_utf8_lossy(name).into_owned())
}

/// What the repository of a work tree has git run or read later, besides its own directory.
#[derive(Default)]
pub struct NamedPaths {
    pub files: Vec<PathBuf>,
    /// They may be missing.
    pub hook_directories: Vec<PathBuf>,
}

pub fn named_paths(top: &Path) -> NamedPaths {
    let mut named = NamedPaths::default();
    let Some(repository) = Repository::checked_out_at(top) else { return named };
    let settings = if may_name_paths(&repository) { settings(&repository).unwrap_or_default() } else { Vec::new() };
    let hooks = hooks_directory(&repository, &settings);
    let entries = fs::read_dir(&hooks).into_iter().flatten().flatten();
    named.files.extend(entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_symlink())).map(|it| it.path()));
    if last(&settings, "core.hookspath").is_some() {
        named.hook_directories.push(hooks.clone());
    }
    named.files.extend([hooks, repository.own.clone(), repository.common.clone()]);
    for setting in &settings {
        named.files.push(setting.origin.clone());
        if setting.is("include", "path") || setting.is("includeif", "path") {
            named.files.extend(setting.origin.parent().and_then(|base| place(base, &setting.value)));
        } else if setting.names_program() {
            let words = setting.value.split_whitespace().map(|word| word.trim_matches(['\'', '"']));
            named.files.extend(words.filter_map(|word| place(top, word)).filter(|file| file.is_file()));
        }
    }
    named.files.dedup();
    named
}

/// Starting git takes longer than a look at the files.
fn may_name_paths(repository: &Repository) -> bool {
    let mentions = |file: &Path, words: &[&str]| {
        let text = read(file).to_ascii_lowercase();
        words.iter().any(|word| memmem::find(&text, word.as_bytes()).is_some())
    };
    let own = [repository.common.join("config"), repository.own.join("config.worktree")];
    let users =
        [dirs::with_home("~/.gitconfig"), user_file("config"), env::var_os("GIT_CONFIG_GLOBAL").map(PathBuf::from)];
    let programs = ["hookspath", "include", "fsmonitor", "[filter", "[diff", "[merge", "[hook", "pager", "program"];
    own.iter().any(|file| mentions(file, &programs))
        || users.iter().flatten().any(|file| mentions(file, &programs[..2]))
        || mentions(Path::new("/etc/gitconfig"), &programs[..2])
}

fn user_file(name: &str) -> Option<PathBuf> {
    Some(dirs::config()?.with_file_name("git").join(name))
}

/// What git's own stage is given.
#[derive(Default)]
pub struct Stage {
    pub top: Option<PathBuf>,
    /// What it may write.
    pub directories: Vec<PathBuf>,
    /// The files of settings that it must see.
    pub files: Vec<PathBuf>,
    /// The user's list of ignored files, with the withheld ones added.
    pub ignored: Vec<u8>,
    pub variables: Vec<(String, OsString)>,
}

impl Stage {
    /// It was vetted to run no other program. The variables keep that true if the files change meanwhile.
    pub fn new(folder: &Path, withheld: &[PathBuf], ignored_file: &str) -> Self {
        let repository = Repository::around(folder).into_iter().next();
        let settings = repository.as_ref().and_then(settings).unwrap_or_default();
        let mut stage = Stage { files: settings.iter().map(|it| it.origin.clone()).collect(), ..Stage::default() };
        let own_list = last(&settings, "core.excludesfile").and_then(|it| dirs::with_home(&it.value));
        stage.ignored = own_list.or_else(|| user_file("ignore")).map(|file| read(&file)).unwrap_or_default();
        if let Some(repository) = repository {
            for inside in withheld.iter().filter_map(|file| file.strip_prefix(&repository.top).ok()) {
                stage.ignored.extend(b"\n/");
                stage.ignored.extend(as_pattern(inside.as_os_str()));
            }
            stage.directories = repository.directories().unwrap_or_default();
            stage.top = Some(repository.top);
        }
        let mut overrides = vec![
            ("core.hooksPath", "/dev/null"),
            ("core.fsmonitor", "false"),
            ("core.excludesFile", ignored_file),
            ("commit.gpgSign", "false"),
            ("tag.gpgSign", "false"),
            ("submodule.recurse", "false"),
            ("maintenance.auto", "false"),
            ("gc.auto", "0"),
        ];
        overrides.extend(settings.iter().filter(|it| it.names_program()).map(|it| (it.key.as_str(), "false")));
        for (index, (key, value)) in overrides.iter().enumerate() {
            stage.variables.push((format!("GIT_CONFIG_KEY_{index}"), key.into()));
            stage.variables.push((format!("GIT_CONFIG_VALUE_{index}"), value.into()));
        }
        stage.variables.push(("GIT_CONFIG_COUNT".into(), overrides.len().to_string().into()));
        for (name, value) in [("GIT_EDITOR", ":"), ("GIT_SEQUENCE_EDITOR", ":"), ("GIT_ALLOW_PROTOCOL", "")] {
            stage.variables.push((name.into(), value.into()));
        }
        stage
    }
}

fn as_pattern(path: &OsStr) -> impl Iterator<Item = u8> {
    path.as_bytes().iter().flat_map(|byte| match byte {
        b'\n' => vec![b'?'],
        b'*' | b'?' | b'[' | b'\\' | b' ' => vec![b'\\', *byte],
        _ => vec![*byte],
    })
}
