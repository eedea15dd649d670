//! Rules that are risky, dead or mistyped.

use crate::args::Invocation;
use crate::args::kubernetes::holds_credentials;
use crate::decision::Decision;
use crate::facts::{Conditions, Fact};
use crate::inspect::walk;
use crate::judge::rule_text;
use crate::policy::Policy;
use crate::programs::{interpreter, is_privileged, runs_anything};
use crate::rules::{Matching, RuleSource, Side, Site};
use crate::spec::{Concern, Effect, built_in, built_in_names};
use crate::spelling::{self, nearest};
use crate::syntax::reserved::{changes_the_shell, is_keyword};
use crate::word_list::is_listed;
use crate::{path, pattern};

/// Something about a rule that its author probably did not mean.
#[derive(Debug)]
pub struct LintWarning {
    /// The rule's file.
    pub source: String,
    /// The rule.
    pub rule: String,
    /// Finishes a sentence that starts with the rule.
    pub problem: String,
}

/// Why a prefix may not be saved as an approval, if there is a reason.
pub fn too_broad(policy: &Policy, prefix: &str) -> Option<String> {
    policy
        .read_rule(prefix, |invocation, _| {
            breadth(invocation).or_else(|| wraps(policy, invocation)).or_else(|| never_allowed(invocation))
        })
        .unwrap_or_else(Some)
}

/// Whether a command that writes, saved as it stands, would also cover other commands: `git push` has no arguments
/// that could make it an exact rule.
pub fn remembers_too_much(policy: &Policy, prefix: &str) -> bool {
    let is_bare = |it: &Invocation, _: Site| it.changes_things() && it.flags.is_empty() && it.operands.is_empty();
    policy.read_rule(prefix, is_bare).unwrap_or(true)
}

/// Finds rules that are risky, dead or mistyped.
pub fn lint(policy: &Policy) -> Vec<LintWarning> {
    let mut findings = Vec::new();
    for (index, written) in policy.rulebook.sources.iter().enumerate() {
        if written.is_approval || written.is_acknowledged {
            continue;
        }
        let is_allow = written.decision == Decision::Allow;
        let mut problems = Vec::new();
        if written.is_outside && !is_allow {
            problems.push(Some("has `outside`, which means something only under `allow`".to_owned()));
        }
        problems.push(idle_conditions(written));
        if written.matching == Matching::Pattern {
            problems.extend([broad_pattern(policy, written), look_alike(&written.text)]);
        } else {
            let _ = policy.read_rule(&written.text, |invocation, site| {
                if is_allow && written.matching == Matching::Prefix {
                    problems.extend([breadth(invocation), wraps(policy, invocation)]);
                }
                problems.push(never_allowed(invocation).filter(|_| is_allow));
                problems.extend([mistyped_program(&written.text, invocation), look_alike(&written.text)]);
                problems.extend([unknown_word(invocation), misplaced_path(invocation)]);
                problems.push(unreadable_fact(written, invocation));
                problems.push(made_dead(policy, index, written, invocation, site));
            });
        }
        findings.extend(problems.into_iter().flatten().map(|problem| LintWarning::new(written, problem)));
    }
    findings
}

/// The deny and ask rules that are probably mistyped. This is quick enough to be said whenever a policy is loaded.
pub fn load_warnings(policy: &Policy) -> Vec<LintWarning> {
    /// A policy with more than these was made by a program.
    const MOST_RULES: usize = 2000;
    let mut warnings = Vec::new();
    let restrictions = policy.rulebook.sources.iter().filter(|rule| rule.decision != Decision::Allow);
    for written in restrictions.filter(|rule| !rule.is_acknowledged).take(MOST_RULES) {
        let read = policy.read_rule(&written.text, |invocation, _| {
            let near_subcommand = || unknown_word(invocation).filter(|problem| problem.ends_with('?'));
            mistyped_program(&written.text, invocation).or_else(near_subcommand).or_else(|| misplaced_path(invocation))
        });
        let problem = look_alike(&written.text).or(read.ok().flatten());
        warnings.extend(problem.map(|problem| LintWarning::new(written, problem)));
    }
    warnings
}

