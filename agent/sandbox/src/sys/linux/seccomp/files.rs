//! The changes to files that Landlock does not govern, or is not there to.

use libc::{O_CREAT, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY, c_long};
use nix::errno::Errno;

use super::rules::{Answer, REFUSE, Rules, has_bits};
use crate::limits::{Limits, RefusedWrites};

// These are too new for the `libc` crate, and have the same numbers everywhere.
pub const SYS_FCHMODAT2: c_long = 452;
const SYS_SETXATTRAT: c_long = 463;
const SYS_REMOVEXATTRAT: c_long = 466;
const SYS_FILE_SETATTR: c_long = 469;

/// The flags that say what a file is opened for. musl's `O_ACCMODE` has one more.
const MODE: i32 = O_WRONLY | O_RDWR;

/// What Landlock would say.
const DENY: Answer = Answer::Fail(Errno::EACCES);

const METADATA: &[c_long] = &[
    libc::SYS_fchmodat,
    libc::SYS_fchmod,
    libc::SYS_fchownat,
    libc::SYS_fchown,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    SYS_FCHMODAT2,
    SYS_SETXATTRAT,
    SYS_REMOVEXATTRAT,
];

#[cfg(target_arch = "x86_64")]
const OLD_METADATA: &[c_long] =
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const OLD_METADATA: &[c_long] = &[];

/// Making, removing and renaming.
const ENTRIES: &[c_long] = &[
    libc::SYS_mkdirat,
    libc::SYS_mknodat,
    libc::SYS_linkat,
    libc::SYS_symlinkat,
    libc::SYS_unlinkat,
    libc::SYS_renameat2,
];

#[cfg(target_arch = "x86_64")]
const OLD_ENTRIES: &[c_long] = &[
    libc::SYS_creat,
    libc::SYS_mkdir,
    libc::SYS_mknod,
    libc::SYS_link,
    libc::SYS_symlink,
    libc::SYS_unlink,
    libc::SYS_rmdir,
    libc::SYS_rename,
    libc::SYS_renameat,
];
/// `renameat`, which the `libc` crate does not name on AArch64.
#[cfg(not(target_arch = "x86_64"))]
const OLD_ENTRIES: &[c_long] = &[38];

/// Each call that opens a file, with the argument that has its flags.
#[cfg(target_arch = "x86_64")]
const OPENS: &[(c_long, u32)] = &[(libc::SYS_openat, 2), (libc::SYS_open, 1)];
#[cfg(not(target_arch = "x86_64"))]
const OPENS: &[(c_long, u32)] = &[(libc::SYS_openat, 2)];

pub fn add(rules: &mut Rules, limits: &Limits) {
    // The first two open files behind the filter's back, and the last does what chattr does.
    rules.refuse(&[libc::SYS_io_uring_setup, libc::SYS_open_by_handle_at, SYS_FILE_SETATTR]);
    if !limits.may_change_metadata {
        rules.refuse(METADATA);
        rules.refuse(OLD_METADATA);
    }
    match limits.refused_writes {
        RefusedWrites::None => {}
        RefusedWrites::Truncation => refuse_truncation(rules),
        RefusedWrites::All => refuse_writes(rules, DENY),
        RefusedWrites::AllButNull => {
            refuse_writes(rules, Answer::AskLender);
            // Once ours is gone, a listener of the program's own could let those calls go on.
            let new_listener = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER as i32;
            rules.add(libc::SYS_seccomp, &[has_bits(1, new_listener, new_listener)], REFUSE);
        }
    }
}

/// `ftruncate` takes a file that is open for writing, so it needs no rule.
fn refuse_truncation(rules: &mut Rules) {
    rules.add(libc::SYS_truncate, &[], DENY);
    // Its flags are in memory, which a filter cannot read. Programs take this for an old kernel, and use `openat`.
    rules.add(libc::SYS_openat2, &[], Answer::Fail(Errno::ENOSYS));
    for &(call, flags) in OPENS {
        // With both bits of the mode set, a file is opened for neither reading nor writing.
        for mode in [O_RDONLY, MODE] {
            rules.add(call, &[has_bits(flags, MODE | O_TRUNC, mode | O_TRUNC)], DENY);
        }
    }
}

fn refuse_writes(rules: &mut Rules, to_opening: Answer) {
    refuse_truncation(rules);
    for &(call, flags) in OPENS {
        rules.allow_if(call, &[has_bits(flags, MODE | O_CREAT, O_RDONLY)]);
        rules.add(call, &[], to_opening);
    }
    for &call in ENTRIES.iter().chain(OLD_ENTRIES) {
        rules.add(call, &[], DENY);
    }
}
