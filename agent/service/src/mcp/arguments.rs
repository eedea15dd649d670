//! The arguments of each tool.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use rmcp::model::CallToolRequestParams;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use vetsh_proxy::decide::Decider;
use vetsh_proxy::worker::unknown_bash_argument;

pub const MOST_WAIT_SECONDS: u32 = 600;

/// How long a command may take.
#[derive(Clone, Copy)]
pub struct Seconds {
    pub default: u32,
    pub most: u32,
}

/// What a model can ask for, by the policy as it was when the server started.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub call: Seconds,
    pub job: Seconds,
    /// Of each stream in one answer.
    pub bytes: u32,
    /// The policy has a workspace, and this machine can enforce it.
    pub has_sandbox: bool,
}

impl Bounds {
    pub fn new(decider: &Decider) -> Self {
        let settings = &decider.loaded.settings;
        let seconds = |default: u32, most| {
            let most = settings.timeout.unwrap_or(most);
            Seconds { default: default.min(most), most }
        };
        Bounds {
            // Many clients stop waiting after a minute.
            call: seconds(30, 600),
            job: seconds(3600, 24 * 3600),
            bytes: settings.max_output.unwrap_or(30_000),
            has_sandbox: settings.workspace.is_some() && decider.disk_for_checking().containment().is_ok(),
        }
    }
}

#[derive(Deserialize)]
pub struct Bash {
    pub command: String,
    timeout: Option<f64>,
    background: Option<bool>,
}

#[derive(Deserialize)]
pub struct Check {
    pub command: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PollJob {
    pub job: usize,
    wait: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StopJob {
    pub job: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReadOutput {
    pub id: usize,
    pub pattern: Option<String>,
    pub offset: Option<usize>,
    pub column: Option<usize>,
}

impl Bash {
    pub fn is_job(&self) -> bool {
        self.background == Some(true)
    }

    pub fn timeout(&self, bounds: Bounds) -> Result<Duration> {
        let Seconds { default, most } = if self.is_job() { bounds.job } else { bounds.call };
        let seconds = self.timeout.unwrap_or(default.into()).min(most.into());
        let timeout = Duration::try_from_secs_f64(seconds).ok().filter(|timeout| !timeout.is_zero());
        timeout.context("`timeout` must be a number of seconds above 0")
    }
}

impl PollJob {
    pub fn wait(&self) -> Result<Duration> {
        let seconds = self.wait.unwrap_or(0.0).min(MOST_WAIT_SECONDS.into());
        Duration::try_from_secs_f64(seconds).ok().context("`wait` must be a number of seconds, 0 or more")
    }
}

pub fn parse<T: DeserializeOwned>(request: &CallToolRequestParams) -> Result<T> {
    serde_json::from_value(request.arguments.clone().unwrap_or_default().into()).context("bad arguments")
}

/// For the tools that take a command, which pass over the arguments that models add from habit.
pub fn parse_command<T: DeserializeOwned>(request: &CallToolRequestParams) -> Result<T> {
    let mut arguments = request.arguments.clone().unwrap_or_default();
    arguments.remove("background");
    if let Some(problem) = unknown_bash_argument(&arguments) {
        bail!("bad arguments: {problem}");
    }
    parse(request)
}
