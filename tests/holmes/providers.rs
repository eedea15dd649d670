//! Whole investigations against each provider's strict stand-in.

use serde_json::{Value, json};

use crate::interactive::PROMPT;
use crate::support::hosts::{self, Host, Seen};
use crate::support::model::{KEY, Server, Step, run, say};
use crate::support::terminal::Session;
use crate::support::{Scratch, output};

/// Puts the model in the list as `it`, at the stand-in's address.
pub fn list(scratch: &Scratch, host: Host, server: &Server, mut entry: Value) {
    let path = match host {
        Host::OpenAi | Host::Together | Host::Vllm => "/v1",
        Host::Gemini => "/v1beta",
        Host::OpenRouter => "/api/v1",
        Host::Groq => "/openai/v1",
        _ => "",
    };
    entry["api_base"] = format!("{}{path}", server.url).into();
    entry["api_key"] = KEY.into();
    if host == Host::Vertex {
        entry["vertex_project"] = "shop".into();
    }
    scratch.write("../.holmes/model_list.yaml", json!({"it": entry}).to_string());
}

/// Each step has two calls, whose commands and results are long enough to fill a small window. One needs approval.
fn twenty_steps() -> impl FnMut(&Seen) -> Step {
    let mut step = 0;
    move |seen| {
        if seen.tools.is_empty() {
            return say("The summary.");
        }
        let last = seen.results.last().map_or("", String::as_str);
        assert!(step == 0 || last.starts_with(&format!("step{step}\n")), "step {step} got {last:?}");
        step += 1;
        let first = match step {
            10 => "touch approved".to_owned(),
            _ => format!("note {step} {}", "word ".repeat(120)),
        };
        match step {
            ..=20 => run(&[&first, &format!("echo step{step}")]),
            _ => say(&format!("Finished with {} thoughts.", seen.thoughts.min(1))),
        }
    }
}

/// `is_signed` says whether the host's reasoning is still coming back at the end.
fn investigate(host: Host, entry: Value, is_signed: bool) {
    let scratch = Scratch::with_policy("allow: [note]");
    scratch.stand_in("note", "echo $1 >> ran; echo \"$@\"");
    let server = hosts::start(host, usize::MAX, twenty_steps());
    list(&scratch, host, &server, entry);
    let mut holmes = scratch.holmes(&["ask", "Why?", "--model", "it", "--json-output-file", "out.json"]);
    let session = Session::start(holmes.envs([("TERM", "xterm"), ("OVERRIDE_MAX_CONTENT_SIZE", "5000")]), "");
    let (status, screen) = session.answer("n] ", "y\n").answer(PROMPT, "/exit\r").finish();
    assert!(status == Some(0) && !screen.contains("trying again") && !screen.contains("warning"), "{screen}");

    let report: Value = serde_json::from_str(&scratch.read("out.json")).unwrap_or_else(|_| panic!("{screen}"));
    assert_eq!(report["result"], format!("Finished with {} thoughts.", u8::from(is_signed)));
    assert!(report["num_compactions"].as_u64() > Some(1) && report["messages"][1].to_string().contains("The summary."));
    assert_eq!(report["prompt_tokens"], 100 * report["num_llm_calls"].as_u64().unwrap());
    let once_each: String = (1..=20).filter(|step| *step != 10).map(|step| format!("{step}\n")).collect();
    assert!(scratch.read("ran") == once_each && scratch.has("approved"), "{}", scratch.read("ran"));
}

macro_rules! investigations {
    ($($test:ident: $host:ident, $entry:tt, $is_signed:literal;)*) => {$(
        #[test]
        fn $test() {
            investigate(Host::$host, json!($entry), $is_signed);
        }
    )*};
}

