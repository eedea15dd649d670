//! A server that is reached over HTTP, by either of the protocol's two transports.

use anyhow::{Context, Result, anyhow};
use reqwest::redirect::{Attempt, Policy};
use reqwest::{StatusCode, Url};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;

use super::handshake::{self, Connection, Greeting};
use super::sse::Sse;
use super::streamable::Client;
use crate::provider::http;

const MAX_REDIRECTS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Streamable,
    Sse,
    /// The first, and if the server refuses that, the second.
    Either,
}

pub struct Remote {
    url: String,
    mode: Mode,
    client: Client,
}

/// Headers hold credentials, so they stay with their server. Only 307 and 308 keep a request's method and body.
fn redirect(attempt: Attempt) -> reqwest::redirect::Action {
    let is_same_origin = attempt.previous().first().is_some_and(|first| first.origin() == attempt.url().origin());
    let keeps_request = matches!(attempt.status(), StatusCode::TEMPORARY_REDIRECT | StatusCode::PERMANENT_REDIRECT);
    if is_same_origin && keeps_request && attempt.previous().len() <= MAX_REDIRECTS {
        return attempt.follow();
    }
    let place = format!("{}{}", attempt.url().origin().ascii_serialization(), attempt.url().path());
    let status = attempt.status();
    attempt.error(format!("it redirects with {status} to {place}; if you trust that address, put it in `url`"))
}

impl Remote {
    pub fn new(url: &str, mode: Mode, headers: &[(String, String)], verifies: bool) -> Result<Self> {
        let headers = headers.iter().map(|(name, value)| http::header(name, value)).collect::<Result<_>>()?;
        let client = http::client()?.redirect(Policy::custom(redirect)).referer(false).default_headers(headers);
        Ok(Remote {
            url: url.to_owned(),
            mode,
            client: Client(client.tls_danger_accept_invalid_certs(!verifies).build()?),
        })
    }

    pub async fn connect(&self) -> Result<Connection> {
        let first = match self.mode {
            Mode::Sse => return self.by_sse().await.context("it did not answer as an SSE server"),
            Mode::Streamable | Mode::Either => self.by_streamable_http().await,
        };
        let refusal = match first.context("it did not answer as a streamable HTTP server") {
            Err(error) if self.mode == Mode::Either => error,
            outcome => return outcome,
        };
        self.by_sse().await.map_err(|error| anyhow!("{refusal:#}; nor as an SSE server: {error:#}"))
    }

    async fn by_streamable_http(&self) -> Result<Connection> {
        let greet = |greeting| {
            let config = StreamableHttpClientTransportConfig::with_uri(self.url.as_str());
            handshake::greet(StreamableHttpClientTransport::with_client(self.client.clone(), config), greeting)
        };
        match greet(Greeting::Initialize).await {
            Err(error) if handshake::may_be_newer(&error) => greet(Greeting::Discover).await.or(Err(error)),
            outcome => outcome,
        }
    }

    /// HolmesGPT adds `/sse` to an address that lacks it, so its users' configs leave that out.
    async fn by_sse(&self) -> Result<Connection> {
        let given = Url::parse(&self.url).context("its `url`")?;
        let mut usual = given.clone();
        usual.set_path(&format!("{}/sse", given.path().trim_end_matches('/').trim_end_matches("/sse")));
        let stream = match Sse::open(&self.client, &usual).await {
            Err(_) if usual != given => Sse::open(&self.client, &given).await,
            outcome => outcome,
        };
        handshake::greet(stream?, Greeting::Initialize).await
    }
}
