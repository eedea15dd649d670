//! The toolsets for metrics, logs, traces and dashboards, against replies that are partial, awkward or refused.

use serde_json::{Value, json};

use crate::support::model::{Server, Step};
use crate::support::{Scratch, assert_error, data, without_hashes};

pub const INSTANT: &str = "execute_prometheus_instant_query";

pub fn ok(body: Value) -> Step {
    Step::Raw(200, "", body.to_string())
}

pub fn always(body: Value) -> Server {
    Server::answering(move |_| ok(body.clone()))
}

pub fn with(toolset: &str, config: &Value) -> Scratch {
    Scratch::with_config(json!({"toolsets": {toolset: {"enabled": true, "config": config}}}))
}

fn at(toolset: &str, server: &Server) -> Scratch {
    let mut config = json!({"api_url": server.url, "api_key": "plainmadeupkey"});
    if toolset.starts_with("datadog") {
        config["app_key"] = "plainmadeupapp".into();
    }
    with(toolset, &config)
}

/// The address of the last request, with the escapes undone that these tests cause.
fn asked(server: &Server) -> String {
    let path = server.requests().last().unwrap().path().replace('+', " ");
    let undo = |found: &regex_lite::Captures| char::from(u8::from_str_radix(&found[1], 16).unwrap()).to_string();
    regex_lite::Regex::new("%(..)").unwrap().replace_all(&path, undo).into_owned()
}

#[test]
fn loki_3s_stream_for_each_line_becomes_one_list_in_order_through_grafanas_proxy() {
    let stream = |at: u8| {
        let line = json!([format!("177235920{at}000000000"), format!("line {at}")]);
        json!({"stream": {"app": "shop", "trace_id": format!("t{at}")}, "values": [line]})
    };
    let streams = json!({"resultType": "streams", "result": ([2, 3, 1].map(stream))});
    let grafana = always(json!({"status": "success", "data": streams}));
    let config = json!({"url": format!("{}/grafana/", grafana.url), "api_key": "k", "grafana_datasource_uid": "logs"});
    let scratch = with("grafana/loki", &config);
    let found = data(scratch.tool("grafana_loki_query", &json!({"query": "{app=\"shop\"}"}), &[]));
    let line = |at| json!([format!("2026-03-01T10:00:0{at}Z"), format!("line {at}"), {"trace_id": format!("t{at}")}]);
    assert_eq!(found["result"], json!([{"stream": {"app": "shop"}, "values": ([3, 2, 1].map(line))}]));
    assert!(found["truncated"].is_null());
    assert!(asked(&grafana).starts_with("/grafana/api/datasources/proxy/uid/logs/loki/api/v1/query_range?"));
    assert_eq!(grafana.requests()[0].header("authorization"), Some("Bearer k"));

    let window = json!({"query": "{a=\"b\"}", "start": "1h", "end": "now", "limit": 3});
    assert!(data(scratch.operation("loki", "volume", &window, &[]))["truncated"].is_string());
}

#[test]
fn a_partial_reply_from_prometheus_is_never_taken_for_no_data() {
    for (key, value, said) in [("isPartial", json!(true), "partial"), ("warnings", json!(["a store is down"]), "down")]
    {
        let server = Server::answering(move |request| {
            let data = match request.path().split('?').next().unwrap().rsplit('/').next().unwrap() {
                "query" | "query_range" => json!({"resultType": "matrix", "result": []}),
                "rules" => json!({"groups": []}),
                "targets" => json!({"activeTargets": []}),
                "metadata" => json!({}),
                _ => json!([]),
            };
            ok(json!({"status": "success", "data": data, key: value}))
        });
        let scratch = at("prometheus/metrics", &server);
        for (tool, arguments) in [
            (INSTANT, json!({"query": "up"})),
            ("execute_prometheus_range_query", json!({"query": "up"})),
            ("get_metric_names", json!({"match": "up"})),
            ("get_series", json!({"match": "up"})),
            ("get_label_values", json!({"label": "job"})),
            ("get_all_labels", json!({})),
            ("get_metric_metadata", json!({})),
            ("list_prometheus_rules", json!({})),
            ("list_prometheus_targets", json!({})),
        ] {
            let found = data(scratch.tool(tool, &arguments, &[]));
            assert!(found["warnings"][0].as_str().unwrap().contains(said), "{tool}: {found}");
        }
        assert_eq!(data(scratch.operation("prometheus", "search_metrics", &json!({}), &[]))["truncated"], true);
    }
}

