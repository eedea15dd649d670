//! The built-in toolsets for clusters, with nothing in PATH but stand-ins.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::daemon::Daemon;
use crate::support::model::{Server, say};
use crate::support::{Scratch, assert_error, data, output};

const CONFIG: &str = "../.holmes/config.yaml";
const POLICY: &str = "../.config/vetsh/policy.yaml";
/// A confined program can write no record, so it prints its arguments after those of the stages before it.
const ECHO: &str = r#"while IFS= read -r line; do printf '%s\n' "$line"; done; printf '<%s>' "${0##*/}" "$@"; echo"#;

fn with_programs(names: &str, script: &str) -> Scratch {
    let scratch = Scratch::new().with_default_toolsets();
    for name in names.split_whitespace() {
        scratch.stand_in(name, script);
    }
    scratch
}

fn holmes(scratch: &Scratch, args: &[&str]) -> Command {
    let mut command = scratch.holmes(args);
    command.env("PATH", scratch.home.join("bin")).env("ARGOCD_AUTH_TOKEN", "made-up-token");
    command
}

fn call(scratch: &Scratch, tool: &str, arguments: &Value) -> Value {
    output(&mut holmes(scratch, &["tool", "call", tool, "--args", &arguments.to_string()])).json()
}

fn toolset(command: &mut Command, name: &str) -> Value {
    let listed = output(command.args(["toolset", "list", "--json"])).json();
    let found: Vec<_> = listed.as_array().unwrap().iter().filter(|it| it["name"] == name).collect();
    assert_eq!(found.len(), 1, "{listed}");
    found[0].clone()
}

#[test]
fn a_toolset_is_on_if_its_program_is_there_and_fails_only_if_it_was_asked_for() {
    let scratch = with_programs("kubectl docker argocd", "echo > ~/work/started");
    let find = |name| toolset(holmes(&scratch, &[]).env_remove("ARGOCD_AUTH_TOKEN"), name);
    for name in ["kubernetes/core", "kubernetes/logs", "kubernetes/live-metrics", "docker/core"] {
        assert_eq!((&find(name)["status"], &find(name)["path"]), (&json!("enabled"), &Value::Null));
    }
    let lacks = [("helm/core", "`helm` is not in PATH; install it"), ("argocd/core", "ARGOCD_AUTH_TOKEN is not set")];
    for (name, why) in lacks {
        assert!(find(name)["status"] == "disabled" && find(name)["error"].as_str().unwrap().contains(why));
    }
    assert_eq!(output(&mut holmes(&scratch, &["tool", "list"])).err, "");

    scratch.write(
        CONFIG,
        "toolsets: {helm/core: {enabled: true}, argocd/core: {enabled: true}, docker/core: {enabled: no}}",
    );
    assert_eq!(find("docker/core")["status"], "disabled");
    for (name, why) in lacks {
        assert_eq!(find(name)["status"], "failed");
        output(holmes(&scratch, &["tool", "list"]).env_remove("ARGOCD_AUTH_TOKEN")).assert(0, why);
    }
    assert!(!scratch.has("started"));
}

#[test]
fn a_config_adjusts_a_toolset_or_replaces_its_tools() {
    let scratch = with_programs("kubectl helm docker", ECHO);
    let config = "toolsets:\n  helm/core: {tools: [{name: mine, command: 'echo $(echo own)'}]}\n  \
        docker/core: {tags: [cluster]}\n  \
        kubernetes/core: {config: {team: blue}, llm_instructions: 'Ask {{ config.team }}.'}";
    scratch.write(CONFIG, config);
    assert_eq!(toolset(&mut holmes(&scratch, &[]), "helm/core")["tools"], json!(["mine"]));
    assert_eq!(data(scratch.tool("mine", &json!({}), &[])), "own\n");

    let model = Server::scripted([say("Fine.")]);
    output(model.holmes(&scratch, &["ask", "Well?"]).env("PATH", scratch.home.join("bin"))).assert(0, "");
    let request = &model.requests()[0];
    assert!(request.text.contains("Ask blue.") && request.tools().contains(&"kubernetes_count"));
    assert!(!request.tools().contains(&"docker_ps"));

    let legacy = toolset(holmes(&scratch, &[]).env("USE_LEGACY_KUBERNETES_LOGS", "True"), "kubernetes/logs");
    assert_eq!(legacy["tools"][0], "kubectl_logs");
}

