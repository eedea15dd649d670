//! What every request passes before the router sees it.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::DefaultBodyLimit;
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Request, StatusCode};
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout, timeout_at};
use tower_service::Service;

use super::access::Access;
use super::refusal::Refusal;

const MAX_BODY_BYTES: usize = 8 << 20;
/// Larger bodies take turns within `ROOM_BYTES`, so that a thousand connections cannot hold 8 MiB each.
const SMALL_BODY_BYTES: usize = 64 << 10;
const ROOM_BYTES: usize = 64 << 20;

pub struct RequestFilter {
    router: Router,
    access: Access,
    patience: Duration,
    room: Semaphore,
    is_draining: AtomicBool,
    refused: fn(StatusCode),
}

impl RequestFilter {
    pub fn new(router: Router, access: Access, patience: Duration, refused: fn(StatusCode)) -> Self {
        // `with_state` builds the routes now, and not for each request.
        let router = router.layer(DefaultBodyLimit::disable()).with_state(());
        RequestFilter {
            router,
            access,
            patience,
            room: Semaphore::new(ROOM_BYTES),
            is_draining: AtomicBool::new(false),
            refused,
        }
    }

    pub fn begin_draining(&self) {
        self.is_draining.store(true, Ordering::Relaxed);
    }

    pub async fn answer(self: Arc<Self>, request: Request<Incoming>) -> Result<Response, Infallible> {
        let mut response = self.pass(request).await.unwrap_or_else(Refusal::into_response);
        if response.status().as_u16() >= 400 {
            (self.refused)(response.status());
        }
        // A client that is told so does not send its next request into a closing connection.
        if self.is_draining.load(Ordering::Relaxed) {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        Ok(response)
    }

    async fn pass(&self, request: Request<Incoming>) -> Result<Response, Refusal> {
        let (mut head, body) = request.into_parts();
        if let Some(caller) = self.access.admit(&head)? {
            head.extensions.insert(caller);
        }
        if self.is_draining.load(Ordering::Relaxed) && head.uri.path() == "/readyz" {
            return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping"));
        }
        // The paths that need no token need no body either, so a stranger's is never read.
        let has_body = !body.is_end_stream() && !head.method.is_safe() && self.access.guards(head.uri.path());
        let (body, _room) = if has_body { self.read(body).await? } else { Default::default() };
        let Ok(response) = self.router.clone().call(Request::from_parts(head, Body::from(body))).await;
        Ok(response)
    }

    async fn read(&self, mut body: Incoming) -> Result<(Bytes, Option<SemaphorePermit<'_>>), Refusal> {
        let too_large = || Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "the body is larger than 8 MiB");
        let too_slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body took too long to arrive");
        let busy = |_| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "too many large requests at once; try again");
        let most = body.size_hint().upper().unwrap_or(MAX_BODY_BYTES as u64);
        if most > MAX_BODY_BYTES as u64 {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        let mut room = None;
        let mut deadline = Instant::now() + self.patience;
        while let Some(frame) = timeout_at(deadline, body.frame()).await.map_err(too_slow)? {
            let frame = frame
                .map_err(|error| Refusal::new(StatusCode::BAD_REQUEST, format!("cannot read the body: {error}")))?;
            let Some(data) = frame.data_ref() else { continue };
            let length = bytes.len() + data.len();
            if length > MAX_BODY_BYTES {
                return Err(too_large());
            }
            // A chunked body does not say how long it is, so it takes room only once it has shown itself to be large.
            if length > SMALL_BODY_BYTES && room.is_none() {
                room = timeout(self.patience, self.room.acquire_many(most as u32)).await.map_err(busy)?.ok();
                deadline = Instant::now() + self.patience;
            }
            bytes.extend_from_slice(data);
        }
        let room = room.and_then(|mut room| room.split(bytes.len()));
        Ok((bytes.into(), room))
    }
}