#[test]
fn metrics_are_looked_for_in_a_range_and_by_labels_of_any_name() {
    let server = always(json!({"status": "success", "data": ["up"]}));
    let scratch =
        with("prometheus/metrics", &json!({"prometheus_url": server.url, "discover_metrics_from_last_hours": 2}));
    let search = json!({"label_filters": {"service.name": "shop"}, "end": "1772366400"});
    data(scratch.operation("prometheus", "search_metrics", &search, &[]));
    let query = r#"match[]={"service.name"="shop"}&start=2026-03-01T10:00:00.000Z&end=2026-03-01T12:00:00.000Z"#;
    assert_eq!(asked(&server), format!("/api/v1/label/__name__/values?{query}"));
    data(scratch.tool("get_label_values", &json!({"label": "k8s.io/a_b", "match": ""}), &[]));
    assert!(asked(&server).starts_with("/api/v1/label/U__k8s_2e_io_2f_a__b/values?start="));
}

#[test]
fn tempo_says_what_is_partial_and_asks_for_conditions_on_one_span() {
    let tempo = Server::answering(|request| match request.path() {
        "/api/v2/traces/0" => ok(json!({"trace": {}})),
        path if path.starts_with("/api/search") => ok(json!({"metrics": {}})),
        _ => ok(json!({"trace": {}, "status": "PARTIAL", "message": "too large"})),
    });
    let scratch = at("grafana/tempo", &tempo);
    let call = |tool, arguments| scratch.tool(tool, &arguments, &[]);
    assert_eq!(call("tempo_query_trace_by_id", json!({"trace_id": "0"}))["status"], "no_data");
    assert_eq!(data(call("tempo_query_trace_by_id", json!({"trace_id": "1"})))["message"], "too large");
    assert_eq!(data(call("tempo_query_metrics_range", json!({"q": "{} | rate()"})))["status"], "PARTIAL");
    let sample = "tempo_fetch_traces_comparative_sample";
    for (base, rest) in [
        ("status=error || kind=server", " && (status=error || kind=server)}"),
        ("{ status=error }", " && (status=error)}"),
        ("{.a=1} >> {.b=2}", "} && {.a=1} >> {.b=2}"),
    ] {
        assert_eq!(call(sample, json!({"service_name": "a.b", "base_query": base}))["status"], "no_data");
        let wanted = format!(r#"/api/search?q={{resource.service.name=~".*a\\.b.*"{rest}&limit=1000"#);
        assert!(asked(&tempo).starts_with(&wanted), "{}", asked(&tempo));
    }
    assert_error(&call(sample, json!({"service_name": "a", "sample_count": 11})), "at most 10");
}

#[test]
fn a_sample_from_a_partial_search_with_no_trace_says_that_it_is_partial() {
    for reply in [json!({"status": "PARTIAL", "traces": []}), json!({"status": "PARTIAL"})] {
        let scratch = at("grafana/tempo", &always(reply));
        let sample = scratch.tool("tempo_fetch_traces_comparative_sample", &json!({"service_name": "a"}), &[]);
        assert_eq!(data(sample)["status"], "PARTIAL");
    }
}

#[test]
fn grafanas_own_home_is_followed_and_a_filter_that_it_would_pass_over_is_refused() {
    let grafana = Server::answering(|request| match request.path() {
        "/api/dashboards/home" => ok(json!({"redirectUri": "/grafana/d/till/shop"})),
        "/api/dashboards/uid/till" => ok(json!({"dashboard": {"title": "Shop"}})),
        _ => ok(json!([{"uid": "till"}])),
    });
    let scratch = at("grafana/dashboards", &grafana);
    assert_eq!(data(scratch.tool("grafana_get_home_dashboard", &json!({}), &[]))["dashboard"]["title"], "Shop");
    let search = |arguments| scratch.tool("grafana_search_dashboards", &arguments, &[]);
    assert_error(&search(json!({"dashboardIds": "till"})), "takes numbers");
    assert_error(&search(json!({"type": "dashboard"})), "dash-db");
    assert_eq!(data(search(json!({"limit": 1})))["truncated"], "there may be more on page 2");
}

#[test]
fn a_result_is_masked_and_then_narrowed() {
    let grafana = always(json!({"dashboard": {"note": "use plainmadeupkey", "panels": [{"id": 1}, {"id": 2}]}}));
    let scratch = at("grafana/dashboards", &grafana);
    let home = |arguments| scratch.tool("grafana_get_home_dashboard", &arguments, &[]);
    assert_eq!(data(home(json!({"jq": ".dashboard.panels[].id"}))), json!([1, 2]));
    assert_eq!(data(home(json!({"max_depth": 2})))["dashboard"]["panels"], "[2 items, past max_depth]");
    assert_eq!(data(home(json!({"jq": "[env | length]"}))), json!([0]));
    let respelled = data(home(json!({"jq": "[.dashboard.note | ascii_upcase]"}))).to_string();
    assert!(respelled.contains("USE [MASKED:") && !respelled.contains("PLAINMADEUP"), "{respelled}");
    assert_error(&home(json!({"jq": ".["})), "does not parse");
    assert_error(&home(json!({"jq": "repeat(\"a\" * 100000)"})), "more than 8 MiB");
    assert_error(&home(json!({"max_depth": 0})), "at least 1");
}

#[test]
fn a_busy_server_is_asked_max_retries_times_and_a_bad_query_once() {
    for (status, attempts) in [(503, 2), (400, 1)] {
        let tempo = Server::answering(move |_| Step::Raw(status, "", "no".into()));
        let scratch = with("grafana/tempo", &json!({"api_url": tempo.url, "max_retries": 2}));
        assert_error(&scratch.tool("tempo_search_tag_names", &json!({}), &[]), &status.to_string());
        assert_eq!(tempo.requests().len(), attempts);
    }
}

#[test]
fn datadogs_logs_go_on_after_a_429_and_from_a_cursor() {
    let meta = json!({"page": {"after": "next"}, "status": "timeout", "warnings": [{"code": "unknown_index"}]});
    let page = json!({"data": [{"attributes": {"message": "plainmadeupkey plainmadeupapp"}}], "meta": meta});
    let busy = |header| Step::Raw(429, header, json!({"errors": ["Too many requests"]}).to_string());
    let steps =
        [busy("x-ratelimit-reset: 0\r\n"), ok(page), ok(json!({"data": []})), busy("x-ratelimit-reset: 1800\r\n")];
    let datadog = Server::scripted(steps);
    let scratch = at("datadog/logs", &datadog);
    let fetch = |arguments: &Value| scratch.tool("fetch_datadog_logs", arguments, &[]);
    let first = data(fetch(&json!({"start_datetime": "2h", "limit": 500})));
    let line = without_hashes(first["logs"][0].as_str().unwrap());
    assert!(line.matches("[masked:").count() == 2 && !line.contains("plainmadeup"), "{line}");
    assert!(first["truncated"].is_string() && first["warnings"] == meta["warnings"], "{first}");
    assert_eq!(first["note"], "a page holds at most 100 logs");
    assert_eq!(fetch(&first["next_page"])["status"], "no_data");
    let requests = datadog.requests();
    assert_eq!(requests[2].json["filter"], requests[1].json["filter"]);
    assert_eq!(requests[2].json["page"]["cursor"], "next");
    assert_error(&fetch(&json!({})), "try again in 1800 s");
    assert_eq!(datadog.requests().len(), 4);
}

#[test]
fn datadogs_series_keep_what_tells_them_apart() {
    let unit = json!([{"name": "byte"}, {"name": "second"}]);
    let series = json!({"metric": "m", "scope": "*", "expression": "max:m{*}", "unit": unit, "pointlist": [[1000.0, null], [2000.0, 1.5]]});
    let replies = [json!({"status": "ok", "series": [series]}), json!({"status": "error", "error": "cannot parse"})];
    let datadog = Server::scripted(replies.map(ok));
    let scratch = at("datadog/metrics", &datadog);
    let query = || scratch.tool("query_datadog_metrics", &json!({"query": "max:m{*}"}), &[]);
    let labels = json!({"__name__": "m", "scope": "*", "expression": "max:m{*}", "unit": "byte/second"});
    assert_eq!(data(query())["result"], json!([{"metric": labels, "values": [[2, "1.5"]]}]));
    assert_error(&query(), "cannot parse");
    let both = json!({"host": "a", "tag_filter": "env:prod"});
    assert_error(&scratch.tool("list_active_datadog_metrics", &both, &[]), "`host` or `tag_filter`");
}
