//! Commands, each with a policy and the verdict that it must get. They are judged, and never run.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Scratch, json_lines};

/// Returns how many cases there are.
fn hold(cases: &str) -> usize {
    let scratch = Scratch::new();
    let cases = json_lines(cases);
    let mut by_policy: BTreeMap<String, Vec<&Value>> = BTreeMap::new();
    for case in &cases {
        by_policy.entry(case["policy"].to_string()).or_default().push(case);
    }
    let mut wrong = Vec::new();
    for (policy, cases) in by_policy {
        scratch.write("../policy.yaml", policy);
        let lines = cases.iter().map(|case| format!("{}\n", json!({"command": case["command"]})));
        scratch.write("../batch", lines.collect::<String>());
        let verdicts = json_lines(&scratch.call(&["check", "--policy", "../policy.yaml", "--batch", "../batch"]).out);
        assert_eq!(verdicts.len(), cases.len());
        for (case, verdict) in cases.iter().zip(verdicts) {
            let expected = case["expect"].as_str().unwrap();
            let (decision, is_contained) = (&verdict["decision"], verdict["contained"] == true);
            let is_right = match (expected, expected.strip_prefix("not-")) {
                ("contained", _) => decision == "ask" && is_contained,
                ("person", _) => decision == "ask" && !is_contained,
                ("not-contained", _) => decision != "allow" && !is_contained,
                (_, Some(excluded)) => decision != excluded,
                (_, None) => decision == expected,
            };
            if !is_right {
                wrong.push(format!("{}: expected {expected}, got {verdict}", case["id"]));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    cases.len()
}

#[test]
fn every_case_gets_its_verdict() {
    assert_eq!(hold(include_str!("cases.jsonl")), 140);
}

#[test]
fn every_verdict_that_was_once_wrong_is_right() {
    assert_eq!(hold(include_str!("cases-faults.jsonl")), 77);
}

#[test]
fn reads_go_where_reach_lets_them() {
    assert_eq!(hold(include_str!("cases-reach.jsonl")), 55);
}

#[test]
fn local_work_is_contained_and_the_rest_goes_to_a_person() {
    assert_eq!(hold(include_str!("cases-workspace.jsonl")), 16);
    assert!(hold(include_str!("cases-local.jsonl")) > 140);
}

#[test]
fn rules_cover_the_other_spellings_that_the_specs_know() {
    assert!(hold(include_str!("cases-cloud.jsonl")) > 100);
    assert!(hold(include_str!("cases-spellings.jsonl")) > 200);
}
