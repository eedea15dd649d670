//! Rules with `when` and `unless`. The input's lines are a rule's prefix, a condition in YAML, the caller's facts as
//! `NAME=VALUE`, and then a command, which is only ever judged.

#![no_main]

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::{Regex, escape};
use vetsh_policy::Decision::{Allow, Deny};
use vetsh_policy::{Context, Fact, Facts, Policy, ReachList, Rule, When};

static NO_RULES: LazyLock<Policy> = LazyLock::new(|| with([]).unwrap());

fn with(rules: impl IntoIterator<Item = Rule>) -> Option<Policy> {
    let reaching = Policy::builder().reach(ReachList::Hosts, "*").reach(ReachList::Pods, "*");
    rules.into_iter().fold(reaching, |builder, rule| builder.rule(rule)).build().ok()
}

fn context(facts: &Facts) -> Context<'_> {
    Context::default().cwd("/srv").home("/h").facts(facts)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [prefix, condition, facts, command] = text.splitn(4, '\n').collect::<Vec<_>>()[..] else { return };
    let Ok(when) = serde_yaml::from_str::<When>(condition) else { return };
    let pairs = facts.split(' ').filter_map(|pair| pair.split_once('='));
    let named = pairs.filter_map(|(name, value)| Some((Fact::named(name)?, value)));
    let facts = named.fold(Facts::default(), |all, (fact, value)| all.with(fact, value));
    let allows = |policy: &Policy| policy.check(command, &context(&facts)).decision() == Allow;
    let rule = |decision| Rule::new(decision, prefix);
    let [if_met, if_unmet] = [Rule::when, Rule::unless].map(|add| {
        let when = &when;
        move |decision| add(rule(decision), when.clone())
    });

    let policies = [rule(Allow), if_met(Allow), if_unmet(Allow)].map(|rule| with([rule]));
    let [Some(always), Some(where_met), Some(elsewhere)] = &policies else { return };
    let (is_allowed, is_met, is_unmet) = (allows(always), allows(where_met), allows(elsewhere));
    assert!(is_allowed || !is_met && !is_unmet, "a condition on an allow rule admitted more");
    if !is_allowed {
        return;
    }
    if with([rule(Allow), rule(Deny)]).is_some_and(|policy| !allows(&policy)) {
        let both = with([rule(Allow), if_met(Deny), if_unmet(Deny)]).unwrap();
        assert!(!allows(&both), "it slipped between a deny rule's `when` and its `unless`");
    }
    if allows(&NO_RULES) {
        return;
    }
    assert!(!(is_met && is_unmet), "a condition both holds and does not");
    if is_met {
        each_fact_fits(where_met, &when, command, &facts);
    }
    // A missing caller is nobody, and the namespace that is given belongs to the context that is.
    for fact in [Fact::Namespace, Fact::Profile, Fact::Host, Fact::Branch] {
        let mut fewer = facts.clone();
        fewer.set(fact, None);
        for (policy, was_allowed) in [(where_met, is_met), (elsewhere, is_unmet)] {
            let is_looser =
                !was_allowed && fewer != facts && policy.check(command, &context(&fewer)).decision() == Allow;
            assert!(!is_looser, "not knowing the {fact} admitted more");
        }
    }
});

/// What the verdict says of the place where the command lands matches the rule that allowed it.
fn each_fact_fits(policy: &Policy, when: &When, command: &str, facts: &Facts) {
    let verdict = policy.check(command, &context(facts).noting_facts());
    let [segment] = verdict.segments() else { return };
    let wanted: BTreeMap<Fact, Vec<String>> = serde_json::from_value(serde_json::json!(when)).unwrap();
    for (fact, patterns) in wanted.iter().filter(|(_, patterns)| !patterns.concat().contains(['?', '[', '\\'])) {
        let choices: Vec<_> = patterns.iter().map(|pattern| escape(pattern).replace(r"\*", ".*")).collect();
        let expression = Regex::new(&format!("(?s)^({})$", choices.join("|"))).unwrap();
        let values: Vec<_> = segment.facts().filter(|(it, _)| it == fact).map(|(_, value)| value).collect();
        assert!(!values.is_empty() && values.iter().all(|it| expression.is_match(it)), "the {fact} is {values:?}");
    }
}
