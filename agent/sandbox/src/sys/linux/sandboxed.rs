//! The layers of the sandbox, put together.

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::sync::{Arc, OnceLock};

use nix::errno::Errno;
use nix::sys::prctl;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use vetsh_policy::internal::Needs;

use super::capabilities;
use super::landlock::{self, Ruleset};
use super::seccomp::{self, Filter, Lender};
use crate::support::Support;

/// Asks the kernel what it offers, once in each process.
pub fn support() -> Support {
    static SUPPORT: OnceLock<Support> = OnceLock::new();
    *SUPPORT.get_or_init(|| Support {
        no_new_privileges: prctl::get_no_new_privs().is_ok(),
        landlock: landlock::abi(),
        seccomp: seccomp::works(),
    })
}

pub fn physical_memory() -> u64 {
    nix::sys::sysinfo::sysinfo().map_or(0, |system| system.ram_total())
}

/// Confines the first process of a fence for good, and with it every stage.
pub fn confine_fence(writable: &[OwnedFd], programs: &[OsString]) -> io::Result<()> {
    prctl::set_no_new_privs()?;
    let (support, is_root) = (support(), nix::unistd::geteuid().is_root());
    capabilities::keep_only(if is_root { capabilities::IN_A_FENCE } else { 0 })?;
    Ruleset::for_fence(writable, programs, support.landlock)?.enter()?;
    Ok(Filter::for_fence(support, is_root)?.enter(None)?)
}

/// Everything that confines one kind of read, made ready before the fork.
pub struct Sandboxed {
    ruleset: Option<Arc<Ruleset>>,
    filter: Option<Arc<Filter>>,
    lender: Option<Lender>,
    capabilities: u64,
    memory: libc::rlim_t,
}

impl Sandboxed {
    pub fn new(
        ruleset: Option<Arc<Ruleset>>,
        filter: Option<Arc<Filter>>,
        needs: Needs,
        memory_bytes: u64,
    ) -> io::Result<Self> {
        let lender = match &filter {
            Some(filter) => filter.lender()?,
            None => None,
        };
        let inherited = getrlimit(Resource::RLIMIT_DATA).map_or(libc::RLIM_INFINITY, |(soft, _)| soft);
        let memory = libc::rlim_t::try_from(memory_bytes).unwrap_or(inherited).min(inherited);
        Ok(Sandboxed { ruleset, filter, lender, capabilities: capabilities::needed(needs), memory })
    }

    /// Confines the calling process for good. It makes system calls only.
    pub fn enter(&self) -> Result<(), Errno> {
        // Unlike a limit on address space, this does not count what Go and the JVM merely reserve.
        setrlimit(Resource::RLIMIT_DATA, self.memory, self.memory)?;
        capabilities::keep_only(self.capabilities)?;
        if let Some(ruleset) = &self.ruleset {
            ruleset.enter()?;
        }
        if let Some(filter) = &self.filter {
            filter.enter(self.lender.as_ref())?;
        }
        Ok(())
    }
}
