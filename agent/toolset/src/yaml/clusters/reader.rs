//! How a built-in tool runs: as one command that the policy plans, judges and confines, as it does those of `bash`.
//!
//! So a template here may hold no substitution, variable or other syntax that only bash can run. What a pipeline would
//! do badly is done to the output afterwards, once it is masked.

use std::time::Duration;

use anyhow::{Context, Result};
use regex_lite::Regex;
use vetsh_base::text::count;
use vetsh_policy::internal::Node;
use vetsh_proxy::consent::Consent;
use vetsh_proxy::report::{Outcome, Report};
use vetsh_proxy::worker::{BuiltInCommand, Task, WorkerConfig};

use super::logs::LogQuery;
use crate::yaml::TIME_LIMIT;
use crate::{Arguments, MAX_OUTPUT, Status, ToolResult, unquoted};

/// More than a result may hold, since most of a log is filtered out.
const MAX_LOG_BYTES: u32 = 64 << 20;
const LOG_SECONDS: u64 = 60;

/// A tool's `output` key: what its command prints.
#[derive(Clone, Copy)]
enum Output {
    Text,
    /// What `grep` found. Its exit code is 1 if that is nothing.
    Matches,
    /// A yes, or a no with the exit code 1.
    Answer,
    /// A table, of which `filter_pattern` chooses rows.
    Rows,
    /// See [`LogQuery`].
    Logs,
}

pub struct Reader {
    tool: String,
    toolset: String,
    program: &'static str,
    output: Output,
    allow: Option<String>,
}

impl Reader {
    /// The keys that only a built-in tool has.
    pub const KEYS: [&str; 2] = ["output", "allow"];

    pub fn new(tool: &Node, toolset: &str, program: &'static str) -> Result<Self> {
        let outputs =
            [("matches", Output::Matches), ("answer", Output::Answer), ("rows", Output::Rows), ("logs", Output::Logs)];
        Ok(Reader {
            tool: tool.get("name").map(|name| name.text()).transpose()?.unwrap_or_default(),
            toolset: toolset.into(),
            program,
            output: tool.get("output").map(|node| node.choice(&outputs)).transpose()?.unwrap_or(Output::Text),
            allow: tool.get("allow").map(|node| node.text()).transpose()?,
        })
    }

    /// `command` fills the tool's template.
    pub fn call(
        &self,
        mut arguments: Arguments,
        command: &dyn Fn(&Arguments) -> Result<String>,
        needs_approval: Option<String>,
        runner: &WorkerConfig,
        consent: &Consent,
    ) -> Result<ToolResult> {
        let run = |arguments: &Arguments, time_limit, max_output| {
            let command = BuiltInCommand {
                text: command(arguments)?,
                tool: self.tool.clone(),
                toolset: self.toolset.clone(),
                program: self.program.into(),
                allow: self.allow.clone(),
                needs_approval,
            };
            runner.run(Task::BuiltIn(command), consent, time_limit, max_output)
        };
        match self.output {
            Output::Text => Ok(ToolResult::from_report(run(&arguments, TIME_LIMIT, MAX_OUTPUT))),
            Output::Matches | Output::Answer => {
                let mut report = run(&arguments, TIME_LIMIT, MAX_OUTPUT)?;
                let has_answered = matches!(self.output, Output::Matches) || !report.stdout.is_empty();
                if report.outcome == Outcome::Ran && report.exit_status == 1 && has_answered {
                    report.exit_status = 0;
                }
                Ok(ToolResult::from_report(Ok(report)))
            }
            Output::Rows => {
                let pattern = arguments.get("filter_pattern").map(unquoted).unwrap_or_default();
                let pattern = Regex::new(&pattern).context("`filter_pattern` is not a regular expression")?;
                let mut report = run(&arguments, TIME_LIMIT, MAX_OUTPUT)?;
                report.stdout = matching_rows(&report.stdout, &pattern);
                Ok(ToolResult::from_report(Ok(with_cut_told(report))))
            }
            Output::Logs => {
                let query = LogQuery::take(&mut arguments)?;
                let seconds = runner.variable("KUBERNETES_LOGS_TIMEOUT_SECONDS").and_then(|it| it.trim().parse().ok());
                let mut report = run(&arguments, Duration::from_secs(seconds.unwrap_or(LOG_SECONDS)), MAX_LOG_BYTES)?;
                let excerpt = query.select(&report.stdout);
                report.stdout = excerpt.text;
                let mut result = ToolResult::from_report(Ok(with_cut_told(report)));
                if result.status == Status::Success && excerpt.is_empty {
                    result.status = Status::NoData;
                    if excerpt.has_errors {
                        result.status = Status::Error;
                        result.error.get_or_insert_with(|| "no container's log could be read".into());
                    }
                }
                Ok(result)
            }
        }
    }
}

/// The header, the rows that match, and their number.
fn matching_rows(table: &str, pattern: &Regex) -> String {
    let mut lines = table.lines();
    let Some(header) = lines.next() else { return String::new() };
    let mut kept = format!("{header}\n");
    let (mut matched, mut total) = (0, 0);
    for row in lines {
        total += 1;
        if pattern.is_match(row) {
            matched += 1;
            kept.extend([row, "\n"]);
        }
    }
    kept + &format!("[{matched} of {}]\n", count(total, "row"))
}

/// A filter drops the line that marks a cut, so the message tells of it.
fn with_cut_told(mut report: Report) -> Report {
    if let Some(cut) = report.cuts.stdout.take() {
        if !report.message.is_empty() {
            report.message += "; ";
        }
        report.message += &format!(
            "the output was too long, so {} in its middle could not be searched or counted; ask for less",
            count(cut.lines, "line")
        );
    }
    report
}
