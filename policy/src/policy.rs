//! A policy, and how one is put together.

use std::sync::Arc;

use crate::args::Invocation;
use crate::context::Context;
use crate::decision::{Decision, Reason};
use crate::facts::{Conditions, When};
use crate::finding::Finding;
use crate::judge::{Judge, rule_text};
use crate::lists::Allowlist;
use crate::protected::Protected;
use crate::reach::ReachList;
use crate::rulebook::Rulebook;
use crate::rules::{Matching, RuleSource, Site};
use crate::segment::{Segment, SegmentBuilder};
use crate::spec::Specs;
use crate::syntax::Span;
use crate::template::{self, Template};
use crate::verdict::Verdict;
use crate::workspace::OUTSIDE_MARK;
use crate::yaml;

/// Rules and settings, ready to judge commands. It can be shared between threads.
#[derive(Debug, Default)]
pub struct Policy {
    pub(crate) rulebook: Rulebook,
}

/// A prefix, and what to do with the commands that it matches.
#[derive(Debug)]
pub struct Rule(RuleSource);

impl Rule {
    /// A rule such as `kubectl get`. The prefix is quoted as in bash.
    pub fn new(decision: Decision, prefix: impl Into<String>) -> Self {
        Rule(RuleSource::new(decision, prefix.into()))
    }

    /// Makes it match only the whole command, or match with wildcards.
    #[must_use]
    pub fn matching(self, matching: Matching) -> Self {
        Rule(RuleSource { matching, ..self.0 })
    }

    /// Makes it hold only where these facts do. If one is not known, an allow rule does not hold, and any other asks.
    #[must_use]
    pub fn when(self, when: When) -> Self {
        Rule(RuleSource { conditions: Conditions { when, ..self.0.conditions }, ..self.0 })
    }

    /// Makes it hold except where these facts do.
    #[must_use]
    pub fn unless(self, unless: When) -> Self {
        Rule(RuleSource { conditions: Conditions { unless, ..self.0.conditions }, ..self.0 })
    }

    /// Keeps lint quiet about it.
    #[doc(hidden)]
    #[must_use]
    pub fn acknowledged(self, is_acknowledged: bool) -> Self {
        Rule(RuleSource { is_acknowledged, ..self.0 })
    }

    /// Lets what it allows run outside the workspace's sandbox.
    #[doc(hidden)]
    #[must_use]
    pub fn outside(self, is_outside: bool) -> Self {
        Rule(RuleSource { is_outside, ..self.0 })
    }

    /// Adds the reason that verdicts give for it.
    #[must_use]
    pub fn reason(self, reason: impl Into<String>) -> Self {
        Rule(RuleSource { reason: Some(reason.into()), ..self.0 })
    }

    /// Names the file that it is from, for verdicts.
    #[must_use]
    pub fn source(self, source: impl Into<Arc<str>>) -> Self {
        Rule(RuleSource { source: source.into(), ..self.0 })
    }

    /// Marks it as a saved approval, so that one for a write with arguments matches only that exact command.
    #[doc(hidden)]
    #[must_use]
    pub fn approval(self) -> Self {
        Rule(RuleSource { is_approval: true, ..self.0 })
    }
}

/// Collects the parts of a [`Policy`]. Their order never matters.
#[derive(Debug, Default)]
#[must_use]
pub struct PolicyBuilder {
    rulebook: Rulebook,
    rules: Vec<Rule>,
    protected_paths: Vec<String>,
    policy_files: Vec<String>,
    specs: Vec<(String, String)>,
    reach: Vec<(ReachList, String)>,
}

