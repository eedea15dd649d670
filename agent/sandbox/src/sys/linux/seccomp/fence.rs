//! The system calls by which a contained stage could get past its namespaces and Landlock.

use libc::{AF_INET, AF_INET6, AF_NETLINK, AF_UNIX, SYS_socket, SYS_socketpair, c_long};
use nix::errno::Errno;
use vetsh_policy::internal::Needs;

use super::files::SYS_FCHMODAT2;
use super::rules::{Answer, REFUSE, Rules, has_bits};
use super::{ioctls, machine, sockets};
use crate::support::Support;

/// A filter cannot see their arguments, or what they do. Programs fall back to older calls.
const UNSEEN: [c_long; 5] = [
    libc::SYS_io_uring_setup,
    libc::SYS_io_uring_enter,
    libc::SYS_io_uring_register,
    libc::SYS_clone3,
    libc::SYS_openat2,
];

/// Each gives a file a mode, with the argument that holds it.
const MODES: &[(c_long, u32)] = &[
    (libc::SYS_fchmod, 1),
    (libc::SYS_fchmodat, 2),
    (SYS_FCHMODAT2, 2),
    (libc::SYS_mknodat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, 1),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_mknod, 1),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_creat, 1),
];

/// Each does so if its flags, in the argument before the mode, say that it makes the file.
const OPENS: &[(c_long, u32)] = &[
    (libc::SYS_openat, 3),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 2),
];

pub fn add(rules: &mut Rules, support: Support, is_root: bool) {
    machine::add(rules, Needs::default());
    ioctls::refuse_the_worst(rules);
    for call in UNSEEN {
        rules.add(call, &[], Answer::Fail(Errno::ENOSYS));
    }
    // In a user namespace of its own it would have every capability again.
    for call in [libc::SYS_clone, libc::SYS_unshare] {
        rules.add(call, &[has_bits(0, libc::CLONE_NEWUSER, libc::CLONE_NEWUSER)], REFUSE);
    }
    rules.refuse(&[libc::SYS_setns, libc::SYS_open_by_handle_at]);

    // Other families, such as vsock, know no network namespace. Nor does a Unix socket that has a path.
    if support.landlock_governs_unix_sockets() {
        rules.allow_only(SYS_socket, 0, &[AF_INET, AF_INET6, AF_NETLINK, AF_UNIX]);
        rules.allow_only(SYS_socketpair, 0, &[AF_UNIX]);
    } else {
        rules.allow_only(SYS_socket, 0, &[AF_INET, AF_INET6, AF_NETLINK]);
        sockets::allow_pipes(rules);
        rules.refuse(&[SYS_socketpair]);
    }

    // A program with such a bit would give our rights to whoever runs it later. Only root's group is worth that,
    // and directories that a team shares have the second bit.
    let bits = if is_root { &[libc::S_ISUID, libc::S_ISGID][..] } else { &[libc::S_ISUID] };
    for bit in bits.iter().map(|bit| *bit as i32) {
        for &(call, mode) in MODES {
            rules.add(call, &[has_bits(mode, bit, bit)], REFUSE);
        }
        for &(call, mode) in OPENS {
            for makes in [libc::O_CREAT, libc::O_TMPFILE] {
                rules.add(call, &[has_bits(mode - 1, makes, makes), has_bits(mode, bit, bit)], REFUSE);
            }
        }
    }
}
