//! A connection to one MCP server, which is made anew if a remote server has lost it.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use futures_util::FutureExt;
use rmcp::model::{CallToolRequestParams, ClientRequest, ListToolsRequest, PaginatedRequestParams};
use rmcp::service::ServiceError;
use rmcp::transport::async_rw::AsyncRwTransport;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tokio::sync::Mutex;
use vetsh_toolset::{Capability, Definition, MAX_OUTPUT};

use super::handshake::{self, Connection, Greeting};
use super::process::Process;
use super::remote::Remote;
use super::schema::{Portable, portable};
use super::sse::SendError;
use super::streamable::{self, in_words};
use crate::provider::{Operation, runtime, within};

/// No real server has nearly as many.
const MAX_TOOLS: usize = 20_000;
const MAX_LIST_BYTES: usize = 64 << 20;
const CLOSING_TIME: Duration = Duration::from_secs(1);

pub struct Session {
    connection: Mutex<Arc<Connection>>,
    /// What the server has said about itself.
    info: Value,
    process: Option<Process>,
    remote: Option<Remote>,
}

/// Whether the server is known not to have got the request, so that to send it again cannot run a tool twice.
fn was_not_received(error: &ServiceError) -> bool {
    let ServiceError::TransportSend(error) = error else { return false };
    // Over streamable HTTP, the SDK itself renews a session that is lost.
    matches!(error.error.downcast_ref(), Some(SendError::Lost))
        || matches!(error.error.downcast_ref(), Some(streamable::Error::Client(error)) if error.is_connect())
}

impl Session {
    fn new(connection: Connection, process: Option<Process>, remote: Option<Remote>) -> Self {
        let info = connection.peer_info().map(|info| json!(*info)).unwrap_or_default();
        Session { connection: Mutex::new(connection.into()), info, process, remote }
    }

    /// `preamble` is written to the server before the protocol starts.
    pub async fn spawn(mut command: Command, preamble: &str, limit: Duration) -> Result<Self> {
        let mut start = async |greeting| {
            let (process, mut input, output) = Process::spawn(&mut command)?;
            let greet = async {
                input.write_all(preamble.as_bytes()).await?;
                let transport = AsyncRwTransport::new_client(output, input).with_max_line_length(MAX_OUTPUT as usize);
                handshake::greet(transport, greeting).await.context("the handshake failed")
            };
            match within(limit, greet).await.flatten() {
                Ok(connection) => Ok(Session::new(connection, Some(process), None)),
                Err(error) if handshake::may_be_newer(&error) => Err(error),
                Err(error) => Err(process.explain(error).await),
            }
        };
        match start(Greeting::Initialize).await {
            Err(error) if handshake::may_be_newer(&error) => start(Greeting::Discover).await.or(Err(error)),
            outcome => outcome,
        }
    }

    pub(super) async fn connect(remote: Remote, limit: Duration) -> Result<Self> {
        Ok(Session::new(within(limit, remote.connect()).await??, None, Some(remote)))
    }

    /// The name that the server gives itself.
    pub fn name(&self) -> String {
        self.info["serverInfo"]["name"].as_str().unwrap_or_default().to_owned()
    }

    /// What the server says on how to use its tools.
    pub fn instructions(&self) -> Option<&str> {
        self.info["instructions"].as_str().map(str::trim).filter(|text| !text.is_empty())
    }

    pub fn has_stray_output(&self) -> bool {
        self.process.as_ref().is_some_and(Process::has_stray_output)
    }

    /// Every tool once, as JSON, so that one that is malformed does not hide the rest.
    pub async fn tools(&self) -> Result<Vec<Value>> {
        let connection = self.connection.lock().await.clone();
        let mut tools = Vec::new();
        let mut names = HashSet::new();
        let mut cursors = HashSet::new();
        let mut cursor = None;
        let mut bytes = 0;
        while cursors.insert(cursor.clone()) {
            let request = ListToolsRequest::with_param(PaginatedRequestParams::default().with_cursor(cursor));
            let page = json!(connection.send_request(ClientRequest::ListToolsRequest(request)).await?);
            let listed = page["tools"].as_array().context("the reply to tools/list has no `tools`")?;
            tools.extend(listed.iter().filter(|tool| names.insert(tool["name"].to_string())).cloned());
            cursor = page["nextCursor"].as_str().filter(|cursor| !cursor.is_empty()).map(str::to_owned);
            bytes += page.to_string().len();
            if tools.len().max(cursors.len()) > MAX_TOOLS || bytes > MAX_LIST_BYTES {
                bail!("the list has more than {MAX_TOOLS} tools or pages, or more than 64 MiB");
            }
        }
        Ok(tools)
    }

    /// The connection, or a new one if it is closed or is `lost`. Calls that run at once share one renewal.
    async fn connection(&self, lost: Option<&Arc<Connection>>) -> Result<Arc<Connection>> {
        let mut connection = self.connection.lock().await;
        if let Some(remote) = &self.remote
            && (connection.is_transport_closed() || lost.is_some_and(|lost| Arc::ptr_eq(lost, &connection)))
        {
            *connection = remote.connect().await.context("the server has lost its session")?.into();
        }
        Ok(connection.clone())
    }

    async fn send(&self, call: CallToolRequestParams) -> Result<Value> {
        let connection = self.connection(None).await?;
        let mut reply = connection.call_tool(call.clone()).await;
        if reply.as_ref().is_err_and(was_not_received) {
            reply = self.connection(Some(&connection)).await?.call_tool(call).await;
        }
        match (reply, &self.process) {
            (Ok(reply), _) => Ok(json!(reply)),
            // The SDK fails the call before `is_transport_closed` is true, so only the error tells.
            (Err(error @ (ServiceError::TransportClosed | ServiceError::TransportSend(_))), Some(process)) => {
                Err(process.explain(anyhow!("the server has ended: {error}")).await)
            }
            (Err(ServiceError::TransportClosed), None) => bail!("the connection broke, perhaps after the tool had run"),
            (Err(ServiceError::TransportSend(error)), None) => match error.error.downcast::<streamable::Error>() {
                Ok(error) => Err(in_words(*error)),
                Err(error) => bail!("{error}"),
            },
            (Err(error), _) => bail!("{error:#}"),
        }
    }

    /// One of the listed tools. `finish` gets each result's `text` and structured `data`, and what else it holds.
    pub fn operation(
        self: &Arc<Self>,
        tool: &Value,
        description: &str,
        capability: Capability,
        limit: Duration,
        finish: fn(Value) -> Result<Value>,
    ) -> Operation {
        let name = tool["name"].as_str().unwrap_or_default().to_owned();
        let Portable { schema, names } = portable(&tool["inputSchema"]);
        let definition = Definition::new(&name, description, schema, capability);
        let session = self.clone();
        let run = move |arguments| {
            let call = CallToolRequestParams::new(name.clone()).with_arguments(names.restore(arguments));
            let session = session.clone();
            async move { finish(super::result::of(&within(limit, session.send(call)).await??)?) }.boxed()
        };
        Operation::foreign(definition, Box::new(run))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // A thread of the runtime cannot wait, and then the server is only killed.
        if tokio::runtime::Handle::try_current().is_ok() {
            return;
        }
        runtime().block_on(async {
            if let Some(connection) = Arc::get_mut(self.connection.get_mut()) {
                let _ = within(CLOSING_TIME, connection.close()).await;
            }
            if let Some(process) = self.process.take() {
                process.end().await;
            }
        });
    }
}
