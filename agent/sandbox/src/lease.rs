//! Finding out whether some process has a file open for writing.

use std::fs::File;
#[cfg(target_os = "linux")]
use std::os::fd::AsRawFd;

/// Who has a file open for writing.
pub enum Writers<'f> {
    /// Nobody, and while the lease is held, whoever opens it for writing waits.
    None(Lease<'f>),
    Some,
    /// The kernel tells only the file's owner and root, and not on every file system.
    Unknown,
}

#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux gives leases"))]
pub struct Lease<'f>(&'f File);

/// `file` must be open only for reading.
#[cfg(target_os = "linux")]
pub fn writers(file: &File) -> Writers<'_> {
    /// The libc crate lacks it.
    const F_SETSIG: libc::c_int = 10;
    // A writer's arrival is signalled to the holder. The default, SIGIO, would end us, whereas SIGURG is ignored.
    match control(file, F_SETSIG, libc::SIGURG).and_then(|()| control(file, libc::F_SETLEASE, libc::F_RDLCK)) {
        Ok(()) => Writers::None(Lease(file)),
        Err(nix::errno::Errno::EAGAIN) => Writers::Some,
        Err(_) => Writers::Unknown,
    }
}

#[cfg(not(target_os = "linux"))]
pub fn writers(_: &File) -> Writers<'_> {
    Writers::Unknown
}

#[cfg(target_os = "linux")]
impl Drop for Lease<'_> {
    fn drop(&mut self) {
        // Closing the file would not do: a child that another thread is starting may hold a copy of the descriptor.
        let _ = control(self.0, libc::F_SETLEASE, libc::F_UNLCK);
    }
}

#[cfg(target_os = "linux")]
fn control(file: &File, command: libc::c_int, argument: libc::c_int) -> nix::Result<()> {
    // SAFETY: the descriptor is open, and the commands that are given here take an integer.
    nix::errno::Errno::result(unsafe { libc::fcntl(file.as_raw_fd(), command, argument) }).map(drop)
}
