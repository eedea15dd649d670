//! The two tools as a model sees them: their descriptions, arguments and results.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use rmcp::model::{CallToolRequestParams, CallToolResult, ContentBlock, Tool, ToolAnnotations, object};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use vetsh_proxy::report::{Outcome, Report};
use vetsh_proxy::worker::unknown_bash_argument;

pub const BASH: &str = "bash";
pub const CHECK: &str = "check";
/// Many clients stop waiting after a minute.
const DEFAULT_SECONDS: u32 = 30;

#[derive(Deserialize)]
pub struct Bash {
    pub command: String,
    timeout: Option<f64>,
}

#[derive(Deserialize)]
pub struct Check {
    pub command: String,
}

impl Bash {
    pub fn timeout(&self, most_seconds: u32) -> Result<Duration> {
        let seconds = self.timeout.unwrap_or(DEFAULT_SECONDS.into()).min(most_seconds.into());
        let timeout = Duration::try_from_secs_f64(seconds).ok().filter(|timeout| !timeout.is_zero());
        timeout.context("`timeout` must be a number of seconds above 0")
    }
}

pub fn list(most_seconds: u32) -> Vec<Tool> {
    let schema = |properties| object(json!({"type": "object", "properties": properties, "required": ["command"]}));
    let command = json!({"type": "string", "description": "A bash command"});
    let seconds = format!("Seconds; {} by default, and at most {most_seconds}", DEFAULT_SECONDS.min(most_seconds));
    let bash = Tool::new(
        BASH,
        "Runs a bash command if the policy allows it. Pipes, &&, and `for` over fixed words work; $(…), subshells and \
         sudo never run unasked. A command that the policy does not list needs a person's approval. A refusal says what \
         to do instead. Each call starts afresh in the same directory.",
        schema(json!({"command": command, "timeout": {"type": "integer", "description": seconds}})),
    );
    let check = Tool::new(
        CHECK,
        "Says whether the policy would allow a bash command, ask a person or deny it, and why. It runs nothing.",
        schema(json!({"command": command})),
    );
    vec![bash, check.with_annotations(ToolAnnotations::new().read_only(true).open_world(false))]
}

pub fn arguments<T: DeserializeOwned>(request: &CallToolRequestParams) -> Result<T> {
    let arguments = request.arguments.clone().unwrap_or_default();
    if let Some(problem) = unknown_bash_argument(&arguments) {
        bail!("bad arguments: {problem}");
    }
    serde_json::from_value(arguments.into()).context("bad arguments")
}

pub fn result(report: &Report) -> Result<CallToolResult> {
    let has_run = report.outcome == Outcome::Ran;
    let parts = [
        report.stdout.clone(),
        // A pipeline can fail at its start and still end with 0, so what it said is always passed on.
        if report.stderr.is_empty() { String::new() } else { format!("stderr: {}", report.stderr) },
        if has_run && report.exit_status != 0 { format!("exit status {}", report.exit_status) } else { String::new() },
        if report.message.is_empty() { String::new() } else { format!("vetsh: {}", report.message) },
    ];
    let text = parts.into_iter().filter(|part| !part.is_empty()).reduce(|all, part| {
        let gap = if all.ends_with('\n') { "" } else { "\n" };
        all + gap + &part
    });
    let mut result = CallToolResult::success(vec![ContentBlock::text(text.unwrap_or_else(|| "(no output)".into()))]);
    result.is_error = Some(!has_run || report.exit_status != 0 || report.failed_stage);
    result.structured_content = Some(serde_json::to_value(report)?);
    Ok(result)
}

pub fn failure(error: &anyhow::Error) -> CallToolResult {
    CallToolResult::error(vec![ContentBlock::text(format!("vetsh: {error:#}"))])
}
