//! The `vetsh` command line. It reads arguments, calls `vetsh-proxy`, and prints.
//!
//! All of it is internal to the program. To embed the engine, use `vetsh-policy`.

mod commands;
mod diagnostic;
mod hook;
mod import;
mod jsonc;
mod lines;

pub use commands::main;
