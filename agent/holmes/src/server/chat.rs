//! One request to `/api/chat`.

use anyhow::{Context, Result, ensure};
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::Sender;
use tokio_util::sync::CancellationToken;
use vetsh_proxy::consent::Consent;
use vetsh_toolset::Capability;

use super::Holmes;
use super::client::{Client, Event};
use super::history::History;
use crate::agent::{Agent, Record, Turn, system_prompt};
use crate::conversation::{Message, Role, ToolCall};
use crate::model::Model;
use crate::toolbox::introduction;

/// The events that end a chat.
pub const ANSWERED: &str = "ai_answer_end";
pub const PAUSED: &str = "approval_required";
pub const FAILED: &str = "error";
/// What HolmesGPT takes and we do not. To ignore them would answer another question.
const LACKING: [&str; 4] = ["images", "response_format", "frontend_tools", "frontend_tool_results"];
/// A step that goes on after an approval keeps a time in its prompt that is at most this old.
const OLDEST_TIME: SignedDuration = SignedDuration::from_hours(2);

#[derive(Deserialize)]
struct Request {
    ask: Option<String>,
    conversation_history: Option<Vec<Value>>,
    model: Option<String>,
    stream: Option<bool>,
    enable_tool_approval: Option<bool>,
    tool_decisions: Option<Vec<Decision>>,
    additional_system_prompt: Option<String>,
    exclude_mcp_categories: Option<Vec<Capability>>,
    instance_id: Option<Instances>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// By their names or ids.
#[derive(Deserialize)]
#[serde(untagged, expecting = "`instance_id` must be a name, or a list of names")]
enum Instances {
    One(String),
    Several(Vec<String>),
}

impl Request {
    fn instances(&self) -> &[String] {
        match &self.instance_id {
            Some(Instances::One(name)) if !name.is_empty() => std::slice::from_ref(name),
            Some(Instances::Several(names)) => names,
            _ => &[],
        }
    }
}

#[derive(Deserialize)]
struct Decision {
    tool_call_id: String,
    approved: bool,
    feedback: Option<String>,
}

pub struct Chat {
    pub is_streamed: bool,
    /// Those of its decisions, each with its expiry. They must be used up before it runs.
    pub tokens: Vec<(String, i64)>,
    request: Request,
    model: Model,
    messages: Vec<Message>,
    /// The calls that waited and are now decided.
    decided: Vec<(ToolCall, Consent)>,
    /// The time for the system prompt.
    now: Timestamp,
}

impl Chat {
    pub(super) fn read(body: &[u8], holmes: &Holmes) -> Result<Self> {
        let mut request: Request = serde_json::from_slice(body).context("the body is not a chat request")?;
        for key in LACKING {
            ensure!(
                request.others.get(key).is_none_or(|it| it.is_null() || *it == json!([])),
                "this holmes does not take `{key}`"
            );
        }
        for name in request.instances() {
            holmes.toolbox.targets.find(name).context("`instance_id`")?;
        }
        let is_wanted =
            |model: &&Model| request.model.as_ref().is_none_or(|name| name.is_empty() || *name == model.choice.alias);
        let model = holmes.models.iter().find(is_wanted).context("`model` is not one that /api/model lists")?.clone();
        let mut history = History::read(request.conversation_history.take().unwrap_or_default())?;
        let mut decided = Vec::new();
        let mut tokens = Vec::new();
        for Decision { tool_call_id: id, approved, feedback } in request.tool_decisions.take().unwrap_or_default() {
            let index = history.open.iter().position(|(call, _)| call.id == id);
            let index = index.with_context(|| format!("no call `{id}` waits in `conversation_history`"))?;
            let (call, token) = history.open.remove(index);
            let claims =
                holmes.signer.verify(&call, &token).with_context(|| format!("the call `{id}` cannot be decided"))?;
            tokens.push(claims.to_spend()?);
            let consent = if approved {
                Consent::Given { by: "a client of the chat API".into(), reasons: claims.reasons }
            } else {
                Consent::Declined(feedback.unwrap_or_default())
            };
            decided.push((call, consent));
        }
        history.close_calls();
        let History { messages, time, .. } = history;
        request.ask = request.ask.filter(|ask| !ask.trim().is_empty());
        ensure!(request.ask.is_some() || !decided.is_empty(), "`ask` is required, unless there are `tool_decisions`");
        // Claude's reasoning can go back only with the very prompt that it had.
        let now = Timestamp::now();
        let now = time.filter(|time| !decided.is_empty() && (now - OLDEST_TIME..=now).contains(time)).unwrap_or(now);
        Ok(Chat { is_streamed: request.stream == Some(true), tokens, request, model, messages, decided, now })
    }

