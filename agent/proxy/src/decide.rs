//! The one decider. `vetsh -c` and `check`, the hooks, the service, and every kind of tool that a model can call all go
//! through [`Decider::decide`].
//!
//! A request says what is to be decided, its [`Subject`], and how far the caller wants us to go, its [`Handling`]. The
//! engine gives the verdict, with the policy's modes applied. For a run, the steps are always the same: refuse a
//! `deny`, get a person's yes for an `ask` that is not contained, make sure of the record, run, and record the end.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use vetsh_policy::internal::{OUT_OF_DATE, Vetted, has_conditions, remembers_too_much};
use vetsh_policy::{Context, Decision, Fact, Facts, Reason, Segment, Verdict};

use crate::approver::{Petition, Waiting, unfit_to_show};
use crate::audit::{Log, Origin, Sink, VerdictRecord, masked_facts};
use crate::config::LoadedPolicy;
use crate::consent::Withheld;
use crate::files::Disk;
use crate::mask::Masker;
use crate::prompt::Question;
use crate::report::{VerdictSummary, landings, objections};
use crate::run::CommandRun;
pub use crate::run::{OutputMode, RunOptions};
use crate::script::RenderedScript;
use crate::{approvals, identity};

const IS_ADRIFT: &str = "a part of it goes to a context or profile that cannot be known before it starts";

pub struct Decider {
    pub loaded: LoadedPolicy,
    /// These two take longer to make than a verdict, and `check` needs neither.
    masker: OnceLock<Masker>,
    hash: OnceLock<String>,
    project: Option<PathBuf>,
    /// What the log says of the agent that we run commands for.
    pub agent: Agent,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Agent {
    /// A hook's host, `mcp` or `holmes`.
    pub host: Option<String>,
    pub session: Option<String>,
}

impl Agent {
    /// For a process that serves one session, which gets a name unless `VETSH_SESSION` gives one.
    pub fn starting(host: &str) -> Self {
        Agent { host: Some(host.into()), session: identity::given_session().or_else(|| Some(identity::new_id())) }
    }
}

pub struct Request<'a, 'r> {
    pub subject: Subject<'a>,
    /// The directory that it runs in. Empty if that is not known.
    pub cwd: &'r str,
    pub handling: Handling<'r>,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// A bash command, with `$0`, `$1` and so on in case it goes to bash.
    Command { text: &'a str, parameters: &'a [OsString] },
    /// The command of a built-in tool.
    ToolCommand { text: &'a str, tool: &'a str },
    /// A command that its caller would change before running it. It is denied, with this advice unless there is worse.
    Rewritten { text: &'a str, advice: &'a str },
    /// Input that cannot be judged as it stands, such as bytes that are not UTF-8.
    Unreadable { text: &'a str, reason: Reason, why: &'a str },
    /// A YAML tool's script, filled with a model's values.
    Script(&'a RenderedScript),
    /// The call of a tool that runs no command, such as a provider's or an MCP server's.
    ToolCall(&'a ToolCall<'a>),
}

pub struct ToolCall<'a> {
    pub tool: &'a str,
    pub toolset: &'a str,
    /// The name and the arguments, as a person and the log see them.
    pub text: &'a str,
    /// Why it is more than a read, if it is.
    pub needs_approval: Option<&'a str>,
    /// Why it may not be made at all, if it may not.
    pub refusal: Option<&'a str>,
    /// Makes the call, and says whether it succeeded.
    pub perform: &'a dyn Fn() -> bool,
}

pub enum Handling<'r> {
    /// Only judge it, since nobody is about to run it.
    Explain {
        context: &'r Context<'r>,
    },
    /// Judge it for a caller that runs it itself, and give the verdict only once `log` has taken its line.
    Advise {
        context: &'r Context<'r>,
        origin: Origin<'r>,
        log: Option<&'r dyn Sink>,
    },
    Run(RunOptions<'r>),
}

pub struct Decided<'a> {
    pub verdict: Verdict<'a>,
    /// That of the run. With no run, it is 0 for `allow`, 1 for `deny` and 3 for `ask`.
    pub exit_code: u8,
    /// That of the line that an advised command has in the log.
    pub id: Option<String>,
}

