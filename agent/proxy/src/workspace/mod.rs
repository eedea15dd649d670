//! Containment: the fences of one command, from the first look at the workspace to clearing up.
//!
//! 1. `bounds` places the policy's `workspace`, and `survey` finds what a stage must not read or write in it, while
//!    `undo` saves the uncommitted work.
//! 2. `record` notes what will have to be cleared up, in case we are killed.
//! 3. Stages with equal rights share one fence, and each stage of git's has its own. A keeper process holds each, and
//!    runs its `egress` proxy and its `ports`.
//! 4. Afterwards, `aside` renames what is new and would run later outside.

mod aside;
mod bounds;
mod egress;
mod home;
mod keeping;
mod ports;
mod record;
mod request;
mod scan;
mod survey;

use std::ffi::OsString;
use std::os::fd::{AsFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use bounds::Bounds;
pub(crate) use keeping::keep;
use record::Record;
use survey::{GitAccess, Survey};
use vetsh_base::{files, text};
use vetsh_policy::Policy;
use vetsh_policy::internal::{OUTSIDE_MARK, Profile, Workspace, cache_variables, workspace};
use vetsh_sandbox::layout::TEMP;
use vetsh_sandbox::signals::Signal;

use crate::files::{Disk, git, git_stage, project_around};
use crate::keeper::{Duties, Keeper};
use crate::undo;

const MAX_NAMES: usize = 5;
/// How long a process that is ending may take before it counts as left behind.
const STRAGGLING: Duration = Duration::from_millis(50);

/// The containment of one command. Nothing is set up until a stage needs it.
pub struct Containment<'c> {
    policy: &'c Policy,
    workspace: &'c Workspace,
    disk: &'c Disk,
    bounds: Bounds,
    /// Masked, for the list of checkpoints.
    command: &'c (dyn Fn() -> String + Sync),
    memory_bytes: u64,
    survey: OnceLock<Survey>,
    record: OnceLock<Result<Record, String>>,
    shared: OnceLock<Result<Arc<Keeper>, String>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    keepers: Vec<Arc<Keeper>>,
    /// The first contained program that failed.
    failed: Option<String>,
    is_ended: bool,
    notes: Vec<String>,
}

/// A fence for one stage, and the variables that go with it.
pub struct Place {
    pub keeper: Arc<Keeper>,
    pub variables: Vec<(String, OsString)>,
}

