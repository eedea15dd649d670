//! A record of the options that a hook has put in a wrapper.
//!
//! A host's rule for the wrapper matches only its first words, and holds even while the hook is off, as it is in Codex
//! until the person trusts it. Without passes, a model could then choose its own policy or project.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};
use vetsh_base::{dirs, files};

use super::Host;
use super::wrapper::Wrapper;

pub fn issue(host: Host, wrapper: &Wrapper) -> Result<()> {
    if is_issued(host, wrapper) {
        return Ok(());
    }
    let folder = folder(host).context("there is no home directory for vetsh's state; set HOME")?;
    files::make_private_folder(&folder)
        .and_then(|()| files::replace(&folder.join(name(wrapper)), wrapper.call.as_bytes()))
        .with_context(|| format!("cannot write to {}", folder.display()))
}

pub fn is_issued(host: Host, wrapper: &Wrapper) -> bool {
    let Some(folder) = folder(host) else { return false };
    fs::read(folder.join(name(wrapper))).is_ok_and(|call| call == wrapper.call.as_bytes())
}

/// Ends the options of earlier installs. A hook that is still in use issues its pass again.
pub fn revoke_all(host: Host) -> Result<()> {
    let Some(folder) = folder(host) else { return Ok(()) };
    match fs::remove_dir_all(&folder) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(error).with_context(|| format!("cannot remove {}", folder.display()))
        }
        _ => Ok(()),
    }
}

fn folder(host: Host) -> Option<PathBuf> {
    Some(dirs::state()?.join("passes").join(host.to_string()))
}

/// The name only finds the file. What counts is its content.
fn name(wrapper: &Wrapper) -> String {
    let mut hasher = DefaultHasher::new();
    wrapper.call.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
