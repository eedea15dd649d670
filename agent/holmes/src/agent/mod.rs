//! The loop: ask the model, run the tools that it calls, and go round until it answers.
//!
//! An [`Agent`] holds one conversation, and a [`Turn`] is all that came of one question in it. Each step of a turn is one
//! request, and then the calls that the model asked for. The agent never decides whether a call may run. If a tool
//! comes back with a question, the agent puts it to its [`Frontend`], and calls the tool again with the answer.
//!
//! Whatever enters the conversation is masked first, and saved by the [`Journal`]. `results` and `context` keep it within
//! the model's window, and `rut` ends a turn that goes round in circles.

mod calls;
mod context;
mod prompt;
mod results;
mod rut;
mod setup;
mod turn;

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
pub use calls::BashAnswer;
pub use prompt::{system_prompt, time_in};
use results::Results;
pub use setup::Setup;
pub use turn::{Record, Turn};
use vetsh_base::text::say;
use vetsh_proxy::mask::Masker;
use vetsh_proxy::prompt::{Answer, Question};
use vetsh_tools::interrupt::{Interrupted, is_interrupted};
use vetsh_toolset::{Capability, keep_last_of_each_name};

use crate::conversation::{Journal, Message, Role, ToolCall, WRAPPING_UP};
use crate::model::{Completion, Model, TooLong};
use crate::toolbox::{Offer, Toolbox};

/// How often one request is made again with less, when the provider says that it is too long.
const MAX_SHRINKS: u32 = 4;
const WRAP_UP: &str = "No more tools can be called for this question. Answer now from what you have found, and say what \
    is still unchecked.";

/// Whoever follows an investigation: the person at the terminal, or a client of the API. By default it shows nothing and
/// approves nothing.
pub trait Frontend: Sync {
    fn can_ask(&self) -> bool {
        false
    }

    /// With no answer from one who still can be asked, the question is put off, and with it the rest of the turn.
    fn ask(&mut self, _: &Question) -> Option<Answer> {
        None
    }

    /// Runs `request`, which hands over the model's text as it comes.
    fn thinking(
        &mut self,
        _: &Masker,
        request: impl FnOnce(&mut dyn FnMut(&str)) -> Result<Completion>,
    ) -> Result<Completion> {
        request(&mut |_| {})
    }

    /// Runs `work`, which is this call.
    fn calling<T>(&self, _: &ToolCall, _description: &str, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// The results of one step.
    fn results(&mut self, _: &Agent, _: &[Arc<Record>]) {}
}

pub struct Agent {
    pub model: Model,
    pub toolbox: Arc<Toolbox>,
    /// The system prompt is the first. All are masked.
    pub messages: Vec<Message>,
    pub max_steps: u32,
    pub bash_answer: BashAnswer,
    pub journal: Journal,
    pub offer: Offer,
    results: Arc<Results>,
}

impl Agent {
    /// `excluded` are capabilities whose MCP tools it does not get.
    pub fn new(model: Model, toolbox: Arc<Toolbox>, excluded: &[Capability], system: &str, max_steps: u32) -> Self {
        let results = Arc::new(Results::new(context::result_bytes(model.choice.window)));
        let mut tools = toolbox.tools(excluded);
        tools.push(results.clone());
        keep_last_of_each_name(&mut tools);
        Agent {
            offer: Offer::new(tools, &toolbox, context::definition_bytes(model.choice.window)),
            messages: vec![Message::new(Role::System, toolbox.masker.mask(system))],
            model,
            toolbox,
            max_steps,
            bash_answer: BashAnswer::Ask,
            journal: Journal::default(),
            results,
        }
    }

    /// Goes on from an earlier run, whose stored results are gone. The journal does not get these again.
    pub fn resume(&mut self, messages: Vec<Message>) {
        self.results.skip_ids(messages.iter().map(|message| message.content.as_str()));
        for message in messages {
            let message = self.admit(message);
            self.push(message);
        }
    }

    /// Starts a new conversation.
    pub fn clear(&mut self) {
        self.messages.truncate(1);
        self.offer.start_anew(&self.toolbox);
        self.journal.start_anew();
    }

    pub fn has_tool(&self, name: &str) -> bool {
        self.offer.tool(name).is_some()
    }

    /// Adds something that the user says. What is too long for the model is stored for it to page.
    pub fn tell(&mut self, attachments: &[String], text: &str) {
        self.tell_as(text, attachments, text);
    }

    /// `title` is what a report shows as the question.
    pub fn tell_as(&mut self, title: &str, attachments: &[String], text: &str) {
        let mut parts = Vec::new();
        for attachment in attachments {
            let mut part = self.toolbox.masker.mask(attachment);
            self.results.shorten(&mut part, None, None);
            parts.push(part);
        }
        parts.push(self.toolbox.masker.mask(text));
        parts.retain(|part| !part.is_empty());
        self.add(Message::new(Role::User, parts.join("\n\n")).known_as(self.toolbox.masker.mask(title)));
    }

