//! The HTTP providers against stand-ins, whose replies follow the API docs of Loki, Redis Enterprise and Redis Cloud.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::{Value, json};

use crate::signals::ok;
use crate::support::daemon::free_port;
use crate::support::model::{Request, Server, Step, call, say};
use crate::support::{Scratch, assert_error, data, json_without_hashes, output};

const NO_REDIS: &str = "unix:///nonexistent";

/// The method and the address of a request.
fn line(request: &Request) -> &str {
    request.head.split(" HTTP/").next().unwrap()
}

fn with_prometheus(url: &str, timeout: u32) -> Scratch {
    let config =
        format!("toolsets: {{prometheus/metrics: {{config: {{prometheus_url: '{url}', timeout: {timeout}}}}}}}");
    Scratch::with_config(config)
}

#[test]
fn loki_is_reached_under_its_prefix_with_its_headers() {
    let loki = Server::answering(|request| match line(request).split('?').next().unwrap() {
        "GET /logs/loki/api/v1/query_range" => {
            let stream =
                json!({"stream": {"app": "shop"}, "values": [["1772359200000000000", "token loki-token-1234"]]});
            ok(json!({"status": "success", "data": {"resultType": "streams", "result": [stream], "stats": {}}}))
        }
        "GET /logs/loki/api/v1/query" => Step::Raw(400, "", "parse error at line 1, col 2: syntax error".into()),
        "GET /logs/loki/api/v1/labels" => ok(json!({"status": "success", "data": ["app"]})),
        "GET /logs/loki/api/v1/label/a%2Fb/values" => ok(json!({"status": "success"})),
        "POST /logs/loki/api/v1/series" => ok(json!({"status": "success", "data": [{"app": "shop"}]})),
        "GET /logs/loki/api/v1/patterns" => {
            ok(json!({"status": "success", "data": [{"pattern": "<_> timeout", "samples": [[1, 2]]}]}))
        }
        "GET /logs/loki/api/v1/index/volume" => ok(
            json!({"status": "success", "data": {"resultType": "vector", "result": [{"metric": {}, "value": [1, "9"]}]}}),
        ),
        _ => Step::Raw(404, "", "404 page not found".into()),
    });
    let config = json!({"api_url": format!("{}/logs/", loki.url), "api_key": "loki-token-1234", "default_selector": "{app=\"shop\"}", "additional_headers": {"X-Scope-OrgID": 7}});
    let scratch = Scratch::with_config(json!({"toolsets": {"grafana/loki": {"enabled": true, "config": config}}}));
    let ask = |operation, arguments: Value| scratch.operation("loki", operation, &arguments, &[]);
    let window = json!({"query": "{} |= `x`", "start": "2026-03-01T10:00:00Z", "end": 1772362800, "limit": 1});

    let lines = data(ask("query_range", window.clone()));
    assert_eq!(
        json_without_hashes(&lines["result"][0]["values"][0]),
        json!(["2026-03-01T10:00:00Z", "token [masked:api_key]"])
    );
    assert!(lines["truncated"].is_string());
    let head = loki.requests()[0].head.to_lowercase();
    let sent = [
        "query=%7bapp%3d%22shop%22%7d+%7c%3d",
        "start=1772359200000000000&end=1772362800000000000",
        "x-scope-orgid: 7",
        "bearer loki-token-1234",
    ];
    for part in sent {
        assert!(head.contains(part), "{part} in {head}");
    }
    assert_error(&ask("query", json!({"query": "{"})), "parse error at line 1");
    assert_eq!(data(ask("labels", json!({})))["labels"], json!(["app"]));
    assert_eq!(ask("label_values", json!({"name": "a/b"}))["status"], "no_data");
    assert_error(&ask("label_values", json!({"name": ".."})), "must not be");
    assert_eq!(data(ask("series", json!({"match": ["{a=\"1\"}", "{b=\"2\"}"]})))["count"], 1);
    assert_eq!(loki.requests().last().unwrap().text.matches("match%5B%5D=").count(), 2);
    assert_error(&ask("patterns", window.clone()), "there is no argument `limit`; the arguments are query, start");
    let window = json!({"query": window["query"], "start": window["start"], "end": window["end"]});
    assert_eq!(data(ask("patterns", window.clone()))["patterns"][0]["pattern"], "<_> timeout");
    assert_eq!(data(ask("volume", window))["result"][0]["value"][1], "9");
    assert!(!output(&mut scratch.holmes(&["toolset", "list"])).out.contains("failed"));
}

