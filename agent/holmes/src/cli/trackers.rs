//! The flags of the sources that can take the answer too, with `--update`.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use vetsh_tools::provider::http::web_url;

use super::settings::{Settings, missing};
use crate::services::{Destination, Source, github, jira, opsgenie, pagerduty};

pub const PAGERDUTY_URL: &str = "https://api.pagerduty.com";

pub struct Tracker {
    pub source: Rc<dyn Source>,
    /// With `--update`, where each answer goes.
    pub update: Option<Rc<dyn Destination>>,
}

impl Tracker {
    pub fn new(service: impl Source + Destination + 'static, update: bool) -> Self {
        let service = Rc::new(service);
        Tracker { source: service.clone(), update: if update { Some(service) } else { None } }
    }
}

#[derive(clap::Args)]
pub struct Jira {
    /// Such as https://example.atlassian.net
    #[arg(long, value_name = "URL")]
    jira_url: Option<String>,
    /// The account's email address; leave it out with a personal access token of Data Center
    #[arg(long, value_name = "NAME")]
    jira_username: Option<String>,
    /// An API token; JIRA_API_KEY keeps it out of the process list
    #[arg(long, value_name = "KEY")]
    jira_api_key: Option<String>,
    /// Which tickets, such as 'project = OPS AND status = Open'
    #[arg(long, value_name = "JQL")]
    jira_query: Option<String>,
}

impl Jira {
    pub fn connect(&self, settings: &mut Settings, update: bool) -> Result<Tracker> {
        let api = settings.api("jira_url", &self.jira_url, None)?;
        let user = settings.get("jira_username", &self.jira_username)?;
        let key = settings.need_secret("jira_api_key", &self.jira_api_key)?;
        let wanted = jira::Wanted::Matching(settings.need("jira_query", &self.jira_query)?);
        Ok(Tracker::new(jira::Jira::connect(api, user.as_deref(), &key, wanted)?, update))
    }
}

#[derive(clap::Args)]
pub struct GitHub {
    /// The API's address, such as https://HOST/api/v3 [default: https://api.github.com]
    #[arg(long, value_name = "URL")]
    github_url: Option<String>,
    /// The user or organisation that has the repository
    #[arg(long, value_name = "NAME")]
    github_owner: Option<String>,
    /// The repository, without its owner
    #[arg(long, value_name = "NAME")]
    github_repository: Option<String>,
    /// An access token; GITHUB_PAT keeps it out of the process list
    #[arg(long, value_name = "TOKEN")]
    github_pat: Option<String>,
    /// Which issues [default: 'is:issue is:open']
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    github_query: Option<String>,
}

impl GitHub {
    pub fn connect(&self, settings: &mut Settings, update: bool) -> Result<Tracker> {
        let api = settings.api("github_url", &self.github_url, Some("https://api.github.com"))?;
        let owner = settings.need("github_owner", &self.github_owner)?;
        let name = settings.need("github_repository", &self.github_repository)?;
        for name in [&owner, &name] {
            ensure!(!name.contains(['/', ' ']), "`{name}` is not a name; give the owner and the repository apart");
        }
        let token = settings.need_secret("github_pat", &self.github_pat)?;
        let query = settings.get("github_query", &self.github_query)?.unwrap_or("is:issue is:open".into());
        Ok(Tracker::new(github::GitHub::new(api, &token, &format!("{owner}/{name}"), &query)?, update))
    }
}

#[derive(clap::Args)]
pub struct PagerDuty {
    /// The REST API's address, such as https://api.eu.pagerduty.com [default: https://api.pagerduty.com]
    #[arg(long, value_name = "URL")]
    pagerduty_api_url: Option<String>,
    /// A key for the REST API; PAGERDUTY_API_KEY keeps it out of the process list
    #[arg(long, value_name = "KEY")]
    pagerduty_api_key: Option<String>,
    /// The user in whose name --update adds a note
    #[arg(long, value_name = "EMAIL")]
    pagerduty_user_email: Option<String>,
    /// Only incidents with this de-duplication key
    #[arg(long, value_name = "KEY")]
    pagerduty_incident_key: Option<String>,
}

impl PagerDuty {
    pub fn connect(&self, settings: &mut Settings, update: bool) -> Result<Tracker> {
        let api = settings.api("pagerduty_api_url", &self.pagerduty_api_url, Some(PAGERDUTY_URL))?;
        let key = settings.need_secret("pagerduty_api_key", &self.pagerduty_api_key)?;
        let email = settings.get("pagerduty_user_email", &self.pagerduty_user_email)?;
        ensure!(email.is_some() || !update, "for --update, {}", missing("pagerduty_user_email"));
        let incident_key = settings.get("pagerduty_incident_key", &self.pagerduty_incident_key)?;
        Ok(Tracker::new(pagerduty::PagerDuty::new(api, &key, email, pagerduty::Wanted::Open { incident_key })?, update))
    }
}

#[derive(clap::Args)]
pub struct Opsgenie {
    /// The API's address, such as https://api.eu.opsgenie.com [default: https://api.opsgenie.com]
    #[arg(long, value_name = "URL")]
    opsgenie_api_url: Option<String>,
    /// A key that may read; OPSGENIE_API_KEY keeps it out of the process list
    #[arg(long, value_name = "KEY")]
    opsgenie_api_key: Option<String>,
    /// The key of a team's API integration, which --update needs
    #[arg(long, value_name = "KEY")]
    opsgenie_team_integration_key: Option<String>,
    /// Which alerts [default: 'status: open']
    #[arg(long, value_name = "QUERY")]
    opsgenie_query: Option<String>,
    /// Runbooks for every alert, as [{"url": "https://…"}]
    #[arg(long, value_name = "JSON")]
    documents: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    url: String,
}

impl Opsgenie {
    pub fn connect(&self, settings: &mut Settings, update: bool) -> Result<Tracker> {
        let api = settings.api("opsgenie_api_url", &self.opsgenie_api_url, Some("https://api.opsgenie.com"))?;
        let key = settings.need_secret("opsgenie_api_key", &self.opsgenie_api_key)?;
        let query = settings.get("opsgenie_query", &self.opsgenie_query)?.unwrap_or("status: open".into());
        let mut tracker = Tracker { source: Rc::new(opsgenie::Alerts::new(api.clone(), &key, query)?), update: None };
        let setting = "opsgenie_team_integration_key";
        let team_key = settings.secret(setting, &self.opsgenie_team_integration_key)?;
        if update {
            let team_key = team_key.with_context(|| format!("for --update, {}", missing(setting)))?;
            tracker.update = Some(Rc::new(opsgenie::Notes::new(api, &team_key)?));
        }
        Ok(tracker)
    }

    pub fn documents(&self) -> Result<Vec<String>> {
        let wrong = r#"--documents must be such as [{"url": "https://example.com/runbook"}]"#;
        let documents: Vec<Document> =
            serde_json::from_str(self.documents.as_deref().unwrap_or("[]")).context(wrong)?;
        ensure!(documents.iter().all(|it| web_url(&it.url).is_some()), wrong);
        Ok(documents.into_iter().map(|document| document.url).collect())
    }
}
