//! `vetsh policy`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use vetsh_policy::internal::{lint, programs};
use vetsh_policy::{Context, Decision, Policy};

use super::{history, show};
use crate::config::{self, Config};
use crate::text::{self, count, one_line};
use crate::{dirs, import};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find rules that are risky, dead or mistyped; the status is 1 if there are any
    Lint,
    /// Run the policy's `tests` and its specs' `examples`; the status is 1 if any fails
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
    /// Print a policy made from Claude Code settings or Codex rules
    Import {
        /// Files such as ~/.claude/settings.json and ~/.codex/rules/default.rules
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Print the JSON Schema of a policy file
    Schema,
}

pub fn main(policies: &[PathBuf], command: Command) -> Result<u8> {
    match command {
        Command::Lint => return run_lint(&Config::load(policies)?),
        Command::Test => return run_tests(&Config::load(policies)?),
        Command::Show(args) => show::main(&Config::load(policies)?, &args)?,
        Command::Replay(args) => history::replay(&Config::load(policies)?.with_approvals(), &args)?,
        Command::Suggest { log, top } => history::suggest(Config::load(policies)?.with_approvals(), &log, top)?,
        Command::Import { files } => io::stdout().write_all(import::policy(&files)?.as_bytes())?,
        Command::Schema => io::stdout().write_all(config::SCHEMA.as_bytes())?,
    }
    Ok(0)
}

/// Finding a rule's line means reading its file again.
const MAX_PLACED: usize = 50;

fn run_lint(config: &Config) -> Result<u8> {
    let findings = lint(&config.policy);
    for (index, finding) in findings.iter().enumerate() {
        let documents = if index < MAX_PLACED { &config.documents[..] } else { &[] };
        let place = config::place_of_rule(documents, &finding.source, &finding.rule);
        writeln!(io::stdout(), "{}", one_line(&format!("{place}: `{}` {}", finding.rule, finding.problem)))?;
    }
    text::say(format!("{}, {}", count(config.settings.rules.len(), "rule"), count(findings.len(), "finding")));
    Ok(u8::from(!findings.is_empty()))
}

/// No file is looked at, so that a test gives the same result on every machine.
fn run_tests(config: &Config) -> Result<u8> {
    let home = dirs::home().unwrap_or("/home/user".into());
    let cwd = home.join("project");
    let context = Context::default().cwd(cwd.to_str().unwrap_or_default()).home(home.to_str().unwrap_or_default());
    let (mut total, mut failed) = (0, 0);
    let mut expect = |policy: &Policy, source: &str, command: &str, wanted: &[Decision]| {
        let verdict = policy.check(command, &context);
        total += 1;
        if wanted.contains(&verdict.decision()) {
            return Ok(());
        }
        failed += 1;
        let wanted = wanted.iter().map(Decision::to_string).collect::<Vec<_>>().join(" or ");
        let line = format!(
            "{source}: `{command}` should get {wanted}, but gets {}: {}",
            verdict.decision(),
            verdict.message()
        );
        writeln!(io::stdout(), "{}", one_line(&line))
    };
    for test in &config.settings.tests {
        expect(&config.policy, &config.documents[test.file].name, &test.command, &[test.expect])?;
    }
    let readonly = config.specs.iter().fold(Policy::builder(), |all, (name, text)| all.spec(name, text)).build()?;
    for program in programs(&readonly).iter().filter(|program| program.is_own) {
        let source = format!("the spec of {}", program.names[0]);
        let examples = [
            (&program.allow_examples, &[Decision::Allow][..]),
            (&program.refuse_examples, &[Decision::Ask, Decision::Deny]),
        ];
        for (commands, wanted) in examples {
            commands.iter().try_for_each(|command| expect(&readonly, &source, command, wanted))?;
        }
    }
    text::say(format!("{}, {failed} failed", count(total, "test")));
    Ok(u8::from(failed > 0))
}
