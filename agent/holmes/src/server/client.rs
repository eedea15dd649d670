//! The agent's frontend for one chat, which reports each step as an event.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use tokio::sync::mpsc::Sender;
use tokio_util::sync::CancellationToken;
use vetsh_proxy::mask::Masker;
use vetsh_tools::provider::runtime;

use crate::agent::{Agent, Frontend, Record};
use crate::conversation::ToolCall;
use crate::model::Completion;

/// A client that takes no event for this long counts as gone.
const STALL: Duration = Duration::from_secs(60);

pub struct Event {
    pub name: &'static str,
    pub data: Value,
}

pub struct Client {
    pub events: Sender<Event>,
    pub gone: CancellationToken,
    pub can_ask: bool,
}

impl Client {
    /// It waits for a slow client, so that results do not pile up in memory.
    pub fn send(&self, name: &'static str, data: Value) {
        if !self.gone.is_cancelled()
            && runtime().block_on(self.events.send_timeout(Event { name, data }, STALL)).is_err()
        {
            self.gone.cancel();
        }
    }
}

impl Frontend for Client {
    fn can_ask(&self) -> bool {
        self.can_ask
    }

    fn thinking(
        &mut self,
        masker: &Masker,
        request: impl FnOnce(&mut dyn FnMut(&str)) -> Result<Completion>,
    ) -> Result<Completion> {
        let reply = request(&mut |_| {})?;
        if !reply.message.tool_calls.is_empty() && !reply.message.content.trim().is_empty() {
            self.send(
                "ai_message",
                json!({"content": masker.mask(&reply.message.content), "reasoning": null, "metadata": {}}),
            );
        }
        self.send("token_count", json!({"metadata": {"usage": reply.usage}}));
        Ok(reply)
    }

    fn calling<T>(&self, call: &ToolCall, description: &str, work: impl FnOnce() -> T) -> T {
        self.send(
            "start_tool_calling",
            json!({"tool_name": call.function.name, "id": call.id, "description": description}),
        );
        work()
    }

    fn results(&mut self, agent: &Agent, records: &[Arc<Record>]) {
        for record in records {
            let mut data = record.json(agent);
            data["name"] = data["tool_name"].clone();
            data["role"] = "tool".into();
            self.send("tool_calling_result", data);
        }
    }
}
