//! What all routes share: the service's state, the caller, and the forms of an answer.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::FromRequestParts;
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::policy::{Current, Refused};
use super::webhook::Webhook;
use crate::listen::Refusal;
use crate::listen::callers::{Caller, Role};
use crate::store::Store;

pub type Reply = Result<Response, Refusal>;

pub struct Service {
    pub policy: Current,
    pub refused: Refused,
    pub store: Store,
    pub webhook: Option<Webhook>,
}

/// The caller, if its token has a name.
#[derive(Clone)]
pub struct Who(pub Option<Arc<Caller>>);

impl<S: Sync> FromRequestParts<S> for Who {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Who(parts.extensions.remove()))
    }
}

impl Who {
    pub fn has(&self, role: Role) -> bool {
        self.0.as_ref().map_or(role == Role::Check, |caller| caller.roles.contains(&role))
    }

    pub fn needs(&self, role: Role) -> Result<(), Refusal> {
        if self.has(role) {
            return Ok(());
        }
        let name = if role == Role::Check { "check" } else { "approve" };
        Err(Refusal::new(StatusCode::FORBIDDEN, format!("this caller lacks the role `{name}`")))
    }

    pub fn needs_a_role(&self) -> Result<(), Refusal> {
        if self.has(Role::Approve) { Ok(()) } else { self.needs(Role::Check) }
    }

    pub fn given_name(&self) -> Option<&str> {
        self.0.as_ref()?.name.as_deref()
    }

    /// Without names, nothing would keep a caller from approving its own request.
    pub fn name(&self) -> Result<&str, Refusal> {
        let detail = "approvals need a token with a name; the service gives those with --callers";
        self.given_name().ok_or_else(|| Refusal::new(StatusCode::FORBIDDEN, detail))
    }
}

pub fn typed(kind: &'static str, body: impl Into<Bytes>) -> Response {
    ([(CONTENT_TYPE, HeaderValue::from_static(kind))], Body::from(body.into())).into_response()
}

pub fn json(value: &impl Serialize) -> Reply {
    let mut body = Vec::with_capacity(1000);
    serde_json::to_writer(&mut body, value).map_err(failed)?;
    Ok(typed("application/json", body))
}

pub fn failed(error: impl std::fmt::Display) -> Refusal {
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the service failed: {error}"))
}
