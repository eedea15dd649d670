//! `vetsh policy show`

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::{Result, anyhow};
use serde_json::json;
use tabwriter::TabWriter;
use vetsh_base::text::{one_line, visible};
use vetsh_policy::Allowlist;
use vetsh_policy::file::AuditLog;
use vetsh_policy::internal::{CommandInfo, commands, nearest, programs, protected_paths, version_arguments};
use vetsh_proxy::config::LoadedPolicy;
use vetsh_proxy::{approvals, audit};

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

pub fn main(config: &LoadedPolicy, args: &Args) -> Result<()> {
    let words: Vec<_> = args.words.iter().flat_map(|word| word.split_whitespace()).collect();
    let text = match &words[..] {
        _ if args.programs => table(config),
        [] => effective(config)?,
        [name, path @ ..] => program(config, name, path, args.json)?,
    };
    Ok(io::stdout().write_all(visible(&text).as_bytes())?)
}

/// The joined policy with its defaults filled in, as YAML in which each rule has its file beside it.
fn effective(config: &LoadedPolicy) -> Result<String> {
    let logs = audit::paths(&config.settings);
    let mut settings = config.settings.clone();
    settings.sandbox.get_or_insert_default();
    settings.memory_limit = (vetsh_sandbox::memory_limit(settings.memory_limit) >> 20).try_into().ok();
    settings.subshells.get_or_insert_default();
    settings.reach.read_only_sessions.get_or_insert(true);
    settings.approvals.get_or_insert(true);
    settings.audit_log = Some(logs.iter().cloned().map(AuditLog::File).collect());
    settings.programs = config.specs.iter().map(|(name, _)| name.into()).collect();
    settings.protected_paths = protected_paths(&config.policy).map(str::to_owned).collect();

    let mut text = format!("# policy hash {}\n", config.hash());
    for layer in &config.layers {
        text += &format!("# from {}\n", one_line(&super::doctor::described(config, layer)));
    }
    for (key, value) in serde_json::to_value(&settings)?.as_object().into_iter().flatten() {
        match key.as_str() {
            // `mask` may hold secrets, and `tests` change no verdict.
            "mask" | "tests" => {}
            "allow" | "ask" | "deny" => {
                text += &format!("{key}:\n");
                for (_, rule) in settings.rules().filter(|(decision, _)| decision.to_string() == *key) {
                    text += &format!("- {}  # {}\n", json!(rule), one_line(&rule.file));
                }
            }
            _ if value.is_null() => {}
            _ => text += &serde_yaml::to_string(&json!({key: value}))?,
        }
    }
    for log in logs.iter().skip(1) {
        text += &format!("# also logged to {}\n", one_line(&log.to_string_lossy()));
    }
    if !settings.ignores_approvals() {
        for prefix in approvals::list().unwrap_or_default() {
            if approvals::objection(&config.policy, &prefix).is_none() {
                text += &format!("# saved approval: {}\n", one_line(&prefix));
            }
        }
    }
    Ok(text)
}

fn program(config: &LoadedPolicy, name: &str, path: &[&str], as_json: bool) -> Result<String> {
    let all = programs(&config.policy);
    let found = all.iter().find(|program| program.names.iter().any(|known| known == name));
    let (about, mut commands) = found.zip(commands(&config.policy, name)).ok_or_else(|| {
        if let Some(words) = version_arguments(name) {
            return anyhow!(
                "`{name}` has no spec, so rules match its literal words; `readonly` allows it with only one of: {words}"
            );
        }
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
    let mut rows = TabWriter::new(Vec::new());
    writeln!(rows, "COMMAND\tEFFECT\tALLOWED BY")?;
    for command in &commands {
        writeln!(rows, "{}\t{}\t{}", command.words.join(" "), command.effect, lists(command))?;
    }
    let mut text = format!("{}: {}\nWritten from {}\n\n", about.names.join(", "), about.summary, about.source);
    text += &String::from_utf8(rows.into_inner()?)?;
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
            let lists = Allowlist::NAMED.iter().filter(|(_, list)| *list >= first);
            Vec::from_iter(lists.map(|(name, _)| *name)).join(", ")
        }
        None if command.has_reading_mode => "readonly, in its reading forms".into(),
        None => "no list".into(),
    }
}

fn table(config: &LoadedPolicy) -> String {
    /// A longer list of subcommands is left to `policy show PROGRAM`.
    const MOST: usize = 30;
    let mut text = "| Program | What it is | Reads | Written from |\n|---|---|---|---|\n".to_owned();
    for program in programs(&config.policy) {
        let commands = commands(&config.policy, &program.names[0]).unwrap_or_default();
        let reads = commands.iter().filter(|command| command.list.is_some());
        let subcommands: BTreeSet<_> = reads.clone().filter_map(|command| command.words.get(1)).collect();
        let mut names: Vec<_> = subcommands.iter().take(MOST).map(|name| format!("`{name}`")).collect();
        if subcommands.len() > MOST {
            names.push(format!("and {} more", subcommands.len() - MOST));
        }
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
