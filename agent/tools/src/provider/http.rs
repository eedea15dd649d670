//! A JSON API over HTTP, with its credentials and limits.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use reqwest::{Certificate, Client, ClientBuilder, Method, Request, RequestBuilder, StatusCode, Url};
use serde_json::Value;
use tokio::sync::OnceCell;
use vetsh_toolset::{MAX_OUTPUT, unquoted};

#[doc(hidden)]
pub use super::response::{pause_asked_by, read_body, retry_after, start_of, start_of_text};
#[doc(hidden)]
pub use super::signer::Signer;
use super::tls::{self, Tls};
use super::{Secrets, Settings, within};

#[doc(hidden)]
pub const USER_AGENT: &str = concat!("holmes/", env!("CARGO_PKG_VERSION"));
const MAX_ATTEMPTS: u32 = 6;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
/// If a server asks for more patience, the model is told so, and can do something else.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// Parameters of a request. One that is `None` is left out.
pub type Query<'q> = [(&'q str, Option<String>)];

/// It also trusts the base64 certificate in HolmesGPT's `CERTIFICATE`. It follows no redirect, which would take a key
/// in a header to another host.
#[doc(hidden)]
pub fn client() -> Result<ClientBuilder> {
    let builder =
        Client::builder().connect_timeout(Duration::from_secs(20)).redirect(reqwest::redirect::Policy::none());
    let own = tls::from_variable(|pem| Ok(Certificate::from_pem_bundle(pem)?))?;
    Ok(builder.tls_certs_merge(own))
}

/// The URL, if its scheme is `http` or `https`.
#[doc(hidden)]
pub fn web_url(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()))
}

/// What follows `Basic` in the header `Authorization`.
#[doc(hidden)]
pub fn basic_login(user: &str, password: &str) -> String {
    STANDARD.encode(format!("{user}:{password}"))
}

/// `base` with these pieces added to its path. Each stays one piece, whatever it holds.
#[doc(hidden)]
pub fn below(base: &Url, path: &[&str]) -> Result<Url> {
    let mut url = base.clone();
    for piece in path {
        ensure!(!["", ".", ".."].contains(&piece.trim()), "a name must not be empty, `.` or `..`");
        url.path_segments_mut().map_err(|()| anyhow!("the address has no path"))?.pop_if_empty().push(piece);
    }
    Ok(url)
}

/// A part of a URL, without its escapes.
pub(crate) fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// A header that is never printed.
#[doc(hidden)]
pub fn header(name: &str, value: &str) -> Result<(HeaderName, HeaderValue)> {
    let mut value = HeaderValue::from_str(value.trim()).with_context(|| format!("the header {name}"))?;
    value.set_sensitive(true);
    Ok((name.parse().with_context(|| format!("the header {name}"))?, value))
}

/// The server answered with a status other than success.
#[derive(Debug, thiserror::Error)]
#[error("status {0}: {1}")]
pub(crate) struct Refusal(pub StatusCode, String);

/// How long a server that refused says it will go on refusing.
#[derive(Debug, thiserror::Error)]
#[error("try again in {} s", .0.as_secs())]
struct Busy(Duration);

/// One service's address and credentials.
pub struct Api {
    /// The service's name, for messages.
    name: &'static str,
    base: Url,
    headers: HeaderMap,
    pub(crate) timeout: Duration,
    /// How often a request is made in all, if the server is busy or cannot be reached.
    pub(crate) attempts: u32,
    pub(crate) signer: Option<Arc<dyn Signer>>,
    tls: Tls,
    /// Made at the first call, as reading the system's certificates is slow.
    client: OnceCell<Client>,
}

impl Api {
    /// Takes `timeout`, `max_retries`, `token`, `username`, `password`, `tenant_id`, `headers`, `ca_cert`,
    /// `client_cert`, `client_key`, `verify_ssl` and `disable_ssl` from the settings.
    pub fn new(name: &'static str, url: &str, settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        let base = web_url(url);
        let mut base = base.with_context(|| format!("the address of {name} must start with http:// or https://"))?;
        let user = settings.text("username").or(Some(decoded(base.username())).filter(|user| !user.is_empty()));
        let password = settings.text("password").or(base.password().map(decoded)).unwrap_or_default();
        secrets.add("password", &password);
        let _ = (base.set_username(""), base.set_password(None));

        let bearer = settings.text("token").filter(|token| !token.is_empty()).map(|token| format!("Bearer {token}"));
        let basic = user.map(|user| format!("Basic {}", basic_login(&user, &password)));
        let mut api = Api {
            name,
            base,
            headers: HeaderMap::new(),
            timeout: settings.timeout(30)?,
            attempts: settings.value("max_retries")?.unwrap_or(1),
            signer: None,
            tls: Tls::from_settings(settings)?,
            client: OnceCell::new(),
        };
        for (name, value) in [("Authorization", bearer.or(basic)), ("X-Scope-OrgID", settings.text("tenant_id"))] {
            if let Some(value) = value {
                api.add_header(name, &value, secrets)?;
            }
        }
        for (name, value) in settings.value::<BTreeMap<String, Value>>("headers")?.unwrap_or_default() {
            api.add_header(&name, &unquoted(&value), secrets)?;
        }
        Ok(api)
    }

