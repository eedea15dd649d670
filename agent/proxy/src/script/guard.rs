//! Judges the programs of a running script, each with its real arguments, just before it starts.
//!
//! The script starts our own program as the guard, which passes the arguments over a socket and waits. On a refusal it
//! gets no answer: the whole script is killed first, so that no part of it goes on without the refused program's output.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use serde::{Deserialize, Serialize};
use vetsh_base::dirs;
use vetsh_policy::internal::quote;
use vetsh_policy::{Decision, Policy};
use vetsh_sandbox::tree;

use super::RenderedScript;
use super::prepared::{Prepared, SOCKET};
use crate::files::Disk;
use crate::prompt::Question;
use crate::report::{VerdictSummary, objections};

const GO_AHEAD: &[u8] = b"go";
/// A program that was stopped halfway through asking must not hold up the others for ever.
const PATIENCE: Duration = Duration::from_secs(10);

/// A program that is about to start.
#[derive(Serialize, Deserialize)]
struct Launch {
    /// Its arguments, quoted.
    command: String,
    cwd: String,
}

#[derive(Clone)]
pub struct LateRefusal {
    pub verdict: VerdictSummary,
    pub question: Question,
}

pub struct Guard<'g> {
    policy: &'g Policy,
    script: &'g RenderedScript,
    disk: &'g Disk,
    is_approved: &'g (dyn Fn(&Question) -> bool + Sync),
    refusal: OnceLock<LateRefusal>,
}

impl<'g> Guard<'g> {
    pub fn new(
        policy: &'g Policy,
        script: &'g RenderedScript,
        disk: &'g Disk,
        is_approved: &'g (dyn Fn(&Question) -> bool + Sync),
    ) -> Self {
        Guard { policy, script, disk, is_approved, refusal: OnceLock::new() }
    }

    /// Why the script was killed, if it was.
    pub fn refusal(&self) -> Option<LateRefusal> {
        self.refusal.get().cloned()
    }

    /// Answers the script's programs for as long as `run` takes.
    pub fn watch<T>(&self, prepared: &Prepared, run: impl FnOnce() -> T) -> io::Result<T> {
        let Some(listener) = &prepared.listener else { return Ok(run()) };
        let (is_over, is_running) = io::pipe()?;
        Ok(thread::scope(|scope| {
            scope.spawn(move || {
                loop {
                    let mut watched = [listener.as_fd(), is_over.as_fd()].map(|fd| PollFd::new(fd, PollFlags::POLLIN));
                    let _ = poll(&mut watched, PollTimeout::NONE);
                    let [has_caller, has_ended] = watched.map(|fd| fd.any() == Some(true));
                    if has_ended {
                        return;
                    }
                    // A program that gets no answer does not start.
                    if has_caller && let Ok((stream, _)) = listener.accept() {
                        let _ = self.answer(&stream);
                    }
                }
            });
            let _is_running = is_running;
            run()
        }))
    }

    fn answer(&self, mut stream: &UnixStream) -> Result<()> {
        stream.set_read_timeout(Some(PATIENCE))?;
        let Launch { command, cwd } = serde_json::from_reader(io::BufReader::new(stream))?;
        let verdict = self.policy.check_template_call(&self.script.template(), &command, &self.disk.context(&cwd));
        let question = Question { command: command.clone(), cwd, reasons: objections(&verdict), prefixes: Vec::new() };
        let may_start = match verdict.decision() {
            Decision::Allow => true,
            Decision::Ask => (self.is_approved)(&question),
            Decision::Deny => false,
        };
        if may_start && self.refusal.get().is_none() {
            return Ok(stream.write_all(GO_AHEAD)?);
        }
        self.refusal.get_or_init(|| LateRefusal { verdict: VerdictSummary::of(&verdict), question });
        tree::kill();
        Ok(())
    }
}

/// The script's side. `args` are the socket's directory, and then the program with its arguments.
pub fn ask_guard(args: &[OsString]) -> Result<()> {
    let (folder, argv) = args.split_first().context("the guard needs a directory")?;
    let words: Vec<_> = argv.iter().map(|word| quote(&word.to_string_lossy()).into_owned()).collect();
    let launch = Launch { command: words.join(" "), cwd: dirs::working()? };
    env::set_current_dir(folder)?;
    let mut stream = UnixStream::connect(SOCKET).context("cannot reach the guard")?;
    stream.write_all(&serde_json::to_vec(&launch)?)?;
    stream.shutdown(Shutdown::Write)?;
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer)?;
    ensure!(answer == GO_AHEAD, "the guard gave no leave to start `{}`", launch.command);
    Ok(())
}
