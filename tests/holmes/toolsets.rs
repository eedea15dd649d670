use serde_json::{Value, json};

use crate::support::model::{Server, Step, say};
use crate::support::{Scratch, json_without_hashes, output};

const CONFIG: &str = "../.holmes/config.yaml";

fn statuses(scratch: &Scratch, more: &[&str]) -> Value {
    let listed = output(scratch.holmes(&["toolset", "list", "--json"]).args(more)).json();
    let chosen = listed.as_array().unwrap().iter().filter(|it| it["name"] != "knowledge" && it["name"] != "utilities");
    let chosen = chosen.filter(|it| {
        !include_str!("../support/no_defaults.yaml").contains(&format!(" {}: ", it["name"].as_str().unwrap()))
    });
    chosen.map(|it| (it["name"].as_str().unwrap(), it["status"].clone())).collect()
}

fn one(name: &str, more: &str) -> String {
    format!("  {name}: {{{more} tools: [{{name: {name}_tool, description: d, command: echo {name}}}]}}\n")
}

#[test]
fn toolsets_come_from_the_config_its_files_helm_values_and_the_flag() {
    let scratch = Scratch::with_config(format!(
        "custom_toolsets: [more/b.yaml]\ntoolsets:\n{}  off: {{enabled: false}}",
        one("a", "")
    ));
    scratch.write(
        "../.holmes/more/b.yaml",
        format!("toolsets:\n{}{}{}", one("b", ""), one("off", ""), one("server", "tags: [cluster],")),
    );
    let values = "globalConfig: {}\nholmes:\n  additionalEnvVars: [{name: PLACE, value: here}, {name: A_TOKEN, value: made-up-token}, {name: B, valueFrom: {}}]\n  \
        toolsets: {c: {prerequisites: [{env: [PLACE]}], tools: [{name: c, command: 'echo $PLACE {{ env.A_TOKEN }}'}]}}";
    scratch.write("values.yaml", values);
    let expected = json!({"bash": "enabled", "a": "enabled", "b": "enabled", "c": "enabled", "off": "disabled", "server": "disabled"});
    assert_eq!(statuses(&scratch, &["-t", "values.yaml"]), expected);
    let result = scratch.tool("c", &json!({}), &["--config", "values.yaml"]);
    assert_eq!(json_without_hashes(&result)["data"], "here [masked:A_TOKEN]\n");
}

#[test]
fn a_broken_toolset_names_its_place_and_does_not_stop_the_others() {
    let scratch = Scratch::new();
    let broken = [
        ("tools: [{name: t}]", "t.yaml:3:17: the tool `t` must have either `command` or `script`"),
        ("tools: [{name: t, command: 'echo {{.State}}'}]", "put a Go template inside {% raw %}"),
        (
            "tools: [{name: t, command: x, parameters: {n: {type: integer, default: ten}}}]",
            "`default` must be of the type integer",
        ),
        ("description: '{{ env.UNSET }}', tools: []", "the variable UNSET is not set"),
        ("aproval_required_tools: ['*']", "did you mean `approval_required_tools`?"),
        ("enabled: true", "this holmes has no built-in toolset of that name"),
    ];
    for (keys, cause) in broken {
        scratch.write("t.yaml", format!("toolsets:\n{}  bad: {{{keys}}}", one("good", "")));
        let ran = output(&mut scratch.holmes(&["tool", "call", "good_tool", "-t", "t.yaml"]));
        assert_eq!(ran.assert(0, cause).json()["data"], "good\n");
    }
}

