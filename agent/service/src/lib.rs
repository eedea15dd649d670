//! The subcommands of `vetsh` that need an async runtime: the HTTP service and the MCP server.
//!
//! All of it is internal to `vetsh` and `holmes`. To embed the engine, use `vetsh-policy`.

pub mod listen;
mod mcp;
mod serve;
pub mod store;

use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Serve the tools `bash` and `check` to an MCP client, on stdio
    Mcp,
    /// Judge commands over HTTP, and take requests for approval; nothing is run
    Serve(Box<serve::Args>),
}

impl Command {
    /// Returns the exit code.
    pub fn run(self, policy: &[PathBuf]) -> anyhow::Result<u8> {
        match self {
            Command::Mcp => mcp::main(policy),
            Command::Serve(args) => serve::main(policy, &args),
        }
    }
}
