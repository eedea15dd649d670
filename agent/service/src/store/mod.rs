//! What must happen only once, on any replica: approvals, and the tokens that `holmes serve` has taken.
//!
//! Each change is one SQL statement, so the database decides every race, by its own clock. The same statements run on
//! SQLite and on PostgreSQL.

pub(crate) mod approvals;
mod postgres;
mod sqlite;

use std::time::Duration;

use anyhow::{Context, Result, bail};
use tokio::time::timeout;
use vetsh_base::{dirs, env};

const PATIENCE: Duration = Duration::from_secs(5);

/// Times are milliseconds since 1970.
const TABLES: &str = "
    CREATE TABLE IF NOT EXISTS vetsh_approvals (
        id TEXT PRIMARY KEY, caller TEXT NOT NULL, fingerprint TEXT NOT NULL, request TEXT NOT NULL, status TEXT NOT NULL,
        created BIGINT NOT NULL, expires BIGINT NOT NULL, decided_by TEXT, decided BIGINT, note TEXT, used BIGINT);
    CREATE INDEX IF NOT EXISTS vetsh_approvals_by_age ON vetsh_approvals (created, id);
    CREATE INDEX IF NOT EXISTS vetsh_approvals_open ON vetsh_approvals (status, expires);
    CREATE TABLE IF NOT EXISTS vetsh_spent_tokens (nonce TEXT PRIMARY KEY, expires BIGINT NOT NULL);";

/// A statement's parameter, or a column of its result.
#[derive(Clone)]
enum Cell {
    Null,
    Number(i64),
    Text(String),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Cell::Text(text.to_owned())
    }
}

type Rows = Vec<Vec<Cell>>;

/// A statement has broken a table's rule that no two rows have one key.
#[derive(Debug, thiserror::Error)]
#[error("a row with that key is there already")]
struct Duplicate;

/// It connects when it is first used, so a server starts, and judges, while its store is down.
pub struct Store(Backend);

enum Backend {
    Sqlite(sqlite::Database),
    Postgres(postgres::Database),
}

#[derive(clap::Args)]
pub struct Location {
    /// A SQLite file, or a postgres:// URL for several replicas [default: $VETSH_STORE, else ~/.local/state/vetsh/store.db]
    #[arg(long, value_name = "FILE|URL")]
    store: Option<String>,
}

impl Location {
    pub fn open(&self) -> Result<Store> {
        let given = self.store.clone().or_else(|| env::variable("VETSH_STORE"));
        Ok(Store(match given.as_deref().map(str::trim) {
            Some(url) if url.starts_with("postgres://") || url.starts_with("postgresql://") => {
                Backend::Postgres(postgres::Database::new(url)?)
            }
            // As a file's name, it would give each replica a store of its own.
            Some(other) if other.contains("://") || other.contains('=') => {
                bail!("the store must be the path of a SQLite file, or a postgres:// URL")
            }
            Some(file) => Backend::Sqlite(sqlite::Database::new(Some(std::path::absolute(file)?))),
            None => Backend::Sqlite(sqlite::Database::new(dirs::state().map(|state| state.join("store.db")))),
        }))
    }
}

impl Store {
    /// `NOW` in the statement stands for the database's time, and its parameters are `$1`, `$2` and so on.
    async fn query(&self, statement: &str, parameters: Vec<Cell>) -> Result<Rows> {
        let answer = match &self.0 {
            Backend::Sqlite(database) => timeout(PATIENCE, database.query(statement, parameters)).await,
            Backend::Postgres(database) => timeout(PATIENCE, database.query(statement, parameters)).await,
        };
        answer.context("it has not answered in 5 s").flatten().context("the store cannot be used")
    }

    pub(crate) async fn probe(&self) -> Result<()> {
        self.query("SELECT id FROM vetsh_approvals LIMIT 1", Vec::new()).await.map(drop)
    }

    /// Uses up all of the tokens, each given with the second at which it expires. False, with none used up, if one was.
    pub async fn spend(&self, tokens: &[(String, i64)]) -> Result<bool> {
        /// A replica whose clock is slow still takes a token for a while after it has expired.
        const KEPT_LONGER_MS: i64 = 86_400_000;
        self.query("DELETE FROM vetsh_spent_tokens WHERE expires < NOW - $1", vec![Cell::Number(KEPT_LONGER_MS)])
            .await?;
        let rows: Vec<_> = (0..tokens.len()).map(|index| format!("(${}, ${})", 2 * index + 1, 2 * index + 2)).collect();
        let statement = format!("INSERT INTO vetsh_spent_tokens (nonce, expires) VALUES {}", rows.join(", "));
        let cells = tokens.iter().flat_map(|(nonce, expires)| [nonce.as_str().into(), Cell::Number(expires * 1000)]);
        match self.query(&statement, cells.collect()).await {
            Ok(_) => Ok(true),
            Err(error) if error.is::<Duplicate>() => Ok(false),
            Err(error) => Err(error),
        }
    }
}
