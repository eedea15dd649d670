//! The hooks beside `vetsh check`, on every shared command. Nothing here runs one.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use vetsh_policy::{Context, Decision, Policy, Rule};

use crate::support::hook::{HOSTS, answer, event, expected, send};
use crate::support::{Scratch, feed, json_lines};

/// The commands, by the text of the policy that they are judged under.
pub fn commands() -> BTreeMap<String, Vec<String>> {
    let folder = std::env::var("VETSH_CORPUS").expect("VETSH_CORPUS is not set");
    let read = |name| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    let mut all =
        BTreeMap::from([("{}".to_owned(), read("nl2bash.txt").lines().map(String::from).collect::<Vec<_>>())]);
    for case in ["cases.jsonl", "oncall.jsonl", "tldr.jsonl"].into_iter().flat_map(|name| json_lines(&read(name))) {
        let policy = case.get("policy").unwrap_or(&json!({})).to_string();
        all.entry(policy).or_default().push(case["command"].as_str().unwrap().into());
    }
    all
}

/// The verdicts of `vetsh check`.
pub fn checked(scratch: &Scratch, commands: &[String]) -> Vec<Value> {
    let lines: String = commands.iter().map(|command| format!("{}\n", json!({"command": command}))).collect();
    json_lines(&feed(&mut scratch.vetsh(&["check", "--batch"]), lines.as_bytes()).assert(0, "").out)
}

/// Whether the verdict is about what a real tree holds. The service sees none, and trees such as /tmp keep changing.
pub fn is_about_a_tree(said: &str) -> bool {
    ["this would read", "too large to look through", "one is a link to it"].iter().any(|words| said.contains(words))
}

/// A hook is a process for each command. Claude's has all three answers and gets them all; the others take turns.
#[test]
fn hooks_decide_as_check_does() {
    let mut seen = BTreeMap::<_, usize>::new();
    let mut late = Vec::new();
    for (policy, commands) in commands() {
        let scratch = Scratch::with_policy(&policy);
        let verdicts = checked(&scratch, &commands);
        assert_eq!(verdicts.len(), commands.len());
        for ((command, verdict), other) in commands.iter().zip(verdicts).zip(HOSTS[1..].iter().cycle()) {
            if is_about_a_tree(&verdict.to_string()) {
                continue;
            }
            let decision = verdict["decision"].as_str().unwrap();
            for host in [HOSTS[0], other] {
                let ran = send(&scratch, host, &[], &event(host, command, &scratch.work));
                // On a busy machine, looking through a tree such as /usr can outlast the hook's time, and then it blocks.
                if ran.status == 2 && ran.err.contains("could not be judged in time") {
                    late.push(command.clone());
                    continue;
                }
                let [answered, reason] = answer(host, ran.assert(0, ""));
                if !is_about_a_tree(&reason) {
                    assert_eq!(answered, expected(host, decision), "{host}: {command}");
                }
                *seen.entry((host, decision.to_owned())).or_default() += 1;
            }
        }
    }
    println!("{seen:?}");
    assert!(late.len() * 100 < seen.values().sum(), "{late:#?}");
    assert_eq!(seen.len(), HOSTS.len() * 3);
}

#[test]
fn asking_for_subshells_allows_nothing_more_and_lets_no_denied_program_through() {
    let policy = || Policy::builder().rule(Rule::new(Decision::Deny, "helm uninstall")).build().unwrap();
    let (strict, mut asking) = (policy(), policy());
    asking.ask_for_subshells();
    let decide = |policy: &Policy, command: &str| policy.check(command, &Context::default()).decision();
    let mut asked = 0;
    for command in commands().into_values().flatten() {
        let (before, after) = (decide(&strict, &command), decide(&asking, &command));
        if before == after {
            continue;
        }
        assert_eq!((before, after), (Decision::Deny, Decision::Ask), "{command}");
        asked += 1;
        for denied in ["sudo id", "helm uninstall web"] {
            let inside = ["$(", "<(", "`"].map(|opener| command.replacen(opener, &format!("{opener}{denied}; "), 1));
            // In quotes, the first opener may be only text.
            let inside = inside.into_iter().filter(|changed| {
                *changed != command && !command.contains(['\'', '"', '\\', '#']) && !command.contains("$((")
            });
            for changed in inside.chain([format!("{denied}; {command}"), format!("{command}\n\n{denied}")]) {
                assert_eq!(decide(&asking, &changed), Decision::Deny, "{changed}");
            }
        }
    }
    println!("{asked} commands with a subshell are asked about");
    assert!(asked > 0);
}