#[test]
fn files_as_editors_save_them_give_the_same_tools() {
    let scratch = Scratch::new();
    let clean = "toolsets:\n  s:\n    description: d\n    tools:\n      - name: t\n        description: d\n        script: |\n          echo a\n          echo {{ v }}\n";
    let anchored = "anchors:\n  base: &base {description: d}\nmodel:\nmcp_servers:\ncustom_toolsets:\ntoolsets:\n  bash:\n  s:\n    <<: *base\n    tags:\n    prerequisites:\n    \
        tools:\n      - <<: *base\n        name: t\n        parameters:\n        script: |\n          echo a\n          echo {{ v }}\n";
    let seen =
        [clean.to_owned(), format!("\u{feff}# mine\r\n\r\n{}", clean.replace('\n', "\r\n")), anchored.to_owned()].map(
            |text| {
                scratch.write(CONFIG, text);
                (output(&mut scratch.holmes(&["tool", "list", "--json"])), scratch.tool("t", &json!({"v": "b"}), &[]))
            },
        );
    assert!(seen[0].1["data"] == "a\nb\n" && seen.iter().all(|other| *other == seen[0]), "{seen:#?}");
}

#[test]
fn approval_required_tools_holds_for_yaml_tools_and_an_unknown_key_is_a_warning() {
    let scratch = Scratch::with_config(format!(
        "toolsets:\n{}",
        one("a", "approval_required_tools: [a_*], colour: red, restricted_tools: [a],")
    ));
    let ran = output(&mut scratch.holmes(&["tool", "call", "a_tool"]));
    ran.assert(3, "ignoring the unknown key `restricted_tools`");
    assert_eq!(ran.assert(3, "ignoring the unknown key `colour`").json()["status"], "approval_required");
}

#[test]
fn a_file_that_the_config_names_is_found_beside_it_or_reported() {
    let scratch = Scratch::with_config("custom_toolsets: [servers.yaml]");
    output(&mut scratch.holmes(&["toolset", "list"])).assert(1, ".holmes/servers.yaml: No such file");
    scratch.write("../.holmes/servers.yaml", "mcp_servers: {a: {}}");
    output(&mut scratch.holmes(&["tool", "list"])).assert(0, "servers.yaml:1:15: an MCP server needs");
}

#[test]
fn a_change_counts_at_the_next_run() {
    let scratch = Scratch::new();
    for (switch, status) in [("false", "disabled"), ("true", "enabled")] {
        scratch.write(
            CONFIG,
            format!("toolsets:\n  bash: {{enabled: {switch}}}\n{}", one("a", &format!("enabled: {switch},"))),
        );
        assert_eq!(statuses(&scratch, &[]), json!({"bash": status, "a": status}));
    }
}

#[test]
fn a_switch_in_place_of_a_toolsets_keys_stops_the_run_and_says_what_to_write() {
    let scratch = Scratch::new();
    for name in ["bash", "utilities", "prometheus/metrics", "a"] {
        scratch.write("a.yaml", format!("toolsets:\n{}", one("a", "")));
        scratch.write(CONFIG, format!("toolsets:\n  {name}: false"));
        let advice = format!("{name}: {{enabled: false}}");
        output(&mut scratch.holmes(&["tool", "list", "-t", "a.yaml"])).assert(1, "config.yaml:2:").assert(1, &advice);
        scratch.write(CONFIG, format!("toolsets:\n  {advice}"));
        let listed = output(&mut scratch.holmes(&["toolset", "list", "--json", "-t", "a.yaml"])).json();
        assert!(
            listed.as_array().unwrap().iter().any(|it| it["name"] == name && it["status"] == "disabled"),
            "{listed}"
        );
    }
    scratch.write(CONFIG, "mcp_servers: {s: off}");
    output(&mut scratch.holmes(&["tool", "list"])).assert(1, "s: {enabled: false}");
}

