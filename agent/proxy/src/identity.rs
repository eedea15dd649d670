//! Who and where we are, and names for what we do.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Instant;

use nix::unistd::{Uid, gethostname};
use vetsh_base::account::Account;

/// Whatever starts vetsh can name its session in this.
const SESSION_VARIABLE: &str = "VETSH_SESSION";

/// By the system's own records, since anyone can set `USER`.
pub fn user() -> &'static str {
    static NAME: OnceLock<String> = OnceLock::new();
    NAME.get_or_init(|| Account::current().map_or_else(|| format!("uid {}", Uid::current()), |user| user.name.clone()))
}

/// The same for `HOME`.
pub fn recorded_home() -> Option<PathBuf> {
    Account::current()?.home()
}

pub fn machine() -> &'static str {
    static NAME: OnceLock<String> = OnceLock::new();
    NAME.get_or_init(|| gethostname().unwrap_or_default().to_string_lossy().into_owned())
}

pub fn given_session() -> Option<String> {
    vetsh_base::env::variable(SESSION_VARIABLE)
}

/// Sixteen random hex digits. The time tells apart two forks, which share their random keys.
pub fn new_id() -> String {
    format!("{:016x}", RandomState::new().hash_one(Instant::now()))
}
