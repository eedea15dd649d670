//! The kernel's calls that copy and attach trees of mounts by descriptor. The numbers are from `<linux/mount.h>`.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io;
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd, RawFd};

use nix::errno::Errno;
use nix::fcntl::{AT_FDCWD, OFlag, OpenHow, ResolveFlag, openat2};
use nix::sys::stat::fstat;

pub const READ_ONLY: u64 = 1;
pub const NO_SETUID: u64 = 2;
pub const NO_DEVICES: u64 = 4;
pub const NO_LINKS: u64 = 0x20_0000;

const WHOLE_TREE: libc::c_int = libc::AT_EMPTY_PATH | libc::AT_RECURSIVE;

/// Says in the error what was being done.
pub fn step<T>(what: impl Display, result: Result<T, impl Into<io::Error>>) -> io::Result<T> {
    result.map_err(|error| io::Error::other(format!("cannot {what}: {}", vetsh_base::text::cause(&error.into()))))
}

/// An earlier command's processes may still be changing the workspace, so no link is followed.
pub fn locate(path: impl AsRef<OsStr>) -> Result<OwnedFd, Errno> {
    let how = OpenHow::new().flags(OFlag::O_PATH | OFlag::O_NOFOLLOW | OFlag::O_CLOEXEC);
    openat2(AT_FDCWD, path.as_ref(), how.resolve(ResolveFlag::RESOLVE_NO_SYMLINKS))
}

pub fn is_directory(file: impl AsFd) -> bool {
    fstat(file).is_ok_and(|status| status.st_mode & libc::S_IFMT == libc::S_IFDIR)
}

/// A copy of the mounts from there down, attached nowhere, with these restrictions added.
pub fn copy(from: &OwnedFd, restrictions: u64) -> Result<OwnedFd, Errno> {
    const CLONE: libc::c_int = 1;
    let flags = CLONE | libc::O_CLOEXEC | WHOLE_TREE;
    // SAFETY: the call reads an empty string.
    let fd = Errno::result(unsafe { libc::syscall(libc::SYS_open_tree, from.as_raw_fd(), c"".as_ptr(), flags) })?;
    // SAFETY: the descriptor is new, and nothing else owns it.
    let tree = unsafe { OwnedFd::from_raw_fd(fd as RawFd) };
    if restrictions != 0 {
        restrict(&tree, restrictions, true)?;
    }
    Ok(tree)
}

pub fn restrict(mount: &OwnedFd, restrictions: u64, is_recursive: bool) -> Result<(), Errno> {
    // What to set, what to clear, the propagation and a user namespace.
    let change = [restrictions, 0, 0, 0];
    let flags = if is_recursive { WHOLE_TREE } else { libc::AT_EMPTY_PATH };
    // SAFETY: the call reads an empty string, and as many bytes as it is told.
    let result = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            mount.as_raw_fd(),
            c"".as_ptr(),
            flags,
            &raw const change,
            size_of_val(&change),
        )
    };
    Errno::result(result).map(drop)
}

pub fn attach(tree: &OwnedFd, on: &OwnedFd) -> Result<(), Errno> {
    const BOTH_BY_DESCRIPTOR: libc::c_int = 0x04 | 0x40;
    let empty = c"".as_ptr();
    // SAFETY: the call reads two empty strings.
    let result = unsafe {
        libc::syscall(libc::SYS_move_mount, tree.as_raw_fd(), empty, on.as_raw_fd(), empty, BOTH_BY_DESCRIPTOR)
    };
    Errno::result(result).map(drop)
}
