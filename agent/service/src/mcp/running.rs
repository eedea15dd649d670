//! A command in its worker, and the output that nobody has read yet. A call and a job are both one of these.

use std::sync::{Arc, Mutex};
use std::{mem, thread};

use anyhow::{Result, anyhow};
use tokio::sync::watch;
use vetsh_proxy::exec::{Capture, without_broken_end};
use vetsh_proxy::prompt::Question;
use vetsh_proxy::relay::{Limits, Progress, Stream};
use vetsh_proxy::report::Report;
use vetsh_proxy::worker::{Lifeline, Worker};

use super::lock;

/// Of each stream. Past this, the middle is dropped.
const KEPT_BYTES: usize = 4 << 20;

/// Dropping it ends the command.
pub struct Running {
    state: watch::Receiver<State>,
    unread: Arc<Mutex<Unread>>,
    lifeline: Mutex<Option<Lifeline>>,
}

#[derive(Default)]
struct State {
    /// There are none until the command has started.
    limits: Option<Limits>,
    moved_to: Option<String>,
    end: Option<Result<Report, String>>,
}

#[derive(Default)]
struct Unread {
    stdout: Buffer,
    stderr: Buffer,
}

#[derive(Default)]
struct Buffer {
    capture: Option<Capture>,
    /// The first bytes of a character, which a poll must not part from the rest.
    partial: Vec<u8>,
}

/// What has happened since the last look.
pub struct News {
    pub stdout: Option<Capture>,
    pub stderr: Option<Capture>,
    /// How much of each stream one answer may hold.
    pub most_bytes: usize,
    /// If it has ended. The output in it is left empty.
    pub end: Option<Result<Report>>,
}

impl Running {
    /// `most_bytes` is the most that an answer holds of a stream, so at least that is kept of each end.
    pub fn follow(worker: Worker, lifeline: Lifeline, most_bytes: usize) -> Result<Self> {
        let (sender, state) = watch::channel(State::default());
        let unread = Arc::new(Mutex::default());
        let (filled, kept) = (unread.clone(), KEPT_BYTES.max(2 * most_bytes));
        thread::Builder::new().spawn(move || listen(worker, &sender, &filled, kept))?;
        Ok(Running { state, unread, lifeline: Mutex::new(Some(lifeline)) })
    }

    /// Waits until it has started. `None` if it never will, since it was refused or has a question.
    pub async fn started(&self) -> Option<Limits> {
        let mut state = self.state.clone();
        state.wait_for(|state| state.limits.is_some() || state.end.is_some()).await.ok()?.limits
    }

    pub async fn ended(&self) {
        let _ = self.state.clone().wait_for(|state| state.end.is_some()).await;
    }

    pub fn stop(&self) {
        lock(&self.lifeline).take();
    }

    /// What to ask a person before it is tried again.
    pub fn question(&self) -> Option<Question> {
        self.state.borrow().end.as_ref()?.as_ref().ok()?.question.clone()
    }

    /// The directory in which it ended, unmasked, if that has changed.
    pub fn moved_to(&self) -> Option<String> {
        self.state.borrow().moved_to.clone()
    }

    pub fn news(&self) -> News {
        // The end is looked at first, so that no output can come after the news of it.
        let end = self.state.borrow().end.clone().map(|end| end.map_err(|why| anyhow!(why)));
        let mut unread = lock(&self.unread);
        let (stdout, stderr) = (unread.stdout.capture.take(), unread.stderr.capture.take());
        let most_bytes = self.state.borrow().limits.map_or(0, |limits| limits.bytes);
        News { stdout, stderr, most_bytes, end }
    }
}

fn listen(worker: Worker, state: &watch::Sender<State>, unread: &Mutex<Unread>, kept: usize) {
    let end = worker.follow(|progress| match progress {
        Progress::Started(limits) => state.send_modify(|state| state.limits = Some(limits)),
        Progress::Printed(Stream::Stdout, bytes) => lock(unread).stdout.push(bytes, kept),
        Progress::Printed(Stream::Stderr, bytes) => lock(unread).stderr.push(bytes, kept),
        Progress::Moved(directory) => state.send_modify(|state| state.moved_to = Some(directory.to_owned())),
    });
    lock(unread).stdout.finish(kept);
    lock(unread).stderr.finish(kept);
    let end = end.map(|report| Report { stdout: String::new(), stderr: String::new(), ..report });
    state.send_modify(|state| state.end = Some(end.map_err(|error| format!("{error:#}"))));
}

impl Buffer {
    fn push(&mut self, bytes: &[u8], kept: usize) {
        let bytes = [&self.partial, bytes].concat();
        let whole = without_broken_end(&bytes);
        self.capture.get_or_insert_with(|| Capture::new(kept)).push(whole);
        self.partial = bytes[whole.len()..].to_vec();
    }

    fn finish(&mut self, kept: usize) {
        self.capture.get_or_insert_with(|| Capture::new(kept)).push(&mem::take(&mut self.partial));
    }
}
