//! The whole check, on any text. The text is only ever judged.

#![no_main]

mod launch;
mod respell;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{LazyLock, Mutex};

use fastrand::Rng;
use vetsh_policy::internal::{CommandInfo, commands, is_exact};
use vetsh_policy::{Context, Decision, Policy, ReachList, Reason, Rule, Verdict};

const DENIED: [&str; 6] = ["rm", "kubectl get secret", "cat /var/log", "git push --force", "ls -R", "tool drop"];

static PLAIN: LazyLock<Policy> = LazyLock::new(|| denying([]));
static STRICT: LazyLock<Policy> = LazyLock::new(|| denying(DENIED));
static FOR_HOOKS: LazyLock<Policy> = LazyLock::new(|| {
    let mut policy = denying([]);
    policy.ask_for_subshells();
    policy
});

static CONTAINING: LazyLock<Policy> =
    LazyLock::new(|| Policy::from_yaml("policy", "{workspace: {write: [.]}, subshells: ask}").unwrap());
static NOT_CONTAINING: LazyLock<Policy> = LazyLock::new(|| Policy::from_yaml("policy", "subshells: ask").unwrap());

fn denying<'r>(prefixes: impl IntoIterator<Item = &'r str>) -> Policy {
    let allowed = ["tool", "git push"].map(|prefix| Rule::new(Decision::Allow, prefix));
    let rules = prefixes.into_iter().map(|prefix| Rule::new(Decision::Deny, prefix)).chain(allowed);
    let reaching = Policy::builder().reach(ReachList::Hosts, "web1").reach(ReachList::Containers, "db");
    // The flag that makes a session read-only is not one that a caller may write.
    rules.fold(reaching.read_only_sessions(false), |builder, rule| builder.rule(rule)).build().unwrap()
}

libfuzzer_sys::fuzz_target!(|command: &str| {
    // The same input makes the same choices, so a finding can be replayed.
    let mut rng = Rng::with_seed(BuildHasherDefault::<DefaultHasher>::new().hash_one(command));
    let context =
        if command.len().is_multiple_of(4) { Context::default() } else { Context::default().cwd("/srv").home("/h") };
    let verdict = PLAIN.check(command, &context);
    is_well_formed(command, &verdict);
    // Judging a large expansion five more times would take most of a run.
    if verdict.reason() == Reason::Limit || verdict.segments().iter().flat_map(|it| it.argv()).count() > 500 {
        return;
    }
    assert!(STRICT.check(command, &context).decision() >= verdict.decision(), "a deny rule loosened it");
    another_segment_never_loosens(command, &verdict, &context);
    launch::starts_only_what_is_allowed(&STRICT, command);
    launch::runs_unasked_only_in_a_fence(&CONTAINING, &NOT_CONTAINING, command);
    if verdict.reason() == Reason::Subshell {
        assert_ne!(FOR_HOOKS.check(command, &context).decision(), Decision::Allow, "a hook allowed a subshell");
    }

    let Some(segment) = rng.choice(verdict.segments()) else { return };
    let words: Vec<_> = segment.argv().collect();
    let is_writable = |word: &&str| !word.contains(|c: char| c.is_ascii_control() && c != '\n' && c != '\t');
    if (1..=32).contains(&words.len()) && words.iter().all(is_writable) {
        respelling_keeps_the_verdict(&words, &context, &mut rng);
        flag_order_keeps_the_verdict(&words, &context, &mut rng);
    }
});

fn is_well_formed(command: &str, verdict: &Verdict) {
    for segment in verdict.segments() {
        assert!(command.get(segment.span()).is_some() && command.get(segment.focus()).is_some(), "a stray span");
        for finding in segment.findings() {
            assert!(command.get(finding.span()).is_some(), "a finding with a stray span");
            assert!(finding.argument().is_none_or(|index| index < segment.argv().count()), "a stray argument");
        }
    }
    assert!(!verdict.message().is_empty());
    assert!(verdict.decision() != Decision::Allow || is_exact(command), "allowed without an exact parse");
}

fn another_segment_never_loosens(command: &str, verdict: &Verdict, context: &Context) {
    let decision = |text: String| PLAIN.check(&text, context).decision();
    // tree-sitter may see an error in one text and none in the other, and both are refused.
    let least = if verdict.reason() == Reason::Syntax { Decision::Ask } else { verdict.decision() };
    assert!(decision(format!("true\n{command}")) >= least, "a segment in front loosened it");
    if is_exact(command) {
        assert_eq!(decision(format!("{command}\n\nsudo id")), Decision::Deny, "a segment behind it was missed");
    }
}

fn respelling_keeps_the_verdict(words: &[&str], context: &Context, rng: &mut Rng) {
    let (plain, other) = (respell::plainly(words), respell::at_random(words, rng));
    let (expected, found) = (STRICT.check(&plain, context), STRICT.check(&other, context));
    assert_eq!((found.decision(), found.reason()), (expected.decision(), expected.reason()), "{plain}\n{other}");
    if found.decision() == Decision::Allow {
        assert_eq!(found.segments()[0].argv().collect::<Vec<_>>(), words, "{other}");
        // Building a policy costs more than all the rest.
        if rng.u8(..4) == 0 {
            let rule = respell::plainly(&words[..if rng.bool() { 1 } else { words.len() }]);
            assert_eq!(denying([&*rule]).check(&other, context).decision(), Decision::Deny, "`{rule}` missed {other}");
        }
    }
}

/// Puts some of the flags that the spec lists after the subcommand, in one order and in the reverse.
fn flag_order_keeps_the_verdict(words: &[&str], context: &Context, rng: &mut Rng) {
    static KNOWN: Mutex<BTreeMap<String, Vec<CommandInfo>>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap();
    if !known.contains_key(words[0]) {
        let Some(found) = commands(&PLAIN, words[0]) else { return };
        known.insert(words[0].to_owned(), found);
    }
    let below = |it: &CommandInfo, depth| it.words[1..].iter().map(String::as_str).cmp(words[1..depth].iter().copied());
    let all = &known[words[0]];
    let found = (1..=words.len().min(5)).rev().find_map(|depth| all.binary_search_by(|it| below(it, depth)).ok());
    let Some(command) = found.map(|index| &all[index]) else { return };
    let flag = |rng: &mut Rng| match rng.choice(&command.flags)? {
        (name, _) if !name.starts_with('-') || name == "-#" || name == "--" => None,
        (name, flag) if flag.takes == "nothing" => Some(vec![&**name]),
        (name, flag) if flag.takes == "one" => Some(vec![name, *rng.choice(words)?]),
        _ => None,
    };
    let mut flags: Vec<_> = (0..3).filter_map(|_| flag(rng)).collect();
    let (name, rest) = words.split_at(command.words.len());
    let first = respell::plainly(&[name, &flags.concat(), rest].concat());
    flags.reverse();
    let second = respell::plainly(&[name, &flags.concat(), rest].concat());
    let is_allowed = |text| STRICT.check(text, context).decision() == Decision::Allow;
    assert_eq!(is_allowed(&first), is_allowed(&second), "{first}\n{second}");
}