#[test]
fn a_long_series_keeps_its_spike_and_only_real_samples() {
    let samples: Vec<_> =
        (0..5000).map(|at| json!([at, if at == 3217 { "900".into() } else { (at % 7).to_string() }])).collect();
    let reply = json!({"status": "success", "data": {"resultType": "matrix", "result": vec![json!({"metric": {}, "values": samples}); 60]}});
    let prometheus = Server::scripted([ok(reply)]);
    let range = json!({"query": "x", "start_time": "1d"});
    let result = data(with_prometheus(&prometheus.url, 60).operation("prometheus", "query_range", &range, &[]));
    let kept = result["result"][0]["values"].as_array().unwrap();
    assert!(
        kept.len() <= 12 && kept.contains(&json!([3217, "900"])) && kept.iter().all(|it| samples.contains(it)),
        "{kept:?}"
    );
    assert_eq!(result["result"][0]["summary"]["max"], json!([3217, "900"]));
    assert!(result["truncated"].as_str().unwrap().starts_with("50 of 60"));
    assert!(line(&prometheus.requests()[0]).ends_with("step=360"));
}

#[test]
fn a_broken_backend_gives_an_error_and_the_investigation_goes_on() {
    let steps = [
        Step::Hang,
        Step::Raw(200, "", "<html>Sign in</html>".into()),
        ok(json!([1, 2])),
        Step::Raw(200, "", "7".repeat(100 << 20)),
        Step::Raw(302, "location: /elsewhere\r\n", String::new()),
    ];
    let expected = [
        "no answer within",
        "not JSON: <html>Sign in",
        "not that of this API",
        "larger than 8 MiB",
        "302 Found",
        "refused",
    ];
    let closed = format!("http://127.0.0.1:{}", free_port());
    for (url, expected) in steps.map(|step| Server::scripted([step]).url).into_iter().chain([closed]).zip(expected) {
        let scratch = with_prometheus(&url, if expected.starts_with("no answer") { 1 } else { 60 });
        let model = Server::scripted([
            call(&scratch.tool_name("prometheus", "query", &[]), json!({"query": "up"})),
            say("Done."),
        ]);
        assert_eq!(output(&mut model.holmes(&scratch, &["ask", "Why?"])).out, "Done.\n");
        let requests = model.requests();
        assert!(requests[1].results()[0].contains(expected), "{expected}: {:?}", requests[1].results());
    }
}

#[test]
fn a_broken_redis_gives_an_error() {
    let huge = [format!("${}\r\n", 100 << 20).into_bytes(), vec![b'x'; 100 << 20]].concat();
    for (reply, timeout, expected) in [
        (Vec::new(), 1, "no answer within"),
        (b"HTTP/1.1 400 Bad\r\n".to_vec(), 60, "not in Redis's protocol"),
        (huge, 60, "8 MiB"),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (scratch, url) = (Scratch::new(), format!("redis://{}", listener.local_addr().unwrap()));
        let server = std::thread::spawn(move || {
            let (mut connection, _) = listener.accept().unwrap();
            let _ = std::io::Read::read(&mut connection, &mut [0; 100]).and_then(|_| connection.write_all(&reply));
            connection
        });
        let instance = scratch.instance(&url, &["--set-extension", &format!("redis_command.timeout={timeout}")]);
        assert_error(&scratch.operation("redis_command", "info", &json!({}), &instance), expected);
        server.join().unwrap();
    }
}

