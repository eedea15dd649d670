//! A reply as a dialect builds it from the events of a stream, and the message that it becomes.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::{Map, Value};

use super::failure::{Failure, Kind};
use super::prompt::Prompt;
use super::written::{self, Opening};
use crate::conversation::{Function, Message, Part, Role, Thoughts, ToolCall};

/// Eight times the longest output that any model allows itself.
const MAX_CONTENT_BYTES: usize = 4 << 20;
const MAX_BLOCKS: usize = 1000;

/// What the providers' reasons for stopping mean. They are compared in lower case.
const ENDINGS: [(Ending, &str); 6] = [
    (Ending::Whole, "stop end_turn tool_calls tool_use function_call stop_sequence completed eos eos_token"),
    (Ending::OutOfOutput, "length max_tokens max_output_tokens"),
    (Ending::OutOfContext, "model_context_window_exceeded model_length"),
    (
        Ending::Filtered,
        "content_filter content_filtered guardrail_intervened safety recitation language blocklist \
         prohibited_content spii model_armor sensitive",
    ),
    (Ending::Refused, "refusal"),
    (
        Ending::Broken,
        "error abort insufficient_system_resource malformed_function_call malformed_tool_use malformed_model_output \
         malformed_response unexpected_tool_call",
    ),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Whole,
    OutOfOutput,
    OutOfContext,
    Filtered,
    Refused,
    /// Another attempt may succeed.
    Broken,
    Unknown,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Usage {
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
    pub cached_tokens: u64,
    pub cache_creation_tokens: u64,
    pub reasoning_tokens: u64,
}

pub struct Completion {
    /// Each of its calls has an id that is new to the conversation.
    pub message: Message,
    pub usage: Usage,
    /// Why the model did not finish.
    pub incomplete: Option<String>,
}

pub enum Block {
    /// In the provider's own form.
    Thought(Value),
    Text(Text),
    Call(Call),
}

#[derive(Default)]
pub struct Text {
    pub text: String,
    /// What must go back with it.
    pub fields: Map<String, Value>,
}

#[derive(Default)]
pub struct Call {
    pub id: String,
    pub name: String,
    pub arguments: String,
    /// What must go back with it.
    pub fields: Map<String, Value>,
    /// The provider's number for it.
    pub index: Option<u64>,
}

pub struct Reply<'r> {
    pub blocks: Vec<Block>,
    pub usage: Usage,
    /// Its signatures hold only after the request that it answers.
    pub is_bound: bool,
    /// Where each of the provider's numbered blocks is in `blocks`.
    places: HashMap<u64, usize>,
    reason: Option<String>,
    bytes: usize,
    opening: Opening,
    on_text: &'r mut dyn FnMut(&str),
}

impl<'r> Reply<'r> {
    pub fn new(on_text: &'r mut dyn FnMut(&str)) -> Self {
        Reply {
            blocks: Vec::new(),
            usage: Usage::default(),
            is_bound: false,
            places: HashMap::new(),
            reason: None,
            bytes: 0,
            opening: Opening::default(),
            on_text,
        }
    }

    /// The block that the provider numbers so. If there is none of the same kind yet, `new` is added as that.
    pub fn block(&mut self, index: u64, new: Block) -> &mut Block {
        let is_alike = |place: &usize| std::mem::discriminant(&self.blocks[*place]) == std::mem::discriminant(&new);
        match self.places.get(&index).copied().filter(is_alike) {
            Some(place) => &mut self.blocks[place],
            None => self.start(index, new),
        }
    }

    pub fn start(&mut self, index: u64, block: Block) -> &mut Block {
        self.places.insert(index, self.blocks.len());
        self.blocks.push_mut(block)
    }

    pub fn started(&mut self, index: u64) -> Option<&mut Block> {
        self.blocks.get_mut(*self.places.get(&index)?)
    }

    /// Adds to the answer, in the block with this number, and shows it.
    pub fn say(&mut self, index: u64, text: &str) {
        if text.is_empty() {
            return;
        }
        self.bytes += text.len();
        let shown = self.opening.pass(text);
        if !shown.is_empty() {
            (self.on_text)(&shown);
        }
        if let Block::Text(block) = self.block(index, Block::Text(Text::default())) {
            block.text += text;
        }
    }

    /// Counts reasoning and arguments towards the limit on size.
    pub fn count(&mut self, text: &str) {
        self.bytes += text.len();
    }