#[test]
fn the_server_has_only_the_logs_and_what_is_enabled() {
    let scratch = with_programs("kubectl helm docker", ECHO);
    scratch.write(CONFIG, "toolsets: {helm/core: {enabled: true}, docker/core: {enabled: true}}");
    let model = Server::scripted([say("Fine.")]);
    let server = Daemon::start(|port| {
        let mut command = model.holmes(&scratch, &["serve", "--listen", &format!("127.0.0.1:{port}")]);
        command.env("PATH", scratch.home.join("bin")).env("HOLMES_API_KEY", "the-chat-token");
        command
    });
    let ask = "import sys, urllib.request as r; r.urlopen(r.Request(sys.argv[1], b'{\"ask\": \"Well?\"}', \
        {'X-API-Key': 'the-chat-token', 'Content-Type': 'application/json'}))";
    output(scratch.command("python3").args(["-c", ask, &format!("{}/api/chat", server.url())])).assert(0, "");
    let request = &model.requests()[0];
    let has = ["fetch_pod_logs", "helm_list", "kubernetes_count", "docker_ps"].map(|it| request.tools().contains(&it));
    assert_eq!(has, [true, true, false, false]);
}

#[test]
fn every_tool_runs_unasked_with_each_value_as_text() {
    const VALUE: &str = "a 'b' \"c\" $(d) `e`;f|g&h>i *";
    let scratch = with_programs("kubectl oc helm docker argocd jq grep", ECHO);
    let tools = output(&mut holmes(&scratch, &["tool", "list", "--json"])).json();
    let is_ours = regex_lite::Regex::new("^(kube|oc_|openshift|helm|docker|argocd|fetch_pod|get_prom)").unwrap();
    let tools: Vec<_> =
        tools.as_array().unwrap().iter().filter(|it| is_ours.is_match(it["name"].as_str().unwrap())).collect();
    assert_eq!(tools.len(), 75);
    for tool in tools {
        let name = tool["name"].as_str().unwrap();
        let value = |parameter: &str, property: &Value| match parameter {
            _ if property["type"] != "string" || property["enum"].is_array() || parameter.ends_with("_time") => {
                Value::Null
            }
            "filter" | "exclude_filter" | "filter_pattern" => Value::Null,
            // The policy reads these three, and asks about what it cannot.
            "kind" | "resource_type" => json!("pods"),
            "jq_expr" => json!("\"$(d) `e`;'f'\""),
            _ if parameter.starts_with("prometheus") => json!("watch"),
            _ => json!(VALUE),
        };
        let properties = tool["parameters"]["properties"].as_object().unwrap();
        let arguments: Value = properties.iter().map(|(name, property)| (name, value(name, property))).collect();
        let result = call(&scratch, name, &arguments);
        if ["helm_values", "helm_manifest", "helm_hooks"].contains(&name) {
            assert_eq!(result["status"], "approval_required", "{name}");
            continue;
        }
        assert!(result["return_code"] == 0, "{name}: {result}");
        let printed = result["data"].as_str().unwrap();
        let given: Vec<_> = arguments.as_object().unwrap().values().filter_map(Value::as_str).collect();
        for text in &given {
            let times = given.iter().filter(|other| *other == text).count();
            assert!(printed.matches(text).count() >= times, "{name}: {printed}");
        }
    }
}

