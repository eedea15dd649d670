//! The manager of all the tools of one run: the shell, YAML tools, providers and MCP servers.
//!
//! `load` makes the toolsets from the config. Every call of a tool then goes through [`Toolbox::call`], whether a model made
//! it or `holmes tool call` did. `offer` picks the tools for one request, and `narrow` and `summarizer` make a result smaller.

mod entries;
mod lacking;
mod load;
pub mod narrow;
mod offer;
mod providers;
mod summarizer;

use std::sync::Arc;

pub use offer::Offer;
pub use providers::introduction;
use serde_json::Value;
use summarizer::Summarizer;
use vetsh_base::text::say;
use vetsh_proxy::consent::Consent;
use vetsh_proxy::mask::Masker;
use vetsh_proxy::worker::WorkerConfig;
use vetsh_tools::builtin::targets::Targets;
use vetsh_toolset::{
    Capability, Gate, MAX_OUTPUT, State, Status, Tool, ToolResult, Toolset, in_parallel, keep_last_of_each_name,
};

/// A longer part of a structured result is broken into lines, which a model can page and filter.
const LINE_BYTES: usize = 1000;

pub struct Toolbox {
    pub toolsets: Vec<Toolset>,
    pub masker: Masker,
    pub targets: Arc<Targets>,
    summarizer: Summarizer,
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
        let mut lacking = Vec::new();
        for toolset in self.toolsets.iter().filter(|toolset| toolset.status == State::Failed) {
            if toolset.is_lacking {
                lacking.push(format!("`{}`", toolset.name));
            } else {
                say(format!("warning: the toolset `{}` is left out: {}", toolset.name, self.why(toolset)));
            }
        }
        if !lacking.is_empty() {
            say(format!(
                "warning: this holmes lacks HolmesGPT's {}; {}, or set `enabled: false`",
                lacking.join(", "),
                lacking::INSTEAD
            ));
        }
    }

    /// Why a toolset is not enabled, and what to do about it.
    pub fn why(&self, toolset: &Toolset) -> String {
        let mut parts = vec![&toolset.error];
        if toolset.status == State::Failed {
            parts.extend([&toolset.installation_instructions, &toolset.docs_url]);
        }
        let parts: Vec<_> = parts.into_iter().flatten().map(|text| text.trim()).collect();
        self.masker.mask(&parts.join("; "))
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
        let arguments = match tool.check(arguments) {
            Ok(arguments) => arguments,
            Err(problem) => return ToolResult::error(self.masker.mask(&problem)),
        };
        let mut result = vetsh_toolset::call(tool, &arguments, consent, &self.worker, &self.masker);
        if let Some(json) = &mut result.json {
            self.masker.mask_json(json);
        }
        if let Some(json) = result.json.take_if(|_| tool.is_narrowed() && result.status == Status::Success) {
            result = narrow::apply(json, &arguments).map_or_else(ToolResult::error, ToolResult::json);
        }
        if let Some(json) = &result.json {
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
}