impl<'a> Subject<'a> {
    pub fn command(text: &'a str) -> Self {
        Subject::Command { text, parameters: &[] }
    }

    /// `text` is the command with its bad bytes replaced.
    pub fn not_utf8(text: &'a str) -> Self {
        let why = "the command is not valid UTF-8; write such bytes as escapes, as in $'\\xff'";
        Subject::Unreadable { text, reason: Reason::Syntax, why }
    }

    fn text(self) -> &'a str {
        match self {
            Subject::Command { text, .. } | Subject::Rewritten { text, .. } | Subject::Unreadable { text, .. } => text,
            Subject::ToolCommand { text, .. } => text,
            Subject::Script(script) => &script.shown,
            Subject::ToolCall(call) => call.text,
        }
    }
}

impl Decider {
    pub fn new(loaded: LoadedPolicy) -> Self {
        let agent = Agent { host: None, session: identity::given_session() };
        Decider { loaded, masker: OnceLock::new(), hash: OnceLock::new(), project: None, agent }
    }

    /// Says what `.` means in the policy's `workspace`, wherever a command starts.
    #[must_use]
    pub fn with_project(self, directory: impl Into<PathBuf>) -> Self {
        Decider { project: Some(directory.into()), ..self }
    }

    pub fn masker(&self) -> Result<&Masker> {
        if let Some(masker) = self.masker.get() {
            return Ok(masker);
        }
        let masker = self.loaded.masker()?;
        Ok(self.masker.get_or_init(|| masker))
    }

    pub fn hash(&self) -> &str {
        self.hash.get_or_init(|| self.loaded.hash())
    }

