//! What the executor is given, and what it gives back.

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use nix::sys::signal::Signal;
use vetsh_policy::Policy;
use vetsh_policy::internal::Vetted;
use vetsh_sandbox::Sandbox;

use super::output::Destination;
use crate::files::Disk;
use crate::mask::Masker;
use crate::report::VerdictSummary;
use crate::workspace::Containment;

pub struct Job<'j, 'a> {
    pub work: Work<'j, 'a>,
    pub policy: &'j Policy,
    /// The policy's `env`: the variables of ours that every program gets.
    pub passed_env: &'j [String],
    pub sandbox: &'j Sandbox<'j>,
    /// There is one if the policy has a workspace.
    pub containment: Option<&'j Containment<'j>>,
    pub masker: &'j Masker,
    pub disk: &'j Disk,
    pub cwd: &'j str,
    pub time_limit: Option<Duration>,
    pub destination: &'j Destination,
    /// Bash is to say where a command with no plan has ended.
    pub follows_directory: bool,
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

pub enum Ending {
    Exited(u8),
    /// A step was vetted again as it was about to start, and did not pass.
    Refused(Box<VerdictSummary>),
    TimedOut,
    Interrupted(Signal),
    Failed(io::Error),
}

/// How a job ended, and what its exit code does not say.
pub struct Ended {
    pub ending: Ending,
    /// No program was started outside a whole sandbox.
    pub is_confined: bool,
    /// Sentences for the caller, such as which stage a signal killed. They are not masked.
    pub notes: Vec<String>,
    /// An earlier stage of a pipeline failed, so the output cannot be trusted, whatever the exit code.
    pub has_failed_stage: bool,
    /// The directory in which it ended, if that has changed.
    pub cwd: Option<String>,
}
