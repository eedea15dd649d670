//! What the threads of one command share.

use std::ffi::OsString;
use std::fs::File;
use std::os::fd::OwnedFd;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock};
use std::{io, mem};

use nix::unistd::Pid;
use vetsh_policy::internal::only_reads;
use vetsh_sandbox::{Child, Contained, Fence, Program};

use super::alarm::Alarm;
use super::environment::Environment;
use super::failures::Failures;
use super::job::{Ended, Ending, Job};
use super::withheld::Withheld;

pub struct Run<'j, 'a> {
    pub job: &'j Job<'j, 'a>,
    pub environment: Environment,
    pub alarm: Alarm,
    /// A process starts under the read lock, so none starts once this is set.
    is_stopped: RwLock<bool>,
    /// The first reason to end is the one that counts.
    ending: Mutex<Option<Ending>>,
    is_confined: AtomicBool,
    failures: Mutex<Failures>,
    withheld: Mutex<Withheld>,
    filters: Mutex<Vec<Filter>>,
    held_pipes: Mutex<Vec<Arc<File>>>,
    /// Those of the output, if a process that the command has left behind still has them.
    open_pipes: Mutex<Vec<OwnedFd>>,
    /// Where the shell was when it ended.
    pub last_cwd: OnceLock<String>,
}

/// A running read that takes its input from a pipe, and whose output reaches no writer.
struct Filter {
    id: Pid,
    args: Vec<OsString>,
}

/// A panic is reported in its own way, and leaves nothing here half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'j, 'a> Run<'j, 'a> {
    pub fn new(job: &'j Job<'j, 'a>) -> io::Result<Self> {
        Ok(Run {
            job,
            environment: Environment::new(job),
            alarm: Alarm::new()?,
            is_stopped: RwLock::new(false),
            ending: Mutex::default(),
            is_confined: AtomicBool::new(true),
            failures: Mutex::default(),
            withheld: Mutex::default(),
            filters: Mutex::default(),
            held_pipes: Mutex::default(),
            open_pipes: Mutex::default(),
            last_cwd: OnceLock::new(),
        })
    }

    /// Ctrl-C also goes straight to the programs, so one of them can end before the watching thread has called `end`.
    pub fn is_stopped(&self) -> bool {
        self.alarm.is_interrupted() || *self.is_stopped.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets nothing more start. What is running goes on.
    pub fn end(&self, ending: Ending) {
        lock(&self.ending).get_or_insert(ending);
        *self.is_stopped.write().unwrap_or_else(PoisonError::into_inner) = true;
    }

    /// Has the processes ended, and keeps the pipe open until they are.
    pub fn abort_holding(&self, pipe: Arc<File>) {
        lock(&self.held_pipes).push(pipe);
        self.alarm.abort();
    }

    pub fn keep_open(&self, pipe: OwnedFd) {
        lock(&self.open_pipes).push(pipe);
    }

    /// `None` if `work` panics. The command has then failed, and its processes are ended.
    pub fn catch_panic<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let result = panic::catch_unwind(AssertUnwindSafe(work)).ok();
        if result.is_none() {
            self.end(Ending::Failed(io::Error::other("vetsh crashed while the command ran, so the output is partial")));
            self.alarm.abort();
        }
        result
    }

    /// `None` if the command has been stopped.
    pub fn start(&self, program: &Program) -> Option<io::Result<Child>> {
        let is_stopped = self.is_stopped.read().unwrap_or_else(PoisonError::into_inner);
        if *is_stopped {
            return None;
        }
        let child = program.start();
        if child.is_ok() && !program.confined.is_some_and(|confined| confined.is_whole) {
            self.is_confined.store(false, Ordering::Relaxed);
        }
        Some(child)
    }

    /// The same, in a fence.
    pub fn start_in(&self, fence: &Fence, program: &Program) -> Option<io::Result<Contained>> {
        let is_stopped = self.is_stopped.read().unwrap_or_else(PoisonError::into_inner);
        (!*is_stopped).then(|| fence.start(program))
    }

    pub fn failures(&self) -> MutexGuard<'_, Failures> {
        lock(&self.failures)
    }

    pub fn withheld(&self) -> MutexGuard<'_, Withheld> {
        lock(&self.withheld)
    }

    pub fn add_filter(&self, id: Pid, args: &[OsString]) {
        lock(&self.filters).push(Filter { id, args: args.to_vec() });
    }

    pub fn remove_filter(&self, id: Pid) {
        lock(&self.filters).retain(|filter| filter.id != id);
    }

    /// The filters that may go on once their input has been cut. A launcher such as `xargs` may not, since it would
    /// start a program with half a word.
    pub fn harmless_filters(&self) -> Vec<Pid> {
        let mut harmless = Vec::new();
        for Filter { id, args } in lock(&self.filters).iter() {
            let args: Vec<_> = args.iter().map(|arg| arg.to_string_lossy().into_owned()).collect();
            if only_reads(self.job.policy, &args) {
                harmless.push(*id);
            }
        }
        harmless
    }

    /// `code` is the shell's exit code, which counts if nothing else ended the command.
    pub fn ended(&self, code: u8) -> Ended {
        let ending = lock(&self.ending).take().unwrap_or(Ending::Exited(code));
        let mut notes = Vec::new();
        // Otherwise it was we who killed the stages.
        if matches!(ending, Ending::Exited(_)) {
            notes = mem::take(&mut *self.failures()).into_notes(self.job.destination.has_only_errors());
        }
        let is_confined = self.is_confined.load(Ordering::Relaxed);
        let has_failed_stage = !notes.is_empty();
        notes.extend(self.withheld().notes(self.job.cwd));
        if let Some(containment) = self.job.containment {
            notes.extend(containment.finish(self.job.cwd, &lock(&self.open_pipes)));
        }
        let cwd = self.last_cwd.get().filter(|cwd| *cwd != self.job.cwd).cloned();
        Ended { ending, is_confined, has_failed_stage, notes, cwd }
    }
}
