//! A fence: the namespaces in which contained stages run, seen from outside.
//!
//! [`Fence::open`] makes the namespaces, with a first process in them. That process lays the files out, puts itself
//! under Landlock and seccomp, and then starts each stage, so it has no right that a stage lacks. When it ends, the
//! kernel kills all the others and drops the mounts.

#[cfg(all(target_os = "linux", not(vetsh_portable)))]
mod inside;
mod requests;

use std::fs::File;
use std::io;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;

use nix::fcntl::OFlag;
use nix::sys::signal::Signal;
use nix::sys::socket::{SockaddrStorage, connect};
use nix::unistd::Pid;
use requests::{Answer, Request, Start};

use crate::channel;
use crate::layout::Layout;
use crate::program::{Program, Status};

/// The line to a fence's first process. Its descriptor can be sent to another process of ours.
pub struct Fence(UnixStream);

/// A program that has been started in a fence.
pub struct Contained(UnixStream);

impl From<OwnedFd> for Fence {
    fn from(line: OwnedFd) -> Self {
        Fence(line.into())
    }
}

impl AsFd for Fence {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl Fence {
    /// Also gives the first process, which is a child of ours and dies with us. An error says what the machine lacks.
    ///
    /// It forks, so call it while the process has one thread, and holds nothing that a stage must not have.
    pub fn open() -> io::Result<(Fence, Pid)> {
        #[cfg(all(target_os = "linux", not(vetsh_portable)))]
        return inside::open_fence().map(|(line, first)| (Fence(line), first));
        #[cfg(any(not(target_os = "linux"), vetsh_portable))]
        Err(io::Error::other("containment needs Linux"))
    }

    fn ask(&self, request: &Request, descriptors: &[BorrowedFd]) -> io::Result<(i32, Vec<OwnedFd>, UnixStream)> {
        let (ours, theirs) = UnixStream::pair()?;
        channel::send(&self.0, &(), &[theirs.as_fd()])?;
        drop(theirs);
        channel::send(&ours, request, descriptors)?;
        let (answer, descriptors) = channel::receive::<Answer>(&ours)?;
        Ok((answer?, descriptors, ours))
    }

    fn ask_for_descriptor(&self, request: &Request) -> io::Result<OwnedFd> {
        self.ask(request, &[])?.1.pop().ok_or(io::ErrorKind::InvalidData.into())
    }

    /// Nothing can be started or opened before this.
    pub fn build(&self, layout: Layout) -> io::Result<()> {
        self.ask(&Request::Build(layout), &[]).map(drop)
    }

    pub fn listen(&self, address: SocketAddr) -> io::Result<TcpListener> {
        self.ask_for_descriptor(&Request::Listen(address)).map(TcpListener::from)
    }

    pub fn connect(&self, address: SocketAddr) -> io::Result<TcpStream> {
        let socket = self.ask_for_descriptor(&Request::Socket(address))?;
        connect(socket.as_raw_fd(), &SockaddrStorage::from(address))?;
        Ok(socket.into())
    }

    /// Opens a file as a stage would.
    pub fn open_file(&self, path: &Path, flags: OFlag) -> io::Result<File> {
        self.ask_for_descriptor(&Request::Open { path: path.into(), flags: flags.bits() }).map(File::from)
    }

    pub fn start(&self, program: &Program) -> io::Result<Contained> {
        let (mut numbers, mut descriptors) = (Vec::new(), Vec::new());
        for (number, descriptor) in program.descriptors.iter().enumerate() {
            if let Some(descriptor) = descriptor {
                numbers.push(number);
                descriptors.push(*descriptor);
            }
        }
        let (args, env) = (program.args.to_vec(), program.env.to_vec());
        let start = Start { file: program.file.into(), args, env, cwd: program.cwd.to_owned(), numbers };
        Ok(Contained(self.ask(&Request::Start(start), &descriptors)?.2))
    }

    /// Sends the signal to every process in it, and kills those that outlive a short grace period.
    pub fn end(&self, signal: Signal) {
        let _ = self.ask(&Request::End { signal: signal as i32 }, &[]);
    }

    /// Lets it close once it is empty, and says whether processes are left in it now.
    pub fn release(&self) -> bool {
        self.ask(&Request::Release, &[]).is_ok_and(|(is_left, ..)| is_left == 1)
    }
}

impl Contained {
    pub fn wait(self) -> Status {
        match channel::receive::<Answer>(&self.0) {
            Ok((Ok(status), _)) => Status::of_wait(status),
            // The fence has gone, and taken the program with it.
            _ => Status::Killed(Signal::SIGKILL as u8),
        }
    }
}
