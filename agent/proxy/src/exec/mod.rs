//! Runs a vetted command, and sees that it ends. It takes over the process's signals and children, so each process
//! runs one command.

mod builtins;
mod capture;
mod descriptors;
mod echo;
mod environment;
mod output;
mod shell;
mod spawn;
mod tree;

use std::ffi::OsString;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use anyhow::Result;
pub use builtins::is_bash_word;
pub use capture::Capture;
use descriptors::Descriptors;
use environment::Environment;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::Signal;
pub use output::Destination;
use shell::Shell;
pub use spawn::mentioned;
use vetsh_policy::Verdict;
use vetsh_policy::internal::Vetted;

use crate::config::Config;
use crate::files::Disk;
use crate::mask::Masker;
use crate::sandbox::Sandbox;
use crate::sys;

/// How long output may take to be passed on once the processes have been ended.
const LAST_OUTPUT: Duration = Duration::from_secs(1);

pub struct Job<'j, 'a> {
    pub work: Work<'j, 'a>,
    pub config: &'j Config,
    pub sandbox: &'j Sandbox<'j>,
    pub masker: &'j Masker,
    pub disk: &'j Disk,
    pub cwd: &'j str,
    pub time_limit: Option<Duration>,
    pub destination: &'j Destination,
}

#[derive(Clone, Copy)]
pub enum Work<'w, 'a> {
    /// With `$0`, `$1` and so on, in case it goes to bash.
    Command(&'w Vetted<'a>, &'w [OsString]),
    /// A script that the operator wrote.
    Script(&'w Script<'w>),
}

pub struct Script<'s> {
    pub text: &'s str,
    pub parameters: &'s [OsString],
    /// The variables of ours that it gets, besides those that its programs need.
    pub inherited: Vec<String>,
    pub assigned: Vec<(String, String)>,
}

pub enum Ending<'a> {
    Exited(u8),
    /// A step was vetted again as it was about to start, and did not pass.
    Refused(Verdict<'a>),
    TimedOut,
    Interrupted(Signal),
    Failed(io::Error),
}

/// What all the stages of one command share.
struct Run<'j, 'a> {
    job: &'j Job<'j, 'a>,
    environment: Environment,
    /// Whether the command has been stopped. A process starts under the read lock, so none starts after that.
    is_stopped: RwLock<bool>,
    /// The first reason to end is the one that counts.
    ending: Mutex<Option<Ending<'a>>>,
}

impl<'a> Run<'_, 'a> {
    fn end(&self, ending: Ending<'a>) {
        self.ending.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(ending);
        *self.is_stopped.write().unwrap_or_else(PoisonError::into_inner) = true;
    }
}

/// Runs the job, and returns what `finish` makes of its ending. If a stopped command is stuck where no signal reaches,
/// such as opening a FIFO or writing to a caller that does not read, the process exits with that status instead.
pub fn run<'a>(job: &Job<'_, 'a>, finish: impl Fn(Ending<'a>) -> u8 + Sync) -> Result<u8> {
    let _reserved = sys::reserve_descriptors()?;
    sys::platform::prepare_to_run()?;
    let (alarm, mut alarm_writer) = sys::catch_signals()?;
    let (pumps, standard) = output::connect(job.destination)?;
    let (done, done_writer) = io::pipe()?;
    let run = Run { job, environment: Environment::new(job), is_stopped: RwLock::new(false), ending: Mutex::new(None) };
    let conclude = |status| {
        job.sandbox.remove_temp();
        finish(run.ending.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or(Ending::Exited(status)))
    };
    let status = thread::scope(|scope| {
        scope.spawn(|| {
            let ending = match next_alarm(&alarm, job.time_limit) {
                Some(0) => return,
                Some(number) => Ending::Interrupted(Signal::try_from(i32::from(number)).unwrap_or(Signal::SIGTERM)),
                None => Ending::TimedOut,
            };
            let first = if let Ending::Interrupted(signal) = ending { signal } else { Signal::SIGTERM };
            run.end(ending);
            tree::end(first);
            if !std::iter::from_fn(|| next_alarm(&alarm, Some(LAST_OUTPUT))).any(|alarm| alarm == 0) {
                process::exit(conclude(0).into());
            }
        });
        let pumps: Vec<_> = pumps.into_iter().map(|pump| scope.spawn(|| pump.run(job.masker, &done))).collect();
        let status = Shell::new(&run).whole(Descriptors::new(standard));
        drop(done_writer);
        for error in pumps.into_iter().filter_map(|pump| pump.join().ok()?.err()) {
            run.end(Ending::Failed(error));
        }
        alarm_writer.write_all(&[0]).map(|()| status)
    })?;
    Ok(conclude(status))
}

/// The number of a signal, or 0 once the command is over. `None` if the time ran out first.
fn next_alarm(mut alarm: &io::PipeReader, limit: Option<Duration>) -> Option<u8> {
    let start = Instant::now();
    loop {
        let left = limit.map(|limit| limit.saturating_sub(start.elapsed()));
        let wait = left.map_or(PollTimeout::NONE, |left| {
            PollTimeout::try_from(left.saturating_add(Duration::from_millis(1))).unwrap_or(PollTimeout::MAX)
        });
        let mut byte = [0];
        if poll(&mut [PollFd::new(alarm.as_fd(), PollFlags::POLLIN)], wait) == Ok(1)
            && alarm.read_exact(&mut byte).is_ok()
        {
            return Some(byte[0]);
        }
        if limit.is_some_and(|limit| start.elapsed() >= limit) {
            return None;
        }
    }
}