    /// After an error, nothing has run, and nothing may.
    pub fn decide<'a>(&'a self, Request { subject, cwd, handling }: Request<'a, '_>) -> Result<Decided<'a>> {
        let mut id = None;
        let verdict = match handling {
            Handling::Explain { context } | Handling::Advise { context, log: None, .. } => {
                self.judge(subject, context).0
            }
            Handling::Advise { context, origin, log: Some(log) } => {
                let verdict = self.judge(subject, &context.noting_facts()).0;
                let summary = VerdictSummary::of(&verdict);
                let record = VerdictRecord::new(subject.text(), cwd, &summary, self.hash(), self.masker()?);
                let record = record.by(Origin { caller: origin.caller.or(summary.facts.get(Fact::Caller)), ..origin });
                log.append(&record.advised()?)?;
                id = Some(record.id);
                verdict
            }
            Handling::Run(options) => return self.ask_and_run(subject, cwd, options),
        };
        let exit_code = match verdict.decision() {
            Decision::Allow => 0,
            Decision::Deny => 1,
            Decision::Ask => 3,
        };
        Ok(Decided { verdict, exit_code, id })
    }

    /// What `vetsh check` says of it, with the facts that its caller supplies.
    pub fn explain<'a>(&'a self, subject: Subject<'a>, disk: &Disk, cwd: &str, facts: &Facts) -> Result<Decided<'a>> {
        let decide = |context| self.decide(Request { subject, cwd, handling: Handling::Explain { context } });
        let as_it_is = disk.context(cwd);
        let as_supplied = as_it_is.facts(facts);
        let decided = decide(&as_supplied)?;
        if !self.loaded.settings.locked || facts.is_empty() {
            return Ok(decided);
        }
        // Under a locked policy, a supplied fact counts only where it makes the verdict stricter.
        let strictness = |it: &Decided| (it.verdict.decision(), !it.verdict.is_contained());
        Ok(std::cmp::max_by_key(decide(&as_it_is)?, decided, strictness))
    }

    /// The verdict, and for a script, the programs that must be judged again as they start.
    fn judge<'a>(&'a self, subject: Subject<'a>, context: &Context) -> (Verdict<'a>, Vec<&'a str>) {
        let policy = &self.loaded.policy;
        let verdict = match subject {
            Subject::Command { text, .. } | Subject::ToolCommand { text, .. } => policy.check(text, context),
            Subject::Rewritten { text, advice } => match policy.check(text, context) {
                denied if denied.decision() == Decision::Deny => denied,
                _ => policy.reject(text, Reason::Dynamic, advice),
            },
            Subject::Unreadable { text, reason, why } => policy.reject(text, reason, why),
            Subject::Script(script) => return policy.check_template(&script.template(), context),
            Subject::ToolCall(ToolCall { text, refusal: Some(why), .. }) => policy.reject(text, Reason::DenyRule, why),
            Subject::ToolCall(call) => policy.check_tool(call.text, call.needs_approval),
        };
        (verdict, Vec::new())
    }

    fn ask_and_run<'a>(&'a self, subject: Subject<'a>, cwd: &str, options: RunOptions) -> Result<Decided<'a>> {
        let mut disk = self.disk_for_running();
        if self.loaded.settings.workspace.is_some() {
            disk = disk.about_to_run(cwd);
        }
        let (verdict, guarded) = self.judge(subject, &disk.context(cwd));
        let (approver, ends_with_stdin) = (options.approver, options.ends_with_stdin);
        let log = Log::open(&self.loaded.settings)?;
        let summary = VerdictSummary::of(&verdict);
        let mut run = CommandRun::new(&self.loaded, self.masker()?, log, subject.text(), cwd, summary, options);
        run.origin = Origin { host: self.agent.host.as_deref(), session: self.agent.session.as_deref(), ..run.origin };
        match subject {
            Subject::ToolCall(call) => run.name_tool(call.tool, Some(call.toolset)),
            Subject::ToolCommand { tool, .. } => run.name_tool(tool, None),
            _ => {}
        }
        let needs_person = verdict.needs_person();

        let approval = match verdict.decision() {
            Decision::Deny => Err(run.refuse()),
            Decision::Ask if needs_person => {
                // Nobody is asked about a command that could not run anyway.
                run.probe_log()?;
                let question = self.question(subject.text(), cwd, &verdict)?;
                let reply = match Waiting::new(&self.loaded.settings).filter(|_| approver.lets_another_answer()) {
                    Some(mut waiting) => {
                        waiting.ends_with_stdin = ends_with_stdin;
                        waiting.catches_signals = !matches!(subject, Subject::ToolCall(_));
                        let answer = self.ask_another(&mut waiting, subject, &question, &verdict)?;
                        (run.ticket, run.approved_reasons) = (waiting.ticket, question.reasons.clone());
                        answer
                    }
                    None => approver.ask(&question),
                };
                reply.map(Some).map_err(|why| run.give_up(question, why))
            }
            Decision::Allow | Decision::Ask => match approver.earlier_no() {
                Some(why) => Err(run.give_up(self.question(subject.text(), cwd, &verdict)?, why)),
                None => Ok(approver.earlier_yes().or_else(|| saved_approval(&verdict))),
            },
        };
        let approved_by = match approval {
            Ok(approved_by) => approved_by,
            Err(exit_code) => return Ok(Decided { verdict, exit_code, id: None }),
        };
        let vetted = match Vetted::approved(verdict) {
            Ok(vetted) => vetted.pinning_all(needs_person && self.minds_facts()),
            Err(verdict) => return Ok(Decided { verdict, exit_code: run.refuse(), id: None }),
        };
        if vetted.is_out_of_date(&disk.context(cwd)) {
            return Ok(Decided { verdict: vetted.into_verdict(), exit_code: run.stop(OUT_OF_DATE), id: None });
        }

        let only_reads = match subject {
            Subject::Command { .. } | Subject::ToolCommand { .. } => vetted.verdict().only_reads(),
            Subject::ToolCall(call) => call.needs_approval.is_none(),
            Subject::Script(_) | Subject::Rewritten { .. } | Subject::Unreadable { .. } => false,
        };
        run.begin(approved_by, only_reads)?;
        let exit_code = match subject {
            Subject::Command { parameters, .. } => run.command(&vetted, parameters, &disk),
            Subject::ToolCommand { .. } => run.command(&vetted, &[], &disk),
            Subject::Script(script) => run.script(script, &guarded, &disk),
            Subject::ToolCall(call) => run.tool_call(call.perform),
            Subject::Rewritten { .. } | Subject::Unreadable { .. } => run.refuse(),
        };
        Ok(Decided { verdict: vetted.into_verdict(), exit_code, id: None })
    }

    /// Whether an approval is for the facts that a command had when it was asked about.
    fn minds_facts(&self) -> bool {
        self.loaded.settings.approver.is_some() || has_conditions(&self.loaded.policy)
    }

    fn ask_another(
        &self,
        waiting: &mut Waiting,
        subject: Subject,
        question: &Question,
        verdict: &Verdict,
    ) -> Result<Result<String, Withheld>> {
        let masker = self.masker()?;
        let command = masker.mask_command(&question.command);
        if let Some(why) = unfit_to_show(&self.loaded, masker, &question.command, &command) {
            return Ok(Err(Withheld::Unanswered(why.to_owned())));
        }
        let messages = masker.for_messages_about(&question.command);
        Ok(waiting.ask(&Petition {
            command,
            cwd: masker.mask(&question.cwd),
            facts: &masked_facts(&verdict.facts(), masker),
            tool: match subject {
                Subject::ToolCall(call) => Some(call.tool),
                Subject::Script(_) => Some("a toolset's script"),
                _ => None,
            },
            reasons: self.reasons(verdict).iter().map(|reason| messages.mask(reason)).collect(),
            session: self.agent.session.as_deref(),
        }))
    }

    pub fn disk_for_running(&self) -> Disk {
        self.in_project(Disk::for_running(self.loaded.settings.sandbox.unwrap_or_default()))
    }

    pub fn disk_for_checking(&self) -> Disk {
        self.in_project(Disk::for_checking(self.loaded.settings.sandbox.unwrap_or_default()))
    }

    pub fn disk_for_advising(&self) -> Disk {
        self.in_project(Disk::for_advising())
    }

    fn in_project(&self, disk: Disk) -> Disk {
        let disk = disk.with_origin(self.loaded.origin.clone()).under(&self.loaded.settings);
        match &self.project {
            Some(directory) => disk.with_project(directory),
            None => disk,
        }
    }

    fn reasons(&self, verdict: &Verdict) -> Vec<String> {
        let mut reasons = objections(verdict);
        if self.minds_facts() && verdict.segments().iter().any(Segment::is_adrift) {
            reasons.insert(reasons.len().min(1), IS_ADRIFT.to_owned());
        }
        reasons
    }

    fn question(&self, command: &str, cwd: &str, verdict: &Verdict) -> Result<Question> {
        let (policy, masker) = (&self.loaded.policy, self.masker()?);
        let mut prefixes: Vec<_> = verdict.suggested_prefixes().into_iter().map(str::to_owned).collect();
        let is_unfit = |prefix: &String| {
            approvals::objection(policy, prefix).is_some()
                || remembers_too_much(policy, prefix)
                || masker.mask_command(prefix) != *prefix
        };
        if self.loaded.settings.ignores_approvals() || prefixes.iter().any(is_unfit) {
            prefixes.clear();
        }
        let mut reasons = self.reasons(verdict);
        // As a reason, this makes an agent that comes back with a yes ask again if the facts have changed.
        let facts: Vec<_> = landings(verdict).iter().map(|(fact, value)| format!("the {fact} `{value}`")).collect();
        if self.minds_facts() && !facts.is_empty() {
            reasons.insert(reasons.len().min(1), format!("it goes to {}", facts.join(", ")));
        }
        Ok(Question { command: command.to_owned(), cwd: cwd.to_owned(), reasons, prefixes })
    }

    /// Runs a toolset's prerequisite or output filter. It holds nothing of a model's, so there is nothing to decide.
    pub(crate) fn run_operators_own(&self, script: &RenderedScript, cwd: &str, options: RunOptions) -> Result<u8> {
        let summary = VerdictSummary {
            decision: Decision::Allow,
            reason: Reason::AllowRule,
            is_contained: false,
            message: String::new(),
            rule: None,
            source: None,
            findings: Vec::new(),
            facts: Facts::default(),
        };
        let run = CommandRun::new(&self.loaded, self.masker()?, Log::off(), &script.shown, cwd, summary, options);
        Ok(run.script(script, &[], &self.disk_for_running()))
    }
}

fn saved_approval(verdict: &Verdict) -> Option<String> {
    let is_saved = verdict.segments().iter().any(|segment| segment.source().is_some_and(approvals::is_source));
    is_saved.then(|| "saved approval".to_owned())
}