investigations! {
    openai_chat: OpenAi, {"model": "gpt-4.1", "temperature": 0}, false;
    openai_responses: OpenAi, {"model": "gpt-5.6"}, true;
    openai_with_an_effort: OpenAi, {"model": "openai/gpt-5.4", "reasoning_effort": "High", "max_tokens": 900}, true;
    azure_chat: Azure, {"model": "azure/prod", "max_tokens": 900}, false;
    azure_responses: Azure, {"model": "azure/responses/prod", "api_version": "2025-04-01-preview"}, true;
    azure_with_a_name_that_hides_the_model: Azure, {"model": "azure/opaque", "api_version": "v1"}, true;
    azure_ai: AzureAi, {"model": "azure_ai/Kimi-K2"}, true;
    azure_ai_claude: AzureAi, {"model": "azure_ai/claude-opus-5-5", "reasoning_effort": "high"}, true;
    anthropic: Anthropic, {"model": "claude-opus-5-5", "reasoning_effort": "high"}, true;
    anthropic_with_a_budget: Anthropic, {"model": "anthropic/claude-sonnet-4-5", "reasoning_effort": "low"}, false;
    gemini: Gemini, {"model": "gemini/gemini-3-pro-preview", "reasoning_effort": "low", "top_p": 0.9}, true;
    vertex_gemini: Vertex, {"model": "vertex_ai/gemini-2.5-pro", "reasoning_effort": "low"}, true;
    vertex_claude: Vertex, {"model": "vertex_ai/claude-opus-4-7@default", "reasoning_effort": "max"}, true;
    bedrock: Bedrock, {"model": "bedrock/us-west-2/us.anthropic.claude-opus-5-5", "reasoning_effort": "medium"}, true;
    ollama: Ollama, {"model": "ollama_chat/qwen3:8b"}, true;
    openrouter: OpenRouter, {"model": "openrouter/anthropic/claude-sonnet-4.5"}, true;
    deepseek: DeepSeek, {"model": "deepseek/deepseek-reasoner"}, true;
    groq: Groq, {"model": "groq/openai/gpt-oss-120b", "reasoning_effort": "low"}, true;
    mistral: Mistral, {"model": "mistral/magistral-medium", "seed": 3}, true;
    together: Together, {"model": "together_ai/Qwen/Qwen3-235B"}, true;
    vllm: Vllm, {"model": "hosted_vllm/Qwen/qwen3-max"}, true;
    litellm_proxy: LiteLlm, {"model": "litellm_proxy/house"}, true;
}

const EACH_DIALECT: [(Host, &str); 9] = [
    (Host::OpenAi, "gpt-4.1"),
    (Host::OpenAi, "gpt-5.6"),
    (Host::Anthropic, "claude-opus-5-5"),
    (Host::Gemini, "gemini/gemini-3-pro-preview"),
    (Host::Bedrock, "bedrock/anthropic.claude-opus-5-5"),
    (Host::Ollama, "ollama/qwen3"),
    (Host::DeepSeek, "deepseek/deepseek-reasoner"),
    (Host::LiteLlm, "litellm_proxy/house"),
    (Host::Mistral, "mistral/mistral-medium"),
];

#[test]
fn each_providers_words_for_a_full_context_are_understood() {
    for (host, name) in EACH_DIALECT {
        let scratch = Scratch::new();
        let server =
            hosts::start(host, 12_000, |seen| if seen.results.is_empty() { run(&["seq 2500"]) } else { say("Done.") });
        list(&scratch, host, &server, json!({"model": name}));
        let ran = output(&mut scratch.holmes(&["ask", "why", "--allowlist", "readonly"]));
        assert_eq!(ran.assert(0, "smaller than assumed").out, "Done.\n", "{name}");
    }
}

/// Each host is given the others' calls, with ids, names and arguments that it would not have made, and a last step.
#[test]
fn one_conversation_can_go_from_each_provider_to_the_next() {
    let scratch = Scratch::new();
    let odd = Step::Call(vec![["functions.bash:0".into(), "no such tool".into(), "{\"cut".into()]]);
    output(&mut Server::scripted([odd, say("First.")]).holmes(&scratch, &["ask", "why"])).assert(0, "");
    for (host, name) in EACH_DIALECT {
        let server =
            hosts::start(host, usize::MAX, |seen| if seen.tools.is_empty() { say("Done.") } else { run(&["echo a"]) });
        list(&scratch, host, &server, json!({"model": name, "reasoning_effort": "low", "parallel_tool_calls": true}));
        let ran = output(&mut scratch.holmes(&["ask", "--resume", "and now?", "--max-steps", "3"]));
        assert_eq!(ran.assert(0, "limit on steps").out, "Done.\n", "{name}");
    }
}

