//! Which server a toolset for signals asks, and as whom. Every server and every issuer of tokens is on loopback.

use serde_json::{Value, json};

use crate::signals::{INSTANT, always, ok, with};
use crate::support::model::{Server, Step};
use crate::support::{Scratch, assert_error, data, feed, output};

/// Signs the request on stdin as AWS's "Create a signed AWS API request" says, with the secret in the argument.
const SIGV4: &str = r#"
import hashlib, hmac, re, sys
from urllib.parse import parse_qsl, quote
head, body = sys.stdin.buffer.read().decode().split("\r\n\r\n")
first, *lines = head.split("\r\n")
method, address, _ = first.split()
path, _, query = address.partition("?")
headers = dict(line.split(": ", 1) for line in lines)
scope, names = re.search(r"Credential=\w+/(\S+), SignedHeaders=(\S+),", headers["authorization"]).groups()
pairs = sorted((quote(name, safe=""), quote(value, safe="")) for name, value in parse_qsl(query, True))
digest = lambda text: hashlib.sha256(text.encode()).hexdigest()
signed = "".join(f"{name}:{headers[name]}\n" for name in names.split(";"))
request = "\n".join([method, quote(path), "&".join(map("=".join, pairs)), signed, names, digest(body)])
key = b"AWS4" + sys.argv[1].encode()
for part in [*scope.split("/"), "\n".join(["AWS4-HMAC-SHA256", headers["x-amz-date"], scope, digest(request)])]:
    key = hmac.digest(key, part.encode(), "sha256")
print(key.hex(), end="")
"#;

fn one_series(label: &str) -> Value {
    let series = json!({"metric": {"label": label}, "value": [1, "1"]});
    json!({"status": "success", "data": {"resultType": "vector", "result": [series]}})
}

fn query(scratch: &Scratch, query: &str, variables: &[(&str, &str)]) -> Value {
    let arguments = json!({"query": query}).to_string();
    output(scratch.holmes(&["tool", "call", INSTANT, "--args", &arguments]).envs(variables.iter().copied())).json()
}

#[test]
fn each_instance_gets_its_own_calls_and_only_its_own_login() {
    let servers = ["eu", "us", "asia"].map(|name| always(json!([{"term": name}])));
    let down = Server::answering(|_| Step::Raw(500, "", "out of order".into()));
    let instances = json!([
        {"name": "eu", "api_url": servers[0].url},
        {"name": "us", "api_url": servers[1].url, "username": "a", "password": "b"},
        {"name": "asia", "url": servers[2].url, "bearer_token": "own"},
        {"name": "down", "api_url": down.url},
    ]);
    let in_header = json!({"additional_headers": {"Authorization": "Bearer shared", "X-Team": "shop"}});
    for mut config in [json!({"api_key": "shared", "headers": {"X-Team": "shop"}}), in_header] {
        config["instances"] = instances.clone();
        let scratch = with("grafana/dashboards", &config);
        let tags = |arguments| scratch.tool("grafana_get_dashboard_tags", &arguments, &[]);
        let logins = [("eu", "Bearer shared"), ("us", "Basic YTpi"), ("asia", "Bearer own")];
        for (server, (name, login)) in servers.iter().zip(logins) {
            assert_eq!(data(tags(json!({"instance": name})))[0]["term"], name);
            let request = server.requests().pop().unwrap();
            assert_eq!((request.header("authorization"), request.header("x-team")), (Some(login), Some("shop")));
        }
        assert_error(&tags(json!({})), "`instance` is required");
        assert_error(&tags(json!({"instance": "mars"})), "must be one of");
        assert_error(&tags(json!({"instance": "down"})), "out of order");
        let listed = data(scratch.tool("grafana_dashboards_list_instances", &json!({}), &[]));
        assert_eq!(listed["instances"], json!([{"name": "eu"}, {"name": "us"}, {"name": "asia"}]));
        assert_eq!(listed["offline_instances"][0]["name"], "down");
    }
}

#[test]
fn the_variable_with_a_header_gives_way_to_a_login_in_the_config() {
    let server = always(one_series("a"));
    for (token, sent) in [(None, "Bearer of-variable"), (Some("of-config"), "Bearer of-config")] {
        let scratch = with("prometheus/metrics", &json!({"prometheus_url": server.url, "token": token}));
        data(query(&scratch, "up", &[("PROMETHEUS_AUTH_HEADER", "Bearer of-variable")]));
        assert_eq!(server.requests().pop().unwrap().header("authorization"), Some(sent));
    }
}

