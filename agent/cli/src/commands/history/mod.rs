//! `vetsh policy replay` and `vetsh policy suggest`: the audit log, judged again.

pub mod callers;
pub mod log;
mod replay;
mod suggest;

use std::path::PathBuf;

pub use replay::replay;
pub use suggest::suggest;

#[derive(clap::Args)]
pub struct Args {
    /// An audit log [default: the policy's]
    #[arg(value_name = "LOG")]
    logs: Vec<PathBuf>,
}
