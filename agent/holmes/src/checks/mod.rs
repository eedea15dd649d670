//! Health checks: questions that the model answers with a verdict. `file` reads them from HolmesGPT's `checks.yaml`.

pub mod file;

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use crate::agent::{Agent, Frontend, Turn};
use crate::services::Issue;

const RULES: &str = "\
That is a health check. Judge only what it asks about, as things are now, and from evidence that you gather. It passes if \
that is healthy, however the question is put. It fails if there is a problem, or if you cannot verify that there is none. \
Give your reasons in a few sentences, and end with a line of its own: `VERDICT: PASS` or `VERDICT: FAIL`.";
const REMINDER: &str = "Reply with one line only: `VERDICT: PASS` or `VERDICT: FAIL`.";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Mode {
    /// Send each failure to the check's destinations
    Alert,
    /// Only print the results
    Monitor,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Slack,
    PagerDuty,
}

#[derive(Clone, Default)]
pub struct Check {
    pub name: String,
    pub query: String,
    pub description: Option<String>,
    pub tags: Vec<String>,
    pub destinations: Vec<Target>,
}

pub enum Verdict {
    /// The turn's answer has the reasons.
    Pass(Turn),
    Fail(Turn),
    /// The model could not be asked. The text is masked.
    Error(String),
}

pub struct Outcome {
    /// Masked.
    pub name: String,
    pub verdict: Verdict,
    pub elapsed: Duration,
}

/// Checks run with nobody watching, and several at once, so it shows nothing and approves nothing.
struct Unattended;

impl Frontend for Unattended {}

/// Takes the verdict off the end of an answer, and returns whether it is a pass. One that is quoted earlier does not count.
fn take_verdict(answer: &mut String) -> Option<bool> {
    let (reasons, last) = answer.trim_end().rsplit_once('\n').unwrap_or(("", answer));
    let letters: String = last.chars().filter(|c| c.is_alphanumeric()).collect();
    let has_passed = match letters.to_uppercase().as_str() {
        "VERDICTPASS" => true,
        "VERDICTFAIL" => false,
        _ => return None,
    };
    *answer = reasons.trim().to_owned();
    Some(has_passed)
}

impl Check {
    /// `agent` has been told nothing yet.
    pub fn run(&self, agent: &mut Agent) -> Outcome {
        let start = Instant::now();
        let verdict = self.judge(agent);
        let masker = &agent.toolbox.masker;
        let verdict = verdict.unwrap_or_else(|error| Verdict::Error(masker.mask(&format!("{error:#}"))));
        Outcome { name: masker.mask(&self.name), verdict, elapsed: start.elapsed() }
    }

    fn judge(&self, agent: &mut Agent) -> Result<Verdict> {
        agent.tell(std::slice::from_ref(&self.query), RULES);
        let mut turn = agent.answer(&mut Unattended)?;
        let mut has_passed = take_verdict(&mut turn.answer);
        if has_passed.is_none() {
            agent.tell(&[], REMINDER);
            has_passed = take_verdict(&mut agent.answer(&mut Unattended)?.answer);
        }
        if has_passed.is_none() {
            turn.answer = format!("The model gave no verdict.\n\n{}", turn.answer);
        }
        Ok(if has_passed == Some(true) { Verdict::Pass(turn) } else { Verdict::Fail(turn) })
    }

    /// What a destination is told of the check when it has failed.
    pub fn as_issue(&self) -> Issue {
        let is_tag = |severity: &&str| self.tags.iter().any(|tag| tag.eq_ignore_ascii_case(severity));
        let severity = ["critical", "error", "warning"].into_iter().find(is_tag).unwrap_or("error");
        let mut highlights = vec![("Severity", severity.to_owned()), ("Query", self.query.clone())];
        highlights.extend(self.description.clone().map(|text| ("Description", text)));
        if !self.tags.is_empty() {
            highlights.push(("Tags", self.tags.join(", ")));
        }
        let name = format!("Health check failed: {}", self.name);
        Issue { id: format!("check-{}", self.name), name, highlights, ..Issue::default() }
    }
}

impl Outcome {
    pub fn status(&self) -> &'static str {
        match self.verdict {
            Verdict::Pass(_) => "pass",
            Verdict::Fail(_) => "fail",
            Verdict::Error(_) => "error",
        }
    }

    pub fn reasons(&self) -> String {
        match &self.verdict {
            Verdict::Pass(turn) | Verdict::Fail(turn) => match &turn.incomplete {
                Some(why) => format!("{} (This answer is incomplete: {why}.)", turn.answer),
                None => turn.answer.clone(),
            },
            Verdict::Error(error) => error.clone(),
        }
    }

    /// As HolmesGPT writes it.
    pub fn json(&self) -> Value {
        let (start, error) = match &self.verdict {
            Verdict::Pass(_) => ("Check passed.", None),
            Verdict::Fail(_) => ("Check failed.", None),
            Verdict::Error(error) => ("Check errored:", Some(error)),
        };
        json!({
            "name": self.name,
            "status": self.status(),
            "message": format!("{start} {}", self.reasons()).trim_end(),
            "duration": self.elapsed.as_secs_f64(),
            "error": error,
        })
    }
}
