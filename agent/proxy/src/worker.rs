//! Runs commands for an agent, each in a process of its own, since a run takes over its process's signals and children.
//!
//! The agent's program starts itself again, and must call [`run_if_worker`] first thing. The worker's stdin is a
//! socket, which carries the request one way and the report the other. Its stdout and stderr stay the agent's, for
//! warnings and for an audit log that is sent there.

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use vetsh_base::files::{Line, read_line};
use vetsh_base::{dirs, text};
use vetsh_policy::{Allowlist, Decision, Rule};

use crate::config::{LoadedPolicy, Sources};
use crate::consent::{Approver, Consent};
use crate::decide::{Agent, Decider, Handling, OutputMode, Request, RunOptions, Subject, ToolCall};
use crate::keeper::KEEPER;
use crate::mask;
use crate::relay::{self, Progress};
use crate::report::{Cuts, OWN_ERROR, Report};
use crate::script::{GUARD, RenderedScript, ask_guard};

const WORKER: &str = "--internal-worker";
const SMALL_REPORT_BYTES: usize = 1 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub enum Task {
    /// A model's command.
    Command(String),
    Template(RenderedScript),
    BuiltIn(BuiltInCommand),
}

/// The command of a built-in tool, with a model's values quoted in it. It is judged and confined as a model's own command
/// is, but from the `readonly` list, since the policy's list says what a model may write by itself.
#[derive(Clone, Serialize, Deserialize)]
pub struct BuiltInCommand {
    pub text: String,
    pub tool: String,
    pub toolset: String,
    /// The program that it is about.
    pub program: String,
    /// An allow rule for this command alone, if the list does not cover what the tool's own words do.
    pub allow: Option<String>,
    /// Why the toolset wants approval for it, if it does.
    pub needs_approval: Option<String>,
}

impl BuiltInCommand {
    fn decider(&self, mut config: WorkerConfig) -> Result<Decider> {
        config.sources.allowlist = Some(Allowlist::Readonly);
        let mut decider = config.decider()?;
        let allow = self.allow.iter().map(|prefix| Rule::new(Decision::Allow, prefix));
        let ask = self.needs_approval.iter().map(|why| Rule::new(Decision::Ask, &self.program).reason(why));
        for rule in allow.chain(ask) {
            decider.loaded.policy.add(rule.source(self.toolset.as_str()))?;
        }
        Ok(decider)
    }
}

/// What is wrong, if a model's call of `bash` has an argument that we do not know. Were one such as `cwd` passed over,
/// the command would run somewhere else than the model believes.
pub fn unknown_bash_argument(arguments: &Map<String, Value>) -> Option<String> {
    // Models add the last two from habit, and they change nothing.
    const KNOWN: [&str; 4] = ["command", "timeout", "description", "suggested_prefixes"];
    let (name, _) = arguments.iter().find(|(name, value)| !KNOWN.contains(&name.as_str()) && !value.is_null())?;
    Some(format!("there is no argument `{name}`; to run in another directory, start the command with `cd DIR &&`"))
}

/// What all of an agent's tasks share.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WorkerConfig {
    pub sources: Sources,
    /// Labels and values to mask, besides those that the environment and the policy give.
    pub secrets: Vec<(String, String)>,
    /// Added to the environment that commands' variables are taken from.
    pub variables: Vec<(String, String)>,
    /// The agent's stdout carries a protocol, so what a worker would write there goes to stderr.
    pub is_stdout_taken: bool,
    /// Where the agent started, if its commands move on from there.
    pub start: Option<String>,
    /// What `.` means in the policy's `workspace`, wherever those commands run.
    pub project: Option<PathBuf>,
    pub agent: Agent,
}

/// What a worker is sent.
#[derive(Serialize, Deserialize)]
struct Order {
    config: WorkerConfig,
    task: Task,
    /// Where it runs. The worker itself stays where the agent is, so that a relative path names the same policy.
    cwd: String,
    /// The agent is sent its [`Progress`].
    is_relayed: bool,
    consent: Consent,
    timeout: Duration,
    max_output: u32,
    /// The warnings that the agent has given, which each of its workers would otherwise repeat.
    warned: Vec<String>,
    /// What placeholders are hashed with if no key can be stored.
    spare_key: String,
}

