//! Which `ioctl` requests a read may make. A file that is open only for reading takes many that change it or its file
//! system, and each file system adds its own, so the harmless ones are listed.
//!
//! A request's number holds its direction, the size of its data, its family and its place in that family, as in
//! `<asm-generic/ioctl.h>`.

use libc::SYS_ioctl;

use super::rules::{REFUSE, Rules, Test, has_bits};
use crate::limits::Limits;

const REQUEST: u32 = 1;

const DIRECTION: i32 = 3 << 30;
/// The kernel only fills in the caller's data.
const DIRECTION_READ: i32 = 2 << 30;

/// Terminals, sockets, wireless interfaces, namespaces and process descriptors.
const HARMLESS_FAMILIES: [i32; 5] = [0x54, 0x89, 0x8b, 0xb7, 0xff];

const HARMLESS: [i32; 2] = [
    0x0002, // FIGETBSZ
    0x660b, // FS_IOC_FIEMAP
];

/// Not even a program that works with devices makes these.
const NEVER: [i32; 11] = [
    0x5412, // TIOCSTI types into the caller's terminal.
    0x541c, // TIOCLINUX pastes into it.
    0x541d, // TIOCCONS
    0x5423, // TIOCSETD
    0x5437, // TIOCVHANGUP
    0x5820, // FS_IOC_FSSETXATTR
    0x587d, // FS_IOC_SHUTDOWN, whose direction says that it reads.
    0x6602, // FS_IOC_SETFLAGS
    0x6613, // FS_IOC_SET_ENCRYPTION_POLICY, whose direction says that it reads.
    0x6685, // FS_IOC_ENABLE_VERITY
    0x7602, // FS_IOC_SETVERSION
];

/// They choose a process for the kernel to signal.
const SET_OWNER: [i32; 2] = [
    0x8901, // FIOSETOWN
    0x8902, // SIOCSPGRP
];

/// Goes by family and place, since one request may come in several sizes.
fn is_request(number: i32) -> Test {
    has_bits(REQUEST, 0xffff, number)
}

pub fn refuse_the_worst(rules: &mut Rules) {
    for number in NEVER {
        rules.add(SYS_ioctl, &[is_request(number)], REFUSE);
    }
}

pub fn add(rules: &mut Rules, limits: &Limits) {
    refuse_the_worst(rules);
    if limits.refuses_signals {
        for number in SET_OWNER {
            rules.add(SYS_ioctl, &[is_request(number)], REFUSE);
        }
    }
    // A driver takes its questions and its orders by the same requests.
    if limits.needs.devices || limits.needs.namespaces {
        return;
    }
    for family in HARMLESS_FAMILIES {
        rules.allow_if(SYS_ioctl, &[has_bits(REQUEST, 0xff00, family << 8)]);
    }
    for number in HARMLESS {
        rules.allow_if(SYS_ioctl, &[is_request(number)]);
    }
    rules.allow_if(SYS_ioctl, &[has_bits(REQUEST, DIRECTION, DIRECTION_READ)]);
    rules.refuse(&[SYS_ioctl]);
}
