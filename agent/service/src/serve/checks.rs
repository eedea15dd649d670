//! The routes that give verdicts.

use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::http::StatusCode;
use serde_json::value::to_raw_value;
use vetsh_policy::internal::VerdictJson;
use vetsh_policy::{Decision, Fact};
use vetsh_proxy::audit::{Origin, Sink};
use vetsh_proxy::decide::{Decided, Handling, Request, Subject};

use super::journal::Lines;
use super::messages::{Batch, Check, Place, Verdicts, parse};
use super::metrics::METRICS;
use super::policy::{Current, Loaded};
use super::state::{Reply, Who, failed, json};
use crate::listen::Refusal;
use crate::listen::callers::Role;

/// A longer request is judged on another thread, so that the short ones behind it do not wait.
const MAX_INLINE_BYTES: usize = 4096;
/// Braces and loops expand, so a small batch could otherwise ask for gigabytes.
const MAX_VERDICTS_BYTES: usize = 32 << 20;
/// Or for hours, as a command that reaches a limit has a short verdict.
const LONGEST_BATCH: Duration = Duration::from_secs(10);
const MAX_SESSION_BYTES: usize = 200;

/// Answers a request's body, and adds what is to be logged to the lines.
type Work = fn(&Loaded, &Who, &[u8], &Lines) -> Reply;

pub async fn by_size(current: &Current, who: Who, body: Bytes, work: Work) -> Reply {
    if body.len() > MAX_INLINE_BYTES {
        return aside(current, who, body, work).await;
    }
    let (loaded, lines) = (current.load_full(), Lines::default());
    let reply = work(&loaded, &who, &body, &lines);
    once_logged(&loaded, lines, reply).await
}

pub async fn aside(current: &Current, who: Who, body: Bytes, work: Work) -> Reply {
    let current = current.clone();
    let task = tokio::task::spawn_blocking(move || {
        let (loaded, lines) = (current.load_full(), Lines::default());
        let reply = work(&loaded, &who, &body, &lines);
        (loaded, lines, reply)
    });
    let (loaded, lines, reply) = task.await.map_err(failed)?;
    once_logged(&loaded, lines, reply).await
}

async fn once_logged(loaded: &Loaded, lines: Lines, reply: Reply) -> Reply {
    if let Some(journal) = &loaded.journal {
        journal.commit(lines).await?;
    }
    reply
}

/// Judges a command that the caller means to run, so it is counted and logged.
fn advise<'a>(
    loaded: &'a Loaded,
    command: &'a str,
    place: &Place,
    session: Option<&str>,
    lines: &Lines,
) -> Result<Decided<'a>, Refusal> {
    let start = Instant::now();
    let log = loaded.journal.is_some().then_some(lines as &dyn Sink);
    let session = session.map(|id| &id[..id.floor_char_boundary(MAX_SESSION_BYTES)]);
    let origin = Origin { host: Some("service"), caller: place.facts.get(Fact::Caller), session, ..Origin::default() };
    let decided = decide(loaded, command, place, Handling::Advise { context: &place.context(), origin, log })?;
    METRICS.count_verdict(decided.verdict.decision(), decided.verdict.reason(), start.elapsed());
    Ok(decided)
}

fn decide<'a>(loaded: &'a Loaded, command: &'a str, place: &Place, handling: Handling) -> Result<Decided<'a>, Refusal> {
    let request =
        Request { subject: Subject::command(command), cwd: place.cwd.as_deref().unwrap_or_default(), handling };
    loaded.decider.decide(request).map_err(failed)
}

fn as_json<'j>(loaded: &'j Loaded, decided: &'j Decided) -> VerdictJson<'j> {
    VerdictJson::new(&decided.verdict).with_policy_hash(loaded.decider.hash())
}

pub fn check(loaded: &Loaded, who: &Who, body: &[u8], lines: &Lines) -> Reply {
    who.needs(Role::Check)?;
    let Check { command, cwd, home, clean_trees, facts, session } = parse(body)?;
    let place = Place::new(cwd, home, clean_trees, facts, who.given_name())?;
    let decided = advise(loaded, &command, &place, session.as_deref(), lines)?;
    let mut response = json(&as_json(loaded, &decided))?;
    // In the body, it would make two verdicts on one command differ.
    if let Some(id) = decided.id.filter(|_| decided.verdict.decision() != Decision::Allow) {
        response.headers_mut().insert("x-vetsh-id", id.try_into().map_err(failed)?);
    }
    Ok(response)
}

/// The page calls this at every key, and half-typed commands do not belong in the log.
pub fn explain(loaded: &Loaded, who: &Who, body: &[u8], _: &Lines) -> Reply {
    who.needs_a_role()?;
    let Check { command, cwd, home, clean_trees, facts, .. } = parse(body)?;
    let place = Place::new(cwd, home, clean_trees, facts, who.given_name())?;
    let decided = decide(loaded, &command, &place, Handling::Explain { context: &place.context().noting_facts() })?;
    json(&VerdictJson::with_notes(&decided.verdict).with_policy_hash(loaded.decider.hash()))
}

pub fn batch(loaded: &Loaded, who: &Who, body: &[u8], lines: &Lines) -> Reply {
    who.needs(Role::Check)?;
    let Batch { commands, cwd, home, clean_trees, facts, session } = parse(body)?;
    let place = Place::new(cwd, home, clean_trees, facts, who.given_name())?;
    let start = Instant::now();
    let mut verdicts = Vec::new();
    let mut bytes = 0;
    for command in &commands {
        if bytes > MAX_VERDICTS_BYTES || start.elapsed() > LONGEST_BATCH {
            let detail = "the verdicts would take more than 32 MiB or 10 s; send fewer commands at a time";
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, detail));
        }
        let decided = advise(loaded, command, &place, session.as_deref(), lines)?;
        let verdict = to_raw_value(&as_json(loaded, &decided)).map_err(failed)?;
        bytes += verdict.get().len();
        verdicts.push(verdict);
    }
    json(&Verdicts { verdicts })
}
