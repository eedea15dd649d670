//! The routes for approval by another person.

use std::sync::Arc;

use super::approval_messages::{Answer, Approval, Approvals, Listing, MAX_PAGE, Objection, Petition, Request, Subject};
use anyhow::Context as _;
use axum::body::Bytes;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::json;
use sha2::{Digest, Sha256};
use vetsh_base::text::hex;
use vetsh_policy::{Decision, Fact, Facts, Verdict};
use vetsh_proxy::approver::{MAX_REASONS, MAX_SECONDS, unfit_to_show};
use vetsh_proxy::audit::{Origin, Sink, VerdictRecord, masked_facts};
use vetsh_proxy::identity::new_id;
use vetsh_proxy::mask::without_placeholders;
use vetsh_proxy::report::{VerdictSummary, distinct_findings, landings};

use super::journal::Lines;
use super::messages::{Place, parse};
use super::metrics::METRICS;
use super::policy::Loaded;
use super::state::{Reply, Service, Who, failed, json};
use crate::listen::Refusal;
use crate::listen::callers::Role;
use crate::store::approvals::{New, Page, Status, Stored};

const USUAL_SECONDS: u32 = 3600;
const USUAL_PAGE: u32 = 100;
/// Room for the longest command, and little more, since all of it is stored.
const MAX_BODY_BYTES: usize = 512 << 10;
const ID_DIGITS: usize = 16;

type Id = Result<Path<String>, PathRejection>;

fn small<'b, T: serde::Deserialize<'b>>(body: &'b [u8]) -> Result<T, Refusal> {
    if body.len() > MAX_BODY_BYTES {
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "the body is larger than 512 KiB"));
    }
    parse(body)
}

fn store_is_down(error: anyhow::Error) -> Refusal {
    Refusal::new(StatusCode::SERVICE_UNAVAILABLE, format!("nothing can be approved, since {error:#}"))
}