#[test]
fn redis_enterprise_is_read_with_its_passwords_hidden() {
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let admin = Server::answering(move |request| match line(request) {
        _ if !request.head.contains("Basic b3BzOmFkbWluLXBhc3MtMQ==") => Step::Raw(401, "", String::new()),
        "GET /v1/bdbs/1?fields=name" => ok(json!({"name": "shop", "authentication_redis_pass": "hunter2"})),
        "GET /v1/bdbs?fields=uid%2Cname" => ok(json!([{"uid": 1, "name": "shop"}])),
        "GET /v2/actions" => ok(json!([
            {"action_uid": "a", "name": "SMUpdateBDB", "status": "active", "object_name": "bdb:1", "pending_ops": {"3": {"op_name": "reshard"}}},
            {"action_uid": "b", "name": "migrate_shard", "status": "completed", "object_name": "bdb:1", "creation_time": now},
            {"action_uid": "c", "name": "migrate_shard", "status": "completed", "object_name": "bdb:1", "creation_time": 5},
            {"action_uid": "d", "name": "migrate_shard", "status": "active", "object_name": "bdb:12"},
        ])),
        logs if logs.starts_with("GET /v1/logs") && logs.contains("offset=2") => ok(json!([])),
        logs if logs.starts_with("GET /v1/logs") => ok(json!([{"type": "bdb_updated"}, {"type": "node_failed"}])),
        _ => Step::Raw(
            404,
            "",
            json!({"error_code": "db_not_exist", "description": "Database does not exist"}).to_string(),
        ),
    });
    let scratch = Scratch::new();
    let flags = [
        "--instance-type=redis_enterprise",
        "--admin-url",
        &admin.url,
        "--admin-username=ops",
        "--admin-password=admin-pass-1",
    ];
    let instance = scratch.instance(NO_REDIS, &flags);
    let ask = |operation, arguments: Value| scratch.operation("re_admin", operation, &arguments, &instance);
    assert_eq!(
        json_without_hashes(&data(ask("get_database", json!({"uid": "1", "fields": "name"}))))["authentication_redis_pass"],
        "[masked:secret]"
    );
    assert_error(&ask("get_database", json!({"uid": 9})), "Database does not exist");
    assert_eq!(data(ask("get_logs", json!({"limit": 2, "stime": 1772359200})))["next_offset"], 2);
    assert!(line(admin.requests().last().unwrap()).contains("stime=2026-03-01T10%3A00%3A00Z"));
    assert_eq!(ask("get_logs", json!({"limit": 2, "offset": 2}))["status"], "no_data");
    let status = data(ask("rebalance_status", json!({"db_name": "shop"})));
    let ids =
        |list: &str| status[list].as_array().unwrap().iter().map(|it| it["action_uid"].clone()).collect::<Value>();
    assert_eq!([ids("active"), ids("recent_completed")], [json!(["a"]), json!(["b"])]);
    ask("get_action", json!({"action_uid": "../users?x"}));
    assert_eq!(line(admin.requests().last().unwrap()), "GET /v1/actions/..%2Fusers%3Fx");
}

