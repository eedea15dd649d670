//! Starts a program. std would `fork` to confine it, and copying a process that has threads costs more than a short
//! command takes.

use std::convert::Infallible;
use std::ffi::{CString, OsString};
use std::io;
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use nix::errno::Errno;
use nix::unistd::{Pid, chdir, setsid};

use super::DESCRIPTORS;
use super::platform::{self, Cage};

pub struct Program<'p> {
    pub file: &'p Path,
    pub args: &'p [OsString],
    /// Each is `NAME=value`.
    pub env: &'p [OsString],
    pub cwd: &'p str,
    /// They must be above the reserved descriptors.
    pub descriptors: [Option<RawFd>; DESCRIPTORS],
    /// It gets a session of its own, and so no terminal.
    pub is_detached: bool,
    pub cage: Option<&'p Cage>,
}

pub struct Child(Pid);

fn c_strings(words: &[OsString]) -> io::Result<Vec<CString>> {
    words.iter().map(|word| Ok(CString::new(word.as_bytes())?)).collect()
}

fn pointers(strings: &[CString]) -> Vec<*const libc::c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}

impl Program<'_> {
    pub fn start(&self) -> io::Result<Child> {
        let (file, cwd) = (CString::new(self.file.as_os_str().as_bytes())?, CString::new(self.cwd)?);
        let (args, env) = (c_strings(self.args)?, c_strings(self.env)?);
        let (args, env) = (pointers(&args), pointers(&env));
        let become_program = || -> Result<Infallible, Errno> {
            for (target, source) in (0..).zip(self.descriptors) {
                match source {
                    // SAFETY: only the descriptors of the child change.
                    Some(source) => Errno::result(unsafe { libc::dup2(source, target) }).map(drop)?,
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
            self.cage.map_or(Ok(()), Cage::enter)?;
            // SAFETY: the lists end in null, and their strings outlive the call.
            unsafe { libc::execve(file.as_ptr(), args.as_ptr(), env.as_ptr()) };
            Err(Errno::last())
        };
        // SAFETY: the closure makes system calls only. It neither allocates, locks nor writes to shared memory.
        Ok(Child(unsafe { platform::start_child(&become_program) }?))
    }
}

impl Child {
    /// The status as a shell reports it.
    pub fn wait(self) -> io::Result<u8> {
        let mut status = 0;
        // SAFETY: writes one integer. nix's wrapper fails on a real-time signal.
        while let Err(error) = Errno::result(unsafe { libc::waitpid(self.0.as_raw(), &raw mut status, 0) }) {
            if error != Errno::EINTR {
                return Err(error.into());
            }
        }
        Ok(if libc::WIFSIGNALED(status) { 128 + libc::WTERMSIG(status) } else { libc::WEXITSTATUS(status) } as u8)
    }
}
