//! Asks the person behind the client, by elicitation.
//!
//! Up to protocol 2025-11-25 the server sends a request of its own. From 2026-07-28 it returns the question, and the
//! client repeats its call with the answer.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use rmcp::model::{
    CallToolRequestParams, ElicitRequest, ElicitRequestParams, ElicitResult, ElicitationAction, InputRequest,
    InputRequiredResult, ProtocolVersion,
};
use serde::Deserialize;
use serde_json::json;
use vetsh_base::text::{one_line, visible};
use vetsh_proxy::consent::Consent;
use vetsh_proxy::prompt::Question;

use super::{Call, lock};

/// The name of the question, and of its one field.
const APPROVE: &str = "approve";
/// A client need not come back with an answer, so the oldest questions are forgotten.
const MOST_OPEN: usize = 256;

#[derive(Default)]
pub struct Approvals {
    /// The questions that a repeated call may answer, each once.
    open: Mutex<BTreeMap<u64, Question>>,
    asked: AtomicU64,
}

pub enum Step {
    Answered(Consent),
    Retry(InputRequiredResult),
}

impl Approvals {
    /// What has been said about the command when a call arrives. An answer counts only for the command and the
    /// directory that were shown.
    pub fn so_far(&self, command: &str, cwd: &str, request: &CallToolRequestParams, call: &Call) -> Consent {
        let elicitation = call.client_capabilities().and_then(|capabilities| capabilities.elicitation);
        if !elicitation.is_some_and(|elicitation| elicitation.supports_form()) {
            return Consent::NobodyToAsk;
        }
        let answered = || {
            let question = lock(&self.open).remove(&request.request_state.as_ref()?.parse().ok()?)?;
            let answer = ElicitResult::deserialize(request.input_responses.as_ref()?.get(APPROVE)?).ok()?;
            (question.command == command && question.cwd == cwd).then(|| consent(question, &answer, call))
        };
        answered().unwrap_or(Consent::NotAsked)
    }

    pub async fn ask(&self, question: Question, call: &Call) -> Result<Step> {
        let form = form(&question)?;
        if call.protocol_version().is_none_or(|version| version.as_str() < ProtocolVersion::V_2026_07_28.as_str()) {
            let answer = call.peer.create_elicitation(form).await;
            return Ok(Step::Answered(answer.map_or(Consent::NobodyToAsk, |answer| consent(question, &answer, call))));
        }
        let number = self.asked.fetch_add(1, Ordering::Relaxed);
        let mut open = lock(&self.open);
        open.insert(number, question);
        if open.len() > MOST_OPEN {
            open.pop_first();
        }
        let requests = [(APPROVE.to_owned(), InputRequest::Elicitation(ElicitRequest::new(form)))];
        Ok(Step::Retry(InputRequiredResult::new(Some(requests.into()), Some(number.to_string()))))
    }
}

/// It has a field to set, so that a client that accepts forms unseen approves nothing.
fn form(Question { command, cwd, reasons, .. }: &Question) -> Result<ElicitRequestParams> {
    // The bar keeps a line of the command from passing for a line of ours.
    let shown: String = visible(command).split('\n').map(|line| format!("    | {line}\n")).collect();
    let why: String = reasons.iter().map(|reason| format!("\nWhy: {}", one_line(reason))).collect();
    let field = json!({"type": "boolean", "title": "Run it, this once", "default": false});
    Ok(ElicitRequestParams::FormElicitationParams {
        meta: None,
        message: format!("This command needs approval, in {}\n\n{shown}{why}", one_line(cwd)),
        requested_schema: serde_json::from_value(
            json!({"type": "object", "properties": {APPROVE: field}, "required": [APPROVE]}),
        )?,
    })
}

fn consent(question: Question, answer: &ElicitResult, call: &Call) -> Consent {
    let is_set = answer.content.as_ref().is_some_and(|content| content[APPROVE] == true);
    if answer.action != ElicitationAction::Accept || !is_set {
        return Consent::Declined(String::new());
    }
    let client = call.client_info().map_or_else(|| "an MCP client".into(), |client| one_line(&client.name));
    Consent::Given { by: format!("the user of {client}"), reasons: question.reasons }
}
