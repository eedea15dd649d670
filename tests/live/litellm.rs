//! Our requests beside those of the real `litellm` package, for the same entries of a model list.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::Regex;
use serde_json::{Value, json};

use crate::offline;
use crate::support::model::{KEY, Request, Server, Step, say};
use crate::support::{Scratch, feed, output};

const HEADERS: [&str; 7] =
    ["authorization", "api-key", "x-api-key", "x-goog-api-key", "anthropic-version", "anthropic-beta", "x-team"];

/// Entries of the kinds that HolmesGPT's docs give for each provider. An address is a path on the recording server.
fn entries(account: &str) -> Vec<Value> {
    let aws = |mut entry: Value| {
        let keys = json!({"aws_access_key_id": "id", "aws_secret_access_key": "made-up-secret", "aws_session_token": "made-up-token", "aws_region_name": "eu-west-1", "api_key": null});
        entry.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        entry
    };
    let vertex = |model, path| json!({"model": model, "api_base": path, "vertex_project": "p", "vertex_location": "us-east5", "vertex_credentials": account, "api_key": null});
    let thinking = json!({"type": "enabled", "budget_tokens": 5000});
    vec![
        json!({"model": "openai/gpt-4.1", "api_base": "/v1", "temperature": 0, "seed": 3, "extra_headers": {"x-team": "a"}}),
        json!({"model": "gpt-5", "api_base": "/v1", "temperature": 1, "reasoning_effort": "low"}),
        json!({"model": "gpt-5.4", "api_base": "/v1", "reasoning_effort": "high"}),
        json!({"model": "openai/qwen3-max", "api_base": "/v1", "extra_body": {"thinking": {"type": "disabled"}}}),
        json!({"model": "azure/gpt-4.1", "api_version": "2025-01-01-preview", "temperature": 0}),
        json!({"model": "azure/gpt5_series/prod", "api_version": "preview"}),
        json!({"model": "azure/responses/prod", "api_version": "2025-04-01-preview"}),
        json!({"model": "azure_ai/claude-sonnet-4-5"}),
        json!({"model": "anthropic/claude-sonnet-4-5", "temperature": 1, "thinking": thinking}),
        json!({"model": "anthropic/claude-opus-4-7", "reasoning_effort": "high", "stop": ["END"]}),
        json!({"model": "gemini/gemini-2.5-pro", "api_base": "/v1beta", "temperature": 0.5, "top_p": 0.9, "reasoning_effort": "low"}),
        json!({"model": "gemini/gemini-3-flash-preview", "api_base": "/v1beta", "reasoning_effort": "medium"}),
        vertex("vertex_ai/gemini-2.5-pro", "/v1/models/g"),
        vertex("vertex_ai/claude-sonnet-4-5@20250929", "/v1/models/c"),
        aws(
            json!({"model": "bedrock/eu.anthropic.claude-sonnet-4-5-20250929-v1:0", "temperature": 1, "thinking": thinking}),
        ),
        aws(json!({"model": "bedrock/eu.amazon.nova-pro-v1:0", "top_p": 0.9, "top_k": 3})),
        json!({"model": "ollama_chat/qwen3", "num_ctx": 16384, "temperature": 0, "keep_alive": "5m"}),
        json!({"model": "openrouter/anthropic/claude-sonnet-4.5", "api_base": "/api/v1", "provider": {"order": ["anthropic"]}}),
        json!({"model": "deepseek/deepseek-chat", "temperature": 0}),
        json!({"model": "groq/openai/gpt-oss-120b", "api_base": "/openai/v1", "reasoning_effort": "low"}),
        json!({"model": "mistral/mistral-medium-latest", "api_base": "/v1", "seed": 3}),
        json!({"model": "together_ai/Qwen/Qwen2.5-72B-Instruct-Turbo", "api_base": "/v1", "top_p": 0.9}),
        json!({"model": "hosted_vllm/Qwen/Qwen3-32B", "api_base": "/v1", "top_k": 20}),
        json!({"model": "litellm_proxy/house", "reasoning_effort": "low"}),
    ]
}

/// HolmesGPT always sets a limit on output.
fn at(server: &Server, entry: &Value) -> Value {
    let mut entry = entry.clone();
    entry["api_base"] = format!("{}{}", server.url, entry["api_base"].as_str().unwrap_or_default()).into();
    entry["max_tokens"] = 9000.into();
    entry.as_object_mut().unwrap().entry("api_key").or_insert(KEY.into());
    entry
}

/// Each value by its path. A tool's schema counts as one value.
fn flatten(path: String, value: &Value, all: &mut BTreeMap<String, String>) {
    let is_schema = value.get("properties").is_some();
    match value {
        Value::Object(fields) if !is_schema => {
            for (key, field) in fields {
                flatten(format!("{path}.{key}"), field, all);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                flatten(format!("{path}.{index}"), item, all);
            }
        }
        _ => {
            let mut value = value.clone();
            value.sort_all_objects();
            all.insert(path, value.as_f64().map_or(value.to_string(), |number| number.to_string()));
        }
    }
}

