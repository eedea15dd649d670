//! Finds Prometheus from inside a cluster, by the labels that its usual charts give its Service.

use std::sync::OnceLock;
use std::time::Duration;

use serde_json::Value;
use vetsh_proxy::consent::Consent;
use vetsh_proxy::script::RenderedScript;
use vetsh_proxy::worker::{Task, WorkerConfig};
use vetsh_toolset::MAX_OUTPUT;

const NAME: &str = "app.kubernetes.io/name";
const LIMIT: Duration = Duration::from_secs(10);
/// In the order in which HolmesGPT tries them.
const LABELS: [&[(&str, &str)]; 12] = [
    &[("app", "kube-prometheus-stack-prometheus")],
    &[("app", "prometheus"), ("component", "server")],
    &[("app", "prometheus-server")],
    &[("app", "prometheus-operator-prometheus")],
    &[("app", "rancher-monitoring-prometheus")],
    &[("app", "prometheus-prometheus")],
    &[(NAME, "thanos"), ("app.kubernetes.io/component", "query")],
    &[(NAME, "thanos-query")],
    &[("app", "thanos-query")],
    &[("app", "thanos-querier")],
    &[(NAME, "vmsingle")],
    &[(NAME, "victoria-metrics-single")],
];
/// Those of a cluster of VictoriaMetrics, which are tried last.
const VMSELECT: [&[(&str, &str)]; 2] = [&[(NAME, "vmselect")], &[("app", "vmselect")]];

/// Its address, if we run in a pod and the cluster has one. Elsewhere, a Service's name would lead nowhere.
pub fn in_cluster(runner: &WorkerConfig) -> Option<String> {
    static FOUND: OnceLock<Option<String>> = OnceLock::new();
    runner.variable("KUBERNETES_SERVICE_HOST")?;
    FOUND.get_or_init(|| search(runner)).clone()
}

fn search(runner: &WorkerConfig) -> Option<String> {
    let script = RenderedScript {
        code: "kubectl get services --all-namespaces --output json".into(),
        variables: ["KUBECONFIG", "KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT"].map(str::to_owned).into(),
        skips_policy: true,
        ..RenderedScript::default()
    };
    let report = runner.run(Task::Template(script), &Consent::NobodyToAsk, LIMIT, 8 * MAX_OUTPUT).ok()?;
    let domain = runner.variable("CLUSTER_DOMAIN").unwrap_or("cluster.local".into());
    address(&serde_json::from_str(&report.stdout).ok()?, &domain)
}

fn address(list: &Value, domain: &str) -> Option<String> {
    let has = |service: &Value, wanted: &[(&str, &str)]| {
        let labels = &service["metadata"]["labels"];
        // Kubecost brings a Prometheus with only its own metrics.
        labels["release"] != "kubecost" && wanted.iter().all(|(name, value)| labels[name] == *value)
    };
    let services = list["items"].as_array()?;
    let service =
        LABELS.iter().chain(&VMSELECT).find_map(|wanted| services.iter().find(|service| has(service, wanted)))?;
    let (name, namespace) = (service["metadata"]["name"].as_str()?, service["metadata"]["namespace"].as_str()?);
    // vmselect has the API below the path of a tenant.
    let path = if VMSELECT.iter().any(|wanted| has(service, wanted)) { "/select/0/prometheus" } else { "" };
    Some(format!("http://{name}.{namespace}.svc.{domain}:{}{path}", service["spec"]["ports"][0]["port"].as_u64()?))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_service_with_the_best_labels_is_chosen() {
        let service = |name: &str, labels: Value| {
            let metadata = json!({"name": name, "namespace": "watch", "labels": labels});
            json!({"metadata": metadata, "spec": {"ports": [{"port": 81}]}})
        };
        let all = [
            service("costs", json!({"app": "prometheus", "component": "server", "release": "kubecost"})),
            service("select", json!({"app": "vmselect"})),
            service("server", json!({"app": "prometheus-server"})),
        ];
        let found = |count: usize| address(&json!({"items": all[..count]}), "invalid");
        assert_eq!(found(1), None);
        assert_eq!(found(2).unwrap(), "http://select.watch.svc.invalid:81/select/0/prometheus");
        assert_eq!(found(3).unwrap(), "http://server.watch.svc.invalid:81");
    }
}
