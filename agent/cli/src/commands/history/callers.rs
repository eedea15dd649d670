//! Judges a logged command as its caller did.

use clap::ValueEnum;
use vetsh_policy::{Context, Decision, Policy, Reason, Verdict};
use vetsh_proxy::config::LoadedPolicy;
use vetsh_proxy::files::Disk;
use vetsh_proxy::mask::without_placeholders;

use super::log::Logged;
use crate::hook::{self, Host};

pub struct Callers {
    checking: Disk,
    running: Disk,
}

impl Callers {
    pub fn new(config: &LoadedPolicy) -> Self {
        let running = Disk::for_running(config.settings.sandbox.unwrap_or_default());
        Callers { checking: Disk::for_advising().without_settings(), running: running.without_settings() }
    }

    pub fn judge<T>(&self, logged: &Logged, policy: &Policy, then: impl FnOnce(&Verdict) -> T) -> T {
        let command = without_placeholders(&logged.command);
        let facts = logged.facts();
        let verdict = match logged.advised_host() {
            None => policy.check(&command, &self.running.context(&logged.cwd).facts(&facts)),
            Some("service") => self.as_service(logged, &command, policy),
            Some(host) => {
                let verdict = policy.check(&command, &self.checking.context(&logged.cwd).facts(&facts));
                match Host::from_str(host, false).ok().and_then(|host| hook::objection(host, &command)) {
                    Some(advice) if verdict.decision() != Decision::Deny => {
                        policy.reject(&command, Reason::Dynamic, advice)
                    }
                    _ => verdict,
                }
            }
        };
        then(&verdict)
    }

    /// The log does not say whether the request named a home directory, or vouched for its trees. The request that
    /// explains the logged verdict is taken, and failing that, the likeliest.
    fn as_service<'a>(&self, logged: &Logged, command: &'a str, policy: &'a Policy) -> Verdict<'a> {
        // A tree that nobody vouched for would have given a graver reason than these.
        let has_clean_trees = matches!(logged.reason, Some(Reason::AllowRule | Reason::Unlisted | Reason::Dynamic));
        let facts = logged.facts();
        let context = Context::default().cwd(&logged.cwd).clean_trees(has_clean_trees).facts(&facts);
        let explains =
            |verdict: &Verdict| (verdict.decision(), Some(verdict.reason())) == (logged.decision, logged.reason);
        let with_home = policy.check(command, &context.home(self.checking.home.as_deref().unwrap_or_default()));
        if explains(&with_home) {
            return with_home;
        }
        Some(policy.check(command, &context)).filter(explains).unwrap_or(with_home)
    }
}

/// Whether the line is from a hook with `--subshells ask`, given its reason without that option. The option is not in
/// the policy, but only with it can a subshell have been logged for a milder reason.
pub fn asked_for_subshells(logged: &Logged, reason: Reason) -> bool {
    let is_hook = logged.host.as_deref().is_some_and(|host| Host::from_str(host, false).is_ok());
    is_hook && reason == Reason::Subshell && logged.reason != Some(Reason::Subshell)
}
