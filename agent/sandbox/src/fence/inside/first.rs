//! The first process of a fence. It answers requests, and waits for every process there.

use std::collections::HashMap;
use std::io;
use std::net::TcpListener;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, OFlag, fcntl, open};
use nix::poll::{PollFd, PollFlags, ppoll};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{SigSet, Signal, kill};
use nix::sys::socket::{AddressFamily, SockFlag, SockType, socket};
use nix::sys::stat::Mode;
use nix::sys::statfs::{PROC_SUPER_MAGIC, fstatfs};
use nix::unistd::{Pid, chdir};

use super::super::requests::{Answer, Failure, Request, Start};
use super::mounts;
use super::trees::step;
use crate::layout::Layout;
use crate::program::Program;
use crate::{channel, descriptors, signals, sys};

/// How long processes have to end by themselves after a signal.
const GRACE: Duration = Duration::from_millis(400);
const EVERYONE: Pid = Pid::from_raw(-1);

#[derive(Default)]
struct First {
    is_built: bool,
    is_released: bool,
    deadline: Option<Instant>,
    /// Where to report each stage's end.
    waiting: HashMap<Pid, UnixStream>,
}

pub fn serve(line: &UnixStream) -> io::Result<()> {
    let _reserved = descriptors::reserve()?;
    let caught = signals::catch()?;
    signals::notice_children()?;
    let children = SigSet::from(Signal::SIGCHLD);
    let mut first = First::default();
    loop {
        // It stays blocked until the wait, so that no child's end falls between the two.
        children.thread_block()?;
        let has_children = first.reap();
        if first.is_released && !has_children || first.deadline.is_some_and(|deadline| deadline <= Instant::now()) {
            return Ok(());
        }
        let mut watched =
            [PollFd::new(line.as_fd(), PollFlags::POLLIN), PollFd::new(caught.as_fd(), PollFlags::POLLIN)];
        let left = first.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()).into());
        let is_ready = ppoll(&mut watched, left, Some(SigSet::empty())).is_ok();
        children.thread_unblock()?;
        if caught.take().is_some() {
            first.end(Signal::SIGTERM);
        }
        if is_ready && watched[0].any() == Some(true) {
            for caller in channel::receive::<()>(line)?.1 {
                // A caller that has gone needs no answer.
                let _ = first.answer(caller.into());
            }
        }
    }
}

impl First {
    /// Says whether any process is left.
    fn reap(&mut self) -> bool {
        loop {
            let mut status = 0;
            // SAFETY: writes one integer. nix's wrapper fails on a real-time signal.
            let ended = unsafe { libc::waitpid(-1, &raw mut status, libc::WNOHANG | libc::__WALL) };
            if ended <= 0 {
                return ended == 0;
            }
            if let Some(caller) = self.waiting.remove(&Pid::from_raw(ended)) {
                let _ = channel::send(&caller, &Answer::Ok(status), &[]);
            }
        }
    }

    /// All are stopped first, so that no script sees one command die and starts the next.
    fn end(&mut self, signal: Signal) {
        for signal in [Signal::SIGSTOP, signal, Signal::SIGCONT] {
            let _ = kill(EVERYONE, signal);
        }
        self.is_released = true;
        self.deadline.get_or_insert(Instant::now() + GRACE);
    }

    fn answer(&mut self, caller: UnixStream) -> io::Result<()> {
        let (request, descriptors) = channel::receive(&caller)?;
        let (mut given, mut started) = (None, None);
        let mut act = || {
            match &request {
                Request::Build(layout) => {
                    build(layout)?;
                    self.is_built = true;
                }
                Request::Listen(address) => given = Some(TcpListener::bind(address)?.into()),
                Request::Socket(address) => {
                    let family = if address.is_ipv4() { AddressFamily::Inet } else { AddressFamily::Inet6 };
                    given = Some(socket(family, SockType::Stream, SockFlag::SOCK_CLOEXEC, None)?);
                }
                Request::Open { .. } | Request::Start(_) if !self.is_built || self.is_released => {
                    return Err(io::Error::other("the sandbox is closed"));
                }
                Request::Open { path, flags } => given = Some(open_file(Path::new(path), *flags)?),
                Request::Start(program) => started = Some(start(program, &descriptors)?),
                Request::End { signal } => self.end(Signal::try_from(*signal)?),
                Request::Release => {
                    self.is_released = true;
                    return Ok(self.reap().into());
                }
            }
            Ok(0)
        };
        let answer: Answer = act().map_err(Failure::from);
        channel::send(&caller, &answer, &Vec::from_iter(given.as_ref().map(OwnedFd::as_fd)))?;
        self.waiting.extend(started.map(|id| (id, caller)));
        Ok(())
    }
}

fn build(layout: &Layout) -> io::Result<()> {
    // Each entry of the home directory takes a descriptor for a moment.
    let (usual, most) = getrlimit(Resource::RLIMIT_NOFILE)?;
    setrlimit(Resource::RLIMIT_NOFILE, most, most)?;
    let writable = mounts::lay_out(layout)?;
    setrlimit(Resource::RLIMIT_NOFILE, usual, most)?;
    chdir("/")?;
    let memory = getrlimit(Resource::RLIMIT_DATA)?.0.min(layout.memory_bytes as libc::rlim_t);
    setrlimit(Resource::RLIMIT_DATA, memory, memory)?;
    step("enter Landlock and seccomp", sys::confine_fence(&writable, &layout.programs))
}

/// It does not wait for a FIFO's other end, since other requests would wait too.
fn open_file(path: &Path, flags: i32) -> Result<OwnedFd, Errno> {
    let flags = OFlag::from_bits_retain(flags);
    let mode = Mode::from_bits_retain(0o666);
    let file = open(path, flags | OFlag::O_NONBLOCK | OFlag::O_NOCTTY | OFlag::O_CLOEXEC, mode)?;
    // There it would show this process, and not the stage.
    if fstatfs(&file)?.filesystem_type() == PROC_SUPER_MAGIC
        && path.canonicalize().is_ok_and(|it| it.starts_with("/proc/1"))
    {
        return Err(Errno::EACCES);
    }
    fcntl(&file, FcntlArg::F_SETFL(flags & OFlag::O_APPEND))?;
    Ok(file)
}

fn start(Start { file, args, env, cwd, numbers }: &Start, given: &[OwnedFd]) -> io::Result<Pid> {
    let mut descriptors = [None; descriptors::COUNT];
    for (number, descriptor) in numbers.iter().zip(given) {
        descriptors[*number] = Some(descriptor.as_fd());
    }
    let program = Program { file: Path::new(file), args, env, cwd, descriptors, is_detached: true, confined: None };
    Ok(program.start()?.id())
}
