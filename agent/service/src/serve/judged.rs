//! The service's own verdict on a request for approval, and the lines that it logs about one.

use std::sync::Arc;

use axum::http::StatusCode;
use vetsh_policy::{Decision, Fact, Verdict};
use vetsh_proxy::approver::MAX_REASONS;
use vetsh_proxy::audit::{Origin, Sink, VerdictRecord};
use vetsh_proxy::mask::without_placeholders;
use vetsh_proxy::report::{FindingSummary, VerdictSummary, distinct_findings, landings};

use super::approval_messages::Request;
use super::journal::Lines;
use super::messages::Place;
use super::policy::Loaded;
use super::state::failed;
use crate::listen::Refusal;

/// What is to be approved, as the policy in force sees it.
pub struct Judged {
    summary: VerdictSummary,
    pub findings: Vec<FindingSummary>,
    pub lands: Vec<(Fact, String)>,
}

impl Judged {
    /// A command can take a while, so it is judged off the threads that serve.
    pub async fn new(loaded: &Arc<Loaded>, command: &str, tool: Option<&str>, place: Place) -> Result<Self, Refusal> {
        let (loaded, command, is_tool) = (loaded.clone(), command.to_owned(), tool.is_some());
        let judge = move || {
            let (policy, plain) = (&loaded.decider.loaded.policy, without_placeholders(&command));
            let verdict = if is_tool {
                policy.check_tool(&command, Some("it is a tool's call, which the service cannot judge"))
            } else {
                policy.check(&plain, &place.context().noting_facts())
            };
            Judged::of(&loaded, &verdict, &command)
        };
        tokio::task::spawn_blocking(judge).await.map_err(failed)?.map_err(failed)
    }

    fn of(loaded: &Loaded, verdict: &Verdict, command: &str) -> anyhow::Result<Self> {
        let masker = loaded.decider.masker()?;
        let messages = masker.for_messages_about(command);
        let mut findings = Vec::new();
        for finding in distinct_findings(verdict, true).into_iter().take(MAX_REASONS) {
            findings
                .push(FindingSummary { message: messages.mask(finding.explanation()), ..FindingSummary::of(finding) });
        }
        let lands = landings(verdict).into_iter().take(MAX_REASONS).map(|(fact, value)| (fact, masker.mask(value)));
        let mut summary = VerdictSummary::of(verdict);
        summary.message = messages.mask(&summary.message);
        Ok(Judged { summary, findings, lands: lands.collect() })
    }

    pub fn refuse_if_denied(&self) -> Result<(), Refusal> {
        let VerdictSummary { decision, reason, message, .. } = &self.summary;
        if *decision != Decision::Deny {
            return Ok(());
        }
        Err(Refusal::new(
            StatusCode::FORBIDDEN,
            format!("the service's policy denies it ({reason}), so nobody can approve it: {message}"),
        ))
    }

    /// `more` has the `outcome`, and what goes with that.
    pub async fn log(
        &self,
        loaded: &Loaded,
        request: &Request,
        origin: Origin<'_>,
        more: serde_json::Value,
    ) -> Result<(), Refusal> {
        let Some(journal) = &loaded.journal else { return Ok(()) };
        let (cwd, masker) = (request.cwd.as_deref().unwrap_or_default(), loaded.decider.masker().map_err(failed)?);
        let origin = Origin { host: Some("service"), session: request.origin.session.as_deref(), ..origin };
        let record = VerdictRecord::new(&request.command, cwd, &self.summary, loaded.decider.hash(), masker).by(origin);
        let lines = Lines::default();
        record.with(more).and_then(|line| lines.append(&line)).map_err(failed)?;
        journal.commit(lines).await
    }
}
