//! Where vetsh's own files are.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use crate::account::Account;

pub const HOLMES_VARIABLE: &str = "HOLMES_CONFIGPATH_DIR";

/// A relative value is ignored, so that nothing is ever picked up from the working directory.
fn absolute(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute())
}

/// A service or a cron job may have no `HOME`, and its user's policy holds even so.
pub fn home() -> Option<PathBuf> {
    absolute("HOME").or_else(|| Account::current()?.home())
}

/// Our directory in the one that `variable` names, or else in the `usual` one of the home directory.
fn ours(variable: &str, usual: &str) -> Option<PathBuf> {
    Some(absolute(variable).or_else(|| Some(home()?.join(usual)))?.join("vetsh"))
}

pub fn config() -> Option<PathBuf> {
    ours("XDG_CONFIG_HOME", ".config")
}

pub fn state() -> Option<PathBuf> {
    ours("XDG_STATE_HOME", ".local/state")
}

/// The caches of contained stages, in a directory for each project.
pub fn cache() -> Option<PathBuf> {
    ours("XDG_CACHE_HOME", ".cache")
}

/// The audit log of a policy that names none.
pub fn audit_log() -> Option<PathBuf> {
    Some(state()?.join("audit.jsonl"))
}

pub fn holmes() -> Option<PathBuf> {
    moved_holmes().or_else(|| Some(home()?.join(".holmes")))
}

/// holmes takes a relative one too, as HolmesGPT does: to pass it over would drop the restrictions in its config.
pub fn moved_holmes() -> Option<PathBuf> {
    if crate::text::PROGRAM.get() == Some(&"holmes") {
        return std::path::absolute(env::var_os(HOLMES_VARIABLE)?).ok();
    }
    absolute(HOLMES_VARIABLE)
}

/// Our directories that a variable has moved from where the built-in protected paths expect them.
pub fn moved() -> impl Iterator<Item = PathBuf> {
    let xdg = ["XDG_CONFIG_HOME", "XDG_STATE_HOME"].into_iter().filter_map(absolute).map(|base| base.join("vetsh"));
    xdg.chain(moved_holmes())
}

/// The working directory, spelled as `PWD` has it if that is the same directory, as in bash.
pub fn working() -> Result<String> {
    let real = env::current_dir().context("cannot find the working directory")?;
    let is_same = |given: &PathBuf| {
        let is_plain = given.to_str().is_some_and(|text| text.split('/').all(|name| name != "." && name != ".."));
        *given != real && is_plain && given.canonicalize().is_ok_and(|given| given == real)
    };
    let directory = absolute("PWD").filter(is_same).unwrap_or(real);
    directory.into_os_string().into_string().map_err(|_| anyhow!("the name of the working directory is not UTF-8"))
}

/// `path` with a leading `~` replaced by the home directory.
pub fn with_home(path: &str) -> Option<PathBuf> {
    match Path::new(path).strip_prefix("~") {
        Ok(rest) => Some(home()?.join(rest)),
        Err(_) => Some(path.into()),
    }
}
