//! Learns the directory in which a command that went to bash has ended.
//!
//! Bash tells that only from inside, so an EXIT trap writes it to a pipe, which reaches out of any sandbox. Whatever
//! the command runs can write there too, so the answer counts for no more than a `cd` that the caller sent itself.

use std::io::{self, PipeReader, Read};
use std::os::fd::AsFd;
use std::path::Path;

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use vetsh_policy::Decision;
use vetsh_policy::internal::quote;

use super::descriptors::Descriptors;
use super::shell::{Flow, Shell};

const PIPE: usize = 9;
/// Scripts take descriptor 9 for locks, so the pipe first moves out of their way. The trap writes to nothing but a pipe,
/// and cannot fail, which under `set -e` would change the exit code. It is all on the command's first line, so that
/// line numbers stay the same.
const PRELUDE: &str =
    "exec 213>&9 9>&-; trap '{ [[ -p /dev/fd/213 ]] && builtin pwd >&213 || builtin :; } 2>/dev/null' EXIT; ";
/// A command with none of these words is left exactly as it is.
const MOVERS: [&str; 5] = ["cd", "pushd", "popd", "source", "eval"];
const MAX_PATH_BYTES: usize = 4096;

impl Shell<'_, '_> {
    /// `bash` runs the command `text` after the prelude that it is given.
    pub fn following(&self, text: &str, descriptors: Descriptors, bash: impl Fn(&str, Descriptors) -> Flow) -> Flow {
        if !self.run.job.follows_directory || !may_move(text) {
            return bash("", descriptors);
        }
        let (reader, writer) = io::pipe().map_err(|error| self.fail("make a pipe", &error))?;
        let mut with_pipe = descriptors.clone();
        with_pipe.set(PIPE, writer);
        let flow = bash(PRELUDE, with_pipe);
        match self.reported_directory(reader) {
            Ok(directory) => _ = self.run.last_cwd.set(directory),
            Err(why) => descriptors.complain(format!("no change of directory outlasts this command, since {why}")),
        }
        flow
    }

    fn reported_directory(&self, reader: PipeReader) -> Result<String, String> {
        let directory = waiting_line(reader).ok_or("bash did not say where it ended")?;
        if directory == self.cwd {
            return Ok(directory);
        }
        if !is_plain(&directory) || !Path::new(&directory).is_dir() {
            return Err("bash ended in no directory that can be used".into());
        }
        let (job, cd) = (self.run.job, format!("cd {}", quote(&directory)));
        if job.policy.check(&cd, &job.disk.context(&self.cwd)).decision() != Decision::Allow {
            return Err(format!("the policy does not allow `{cd}`"));
        }
        Ok(directory)
    }
}

/// Whether the command could end in another directory.
pub fn may_move(text: &str) -> bool {
    let has_dot = text.split([';', '&', '{', '\n']).any(|command| command.split_whitespace().next() == Some("."));
    has_dot || text.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| MOVERS.contains(&word))
}

/// It does not wait, since a process that the command left behind may hold the pipe open.
fn waiting_line(mut reader: PipeReader) -> Option<String> {
    if poll(&mut [PollFd::new(reader.as_fd(), PollFlags::POLLIN)], PollTimeout::ZERO) != Ok(1) {
        return None;
    }
    let mut bytes = [0; MAX_PATH_BYTES];
    let length = reader.read(&mut bytes).ok()?;
    Some(str::from_utf8(&bytes[..length]).ok()?.strip_suffix('\n')?.to_owned())
}

/// An absolute path as `cd` would leave it, on one line.
fn is_plain(path: &str) -> bool {
    let Some(names) = path.strip_prefix('/') else { return false };
    let has_odd_name = names.split('/').any(|name| matches!(name, "" | "." | ".."));
    names.is_empty() || !has_odd_name && !names.contains(char::is_control)
}
