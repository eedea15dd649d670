//! `vetsh check`, for a process that lives long and has many threads.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use vetsh_base::dirs;
use vetsh_policy::internal::Files;
use vetsh_policy::{Decision, Facts};
use vetsh_proxy::config::LoadedPolicy;
use vetsh_proxy::decide::{Decider, Subject};
use vetsh_proxy::files::Disk;

/// A [`Disk`] reads `PATH` and `HOME` once, and searches once for links among the protected paths.
const DISK_LIFE: Duration = Duration::from_secs(1);

pub struct Checker {
    decider: Decider,
    /// The `vetsh` program. Without it, nothing is said to be contained.
    program: Option<PathBuf>,
    disk: Mutex<Option<(Arc<Disk>, Instant)>>,
}

impl Checker {
    pub fn new(loaded: LoadedPolicy, program: Option<PathBuf>) -> Self {
        Checker { decider: Decider::new(loaded.with_approvals()), program, disk: Mutex::default() }
    }

    /// The decision, and the whole verdict as JSON.
    pub fn check(&self, subject: Subject, cwd: &str, facts: &Facts) -> Result<(Decision, String)> {
        let disk = self.disk();
        disk.forget_settings();
        let verdict = self.decider.explain(subject, &disk, cwd, facts)?.verdict;
        let mut json = Vec::with_capacity(1024);
        serde_json::to_writer(&mut json, &verdict)?;
        Ok((verdict.decision(), String::from_utf8(json)?))
    }

    fn disk(&self) -> Arc<Disk> {
        let mut kept = self.disk.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(_, made)| made.elapsed() >= DISK_LIFE);
        let fresh = || match &self.program {
            Some(program) => self.decider.disk_for_checking().probing_with(program.clone()),
            None => self.decider.disk_for_advising(),
        };
        kept.get_or_insert_with(|| (Arc::new(fresh()), Instant::now())).0.clone()
    }
}

/// The directory that a command would run in, as a full path.
pub fn directory(given: Option<&Path>) -> Result<String> {
    let Some(given) = given else { return dirs::working() };
    std::path::absolute(given)?.into_os_string().into_string().map_err(|_| anyhow!("`cwd` is not UTF-8"))
}
