//! The bodies of the routes for approvals. Their comments become the OpenAPI document's descriptions.

use anyhow::Result;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use vetsh_policy::{Fact, Facts};
use vetsh_proxy::approver::MAX_SECONDS;
use vetsh_proxy::report::FindingSummary;

use super::messages::Folder;
use crate::store::approvals::{Status, Stored};

pub const MAX_PAGE: u32 = 200;

/// What an approval is for. It can be used for exactly this, once.
#[derive(Deserialize, JsonSchema)]
pub struct Subject {
    /// The text that bash would be given, or the call of `tool`.
    #[schemars(example = &"kubectl rollout restart deploy/web")]
    pub command: String,
    /// The directory that it would run in.
    pub cwd: Option<Folder>,
    #[serde(default, deserialize_with = "vetsh_proxy::json::object")]
    pub facts: Option<Facts>,
    /// The agent's tool that `command` is a call of. The service cannot judge such a call.
    pub tool: Option<String>,
}

/// A request for another person's approval.
#[derive(Deserialize, JsonSchema)]
pub struct Petition {
    #[serde(flatten)]
    pub subject: Subject,
    /// For the person who decides.
    pub note: Option<String>,
    /// Why the caller's own policy asks. It sees the caller's files, which the service does not.
    pub reasons: Option<Vec<String>>,
    #[serde(default, deserialize_with = "vetsh_proxy::json::object")]
    pub origin: Option<Origin>,
    /// The seconds within which it must be approved and used. By default it has an hour.
    #[schemars(with = "Option<u32>", range(min = 1, max = MAX_SECONDS))]
    pub timeout: Option<f64>,
}

/// Where the caller says that it runs. Nothing proves this.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Origin {
    pub user: Option<String>,
    pub machine: Option<String>,
    pub session: Option<String>,
}

/// A person's answer.
#[derive(Deserialize, JsonSchema)]
pub struct Answer {
    pub approve: bool,
    /// For the agent, and for the history.
    pub note: Option<String>,
}

#[derive(Deserialize)]
pub struct Listing {
    pub status: Option<Status>,
    pub before: Option<String>,
    pub limit: Option<u32>,
}

/// What a person is shown. Each text in it is masked.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Request {
    pub command: String,
    pub cwd: Option<String>,
    pub tool: Option<String>,
    /// As the caller gave them.
    pub facts: Facts,
    /// Where the command lands by those and by its own arguments, as pairs such as `["context", "prod"]`.
    pub lands: Vec<(Fact, String)>,
    /// By the service's policy.
    pub findings: Vec<FindingSummary>,
    /// By the caller's word.
    pub reasons: Vec<String>,
    pub note: Option<String>,
    pub origin: Origin,
}

/// A request, and what has come of it.
#[derive(Serialize, JsonSchema)]
pub struct Approval {
    pub id: String,
    pub status: Status,
    /// The name of the token that asked.
    pub caller: String,
    #[serde(flatten)]
    pub request: Request,
    pub created_at: String,
    pub expires_at: String,
    pub decided_by: Option<String>,
    pub decided_at: Option<String>,
    pub decision_note: Option<String>,
    pub used_at: Option<String>,
}

/// The newest first.
#[derive(Serialize, JsonSchema)]
pub struct Approvals {
    pub approvals: Vec<Approval>,
    /// Give this as `before` for the next page. It is null on the last.
    pub next: Option<String>,
}

impl Approval {
    pub fn of(stored: Stored) -> Result<Self> {
        let time = |milliseconds| Timestamp::from_millisecond(milliseconds).map(|time| format!("{time:.3}"));
        Ok(Approval {
            id: stored.id,
            status: stored.status,
            caller: stored.caller,
            request: serde_json::from_str(&stored.request)?,
            created_at: time(stored.created)?,
            expires_at: time(stored.expires)?,
            decided_by: stored.decided_by,
            decided_at: stored.decided.map(time).transpose()?,
            decision_note: stored.note,
            used_at: stored.used.map(time).transpose()?,
        })
    }
}
