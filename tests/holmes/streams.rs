//! The ways in which real servers split up, end and break a reply.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::hosts::{self, bedrock, chat, event_stream, events};
use crate::support::model::{KEY, Request, Server, Step, run, say};
use crate::support::{Ran, Scratch, output};

fn ask(name: &str, steps: impl IntoIterator<Item = Step>, variables: &[(&str, &str)]) -> (Ran, Vec<Request>) {
    let (scratch, server) = (Scratch::new(), Server::scripted(steps));
    scratch.write("../.holmes/config.yaml", json!({"model": name, "api_base": server.url, "api_key": KEY}).to_string());
    (output(scratch.holmes(&["ask", "why"]).envs(variables.iter().copied())), server.requests())
}

fn deltas(deltas: &[Value], finish_reason: &str) -> Step {
    event_stream(chat::chunks(deltas, finish_reason) + "data: [DONE]\n\n")
}

fn echo(word: &str) -> String {
    json!({"command": format!("echo {word}")}).to_string()
}

/// What is null is left out.
fn fragment(index: Option<u64>, id: Option<&str>, name: Option<&str>, arguments: impl Into<Value>) -> Value {
    let mut call = json!({"index": index, "id": id, "function": {"name": name, "arguments": arguments.into()}});
    call.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    json!({"tool_calls": [call]})
}

#[test]
fn each_call_runs_exactly_once_however_it_is_numbered() {
    let (a, b, bash) = (echo("a"), echo("b"), Some("bash"));
    let whole = |index, id, arguments: &str| fragment(index, id, bash, arguments);
    let rest = |index, id, arguments: &str| fragment(index, id, None, arguments);
    let (x, y) = (Some("x"), Some("y"));
    let cases = [
        (vec![whole(Some(1), x, &a)], "a"),
        (vec![whole(Some(4_000_000_000), x, &a)], "a"),
        (vec![whole(None, x, &a), whole(None, y, &b)], "ab"),
        (vec![whole(None, None, &a), whole(None, None, &b)], "ab"),
        (vec![whole(Some(0), x, &a), whole(Some(0), y, &b)], "ab"),
        (vec![whole(Some(0), x, &a), whole(Some(0), y, &a)], "aa"),
        (vec![whole(Some(0), x, &a), whole(Some(1), x, &b)], "ab"),
        (vec![whole(Some(0), x, &a), whole(Some(1), x, &a)], "a"),
        (vec![whole(Some(0), x, &a), whole(Some(0), x, &a.replace(':', ": "))], "a"),
        (vec![whole(Some(0), x, "{}"), whole(Some(0), x, &a)], "a"),
        (vec![whole(Some(0), None, &a), whole(Some(0), None, ""), rest(Some(0), None, &b)], "ab"),
        (
            vec![
                whole(Some(0), x, &a[..5]),
                whole(Some(1), y, &b[..5]),
                rest(Some(0), None, &a[5..]),
                rest(Some(1), None, &b[5..]),
            ],
            "ab",
        ),
        (vec![whole(None, x, &a[..5]), whole(None, y, &b[..5]), rest(None, x, &a[5..]), rest(None, y, &b[5..])], "ab"),
        (vec![whole(Some(0), x, &a[..5]), whole(Some(0), x, &a[5..]), whole(Some(0), x, "")], "a"),
        (vec![whole(Some(0), x, &a[..5]), rest(Some(0), y, &a[5..])], "a"),
        (vec![whole(Some(0), x, &a[..5]), rest(Some(1), None, &a[5..])], "a"),
        (vec![whole(Some(0), x, &a[..5]), rest(Some(0), Some(""), &a[5..]), whole(Some(0), x, &a)], "a"),
        (vec![whole(Some(0), x, "{}"), rest(Some(0), None, &a)], "a"),
        (vec![fragment(Some(0), x, bash, json!({"command": "echo a"}))], "a"),
    ];
    for (fragments, expected) in cases {
        let (ran, requests) = ask("openai/m", [deltas(&fragments, "tool_calls"), say("Done.")], &[]);
        let results = requests.get(1).unwrap_or_else(|| panic!("{ran:?}")).results();
        let got: String =
            results.iter().map(|result| if result.starts_with("Error") { "!" } else { result.trim() }).collect();
        assert_eq!(got, expected, "{fragments:?}");
    }
}

