//! `holmes investigate`

use std::io::{self, Write};
use std::rc::Rc;

use anyhow::{Context, Result};
use serde_json::json;
use vetsh_base::text::{count, one_line, say};

use super::settings::{Settings, masked};
use super::trackers::{self, Tracker};
use super::{AgentArgs, alerts, slack, ticket};
use crate::briefing::Briefing;
use crate::config::HolmesConfig;
use crate::json_file;
use crate::model::Choice;
use crate::services::{Destination, Issue, Report, Source};
use crate::terminal::Screen;
use crate::terminal::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Investigate each alert that is firing, one after another
    Alertmanager {
        #[command(flatten)]
        source: alerts::Args,
        #[command(flatten)]
        common: Common,
    },
    /// Investigate each Jira ticket that a query finds
    Jira(Listed<trackers::Jira>),
    /// Investigate each GitHub issue that a query finds
    Github(Listed<trackers::GitHub>),
    /// Investigate each PagerDuty incident that is not resolved
    Pagerduty(Listed<trackers::PagerDuty>),
    /// Investigate each Opsgenie alert that a query finds
    Opsgenie(Listed<trackers::Opsgenie>),
    /// Ask about one ticket of Jira Service Management, or one incident of PagerDuty
    Ticket {
        #[command(flatten)]
        source: ticket::Args,
        /// Add the answer to the ticket
        #[arg(long, overrides_with = "no_update")]
        update: bool,
        #[arg(long, hide = true)]
        no_update: bool,
        #[command(flatten)]
        common: Common,
    },
}

#[derive(clap::Args)]
pub struct Listed<S: clap::Args> {
    #[command(flatten)]
    source: S,
    /// Add each answer to its issue, as a comment or note
    #[arg(long, overrides_with = "no_update")]
    update: bool,
    #[arg(long, hide = true)]
    no_update: bool,
    /// Investigate at most this many
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    agent: AgentArgs,
    #[command(flatten)]
    slack: slack::Args,
}

struct Run<'r> {
    common: &'r Common,
    limit: Option<usize>,
    prompt: Option<String>,
    documents: Vec<String>,
}

impl Common {
    fn run(&self, limit: Option<usize>) -> Run<'_> {
        Run { common: self, limit, prompt: None, documents: Vec::new() }
    }
}

pub fn main(command: &Command) -> Result<u8> {
    match command {
        Command::Alertmanager { source, common } => common
            .run(source.alertmanager_limit)
            .with(|settings| Ok(Tracker { source: Rc::new(source.source(settings)?), update: None })),
        Command::Jira(it) => it.common.run(it.limit).with(|settings| it.source.connect(settings, it.update)),
        Command::Github(it) => it.common.run(it.limit).with(|settings| it.source.connect(settings, it.update)),
        Command::Pagerduty(it) => it.common.run(it.limit).with(|settings| it.source.connect(settings, it.update)),
        Command::Opsgenie(it) => {
            let run = Run { documents: it.source.documents()?, ..it.common.run(it.limit) };
            run.with(|settings| it.source.connect(settings, it.update))
        }
        Command::Ticket { source, update, common, .. } => {
            let run = Run { prompt: Some(source.prompt.clone()), ..common.run(None) };
            run.with(|settings| source.connect(settings, *update))
        }
    }
}

fn fetch(source: &dyn Source, limit: Option<usize>) -> Result<Vec<Issue>> {
    let noun = source.noun();
    let limit = limit.unwrap_or(usize::MAX);
    let mut issues = source.issues(limit).with_context(|| format!("cannot fetch the {noun}s"))?;
    let rest = if issues.len() > limit { "; -n leaves out the others" } else { "" };
    issues.truncate(limit);
    say(format!("{} to investigate{rest}", count(issues.len(), noun)));
    Ok(issues)
}

impl Run<'_> {
    /// One issue that fails does not stop the others, but makes the exit code 1.
    fn with(self, connect: impl FnOnce(&mut Settings) -> Result<Tracker>) -> Result<u8> {
        let args = &self.common.agent;
        let mut config = HolmesConfig::load(&args.setup.config)?;
        let slack = self.common.slack.connect(&mut Settings(&mut config))?;
        let Tracker { source, update } = connect(&mut Settings(&mut config)).map_err(|error| masked(error, &config))?;
        let issues = fetch(&*source, self.limit).map_err(|error| masked(error, &config))?;
        let mut destinations: Vec<&dyn Destination> = Vec::from_iter(update.as_deref());
        if let Some(slack) = &slack {
            destinations.push(slack);
        }

        let mut session = Session {
            agent: args.agent(Choice::new(&args.setup.model, &mut config)?, &mut config)?,
            screen: Screen::new(true, false),
            json_file: None,
            logs_costs: args.setup.config.verbose > 0,
            config_file: None,
        };
        let toolbox = session.agent.toolbox.clone();
        let briefing = Briefing::new(&session.agent, source.noun(), self.prompt, self.documents);
        let mut reports = args.json_file().map(json_file::List::create).transpose()?;
        let mut has_failed = false;
        for mut issue in issues {
            let handle = if issue.handle == issue.name { String::new() } else { format!("{}: ", issue.handle) };
            writeln!(io::stdout(), "# {}\n", one_line(&toolbox.masker.mask(&(handle + &issue.name))))?;
            if let Err(error) = source.add_details(&mut issue) {
                say(toolbox.masker.mask(&format!("warning: going on without its details: {error:#}")));
                issue.texts.push(("Not shown".into(), "Its details and comments could not be fetched.".into()));
            }
            session.agent.clear();
            briefing.tell(&mut session.agent, &issue);
            match session.turn() {
                Ok(turn) => {
                    if let Some(reports) = &mut reports {
                        let mut report = json!({"issue": issue.json()});
                        toolbox.masker.mask_json(&mut report);
                        report["result"] = turn.json(&session.agent);
                        reports.add(report)?;
                    }
                    if !destinations.is_empty() {
                        let report = Report::new(&issue, &turn, &toolbox.masker);
                        has_failed |= !report.send_to(destinations.iter().copied(), &toolbox.masker);
                    }
                }
                Err(error) => {
                    say(format!("{error:#}"));
                    has_failed = true;
                }
            }
            session.say_how_to_resume();
        }
        reports.map(json_file::List::finish).transpose()?;
        Ok(u8::from(has_failed))
    }
}
