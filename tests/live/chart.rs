//! The Helm chart on a real API server. It has no nodes, so the test starts each container's command itself.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::model::{Server, say};
use crate::support::service::Service;
use crate::support::team::send_as;
use crate::support::{Ran, Scratch, data, output};
use crate::with_cluster;

const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/deploy/chart");
const VALUES: &str = r#"
policy:
  deny: [helm list]
  tests: [{command: helm list, expect: deny}]
vetsh:
  autoscaling: {enabled: true}
holmes:
  registry: example.invalid/team
  image: holmes:1
  additionalEnvVars: [{name: MODEL, value: openai/made-up}]
  toolsets:
    bash: {enabled: true, config: {allow: [uptime]}}
    greeting:
      description: Greets
      tags: [core]
      tools: [{name: greet, description: Greets, command: "echo hello {{ name }}"}]
"#;

fn run(scratch: &Scratch, line: &str) -> Ran {
    let mut words = line.split(' ').map(|word| if word == "CHART" { CHART } else { word });
    output(scratch.command(words.next().unwrap()).args(words))
}

fn get(scratch: &Scratch, what: &str) -> Value {
    run(scratch, &format!("kubectl -n vet get -o json {what}")).json()
}

/// The container's arguments, with its ConfigMaps written out and a free port.
fn container(scratch: &Scratch, name: &str, mut command: Command) -> Service {
    let pod = &get(scratch, &format!("deployment/{name}"))["spec"]["template"]["spec"];
    let each = |list: &Value| list.as_array().unwrap().clone();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    for (volume, mount) in each(&pod["volumes"]).iter().zip(each(&pod["containers"][0]["volumeMounts"])) {
        assert_eq!(volume["name"], mount["name"]);
        if let Some(map) = volume["configMap"]["name"].as_str() {
            for (file, content) in get(scratch, &format!("configmap/{map}"))["data"].as_object().unwrap() {
                scratch.write(format!(".{}/{file}", text(&mount["mountPath"])), text(content));
            }
        }
    }
    let here = |arg: String| {
        if arg.starts_with("--listen=") { "--listen=127.0.0.1:0".into() } else { arg.replace("=/", "=./") }
    };
    Service::start(command.args(each(&pod["containers"][0]["args"]).iter().map(text).map(here)))
}

#[test]
fn it_installs_and_both_programs_load_what_it_renders() {
    let scratch = with_cluster();
    scratch.write("values.yaml", VALUES);
    run(&scratch, "kubectl create namespace vet").assert(0, "");
    run(&scratch, "kubectl label namespace vet pod-security.kubernetes.io/warn=restricted").assert(0, "");
    run(&scratch, "helm lint --strict CHART").assert(0, "");
    let installed = run(&scratch, "helm -n vet install team CHART -f values.yaml");
    assert!(!installed.assert(0, "").err.contains("PodSecurity"), "{installed:?}");
    let secrets = || ["vetsh", "holmes"].map(|name| get(&scratch, &format!("secret/team-{name}"))["data"].clone());
    let before = secrets();
    assert!(before[1]["signing-key"].is_null() && before[0]["token"] != before[1]["token"], "{before:?}");
    run(&scratch, "helm -n vet upgrade team CHART -f values.yaml").assert(0, "");
    assert_eq!(secrets(), before);
    assert_eq!(get(&scratch, "hpa/team-vetsh")["spec"]["scaleTargetRef"]["name"], "team-vetsh");
    let holmes = &get(&scratch, "deployment/team-holmes")["spec"]["template"]["spec"]["containers"][0];
    assert_eq!(holmes["image"], "example.invalid/team/holmes:1");
    assert!(holmes["env"].as_array().unwrap().iter().any(|it| it["value"] == "openai/made-up"));

    let can =
        |what| run(&scratch, &format!("kubectl auth can-i --as system:serviceaccount:vet:team-holmes {what}")).out;
    for what in ["list pods -A", "get pods --subresource=log", "list deployments.apps", "get nodes"] {
        assert_eq!(can(what), "yes\n", "{what}");
    }
    for what in
        ["get secrets", "list secrets", "delete pods", "get pods --subresource=exec", "get nodes --subresource=proxy"]
    {
        assert_eq!(can(what), "no\n", "{what}");
    }

    let mut vetsh = scratch.vetsh(&[]);
    vetsh.stdout(std::fs::File::create(scratch.work.join("stdout")).unwrap());
    let mut service = container(&scratch, "team-vetsh", vetsh);
    assert_eq!(service.check("helm list")["reason"], "deny_rule");
    service.signal(nix::sys::signal::Signal::SIGINT);
    service.stop();
    assert!(scratch.read("stdout").contains("helm list"));

    let mut holmes = scratch.holmes(&[]);
    holmes.envs([("MODEL", "openai/made-up"), ("OPENAI_API_KEY", "made-up-key")]);
    assert!(container(&scratch, "team-holmes", holmes).send("GET /api/model", &[], "").body.contains("made-up"));
    let files = ["--config", "etc/holmes/config/config.yaml", "--policy", "etc/vetsh/policy/policy.yaml"];
    assert_eq!(data(scratch.tool("greet", &json!({"name": "you"}), &files)).as_str().unwrap().trim(), "hello you");
    let bash = |command| scratch.tool("bash", &json!({"command": command}), &files)["status"].clone();
    assert_eq!([bash("uptime"), bash("helm list")], ["success", "error"]);
    run(&scratch, "helm -n vet uninstall team").assert(0, "");
}