#[test]
fn prerequisites_of_enabled_toolsets_are_checked_together_within_a_limit() {
    let scratch = Scratch::new();
    let needs = |command: &str| format!("installation_instructions: Install it., prerequisites: [{command}],");
    let meet = |own, other| needs(&format!("{{command: 'touch {own}; until [ -e {other} ]; do sleep 0.01; done'}}"));
    let toolsets = [
        one("a", &meet("a", "b")),
        one("b", &meet("b", "a")),
        one("slow", &needs("{command: sleep 600}")),
        one("other", &needs("{command: echo v1, expected_output: v2}")),
        one("unset", &needs("{command: touch never}, {env: [UNSET]}")),
        one("off", &format!("enabled: false, {}", needs("{command: touch never}"))),
    ];
    scratch.write(CONFIG, format!("toolsets:\n{}", toolsets.concat()));
    let table = output(scratch.holmes(&["toolset", "refresh"]).env("HOLMES_TOOLSET_PREREQ_TIMEOUT_SECONDS", "3")).out;
    for why in ["`sleep 600` took more than 3 s; Install it.", "did not print `v2`", "the variable UNSET is not set"] {
        assert!(table.contains(why), "{table}");
    }
    assert!(table.matches(" enabled ").count() == 5 && !scratch.has("never"), "{table}");
}

