use serde_json::{Value, json};

use crate::support::model::{KEY, Server, Step, run, say};
use crate::support::{Scratch, output};

#[test]
fn each_provider_is_reached_by_holmesgpts_names_and_variables() {
    let providers = [
        ("gpt-5.4", "OPENAI_API_KEY OPENAI_BASE_URL", "/chat/completions", "authorization: Bearer made"),
        ("anthropic/claude", "ANTHROPIC_API_KEY ANTHROPIC_API_BASE", "/v1/messages", "x-api-key: made"),
        (
            "azure/prod",
            "AZURE_API_KEY AZURE_API_BASE",
            "/openai/deployments/prod/chat/completions?api-version=2025",
            "api-key: made",
        ),
        (
            "gemini/flash",
            "GEMINI_API_KEY GEMINI_API_BASE",
            "/models/flash:streamGenerateContent?alt=sse",
            "x-goog-api-key: made",
        ),
        ("ollama_chat/qwen3:8b", "UNUSED OLLAMA_API_BASE", "/api/chat", ""),
        (
            "bedrock/a.b:0",
            "AWS_BEARER_TOKEN_BEDROCK AWS_BEDROCK_RUNTIME_ENDPOINT",
            "/model/a.b%3A0/converse-stream",
            "Bearer made",
        ),
        (
            "bedrock/a.b:0",
            "AWS_SECRET_ACCESS_KEY AWS_BEDROCK_RUNTIME_ENDPOINT",
            "/model/a.b%3A0/converse-stream",
            "/eu-west-1/bedrock/aws4_request",
        ),
    ];
    for (name, variables, path, header) in providers {
        let (scratch, model) =
            (Scratch::new(), Server::scripted([run(&["echo one$?", "echo two$?"]), run(&["id"]), say("The cause.")]));
        let mut holmes =
            scratch.holmes(&["ask", "why", "--model", name, "--max-steps", "3", "--json-output-file", "out.json"]);
        holmes.envs(variables.split(' ').zip([KEY, &model.url]));
        holmes.envs([("AZURE_API_VERSION", "2025"), ("AWS_ACCESS_KEY_ID", "id"), ("AWS_REGION_NAME", "eu-west-1")]);
        assert_eq!(output(&mut holmes).assert(0, "").out, "The cause.\n", "{name}");
        let [_, second, last] = &model.requests()[..] else { panic!("{name}") };
        assert!(
            second.head.starts_with(&format!("POST {path} ")) && second.head.contains(header),
            "{name}: {}",
            second.head
        );
        assert!(
            second.text.contains("one0") && second.text.contains("two0") && !last.text.contains("read_result"),
            "{name}: {}",
            last.text
        );
        let report: Value = serde_json::from_str(&scratch.read("out.json")).unwrap();
        assert_eq!(json!([report["prompt_tokens"], report["completion_tokens"]]), json!([300, 21]), "{name}");
    }
}

#[test]
fn with_no_model_three_lines_say_how_to_set_one() {
    let ran = output(&mut Scratch::new().holmes(&["ask", "why"]));
    assert_eq!(ran.assert(1, "ollama/").err.lines().count(), 3);
    output(&mut Scratch::new().holmes(&["ask", "why", "--model", "anthropic/x"])).assert(1, "set ANTHROPIC_API_KEY");
}

