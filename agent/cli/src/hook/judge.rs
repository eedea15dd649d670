//! From a host's call to the reply.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use vetsh_base::text::one_line;
use vetsh_policy::{Decision, Verdict};
use vetsh_proxy::audit::{Log, Origin, Sink};
use vetsh_proxy::config::{LoadedPolicy, Sources};
use vetsh_proxy::decide::{Decided, Decider, Handling, Request, Subject};
use vetsh_proxy::exec::may_move;
use vetsh_proxy::files::Disk;
use vetsh_proxy::report::{objections, shown_id};

use super::event::Call;
use super::host::{Host, Moment};
use super::reply::Reply;
use super::wrapper::{self, Wrapper};
use super::{OnAsk, Options, Subshells, asking, objection, pass};

const MAX_REASONS: usize = 10;
const STRAY_WRAPPER: &str = "only the hook may write `vetsh hook exec`; give the inner command by itself";
const RAW_CONTROL: &str = "the command holds a raw control character; write it as an escape";
const WRAPPED_ASK: &str = "it needs approval, which it cannot get inside `vetsh`; give the inner command by itself";

/// The hook and the wrapper both get theirs here, so that they cannot differ.
pub fn decider(sources: &Sources, subshells: Subshells, project: Option<&str>) -> Result<Decider> {
    let mut loaded = LoadedPolicy::from_sources(sources)?.with_approvals();
    if subshells == Subshells::Ask {
        loaded.policy.ask_for_subshells();
    }
    // A `cd` lasts in some hosts, and must not take a path out from under a rule.
    loaded.origin = project.map(str::to_owned);
    let decider = Decider::new(loaded);
    Ok(match project {
        Some(project) => decider.with_project(project),
        None => decider,
    })
}

pub fn reply(call: &Call, policies: &[PathBuf], options: &Options) -> Result<Reply> {
    let sources = Sources::new(policies);
    let project = if options.run { call.project()? } else { None };
    let decider = decider(&sources, options.subshells, project.as_deref())?;
    // Codex has had this command's verdict once already.
    let log = if call.moment == Moment::Prompt { None } else { Some(Log::open(&decider.loaded.settings)?) };
    // The host's own rules might allow what a locked policy asks about.
    let on_ask =
        if decider.loaded.settings.locked && options.on_ask == OnAsk::Host { OnAsk::Prompt } else { options.on_ask };
    let judge = Judge { call, decider, log: log.filter(|log| !log.is_off()), on_ask };
    if !options.run {
        return judge.as_typed(judge.subject(&call.command), &judge.decider.disk_for_advising());
    }
    let wrapper = Wrapper::new(call.host, &sources.files, options.subshells, project.as_deref())?;
    judge.for_running(&wrapper.in_session(call.session.as_deref()))
}

/// Logs the verdict that the hook would give with `--run`.
pub fn watch(call: &Call, policies: &[PathBuf], options: &Options) -> Result<()> {
    if call.moment == Moment::Prompt {
        return Ok(());
    }
    let decider = decider(&Sources::new(policies), options.subshells, call.project()?.as_deref())?;
    let (log, disk, host) = (Log::open(&decider.loaded.settings)?, decider.disk_for_running(), call.host.to_string());
    ensure!(!log.is_off(), "the policy keeps no audit log");
    let origin = Origin { host: Some(&host), session: call.session.as_deref(), is_watched: true, ..Origin::default() };
    let handling = Handling::Advise { context: &disk.context(&call.cwd), origin, log: Some(&log) };
    decider.decide(Request { subject: Subject::command(&call.command), cwd: &call.cwd, handling }).map(drop)
}

struct Judge<'c> {
    call: &'c Call,
    decider: Decider,
    log: Option<Log>,
    on_ask: OnAsk,
}