#[test]
fn a_config_that_is_blank_at_the_start_is_skipped_and_one_that_goes_blank_stops_commands() {
    let scratch = Scratch::with_config("# nothing yet\n");
    let ran = output(&mut scratch.holmes(&["tool", "call", "bash", "--args", r#"{"command": "echo ran"}"#]));
    assert_eq!(ran.assert(0, "config.yaml, which is empty").json()["status"], "success");

    let blanks = format!("prerequisites: [{{command: ': > {CONFIG}'}}],");
    scratch.write(CONFIG, format!("toolsets:\n  bash: {{config: {{deny: [echo]}}}}\n{}", one("a", &blanks)));
    let ran = output(&mut scratch.holmes(&["tool", "call", "a_tool", "--args", "{}"]));
    assert!(format!("{ran:?}").contains("config.yaml is empty") && !ran.out.contains("success"), "{ran:?}");
}

#[test]
fn the_model_is_told_of_enabled_toolsets_only() {
    let (scratch, model) = (Scratch::new(), Server::scripted([say("done")]));
    let told = "name: Shop, description: About orders, config: {zone: eu}, llm_instructions: 'Use {{ \", \".join(tool_names) }} in {{ config.zone }}',";
    scratch.write(
        CONFIG,
        format!("cluster_name: blue\ntoolsets:\n{}{}", one("a", told), one("hidden", "enabled: false,")),
    );
    output(&mut model.holmes(&scratch, &["ask", "why", "--system-prompt-additions", "Be kind."])).assert(0, "");
    let request = &model.requests()[0];
    let system = request.json["messages"][0]["content"].as_str().unwrap();
    assert!(
        system.ends_with("named blue.\n\n## Shop\nAbout orders\nUse a_tool in eu\n\nBe kind.")
            && !request.text.contains("hidden"),
        "{system}"
    );
}

#[test]
fn bash_starts_from_core_and_follows_the_config_a_policy_and_the_flag() {
    let scratch = Scratch::new();
    let status = |more: &[&str], command| scratch.tool("bash", &json!({"command": command}), more)["status"].clone();
    assert_eq!(
        [status(&[], "id"), status(&[], "pwd"), status(&["--allowlist", "readonly"], "pwd")],
        ["success", "approval_required", "success"]
    );
    scratch.write(CONFIG, "toolsets: {bash: {config: {allow: [seq], deny: [id]}}}");
    scratch.write("p.yaml", "builtin_allowlist: readonly");
    assert_eq!(
        [status(&[], "seq 1"), status(&[], "id"), status(&["--policy", "p.yaml"], "pwd")],
        ["success", "error", "success"]
    );
    scratch.write(CONFIG, "toolsets: {bash: {config: {denny: [id]}}}");
    output(&mut scratch.holmes(&["tool", "list"])).assert(1, "did you mean `deny`?");
}

#[test]
fn what_we_lack_gets_one_line_and_a_config_key_never_stops_the_run() {
    let scratch = Scratch::new();
    let ran = output(&mut scratch.holmes(&["toolset", "config"]));
    assert_eq!(ran.assert(2, "is not in this holmes").err.lines().count(), 1);
    scratch.write(CONFIG, "should_try_robusta_ai: x\nmodle: y\ntoolsets: {datadog/metrics: {enabled: true}}");
    let ran = output(&mut scratch.holmes(&["tool", "list"]));
    ran.assert(0, "ignoring `should_try_robusta_ai`, which this holmes lacks")
        .assert(0, "did you mean `model`?")
        .assert(0, "`datadog/metrics` is left out");
    assert_eq!(output(&mut scratch.holmes(&["version"])).out, concat!(env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn no_file_lifts_what_another_restricts() {
    let prometheus = Server::answering(|_| Step::Raw(200, "", r#"{"status": "success", "data": ["up"]}"#.into()));
    let plain = Scratch::new();
    let metrics = json!({"config": {"prometheus_url": prometheus.url}});
    plain.write(CONFIG, json!({"toolsets": {"prometheus/metrics": metrics}}).to_string());
    let kinds = [
        ("a", json!({"tools": [{"name": "t", "command": "echo a"}]}), "t".to_owned(), json!({})),
        ("prometheus/metrics", metrics, plain.tool_name("prometheus", "search_metrics", &[]), json!({"pattern": "up"})),
        ("utilities", json!({}), plain.tool_name("utilities", "calculator", &[]), json!({"expression": "1"})),
    ];
    for (name, definition, tool, arguments) in kinds {
        let cases = [
            (json!({}), json!({"enabled": true}), "success"),
            (json!({"enabled": false}), json!({"enabled": true}), "error"),
            (
                json!({"approval_required_tools": [tool]}),
                json!({"approval_required_tools": ["other"]}),
                "approval_required",
            ),
            (json!({"approval_required_tools": ["*"]}), json!({"approval_required_tools": []}), "approval_required"),
            (json!({"aproval_required_tools": ["*"]}), json!({}), "error"),
        ];
        for (one, other, status) in cases {
            for (first, later) in [(&one, &other), (&other, &one)] {
                let scratch = Scratch::new();
                let mut first = first.as_object().unwrap().clone();
                first.extend(definition.as_object().unwrap().clone());
                scratch.write(CONFIG, json!({"toolsets": {name: first}}).to_string());
                scratch.write("later.yaml", json!({"toolsets": {name: later}}).to_string());
                let result = scratch.tool(&tool, &arguments, &["-t", "later.yaml"]);
                assert_eq!(result["status"], status, "{name}: {first:?}, then {later}: {result}");
            }
        }
    }
}

#[test]
fn a_toolset_that_is_only_off_by_default_can_be_turned_on() {
    let scratch = Scratch::new();
    scratch.write("t.yaml", format!("toolsets:\n{}", one("a", "tags: [cluster],")));
    assert_eq!(statuses(&scratch, &["-t", "t.yaml"]), json!({"bash": "enabled", "a": "disabled"}));
    let loki = Server::answering(|_| {
        Step::Raw(200, "", r#"{"status": "success", "data": {"resultType": "streams", "result": []}}"#.into())
    });
    let toolsets = json!({"a": {"tags": ["cli"]}, "grafana/loki": {"enabled": true, "config": {"url": loki.url}}});
    scratch.write(CONFIG, json!({"toolsets": toolsets}).to_string());
    assert_eq!(
        statuses(&scratch, &["-t", "t.yaml"]),
        json!({"bash": "enabled", "a": "enabled", "grafana/loki": "enabled"})
    );
}

#[test]
fn of_two_tools_with_one_name_the_later_counts() {
    let tool = |name: &str, says: &str| json!({"name": name, "command": format!("echo {says}")});
    let toolsets =
        json!({"a": {"tools": [tool("t", "1"), tool("u", "2"), tool("t", "3")]}, "b": {"tools": [tool("u", "4")]}});
    let scratch = Scratch::with_config(json!({"toolsets": toolsets}));
    assert_eq!(["t", "u"].map(|name| scratch.tool(name, &json!({}), &[])["data"].take()), ["3\n", "4\n"]);
}