#[test]
fn a_stream_may_end_and_be_laid_out_in_any_of_the_usual_ways() {
    let whole = chat::chunks(&[json!({"content": "Whole."})], "stop");
    for text in [
        whole.clone(),
        format!("{whole}data: [DONE]"),
        format!("\u{feff}: hello\r\n\r\n{}", whole.replace('\n', "\r\n")),
        whole.replace("\n\n", "\n").replace("data: ", "data:"),
        whole.replace(",\"delta\"", ",\ndata: \"delta\""),
        chat::chunks(&[json!({"content": "Whole."})], "") + "data: [DONE]\n\n",
    ] {
        let (ran, requests) = ask("openai/m", [event_stream(text.clone())], &[]);
        assert_eq!((&*ran.out, &*ran.err, requests.len()), ("Whole.\n", "", 1), "{text}");
    }
    for (name, whole) in [
        (
            "claude-x",
            json!({"type": "message", "content": [{"type": "text", "text": "Whole."}], "stop_reason": "end_turn"}),
        ),
        ("gemini/m", json!([{"candidates": [{"content": {"parts": [{"text": "Whole."}]}, "finishReason": "STOP"}]}])),
        (
            "gpt-5.6",
            json!({"object": "response", "status": "completed", "output": [{"type": "message", "content": [{"text": "Whole."}]}]}),
        ),
    ] {
        assert_eq!(ask(name, [Step::Raw(200, "", format!("{whole:#}"))], &[]).0.out, "Whole.\n", "{name}");
    }
    ask("openai/m", [Step::Raw(200, "", "<html>Sign in</html>".into())], &[]).0.assert(1, "not from a model");
}

#[test]
fn reasoning_and_signatures_go_back_under_the_names_that_they_came_by() {
    let mut call = fragment(Some(0), Some("x"), Some("bash"), echo("a"));
    call["tool_calls"][0]["extra_content"] = json!({"google": {"thought_signature": "c2ln"}});
    let details = json!([{"type": "reasoning.encrypted", "data": "YQ", "index": 0}, {"type": "reasoning.encrypted", "data": "Yg", "index": 0}]);
    let first = [
        json!({"reasoning_content": "check "}),
        json!({"reasoning_content": "it", "reasoning_details": details}),
        call,
    ];
    let (_, requests) = ask("openai/m", [deltas(&first, "tool_calls"), say("Done.")], &[]);
    let sent = &requests[1].json["messages"][2];
    assert!(sent["reasoning_content"] == "check it" && sent["reasoning_details"] == details, "{sent}");
    assert_eq!(sent["tool_calls"][0]["extra_content"]["google"]["thought_signature"], "c2ln");
}

#[test]
fn a_call_whose_signature_is_gone_gets_googles_stand_in_for_one() {
    let (_, requests) = ask("openai/gemini-3-pro", [run(&["echo a"]), say("Done.")], &[]);
    let sent = &requests[1].json["messages"][2]["tool_calls"][0]["extra_content"];
    assert_eq!(sent["google"]["thought_signature"], "skip_thought_signature_validator");
}

#[test]
fn calls_and_reasoning_that_are_written_as_text_are_recognised() {
    let call = json!({"name": "bash", "arguments": {"command": "echo a"}});
    for text in [
        format!("<think>\nlook first\n</think>\n{call}"),
        format!("I will check.\n{call}"),
        format!("A draft: <tool_call>{}</tool_call>\n</think>\n{call}", call.to_string().replace("echo a", "echo b")),
        format!("[TOOL_CALLS][{call}]"),
        format!("[TOOL_CALLS]bash[ARGS]{}", echo("a")),
        format!("<|python_tag|>{call}"),
        format!("<function=bash>{}</function>", echo("a")),
        "<tool_call>\n<function=bash>\n<parameter=command>\necho a\n</parameter>\n</function>\n</tool_call>".into(),
    ] {
        let (ran, requests) = ask("openai/m", [say(&text), say("<think>\nthe resolver?\n</think>\n\nIt is DNS.")], &[]);
        assert_eq!((&*ran.out, requests[1].results()), ("It is DNS.\n", vec!["a\n"]), "{text}");
    }
    let (_, requests) = ask("openai/m", [say("<tool_call>{\"name\": \"bash\", </tool_call>"), say("Done.")], &[]);
    assert!(requests[1].results()[0].starts_with("Error: nothing was run"));
    for answer in [
        format!("Send this:\n```\n{call}\n```"),
        format!("The log has:\n```\n<tool_call>{call}</tool_call>\n```\nIt is DNS."),
        format!("The log has <tool_call>{call}</tool_call>, which I did not follow."),
        "Its spec is:\n{\"name\": \"web\", \"parameters\": {}}".into(),
    ] {
        assert_eq!(ask("openai/m", [say(&answer)], &[]).0.out.trim(), answer);
    }
}

