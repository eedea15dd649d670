//! The HTTP+SSE transport of protocol version 2024-11-05, which the SDK no longer has.
//!
//! One stream carries all of the server's messages. Its first event names the address to post ours to.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use futures_util::StreamExt;
use reqwest::{StatusCode, Url};
use rmcp::RoleClient;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::streamable_http_client::StreamableHttpClient;

use super::streamable::{Client, Events, in_words, says_session_is_lost};
use crate::provider::http;

const MAX_ERROR_BYTES: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum SendError {
    /// The server has not acted on the message.
    #[error("the server has lost the session")]
    Lost,
    #[error("{0}")]
    Failed(String),
}

pub struct Sse {
    client: reqwest::Client,
    endpoint: Url,
    events: Events,
}

impl Sse {
    pub async fn open(client: &Client, url: &Url) -> Result<Self> {
        let events = client.get_stream(url.as_str().into(), None, None, None, HashMap::new()).await;
        let mut events = events.map_err(in_words)?;
        loop {
            let event = events.next().await.context("the stream ended before it named an endpoint")??;
            if event.event.as_deref() == Some("endpoint") {
                let endpoint = url.join(event.data.unwrap_or_default().trim()).context("its endpoint")?;
                // Our headers hold credentials.
                ensure!(
                    endpoint.origin() == url.origin(),
                    "its endpoint is on another server, {}",
                    endpoint.origin().ascii_serialization()
                );
                return Ok(Sse { client: client.0.clone(), endpoint, events });
            }
        }
    }
}

impl Transport<RoleClient> for Sse {
    type Error = SendError;

    fn send(&mut self, message: ClientJsonRpcMessage) -> impl Future<Output = Result<(), SendError>> + Send + 'static {
        let request = self.client.post(self.endpoint.clone()).json(&message);
        async move {
            let mut response = match request.send().await {
                Ok(response) => response,
                Err(error) if error.is_connect() => return Err(SendError::Lost),
                Err(error) => return Err(SendError::Failed(in_words(error.into()).to_string())),
            };
            let status = response.status();
            if status.is_success() {
                return Ok(());
            }
            let body = http::read_body(&mut response, MAX_ERROR_BYTES).await.unwrap_or_default();
            let said = String::from_utf8_lossy(&body);
            if status == StatusCode::NOT_FOUND || status == StatusCode::BAD_REQUEST && says_session_is_lost(&said) {
                return Err(SendError::Lost);
            }
            Err(SendError::Failed(format!("HTTP {status}: {said}")))
        }
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        loop {
            let event = self.events.next().await?.ok()?;
            if event.event.is_none_or(|name| name == "message")
                && let Ok(message) = serde_json::from_str(&event.data.unwrap_or_default())
            {
                return Some(message);
            }
        }
    }

    async fn close(&mut self) -> Result<(), SendError> {
        self.events = futures_util::stream::empty().boxed();
        Ok(())
    }
}
