//! The way of a command's output: through a pipe of ours, through masking, and on to the caller.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

use super::Capture;
use crate::mask::Masker;
use crate::sys::platform;

const CHUNK_BYTES: usize = 64 * 1024;
/// How long we wait, once the command is over, for a process that it left behind to let go of the pipe.
const DRAIN: Duration = Duration::from_millis(200);
/// The most that a pipe can have held when the command ended.
const PIPE_BYTES: usize = 1 << 20;

pub enum Destination {
    /// Our own stdout and stderr. The command shares our stdin and terminal.
    Streamed,
    /// Kept, for stdout and stderr in turn. The command has no stdin and no terminal.
    Captured([Mutex<Capture>; 2]),
}

impl Destination {
    pub fn is_captured(&self) -> bool {
        matches!(self, Destination::Captured(_))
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

/// The pumps, and the command's stdin, stdout and stderr.
pub fn connect(destination: &Destination) -> io::Result<(Vec<Pump<'_>>, [OwnedFd; 3])> {
    let copy = |fd: BorrowedFd| fd.try_clone_to_owned().map(File::from);
    let (input, sinks) = match destination {
        Destination::Captured(captures) => (File::open("/dev/null")?, captures.iter().map(Sink::Capture).collect()),
        Destination::Streamed => {
            let (out, error) = (copy(io::stdout().as_fd())?, copy(io::stderr().as_fd())?);
            let identity = |file: &File| file.metadata().map(|file| (file.dev(), file.ino()));
            // Where both lead to one place, one pipe keeps them in order.
            let error = (identity(&out)? != identity(&error)?).then_some(error);
            (copy(io::stdin().as_fd())?, [out].into_iter().chain(error).map(Sink::File).collect::<Vec<_>>())
        }
    };
    let (mut pumps, mut writers) = (Vec::new(), Vec::new());
    for sink in sinks {
        let (pipe, writer) = io::pipe()?;
        pumps.push(Pump { pipe, sink });
        writers.push(OwnedFd::from(writer));
    }
    let out = writers.remove(0);
    let error = writers.pop().map_or_else(|| out.try_clone(), Ok)?;
    Ok((pumps, [input.into(), out, error]))
}

impl Pump<'_> {
    /// Passes output on until the pipe closes, or until a little after `done` does.
    pub fn run(mut self, masker: &Masker, done: &PipeReader) -> io::Result<()> {
        let mut stream = masker.stream();
        let (mut chunk, mut masked) = (vec![0; 4096], Vec::new());
        let mut over: Option<(Instant, usize)> = None;
        loop {
            let sink = if let Sink::File(file) = &self.sink { file.as_fd() } else { self.pipe.as_fd() };
            let events =
                [(self.pipe.as_fd(), PollFlags::POLLIN), (sink, PollFlags::empty()), (done.as_fd(), PollFlags::POLLIN)];
            let mut watched = events.map(|(fd, events)| PollFd::new(fd, events));
            let left = over.map(|(since, _)| DRAIN.saturating_sub(since.elapsed()));
            let wait = left.map_or(PollTimeout::NONE, |left| left.try_into().unwrap_or(PollTimeout::ZERO));
            let Ok(ready) = poll(&mut watched[..if over.is_some() { 2 } else { 3 }], wait) else { continue };
            let [has_output, is_unread, is_done] = watched.map(|fd| fd.any() == Some(true));
            // `tail -f` watches its output for this, and would otherwise wait for its next write to learn of it.
            if is_unread && !has_output {
                return Ok(());
            }
            over = over.or(is_done.then(|| (Instant::now(), 0)));
            let is_drained = over.is_some_and(|(since, read)| since.elapsed() > DRAIN && read >= PIPE_BYTES);
            let length = match has_output {
                _ if ready == 0 || is_drained => 0,
                true => self.pipe.read(&mut chunk)?,
                false => continue,
            };
            over.iter_mut().for_each(|(_, read)| *read += length);
            masked.clear();
            stream.feed(&chunk[..length], length == 0, &mut masked);
            match self.sink.write(&masked) {
                // Dropping the pipe passes the news on as SIGPIPE.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
                Err(error) => return Err(io::Error::other(format!("cannot write the output: {error}"))),
                Ok(()) if length == 0 => return Ok(()),
                Ok(()) => {}
            }
            if length == chunk.len() && length < CHUNK_BYTES {
                chunk.resize(CHUNK_BYTES, 0);
                platform::widen_pipe(self.pipe.as_fd());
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
