//! A real server that one test starts, and that ends with it.

use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::eventually;
use super::service::Running;

pub struct Daemon {
    process: Running,
    pub port: u16,
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

impl Daemon {
    /// Returns once it listens on the port that `command` is given.
    pub fn start(command: impl FnOnce(u16) -> Command) -> Self {
        let port = free_port();
        Daemon::start_at(port, &mut command(port))
    }

    pub fn start_at(port: u16, command: &mut Command) -> Self {
        let mut process = Running(command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap());
        eventually(|| {
            assert_eq!(process.0.try_wait().unwrap(), None, "the server has ended");
            TcpStream::connect(("127.0.0.1", port)).is_ok()
        });
        Daemon { process, port }
    }

    /// For a server that has children of its own to end.
    pub fn terminate(mut self) {
        kill(Pid::from_raw(self.process.0.id() as i32), Signal::SIGTERM).unwrap();
        self.process.0.wait().unwrap();
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }
}