fn is_id(text: &str) -> bool {
    text.len() == ID_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A caller who may not approve sees only its own.
async fn find(service: &Service, who: &Who, id: Id) -> Result<Approval, Refusal> {
    let name = who.name()?;
    let found = match id.ok().filter(|Path(id)| is_id(id)) {
        Some(Path(id)) => service.store.find(&id).await.map_err(store_is_down)?,
        None => None,
    };
    let found = found.filter(|it| it.caller == name || who.has(Role::Approve));
    shown(found.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such approval"))?)
}

fn shown(stored: Stored) -> Result<Approval, Refusal> {
    Approval::of(stored).map_err(failed)
}

/// For a change that the store has not made.
async fn conflict(service: &Service, id: &str, wanted: Status) -> Refusal {
    let detail = match service.store.find(id).await.map(|found| found.map(|it| it.status)) {
        Ok(Some(status)) if status != wanted => format!("the approval is {}, and not {}", status.name(), wanted.name()),
        Ok(_) => "the approval is for another command, directory or facts".to_owned(),
        Err(error) => return store_is_down(error),
    };
    Refusal::new(StatusCode::CONFLICT, detail)
}

/// What is to be approved, as the policy in force sees it.
struct Judged {
    summary: VerdictSummary,
    findings: Vec<Objection>,
    lands: Vec<(Fact, String)>,
}

impl Judged {
    /// A command can take a while, so it is judged off the threads that serve.
    async fn new(loaded: &Arc<Loaded>, command: &str, tool: Option<&str>, place: Place) -> Result<Self, Refusal> {
        let (loaded, command, is_tool) = (loaded.clone(), command.to_owned(), tool.is_some());
        let judge = move || {
            let (policy, plain) = (&loaded.decider.loaded.policy, without_placeholders(&command));
            let verdict = match is_tool {
                true => policy.check_tool(&command, Some("it is a tool's call, which the service cannot judge")),
                false => policy.check(&plain, &place.context().noting_facts()),
            };
            Judged::of(&loaded, &verdict, &command)
        };
        tokio::task::spawn_blocking(judge).await.map_err(failed)?.map_err(failed)
    }

    fn of(loaded: &Loaded, verdict: &Verdict, command: &str) -> anyhow::Result<Self> {
        let masker = loaded.decider.masker()?;
        let findings = distinct_findings(verdict, true).into_iter().take(MAX_REASONS).map(|finding| Objection {
            decision: finding.decision(),
            reason: finding.reason().to_string(),
            message: masker.mask_message(finding.explanation(), command),
        });
        let lands = landings(verdict).into_iter().take(MAX_REASONS).map(|(fact, value)| (fact, masker.mask(value)));
        let mut summary = VerdictSummary::of(verdict);
        summary.message = masker.mask_message(&summary.message, command);
        Ok(Judged { summary, findings: findings.collect(), lands: lands.collect() })
    }

    fn refuse_if_denied(&self) -> Result<(), Refusal> {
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
    async fn log(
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

impl Subject {
    fn place(&self, caller: &str) -> Result<Place, Refusal> {
        Place::new(self.cwd.clone(), None, false, self.facts.clone(), Some(caller))
    }

    fn fingerprint(&self, place: &Place) -> String {
        hex(Sha256::digest(json!([self.command, place.cwd, place.facts, self.tool]).to_string()))
    }
}

pub async fn create(State(service): State<Arc<Service>>, who: Who, body: Bytes) -> Reply {
    who.needs(Role::Check)?;
    let caller = who.name()?;
    let Petition { subject, note, reasons, origin, timeout } = small(&body)?;
    // To JSON, `60.0` is as whole a number as `60`.
    let seconds = timeout.map_or(USUAL_SECONDS, |seconds| seconds as u32);
    if !(1..=MAX_SECONDS).contains(&seconds) || timeout.is_some_and(|seconds| seconds.fract() != 0.0) {
        return Err(Refusal::new(
            StatusCode::BAD_REQUEST,
            "`timeout` must be a whole number of seconds from 1 to 86,400",
        ));
    }
    let (loaded, place) = (service.policy.load_full(), subject.place(caller)?);
    let mut judged = Judged::new(&loaded, &subject.command, subject.tool.as_deref(), place.clone()).await?;
    let masker = loaded.decider.masker().map_err(failed)?;
    let mask = |text: &String| masker.mask_message(text, &subject.command);
    let mut facts = masked_facts(&place.facts, masker);
    facts.set(Fact::Caller, None);
    let request = Request {
        command: masker.mask_command(&subject.command),
        cwd: place.cwd.as_ref().map(mask),
        tool: subject.tool.clone(),
        facts,
        lands: std::mem::take(&mut judged.lands),
        findings: std::mem::take(&mut judged.findings),
        reasons: reasons.iter().flatten().take(MAX_REASONS).map(mask).collect(),
        note: note.as_ref().map(mask),
        origin: origin.unwrap_or_default(),
    };
    let by = Origin { caller: Some(caller), ..Origin::default() };
    if let Err(refusal) = judged.refuse_if_denied() {
        judged.log(&loaded, &request, by, json!({})).await?;
        return Err(refusal);
    }
    if let Some(why) = unfit_to_show(&loaded.decider.loaded, masker, &subject.command, &request.command) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, why));
    }
    let (id, text) = (new_id(), serde_json::to_string(&request).map_err(failed)?);
    judged.log(&loaded, &request, Origin { approval: Some(&id), ..by }, json!({"outcome": "requested"})).await?;
    let new = New { id: &id, caller, fingerprint: &subject.fingerprint(&place), request: &text, seconds };
    let approval = shown(
        service.store.create(new).await.and_then(|it| it.context("the store kept nothing")).map_err(store_is_down)?,
    )?;
    METRICS.count_approval(approval.status);
    if let Some(webhook) = &service.webhook {
        webhook.announce(&approval);
    }
    Ok((StatusCode::CREATED, json(&approval)?).into_response())
}

pub async fn list(
    State(service): State<Arc<Service>>,
    who: Who,
    query: Result<Query<Listing>, QueryRejection>,
) -> Reply {
    let caller = Some(who.name()?).filter(|_| !who.has(Role::Approve));
    let bad = |detail: String| Refusal::new(StatusCode::BAD_REQUEST, detail);
    let Query(Listing { status, before, limit }) = query.map_err(|rejection| bad(rejection.body_text()))?;
    let limit = limit.unwrap_or(USUAL_PAGE);
    if !(1..=MAX_PAGE).contains(&limit) || before.as_deref().is_some_and(|id| !is_id(id)) {
        return Err(bad(format!("`limit` must be from 1 to {MAX_PAGE}, and `before` an approval's id")));
    }
    let page = Page { caller, status, before: before.as_deref(), limit: limit + 1 };
    let mut found = service.store.list(page).await.map_err(store_is_down)?;
    let has_more = found.len() > limit as usize;
    found.truncate(limit as usize);
    let next = found.last().filter(|_| has_more).map(|last| last.id.clone());
    json(&Approvals { approvals: found.into_iter().map(shown).collect::<Result<_, _>>()?, next })
}

pub async fn get(State(service): State<Arc<Service>>, who: Who, id: Id) -> Reply {
    json(&find(&service, &who, id).await?)
}

pub async fn decide(State(service): State<Arc<Service>>, who: Who, id: Id, body: Bytes) -> Reply {
    who.needs(Role::Approve)?;
    let (by, Answer { approve, note }) = (who.name()?, small(&body)?);
    let Approval { id, caller, request, .. } = find(&service, &who, id).await?;
    if caller.eq_ignore_ascii_case(by) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "no caller decides its own request; another person must"));
    }
    // The policy may have changed since.
    let loaded = service.policy.load_full();
    let facts: Facts = request.facts.clone().with(Fact::Caller, &caller);
    let place = Place { cwd: request.cwd.clone(), facts, ..Place::default() };
    let judged = Judged::new(&loaded, &request.command, request.tool.as_deref(), place).await?;
    if approve {
        judged.refuse_if_denied()?;
    }
    let note = note.filter(|note| !note.trim().is_empty());
    let note = note.map(|note| loaded.decider.masker().map(|masker| masker.mask(&note))).transpose().map_err(failed)?;
    let Some(stored) = service.store.decide(&id, by, approve, note.as_deref()).await.map_err(store_is_down)? else {
        return Err(conflict(&service, &id, Status::Pending).await);
    };
    METRICS.count_approval(stored.status);
    let more = match approve {
        true => json!({"outcome": "granted", "approved_by": by, "message": note}),
        false => json!({"outcome": "withheld", "message": format!("declined by {by}: {}", note.unwrap_or_default())}),
    };
    // The answer stands in the store either way, and a line that is lost is counted.
    let _ = judged
        .log(&loaded, &request, Origin { caller: Some(&caller), approval: Some(&id), ..Origin::default() }, more)
        .await;
    json(&shown(stored)?)
}

