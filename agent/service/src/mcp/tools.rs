//! The tools as a model sees them.

use rmcp::model::{Tool, ToolAnnotations, object};
use serde_json::{Value, json};
use vetsh_policy::internal::OUTSIDE_MARK;

use super::arguments::{Bounds, MOST_WAIT_SECONDS};
use super::jobs::MOST_JOBS;

pub const BASH: &str = "bash";
pub const CHECK: &str = "check";
pub const POLL_JOB: &str = "poll_job";
pub const STOP_JOB: &str = "stop_job";
pub const READ_OUTPUT: &str = "read_output";

pub fn list(bounds: Bounds) -> Vec<Tool> {
    let only_reads = || ToolAnnotations::new().read_only(true).open_world(false);
    let job = json!({"type": "integer", "description": "The job's number"});
    let check = tool(
        CHECK,
        "Says whether the policy would allow a bash command, ask a person or deny it, and why. It runs nothing.",
        "command",
        json!({"command": command()}),
    );
    let wait = format!("Seconds to wait for the job to end; 0 by default, and at most {MOST_WAIT_SECONDS}");
    let poll_job = tool(
        POLL_JOB,
        "Gives what a job has printed since the last poll, and its exit status if it has ended.",
        "job",
        json!({"job": job, "wait": {"type": "integer", "description": wait}}),
    );
    let stop_job = tool(
        STOP_JOB,
        "Ends a job and all its processes, and gives the rest of its output.",
        "job",
        json!({"job": job}),
    );
    let read_output = tool(
        READ_OUTPUT,
        "Pages or filters output that was cut. The note at the cut gives the arguments.",
        "id",
        json!({
            "id": {"type": "integer"},
            "offset": {"type": "integer", "description": "The line to start from"},
            "column": {"type": "integer", "description": "Where to start within a long line"},
            "pattern": {"type": "string", "description": "Only lines that match this regex"},
        }),
    );
    vec![
        bash(bounds),
        check.with_annotations(only_reads()),
        poll_job.with_annotations(only_reads()),
        stop_job.with_annotations(ToolAnnotations::new().open_world(false)),
        read_output.with_annotations(only_reads()),
    ]
}

fn bash(Bounds { call, job, has_sandbox, .. }: Bounds) -> Tool {
    let mut description =
        "Runs a bash command if the policy allows it. Pipes, &&, and `for` over fixed words work; $(…), \
        subshells and sudo never run unasked. A command that the policy does not list needs a person's approval. A \
        refusal says what to do instead. The directory lasts from one call to the next, but variables do not."
            .to_owned();
    if has_sandbox {
        description += &format!(
            " Builds, tests and scripts need no approval: they run in a sandbox, which writes only to the workspace, \
             reaches only the hosts that the policy lists, and sees no credentials. If one must run outside it, add the \
             line `{OUTSIDE_MARK}`, and a person is asked."
        );
    }
    let timeout = format!(
        "Seconds; {} by default, and at most {}. For a job, {} and {}",
        call.default, call.most, job.default, job.most
    );
    let background = format!(
        "Start it as a job and return at once, in place of `&`. Follow it with {POLL_JOB}. There can be {MOST_JOBS} jobs"
    );
    let properties = json!({
        "command": command(),
        "timeout": {"type": "integer", "description": timeout},
        "background": {"type": "boolean", "description": background},
    });
    tool(BASH, &description, "command", properties)
}

fn command() -> Value {
    json!({"type": "string", "description": "A bash command"})
}

fn tool(name: &'static str, description: &str, required: &str, properties: Value) -> Tool {
    let schema = json!({"type": "object", "properties": properties, "required": [required]});
    Tool::new(name, description.to_owned(), object(schema))
}
