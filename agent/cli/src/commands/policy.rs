//! `vetsh policy`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use vetsh_base::files::read_text;
use vetsh_base::text::{self, count, one_line};
use vetsh_policy::file::Settings;
use vetsh_policy::internal::lint;
use vetsh_proxy::config::LoadedPolicy;

use super::{history, pull, show};
use crate::import;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find rules that are risky, dead or mistyped; the exit code is 1 if there are any
    Lint,
    /// Run the policy's `tests` and its specs' `examples`; the exit code is 1 if any fails
    Test,
    /// Print the effective rules, or what each list allows for one program
    Show(show::Args),
    /// Print the logged commands whose verdict this policy would change
    Replay(history::Args),
    /// Print the few rules that would remove the most prompts in the audit log
    Suggest {
        #[command(flatten)]
        log: history::Args,
        /// How many rules to print at most
        #[arg(long, value_name = "N", default_value_t = 10)]
        top: usize,
    },
    /// Print a policy made from the rules of Claude Code, Codex, Gemini CLI or opencode
    Import {
        /// Files such as ~/.claude/settings.json, default.rules, policy.toml and opencode.json; give a project's last
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// The opencode agent or Gemini CLI subagent whose rules to take [default: the main one]
        #[arg(long, value_name = "NAME")]
        agent: Option<String>,
    },
    /// Fetch a service's policy, run its tests, and put it in the place of the local one
    Pull(pull::Args),
    /// Print the JSON Schema of a policy file
    Schema,
}

pub fn main(policies: &[PathBuf], command: Command) -> Result<u8> {
    match command {
        Command::Lint => return run_lint(&LoadedPolicy::load(policies)?),
        Command::Test => return run_tests(&LoadedPolicy::load(policies)?),
        Command::Show(args) => show::main(&LoadedPolicy::load(policies)?.with_approvals(), &args)?,
        Command::Replay(args) => history::replay(LoadedPolicy::load(policies)?.with_approvals(), &args)?,
        Command::Suggest { log, top } => history::suggest(LoadedPolicy::load(policies)?.with_approvals(), &log, top)?,
        Command::Import { files, agent } => run_import(&files, agent.as_deref())?,
        Command::Pull(args) => pull::main(policies, &args)?,
        Command::Schema => writeln!(io::stdout(), "{:#}", schemars::schema_for!(Settings).as_value())?,
    }
    Ok(0)
}

fn run_import(files: &[PathBuf], agent: Option<&str>) -> Result<()> {
    let texts = files.iter().map(|file| Ok((file.as_path(), read_text(file)?))).collect::<Result<Vec<_>>>()?;
    let imported = import::policy(&texts, agent)?;
    for note in &imported.notes {
        text::say(one_line(note));
    }
    text::say(format!("imported {}", count(imported.rules, "rule")));
    Ok(io::stdout().write_all(imported.yaml.as_bytes())?)
}

fn run_lint(config: &LoadedPolicy) -> Result<u8> {
    let findings = lint(&config.policy);
    for finding in &findings {
        let place = config.files.place_of_rule(&finding.source, &finding.rule);
        writeln!(io::stdout(), "{}", one_line(&format!("{place}: `{}` {}", finding.rule, finding.problem)))?;
    }
    for (file, keys) in config.files.overridden() {
        let line = format!("{file}: `{}` has no effect: the managed policy is locked", keys.join("`, `"));
        writeln!(io::stdout(), "{}", one_line(&line))?;
    }
    let found = findings.len() + config.files.overridden().len();
    text::say(format!("{}, {}", count(config.settings.rules().count(), "rule"), count(found, "finding")));
    Ok(u8::from(found > 0))
}

fn run_tests(config: &LoadedPolicy) -> Result<u8> {
    let (total, failures) = config.run_tests()?;
    for line in &failures {
        writeln!(io::stdout(), "{line}")?;
    }
    text::say(format!("{}, {} failed", count(total, "test"), failures.len()));
    Ok(u8::from(!failures.is_empty()))
}