pub async fn use_up(State(service): State<Arc<Service>>, who: Who, id: Id, body: Bytes) -> Reply {
    who.needs(Role::Check)?;
    let (caller, subject): (_, Subject) = (who.name()?, small(&body)?);
    let place = subject.place(caller)?;
    let approval = own(&service, &who, id).await?;
    let fingerprint = subject.fingerprint(&place);
    Judged::new(&service.policy.load_full(), &subject.command, subject.tool.as_deref(), place)
        .await?
        .refuse_if_denied()?;
    match service.store.use_up(&approval.id, caller, &fingerprint).await.map_err(store_is_down)? {
        Some(stored) => changed(stored),
        None => Err(conflict(&service, &approval.id, Status::Approved).await),
    }
}

pub async fn withdraw(State(service): State<Arc<Service>>, who: Who, id: Id) -> Reply {
    let Approval { id, caller, .. } = own(&service, &who, id).await?;
    match service.store.withdraw(&id, &caller).await.map_err(store_is_down)? {
        Some(stored) => changed(stored),
        None => Err(conflict(&service, &id, Status::Pending).await),
    }
}

async fn own(service: &Service, who: &Who, id: Id) -> Result<Approval, Refusal> {
    let approval = find(service, who, id).await?;
    if approval.caller != who.name()? {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "this is another caller's request"));
    }
    Ok(approval)
}

fn changed(stored: Stored) -> Reply {
    METRICS.count_approval(stored.status);
    json(&shown(stored)?)
}
