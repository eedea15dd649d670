//! `vetsh policy show`

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::{Result, anyhow};
use serde_json::json;
use vetsh_policy::internal::{CommandInfo, commands, nearest, programs, protected_paths};
use vetsh_policy::{Allowlist, Decision};

use crate::config::{Config, LISTS};
use crate::text::{one_line, visible};
use crate::{approvals, audit, sandbox};

#[derive(clap::Args)]
pub struct Args {
    /// A program, and perhaps a subcommand of it
    #[arg(value_name = "PROGRAM")]
    words: Vec<String>,
    /// Print every program that has a spec, as a Markdown table
    #[arg(long, conflicts_with_all = ["words", "json"])]
    programs: bool,
    /// Print the program's commands and all their flags as JSON
    #[arg(long, requires = "words")]
    json: bool,
}

pub fn main(config: &Config, args: &Args) -> Result<()> {
    let words: Vec<_> = args.words.iter().flat_map(|word| word.split_whitespace()).collect();
    let text = match &words[..] {
        _ if args.programs => table(config),
        [] => effective(config)?,
        [name, path @ ..] => program(config, name, path, args.json)?,
    };
    Ok(io::stdout().write_all(visible(&text).as_bytes())?)
}

fn list_name(list: Allowlist) -> &'static str {
    LISTS.iter().find(|(_, known)| *known == list).map_or("", |(name, _)| name)
}

/// The joined policy, as YAML in which each rule has its file beside it.
fn effective(config: &Config) -> Result<String> {
    let settings = &config.settings;
    let asks = settings.asks_for_unsafe_arguments == Some(true);
    let logs: Vec<_> = audit::paths(settings).iter().map(|log| log.display().to_string()).collect();
    let mut text = format!("# policy hash {}\n", config.hash());
    let values = [
        ("builtin_allowlist", json!(list_name(settings.allowlist.unwrap_or_default()))),
        ("unsafe_arguments", json!(if asks { "ask" } else { "deny" })),
        ("deny_asks", json!(settings.deny_asks)),
        ("confirm_all", json!(settings.confirm_all)),
        ("sandbox", json!(format!("{:?}", settings.sandbox.unwrap_or_default()).to_lowercase())),
        ("memory_limit", json!(sandbox::memory_limit(config) >> 20)),
        ("timeout", json!(settings.timeout)),
        ("max_output", json!(settings.max_output)),
        ("approvals", json!(!settings.ignores_approvals)),
        ("audit_log", json!(logs.first().map_or("off", String::as_str))),
        ("env", json!(settings.env)),
        ("programs", json!(config.specs.iter().map(|(name, _)| name).collect::<Vec<_>>())),
    ];
    for (key, value) in values.into_iter().filter(|(_, value)| !value.is_null()) {
        text += &serde_yaml::to_string(&json!({key: value}))?;
    }
    text.extend(logs.iter().skip(1).map(|log| format!("# also logged to {}\n", one_line(log))));
    for decision in [Decision::Allow, Decision::Ask, Decision::Deny] {
        text += &format!("{decision}:\n");
        for rule in settings.rules.iter().filter(|rule| rule.decision == decision) {
            let entry =
                rule.reason.as_ref().map_or(json!(rule.prefix), |why| json!({"prefix": rule.prefix, "reason": why}));
            text += &format!("- {entry}  # {}\n", one_line(&config.documents[rule.file].name));
        }
    }
    if !settings.ignores_approvals {
        let saved = approvals::list().unwrap_or_default().into_iter();
        let in_force = saved.filter(|prefix| approvals::objection(&config.policy, prefix).is_none());
        text.extend(in_force.map(|prefix| format!("# saved approval: {}\n", one_line(&prefix))));
    }
    Ok(text + &serde_yaml::to_string(&json!({"protected_paths": protected_paths(&config.policy).collect::<Vec<_>>()}))?)
}

fn program(config: &Config, name: &str, path: &[&str], as_json: bool) -> Result<String> {
    let all = programs(&config.policy);
    let found = all.iter().find(|program| program.names.iter().any(|known| known == name));
    let (about, mut commands) = found.zip(commands(&config.policy, name)).ok_or_else(|| {
        let near = nearest(name, all.iter().flat_map(|program| &program.names).map(String::as_str));
        let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
        anyhow!("`{name}` has no spec, so no list allows it, and rules match its literal words{hint}")
    })?;
    commands.retain(|command| command.words[1..].iter().take(path.len()).eq(path));
    let first =
        commands.first().ok_or_else(|| anyhow!("the spec of `{name}` has no subcommand `{}`", path.join(" ")))?;
    if as_json {
        return Ok(format!("{}\n", json!({"program": about, "commands": commands})));
    }
    let width = commands.iter().map(|command| command.words.join(" ").len()).max().unwrap_or_default().max(7);
    let mut text = format!("{}: {}\nWritten from {}\n\n", about.names.join(", "), about.summary, about.source);
    text += &format!("{:<width$}  {:<11}  ALLOWED BY\n", "COMMAND", "EFFECT");
    for command in &commands {
        text += &format!("{:<width$}  {:<11}  {}\n", command.words.join(" "), command.effect, lists(command));
    }
    for (heading, adds_effect) in [("Harmless flags", false), ("Flags that a rule must name", true)] {
        let flags = first.flags.iter().filter(|(_, flag)| flag.adds_effect == adds_effect);
        let flags: Vec<_> =
            flags.map(|(name, flag)| format!("{name}{}", if flag.takes == "nothing" { "" } else { "=" })).collect();
        if !flags.is_empty() {
            text += &format!("\n{heading} of `{}`: {}\n", first.words.join(" "), flags.join(" "));
        }
    }
    Ok(text)
}

fn lists(command: &CommandInfo) -> String {
    match command.list {
        Some(first) => {
            LISTS.iter().filter(|(_, list)| *list >= first).map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
        }
        None if command.has_reading_mode => "readonly, in its reading forms".into(),
        None => "no list".into(),
    }
}

fn table(config: &Config) -> String {
    /// A longer list of subcommands is left to `policy show PROGRAM`.
    const MOST: usize = 30;
    let mut text = "| Program | What it is | Reads | Written from |\n|---|---|---|---|\n".to_owned();
    for program in programs(&config.policy) {
        let commands = commands(&config.policy, &program.names[0]).unwrap_or_default();
        let reads = commands.iter().filter(|command| command.list.is_some());
        let subcommands: BTreeSet<_> = reads.clone().filter_map(|command| command.words.get(1)).collect();
        let mut names: Vec<_> = subcommands.iter().take(MOST).map(|name| format!("`{name}`")).collect();
        names.extend((subcommands.len() > MOST).then(|| format!("and {} more", subcommands.len() - MOST)));
        let reads = match reads.count() {
            _ if !names.is_empty() => names.join(" "),
            0 if commands.iter().any(|command| command.has_reading_mode) => "some forms".into(),
            0 => "no".into(),
            _ => "yes".into(),
        };
        let names = program.names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(" ");
        let cells =
            [names, program.summary, reads, program.source].map(|cell| one_line(cell.trim()).replace('|', "\\|"));
        text += &format!("| {} |\n", cells.join(" | "));
    }
    text
}
