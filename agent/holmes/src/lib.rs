//! The `holmes` command: an agent for investigations, whose every command passes vetsh's policy.

mod agent;
mod cli;
mod config;
mod conversation;
mod model;
mod terminal;
mod toolbox;

pub use cli::main;
