//! The way of a command's output: through a pipe of ours, through masking, and on to the caller.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use vetsh_sandbox::descriptors::widen_pipe;

use super::capture::Capture;
use super::descriptors::Descriptors;
use super::withheld::shows_refusal;
use crate::mask::Masker;

/// Most commands print little, so the buffer starts small.
const FIRST_CHUNK_BYTES: usize = 4096;
const CHUNK_BYTES: usize = 64 * 1024;
/// How long we wait, once the command is over, for a process that it left behind to let go of the pipe.
const DRAIN: Duration = Duration::from_millis(200);
/// The most that a pipe can have held when the command ended.
const PIPE_BYTES: usize = 1 << 20;

pub enum Destination {
    /// Our own stdout and stderr. The command shares our stdin and terminal.
    Streamed,
    /// Kept in memory. The command has no stdin and no terminal.
    Captured { stdout: Mutex<Capture>, stderr: Mutex<Capture> },
}

impl Destination {
    /// Whether there is something on stderr and nothing on stdout. It is known only for captured output.
    pub(super) fn has_only_errors(&self) -> bool {
        let is_empty = |capture: &Mutex<Capture>| capture.lock().unwrap_or_else(PoisonError::into_inner).is_empty();
        match self {
            Destination::Captured { stdout, stderr } => is_empty(stdout) && !is_empty(stderr),
            Destination::Streamed => false,
        }
    }

    pub fn is_captured(&self) -> bool {
        matches!(self, Destination::Captured { .. })
    }
}

enum Sink<'d> {
    File(File),
    Capture(&'d Mutex<Capture>),
}

pub struct Pump<'d> {
    pipe: PipeReader,
    sink: Sink<'d>,
}

/// The pumps, and the descriptors that the command starts with.
pub fn connect(destination: &Destination) -> io::Result<(Vec<Pump<'_>>, Descriptors)> {
    let mut pumps = Vec::new();
    let mut pipe_to = |sink| {
        let (pipe, writer) = io::pipe()?;
        pumps.push(Pump { pipe, sink });
        io::Result::Ok(OwnedFd::from(writer))
    };
    let descriptors = match destination {
        Destination::Captured { stdout, stderr } => {
            let stdin = File::open("/dev/null")?.into();
            Descriptors::standard(stdin, pipe_to(Sink::Capture(stdout))?, pipe_to(Sink::Capture(stderr))?)
        }
        Destination::Streamed => {
            let (our_stdout, our_stderr) = (duplicate(io::stdout().as_fd())?, duplicate(io::stderr().as_fd())?);
            // Where both lead to one place, one pipe keeps them in order.
            let is_shared = is_same_file(&our_stdout, &our_stderr)?;
            let stdout = pipe_to(Sink::File(our_stdout))?;
            let stderr = if is_shared { stdout.try_clone()? } else { pipe_to(Sink::File(our_stderr))? };
            Descriptors::standard(duplicate(io::stdin().as_fd())?.into(), stdout, stderr)
        }
    };
    Ok((pumps, descriptors))
}

fn duplicate(fd: BorrowedFd) -> io::Result<File> {
    fd.try_clone_to_owned().map(File::from)
}

fn is_same_file(one: &File, other: &File) -> io::Result<bool> {
    let (one, other) = (one.metadata()?, other.metadata()?);
    Ok(one.dev() == other.dev() && one.ino() == other.ino())
}

/// The time after the command is over, in which a pump passes on what is left in its pipe.
struct Drain {
    start: Instant,
    bytes_read: usize,
}

impl Drain {
    /// Whatever still comes is from a process that the command left behind.
    fn is_complete(&self) -> bool {
        self.start.elapsed() > DRAIN && self.bytes_read >= PIPE_BYTES
    }
}

enum Event {
    /// The pipe holds output, or has closed.
    Readable,
    CallerStoppedReading,
    Drained,
}

impl Pump<'_> {
    /// Passes output on until the pipe closes, or until a little after `done` does. In that case it gives the pipe back.
    pub fn run(mut self, masker: &Masker, done: &PipeReader, on_refusal: impl Fn()) -> io::Result<Option<OwnedFd>> {
        let mut stream = masker.stream();
        let mut chunk = vec![0; FIRST_CHUNK_BYTES];
        let mut masked = Vec::new();
        let mut drain = None;
        loop {
            let event = self.next_event(done, &mut drain);
            let length = match event {
                Event::Readable => self.pipe.read(&mut chunk)?,
                Event::Drained => 0,
                // `tail -f` watches its output for this, and would otherwise wait for its next write to learn of it.
                Event::CallerStoppedReading => return Ok(None),
            };
            if let Some(drain) = &mut drain {
                drain.bytes_read += length;
            }
            if shows_refusal(&chunk[..length]) {
                on_refusal();
            }
            let is_end = length == 0;
            masked.clear();
            stream.feed(&chunk[..length], is_end, &mut masked);
            match self.sink.write(&masked) {
                // Dropping the pipe passes the news on as SIGPIPE.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(None),
                Err(error) => return Err(io::Error::other(format!("cannot write the output: {error}"))),
                Ok(()) if is_end => return Ok(matches!(event, Event::Drained).then(|| self.pipe.into())),
                Ok(()) => {}
            }
            if length == chunk.len() && length < CHUNK_BYTES {
                chunk.resize(CHUNK_BYTES, 0);
                widen_pipe(self.pipe.as_fd());
            }
        }
    }

    /// Waits, and starts the drain when `done` closes.
    fn next_event(&self, done: &PipeReader, drain: &mut Option<Drain>) -> Event {
        let sink = match &self.sink {
            Sink::File(file) => file.as_fd(),
            Sink::Capture(_) => self.pipe.as_fd(),
        };
        loop {
            let mut watched = [
                PollFd::new(self.pipe.as_fd(), PollFlags::POLLIN),
                // Errors and hang-ups are reported unasked.
                PollFd::new(sink, PollFlags::empty()),
                PollFd::new(done.as_fd(), PollFlags::POLLIN),
            ];
            let polled = match drain {
                None => poll(&mut watched, PollTimeout::NONE),
                Some(drain) => {
                    let left = DRAIN.saturating_sub(drain.start.elapsed());
                    poll(&mut watched[..2], PollTimeout::try_from(left).unwrap_or(PollTimeout::ZERO))
                }
            };
            let Ok(ready_count) = polled else { continue };
            let [is_readable, is_unread, is_done] = watched.map(|fd| fd.any() == Some(true));
            if is_unread && !is_readable {
                return Event::CallerStoppedReading;
            }
            if ready_count == 0 || drain.as_ref().is_some_and(Drain::is_complete) {
                return Event::Drained;
            }
            if is_done {
                *drain = Some(Drain { start: Instant::now(), bytes_read: 0 });
            }
            if is_readable {
                return Event::Readable;
            }
        }
    }
}

impl Sink<'_> {
    fn write(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        match self {
            Sink::Capture(capture) => capture.lock().unwrap_or_else(PoisonError::into_inner).push(bytes),
            Sink::File(file) => {
                while !bytes.is_empty() {
                    match file.write(bytes) {
                        Ok(written) => bytes = &bytes[written..],
                        // Some callers hand over a pipe that does not block.
                        Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                            _ = poll(&mut [PollFd::new(file.as_fd(), PollFlags::POLLOUT)], PollTimeout::NONE);
                        }
                        Err(error) => return Err(error),
                    }
                }
            }
        }
        Ok(())
    }
}