#[test]
fn an_older_redis_enterprise_is_read_without_fields_or_v2() {
    let admin = Server::answering(|request| match line(request) {
        refused if refused.contains("fields=") => Step::Raw(406, "", String::new()),
        "GET /v1/bdbs" => ok(json!([{"uid": 1, "name": "shop", "port": 12000}])),
        "GET /v1/actions" => ok(json!({
            "actions": [
                {"action_uid": "a", "name": "migrate_shard", "node_uid": "1", "status": "running"},
                {"action_uid": "b", "name": "migrate_shard", "node_uid": "1", "status": "failed"},
            ],
            "state-machines": [{"action_uid": "c", "name": "SMReshard", "status": "active", "object_name": "bdb:2"}],
        })),
        stats if stats.contains("/stats") => ok(json!({"intervals": []})),
        _ => Step::Raw(404, "", String::new()),
    });
    let scratch = Scratch::new();
    let url = format!("--admin-url={}", admin.url);
    let flags = ["--instance-type=redis_enterprise", &url, "--admin-username=ops", "--admin-password=admin-pass-1"];
    let instance = scratch.instance(NO_REDIS, &flags);
    let ask = |operation, arguments: Value| data(scratch.operation("re_admin", operation, &arguments, &instance));
    assert_eq!(ask("list_databases", json!({"fields": "uid, port"})), json!([{"uid": 1, "port": 12000}]));
    let status = ask("rebalance_status", json!({"db_name": "shop"}));
    let ids =
        |list: &str| status[list].as_array().unwrap().iter().map(|it| it["action_uid"].clone()).collect::<Value>();
    assert_eq!([ids("active"), ids("recent_completed")], [json!(["a"]), json!(["b"])]);
    assert!(status["note"].as_str().unwrap().contains("may concern another"));
    for (operation, mut arguments) in [
        ("get_cluster_stats", json!({})),
        ("get_database_stats", json!({"uid": 1})),
        ("get_node_stats", json!({"uid": 1})),
    ] {
        arguments["stime"] = "2026-03-01 10:00".into();
        arguments["etime"] = "2026-03-01 11:00".into();
        ask(operation, arguments);
        let period = "?stime=2026-03-01T10%3A00%3A00Z&etime=2026-03-01T11%3A00%3A00Z";
        assert!(line(admin.requests().last().unwrap()).ends_with(period), "{operation}");
    }
}

/// The URL of a Redis that gives this reply to the command, and refuses every other.
fn redis_answering(command: &'static str, reply: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("redis://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut connection, _) = listener.accept().unwrap();
        let mut lines = BufReader::new(connection.try_clone().unwrap()).lines().map_while(Result::ok);
        while let Some(count) = lines.next() {
            let count: usize = count[1..].parse().unwrap();
            let words: Vec<_> = lines.by_ref().take(2 * count).filter(|line| !line.starts_with('$')).collect();
            let reply = if words.join(" ").starts_with(command) { &reply } else { "-ERR unknown command\r\n" };
            connection.write_all(reply.as_bytes()).unwrap();
        }
    });
    url
}

#[test]
fn both_forms_of_the_slow_log_of_redis_enterprise_are_read() {
    let figures = ":7\r\n:1772359200\r\n:15000\r\n";
    let words = "*3\r\n$3\r\nSET\r\n$4\r\ncart\r\n$7\r\nprivate\r\n";
    let log = format!("*2\r\n*4\r\n{figures}{words}*5\r\n{figures}+Complexity info: N:16\r\n{words}");
    let scratch = Scratch::new();
    let instance = scratch.instance(&redis_answering("SLOWLOG GET", log), &[]);
    let log = data(scratch.operation("redis_command", "slowlog", &json!({}), &instance));
    assert_eq!(log["entries"][0]["command"], "SET cart (1 more hidden)");
    assert_eq!(log["entries"][0], log["entries"][1]);
}

#[test]
fn valkey_is_reported_with_its_own_version() {
    let info = "redis_version:7.2.4\r\nserver_name:valkey\r\nvalkey_version:9.1.0\r\n";
    let scratch = Scratch::new();
    scratch.instance(&redis_answering("INFO", format!("${}\r\n{info}\r\n", info.len())), &[]);
    let tested = output(&mut scratch.holmes(&["instance", "test", "db", "--json"])).json();
    assert_eq!([&tested["server"], &tested["version"]], ["valkey", "9.1.0"]);
}

