//! What a worker tells its agent before the report: that the command has started, and what it prints.
//!
//! Each message is a tag, a length and that many bytes, since output need not be UTF-8. The report that follows them
//! is JSON, and so starts with no tag.

use std::io::{self, BufRead, Write};
use std::os::unix::net::UnixStream;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

const STARTED: u8 = 0;
const STDOUT: u8 = 1;
const STDERR: u8 = 2;
const MOVED: u8 = 3;

/// A process runs one command, so it has one agent. The lock keeps the messages of its threads apart.
static AGENT: Mutex<Option<UnixStream>> = Mutex::new(None);

#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// What a command got of what its caller asked for.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub bytes: usize,
}

pub enum Progress<'p> {
    /// It has passed vetting, has any approval that it needs, and is on record.
    Started(Limits),
    /// The bytes are masked.
    Printed(Stream, &'p [u8]),
    /// It ended in another directory. The name is not masked.
    Moved(&'p str),
}

fn agent() -> MutexGuard<'static, Option<UnixStream>> {
    AGENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Until this is called, nothing is sent.
pub(crate) fn open(socket: UnixStream) {
    *agent() = Some(socket);
}

/// Makes way for the report.
pub(crate) fn close() {
    *agent() = None;
}

pub(crate) fn send(progress: Progress) {
    if let Some(socket) = agent().as_mut() {
        // If the agent has gone, the command is about to be ended for that.
        let _ = write(socket, progress);
    }
}

fn write(socket: &mut UnixStream, progress: Progress) -> io::Result<()> {
    let (tag, body) = match progress {
        Progress::Started(limits) => (STARTED, &serde_json::to_vec(&limits)?[..]),
        Progress::Printed(Stream::Stdout, bytes) => (STDOUT, bytes),
        Progress::Printed(Stream::Stderr, bytes) => (STDERR, bytes),
        Progress::Moved(directory) => (MOVED, directory.as_bytes()),
    };
    socket.write_all(&[&[tag][..], &body.len().to_ne_bytes(), body].concat())
}

/// Passes each message to `on_progress`, and leaves the reader at the report.
pub(crate) fn receive(reader: &mut impl BufRead, mut on_progress: impl FnMut(Progress)) -> Result<()> {
    let mut body = Vec::new();
    while let Some(&tag @ STARTED..=MOVED) = reader.fill_buf()?.first() {
        reader.consume(1);
        let mut length = [0; size_of::<usize>()];
        reader.read_exact(&mut length)?;
        body.resize(usize::from_ne_bytes(length), 0);
        reader.read_exact(&mut body)?;
        on_progress(match tag {
            STARTED => Progress::Started(serde_json::from_slice(&body)?),
            STDOUT => Progress::Printed(Stream::Stdout, &body),
            STDERR => Progress::Printed(Stream::Stderr, &body),
            _ => Progress::Moved(str::from_utf8(&body)?),
        });
    }
    Ok(())
}