/// Why a policy could not be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PolicyError {
    /// A rule is not a prefix.
    #[error("{file}: the rule `{prefix}` {problem}")]
    #[non_exhaustive]
    Rule {
        /// The rule's source, with its line and column if it is from a policy file.
        file: String,
        /// The rule.
        prefix: String,
        /// What is wrong with it.
        problem: String,
    },
    /// A policy file is wrong, or a file that it names cannot be read.
    #[error("{message}")]
    #[non_exhaustive]
    File {
        /// The file, the place in it, and what is wrong.
        message: String,
    },
    /// An entry of `reach` is wrong.
    #[error("`{entry}` in `{}` must be {expected}", list.key())]
    #[non_exhaustive]
    Reach {
        /// The list that it was meant for.
        list: ReachList,
        /// The entry.
        entry: String,
        /// What it should be.
        expected: &'static str,
    },
    /// A program spec is wrong.
    #[error("{file}: {problem}")]
    #[non_exhaustive]
    Spec {
        /// The spec's source.
        file: String,
        /// What is wrong, and where.
        problem: String,
    },
}

impl PolicyBuilder {
    /// Chooses the built-in list. The default is [`Allowlist::Readonly`].
    pub fn allowlist(mut self, allowlist: Allowlist) -> Self {
        self.rulebook.allowlist = allowlist;
        self
    }

    /// Adds a rule.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rules.push(rule);
        self
    }

    /// Makes an unsafe argument `ask`, where by default it is `deny`.
    pub fn ask_for_unsafe_arguments(mut self, ask: bool) -> Self {
        self.rulebook.modes.asks_for_unsafe_arguments = ask;
        self
    }

    /// Makes a subshell `ask`, where by default it is `deny`. `"$(cat <<'EOF' … EOF)"` is then the text that it yields.
    pub fn subshells_ask(mut self, ask: bool) -> Self {
        self.rulebook.modes.asks_for_subshells = ask;
        self.rulebook.modes.reads_quoted_heredocs = ask;
        self
    }

    /// Lets reads go to these hosts, pods or containers, written as under `reach` in a policy file.
    pub fn reach(mut self, list: ReachList, entry: impl Into<String>) -> Self {
        self.reach.push((list, entry.into()));
        self
    }

    /// Whether a database's client that vetsh runs for a read is told to keep its session read-only.
    #[doc(hidden)]
    pub fn read_only_sessions(mut self, are_read_only: bool) -> Self {
        self.rulebook.modes.leaves_sessions_writable = !are_read_only;
        self
    }

    /// Turns every `ask` into `deny`.
    pub fn deny_asks(mut self, deny: bool) -> Self {
        self.rulebook.modes.deny_asks = deny;
        self
    }

    /// Turns every `allow` into `ask`.
    pub fn confirm_all(mut self, confirm: bool) -> Self {
        self.rulebook.modes.confirm_all = confirm;
        self
    }

    /// Adds a path whose content counts as credentials: `/srv/keys`, `~/.vault`, or `*.pem` at any depth.
    pub fn protected_path(mut self, path: impl Into<String>) -> Self {
        self.protected_paths.push(path.into());
        self
    }

    /// Names, by its absolute path, a file that the policy is made from. A command may not read or change it unasked.
    pub fn policy_file(mut self, path: impl Into<String>) -> Self {
        self.policy_files.push(path.into());
        self
    }

    /// Names a variable that programs are given, so that assigning it is `ask`. A final `*` matches any ending.
    pub fn env(mut self, name: impl Into<String>) -> Self {
        self.rulebook.env.push(name.into());
        self
    }

    /// Adds a program spec in YAML. `source` names it in errors.
    pub fn spec(mut self, source: impl Into<String>, yaml: impl Into<String>) -> Self {
        self.specs.push((source.into(), yaml.into()));
        self
    }

    /// Checks the specs and rules.
    ///
    /// # Errors
    ///
    /// The first that is wrong. No rule is ever skipped.
    pub fn build(self) -> Result<Policy, PolicyError> {
        let mut texts = Vec::new();
        for (file, text) in &self.specs {
            let wrong = |error: anyhow::Error| PolicyError::Spec { file: file.clone(), problem: error.to_string() };
            texts.push(yaml::prepared(text).map_err(wrong)?);
        }
        let specs = Specs::with(&texts).map_err(|(index, problem)| PolicyError::Spec {
            file: self.specs.get(index).map(|(file, _)| file.clone()).unwrap_or_default(),
            problem,
        })?;
        let protected = Protected::new(&self.protected_paths, self.policy_files);
        let mut policy = Policy { rulebook: Rulebook { specs, protected, ..self.rulebook } };
        for (list, entry) in self.reach {
            let added = policy.rulebook.reach.add(list, &entry);
            added.map_err(|expected| PolicyError::Reach { list, entry, expected })?;
        }
        for rule in self.rules {
            policy.add(rule)?;
        }
        Ok(policy)
    }
}

