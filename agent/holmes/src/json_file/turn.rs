//! The JSON that HolmesGPT writes for one question.

use serde_json::{Value, json};
use vetsh_toolset::ToolResult;

use crate::agent::{Agent, Record, Turn};
use crate::model::Usage;

impl Turn {
    pub fn json(&self, agent: &Agent) -> Value {
        let prompt = self.input_tokens();
        let completion = self.output_tokens();
        let choice = &agent.model.choice;
        let most = |part: fn(&Usage) -> u64| self.usages.iter().map(part).max();
        let finish_reason = if self.incomplete.is_some() { "length" } else { "stop" };
        let usage =
            json!({"prompt_tokens": prompt, "completion_tokens": completion, "total_tokens": prompt + completion});
        let tokens: serde_json::Map<_, _> =
            agent.tokens().parts().into_iter().map(|(part, tokens)| (part.to_owned(), tokens.into())).collect();
        let mut all = json!({
            "result": self.answer,
            "tool_calls": [],
            "messages": agent.messages,
            "num_llm_calls": self.usages.len(),
            "finish_reason": finish_reason,
            "unprocessed_result": null,
            "instructions": [],
            "metadata": {
                "usage": usage,
                "tokens": tokens,
                "costs": {"total_cost": self.cost(choice.prices)},
                "max_tokens": choice.window,
                "max_output_tokens": choice.max_output(),
                "finish_reason": finish_reason,
                "incomplete": self.incomplete,
            },
            "total_cost": self.cost(choice.prices),
            "total_tokens": prompt + completion,
            "prompt_tokens": prompt,
            "completion_tokens": completion,
            "cached_tokens": self.sum(|usage| usage.cached_tokens),
            "cache_creation_tokens": self.sum(|usage| usage.cache_creation_tokens),
            "reasoning_tokens": self.sum(|usage| usage.reasoning_tokens),
            "max_completion_tokens_per_call": most(|usage| usage.completion_tokens),
            "max_prompt_tokens_per_call": most(|usage| usage.prompt_tokens),
            "num_compactions": self.compactions,
        });
        all["tool_calls"] = self.records.iter().map(|record| record.json(agent)).collect();
        all
    }
}

impl Record {
    /// HolmesGPT's `invocation` is the rendered command, secrets and all. Ours is the line that the user saw.
    pub fn json(&self, agent: &Agent) -> Value {
        let ToolResult { status, error, return_code, .. } = &self.result;
        let toolset = agent.toolbox.toolsets.iter().find(|toolset| toolset.name == self.toolset);
        let mut all = json!({
            "tool_call_id": self.call.id,
            "tool_name": self.call.function.name,
            "toolset_name": self.toolset,
            "description": self.description,
            "size": self.whole.bytes,
            "result": {
                "schema_version": "robusta:v1.0.0",
                "status": status,
                "error": error,
                "return_code": return_code,
                "data": null,
                "images": null,
                "url": null,
                "invocation": self.description,
                "params": self.call.function.parsed().ok(),
                "icon_url": toolset.and_then(|toolset| toolset.icon_url.as_ref()),
                "elapsed_seconds": self.elapsed.as_secs_f64(),
            },
        });
        agent.toolbox.masker.mask_json(&mut all);
        // It is masked already.
        all["result"]["data"] = self.data().into();
        all
    }
}