impl<'c> Containment<'c> {
    /// `None` for a policy with no workspace.
    pub fn new(
        policy: &'c Policy,
        disk: &'c Disk,
        cwd: &str,
        command: &'c (dyn Fn() -> String + Sync),
        memory_bytes: u64,
    ) -> Option<Self> {
        let workspace = workspace(policy)?;
        Some(Containment {
            policy,
            workspace,
            disk,
            bounds: Bounds::new(workspace, disk, cwd)?,
            command,
            memory_bytes,
            survey: OnceLock::new(),
            record: OnceLock::new(),
            shared: OnceLock::new(),
            state: Mutex::default(),
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::take(self.policy, self.disk, &self.bounds))
    }

    /// PATH without the directories in which a stage could have put a program.
    pub fn trusted_path(&self) -> Vec<PathBuf> {
        let is_open = |it: &PathBuf| {
            self.bounds.is_writable(it) || it.canonicalize().is_ok_and(|real| self.bounds.is_writable(&real))
        };
        self.disk.path.iter().filter(|directory| !is_open(directory)).cloned().collect()
    }

    /// What a read must not open while contained processes run. One of them could put a link in the place of a file
    /// that was vetted.
    pub fn closed_to_read(&self, profile: &Profile) -> Vec<PathBuf> {
        if !record::is_any_open(&self.bounds.state) {
            return Vec::new();
        }
        let mut closed = self.survey().withheld.clone();
        let has_settings = !profile.keys.is_empty() || !profile.caches.is_empty() || !profile.repositories.is_empty();
        if !has_settings && !profile.needs_toolchain && profile.env.is_empty() {
            closed.extend(self.survey().unseen_in_home());
        }
        closed
    }

    /// Does what comes before the first contained stage, once.
    pub fn prepare(&self) -> io::Result<()> {
        self.record().map(drop)
    }

    fn record(&self) -> io::Result<&Record> {
        let opened = self.record.get_or_init(|| self.open_record().map_err(|error| format!("{error:#}")));
        opened.as_ref().map_err(|why| io::Error::other(why.clone()))
    }

    fn open_record(&self) -> anyhow::Result<Record> {
        let Bounds { project, writable, caches, state, .. } = &self.bounds;
        let notes = record::close_abandoned(state);
        self.state().notes.extend(notes);
        for directory in caches.iter().chain([state]) {
            let made = files::make_private_folder(directory);
            anyhow::Context::with_context(made, || format!("cannot make {}", directory.display()))?;
        }
        for root in writable.iter().filter(|root| root.iter().count() > 3 || root.starts_with(env::temp_dir())) {
            // No stage could make it, since its parent is read-only.
            let _ = fs::create_dir(root);
        }
        let top =
            project.as_deref().and_then(|project| git::work_tree(project).filter(|top| project_around(top).is_some()));
        let top = top.filter(|top| writable.iter().any(|root| root.starts_with(top) || top.starts_with(root)));
        thread::scope(|scope| {
            let saving =
                top.map(|top| thread::Builder::new().spawn_scoped(scope, || undo::checkpoint(top, &(self.command)())));
            let survey = self.survey();
            if let Some(saving) = saving {
                let checkpoint = saving?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                self.state().notes.extend(checkpoint.notes);
            }
            Ok(Record::open(state, survey.record(), &survey.wanted)?)
        })
    }

    fn start_keeper(
        &self,
        duties: Duties,
        layout: impl FnOnce() -> vetsh_sandbox::layout::Layout,
    ) -> io::Result<Arc<Keeper>> {
        let record = self.record()?;
        let keeper = Arc::new(self.disk.take_keeper().map_err(io::Error::other)?);
        keeper.charge(&Duties { state: self.bounds.state.clone(), ..duties }, &record.file)?;
        let mut state = self.state();
        state.keepers.push(keeper.clone());
        if state.is_ended {
            return Err(io::Error::other("the command has been stopped"));
        }
        drop(state);
        keeper.fence.build(layout())?;
        Ok(keeper)
    }

    /// The fence that all contained stages but git's share.
    pub fn shared(&self) -> io::Result<Arc<Keeper>> {
        let start = || {
            let is_proxy = |name: &str| ["http_proxy", "https_proxy", "no_proxy"].contains(&&*name.to_lowercase());
            let variables =
                env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
            let duties = Duties {
                hosts: self.workspace.hosts.entries(),
                ports: self.workspace.ports.clone(),
                upstream: variables.filter(|(name, _)| is_proxy(name)).collect(),
                ..Duties::default()
            };
            let layout = || self.survey().layout(None, self.disk, self.memory_bytes);
            self.start_keeper(duties, layout).map_err(|error| error.to_string())
        };
        self.shared.get_or_init(start).clone().map_err(io::Error::other)
    }

    pub fn place(&self) -> io::Result<Place> {
        let proxy = format!("http://127.0.0.1:{}", ports::PROXY_PORT);
        let mut variables = vec![("TMPDIR".to_owned(), TEMP.into())];
        // Node's `fetch` takes no proxy without it, and Node 22 warns of it at every start.
        if !self.workspace.hosts.entries().is_empty() {
            variables.push(("NODE_USE_ENV_PROXY".to_owned(), "1".into()));
        }
        for (name, value) in [("http_proxy", &*proxy), ("https_proxy", &proxy), ("no_proxy", "localhost,127.0.0.1,::1")]
        {
            variables.extend([(name.to_owned(), value.into()), (name.to_uppercase(), value.into())]);
        }
        if let Some(caches) = &self.bounds.caches {
            variables.push(("XDG_CACHE_HOME".to_owned(), caches.into()));
            for name in cache_variables(self.policy) {
                variables.push((name.to_owned(), caches.join(name.to_lowercase()).into()));
            }
        }
        Ok(Place { keeper: self.shared()?, variables })
    }

    /// A fence in which git, run from this folder, may write the repository, and can start no other program.
    pub fn place_for_git(&self, git: &Path, folder: &Path) -> io::Result<Place> {
        let (record, survey, programs) = (self.record()?, self.survey(), git_stage::programs(git)?);
        // `git stash -u` would try to remove the placeholders.
        let mut left_out = survey.withheld.clone();
        left_out.extend(record.placeholders().filter(|path| survey.is_read_only(path)).map(Path::to_owned));
        let stage = git_stage::Stage::new(folder, &left_out, &format!("{TEMP}/ignored"));
        // The folder was inside the workspace when it was vetted, and a link may have taken its place since.
        let is_inside = stage.top.as_deref().is_some_and(|top| {
            self.bounds.is_writable(top) || self.bounds.project.as_deref().and_then(git::work_tree) == Some(top)
        });
        let directories = if is_inside { stage.directories } else { Vec::new() };
        let access = GitAccess { directories, settings: stage.files };
        let layout = || {
            let mut layout = survey.layout(Some(&access), self.disk, self.memory_bytes);
            layout.temp_files.push(("ignored".to_owned(), stage.ignored));
            layout.programs = programs;
            layout
        };
        let mut variables = stage.variables;
        variables.push(("TMPDIR".to_owned(), TEMP.into()));
        Ok(Place { keeper: self.start_keeper(Duties::default(), layout)?, variables })
    }

    /// A later stage of this command may be git, outside, so what its settings name is not left until the end.
    pub fn after_stage(&self, program: &str, has_failed: bool) {
        let notes = self.record().map(Record::sweep_named).unwrap_or_default();
        let mut state = self.state();
        state.notes.extend(notes);
        if has_failed {
            state.failed.get_or_insert_with(|| text::one_line(program));
        }
    }

    /// Ends every contained process.
    pub fn end(&self, signal: Signal) {
        let mut state = self.state();
        state.is_ended = true;
        for keeper in &state.keepers {
            keeper.fence.end(signal);
        }
    }

    /// Clears up, and gives sentences for the caller. Processes that are left may go on writing to the `pipes`.
    pub fn finish(&self, cwd: &str, pipes: &[OwnedFd]) -> Vec<String> {
        let State { keepers, failed, is_ended, mut notes } = std::mem::take(&mut *self.state());
        let Some(Ok(record)) = self.record.get() else { return notes };
        let mut has_processes_left = false;
        for keeper in keepers {
            let (start, patience) = (Instant::now(), if is_ended { 20 * STRAGGLING } else { STRAGGLING });
            let mut is_in_use = keeper.fence.release();
            while is_in_use && start.elapsed() < patience {
                thread::sleep(Duration::from_millis(2));
                is_in_use = keeper.fence.release();
            }
            let pipes: Vec<_> = pipes.iter().map(AsFd::as_fd).collect();
            let traffic = keeper.leave(is_in_use, &pipes).unwrap_or_default();
            notes.extend((!traffic.blocked_hosts.is_empty()).then(|| egress::advice(&traffic.blocked_hosts)));
            notes.extend(traffic.notes);
            if is_in_use {
                has_processes_left = true;
                notes.push(format!("processes go on in the sandbox, and `kill {}` ends them", keeper.first_process));
            }
        }
        notes.extend(if has_processes_left { record.sweep() } else { record.close() });
        notes.extend(failed.filter(|_| !is_ended).map(|program| self.explanation(&program, cwd)));
        notes
    }

    fn explanation(&self, program: &str, cwd: &str) -> String {
        let is_near = |file: &&PathBuf| self.bounds.project.as_ref().is_some_and(|project| file.starts_with(project));
        let withheld: Vec<_> = self.survey().withheld.iter().filter(is_near).collect();
        let mut names = String::new();
        if !withheld.is_empty() {
            let name = |file: &PathBuf| text::one_line(&file.strip_prefix(cwd).unwrap_or(file).to_string_lossy());
            names = format!(" (such as {})", Vec::from_iter(withheld.into_iter().take(MAX_NAMES).map(name)).join(", "));
        }
        format!(
            "`{program}` ran in the sandbox, where it can write only the workspace (but not .git or agents' settings), \
             read no credentials{names}, and reach only the policy's hosts; if that is why it failed, start the command \
             with the line `{OUTSIDE_MARK}`, and a person is asked to run it outside"
        )
    }
}
