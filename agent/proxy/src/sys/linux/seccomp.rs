//! seccomp: which system calls a read may make. The filter is kept short, as each process pays to have it compiled.

use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter};
use nix::errno::Errno;

use crate::sandbox::Limits;

/// `AUDIT_ARCH_*`. On others there is no filter, and `vetsh doctor` says so.
const ARCH: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xc000_003e)
} else if cfg!(all(target_arch = "aarch64", target_endian = "little")) {
    Some(0xc000_00b7)
} else {
    None
};

/// Ways around the other rules, and changes to the machine that no file stands in front of.
const NEVER: &[c_long] = &[
    libc::SYS_io_uring_setup,
    libc::SYS_ptrace,
    libc::SYS_process_vm_writev,
    libc::SYS_open_by_handle_at,
    libc::SYS_mount,
    libc::SYS_umount2,
    libc::SYS_move_mount,
    libc::SYS_reboot,
    libc::SYS_kexec_load,
    libc::SYS_init_module,
    libc::SYS_finit_module,
    libc::SYS_delete_module,
    libc::SYS_swapon,
    libc::SYS_swapoff,
    libc::SYS_sethostname,
    libc::SYS_settimeofday,
    libc::SYS_clock_settime,
];

/// Changes to a file that Landlock does not govern. The numbers are those of fchmodat2, setxattrat and removexattrat.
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
    452,
    463,
    466,
];

#[cfg(target_arch = "x86_64")]
const OLD_METADATA: &[c_long] =
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const OLD_METADATA: &[c_long] = &[];

/// Offsets in `seccomp_data`. Of an argument, only the low half is read, as the kernel does for these.
const NUMBER: u32 = 0;
const ARCHITECTURE: u32 = 4;
const FIRST_ARGUMENT: u32 = 16;
const SECOND_ARGUMENT: u32 = 24;
/// The x32 calls, which have the same architecture and other numbers.
const X32: u32 = 0x4000_0000;

pub fn works() -> bool {
    let action = libc::SECCOMP_RET_ERRNO;
    // SAFETY: the call reads one integer.
    ARCH.is_some()
        && unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_GET_ACTION_AVAIL, 0, &raw const action) } == 0
}

/// Where a comparison goes on.
#[derive(Clone, Copy)]
enum Then {
    Skip(u8),
    Allow,
    Refuse,
}

pub struct Filter(Vec<sock_filter>);

impl Filter {
    pub fn new(limits: &Limits) -> Self {
        use Then::{Allow, Refuse, Skip};
        let load = |offset| (BPF_LD | BPF_W | BPF_ABS, offset, Skip(0), Skip(0));
        let equals = |value: c_long, yes, no| (BPF_JMP | BPF_JEQ | BPF_K, value as u32, yes, no);
        let mut steps = vec![
            load(ARCHITECTURE),
            equals(ARCH.unwrap_or_default() as c_long, Skip(0), Refuse),
            load(NUMBER),
            (BPF_JMP | BPF_JGE | BPF_K, X32, Refuse, Skip(0)),
            // TIOCSTI types into the caller's terminal.
            equals(libc::SYS_ioctl, Skip(0), Skip(2)),
            load(SECOND_ARGUMENT),
            equals(libc::TIOCSTI as c_long, Refuse, Allow),
        ];
        match (limits.needs.network, limits.needs.local) {
            (true, _) => {}
            (false, true) => steps.extend([
                equals(libc::SYS_socket, Skip(0), Skip(3)),
                load(FIRST_ARGUMENT),
                equals(libc::AF_UNIX.into(), Allow, Skip(0)),
                equals(libc::AF_NETLINK.into(), Allow, Refuse),
            ]),
            (false, false) => {
                steps.extend([libc::SYS_socket, libc::SYS_connect].map(|call| equals(call, Refuse, Skip(0))))
            }
        }
        let metadata = METADATA.iter().chain(OLD_METADATA).filter(|_| !limits.has_caches);
        steps.extend(NEVER.iter().chain(metadata).map(|call| equals(*call, Refuse, Skip(0))));

        let length = steps.len();
        let encode = |(index, (code, k, yes, no)): (usize, (u32, u32, Then, Then))| {
            let jump = |then| match then {
                Skip(count) => count,
                Allow => (length - index - 1) as u8,
                Refuse => (length - index) as u8,
            };
            sock_filter { code: code as u16, jt: jump(yes), jf: jump(no), k }
        };
        let answers = [libc::SECCOMP_RET_ALLOW, libc::SECCOMP_RET_ERRNO | libc::EPERM as u32];
        let answers = answers.map(|k| sock_filter { code: (BPF_RET | BPF_K) as u16, jt: 0, jf: 0, k });
        Filter(steps.into_iter().enumerate().map(encode).chain(answers).collect())
    }

    pub fn enter(&self) -> Result<(), Errno> {
        let program = libc::sock_fprog { len: self.0.len() as u16, filter: self.0.as_ptr().cast_mut() };
        // SAFETY: the kernel copies the program, which outlives the call.
        Errno::result(unsafe {
            libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, &raw const program)
        })?;
        Ok(())
    }
}
