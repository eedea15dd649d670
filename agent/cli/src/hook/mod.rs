//! A coding agent's pre-command hook. Most hosts run the command if their hook fails, so here every failure blocks it.

mod event;
mod host;
mod install;
mod rewrites;
mod settings;

use std::io::{self, Write};
use std::panic::{UnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::ValueEnum;
pub use host::Host;
use host::Reply;
pub use install::install;
pub use rewrites::objection;
pub use settings::JSON_WITH_COMMENTS;
use vetsh_base::text::{one_line, say};
use vetsh_policy::{Decision, Verdict};
use vetsh_proxy::audit::{Log, Sink};
use vetsh_proxy::config::LoadedPolicy;
use vetsh_proxy::decide::{Decider, Handling, Request, Subject};
use vetsh_proxy::files::Disk;
use vetsh_proxy::report::objections;
use vetsh_sandbox::last_resort;

/// The status by which every host blocks a command.
const BLOCK: u8 = 2;
/// A host that tires of waiting runs the command, so we give up first.
const OUR_SECONDS: u32 = 20;
const HOST_SECONDS: u32 = 30;
const MAX_REASONS: usize = 10;

#[derive(Clone, Copy, clap::Args)]
pub struct Options {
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
pub fn answer(host: Host, policies: &[PathBuf], options: Options) -> u8 {
    let answered = without_panics(|| {
        last_resort::arm(OUR_SECONDS)?;
        print(host, &reply(host, policies, options)?)
    });
    let Err(error) = answered else { return 0 };
    let message = format!("the command is blocked, since it could not be judged: {error:#}");
    // Some hosts take the reason from stderr, and others from stdout.
    say(&message);
    let _ = print(host, &Reply::Deny(format!("vetsh: {}", one_line(&message))));
    BLOCK
}

fn without_panics(work: impl FnOnce() -> Result<()> + UnwindSafe) -> Result<()> {
    catch_unwind(work).unwrap_or_else(|_| Err(anyhow!("vetsh has a bug, which stderr describes")))
}

fn print(host: Host, reply: &Reply) -> Result<()> {
    host.output(reply).map_or(Ok(()), |output| Ok(io::stdout().write_all(format!("{output}\n").as_bytes())?))
}

fn reply(host: Host, policies: &[PathBuf], options: Options) -> Result<Reply> {
    let Some(call) = event::read(host, io::stdin().lock())? else { return Ok(Reply::NotOurs) };
    let mut config = LoadedPolicy::load(policies)?.with_approvals();
    if options.subshells == Subshells::Ask {
        config.policy.ask_for_subshells();
    }
    let log = Some(Log::open(&config.settings)?).filter(|log| !log.is_off());
    let decider = Decider::new(config);
    let subject = match objection(host, &call.command) {
        Some(advice) => Subject::Rewritten { text: &call.command, advice },
        None => Subject::command(&call.command),
    };
    let disk = Disk::for_advising();
    let handling = Handling::Advise {
        context: &disk.context(&call.cwd),
        host: &host.to_string(),
        log: log.as_ref().map(|log| log as &dyn Sink),
    };
    let verdict = decider.decide(Request { subject, cwd: &call.cwd, handling })?.verdict;
    let message = one_line(&verdict.message());
    let refusal = |what| Reply::Deny(format!("vetsh: {what} ({}): {message}", verdict.reason()));
    Ok(match (verdict.decision(), options.on_ask) {
        (Decision::Allow, _) => Reply::Allow(format!("vetsh: {message}")),
        (Decision::Ask, OnAsk::Prompt) if host.can_ask() => Reply::Ask(question(&verdict)),
        (Decision::Ask, OnAsk::Host) => Reply::Leave(question(&verdict)),
        (Decision::Ask, _) => refusal("needs approval, and nobody can be asked"),
        (Decision::Deny, _) => refusal("denied"),
    })
}

fn question(verdict: &Verdict) -> String {
    let reasons = objections(verdict);
    let (shown, rest) = reasons.split_at(reasons.len().min(MAX_REASONS));
    let more = if rest.is_empty() { String::new() } else { format!("; and {} more", rest.len()) };
    format!("vetsh: {}{more}", one_line(&shown.join("; ")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_is_an_error_like_any_other() {
        assert!(super::without_panics(|| panic!("planted")).is_err());
    }
}