    /// The first reason counts, since a stream ends in the same way whatever stopped it.
    pub fn end(&mut self, reason: &str) {
        if self.reason.is_none() && !reason.is_empty() {
            self.reason = Some(reason.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').take(40).collect());
        }
    }

    pub fn has_ended(&self) -> bool {
        self.reason.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn check_size(&self) -> Result<(), Failure> {
        if self.bytes > MAX_CONTENT_BYTES {
            return Err(Failure::new(Kind::Final, "the model has written more than 4 MiB in one reply"));
        }
        if self.blocks.len() > MAX_BLOCKS {
            return Err(Failure::new(Kind::Final, format!("the reply has more than {MAX_BLOCKS} calls and parts")));
        }
        Ok(())
    }

    pub fn finish(self, prompt: &Prompt) -> Result<Completion, Failure> {
        let reason = self.reason.ok_or_else(|| Failure::new(Kind::Passing, "the reply ended before the answer did"))?;
        let is_named = |(_, names): &&(Ending, &str)| names.split(' ').any(|name| name.eq_ignore_ascii_case(&reason));
        let ending = ENDINGS.iter().find(is_named).map_or(Ending::Unknown, |(ending, _)| *ending);
        let incomplete = match ending {
            Ending::Whole => None,
            Ending::OutOfOutput => Some("the model ran into its limit on output".into()),
            Ending::OutOfContext => Some("the model ran out of context".into()),
            Ending::Filtered => Some(format!("the provider's content filter stopped it ({reason})")),
            Ending::Refused => Some("the model refused to go on (refusal)".into()),
            Ending::Unknown => Some(format!("the provider stopped it ({reason})")),
            Ending::Broken => return Err(Failure::new(Kind::Passing, format!("the reply ended with {reason}"))),
        };
        let (mut message, mut parts) = assemble(self.blocks);
        if let Some((thought, answer)) = written::split_thought(&message.content) {
            parts.insert(0, Part::Thought(serde_json::json!({"think": thought})));
            message.content = answer.to_owned();
        }
        match ending {
            Ending::Filtered | Ending::Refused => message.tool_calls.clear(),
            Ending::Whole if message.tool_calls.is_empty() => written::take_calls(&mut message, prompt.tools),
            Ending::Whole => {}
            // A call that was cut before its arguments must not run as one that has none.
            _ => {
                if let Some(call) = message.tool_calls.last_mut().filter(|call| call.function.arguments.is_empty()) {
                    call.function.arguments = "{".into();
                }
            }
        }
        give_ids(&mut message, prompt);
        let is_needed = |part: &Part| match part {
            Part::Thought(_) => true,
            Part::Text { fields, .. } | Part::Call { fields } => !fields.is_empty(),
        };
        if parts.iter().any(is_needed) {
            let context = self.is_bound.then(|| prompt.digest());
            message.thoughts = Some(Thoughts { model: prompt.origin.to_owned(), context, parts });
        }
        Ok(Completion { message, usage: self.usage, incomplete })
    }
}

/// Whether two texts are the same arguments, however each is laid out.
pub fn are_equal(first: &str, second: &str) -> bool {
    let parsed = |text| serde_json::from_str::<Value>(text).ok();
    first == second || parsed(first).is_some_and(|first| Some(first) == parsed(second))
}

/// A call that a gateway has sent twice is kept once.
fn assemble(blocks: Vec<Block>) -> (Message, Vec<Part>) {
    let mut message = Message::new(Role::Assistant, "");
    let mut parts = Vec::new();
    for block in blocks {
        parts.push(match block {
            Block::Thought(thought) => Part::Thought(thought),
            Block::Text(Text { text, fields }) => {
                message.content += &text;
                Part::Text { length: text.len(), fields }
            }
            Block::Call(Call { id, name, arguments, fields, .. }) => {
                let is_copy = |earlier: &ToolCall| {
                    earlier.id == id
                        && earlier.function.name == name
                        && are_equal(&earlier.function.arguments, &arguments)
                };
                if !id.is_empty() && message.tool_calls.iter().any(is_copy) {
                    continue;
                }
                message.tool_calls.push(ToolCall { id, function: Function { name, arguments } });
                Part::Call { fields }
            }
        });
    }
    (message, parts)
}

/// Some servers give no ids, and some the same one each time. Ours have nine letters and digits, as Mistral's must.
fn give_ids(message: &mut Message, prompt: &Prompt) {
    if message.tool_calls.is_empty() {
        return;
    }
    let earlier = prompt.said.iter().flat_map(|said| &said.message.tool_calls);
    let mut used: HashSet<&str> = earlier.map(|call| call.id.as_str()).collect();
    let mut number = used.len();
    for call in &mut message.tool_calls {
        while call.id.is_empty() || used.contains(call.id.as_str()) {
            call.id = format!("call{number:05}");
            number += 1;
        }
        used.insert(&call.id);
    }
}