#[test]
fn a_query_to_amazons_prometheus_is_signed_in_its_address_or_its_body() {
    let server = always(one_series("plainmadeupsecret"));
    let config = json!({
        "prometheus_url": format!("{}/workspaces/ws-1/", server.url), "aws_region": "eu-west-1",
        "aws_access_key": "MADEUP", "aws_secret_access_key": "plainmadeupsecret",
    });
    let scratch = with("prometheus/metrics", &config);
    for (text, method) in [("sum by (a) (up{b=~\"é.*\"}) + 1".to_owned(), "GET"), ("up + ".repeat(500) + "1", "POST")]
    {
        assert!(!data(query(&scratch, &text, &[])).to_string().contains("plainmadeupsecret"));
        let request = server.requests().pop().unwrap();
        assert!(request.head.starts_with(&format!("{method} /workspaces/ws-1/api/v1/query")));
        assert!(!request.path().contains('+'));
        let whole = format!("{}{}", request.head, request.text);
        let wanted = feed(scratch.command("python3").args(["-c", SIGV4, "plainmadeupsecret"]), whole.as_bytes());
        let sent = request.header("authorization").unwrap();
        assert!(sent.contains("/eu-west-1/aps/aws4_request") && sent.ends_with(&wanted.assert(0, "").out), "{sent}");
    }
}

#[test]
fn azures_prometheus_gets_a_token_only_when_the_config_asks_for_one() {
    let issuer = Server::answering(|request| {
        let token = match request.path().split('?').next().unwrap() {
            "/tenant/oauth2/v2.0/token" if request.text.contains("client_secret=plainmadeupsecret") => "of-secret",
            "/metadata/identity/oauth2/token" => "of-machine",
            _ => return Step::Raw(404, "", String::new()),
        };
        assert!(format!("{}{}", request.path(), request.text).contains("prometheus.monitor.azure.com"));
        ok(json!({"access_token": token, "expires_in": "3600"}))
    });
    let server = always(one_series("plainmadeupsecret"));
    let variables = ["AZURE_AUTHORITY_HOST", "AZURE_POD_IDENTITY_AUTHORITY_HOST"].map(|name| (name, &*issuer.url));
    let by_secret =
        json!({"azure_client_id": "c", "azure_tenant_id": "tenant", "azure_client_secret": "plainmadeupsecret"});
    for (mut config, sent) in [
        (by_secret, Some("Bearer of-secret")),
        (json!({"azure_use_managed_id": true}), Some("Bearer of-machine")),
        (json!({}), None),
    ] {
        config["prometheus_url"] = server.url.clone().into();
        let found = data(query(&with("prometheus/metrics", &config), "up", &variables)).to_string();
        assert_eq!(server.requests().pop().unwrap().header("authorization"), sent);
        assert_eq!(found.contains("plainmadeupsecret"), config["azure_client_secret"].is_null());
    }
    assert_eq!(issuer.requests().len(), 2);
}

#[test]
fn the_cluster_is_searched_only_from_a_pod_and_never_with_credentials() {
    let proxy = Server::scripted([]);
    let metadata = json!({"name": "server", "namespace": "watch", "labels": {"app": "prometheus-server"}});
    let services = json!({"items": [{"metadata": metadata, "spec": {"ports": [{"port": 80}]}}]});
    for (config, is_in_pod, is_searched) in [
        (json!({}), true, true),
        (json!({"azure_use_managed_id": false}), true, true),
        (json!({}), false, false),
        (json!({"prometheus_url": proxy.url}), true, false),
        (json!({"additional_headers": {"token": "t"}}), true, false),
        (json!({"azure_use_managed_id": true}), true, false),
        (json!({"azure_client_secret": "s"}), true, false),
    ] {
        let scratch = with("prometheus/metrics", &config);
        scratch.stand_in("kubectl", &format!("echo \"$*\" >> '{}/asked'; echo '{services}'", scratch.work.display()));
        let mut list = scratch.holmes(&["tool", "list"]);
        list.envs([("CLUSTER_DOMAIN", "invalid"), ("HTTP_PROXY", &proxy.url)]);
        output(list.envs(is_in_pod.then_some(("KUBERNETES_SERVICE_HOST", "cluster.invalid")))).assert(0, "");
        let wanted = if is_searched { "get services --all-namespaces --output json\n" } else { "" };
        assert_eq!(scratch.read("asked"), wanted, "{config}");
    }
    assert!(proxy.requests().is_empty());
}