impl LintWarning {
    fn new(rule: &RuleSource, problem: String) -> Self {
        LintWarning { source: rule.source.to_string(), rule: rule.text.clone(), problem }
    }
}

/// As in `when: {context: prod}, unless: {context: '*'}`.
fn idle_conditions(written: &RuleSource) -> Option<String> {
    let Conditions { when, unless } = &written.conditions;
    let is_implied = |(fact, excepted): (Fact, &[String])| {
        let is_excepted = |name: &String| {
            excepted.iter().any(|it| it == name || !pattern::is_wild(name) && pattern::matches(it, name) || it == "*")
        };
        when.entries().any(|(tested, names)| tested == fact && names.iter().all(is_excepted))
    };
    (!unless.is_empty() && unless.entries().all(is_implied))
        .then(|| "has no effect: its `unless` holds wherever its `when` does".to_owned())
}

/// A fact that vetsh can never work out for this program.
fn unreadable_fact(written: &RuleSource, invocation: &Invocation) -> Option<String> {
    let sources = invocation.spec.map(|spec| &spec.about().facts);
    let fact = written.conditions.facts().find(|fact| match fact {
        Fact::Context => sources.is_none_or(|sources| sources.context.is_none()),
        Fact::Namespace => sources.is_none_or(|sources| sources.namespace.is_none()),
        Fact::Profile => sources.is_none_or(|sources| sources.profile.is_none()),
        Fact::Host => invocation.command.is_none_or(|command| command.needs.network && !command.has_destination),
        Fact::Branch | Fact::Caller => false,
    })?;
    let result = if written.decision == Decision::Allow { "never allows" } else { "only asks" };
    Some(format!("tests the {fact}, but no spec says how this program chooses one, so under vetsh it {result}"))
}

/// An allow rule's wildcard is as broad as the words before it.
fn broad_pattern(policy: &Policy, written: &RuleSource) -> Option<String> {
    let words = rule_text::words(&written.text).ok().filter(|_| written.decision == Decision::Allow)?;
    let start: Vec<_> =
        words.iter().take_while(|word| word.is_literal()).map(|word| crate::quote::quote(&word.text)).collect();
    if start.is_empty() {
        return Some("allows any program".into());
    }
    too_broad(policy, &start.join(" ")).filter(|_| start.len() < words.len())
}

/// As `ssh host python3` and `rtk git` do: the rule ends at a program that another one would start.
fn wraps(policy: &Policy, invocation: &Invocation) -> Option<String> {
    if let Some(far) = invocation.far_part().filter(|far| !far.words.is_empty()) {
        let inner = |inner: &Invocation, _: Site| breadth(inner).or_else(|| never_allowed(inner));
        return policy.read_rule(&far.text(), inner).ok()?.map(|problem| format!("on the other side {problem}"));
    }
    let last = invocation.operands.last().filter(|_| invocation.may_start_others())?;
    if invocation.args.last().is_some_and(|word| word.text == "--") && invocation.spec.is_some() {
        return Some("allows any command on the other side; name what it may run".into());
    }
    let name = path::base_name(last.value.text);
    if interpreter(name).is_some() && (invocation.spec.is_some() || name != "make") {
        return Some(format!("ends at the interpreter `{name}`, and so allows any code at all"));
    }
    let has_subcommands = || policy.rulebook.specs.get(name)?.root().filter(|root| root.has_children());
    (policy.rulebook.rules.restricts(name) || has_subcommands().is_some())
        .then(|| format!("ends at the program `{name}`, and so may allow all that it does"))
}