#[test]
fn holmesgpts_values_have_their_effect_or_are_refused() {
    let scratch = with_cluster();
    let values = r#"
holmes:
  openshift: true
  imagePullPolicy: Always
  extraEnvVarsSecrets: [keys]
  additional_env_froms: [{configMapRef: {name: more}}]
  podSecurityContext: {fsGroup: 7}
  modelList: {house: {model: openai/made-up, api_key: "envRef:HOUSE_KEY"}}
  customSkills: {restart: {content: "---\ndescription: Restarts\n---\nWait first."}}
"#;
    scratch.write("values.yaml", values);
    run(&scratch, "kubectl create namespace vet-values").assert(0, "");
    run(&scratch, "helm -n vet-values install team CHART -f values.yaml").assert(0, "");
    let get = |what: &str| run(&scratch, &format!("kubectl -n vet-values get -o json {what}")).json();
    let pod = |name: &str| get(&format!("deployment/team-{name}"))["spec"]["template"]["spec"].take();
    let (holmes, vetsh) = (pod("holmes"), pod("vetsh"));
    assert_eq!(
        [&holmes["securityContext"]["runAsUser"], &vetsh["securityContext"]["runAsUser"]],
        [&json!(null), &json!(10001)]
    );
    assert!(holmes["securityContext"]["fsGroup"] == 7 && holmes["securityContext"]["runAsNonRoot"] == true, "{holmes}");
    assert_eq!(holmes["containers"][0]["imagePullPolicy"], "Always");
    assert_eq!(
        holmes["containers"][0]["envFrom"],
        json!([{"configMapRef": {"name": "more"}}, {"secretRef": {"name": "keys"}}])
    );

    for (file, content) in get("configmap/team-holmes")["data"].as_object().unwrap() {
        scratch.write(format!("../.holmes/{file}"), content.as_str().unwrap());
    }
    assert_eq!(data(scratch.tool("fetch_skill", &json!({"skill_id": "restart"}), &[])), "Wait first.");
    let model = Server::scripted([say("Done.")]);
    let mut ask = model.holmes(&scratch, &["ask", "Why?", "--model", "house"]);
    output(ask.env("HOUSE_KEY", "the-house-key")).assert(0, "");
    assert_eq!(model.requests()[0].header("authorization"), Some("Bearer the-house-key"));

    run(&scratch, "helm template team CHART --set holmes.sentryDSN=x").assert(1, "sentryDSN");
    run(&scratch, "helm template team CHART --set toolsets.bash.enabled=false")
        .assert(1, "move `toolsets` under `holmes`");
    run(&scratch, "helm -n vet-values uninstall team").assert(0, "");
}

