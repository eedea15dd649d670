//! The `vetsh` command: it loads a policy, asks the engine, and runs what may run.

mod approvals;
mod audit;
mod cli;
mod config;
mod diagnostic;
mod dirs;
mod exec;
mod files;
mod import;
mod mask;
mod prompt;
mod sandbox;
#[allow(unsafe_code, reason = "all system calls that std and nix do not wrap are here")]
mod sys;
mod text;

pub use cli::main;