#[test]
fn the_model_list_is_read_and_only_what_is_configured_is_sent() {
    let (scratch, model) = (Scratch::new(), Server::scripted([say("a"), say("b")]));
    let entry = format!("model: openai/real, api_base: {}, api_key: '{{{{ env.K }}}}'", model.url);
    let tuned = "temperature: 0.5, seed: 3, input_cost_per_token: 0.01, custom_args: {max_context_size: 9000}";
    scratch.write("../.holmes/model_list.yaml", format!("plain: {{{entry}}}\ntuned: {{{entry}, {tuned}}}"));
    output(scratch.holmes(&["ask", "why"]).env("K", KEY)).assert(0, "");
    output(scratch.holmes(&["ask", "why", "--model", "tuned", "--log-costs"]).env("K", KEY))
        .assert(0, "100 tokens in, 7 out, $1.0000");
    let [plain, tuned] = &model.requests()[..] else { panic!() };
    let keys = |body: &Value| {
        body.as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(keys(&plain.json), "messages model stream stream_options tools");
    assert_eq!(keys(&tuned.json), "messages model seed stream stream_options temperature tools");
    assert!(plain.json["model"] == "real" && plain.head.contains(KEY));
}

#[test]
fn a_refusal_shows_the_providers_message_without_the_key_and_is_not_retried() {
    let body = json!({"error": {"message": format!("Incorrect key {KEY}")}}).to_string();
    let (scratch, model) = (Scratch::new(), Server::scripted([Step::Raw(401, "", body)]));
    let ran = output(model.holmes(&scratch, &["ask", "why", "--api-key", KEY]).env_remove("OPENAI_API_KEY"));
    ran.assert(1, "status 401 Unauthorized: Incorrect key [masked:api_key#");
    assert_eq!((&*ran.out, ran.err.lines().count(), model.requests().len()), ("", 1, 1));
}

#[test]
fn retry_after_is_honoured_and_a_stream_that_breaks_off_is_tried_again() {
    let broken = Step::Raw(200, "", "data: {\"choices\": [{\"delta\": {\"content\": \"Half\"}}]}\n\n".into());
    let (scratch, model) = (
        Scratch::new(),
        Server::scripted([Step::Raw(429, "retry-after: 2\r\n", String::new()), broken, say("Whole.")]),
    );
    assert_eq!(output(&mut model.holmes(&scratch, &["ask", "why"])).assert(0, "trying again in 2.0 s").out, "Whole.\n");
    assert!(model.requests()[1].at - model.requests()[0].at >= std::time::Duration::from_secs(2));
    let model = Server::scripted([Step::Raw(503, "retry-after: Fri, 01 Jan 2100 00:00:00 GMT\r\n", "later".into())]);
    output(&mut model.holmes(&scratch, &["ask", "why"])).assert(1, "status 503 Service Unavailable: later");
}

#[test]
fn a_server_that_cannot_stream_still_works() {
    let whole = json!({"choices": [{"message": {"role": "assistant", "content": "Whole."}, "finish_reason": "stop"}]});
    let model = Server::answering(move |_| Step::Raw(200, "", whole.to_string()));
    assert_eq!(output(&mut model.holmes(&Scratch::new(), &["ask", "why"])).assert(0, "").out, "Whole.\n");
}

#[test]
fn a_server_that_keeps_asking_for_a_retry_gets_four() {
    let model = Server::answering(|_| Step::Raw(429, "retry-after: 0\r\n", "busy".into()));
    output(&mut model.holmes(&Scratch::new(), &["ask", "why"])).assert(1, "status 429 Too Many Requests: busy");
    assert_eq!(model.requests().len(), 5);
}

#[test]
fn verbose_logs_each_step_with_no_secret_and_no_escape() {
    let scratch = Scratch::with_config("max_steps: 5");
    let ask = |more: &[&str]| {
        let model = Server::scripted([run(&[&format!("echo {KEY} '\u{1b}[31m\u{202e}\r\nforged'")]), say("Done.")]);
        output(model.holmes(&scratch, &["ask", "why"]).args(more))
    };
    let ran = ask(&["-v"]);
    for said in ["config.yaml", "toolset bash", "asking openai/scripted", "tokens_in=100", "called bash: echo [masked:"]
    {
        ran.assert(0, said);
    }
    assert!(
        !ran.err.contains(KEY) && !ran.err.contains(['\u{1b}', '\u{202e}', '\r']) && !ran.err.contains("\nforged"),
        "{:?}",
        ran.err
    );
    assert_eq!(ran.out, "Done.\n");
    assert!(!ask(&[]).err.contains("INFO"));
}
