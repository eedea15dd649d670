//! Who and where we are, and names for what we do.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Instant;

use nix::unistd::{Uid, User, gethostname};

/// Whatever starts vetsh can name its session in this.
const SESSION_VARIABLE: &str = "VETSH_SESSION";

fn account() -> Option<&'static User> {
    static ACCOUNT: OnceLock<Option<User>> = OnceLock::new();
    ACCOUNT.get_or_init(|| User::from_uid(Uid::current()).ok().flatten()).as_ref()
}

/// By the system's own records, since anyone can set `USER`.
pub fn user() -> &'static str {
    static NAME: OnceLock<String> = OnceLock::new();
    NAME.get_or_init(|| account().map_or_else(|| format!("uid {}", Uid::current()), |user| user.name.clone()))
}

/// The same for `HOME`.
pub fn recorded_home() -> Option<PathBuf> {
    Some(account()?.dir.clone()).filter(|home| home.is_absolute())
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
