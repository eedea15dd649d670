//! The way from a model's call of any tool to the decider.

use std::cell::Cell;

use serde_json::Value;
use vetsh_proxy::consent::Consent;
use vetsh_proxy::decide::ToolCall;
use vetsh_proxy::mask::Masker;
use vetsh_proxy::worker::WorkerConfig;

use crate::schema::Arguments;
use crate::tool::{Gate, Status, Tool, ToolResult};

/// Calls the tool if the policy, and a person where one is needed, let it be called.
pub fn call(
    tool: &dyn Tool,
    arguments: &Arguments,
    consent: &Consent,
    worker: &WorkerConfig,
    masker: &Masker,
) -> ToolResult {
    let definition = tool.definition();
    let gate = tool.gate_for(arguments);
    let needs_approval = match &gate {
        Gate::RunsCommands | Gate::Internal => return tool.call(arguments, consent),
        Gate::Reads | Gate::Refused(_) => None,
        Gate::Asks(why) => Some(format!("`{}` needs a person's approval, since {why}", definition.name)),
    };
    let result = Cell::new(None);
    let call = ToolCall {
        tool: &definition.name,
        toolset: &definition.toolset,
        text: &masker.mask(&format!("{} {}", definition.name, Value::from(arguments.clone()))),
        needs_approval: needs_approval.as_deref(),
        refusal: if let Gate::Refused(why) = &gate { Some(why) } else { None },
        perform: &|| {
            let performed = tool.call(arguments, consent);
            let has_succeeded = performed.status != Status::Error;
            result.set(Some(performed));
            has_succeeded
        },
    };
    match (worker.call(&call, consent), result.take()) {
        (Ok(report), Some(result)) if report.message.is_empty() => result,
        // It has run, but its end could not be recorded.
        (Ok(report), Some(result)) => ToolResult { status: Status::Error, error: Some(report.message), ..result },
        (report, _) => ToolResult::from_report(report),
    }
}
