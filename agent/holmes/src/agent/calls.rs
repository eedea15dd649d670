//! Runs the calls of one step: at the same time, with a person asked in between where one is needed.

use std::time::Instant;

use serde_json::Value;
use vetsh_proxy::internal::{Answer, Consent};
use vetsh_tools::toolset::in_parallel;
use vetsh_tools::{Tool, ToolResult, bash};

use super::{Agent, Record};
use crate::conversation::{Call, Function, Message};
use crate::terminal::{Screen, is_interrupted};

const MAX_AT_ONCE: usize = 16;

/// What a bash command gets when the policy says `ask`. A `deny` is final whatever this is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BashAnswer {
    Ask,
    Allow,
    Deny,
}

impl Agent {
    fn tool(&self, name: &str) -> Option<&dyn Tool> {
        self.tools.iter().find(|tool| tool.definition().name == name).map(|tool| &**tool)
    }

    /// Takes calls that a small model wrote into its text, and gives each call an id of its own.
    pub(super) fn repair_calls(&self, message: &mut Message) {
        if message.tool_calls.is_empty() {
            message.tool_calls = calls_in_text(&message.content).unwrap_or_default();
            message.content.retain(|_| message.tool_calls.is_empty());
        }
        let mut used: Vec<_> =
            self.messages.iter().flat_map(|message| &message.tool_calls).map(|call| call.id.clone()).collect();
        for call in &mut message.tool_calls {
            if call.id.is_empty() || used.contains(&call.id) {
                call.id = (used.len()..)
                    .map(|number| format!("call_{number}"))
                    .find(|id| !used.contains(id))
                    .unwrap_or_default();
            }
            used.push(call.id.clone());
        }
    }

    /// The records are in the order of the calls.
    pub(super) fn run_calls(&self, calls: &[Call], screen: &mut Screen) -> Vec<Record> {
        let mut records = Vec::new();
        for batch in calls.chunks(MAX_AT_ONCE) {
            let mut jobs: Vec<_> =
                batch.iter().enumerate().map(|(index, call)| (index, call, self.first_consent(call, screen))).collect();
            let mut done = Vec::new();
            while !jobs.is_empty() {
                let results = in_parallel(&jobs, |(_, call, consent)| self.run_call(call, consent, screen));
                for ((index, call, consent), mut record) in std::mem::take(&mut jobs).into_iter().zip(results) {
                    let Some(question) = record.result.question.take() else {
                        done.push((index, record));
                        continue;
                    };
                    let is_preapproved = call.function.name == bash::NAME && self.bash_answer == BashAnswer::Allow;
                    let answer = if is_preapproved {
                        Some(Answer::Yes("--bash-always-allow".into()))
                    } else {
                        screen.ask(&question)
                    };
                    let earlier = if let Consent::Given { reasons, .. } = consent { reasons } else { Vec::new() };
                    let consent = match answer {
                        Some(Answer::Yes(by)) => Consent::Given { by, reasons: [earlier, question.reasons].concat() },
                        Some(Answer::No(note)) => Consent::Declined(note),
                        None => Consent::NobodyToAsk,
                    };
                    jobs.push((index, call, consent));
                }
            }
            done.sort_by_key(|(index, _)| *index);
            records.extend(done.into_iter().map(|(_, record)| record));
        }
        screen.results(&records);
        records
    }

    fn first_consent(&self, call: &Call, screen: &Screen) -> Consent {
        match Some(self.bash_answer).filter(|_| call.function.name == bash::NAME) {
            Some(BashAnswer::Allow) => Consent::NotAsked,
            Some(BashAnswer::Deny) => Consent::NobodyToAsk,
            _ if screen.can_ask() => Consent::NotAsked,
            _ => Consent::NobodyToAsk,
        }
    }

    fn run_call(&self, call: &Call, consent: &Consent, screen: &Screen) -> Record {
        let (Function { name, .. }, start) = (&call.function, Instant::now());
        let (tool, arguments) = (self.tool(name), call.function.parsed());
        let described = tool
            .zip(arguments.as_ref().ok().and_then(Value::as_object))
            .map(|(tool, arguments)| tool.describe(arguments));
        let description = self.toolbox.masker.mask(described.as_ref().unwrap_or(name));
        let _running = screen.running(&description);
        let result = match (tool, arguments) {
            _ if is_interrupted() => ToolResult::error("interrupted by the user"),
            (None, _) => ToolResult::error(format!("there is no tool `{name}`; call one of those that are defined")),
            (_, Err(error)) => {
                ToolResult::error(format!("nothing was run, as the arguments are not valid JSON: {error}"))
            }
            (Some(tool), Ok(arguments)) => self.toolbox.call(tool, &arguments, consent),
        };
        let toolset = tool.map(|tool| tool.definition().toolset.clone()).unwrap_or_default();
        Record { call: call.clone(), toolset, description, result, elapsed: start.elapsed() }
    }
}

/// Only a text that is nothing but calls counts, or one that tags them, so that an example in an answer is not run.
fn calls_in_text(text: &str) -> Option<Vec<Call>> {
    let tagged = text.split("<tool_call>").skip(1).map(|piece| piece.split("</tool_call>").next().unwrap_or_default());
    let bare = text.trim().trim_matches('`').trim_start_matches("json");
    let json = if text.contains("<tool_call>") { tagged.collect() } else { bare.to_owned() };
    let values: Vec<Value> = serde_json::Deserializer::from_str(&json).into_iter().collect::<Result<_, _>>().ok()?;
    let call = |value: &Value| {
        let value = value.get("function").filter(|inner| inner.is_object()).unwrap_or(value);
        let arguments = value.get("arguments").or(value.get("parameters"))?;
        let arguments = arguments.as_str().map_or_else(|| arguments.to_string(), str::to_owned);
        Some(Call {
            id: String::new(),
            function: Function { name: value["name"].as_str()?.to_owned(), arguments },
            signatures: None,
        })
    };
    values
        .iter()
        .flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
        .map(call)
        .collect()
}
