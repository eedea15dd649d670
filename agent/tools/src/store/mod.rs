//! The one SQLite file that holds the instances and the knowledge base.
//!
//! [`Store`] is the connection, and `instances` and `knowledge` each add their queries to it. Reading never creates the
//! file. An instance's secrets are encrypted by `secret`, or only refer to a variable or a file. A document is masked before
//! it is indexed, since a fragment could hold too little of a key to be recognised later.

mod article;
mod instances;
mod knowledge;
mod secret;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
pub use article::{Article, files_in};
pub use instances::Instance;
pub(crate) use instances::Kind;
pub use knowledge::{Change, Filter, TooManySections};
use rusqlite::{Connection, TransactionBehavior};
pub use secret::Secret;
use vetsh_base::dirs::holmes as holmes_folder;
use vetsh_base::files::{make_private_folder, private_file};

/// Each takes the file from one version to the next. The version is SQLite's `user_version`.
const MIGRATIONS: [&str; 1] = [include_str!("schema.sql")];
const FILE_NAME: &str = "holmes.db";
/// How long a writer waits for another, and a reader for a writer that commits.
const WRITERS_WAIT: Duration = Duration::from_secs(60);
const READERS_WAIT: Duration = Duration::from_secs(10);
/// A writer locks readers out once it starts to write to the file, so it keeps up to 512 MiB of changes in memory.
const UNSPILLED_PAGES: u32 = 131_072;

pub struct Store(Connection);

fn made_folder() -> Result<PathBuf> {
    let folder = holmes_folder().context("HOME is not set")?;
    make_private_folder(&folder).with_context(|| format!("cannot make {}", folder.display())).map(|()| folder)
}

impl Store {
    /// `None` where there is no file.
    pub fn existing() -> Result<Option<Self>> {
        let file = holmes_folder().map(|folder| folder.join(FILE_NAME)).filter(|file| file.exists());
        file.map(|file| Store::open(Connection::open(&file)).with_context(|| file.display().to_string())).transpose()
    }

    /// Where there is no file, the store is empty and none is made.
    pub fn read() -> Result<Self> {
        Store::existing()?.map_or_else(|| Store::open(Connection::open_in_memory()), Ok)
    }

    pub fn write() -> Result<Self> {
        let file = made_folder()?.join(FILE_NAME);
        // Closing any descriptor of the file would drop the locks of this process's other connections.
        if !file.exists() {
            private_file().append(true).open(&file).with_context(|| format!("cannot write {}", file.display()))?;
        }
        let store = Store::read()?;
        store.0.busy_timeout(WRITERS_WAIT)?;
        store.0.pragma_update(None, "cache_spill", UNSPILLED_PAGES)?;
        Ok(store)
    }

    fn open(connection: rusqlite::Result<Connection>) -> Result<Self> {
        let mut connection = connection?;
        connection.busy_timeout(READERS_WAIT)?;
        // Ranking looks up each match's length, which would otherwise take a system call for most.
        connection.pragma_update(None, "mmap_size", 1 << 30)?;
        let version = |connection: &Connection| {
            let version = connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize;
            ensure!(version <= MIGRATIONS.len(), "it was written by a newer holmes, with schema version {version}");
            Ok(version)
        };
        if version(&connection)? < MIGRATIONS.len() {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            for steps in &MIGRATIONS[version(&transaction)?..] {
                transaction.execute_batch(steps)?;
            }
            transaction.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
            transaction.commit()?;
        }
        Ok(Store(connection))
    }

    /// Keeps all of the changes or none, with no other writer in between.
    pub fn at_once<T>(&self, changes: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let transaction = rusqlite::Transaction::new_unchecked(&self.0, TransactionBehavior::Immediate)?;
        let result = changes(self)?;
        transaction.commit()?;
        Ok(result)
    }
}
