//! The conversation as one request sends it, with the reasoning that is still valid.
//!
//! Claude signs its reasoning together with the system prompt, the tools and every message before it, and refuses the
//! request if any of those has changed. So each such reply keeps a digest of the request that it answered, and its
//! reasoning goes back only while the messages before it still give that digest. Compaction, a new tool and a resumed
//! conversation therefore need no care of their own.

use aws_lc_rs::digest::{Context, SHA256};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde_json::{Map, Value};
use vetsh_toolset::Definition;

use crate::conversation::{Message, Part, Role, ToolCall};

pub struct Prompt<'p> {
    pub system: &'p str,
    pub said: Vec<Said<'p>>,
    pub tools: &'p [&'p Definition],
    /// The model and the API that it is for.
    pub origin: &'p str,
}

pub struct Said<'p> {
    pub message: &'p Message,
    /// Empty if the message has no thoughts, or none that are valid here.
    parts: &'p [Part],
}

/// One block of a message from the model, with the fields that its provider put on it.
pub enum Piece<'p> {
    Thought(&'p Value),
    Text(&'p str, Fields<'p>),
    Call(&'p ToolCall, Fields<'p>),
}

#[derive(Clone, Copy, Default)]
pub struct Fields<'p>(Option<&'p Map<String, Value>>);

impl<'p> Fields<'p> {
    pub fn get(self, key: &str) -> Option<&'p Value> {
        self.0?.get(key)
    }
}

struct Digest(Context);

impl Digest {
    fn new(system: &str, tools: &[&Definition]) -> Self {
        let mut digest = Digest(Context::new(&SHA256));
        digest.add_text(system);
        digest.add_text(&serde_json::to_string(tools).unwrap_or_default());
        digest
    }

    fn add_text(&mut self, text: &str) {
        self.0.update(&(text.len() as u64).to_be_bytes());
        self.0.update(text.as_bytes());
    }

    fn add(&mut self, said: &Said) {
        let Message { role, content, tool_calls, .. } = said.message;
        self.0.update(&[*role as u8, u8::from(said.parts.is_empty())]);
        self.add_text(content);
        for ToolCall { id, function } in tool_calls {
            for text in [id, &function.name, &function.arguments] {
                self.add_text(text);
            }
        }
    }

    fn text(&self) -> String {
        STANDARD_NO_PAD.encode(&self.0.clone().finish().as_ref()[..12])
    }
}

/// A call that waited for approval gets its result last, but some models can match results to calls only by their order.
fn in_order_of_calls(messages: &[Message]) -> Vec<&Message> {
    let mut all: Vec<_> = messages.iter().collect();
    for step in all.chunk_by_mut(|_, next| next.role == Role::Tool) {
        if let [first, results @ ..] = step {
            let place = |result: &&Message| {
                first.tool_calls.iter().position(|call| Some(&call.id) == result.tool_call_id.as_ref())
            };
            results.sort_by_cached_key(place);
        }
    }
    all
}

impl<'p> Prompt<'p> {
    pub fn new(messages: &'p [Message], tools: &'p [&'p Definition], origin: &'p str) -> Self {
        let system = messages[0].content.as_str();
        let is_bound = |message: &Message| message.thoughts.as_ref().is_some_and(|it| it.context.is_some());
        let mut digest = messages.iter().any(is_bound).then(|| Digest::new(system, tools));
        let mut all = Vec::with_capacity(messages.len());
        for message in in_order_of_calls(&messages[1..]) {
            let mut said = Said { message, parts: &[] };
            if let Some(thoughts) = &message.thoughts
                && thoughts.model == origin
                && (thoughts.context.is_none() || thoughts.context == digest.as_ref().map(Digest::text))
            {
                said.parts = &thoughts.parts;
            }
            if let Some(digest) = &mut digest {
                digest.add(&said);
            }
            all.push(said);
        }
        Prompt { system, said: all, tools, origin }
    }

    pub fn digest(&self) -> String {
        let mut digest = Digest::new(self.system, self.tools);
        for said in &self.said {
            digest.add(said);
        }
        digest.text()
    }

    /// All that go back with this request.
    pub fn thoughts(&self) -> impl Iterator<Item = &'p Value> {
        self.said.iter().flat_map(|said| said.parts).filter_map(|part| match part {
            Part::Thought(thought) => Some(thought),
            _ => None,
        })
    }

    /// Whether the request goes on from calls, and the first reply to the question has no reasoning to send back.
    pub fn lacks_opening_thought(&self) -> bool {
        let since_question = self.said.iter().rev().take_while(|said| said.message.role != Role::User);
        let first = since_question.filter(|said| said.is_models()).last();
        first.is_some_and(|said| !said.parts.iter().any(|part| matches!(part, Part::Thought(_))))
    }
}

impl<'p> Said<'p> {
    pub fn is_models(&self) -> bool {
        self.message.role == Role::Assistant
    }

    /// The blocks in the order in which they came. If text or calls have changed since, the thoughts come first.
    pub fn pieces(&self) -> Vec<Piece<'p>> {
        self.as_they_came().unwrap_or_else(|| {
            let mut pieces = Vec::new();
            for part in self.parts {
                if let Part::Thought(thought) = part {
                    pieces.push(Piece::Thought(thought));
                }
            }
            pieces.push(Piece::Text(&self.message.content, Fields::default()));
            let mut fields = self.parts.iter().filter_map(|part| match part {
                Part::Call { fields } => Some(fields),
                _ => None,
            });
            pieces.extend(self.message.tool_calls.iter().map(|call| Piece::Call(call, Fields(fields.next()))));
            pieces
        })
    }

    fn as_they_came(&self) -> Option<Vec<Piece<'p>>> {
        let mut rest = self.message.content.as_str();
        let mut calls = self.message.tool_calls.iter();
        let mut pieces = Vec::new();
        for part in self.parts {
            pieces.push(match part {
                Part::Thought(thought) => Piece::Thought(thought),
                Part::Text { length, fields } => {
                    let (text, later) = rest.split_at_checked(*length)?;
                    rest = later;
                    Piece::Text(text, Fields(Some(fields)))
                }
                Part::Call { fields } => Piece::Call(calls.next()?, Fields(Some(fields))),
            });
        }
        (rest.is_empty() && calls.next().is_none()).then_some(pieces)
    }
}
