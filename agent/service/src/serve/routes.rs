//! What each path answers.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::routing::{MethodRouter, get, post};

use super::checks::{aside, batch, by_size, check, explain};
use super::messages::{PolicyCopy, PolicyStatus};
use super::metrics::{self, METRICS};
use super::state::{Reply, Service, Who, failed, json, typed};
use super::{approvals, openapi};
use crate::listen::Refusal;
use crate::listen::callers::Caller;

/// The page loads nothing from elsewhere, and the browser refuses it any way of turning text into markup.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// A browser cannot send a token for a page. These hold nothing of the policy.
pub const PAGE_PATHS: &[&str] = &["/", "/page.css", "/page.js", "/check.js", "/approvals.js", "/common.js"];

type Shared = State<Arc<Service>>;

pub fn router(service: Arc<Service>) -> Router {
    Router::new()
        .route("/v1/check", post(async |State(it): Shared, who, body| by_size(&it.policy, who, body, check).await))
        .route("/v1/check/batch", post(async |State(it): Shared, who, body| aside(&it.policy, who, body, batch).await))
        .route("/v1/explain", post(async |State(it): Shared, who, body| by_size(&it.policy, who, body, explain).await))
        .route("/v1/approvals", get(approvals::list).post(approvals::create))
        .route("/v1/approvals/{id}", get(approvals::get))
        .route("/v1/approvals/{id}/withdraw", post(approvals::withdraw))
        .route("/v1/approvals/{id}/decision", post(approvals::decide))
        .route("/v1/approvals/{id}/use", post(approvals::use_up))
        .route("/v1/caller", get(async |Who(caller)| json(caller.as_deref().unwrap_or(&Caller::nameless()))))
        .route("/v1/policy", get(policy))
        .route("/v1/status", get(status))
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(async || "ok\n"))
        .route("/metrics", get(async || METRICS.text().map(|text| typed(metrics::CONTENT_TYPE, text)).map_err(failed)))
        .route("/openapi.json", get(async || json(&openapi::document())))
        .route("/", file("text/html; charset=utf-8", include_str!("page/index.html")))
        .route("/page.css", file("text/css; charset=utf-8", include_str!("page/page.css")))
        .route("/page.js", file(SCRIPT, include_str!("page/page.js")))
        .route("/check.js", file(SCRIPT, include_str!("page/check.js")))
        .route("/approvals.js", file(SCRIPT, include_str!("page/approvals.js")))
        .route("/common.js", file(SCRIPT, include_str!("page/common.js")))
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this path takes another method; see the `Allow` header")
        })
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such path; /openapi.json lists them"))
        .with_state(service)
}

fn file(kind: &'static str, text: &'static str) -> MethodRouter<Arc<Service>> {
    get(move || async move {
        let rules =
            [(CONTENT_SECURITY_POLICY, PAGE_POLICY), (X_CONTENT_TYPE_OPTIONS, "nosniff"), (CACHE_CONTROL, "no-cache")];
        (rules, typed(kind, text))
    })
}

async fn policy(State(service): Shared, who: Who) -> Reply {
    who.needs_a_role()?;
    let loaded = service.policy.load_full();
    let write = move || {
        let config = &loaded.decider.loaded;
        let policy = config.for_other_machines().map_err(failed)?;
        let specs = config.specs.iter().enumerate().map(|(index, (_, text))| (format!("{index}.yaml"), text.as_str()));
        json(&PolicyCopy { policy_hash: loaded.decider.hash(), policy, specs: specs.collect() })
    };
    tokio::task::spawn_blocking(write).await.map_err(failed)?
}

async fn status(State(service): Shared) -> Reply {
    let (loaded, refused) = (service.policy.load(), service.refused.load());
    json(&PolicyStatus { policy_hash: loaded.decider.hash(), reload_error: refused.as_deref().map(String::as_str) })
}
