//! Starts the protocol over a transport.

use anyhow::{Result, anyhow};
use rmcp::RoleClient;
use rmcp::model::{ClientConfig, Implementation, ProtocolVersion};
use rmcp::service::{ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService};
use rmcp::transport::Transport;

use super::streamable::{self, in_words};

pub type Connection = RunningService<RoleClient, ClientConfig>;

#[derive(Clone, Copy)]
pub enum Greeting {
    /// It is tried first, since an older server may crash or stay silent on a method that it does not know.
    Initialize,
    /// For a server that has only the protocol of 2026-07-28.
    Discover,
}

#[derive(Debug, thiserror::Error)]
#[error("the server refused it: {0}")]
struct Refused(String);

/// Whether the server has answered `initialize` with an error, as one does that no longer has that method.
pub fn may_be_newer(error: &anyhow::Error) -> bool {
    error.is::<Refused>()
}

pub async fn greet(transport: impl Transport<RoleClient> + 'static, greeting: Greeting) -> Result<Connection> {
    let ourselves = ClientConfig::new(Default::default(), Implementation::new("holmes", env!("CARGO_PKG_VERSION")));
    let lifecycle = match greeting {
        Greeting::Initialize => ClientLifecycleMode::Initialize,
        Greeting::Discover => ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::V_2026_07_28] },
    };
    // The newest version that starts with `initialize`.
    let started =
        ourselves.with_protocol_version(ProtocolVersion::V_2025_11_25).serve_with_lifecycle(transport, lifecycle);
    started.await.map_err(|error| match error {
        ClientInitializeError::JsonRpcError(error) => Refused(error.to_string()).into(),
        ClientInitializeError::TransportError { error, .. } => match error.error.downcast::<streamable::Error>() {
            Ok(error) => in_words(*error),
            Err(error) => anyhow!(error.to_string()),
        },
        other => anyhow!(other.to_string()),
    })
}