impl Judge<'_> {
    fn for_running(&self, wrapper: &Wrapper) -> Result<Reply> {
        let call = self.call;
        let can_rewrite = call.moment == Moment::Tool;
        let mut inner = wrapper.unwrap(&call.command);
        if inner.is_none() && can_rewrite {
            inner = wrapper.unwrap_shell_call(&call.command);
        }
        let text = inner.as_deref().unwrap_or(&call.command);
        let goes_through_vetsh = can_rewrite || inner.is_some();
        let disk = if goes_through_vetsh { self.decider.disk_for_running() } else { self.decider.disk_for_advising() };

        // What vetsh runs is logged then, so this verdict is not.
        let subject = self.subject(text);
        let handling = Handling::Explain { context: &disk.context(&call.cwd) };
        let verdict = self.decider.decide(Request { subject, cwd: &call.cwd, handling })?.verdict;
        if wrapper::is_called_in(&verdict)? {
            return self.as_typed(Subject::Rewritten { text, advice: STRAY_WRAPPER }, &disk);
        }
        if !goes_through_vetsh || !self.runs_unasked(&verdict) && !self.waits_for_another(&verdict) {
            let subject = if inner.is_some() { Subject::Rewritten { text, advice: WRAPPED_ASK } } else { subject };
            let reply = self.as_typed(subject, &disk)?;
            // That `allow` would count on a sandbox which the command does not get.
            ensure!(!goes_through_vetsh || !matches!(reply, Reply::Allow(_)), "the files changed meanwhile; try again");
            return Ok(reply);
        }
        // Cursor's shell is on a terminal, where a Ctrl-C would end the quotes and leave the rest to run outside.
        if call.host == Host::Cursor && text.contains(|c: char| c.is_ascii_control() && c != '\n' && c != '\t') {
            return self.as_typed(Subject::Rewritten { text, advice: RAW_CONTROL }, &disk);
        }

        if call.host.needs_rule() {
            pass::issue(call.host, wrapper)?;
        }
        let reason = match verdict.decision() {
            Decision::Allow => format!("vetsh: {}", one_line(&verdict.message())),
            _ if self.waits_for_another(&verdict) => "vetsh: it waits for another person's approval".to_owned(),
            Decision::Ask | Decision::Deny => "vetsh: it runs contained in the workspace".to_owned(),
        };
        if !can_rewrite {
            return Ok(Reply::Allow(reason));
        }
        let follows = call.host.keeps_directory() && (may_move(text) || changes_directory(&verdict));
        let mut input = call.input.clone();
        input["command"] = if follows { wrapper.wrap_and_follow(text) } else { wrapper.wrap(text) }.into();
        Ok(Reply::Rewrite { reason, input })
    }

    /// An agent that is only planning must not change the project unasked.
    fn is_planning(&self) -> bool {
        self.call.permission_mode.as_deref() == Some("plan")
    }

    fn runs_unasked(&self, verdict: &Verdict) -> bool {
        verdict.decision() == Decision::Allow || verdict.is_contained() && !self.is_planning()
    }

    /// With an approver in the policy, the person at the host is not the one to ask.
    fn waits_for_another(&self, verdict: &Verdict) -> bool {
        let has_approver = self.decider.loaded.settings.approver.is_some();
        verdict.needs_person() && !self.is_planning() && has_approver && self.on_ask != OnAsk::Deny
    }

    fn subject<'t>(&self, text: &'t str) -> Subject<'t> {
        match objection(self.call.host, text) {
            Some(advice) => Subject::Rewritten { text, advice },
            None => Subject::command(text),
        }
    }

    /// Logs the verdict, and gives the reply for a command that is left to the host's shell.
    fn as_typed(&self, subject: Subject, disk: &Disk) -> Result<Reply> {
        let call = self.call;
        let host = call.host.to_string();
        let handling = Handling::Advise {
            context: &disk.context(&call.cwd),
            origin: Origin { host: Some(&host), session: call.session.as_deref(), ..Origin::default() },
            log: self.log.as_ref().map(|log| log as &dyn Sink),
        };
        let Decided { verdict, id, .. } = self.decider.decide(Request { subject, cwd: &call.cwd, handling })?;
        let (message, id) = (one_line(&verdict.message()), id.as_deref().map(shown_id).unwrap_or_default());
        let refusal = |what| Reply::Deny(format!("vetsh: {what} ({}): {message}{id}", verdict.reason()));
        Ok(match (verdict.decision(), self.on_ask) {
            (Decision::Allow, _) => Reply::Allow(format!("vetsh: {message}")),
            (Decision::Ask, _) if self.decider.loaded.settings.approver.is_some() => {
                refusal("needs another person's approval, which only a command that vetsh runs can wait for")
            }
            (Decision::Ask, OnAsk::Prompt) if asking::reaches_a_person(call) => Reply::Ask(self.question(subject)?),
            (Decision::Ask, OnAsk::Host) => Reply::Leave(self.question(subject)?),
            (Decision::Ask, _) => refusal("needs approval, and nobody can be asked"),
            (Decision::Deny, _) => refusal("denied"),
        })
    }

    /// Once approved, all of the command runs with no sandbox, so the person is also told what one would have held.
    fn question(&self, subject: Subject) -> Result<String> {
        let (disk, cwd) = (self.decider.disk_for_advising(), &self.call.cwd);
        let handling = Handling::Explain { context: &disk.context(cwd) };
        let reasons = objections(&self.decider.decide(Request { subject, cwd, handling })?.verdict);
        let (shown, rest) = reasons.split_at(reasons.len().min(MAX_REASONS));
        let more = if rest.is_empty() { String::new() } else { format!("; and {} more", rest.len()) };
        Ok(format!("vetsh: {}{more}", one_line(&shown.join("; "))))
    }
}

fn changes_directory(verdict: &Verdict) -> bool {
    verdict.segments().iter().any(|segment| segment.argv().any(|word| word == "cd"))
}
