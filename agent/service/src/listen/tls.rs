//! A server's certificate. Its files are read again when they change, so a renewal needs no restart.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::crypto::{CryptoProvider, aws_lc_rs};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::server::WebPkiClientVerifier;
use tokio_rustls::rustls::{RootCertStore, ServerConfig};
use vetsh_base::files::read_text;
use vetsh_base::{env, text};

pub fn provider() -> Arc<CryptoProvider> {
    Arc::new(aws_lc_rs::default_provider())
}

#[derive(clap::Args)]
#[group(id = "tls")]
pub struct Options {
    /// Serve HTTPS with this PEM file, which has the certificate and then those that signed it
    #[arg(long, value_name = "FILE")]
    tls_cert: Option<PathBuf>,
    /// The PEM file with that certificate's key
    #[arg(long, value_name = "FILE")]
    tls_key: Option<PathBuf>,
    /// Take only clients with a certificate from an authority in this PEM file
    #[arg(long, value_name = "FILE")]
    tls_client_ca: Option<PathBuf>,
}

pub struct Tls {
    certificate: PathBuf,
    key: PathBuf,
    client_authority: Option<PathBuf>,
    /// When the files were last changed, as of the last reading, and what came of the last that succeeded.
    current: Option<([Option<SystemTime>; 3], TlsAcceptor)>,
}

impl Options {
    /// `variables` stand in for the three options, in their order.
    pub fn load(&self, variables: Option<[&str; 3]>) -> Result<Option<Tls>> {
        let given = |option: &Option<PathBuf>, at: usize| {
            option.clone().or_else(|| Some(env::variable(variables?[at])?.into()))
        };
        let mut tls = match (given(&self.tls_cert, 0), given(&self.tls_key, 1), given(&self.tls_client_ca, 2)) {
            (None, None, None) => return Ok(None),
            (Some(certificate), Some(key), client_authority) => {
                Tls { certificate, key, client_authority, current: None }
            }
            _ => bail!("TLS needs both a certificate and its key; give --tls-cert and --tls-key"),
        };
        tls.acceptor()?;
        Ok(Some(tls))
    }
}

impl Tls {
    /// It fails only the first time. After that, files that are wrong leave the old certificate in use.
    pub fn acceptor(&mut self) -> Result<TlsAcceptor> {
        let files = [Some(&self.certificate), Some(&self.key), self.client_authority.as_ref()];
        let changed = files.map(|file| file?.metadata().ok()?.modified().ok());
        let acceptor = match self.current.take() {
            Some((seen, old)) if seen == changed => old,
            Some((_, old)) => self.read().unwrap_or_else(|error| {
                text::say(format!("warning: keeping the old certificate: {error:#}"));
                old
            }),
            None => self.read()?,
        };
        Ok(self.current.insert((changed, acceptor)).1.clone())
    }

    fn read(&self) -> Result<TlsAcceptor> {
        let key = PrivateKeyDer::from_pem_slice(read_text(&self.key)?.as_bytes()).ok();
        let key = key.with_context(|| format!("{} holds no key as PEM with no password", self.key.display()))?;
        let config = ServerConfig::builder_with_provider(provider()).with_safe_default_protocol_versions()?;
        let config = match &self.client_authority {
            Some(file) => {
                let mut roots = RootCertStore::empty();
                roots.add_parsable_certificates(certificates(file)?);
                config.with_client_cert_verifier(
                    WebPkiClientVerifier::builder_with_provider(roots.into(), provider()).build()?,
                )
            }
            None => config.with_no_client_auth(),
        };
        let config = config.with_single_cert(certificates(&self.certificate)?, key);
        Ok(Arc::new(config.with_context(|| format!("{} and its key cannot be used", self.certificate.display()))?)
            .into())
    }
}

fn certificates(file: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let all: Vec<_> = CertificateDer::pem_slice_iter(read_text(file)?.as_bytes()).map_while(Result::ok).collect();
    ensure!(!all.is_empty(), "{} holds no certificate as PEM", file.display());
    Ok(all)
}
