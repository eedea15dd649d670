//! The line to a keeper: a process of ours that owns one fence, and carries its connections to the outside.
//!
//! It is this program, started again with no environment, so the fence inherits nothing of ours. When the line closes
//! without a word, as after `kill -9`, it ends the fence and clears up. `workspace::keeping` is its side.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde::{Deserialize, Serialize};
use vetsh_sandbox::{Fence, channel};

pub const KEEPER: &str = "--internal-keeper";
const THIS_PROGRAM: &str = "/proc/self/exe";

pub struct Keeper {
    pub fence: Fence,
    /// The fence's first process. SIGTERM to it ends all the others.
    pub first_process: i32,
    line: UnixStream,
    process: Child,
}

/// The keeper's first message, which brings the line to the fence.
pub type Opened = Result<i32, String>;

/// What the keeper is to do while the fence stands. It comes with the locked record of the run.
#[derive(Default, Serialize, Deserialize)]
pub struct Duties {
    pub hosts: Vec<String>,
    pub ports: Vec<u16>,
    /// The variables that name a proxy of the machine's own.
    pub upstream: Vec<(String, String)>,
    pub state: PathBuf,
}

/// The command is over. The message brings the pipes that processes which are left may still write to.
#[derive(Serialize, Deserialize)]
pub struct Farewell {
    pub has_processes_left: bool,
}

/// The answer to that.
#[derive(Default, Serialize, Deserialize)]
pub struct Traffic {
    pub blocked_hosts: Vec<String>,
    /// What else went wrong, in words.
    pub notes: Vec<String>,
}

/// It is a fork of its keeper, and number 1 in its own namespace.
pub fn is_first_process(id: u32) -> bool {
    let about = |file| std::fs::read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default();
    about("cmdline") == format!("vetsh\0{KEEPER}\0")
        && about("status").lines().any(|line| line.starts_with("NSpid:") && line.ends_with("\t1"))
}

impl Keeper {
    /// An error says why this machine cannot contain.
    pub fn start() -> Result<Keeper, String> {
        Keeper::start_from(Path::new(THIS_PROGRAM))
    }

    fn start_from(program: &Path) -> Result<Keeper, String> {
        if !cfg!(target_os = "linux") {
            return Err("containment needs Linux".into());
        }
        if let Some(lack) = vetsh_sandbox::support().lack_for_containment() {
            return Err(lack.into());
        }
        let failed = |error: io::Error| format!("cannot start a helper process: {}", vetsh_base::text::cause(&error));
        let (line, theirs) = UnixStream::pair().map_err(failed)?;
        let mut command = Command::new(program);
        std::os::unix::process::CommandExt::arg0(&mut command, "vetsh").arg(KEEPER).env_clear().current_dir("/");
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
        let mut process = command.spawn().map_err(failed)?;
        drop(command);
        let opened = channel::receive::<Opened>(&line).map_err(failed).and_then(|(opened, mut descriptors)| {
            Ok((opened?, descriptors.pop().ok_or("the helper process sent no sandbox")?))
        });
        match opened {
            Ok((first_process, fence)) => Ok(Keeper { fence: fence.into(), first_process, line, process }),
            Err(why) => {
                let _ = process.wait();
                Err(why)
            }
        }
    }

    /// Finds out whether this machine can contain, by setting a fence up and taking it down. `vetsh` is for a
    /// process that is not one of our programs.
    pub fn probe(vetsh: Option<&Path>) -> Result<(), String> {
        let Keeper { line, mut process, .. } = Keeper::start_from(vetsh.unwrap_or(Path::new(THIS_PROGRAM)))?;
        drop(line);
        let _ = process.wait();
        Ok(())
    }

    pub fn charge(&self, duties: &Duties, record: &File) -> io::Result<()> {
        channel::send(&self.line, duties, &[record.as_fd()])?;
        channel::receive::<Result<(), String>>(&self.line)?.0.map_err(io::Error::other)
    }

    pub fn leave(&self, has_processes_left: bool, pipes: &[BorrowedFd]) -> io::Result<Traffic> {
        channel::send(&self.line, &Farewell { has_processes_left }, pipes)?;
        Ok(channel::receive(&self.line)?.0)
    }
}
