//! All that is particular to Linux.

mod capabilities;
mod descriptors;
mod landlock;
mod process;
mod sandboxed;
mod seccomp;

pub use descriptors::{close_on_exec_from, widen_pipe};
pub use landlock::Ruleset;
pub use process::{adopt_orphans, hide_memory, on_parent_death, prepare_to_run, processes, start_child};
pub use sandboxed::{Sandboxed, confine_fence, physical_memory, support};
pub use seccomp::{Filter, can_lend_null};
