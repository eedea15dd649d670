//! Serves a router under the rules that both of our servers keep: who may call, how much, and how to stop.

mod access;
pub(crate) mod callers;
mod filter;
mod refusal;
mod socket;
pub(crate) mod tls;

use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use access::Access;
use anyhow::{Result, anyhow, ensure};
use axum::Router;
use axum::http::StatusCode;
use callers::Callers;
use clap::value_parser;
use filter::RequestFilter;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
pub use refusal::Refusal;
use socket::{Address, Socket, Stream};
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use vetsh_base::text::say;

const MAX_HEAD_BYTES: usize = 64 << 10;
/// How long an open connection is given to send the request that may already be on its way.
const LAST_CALL: Duration = Duration::from_secs(1);

/// What differs from one server to the next.
pub trait Server {
    /// Where it listens unless told otherwise.
    const ADDRESS: &'static str;
    /// The environment variable that holds its token.
    const TOKEN_VARIABLE: &'static str;
    /// Paths that need no token, besides `/healthz` and `/readyz`.
    const PUBLIC: &'static [&'static str] = &[];

    /// The variables that stand in for `--tls-cert`, `--tls-key` and `--tls-client-ca`.
    const TLS_VARIABLES: Option<[&'static str; 3]> = None;

    /// Where it listens if `--listen` does not say.
    fn address() -> String {
        Self::ADDRESS.into()
    }

    /// Hears of each response with an error's status, whether or not the request reached the router.
    fn refused(_status: StatusCode) {}
}

/// A server's options, for `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct Listen<S: Server> {
    #[arg(long, value_name = "ADDR")]
    #[arg(help = format!("HOST:PORT, or unix:PATH; any address but loopback needs a token [default: {}]", S::ADDRESS))]
    listen: Option<Address>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = format!("A file with the token that callers must send [default: ${}]", S::TOKEN_VARIABLE))]
    token_file: Option<PathBuf>,
    /// Listen beyond loopback even without a token
    #[arg(long, conflicts_with = "token_file")]
    allow_no_token: bool,
    /// Without a token, also answer to this host name; repeatable
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Further connections wait their turn
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    max_connections: u32,
    /// How long a client may idle, take over a request's head or body, or leave a response unread
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    client_timeout: u32,
    /// After SIGTERM, go on serving this long with /readyz failing, so that a load balancer can move away
    #[arg(long, value_name = "SECONDS", default_value_t = 0)]
    drain: u32,
    #[command(flatten)]
    tls: tls::Options,
    #[arg(skip)]
    server: PhantomData<fn() -> S>,
}

impl<S: Server> Listen<S> {
    /// Serves until SIGTERM or SIGINT, then finishes the requests under way. A second signal cuts that short.
    ///
    /// The router supplies `/healthz` and `/readyz`. It gets each body whole, and may take any time to answer. A
    /// request from one of the `callers` has that caller among its extensions.
    pub async fn serve(&self, router: Router, callers: Option<Arc<Callers>>) -> Result<()> {
        let address = match &self.listen {
            Some(address) => address.clone(),
            None => S::address().parse().map_err(|why| anyhow!("cannot listen on `{}`: {why}", S::address()))?,
        };
        let access = self.access(&address, callers)?;
        let patience = Duration::from_secs(self.client_timeout.into());
        let filter = Arc::new(RequestFilter::new(router, access, patience, S::refused));
        let mut stop =
            Stop { terminate: signal(SignalKind::terminate())?, interrupt: signal(SignalKind::interrupt())? };
        let mut tls = self.tls.load(S::TLS_VARIABLES)?;
        let mut socket = Socket::bind(&address).await?;
        say(format!("listening on {}", socket.url(tls.is_some())?));

        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(MAX_HEAD_BYTES);
        let (open, places) = (GracefulShutdown::new(), Arc::new(Semaphore::new(self.max_connections as usize)));
        let accept = async {
            while let Ok(place) = places.clone().acquire_owned().await {
                let mut stream = socket.accept().await;
                let Ok(acceptor) = tls.as_mut().map(tls::Tls::acceptor).transpose() else { continue };
                let (filter, http, watcher) = (filter.clone(), http.clone(), open.watcher());
                // An error here is one client's broken connection.
                tokio::spawn(async move {
                    if let Some(acceptor) = acceptor {
                        let Ok(Ok(secured)) = timeout(patience, acceptor.accept(stream)).await else { return };
                        stream = Box::new(secured) as Box<dyn Stream>;
                    }
                    let mut stream = TimeoutWriter::new(stream);
                    stream.set_timeout(Some(patience));
                    let service = service_fn(move |request| filter.clone().answer(request));
                    let _ = watcher.watch(http.serve_connection(TokioIo::new(Box::pin(stream)), service)).await;
                    drop(place);
                });
            }
        };
        let drain = async {
            stop.next().await;
            filter.begin_draining();
            say("stopping");
            tokio::select! {
                () = sleep(Duration::from_secs(self.drain.into())) => {}
                () = stop.next() => {}
            }
        };
        tokio::select! {
            // Whoever is already queued is let in before the socket closes.
            biased;
            () = accept => {}
            () = drain => {}
        }
        drop(socket);
        let finish = async {
            let _ = timeout(LAST_CALL, places.acquire_many(self.max_connections)).await;
            open.shutdown().await;
        };
        tokio::select! {
            () = finish => {}
            () = stop.next() => say("stopped with requests under way"),
        }
        Ok(())
    }

    fn access(&self, address: &Address, callers: Option<Arc<Callers>>) -> Result<Access> {
        let shared = access::token(self.token_file.as_deref(), S::TOKEN_VARIABLE)?;
        if shared.is_some() || callers.is_some() {
            return Ok(Access::Token { shared, callers, public: S::PUBLIC });
        }
        ensure!(
            self.allow_no_token || address.is_local(),
            "other machines can reach {address}, so it needs a token; set {}, or give --token-file or --allow-no-token",
            S::TOKEN_VARIABLE
        );
        Ok(match address {
            Address::Tcp(_) => Access::NoOtherSite { hosts: self.allow_host.clone() },
            Address::Unix(_) => Access::FileMode,
        })
    }
}

struct Stop {
    terminate: Signal,
    interrupt: Signal,
}

impl Stop {
    async fn next(&mut self) {
        tokio::select! {
            _ = self.terminate.recv() => {}
            _ = self.interrupt.recv() => {}
        }
    }
}
