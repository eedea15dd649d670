//! `vetsh mcp`: the shell as an MCP server on stdio.

mod approval;
mod arguments;
mod directory;
mod jobs;
mod outputs;
mod results;
mod running;
mod shell;
mod stdio;
mod tools;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow};
use arguments::Bounds;
use directory::Directory;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use shell::Shell;
use tools::{BASH, CHECK, POLL_JOB, READ_OUTPUT, STOP_JOB};
use vetsh_base::dirs;
use vetsh_proxy::config::Sources;
use vetsh_proxy::decide::Agent;
use vetsh_proxy::files::project_around;
use vetsh_proxy::unconfined;
use vetsh_proxy::worker::WorkerConfig;

type Call = RequestContext<RoleServer>;

/// Nothing here is left half changed by a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Serves until the client closes stdin.
pub fn main(policies: &[PathBuf]) -> Result<u8> {
    let start = dirs::working()?;
    let runner = WorkerConfig {
        sources: Sources::new(policies),
        is_stdout_taken: true,
        start: Some(start.clone()),
        // A start that is no project, such as the home directory, is named too, or each `cd` would pick one.
        project: Some(project_around(start.as_ref()).unwrap_or_else(|| start.clone().into())),
        agent: Agent::starting("mcp"),
        ..WorkerConfig::default()
    };
    let decider = runner.decider()?;
    unconfined::warn_at_start(&decider.loaded.settings);
    let directory = Directory { shown: decider.masker()?.mask(&start), path: start };
    let shell = Shell::new(runner, Bounds::new(&decider), directory);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let (stream, output) = stdio::open();
        match shell.serve(stream).await {
            Err(ServerInitializeError::ConnectionClosed(_)) => {}
            started => _ = started.context("the client did not start an MCP session")?.waiting().await?,
        }
        // The client may have gone without reading its last answers.
        let _ = output.await;
        Ok(0)
    });
    // Commands and jobs that still run end with us.
    runtime.shutdown_background();
    served
}

impl ServerHandler for Shell {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("vetsh", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(&self, _: Option<PaginatedRequestParams>, _: Call) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::list(self.bounds)))
    }

    async fn call_tool(&self, request: CallToolRequestParams, call: Call) -> Result<CallToolResponse, ErrorData> {
        let Some(answered) = call.ct.run_until_cancelled(answer(self, &request, &call)).await else {
            return Ok(results::failure(&anyhow!("cancelled")).into());
        };
        let Some(response) = answered else {
            let known = format!("the tools are `{BASH}`, `{CHECK}`, `{POLL_JOB}`, `{STOP_JOB}` and `{READ_OUTPUT}`");
            return Err(ErrorData::invalid_params(known, None));
        };
        // As a result and not a protocol error, it reaches the model.
        Ok(response.unwrap_or_else(|error| results::failure(&error).into()))
    }
}

/// `None` if there is no such tool.
async fn answer(shell: &Shell, request: &CallToolRequestParams, call: &Call) -> Option<Result<CallToolResponse>> {
    let result = match &*request.name {
        BASH => return Some(shell.bash(request, call).await),
        CHECK => shell.check(request).await,
        POLL_JOB => shell.poll_job(request).await,
        STOP_JOB => shell.stop_job(request).await,
        READ_OUTPUT => shell.read_output(request).await,
        _ => return None,
    };
    Some(result.map(Into::into))
}