/// A reply with this text that ends for this reason.
fn ending(name: &str, text: &str, reason: &str) -> Step {
    match name {
        "openai/m" => deltas(&[json!({"content": text, "reasoning_content": "hm"})], reason),
        "gpt-5.6" => event_stream(events(&[
            json!({"type": "response.output_text.delta", "output_index": 0, "delta": text}),
            json!({"type": "response.incomplete", "response": {"status": "incomplete", "incomplete_details": {"reason": reason}}}),
        ])),
        "claude-x" => event_stream(events(&[
            json!({"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": text}}),
            json!({"type": "message_delta", "delta": {"stop_reason": reason}}),
            json!({"type": "message_stop"}),
        ])),
        "gemini/m" => event_stream(events(&[
            json!({"candidates": [{"content": {"parts": [{"text": text}]}, "finishReason": reason}]}),
        ])),
        "bedrock/m" => bedrock::frames(&[
            ("contentBlockDelta", json!({"contentBlockIndex": 0, "delta": {"text": text}})),
            ("messageStop", json!({"stopReason": reason})),
        ]),
        _ => Step::Raw(200, "", json!({"message": {"content": text}, "done": true, "done_reason": reason}).to_string()),
    }
}

#[test]
fn a_cut_filtered_or_refused_answer_is_marked_with_its_cause() {
    for (name, reason, cause) in [
        ("openai/m", "length", "limit on output"),
        ("openai/m", "content_filter", "content filter"),
        ("openai/m", "something_new", "(something_new)"),
        ("gpt-5.6", "max_output_tokens", "limit on output"),
        ("gpt-5.6", "content_filter", "content filter"),
        ("claude-x", "refusal", "refused"),
        ("claude-x", "model_context_window_exceeded", "out of context"),
        ("gemini/m", "MAX_TOKENS", "limit on output"),
        ("gemini/m", "RECITATION", "(RECITATION)"),
        ("bedrock/m", "guardrail_intervened", "(guardrail_intervened)"),
        ("ollama/m", "length", "limit on output"),
    ] {
        let (ran, _) = ask(name, [ending(name, "The cause is", reason)], &[]);
        assert_eq!(ran.assert(0, "incomplete").assert(0, cause).out, "The cause is\n", "{name}");
        ask(name, [ending(name, "", reason)], &[]).0.assert(1, "incomplete").assert(1, cause);
    }
    let blocked = event_stream(events(&[json!({"promptFeedback": {"blockReason": "SAFETY"}})]));
    ask("gemini/m", [blocked], &[]).0.assert(1, "(SAFETY)");
    ask("openai/m", [deltas(&[json!({"refusal": "I cannot."})], "stop")], &[]).0.assert(0, "refused");
}

#[test]
fn a_call_that_was_cut_or_filtered_does_not_run() {
    let call = |arguments: &str| [fragment(Some(0), Some("x"), Some("bash"), arguments)];
    for arguments in ["", "{\"command\": \"echo a"] {
        let (ran, requests) = ask("openai/m", [deltas(&call(arguments), "length"), say("Done.")], &[]);
        ran.assert(0, "this step is incomplete");
        assert!(requests[1].results()[0].starts_with("Error: nothing was run"));
    }
    let (ran, _) = ask("openai/m", [deltas(&call(&echo("a")), "content_filter")], &[]);
    assert!(!ran.assert(1, "content filter").err.contains("echo"));
}

#[test]
fn an_error_in_the_middle_of_a_stream_is_tried_again_if_it_may_pass() {
    let event = |event: Value| event_stream(events(&[event]));
    let mut damaged = hosts::bedrock::stream(&hosts::Turn { text: "Half".into(), ..Default::default() }, "");
    if let Step::Stream(_, bytes) = &mut damaged {
        bytes[70] ^= 1;
    }
    for (name, broken) in [
        ("openai/m", event(json!({"error": {"type": "server_error", "message": "Sorry"}}))),
        ("openai/m", event(json!({"choices": [{"delta": {}, "error": {"code": 502, "message": "Upstream"}}]}))),
        ("openai/m", event_stream("data: {\"choices\": [{\"del\n\ndata: [DONE]\n\n".into())),
        (
            "gpt-5.6",
            event(
                json!({"type": "response.failed", "response": {"status": "failed", "error": {"code": "server_error"}}}),
            ),
        ),
        ("claude-x", event(json!({"type": "error", "error": {"type": "api_error", "message": "Internal"}}))),
        ("groq/m", event(json!({"error": {"type": "invalid_request_error", "code": "tool_use_failed"}}))),
        ("gemini/m", ending("gemini/m", "", "MALFORMED_FUNCTION_CALL")),
        ("bedrock/m", bedrock::frames(&[("modelStreamErrorException", json!({"message": "Try again"}))])),
        ("bedrock/m", damaged),
        (
            "ollama/m",
            Step::Raw(200, "", "{\"message\": {\"content\": \"Half\"}}\n{\"error\": \"runner stopped\"}\n".into()),
        ),
    ] {
        assert_eq!(ask(name, [broken, say("Whole.")], &[]).0.assert(0, "trying again").out, "Whole.\n", "{name}");
    }
    let (ran, requests) =
        ask("bedrock/m", [bedrock::frames(&[("validationException", json!({"message": "No such field"}))])], &[]);
    assert!(ran.assert(1, "No such field").out.is_empty() && requests.len() == 1);
}