    /// `place` is given up before the last event, so that a client that has its answer can ask again.
    pub(super) fn run(
        mut self,
        holmes: &Holmes,
        events: Sender<Event>,
        gone: CancellationToken,
        place: OwnedSemaphorePermit,
    ) {
        self.model.abandoned = gone.clone();
        let mut client = Client { events, gone, can_ask: self.request.enable_tool_approval == Some(true) };
        let Event { name, data } = self.investigate(holmes, &mut client).unwrap_or_else(|error| {
            let message = holmes.toolbox.masker.mask(&format!("{error:#}"));
            let data = json!({"description": message, "msg": message, "error_code": 1, "success": false});
            Event { name: FAILED, data }
        });
        drop(place);
        client.send(name, data);
    }

    /// With the request's instances attached, and nothing said yet.
    fn agent(&self, holmes: &Holmes) -> Result<Agent> {
        let mut additions = Vec::new();
        let mut attached = Vec::new();
        for name in self.request.instances() {
            let (instance, toolsets) = holmes.toolbox.targets.attach(name)?;
            additions.push(introduction(instance));
            for toolset in toolsets {
                attached.extend(toolset.tools.iter().cloned());
                additions.extend(toolset.error.iter().map(|why| format!("Its `{}` is left out: {why}", toolset.name)));
            }
        }
        additions.extend(self.request.additional_system_prompt.clone());
        let additions = Some(additions.join("\n\n")).filter(|text| !text.is_empty());
        let system = system_prompt(&holmes.toolbox, self.now, holmes.cluster.as_deref(), additions.as_deref());
        let excluded = self.request.exclude_mcp_categories.as_deref().unwrap_or_default();
        let mut agent = Agent::new(self.model.clone(), holmes.toolbox.clone(), excluded, &system, holmes.max_steps);
        agent.offer.add(attached, &holmes.toolbox);
        Ok(agent)
    }

    fn investigate(self, holmes: &Holmes, client: &mut Client) -> Result<Event> {
        let mut agent = self.agent(holmes)?;
        agent.resume(self.messages);
        let mut turn = Turn::default();
        agent.act(self.decided.clone(), &mut turn, client);
        if !turn.pending.is_empty() {
            return last_event(holmes, &agent, &turn);
        }

        if let Some(ask) = self.request.ask.as_deref().map(str::trim) {
            // Clients send their question again along with the decisions.
            let last = agent.messages.iter().rfind(|message| message.role == Role::User);
            let is_repeated = last.is_some_and(|last| last.content == holmes.toolbox.masker.mask(ask));
            if self.decided.is_empty() || !is_repeated {
                agent.tell(&[], ask);
            }
        }
        let mut done = Vec::new();
        for ((call, consent), record) in self.decided.iter().zip(&turn.records) {
            if matches!(consent, Consent::Given { .. }) {
                done.push(format!("`{}` ({})", call.id, json!(record.result.status)));
            }
        }
        match agent.go_on(turn, client) {
            Ok(turn) => last_event(holmes, &agent, &turn),
            Err(error) if done.is_empty() => Err(error),
            // A client that took the failure for the whole request's would have the same thing done again.
            Err(error) => {
                Err(error
                    .context(format!("the model failed after these approved calls had ended: {}", done.join(", "))))
            }
        }
    }
}

/// The answer, or the calls that wait, each with its token in the history.
fn last_event(holmes: &Holmes, agent: &Agent, turn: &Turn) -> Result<Event> {
    let mut all = turn.json(agent);
    let mut pending = Vec::new();
    let step = agent.messages.iter().rposition(|message| message.role == Role::Assistant).unwrap_or_default();
    for (index, call) in agent.messages[step].tool_calls.iter().enumerate() {
        let Some(record) = turn.pending.iter().find(|record| record.call.id == call.id) else { continue };
        let Record { description, result, .. } = &**record;
        let reasons = result.question.as_ref().map(|question| question.reasons.clone()).unwrap_or_default();
        pending.push(json!({
            "tool_call_id": call.id,
            "tool_name": call.function.name,
            "description": description,
            "params": call.function.parsed()?,
            "reasons": reasons,
        }));
        let marked = &mut all["messages"][step]["tool_calls"][index];
        marked["pending_approval"] = true.into();
        marked["approval_token"] = holmes.signer.issue(call, reasons)?.into();
    }
    let is_paused = !pending.is_empty();
    let mut data = json!({
        "analysis": if is_paused { &agent.messages[step].content } else { &turn.answer },
        "conversation_history": all["messages"],
        "tool_calls": [],
        "follow_up_actions": [],
        "requires_approval": is_paused,
        "pending_approvals": is_paused.then_some(pending),
        "metadata": all["metadata"],
    });
    // It can be large, so it is moved and not copied.
    data["tool_calls"] = all["tool_calls"].take();
    Ok(Event { name: if is_paused { PAUSED } else { ANSWERED }, data })
}
