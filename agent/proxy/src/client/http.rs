//! One JSON request over HTTP or HTTPS.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustls_native_certs::{load_certs_from_paths, load_native_certs};
use serde_json::Value;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, http};

const PATIENCE: Duration = Duration::from_secs(15);
/// A policy and its specs.
const MAX_ANSWER_BYTES: u64 = 64 << 20;
/// Where Linux distributions and macOS keep the authorities that they trust.
const SYSTEM_BUNDLES: [&str; 4] = [
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
];

pub struct Client(Agent);

impl Client {
    pub fn new(url: &str, ca_file: Option<&Path>, ignores_environment: bool) -> Result<Self> {
        // A redirect would take the token, or a command, somewhere that nobody has named.
        let mut config =
            Agent::config_builder().http_status_as_error(false).max_redirects(0).timeout_global(Some(PATIENCE));
        let host = url.parse::<http::Uri>().ok().and_then(|uri| uri.host().map(str::to_owned)).unwrap_or_default();
        if ignores_environment || matches!(&*host, "localhost" | "127.0.0.1" | "[::1]") {
            config = config.proxy(None);
        }
        if url.starts_with("https://") {
            config = config.tls_config(TlsConfig::builder().root_certs(roots(ca_file, ignores_environment)?).build());
        }
        Ok(Client(config.build().new_agent()))
    }

    /// The status and the body. An error never holds the URL, which for a webhook is a secret.
    pub fn send(&self, method: &str, url: &str, token: Option<&str>, body: Option<&Value>) -> Result<(u16, Vec<u8>)> {
        let mut request = http::Request::builder().method(method).uri(url);
        if let Some(token) = token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let sent = match body {
            Some(body) => self.0.run(request.header("content-type", "application/json").body(body.to_string())?),
            None => self.0.run(request.body(())?),
        };
        let mut response = sent.context("it cannot be reached")?;
        let answer = response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec();
        Ok((response.status().as_u16(), answer.context("its answer broke off")?))
    }
}

fn roots(ca_file: Option<&Path>, ignores_environment: bool) -> Result<RootCerts> {
    let system = || SYSTEM_BUNDLES.into_iter().map(Path::new).find(|bundle| bundle.is_file());
    let found = match ca_file {
        Some(file) => load_certs_from_paths(Some(file), None),
        None if ignores_environment => load_certs_from_paths(system(), None),
        None => load_native_certs(),
    };
    let place = ca_file.map_or("the system's store".into(), |file| file.display().to_string());
    ensure!(!found.certs.is_empty(), "there is no certificate of an authority in {place}");
    Ok(found.certs.iter().map(|der| Certificate::from_der(der).to_owned()).into())
}