#[test]
fn an_error_counts_though_damage_follows_it_in_the_same_chunk() {
    let error = events(&[json!({"error": {"type": "invalid_request_error", "message": "No such field"}})]);
    let (ran, requests) = ask("openai/m", [Step::Raw(200, "", error + "data: {\"cho\n\n"), say("Whole.")], &[]);
    assert!(ran.assert(1, "No such field").out.is_empty() && requests.len() == 1);
}

#[test]
fn throttling_is_never_taken_for_a_full_context() {
    let words = json!({"message": "Too many tokens, please wait before trying again."});
    let throttled = || Step::Raw(429, "retry-after: 0\r\n", words.to_string());
    let (ran, requests) = ask("bedrock/m", [run(&["echo a"])].into_iter().chain((0..5).map(|_| throttled())), &[]);
    assert!(!ran.assert(1, "429 Too Many Requests: Too many tokens").err.contains("OVERRIDE_MAX_CONTENT_SIZE"));
    assert_eq!(requests[1].text, requests[5].text);

    let steps = [run(&["echo a"]), bedrock::frames(&[("throttlingException", words)]), say("Done.")];
    assert!(!ask("bedrock/m", steps, &[]).0.assert(0, "trying again in 1.0 s").err.contains("context"));
    let delayed = json!([{"error": {"code": 429, "details": [{"retryDelay": "0.2s"}]}}]);
    ask("gemini/m", [Step::Raw(429, "", delayed.to_string()), say("Done.")], &[]).0.assert(0, "again in 0.2 s");
    let spent = json!({"error": {"code": "insufficient_quota", "message": "Check your plan"}});
    assert_eq!(ask("openai/m", [Step::Raw(429, "", spent.to_string())], &[]).1.len(), 1);
}

#[test]
fn every_reply_has_a_limit_of_size_and_time() {
    let text = |text: &str| events(&[json!({"choices": [{"delta": {"content": text}}]})]);
    let slowly = Duration::from_millis(20);
    for (status, piece, pause, seconds, said) in [
        (200, ": keep-alive\n\n".to_owned(), slowly, "0.3", "silent for 0.3 s"),
        (200, events(&[json!({"type": "ping"})]), slowly, "0.3", "silent for 0.3 s"),
        (200, text("a"), slowly, "0.5", "LLM_REQUEST_TIMEOUT"),
        (200, text(&"a".repeat(1 << 16)), Duration::ZERO, "600", "more than 4 MiB"),
        (200, "a".repeat(1 << 16), Duration::ZERO, "600", "larger than 8 MiB"),
        (200, format!(": {}\n", "a".repeat(1 << 16)), Duration::ZERO, "600", "larger than 64 MiB"),
        (400, "bad ".repeat(1 << 14), Duration::ZERO, "600", "bad bad […]"),
    ] {
        let steps = [0, 1].map(|_| Step::Endless(status, piece.clone(), pause));
        let (ran, _) = ask("openai/m", steps, &[("LLM_REQUEST_TIMEOUT", seconds)]);
        assert!(ran.assert(1, said).err.len() < 3000);
    }
}

#[test]
fn a_gateway_that_lacks_the_responses_api_gets_chat_completions() {
    let steps = [Step::Raw(404, "", "no such route".into()), run(&["echo a"]), say("Done.")];
    let (_, requests) = ask("gpt-5.6", steps, &[]);
    let paths: Vec<_> = requests.iter().map(Request::path).collect();
    assert_eq!(paths, ["/responses", "/chat/completions", "/chat/completions"]);
}

#[test]
fn blanks_before_a_whole_answer_do_not_count() {
    let answer = json!({"choices": [{"message": {"content": "Whole."}, "finish_reason": "stop"}]});
    let (ran, requests) = ask("openai/m", [Step::Raw(200, "", format!("\x0c\n{answer}"))], &[]);
    assert!(ran.status == 0 && ran.out.contains("Whole.") && requests.len() == 1, "{ran:?}");
}
