//! Names, addresses and settings, on their way from the model list to the request.

use serde_json::{Value, json};

use crate::support::model::{KEY, Request, Server, say};
use crate::support::{Ran, Scratch, output};

/// `BASE` in the entry stands for the server's address, which is also the default for `api_base`.
fn first_request(entry: &str, variables: &[(&str, &str)]) -> (Request, Ran) {
    let (scratch, server) = (Scratch::new(), Server::scripted([say("Done.")]));
    scratch.write("../.holmes/config.yaml", format!("api_base: {}\napi_key: {KEY}", server.url));
    scratch.write("../.holmes/model_list.yaml", format!("it: {{{}}}", entry.replace("BASE", &server.url)));
    let ran = output(scratch.holmes(&["ask", "why"]).envs(variables.iter().copied()));
    (server.requests().pop().unwrap_or_else(|| panic!("{entry}: {ran:?}")), ran)
}

#[test]
fn a_name_is_sent_as_it_was_written_to_the_right_address() {
    const DEPLOYMENT: &str = "/gw/openai/deployments/d/chat/completions?api-version=2024-10-21";
    for (entry, path, name) in [
        ("model: openai/qwen3-max", "/chat/completions", "qwen3-max"),
        (
            "model: openai/org/model-high, api_base: 'BASE/v1/chat/completions/'",
            "/v1/chat/completions",
            "org/model-high",
        ),
        ("model: gpt-5.1-codex-max", "/responses", "gpt-5.1-codex-max"),
        ("model: openai/responses/x", "/responses", "x"),
        ("model: gpt-5.4", "/chat/completions", "gpt-5.4"),
        ("model: gpt-5.4, reasoning_effort: low", "/responses", "gpt-5.4"),
        ("model: gpt-5.4, reasoning_effort: default", "/chat/completions", "gpt-5.4"),
        ("model: azure/gpt-41-mini, api_version: v1", "/openai/v1/chat/completions", "gpt-41-mini"),
        ("model: openai/gemini-2.5-pro", "/chat/completions", "gemini-2.5-pro"),
        ("model: mistral/mistral-medium", "/v1/chat/completions", "mistral-medium"),
        ("model: a/b, custom_llm_provider: groq", "/chat/completions", "a/b"),
        ("model: anthropic/c-low, api_base: 'BASE/v1/'", "/v1/messages", "c-low"),
        ("model: azure/d, api_base: 'BASE/gw/openai/deployments/d', api_version: 2024-10-21", DEPLOYMENT, "d"),
        (&format!("model: azure/d, api_base: 'BASE{DEPLOYMENT}'"), DEPLOYMENT, "d"),
        ("model: azure/gpt5_series/d, api_version: preview", "/openai/v1/chat/completions", "d"),
        ("model: azure/d, api_base: 'BASE/openai/v1/'", "/openai/v1/chat/completions", "d"),
        ("model: azure/d, base_model: gpt-5.6, api_version: 2024-10-21", "/openai/v1/responses", "d"),
        ("model: ollama/qwen3:8b, api_base: 'BASE/v1'", "/api/chat", "qwen3:8b"),
        ("model: bedrock/converse/us-west-2/a.b:0", "/model/a.b%3A0/converse-stream", ""),
        (
            "model: bedrock/claude, model_id: 'arn:aws:bedrock:eu-west-1:1:p/a'",
            "/model/arn%3Aaws%3Abedrock%3Aeu-west-1%3A1%3Ap%2Fa/converse-stream",
            "",
        ),
        (
            "model: vertex_ai/meta/llama, vertex_project: p",
            "/v1/projects/p/locations/us-central1/endpoints/openapi/chat/completions",
            "meta/llama",
        ),
    ] {
        let (request, ran) = first_request(entry, &[]);
        let sent = request.json["model"].as_str().unwrap_or_default();
        assert_eq!((request.path(), sent, &*ran.err), (path, name, ""), "{entry}");
    }
}

