//! Starts a program. std would `fork` to confine it, and copying a process that has threads costs more than a short
//! command takes.

use std::convert::Infallible;
use std::ffi::{CString, OsString};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use nix::errno::Errno;
use nix::unistd::{Pid, chdir, setsid};

use crate::confine::Confined;
use crate::{descriptors, signals, sys};

/// Makes the settings of this process that its programs depend on. Threads that start later inherit them.
pub fn prepare_to_run() -> io::Result<()> {
    signals::notice_children()?;
    sys::prepare_to_run()
}

/// A program, and all that it starts with.
pub struct Program<'p> {
    pub file: &'p Path,
    pub args: &'p [OsString],
    /// Each is `NAME=value`.
    pub env: &'p [OsString],
    pub cwd: &'p str,
    /// What it gets as each descriptor. They must have been opened after [`descriptors::reserve`].
    pub descriptors: [Option<BorrowedFd<'p>>; descriptors::COUNT],
    /// It gets a session of its own, and so no terminal.
    pub is_detached: bool,
    pub confined: Option<&'p Confined>,
}

/// A program that has been started.
pub struct Child(Pid);

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Exited(u8),
    /// With the signal's number.
    Killed(u8),
}

impl Status {
    pub(crate) fn of_wait(status: libc::c_int) -> Self {
        if libc::WIFSIGNALED(status) {
            Status::Killed(libc::WTERMSIG(status) as u8)
        } else {
            Status::Exited(libc::WEXITSTATUS(status) as u8)
        }
    }

    /// The exit code that a shell reports.
    pub fn code(self) -> u8 {
        match self {
            Status::Exited(code) => code,
            Status::Killed(signal) => 128 + signal,
        }
    }
}

fn c_strings(words: &[OsString]) -> io::Result<Vec<CString>> {
    words.iter().map(|word| Ok(CString::new(word.as_bytes())?)).collect()
}

fn pointers(strings: &[CString]) -> Vec<*const libc::c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}

impl Program<'_> {
    /// The child is killed if the calling thread ends, so wait for it on that thread.
    pub fn start(&self) -> io::Result<Child> {
        // A lower one could be overwritten in the child before it is copied.
        if self.descriptors.iter().flatten().any(|source| source.as_raw_fd() < descriptors::COUNT as RawFd) {
            return Err(Errno::EBADF.into());
        }
        let (file, cwd) = (CString::new(self.file.as_os_str().as_bytes())?, CString::new(self.cwd)?);
        let (args, env) = (c_strings(self.args)?, c_strings(self.env)?);
        let (args, env) = (pointers(&args), pointers(&env));
        let become_program = || -> Result<Infallible, Errno> {
            for (target, source) in (0..).zip(self.descriptors) {
                match source {
                    // SAFETY: only the descriptors of the child change.
                    Some(source) => Errno::result(unsafe { libc::dup2(source.as_raw_fd(), target) }).map(drop)?,
                    // SAFETY: as above. The higher ones close on exec.
                    None if target <= 2 => _ = unsafe { libc::close(target) },
                    None => {}
                }
            }
            chdir(&*cwd)?;
            if self.is_detached {
                setsid()?;
            }
            // SAFETY: no handler is involved. Rust's runtime ignores the signal, which a program would inherit.
            unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
            if let Some(confined) = self.confined {
                confined.sandboxed.enter()?;
            }
            // SAFETY: the lists end in null, and their strings outlive the call.
            unsafe { libc::execve(file.as_ptr(), args.as_ptr(), env.as_ptr()) };
            Err(Errno::last())
        };
        // SAFETY: the closure makes system calls only. It neither allocates, locks nor writes to shared memory.
        Ok(Child(unsafe { sys::start_child(&become_program) }?))
    }
}

impl Child {
    pub fn id(&self) -> Pid {
        self.0
    }

    pub fn wait(self) -> io::Result<Status> {
        let mut status = 0;
        // SAFETY: writes one integer. nix's wrapper fails on a real-time signal.
        while let Err(error) = Errno::result(unsafe { libc::waitpid(self.0.as_raw(), &raw mut status, 0) }) {
            if error != Errno::EINTR {
                return Err(error.into());
            }
        }
        Ok(Status::of_wait(status))
    }
}
