//! The loop: ask the model, run the tools that it calls, and go round until it answers.

mod calls;
mod context;
mod prompt;
mod results;
mod turn;

use std::sync::Arc;

use anyhow::Result;
pub use calls::BashAnswer;
pub use prompt::system_prompt;
use results::Results;
pub use turn::{Record, Turn};
use vetsh_tools::{Definition, Status, Tool};

use crate::conversation::{Message, Role};
use crate::model::{Model, Reply, TooLong};
use crate::terminal::{Interrupted, Screen, is_interrupted};
use crate::toolbox::Toolbox;

/// How often one call may fail in a turn before the model is told to stop.
const MAX_FAILURES: usize = 3;
const WRAP_UP: &str =
    "No more tools can be called. Answer now from what you have found, and say what is still unchecked.";

pub struct Agent {
    pub model: Model,
    pub toolbox: Toolbox,
    /// The system prompt is the first. All are masked.
    pub messages: Vec<Message>,
    pub max_steps: u32,
    pub bash_answer: BashAnswer,
    tools: Vec<Arc<dyn Tool>>,
    /// Masked, as `{{ env.NAME }}` can put a secret in one.
    definitions: Vec<Definition>,
    results: Arc<Results>,
}

impl Agent {
    pub fn new(model: Model, toolbox: Toolbox, system: &str, max_steps: u32) -> Self {
        let results = Arc::new(Results::new(context::result_bytes(model.choice.window)));
        let tools: Vec<_> = toolbox.tools().into_iter().chain([results.clone() as Arc<dyn Tool>]).collect();
        let mut definitions: Vec<_> = tools.iter().map(|tool| tool.definition().clone()).collect();
        for definition in &mut definitions {
            definition.description = toolbox.masker.mask(&definition.description);
            toolbox.mask_json(&mut definition.parameters);
        }
        let messages = vec![Message::new(Role::System, toolbox.masker.mask(system))];
        Agent { model, toolbox, messages, max_steps, bash_answer: BashAnswer::Ask, tools, definitions, results }
    }

    /// Goes on from an earlier run, whose stored results are gone.
    pub fn resume(&mut self, messages: Vec<Message>) {
        let ids = messages.iter().flat_map(|message| message.content.split("stored as id ").skip(1));
        self.results
            .skip_ids(ids.filter_map(|rest| rest.split(';').next()?.parse::<u16>().ok()).max().unwrap_or(0).into());
        self.messages.splice(1.., messages);
    }

    /// Adds something that the user says. What is too long for the model is stored for it to page.
    pub fn tell(&mut self, attachments: &[String], text: &str) {
        let mask = |text: &str| self.toolbox.masker.mask(text);
        let parts = attachments.iter().map(|attachment| self.results.fit(&mask(attachment))).chain([mask(text)]);
        let content = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n");
        self.messages.push(Message::new(Role::User, content));
    }

    /// Works until the model has answered what it was last told.
    pub fn answer(&mut self, screen: &mut Screen) -> Result<Turn> {
        let mut turn = Turn::default();
        for step in 1.. {
            let is_stuck = turn.records.iter().any(|record| turn.failures_of(record) >= MAX_FAILURES);
            let is_last = step >= self.max_steps || is_stuck;
            if is_last && step > 1 {
                turn.incomplete = Some(if is_stuck {
                    "the model kept repeating a call that failed"
                } else {
                    "the limit on steps was reached"
                });
                self.messages.push(Message::new(Role::User, WRAP_UP));
            }
            let Reply { mut message, is_cut, .. } = self.next_reply(!is_last, screen, &mut turn)?;
            self.repair_calls(&mut message);
            if is_last && !std::mem::take(&mut message.tool_calls).is_empty() && message.content.trim().is_empty() {
                message.content = "The investigation ended before it reached an answer.".into();
            }
            anyhow::ensure!(
                !message.content.trim().is_empty() || !message.tool_calls.is_empty(),
                "the model gave an empty answer"
            );
            let calls = message.tool_calls.clone();
            self.remember(message);
            if calls.is_empty() {
                turn.answer = self.messages.last().map(|message| message.content.clone()).unwrap_or_default();
                turn.incomplete = turn.incomplete.or(is_cut.then_some("the model ran into its limit on output"));
                break;
            }
            for record in self.run_calls(&calls, screen) {
                let content = self.results.present(&record.result);
                let (tool_call_id, name) = (Some(record.call.id.clone()), Some(record.call.function.name.clone()));
                self.messages.push(Message { tool_call_id, name, ..Message::new(Role::Tool, content) });
                turn.records.push(record);
            }
            anyhow::ensure!(!is_interrupted(), Interrupted);
        }
        Ok(turn)
    }

    /// A model can repeat a secret that it should never have had.
    fn remember(&mut self, mut message: Message) {
        message.content = self.toolbox.masker.mask(&message.content);
        for function in message.tool_calls.iter_mut().map(|call| &mut call.function) {
            let mut arguments = function.parsed().unwrap_or_else(|_| function.arguments.clone().into());
            self.toolbox.mask_json(&mut arguments);
            function.arguments = arguments.to_string();
        }
        self.messages.push(message);
    }

    fn next_reply(&mut self, with_tools: bool, screen: &mut Screen, turn: &mut Turn) -> Result<Reply> {
        let mut shrinks = 2;
        loop {
            self.make_room(turn)?;
            let tools: Vec<_> = self.definitions.iter().filter(|_| with_tools).collect();
            let mut writer = screen.answer(&self.toolbox.masker);
            let reply = self.model.complete(&self.messages, &tools, &mut |text| writer.push(text));
            writer.finish();
            match reply {
                // The window is smaller than we were told.
                Err(error) if error.is::<TooLong>() && shrinks > 0 && self.messages.len() > 2 => {
                    shrinks -= 1;
                    self.model.choice.window = self.tokens().iter().map(|(_, tokens)| tokens).sum::<usize>() * 3 / 4;
                    self.results.lower_limit(context::result_bytes(self.model.choice.window));
                }
                reply => return reply.inspect(|reply| turn.usages.push(reply.usage)),
            }
        }
    }
}

impl Turn {
    fn failures_of(&self, record: &Record) -> usize {
        let has_failed = |other: &&Record| matches!(other.result.status, Status::Error | Status::ApprovalRequired);
        self.records.iter().filter(has_failed).filter(|other| other.call.function == record.call.function).count()
    }
}
