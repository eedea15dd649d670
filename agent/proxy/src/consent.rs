//! Where the answer to an `ask` comes from.
//!
//! At a terminal, the decider asks and waits. An agent asks in a way of its own, perhaps much later, so there the
//! question goes back in the report, and the agent repeats its call with the answer.

use serde::{Deserialize, Serialize};
use vetsh_sandbox::signals::Signal;

use crate::prompt::{Answer, Question, Terminal};

/// What has been said about a call so far.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Consent {
    #[default]
    NobodyToAsk,
    /// The user has said that nobody is to be asked, not even the policy's approver.
    NeverAsk,
    /// A question comes back in the report.
    NotAsked,
    /// It holds for the reasons that the person saw, and for no others.
    Given { by: String, reasons: Vec<String> },
    /// With a note for the model, which may be empty.
    Declined(String),
    /// The person pressed Ctrl-C at the question.
    Interrupted,
}

#[derive(Clone, Copy)]
pub enum Approver<'c> {
    /// The person at the terminal on stdin, if there is one.
    Terminal,
    /// An agent, which says what its user has answered.
    Relayed(&'c Consent),
}

/// Why there is no approval.
pub(crate) enum Withheld {
    /// With the person's name, if a service gives it.
    Declined {
        by: Option<String>,
        note: String,
    },
    /// The policy's approver gave neither a yes nor a no, for this reason.
    Unanswered(String),
    Interrupted(Signal),
    NobodyToAsk,
    /// The caller will ask, and then try again.
    Later,
}

impl Approver<'_> {
    /// Who has said yes.
    pub(crate) fn ask(self, question: &Question) -> Result<String, Withheld> {
        match self {
            Approver::Terminal => match Terminal::attached().map(|mut terminal| terminal.ask(question)) {
                Some(Ok(Answer::Yes(by))) => Ok(by),
                Some(Ok(Answer::No(note))) => Err(Withheld::Declined { by: None, note }),
                Some(Ok(Answer::Interrupted(signal))) => Err(Withheld::Interrupted(signal)),
                Some(Err(_)) | None => Err(Withheld::NobodyToAsk),
            },
            Approver::Relayed(Consent::Given { by, reasons })
                if question.reasons.iter().all(|reason| reasons.contains(reason)) =>
            {
                Ok(by.clone())
            }
            Approver::Relayed(Consent::NobodyToAsk | Consent::NeverAsk) => Err(Withheld::NobodyToAsk),
            Approver::Relayed(_) => Err(self.earlier_no().unwrap_or(Withheld::Later)),
        }
    }

    /// A no that was given to an earlier try. It holds even if this try would raise its question only halfway through.
    pub(crate) fn earlier_no(self) -> Option<Withheld> {
        match self {
            Approver::Relayed(Consent::Declined(note)) => Some(Withheld::Declined { by: None, note: note.clone() }),
            Approver::Relayed(Consent::Interrupted) => Some(Withheld::Interrupted(Signal::SIGINT)),
            Approver::Relayed(Consent::NobodyToAsk | Consent::NeverAsk | Consent::NotAsked | Consent::Given { .. })
            | Approver::Terminal => None,
        }
    }

    /// Whether a question may go to the policy's approver.
    pub(crate) fn lets_another_answer(self) -> bool {
        !matches!(self, Approver::Relayed(Consent::NeverAsk)) && self.earlier_no().is_none()
    }

    /// Who said yes to an earlier try.
    pub(crate) fn earlier_yes(self) -> Option<String> {
        match self {
            Approver::Relayed(Consent::Given { by, .. }) => Some(by.clone()),
            _ => None,
        }
    }
}
