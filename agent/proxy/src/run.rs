//! One command, from its verdict to its report and its lines in the audit log.
//!
//! Every way in which a run can end passes through [`CommandRun::finish`], which writes the line and then the report.

use std::ffi::OsString;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::Result;
use nix::sys::signal::kill;
use nix::unistd::Pid;
use vetsh_policy::internal::Vetted;
use vetsh_policy::{Decision, Fact};
use vetsh_sandbox::signals::{self, Signal};
use vetsh_sandbox::{Sandbox, memory_limit, supervise};

use crate::approver::Ticket;
use crate::audit::{Log, Origin, RunEnd, RunRecord, Sink, VerdictRecord};
use crate::config::LoadedPolicy;
use crate::consent::{Approver, Withheld};
use crate::exec::{self, Capture, Destination, Ended, Ending, Job, Work};
use crate::files::Disk;
use crate::identity;
use crate::mask::Masker;
use crate::prompt::Question;
use crate::relay::{self, Limits, Progress, Stream};
use crate::report::{Cuts, OWN_ERROR, Outcome, REFUSED, Report, TIMED_OUT, VerdictSummary, shown_id};
use crate::script::{Guard, LateRefusal, Prepared, RenderedScript};
use crate::unconfined;
use crate::workspace::Containment;

const CAPTURED_TIME: Duration = Duration::from_secs(60);
const CAPTURED_BYTES: u32 = 30_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputMode {
    /// The command shares our stdin, and its output goes to ours as it comes.
    Streamed,
    /// The same, for a caller that needs the command's last directory even if it goes to bash.
    StreamedAndFollowed,
    /// The command has no stdin, and the head and tail of its output are in the report.
    Captured,
}

/// What a caller asks for. The policy's limits are the most that it gets.
pub struct RunOptions<'r> {
    pub approver: Approver<'r>,
    pub output: OutputMode,
    pub timeout: Option<Duration>,
    pub max_output: Option<u32>,
    /// Stdin is a line to the caller, and the command is ended when that closes.
    pub ends_with_stdin: bool,
    /// Hands the report over, and gives the exit code. A run that is stuck calls it on another thread, and then exits.
    pub deliver: &'r (dyn Fn(Report) -> u8 + Sync),
}

pub struct CommandRun<'r> {
    loaded: &'r LoadedPolicy,
    masker: &'r Masker,
    log: Log,
    /// What the log says was run.
    command: &'r str,
    cwd: &'r str,
    summary: VerdictSummary,
    tool: Option<&'r str>,
    options: RunOptions<'r>,
    destination: Destination,
    time_limit: Option<Duration>,
    approved_by: Option<String>,
    pub origin: Origin<'r>,
    /// The request that another person was sent, and the reasons in it if they have said yes.
    pub ticket: Option<Ticket>,
    pub approved_reasons: Vec<String>,
    id: String,
    /// A first line has been written.
    has_started: bool,
    time: jiff::Timestamp,
    start: Instant,
}

/// How a run ended.
struct Conclusion {
    outcome: Outcome,
    exit_code: u8,
    /// Sentences for the caller.
    notes: Vec<String>,
    /// A verdict that came later than the first, and counts in its place.
    verdict: Option<VerdictSummary>,
    question: Option<Question>,
    is_confined: bool,
    has_failed_stage: bool,
    cwd: Option<String>,
}

impl Conclusion {
    fn new(outcome: Outcome, exit_code: u8) -> Self {
        let (notes, verdict, question, cwd) = (Vec::new(), None, None, None);
        Conclusion { outcome, exit_code, notes, verdict, question, is_confined: false, has_failed_stage: false, cwd }
    }

