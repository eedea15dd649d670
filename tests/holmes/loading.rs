//! A team's config as HolmesGPT reads it, with nothing dropped in silence.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::model::{Server, Step, say};
use crate::support::{HOLMES, Scratch, assert_error, data, output};

fn warnings(scratch: &Scratch) -> Vec<String> {
    output(&mut scratch.holmes(&["tool", "list"])).assert(0, "").err.lines().map(str::to_owned).collect()
}

/// What a template prints for this `config`, which stands in a block of its own.
fn printed(config: &str, template: &str) -> String {
    let indented = config.replace('\n', "\n      ");
    let tool = json!({"name": "show", "command": format!("printf %s \"{template}\"")});
    let scratch =
        Scratch::with_config(format!("toolsets:\n  t:\n    tools: [{tool}]\n    config:\n      {indented}\n"));
    data(scratch.tool("show", &json!({}), &[])).as_str().unwrap().to_owned()
}

#[test]
fn a_config_has_the_values_that_yaml_1_1_gives_it() {
    let cases = [
        ("[no, Off, YES, y, 'no', \"on\", !!str off]", json!([false, false, true, "y", "no", "on", "off"])),
        ("[0755, 0x1F, 0b11, 1_000, -012, 089, 0o17, '0755']", json!([493, 31, 3, 1000, -10, "089", "0o17", "0755"])),
        ("[1:30, 1:75, 1e3, 1.5e+3, 7.10, 1.2.3, -.5]", json!([90, "1:75", "1e3", 1500.0, 7.1, "1.2.3", "-.5"])),
        ("[80, null, ~, 443]", json!([80, null, null, 443])),
        ("{404: missing, on: 1}", json!({"404": "missing", "on": 1})),
        (">-\n  no", json!("no")),
        (
            "[&a {x: no}, &b {<<: *a, y: 2}, {<<: *b}]",
            json!([{"x": false}, {"y": 2, "x": false}, {"y": 2, "x": false}]),
        ),
    ];
    for (yaml, expected) in cases {
        let shown: Value = serde_json::from_str(&printed(&format!("v: {yaml}"), "{{ config | tojson }}")).unwrap();
        assert_eq!(shown["v"], expected, "{yaml}");
    }
    let template = "{% if config.insecure %}insecure{% endif %}{{ config.hints[404] }}";
    assert_eq!(printed("insecure: no\nhints: {404: missing}", template), "missing");
}

#[test]
fn a_deny_rule_survives_a_merge_of_a_merge() {
    let scratch = Scratch::with_config(
        "anchors:\n  a: &a {deny: [echo]}\n  b: &b {<<: *a, allow: [uptime]}\ntoolsets: {bash: {config: {<<: *b}}}",
    );
    assert_error(&scratch.tool("bash", &json!({"command": "echo hi"}), &[]), "deny");
}

#[test]
fn the_toolsets_that_we_lack_share_one_line() {
    let scratch = Scratch::with_config(
        "toolsets:\n  robusta: {enabled: true}\n  kafka/admin: {config: {password: '{{ env.UNSET }}'}}\n  \
         orders: {type: mongodb}\n  newrelic: {enabled: false}\n  argocd: {enabled: false}\n  grafana/tempoo: {}",
    );
    let said = warnings(&scratch);
    assert!(
        said.len() == 3 && said[0].contains("no toolset `argocd` to turn off; did you mean `argocd/core`?"),
        "{said:#?}"
    );
    assert!(said[1].contains("did you mean `grafana/tempo`?"), "{said:#?}");
    assert!(said[2].contains("lacks HolmesGPT's `robusta`, `kafka/admin`, `orders`; use an MCP server"), "{said:#?}");
}

