//! Which of root's powers a read keeps. The numbers are from `<linux/capability.h>`.

use nix::errno::Errno;
use vetsh_policy::internal::Needs;

const VERSION_3: u32 = 0x2008_0522;

const CHOWN: u64 = 1 << 0;
const DAC_OVERRIDE: u64 = 1 << 1;
const DAC_READ_SEARCH: u64 = 1 << 2;
const FOWNER: u64 = 1 << 3;
const KILL: u64 = 1 << 5;
const SETGID: u64 = 1 << 6;
const SETUID: u64 = 1 << 7;
const SETPCAP: u64 = 1 << 8;
const NET_BIND_SERVICE: u64 = 1 << 10;
const NET_ADMIN: u64 = 1 << 12;
const NET_RAW: u64 = 1 << 13;
const IPC_LOCK: u64 = 1 << 14;
const IPC_OWNER: u64 = 1 << 15;
const SYS_RAWIO: u64 = 1 << 17;
const SYS_PTRACE: u64 = 1 << 19;
const SYS_ADMIN: u64 = 1 << 21;
const SYS_NICE: u64 = 1 << 23;
const SYS_RESOURCE: u64 = 1 << 24;
const SYS_TIME: u64 = 1 << 25;
const AUDIT_CONTROL: u64 = 1 << 30;
const SYSLOG: u64 = 1 << 34;
const BPF: u64 = 1 << 39;
const CHECKPOINT_RESTORE: u64 = 1 << 40;

/// What root keeps for a build. They hold only for the fence's own processes and network, and its writable files.
pub const IN_A_FENCE: u64 = CHOWN | DAC_OVERRIDE | FOWNER | KILL | SETGID | SETUID | NET_BIND_SERVICE;

/// The capabilities without which a read with these needs would give another answer.
pub fn needed(needs: Needs) -> u64 {
    if needs.namespaces {
        return !SYS_TIME;
    }
    // To read any file, the kernel's log and the list of IPC objects. Landlock and seccomp refuse what else they permit.
    let mut kept = DAC_OVERRIDE | DAC_READ_SEARCH | SYSLOG | IPC_OWNER;
    // To change itself: tcpdump gives up root before it reads a file, and nice may raise its own priority.
    kept |= SETUID | SETGID | SETPCAP | SYS_NICE | IPC_LOCK;
    if needs.local || needs.network {
        // The kernel lists firewall rules, connections and audit rules only for those who may change them.
        kept |= NET_ADMIN | NET_RAW | AUDIT_CONTROL | BPF;
    }
    if needs.processes {
        kept |= SYS_PTRACE | CHECKPOINT_RESTORE;
    }
    if needs.devices {
        kept |= SYS_ADMIN | SYS_RAWIO | SYS_RESOURCE;
    }
    if needs.signals {
        kept |= KILL;
    }
    kept
}

#[repr(C)]
struct Header {
    version: u32,
    pid: libc::c_int,
}

/// 32 bits of each set.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
struct Sets {
    effective: u32,
    permitted: u32,
    inheritable: u32,
}

impl Sets {
    fn only(self, bits: u32) -> Self {
        Sets {
            effective: self.effective & bits,
            permitted: self.permitted & bits,
            inheritable: self.inheritable & bits,
        }
    }
}

/// Gives up all others. With no-new-privileges set, exec does not bring them back.
pub fn keep_only(kept: u64) -> Result<(), Errno> {
    let mut header = Header { version: VERSION_3, pid: 0 };
    let mut held = [Sets::default(); 2];
    // SAFETY: both buffers have the size that this version uses.
    Errno::result(unsafe { libc::syscall(libc::SYS_capget, &raw mut header, &raw mut held) })?;
    let [low, high] = held;
    let left = [low.only(kept as u32), high.only((kept >> 32) as u32)];
    if left != held {
        // SAFETY: as above.
        Errno::result(unsafe { libc::syscall(libc::SYS_capset, &raw mut header, &raw const left) })?;
    }
    Ok(())
}
