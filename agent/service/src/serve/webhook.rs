//! Tells a team that a request is waiting. A webhook that is slow or down delays no request, and loses none.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::{Value, json};
use vetsh_base::env;
use vetsh_base::text::{one_line, say, visible};
use vetsh_proxy::client::http::Client;

use super::approval_messages::Approval;
use super::metrics::METRICS;

const MAX_WAITING: usize = 1000;
/// The pause before each further try. Slack takes about one message a second.
const PAUSES: [Duration; 3] = [Duration::from_secs(1), Duration::from_secs(3), Duration::from_secs(10)];
/// Slack refuses a section of more than 3,000.
const MAX_SHOWN_CHARS: usize = 2500;

#[derive(clap::Args)]
#[group(id = "announcing")]
pub struct Options {
    /// POST each request for approval here [default: $VETSH_WEBHOOK]
    #[arg(long, value_name = "URL")]
    webhook: Option<String>,
    /// What the webhook is sent [default: slack for hooks.slack.com, else json]
    #[arg(long, value_name = "FORMAT")]
    webhook_format: Option<Format>,
    /// Where people reach this service, for the webhook's links
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The approval, with `link` and `text`
    Json,
    /// A message for an incoming webhook of Slack's
    Slack,
}

pub struct Webhook {
    queue: SyncSender<Value>,
    format: Format,
    public_url: String,
}

impl Options {
    pub fn start(&self) -> Result<Option<Webhook>> {
        let Some(url) = self.webhook.clone().or_else(|| env::variable("VETSH_WEBHOOK")) else { return Ok(None) };
        let url = url.trim().to_owned();
        // A request's own `Host` would let a caller choose where people are sent to type their tokens.
        let public_url = self.public_url.as_ref().context("a webhook needs --public-url, for its links")?;
        for given in [&url, public_url] {
            ensure!(
                given.starts_with("https://") || given.starts_with("http://"),
                "the webhook and --public-url must each start with https:// or http://"
            );
        }
        let usual = if url.starts_with("https://hooks.slack.com/") { Format::Slack } else { Format::Json };
        let (client, (queue, waiting)) = (Client::new(&url, None, false)?, sync_channel(MAX_WAITING));
        thread::Builder::new().spawn(move || deliver_all(&client, &url, &waiting))?;
        let public_url = public_url.trim_end_matches('/').to_owned();
        Ok(Some(Webhook { queue, format: self.webhook_format.unwrap_or(usual), public_url }))
    }
}

impl Webhook {
    pub fn announce(&self, approval: &Approval) {
        let link = format!("{}/#approvals/{}", self.public_url, approval.id);
        let command = cut(&visible(&approval.request.command));
        // Chat services that take a `text` read these three as markup, by which a command could ping or link.
        let escaped = cut(&one_line(&command)).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let text = format!("{} asks to run `{}` <{link}>", approval.caller, escaped.replace('`', "'"));
        let message = match self.format {
            Format::Json => json!({"event": "approval.requested", "link": link, "text": text, "approval": approval}),
            Format::Slack => {
                let plain = |text: String| json!({"type": "section", "text": {"type": "plain_text", "text": text, "emoji": false}});
                let marked = |text: String| json!({"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": true}});
                let facts = approval.request.lands.iter().map(|(fact, value)| format!("{fact}: {value}"));
                let findings = approval.request.findings.iter().map(|finding| finding.message.clone());
                let why: Vec<_> = facts.chain(findings).map(|line| one_line(&line)).collect();
                let mut blocks = vec![plain(format!("{} asks to run:\n{command}", approval.caller))];
                blocks.extend((!why.is_empty()).then(|| plain(cut(&why.join("\n")))));
                blocks.push(marked(format!("<{link}|Approve or decline>")));
                json!({"text": text, "blocks": blocks, "unfurl_links": false})
            }
        };
        if self.queue.try_send(message).is_err() {
            METRICS.count_lost_announcement();
        }
    }
}

fn cut(text: &str) -> String {
    match text.char_indices().nth(MAX_SHOWN_CHARS) {
        Some((end, _)) => format!("{}… (cut short)", &text[..end]),
        None => text.to_owned(),
    }
}

fn deliver_all(client: &Client, url: &str, waiting: &Receiver<Value>) {
    for message in waiting {
        let mut pauses = PAUSES.into_iter();
        let problem = loop {
            let (problem, may_pass) = match client.send("POST", url, None, Some(&message)) {
                Ok((200..300, _)) => break None,
                Ok((status, _)) => (format!("it answered with the status {status}"), status == 429 || status >= 500),
                Err(error) => (format!("{error:#}").replace(url, "the webhook"), true),
            };
            match pauses.next().filter(|_| may_pass) {
                Some(pause) => thread::sleep(pause),
                None => break Some(problem),
            }
        };
        if let Some(problem) = problem {
            METRICS.count_lost_announcement();
            say(format!("warning: a request for approval was not announced to the webhook: {problem}"));
        }
    }
}
