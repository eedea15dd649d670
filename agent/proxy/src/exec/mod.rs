//! Runs a vetted command, and sees that it ends.
//!
//! No shell is involved. `shell` walks the plan that the engine made, as bash would, has each step vetted again just
//! before it starts, and starts its argument vector through `spawn`. Only what has no plan goes to `bash`.
//!
//! Three kinds of thread share one `state::Run`:
//! - the caller's thread walks the plan, with one more thread for each earlier stage of a pipeline;
//! - a pump for each of stdout and stderr masks the output and passes it on (`output`);
//! - one thread waits for the time limit or a signal, and then ends every process (`alarm`).
//!
//! A run takes over the process's signals and children, so each process runs one command.

mod alarm;
mod bash;
mod builtins;
mod capture;
mod clock;
mod contained;
mod descriptors;
mod directory;
mod echo;
mod environment;
mod failures;
mod job;
mod options;
mod output;
mod selected;
mod shell;
mod spawn;
mod state;
#[cfg(test)]
mod tests;
mod withheld;

use std::time::{Duration, Instant};
use std::{io, process, thread};

use alarm::Event;
use anyhow::Result;
pub use bash::mentioned;
pub use capture::{Capture, without_broken_end};
pub use directory::may_move;
pub use job::{Ended, Ending, Job, Script, Work};
use nix::sys::signal::Signal;
use nix::unistd::Pid;
pub use output::Destination;
use shell::Shell;
use state::Run;
use vetsh_sandbox::tree;

/// How long output may take to be passed on once the processes have been ended.
const LAST_OUTPUT: Duration = Duration::from_secs(1);

/// Runs the job, and returns what `finish` makes of its ending. If a stopped command is stuck where no signal reaches,
/// such as opening a FIFO or writing to a caller that does not read, the process exits with that code instead.
pub fn run(job: &Job, finish: impl Fn(Ended) -> u8 + Sync) -> Result<u8> {
    let _reserved = vetsh_sandbox::descriptors::reserve()?;
    vetsh_sandbox::prepare_to_run()?;
    let run = Run::new(job)?;
    let (pumps, descriptors) = output::connect(job.destination)?;
    let (done, done_writer) = io::pipe()?;
    let conclude = |code| {
        job.sandbox.remove_temp();
        finish(run.ended(code))
    };
    let code = thread::scope(|scope| {
        let _over = run.alarm.over_guard();
        thread::Builder::new().spawn_scoped(scope, || {
            if watch(&run) == Watched::Stuck {
                process::exit(conclude(0).into());
            }
        })?;
        let mut pump_threads = Vec::new();
        for pump in pumps {
            let work = || run.catch_panic(|| pump.run(job.masker, &done, || run.withheld().add_refusal()));
            pump_threads.push(thread::Builder::new().spawn_scoped(scope, work)?);
        }
        let code = run.catch_panic(|| Shell::new(&run).whole(descriptors)).unwrap_or(1);
        drop(done_writer);
        for pump_thread in pump_threads {
            match pump_thread.join() {
                Ok(Some(Err(error))) => run.end(Ending::Failed(error)),
                Ok(Some(Ok(Some(pipe)))) => run.keep_open(pipe),
                _ => {}
            }
        }
        io::Result::Ok(code)
    })?;
    Ok(conclude(code))
}

#[derive(PartialEq)]
enum Watched {
    Over,
    /// The processes have been ended, but a thread of ours does not return.
    Stuck,
}

/// Waits for the command to end, and ends it if there is a reason to.
fn watch(run: &Run) -> Watched {
    let deadline = run.job.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    match run.alarm.wait(deadline) {
        Event::Over => return Watched::Over,
        Event::Abort => end_processes(run, Signal::SIGTERM, &[]),
        Event::TimeUp => {
            run.end(Ending::TimedOut);
            // A filter such as `grep` holds its lines back until its input ends.
            end_processes(run, Signal::SIGTERM, &run.harmless_filters());
        }
        Event::Signal(signal) => {
            run.end(Ending::Interrupted(signal));
            end_processes(run, signal_for_programs(signal), &[]);
        }
    }
    let deadline = Instant::now() + LAST_OUTPUT;
    loop {
        match run.alarm.wait(Some(deadline)) {
            Event::Over => return Watched::Over,
            Event::TimeUp => return Watched::Stuck,
            Event::Abort | Event::Signal(_) => {}
        }
    }
}

/// Contained ones are not below us.
fn end_processes(run: &Run, signal: Signal, last: &[Pid]) {
    if let Some(containment) = run.job.containment {
        containment.end(signal);
    }
    tree::end(signal, last);
}

/// To many programs, such as `dd`, the other signals do not mean that they should end.
fn signal_for_programs(caught: Signal) -> Signal {
    match caught {
        Signal::SIGINT | Signal::SIGQUIT | Signal::SIGHUP => caught,
        _ => Signal::SIGTERM,
    }
}