#[test]
fn thinking_with_a_budget_stays_on_though_claude_thinks_only_at_the_start_of_a_turn() {
    let scratch = Scratch::new();
    let server =
        hosts::start(
            Host::Anthropic,
            usize::MAX,
            |seen| if seen.results.len() < 3 { run(&["echo a"]) } else { say("Done.") },
        );
    list(&scratch, Host::Anthropic, &server, json!({"model": "claude-sonnet-4-5", "reasoning_effort": "low"}));
    output(&mut scratch.holmes(&["ask", "why"])).assert(0, "");
    assert_eq!(server.requests()[3].json["thinking"]["type"], "enabled");
}

#[test]
fn reasoning_is_neither_saved_nor_sent_back_if_it_or_its_message_holds_a_secret() {
    let said = |text: &str| hosts::Turn { thought: "Fine.".into(), text: text.into(), ..Default::default() };
    let thinking = hosts::Turn { thought: format!("The key is {KEY}."), ..said("Fine.") };
    for turn in [said(KEY), thinking] {
        let scratch = Scratch::new();
        let server = Server::scripted([hosts::claude::stream(&turn, "")]);
        list(&scratch, Host::Anthropic, &server, json!({"model": "claude-opus-5-5"}));
        output(&mut scratch.holmes(&["ask", "why", "--json-output-file", "out.json"])).assert(0, "");
        assert!(!scratch.read("out.json").contains(KEY) && !scratch.read("out.json").contains("thoughts"));
    }
}

/// Without this, the investigations above would prove nothing.
#[test]
fn the_stand_ins_refuse_what_their_providers_refuse() {
    let user = json!({"role": "user", "content": [{"type": "text", "text": "q"}]});
    let claude = |block: Value| json!({"model": "claude-opus-5-5", "max_tokens": 9, "messages": [user, {"role": "assistant", "content": [block]}, user]});
    let call =
        json!({"role": "assistant", "tool_calls": [{"id": "call_1", "function": {"name": "a", "arguments": "{}"}}]});
    let chat = json!({"model": "gpt-5.6", "stream": true, "messages": [user, call, {"role": "tool", "tool_call_id": "call_1"}], "tools": [{"function": {"name": "a", "parameters": {"type": "object"}}}]});
    let unsigned = json!({"contents": [{"role": "user", "parts": [{"text": "q"}]}, {"role": "model", "parts": [{"functionCall": {"name": "a"}}]}]});
    let gemini = "/v1beta/models/gemini-3-pro:streamGenerateContent?alt=sse";
    for (host, path, body, said) in [
        (Host::OpenAi, "/v1/chat/completions", chat.clone(), "use /v1/responses"),
        (Host::OpenAi, "/v1/responses", json!({"input": [{"type": "reasoning", "id": "rs_1"}]}), "not persisted"),
        (Host::DeepSeek, "/chat/completions", chat.clone(), "must be passed back"),
        (Host::Mistral, "/v1/chat/completions", chat, "length of 9"),
        (
            Host::Anthropic,
            "/v1/messages",
            claude(json!({"type": "thinking", "thinking": "a", "signature": "b"})),
            "Invalid `signature`",
        ),
        (Host::Anthropic, "/v1/messages", claude(json!({"type": "text", "text": "\n"})), "non-whitespace"),
        (Host::Gemini, gemini, unsigned, "thought_signature"),
        (Host::Gemini, gemini, json!({"top_p": 1}), "unknown field"),
        (
            Host::Bedrock,
            "/model/a/converse-stream",
            json!({"messages": [{"role": "user"}, {"role": "user"}]}),
            "must alternate",
        ),
        (Host::Ollama, "/api/chat", json!({"model": "a"}), "would be cut"),
    ] {
        let server = hosts::start(host, usize::MAX, |_| say("Taken."));
        let keys = ["authorization: Bearer", "x-api-key:", "x-goog-api-key:"].map(|name| format!("{name} {KEY}"));
        let headers = [&keys[0], &keys[1], &keys[2], "anthropic-version: 2023-06-01", "content-type: application/json"];
        let text = crate::support::service::request(&format!("POST {path}"), &headers, &body.to_string());
        let mut stream = std::net::TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        std::io::Write::write_all(&mut stream, text.as_bytes()).unwrap();
        let reply = crate::support::service::Reply::read(stream);
        assert!(reply.status == 400 && reply.body.contains(said), "{host:?}: {}", reply.body);
    }
}
