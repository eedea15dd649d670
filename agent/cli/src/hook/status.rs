//! `vetsh hook status`: the hooks that are installed, and whether each can work.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Parser, ValueEnum};
use vetsh_base::files::read_text;
use vetsh_base::text::one_line;
use vetsh_proxy::config::LoadedPolicy;
use vetsh_proxy::files::{Disk, is_program, programs, project_around};

use super::{Host, Options, settings};

pub struct Installed {
    pub host: Host,
    file: PathBuf,
    /// Its mode and its policy, or why it cannot work.
    state: Result<String>,
}

impl Installed {
    pub fn describe(&self) -> String {
        match &self.state {
            Ok(state) => format!("{}, in {}: {state}", self.host, self.file.display()),
            Err(error) => format!("{}, in {}: NOT working: {error:#}", self.host, self.file.display()),
        }
    }
}

pub fn status(more_files: &[PathBuf]) -> Result<u8> {
    let hooks = installed(more_files);
    for hook in &hooks {
        writeln!(io::stdout(), "{}", one_line(&hook.describe()))?;
    }
    if hooks.is_empty() {
        writeln!(io::stdout(), "no hook is installed; `vetsh hook install HOST` adds one")?;
    }
    Ok(u8::from(hooks.iter().any(|hook| hook.state.is_err())))
}

/// Those in the user's settings, in those of the project round the working directory, and in these files.
pub fn installed(more_files: &[PathBuf]) -> Vec<Installed> {
    let here = env::current_dir().ok();
    let tops: BTreeSet<_> = here.iter().flat_map(|here| project_around(here)).chain(here.clone()).collect();
    let mut all = Vec::new();
    for &host in Host::value_variants() {
        let mut files: BTreeSet<_> = more_files.iter().filter_map(|file| std::path::absolute(file).ok()).collect();
        files.extend(host.own_settings());
        for shared in tops.iter().map(|top| top.join(host.shared_settings())) {
            match host {
                Host::Claude => files.extend([shared.with_file_name("settings.local.json")]),
                Host::Copilot => {
                    files.extend(
                        fs::read_dir(shared.with_file_name("")).into_iter().flatten().flatten().map(|it| it.path()),
                    );
                }
                Host::Codex | Host::Gemini | Host::Cursor => {}
            }
            files.insert(shared);
        }
        for file in files.into_iter().filter(|file| file.is_file()) {
            let states = states_in(host, &file).unwrap_or_else(|error| vec![Err(error)]);
            all.extend(states.into_iter().map(|state| Installed { host, file: file.clone(), state }));
        }
    }
    all
}

fn states_in(host: Host, file: &Path) -> Result<Vec<Result<String>>> {
    let (text, call) = (read_text(file)?, format!(" hook {host}"));
    if !text.contains(&call) {
        return Ok(Vec::new());
    }
    let is_off = settings::turns_hooks_off(&text);
    let mut states = Vec::new();
    for line in settings::lines(&text, host)?.iter().filter(|line| line.contains(&call)) {
        states.push(match settings::hook_words(line, host) {
            _ if is_off => Err(anyhow!("that file turns all hooks off")),
            Some(words) => state_of(&words, host.project_of(file).as_deref()),
            None => Ok(format!("a line of your own, `{line}`")),
        });
    }
    Ok(states)
}

/// The words of an installed hook.
#[derive(Parser)]
struct Line {
    #[arg(long)]
    policy: Vec<PathBuf>,
    #[arg(value_parser = ["hook"])]
    _subcommand: String,
    _host: Host,
    #[command(flatten)]
    options: Options,
}

fn state_of(words: &[String], project: Option<&Path>) -> Result<String> {
    let program = words.first().context("the line is empty")?;
    if program.contains('/') {
        ensure!(is_program(Path::new(program)), "there is no program {program}; install the hook again");
    } else {
        ensure!(programs(&Disk::for_advising().path, program.as_ref()).next().is_some(), "{program} is not in PATH");
    }
    let Line { policy: mut policies, options, .. } = Line::try_parse_from(words).map_err(|usage| {
        let usage = usage.to_string();
        anyhow!("{}; install the hook again", usage.lines().next().unwrap_or_default().trim_start_matches("error: "))
    })?;
    policies.extend(options.project_policy.iter().map(|file| project.unwrap_or(Path::new("")).join(file)));
    let mode = match options {
        Options { run: true, .. } => "runs commands",
        Options { watch: true, .. } => "only watches",
        _ => "advises",
    };
    let loaded = LoadedPolicy::load(&policies)?;
    let names: Vec<_> = loaded.files.names().collect();
    let policy = if names.is_empty() { "the default policy".to_owned() } else { names.join(", ") };
    Ok(format!("{mode}, under {policy} (hash {})", loaded.hash()))
}