#[test]
fn a_key_or_an_argument_that_nothing_reads_is_reported() {
    let scratch = Scratch::with_config(
        "toolsets:\n  prometheus/metrics:\n    config: {prometheus_url: 'http://prom.invalid', verify_sll: false, \
         rules_cache_duration_seconds: 5}",
    );
    assert_eq!(
        warnings(&scratch),
        [
            "holmes: warning: the toolset `prometheus/metrics`: ignoring `verify_sll` (did you mean `verify_ssl`?), which it does not take"
        ]
    );
    let range = json!({"query": "up", "start_time": "1h", "end": "30m"});
    assert_error(&scratch.operation("prometheus", "query_range", &range, &[]), "there is no argument `end`");
    scratch.write("more.yaml", "model: openai/other\ntoolsets: {}");
    output(&mut scratch.holmes(&["tool", "list", "-t", "more.yaml"])).assert(0, "more.yaml:1:1: ignoring `model`");
    output(scratch.holmes(&["tool", "list"]).env("SKILL_REPOS", "[{}]")).assert(0, "ignoring SKILL_REPOS");
}

#[test]
fn helm_values_have_their_effect_at_the_top_or_under_holmes() {
    let values = "replicas: 1\nimage: holmes:1\ncertificate: ''\nmcpAddons: {aws: {enabled: false}}\noperator: {enabled: true}\n\
        additional_env_vars: [{name: SCOPED_NAMESPACES, value: shop}]\n\
        customSkills: {restart: {content: \"---\\ndescription: When a pod restarts\\n---\\nWait.\"}}\nmodelLst: {}";
    for yaml in [values.to_owned(), format!("sinksConfig: []\nholmes:\n  {}", values.replace('\n', "\n  "))] {
        let (scratch, model) = (Scratch::with_config(&yaml), Server::scripted([say("Done.")]));
        let said = warnings(&scratch);
        assert!(
            said.len() == 2 && said[0].contains("did you mean `modelList`?") && said[1].contains("`operator`"),
            "{said:#?}"
        );
        output(&mut model.holmes(&scratch, &["ask", "Why?"])).assert(0, "");
        let prompt = model.requests()[0].json["messages"][0].to_string();
        assert!(
            prompt.contains("restart: When a pod restarts") && prompt.contains("always name one: shop"),
            "{prompt}"
        );
    }
}

#[test]
fn a_restriction_or_a_choice_that_would_be_missed_stops_the_run() {
    for (yaml, said) in [
        ("apiVersion: v2\nkind: HelmRelease\nspec: {values: {}}", "this is a Kubernetes manifest"),
        ("toolsets:\n  bash:\n    \u{a0}\u{a0}\u{a0}\u{a0}enabled: false", "did you mean `enabled`?"),
        ("toolsets:\n\tbash: {}", "line 2 is indented with a tab"),
        ("model: locl\nmodelList: {local: {model: ollama/small}}", "has no `locl`; did you mean `local`?"),
    ] {
        output(&mut Server::scripted([]).holmes(&Scratch::with_config(yaml), &["ask", "Why?"])).assert(1, said);
    }
    assert_error(
        &Scratch::with_config("k8sRBAC: true").tool("bash", &json!({"command": "echo"}), &[]),
        "there is no tool",
    );
}

#[test]
fn a_built_in_toolset_stays_off_beside_a_namesake() {
    for yaml in [
        "toolsets: {internet: {enabled: false, tools: []}, helm/core: {enabled: false}}",
        "toolsets: {internet: {enabled: false}, helm/core: {enabled: false}}\nmcp_servers: {internet: {}, helm/core: {}}",
    ] {
        let scratch = Scratch::with_config(yaml).with_default_toolsets();
        scratch.stand_in("helm", "exit 0");
        let listed = output(&mut scratch.holmes(&["tool", "list"]));
        assert!(!listed.assert(0, "").out.contains("fetch_webpage") && !listed.out.contains("helm_"), "{listed:?}");
    }
}