#[test]
fn each_setting_is_sent_in_its_providers_form() {
    let budget = "thinking: {type: enabled, budget_tokens: '8000'}";
    for (entry, place, value) in [
        ("model: openai/m, max_tokens: '2000'", "/max_tokens", json!(2000)),
        ("model: openai/m, extra_body: {thinking: {type: disabled}}", "/thinking/type", json!("disabled")),
        (
            "model: openai/m, chat_template_kwargs: {a: 1}, allowed_openai_params: [x]",
            "/chat_template_kwargs/a",
            json!(1),
        ),
        ("model: o3, max_tokens: 5", "/max_completion_tokens", json!(5)),
        ("model: azure/d, max_tokens: 5", "/max_completion_tokens", json!(5)),
        ("model: azure/d, max_tokens: 5, api_version: 2024-02-01", "/max_tokens", json!(5)),
        ("model: gpt-5.6, max_completion_tokens: 5, verbosity: low", "/max_output_tokens", json!(5)),
        ("model: claude-sonnet-4-5, stop: END", "/stop_sequences", json!(["END"])),
        ("model: claude-3-5-haiku-20241022", "/max_tokens", json!(8192)),
        ("model: claude-opus-4-7, reasoning_effort: xhigh", "/output_config/effort", json!("xhigh")),
        (
            &format!("model: bedrock/anthropic.claude-sonnet-4-20250514-v1:0, {budget}"),
            "/additionalModelRequestFields/thinking/budget_tokens",
            json!(8000),
        ),
        ("model: bedrock/anthropic.claude-opus-5", "/inferenceConfig/maxTokens", json!(25600)),
        ("model: bedrock/anthropic.claude-opus-5", "/messages/0/content/1/cachePoint/type", json!("default")),
        (
            "model: bedrock/claude, extra_headers: {anthropic-beta: 'a, b'}",
            "/additionalModelRequestFields/anthropic_beta",
            json!(["a", "b"]),
        ),
        (
            "model: bedrock/amazon.nova-pro-v1:0, top_k: 3",
            "/additionalModelRequestFields/inferenceConfig/topK",
            json!(3),
        ),
        (
            &format!("model: gemini/gemini-2.5-pro, {budget}"),
            "/generationConfig/thinkingConfig",
            json!({"thinkingBudget": 8000}),
        ),
        ("model: gemini/gemini-2.0-flash, top_p: 0.5", "/generationConfig", json!({"topP": 0.5})),
        ("model: ollama/m", "/options/num_ctx", json!(32768)),
        (
            "model: ollama_chat/m, num_ctx: 16384, max_tokens: 9",
            "/options",
            json!({"num_ctx": 16384, "num_predict": 9}),
        ),
        ("model: ollama/m, options: {num_ctx: 9000}", "/options/num_ctx", json!(9000)),
        ("model: ollama/m, custom_args: {max_context_size: '{{ env.N }}'}", "/options/num_ctx", json!(7000)),
        (&format!("model: openrouter/a/b, {budget}"), "/reasoning/max_tokens", json!(8000)),
        ("model: mistral/m, seed: os.environ/N", "/random_seed", json!(7000)),
    ] {
        let (request, ran) = first_request(entry, &[("N", "7000")]);
        assert_eq!((request.json.pointer(place), &*ran.err), (Some(&value), ""), "{entry}");
        assert!(!request.text.contains("extra_body") && !request.text.contains("allowed_openai_params"));
    }
    let (request, _) = first_request("model: azure/d, extra_headers: {X-Team-Id: 4711}", &[]);
    assert_eq!((request.header("x-team-id"), request.header("api-key")), (Some("4711"), Some(KEY)));
}

#[test]
fn a_setting_that_cannot_be_sent_gets_a_warning() {
    for (entry, key) in [
        ("model: o3, temperature: 0.2", "temperature"),
        ("model: gpt-4.1, reasoning_effort: low", "reasoning_effort"),
        ("model: gpt-5.6, seed: 1", "seed"),
        ("model: claude-opus-4-7, temperature: 0", "temperature"),
        ("model: claude-sonnet-4-5, presence_penalty: 1", "presence_penalty"),
        ("model: gemini/m, made_up: 1", "made_up"),
        ("model: groq/m, top_k: 1", "top_k"),
        ("model: openai/m, aws_role_name: r", "aws_role_name"),
        ("model: openai/m, rpm: 5", "rpm"),
        ("model: openai/m, weight: 5", "weight"),
        ("model: openai/m, tool_choice: required", "tool_choice"),
        ("model: openai/m, other_password: plum-orchard-77", "other_password"),
    ] {
        let (request, ran) = first_request(entry, &[]);
        ran.assert(0, &format!("warning: the model `it`: ignoring `{key}`"));
        assert!(!request.text.contains(&format!("\"{key}\"")), "{entry}");
    }
}

#[test]
fn holmesgpts_variables_are_defaults_for_the_list() {
    let variables = [("TEMPERATURE", "null"), ("REASONING_EFFORT", "High"), ("OVERRIDE_MAX_OUTPUT_TOKEN", "70")];
    let sent = |entry| {
        let body = first_request(entry, &variables).0.json;
        json!([body["temperature"], body["reasoning_effort"], body["max_tokens"]])
    };
    assert_eq!(sent("model: openai/m"), json!([null, "high", 70]));
    assert_eq!(sent("model: openai/m, reasoning_effort: null, max_tokens: 9"), json!([null, null, 9]));
    assert_eq!(
        first_request("model: ollama/m", &[("OVERRIDE_MAX_CONTENT_SIZE", "9000")]).0.json["options"]["num_ctx"],
        9000
    );
}

#[test]
fn a_setting_that_makes_no_sense_is_an_error_that_names_it() {
    for (entry, said) in [
        (json!({"model": "ollama/m", "max_tokens": "many"}), "`max_tokens`: this must be a whole number"),
        (json!({"model": "ollama/m", "reasoning_effort": "huge"}), "must be one of none"),
        (json!({"model": "ollama/m", "api_base": "localhost:11434"}), "must start with http"),
        (json!({"model": "bedrock/m", "aws_region_name": "example.com/"}), "not the name of a region"),
        (json!({"model": "vertex_ai/m", "vertex_credentials": "eyJ0eXBl"}), "neither JSON nor the path of a file"),
        (json!({"model": "cohere/m"}), "name the model openai/NAME and set `api_base`"),
        (json!({"model": "hosted_vllm/m"}), "set HOSTED_VLLM_API_BASE"),
    ] {
        let scratch = Scratch::new();
        scratch.write("../.holmes/model_list.yaml", Value::from_iter([("it", entry)]).to_string());
        output(&mut scratch.holmes(&["ask", "why"])).assert(1, "the model `it`").assert(1, said);
    }
}

#[test]
fn helm_values_hold_a_model_list() {
    let (scratch, server) = (Scratch::new(), Server::scripted([say("Done.")]));
    let entry = json!({"model": "openai/large", "api_base": server.url, "api_key": "envRef:K"});
    scratch.write("values.yaml", json!({"modelList": {"house": entry}}).to_string());
    assert_eq!(output(scratch.holmes(&["ask", "why", "--config", "values.yaml"]).env("K", KEY)).err, "");
    let request = &server.requests()[0];
    assert!(request.json["model"] == "large" && request.head.contains(KEY));
}
