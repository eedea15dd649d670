//! Git's settings, and the files that they name.

use std::path::{Path, PathBuf};
use std::{env, fs};

use memchr::memmem;
use vetsh_base::dirs;

use super::git::{NAME_PROGRAMS, Repository, ask_git, read};

pub(super) struct Setting {
    pub key: String,
    pub value: String,
    /// The file that it is from.
    pub origin: PathBuf,
}

impl Setting {
    pub fn is(&self, section: &str, name: &str) -> bool {
        self.key.split('.').next() == Some(section) && (name.is_empty() || self.key.rsplit('.').next() == Some(name))
    }

    pub fn names_program(&self) -> bool {
        let more =
            [("trailer", "cmd"), ("trailer", "command"), ("interactive", "difffilter"), ("gc", "recentobjectshook")];
        NAME_PROGRAMS.iter().chain(&more).any(|(section, name)| self.is(section, name))
    }

    pub fn is_on(&self) -> bool {
        !["false", "no", "off", "0"].contains(&self.value.to_lowercase().as_str())
    }
}

/// Those of the system and the user too. `None` if git cannot say.
pub(super) fn settings(repository: &Repository) -> Option<Vec<Setting>> {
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

pub(super) fn last<'s>(settings: &'s [Setting], key: &str) -> Option<&'s Setting> {
    settings.iter().rfind(|setting| setting.key == key)
}

fn place(base: &Path, value: &str) -> Option<PathBuf> {
    Some(base.join(dirs::with_home(value)?).components().collect())
}

pub(super) fn hooks_directory(repository: &Repository, settings: &[Setting]) -> PathBuf {
    let named = last(settings, "core.hookspath").and_then(|setting| place(&repository.top, &setting.value));
    named.unwrap_or_else(|| repository.common.join("hooks"))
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
        named.hook_directories.push(hooks);
    } else {
        named.files.push(hooks);
    }
    named.files.extend([repository.own.clone(), repository.common.clone()]);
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
    let moved = ["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"].map(|name| env::var_os(name).map(PathBuf::from));
    let usual = [dirs::with_home("~/.gitconfig"), user_file("config"), Some("/etc/gitconfig".into())];
    let programs = ["hookspath", "include", "fsmonitor", "[filter", "[diff", "[merge", "[hook", "pager", "program"];
    own.iter().any(|file| mentions(file, &programs))
        || usual.iter().chain(&moved).flatten().any(|file| mentions(file, &programs[..2]))
}

pub(super) fn user_file(name: &str) -> Option<PathBuf> {
    Some(dirs::config()?.with_file_name("git").join(name))
}
