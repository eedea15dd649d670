//! A connection to one Redis server, with limits on time and size, which keeps track of what the server refused.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, RedisConnectionInfo, Value as RedisValue};
use serde_json::{Map, Value};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::task::AbortOnDropHandle;
use vetsh_toolset::MAX_OUTPUT;

use super::meter::{Meter, Metered};
use super::replies::{self, refusal};
use crate::provider::within;

/// How we appear in `CLIENT LIST` and the slow log.
pub const CLIENT_NAME: &str = "holmes";
/// Enough for a list of 65,000 clients.
const MAX_LARGE_REPLY: usize = 32 << 20;

pub struct Connection {
    server: MultiplexedConnection,
    timeout: Duration,
    /// The database in use.
    pub db: u32,
    max_reply: usize,
    meter: Arc<Meter>,
    /// The commands that were refused, and why.
    unavailable: Map<String, Value>,
    has_answered: bool,
    _driver: AbortOnDropHandle<()>,
}

fn explain(error: &redis::RedisError, max_reply: usize) -> anyhow::Error {
    match (error.code(), error.detail()) {
        (Some(code), Some(detail)) => anyhow!("{code} {detail}"),
        _ if error.is_io_error() || error.kind() == redis::ErrorKind::Parse => anyhow!(
            "the reply was cut off, larger than {} MiB, or not in Redis's protocol (does it want TLS?)",
            max_reply >> 20
        ),
        _ => anyhow!("{error}"),
    }
}

impl Connection {
    pub async fn sign_in(
        stream: impl AsyncRead + AsyncWrite + Send + 'static,
        login: &RedisConnectionInfo,
        timeout: Duration,
    ) -> Result<Self> {
        let max_reply = MAX_OUTPUT as usize;
        let meter = Arc::new(Meter::default());
        meter.allow(max_reply);
        let (reader, writer) = tokio::io::split(stream);
        let stream = tokio::io::join(Metered { reader, meter: meter.clone() }, writer);
        let config = AsyncConnectionConfig::new().set_response_timeout(None);
        let signed_in = MultiplexedConnection::new_with_config(login, stream, config).await;
        meter.check_admission()?;
        let (server, driver) = signed_in.map_err(|error| explain(&error, max_reply))?;
        let mut connection = Connection {
            server,
            timeout,
            db: login.db().try_into()?,
            max_reply,
            meter,
            unavailable: Map::new(),
            has_answered: false,
            _driver: AbortOnDropHandle::new(tokio::spawn(driver)),
        };
        // A user who may not set a name is served without one.
        let named = connection.send(&["CLIENT", "SETNAME", CLIENT_NAME]).await;
        connection.meter.check_admission()?;
        named?;
        Ok(connection)
    }

    /// For replies that cannot be read in pages, and of which we return only a summary.
    pub fn allow_large_replies(&mut self) {
        self.max_reply = MAX_LARGE_REPLY;
    }

    /// Redis Enterprise and most clusters refuse `SELECT`, so it is sent only for another database.
    pub async fn select(&mut self, db: Option<u32>) -> Result<()> {
        if let Some(db) = db.filter(|db| *db != self.db) {
            self.ask(&["SELECT", &db.to_string()]).await.with_context(|| format!("cannot use database {db}"))?;
            self.db = db;
        }
        Ok(())
    }

    /// One reply for each command. An error among them is a value.
    pub async fn send_all(&mut self, pipeline: &redis::Pipeline) -> Result<Vec<RedisValue>> {
        if pipeline.is_empty() {
            return Ok(Vec::new());
        }
        self.meter.allow(self.max_reply);
        let replies = within(self.timeout, self.server.send_packed_commands(pipeline, 0, pipeline.len())).await?;
        replies.map_err(|error| explain(&error, self.max_reply))
    }

    /// A refusal is a value.
    pub async fn send(&mut self, words: &[&str]) -> Result<RedisValue> {
        let mut pipeline = redis::pipe();
        pipeline.add_command(redis::Cmd::new()).arg(words);
        Ok(self.send_all(&pipeline).await?.pop().unwrap_or_default())
    }

    /// A refusal is an error.
    pub async fn ask(&mut self, words: &[&str]) -> Result<RedisValue> {
        let reply = self.send(words).await?;
        if let Some(why) = refusal(&reply) {
            bail!(why);
        }
        self.has_answered = true;
        Ok(reply)
    }

    /// A refusal is `None`, and [`Connection::report`] tells of it.
    pub async fn try_ask(&mut self, words: &[&str]) -> Result<Option<RedisValue>> {
        let reply = self.send(words).await?;
        Ok(self.note(words, &reply).then_some(reply))
    }

    /// Null if it is refused.
    pub async fn try_info(&mut self, section: &str) -> Result<Value> {
        Ok(self.try_ask(&["INFO", section]).await?.as_ref().map(replies::info).unwrap_or_default())
    }

    /// The command once with each name as its last word. A refusal is a value, and the report tells of the first.
    pub async fn ask_of_each(&mut self, words: &[&str], names: &[Vec<u8>]) -> Result<Vec<RedisValue>> {
        let mut pipeline = redis::pipe();
        for name in names {
            pipeline.add_command(redis::Cmd::new()).arg(words).arg(&name[..]);
        }
        let replies = self.send_all(&pipeline).await?;
        for reply in &replies {
            self.note(words, reply);
        }
        Ok(replies)
    }

    pub async fn ask_of(&mut self, words: &[&str], name: &[u8]) -> Result<RedisValue> {
        Ok(self.ask_of_each(words, &[name.to_vec()]).await?.pop().unwrap_or_default())
    }

    /// Whether the reply is an answer.
    fn note(&mut self, words: &[&str], reply: &RedisValue) -> bool {
        let Some(why) = refusal(reply) else {
            self.has_answered = true;
            return true;
        };
        self.unavailable.entry(words[..words.len().min(2)].join(" ")).or_insert(why.into());
        false
    }

    /// The result, with what it lacks. It is an error if the server refused everything.
    pub fn report(self, mut result: Value) -> Result<Value> {
        let Some((command, why)) = self.unavailable.iter().next() else { return Ok(result) };
        if !self.has_answered {
            bail!("{command}: {}", why.as_str().unwrap_or_default());
        }
        result["unavailable"] = self.unavailable.into();
        Ok(result)
    }
}
