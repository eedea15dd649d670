//! The questions that checkpoints put to git.
//!
//! None makes it read a file's content, refresh the index or enter a submodule, so it has no cause to run a filter or a
//! hook, or to write. That leaves the file system monitor and lazy fetching, which are switched off.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::History;
use super::store::Store;
use crate::files::git::{Running, system_git};

#[derive(Clone)]
pub struct Git<'s> {
    store: &'s Store,
    /// The `.git` file or folder.
    repository: PathBuf,
    work_tree: PathBuf,
    uses_index: bool,
    patience: Duration,
}

impl<'s> Git<'s> {
    pub fn new(history: &History, store: &'s Store) -> Git<'s> {
        let top = &history.top;
        let patience = history.limits.patience;
        Git { store, repository: top.join(".git"), work_tree: top.clone(), uses_index: true, patience }
    }

    /// For the repository that is checked out in `folder`.
    pub fn nested(&self, folder: &Path) -> Git<'s> {
        Git { repository: folder.join(".git"), work_tree: folder.to_owned(), ..self.clone() }
    }

    /// For any `folder`, in which nothing counts as tracked.
    pub fn untracked(&self, folder: &Path) -> Git<'s> {
        Git { work_tree: folder.to_owned(), uses_index: false, ..self.clone() }
    }

    /// The tracked and the unignored paths, each ended by a NUL. A `.gitignore` that ignores itself is among them.
    pub fn names(&self) -> io::Result<Vec<u8>> {
        let args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--exclude=!.gitignore"];
        self.ask(&args, &[], &[0])
    }

    /// The blob of each path in HEAD.
    pub fn committed(&self) -> io::Result<HashMap<Vec<u8>, String>> {
        let listed = self.ask(&["ls-tree", "-r", "-z", "HEAD"], &[], &[0])?;
        let mut blobs = HashMap::new();
        for record in listed.split(|byte| *byte == 0) {
            let Some(tab) = memchr::memchr(b'\t', record) else { continue };
            if let Some((_, blob)) = String::from_utf8_lossy(&record[..tab]).split_once(" blob ") {
                blobs.insert(record[tab + 1..].to_vec(), blob.to_owned());
            }
        }
        Ok(blobs)
    }

    /// Those of `paths` that the ignore rules match.
    pub fn ignored(&self, paths: &[&[u8]]) -> io::Result<Vec<Vec<u8>>> {
        let mut input = Vec::new();
        for path in paths {
            // The prefix keeps a leading colon from being read as an option of the path.
            input.extend([b"./", *path, b"\0"].concat());
        }
        let matched = self.ask(&["check-ignore", "--no-index", "-z", "--stdin"], &input, &[0, 1])?;
        Ok(matched.split(|byte| *byte == 0).filter_map(|path| path.strip_prefix(b"./")).map(Vec::from).collect())
    }

    pub fn blobs<'b>(&self, ids: impl Iterator<Item = &'b str>) -> io::Result<Blobs> {
        let input: String = ids.flat_map(|id| [id, "\n"]).collect();
        let (running, _errors) = self.start(&["cat-file", "--batch", "--buffer"], input.as_bytes())?;
        Ok(Blobs { rest: BufReader::with_capacity(64 * 1024, running).take(0) })
    }

    fn ask(&self, args: &[&str], input: &[u8], good_statuses: &[i32]) -> io::Result<Vec<u8>> {
        let (running, mut errors) = self.start(args, input)?;
        let (status, output) = running.finish()?;
        if status.code().is_some_and(|code| good_statuses.contains(&code)) {
            return Ok(output);
        }
        let mut said = Vec::new();
        errors.rewind()?;
        errors.read_to_end(&mut said)?;
        let said = String::from_utf8_lossy(&said).lines().last().map_or(status.to_string(), str::to_owned);
        Err(io::Error::other(format!("git failed ({}); mend the repository", vetsh_base::text::one_line(&said))))
    }

    /// The file takes its errors.
    fn start(&self, args: &[&str], input: &[u8]) -> io::Result<(Running, File)> {
        let mut git = system_git().ok_or_else(|| io::Error::other("git is not installed; install it"))?;
        git.env("GIT_OPTIONAL_LOCKS", "0");
        git.env("GIT_DIR", &self.repository).env("GIT_WORK_TREE", &self.work_tree).current_dir(&self.work_tree);
        if !self.uses_index {
            git.env("GIT_INDEX_FILE", self.store.drafts().join("no-index"));
        }
        git.arg("--no-replace-objects").args(args);

        // With files for these two, only one pipe needs watching.
        let errors = tempfile::tempfile_in(self.store.drafts())?;
        git.stderr(errors.try_clone()?);
        if !input.is_empty() {
            let mut file = tempfile::tempfile_in(self.store.drafts())?;
            file.write_all(input)?;
            file.rewind()?;
            git.stdin(file);
        }
        Ok((Running::start(&mut git, self.patience)?, errors))
    }
}

/// Blobs as Git stores them, with no conversion, in the order in which they were asked for.
pub struct Blobs {
    /// Limited to what is unread of the present blob.
    rest: io::Take<BufReader<Running>>,
}

impl Blobs {
    /// The size and content of the next one, or `None` if Git lacks it.
    pub fn advance(&mut self) -> io::Result<Option<(u64, &mut impl Read)>> {
        io::copy(&mut self.rest, &mut io::sink())?;
        let mut header = String::new();
        // A line feed follows each blob.
        while header.trim().is_empty() {
            if self.rest.get_mut().read_line(&mut header)? == 0 {
                return Ok(None);
            }
        }
        let Some(size) = header.trim().rsplit(' ').next().and_then(|size| size.parse().ok()) else { return Ok(None) };
        self.rest.set_limit(size);
        Ok(Some((size, &mut self.rest)))
    }
}
