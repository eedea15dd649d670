//! What a read may touch, derived from its spec. `sys::platform` has the kernel enforce it.

mod carve;

use std::ffi::OsStr;
use std::fs::DirBuilder;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs, io};

use anyhow::{Result, ensure};
use tempfile::TempDir;
use vetsh_policy::Policy;
use vetsh_policy::internal::{Needs, Profile};

use crate::config::Config;
use crate::dirs;
use crate::sys::platform::{self, Cage, Ruleset};

/// The policy's `sandbox`, the strictest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Required,
    #[default]
    Auto,
    Off,
}

/// What this kernel offers.
#[derive(Clone, Copy)]
pub struct Support {
    pub no_new_privileges: bool,
    /// The version of its ABI, or 0.
    pub landlock: u32,
    pub seccomp: bool,
}

impl Support {
    /// What keeps the sandbox from being whole.
    pub fn lack(self) -> Option<&'static str> {
        match self.landlock {
            0 => Some("Landlock is not available"),
            1 | 2 => Some("this version of Landlock cannot stop a file from being truncated (Linux 6.2 can)"),
            _ => (!self.seccomp).then_some("seccomp is not available"),
        }
    }
}

/// The files that a read may open.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux enforces them"))]
pub struct Grants<'p> {
    policy: &'p Policy,
    /// Besides all that is not protected.
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
}

impl Grants<'_> {
    /// Calls `grant` with the folder and name of each largest tree that holds no fixed protected path.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux enforces them"))]
    pub fn unprotected(&self, grant: &mut dyn FnMut(BorrowedFd, &OsStr) -> io::Result<()>) -> io::Result<()> {
        carve::around_protected(self.policy, grant)
    }
}

/// The rest of what holds for a read.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux enforces them"))]
pub struct Limits {
    pub needs: Needs,
    pub has_caches: bool,
    /// In bytes.
    pub memory: u64,
}

/// The keys and caches that a ruleset was made for.
type Paths = (Vec<String>, Vec<String>);

pub struct Sandbox<'p> {
    policy: &'p Policy,
    /// `None` if the policy turns it off.
    support: Option<Support>,
    memory: u64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    temp: Option<TempDir>,
    rulesets: Vec<(Paths, Arc<Ruleset>)>,
}

/// How to start one read.
pub struct Confinement {
    pub cage: Cage,
    pub temp: Option<PathBuf>,
}

/// The default leaves room for a JVM, whose heap may grow to a quarter of the machine's memory.
pub fn memory_limit(config: &Config) -> u64 {
    let configured = config.settings.memory_limit.map(|mebibytes| u64::from(mebibytes) << 20);
    configured.unwrap_or_else(|| (platform::physical_memory() / 2).max(1 << 30))
}

impl<'p> Sandbox<'p> {
    pub fn new(config: &'p Config) -> Result<Self> {
        let mode = config.settings.sandbox.unwrap_or_default();
        let support = (mode != Mode::Off).then(platform::support);
        let lack = support.and_then(Support::lack).unwrap_or_default();
        ensure!(mode != Mode::Required || lack.is_empty(), "the policy says `sandbox: required`, but {lack}");
        Ok(Sandbox { policy: &config.policy, support, memory: memory_limit(config), state: Mutex::default() })
    }

    /// `None` for a stage that is not confined.
    pub fn confine(&self, profile: &Profile) -> io::Result<Option<Confinement>> {
        let Some(support) = self.support.filter(|_| !profile.is_more_than_read) else { return Ok(None) };
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if state.temp.is_none() {
            // Most reads need no temp folder, so they go ahead where there can be none.
            let private = fs::Permissions::from_mode(0o700);
            state.temp = tempfile::Builder::new().prefix("vetsh-").permissions(private).tempdir().ok();
        }
        let temp = state.temp.as_ref().map(|temp| temp.path().to_owned());
        let paths = (profile.keys.clone(), profile.caches.clone());
        let ruleset = match state.rulesets.iter().find(|(made_for, _)| *made_for == paths) {
            _ if support.landlock == 0 || profile.needs.processes => None,
            Some((_, ruleset)) => Some(ruleset.clone()),
            None => {
                let ruleset = Arc::new(Ruleset::new(&self.grants(profile, temp.as_deref()), support.landlock)?);
                state.rulesets.push((paths, ruleset.clone()));
                Some(ruleset)
            }
        };
        let limits = Limits { needs: profile.needs, has_caches: !profile.caches.is_empty(), memory: self.memory };
        Ok(Some(Confinement { cage: Cage::new(ruleset, &limits, support), temp }))
    }

    fn grants(&self, profile: &Profile, temp: Option<&Path>) -> Grants<'p> {
        // Disks and memory are in /dev too, so only these of its files are granted.
        let devices = ["zero", "random", "urandom", "kmsg", "tty", "shm"].map(|name| Path::new("/dev").join(name));
        let caches: Vec<_> = profile.caches.iter().flat_map(|cache| expand(cache)).collect();
        // A program could not make its own cache. One directly in the home folder is a sign of a program not in use.
        for cache in
            caches.iter().filter(|cache| cache.parent() != dirs::home().as_deref() && !cache.ends_with("gcloud"))
        {
            let _ = DirBuilder::new().mode(0o700).create(cache);
        }
        Grants {
            policy: self.policy,
            readable: profile.keys.iter().flat_map(|key| expand(key)).chain(devices).collect(),
            writable: caches.into_iter().chain(temp.map(Path::to_owned)).chain(["/dev/null".into()]).collect(),
        }
    }

    /// Rules name the files that there were when they were made, so they are made again after a write.
    pub fn forget_files(&self) {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).rulesets.clear();
    }

    pub fn remove_temp(&self) {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).temp = None;
    }
}

/// The paths that an entry of a spec's `keys` or `caches` stands for.
fn expand(entry: &str) -> Vec<PathBuf> {
    match entry.strip_prefix('$') {
        Some(name) => env::var_os(name).iter().flat_map(env::split_paths).collect(),
        None => dirs::with_home(entry).into_iter().collect(),
    }
}
