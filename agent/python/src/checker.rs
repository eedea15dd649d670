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

/// The place of the decision in `allow`, `ask`, `deny`, and the verdict's JSON.
pub type Judged = (u8, String);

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

    pub fn check(&self, subject: Subject, cwd: Option<&Path>, facts: &Facts) -> Result<Judged> {
        let disk = self.kept_disk();
        disk.forget_settings();
        self.judge(subject, &disk, &directory(cwd)?, facts)
    }

    pub fn check_many<'s>(
        &'s self,
        subjects: impl Iterator<Item = Subject<'s>>,
        cwd: Option<&Path>,
        facts: &Facts,
    ) -> Result<Vec<Judged>> {
        let (disk, cwd) = (self.new_disk().for_one_moment(), directory(cwd)?);
        subjects.map(|subject| self.judge(subject, &disk, &cwd, facts)).collect()
    }

    fn judge(&self, subject: Subject, disk: &Disk, cwd: &str, facts: &Facts) -> Result<Judged> {
        let verdict = self.decider.explain(subject, disk, cwd, facts)?.verdict;
        let mut json = Vec::with_capacity(1024);
        serde_json::to_writer(&mut json, &verdict)?;
        let place = match verdict.decision() {
            Decision::Allow => 0,
            Decision::Ask => 1,
            Decision::Deny => 2,
        };
        Ok((place, String::from_utf8(json)?))
    }

    fn new_disk(&self) -> Disk {
        match &self.program {
            Some(program) => self.decider.disk_for_checking().probing_with(program.clone()),
            None => self.decider.disk_for_advising(),
        }
    }

    fn kept_disk(&self) -> Arc<Disk> {
        let mut kept = self.disk.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(_, made)| made.elapsed() >= DISK_LIFE);
        kept.get_or_insert_with(|| (Arc::new(self.new_disk()), Instant::now())).0.clone()
    }
}

/// The directory that a command would run in, as a full path.
fn directory(given: Option<&Path>) -> Result<String> {
    let Some(given) = given else { return dirs::working() };
    std::path::absolute(given)?.into_os_string().into_string().map_err(|_| anyhow!("`cwd` is not UTF-8"))
}