/// As in `Kubectl get`, `kubctl get` and `$ kubectl get`.
fn mistyped_program(text: &str, invocation: &Invocation) -> Option<String> {
    let name = *invocation.words(Side::Restrict).first().filter(|_| invocation.spec.is_none())?;
    if matches!(name, "$" | "%") {
        return Some(format!("starts with a prompt's `{name}`"));
    }
    let next = text.split_whitespace().nth(1).unwrap_or_default();
    let has_subcommand = |known: &&str| built_in(known).and_then(|spec| spec.root()?.child(next)).is_some();
    let lower = name.to_ascii_lowercase();
    let near =
        built_in_names().filter(|known| known.len().abs_diff(name.len()) < 2 && known.get(..1) == lower.get(..1));
    let near = nearest(name, near).filter(|known| *known == lower || name.len() > 2 && has_subcommand(known))?;
    Some(format!("has the program `{name}`; did you mean `{near}`?"))
}

fn never_allowed(invocation: &Invocation) -> Option<String> {
    let name = path::base_name(&invocation.args.first()?.text);
    // `time` is a program too, which a rule can allow.
    let is_reserved = is_keyword(name) && name != "time";
    (is_privileged(name) || changes_the_shell(name) || is_reserved)
        .then(|| format!("has no effect: no rule can allow `{name}`"))
}

fn breadth(invocation: &Invocation) -> Option<String> {
    match &invocation.operands[..] {
        [] => {}
        // As in `uv run` and `bundle exec`.
        [only]
            if invocation.spec.is_none()
                && matches!(only.value.text, "run" | "exec" | "eval" | "shell" | "dlx" | "x") =>
        {
            return Some("looks like a way to run any code; name what it may run".into());
        }
        _ => return None,
    }
    if runs_anything(invocation) {
        return Some("allows an interpreter, and so any code at all".into());
    }
    let (spec, command) = invocation.spec.zip(invocation.command)?;
    if invocation.far_part().is_some() {
        return Some("allows reads wherever it can go; name the places under `reach`".into());
    }
    let operands = command.operands.iter().flat_map(|operands| &operands.roles);
    if command.launches && (command.effect != Some(Effect::Read) || operands.clone().any(|role| role.launches())) {
        return Some(
            "allows a launcher; what it starts still needs its own rule, and what vetsh cannot see through is granted"
                .into(),
        );
    }
    let mut beyond_reading = Vec::new();
    walk(spec, command, &mut Vec::new(), &mut |path, below| {
        let effect = if path.is_empty() { invocation.effect } else { below.effect };
        if effect.is_some_and(|effect| effect != Effect::Read) {
            beyond_reading
                .push([spec.name()].iter().chain(&invocation.path).chain(path).copied().collect::<Vec<_>>().join(" "));
        }
    });
    beyond_reading.sort();
    match (beyond_reading.first()?, invocation.effect) {
        (example, _) if command.has_children() && (invocation.path.is_empty() || beyond_reading.len() > 1) => {
            Some(format!("also allows {} commands that do more than read, such as `{example}`", beyond_reading.len()))
        }
        (_, Some(Effect::Run)) if is_project_task(invocation) => None,
        (_, Some(Effect::Run)) => Some("allows a command that runs any code; name what it may run".into()),
        _ if !invocation.path.is_empty()
            || !invocation.flags.is_empty() && invocation.effect == Some(Effect::Credentials) =>
        {
            None
        }
        (_, Some(Effect::Network)) => Some("allows a request to any host; name the host in the rule".into()),
        (_, Some(Effect::Credentials)) => Some("allows a program that prints credentials".into()),
        _ => Some("allows a whole program that can write; name what it may act on".into()),
    }
}

/// As `cargo test` is: it runs the project's own code, which a rule cannot name.
fn is_project_task(invocation: &Invocation) -> bool {
    const TOOLCHAINS: [&str; 6] = ["bun", "cargo", "go", "pnpm", "poetry", "uv"];
    const TASKS: &str = "bench build check clippy doc fix fmt format generate lint lock nextest start sync test vet";
    invocation.spec.is_some_and(|spec| TOOLCHAINS.contains(&spec.name()))
        && invocation.args.iter().any(|arg| is_listed(TASKS, &arg.text))
        && !invocation.path.iter().any(|word| matches!(*word, "run" | "exec" | "dlx" | "x" | "tool"))
}

