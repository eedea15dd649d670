//! `holmes serve`: HolmesGPT's chat API. The client keeps the conversation, so any replica can go on with it.
//!
//! Each request gets an agent of its own, on a thread of its own, which reports through a channel of events. A call that
//! needs approval ends the request. The client sends its decision with the next one, along with the token that `approval`
//! signed for that call.

mod approval;
mod chat;
mod client;
mod history;

use std::convert::Infallible;
use std::sync::Arc;

use anyhow::Result;
use approval::Signer;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::sse::{self, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use chat::Chat;
use client::Event;
use serde_json::json;
use tokio::sync::{Semaphore, mpsc};
use tokio_util::sync::CancellationToken;
use vetsh_proxy::{identity, unconfined};
use vetsh_service::listen::{Listen, Refusal, Server};
use vetsh_service::store::{Location, Store};

use crate::agent::Setup;
use crate::config::{HolmesConfig, variable};
use crate::model::{Choice, Model};
use crate::toolbox::Toolbox;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    listen: Listen<Holmes>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    store: Location,
    /// The most chats at once; a further one gets the status 429
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..))]
    max_chats: u16,
}

struct Holmes {
    /// The first is the default.
    models: Vec<Model>,
    toolbox: Arc<Toolbox>,
    cluster: Option<String>,
    max_steps: u32,
    signer: Signer,
    /// The tokens that any replica has taken.
    store: Store,
    places: Arc<Semaphore>,
}

impl Server for Holmes {
    const ADDRESS: &str = "127.0.0.1:5050";
    const TOKEN_VARIABLE: &str = "HOLMES_API_KEY";
    const TLS_VARIABLES: Option<[&str; 3]> = Some(["HOLMES_SSL_CERTFILE", "HOLMES_SSL_KEYFILE", "HOLMES_SSL_CA_CERTS"]);

    fn address() -> String {
        let host = variable("HOLMES_HOST").unwrap_or("127.0.0.1".into());
        // Kubernetes sets it to a URL in each pod beside a Service named holmes.
        let port = variable("HOLMES_PORT").filter(|port| !port.starts_with("tcp://")).unwrap_or("5050".into());
        if host.contains(':') && !host.starts_with('[') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }
}

pub fn main(args: &Args) -> Result<u8> {
    let mut config = HolmesConfig::load(&args.setup.config)?;
    // One name for the whole process would tie the chats of strangers together.
    config.runner.agent.session = identity::given_session();
    let models = Model::all(Choice::all(&args.setup.model, &mut config)?)?;
    let names: Vec<_> = models.iter().map(|model| model.choice.alias.clone()).collect();
    let mut toolbox = Toolbox::load(&config, "cluster")?;
    toolbox.add_summarizer(&args.setup.model, &models[0], &mut config)?;
    let holmes = Arc::new(Holmes {
        models,
        signer: Signer::new(config.runner.variable(approval::KEY_VARIABLE))?,
        store: args.store.open()?,
        toolbox: toolbox.into(),
        cluster: config.cluster()?,
        max_steps: config.max_steps(args.setup.max_steps)?,
        places: Semaphore::new(args.max_chats.into()).into(),
    });
    holmes.toolbox.warn_of_failures();
    unconfined::warn_at_start(&config.runner.config()?.settings);
    let fixed = |reply: serde_json::Value| get(move || std::future::ready(Json(reply.clone())));
    let router = Router::new()
        .route("/api/chat", post(chat))
        // HolmesGPT's clients expect the list as JSON inside a text.
        .route("/api/model", fixed(json!({"model_name": json!(names).to_string()})))
        .route("/healthz", fixed(json!({"status": "healthy"})))
        .route("/readyz", fixed(json!({"status": "ready"})))
        .fallback(async || {
            Refusal::new(StatusCode::NOT_FOUND, "this holmes has only /api/chat, /api/model and the probes")
        })
        .with_state(holmes.clone());
    tokio::runtime::Runtime::new()?.block_on(args.listen.serve(router, None)).map(|()| 0)
}

async fn chat(State(holmes): State<Arc<Holmes>>, body: Bytes) -> Result<Response, Refusal> {
    let busy = || Refusal::new(StatusCode::TOO_MANY_REQUESTS, "too many chats are under way; try again later");
    let place = holmes.places.clone().try_acquire_owned().map_err(|_| busy())?;
    let bad = |error| Refusal::new(StatusCode::BAD_REQUEST, holmes.toolbox.masker.mask(&format!("{error:#}")));
    let chat = Chat::read(&body, &holmes).map_err(bad)?;
    let is_down =
        |error| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, format!("nothing can be approved, since {error:#}"));
    if !chat.tokens.is_empty() && !holmes.store.spend(&chat.tokens).await.map_err(is_down)? {
        return Err(Refusal::new(StatusCode::BAD_REQUEST, "a call has been decided already"));
    }
    let is_streamed = chat.is_streamed;
    let (events, mut received) = mpsc::channel(2);
    let gone = CancellationToken::new();
    // It is dropped with this future, or with the stream, when the client leaves.
    let presence = gone.clone().drop_guard();
    // Tools and models block, each on the runtime that they share.
    std::thread::spawn(move || chat.run(&holmes, events, gone, place));
    if is_streamed {
        let frame =
            |Event { name, data }| Ok::<_, Infallible>(sse::Event::default().event(name).data(data.to_string()));
        let frames = futures_util::stream::poll_fn(move |context| {
            let _held = &presence;
            received.poll_recv(context).map(|next| next.map(frame))
        });
        return Ok(Sse::new(frames).keep_alive(KeepAlive::default()).into_response());
    }
    while let Some(Event { name, data }) = received.recv().await {
        match name {
            chat::ANSWERED | chat::PAUSED => return Ok(Json(data).into_response()),
            chat::FAILED => {
                return Err(Refusal::new(StatusCode::BAD_GATEWAY, data["msg"].as_str().unwrap_or_default()));
            }
            _ => {}
        }
    }
    Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the investigation ended with no answer"))
}
