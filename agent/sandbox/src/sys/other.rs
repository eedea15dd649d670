//! Systems other than Linux. Commands are vetted, scrubbed and masked there, but not confined.

use std::convert::Infallible;
use std::io;
use std::os::fd::{BorrowedFd, RawFd};
use std::process::{Command, Stdio};
use std::sync::Arc;

use nix::errno::Errno;
use nix::sys::signal::Signal;
use nix::unistd::{ForkResult, Pid, fork};
use vetsh_policy::internal::Needs;

use crate::grants::Grants;
use crate::limits::Limits;
use crate::process::Process;
use crate::support::Support;

pub fn support() -> Support {
    Support { no_new_privileges: false, landlock: 0, seccomp: false }
}

pub fn can_lend_null() -> bool {
    false
}

pub fn prepare_to_run() -> io::Result<()> {
    Ok(())
}

pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub fn hide_memory() -> io::Result<()> {
    Ok(())
}

pub fn on_parent_death(_signal: Signal) -> Result<(), Errno> {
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

/// The processes that are alive.
pub fn processes() -> Vec<Process> {
    let mut command = Command::new("/bin/ps");
    command.args(["-A", "-o", "pid=", "-o", "ppid=", "-o", "state="]).stdout(Stdio::piped());
    let Ok(ps) = command.spawn() else { return Vec::new() };
    let ps_id = ps.id().to_string();
    let Ok(listing) = ps.wait_with_output() else { return Vec::new() };
    let mut processes = Vec::new();
    for line in String::from_utf8_lossy(&listing.stdout).lines() {
        let [id, parent, state] = line.split_whitespace().collect::<Vec<_>>()[..] else { continue };
        if state.starts_with('Z') || id == ps_id {
            continue;
        }
        if let (Ok(id), Ok(parent)) = (id.parse(), parent.parse()) {
            processes.push(Process { id: Pid::from_raw(id), parent: Pid::from_raw(parent) });
        }
    }
    processes
}

pub struct Ruleset;

impl Ruleset {
    pub fn new(_grants: &Grants, _abi: u32, _hides_abstract_sockets: bool) -> io::Result<Self> {
        Ok(Ruleset)
    }

    pub fn enter(&self) -> Result<(), Errno> {
        Ok(())
    }
}

pub struct Filter;

impl Filter {
    pub fn new(_limits: &Limits) -> io::Result<Self> {
        Ok(Filter)
    }
}

pub struct Sandboxed;

impl Sandboxed {
    pub fn new(
        _ruleset: Option<Arc<Ruleset>>,
        _filter: Option<Arc<Filter>>,
        _needs: Needs,
        _memory_bytes: u64,
    ) -> io::Result<Self> {
        Ok(Sandboxed)
    }

    pub fn enter(&self) -> Result<(), Errno> {
        Ok(())
    }
}
