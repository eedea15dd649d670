//! How a model finds the registered Redis instances, and attaches them.

use serde_json::json;

use crate::support::model::{Request, Server, Step, call, run, say};
use crate::support::{Scratch, assert_error, data, output};

fn create(scratch: &Scratch, name: &str, more: &[&str]) -> String {
    let url = format!("unix:///nonexistent/{name}?password=the-{name}-password");
    let ran = output(scratch.holmes(&["instance", "create", "--name", name, "--connection-url", &url]).args(more));
    ran.assert(0, "").err.clone()
}

/// The instances whose tools the request offers.
fn attached(request: &Request) -> Vec<String> {
    let tools = request.json["tools"].as_array().unwrap().iter().map(|tool| &tool["function"]);
    let logs = tools.filter(|tool| tool["name"].as_str().unwrap().ends_with("_slowlog"));
    logs.map(|tool| tool["description"].as_str().unwrap().split(['[', ']']).nth(1).unwrap().to_owned()).collect()
}

#[test]
fn a_model_attaches_several_instances_and_keeps_them_on_resuming() {
    let scratch = Scratch::new();
    for name in ["carts", "queue", "sessions"] {
        create(&scratch, name, &[]);
    }
    let info = scratch.tool_name("redis_command", "info", &["--instance", "queue"]);
    let attach = call("redis_targets", json!({"attach": ["Carts", "queue"]}));
    let model = Server::scripted([attach, call(&info, json!({})), say("Down."), say("Still down.")]);
    output(&mut model.holmes(&scratch, &["ask", "Why is the carts redis rejecting writes?"])).assert(0, " on queue");
    let resumed = output(&mut model.holmes(&scratch, &["ask", "--resume", "And now?"]));
    assert!(!resumed.assert(0, "").err.contains("warning"), "{resumed:?}");

    let requests = model.requests();
    assert!(requests[0].text.contains("carts, queue, sessions") && attached(&requests[0]).is_empty());
    for request in &requests[1..] {
        assert_eq!(attached(request), ["carts", "queue"]);
    }
    assert!(requests[2].results()[1].contains("/nonexistent/queue"), "{:?}", requests[2].results());
}

#[test]
fn the_flag_can_be_repeated_and_every_instances_password_is_masked() {
    let scratch = Scratch::new();
    for name in ["carts", "queue", "sessions"] {
        create(&scratch, name, &[]);
    }
    scratch.write("notes", "it is the-sessions-password");
    let model = Server::scripted([run(&["head notes"]), say("Done."), say("Again.")]);
    output(&mut model.holmes(&scratch, &["ask", "Why?", "--instance", "carts", "--instance", "queue"])).assert(0, "");
    output(&mut model.holmes(&scratch, &["ask", "--resume", "And now?"])).assert(0, "");
    for request in model.requests() {
        assert_eq!(attached(&request), ["carts", "queue"]);
        assert!(!request.text.contains("-password"));
    }
    assert!(model.requests()[1].results()[0].starts_with("it is [masked:"));
}

#[test]
fn no_instance_is_left_out_of_a_list_in_silence() {
    let scratch = Scratch::new();
    for number in 0..101 {
        create(
            &scratch,
            &format!("db{number:03}"),
            &["--description", if number == 100 { "Holds baskets" } else { "" }],
        );
    }
    assert_eq!(output(&mut scratch.holmes(&["instance", "list", "--json"])).json().as_array().unwrap().len(), 101);
    output(&mut scratch.holmes(&["instance", "list", "--limit", "100"])).assert(0, "--limit leaves out 1 instance");
    let find = |arguments| scratch.tool("redis_targets", &arguments, &[]);
    let first = data(find(json!({})));
    assert!(first["count"] == 101 && first["next_offset"] == 50, "{first}");
    assert_eq!(data(find(json!({"offset": 100})))["instances"][0]["name"], "db100");
    assert_eq!(data(find(json!({"query": "BASKETS"})))["count"], 1);
    assert_error(&find(json!({"attach": ["dbb100"]})), "did you mean `db100`?");

    scratch.write("../.holmes/config.yaml", "toolsets: {redis_targets: {enabled: false}}");
    assert_error(&find(json!({})), "there is no tool");
}

#[test]
fn a_mistyped_extension_is_reported_when_it_is_set_and_when_it_is_used() {
    let scratch = Scratch::new();
    let settings =
        ["prometheus.ulr=http://prom.invalid", "lokki.url=http://loki.invalid", "host_telemetry.logs.limt=5"];
    let flags: Vec<_> = settings.iter().flat_map(|setting| ["--set-extension", setting]).collect();
    let on_use = || output(&mut scratch.holmes(&["tool", "list", "--instance", "carts"])).err;
    for said in [create(&scratch, "carts", &flags), on_use()] {
        for advice in ["`ulr` (did you mean `url`?)", "did you mean `loki`?", "(did you mean `logs.limit`?)"] {
            assert!(said.contains(advice), "{advice}: {said}");
        }
    }
    assert_eq!(create(&scratch, "queue", &["--set-extension", "prometheus.url=http://prom.invalid"]), "");
}

#[test]
fn an_instance_that_the_model_attaches_has_its_headers_masked() {
    let scratch = Scratch::new();
    let prometheus = Server::answering(|_| Step::Raw(401, "", "rejected zebra-apple-mango7 here".into()));
    let url = format!("prometheus.url={}", prometheus.url);
    let headers = r#"prometheus.headers={"Authorization": "Bearer zebra-apple-mango7"}"#;
    create(&scratch, "carts", &["--set-extension", &url, "--set-extension", headers]);
    let query = call(&scratch.tool_name("prometheus", "query", &["--instance", "carts"]), json!({"query": "up"}));
    let model = Server::scripted([call("redis_targets", json!({"attach": ["carts"]})), query, say("Done.")]);
    output(&mut model.holmes(&scratch, &["ask", "Why?"])).assert(0, "");
    assert!(model.requests()[2].results()[1].contains("rejected [masked:"), "{:?}", model.requests()[2].results());
}

#[test]
fn an_attach_that_is_not_approved_attaches_nothing() {
    let scratch = Scratch::new();
    create(&scratch, "carts", &[]);
    scratch.write("../.holmes/config.yaml", "toolsets: {redis_targets: {approval_required_tools: ['*']}}");
    let attach = call("redis_targets", json!({"attach": ["carts"]}));
    let model = Server::scripted([attach, say("Done."), say("Again."), say("And again.")]);
    output(&mut model.holmes(&scratch, &["ask", "Why?"])).assert(0, "needs approval");
    output(&mut model.holmes(&scratch, &["ask", "--resume", "And now?"])).assert(0, "");

    // Release c9d15f4 saved no `status`.
    let file = scratch.home.join(".holmes/conversations").read_dir().unwrap().next().unwrap().unwrap().path();
    let saved = std::fs::read_to_string(&file).unwrap();
    let (before, after) = saved.split_once(r#","status":"approval_required""#).unwrap();
    std::fs::write(&file, [before, after].concat()).unwrap();
    output(&mut model.holmes(&scratch, &["ask", "--resume", "And now?"])).assert(0, "");
    assert!(model.requests().iter().all(|request| attached(request).is_empty()));
}
