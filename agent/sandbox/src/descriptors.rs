//! Keeps this process's descriptors apart from those that its programs are given.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, RawFd};

use crate::sys;
pub use crate::sys::widen_pipe;

/// How many descriptors a command can name in redirects.
pub const COUNT: usize = 10;

/// Closes all but the standard three. Call it before the process has opened anything.
pub fn close_inherited() {
    let listed = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<RawFd> = listed.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for fd in open.into_iter().filter(|fd| *fd > 2) {
        // SAFETY: nothing in this process owns the descriptor. That of the listing is closed already.
        unsafe { libc::close(fd) };
    }
}

/// Keeps the caller's other descriptors from children, and fills those that redirects can name. While the result
/// lives, each descriptor that we open is above them, so none is overwritten in a child.
pub fn reserve() -> io::Result<Vec<File>> {
    if !sys::close_on_exec_from(3) {
        for fd in 3..1024 {
            // SAFETY: sets a flag on a descriptor, or fails if it is not open.
            unsafe { libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
    let mut held = vec![File::open("/dev/null")?];
    while let Some(last) = held.last().filter(|last| last.as_raw_fd() < COUNT as RawFd) {
        held.push(last.try_clone()?);
    }
    Ok(held)
}
