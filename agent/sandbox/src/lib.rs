//! Starts programs, confines those that only read, and ends them. The unsafe code that this takes is all here, behind
//! a safe interface.
//!
//! The policy engine decides whether a command may run. This crate is the second line: if a program that its spec
//! calls a read tries to do more, the kernel refuses. One command goes through it like this:
//!
//! 1. [`supervise`] forks, so that a process is left to clean up after a `kill -9`.
//! 2. [`descriptors::reserve`], [`prepare_to_run`] and [`signals::catch`] set up the process that runs the command.
//! 3. For each program, [`Sandbox::confine`] turns the profile from the engine into a [`Confined`]. On Linux that is
//!    a Landlock ruleset (no writes, no protected paths), a seccomp filter (no sockets, no changes to the machine or
//!    to other processes), fewer capabilities and a memory limit, each less what the spec says that the program needs.
//! 4. [`Program::start`] starts it. Everything is made ready beforehand, since the child shares our memory until it
//!    calls `exec` and may only make system calls.
//! 5. At a timeout or a signal, [`tree::end`] ends every process below this one.
//!
//! A stage that does more than read, and that no person has approved, starts in a [`Fence`] in the place of steps 3
//! and 4: namespaces of its own, whose files are as a [`layout::Layout`] says.
//!
//! Imports go one way. `grants`, `limits` and `support` describe a sandbox as plain data; `sys` has the kernel enforce
//! it; the modules named above use both. On other systems than Linux, programs start and end but are not confined.

mod allocator;
pub mod channel;
mod collation;
mod confine;
pub mod descriptors;
mod devices;
mod fence;
#[cfg_attr(any(not(target_os = "linux"), vetsh_portable), expect(dead_code, reason = "only Linux enforces them"))]
mod grants;
pub mod last_resort;
pub mod layout;
pub mod lease;
mod limits;
mod listing;
mod memory;
mod name_services;
mod process;
mod program;
mod protected;
pub mod signals;
mod supervisor;
mod support;
mod sys;
pub mod tree;

pub use allocator::return_large_blocks;
pub use collation::sort_as_locale;
pub use confine::{Confined, Mode, Sandbox, can_withhold};
pub use fence::{Contained, Fence};
pub use memory::memory_limit;
pub use name_services::use_built_in_name_services;
pub use program::{Child, Program, Status, prepare_to_run};
pub use protected::{ProtectedPlaces, protected_places};
pub use supervisor::supervise;
pub use support::Support;
pub use sys::support;
