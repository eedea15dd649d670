//! The life of an approval: `pending`, then `approved` and `used`, or `declined`. Until it is used, it can expire.

use anyhow::{Context, Result, bail};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, Store};

/// No sweep is needed: a row whose time is up counts as expired wherever it is read.
const STATUS: &str = "CASE WHEN status IN ('pending', 'approved') AND expires <= NOW THEN 'expired' ELSE status END";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pending,
    Approved,
    Declined,
    Expired,
    Used,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Pending => "pending",
            Status::Approved => "approved",
            Status::Declined => "declined",
            Status::Expired => "expired",
            Status::Used => "used",
        }
    }
}

/// Times are milliseconds since 1970.
pub struct Stored {
    pub id: String,
    pub caller: String,
    /// What was asked, as JSON.
    pub request: String,
    pub status: Status,
    pub created: i64,
    pub expires: i64,
    pub decided_by: Option<String>,
    pub decided: Option<i64>,
    pub note: Option<String>,
    pub used: Option<i64>,
}

pub struct New<'n> {
    pub id: &'n str,
    pub caller: &'n str,
    /// Stands for the command, the directory and the facts, as they were before masking.
    pub fingerprint: &'n str,
    pub request: &'n str,
    pub seconds: u32,
}

/// Which to list, the newest first.
pub struct Page<'p> {
    pub caller: Option<&'p str>,
    pub status: Option<Status>,
    /// The id of the last one on the page before.
    pub before: Option<&'p str>,
    pub limit: u32,
}

impl Store {
    /// Runs the statement that has the columns of an approval between `before` and `after`.
    async fn approvals(&self, before: &str, after: &str, parameters: Vec<Cell>) -> Result<Vec<Stored>> {
        let columns = format!("id, caller, request, {STATUS}, created, expires, decided_by, decided, note, used");
        self.query(&format!("{before} {columns} {after}"), parameters).await?.into_iter().map(stored).collect()
    }

    /// `None` if no row is as the statement requires.
    async fn change(&self, statement: &str, parameters: Vec<Cell>) -> Result<Option<Stored>> {
        Ok(self.approvals(&format!("{statement} RETURNING"), "", parameters).await?.pop())
    }

    pub(crate) async fn create(&self, New { id, caller, fingerprint, request, seconds }: New<'_>) -> Result<Stored> {
        let statement = "INSERT INTO vetsh_approvals (id, caller, fingerprint, request, status, created, expires)
            VALUES ($1, $2, $3, $4, 'pending', NOW, NOW + $5)";
        let life = Cell::Number(i64::from(seconds) * 1000);
        let parameters = vec![id.into(), caller.into(), fingerprint.into(), request.into(), life];
        self.change(statement, parameters).await?.context("the store kept nothing")
    }

    pub(crate) async fn find(&self, id: &str) -> Result<Option<Stored>> {
        Ok(self.approvals("SELECT", "FROM vetsh_approvals WHERE id = $1", vec![id.into()]).await?.pop())
    }

    pub(crate) async fn list(&self, Page { caller, status, before, limit }: Page<'_>) -> Result<Vec<Stored>> {
        let (mut tests, mut parameters) = (String::new(), vec![Cell::Number(limit.into())]);
        if let Some(caller) = caller {
            parameters.push(caller.into());
            tests += &format!(" AND caller = ${}", parameters.len());
        }
        if let Some(before) = before {
            parameters.push(before.into());
            tests += &format!(
                " AND (created, id) < (SELECT created, id FROM vetsh_approvals WHERE id = ${})",
                parameters.len()
            );
        }
        tests += &match status {
            None => String::new(),
            // Spelled so, the queue comes from an index, however long the history is.
            Some(Status::Pending) => " AND status = 'pending' AND expires > NOW".to_owned(),
            Some(status) => format!(" AND {STATUS} = '{}'", status.name()),
        };
        let rest = format!("FROM vetsh_approvals WHERE true{tests} ORDER BY created DESC, id DESC LIMIT $1");
        self.approvals("SELECT", &rest, parameters).await
    }

    pub(crate) async fn decide(
        &self,
        id: &str,
        by: &str,
        approves: bool,
        note: Option<&str>,
    ) -> Result<Option<Stored>> {
        let statement = "UPDATE vetsh_approvals SET status = $3, decided_by = $2, decided = NOW, note = $4
            WHERE id = $1 AND status = 'pending' AND expires > NOW AND lower(caller) <> lower($2)";
        let status = if approves { Status::Approved } else { Status::Declined };
        // PostgreSQL's text holds no NUL.
        let note = note.map_or(Cell::Null, |note| Cell::Text(note.replace('\0', "\u{fffd}")));
        self.change(statement, vec![id.into(), by.into(), status.name().into(), note]).await
    }

    pub(crate) async fn use_up(&self, id: &str, caller: &str, fingerprint: &str) -> Result<Option<Stored>> {
        let statement = "UPDATE vetsh_approvals SET status = 'used', used = NOW
            WHERE id = $1 AND caller = $2 AND fingerprint = $3 AND status = 'approved' AND expires > NOW";
        self.change(statement, vec![id.into(), caller.into(), fingerprint.into()]).await
    }

    pub(crate) async fn withdraw(&self, id: &str, caller: &str) -> Result<Option<Stored>> {
        let statement = "UPDATE vetsh_approvals SET status = 'expired', expires = NOW
            WHERE id = $1 AND caller = $2 AND status IN ('pending', 'approved') AND expires > NOW";
        self.change(statement, vec![id.into(), caller.into()]).await
    }
}

fn stored(row: Vec<Cell>) -> Result<Stored> {
    use Cell::{Number, Text};
    let Ok(
        [
            Text(id),
            Text(caller),
            Text(request),
            Text(status),
            Number(created),
            Number(expires),
            by,
            decided,
            note,
            used,
        ],
    ) = <[Cell; 10]>::try_from(row)
    else {
        bail!("the store holds a row that is no approval");
    };
    let text = |cell| if let Text(text) = cell { Some(text) } else { None };
    let number = |cell| if let Number(number) = cell { Some(number) } else { None };
    let (status, decided_by, note) = (serde_json::from_value(status.into())?, text(by), text(note));
    Ok(Stored {
        id,
        caller,
        request,
        status,
        created,
        expires,
        decided_by,
        decided: number(decided),
        note,
        used: number(used),
    })
}