    fn saying(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    fn failed(note: String) -> Self {
        Conclusion::new(Outcome::Failed, OWN_ERROR).saying(note)
    }

    fn refused(note: String) -> Self {
        Conclusion::new(Outcome::Refused, REFUSED).saying(note)
    }

    fn interrupted(signal: Signal) -> Self {
        Conclusion::new(Outcome::Interrupted, 128 + signal as u8)
    }

    fn unapproved(verdict: &VerdictSummary, question: Question, why: Withheld) -> Self {
        match why {
            Withheld::Declined { by, note } => {
                let (by, colon) = (by.as_deref().unwrap_or("a person"), if note.is_empty() { "" } else { ": " });
                Conclusion::new(Outcome::Declined, REFUSED).saying(format!("declined by {by}{colon}{note}"))
            }
            Withheld::Unanswered(why) => {
                Conclusion::refused(format!("needs approval ({}): {}; {why}", verdict.reason, verdict.message))
            }
            Withheld::Interrupted(signal) => Conclusion::interrupted(signal),
            Withheld::NobodyToAsk => Conclusion::refused(verdict.refusal()),
            Withheld::Later => Conclusion { question: Some(question), ..Conclusion::refused(verdict.message.clone()) },
        }
    }
}

fn within<T: Ord>(asked: Option<T>, most: Option<T>) -> Option<T> {
    asked.into_iter().chain(most).min()
}

impl<'r> CommandRun<'r> {
    pub fn new(
        loaded: &'r LoadedPolicy,
        masker: &'r Masker,
        log: Log,
        command: &'r str,
        cwd: &'r str,
        summary: VerdictSummary,
        options: RunOptions<'r>,
    ) -> Self {
        let settings = &loaded.settings;
        let mut time_limit =
            within(options.timeout, settings.timeout.map(|seconds| Duration::from_secs(seconds.into())));
        let mut destination = Destination::Streamed;
        if options.output == OutputMode::Captured {
            let kept = within(options.max_output, settings.max_output).unwrap_or(CAPTURED_BYTES) as usize;
            let capture = |stream| Mutex::new(Capture::relayed(kept, stream));
            destination = Destination::Captured { stdout: capture(Stream::Stdout), stderr: capture(Stream::Stderr) };
            time_limit.get_or_insert(CAPTURED_TIME);
        }
        CommandRun {
            loaded,
            masker,
            log,
            command,
            cwd,
            summary,
            tool: None,
            options,
            destination,
            time_limit,
            approved_by: None,
            origin: Origin::default(),
            ticket: None,
            approved_reasons: Vec::new(),
            id: identity::new_id(),
            has_started: false,
            time: jiff::Timestamp::now(),
            start: Instant::now(),
        }
    }

    /// The toolset stands for the source of a call that no rule is about.
    pub fn name_tool(&mut self, tool: &'r str, toolset: Option<&str>) {
        self.tool = Some(tool);
        self.summary.source = toolset.map(str::to_owned).or(self.summary.source.take());
    }

    pub fn stop(&self, why: &str) -> u8 {
        self.finish(Conclusion::refused(format!("stopped: {why}")))
    }

    pub fn refuse(&self) -> u8 {
        self.finish(Conclusion::refused(self.summary.refusal()))
    }

    /// Ends the run, since the question got no yes.
    pub fn give_up(&self, question: Question, why: Withheld) -> u8 {
        let signal = match (&why, self.options.approver) {
            (Withheld::Interrupted(signal), Approver::Terminal) => Some(*signal),
            (Withheld::Interrupted(signal), _) if self.ticket.is_some() => Some(*signal),
            _ => None,
        };
        let exit_code = self.finish(Conclusion::unapproved(&self.summary, question, why));
        if let Some(signal) = signal {
            signals::end_by(signal);
        }
        exit_code
    }

    /// Fails if a log that the policy names would not take this command's line.
    pub fn probe_log(&self) -> Result<()> {
        self.log.probe(self.command.len())
    }

    /// Makes sure of the record. What may change something is recorded now, in case we never get to record its end.
    pub fn begin(&mut self, approved_by: Option<String>, only_reads: bool) -> Result<()> {
        self.approved_by = approved_by;
        self.start = Instant::now();
        if only_reads {
            return self.probe_log();
        }
        self.has_started = true;
        self.record(&self.summary, None)
    }

    pub fn tool_call(&self, perform: &dyn Fn() -> bool) -> u8 {
        let has_succeeded = perform();
        self.finish(Conclusion::new(Outcome::Ran, u8::from(!has_succeeded)))
    }

    pub fn command(&self, vetted: &Vetted, parameters: &[OsString], disk: &Disk) -> u8 {
        if let Err(error) = self.take_over_process() {
            return self.cannot_start(&error);
        }
        self.execute(Work::Command(vetted, parameters), disk, &|| None)
    }

