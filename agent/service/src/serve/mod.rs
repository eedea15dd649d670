//! `vetsh serve`: verdicts over HTTP.
//!
//! It judges for other machines. So it runs nothing, and neither its own disk nor saved approvals affect a verdict.

mod approval_messages;
mod approvals;
mod checks;
mod journal;
mod judged;
mod messages;
mod metrics;
mod openapi;
mod policy;
mod routes;
mod state;
mod webhook;

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use anyhow::Result;
use axum::http::StatusCode;
use tokio::signal::unix::{Signal, SignalKind, signal};
use vetsh_base::text::say;

use crate::listen::callers::Callers;
use crate::listen::{Listen, Server};
use crate::store::Location;
use metrics::METRICS;
use policy::Watch;
use state::Service;

const POLL_EVERY: Duration = Duration::from_secs(1);
/// As much as `vetsh check` has for the deepest command.
const STACK_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    listen: Listen<Vetting>,
    /// A YAML list of callers, each with `name`, `token_file` and `roles`; approvals need it
    #[arg(long, value_name = "FILE", conflicts_with = "allow_no_token")]
    callers: Option<PathBuf>,
    #[command(flatten)]
    store: Location,
    #[command(flatten)]
    webhook: webhook::Options,
}

struct Vetting;

impl Server for Vetting {
    const ADDRESS: &'static str = "127.0.0.1:8181";
    const TOKEN_VARIABLE: &'static str = "VETSH_TOKEN";
    const PUBLIC: &'static [&'static str] = routes::PAGE_PATHS;

    fn refused(status: StatusCode) {
        METRICS.count_refusal(status);
    }
}

pub fn main(policies: &[PathBuf], args: &Args) -> Result<u8> {
    let watch = Watch::start(policies)?;
    let current = watch.current.clone();
    let callers = args.callers.as_deref().map(Callers::load).transpose()?.map(Arc::new);
    let service = Arc::new(Service {
        policy: current.clone(),
        refused: watch.refused.clone(),
        store: args.store.open()?,
        webhook: args.webhook.start()?,
    });
    // Large requests are judged off the workers. More of them at once would take memory, and be no faster.
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .thread_stack_size(STACK_BYTES)
        .max_blocking_threads(thread::available_parallelism().map_or(1, NonZero::get))
        .build()?;
    let served = runtime.block_on(async {
        keep_up(watch, callers.clone(), signal(SignalKind::hangup())?)?;
        if callers.is_some()
            && let Err(error) = service.store.probe().await
        {
            say(format!("warning: nothing can be approved for now, since {error:#}"));
        }
        let served = args.listen.serve(routes::router(service), callers).await;
        if let Some(journal) = &current.load_full().journal {
            journal.flush().await;
        }
        served
    });
    runtime.shutdown_background();
    served.map(|()| 0)
}

/// Reloading waits for the disk, so it has a thread of its own.
fn keep_up(mut watch: Watch, callers: Option<Arc<Callers>>, mut hangups: Signal) -> io::Result<()> {
    let (hangup, told) = mpsc::channel();
    tokio::spawn(async move { while hangups.recv().await.is_some() && hangup.send(()).is_ok() {} });
    let reload = move || {
        loop {
            match told.recv_timeout(POLL_EVERY) {
                Ok(()) => watch.reload(),
                Err(RecvTimeoutError::Timeout) => watch.poll(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if let Some(callers) = &callers {
                callers.reload();
            }
        }
    };
    thread::Builder::new().stack_size(STACK_BYTES).spawn(reload).map(drop)
}
