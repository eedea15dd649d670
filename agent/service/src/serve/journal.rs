//! The service's way to the audit log. One thread writes the lines of many requests at once, since a write for each
//! would cost more than its verdict, and a disk that stalls must not stall the threads that serve.

use std::cell::RefCell;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use anyhow::Result;
use axum::http::StatusCode;
use tokio::sync::oneshot;
use tokio::time::timeout;
use vetsh_base::text::say;
use vetsh_policy::file::Settings;
use vetsh_proxy::audit::{self, Log, Sink};

use super::metrics::METRICS;
use crate::listen::Refusal;

/// How long lines gather when no request waits for them.
const GATHER_FOR: Duration = Duration::from_millis(100);
/// How long a request waits for its lines to be written.
const PATIENCE: Duration = Duration::from_secs(5);
/// Past this, every request waits, so that a slow disk slows the service.
const SLOW_BYTES: usize = 256 << 10;
/// Past this, lines are turned away, so that a stalled disk does not fill the memory.
const FULL_BYTES: usize = 32 << 20;

/// The lines of one request.
#[derive(Default)]
pub struct Lines(RefCell<Vec<u8>>);

impl Sink for Lines {
    fn append(&self, lines: &[u8]) -> Result<()> {
        self.0.borrow_mut().extend_from_slice(lines);
        Ok(())
    }
}

#[derive(Default)]
struct Pending {
    lines: Vec<u8>,
    /// Each is told whether the lines were written.
    waiters: Vec<oneshot::Sender<bool>>,
    is_closed: bool,
}

#[derive(Default)]
struct Queue {
    pending: Mutex<Pending>,
    is_urgent: Condvar,
}

pub struct Journal {
    queue: Arc<Queue>,
    is_required: bool,
}

impl Journal {
    /// `None` if the policy keeps no log.
    pub fn open(settings: &Settings) -> Result<Option<Self>> {
        let log = Log::open(settings)?;
        if log.is_off() {
            return Ok(None);
        }
        let journal = Journal { queue: Arc::default(), is_required: audit::is_required(settings) };
        let queue = journal.queue.clone();
        thread::Builder::new().spawn(move || queue.write_until_closed(log))?;
        Ok(Some(journal))
    }

    /// Where the policy names a log, a request's verdicts may be sent only once this has succeeded.
    pub async fn commit(&self, Lines(lines): Lines) -> Result<(), Refusal> {
        let lines = lines.into_inner();
        let is_written = lines.is_empty() || self.write(&lines, self.is_required).await;
        if is_written || !self.is_required {
            return Ok(());
        }
        Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the audit log cannot be written, so no verdict is given"))
    }

    /// Waits for all that has gathered to be written.
    pub async fn flush(&self) {
        self.write(&[], true).await;
    }

    /// False if the lines are lost or late, as far as it has waited to see.
    async fn write(&self, lines: &[u8], must_wait: bool) -> bool {
        let written = {
            let mut pending = self.queue.lock();
            if pending.lines.len() > FULL_BYTES {
                count_as_lost(lines);
                return false;
            }
            pending.lines.extend_from_slice(lines);
            if !must_wait && pending.lines.len() <= SLOW_BYTES {
                return true;
            }
            let (waiter, written) = oneshot::channel();
            pending.waiters.push(waiter);
            written
        };
        self.queue.is_urgent.notify_one();
        matches!(timeout(PATIENCE, written).await, Ok(Ok(true)))
    }
}

/// A reload replaces the journal with its policy. The thread writes what is left, and ends.
impl Drop for Journal {
    fn drop(&mut self) {
        self.queue.lock().is_closed = true;
        self.queue.is_urgent.notify_one();
    }
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Pending> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_until_closed(&self, mut log: Log) {
        let (mut was_failing, mut spare) = (false, Vec::new());
        loop {
            let can_wait = |pending: &mut Pending| pending.waiters.is_empty() && !pending.is_closed;
            let waited = self.is_urgent.wait_timeout_while(self.lock(), GATHER_FOR, can_wait);
            let next = Pending { lines: spare, ..Pending::default() };
            let Pending { mut lines, waiters, is_closed } =
                mem::replace(&mut *waited.unwrap_or_else(PoisonError::into_inner).0, next);
            if !lines.is_empty() {
                let written = log.append_anew(&lines);
                if let Err(error) = &written {
                    count_as_lost(&lines);
                    if !was_failing {
                        say(format!("warning: {error:#}"));
                    }
                }
                was_failing = written.is_err();
            }
            for waiter in waiters {
                let _ = waiter.send(!was_failing);
            }
            if is_closed {
                return;
            }
            // Growing a new buffer would hold the lock that every request needs.
            lines.clear();
            lines.shrink_to(2 * SLOW_BYTES);
            spare = lines;
        }
    }
}

fn count_as_lost(lines: &[u8]) {
    METRICS.count_lost_lines(lines.iter().filter(|byte| **byte == b'\n').count() as u64);
}
