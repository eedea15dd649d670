//! Facts that vetsh reads from the machine, and holds a command to.

use serde_json::json;

use crate::support::terminal::Session;
use crate::support::{AUDIT_LOG, Scratch, feed, json_lines, output};

const POLICY: &str = "allow:
  - {prefix: kubectl scale, when: {context: 'staging-*', namespace: shop}}
  - kubectl config use-context
deny: [{prefix: kubectl delete, when: {context: 'prod-*'}}]";

pub fn use_context(scratch: &Scratch, name: &str) {
    let contexts = json!([{"name": "staging-1", "context": {"namespace": "shop"}}, {"name": "prod-1", "context": {}}]);
    scratch.write("../.kube/config", json!({"current-context": name, "contexts": contexts}).to_string());
}

fn with_kubectl(policy: &str) -> Scratch {
    let scratch = Scratch::with_policy(policy);
    scratch.stand_in("kubectl", r#"echo "$*"; [[ $1 != config ]] || sed -i 's/"current-context":"[^"]*"/"current-context":"'$3'"/' ~/.kube/config"#);
    use_context(&scratch, "staging-1");
    scratch
}

#[test]
fn a_command_is_held_to_the_facts_that_it_was_judged_by() {
    let scratch = with_kubectl(POLICY);
    let ran = scratch
        .run_interrupted("timeout 9 kubectl scale deploy/a; kubectl get pods", || use_context(&scratch, "prod-1"));
    assert_eq!(ran.assert(0, "").out, "--context=staging-1 --namespace=shop scale deploy/a\nget pods\n");
    scratch.run("kubectl scale deploy/a").assert(126, "here the context is `prod-1`");
    scratch.run("kubectl delete pod a").assert(126, "denied");
    assert_eq!(scratch.logged()[2]["facts"], json!({"context": "prod-1", "namespace": "default"}));

    use_context(&scratch, "staging-1");
    assert_eq!(
        scratch.run("kubectl scale deploy/a --dry-run=client").out,
        "--context=staging-1 scale deploy/a --dry-run=client\n"
    );
}

#[test]
fn an_approval_is_for_the_facts_that_were_shown_and_cannot_lift_a_deny() {
    let scratch = with_kubectl(POLICY);
    let asked =
        Session::start(&mut scratch.vetsh(&["-c", "kubectl label pod a b=c"]), "").answer("the namespace `shop`", "");
    use_context(&scratch, "prod-1");
    assert!(asked.answer("] ", "y\n").finish().1.contains("--context=staging-1 --namespace=shop label"));

    use_context(&scratch, "staging-1");
    let switching = &mut scratch.vetsh(&["-c", "kubectl config use-context prod-1 && kubectl delete pod a"]);
    let (status, screen) = Session::start(switching, "").answer("] ", "y\n").finish();
    assert!(status == Some(126) && screen.contains("stopped (deny_rule)"), "{screen}");

    for command in ["kubectl edit pod a; kubectl delete pod a", "echo a | xargs kubectl delete pod"] {
        use_context(&scratch, "staging-1");
        let asked = Session::start(&mut scratch.vetsh(&["-c", command]), "").answer("cannot be known before", "");
        use_context(&scratch, "prod-1");
        let (status, screen) = asked.answer("] ", "y\n").finish();
        assert!(status == Some(126) && screen.contains("has changed since"), "{screen}");
    }

    // Only bash can run this one, so nothing can be pinned.
    use_context(&scratch, "staging-1");
    let asked = Session::start(&mut scratch.vetsh(&["-c", "until kubectl delete pod a; do :; done"]), "")
        .answer("Run it? ", "");
    use_context(&scratch, "prod-1");
    let (status, screen) = asked.answer("] ", "y\n").finish();
    assert!(status == Some(126) && screen.contains("has changed since"), "{screen}");
}

#[test]
fn the_kubeconfig_is_merged_as_kubectl_merges_it() {
    let scratch = with_kubectl(POLICY);
    let first = scratch.write(
        "first",
        "\u{feff}current-context: ''\r\ncontexts:\r\n- name: staging-2\r\n  context: {namespace: shop}\r\n",
    );
    let second = scratch
        .write("second", "current-context: staging-2\ncontexts: [{name: staging-2, context: {namespace: other}}]");
    let (empty, broken) = (scratch.write("empty", ""), scratch.write("broken", "{"));
    let status = |files: &[&std::path::Path]| {
        output(
            scratch.vetsh(&["check", "kubectl scale deploy/a"]).env("KUBECONFIG", std::env::join_paths(files).unwrap()),
        )
        .status
    };
    assert_eq!(status(&[&empty, "/no/such/file".as_ref(), &first, &second]), 0);
    assert_eq!([status(&[&second, &first]), status(&[&broken, &first, &second]), status(&[&first])], [3; 3]);
}

#[test]
fn facts_are_supplied_by_a_flag_a_batch_line_or_a_test() {
    let tests = "tests:\n  - {command: kubectl delete pod a, facts: {context: prod-9}, expect: deny}\n  - {command: kubectl delete pod a, expect: ask}";
    let scratch = with_kubectl(&format!("{POLICY}\n{tests}"));
    assert_eq!(scratch.call(&["check", "--fact", "context=prod-1", "kubectl delete pod a"]).status, 1);
    scratch.call(&["check", "--fact", "cluster=a", "ls"]).assert(2, "context, namespace");
    let lines = [json!({"context": "prod-1"}), json!(null), json!({"cluster": "a"})];
    let lines = lines.map(|facts| json!({"command": "kubectl scale deploy/a", "facts": facts}).to_string()).join("\n");
    let verdicts = json_lines(&feed(&mut scratch.vetsh(&["check", "--batch"]), lines.as_bytes()).out);
    assert_eq!(Vec::from_iter(verdicts.iter().map(|it| &it["decision"])), ["ask", "allow", "deny"]);
    scratch.call(&["policy", "test"]).assert(0, "2 tests, 0 failed");
    assert!(scratch.call(&["policy", "show"]).out.contains(r#""when":{"context":["prod-*"]}"#));
}

#[test]
fn replay_goes_by_the_facts_of_the_time() {
    let scratch = with_kubectl("allow: [kubectl delete]");
    for context in ["prod-1", "staging-1", "staging-1"] {
        use_context(&scratch, context);
        scratch.run("kubectl delete pod a").assert(0, "");
    }
    scratch.write("new.yaml", "{allow: [kubectl delete], deny: [{prefix: kubectl delete, when: {context: 'prod-*'}}]}");
    let replayed = scratch.call(&["policy", "replay", "--policy", "new.yaml"]);
    assert!(replayed.assert(0, "1 of 3 verdicts").out.starts_with("allow -> deny, 1 time"), "{replayed:?}");
}

#[test]
fn a_cloud_profile_comes_from_its_clients_own_settings() {
    let rules = ["aws s3 rm", "gcloud compute instances stop", "az vm stop"]
        .map(|it| json!({"prefix": it, "when": {"profile": "dev"}}));
    let scratch = Scratch::with_policy(&json!({"allow": rules}).to_string());
    let aws = |variables: &[(&str, &str)]| {
        output(scratch.vetsh(&["check", "aws s3 rm s3://a/b"]).envs(variables.to_vec())).status
    };
    assert_eq!(
        [aws(&[("AWS_PROFILE", "dev")]), aws(&[]), aws(&[("AWS_PROFILE", "dev"), ("AWS_ACCESS_KEY_ID", "x")])],
        [0, 3, 3]
    );

    scratch.write("../.config/gcloud/active_config", "work");
    scratch.write("../.config/gcloud/configurations/config_work", "[billing]\nproject = prod\n[core]\nproject = dev\n");
    scratch.stand_in("gcloud", "echo $CLOUDSDK_CORE_PROJECT");
    assert_eq!(scratch.run("gcloud compute instances stop web").out, "dev\n");

    let id = "00000000-0000-0000-0000-00000000000a";
    let subscriptions =
        json!([{"id": id, "name": "dev", "isDefault": false}, {"id": "b", "name": "prod", "isDefault": true}]);
    scratch.write("../.azure/azureProfile.json", format!("\u{feff}{}", json!({"subscriptions": subscriptions})));
    assert_eq!(
        [format!("az vm stop --subscription {id}"), "az vm stop".into()].map(|it| scratch.decision(&[], &it)),
        ["allow", "ask"]
    );
}

#[test]
fn a_push_is_judged_by_the_branch_that_it_would_write() {
    let scratch =
        Scratch::with_policy("{allow: [git push, git checkout, git config a.b], deny: [git push origin main]}");
    let git = |line: &str| _ = output(scratch.command("git").args(line.split(' '))).assert(0, "");
    let decisions = |commands: &[&str]| Vec::from_iter(commands.iter().map(|command| scratch.decision(&[], command)));
    git("init -q --bare ../remote.git");
    git("init -q -b main");
    git("-c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a");
    git("remote add origin ../remote.git");
    git("push -q -u origin main");
    assert_eq!(
        decisions(&["git push", "git push origin", "git push origin HEAD", "git push -f origin @"]),
        ["deny"; 4]
    );

    git("checkout -q -b fix --track origin/main");
    assert_eq!(decisions(&["git push", "git push origin HEAD", "git push origin fix"]), ["allow"; 3]);
    let later = ["git checkout -b y origin/main && git push origin y", "git config a.b c && git push origin fix"];
    assert_eq!(decisions(&later), ["allow", "ask"]);
    git("config push.default upstream");
    assert_eq!(decisions(&later), ["ask"; 2]);
    assert_eq!(decisions(&["git push", "git push origin fix", "git push origin HEAD"]), ["deny", "deny", "allow"]);
    git("config push.default matching");
    assert_eq!(decisions(&["git push"]), ["ask"]);
    git("config push.default current");
    git("config remote.origin.push refs/heads/fix:refs/heads/main");
    assert_eq!(decisions(&["git push", "git push origin fix"]), ["ask"; 2]);
    git("config --unset remote.origin.push");

    scratch.run_interrupted("git push", || git("checkout -q main")).assert(126, "has changed since");
    git("checkout -q fix");
    scratch.run("git push -q").assert(0, "");
    assert!(scratch.has("../remote.git/refs/heads/fix"));

    git("checkout -q main");
    scratch.write(AUDIT_LOG, "");
    scratch.run("git push").assert(126, "denied");
    git("checkout -q fix");
    scratch.run("git push -q").assert(0, "");
    scratch.call(&["policy", "replay"]).assert(0, "0 of 2 verdicts");
}
