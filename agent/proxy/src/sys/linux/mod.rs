//! All that is particular to Linux.

mod landlock;
mod seccomp;

use std::convert::Infallible;
use std::os::fd::{BorrowedFd, RawFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::{fs, io};

pub use landlock::Ruleset;
use nix::errno::Errno;
use nix::fcntl::{FcntlArg, fcntl};
use nix::sys::prctl;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::Signal;
use nix::unistd::Pid;

use crate::sandbox::{Limits, Support};

pub fn support() -> Support {
    Support {
        no_new_privileges: prctl::get_no_new_privs().is_ok(),
        landlock: landlock::abi(),
        seccomp: seccomp::works(),
    }
}

/// Settings of this process that its children depend on. Threads that start later inherit them.
pub fn prepare_to_run() -> io::Result<()> {
    #[cfg(target_env = "gnu")]
    // SAFETY: only tunes the allocator, whose arena for each thread costs more to set up than our threads allocate.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1)
    };
    prctl::set_no_new_privs()?;
    // Orphans become our children, so that a timeout finds them.
    prctl::set_child_subreaper(true)?;
    // Our environment has what theirs was scrubbed of.
    Ok(prctl::set_dumpable(false)?)
}

/// Says whether the kernel could do it, which it can from 5.11.
pub fn close_on_exec_from(first: RawFd) -> bool {
    // SAFETY: sets a flag on descriptors, and closes none.
    unsafe { libc::syscall(libc::SYS_close_range, first, libc::c_uint::MAX, libc::CLOSE_RANGE_CLOEXEC) == 0 }
}

/// Runs `exec` in a child that shares our memory, while this thread waits for it to succeed or fail.
///
/// # Safety
///
/// `exec` may only make system calls.
pub unsafe fn start_child(exec: &dyn Fn() -> Result<Infallible, Errno>) -> Result<Pid, Errno> {
    struct Shared<'e>(&'e dyn Fn() -> Result<Infallible, Errno>, AtomicI32);
    extern "C" fn child(shared: *mut libc::c_void) -> libc::c_int {
        // SAFETY: the parent's frame lives until this child has called exec or ended.
        let Shared(exec, failure) = unsafe { &*shared.cast::<Shared>() };
        // If vetsh is killed outright, its children are too.
        let Err(error) = prctl::set_pdeathsig(Signal::SIGKILL).and_then(|()| exec());
        failure.store(error as i32, Ordering::SeqCst);
        1
    }
    let mut shared = Shared(exec, AtomicI32::new(0));
    // Large enough for a signal frame. Only the pages that are used are touched.
    let mut stack = Box::<[u128]>::new_uninit_slice(4096);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the stack is aligned and grows down from its end, and the call returns only once the child is off it.
    let pid = unsafe { libc::clone(child, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut shared).cast()) };
    let pid = Pid::from_raw(Errno::result(pid)?);
    match shared.1.load(Ordering::SeqCst) {
        0 => Ok(pid),
        failure => nix::sys::wait::waitpid(pid, None).and(Err(Errno::from_raw(failure))),
    }
}

/// Lets a writer run ahead of us. It is only for speed, so a refusal does not matter.
pub fn widen_pipe(pipe: BorrowedFd) {
    let _ = fcntl(pipe, FcntlArg::F_SETPIPE_SZ(1 << 20));
}

pub fn physical_memory() -> u64 {
    nix::sys::sysinfo::sysinfo().map_or(0, |system| system.ram_total())
}

/// Each live process and its parent.
pub fn processes() -> Vec<(i32, i32)> {
    let describe = |entry: fs::DirEntry| {
        let pid = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The program's name comes first, in brackets, and may hold anything.
        let after_name = str::from_utf8(stat.rsplit(|byte| *byte == b')').next()?).ok()?;
        let fields: Vec<_> = after_name.split_whitespace().collect();
        let (state, parent, threads) = (*fields.first()?, fields.get(1)?, *fields.get(17)?);
        (state != "Z" || threads != "1").then_some((pid, parent.parse().ok()?))
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(describe).collect()
}

/// Everything that confines one kind of read, made ready before the fork.
pub struct Cage {
    ruleset: Option<Arc<Ruleset>>,
    filter: Option<seccomp::Filter>,
    memory: libc::rlim_t,
}

impl Cage {
    pub fn new(ruleset: Option<Arc<Ruleset>>, limits: &Limits, support: Support) -> Self {
        let inherited = getrlimit(Resource::RLIMIT_DATA).map_or(libc::RLIM_INFINITY, |(soft, _)| soft);
        let memory = libc::rlim_t::try_from(limits.memory).unwrap_or(inherited).min(inherited);
        Cage { ruleset, filter: support.seccomp.then(|| seccomp::Filter::new(limits)), memory }
    }

    /// Confines the calling process for good.
    pub fn enter(&self) -> Result<(), Errno> {
        // Unlike a limit on address space, this does not count what Go and the JVM merely reserve.
        setrlimit(Resource::RLIMIT_DATA, self.memory, self.memory)?;
        if let Some(ruleset) = &self.ruleset {
            drop_capabilities()?;
            ruleset.enter()?;
        }
        self.filter.as_ref().map_or(Ok(()), seccomp::Filter::enter)
    }
}

/// Gives up what would let root read other processes' environments, or the kernel's memory, in spite of Landlock. With
/// no-new-privileges set, exec does not bring it back.
fn drop_capabilities() -> Result<(), Errno> {
    const VERSION_3: u32 = 0x2008_0522;
    const SYS_RAWIO: u64 = 1 << 17;
    const SYS_ADMIN: u64 = 1 << 21;
    const PERFMON: u64 = 1 << 38;
    let dropped = SYS_RAWIO | SYS_ADMIN | PERFMON;
    // The effective, permitted and inheritable sets: first their low halves, then their high ones.
    let (mut header, mut sets) = ([VERSION_3, 0], [[0_u32; 3]; 2]);
    // SAFETY: both buffers have the size that this version uses.
    Errno::result(unsafe { libc::syscall(libc::SYS_capget, &raw mut header, &raw mut sets) })?;
    let kept = [sets[0].map(|set| set & !dropped as u32), sets[1].map(|set| set & !(dropped >> 32) as u32)];
    // SAFETY: as above.
    Errno::result(unsafe { libc::syscall(libc::SYS_capset, &raw mut header, &raw const kept) }).map(drop)
}
