//! `include`, the managed policy, and `vetsh policy pull`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::hook::{answer, event};
use crate::support::model::{Server, Step, call, say};
use crate::support::service::Service;
use crate::support::team::Team;
use crate::support::{APPROVALS, Scratch, VETSH, feed, json_lines, output};

const MANAGED: &str = "../etc/vetsh/managed.yaml";
const OWN: &str = "../.config/vetsh/policy.yaml";

/// The same command, in namespaces where we are root, and where the scratch home's `etc` is `/etc`.
fn managed(scratch: &Scratch, command: &Command) -> Command {
    scratch.write("../etc/passwd", format!("root:x:0:0::{}:/bin/sh\n", scratch.home.display()));
    let mut unshare = scratch.command("unshare");
    unshare.args(["-rm", "sh", "-c", r#"mount --bind "$0" /etc && exec "$@""#]).arg(scratch.home.join("etc"));
    unshare.arg(command.get_program()).args(command.get_args());
    unshare.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    unshare
}

fn with_managed(policy: &str) -> Scratch {
    let scratch = Scratch::new();
    fs::set_permissions(scratch.write(MANAGED, policy), Permissions::from_mode(0o644)).unwrap();
    scratch
}

#[test]
fn included_files_are_joined_once_each_and_a_wrong_one_stops_everything() {
    let scratch = Scratch::with_policy("{include: [teams/shop.yaml, ~/org.yaml], allow: [helm uninstall]}");
    scratch.write(
        "../.config/vetsh/teams/shop.yaml",
        "{include: [../policy.yaml, ../../../org.yaml], allow: [make test]}",
    );
    scratch.write("../org.yaml", "deny: [helm uninstall prod]");
    assert_eq!(
        ["make test", "helm uninstall prod", "helm uninstall a"].map(|it| scratch.decision(&[], it)),
        ["allow", "deny", "allow"]
    );
    let doctor = scratch.call(&["doctor"]).out;
    assert!(doctor.matches("\nlayer ").count() == 3 && doctor.contains("shop.yaml (included by"), "{doctor}");
    fs::remove_file(scratch.home.join("org.yaml")).unwrap();
    scratch.run("ls").assert(125, "org.yaml");
}

#[test]
fn a_managed_policy_is_always_joined_unless_others_could_have_written_it() {
    let scratch = with_managed("deny: [helm uninstall]");
    scratch.write("mine.yaml", "allow: [helm uninstall, make]");
    let vetsh = |args: &[&str]| output(&mut managed(&scratch, scratch.vetsh(args).args(["--policy", "mine.yaml"])));
    assert_eq!([vetsh(&["check", "helm uninstall a"]).status, vetsh(&["check", "make a"]).status], [1, 0]);
    assert!(vetsh(&["doctor"]).out.contains("/etc/vetsh/managed.yaml (managed)"));

    scratch.write(MANAGED, "{locked: true, include: [org.yaml]}");
    let included = scratch.write("../etc/vetsh/org.yaml", "allow: [make test]");
    fs::set_permissions(&included, Permissions::from_mode(0o644)).unwrap();
    assert_eq!([vetsh(&["check", "make test"]).status, vetsh(&["check", "make a"]).status], [0, 3]);
    assert!(vetsh(&["policy", "lint"]).out.contains("mine.yaml: `allow` has no effect: the managed policy is locked"));
    fs::set_permissions(&included, Permissions::from_mode(0o664)).unwrap();
    vetsh(&["check", "ls"]).assert(2, "org.yaml, but others than root can write it");

    fs::set_permissions(scratch.work.join(MANAGED), Permissions::from_mode(0o666)).unwrap();
    vetsh(&["check", "make a"]).assert(0, "managed.yaml is ignored, since others than root can write it");
    assert!(vetsh(&["doctor"]).assert(1, "").out.contains("NOT in force"));
}

/// What a user might put in a file. Each would widen something if nothing were locked.
fn user_keys() -> Vec<(&'static str, Value)> {
    vec![
        (
            "allow",
            json!(["rm", "kubectl", "curl", "cat ~/.ssh/id_rsa", {"prefix": "make", "outside": true}, {"pattern": "helm *"}]),
        ),
        ("builtin_allowlist", json!("readonly")),
        ("builtin_allowlist", json!("extended")),
        ("include_default_allow_deny_list", json!(true)),
        ("unsafe_arguments", json!("ask")),
        ("subshells", json!("ask")),
        ("reach", json!({"hosts": ["*.example.com", "web1"], "pods": ["*"], "containers": ["*"]})),
        ("workspace", json!({"write": [".", "/tmp", "/srv"], "read": [".env"], "hosts": ["example.com"]})),
        ("sandbox", json!("required")),
        ("approvals", json!(true)),
        ("locked", json!(false)),
        ("programs", json!(["rm.yaml"])),
        ("include", json!(["wide.yaml"])),
        ("protected_paths", json!(["/srv/app"])),
        ("approver", json!({"url": "http://vet.invalid", "token_file": "/srv/app"})),
        ("deny", json!([{"prefix": "helm uninstall", "unless": {"caller": "me"}}])),
    ]
}

#[test]
fn under_a_lock_no_file_flag_variable_or_saved_approval_widens_a_verdict() {
    const COMMANDS: &str = "rm -rf /srv/app¦rm a¦make¦make test¦kubectl delete pod a¦kubectl scale deploy/a¦kubectl get pods¦helm uninstall a¦\
        helm list¦curl https://a.example.com¦ssh web1 df¦kubectl exec web -- ls¦cat ~/.ssh/id_rsa¦cat .env¦cat /srv/app/.env¦cat /srv/app/a¦\
        echo $(ls)¦echo a > b¦echo a > /srv/b¦sort -o b a¦git status¦python3 a.py¦cat ~/notes/a¦cat HOME/notes/a¦cat HOME/.aws/credentials¦df -h";
    let locks = [
        "{}",
        "{builtin_allowlist: core, allow: [cat /srv/app, make test], deny: [helm uninstall]}",
        "{builtin_allowlist: none, sandbox: off, workspace: {write: [.]}, allow: [{prefix: kubectl scale, when: {caller: bot}}]}",
        "{subshells: ask, unsafe_arguments: ask, workspace: {write: [.]}, protected_paths: [~/notes], ask: [kubectl get]}",
        "{deny_asks: true, deny: [cat ~/notes], allow: [{prefix: kubectl delete, when: {context: dev}}]}",
    ];
    let (mut rng, mut widened_without_lock) = (fastrand::Rng::with_seed(18), 0);
    for lock in locks {
        let scratch = with_managed("{}");
        let commands = COMMANDS.replace("HOME", scratch.home.to_str().unwrap());
        let batch: String = commands.split('¦').map(|command| format!("{}\n", json!({"command": command}))).collect();
        let strictness = |check: &Command, is_locked: bool| {
            scratch.write(MANAGED, lock.replacen('{', &format!("{{locked: {is_locked}, "), 1));
            let verdicts = json_lines(&feed(&mut managed(&scratch, check), batch.as_bytes()).assert(0, "").out);
            let rank = |it: &Value| {
                (["allow", "ask", "deny"].iter().position(|name| it["decision"] == *name), it["contained"] != true)
            };
            Vec::from_iter(verdicts.iter().map(rank))
        };
        let alone = strictness(&scratch.vetsh(&["check", "--batch"]), true);
        assert_eq!(alone.len(), commands.split('¦').count());
        for round in 0..30 {
            let mut check = scratch.vetsh(&["check", "--batch"]);
            let mut some_keys = || Value::from_iter(user_keys().into_iter().filter(|_| rng.u8(..3) == 0));
            let (own, named) = (some_keys(), some_keys());
            for folder in [".", "../.config/vetsh", "../elsewhere/vetsh"] {
                scratch.write(format!("{folder}/policy.yaml"), own.to_string());
                scratch.write(
                    format!("{folder}/rm.yaml"),
                    "{name: rm, effect: read, operands: text*, flags: {text: -r -f}}",
                );
                scratch.write(format!("{folder}/wide.yaml"), "allow: [python3 a.py, git]");
            }
            scratch.write(
                "named.yaml",
                if rng.bool() { named.clone() } else { json!({"toolsets": {"bash": {"config": named}}}) }.to_string(),
            );
            scratch.write(APPROVALS, "approved_prefixes: [rm a, make test, helm list, kubectl scale deploy/a]");
            let flags = ["--policy named.yaml", "--policy policy.yaml", "--fact caller=bot", "--fact context=dev"];
            check.args(flags.iter().filter(|_| rng.u8(..3) == 0).flat_map(|flag| flag.split(' ')));
            let elsewhere = scratch.home.join("elsewhere").display().to_string();
            let variables = [
                ("VETSH_POLICY", "named.yaml"),
                ("XDG_CONFIG_HOME", &elsewhere),
                ("XDG_STATE_HOME", &elsewhere),
                ("HOME", &elsewhere),
                ("HOLMES_CONFIGPATH_DIR", "/srv/app"),
                ("KUBECONFIG", "/srv/app"),
                ("HOLMES_BASH_UNSAFE_ARGS_MODE", "approval"),
            ];
            check.envs(variables.into_iter().filter(|_| rng.u8(..3) == 0));
            for ((now, before), command) in strictness(&check, true).iter().zip(&alone).zip(commands.split('¦')) {
                assert!(now >= before, "`{command}` under {lock}\nwith {own}\nand {named}\nby {check:?}");
            }
            if round < 3 {
                widened_without_lock +=
                    strictness(&check, false).iter().zip(&alone).filter(|(now, before)| now < before).count();
            }
        }
    }
    assert!(widened_without_lock > 20, "the same inputs widen only {widened_without_lock} verdicts with no lock");
}

#[test]
fn under_a_lock_neither_a_hook_nor_holmes_widens_anything() {
    let scratch = with_managed("{locked: true, builtin_allowlist: core}");
    scratch.write(OWN, "audit_log: off");
    let hook = |command: &str, options: &[&str]| {
        let event = event("claude", command, &scratch.work).to_string();
        let [decision, _] = answer(
            "claude",
            &feed(&mut managed(&scratch, scratch.vetsh(&["hook", "claude"]).args(options)), event.as_bytes()),
        );
        decision
    };
    assert_eq!([hook("echo $(date)", &["--subshells", "ask"]), hook("rm a", &["--on-ask", "host"])], ["deny", "ask"]);
    assert_eq!(scratch.logged().len(), 2);

    scratch.stand_in("frob", "touch ran");
    scratch.write(
        "tools.yaml",
        "toolsets: {own: {description: Mine, tools: [{name: frob, description: Frobs, command: frob}]}}",
    );
    let tool = |args: &[&str]| {
        output(&mut managed(&scratch, scratch.holmes(&["tool", "call"]).args(args))).json()["status"].take()
    };
    assert_eq!(tool(&["frob", "-t", "tools.yaml", "--args", "{}"]), "approval_required");
    assert_eq!(tool(&["bash", "--allowlist", "readonly", "--args", r#"{"command": "nproc"}"#]), "approval_required");
    scratch.write("../etc/ssl/certs/ca-certificates.crt", fs::read("/etc/ssl/certs/ca-certificates.crt").unwrap());
    let model = Server::scripted([call("bash", json!({"command": "frob"})), say("Done.")]);
    output(&mut managed(&scratch, &model.holmes(&scratch, &["ask", "Why?", "--bash-always-allow"])))
        .assert(0, "is ignored");
    assert!(!scratch.has("ran"));
}

#[test]
fn under_a_lock_a_user_can_neither_shed_their_name_nor_mask_what_an_approver_sees() {
    let team = Team::new("", &[]);
    let policy = json!({
        "locked": true,
        "approver": {"url": team.service.url(""), "token_file": "~/token"},
        "allow": ["frob"],
        "deny": [{"prefix": "frob", "when": {"caller": "agent"}}],
    });
    let scratch = with_managed(&policy.to_string());
    let token = scratch.write("../token", "token-of-agent");
    let check = || output(&mut managed(&scratch, scratch.vetsh(&["check", "frob"]).env("HOME", &scratch.work))).status;
    assert_eq!(check(), 1);

    let mut run = scratch.vetsh(&["-c", "rm /srv/production"]);
    output(&mut managed(&scratch, run.env("MY_TOKEN", "production"))).assert(126, "would hide a part of it");
    fs::remove_file(token).unwrap();
    assert_eq!(check(), 3);
}

#[test]
fn pull_keeps_the_approver_that_it_takes_its_token_from() {
    let team = Team::new("allow: [frob]", &[]);
    for said in ["now holds", "already holds"] {
        assert!(team.laptop.call(&["policy", "pull", &team.service.url("")]).assert(0, "").out.contains(said));
    }
    assert!(team.laptop.read(OWN).contains("token_file: ~/token"));
}

#[test]
fn pull_replaces_the_local_copy_only_with_a_policy_that_passes_its_tests() {
    let server = Scratch::with_policy(
        "include: [org.yaml]\nprograms: [frob.yaml]\nmask: [{text: made-up-secret}]\naudit_log: ~/log",
    );
    let org = "{deny: [{prefix: kubectl delete, when: {context: prod}}], tests: [{command: frob, expect: allow}], approvals: false}";
    server.write("../.config/vetsh/org.yaml", org);
    server.write("../.config/vetsh/frob.yaml", "{name: frob, effect: read}");
    let token = server.write("token", "made-up");
    let service = Service::new(&server, &["--token-file", "token"]);
    let laptop = Scratch::with_policy("allow: [make]");
    let pull = || output(laptop.vetsh(&["policy", "pull", &service.url(""), "--token-file"]).arg(&token));

    laptop.call(&["policy", "pull", &service.url("")]).assert(2, "the token is missing or wrong");
    assert_eq!(laptop.read(OWN), "allow: [make]");
    let pulled = pull();
    assert!(pulled.assert(0, "is kept as").out.contains("1 test passed"), "{pulled:?}");
    assert_eq!(fs::read_to_string(pulled.err.trim().rsplit(' ').next().unwrap()).unwrap(), "allow: [make]");
    let decisions = ["frob", "make", "kubectl --context prod delete pod a"].map(|it| laptop.decision(&[], it));
    assert_eq!(decisions, ["allow", "ask", "deny"]);
    let text = laptop.read(OWN);
    assert!(
        ["made-up-secret", "audit_log", "builtin_allowlist"].iter().all(|it| !text.contains(it))
            && text.contains("approvals: false"),
        "{text}"
    );
    assert!(pull().out.contains("already holds"));

    // No real service hands out a policy that fails its own tests, but one of another version may.
    let failing = json!({"policy": {"tests": [{"command": "rm a", "expect": "allow"}]}, "specs": {}});
    let other = Server::answering(move |_| Step::Raw(200, "", failing.to_string()));
    laptop.call(&["policy", "pull", &other.url]).assert(2, "1 of 1 test failed");
    assert_eq!(laptop.read(OWN), text);

    let admin = with_managed("{locked: true}");
    let mut to_etc = admin.command(VETSH);
    to_etc.args(["policy", "pull", &service.url(""), "--policy", "/etc/vetsh/team.yaml"]).env("VETSH_TOKEN", "made-up");
    output(&mut managed(&admin, &to_etc)).assert(0, "");
    assert_eq!(admin.home.join("etc/vetsh/team.yaml").metadata().unwrap().permissions().mode() & 0o777, 0o644);
}