/// What it sends back.
type Answer = Result<(Cuts, Report), String>;

impl WorkerConfig {
    /// The policy as its files are now, with the saved approvals, and with our secrets among those to mask.
    pub fn config(&self) -> Result<LoadedPolicy> {
        let mut loaded = LoadedPolicy::from_sources(&self.sources)?.with_approvals();
        loaded.agent_secrets.clone_from(&self.secrets);
        loaded.origin.clone_from(&self.start);
        Ok(loaded)
    }

    pub fn decider(&self) -> Result<Decider> {
        let mut decider = Decider::new(self.config()?);
        decider.agent = self.agent.clone();
        Ok(match &self.project {
            Some(project) => decider.with_project(project),
            None => decider,
        })
    }

    pub fn variable(&self, name: &str) -> Option<String> {
        let added = self.variables.iter().rfind(|(added, _)| added == name).map(|(_, value)| value.clone());
        added.or_else(|| env::var(name).ok())
    }

    fn starting_directory(&self) -> Result<String> {
        self.start.clone().map_or_else(dirs::working, Ok)
    }

    /// What `vetsh check --json` prints for the command.
    pub fn check(&self, command: &str, cwd: &str) -> Result<Value> {
        let decider = self.decider()?;
        let disk = decider.disk_for_checking();
        let handling = Handling::Explain { context: &disk.context(cwd) };
        let decided = decider.decide(Request { subject: Subject::command(command), cwd, handling })?;
        Ok(serde_json::to_value(decided.verdict)?)
    }

    /// Decides a call that starts no program, and so needs no worker.
    pub fn call(&self, call: &ToolCall, consent: &Consent) -> Result<Report> {
        let report = OnceLock::new();
        let options = RunOptions {
            approver: Approver::Relayed(consent),
            output: OutputMode::Captured,
            timeout: None,
            max_output: None,
            ends_with_stdin: false,
            deliver: &|delivered| report.get_or_init(|| delivered).exit_status,
        };
        let request =
            Request { subject: Subject::ToolCall(call), cwd: &dirs::working()?, handling: Handling::Run(options) };
        self.decider()?.decide(request)?;
        report.into_inner().context("the call gave no report")
    }

    pub fn run(&self, task: Task, consent: &Consent, timeout: Duration, max_output: u32) -> Result<Report> {
        let order = self.order(task, self.starting_directory()?, consent, timeout, max_output);
        let (worker, _lifeline) = self.spawn(&order)?;
        worker.follow(|_| {})
    }

    /// Starts a command whose progress is passed on as it comes.
    pub fn start_relayed(
        &self,
        command: String,
        cwd: String,
        consent: &Consent,
        timeout: Duration,
        max_output: u32,
    ) -> Result<(Worker, Lifeline)> {
        self.spawn(&Order { is_relayed: true, ..self.order(Task::Command(command), cwd, consent, timeout, max_output) })
    }

    fn order(&self, task: Task, cwd: String, consent: &Consent, timeout: Duration, max_output: u32) -> Order {
        let (config, consent, warned) = (self.clone(), consent.clone(), text::warnings_given());
        let spare_key = mask::spare_key().to_owned();
        Order { config, task, cwd, is_relayed: false, consent, timeout, max_output, warned, spare_key }
    }

    fn spawn(&self, order: &Order) -> Result<(Worker, Lifeline)> {
        let (ours, theirs) = UnixStream::pair()?;
        let mut command = own_program()?;
        command.arg(WORKER);
        command.envs(self.variables.iter().cloned()).stdin(OwnedFd::from(theirs));
        if self.is_stdout_taken {
            command.stdout(io::stderr());
        }
        let child = command.spawn().context("cannot start a worker")?;
        // While we hold the worker's end, we would never learn that the worker has gone.
        drop(command);
        send(&ours, order)?;
        Ok((Worker { child, socket: ours.try_clone()? }, Lifeline(ours)))
    }
}

/// A command that starts the program that is running, even after an upgrade has replaced its file.
pub fn own_program() -> Result<Command> {
    let mut command =
        Command::new(if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? });
    command.arg0(env::args_os().next().unwrap_or_default());
    Ok(command)
}