fn fields(request: &Request) -> BTreeMap<String, String> {
    let mut all = BTreeMap::from([("path".to_owned(), request.path().to_owned())]);
    for name in HEADERS {
        // A signature has the time in it, and botocore checks ours.
        all.extend(request.header(name).map(|value| (name.to_owned(), value.split(['/']).next().unwrap().to_owned())));
    }
    flatten("body".into(), &request.json, &mut all);
    if request.json["contents"].is_null() {
        return all;
    }
    // Google takes each name in two spellings, and a schema under two names.
    all.into_iter().map(|(key, value)| (key.replace("JsonSchema", "").replace('_', "").to_lowercase(), value)).collect()
}

#[test]
fn our_requests_differ_from_litellms_only_in_the_known_ways() {
    let scratch = Scratch::new();
    let openssl = |args: &[&str]| output(scratch.command("openssl").args(args)).out;
    let private_key = openssl(&["genpkey", "-algorithm", "RSA"]);
    scratch.write("key.pem", &private_key);
    let issuer =
        Server::answering(|_| Step::Raw(200, "", json!({"access_token": "of-google", "expires_in": 3600}).to_string()));
    let account = json!({"type": "service_account", "private_key": private_key, "client_email": "a@p.example", "token_uri": issuer.url});
    let recorder = Server::answering(|_| {
        Step::Raw(400, "", json!({"message": "recorded", "error": {"message": "recorded"}}).to_string())
    });

    let (mut ours, mut calls, mut signed, mut tools) = (Vec::new(), Vec::new(), Vec::new(), Value::Null);
    for entry in entries(&account.to_string()) {
        let model = Server::scripted([
            Step::Call(vec![["call00000".into(), "bash".into(), json!({"command": "echo a"}).to_string()]]),
            say("Done."),
        ]);
        scratch.write("../.holmes/model_list.yaml", json!({"it": at(&model, &entry)}).to_string());
        let ran = output(&mut scratch.holmes(&["ask", "why", "--json-output-file", "out.json"]));
        assert!(ran.status == 0 && !ran.err.contains("warning"), "{entry}: {ran:?}");
        let mut messages = serde_json::from_str::<Value>(&scratch.read("out.json")).unwrap()["messages"].take();
        messages[2] = json!({"role": "assistant", "content": null, "tool_calls": messages[2]["tool_calls"]});
        // The first request, and the one with a call and its result.
        for (request, length) in model.requests().into_iter().zip([2, 4]) {
            if tools.is_null() {
                tools = request.json["tools"].clone();
            }
            let mut call = at(&recorder, &entry);
            call["messages"] = messages.as_array().unwrap()[..length].into();
            call["tools"] = tools.clone();
            calls.push(call);
            if let Some(date) = request.header("x-amz-date") {
                let headers =
                    json!({"x-amz-date": date, "x-amz-security-token": request.header("x-amz-security-token")});
                let url = format!("{}{}", model.url, request.path());
                signed.push(json!({"url": url, "body": request.text, "headers": headers, "authorization": request.header("authorization")}));
            }
            ours.push((entry["model"].as_str().unwrap().to_owned(), request));
        }
    }
    let token_requests: Vec<_> = issuer.requests().into_iter().map(|request| request.text).collect();
    assert_eq!((signed.len(), token_requests.len()), (4, 2));
    let public_key = openssl(&["pkey", "-pubout", "-in", "key.pem"]);
    let given = json!({"calls": calls, "signed": signed, "token_requests": token_requests, "public_key": public_key});
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/live/litellm_calls.py");
    feed(offline(&scratch, "python/bin/python").arg(script), given.to_string().as_bytes()).assert(0, "");

    // LiteLLM asks Ollama about the model too.
    let theirs: Vec<_> = recorder.requests().into_iter().filter(|it| it.text.contains("You are Holmes")).collect();
    assert_eq!(theirs.len(), ours.len());
    let mut differences = BTreeSet::new();
    for ((name, ours), theirs) in ours.iter().zip(&theirs) {
        let (ours, theirs) = (fields(ours), fields(theirs));
        for key in ours.keys().chain(theirs.keys()).filter(|key| ours.get(*key) != theirs.get(*key)) {
            let [ours, theirs] = [&ours, &theirs].map(|side| side.get(key).map_or("-", String::as_str));
            differences.insert(format!("{name} {key}: {ours} | {theirs}"));
        }
    }
    let known =
        include_str!("litellm_differences.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let known: Vec<_> = known.map(|pattern| Regex::new(&format!("^(?:{pattern})$")).unwrap()).collect();
    let new = differences.iter().filter(|it| !known.iter().any(|pattern| pattern.is_match(it)));
    let gone = known.iter().filter(|pattern| !differences.iter().any(|it| pattern.is_match(it)));
    let unexplained: Vec<_> =
        new.map(|it| format!("{it:.220}")).chain(gone.map(|it| format!("no longer: {it}"))).collect();
    assert!(unexplained.is_empty(), "{}", unexplained.join("\n"));
}