#[test]
fn callers_the_store_and_tls_render_within_openshifts_restricted_rules() {
    let scratch = with_cluster();
    let values = "
store: {secret: database, caSecret: database-ca}
vetsh:
  replicas: 3
  tlsSecret: certificate
  publicUrl: https://vet.invalid
  webhook: {secret: slack}
  callers: [{name: agent}, {name: alice, roles: [approve], tokenSecret: alices}]";
    scratch.write("values.yaml", values);
    let template = |more: &str| run(&scratch, &format!("helm template team CHART -f values.yaml {more}"));
    template("--set store.secret=").assert(1, "replicas must share their approvals");
    template("--set vetsh.callers[0].name=a,vetsh.callers[0].roles={admin}").assert(1, "roles");
    template("--set vetsh.publicUrl=").assert(1, "publicUrl");
    let alone = template("--set store.secret=,store.claim=disk,vetsh.replicas=1").out;
    assert!(
        alone.contains("type: Recreate") && alone.contains("claimName: \"disk\"") && !alone.contains("signing-key"),
        "{alone}"
    );

    // OpenShift's restricted-v2 is Kubernetes's `restricted`, with the ids and the SELinux context left to the cluster.
    let rendered = template("--api-versions security.openshift.io/v1 -n vet-team").out;
    assert!(
        ["runAsUser", "runAsGroup", "fsGroup", "seLinux", "hostPath"].iter().all(|key| !rendered.contains(key)),
        "{rendered}"
    );
    scratch.write("rendered.yaml", rendered);
    run(&scratch, "kubectl create namespace vet-team").assert(0, "");
    run(&scratch, "kubectl label namespace vet-team pod-security.kubernetes.io/warn=restricted").assert(0, "");
    run(&scratch, "kubectl apply --warnings-as-errors -f rendered.yaml").assert(0, "");
    let get = |what: &str| run(&scratch, &format!("kubectl -n vet-team get -o json {what}")).json();
    assert!(
        get("secret/team-holmes")["data"]["signing-key"].is_string()
            && get("secret/team-vetsh")["data"]["caller-agent"].is_string()
    );
    let pod = get("deployment/team-vetsh")["spec"]["template"]["spec"].take();
    let sources =
        &pod["volumes"].as_array().unwrap().iter().find(|it| it["name"] == "callers").unwrap()["projected"]["sources"];
    assert_eq!(sources[1]["secret"], json!({"name": "alices", "items": [{"key": "token", "path": "alice"}]}));
    assert_eq!(pod["containers"][0]["readinessProbe"]["httpGet"]["scheme"], "HTTPS");
    assert!(pod["containers"][0]["env"].to_string().contains("VETSH_STORE"));

    // OpenShift starts it as a user of its own choosing, who has no account.
    let home = crate::sql_servers::with_certificates();
    let callers =
        get("configmap/team-vetsh")["data"]["callers.yaml"].as_str().unwrap().replace("/etc/vetsh/callers/", "");
    for (file, text) in [("callers.yaml", &*callers), ("agent", "token-of-agent"), ("alice", "token-of-alice")] {
        home.write(file, text);
    }
    output(home.command("chmod").args(["-R", "a+rwX", ".."])).assert(0, "");
    std::fs::copy(crate::support::VETSH, home.home.join("bin/vetsh")).unwrap();
    let mut vetsh = home.command("setpriv");
    vetsh.args(
        "--reuid 1000680000 --clear-groups --no-new-privs vetsh serve --listen 127.0.0.1:0 --callers callers.yaml"
            .split(' '),
    );
    let asked = send_as(&Service::start(&mut vetsh), "agent", "POST /v1/approvals", &json!({"command": "frob"}));
    assert_eq!(asked.status, 201, "{asked:?}");
}