/// A task that is under way.
pub struct Worker {
    child: Child,
    socket: UnixStream,
}

/// The worker ends its command when this is dropped, and also if we are killed.
pub struct Lifeline(UnixStream);

impl Drop for Lifeline {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Write);
    }
}

impl Worker {
    /// Waits for its end. Only a relayed command has progress, and the directory in its report is masked.
    pub fn follow(mut self, on_progress: impl FnMut(Progress)) -> Result<Report> {
        let mut reader = BufReader::new(&self.socket);
        let answer = relay::receive(&mut reader, on_progress).and_then(|()| receive::<Answer>(reader));
        // A worker that is still writing would never end.
        let _ = self.socket.shutdown(Shutdown::Read);
        let status = self.child.wait()?;
        match answer {
            Ok(Ok((cuts, report))) => Ok(Report { cuts, ..report }),
            Ok(Err(why)) => Err(anyhow!("the command could not be run: {why}")),
            // This must not read as leave to try a write again.
            Err(_) => Err(anyhow!("the command was interrupted ({status}), perhaps after it had started")),
        }
    }
}

fn send(mut socket: &UnixStream, message: &impl Serialize) -> Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    Ok(socket.write_all(&line)?)
}

fn receive<T: for<'de> Deserialize<'de>>(mut reader: BufReader<&UnixStream>) -> Result<T> {
    // A large report is held three times over while it is parsed, so calls that end together take turns.
    static LARGE: Mutex<()> = Mutex::new(());
    let mut line = Vec::new();
    let is_large = read_line(&mut reader, &mut line, SMALL_REPORT_BYTES)? == Line::TooLong;
    let _turn = is_large.then(|| LARGE.lock());
    if is_large {
        reader.read_until(b'\n', &mut line)?;
    }
    let received = serde_json::from_slice(&line);
    drop(line);
    Ok(received?)
}

/// If this process was started as a worker, as a keeper or by a script's guard, does that and returns its exit code.
pub fn run_if_worker() -> Option<u8> {
    let mut args = env::args_os().skip(1);
    let done = match args.next()?.to_str()? {
        WORKER => serve(),
        KEEPER => crate::workspace::keep().map(|()| 0).map_err(Into::into),
        GUARD => ask_guard(&Vec::from_iter(args)).map(|()| 0),
        _ => return None,
    };
    Some(done.inspect_err(|error| text::say(format!("{error:#}"))).unwrap_or(OWN_ERROR))
}

fn serve() -> Result<u8> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let order = receive(BufReader::new(&socket))?;
    work(order, &socket).or_else(|error| send(&socket, &Answer::Err(format!("{error:#}"))).map(|()| OWN_ERROR))
}

fn work(order: Order, socket: &UnixStream) -> Result<u8> {
    let Order { config, task, cwd, is_relayed, consent, timeout, max_output, warned, spare_key } = order;
    text::assume_warned(warned);
    mask::adopt_spare_key(spare_key);
    let decider = match &task {
        Task::BuiltIn(command) => command.decider(config)?,
        Task::Command(_) | Task::Template(_) => config.decider()?,
    };
    let masker = decider.masker()?;
    if is_relayed {
        relay::open(socket.try_clone()?);
    }
    let deliver = |mut report: Report| {
        if is_relayed && let Some(cwd) = &mut report.cwd {
            relay::send(Progress::Moved(cwd));
            *cwd = masker.mask(cwd);
        }
        relay::close();
        send(socket, &Answer::Ok((report.cuts, report))).map_or(OWN_ERROR, |()| 0)
    };
    let options = RunOptions {
        approver: Approver::Relayed(&consent),
        output: OutputMode::Captured,
        timeout: Some(timeout),
        max_output: Some(max_output),
        ends_with_stdin: true,
        deliver: &deliver,
    };
    let subject = match &task {
        Task::Command(command) => Subject::command(command),
        Task::BuiltIn(command) => Subject::ToolCommand { text: &command.text, tool: &command.tool },
        Task::Template(script) if script.skips_policy => return decider.run_operators_own(script, &cwd, options),
        Task::Template(script) => Subject::Script(script),
    };
    Ok(decider.decide(Request { subject, cwd: &cwd, handling: Handling::Run(options) })?.exit_code)
}
