//! A coding agent's pre-command hook. Most hosts run the command if their hook fails, so here every failure blocks it.

mod asking;
mod event;
mod exec;
mod host;
mod install;
mod judge;
mod pass;
mod reply;
mod rewrites;
mod rule;
mod settings;
mod status;
mod wrapper;

use std::io;
use std::panic::{UnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::ValueEnum;
pub use exec::{Args as ExecArgs, exec};
pub use host::Host;
use host::Moment;
pub use install::{install, uninstall};
use reply::Reply;
pub use rewrites::objection;
pub use status::{installed, status};
use vetsh_base::text::{one_line, say};
use vetsh_sandbox::last_resort;

/// The status by which every host blocks a command.
const BLOCK: u8 = 2;
/// A host that tires of waiting runs the command, so we give up first.
const OUR_SECONDS: u32 = 20;
const HOST_SECONDS: u32 = 30;

#[derive(Clone, clap::Args)]
pub struct Options {
    /// Rewrite what needs no approval to run through vetsh, in its sandbox and masked; `install` does so by default
    #[arg(long)]
    run: bool,
    /// Only give verdicts, and leave the running to the host's shell; a hook does so by default
    #[arg(long, conflicts_with = "run")]
    advise: bool,
    /// Answer nothing, and log what the verdict would have been, to try a policy out
    #[arg(long, conflicts_with_all = ["run", "advise"])]
    watch: bool,
    /// A policy file, by its path from the top of the project; `install` writes this into a project's settings
    #[arg(long, value_name = "FILE")]
    project_policy: Vec<PathBuf>,
    /// What becomes of a command that needs approval
    #[arg(long, value_name = "WHAT", default_value = "prompt")]
    on_ask: OnAsk,
    /// What a subshell or a substitution gets, unless the policy says `ask`; sudo and deny rules stay final, inside it too
    #[arg(long, value_name = "WHAT", default_value = "deny")]
    subshells: Subshells,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OnAsk {
    /// The host asks the person; where it cannot, the command is refused
    Prompt,
    /// It is refused
    Deny,
    /// The host's own rules decide
    Host,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Subshells {
    Deny,
    Ask,
}

/// Answers the event on stdin, and returns the exit status.
pub fn answer(host: Host, policies: &[PathBuf], options: &Options) -> u8 {
    let answered = without_panics(|| {
        if !options.watch {
            last_resort::arm(OUR_SECONDS)?;
        }
        let Some(call) = event::read(host, io::stdin().lock())? else { return Ok(()) };
        let policies = [policies, &call.project_files(&options.project_policy)?].concat();
        if options.watch {
            return judge::watch(&call, &policies, options);
        }
        Ok(judge::reply(&call, &policies, options)?.print(call.host, call.moment)?)
    });
    let Err(error) = answered else { return 0 };
    if options.watch {
        say(format!("warning: the command is not logged, since it could not be judged: {error:#}"));
        return 0;
    }
    let message = format!("the command is blocked, since it could not be judged: {error:#}");
    // Some hosts take the reason from stderr, and others from stdout.
    say(&message);
    let _ = Reply::Deny(format!("vetsh: {}", one_line(&message))).print(host, Moment::Tool);
    BLOCK
}

fn without_panics(work: impl FnOnce() -> Result<()> + UnwindSafe) -> Result<()> {
    catch_unwind(work).unwrap_or_else(|_| Err(anyhow!("vetsh has a bug, which stderr describes")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_is_an_error_like_any_other() {
        assert!(super::without_panics(|| panic!("planted")).is_err());
    }
}
