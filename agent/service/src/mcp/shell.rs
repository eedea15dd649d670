//! What each tool does, and what lasts between calls.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};
use rmcp::model::{CallToolRequestParams, CallToolResponse, CallToolResult};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use vetsh_proxy::consent::Consent;
use vetsh_proxy::worker::WorkerConfig;

use super::approval::{Approvals, Step};
use super::arguments::{self, Bash, Bounds, Check, PollJob, ReadOutput, StopJob};
use super::directory::Directory;
use super::jobs::Jobs;
use super::outputs::Outputs;
use super::running::Running;
use super::{Call, lock, results};

/// More calls than this wait for their turn. Jobs have places of their own.
const MOST_AT_ONCE: usize = 16;

pub struct Shell {
    runner: WorkerConfig,
    pub bounds: Bounds,
    turns: Semaphore,
    approvals: Approvals,
    directory: Mutex<Directory>,
    jobs: Jobs,
    outputs: Arc<Outputs>,
}

/// A command as it is tried, before and after a question.
struct Attempt {
    command: String,
    cwd: String,
    timeout: Duration,
    consent: Consent,
}

impl Shell {
    pub fn new(runner: WorkerConfig, bounds: Bounds, directory: Directory) -> Self {
        Shell {
            runner,
            bounds,
            turns: Semaphore::new(MOST_AT_ONCE),
            approvals: Approvals::default(),
            directory: Mutex::new(directory),
            jobs: Jobs::new(),
            outputs: Arc::default(),
        }
    }

    /// Dropping the future ends the command, unless it has become a job.
    pub async fn bash(&self, request: &CallToolRequestParams, call: &Call) -> Result<CallToolResponse> {
        let bash: Bash = arguments::parse_command(request)?;
        let timeout = bash.timeout(self.bounds)?;
        // Another call may move the shell while a person reads the question. This one stays where they were told.
        let cwd = self.cwd_for(&bash.command)?;
        let mut consent = self.approvals.so_far(&bash.command, &cwd, request, call);
        let mut place = if bash.is_job() { Some(self.jobs.reserve()?) } else { None };
        // An approval holds for the reasons that were shown. If they change meanwhile, there is a new question.
        loop {
            let turn = if bash.is_job() { None } else { Some(self.turns.acquire().await?) };
            let running =
                self.start(Attempt { command: bash.command.clone(), cwd: cwd.clone(), timeout, consent }).await?;
            if let Some(limits) = running.started().await
                && let Some(place) = place.take()
            {
                return Ok(results::job_started(self.jobs.add(running, place), limits.time).into());
            }
            running.ended().await;
            drop(turn);
            let Some(question) = running.question() else { return Ok(self.conclude(&running)?.into()) };
            match self.approvals.ask(question, call).await? {
                Step::Answered(answer) => consent = answer,
                Step::Retry(result) => return Ok(result.into()),
            }
        }
    }

    pub async fn check(&self, request: &CallToolRequestParams) -> Result<CallToolResult> {
        let Check { command } = arguments::parse_command(request)?;
        let (runner, cwd) = (self.runner.clone(), self.cwd_for(&command)?);
        Ok(CallToolResult::structured(spawn_blocking(move || runner.check(&command, &cwd)).await??))
    }

    pub async fn poll_job(&self, request: &CallToolRequestParams) -> Result<CallToolResult> {
        let poll: PollJob = arguments::parse(request)?;
        let running = self.jobs.find(poll.job)?;
        let _ = tokio::time::timeout(poll.wait()?, running.ended()).await;
        self.job_news(poll.job, &running, false)
    }

    pub async fn stop_job(&self, request: &CallToolRequestParams) -> Result<CallToolResult> {
        let StopJob { job } = arguments::parse(request)?;
        let running = self.jobs.find(job)?;
        running.stop();
        running.ended().await;
        self.job_news(job, &running, true)
    }

    pub async fn read_output(&self, request: &CallToolRequestParams) -> Result<CallToolResult> {
        let asked: ReadOutput = arguments::parse(request)?;
        let (outputs, most_bytes) = (self.outputs.clone(), self.bounds.bytes as usize);
        Ok(results::plain(spawn_blocking(move || outputs.page(&asked, most_bytes)).await??))
    }

    fn cwd_for(&self, command: &str) -> Result<String> {
        let directory = lock(&self.directory);
        directory.admit(command)?;
        Ok(directory.path.clone())
    }

    async fn start(&self, Attempt { command, cwd, timeout, consent }: Attempt) -> Result<Running> {
        let (runner, most_bytes) = (self.runner.clone(), self.bounds.bytes);
        let started = spawn_blocking(move || {
            let (worker, lifeline) = runner.start_relayed(command, cwd, &consent, timeout, most_bytes)?;
            Running::follow(worker, lifeline, most_bytes as usize)
        });
        started.await?
    }

    /// The result of a call whose command has ended. The shell moves to where it did.
    fn conclude(&self, running: &Running) -> Result<CallToolResult> {
        let news = running.news();
        let shown = self.outputs.show(&news);
        let mut report = match news.end.context("the command gave no report")? {
            Ok(report) => report,
            Err(error) => return Ok(results::lost(&error, &shown)),
        };
        let mut directory = lock(&self.directory);
        if let (Some(path), Some(shown)) = (running.moved_to(), report.cwd.clone()) {
            *directory = Directory { path, shown };
        }
        if let Some(loss) = directory.loss() {
            results::add_note(&mut report, &loss);
        }
        results::ended(report, shown)
    }

    fn job_news(&self, id: usize, running: &Running, is_stop: bool) -> Result<CallToolResult> {
        let news = running.news();
        let shown = self.outputs.show(&news);
        let Some(end) = news.end else { return Ok(results::job_running(id, &shown)) };
        self.jobs.retire(id);
        match end {
            Ok(report) => results::job_ended(id, report, shown, is_stop),
            Err(error) => Ok(results::lost(&error, &shown)),
        }
    }
}
