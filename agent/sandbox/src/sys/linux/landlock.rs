//! Landlock: which files a read may open, and what else it may reach. The numbers are from `<linux/landlock.h>`.
//!
//! The `landlock` crate calls `fstat` on each path that it grants. We grant whatever lies beside a protected path,
//! mount points included, so one network mount that does not answer would hang every command.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};

use nix::errno::Errno;
use nix::fcntl::{AT_FDCWD, OFlag, openat};
use nix::sys::stat::{Mode, fstat};

use crate::grants::Grants;

const EXECUTE: u64 = 1 << 0;
const WRITE_FILE: u64 = 1 << 1;
const READ_FILE: u64 = 1 << 2;
/// Removing and making directories, files, devices, sockets, FIFOs and links.
const CHANGE_DIRECTORY: u64 = 0x1ff << 4;
const MAKE_DEVICE: u64 = 1 << 6 | 1 << 11;
/// From ABI 2.
const REFER: u64 = 1 << 13;
/// From ABI 3.
const TRUNCATE: u64 = 1 << 14;
/// From ABI 9. It is about sockets whose server is outside the sandbox.
const RESOLVE_UNIX: u64 = 1 << 16;
/// From ABI 4.
const BIND_TCP: u64 = 1 << 0;
/// Both from ABI 6.
const SCOPE_ABSTRACT_SOCKETS: u64 = 1 << 0;
const SCOPE_SIGNAL: u64 = 1 << 1;

/// What a ruleset restricts. An older kernel accepts the fields that it does not know if they are 0.
#[repr(C)]
struct Handled {
    files: u64,
    ports: u64,
    scopes: u64,
}

impl Handled {
    /// All that we use of this version.
    fn all(abi: u32) -> Self {
        let since = |version, bits| if abi >= version { bits } else { 0 };
        Handled {
            files: READ_FILE | WRITE_FILE | CHANGE_DIRECTORY | since(2, REFER) | since(3, TRUNCATE),
            ports: since(4, BIND_TCP),
            scopes: since(6, SCOPE_SIGNAL | SCOPE_ABSTRACT_SOCKETS),
        }
    }
}

#[repr(C)]
struct Port {
    access: u64,
    number: u64,
}

#[repr(C, packed)]
struct PathBeneath {
    access: u64,
    file: RawFd,
}

/// The latest version of Landlock for which the kernel makes a ruleset, or 0. The version that it reports is not
/// enough: the kernel of RHEL 9.7 says 6, and refuses that version's scopes.
pub fn abi() -> u32 {
    const VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call reads nothing and makes nothing.
    let reported = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, VERSION) };
    let mut abi = reported.try_into().unwrap_or(0);
    // Any other error, such as having no descriptor left, is no reason to confine less.
    while abi > 0 && matches!(Ruleset::empty(&Handled::all(abi)), Err(Errno::EINVAL | Errno::E2BIG)) {
        abi -= 1;
    }
    abi
}

pub struct Ruleset(OwnedFd);

impl Ruleset {
    fn empty(handled: &Handled) -> Result<Self, Errno> {
        // SAFETY: the call reads as many bytes as it is told.
        let fd =
            unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, &raw const *handled, size_of_val(handled), 0) };
        // SAFETY: the descriptor is new, and nothing else owns it.
        Ok(Ruleset(unsafe { OwnedFd::from_raw_fd(Errno::result(fd)? as RawFd) }))
    }

    /// Listing a directory is not restricted, since names are not content.
    pub fn new(grants: &Grants, abi: u32, hides_abstract_sockets: bool) -> io::Result<Self> {
        let mut handled = Handled::all(abi);
        if !hides_abstract_sockets {
            handled.scopes &= !SCOPE_ABSTRACT_SOCKETS;
        }
        let on_directory = handled.files;
        let on_file = on_directory & (READ_FILE | WRITE_FILE | TRUNCATE);
        let ruleset = Ruleset::empty(&handled)?;
        if handled.ports != 0 {
            ruleset.grant_port_zero()?;
        }
        grants
            .protected
            .visit_the_rest(&mut |directory, name| ruleset.grant(directory, name, OFlag::O_NOFOLLOW, READ_FILE))?;
        for path in &grants.readable {
            ruleset.grant(AT_FDCWD, path.as_os_str(), OFlag::empty(), READ_FILE)?;
        }
        for path in &grants.writable {
            let access = if path.is_dir() { on_directory & !MAKE_DEVICE } else { on_file };
            ruleset.grant(AT_FDCWD, path.as_os_str(), OFlag::empty(), access)?;
        }
        Ok(ruleset)
    }

    /// For contained stages, from which mounts hide what they must not read. No mount stops a write to a FIFO or a
    /// device, or a connection to a socket.
    pub fn for_fence(writable: &[OwnedFd], programs: &[OsString], abi: u32) -> io::Result<Self> {
        let all = Handled::all(abi);
        let writes = all.files & !READ_FILE;
        let sockets = if abi >= 9 { RESOLVE_UNIX } else { 0 };
        let running = if programs.is_empty() { 0 } else { EXECUTE };
        let ruleset = Ruleset::empty(&Handled { files: writes | sockets | running, ports: 0, ..all })?;
        for program in programs {
            ruleset.grant(AT_FDCWD, program, OFlag::empty(), EXECUTE)?;
        }
        for place in writable {
            let is_directory = fstat(place)?.st_mode & libc::S_IFMT == libc::S_IFDIR;
            ruleset.grant_open(
                place,
                if is_directory { writes & !MAKE_DEVICE } else { writes & (WRITE_FILE | TRUNCATE) },
            )?;
        }
        Ok(ruleset)
    }

    /// A client binds to port 0 when it chooses its own address, and leaves the port to the kernel.
    fn grant_port_zero(&self) -> io::Result<()> {
        const NET_PORT: libc::c_int = 2;
        let rule = Port { access: BIND_TCP, number: 0 };
        // SAFETY: the call reads one rule.
        let added =
            unsafe { libc::syscall(libc::SYS_landlock_add_rule, self.0.as_raw_fd(), NET_PORT, &raw const rule, 0) };
        match Errno::result(added) {
            // The kernel may have no TCP.
            Ok(_) | Err(Errno::EAFNOSUPPORT) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    fn grant(&self, directory: BorrowedFd, name: &OsStr, flags: OFlag, access: u64) -> io::Result<()> {
        // What cannot be opened needs no rule.
        let Ok(file) = openat(directory, name, flags | OFlag::O_PATH | OFlag::O_CLOEXEC, Mode::empty()) else {
            return Ok(());
        };
        self.grant_open(&file, access)
    }

    fn grant_open(&self, file: &OwnedFd, access: u64) -> io::Result<()> {
        const PATH_BENEATH: libc::c_int = 1;
        let rule = PathBeneath { access, file: file.as_raw_fd() };
        // SAFETY: the call reads one rule.
        let added =
            unsafe { libc::syscall(libc::SYS_landlock_add_rule, self.0.as_raw_fd(), PATH_BENEATH, &raw const rule, 0) };
        match Errno::result(added) {
            // Landlock does not govern the kernel's own file systems, such as a namespace mounted in /run.
            Ok(_) | Err(Errno::EBADFD) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// It makes system calls only.
    pub fn enter(&self) -> Result<(), Errno> {
        // SAFETY: the descriptor is an open ruleset.
        Errno::result(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), 0) }).map(drop)
    }
}
