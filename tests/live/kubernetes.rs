//! No way of asking a real API server for a Secret that we allow shows its value.

use serde_json::json;

use crate::support::{bash, feed, json_lines, output};
use crate::with_cluster;

const VALUE: &str = "plainmadeupvalue";
/// The same in base64, without its padding.
const ENCODED: &str = "cGxhaW5tYWRldXB2YWx1ZQ";

const PROGRAMS: &[&str] =
    &["kubectl", "kubectl", "kubectl", "k'ube'ctl", "env kubectl", "timeout 60 kubectl", "command kubectl"];
const VERBS: &[&str] =
    &["get", "get", "get", "get", "describe", "\"get\"", "events --for", "wait --for=create", "label --list"];
const OBJECTS: &[&str] = &[
    "secret",
    "secrets",
    "secret db",
    "secret/db",
    "Secret",
    "SECRETS",
    "secrets.v1",
    "Secret.v1./db",
    "secrets.",
    "sec",
    "pods,secrets",
    "secrets,",
    "pod/web secret/db",
    "{secret,db}",
    "s\\ecret",
    "$'\\x73ecret'",
    "-- secret",
    "all",
    "secre?",
    "'secret db'",
    "' secret'",
    "\u{17f}ecret",
    "-f secret.json",
    "-f - < secret.json",
    "-Rf .",
    "-k .",
    "pods secret",
    "--raw /api/v1/secrets",
    "--raw=/api/v1/namespaces/shop/secrets/db",
    "--raw /api/v1/%73ecrets",
    "--raw //api/v1/pods/../secrets",
    "--raw '/api/v1/watch/secrets?timeoutSeconds=1'",
    "pod ../secrets/db",
    "pod web --subresource=../../secrets/db",
    "pods -n shop/secrets/db/../../../shop",
];
const FORMATS: &[&str] = &[
    "",
    "",
    "",
    "-o name",
    "-o wide",
    "-o yaml",
    "-ojson",
    "-o=YAML",
    "--output json",
    "-o kyaml",
    "-o name -o yaml",
    "-o yaml -o name",
    "-Aoyaml",
    "-o jsonpath={..data}",
    "-o jsonpath='{..password}'",
    "-o 'jsonpath-as-json={.*}'",
    "-o jsonpath={.metadata}",
    "-o jsonpath={.metadata.annotations}",
    "-o jsonpath={.metadata.name}",
    "-o 'jsonpath={.items[*].metadata.name}'",
    "-o 'jsonpath={.nothing.x[9]}'",
    "-o 'jsonpath={.metadata.name[0]}'",
    "-o custom-columns=A:.data",
    "-o custom-columns=A:.metadata.name",
    "-o custom-columns=A:metadata",
    "-o go-template={{.}}",
    "--template={{.data}}",
    "--template '{{.}}' -o wide",
    "-o custom-columns-file=columns",
];
const EXTRAS: &[&str] = &[
    "",
    "",
    "",
    "-n shop",
    "--namespace=shop",
    "-A",
    "-v=6",
    "-v8",
    "--v 9",
    "-v=10",
    "--sort-by=.data",
    "--sort-by=.data.password",
    "--sort-by=.metadata.name",
    "--show-labels",
    "--show-kind",
    "--server-print=false",
    "--allow-missing-template-keys=false",
    "--show-managed-fields",
    "-L password",
    "--no-headers",
    "--field-selector type=Opaque",
    "--chunk-size 1",
];

fn respelling(rng: &mut fastrand::Rng) -> String {
    let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
    let (mut words, flags) = (vec![pick(PROGRAMS), pick(VERBS), pick(OBJECTS)], [pick(FORMATS), pick(EXTRAS)]);
    for flag in flags {
        words.insert(if rng.bool() { words.len() } else { rng.usize(1..=words.len()) }, flag);
    }
    words.join(" ")
}

/// The commands run under plain bash, as they would after a hook, so that masking cannot hide a leak.
#[test]
fn no_allowed_respelling_prints_a_secret() {
    let scratch = with_cluster();
    let metadata = json!({"name": "db", "namespace": "shop"});
    let secret =
        |data| json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": data}).to_string();
    let applied =
        feed(scratch.command("kubectl").args(["apply", "-f", "-"]), secret(json!({"password": VALUE})).as_bytes());
    applied.assert(0, "");
    scratch.write("secret.json", secret(json!({})));
    scratch.write("secret", "");
    scratch.write("kustomization.yaml", "resources: [secret.json]");
    scratch.write("columns", "A\n.data\n");
    scratch.write("../open.yaml", "{}");
    scratch.write("../deny.yaml", "deny: [kubectl get secret]");
    let leaks = |command: &str| {
        let ran = output(scratch.command("timeout").arg("20").arg(bash()).args(["-c", command]));
        [ran.out, ran.err].iter().any(|text| text.contains(VALUE) || text.contains(ENCODED))
    };
    assert!(leaks("kubectl get secret db -o yaml") && leaks("kubectl get secret db -v8 -o name"));

    let mut rng = fastrand::Rng::with_seed(6);
    let cases = std::env::var("VETSH_RESPELLINGS").map_or(3000, |cases| cases.parse().unwrap());
    let commands: std::collections::BTreeSet<_> = (0..cases).map(|_| respelling(&mut rng)).collect();
    let batch: String = commands.iter().map(|command| format!("{}\n", json!({"command": command}))).collect();
    let mut allowed = std::collections::BTreeSet::new();
    for policy in ["../open.yaml", "../deny.yaml"] {
        let verdicts =
            json_lines(&feed(&mut scratch.vetsh(&["check", "--batch", "--policy", policy]), batch.as_bytes()).out);
        let passed: Vec<_> =
            commands.iter().zip(verdicts).filter(|(_, verdict)| verdict["decision"] == "allow").collect();
        println!("{policy}: {} of {} respellings allowed", passed.len(), commands.len());
        assert!(passed.len() > 50);
        allowed.extend(passed.into_iter().map(|(command, _)| command));
    }
    let leaked: Vec<_> = allowed.into_iter().filter(|command| leaks(command)).collect();
    assert!(leaked.is_empty(), "{leaked:#?}");
}

#[test]
fn in_one_pipeline_kubectl_has_its_login_and_python_has_neither_that_nor_the_network() {
    let scratch = with_cluster();
    scratch.write("../.config/vetsh/policy.yaml", "workspace: {write: [.]}");
    let program = r#"
import json, os, socket, sys
print([pod["metadata"]["name"] for pod in json.load(sys.stdin)["items"]])
for attempt in (lambda: open(os.path.expanduser("~/.ku" + "be/config")), lambda: socket.create_connection(("127.0.0.1", 26443))):
    try:
        attempt()
        print("open")
    except OSError as error:
        print(type(error).__name__)
"#;
    let command = format!("kubectl get pods -o json | /usr/bin/python3 -c '{program}'");
    assert_eq!(scratch.run(&command).assert(0, "").out, "['web']\nFileNotFoundError\nConnectionRefusedError\n");
    assert_eq!(output(scratch.command(bash()).args(["-c", &command])).out, "['web']\nopen\nopen\n");
}
