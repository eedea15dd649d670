//! The alerts that are firing, from Alertmanager's API or from a file in its format.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use serde::Deserialize;
use serde_json::{Value, json};
use vetsh_base::files::read_text;
use vetsh_tools::provider::{http, runtime};

use super::Issue;

/// As much as a file of alerts may have.
const MAX_REPLY_BYTES: usize = 16 << 20;

pub enum Source {
    File(PathBuf),
    Server { url: String, username: Option<String>, password: Option<String> },
}

/// Which alerts are wanted.
pub struct Filter {
    name: Regex,
    labels: Vec<(String, String)>,
}

#[derive(Deserialize)]
struct Alert {
    labels: BTreeMap<String, String>,
    #[serde(default)]
    annotations: BTreeMap<String, String>,
    #[serde(default, rename = "startsAt")]
    starts_at: String,
    #[serde(default)]
    fingerprint: String,
    #[serde(rename = "generatorURL")]
    url: Option<String>,
}

impl Source {
    pub fn issues(&self, filter: &Filter) -> Result<Vec<Issue>> {
        let records: Vec<Value> = serde_json::from_str(&self.fetch()?).context("the alerts are not a JSON list")?;
        let mut issues = Vec::new();
        for raw in records {
            let alert = Alert::deserialize(&raw).context("this is not an alert")?;
            if filter.matches(&alert) {
                issues.push(alert.into_issue(raw, self));
            }
        }
        Ok(issues)
    }

    fn fetch(&self) -> Result<String> {
        let (url, username, password) = match self {
            Source::File(file) => return read_text(file),
            Source::Server { url, username, password } => (url, username, password),
        };
        let mut request = http::client()?
            .build()?
            .get(format!("{}/api/v2/alerts", url.trim_end_matches('/')))
            .query(&[("active", "true"), ("silenced", "false"), ("inhibited", "false")])
            .timeout(Duration::from_secs(60));
        if let Some(username) = username {
            request = request.basic_auth(username, password.as_ref());
        }
        let text = runtime().block_on(async {
            let mut response = request.send().await?;
            ensure!(response.status().is_success(), "status {}", response.status());
            Ok(String::from_utf8(http::read_body(&mut response, MAX_REPLY_BYTES).await?)?)
        });
        text.context("cannot fetch the alerts")
    }
}

impl Filter {
    /// `name` is a regex for the start of an alert's name, and each label is `NAME=VALUE`.
    pub fn new(name: &str, labels: &[String]) -> Result<Self> {
        Ok(Filter {
            name: Regex::new(&format!("^(?:{name})")).context("the alert name is not a valid regex")?,
            labels: labels.iter().map(|label| parse_label(label)).collect::<Result<_>>()?,
        })
    }

    fn matches(&self, alert: &Alert) -> bool {
        self.name.is_match(alert.name())
            && self.labels.iter().all(|(name, value)| alert.labels.get(name) == Some(value))
    }
}

/// Alertmanager's other matchers, `!=` and `=~`, are refused, since as plain text they would match nothing.
fn parse_label(label: &str) -> Result<(String, String)> {
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "_. ".contains(c));
    match label.split_once('=') {
        Some((name, value)) if is_name(name) && !value.starts_with('~') => {
            Ok((name.trim().to_owned(), value.trim().trim_matches('"').to_owned()))
        }
        _ => bail!("the label `{label}` is not NAME=VALUE"),
    }
}

impl Alert {
    fn name(&self) -> &str {
        self.labels.get("alertname").map_or("alert", String::as_str)
    }

    fn question(&self) -> String {
        let (runbooks, others): (BTreeMap<_, _>, BTreeMap<_, _>) =
            self.annotations.iter().partition(|(name, _)| name.to_lowercase().contains("runbook"));
        let facts = json!({"labels": self.labels, "annotations": others, "startsAt": self.starts_at});
        let mut question = format!("Find the cause of the alert {}, and say how to fix it.\n\n{facts:#}", self.name());
        for (name, text) in runbooks {
            question += &format!("\n\nThe alert's {name}, to follow as far as your tools allow:\n{text}");
        }
        question
    }

    fn into_issue(self, raw: Value, source: &Source) -> Issue {
        let severity = self.labels.get("severity").map_or("", String::as_str);
        Issue {
            id: format!("{}-{}-{}", self.name(), self.fingerprint, self.starts_at),
            name: self.name().to_owned(),
            source_type: "prometheus",
            source_instance_id: match source {
                Source::File(file) => file.display().to_string(),
                Source::Server { url, .. } => url.clone(),
            },
            raw,
            description: self.annotations.get("description").or(self.annotations.get("summary")).cloned(),
            presentation_status: "open",
            presentation_key_metadata: format!("*Severity*: {severity}"),
            question: self.question(),
            url: self.url,
        }
    }
}