    /// `guarded` are the programs in it that are judged again as they start.
    pub fn script(&self, script: &RenderedScript, guarded: &[&str], disk: &Disk) -> u8 {
        let prepared = match self.take_over_process().and_then(|()| Prepared::new(script, guarded)) {
            Ok(prepared) => prepared,
            Err(error) => return self.cannot_start(&error),
        };
        let is_approved = |question: &Question| self.ask_midway(question).is_ok();
        let guard = Guard::new(&self.loaded.policy, script, disk, &is_approved);
        let overrule = || {
            prepared.remove_files();
            Some(self.late_refusal(guard.refusal()?))
        };
        let watched = guard.watch(&prepared, || self.execute(Work::Script(&prepared.script()), disk, &overrule));
        watched.unwrap_or_else(|error| self.cannot_start(&error.into()))
    }

    /// It forks, so it comes before the first thread.
    fn take_over_process(&self) -> Result<()> {
        supervise()?;
        if self.options.ends_with_stdin {
            thread::Builder::new().spawn(|| {
                let _ = io::copy(&mut io::stdin(), &mut io::sink());
                kill(Pid::this(), Signal::SIGTERM)
            })?;
        }
        Ok(())
    }

    fn cannot_start(&self, error: &anyhow::Error) -> u8 {
        self.finish(Conclusion::failed(format!("cannot start: {error:#}")))
    }

    /// A script cannot wait for the policy's approver, so there only what has been approved already counts.
    fn ask_midway(&self, question: &Question) -> Result<String, Withheld> {
        if self.loaded.settings.approver.is_none() {
            return self.options.approver.ask(question);
        }
        match &self.approved_by {
            Some(by) if question.reasons.iter().all(|it| self.approved_reasons.contains(it)) => Ok(by.clone()),
            _ => Err(Withheld::Unanswered(
                "nobody can be asked halfway through a script, so run that command by itself".into(),
            )),
        }
    }

    fn late_refusal(&self, LateRefusal { verdict, mut question }: LateRefusal) -> Conclusion {
        let conclusion = match self.ask_midway(&question) {
            Err(why) if verdict.decision != Decision::Deny => {
                question.reasons.push("the script was stopped here, and a yes starts it again from the top".into());
                Conclusion::unapproved(&verdict, question, why)
            }
            _ => Conclusion::refused(verdict.refusal()),
        };
        Conclusion { verdict: Some(verdict), ..conclusion }
    }

    /// `overrule` may give its own conclusion once the work is over.
    fn execute(&self, work: Work, disk: &Disk, overrule: &(dyn Fn() -> Option<Conclusion> + Sync)) -> u8 {
        let LoadedPolicy { policy, settings, .. } = self.loaded;
        let memory_bytes = memory_limit(settings.memory_limit);
        let sandbox = match Sandbox::new(policy, settings.sandbox.unwrap_or_default(), memory_bytes) {
            Ok(sandbox) => sandbox,
            Err(error) => return self.finish(Conclusion::failed(error.to_string())),
        };
        if let Some(lack) = sandbox.lack() {
            unconfined::warn_once(lack);
        }
        let masked = || self.masker.mask_command(self.command);
        let containment = Containment::new(policy, disk, self.cwd, &masked, memory_bytes);
        let bytes = within(self.options.max_output, settings.max_output).unwrap_or(CAPTURED_BYTES) as usize;
        relay::send(Progress::Started(Limits { time: self.time_limit.unwrap_or(Duration::MAX), bytes }));
        let job = Job {
            work,
            policy,
            passed_env: &settings.env,
            sandbox: &sandbox,
            containment: containment.as_ref(),
            masker: self.masker,
            disk,
            cwd: self.cwd,
            time_limit: self.time_limit,
            destination: &self.destination,
            follows_directory: self.options.output != OutputMode::Streamed,
        };
        let exit_code = exec::run(&job, |Ended { ending, is_confined, notes, has_failed_stage, cwd }| {
            let signal = if let Ending::Interrupted(signal) = ending { Some(signal) } else { None };
            let conclusion = overrule().unwrap_or_else(|| {
                let mut conclusion = self.conclusion_of(ending);
                conclusion.notes.extend(notes);
                Conclusion { is_confined, has_failed_stage, cwd, ..conclusion }
            });
            let exit_code = self.finish(conclusion);
            if let Some(signal) = signal {
                signals::end_by(signal);
            }
            exit_code
        });
        exit_code.unwrap_or_else(|error| self.cannot_start(&error))
    }

