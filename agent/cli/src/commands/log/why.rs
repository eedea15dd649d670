//! `vetsh why`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use vetsh_base::text::{one_line, say, visible};
use vetsh_proxy::config::LoadedPolicy;
use vetsh_proxy::mask::without_placeholders;

use crate::commands::history::callers::Callers;
use crate::commands::history::log::Logged;
use crate::{diagnostic, lines};

const MIN_ID_CHARS: usize = 4;
/// The fields of a line, in the order and under the names that they are shown with.
const ROWS: [(&str, &str); 21] = [
    ("id", "id"),
    ("time", "time"),
    ("user", "user"),
    ("machine", "machine"),
    ("caller", "caller"),
    ("host", "agent"),
    ("session", "session"),
    ("tool", "tool"),
    ("cwd", "directory"),
    ("facts", "facts"),
    ("decision", "decision"),
    ("contained", "contained"),
    ("watched", "only watched"),
    ("reason", "reason"),
    ("rule", "rule"),
    ("source", "rule from"),
    ("approval", "approval"),
    ("approved_by", "approved by"),
    ("outcome", "outcome"),
    ("exit_status", "exit code"),
    ("message", "message"),
];

#[derive(clap::Args)]
#[command(after_help = "Exit code: 1 if no line has that id.")]
pub struct Args {
    /// The id that a refusal or `vetsh log` shows, or the start of one
    id: String,
    /// An audit log [default: the policy's]
    #[arg(value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Print the line as it is stored
    #[arg(long)]
    json: bool,
}

pub fn why(policies: &[PathBuf], args: &Args) -> Result<u8> {
    ensure!(args.id.len() >= MIN_ID_CHARS, "give at least {MIN_ID_CHARS} characters of the id");
    let config = LoadedPolicy::load(policies)?.with_approvals();
    let (id, mut found) = (args.id.to_ascii_lowercase(), None::<Value>);
    for log in lines::named_or_own(&args.logs, &config)? {
        lines::each_line(&log, |_, line| {
            let text = String::from_utf8_lossy(line);
            let record = text.contains(&id).then(|| serde_json::from_str::<Value>(&text).ok()).flatten();
            if let Some(record) = record.filter(|it| it["id"].as_str().is_some_and(|own| own.starts_with(&id))) {
                let is_same = found.as_ref().is_none_or(|earlier| earlier["id"] == record["id"]);
                ensure!(is_same, "more than one id starts with `{id}`; give more of it");
                // The line after a run says all that the one before it does.
                found = Some(record);
            }
            Ok(())
        })?;
    }
    let Some(record) = found else {
        say(format!("no line has the id `{id}`; if another machine or the service gave it, name that log"));
        return Ok(1);
    };
    let text = if args.json { format!("{record}\n") } else { as_logged(&record) + &as_it_is_now(&record, &config)? };
    io::stdout().write_all(visible(&text).as_bytes())?;
    Ok(0)
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => one_line(text),
        Value::Object(facts) => {
            Vec::from_iter(facts.iter().map(|(name, it)| format!("{name} {}", plain(it)))).join(", ")
        }
        other => other.to_string(),
    }
}

fn as_logged(record: &Value) -> String {
    let mut text = String::new();
    // The bar keeps a line of the command from passing for a line of ours.
    for line in record["command"].as_str().unwrap_or_default().split('\n') {
        text += &format!("  | {line}\n");
    }
    text.push('\n');
    for (key, name) in ROWS.iter().filter(|(key, _)| !record[key].is_null()) {
        text += &format!("{name:<13} {}\n", plain(&record[key]));
    }
    for finding in record["findings"].as_array().into_iter().flatten() {
        let [decision, reason, message] = ["decision", "reason", "message"].map(|key| plain(&finding[key]));
        text += &format!("{:<13} {decision} ({reason}): {message}\n", "finding");
    }
    text + &format!("{:<13} {}\n", "policy", plain(&record["policy_hash"]))
}

/// The log keeps no spans and no advice, so the command is judged again, by the facts that it had.
fn as_it_is_now(record: &Value, config: &LoadedPolicy) -> Result<String> {
    let logged = Logged::deserialize(record)?;
    if !logged.is_replayable() {
        return Ok(String::new());
    }
    let which =
        if logged.policy_hash == Some(config.hash()) { "the same policy" } else { "the policy here, which is another" };
    let command = without_placeholders(&logged.command);
    let verdict = Callers::new(config).judge(&logged, &config.policy, |now| diagnostic::render(&command, now, false));
    Ok(format!("\nJudged again, by {which}:\n\n{verdict}\n"))
}
