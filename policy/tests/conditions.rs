//! Rules with `when` and `unless`, by facts that a caller supplies. None of the commands is run.

#![allow(clippy::unwrap_used, reason = "the policies are fixed")]

use vetsh_policy::internal::lint;
use vetsh_policy::{Context, Fact, Facts, Policy};

/// Each row is a decision, the facts, and a command, with ` | ` after each of the first two.
#[track_caller]
fn expect(policy: &str, rows: &str) {
    let policy = Policy::from_yaml("team.yaml", policy).unwrap();
    let mut wrong = Vec::new();
    for row in rows.lines().map(str::trim).filter(|row| !row.is_empty()) {
        let (wanted, rest) = row.split_once(" | ").unwrap();
        let (given, command) = rest.split_once(" | ").unwrap();
        let pairs = given.split(' ').filter_map(|pair| pair.split_once('='));
        let facts = pairs.fold(Facts::default(), |all, (name, value)| all.with(Fact::named(name).unwrap(), value));
        let context = Context::default().cwd("/home/user/project").home("/home/user").facts(&facts);
        let verdict = policy.check(command, &context);
        if verdict.decision().to_string() != wanted {
            wrong.push(format!("{row}\n    {}: {}", verdict.decision(), verdict.message()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_allow_rule_holds_only_where_every_fact_is_known_to_match() {
    expect(
        "allow:
          - {prefix: kubectl rollout restart, when: {context: 'staging-*', namespace: [shop, carts]}}
          - {prefix: kubectl delete, when: {context: 'staging-*', namespace: shop}}
          - {prefix: kubectl drain, when: {namespace: shop}}
          - {pattern: 'kubectl scale *', when: {context: 'staging-*'}}
          - kubectl config use-context",
        "allow | context=staging-1 namespace=shop | kubectl rollout restart deploy/web
         allow | - | kubectl --context staging-1 -n carts rollout restart deploy/web
         allow | context=prod-1 | kubectl rollout restart deploy/web --context=staging-2 -nshop
         allow | namespace=shop | kubectl --context staging-1 rollout restart deploy/web
         allow | context=staging-1 namespace=shop | timeout 5 kubectl rollout restart deploy/web
         allow | context=staging-1 | NS=shop; kubectl -n $NS rollout restart deploy/web
         allow | context=staging-1 namespace=shop | kubectl rollout restart deploy/a && kubectl delete pod b | head
         allow | context=staging-1 | kubectl delete namespace shop
         allow | context=staging-1 | kubectl scale deploy/web
         allow | - | bash -c 'kubectl --context staging-1 -n shop delete pod web'
         allow | - | kubectl config use-context prod-1 && kubectl --context staging-1 -n shop delete pod web
         ask | - | kubectl rollout restart deploy/web
         ask | context=prod-1 | kubectl scale deploy/web
         ask | context=staging-1 | kubectl rollout restart deploy/web
         ask | context=staging-1 namespace=shop | kubectl --context prod-1 rollout restart deploy/web
         ask | context=staging-1 namespace=shop | kubectl --context staging-2 rollout restart deploy/web
         ask | context=staging-1 namespace=shop | kubectl rollout restart deploy/web -n billing
         ask | namespace=shop | kubectl --context staging-1 --context prod-1 delete pod web
         ask | context=staging-1 namespace=shop | kubectl delete pods --all -A
         ask | context=staging-1 namespace=shop | kubectl delete -f web.yaml
         ask | context=staging-1 namespace=shop | kubectl delete pod web --cluster prod
         ask | context=staging-1 namespace=shop | kubectl delete namespace billing
         ask | context=staging-1 namespace=shop | kubectl delete namespace shop billing
         ask | context=staging-1 namespace=shop | kubectl delete namespaces --all
         ask | context=staging-1 namespace=shop | kubectl delete node worker-1
         ask | context=staging-1 namespace=shop | kubectl delete pod/web clusterrole/admin
         ask | context=staging-1 namespace=shop | kubectl delete clusterissuer main
         ask | context=staging-1 namespace=shop | kubectl drain worker-1
         ask | context=prod-1 namespace=shop | kubectl delete pod web --new-flag --context=staging-1
         ask | context=staging-1 namespace=shop | kubectl config use-context prod-1 && kubectl delete pod web
         ask | context=staging-1 namespace=shop | kubectl delete pod web | kubectl config use-context prod-1
         ask | context=staging-1 namespace=shop | bash -c 'kubectl delete pod web'
         ask | context=staging-1 namespace=shop | env -i kubectl delete pod web
         ask | context=staging-1 namespace=shop | echo web | xargs kubectl delete pod",
    );
}

#[test]
fn a_change_of_labels_is_not_taken_for_an_object() {
    expect(
        "allow:
          - {prefix: kubectl label, when: {namespace: shop}}
          - {prefix: kubectl delete, when: {namespace: shop}}
          - kubectl annotate
          - kubectl logs
deny: [{prefix: kubectl annotate, when: {namespace: vault}}, {prefix: kubectl logs, when: {namespace: vault}}]",
        "allow | namespace=shop | kubectl label pod/web a=b example.com/c=d e-
         allow | namespace=shop | kubectl label pods --all a=b
         allow | namespace=other | kubectl label ns shop a=b c=d
         allow | namespace=shop | kubectl logs web --tail -1
         ask | namespace=shop | kubectl label node --all a=b
         ask | namespace=shop | kubectl label nodes -l x=y a-
         ask | namespace=shop | kubectl label ns --all a=b c=d
         ask | namespace=shop | kubectl label pods,clusterroles --all example.com/a=b
         ask | namespace=shop | kubectl delete clusterrolebinding admin-
         ask | namespace=shop | kubectl annotate ns --all a=b",
    );
}

#[test]
fn a_rule_about_a_push_minds_earlier_parts_with_no_condition_in_the_policy() {
    expect(
        "{allow: [git push, git checkout], deny: [git push origin main]}",
        "ask | branch=fix | git checkout main && git push
         ask | branch=main | git checkout -b fix && git push -u origin HEAD
         allow | branch=main | git checkout -b fix && git push -u origin fix",
    );
}

#[test]
fn a_push_of_tags_writes_no_branch_unless_the_flag_may_be_undone() {
    let rows = "allow | branch=main | git push --tags
                ask | branch=main | git push --tags --no-tags
                ask | branch=main | git push origin --tags --no-ta";
    expect("{allow: [git push], deny: [{prefix: git push, when: {branch: main}}]}", rows);
    expect("allow: [{prefix: git push, unless: {branch: main}}]", rows);
    // A rule's own ref may be a tag.
    expect("{allow: [git push], deny: [git push origin stable]}", "ask | branch=fix | git push --tags");
}

#[test]
fn a_deny_rule_asks_where_a_fact_is_not_known() {
    expect(
        "allow: [kubectl, oc, helm, uv run]
reach: {hosts: [web1]}
deny:
  - {prefix: kubectl delete, when: {context: 'prod-*'}, unless: {caller: oncall-bot}}
  - {prefix: kubectl logs, when: {namespace: billing}}
  - {prefix: kubectl get, when: {namespace: vault}}
  - {prefix: kubectl exec db -- ls, when: {context: 'prod-*'}}
  - {prefix: helm uninstall, unless: {context: 'kind-*'}}",
        "deny | context=prod-1 | kubectl delete pod web
         deny | context=prod-1 caller=alice | kubectl delete pod web
         deny | context=dev | kubectl delete pod web --context prod-2
         deny | context=prod-1 | oc delete pod web
         deny | context=prod-1 | kubectl delete -f web.yaml
         deny | context=prod-1 | bash -c 'kubectl delete pod web'
         deny | context=prod-1 | while true; do kubectl delete pod web; done
         deny | - | kubectl -n billing logs -f web
         deny | context=prod-1 | kubectl exec db -- ls
         deny | context=staging | helm uninstall web
         deny | context=kind-1 | HELM_KUBECONTEXT=prod-1 helm uninstall web
         allow | context=kind-1 | helm uninstall web
         allow | context=dev | kubectl delete pod web
         allow | context=dev | kubectl exec db -- ls
         allow | context=prod-1 caller=oncall-bot | kubectl delete pod web
         allow | caller=oncall-bot | kubectl delete pod web
         allow | - | kubectl get nodes
         allow | - | kubectl -n shop get certificates
         allow | - | kubectl describe pod web
         ask | - | kubectl delete pod web
         ask | - | kubectl exec db -- ls
         ask | - | helm uninstall web
         ask | namespace=shop | kubectl get pods -A
         ask | context=dev | kubectl config use-context prod-1; kubectl delete pod web
         ask | context=dev | bash -c 'kubectl delete pod web'
         ask | context=dev | uv run kubectl delete pod web
         ask | context=kind-1 | HELM_KUBECONTEXT=prod-1 timeout 9 helm uninstall web
         ask | context=kind-1 | HELM_KUBECONTEXT=prod-1; helm uninstall web
         ask | namespace=shop | ssh web1 kubectl -n shop logs web",
    );
}

#[test]
fn profiles_hosts_and_branches_are_read_from_each_programs_own_arguments() {
    expect(
        "allow:
  - {prefix: aws s3 rm, when: {profile: [dev, '123456789012']}}
  - {prefix: gcloud compute instances stop, when: {profile: 'dev-*'}}
  - {prefix: az vm stop, when: {profile: My Dev}}
  - {prefix: systemctl restart, when: {host: 'web*'}}
  - {prefix: make deploy, when: {branch: main}}
  - {prefix: git push, unless: {branch: [main, 'release/*']}}
  - git checkout
  - git commit
reach: {hosts: ['*.internal']}
deny: [{prefix: redis-cli, when: {host: 'PROD-*'}}, {prefix: df, when: {host: 'db*'}}]",
        "allow | - | aws s3 rm s3://a/b --profile dev
         allow | profile=prod | AWS_PROFILE=123456789012 aws s3 rm s3://a/b
         allow | profile=dev | aws s3 rm s3://a/b
         ask | profile=dev | aws s3 rm s3://a/b --prof prod
         ask | profile=dev | AWS_PROFILE=dev aws s3 rm s3://a/b --profile=prod
         ask | profile=dev | AWS_PROFILE=dev AWS_DEFAULT_PROFILE=prod aws s3 rm s3://a/b
         allow | - | gcloud compute instances stop web --project dev-1
         ask | profile=dev-1 | gcloud compute instances stop projects/prod/zones/a/instances/web
         ask | profile=dev-1 | gcloud compute instances stop web --configuration prod
         allow | - | az vm stop -n web --subscription 'My Dev'
         ask | - | az vm stop --subscription 'My Dev' --ids /subscriptions/1/web
         allow | host=web1 | systemctl restart nginx
         ask | host=db1 | systemctl restart nginx
         ask | host=web1 | systemctl -H db1 restart nginx
         deny | - | redis-cli -h Prod-cache.internal ping
         allow | - | redis-cli -h dev-cache.internal ping
         deny | - | ssh db1.internal df -h
         allow | - | ssh web1.internal df -h
         allow | branch=main | make deploy
         ask | branch=main | cd ../other && make deploy
         allow | branch=fix | git push
         allow | branch=fix | git commit -m x && git push -u origin HEAD
         allow | branch=main | git push origin HEAD:fix
         allow | - | git push origin fix
         ask | branch=main | git push
         ask | branch=main | git push origin HEAD
         ask | branch=fix | git push origin fix +HEAD:refs/heads/release/1
         ask | branch=fix | git push origin --delete main
         ask | branch=fix | git push --all
         ask | branch=fix | git push origin 'refs/heads/*'
         ask | branch=fix | git checkout main && git push
         ask | branch=fix | git -C ../other push",
    );
}

#[test]
fn a_verdict_says_which_fact_was_in_the_way() {
    let yaml = "{allow: [{prefix: kubectl scale, when: {context: dev}}], deny: [{prefix: kubectl delete, when: {context: prod}}]}";
    let policy = Policy::from_yaml("team.yaml", yaml).unwrap();
    let message = |command| policy.check(command, &Context::default()).message();
    assert!(
        message("kubectl --context prod delete pod a").contains("is denied by team.yaml when the context is `prod`")
    );
    assert!(message("kubectl delete pod a").contains("the context is not known, since vetsh cannot read it"));
    assert!(
        message("kubectl --context qa scale deploy/a")
            .contains("when the context is `dev`, and here the context is `qa`")
    );
}

#[test]
fn a_condition_that_would_hold_everywhere_or_nowhere_is_an_error_with_its_place() {
    for (when, said) in [
        ("{}", "at least one fact"),
        ("", "team.yaml:3"),
        ("{context: []}", "a list of names"),
        ("{context: 'a, b'}", "a list of names"),
        ("{context: ''}", "a list of names"),
        ("{contxt: a}", "context"),
        ("prod", "team.yaml:3"),
    ] {
        let error = Policy::from_yaml("team.yaml", &format!("allow:\n  - prefix: rm\n    when: {when}\n")).unwrap_err();
        assert!(error.to_string().contains(said), "{when}: {error}");
    }
}

#[test]
fn lint_knows_conditions() {
    let yaml = "allow:
  - {prefix: kubectl scale, when: {context: dev}}
  - {prefix: kubectl scale, when: {context: qa}}
  - {prefix: kubectl delete pod, when: {context: dev}}
  - {prefix: make deploy, when: {context: dev}}
  - {prefix: helm rollback, when: {context: dev}, unless: {context: 'd*'}}
deny: [{prefix: kubectl delete, when: {context: prod}}]";
    let found = lint(&Policy::from_yaml("team.yaml", yaml).unwrap());
    let found: Vec<_> = found.iter().map(|it| (&*it.rule, it.problem.split([',', ':']).next().unwrap())).collect();
    assert_eq!(found, [("make deploy", "tests the context"), ("helm rollback", "has no effect")]);
}
