//! The store in a file, for one machine.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use rusqlite::types::Value;
use rusqlite::{Connection, ErrorCode, params_from_iter};
use tokio::sync::Mutex;
use vetsh_base::files::{make_private_folder, private_file};

use super::{Cell, Duplicate, Rows, TABLES};

const NOW: &str = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";

pub struct Database {
    file: Option<PathBuf>,
    connection: Arc<Mutex<Option<Connection>>>,
}

impl Database {
    pub fn new(file: Option<PathBuf>) -> Self {
        Database { file, connection: Arc::default() }
    }

    pub async fn query(&self, statement: &str, parameters: Vec<Cell>) -> Result<Rows> {
        let file = self.file.clone().context("there is no home directory to keep it in; give --store")?;
        let statement = statement.replace("NOW", NOW).replace('$', "?");
        // Requests wait their turn here, and not on a thread each.
        let mut turn = self.connection.clone().lock_owned().await;
        let work = move || {
            let connection = match &mut *turn {
                Some(connection) => connection,
                none => none.insert(open(&file).with_context(|| format!("cannot open {}", file.display()))?),
            };
            run(connection, &statement, parameters).map_err(|error| match error.sqlite_error_code() {
                Some(ErrorCode::ConstraintViolation) => Duplicate.into(),
                _ => anyhow::Error::from(error),
            })
        };
        tokio::task::spawn_blocking(work).await?
    }
}

fn open(file: &Path) -> Result<Connection> {
    make_private_folder(file.parent().unwrap_or(file))?;
    if !file.exists() {
        private_file().append(true).open(file)?;
    }
    let connection = Connection::open(file)?;
    connection.busy_timeout(Duration::from_secs(4))?;
    // An approval that was used must stay used through a loss of power.
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")?;
    connection.execute_batch(TABLES)?;
    Ok(connection)
}

fn run(connection: &Connection, statement: &str, parameters: Vec<Cell>) -> rusqlite::Result<Rows> {
    let parameters = parameters.into_iter().map(|cell| match cell {
        Cell::Null => Value::Null,
        Cell::Number(number) => Value::Integer(number),
        Cell::Text(text) => Value::Text(text),
    });
    let cell = |value| match value {
        Value::Integer(number) => Cell::Number(number),
        Value::Text(text) => Cell::Text(text),
        Value::Null | Value::Real(_) | Value::Blob(_) => Cell::Null,
    };
    let mut statement = connection.prepare_cached(statement)?;
    let columns = statement.column_count();
    let rows =
        statement.query_map(params_from_iter(parameters), |row| (0..columns).map(|at| row.get(at).map(cell)).collect());
    rows?.collect()
}