impl Policy {
    /// Starts from the `readonly` list and no rules, which is also [`Policy::default`].
    pub fn builder() -> PolicyBuilder {
        PolicyBuilder::default()
    }

    /// Judges a bash command. Nothing is run, and no file is touched.
    pub fn check<'a>(&'a self, command: &'a str, context: &Context) -> Verdict<'a> {
        let mut judge = Judge::new(&self.rulebook, command, context);
        judge.is_sent_outside = self.rulebook.workspace.is_some() && command.contains(OUTSIDE_MARK);
        let (segments, plan) = judge.judge();
        Verdict::conclude(&self.rulebook, command, segments, plan)
    }
}

/// For vetsh's own programs.
#[doc(hidden)]
impl Policy {
    /// Judges a filled template. With the verdict come the programs that are to be judged again as they start.
    pub fn check_template<'a>(&'a self, template: &Template<'a>, context: &Context) -> (Verdict<'a>, Vec<&'a str>) {
        template::check(&self.rulebook, template, context)
    }

    /// Judges one of those programs, with its real arguments quoted as `call`.
    pub fn check_template_call<'a>(&'a self, template: &Template, call: &'a str, context: &Context) -> Verdict<'a> {
        template::check_call(&self.rulebook, template, call, context)
    }

    /// Judges the call of a tool that runs no command. No rule is about such a call, but the policy's modes hold.
    pub fn check_tool<'a>(&'a self, call: &'a str, needs_approval: Option<&str>) -> Verdict<'a> {
        let mut builder = SegmentBuilder::new(Span::new(0, call.len()));
        if let Some(why) = needs_approval {
            builder.add_finding(Finding::new(Decision::Ask, Reason::AskRule, builder.span, why));
        }
        Verdict::conclude(&self.rulebook, call, vec![builder.finish(Vec::new())], None)
    }

    /// Denies input that cannot be judged as it stands, such as bytes that are not UTF-8.
    pub fn reject<'a>(&'a self, input: &'a str, reason: Reason, why: &str) -> Verdict<'a> {
        let finding = Finding::new(Decision::Deny, reason, Span::new(0, input.len()), why);
        Verdict::conclude(&self.rulebook, input, vec![Segment::of_finding(finding)], None)
    }

    /// For hooks: a subshell whose commands can be read is `ask`, unless one of them is denied.
    pub fn ask_for_subshells(&mut self) {
        self.rulebook.modes.asks_for_subshells |= !self.rulebook.modes.is_locked;
    }

    /// A locked policy takes no allow rule.
    pub fn add(&mut self, Rule(source): Rule) -> Result<(), PolicyError> {
        if self.rulebook.modes.is_locked && source.decision == Decision::Allow {
            return Ok(());
        }
        let source = Arc::new(source);
        let mut rules = std::mem::take(&mut self.rulebook.rules);
        let added = rule_text::insert(&self.rulebook, &source, &mut rules);
        self.rulebook.rules = rules;
        if let Err(problem) = added {
            return Err(PolicyError::Rule { file: source.source.to_string(), prefix: source.text.clone(), problem });
        }
        self.rulebook.has_conditions |= !source.conditions.is_empty();
        self.rulebook.restricts_git |= source.decision != Decision::Allow && self.rulebook.rules.restricts("git");
        self.rulebook.sources.push(source);
        self.rulebook.sweep.take();
        Ok(())
    }

    /// Reads a rule's text as a command, with no working or home folder. An error finishes "the rule …".
    pub(crate) fn read_rule<T>(&self, text: &str, then: impl FnOnce(&Invocation, Site) -> T) -> Result<T, String> {
        rule_text::read(&self.rulebook, text, then)
    }
}
