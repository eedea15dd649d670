//! What a call returns. Some clients show a model only the text, and some only the structured content, so each is whole.

use std::time::Duration;

use anyhow::Result;
use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::json;
use vetsh_base::text::one_line;
use vetsh_proxy::report::{Outcome, Report};

use super::outputs::Shown;
use super::tools::{POLL_JOB, STOP_JOB};

pub fn add_note(report: &mut Report, note: &str) {
    if !report.message.is_empty() {
        report.message += "; ";
    }
    report.message += note;
}

/// A command that has ended, or that never ran.
pub fn ended(report: Report, shown: Shown) -> Result<CallToolResult> {
    let report = Report { stdout: shown.stdout, stderr: shown.stderr, truncated: shown.is_cut, ..report };
    let has_run = report.outcome == Outcome::Ran;
    let mut text = output(&report.stdout, &report.stderr);
    if has_run && report.exit_status != 0 {
        add_line(&mut text, &format!("exit status {}", report.exit_status));
    }
    if !report.message.is_empty() {
        add_line(&mut text, &format!("vetsh: {}", report.message));
    }
    if let Some(cwd) = &report.cwd {
        add_line(&mut text, &format!("vetsh: the directory is now {}", one_line(cwd)));
    }
    let mut result = plain(if text.is_empty() { "(no output)".into() } else { text });
    result.is_error = Some(!has_run || report.exit_status != 0 || report.failed_stage);
    result.structured_content = Some(serde_json::to_value(report)?);
    Ok(result)
}

pub fn job_started(id: usize, time_limit: Duration) -> CallToolResult {
    let seconds = time_limit.as_secs_f64();
    let message = format!("job {id} has started, and may run for {seconds} s; use {POLL_JOB} and {STOP_JOB}");
    job_going_on(id, &Shown::default(), &message)
}

pub fn job_running(id: usize, shown: &Shown) -> CallToolResult {
    job_going_on(id, shown, &format!("job {id} is still running"))
}

/// `is_stop` says that the call was to end it, so that however it ended, the call has not failed.
pub fn job_ended(id: usize, mut report: Report, shown: Shown, is_stop: bool) -> Result<CallToolResult> {
    // As after `&`, a job's `cd` is its own.
    report.cwd = None;
    let how = if report.outcome == Outcome::Interrupted { "was stopped" } else { "has ended" };
    add_note(&mut report, &format!("job {id} {how}"));
    let mut result = ended(report, shown)?;
    if let Some(content) = &mut result.structured_content {
        content["job"] = json!(id);
        content["running"] = json!(false);
    }
    if is_stop {
        result.is_error = Some(false);
    }
    Ok(result)
}

/// The worker died, so there is no report, but what the command printed may say how far it came.
pub fn lost(error: &anyhow::Error, shown: &Shown) -> CallToolResult {
    let mut text = output(&shown.stdout, &shown.stderr);
    add_line(&mut text, &format!("vetsh: {error:#}"));
    CallToolResult::error(vec![ContentBlock::text(text)])
}

pub fn failure(error: &anyhow::Error) -> CallToolResult {
    lost(error, &Shown::default())
}

pub fn plain(text: String) -> CallToolResult {
    CallToolResult::success(vec![ContentBlock::text(text)])
}

fn job_going_on(id: usize, Shown { stdout, stderr, is_cut }: &Shown, message: &str) -> CallToolResult {
    let mut text = output(stdout, stderr);
    add_line(&mut text, &format!("vetsh: {message}"));
    let mut result = plain(text);
    result.structured_content = Some(
        json!({"job": id, "running": true, "message": message, "stdout": stdout, "stderr": stderr, "truncated": is_cut}),
    );
    result
}

fn output(stdout: &str, stderr: &str) -> String {
    let mut text = stdout.to_owned();
    // A pipeline can fail at its start and still end with 0, so what it said is always passed on.
    if !stderr.is_empty() {
        add_line(&mut text, &format!("stderr: {stderr}"));
    }
    text
}

fn add_line(text: &mut String, line: &str) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.push_str(line);
}
