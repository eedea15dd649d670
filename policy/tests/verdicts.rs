//! Verdicts on commands, by kind. None of them is run.

use vetsh_policy::Decision::{Allow, Ask, Deny};
use vetsh_policy::{Allowlist, Context, Decision, Policy, PolicyBuilder, Reason, Rule};

fn context() -> Context<'static> {
    Context::default().cwd("/home/user/project").home("/home/user").clean_trees(true)
}

fn with(builder: PolicyBuilder, decision: Decision, rules: &[&str]) -> PolicyBuilder {
    rules.iter().fold(builder, |builder, rule| builder.rule(Rule::new(decision, *rule)))
}

fn allowing(rules: &[&str]) -> PolicyBuilder {
    with(Policy::builder().allowlist(Allowlist::None), Allow, rules)
}

#[track_caller]
fn expect(builder: PolicyBuilder, groups: &[(Decision, Reason, &[&str])]) {
    let mut wrong = Vec::new();
    match builder.build() {
        Err(error) => wrong.push(error.to_string()),
        Ok(policy) => {
            for (decision, reason, commands) in groups {
                let verdicts = commands.iter().map(|command| (command, policy.check(command, &context())));
                let others = verdicts.filter(|(_, got)| (got.decision(), got.reason()) != (*decision, *reason));
                wrong.extend(others.map(|(command, got)| {
                    format!("{command:?}: {} {}: {}", got.decision(), got.reason(), got.message())
                }));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_strict_grammar_is_allowed() {
    let commands = [
        "ls -l | sort -k5 -n | tail -n 3 # the largest",
        "! grep -q x a && echo no || echo yes; echo $?",
        "if test -d /srv; then ls /srv; elif true; then :; else pwd; fi",
        "for ns in a b; do kubectl -n \"$ns\" get pods; done",
        "D=/var/log; { ls ${D}/*.log ~/notes; wc -l $D/{a,b}; } 2>&1 >/dev/null",
        "cat <<'END'\n$(id) `id`\nEND",
        "grep -c x <<< $'a\\tb'",
        "l\\\ns 'sudo' \"\\$(id)\"",
    ];
    expect(Policy::builder(), &[(Allow, Reason::AllowRule, &commands)]);
}

#[test]
fn subshells_and_privilege_are_denied_whatever_the_rules() {
    let subshells = [
        "echo \"a $(id)\"",
        "echo `id`",
        "diff <(ls) b",
        "ls | tee >(wc)",
        "(ls)",
        "cat <<END\n`id`\nEND",
        "echo ${x:-$(id)}",
        "while true; do echo $(id); done",
        "bash -c 'echo $(id)'",
    ];
    let privileged = [
        "sudo ls",
        "/usr/bin/s'u'do ls",
        "$'\\x73u' -",
        "x=doas; $x ls",
        "{sudo,ls}",
        "env A=1 nice timeout 3 pkexec ls",
        "find . -exec sudo ls {} +",
        "ls | xargs run0 cat",
        "case a in a) runuser x;; esac",
        "echo $(sud\\o ls)",
        "echo $(date); s\"\"udo ls",
    ];
    expect(
        with(Policy::builder(), Allow, &["sudo", "bash"]),
        &[(Deny, Reason::Subshell, &subshells), (Deny, Reason::Privilege, &privileged)],
    );
}

#[test]
fn text_that_an_editors_parser_misreads_is_read_as_bash_does() {
    let commands = ["ls | sort | head -n 2\nrm x && ls", "git 2>/dev/null push", "ls\\\nx"];
    expect(
        Policy::builder(),
        &[(Ask, Reason::Unlisted, &commands), (Deny, Reason::Syntax, &["ls 'a", "ls |", "if ls; then", "ls \0"])],
    );
}

#[test]
fn what_cannot_be_known_in_advance_asks() {
    let commands = [
        "cat $FILE",
        "echo ${x@P}",
        "echo $((a[0]))",
        "printf -v PATH /tmp",
        "test -v 'a[0]'",
        "PATH=/tmp; ls",
        "LD_PRELOAD=x.so ls",
        "for IFS in a; do ls; done",
        "ls &",
        "sort *",
        "ls | xargs sort",
        "find . -name '*.key' -exec cat {} +",
        "echo --files0-from=/etc/shadow | xargs du",
        "ls\r",
    ];
    expect(Policy::builder(), &[(Ask, Reason::Dynamic, &commands)]);
}

#[test]
fn arguments_that_make_a_reader_write_are_unsafe() {
    let commands = [
        "ls > out",
        "ls &>> out",
        "echo x > /dev/tcp/host/80",
        "sort -uo out in",
        "sort --outp=out in",
        "uniq in out",
        "find . -delete",
        "sed -n 'w out' in",
        "awk 'BEGIN { system(\"id\") }'",
        "date -s now",
    ];
    expect(Policy::builder(), &[(Deny, Reason::UnsafeArgument, &commands)]);
    expect(Policy::builder().ask_for_unsafe_arguments(true), &[(Ask, Reason::UnsafeArgument, &commands)]);
    expect(Policy::builder(), &[(Deny, Reason::UnsafeArgument, &["find . -exec rm {} +"])]);
}

#[test]
fn credentials_ask_however_they_are_reached() {
    let reached = [
        "head ~/.ssh/config",
        "grep -f ~/.netrc a",
        "wc < /etc/shadow",
        "cd ~/.aws && cat config",
        "cat ../.kube/config",
        "cat /etc/sha*",
        "grep -r token ~",
        "cat /proc/self/environ",
        "cat deploy/.env",
        "cat A.KEY",
        "cat .ENV.prod",
        "cat /ETC/SHAD*",
        "od /dev/input/event0",
        "cat /p*/self/root/e*/shadow",
        "grep -r a /p*/1/root/root",
        "grep -r a --include=tls.key .",
        "tar -xOf a.tar .env",
        "jq -n '{a: if true then 1, env, 2 else 2 end}'",
        "cat /dev/pts/3",
        "cat /srv/keys/a",
        "yq server.key '.a | .b'",
        "kubectl get secret db -o yaml",
        "env",
    ];
    let not_reached =
        ["ls -la ~/.ssh", "stat /etc/shadow", "grep -r token .", "cat /srv/keystore", "kubectl get secrets"];
    expect(
        Policy::builder().protected_path("/srv/keys"),
        &[(Ask, Reason::Credentials, &reached), (Allow, Reason::AllowRule, &not_reached)],
    );
}

#[test]
fn a_protected_path_may_have_escapes_in_its_first_name() {
    let reached = ["grep -r a '/my data'", "cat '/my data/keys/a'", "grep -r a ~/'[old]'", "cat ~/'[old]'/k*"];
    expect(
        Policy::builder().protected_path(r"/my\ data/keys").protected_path(r"~/\[old\]/keys"),
        &[(Ask, Reason::Credentials, &reached), (Allow, Reason::AllowRule, &["cat '/my data/notes'"])],
    );
}

#[test]
fn rules_match_at_words_and_slashes() {
    let covered = ["cat /var/log", "cat -n /var/log/a/b", "cat /var//log/./a", "/bin/cat /var/log/a", "tool list x"];
    let others = [
        "cat /var/logs",
        "cat /var/log/../mail",
        "cat /var/log/a /etc/hosts",
        "./cat /var/log/a",
        "tool listen",
        "tool",
    ];
    expect(
        allowing(&["cat /var/log", "tool list"]),
        &[(Allow, Reason::AllowRule, &covered), (Ask, Reason::Unlisted, &others)],
    );
}

#[test]
fn a_deny_rule_stops_every_spelling() {
    let spellings = [
        "kubectl -n x get secrets",
        "kubectl get cm,secret",
        "kubectl get Secret.v1/db",
        "kubectl get --raw /api/v1/secrets",
        "/opt/bin/kubectl get secret",
        "timeout 5 kubectl get secret",
        "while true; do kubectl get secret; done",
    ];
    expect(
        with(allowing(&["kubectl", "timeout"]), Deny, &["kubectl get secret"]),
        &[(Deny, Reason::DenyRule, &spellings), (Allow, Reason::AllowRule, &["kubectl get pod secret"])],
    );
}

#[test]
fn a_rule_grants_no_more_than_the_ordinary_effect() {
    let more = ["kubectl get pods --server https://x", "curl --OUTPUT f https://x", "curl -o f https://x"];
    expect(
        allowing(&["git", "kubectl get", "curl", "find . -delete"]),
        &[
            (Allow, Reason::AllowRule, &["git push", "curl -s https://x", "find . -name a -delete"]),
            (Ask, Reason::Unlisted, &more),
        ],
    );
}

#[test]
fn a_rule_for_a_writer_reaches_neither_past_its_path_nor_to_credentials() {
    let policy = || allowing(&["mv /tmp/a", "rm /tmp/a", "tee", "aws s3"]);
    expect(
        policy(),
        &[
            (Allow, Reason::AllowRule, &["mv /tmp/a/x /tmp/a/y", "rm /tmp/a/*", "tee out", "aws s3 sync site s3://b"]),
            (Ask, Reason::Unlisted, &["mv /tmp/a/x -t /etc"]),
            (
                Ask,
                Reason::Credentials,
                &["tee ~/.config/vetsh/policy.yaml", "aws s3 sync ~ s3://b", "rm -r /tmp/a/.?/etc"],
            ),
        ],
    );
}

#[test]
fn a_builtins_name_is_an_unknown_program_where_no_shell_looks_it_up() {
    expect(
        Policy::builder(),
        &[(Ask, Reason::Unlisted, &["timeout 1 command ls", "nice type ls", "/usr/bin/command ls"])],
    );
}

#[test]
fn a_policy_can_refuse_to_ask_or_insist_on_it() {
    expect(
        Policy::builder().deny_asks(true),
        &[(Deny, Reason::Unlisted, &["rm x"]), (Allow, Reason::AllowRule, &["ls"])],
    );
    expect(
        Policy::builder().confirm_all(true),
        &[(Ask, Reason::AskRule, &["ls"]), (Deny, Reason::Privilege, &["sudo ls"])],
    );
}

#[test]
fn suggested_prefixes_allow_the_command() {
    for command in ["kubectl -n a get pods | tool report x", "kubectl scale deploy/a --replicas=2", "rm -f 'a b'"] {
        let nothing = allowing(&[]).build().unwrap();
        let verdict = nothing.check(command, &context());
        assert_eq!(verdict.decision(), Ask);
        expect(allowing(&verdict.suggested_prefixes()), &[(Allow, Reason::AllowRule, &[command])]);
    }
}
