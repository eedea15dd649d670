//! What a refusal says to do works, and what it leads with is the worst.

use serde_json::{Value, json};
use vetsh_policy::Policy;
use vetsh_policy::internal::programs;

use crate::support::{Scratch, advice, feed};

fn verdict(scratch: &Scratch, command: &str) -> Value {
    scratch.call(&["check", "--json", command]).json()
}

fn message(scratch: &Scratch, command: &str) -> String {
    verdict(scratch, command)["message"].as_str().unwrap().to_owned()
}

#[test]
fn advice_is_true_of_every_example_in_the_specs() {
    let programs = programs(&Policy::default());
    let examples = programs.iter().flat_map(|program| program.allow_examples.iter().chain(&program.refuse_examples));
    let tried = advice::hold(examples.map(String::as_str));
    assert!(tried.failures.is_empty(), "{}", tried.failures.join("\n"));
    assert!(tried.suggestions > 500 && tried.rewrites > 500, "{tried:?}");
}

#[test]
fn the_suggested_rule_lifts_a_protected_path_and_survives_a_cd() {
    for command in [
        "cat /etc/kubernetes/kubelet.conf",
        "cat .env",
        "cat ~/.toolx/login.json",
        "cd /tmp && mkdir out",
        "cd ~/.ssh && cat config",
        "cp .env.example .env",
    ] {
        let scratch = Scratch::new();
        let suggested = &verdict(&scratch, command)["suggested_prefixes"];
        assert_ne!(suggested.as_array().unwrap().len(), 0, "{command}");
        scratch.write("p.yaml", format!("allow: {suggested}"));
        assert_eq!(scratch.decision(&["p.yaml"], command), "allow", "{command}: {suggested}");
        assert_eq!(scratch.decision(&["p.yaml"], "cat ~/.aws/credentials"), "ask");
    }
}

#[test]
fn a_read_that_is_one_by_a_flag_is_not_suggested_without_it() {
    let scratch = Scratch::with_policy("builtin_allowlist: none");
    assert_eq!(verdict(&scratch, "git tag -l")["suggested_prefixes"][0], "git tag -l");
}

#[test]
fn nothing_says_to_drop_the_argument_that_chooses_the_server() {
    let scratch = Scratch::new();
    for command in ["redis-cli -p 31379 info", "kubectl --kubeconfig x get pods", "KUBECONFIG=x kubectl get pods"] {
        let said = message(&scratch, command);
        assert!(said.contains("a person") && !said.contains("leave"), "{said}");
    }
}

#[test]
fn the_worst_finding_comes_first() {
    let scratch = Scratch::new();
    let command = "redis-cli -h 127.0.0.1 -p 47379 flushall";
    assert!(message(&scratch, command).starts_with("`redis-cli flushall` changes things"));
    for command in [command, "echo $X; make; rm -r build"] {
        let event = json!({"tool_name": "Bash", "tool_input": {"command": command}}).to_string();
        let answer = feed(&mut scratch.vetsh(&["hook", "claude"]), event.as_bytes()).json();
        let question = answer["hookSpecificOutput"]["permissionDecisionReason"].as_str().unwrap();
        assert!(question.split_once("; ").unwrap().0.contains("changes things"), "{question}");
    }
}

#[test]
fn each_other_way_that_is_named_is_allowed() {
    let scratch = Scratch::with_policy("allow: [git commit]");
    for (command, advice, other_way) in [
        (
            "kubectl get secret db -o yaml",
            "`-o json | jq '.data | keys'`",
            "kubectl get secret db -o json | jq '.data | keys'",
        ),
        ("git commit -m \"$(cat <<'EOF'\nFix it\nEOF\n)\"", "git commit -F -", "git commit -F - <<'EOF'\nFix it\nEOF"),
        ("(cd /tmp; ls)", "`{ …; }`", "{ cd /tmp; ls; }"),
        ("ls\nls |", "line 2, column 5: a command must follow the last operator; finish the command", "ls | wc -l"),
        ("kubectl get pods\u{a0}-A", "U+00A0", "kubectl get pods -A"),
    ] {
        let said = message(&scratch, command);
        assert!(said.contains(advice), "{said}");
        assert_eq!(scratch.decision(&[], other_way), "allow");
    }
    let core = Scratch::with_policy("builtin_allowlist: core");
    assert!(message(&core, "helm list").contains("--allowlist readonly"));
    assert!(!message(&Scratch::with_policy("deny_asks: true"), "rm x").contains("approve"));
}

#[test]
fn every_subshell_and_sudo_is_marked() {
    let scratch = Scratch::new();
    for (command, marked) in [
        ("sudo ls\necho $(id)", vec!["$(id)", "sudo ls"]),
        ("echo $(a) $(b)", vec!["$(a)", "$(b)"]),
        ("sh -c 'sudo ls; echo $(id)'", vec!["$(id)", "sudo ls"]),
    ] {
        let verdict = verdict(&scratch, command);
        let denied = verdict["segments"].as_array().unwrap().iter().filter(|segment| segment["decision"] == "deny");
        let place = |end: &Value| end.as_u64().unwrap() as usize;
        let texts: Vec<_> =
            denied.map(|segment| &command[place(&segment["span"][0])..place(&segment["span"][1])]).collect();
        assert_eq!(texts, marked);
    }
}