    fn conclusion_of(&self, ending: Ending) -> Conclusion {
        match ending {
            Ending::Exited(exit_code) => Conclusion::new(Outcome::Ran, exit_code),
            Ending::Refused(verdict) => {
                let note = format!("stopped ({}): as the files are now, {}", verdict.reason, verdict.message);
                Conclusion { verdict: Some(*verdict), ..Conclusion::refused(note) }
            }
            Ending::TimedOut => Conclusion::new(Outcome::TimedOut, TIMED_OUT).saying(format!(
                "timed out after {} s, so the output is partial; leave out any --follow or --watch, or bound it with \
                 --tail, --since or `head`",
                self.time_limit.unwrap_or_default().as_secs_f64()
            )),
            Ending::Interrupted(signal) => Conclusion::interrupted(signal),
            Ending::Failed(error) => Conclusion::failed(error.to_string()),
        }
    }

    /// With no `end`, it is the line that says that the command has started.
    fn record(&self, verdict: &VerdictSummary, end: Option<RunEnd>) -> Result<()> {
        if self.log.is_off() {
            return Ok(());
        }
        let hash = self.loaded.hash();
        let ticket = self.ticket.as_ref();
        let caller = ticket.map(|ticket| &*ticket.caller).or(self.summary.facts.get(Fact::Caller));
        let origin = Origin { caller, approval: ticket.map(|ticket| &*ticket.id), ..self.origin };
        let record = RunRecord {
            verdict: VerdictRecord::new(self.command, self.cwd, verdict, &hash, self.masker)
                .at(self.time, self.id.clone())
                .by(origin),
            tool: self.tool,
            approved_by: self.approved_by.as_deref(),
        };
        self.log.append(&record.line(end)?)
    }

    fn finish(&self, conclusion: Conclusion) -> u8 {
        let Conclusion { outcome, mut exit_code, mut notes, verdict, question, is_confined, has_failed_stage, cwd } =
            conclusion;
        let verdict = verdict.as_ref().unwrap_or(&self.summary);
        let duration_ms = self.start.elapsed().as_millis() as u64;
        let messages = self.masker.for_messages_about(self.command);
        // A question that goes back to the caller is recorded with its answer, unless something has run already.
        let mut id = None;
        if question.is_none() || self.has_started {
            let message = (outcome != Outcome::Ran).then(|| messages.mask(&notes.join("; ")));
            let end = RunEnd { outcome, exit_status: exit_code, duration_ms, confined: is_confined, message };
            let recorded = self.record(verdict, Some(end));
            id = (recorded.is_ok() && !self.log.is_off()).then(|| self.id.clone());
            if let Err(error) = recorded {
                if outcome == Outcome::Ran {
                    notes.push(format!("the command ran and gave exit code {exit_code}, but its end is not recorded"));
                    exit_code = OWN_ERROR;
                }
                notes.push(format!("{error:#}"));
            }
        }
        let mut message = messages.mask(&notes.join("; "));
        if let (Some(id), Outcome::Refused | Outcome::Declined) = (&id, outcome) {
            message += &shown_id(id);
        }
        let mut report = Report {
            outcome,
            exit_status: exit_code,
            decision: verdict.decision,
            contained: verdict.is_contained,
            reason: verdict.reason,
            message,
            id,
            stdout: String::new(),
            stderr: String::new(),
            truncated: false,
            cuts: Cuts::default(),
            duration_ms,
            confined: is_confined,
            failed_stage: has_failed_stage,
            cwd,
            question,
        };
        if let Destination::Captured { stdout, stderr } = &self.destination {
            let streams = [
                (stdout, &mut report.stdout, &mut report.cuts.stdout),
                (stderr, &mut report.stderr, &mut report.cuts.stderr),
            ];
            for (capture, text, cut) in streams {
                let capture = capture.lock().unwrap_or_else(PoisonError::into_inner);
                (*text, *cut) = capture.text();
                report.truncated |= capture.is_cut();
            }
        }
        (self.options.deliver)(report)
    }
}
