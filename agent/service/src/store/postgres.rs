//! The store in PostgreSQL, for several replicas.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use deadpool_postgres::{Manager, Object, Pool};
use percent_encoding::percent_decode_str;
use rustls_native_certs::{load_certs_from_paths, load_native_certs};
use tokio::sync::OnceCell;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Config, Row};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};
use vetsh_base::env;

use super::{Cell, Duplicate, Rows, TABLES};
use crate::listen::tls::provider;

const NOW: &str = "(extract(epoch FROM statement_timestamp()) * 1000)::bigint";
const CONNECTIONS: usize = 8;

pub struct Database {
    pool: Pool,
    has_tables: OnceCell<()>,
}

/// A connection whose statement was given up on may hang for ever, so it does not go back into the pool.
struct Lent(Option<Object>);

impl Drop for Lent {
    fn drop(&mut self) {
        drop(self.0.take().map(Object::take));
    }
}

impl Database {
    /// No error holds the URL, which may hold a password.
    pub fn new(url: &str) -> Result<Self> {
        let (address, query) = url.split_once('?').unwrap_or((url, ""));
        let (mut mode, mut authority, mut others) = (None, None, Vec::new());
        for option in query.split('&').filter(|option| !option.is_empty()) {
            match option.split_once('=') {
                Some(("sslmode", value)) => mode = Some(value),
                Some(("sslrootcert", file)) => authority = Some(percent_decode_str(file).decode_utf8()?),
                _ => others.push(option),
            }
        }
        let parsed = format!("{address}?{}", others.join("&")).parse::<Config>();
        let mut config =
            parsed.map_err(|error| anyhow!("the store's URL is wrong: {:#}", anyhow::Error::from(error)))?;
        let is_local = config.get_hosts().iter().all(|host| match host {
            Host::Tcp(name) => matches!(name.as_str(), "localhost" | "127.0.0.1" | "::1"),
            Host::Unix(_) => true,
        });
        // Whoever can answer for the store can approve anything, so beyond this machine it must prove who it is.
        let is_plain = mode == Some("disable") || mode.is_none() && authority.is_none() && is_local;
        let is_known = matches!(mode, None | Some("disable" | "require" | "verify-ca" | "verify-full"));
        ensure!(is_known, "the store's `sslmode` must be `verify-full` or `disable`");
        config.ssl_mode(if is_plain { SslMode::Disable } else { SslMode::Require }).application_name("vetsh");
        if let (None, Some(password)) = (config.get_password(), env::variable("PGPASSWORD")) {
            config.password(password);
        }
        let mut roots = RootCertStore::empty();
        if !is_plain {
            let file = authority.as_deref().filter(|file| *file != "system").map(Path::new);
            let found = file.map_or_else(load_native_certs, |file| load_certs_from_paths(Some(file), None));
            ensure!(
                roots.add_parsable_certificates(found.certs).0 > 0,
                "there is no authority to check the store by; set `sslrootcert`"
            );
        }
        let tls = ClientConfig::builder_with_provider(provider()).with_safe_default_protocol_versions()?;
        let tls = MakeRustlsConnect::new(tls.with_root_certificates(roots).with_no_client_auth());
        Ok(Database {
            pool: Pool::builder(Manager::new(config, tls)).max_size(CONNECTIONS).build()?,
            has_tables: OnceCell::new(),
        })
    }

    pub async fn query(&self, statement: &str, parameters: Vec<Cell>) -> Result<Rows> {
        let mut lent = Lent(None);
        let client = &*lent.0.insert(self.pool.get().await.map_err(|error| match error {
            deadpool_postgres::PoolError::Backend(error) => anyhow::Error::from(error),
            other => anyhow!("{other}"),
        })?);
        // Replicas start together, and even `IF NOT EXISTS` fails in a race. The batch is one transaction.
        let create = async || client.batch_execute(&format!("SELECT pg_advisory_xact_lock(8181); {TABLES}")).await;
        self.has_tables.get_or_try_init(create).await?;
        let typed = parameters.iter().map(|cell| -> (&(dyn ToSql + Sync), Type) {
            match cell {
                Cell::Null => (&None::<&str>, Type::TEXT),
                Cell::Number(number) => (number, Type::INT8),
                Cell::Text(text) => (text, Type::TEXT),
            }
        });
        let answer = client.query_typed(&statement.replace("NOW", NOW), &typed.collect::<Vec<_>>()).await;
        drop(lent.0.take());
        match answer {
            Ok(rows) => rows.iter().map(cells).collect(),
            Err(error) if error.code() == Some(&SqlState::UNIQUE_VIOLATION) => Err(Duplicate.into()),
            Err(error) => Err(error.into()),
        }
    }
}

fn cells(row: &Row) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    for (at, column) in row.columns().iter().enumerate() {
        let cell = match *column.type_() {
            Type::INT8 => row.try_get::<_, Option<i64>>(at)?.map(Cell::Number),
            _ => row.try_get::<_, Option<String>>(at)?.map(Cell::Text),
        };
        cells.push(cell.unwrap_or(Cell::Null));
    }
    Ok(cells)
}