#[test]
fn a_value_is_never_a_flag_or_a_path_and_an_empty_one_is_left_out() {
    let scratch = with_programs("kubectl jq", ECHO);
    assert_error(&call(&scratch, "kubernetes_get", &json!({"kind": "--raw=/"})), "would be read as a flag");
    assert_error(&call(&scratch, "kubernetes_jq_query", &json!({"kind": "pods", "jq_expr": "-f"})), "as a flag");
    assert_error(&call(&scratch, "kubernetes_describe", &json!({"kind": "pods", "name": ""})), "`name` is required");
    let listed =
        data(call(&scratch, "kubernetes_get", &json!({"kind": "pods", "namespace": "", "label_selector": "-x"})));
    assert_eq!(listed, "<kubectl><get><pods><--output=wide><--show-labels><--all-namespaces><--selector=-x>\n");

    for namespace in ["..", "a/secrets/db?", "a/pods/web/proxy", "%2e%2e", "a#"] {
        let arguments = json!({"prometheus_namespace": namespace, "prometheus_service_name": "p", "target_name": "t"});
        let result = call(&scratch, "get_prometheus_target", &arguments);
        assert!(result["status"] == "error" && result["data"].is_null(), "{namespace}: {result}");
    }
}

#[test]
fn the_policy_holds_and_is_no_wider_for_bash() {
    let scratch = with_programs("kubectl docker jq", ECHO);
    let status = |tool, arguments| call(&scratch, tool, &arguments)["status"].clone();
    assert_eq!(status("docker_ps", json!({})), "success");
    for command in
        ["docker container ls", "kubectl get --raw /api/v1/namespaces/a/services/p:9090/proxy/api/v1/targets"]
    {
        assert_eq!(status("bash", json!({"command": command})), "approval_required");
    }
    for kind in ["secrets", "Secret.v1.", "pods,secrets", "secret/db"] {
        assert_eq!(status("kubernetes_jq_query", json!({"kind": kind, "jq_expr": "."})), "approval_required");
        assert_eq!(
            status("kubernetes_tabular_query", json!({"kind": kind, "columns": "A:.data"})),
            "approval_required"
        );
    }
    assert_eq!(status("kubernetes_count", json!({"kind": "pods", "jq_expr": "$ENV"})), "approval_required");
    assert_eq!(status("kubernetes_tabular_query", json!({"kind": "secrets", "columns": "T:.type"})), "success");

    for (policy, expected) in [
        ("deny: [docker ps]", "error"),
        ("ask: [docker]", "approval_required"),
        ("confirm_all: true", "approval_required"),
        ("{ask: [docker], deny_asks: true}", "error"),
        ("builtin_allowlist: none", "success"),
    ] {
        scratch.write(POLICY, policy);
        assert_eq!(status("docker_ps", json!({})), expected, "{policy}");
    }
    scratch.write(POLICY, "deny: [kubectl get -n vault]");
    for (namespace, expected) in [("vault", "error"), ("", "approval_required"), ("shop", "success")] {
        assert_eq!(status("kubernetes_get", json!({"kind": "pods", "namespace": namespace})), expected, "{namespace}");
    }
}

#[test]
fn a_toolset_can_require_approval_whatever_is_allowed() {
    let scratch = with_programs("docker", ECHO);
    scratch.write(POLICY, "allow: [docker ps]");
    scratch.write(CONFIG, "toolsets: {docker/core: {approval_required_tools: ['docker_ps*']}}");
    let result = call(&scratch, "docker_ps_all", &json!({}));
    assert!(
        result["status"] == "approval_required" && result["error"].to_string().contains("requires approval"),
        "{result}"
    );
    assert_eq!(call(&scratch, "docker_images", &json!({}))["status"], "success");
}

