//! Runs the calls of one step: at the same time, with a person asked in between where one is needed.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use serde_json::Value;
use vetsh_proxy::consent::Consent;
use vetsh_proxy::prompt::{Answer, Question};
use vetsh_tools::interrupt::is_interrupted;
use vetsh_toolset::{ToolResult, bash, in_parallel};

use super::{Agent, Frontend, Record, Turn};
use crate::conversation::{Message, ToolCall, result_text};

const MAX_AT_ONCE: usize = 16;

/// What a bash command gets when the policy says `ask`. A `deny` is final whatever this is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BashAnswer {
    Ask,
    Allow,
    Deny,
}

/// A call that has yet to run, or to run again with a person's answer.
struct Job<'j> {
    index: usize,
    call: &'j ToolCall,
    consent: Consent,
}

impl Agent {
    /// Runs calls, and adds their results to the turn and the conversation.
    pub fn act(&mut self, calls: Vec<(ToolCall, Consent)>, turn: &mut Turn, frontend: &mut impl Frontend) {
        let mut all = Vec::new();
        for batch in calls.chunks(MAX_AT_ONCE) {
            for record in self.run_calls(batch, frontend) {
                tracing::info!(
                    status = ?record.result.status,
                    milliseconds = record.elapsed.as_millis(),
                    "called {}: {}", self.toolbox.masker.mask(&record.call.function.name), record.description
                );
                let record = Arc::new(record);
                all.push(record.clone());
                if record.result.question.is_some() {
                    turn.pending.push(record);
                    continue;
                }
                let mut content = result_text(&record.result);
                if let Some(note) = turn.rut.note(&record.call, record.result.status, record.whole.hash) {
                    content = format!("{}\n{note}", content.trim_end());
                }
                let message = Message::result(&record.call, record.result.status, content);
                self.add(message.known_as(record.description.clone()));
                turn.records.push(record);
            }
        }
        frontend.results(self, &all);
    }

    /// The records are in the order of the calls. One whose question was put off still holds it.
    fn run_calls(&self, calls: &[(ToolCall, Consent)], frontend: &mut impl Frontend) -> Vec<Record> {
        let mut jobs = Vec::new();
        for (index, (call, consent)) in calls.iter().enumerate() {
            jobs.push(Job { index, call, consent: consent.clone() });
        }
        let mut done = BTreeMap::new();
        while !jobs.is_empty() {
            let records = in_parallel(&jobs, |job| self.run_call(job.call, &job.consent, frontend));
            for (Job { index, call, consent }, mut record) in std::mem::take(&mut jobs).into_iter().zip(records) {
                if let Some(question) = &mut record.result.question
                    && let Some(consent) = self.ask(call, question, consent, frontend)
                {
                    jobs.push(Job { index, call, consent });
                } else {
                    done.insert(index, record);
                }
            }
        }
        done.into_values().collect()
    }

    /// A yes also holds for the reasons that were agreed to earlier, which are added to the question.
    fn ask(
        &self,
        call: &ToolCall,
        question: &mut Question,
        earlier: Consent,
        frontend: &mut impl Frontend,
    ) -> Option<Consent> {
        let is_preapproved = call.function.name == bash::NAME && self.bash_answer == BashAnswer::Allow;
        let answer =
            if is_preapproved { Some(Answer::Yes("--bash-always-allow".into())) } else { frontend.ask(question) };
        if let Consent::Given { reasons, .. } = earlier {
            question.reasons.extend(reasons);
        }
        match answer {
            Some(Answer::Yes(by)) => Some(Consent::Given { by, reasons: question.reasons.clone() }),
            Some(Answer::Interrupted(signal)) => {
                // The prompt caught the signal so that this can be recorded. Then it takes its usual course.
                if let (Some(tool), Ok(arguments)) = (self.offer.tool(&call.function.name), call.function.parsed()) {
                    self.toolbox.call(tool, &arguments, &Consent::Interrupted);
                }
                vetsh_proxy::prompt::pass_on(signal);
                Some(Consent::Interrupted)
            }
            Some(Answer::No(note)) => Some(Consent::Declined(note)),
            // A call that is put off comes back from the history, and must not run with a placeholder in it.
            None if frontend.can_ask() && !self.holds_secret(call) => None,
            None => Some(Consent::NobodyToAsk),
        }
    }

    fn holds_secret(&self, call: &ToolCall) -> bool {
        let arguments = call.function.parsed().unwrap_or_default();
        let mut masked = arguments.clone();
        self.toolbox.masker.mask_json(&mut masked);
        masked != arguments
    }

    pub(super) fn first_consent(&self, call: &ToolCall, frontend: &impl Frontend) -> Consent {
        let is_bash = call.function.name == bash::NAME;
        match self.bash_answer {
            BashAnswer::Allow if is_bash => Consent::NotAsked,
            BashAnswer::Deny if is_bash => Consent::NeverAsk,
            _ if frontend.can_ask() => Consent::NotAsked,
            _ => Consent::NobodyToAsk,
        }
    }

    fn run_call(&self, call: &ToolCall, consent: &Consent, frontend: &impl Frontend) -> Record {
        let start = Instant::now();
        let name = &call.function.name;
        let tool = self.offer.tool(name);
        let arguments = call.function.parsed();
        let described = tool
            .zip(arguments.as_ref().ok().and_then(Value::as_object))
            .map(|(tool, arguments)| tool.describe(arguments));
        let description = self.toolbox.masker.mask(described.as_ref().unwrap_or(name));
        let mut result = frontend.calling(call, &description, || match (tool, arguments) {
            _ if is_interrupted() || self.model.abandoned.is_cancelled() => {
                ToolResult::error("interrupted by the user")
            }
            (None, _) => ToolResult::error(format!("there is no tool `{name}`; call one of those that are defined")),
            (_, Err(error)) => {
                ToolResult::error(format!("nothing was run, as the arguments are not valid JSON: {error}"))
            }
            (Some(tool), Ok(arguments)) => self.toolbox.call(tool, &arguments, consent),
        });
        let summary = self.toolbox.summary(name, &result, &self.model);
        // At once, so that the calls of one step do not each hold a long result until the last has ended.
        let whole = self.results.shorten_result(&mut result, summary);
        let toolset = tool.map(|tool| tool.definition().toolset.clone()).unwrap_or_default();
        Record { call: call.clone(), toolset, description, result, whole, elapsed: start.elapsed() }
    }
}
