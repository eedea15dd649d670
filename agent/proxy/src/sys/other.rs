//! Systems other than Linux. Commands are vetted, scrubbed and masked there, but not confined.

use std::convert::Infallible;
use std::io;
use std::os::fd::{BorrowedFd, RawFd};
use std::process::Command;

use nix::errno::Errno;
use nix::unistd::{ForkResult, Pid, fork};

use crate::sandbox::{Grants, Limits, Support};

pub fn support() -> Support {
    Support { no_new_privileges: false, landlock: 0, seccomp: false }
}

pub fn prepare_to_run() -> io::Result<()> {
    Ok(())
}

pub fn close_on_exec_from(_first: RawFd) -> bool {
    false
}

/// Runs `exec` in a child. If it fails, the child ends with the status that a shell would give.
///
/// # Safety
///
/// `exec` may only make system calls.
pub unsafe fn start_child(exec: &dyn Fn() -> Result<Infallible, Errno>) -> Result<Pid, Errno> {
    // SAFETY: the child makes system calls only.
    if let ForkResult::Parent { child } = unsafe { fork() }? {
        return Ok(child);
    }
    let Err(error) = exec();
    // SAFETY: ends the child without running anything of the parent's.
    unsafe { libc::_exit(if error == Errno::ENOENT { 127 } else { 126 }) }
}

pub fn widen_pipe(_pipe: BorrowedFd) {}

pub fn physical_memory() -> u64 {
    0
}

/// Each live process and its parent.
pub fn processes() -> Vec<(i32, i32)> {
    let listing = Command::new("/bin/ps").args(["-A", "-o", "pid=,ppid=,state=,comm="]).output();
    let entry = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [_, _, state, name] if state.starts_with('Z') || name == "/bin/ps" => None,
        [pid, parent, ..] => Some((pid.parse().ok()?, parent.parse().ok()?)),
        _ => None,
    };
    String::from_utf8_lossy(&listing.map(|listing| listing.stdout).unwrap_or_default())
        .lines()
        .filter_map(entry)
        .collect()
}

pub struct Ruleset;

impl Ruleset {
    pub fn new(_grants: &Grants, _abi: u32) -> io::Result<Self> {
        Ok(Ruleset)
    }
}

pub struct Cage;

impl Cage {
    pub fn new(_ruleset: Option<std::sync::Arc<Ruleset>>, _limits: &Limits, _support: Support) -> Self {
        Cage
    }

    pub fn enter(&self) -> Result<(), Errno> {
        Ok(())
    }
}
