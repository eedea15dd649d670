//! The SDK's streamable HTTP client, made to see every way in which a server says that it has lost the session.
//!
//! The protocol has 404 for that, and on 404 the SDK starts a new session and sends the request again. Many servers answer
//! 400 instead, some with an error that has no id, for which the SDK would wait until the call's time is up.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::anyhow;
use futures_util::stream::BoxStream;
use reqwest::StatusCode;
use reqwest::header::{HeaderName, HeaderValue};
use rmcp::model::{ClientJsonRpcMessage, JsonRpcMessage};
use rmcp::transport::streamable_http_client::{
    SseError, StreamableHttpClient, StreamableHttpError, StreamableHttpPostResponse, StreamableHttpResponseLimits,
};
use sse_stream::Sse;
use vetsh_toolset::MAX_OUTPUT;

pub type Error = StreamableHttpError<reqwest::Error>;
pub type Events = BoxStream<'static, Result<Sse, SseError>>;
type Headers = HashMap<HeaderName, HeaderValue>;

/// What the official SDKs' servers and examples say, in lower case.
const LOST: [&str; 8] = [
    "session id",
    "sessionid",
    "session_id",
    "session not found",
    "expired session",
    "session expired",
    "unknown session",
    "not initialized",
];

pub fn says_session_is_lost(said: &str) -> bool {
    let said = said.to_lowercase();
    LOST.iter().any(|words| said.contains(words))
}

/// The SDK's own text names its types and the whole address, and not what went wrong.
pub fn in_words(error: Error) -> anyhow::Error {
    match error {
        Error::Client(error) => anyhow!(anyhow!(error.without_url()).root_cause().to_string()),
        Error::ServerDoesNotSupportSse => anyhow!("HTTP {}", StatusCode::METHOD_NOT_ALLOWED),
        other => anyhow!(other.to_string()),
    }
}

#[derive(Clone)]
pub struct Client(pub reqwest::Client);

impl StreamableHttpClient for Client {
    type Error = reqwest::Error;

    async fn post_message(
        &self,
        uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        token: Option<String>,
        headers: Headers,
    ) -> Result<StreamableHttpPostResponse, Error> {
        let has_session = session.is_some();
        let id = match &message {
            JsonRpcMessage::Request(request) => Some(request.id.clone()),
            _ => None,
        };
        let mut limits = StreamableHttpResponseLimits::default();
        limits.max_json_response_size = MAX_OUTPUT as usize;
        limits.max_sse_event_size = MAX_OUTPUT as usize;
        match self.0.post_message_with_response_limits(uri, message, session, token, headers, limits).await {
            Ok(StreamableHttpPostResponse::Json(JsonRpcMessage::Error(mut refusal), session)) if id.is_some() => {
                let said = &refusal.error.message;
                // An error with the call's own id may come from a tool that has run, unless it has the transport's words.
                let is_transports = refusal.id != id || said.starts_with("Bad Request");
                if has_session && is_transports && says_session_is_lost(said) {
                    return Err(Error::SessionExpired);
                }
                refusal.id = id;
                Ok(StreamableHttpPostResponse::Json(JsonRpcMessage::Error(refusal), session))
            }
            Err(Error::UnexpectedServerResponse(said))
                if has_session && said.starts_with("HTTP 400") && says_session_is_lost(&said) =>
            {
                Err(Error::SessionExpired)
            }
            other => other,
        }
    }

    async fn delete_session(
        &self,
        uri: Arc<str>,
        session: Arc<str>,
        token: Option<String>,
        headers: Headers,
    ) -> Result<(), Error> {
        self.0.delete_session(uri, session, token, headers).await
    }

    async fn get_stream(
        &self,
        uri: Arc<str>,
        session: Option<Arc<str>>,
        last_event: Option<String>,
        token: Option<String>,
        headers: Headers,
    ) -> Result<Events, Error> {
        self.0.get_stream_with_max_sse_event_size(uri, session, last_event, token, headers, MAX_OUTPUT as usize).await
    }
}