fn look_alike(text: &str) -> Option<String> {
    let odd = spelling::look_alike(text)?;
    Some(format!("holds U+{:04X}, which looks like another character or like none", u32::from(odd)))
}

/// As in `grep /srv/private`, where the path stands in the place of the pattern.
fn misplaced_path(invocation: &Invocation) -> Option<String> {
    let roles = &invocation.command?.operands.as_ref()?.roles;
    let last = invocation.operands.last().filter(|last| last.value.text.starts_with('/') && !last.role.is_path())?;
    roles.iter().any(|role| role.is_path()).then(|| {
        format!("has `{}` where the program takes no path; to guard a path, use `protected_paths`", last.value.text)
    })
}

fn unknown_word(invocation: &Invocation) -> Option<String> {
    let command = invocation.command?;
    let (word, kind, known): (_, _, Vec<&str>) = if invocation.unknown_subcommand {
        (invocation.operands.first()?.value.text, "subcommand", command.children.keys().map(|name| &**name).collect())
    } else {
        let flag = invocation.flags.iter().find(|given| given.takes.is_none())?;
        // A writer's spec need not list every flag, so there only a near miss is worth a word.
        let is_refused = invocation.added_effects.iter().any(|added| added.concern == Concern::NotInSpec);
        let is_near = |near: &str| flag.id.len() > 5 && !near.starts_with(flag.id);
        if !is_refused && !nearest(flag.id, command.flags.keys().map(|name| &**name)).is_some_and(is_near) {
            return None;
        }
        (flag.id, "flag", command.flags.keys().map(|name| &**name).collect())
    };
    let hint = nearest(word, known).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
    Some(format!("has the {kind} `{word}`, which the program's spec does not list{hint}"))
}

/// Another rule that leaves this one nothing to decide.
fn made_dead(
    policy: &Policy,
    index: usize,
    written: &RuleSource,
    invocation: &Invocation,
    site: Site,
) -> Option<String> {
    let position = |rule: &RuleSource| policy.rulebook.sources.iter().position(|other| std::ptr::eq(&**other, rule));
    // Of two rules that cover each other, only the later is reported.
    let outranks = |other: &RuleSource| {
        if other.matching != Matching::Prefix || !other.conditions.is_empty() && other.conditions != written.conditions
        {
            return false;
        }
        let is_twin = || {
            other.decision == written.decision
                && other.conditions == written.conditions
                && covers(policy, written, &other.text)
        };
        !(std::ptr::eq(other, written) || other.is_approval || is_twin() && position(other) > Some(index))
    };
    let mut found = None;
    let _ = policy.rulebook.rules.restrictions(invocation, site, |restriction| {
        if restriction.is_certain && restriction.rule.decision >= written.decision && outranks(restriction.rule) {
            found = Some(&**restriction.rule);
        }
    });
    let names_secret = invocation.names_objects
        && invocation.operands.iter().any(|operand| operand.value.text.split([',', '/']).any(holds_credentials));
    let adds_nothing =
        invocation.added_effects.is_empty() && invocation.effect != Some(Effect::Credentials) && !names_secret;
    if written.decision == Decision::Allow && adds_nothing {
        found = found
            .or_else(|| policy.rulebook.rules.covering(invocation, site).into_iter().find(|other| outranks(other)));
    }
    found.map(|other| {
        format!("has no effect: the {} rule `{}` in {} already covers it", other.decision, other.text, other.source)
    })
}

/// Whether `rule`, alone, matches the command `text`.
fn covers(policy: &Policy, rule: &RuleSource, text: &str) -> bool {
    let matches = |invocation: &Invocation, site: Site| {
        let mut found = policy.rulebook.rules.covering(invocation, site).iter().any(|other| std::ptr::eq(*other, rule));
        let _ = policy
            .rulebook
            .rules
            .restrictions(invocation, site, |other| found |= other.is_certain && std::ptr::eq(&**other.rule, rule));
        found
    };
    policy.read_rule(text, matches).unwrap_or(false)
}
