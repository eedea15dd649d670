//! Approval by another person: puts a question to the policy's service, waits, and uses the answer up.

use std::io;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use anyhow::Result;
use nix::poll::{PollFd, PollFlags, poll};
use serde::Deserialize;
use serde_json::{Value, json};
use vetsh_base::text::{one_line, say};
use vetsh_policy::file::Settings;
use vetsh_policy::{Context, Facts};
use vetsh_sandbox::signals::{self, Caught, Signal};

use crate::client::{Refused, Service};
use crate::config::LoadedPolicy;
use crate::consent::Withheld;
use crate::identity;
use crate::mask::{Masker, without_placeholders};

const USUAL_SECONDS: u32 = 300;
/// The service takes no more than these.
pub const MAX_SECONDS: u32 = 86_400;
pub const MAX_REASONS: usize = 50;
const MAX_TEXT_CHARS: usize = 2000;
const FIRST_PAUSE_MS: u16 = 100;
const LONGEST_PAUSE_MS: u16 = 1000;

/// What is asked. Each text in it is masked, so no secret leaves the machine.
pub(crate) struct Petition<'p> {
    pub command: String,
    pub cwd: String,
    pub facts: &'p Facts,
    /// The name of the tool, if `command` is its call or its script.
    pub tool: Option<&'p str>,
    pub reasons: Vec<String>,
    pub session: Option<&'p str>,
}

/// As much of an approval as a caller needs.
#[derive(Clone, Deserialize)]
pub(crate) struct Ticket {
    pub id: String,
    pub caller: String,
    status: String,
    decided_by: Option<String>,
    decision_note: Option<String>,
}

pub(crate) struct Waiting {
    service: Service,
    seconds: u32,
    /// Stdin is a line to the caller, who has left if that closes.
    pub ends_with_stdin: bool,
    /// The process is the command's own. In an agent's, signals are the agent's to handle.
    pub catches_signals: bool,
    /// The request, once the service has taken it.
    pub ticket: Option<Ticket>,
}

impl Waiting {
    /// `None` if the policy has no approver.
    pub fn new(settings: &Settings) -> Option<Self> {
        let seconds = settings.approver.as_ref()?.timeout.unwrap_or(USUAL_SECONDS).min(MAX_SECONDS);
        let service = Service::approver(settings)?;
        Some(Waiting { service, seconds, ends_with_stdin: false, catches_signals: false, ticket: None })
    }

    /// Who has approved it. Whatever goes wrong, the answer is no.
    pub fn ask(&mut self, petition: &Petition) -> Result<String, Withheld> {
        self.wait(petition).unwrap_or_else(|error| {
            Err(Withheld::Unanswered(format!("the approver at {} gave no approval: {error:#}", self.service.url)))
        })
    }

