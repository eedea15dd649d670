//! Decides how each program of a command is confined, and keeps what they can share.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use anyhow::{Result, bail};
use tempfile::TempDir;
use vetsh_policy::Policy;
pub use vetsh_policy::file::SandboxMode as Mode;
use vetsh_policy::internal::{Confinement, Needs, Profile};

use crate::devices;
use crate::grants::Grants;
use crate::limits::Limits;
use crate::support::Support;
use crate::sys::{self, Filter, Ruleset, Sandboxed};

/// The sandbox of one command.
pub struct Sandbox<'p> {
    policy: &'p Policy,
    /// `None` if the policy turns it off.
    support: Option<Support>,
    memory_bytes: u64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    temp: Option<TempDir>,
    rulesets: Vec<SharedRuleset>,
    filters: Vec<SharedFilter>,
}

/// A ruleset takes hundreds of system calls to make, so programs with the same keys and caches share one.
struct SharedRuleset {
    keys: Vec<String>,
    caches: Vec<String>,
    withheld: Vec<PathBuf>,
    reach: Reach,
    ruleset: Arc<Ruleset>,
}

/// The part of a program's needs that shapes its ruleset.
#[derive(Clone, Copy, PartialEq)]
struct Reach {
    reads_devices: bool,
    hides_abstract_sockets: bool,
}

impl Reach {
    fn of(needs: Needs) -> Self {
        // A program with no sockets at all can share the ruleset of one with local sockets.
        Reach { reads_devices: needs.devices, hides_abstract_sockets: needs.network && !needs.local }
    }
}

/// Programs with the same limits share a filter, so that it is compiled once.
struct SharedFilter {
    limits: Limits,
    filter: Arc<Filter>,
}

/// How to start one read.
pub struct Confined {
    pub(crate) sandboxed: Sandboxed,
    /// The directory that it may write, for its TMPDIR.
    pub temp: Option<PathBuf>,
    /// Every layer is in force.
    pub is_whole: bool,
}

/// Whether files can be withheld from a read on this machine. That takes Landlock, so it does not hold for a program
/// whose needs do not suit Landlock.
pub fn can_withhold(mode: Mode) -> bool {
    mode != Mode::Off && sys::support().landlock > 0
}

impl<'p> Sandbox<'p> {
    /// Fails if the mode is `required` and this machine cannot confine wholly.
    pub fn new(policy: &'p Policy, mode: Mode, memory_bytes: u64) -> Result<Self> {
        let support = if mode == Mode::Off { None } else { Some(sys::support()) };
        let sandbox = Sandbox { policy, support, memory_bytes, state: Mutex::default() };
        if mode == Mode::Required
            && let Some(lack) = sandbox.lack()
        {
            bail!("the policy says `sandbox: required`, but {lack}");
        }
        Ok(sandbox)
    }

    /// Why `auto` cannot confine wholly on this machine.
    pub fn lack(&self) -> Option<&'static str> {
        self.support?.lack()
    }

    /// `None` for a program that is not confined.
    pub fn confine(&self, profile: &Profile) -> io::Result<Option<Confined>> {
        let Some(support) = self.support else { return Ok(None) };
        match profile.confinement {
            Confinement::Read => {}
            Confinement::None => return Ok(None),
            Confinement::Contained | Confinement::Git => return Err(io::Error::other("it belongs in a fence")),
        }
        let temp = self.temp();
        let has_landlock = support.landlock > 0 && profile.needs.suits_landlock();
        let ruleset = if has_landlock { Some(self.ruleset(profile, temp.as_deref(), support.landlock)?) } else { None };
        let limits = Limits::new(profile, support, sys::can_lend_null);
        let filter = if support.seccomp { Some(self.filter(limits)?) } else { None };
        let sandboxed = Sandboxed::new(ruleset, filter, profile.needs, self.memory_bytes)?;
        Ok(Some(Confined { sandboxed, temp, is_whole: has_landlock && support.lack().is_none() }))
    }

    /// Opens a file for a redirect, with no more access than a read with this profile has.
    pub fn open_as_read(&self, path: &Path, profile: &Profile) -> io::Result<fs::File> {
        let Some(support) = self.support.filter(|support| support.landlock > 0) else { return fs::File::open(path) };
        let ruleset = self.ruleset(profile, self.temp().as_deref(), support.landlock)?;
        // Landlock confines only the thread that enters it.
        let open = || {
            ruleset.enter()?;
            fs::File::open(path)
        };
        std::thread::scope(|scope| {
            let opener = std::thread::Builder::new().spawn_scoped(scope, open)?;
            opener.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn ruleset(&self, profile: &Profile, temp: Option<&Path>, abi: u32) -> io::Result<Arc<Ruleset>> {
        let reach = Reach::of(profile.needs);
        let mut state = self.state();
        for shared in &state.rulesets {
            let has_same_files = shared.keys == profile.keys && shared.caches == profile.caches;
            if has_same_files && shared.withheld == profile.withheld && shared.reach == reach {
                return Ok(shared.ruleset.clone());
            }
        }
        let ruleset = Arc::new(Ruleset::new(&self.grants(profile, temp), abi, reach.hides_abstract_sockets)?);
        let (keys, caches) = (profile.keys.clone(), profile.caches.clone());
        state.rulesets.push(SharedRuleset {
            keys,
            caches,
            reach,
            withheld: profile.withheld.clone(),
            ruleset: ruleset.clone(),
        });
        Ok(ruleset)
    }

    /// The grants of any read, with the devices and lock files that its spec names.
    fn grants(&self, profile: &Profile, temp: Option<&Path>) -> Grants {
        let (mut files, mut directories) = (Vec::new(), Vec::new());
        for entry in &profile.caches {
            match devices::files(entry) {
                Some(found) => files.extend(found),
                None => directories.push(entry.clone()),
            }
        }
        let mut grants = Grants::new(self.policy, &Profile { caches: directories, ..profile.clone() }, temp);
        grants.writable.extend(files);
        if profile.needs.devices {
            grants.readable.push("/dev".into());
        }
        grants
    }

    fn filter(&self, limits: Limits) -> io::Result<Arc<Filter>> {
        let mut state = self.state();
        if let Some(shared) = state.filters.iter().find(|shared| shared.limits == limits) {
            return Ok(shared.filter.clone());
        }
        let filter = Arc::new(Filter::new(&limits)?);
        state.filters.push(SharedFilter { limits, filter: filter.clone() });
        Ok(filter)
    }

    /// The command's private directory, made on first use. Most commands can do without, so a failure is no error.
    pub fn temp(&self) -> Option<PathBuf> {
        let mut state = self.state();
        if state.temp.is_none() {
            state.temp = vetsh_base::temp::private_directory("vetsh-").ok();
        }
        state.temp.as_ref().map(|temp| temp.path().to_owned())
    }

    /// For a process that is about to end without dropping the sandbox.
    pub fn remove_temp(&self) {
        self.state().temp = None;
    }

    /// Rules name the files that there were when they were made, so they are made again after a write.
    pub fn forget_files(&self) {
        self.state().rulesets.clear();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
