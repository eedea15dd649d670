//! `vetsh policy suggest`

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use anyhow::Result;
use vetsh_base::text::{count, say, visible};
use vetsh_policy::internal::{Interpreter, interpreter, remembers_too_much, too_broad};
use vetsh_policy::{Allowlist, Context, Decision, Policy, Reason, Rule, Verdict};
use vetsh_proxy::config::LoadedPolicy;

use super::Args;
use super::callers::{Callers, asked_for_subshells};
use super::log::{self, Logged, is_masked};

/// Each round judges the prompts again, so only this many may be spent on rules that turn out to free none.
const SPARE_ROUNDS: usize = 10;

struct Prompt<'l> {
    logged: &'l Logged,
    times: usize,
    /// The rules that would allow it, together.
    needs: Vec<String>,
}

/// Greedy: each round takes the rules that free the most prompts for their number.
pub fn suggest(mut config: LoadedPolicy, args: &Args, top: usize) -> Result<()> {
    let all = log::read(&config, args)?;
    let callers = Callers::new(&config);
    let mut prompts = Vec::new();
    let mut total = 0;
    for (logged, &times) in &all {
        let (asks, reason, needs) = callers
            .judge(logged, &config.policy, |verdict| (verdict.needs_person(), verdict.reason(), needs_of(verdict)));
        if asks || logged.decision == Decision::Ask && asked_for_subshells(logged, reason) {
            total += times;
            prompts.push(Prompt { logged, times, needs });
        }
    }
    let mut fit = fit_rules(&config, &callers, &prompts)?;

    let mut lines = Vec::new();
    let mut removed = 0;
    for _ in 0..top.saturating_add(SPARE_ROUNDS) {
        prompts.retain(|prompt| !prompt.needs.is_empty() && prompt.needs.iter().all(|rule| fit.contains(rule)));
        let Some(rules) = best(&prompts, top - lines.len()) else { break };
        for rule in &rules {
            fit.remove(rule);
            config.policy.add(Rule::new(Decision::Allow, rule))?;
        }
        let mut freed = 0;
        let mut helped = Vec::new();
        for (at, prompt) in prompts.iter_mut().enumerate() {
            let (is_unasked, needs) = callers.judge(prompt.logged, &config.policy, |verdict| {
                (verdict.decision() == Decision::Allow || verdict.is_contained(), needs_of(verdict))
            });
            if is_unasked {
                freed += prompt.times;
            } else if needs != prompt.needs {
                helped.push(at);
            }
            prompt.needs = needs;
        }
        if freed == 0 {
            // These rules are not printed, so no later count may lean on them.
            for at in helped {
                prompts[at].needs.clear();
            }
            continue;
        }
        removed += freed;
        let together = if rules.len() > 1 { ", together" } else { "" };
        for rule in rules {
            lines.push(format!("  - {}  # {}{together}\n", serde_json::json!(rule), count(freed, "prompt")));
        }
    }
    write!(io::stdout(), "allow:{}\n{}", if lines.is_empty() { " []" } else { "" }, visible(&lines.concat()))?;
    say(format!("these rules would remove {removed} of {}", count(total, "prompt")));
    Ok(())
}

fn needs_of(verdict: &Verdict) -> Vec<String> {
    verdict.suggested_prefixes().into_iter().map(str::to_owned).collect()
}

/// Of equals, the first in the alphabet.
fn best(prompts: &[Prompt], most_rules: usize) -> Option<Vec<String>> {
    let mut gains = BTreeMap::<_, usize>::new();
    for prompt in prompts.iter().filter(|prompt| prompt.needs.len() <= most_rules) {
        *gains.entry(&prompt.needs).or_default() += prompt.times;
    }
    let (rules, _) = gains.into_iter().rev().max_by_key(|(rules, gain)| gain * 1000 / rules.len())?;
    Some(rules.clone())
}

/// The rules that may be proposed.
fn fit_rules(config: &LoadedPolicy, callers: &Callers, prompts: &[Prompt]) -> Result<BTreeSet<String>> {
    let mut fit = BTreeSet::new();
    for Prompt { logged, needs, .. } in prompts {
        // A rule with the word that stands in for a placeholder would match no real command.
        fit.extend(needs.iter().filter(|rule| !(rule.contains("masked") && is_masked(&logged.command))).cloned());
    }
    let declined: Vec<_> = prompts.iter().filter(|prompt| prompt.logged.was_declined()).collect();
    for rule in declined.iter().flat_map(|prompt| &prompt.needs) {
        fit.remove(rule);
    }
    fit.retain(|rule| is_narrow(&config.policy, rule));

    // Nor may a rule cover a declined command that needs another, as `git push origin` covers `git push origin main`.
    // A verdict names only the closest rule, so this repeats until it names none.
    while !declined.is_empty() {
        let mut builder = Policy::builder().allowlist(Allowlist::None);
        for (name, text) in &config.specs {
            builder = builder.spec(name, text);
        }
        let mut trial = builder.build()?;
        fit.retain(|rule| trial.add(Rule::new(Decision::Allow, rule)).is_ok());
        let before = fit.len();
        for prompt in &declined {
            callers.judge(prompt.logged, &trial, |verdict| {
                for segment in verdict.segments().iter().filter(|segment| segment.reason() == Reason::AllowRule) {
                    fit.remove(segment.rule().unwrap_or_default());
                }
            });
        }
        if fit.len() == before {
            break;
        }
    }
    Ok(fit)
}

/// A shell anywhere in a rule, as in `docker exec web sh -l`, takes any script after it or on its input. So does the
/// one that ssh hands its operands to.
fn is_narrow(policy: &Policy, rule: &str) -> bool {
    let is_shell = |word: &str| interpreter(word) == Some(Interpreter::Shell) || word.rsplit('/').next() == Some("ssh");
    let verdict = policy.check(rule, &Context::default());
    !verdict.segments().iter().flat_map(|segment| segment.argv()).any(is_shell)
        && too_broad(policy, rule).is_none()
        && !remembers_too_much(policy, rule)
}
