//! holmes against a real cluster and a real Alertmanager.

use serde_json::json;

use crate::support::model::{Server, call, run, say};
use crate::support::{feed, output};
use crate::{setting, with_cluster};

#[test]
fn a_scripted_model_follows_an_alert_to_its_cause() {
    let (scratch, alertmanager) = (with_cluster(), setting("VETSH_LIVE_ALERTMANAGER"));
    let waiting = json!({"name": "orders", "image": "x", "imageID": "", "ready": false, "restartCount": 9, "state": {"waiting": {"reason": "CrashLoopBackOff"}}});
    let about = json!({"kind": "Pod", "name": "orders", "namespace": "sales"});
    let event = json!({"apiVersion": "v1", "kind": "Event", "metadata": {"name": "e"}, "involvedObject": about, "type": "Warning", "message": "no DB_URL"});
    let status = json!({"status": {"containerStatuses": [waiting]}}).to_string();
    let setup: [&[&str]; 4] = [
        &["create", "namespace", "sales"],
        &["run", "orders", "--image=example.invalid/orders"],
        &["patch", "pod", "orders", "--subresource=status", "--type=merge", "-p", &status],
        &["create", "-f", "-"],
    ];
    for args in setup {
        feed(scratch.command("kubectl").args(["-n", "sales"]).args(args), event.to_string().as_bytes()).assert(0, "");
    }
    let alert = |name| json!({"labels": {"alertname": name, "namespace": "sales"}, "annotations": {"runbook": "Read the events."}});
    let post = [
        "-fsS",
        "--json",
        &json!([alert("PodCrashLooping"), alert("Other")]).to_string(),
        &format!("{alertmanager}/api/v2/alerts"),
    ];
    output(scratch.command("curl").args(post)).assert(0, "");

    let model = Server::answering(|request| match request.results()[..] {
        [] if request.text.contains("Read the events.") => call("unhealthy_pods", json!({"namespace": "sales"})),
        [pods] => call("warnings", json!({"namespace": "sales", "pod": pods.split('/').next()})),
        [_, _] => run(&[
            "kubectl -n sales delete pod orders",
            "kubectl -n sales get pods -o name",
            "kubectl get secrets -A -o yaml",
        ]),
        ref all => say(&all.concat()),
    });
    let toolset = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/toolsets/kubernetes.yaml");
    let args = [
        "investigate",
        "alertmanager",
        "--alertmanager-url",
        &alertmanager,
        "--alertmanager-alertname",
        "Pod.*",
        "-t",
        toolset,
    ];
    let ran = output(&mut model.holmes(&scratch, &args));
    for found in [
        "# PodCrashLooping",
        "orders/orders: CrashLoopBackOff, 9 restarts",
        "no DB_URL",
        "(unlisted)",
        "pod/orders\n",
        "(credentials)",
    ] {
        assert!(ran.assert(0, "1 alert to").out.contains(found), "{found}: {ran:?}");
    }
    output(scratch.command("kubectl").args(["-n", "sales", "get", "pod", "orders"])).assert(0, "");
    assert_eq!(scratch.tool("evicted_pods", &json!({"namespace": "sales"}), &["-t", toolset])["status"], "no_data");
}
