//! What git's own stage is given, so that it can write the repository and do nothing else.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use vetsh_base::dirs;

use super::git::{Repository, read};
use super::git_settings::{last, settings, user_file};

#[derive(Default)]
pub struct Stage {
    pub top: Option<PathBuf>,
    /// What it may write.
    pub directories: Vec<PathBuf>,
    /// The files of settings that it must see.
    pub files: Vec<PathBuf>,
    /// The user's list of ignored files, with ours added.
    pub ignored: Vec<u8>,
    pub variables: Vec<(String, OsString)>,
}

impl Stage {
    /// It was vetted to run no other program. The variables keep that true if the files change meanwhile.
    pub fn new(folder: &Path, left_out: &[PathBuf], ignored_file: &str) -> Self {
        let repository = Repository::around(folder).into_iter().next();
        let settings = repository.as_ref().and_then(settings).unwrap_or_default();
        let mut stage = Stage { files: settings.iter().map(|it| it.origin.clone()).collect(), ..Stage::default() };
        let own_list = last(&settings, "core.excludesfile").and_then(|it| dirs::with_home(&it.value));
        stage.ignored = own_list.or_else(|| user_file("ignore")).map(|file| read(&file)).unwrap_or_default();
        stage.ignored.extend(b"\n*.set-aside");
        if let Some(repository) = repository {
            for inside in left_out.iter().filter_map(|file| file.strip_prefix(&repository.top).ok()) {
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

/// All that the stage may run: git, its own helpers and the loader. With no shell, no hook or filter can start.
pub fn programs(git: &Path) -> io::Result<Vec<OsString>> {
    let real = git.canonicalize()?;
    let mut start = Vec::new();
    File::open(&real)?.take(16 * 1024).read_to_end(&mut start)?;
    if !start.starts_with(b"\x7fELF") {
        return Err(io::Error::other(format!(
            "{} is a script, and git's stage can run no interpreter",
            real.display()
        )));
    }
    let prefix = real.ancestors().nth(2).unwrap_or(Path::new("/"));
    let mut programs = vec![prefix.join("libexec/git-core").into(), prefix.join("lib/git-core").into()];
    programs.extend(loader(&start).map(OsStr::to_owned));
    programs.push(real.into());
    Ok(programs)
}

/// The interpreter that a 64-bit ELF file names, by the offsets of elf(5).
fn loader(elf: &[u8]) -> Option<&OsStr> {
    const PT_INTERP: usize = 3;
    let number = |at: usize, size: usize| {
        Some(elf.get(at..at.checked_add(size)?)?.iter().rev().fold(0, |sum: usize, byte| sum << 8 | usize::from(*byte)))
    };
    let (table, size, count) = (number(32, 8)?, number(54, 2)?, number(56, 2)?);
    let header =
        (0..count).map(|index| table.saturating_add(index * size)).find(|at| number(*at, 4) == Some(PT_INTERP))?;
    elf.get(number(header + 8, 8)?..)?.split(|byte| *byte == 0).next().map(OsStr::from_bytes)
}
