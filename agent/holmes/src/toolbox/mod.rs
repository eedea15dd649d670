//! The manager of all the tools of one run: the shell, YAML tools, providers and MCP servers.
//!
//! `load` makes the toolsets from the config. Every call of a tool then goes through [`Toolbox::call`], whether a model made
//! it or `holmes tool call` did.

mod load;

use std::sync::Arc;

use serde_json::Value;
use vetsh_base::text::say;
use vetsh_proxy::mask::Masker;
use vetsh_proxy::worker::{Consent, WorkerConfig};
use vetsh_toolset::{Capability, Gate, MAX_OUTPUT, Status, Tool, ToolResult};
use vetsh_toolset::{State, Toolset, in_parallel, keep_last_of_each_name};

/// A longer part of a structured result is broken into lines, which a model can page and filter.
const LINE_BYTES: usize = 1000;

pub struct Toolbox {
    pub toolsets: Vec<Toolset>,
    pub masker: Masker,
    worker: WorkerConfig,
}

/// JSON with no spaces, and a line for each part that is short enough.
fn in_lines(value: &Value, depth: usize) -> String {
    let whole = value.to_string();
    let inner = |value| in_lines(value, depth + 1);
    match value {
        _ if whole.len() <= LINE_BYTES || depth > 5 => whole,
        Value::Array(items) => format!("[\n{}]", items.iter().map(inner).collect::<Vec<_>>().join(",\n")),
        Value::Object(map) => {
            let entries = map.iter().map(|(key, value)| format!("{}:{}", Value::from(&**key), inner(value)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(",\n"))
        }
        _ => whole,
    }
}

impl Toolbox {
    pub fn enabled(&self) -> impl Iterator<Item = &Toolset> {
        self.toolsets.iter().filter(|toolset| toolset.status == State::Enabled)
    }

    pub fn warn_of_failures(&self) {
        for toolset in self.toolsets.iter().filter(|toolset| toolset.status == State::Failed) {
            say(format!("warning: the toolset `{}` is left out: {}", toolset.name, self.why(toolset)));
        }
    }

    /// Why a toolset is not enabled, and what to do about it.
    pub fn why(&self, toolset: &Toolset) -> String {
        let advice = toolset.installation_instructions.iter().filter(|_| toolset.status == State::Failed);
        let advice = advice.chain(toolset.docs_url.iter().filter(|_| toolset.status == State::Failed));
        self.masker.mask(&toolset.error.iter().chain(advice).map(|text| text.trim()).collect::<Vec<_>>().join("; "))
    }

    /// Marks each provider whose backend does not answer as failed.
    pub fn probe(&mut self) {
        let mut probed: Vec<_> = self.toolsets.iter_mut().filter(|toolset| toolset.probe.is_some()).collect();
        let problems = in_parallel(&probed, |toolset| {
            let (tool, arguments) = toolset.probe.as_ref()?;
            let result = tool.call(arguments.as_object()?, &Consent::NobodyToAsk);
            result.error.filter(|_| result.status == Status::Error)
        });
        for (toolset, problem) in probed.iter_mut().zip(problems) {
            if let Some(problem) = problem {
                toolset.stop(State::Failed, problem);
            }
        }
    }

    /// All but the MCP tools of these capabilities. Of two tools with one name, the later counts.
    pub fn tools(&self, excluded: &[Capability]) -> Vec<Arc<dyn Tool>> {
        let mut tools = Vec::new();
        for toolset in self.enabled() {
            let is_offered =
                |tool: &&Arc<dyn Tool>| !toolset.is_mcp || !excluded.contains(&tool.definition().capability);
            tools.extend(toolset.tools.iter().filter(is_offered).cloned());
        }
        keep_last_of_each_name(&mut tools);
        tools
    }

    /// Checks the arguments, calls the tool, and masks what comes back.
    pub fn call(&self, tool: &dyn Tool, arguments: &Value, consent: &Consent) -> ToolResult {
        let call = |arguments| vetsh_toolset::call(tool, &arguments, consent, &self.worker, &self.masker);
        let mut result = tool.check(arguments).map_or_else(ToolResult::error, call);
        if let Some(json) = &mut result.json {
            self.mask_json(json);
            let text = in_lines(json, 0);
            if text.len() > MAX_OUTPUT as usize {
                return ToolResult::error("the result is larger than 8 MiB; ask for less");
            }
            // Plain text from an MCP server reads better, and filters by line, without JSON around it.
            let plain = json.as_object().filter(|parts| parts.len() == 1).and_then(|parts| parts.get("text")?.as_str());
            result.data = Some(plain.map_or(text, str::to_owned));
        }
        // A worker has masked a command's output, with the same secrets.
        let unmasked = result.data.iter_mut().filter(|_| !matches!(tool.gate(), Gate::RunsCommands));
        for text in unmasked.chain(&mut result.error) {
            *text = self.masker.mask(text);
        }
        result
    }

    /// Masks each text in a JSON value.
    pub fn mask_json(&self, value: &mut Value) {
        self.masker.mask_json(value);
    }
}
