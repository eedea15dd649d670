//! Landlock: which files a read may open.

use std::ffi::OsStr;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

use landlock::{ABI, AccessFs, BitFlags, PathBeneath, RulesetAttr, RulesetCreatedAttr, Scope};
use nix::errno::Errno;
use nix::fcntl::{AT_FDCWD, OFlag, openat};
use nix::sys::stat::Mode;

use crate::sandbox::Grants;

/// The kernel's version of Landlock, or 0.
pub fn abi() -> u32 {
    const VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call reads nothing and makes nothing.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, VERSION) }.try_into().unwrap_or(0)
}

pub struct Ruleset(OwnedFd);

impl Ruleset {
    /// Listing a folder is not restricted, since names are not content.
    pub fn new(grants: &Grants) -> io::Result<Self> {
        let read = BitFlags::from(AccessFs::ReadFile);
        let all = read | AccessFs::from_write(ABI::V3);
        let write = all & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        let ruleset = landlock::Ruleset::default().handle_access(all).and_then(|ruleset| ruleset.scope(Scope::Signal));
        let mut ruleset = ruleset.and_then(landlock::Ruleset::create).map_err(io::Error::other)?;
        let mut grant = |folder: BorrowedFd, name: &OsStr, flags: OFlag, access| {
            // What cannot be opened needs no rule.
            let Ok(file) = openat(folder, name, flags | OFlag::O_PATH | OFlag::O_CLOEXEC, Mode::empty()) else {
                return Ok(());
            };
            (&mut ruleset).add_rule(PathBeneath::new(file, access)).map(drop).map_err(io::Error::other)
        };
        grants.unprotected(&mut |folder, name| grant(folder.as_fd(), name, OFlag::O_NOFOLLOW, read))?;
        for (paths, access) in [(&grants.readable, read), (&grants.writable, write)] {
            paths.iter().try_for_each(|path| grant(AT_FDCWD, path.as_os_str(), OFlag::empty(), access))?;
        }
        Option::from(ruleset).map(Ruleset).ok_or_else(|| io::Error::other("the kernel made no Landlock ruleset"))
    }

    /// The crate's own call consumes the ruleset, which every stage shares.
    pub fn enter(&self) -> io::Result<()> {
        // SAFETY: the descriptor is an open ruleset.
        Errno::result(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), 0) })?;
        Ok(())
    }
}
