//! Requests to a team's `vetsh serve`. They block, and leave no thread behind, since a fork may follow.

#[cfg(feature = "client")]
pub mod http;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;
use vetsh_base::dirs;
use vetsh_base::files::read_text;
use vetsh_base::text::one_line;
use vetsh_policy::file::{ApproverSettings, Settings};

use crate::identity;

#[derive(Clone)]
pub struct Service {
    pub url: String,
    pub token: Token,
    pub ca_file: Option<PathBuf>,
    /// Under a locked policy, no variable may choose the token, or put a proxy or an authority in the way.
    pub is_locked: bool,
}

#[derive(Clone)]
pub enum Token {
    None,
    File(PathBuf),
    Text(String),
}

/// The service has answered, and not with a success.
#[derive(Debug)]
pub struct Refused {
    pub status: u16,
    detail: String,
}

impl std::fmt::Display for Refused {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} (status {})", self.detail, self.status)
    }
}

impl std::error::Error for Refused {}

impl Service {
    /// The policy's approver, if it has one.
    pub fn approver(settings: &Settings) -> Option<Self> {
        let ApproverSettings { url, token_file, ca_file, .. } = settings.approver.as_ref()?;
        let home = settings.locked.then(identity::recorded_home).flatten().or_else(dirs::home);
        let expanded = |path: &PathBuf| match (path.strip_prefix("~"), &home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => path.clone(),
        };
        Some(Service {
            url: url.clone(),
            token: Token::File(expanded(token_file)),
            ca_file: ca_file.as_ref().map(expanded),
            is_locked: settings.locked,
        })
    }

    pub fn has_token(&self) -> bool {
        match &self.token {
            Token::None => false,
            Token::File(file) => file.exists(),
            Token::Text(_) => true,
        }
    }

    /// The name that the service has for our token. It is empty if there is none.
    pub fn caller(&self) -> Result<String> {
        Ok(self.call::<Value>("GET", "/v1/caller", None)?["name"].as_str().unwrap_or_default().to_owned())
    }

    pub fn call<T: DeserializeOwned>(&self, method: &str, path: &str, body: Option<&Value>) -> Result<T> {
        let token = match &self.token {
            Token::None => None,
            Token::File(file) => Some(read_text(file).context("there is no token")?),
            Token::Text(text) => Some(text.clone()),
        };
        let token = token.as_deref().map(str::trim);
        let is_fit = |token: &str| !token.is_empty() && token.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        ensure!(token.is_none_or(is_fit), "the token must be one line of printable ASCII");
        let (status, answer) = self.send(method, &format!("{}{path}", self.url), token, body)?;
        if !(200..300).contains(&status) {
            let refusal: Value = serde_json::from_slice(&answer).unwrap_or_default();
            let detail = one_line(refusal["detail"].as_str().unwrap_or("it gave no reason"));
            return Err(Refused { status, detail }.into());
        }
        serde_json::from_slice(&answer).map_err(|_| anyhow!("its answer is not that of `vetsh serve`"))
    }

    #[cfg(feature = "client")]
    fn send(&self, method: &str, url: &str, token: Option<&str>, body: Option<&Value>) -> Result<(u16, Vec<u8>)> {
        http::Client::new(url, self.ca_file.as_deref(), self.is_locked)?.send(method, url, token, body)
    }

    #[cfg(not(feature = "client"))]
    fn send(&self, _: &str, _: &str, _: Option<&str>, _: Option<&Value>) -> Result<(u16, Vec<u8>)> {
        anyhow::bail!("this vetsh cannot reach a service; build it with `--features servers`")
    }
}
