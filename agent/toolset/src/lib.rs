//! What a tool of `holmes` is, and the two kinds that run commands: `bash`, and those of YAML toolsets.
//!
//! This crate is internal. `vetsh-tools` exports what a provider is written with.

pub mod bash;
mod call;
pub mod entry;
mod parallel;
pub mod schema;
pub mod summary;
pub mod template;
pub mod time;
mod tool;
mod toolset;
pub mod yaml;

pub use call::call;
pub use parallel::in_parallel;
pub use schema::Arguments;
pub use tool::{Capability, Definition, Gate, Status, Tool, ToolResult, text, unquoted};
pub use toolset::{State, Toolset, keep_last_of_each_name};

/// How much of each stream a tool keeps. The agent pages what is too long for a model.
pub const MAX_OUTPUT: u32 = 8 << 20;
