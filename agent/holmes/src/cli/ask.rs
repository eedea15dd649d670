//! `holmes ask`

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use vetsh_base::files::read_text;
use vetsh_base::text::say;

use super::resume::Earlier;
use super::settings::Settings;
use super::{AgentArgs, resume, slack};
use crate::config::HolmesConfig;
use crate::model::Choice;
use crate::services::{Destination, Issue, Report};
use crate::terminal::Screen;
use crate::terminal::session::Session;

const MAX_INPUT_BYTES: u64 = 16 << 20;
/// How long piped input may take before holmes says that it is waiting.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    /// The question. What is piped in goes before it
    prompt: Option<String>,
    /// Read the question from a file (also -pf)
    #[arg(long, value_name = "FILE", conflicts_with = "prompt")]
    prompt_file: Option<PathBuf>,
    /// Attach a file; may be repeated
    #[arg(short, long = "file", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Go on talking after the answer; this is the default on a terminal
    #[arg(short, long, overrides_with = "no_interactive")]
    interactive: bool,
    /// Answer once, and refuse whatever needs approval
    #[arg(short, long)]
    no_interactive: bool,
    /// Go on with the last conversation, with the one that has this id, or from an exported report
    #[arg(long, value_name = "ID|FILE", require_equals = true)]
    resume: Option<Option<String>>,
    /// Print the question on stderr
    #[arg(long, overrides_with = "no_echo")]
    echo: bool,
    #[arg(long, hide = true)]
    no_echo: bool,
    /// Show what each tool returns
    #[arg(long)]
    show_tool_output: bool,
    /// Print the tokens used, and their cost if the model list has prices
    #[arg(long)]
    log_costs: bool,
    #[command(flatten)]
    agent: AgentArgs,
    /// Toolsets are never cached, and there is no slower mode.
    #[arg(long = "refresh-toolsets", alias = "fast-mode", hide = true, action = clap::ArgAction::Count)]
    _without_effect: u8,
    #[arg(long, alias = "enable-todos", hide = true)]
    extended_planning: bool,
    #[arg(long, hide = true)]
    trace: Option<String>,
    #[command(flatten)]
    slack: slack::Args,
}

/// A log may hold any bytes.
fn read_all(source: impl Read, name: &str) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= MAX_INPUT_BYTES, "{name} is larger than 16 MiB");
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A job's standard input may be a pipe that nobody ever closes.
fn read_piped() -> Result<String> {
    let (_reading, done) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        if done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            say("waiting for the end of stdin; if nothing is piped in, add </dev/null");
        }
    });
    read_all(io::stdin(), "the piped input")
}

/// What is piped in, and then each file.
fn attachments(files: &[PathBuf]) -> Result<Vec<String>> {
    let piped = if io::stdin().is_terminal() { String::new() } else { read_piped()? };
    let mut attachments = Vec::new();
    if !piped.trim().is_empty() {
        attachments.push(piped);
    }
    for file in files {
        let name = std::path::absolute(file)?.display().to_string();
        let text = read_all(File::open(file).with_context(|| format!("cannot read {name}"))?, &name)?;
        let text = text.replace("</attached-file", "<\\/attached-file");
        attachments.push(format!("<attached-file path={}>\n{text}\n</attached-file>", serde_json::json!(name)));
    }
    Ok(attachments)
}

pub fn main(args: &Args) -> Result<u8> {
    let ignored = [("--extended-planning", args.extended_planning), ("--trace", args.trace.is_some())];
    for (flag, is_given) in ignored {
        if is_given {
            say(format!("warning: ignoring {flag}, which this holmes lacks"));
        }
    }
    let mut config = HolmesConfig::load(&args.agent.setup.config)?;
    let slack = args.slack.connect(&mut Settings(&mut config))?;
    ensure!(slack.is_none() || !args.interactive, "--destination slack posts one answer, so it cannot go with -i");
    let resumed = args.resume.as_ref().map(|id| resume::open(id.as_deref(), args.prompt.as_deref(), &mut config));
    let resumed = resumed.transpose()?;
    let choice = Choice::new(&args.agent.setup.model, &mut config)?;
    let mut agent = args.agent.agent(choice, &mut config)?;

    let question = args.prompt_file.as_deref().map(read_text).transpose()?.or(args.prompt.clone()).unwrap_or_default();
    let mut attachments = attachments(&args.files)?;
    let wants_to_talk = !args.no_interactive && (args.interactive || io::stdout().is_terminal());
    let is_interactive = wants_to_talk && io::stdin().is_terminal() && slack.is_none();
    let has_question = !question.trim().is_empty() || !attachments.is_empty() && !is_interactive;
    ensure!(
        has_question || is_interactive,
        "there is no question: give one as an argument, with --prompt-file, or on stdin"
    );

    match resumed {
        Some(Earlier::Saved(resumed)) => resume::go_on(resumed, &mut agent),
        Some(Earlier::Report(report)) => attachments.insert(0, report),
        None => {}
    }
    if args.echo {
        say(agent.toolbox.masker.mask(&question));
    }
    if has_question || !attachments.is_empty() {
        agent.tell(&attachments, question.trim());
    }
    let json_file = args.agent.json_file();
    let mut session = Session {
        agent,
        screen: Screen::new(!args.no_interactive, args.show_tool_output),
        json_file: json_file.as_deref(),
        logs_costs: args.log_costs || args.agent.setup.config.verbose > 0,
        config_file: config.file_name(),
    };
    if is_interactive {
        session.converse(has_question)?;
        return Ok(0);
    }
    let turn = session.turn().inspect_err(|_| {
        // Without a step's work to keep, asking again is as good.
        if session.agent.messages.len() > 2 {
            session.say_how_to_resume();
        }
    })?;
    let Some(slack) = &slack else { return Ok(0) };
    let name = if question.trim().is_empty() { "An answer from holmes".into() } else { question };
    let masker = &session.agent.toolbox.masker;
    let report = Report::new(&Issue { name, ..Issue::default() }, &turn, masker);
    Ok(u8::from(!report.send_to([slack as &dyn Destination], masker)))
}
