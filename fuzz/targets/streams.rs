//! A model's reply. The input's first byte picks the dialect, and the rest is the body. For Bedrock, each line of
//! `TYPE PAYLOAD` stands for a frame with the right checksums.

#![no_main]

// holmes's own files are compiled here, and find `stand_ins` under these names.
extern crate self as aws_lc_rs;
extern crate self as reqwest;
extern crate self as tokio;
extern crate self as vetsh_tools;

#[expect(dead_code, unused_imports, reason = "only messages are needed")]
#[path = "../../agent/holmes/src/conversation/mod.rs"]
mod conversation;
#[expect(dead_code, reason = "no request is sent")]
#[path = "../../agent/holmes/src/model"]
mod model {
    pub mod dialect;
    pub mod failure;
    pub mod family;
    pub mod prompt;
    pub mod providers;
    pub mod reply;
    mod settings;
    pub mod stream;
    mod written;
}
mod stand_ins;

use std::collections::HashSet;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use conversation::{Message, Role};
use fastrand::Rng;
use model::dialect::{Anthropic, Bedrock, Chat, Dialect, Framing, Gemini, Ollama, Responses, Target};
use model::family::Family;
use model::prompt::Prompt;
use model::reply::{Completion, Reply};
use serde_json::{Value, json};
use stand_ins::{Error, Response, StatusCode, Url, digest, provider, time};
use vetsh_toolset::Status;

const MODELS: [(&str, &dyn Dialect); 6] = [
    ("openai/gpt-4.1", &Chat),
    ("openai/gpt-5", &Responses),
    ("anthropic/claude-sonnet-4-5", &Anthropic),
    ("gemini/gemini-3-pro", &Gemini),
    ("ollama/qwen3", &Ollama),
    ("bedrock/anthropic.claude-sonnet-4-5", &Bedrock),
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((first, text)) = input.split_first() else { return };
    let (name, dialect) = MODELS[usize::from(*first) % MODELS.len()];
    let is_framed = dialect.framing() == Framing::Aws;
    let mut body = if is_framed { text.split(|byte| *byte == b'\n').flat_map(frame).collect() } else { text.to_vec() };
    let (whole, completion) = outcome(dialect, [&body[..]]);

    // Single bytes put a border everywhere. Longer chunks let the reader see past one.
    let mut rng = Rng::with_seed(input.iter().map(|byte| u64::from(*byte)).sum());
    let (before, after) = body.split_at(rng.usize(..=body.len()));
    for (found, _) in [outcome(dialect, body.chunks(1)), outcome(dialect, [before, after])] {
        assert_eq!(found, whole, "a border changed the result");
    }

    let Some(Completion { message, .. }) = completion else { return };
    let ids: HashSet<_> = message.tool_calls.iter().map(|call| &call.id).filter(|id| !id.is_empty()).collect();
    assert_eq!(ids.len(), message.tool_calls.len(), "a call has no id of its own");
    can_be_sent_back(name, dialect, message);
    if is_framed {
        let at = rng.usize(..body.len());
        body[at] ^= 1 << rng.u8(..8);
        assert!(outcome(dialect, [&body[..]]).1.is_none(), "a damaged frame was taken");
    }
});

fn question() -> Vec<Message> {
    vec![Message::new(Role::System, "s"), Message::new(Role::User, "q")]
}

/// All that a person or the agent gets to see, and the completion if there is one.
fn outcome<'b>(dialect: &dyn Dialect, chunks: impl IntoIterator<Item = &'b [u8]>) -> (Value, Option<Completion>) {
    let response = Response { chunks: chunks.into_iter().map(<[u8]>::to_vec).collect::<Vec<_>>().into_iter() };
    let mut shown = String::new();
    let mut show = |text: &str| shown += text;
    let mut reply = Reply::new(&mut show);
    let mut reading = Box::pin(model::stream::read(response, dialect, Duration::from_secs(60), &mut reply));
    let Poll::Ready(read) = reading.as_mut().poll(&mut Context::from_waker(Waker::noop())) else { unreachable!() };
    drop(reading);
    match read.and_then(|()| reply.finish(&Prompt::new(&question(), &[], "here"))) {
        Ok(done) => (json!([shown, done.message, done.usage, done.incomplete]), Some(done)),
        Err(failure) => (json!([shown, failure.kind as u8, failure.text()]), None),
    }
}

/// A reply that spoiled the next request would end the conversation for good, since it is saved.
fn can_be_sent_back(name: &str, dialect: &dyn Dialect, message: Message) {
    let results: Vec<_> = message.tool_calls.iter().map(|call| Message::result(call, Status::Success, "r")).collect();
    let messages = [question(), vec![message], results].concat();
    let (provider, model) = model::providers::of(name, None).unwrap();
    let target = Target { provider, model: model.into(), family: Family::of(model), window: 9000, betas: "".into() };
    let mut bytes = Vec::new();
    dialect.write(&Prompt::new(&messages, &[], "here"), &target, &mut json!({})).write(&mut bytes).unwrap();
    let is_json = serde_json::from_slice::<serde::de::IgnoredAny>(&bytes).is_ok();
    assert!(is_json, "the next request is not JSON: {}", bytes.escape_ascii());
}

/// A line with no blank gives the bytes of the frame's headers instead.
fn frame(line: &[u8]) -> Vec<u8> {
    let (headers, payload) = match line.iter().position(|byte| *byte == b' ') {
        Some(at) => ([b"\x0b:event-type\x07", &(at as u16).to_be_bytes()[..], &line[..at]].concat(), &line[at..]),
        None => (line.to_vec(), &b"{}"[..]),
    };
    let mut bytes = [16 + headers.len() + payload.len(), headers.len()].map(|it| (it as u32).to_be_bytes()).concat();
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    bytes.extend(headers.iter().chain(payload));
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    bytes
}