    pub(crate) fn add_header(&mut self, name: &str, value: &str, secrets: &mut Secrets) -> Result<()> {
        secrets.add_if_named_so(name, value);
        let (name, value) = header(name, value)?;
        self.headers.insert(name, value);
        Ok(())
    }

    /// Each piece of `path` stays one piece, whatever it holds.
    pub async fn get(&self, path: &[&str], query: &Query<'_>) -> Result<Value> {
        self.send(Method::GET, path, self.timeout, |request| request.query(&given(query))).await
    }

    /// Sends the parameters as a form, which can be longer than an address.
    pub(crate) async fn post(&self, path: &[&str], form: &Query<'_>) -> Result<Value> {
        self.send(Method::POST, path, self.timeout, |request| request.form(&given(form))).await
    }

    /// For a search whose terms are JSON.
    pub async fn post_json(&self, path: &[&str], body: &Value) -> Result<Value> {
        self.send(Method::POST, path, self.timeout, |request| request.json(body)).await
    }

    async fn client(&self) -> Result<&Client> {
        self.client.get_or_try_init(async || Ok(self.tls.apply(client()?)?.build()?)).await
    }

    /// `fill` adds the query or the body.
    pub(crate) async fn send(
        &self,
        method: Method,
        path: &[&str],
        timeout: Duration,
        fill: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<Value> {
        let url = below(&self.base, path)?;
        let failed = format!("{} at {}{}", self.name, url.origin().ascii_serialization(), url.path());
        let client = self.client().await?;
        let mut attempt = 1;
        loop {
            let request = client.request(method.clone(), url.clone()).header("accept", "application/json");
            let mut request = fill(request.headers(self.headers.clone())).build()?;
            if let Some(signer) = &self.signer {
                // A signature has a space as %20, and a server that checks it may take `+` for itself.
                let query = request.url().query().map(|query| query.replace('+', "%20"));
                request.url_mut().set_query(query.as_deref());
                signer.sign(client, &mut request).await.context("cannot get credentials")?;
            }
            match within(timeout, exchange(client, request)).await.flatten() {
                Err(error) if attempt < self.attempts.min(MAX_ATTEMPTS) && may_pass(&error) => {
                    let asked = error.downcast_ref().map_or(Duration::ZERO, |Busy(pause)| *pause);
                    if asked > LONGEST_PAUSE {
                        return Err(error.context(failed));
                    }
                    tokio::time::sleep(asked.max(FIRST_PAUSE * 2_u32.pow(attempt - 1))).await;
                    attempt += 1;
                }
                outcome => return outcome.context(failed),
            }
        }
    }
}

/// The parameters that have a value.
pub(crate) fn given<'q>(query: &'q Query<'_>) -> Vec<(&'q str, &'q str)> {
    query.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?))).collect()
}

fn may_pass(error: &anyhow::Error) -> bool {
    error.downcast_ref::<reqwest::Error>().is_some_and(reqwest::Error::is_connect)
        || error.downcast_ref().is_some_and(|Refusal(status, _)| matches!(status.as_u16(), 429 | 502..=504))
}

async fn exchange(client: &Client, request: Request) -> Result<Value> {
    let mut response = client.execute(request).await.map_err(reqwest::Error::without_url)?;
    let body = read_body(&mut response, MAX_OUTPUT as usize).await?;
    let json = serde_json::from_slice::<Value>(&body);
    if !response.status().is_success() {
        let places = ["/description", "/error", "/message", "/error/root_cause/0/reason", "/exception"];
        let said = places.iter().find_map(|place| json.as_ref().ok()?.pointer(place)?.as_str());
        let refusal = anyhow!(Refusal(response.status(), said.map_or_else(|| start_of(&body), str::to_owned)));
        return Err(match pause_asked_by(response.status(), response.headers()) {
            Some(pause) => refusal.context(Busy(pause)),
            None => refusal,
        });
    }
    ensure!(!body.is_empty(), "the reply is empty");
    json.map_err(|_| anyhow!("the reply is not JSON: {}", start_of(&body)))
}
