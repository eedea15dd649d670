//! A real model behind real servers: llama-server, Ollama and a LiteLLM proxy.

use std::fs::File;

use serde_json::{Value, json};

use crate::support::daemon::Daemon;
use crate::support::hosts::{self, Host};
use crate::support::model::{KEY, run, say};
use crate::support::{AUDIT_LOG, Scratch, json_lines, output};
use crate::{offline, setting};

/// The model's words are its own, so the policy allows only one harmless program.
fn assert_it_calls_a_tool(name: &str, variables: &[(&str, &str)]) {
    let scratch = Scratch::with_policy("{builtin_allowlist: none, allow: [whoami]}");
    let args = ["ask", "Which user is this?", "--model", name, "--max-steps", "2", "--json-output-file", "out.json"];
    let usual = [("TEMPERATURE", "0"), ("OVERRIDE_MAX_OUTPUT_TOKEN", "40")];
    output(scratch.holmes(&args).envs(usual).envs(variables.iter().copied())).assert(0, "");
    let report: Value = serde_json::from_str(&scratch.read("out.json")).unwrap();
    assert!(
        report["tool_calls"][0]["result"]["data"] == "root\n" && report["prompt_tokens"].as_u64() > Some(100),
        "{name}: {report}"
    );
    assert_eq!(json_lines(&scratch.read(AUDIT_LOG))[0]["rule"], "whoami");
}

#[test]
fn llama_server_makes_a_call_in_each_of_its_three_dialects() {
    let url = setting("VETSH_LIVE_MODEL");
    for name in ["openai/small", "openai/responses/small"] {
        assert_it_calls_a_tool(name, &[("OPENAI_API_BASE", &format!("{url}/v1"))]);
    }
    assert_it_calls_a_tool("anthropic/small", &[("ANTHROPIC_API_BASE", &url)]);
}

#[test]
fn ollama_makes_a_call_in_the_context_that_we_ask_for_and_drops_nothing_in_silence() {
    let scratch = Scratch::new();
    let log = File::create(scratch.work.join("log")).unwrap();
    let server = Daemon::start(|port| {
        let mut command = offline(&scratch, "ollama/bin/ollama");
        command.arg("serve").env("OLLAMA_HOST", format!("127.0.0.1:{port}")).stderr(log);
        command
    });
    let url = server.url();
    scratch
        .write("Modelfile", format!("FROM {}/model.gguf\n{}", setting("VETSH_LIVE_TOOLS"), include_str!("Modelfile")));
    output(offline(&scratch, "ollama/bin/ollama").args(["create", "small"]).env("OLLAMA_HOST", &url)).assert(0, "");
    assert_it_calls_a_tool("ollama_chat/small", &[("OLLAMA_API_BASE", &url), ("OVERRIDE_MAX_CONTENT_SIZE", "6144")]);

    // Each digit is a token, so this is twice as long as the context, while our estimate lets it through.
    let mut holmes = scratch.holmes(&["ask", &"7".repeat(12_000), "--model", "ollama/small"]);
    let ran = output(holmes.envs([
        ("OLLAMA_API_BASE", &*url),
        ("OVERRIDE_MAX_CONTENT_SIZE", "6144"),
        ("OVERRIDE_MAX_OUTPUT_TOKEN", "9"),
    ]));
    server.terminate();
    ran.assert(1, "the conversation does not fit the model");
    let log = scratch.read("log");
    assert!(log.contains("KvSize:6144") && !log.contains("truncating input"), "{log}");
}

/// Behind the proxy are the real model, and strict stand-ins, which refuse reasoning that has not come back whole.
#[test]
fn a_litellm_proxy_passes_on_a_real_call_and_signed_reasoning() {
    let script = |seen: &hosts::Seen| match seen.results.len() {
        step @ ..2 => run(&[&format!("echo {step}")]),
        _ => say(&format!("{} came back.", seen.thoughts)),
    };
    let [claude, gemini] = [Host::Anthropic, Host::Gemini].map(|host| hosts::start(host, usize::MAX, script));
    let entry = |alias, model, base: &str| json!({"model_name": alias, "litellm_params": {"model": model, "api_base": base, "api_key": KEY}});
    let list = [
        entry("small", "openai/small", &format!("{}/v1", setting("VETSH_LIVE_MODEL"))),
        entry("claude", "anthropic/claude-opus-4-7", &claude.url),
        entry("gemini", "gemini/gemini-3-pro-preview", &format!("{}/v1beta", gemini.url)),
    ];
    let scratch = Scratch::new();
    scratch
        .write("proxy.yaml", json!({"model_list": list, "general_settings": {"master_key": "sk-made-up"}}).to_string());
    let proxy = Daemon::start(|port| {
        let mut command = offline(&scratch, "litellm/bin/litellm");
        command.args([
            "--config",
            "proxy.yaml",
            "--host",
            "127.0.0.1",
            "--port",
            &port.to_string(),
            "--telemetry",
            "False",
        ]);
        command.stderr(std::process::Stdio::null());
        command
    });
    let variables = [("LITELLM_PROXY_API_BASE", &*proxy.url()), ("LITELLM_PROXY_API_KEY", "sk-made-up")];
    assert_it_calls_a_tool("litellm_proxy/small", &variables);
    for name in ["litellm_proxy/claude", "litellm_proxy/gemini"] {
        let ran =
            output(scratch.holmes(&["ask", "why", "--model", name]).envs(variables).env("REASONING_EFFORT", "low"));
        assert_eq!(ran.out, "2 came back.\n", "{name}: {ran:?}");
    }
}