    fn wait(&mut self, petition: &Petition) -> Result<Result<String, Withheld>> {
        let Petition { command, cwd, facts, tool, reasons, session } = petition;
        let subject = json!({"command": command, "cwd": cwd, "facts": facts, "tool": tool});
        let cut = |text: &str| text.chars().take(MAX_TEXT_CHARS).collect::<String>();
        let mut request = subject.clone();
        request["reasons"] = reasons.iter().take(MAX_REASONS).map(|reason| cut(reason)).collect();
        request["origin"] =
            json!({"user": identity::user(), "machine": identity::machine(), "session": session.map(cut)});
        request["timeout"] = self.seconds.into();

        let caught = self.catches_signals.then(signals::catch).transpose()?;
        let deadline = Instant::now() + Duration::from_secs(self.seconds.into());
        let ticket: Ticket = self.service.call("POST", "/v1/approvals", Some(&request))?;
        let (id, seconds) = (one_line(&ticket.id), self.seconds);
        let path = format!("/v1/approvals/{id}");
        self.ticket = Some(ticket);
        say(format!("waiting up to {seconds} s for another person's approval: {}/#approvals/{id}", self.service.url));
        let mut pause = FIRST_PAUSE_MS;
        let withheld = loop {
            if let Some(signal) = self.pause(caught.as_ref(), pause) {
                break Withheld::Interrupted(signal);
            }
            pause = (pause + pause / 2).min(LONGEST_PAUSE_MS);
            let trouble = match self.look(&path, &subject) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => None,
                Err(error) if is_final(&error) => return Err(error),
                // Another replica may answer next time.
                Err(error) => Some(error),
            };
            if Instant::now() >= deadline {
                match trouble {
                    Some(error) => return Err(error),
                    None => break self.expired(),
                }
            }
        };
        // Nobody should spend time on it now. If this fails, it expires by itself.
        let _ = self.service.call::<Value>("POST", &format!("{path}/withdraw"), Some(&json!({})));
        Ok(Err(withheld))
    }

    /// `None` while it is pending. Only the request that uses the approval up can give a yes.
    fn look(&self, path: &str, subject: &Value) -> Result<Option<Result<String, Withheld>>> {
        let Ticket { status, decided_by, decision_note, .. } = self.service.call("GET", path, None)?;
        let by = one_line(&decided_by.unwrap_or_default());
        Ok(Some(match &*status {
            "pending" => return Ok(None),
            "approved" => {
                self.service.call::<Ticket>("POST", &format!("{path}/use"), Some(subject))?;
                Ok(by)
            }
            "declined" => Err(Withheld::Declined { by: Some(by), note: decision_note.unwrap_or_default() }),
            "expired" => Err(self.expired()),
            _ => Err(Withheld::Unanswered("its approval has been used already; ask again".into())),
        }))
    }

    fn expired(&self) -> Withheld {
        Withheld::Unanswered(format!("nobody approved it within {} s, so the request has expired", self.seconds))
    }

    /// The signal that ends the wait, if one comes.
    fn pause(&self, caught: Option<&Caught>, milliseconds: u16) -> Option<Signal> {
        let stdin = io::stdin();
        let lines = self.ends_with_stdin.then(|| stdin.as_fd()).into_iter().chain(caught.map(Caught::as_fd));
        let mut watched: Vec<_> = lines.map(|line| PollFd::new(line, PollFlags::POLLIN)).collect();
        let _ = poll(&mut watched, milliseconds);
        let has_caller_left = self.ends_with_stdin && watched[0].any() == Some(true);
        caught.and_then(Caught::take).or(has_caller_left.then_some(Signal::SIGTERM))
    }
}

fn is_final(error: &anyhow::Error) -> bool {
    error.downcast_ref::<Refused>().is_some_and(|refused| matches!(refused.status, 400..=407 | 409))
}

/// Why nobody may be asked about `command` as it looks once masked. An approval must not cover what its giver never saw.
pub fn unfit_to_show(loaded: &LoadedPolicy, masker: &Masker, command: &str, masked: &str) -> Option<&'static str> {
    const MAY_HIDE_CODE: &str = "nobody is asked, since masking its secrets could hide code from them; keep the secret in \
        a variable or a file";
    const IS_MASKED_BY_CHOICE: &str = "nobody is asked, since a variable or a `mask` would hide a part of it from them; \
        keep that value out of the command";
    if masked == command {
        return None;
    }
    let secrets = masker.secrets_in_command(command);
    let is_syntax = |byte: &u8| *byte <= b' ' || b";|&<>(){}[]`$\\\"'".contains(byte);
    let programs = |text: &str| {
        let text = without_placeholders(text);
        let verdict = loaded.policy.check(&text, &Context::default());
        Vec::from_iter(verdict.segments().iter().map(|segment| segment.argv().next().map(str::to_owned)))
    };
    if secrets.iter().flatten().any(is_syntax) || programs(command) != programs(masked) {
        return Some(MAY_HIDE_CODE);
    }
    // Under a lock, a user who chooses what counts as a secret must not get round the service's rules with that.
    if loaded.settings.locked {
        let by_rules = loaded.masker_of_rules().secrets_in_command(command);
        if secrets.iter().any(|secret| !by_rules.contains(secret)) {
            return Some(IS_MASKED_BY_CHOICE);
        }
    }
    None
}
