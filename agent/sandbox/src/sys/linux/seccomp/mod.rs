//! seccomp: which system calls a read may make.
//!
//! `files`, `ioctls`, `ipc`, `machine`, `processes` and `sockets` each add their [`Rules`], and `program` turns those
//! into the kernel's code. A call that no rule names goes through, unless it is newer than the rules. `null` answers
//! the calls that a filter cannot judge alone. `fence` has the rules for contained stages, which are far fewer.

mod fence;
mod files;
mod handover;
mod ioctls;
// Some architectures, which get no filter, lack these calls.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod ipc;
mod machine;
mod null;
mod processes;
mod program;
mod rules;
mod sockets;

use std::io;

use nix::errno::Errno;
pub use null::{Lender, can_lend_null};
use program::{ARCH, Instruction, MOST_INSTRUCTIONS};
use rules::Rules;

use crate::limits::{Limits, RefusedWrites};
use crate::support::Support;

/// Offers the kernel a filter that it cannot read. gVisor has filters, but none of the calls that ask about them.
pub fn works() -> bool {
    // SAFETY: the call fails on the null pointer, and changes nothing.
    let result = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, 0_usize) };
    ARCH.is_some() && Errno::result(result) == Err(Errno::EFAULT)
}

pub struct Filter {
    code: Vec<Instruction>,
    needs_lender: bool,
}

impl Filter {
    pub fn new(limits: &Limits) -> io::Result<Self> {
        let mut rules = Rules::default();
        files::add(&mut rules, limits);
        ioctls::add(&mut rules, limits);
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        ipc::add(&mut rules);
        machine::add(&mut rules, limits.needs);
        processes::add(&mut rules, limits);
        sockets::add(&mut rules, limits.needs);
        Ok(Filter { code: program::compile(rules)?, needs_lender: limits.refused_writes == RefusedWrites::AllButNull })
    }

    pub fn for_fence(support: Support, is_root: bool) -> io::Result<Self> {
        let mut rules = Rules::default();
        fence::add(&mut rules, support, is_root);
        Ok(Filter { code: program::compile(rules)?, needs_lender: false })
    }

    /// What one program needs beside it, in order to run under this filter.
    pub fn lender(&self) -> io::Result<Option<Lender>> {
        if self.needs_lender { Lender::start().map(Some) } else { Ok(None) }
    }

    /// It makes system calls only, and so fills in the process's id on the stack.
    pub fn enter(&self, lender: Option<&Lender>) -> Result<(), Errno> {
        let own_id = std::process::id();
        let mut code = [libc::sock_filter { code: 0, jt: 0, jf: 0, k: 0 }; MOST_INSTRUCTIONS];
        for (slot, instruction) in code.iter_mut().zip(&self.code) {
            *slot = instruction.encode(own_id);
        }
        let listener = program::install(&mut code[..self.code.len()], lender.is_some())?;
        match (lender, listener) {
            (Some(lender), Some(listener)) => lender.hand_over(listener),
            _ => Ok(()),
        }
    }
}