    /// Works until the model has answered what it was last told, or a question is put off.
    pub fn answer(&mut self, frontend: &mut impl Frontend) -> Result<Turn> {
        self.go_on(Turn::default(), frontend)
    }

    pub fn go_on(&mut self, mut turn: Turn, frontend: &mut impl Frontend) -> Result<Turn> {
        for step in 1.. {
            let is_last = step >= self.max_steps || turn.incomplete.is_some();
            if is_last && step > 1 {
                turn.incomplete.get_or_insert("the limit on steps was reached".into());
                self.add(Message::new(Role::User, WRAP_UP).known_as(WRAPPING_UP.into()));
            }
            let Completion { mut message, incomplete, .. } = self.next_completion(!is_last, frontend, &mut turn)?;
            if is_last && !message.tool_calls.is_empty() {
                message.tool_calls.clear();
                if message.content.trim().is_empty() {
                    message.content = "The investigation ended before it reached an answer.".into();
                }
            }
            // The calls run as the model wrote them. Only the conversation has them masked.
            let calls = message.tool_calls.clone();
            if calls.is_empty() && message.content.trim().is_empty() {
                match incomplete {
                    Some(why) => bail!("the answer is incomplete, and has no text: {why}"),
                    None => bail!("the model gave an empty answer"),
                }
            }
            let message = self.admit(message);
            self.add(message);
            if calls.is_empty() {
                turn.answer = self.messages.last().map(|message| message.content.clone()).unwrap_or_default();
                turn.incomplete = match (turn.incomplete, incomplete) {
                    (Some(ours), Some(providers)) => Some(format!("{ours}, and {providers}")),
                    (ours, providers) => ours.or(providers),
                };
                break;
            }
            if let Some(why) = incomplete {
                say(format!("warning: this step is incomplete: {why}"));
            }
            let calls = calls.into_iter().map(|call| (call.clone(), self.first_consent(&call, frontend))).collect();
            self.act(calls, &mut turn, frontend);
            ensure!(!is_interrupted(), Interrupted);
            if !turn.pending.is_empty() {
                break;
            }
            turn.incomplete = turn.rut.end_step().map(str::to_owned);
        }
        Ok(turn)
    }

    fn add(&mut self, message: Message) {
        self.journal.add(&message);
        self.push(message);
    }

    fn push(&mut self, message: Message) {
        self.messages.push(message);
        self.offer.note_result(&self.messages, &self.toolbox);
    }

    /// Masks a message from the model or from an earlier run. A model can repeat a secret that it should never have had.
    fn admit(&mut self, mut message: Message) -> Message {
        let masker = &self.toolbox.masker;
        let content = masker.mask(&message.content);
        let mut has_changed = content != message.content;
        message.content = content;
        for call in &mut message.tool_calls {
            let given = call.function.parsed_or_text();
            let mut masked = given.clone();
            masker.mask_json(&mut masked);
            has_changed |= masked != given;
            call.function.arguments = masked.to_string();
            self.offer.note(call);
        }
        // Thoughts cannot be masked without breaking their signatures, so they stay whole or not at all.
        message.thoughts.take_if(|it| has_changed || it.readable().into_iter().any(|text| masker.mask(text) != text));
        message
    }

    fn next_completion(
        &mut self,
        with_tools: bool,
        frontend: &mut impl Frontend,
        turn: &mut Turn,
    ) -> Result<Completion> {
        for _ in 0..MAX_SHRINKS {
            match self.request(with_tools, frontend, turn) {
                Err(error) if error.is::<TooLong>() && self.messages.len() > 2 && self.shrink_window() => {}
                outcome => return outcome,
            }
        }
        self.request(with_tools, frontend, turn)
    }

    fn request(&mut self, with_tools: bool, frontend: &mut impl Frontend, turn: &mut Turn) -> Result<Completion> {
        self.make_room(turn)?;
        let tools = if with_tools { self.offer.definitions() } else { Vec::new() };
        let masker = &self.toolbox.masker;
        tracing::info!(
            messages = self.messages.len(),
            tools = tools.len(),
            "asking {}",
            masker.mask(&self.model.choice.name)
        );
        let completion = frontend.thinking(masker, |on_text| self.model.complete(&self.messages, &tools, on_text))?;
        let Completion { usage, message, .. } = &completion;
        tracing::info!(
            tokens_in = usage.prompt_tokens,
            tokens_out = usage.completion_tokens,
            calls = message.tool_calls.len(),
            "the model replied"
        );
        turn.usages.push(*usage);
        Ok(completion)
    }
}
