//! Which sockets a read may open.

use libc::{AF_INET, AF_INET6, AF_NETLINK, AF_UNIX, SYS_socket, SYS_socketpair};
use vetsh_policy::internal::Needs;

use super::rules::{Rules, has_bits, is};

/// The rest of a socket's type is flags.
const TYPE: i32 = 0xf;

/// A pair of these kinds is a pipe. One of datagram sockets can send to any address.
pub fn allow_pipes(rules: &mut Rules) {
    for kind in [libc::SOCK_STREAM, libc::SOCK_SEQPACKET] {
        rules.allow_if(SYS_socketpair, &[is(0, AF_UNIX), has_bits(1, TYPE, kind)]);
    }
}

pub fn add(rules: &mut Rules, needs: Needs) {
    if needs.network {
        // Looking up a name takes the last two.
        rules.allow_only(SYS_socket, 0, &[AF_INET, AF_INET6, AF_UNIX, AF_NETLINK]);
        rules.allow_only(SYS_socketpair, 0, &[AF_UNIX]);
    } else if needs.local {
        rules.allow_only(SYS_socket, 0, &[AF_UNIX, AF_NETLINK]);
        rules.allow_only(SYS_socketpair, 0, &[AF_UNIX]);
    } else {
        allow_pipes(rules);
        rules.refuse(&[SYS_socket, SYS_socketpair, libc::SYS_connect, libc::SYS_bind]);
    }
}
