//! Who may call.

use std::env;
use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use axum::http::header::{AUTHORIZATION, HOST, ORIGIN};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use vetsh_base::files::read_text;

use super::callers::{Caller, Callers, TokenDigest, digest_of};
use super::refusal::Refusal;

pub enum Access {
    Token {
        /// The one that has no name.
        shared: Option<TokenDigest>,
        callers: Option<Arc<Callers>>,
        public: &'static [&'static str],
    },
    /// Anyone who can connect, but not a web page that the user happens to have open.
    NoOtherSite { hosts: Vec<String> },
    /// A Unix socket's permissions decide, and no browser can reach it.
    FileMode,
}

pub fn token(file: Option<&Path>, variable: &str) -> Result<Option<TokenDigest>> {
    if let Some(file) = file {
        return digest_of(&read_text(file)?, &file.display().to_string()).map(Some);
    }
    // A variable that is set but empty must be an error, and not mean that no token is needed.
    let value = vetsh_base::env::variable(variable).map(Into::into).or_else(|| env::var_os(variable));
    value.map(|value| digest_of(&value.to_string_lossy(), variable)).transpose()
}

const PROBES: [&str; 2] = ["/healthz", "/readyz"];

impl Access {
    /// Whether a caller could be turned away from this path for who it is.
    pub fn guards(&self, path: &str) -> bool {
        !PROBES.contains(&path) && !matches!(self, Access::Token { public, .. } if public.contains(&path))
    }

    /// Gives the caller, if its token has a name.
    pub fn admit(&self, request: &Parts) -> Result<Option<Arc<Caller>>, Refusal> {
        let (path, headers) = (request.uri.path(), &request.headers);
        match self {
            _ if !self.guards(path) => Ok(None),
            Access::Token { shared, callers, .. } => {
                for given in tokens(headers) {
                    let is_given = |digest: &TokenDigest| bool::from(given.ct_eq(digest));
                    let known = callers.as_ref().map(|callers| callers.known.load());
                    let named = known.iter().flat_map(|known| known.iter()).find(|(digest, _)| is_given(digest));
                    if named.is_some() || shared.as_ref().is_some_and(is_given) {
                        return Ok(named.map(|(_, caller)| caller.clone()));
                    }
                }
                let detail = "the token is missing or wrong; send `Authorization: Bearer TOKEN` or `X-API-Key: TOKEN`";
                Err(Refusal::new(StatusCode::UNAUTHORIZED, detail))
            }
            Access::NoOtherSite { hosts } if !headers.get_all(HOST).iter().all(|host| is_ours(host, hosts)) => {
                let detail = "without a token, the host must be `localhost`, an IP address or a name in --allow-host";
                Err(Refusal::new(StatusCode::FORBIDDEN, detail))
            }
            Access::NoOtherSite { .. } if !request.method.is_safe() && is_from_another_site(headers) => {
                Err(Refusal::new(StatusCode::FORBIDDEN, "without a token, a page from another site may not call"))
            }
            _ => Ok(None),
        }
    }
}

fn tokens(headers: &HeaderMap) -> impl Iterator<Item = TokenDigest> {
    let text = |name: &str| headers.get(name)?.to_str().ok();
    let bearer = text(AUTHORIZATION.as_str()).and_then(|value| value.split_once(' '));
    let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token);
    bearer.into_iter().chain(text("x-api-key")).map(|given| Sha256::digest(given.trim()).into())
}

/// Any site can point a name of its own at this machine (DNS rebinding), but not an address or `localhost`.
fn is_ours(host: &HeaderValue, names: &[String]) -> bool {
    Authority::try_from(host.as_bytes()).is_ok_and(|authority| {
        let host = authority.host().trim_matches(['[', ']']).trim_end_matches('.');
        let mut names = names.iter().map(String::as_str).chain(["localhost"]);
        host.parse::<IpAddr>().is_ok() || names.any(|name| name.eq_ignore_ascii_case(host))
    })
}

/// Browsers set these headers, and a page cannot change them. Other clients send neither.
fn is_from_another_site(headers: &HeaderMap) -> bool {
    match (headers.get("sec-fetch-site"), headers.get(ORIGIN)) {
        (Some(site), _) => site != "same-origin" && site != "none",
        (None, Some(origin)) => {
            let authority = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
            authority.zip(headers.get(HOST)).is_none_or(|((_, authority), host)| host != authority)
        }
        (None, None) => false,
    }
}