#[test]
fn relative_paths_are_taken_as_holmesgpt_takes_them() {
    let scratch = Scratch::new();
    scratch.write("conf/config.yaml", "custom_toolsets: [conf/tools.yaml]\ntoolsets: {bash: {config: {deny: [echo]}}}");
    scratch.write("conf/tools.yaml", "toolsets: {depot: {tools: [{name: stock, command: printf 7}]}}");
    let call = |name: &str, arguments: &str| {
        output(scratch.holmes(&["tool", "call", name, "--args", arguments]).env("HOLMES_CONFIGPATH_DIR", "conf")).json()
    };
    assert_eq!(data(call("stock", "{}")), "7");
    assert_error(&call("bash", r#"{"command": "echo hi"}"#), "deny");
}

#[test]
fn front_matter_is_read_as_written_and_skills_are_found_at_any_depth() {
    let scratch = Scratch::with_config("custom_skill_paths: [~/work/skills]");
    scratch.write("skills/team/db/pods/SKILL.md", "---\r\ndescription: Use when: a pod restarts\r\n---\r\nWait.");
    assert_eq!(data(scratch.tool("fetch_skill", &json!({"skill_id": "pods"}), &[])), "Wait.");

    scratch.write("docs/a.md", "---\ntitle: INC-7: no memory # old\nversion: 7.10\n---\nevictions");
    scratch.write("docs/broken.md", "---\ntitle: [a\n---\ntext");
    scratch.write("docs/long.md", "# a\nb\n".repeat(65_536));
    scratch.write("tickets/INC-8.md", "timeouts");
    let add = |args: &[&str]| output(scratch.holmes(&["knowledge", "add"]).args(args));
    let added = add(&["docs"]);
    added.assert(1, "the front matter is not YAML").assert(1, "long.md: it has 65536 sections or more; skipped");
    let search =
        |version| scratch.operation("knowledge", "search", &json!({"query": "evictions", "version": version}), &[]);
    assert_eq!(data(search("7.10"))["results"][0]["title"], "INC-7: no memory");
    assert_eq!(search("7.1")["status"], "no_data");
    add(&["--tickets", "tickets"]).assert(0, "");
    assert!(add(&["tickets"]).out.contains("1 unchanged"));
}

#[test]
fn curls_progress_meter_does_not_reach_the_model() {
    let meter =
        r"  % Total    % Received % Xferd  Average Speed   Time\n       Dload  Upload   Total\n\r100  1.2k  0 --:--:--";
    let tools = json!([
        {"name": "up", "command": format!("echo -e '{meter}' >&2; printf '[7]'")},
        {"name": "down", "command": format!("echo -e '{meter}curl: (28) Timed out' >&2; exit 28")},
    ]);
    let scratch = Scratch::with_config(json!({"toolsets": {"t": {"tools": tools}}}));
    assert_eq!(scratch.tool("down", &json!({}), &[])["error"], "exit status 28; stderr: curl: (28) Timed out");
    let result = scratch.tool("up", &json!({}), &[]);
    assert!(result["data"] == "[7]" && result["error"].is_null(), "{result}");
}

/// `cargo test` builds the example, unless it is told to build only this test.
#[test]
fn a_program_of_another_crate_adds_a_provider_to_the_registry() {
    let jaeger = Server::answering(|request| Step::Raw(200, "", json!({"asked": request.path()}).to_string()));
    let scratch = Scratch::with_config(json!({"toolsets": {"jaeger": {"config": {"url": jaeger.url}}}}));
    assert!(warnings(&scratch)[0].contains("no built-in toolset of that name"));
    let own = |args: &[&str]| {
        let program = Path::new(HOLMES).with_file_name("examples/own_provider");
        assert!(program.exists(), "build it with `cargo build --example own_provider`");
        output(scratch.command(program).args(args)).json()
    };
    let tools = own(&["tool", "list", "--json"]);
    let mut names = tools.as_array().unwrap().iter().map(|tool| tool["name"].as_str().unwrap());
    let name = names.find(|name| name.starts_with("jaeger_")).unwrap();
    assert_eq!(data(own(&["tool", "call", name, "--args", r#"{"id": "a/b"}"#]))["asked"], "/api/traces/a%2Fb");
}