#[test]
fn an_exit_code_of_1_is_an_answer_only_where_it_is_one() {
    let scratch =
        with_programs("oc", "[[ $* == *gone* ]] && echo 'not found' >&2 || echo no; [[ $1 == logs && $* != *gone* ]]");
    scratch.stand_in("grep", "while read -r _; do :; done; exit 1");
    let grep = |pod| call(&scratch, "oc_logs_grep", &json!({"pod_name": pod, "namespace": "n", "search_term": "x"}));
    assert_eq!(grep("web")["status"], "no_data");
    assert_error(&grep("gone"), "not found");
    let can = |resource| call(&scratch, "oc_policy_can_i", &json!({"verb": "get", "resource": resource}));
    assert_eq!(data(can("pods")), "no\n");
    assert_error(&can("gone"), "not found");
}

#[test]
fn a_table_that_was_cut_says_so_after_it_is_filtered() {
    let scratch = with_programs("kubectl", "echo NAME; printf 'pod-%s\\n' {1..900}");
    let arguments = json!({"kind": "pods", "columns": "NAME:.metadata.name", "filter_pattern": "-(450|900)$"});
    assert_eq!(
        data(call(&scratch, "kubernetes_tabular_query", &arguments)),
        "NAME\npod-450\npod-900\n[2 of 900 rows]\n"
    );
    scratch.write(POLICY, "max_output: 1000");
    let result = call(&scratch, "kubernetes_tabular_query", &arguments);
    assert!(result["error"].as_str().unwrap().contains("lines in its middle could not be searched"), "{result}");
}

#[test]
fn logs_of_both_runs_are_merged_filtered_and_masked() {
    let kubectl = r#"line() { echo "[pod/web/$1] 2026-03-01T10:00:0$2.5Z $3"; }
        [[ $2 == gone ]] && { echo 'pods "gone" not found' >&2; exit 1; }
        [[ $2 == waiting ]] && { echo 'error: container "app" is waiting to start'; exit; }
        line app 1 'login with password=plainmadeupvalue'; line app 3 'FATAL (disk'
        if [[ $* == *--previous* ]]; then echo 'error: previous terminated container "mesh" in pod "web" not found'
        else line mesh 2 ready; line mesh 4 'disk gone'; fi"#;
    let scratch = with_programs("kubectl", kubectl);
    let fetch = |pod: &str, mut arguments: Value| {
        arguments["pod_name"] = pod.into();
        arguments["namespace"] = "shop".into();
        call(&scratch, "fetch_pod_logs", &arguments)
    };
    let logs = |arguments| data(fetch("web", arguments)).as_str().unwrap().replace("2026-03-01T10:00:0", "");
    let all = logs(json!({}));
    assert!(all.starts_with("1Z [app] (previous run) login with password=[masked:"), "{all}");
    assert!(all.ends_with("]\n2Z [mesh] ready\n3Z [app] (previous run) FATAL (disk\n4Z [mesh] disk gone\n"), "{all}");
    assert_eq!(
        logs(json!({"filter": "DISK|ready", "exclude_filter": "fatal|gone"})),
        "2Z [mesh] ready\n[1 of 4 lines matched]\n"
    );
    assert_eq!(
        logs(json!({"start_time": -1, "end_time": "2026-03-01T11:00:03+01:00"})),
        "2Z [mesh] ready\n[1 of 4 lines matched]\n"
    );
    assert_eq!(
        logs(json!({"start_time": "2d", "end_time": "1772359202000"})),
        logs(json!({"filter": "login"})),
        "days and milliseconds are read as the other tools read them"
    );
    assert_eq!(logs(json!({"start_time": 0, "end_time": 0})), all);
    assert!(logs(json!({"limit": 1})).starts_with("4Z [mesh] disk gone\n[3 earlier lines left out;"));
    assert!(logs(json!({"filter": "(disk"})).contains("FATAL (disk\n[`filter` is not a regular expression"));

    assert_eq!(fetch("web", json!({"filter": "plainmadeup"}))["status"], "no_data");
    assert_error(&fetch("web", json!({"start_time": "soon"})), "`start_time` must be such as");
    assert_error(&fetch("gone", json!({})), "not found");
    let waiting = fetch("waiting", json!({}));
    assert!(waiting["status"] == "error" && waiting.to_string().contains("waiting to start"), "{waiting}");
}
