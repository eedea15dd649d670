//! `vetsh policy replay`

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use anyhow::Result;
use vetsh_base::text::{count, one_line, say};
use vetsh_policy::{Decision, Reason, Verdict};
use vetsh_proxy::config::LoadedPolicy;

use super::Args;
use super::callers::{Callers, asked_for_subshells};
use super::log::{self, Logged, is_masked};

/// A decision, with a contained `ask` told apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fate {
    decision: Decision,
    is_uncontained: bool,
}

impl Fate {
    fn of_logged(logged: &Logged) -> Self {
        Fate { decision: logged.decision, is_uncontained: !logged.contained }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.is_uncontained { self.decision.fmt(formatter) } else { formatter.write_str("contained") }
    }
}

struct Outcome {
    fate: Fate,
    reason: Reason,
    message: String,
}

impl Outcome {
    fn of(verdict: &Verdict) -> Self {
        let fate = Fate { decision: verdict.decision(), is_uncontained: !verdict.is_contained() };
        Outcome { fate, reason: verdict.reason(), message: verdict.message() }
    }
}

/// What is newly allowed sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Change<'l> {
    now: Fate,
    before: Fate,
    command: &'l str,
    message: String,
}

pub fn replay(mut config: LoadedPolicy, args: &Args) -> Result<()> {
    let all = log::read(&config, args)?;
    let callers = Callers::new(&config);
    let mut differences = Vec::new();
    let mut with_subshells = Vec::new();
    let hash = Some(config.hash());
    // A line with this policy's hash can differ only because files have changed, which is not the policy's doing.
    for (logged, times) in all.iter().filter(|(logged, _)| logged.policy_hash != hash && !is_final(logged)) {
        let now = callers.judge(logged, &config.policy, Outcome::of);
        if asked_for_subshells(logged, now.reason) {
            with_subshells.push((logged, times));
        } else if now.fate != Fate::of_logged(logged) {
            differences.push((logged, times, now));
        }
    }
    // The option cannot be turned off again, so its lines come last. It is part of the hash.
    config.policy.ask_for_subshells();
    let hash = Some(config.hash());
    for (logged, times) in with_subshells {
        differences.push((logged, times, callers.judge(logged, &config.policy, Outcome::of)));
    }
    differences.retain(|(logged, _, now)| logged.policy_hash != hash && now.fate != Fate::of_logged(logged));

    let mut changes = BTreeMap::<_, usize>::new();
    let mut unknown = 0;
    for (logged, times, now) in differences {
        if may_be_due_to_masking(logged, now.reason) {
            unknown += times;
            continue;
        }
        let change =
            Change { now: now.fate, before: Fate::of_logged(logged), command: &logged.command, message: now.message };
        *changes.entry(change).or_default() += times;
    }
    for (Change { now, before, command, message }, times) in &changes {
        let times = count(*times, "time");
        writeln!(io::stdout(), "{before} -> {now}, {times}: {}\n    {}", one_line(command), one_line(message))?;
    }
    say(format!("{} of {} would change", changes.values().sum::<usize>(), count(all.values().sum(), "verdict")));
    if unknown > 0 {
        say(format!("{} cannot be judged again without the values that the log masks", count(unknown, "verdict")));
    }
    Ok(())
}

/// No policy lifts these, and the log may lack their cause, such as bytes that are not UTF-8.
fn is_final(logged: &Logged) -> bool {
    matches!(logged.reason, Some(Reason::Privilege | Reason::Syntax | Reason::Limit))
}

/// A masked value may have been a protected path, a glob, or a word that a rule names.
fn may_be_due_to_masking(logged: &Logged, now: Reason) -> bool {
    let is_by_rules =
        |reason| matches!(reason, Reason::AllowRule | Reason::Unlisted | Reason::AskRule | Reason::DenyRule);
    let is_restricted_now = matches!(now, Reason::AskRule | Reason::DenyRule);
    let is_clear = is_restricted_now
        || is_by_rules(now) && logged.reason.is_none_or(is_by_rules) && !logged.rule.as_deref().is_some_and(is_masked);
    !is_clear && (is_masked(&logged.command) || is_masked(&logged.cwd))
}