#[test]
fn redis_cloud_lists_the_subscriptions_of_the_plan_that_answers() {
    let cloud = Server::answering(|request| match line(request) {
        "GET /subscriptions" => ok(json!({"subscriptions": [{"id": 7}]})),
        _ => Step::Raw(403, "", String::new()),
    });
    let scratch = Scratch::new();
    let flags = format!(
        "--instance-type=redis_cloud --set-secret=redis_cloud.api_key=cloud-key \
        --set-secret=redis_cloud.api_secret_key=cloud-secret --set-extension=redis_cloud.base_url={}",
        cloud.url
    );
    let instance = scratch.instance(NO_REDIS, &flags.split(' ').collect::<Vec<_>>());
    let listed = data(scratch.operation("redis_cloud", "list_subscriptions", &json!({}), &instance));
    assert_eq!(listed["pro"], json!([{"id": 7}]));
    assert!(listed["unavailable"]["essentials"].as_str().unwrap().contains("403"), "{listed}");
}

#[test]
fn redis_cloud_falls_back_to_essentials_and_follows_pages() {
    let page = |ids: std::ops::Range<u32>| {
        let databases =
            ids.map(|id| json!({"databaseId": id, "name": format!("db{id}"), "security": {"password": "hunter2"}}));
        ok(json!({"subscription": {"subscriptionId": 7, "databases": databases.collect::<Vec<_>>()}}))
    };
    let cloud = Server::answering(move |request| match line(request) {
        _ if !request.head.contains("x-api-secret-key: cloud-secret") => Step::Raw(401, "", String::new()),
        "GET /v1/fixed/subscriptions/7/databases?offset=0&limit=100" => page(0..100),
        "GET /v1/fixed/subscriptions/7/databases?offset=100&limit=100" => page(100..130),
        "GET /v1/subscriptions" | "GET /v1/fixed/subscriptions" => ok(json!({"accountId": 1, "subscriptions": []})),
        "GET /v1/tasks" => Step::Raw(429, "", json!({"status": 429, "error": "Too Many Requests"}).to_string()),
        _ => Step::Raw(404, "", json!({"status": 404, "error": "Not Found"}).to_string()),
    });
    let (scratch, url) = (Scratch::new(), format!("redis_cloud.base_url={}/v1", cloud.url));
    let flags = "--instance-type=redis_cloud --redis-cloud-subscription-id=7 --redis-cloud-database-name=db120 \
        --set-secret=redis_cloud.api_key=cloud-key --set-secret=redis_cloud.api_secret_key=cloud-secret --set-extension";
    let instance = scratch.instance(NO_REDIS, &flags.split(' ').chain([&*url]).collect::<Vec<_>>());
    let ask = |operation| scratch.operation("redis_cloud", operation, &json!({}), &instance);
    assert_eq!(data(ask("list_databases"))["count"], 130);
    assert_eq!(
        json_without_hashes(&data(ask("get_database"))),
        json!({"databaseId": 120, "name": "db120", "security": {"password": "[masked:secret]"}})
    );
    assert_eq!(data(ask("list_subscriptions")), json!({"pro": [], "essentials": []}));
    assert_error(&ask("list_tasks"), "Too Many Requests");
    assert_error(&ask("get_subscription"), "404");
}

#[test]
fn a_host_and_keywords_stay_text_in_a_query() {
    let loki = Server::answering(|_| ok(json!({"status": "success", "data": {"resultType": "streams", "result": []}})));
    let scratch = Scratch::new();
    let instance = scratch.instance(NO_REDIS, &["--set-extension", &format!("loki.url={}", loki.url)]);
    let ask = |host| {
        let arguments = json!({"hosts": [host], "start": "1h", "end": "now", "keywords": ["a\" or \"b", "x.y"]});
        scratch.operation("host_telemetry", "get_host_logs", &arguments, &instance)
    };
    assert_error(&ask("a\"} or {job=\"x"), "not the name or address of a host");
    assert_eq!(ask("web-1")["status"], "no_data");
    assert!(
        line(&loki.requests()[0])
            .contains("host%3D%22web-1%22%7D+%7C%7E+%22%28%3Fi%29a%5C%22+or+%5C%22b%7Cx%5C%5C.y%22&")
    );
}
