//! The routes for approval by another person.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::json;
use sha2::{Digest, Sha256};
use vetsh_base::text::hex;
use vetsh_policy::Fact;
use vetsh_proxy::approver::{MAX_REASONS, MAX_SECONDS, unfit_to_show};
use vetsh_proxy::audit::{Origin, masked_facts};
use vetsh_proxy::identity::new_id;

use super::approval_messages::{Answer, Approval, Approvals, Listing, MAX_PAGE, Petition, Request, Subject};
use super::judged::Judged;
use super::messages::{Place, parse};
use super::metrics::METRICS;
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

fn parse_small<'b, T: serde::Deserialize<'b>>(body: &'b [u8]) -> Result<T, Refusal> {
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
    let Petition { subject, note, reasons, origin, timeout } = parse_small(&body)?;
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
    let messages = masker.for_messages_about(&subject.command);
    let mut facts = masked_facts(&place.facts, masker);
    facts.set(Fact::Caller, None);
    let request = Request {
        command: masker.mask_command(&subject.command),
        cwd: place.cwd.as_ref().map(|cwd| messages.mask(cwd)),
        tool: subject.tool.clone(),
        facts,
        lands: std::mem::take(&mut judged.lands),
        findings: std::mem::take(&mut judged.findings),
        reasons: reasons.iter().flatten().take(MAX_REASONS).map(|reason| messages.mask(reason)).collect(),
        note: note.map(|note| messages.mask(&note)),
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
    let approval = shown(service.store.create(new).await.map_err(store_is_down)?)?;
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
    let by = who.name()?;
    let Answer { approve, note } = parse_small(&body)?;
    let Approval { id, caller, request, .. } = find(&service, &who, id).await?;
    if caller.eq_ignore_ascii_case(by) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "no caller decides its own request; another person must"));
    }
    // The policy may have changed since.
    let loaded = service.policy.load_full();
    let facts = request.facts.clone().with(Fact::Caller, &caller);
    let place = Place { cwd: request.cwd.clone(), facts, ..Place::default() };
    let judged = Judged::new(&loaded, &request.command, request.tool.as_deref(), place).await?;
    if approve {
        judged.refuse_if_denied()?;
    }
    let masker = loaded.decider.masker().map_err(failed)?;
    let note = note.filter(|note| !note.trim().is_empty()).map(|note| masker.mask(&note));
    let Some(stored) = service.store.decide(&id, by, approve, note.as_deref()).await.map_err(store_is_down)? else {
        return Err(conflict(&service, &id, Status::Pending).await);
    };
    METRICS.count_approval(stored.status);
    let more = if approve {
        json!({"outcome": "granted", "approved_by": by, "message": note})
    } else {
        json!({"outcome": "withheld", "message": format!("declined by {by}: {}", note.unwrap_or_default())})
    };
    let origin = Origin { caller: Some(&caller), approval: Some(&id), ..Origin::default() };
    // The answer stands in the store either way, and a line that is lost is counted.
    let _ = judged.log(&loaded, &request, origin, more).await;
    json(&shown(stored)?)
}

pub async fn use_up(State(service): State<Arc<Service>>, who: Who, id: Id, body: Bytes) -> Reply {
    who.needs(Role::Check)?;
    let caller = who.name()?;
    let subject: Subject = parse_small(&body)?;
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
