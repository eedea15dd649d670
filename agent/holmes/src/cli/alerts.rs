//! `holmes investigate alertmanager`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use vetsh_base::text::{count, one_line, say};

use super::AgentArgs;
use crate::alerts::alertmanager::{Filter, Source};
use crate::config::HolmesConfig;
use crate::json_file;
use crate::model::Choice;
use crate::terminal::Screen;
use crate::terminal::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// Alertmanager's address
    #[arg(long, value_name = "URL")]
    alertmanager_url: Option<String>,
    /// Only alerts whose name starts with a match of this regex
    #[arg(long, value_name = "REGEX")]
    alertmanager_alertname: Option<String>,
    /// Only alerts with this label; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    alertmanager_label: Vec<String>,
    /// For basic authentication
    #[arg(long, value_name = "NAME")]
    alertmanager_username: Option<String>,
    /// For basic authentication
    #[arg(long, value_name = "PASSWORD")]
    alertmanager_password: Option<String>,
    /// Read the alerts from a JSON file, as the API gives them
    #[arg(long, value_name = "FILE")]
    alertmanager_file: Option<PathBuf>,
    /// Investigate at most this many
    #[arg(short = 'n', long, value_name = "N")]
    alertmanager_limit: Option<usize>,
    #[command(flatten)]
    agent: AgentArgs,
}

impl Args {
    /// A flag wins over the config. The password is added to the config's secrets.
    fn source(&self, config: &mut HolmesConfig) -> Result<Source> {
        let configured_file = config.paths("alertmanager_file")?.pop().filter(|_| self.alertmanager_url.is_none());
        if let Some(file) = self.alertmanager_file.clone().or(configured_file) {
            return Ok(Source::File(file));
        }
        let url = self.alertmanager_url.clone().or(config.text("alertmanager_url")?);
        let url = url.context("give --alertmanager-url or --alertmanager-file, or `alertmanager_url` in the config")?;
        let username = self.alertmanager_username.clone().or(config.text("alertmanager_username")?);
        let password = self.alertmanager_password.clone().or(config.text("alertmanager_password")?);
        if let Some(password) = &password {
            config.keep_secret("alertmanager_password", password);
        }
        Ok(Source::Server { url, username, password })
    }

    fn filter(&self, config: &HolmesConfig) -> Result<Filter> {
        let name = self.alertmanager_alertname.clone().or(config.text("alertmanager_alertname")?).unwrap_or_default();
        if self.alertmanager_label.is_empty() {
            Filter::new(&name, &config.texts("alertmanager_label")?)
        } else {
            Filter::new(&name, &self.alertmanager_label)
        }
    }
}

pub fn main(args: &Args) -> Result<u8> {
    let mut config = HolmesConfig::load(&args.agent.setup.config)?;
    let filter = args.filter(&config)?;
    let source = args.source(&mut config)?;
    let mut issues = source.issues(&filter)?;
    if let Some(limit) = args.alertmanager_limit {
        issues.truncate(limit);
    }

    let mut session = Session {
        agent: args.agent.agent(Choice::new(&args.agent.setup.model, &mut config)?, &config)?,
        screen: Screen::new(true, false),
        json_file: None,
        logs_costs: args.agent.setup.config.verbose > 0,
        config_file: None,
    };
    let mut reports = args.agent.json_file().map(json_file::List::create).transpose()?;
    let mut has_failed = false;
    say(format!("{} to investigate", count(issues.len(), "alert")));
    for issue in issues {
        writeln!(std::io::stdout(), "# {}\n", one_line(&session.agent.toolbox.masker.mask(&issue.name)))?;
        session.agent.clear();
        session.agent.tell(std::slice::from_ref(&issue.question), "");
        match (session.turn(), &mut reports) {
            (Ok(turn), Some(reports)) => {
                let mut report = json!({"issue": issue});
                session.agent.toolbox.mask_json(&mut report);
                report["result"] = turn.json(&session.agent);
                reports.add(report)?;
            }
            (Ok(_), None) => {}
            (Err(error), _) => {
                say(format!("{error:#}"));
                has_failed = true;
            }
        }
        session.say_how_to_resume();
    }
    reports.map(json_file::List::finish).transpose()?;
    Ok(u8::from(has_failed))
}
