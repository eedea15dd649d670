//! Properties that hold for any text at all.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use vetsh_policy::{Context, Decision, Policy, Rule};

const PIECES: &str = "ls~cat~kubectl get~find .~-exec~sed~awk~jq~xargs~sh -c~for~in~do~done~if~then~fi~while~case~E~x=~$x~${~$(~$((~\
    $'~\\~'~\"~`~{~}~(~)~[~]~*~?~,~..~|~&~;~<~>~<<~<<<~2>&1~#~!~-~/~ ~ ~ ~\n~\t~\r~\0~\u{1b}~é~\u{202e}~\u{10fffd}";

fn text() -> impl Strategy<Value = String> {
    vec(select(PIECES.split('~').collect::<Vec<_>>()), 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn spans_lie_in_the_text_and_control_characters_are_never_allowed(command in text()) {
        let policy = Policy::default();
        let verdict = policy.check(&command, &Context::default());
        for segment in verdict.segments() {
            prop_assert!(command.get(segment.span()).is_some() && command.get(segment.focus()).is_some());
        }
        let has_control = command.contains(['\r', '\0', '\u{1b}']);
        prop_assert!(verdict.decision() != Decision::Allow || !has_control);
    }

    #[test]
    fn a_deny_rule_never_loosens_a_verdict(command in text()) {
        let (plain, strict) = (Policy::default(), Policy::builder().rule(Rule::new(Decision::Deny, "cat")).build()?);
        let context = Context::default();
        prop_assert!(strict.check(&command, &context).decision() >= plain.check(&command, &context).decision());
    }
}
