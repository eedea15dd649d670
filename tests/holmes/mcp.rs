//! The MCP client, against a server that misbehaves. The reference servers are among the live tests.

use std::process::Stdio;

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::support::daemon::free_port;
use crate::support::hosts::{self, Host};
use crate::support::model::{Server, Step, call, say};
use crate::support::{AUDIT_LOG, Scratch, assert_error, data, eventually, json_lines, json_without_hashes, output};

const SERVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/holmes/awkward_server.py");

/// `more` are further keys of the server `s`.
fn with_server(more: &str) -> Scratch {
    Scratch::with_config(format!("mcp_servers:\n  s:\n    command: python3\n    args: [{SERVER}]\n    {more}"))
}

fn tools(scratch: &Scratch) -> Vec<Value> {
    let all = output(&mut scratch.holmes(&["tool", "list", "--json"])).json();
    all.as_array().unwrap().iter().filter(|tool| tool["name"].as_str().unwrap().starts_with("mcp_")).cloned().collect()
}

#[test]
fn pages_names_and_schemas_are_put_right() {
    let scratch = with_server("");
    let listed = tools(&scratch);
    let names: Vec<_> = listed.iter().map(|tool| tool["name"].as_str().unwrap()).collect();
    assert_eq!(names.len(), 9, "{names:?}");
    assert!(names.iter().all(|name| regex_lite::Regex::new("^[\\w-]{1,64}$").unwrap().is_match(name)), "{names:?}");
    assert_eq!([1, 2].map(|index| data(scratch.tool(names[index], &json!({}), &[]))["text"].take()), ["a.b", "a/b"]);
    assert_eq!(listed[0]["parameters"]["properties"]["list"]["items"], json!({}));
    let echoed = data(scratch.tool(names[0], &json!({"text": null, "maybe": null, "more": 1}), &[]));
    assert_eq!(echoed["text"], r#"{"maybe": null, "more": 1}"#);
    output(&mut scratch.holmes(&["tool", "list"])).assert(0, "not JSON").assert(0, "\"broken\" is malformed");
}

#[test]
fn only_what_is_said_to_read_runs_unasked() {
    let status = |more: &str, tool| with_server(more).operation("mcp_s", tool, &json!({}), &[])["status"].take();
    assert_eq!(status("", "get_status"), "approval_required");
    assert_eq!(status("tools: {get_status: {capability: metrics}}", "get_status"), "approval_required");
    assert_eq!(status("tools: {get_status: {action_kind: read}}", "get_status"), "success");
    assert_eq!(status("tools: {echo: {action_kind: write}}", "echo"), "approval_required");
    assert_eq!(status("tools: {echo: {capability: admin}}", "echo"), "approval_required");
    assert_eq!(status("approval_required_tools: ['ec*']", "echo"), "approval_required");
    for slip in
        ["aproval_required_tools: [echo]", "tools: {echo: {action_knd: write}}", "tools: {'*': {action_kind: read}}"]
    {
        output(&mut with_server(slip).holmes(&["tool", "list"])).assert(0, "`s` is left out");
    }
}

#[test]
fn the_advice_for_a_tool_with_no_hint_works_and_hides_no_other_tool() {
    let call = |scratch: &Scratch| scratch.operation("mcp_s", "get_status", &json!({}), &[]);
    let advice = |scratch: &Scratch, after: &str| {
        let error = call(scratch)["error"].as_str().unwrap().to_owned();
        assert!(error.contains("the server `s` in /") && error.contains(".holmes/config.yaml"), "{error}");
        let advice = error.split_once(after).unwrap().1.split('`').next().unwrap().to_owned();
        assert!(advice.contains("action_kind: read"), "{error}");
        advice
    };
    let plain = with_server("");
    let advised = with_server(&advice(&plain, "add `"));
    assert_eq!(call(&advised)["status"], "success");
    assert_eq!(tools(&advised).len(), tools(&plain).len());

    let setting = advice(&with_server("tools: [echo, get_status]"), "a map that has `");
    assert_eq!(call(&with_server(&format!("tools: {{echo: , {setting}}}")))["status"], "success");

    for meant in ["action_kind: write", "capability: admin"] {
        let result = call(&with_server(&format!("tools: {{get_status: {{{meant}}}}}")));
        assert!(result["status"] == "approval_required" && !result.to_string().contains("if it does"), "{result}");
    }
}

#[test]
fn a_restriction_counts_wherever_it_stands() {
    let status = |first: &str, later: &str| {
        let scratch = with_server(first);
        scratch.write("later.yaml", later);
        scratch.tool("mcp_s_c9c244_echo", &json!({}), &["-t", "later.yaml"])["status"].take()
    };
    assert_eq!(status("", "mcp_servers: {s: {timeout: 9}}"), "success");
    for (first, later, expected) in [
        ("approval_required_tools: [echo]", "mcp_servers: {s: {approval_required_tools: [env]}}", "approval_required"),
        ("", "toolsets: {s: {approval_required_tools: [mcp_s_c9c244_echo]}}", "approval_required"),
        ("tools: [env]", "mcp_servers: {s: {tools: [env, echo]}}", "error"),
        ("tools: [env]", "mcp_servers: {s: {tools: [echo, '*']}}", "error"),
        ("tools: ['*']", "mcp_servers: {s: {tools: [env]}}", "error"),
        ("tools: {echo: {action_kind: write}}", "mcp_servers: {s: {tools: ['*']}}", "approval_required"),
        ("tools: [env, echo]", "mcp_servers: {s: {config: {tools: [env]}}}", "error"),
        ("tools: [env, echo]", "mcp_servers: {s: {tools: [echo, fail]}}", "success"),
        (
            "tools: {echo: {action_kind: write}}",
            "mcp_servers: {s: {tools: {echo: {action_kind: read}}}}",
            "approval_required",
        ),
        ("tools: {echo: {capability: admin}}", "mcp_servers: {s: {tools: [echo]}}", "approval_required"),
        ("enabled: false", "mcp_servers: {s: {enabled: true}}", "error"),
        ("", "toolsets: {s: {enabled: false}}", "error"),
        ("", "MCP_servers: {s: {enabled: false}}", "error"),
        ("", "{toolsets: {}, exclude_mcp_categories: [utilities]}", "error"),
    ] {
        assert_eq!(status(first, later), expected, "{first}; {later}");
    }
    output(&mut with_server("approval_required_tools: [ecoh]").holmes(&["tool", "list"])).assert(0, "matches no tool");
}

#[test]
fn a_server_that_is_down_is_named_with_the_cause_and_without_its_key() {
    let url = format!("http://127.0.0.1:{}/mcp?k=made-up-key", free_port());
    let scratch = Scratch::with_config(json!({"mcp_servers": {"s": {"url": url}}}));
    assert!(
        !output(&mut scratch.holmes(&["tool", "list"])).assert(0, "Connection refused").err.contains("made-up-key")
    );
}

#[test]
fn a_value_is_masked_by_the_name_that_it_is_under() {
    let scratch = with_server("");
    let model = Server::scripted([call("mcp_s_c9c244_echo", json!({"password": "made-up"})), say("Done.")]);
    output(&mut model.holmes(&scratch, &["ask", "Why?", "--json-output-file", "out.json"])).assert(0, "");
    let saved = scratch.read("out.json");
    assert!(saved.contains("[masked:secret#") && !saved.contains("\"made-up"), "{saved}");
}

#[test]
fn the_config_filters_describes_and_excludes() {
    let filter = "tools: {echo: {description: 'Careful: {original}', capability: Logs}, get_status: , fail: }";
    let summary = |more: &str| {
        tools(&with_server(&format!("{filter}\n{more}")))
            .iter()
            .map(|it| json!([it["description"], it["capability"]]))
            .collect::<Value>()
    };
    assert_eq!(summary(""), json!([["Careful: Echoes.", "logs"], ["", "utilities"], ["", "write"]]));
    assert_eq!(summary("exclude_mcp_categories: [write, utilities]"), json!([["Careful: Echoes.", "logs"]]));
}

#[test]
fn a_server_gets_only_its_own_variables_and_its_results_are_masked_and_logged() {
    let scratch = with_server("env: {API_TOKEN: '${OURS}', PORT: 80, MODE: '${UNSET:-fast}'}");
    let holmes =
        |args: &[&str]| output(scratch.holmes(args).envs([("OURS", "given-to-it"), ("OTHER", "kept-from-it")]));
    output(&mut scratch.holmes(&["tool", "list"])).assert(0, "config.yaml:5:11: the variable OURS is not set");
    let listed = holmes(&["tool", "list"]).out;
    let name = listed.split_whitespace().find(|name| name.ends_with("_env")).unwrap();
    let seen: Value =
        serde_json::from_str(data(holmes(&["tool", "call", name]).json())["text"].as_str().unwrap()).unwrap();
    assert_eq!(
        json_without_hashes(&json!([seen["API_TOKEN"], seen["PORT"], seen["MODE"], seen["OTHER"]])),
        json!(["[masked:API_TOKEN]", "80", "fast", null])
    );
    assert_eq!(json_lines(&scratch.read(AUDIT_LOG))[0]["command"], format!("{name} {{}}"));
}

#[test]
fn servers_start_once_fail_alone_and_end_with_us() {
    let scratch = Scratch::new();
    let stdio = |args: Value| json!({"config": {"mode": "stdio", "command": "python3", "args": args}});
    let servers = json!({
        "one": stdio(json!([SERVER])), "two": stdio(json!([SERVER])), "missing": {"command": "no-such-program"},
        "old": {"url": "http://127.0.0.1:1/sse", "transport": "sse"}, "off": {"enabled": false},
    });
    let config = |servers: &Value| scratch.write("../.holmes/config.yaml", json!({"mcp_servers": servers}).to_string());
    config(&servers);
    let steps = [("one", "fail"), ("one", "huge"), ("one", "echo"), ("one", "die"), ("two", "echo")];
    let hashes =
        ["one", "two"].map(|server| scratch.tool_name(&format!("mcp_{server}"), "echo", &[]).replace("echo", ""));
    let steps = steps.map(|(server, tool)| call(&format!("{}{tool}", hashes[usize::from(server == "two")]), json!({})));
    let model = Server::scripted(steps.into_iter().chain([say("Done.")]));
    scratch.write("starts", "");
    output(&mut model.holmes(&scratch, &["ask", "Why?"]))
        .assert(0, "cannot start no-such-program")
        .assert(0, "did not answer as an SSE server");
    let requests = model.requests();
    let results = requests[5].results();
    assert!(
        results[0] == "Error: fail" && results[1].starts_with("Error:") && results[3].contains("out of cheese"),
        "{results:?}"
    );
    assert_eq!([results[2], results[4]], ["{}", "{}"]);
    assert_eq!(scratch.read("starts").lines().count(), 2);

    config(&json!({"mute": stdio(json!([SERVER, "silent"]))}));
    let called = output(scratch.holmes(&["tool", "call", "x"]).env("HOLMES_TOOLSET_PREREQ_TIMEOUT_SECONDS", "2"));
    assert_error(&called.assert(1, "no answer within 2 s").json(), "there is no tool");
    // One that has ended, but that nobody has waited for, has an empty command line.
    let is_running = |id: &str| {
        std::fs::read_to_string(format!("/proc/{id}/cmdline")).is_ok_and(|line| line.contains("awkward_server"))
    };
    eventually(|| !scratch.read("starts").lines().any(is_running));
}

/// The server `s` has these tools. `manner` is an argument of listed_server.py.
fn with_tools(tools: &Value, manner: &str) -> Scratch {
    let server = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/holmes/listed_server.py");
    let scratch = Scratch::with_config(format!("mcp_servers: {{s: {{command: python3, args: [{server}, {manner}]}}}}"));
    scratch.write("tools.json", tools.to_string());
    scratch
}

#[test]
fn every_schema_becomes_one_that_a_strict_provider_takes() {
    let branch = |kind, name: &str| json!({"properties": {"kind": {"const": kind}, name: {"type": "integer"}}, "required": ["kind", name]});
    let schemas = [
        json!({"anyOf": [branch("page", "id"), {"$ref": "#/$defs/row"}], "$defs": {"row": branch("row", "line")}}),
        json!({"allOf": [{"$ref": "#"}, branch("page", "id")], "not": {}, "enum": [{}]}),
        json!({"properties": {"default": {"type": "array"}, "enum": {"type": "array", "items": [{"type": "array"}]}}}),
        json!({"properties": {"n": {"type": "int", "required": true, "exclusiveMinimum": true}, "b": true}, "required": ["gone"]}),
        json!({"properties": {"$filter": {}, "_filter": {}, "ids[]": {"type": "array"}}, "required": ["$filter"]}),
        json!({"anyOf": [{"properties": {"a": {"type": "integer"}, "b": {"$ref": "#/anyOf/0/properties/a"}, "c": {"$ref": "#/none"}}}]}),
    ];
    let tools: Value = schemas
        .iter()
        .enumerate()
        .map(|(index, schema)| json!({"name": format!("t{index}"), "inputSchema": schema}))
        .collect();
    let scratch = with_tools(&tools, "plain");
    let model = hosts::start(Host::Anthropic, usize::MAX, |seen| {
        say(&seen.tools.iter().filter(|it| it.starts_with("mcp_")).count().to_string())
    });
    crate::providers::list(&scratch, Host::Anthropic, &model, json!({"model": "claude-opus-5-5"}));
    assert_eq!(output(&mut scratch.holmes(&["ask", "why"])).assert(0, "").out, "6\n");
    assert!(model.requests()[0].text.contains("Ask for one depot at a time."));

    let merged = &self::tools(&scratch)[0]["parameters"];
    assert_eq!(merged["required"], json!(["kind"]));
    assert_eq!(merged["properties"]["kind"], json!({"anyOf": [{"const": "page"}, {"const": "row"}]}));
    let echoed = data(scratch.operation("mcp_s", "t4", &json!({"_filter0": 1, "_filter": 2, "ids__": "[3]"}), &[]));
    assert_eq!(echoed["text"], r#"["t4", {"$filter": 1, "_filter": 2, "ids[]": [3]}]"#);
}

#[test]
fn an_error_and_a_link_keep_their_details() {
    let scratch = with_tools(&json!([{"name": "t"}]), "plain");
    let link = json!({"type": "resource_link", "uri": "depot://a", "name": "Stock", "description": "Of today"});
    let reply = json!({"content": [{"type": "text", "text": "It failed"}, link], "structuredContent": {"code": "E42"}, "isError": true});
    let result = scratch.operation("mcp_s", "t", &json!({"reply": reply}), &[]);
    for said in ["It failed", "E42", "Stock", "Of today"] {
        assert_error(&result, said);
    }
}

#[test]
fn a_server_with_only_the_newest_protocol_works() {
    let scratch = with_tools(&json!([{"name": "t"}]), "newest");
    assert_eq!(data(scratch.operation("mcp_s", "t", &json!({}), &[]))["text"], r#"["t", {}]"#);
}

#[test]
fn hundreds_of_tools_are_found_on_demand() {
    let mut tools: Vec<_> =
        (0..300).map(|number| json!({"name": format!("tool{number}"), "description": "Lists things."})).collect();
    tools.push(json!({"name": "last", "description": "Counts the pallets."}));
    let scratch = with_tools(&tools.into(), "plain");
    let last = scratch.tool_name("mcp_s", "last", &[]);
    let pages = (0..30).map(|page| call("find_tools", json!({"query": "things", "offset": page * 10})));
    let found =
        [call("find_tools", json!({"query": "count pallets"})), call(&last, json!({})), say("Done."), say("Again.")];
    let model = Server::scripted(pages.chain(found));
    for args in [&["ask", "why"][..], &["ask", "--resume", "and now?"]] {
        assert!(!output(&mut model.holmes(&scratch, args)).assert(0, "").err.contains("warning"));
    }
    let requests = model.requests();
    assert!(requests[0].tools().len() < 10 && requests[0].text.contains("mcp_s (301 tools)"));
    assert!(requests.iter().all(|request| request.tools().len() <= 128));
    assert!(!requests[30].tools().contains(&&*last) && requests[31].tools().contains(&&*last));
    assert_eq!(requests[32].results()[30..], [&format!("{last}: Counts the pallets.\n"), r#"["last", {}]"#]);
    assert_eq!(requests[33].tools(), requests[32].tools());
}

#[test]
fn a_server_that_lingers_gets_sigterm_and_then_sigkill_however_holmes_ends() {
    for signal in [None, Some(Signal::SIGTERM), Some(Signal::SIGKILL)] {
        let scratch = with_tools(&json!([{"name": "t"}]), "lingers");
        let model = Server::scripted([if signal.is_some() { Step::Hang } else { say("Done.") }]);
        let mut holmes =
            model.holmes(&scratch, &["ask", "why"]).stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
        eventually(|| !model.requests().is_empty());
        nix::sys::signal::kill(nix::unistd::Pid::from_raw(holmes.id() as i32), signal).unwrap();
        holmes.wait().unwrap();
        let status = format!("/proc/{}/status", scratch.read("pid"));
        eventually(|| std::fs::read_to_string(&status).map_or(true, |status| status.contains("zombie")));
        assert!(scratch.has("terminated"), "{signal:?}");
    }
}
