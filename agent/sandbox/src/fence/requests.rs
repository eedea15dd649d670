//! What the first process of a fence can be asked. Each request comes on a socket of its own, which takes the answer.

use std::ffi::OsString;
use std::io;
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use crate::layout::Layout;

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Lays the files out, and gives up every right that a stage is not to have.
    Build(Layout),
    /// The answer brings a listener in the fence's network.
    Listen(SocketAddr),
    /// The answer brings a TCP socket of that network, of the kind that can connect to this address.
    Socket(SocketAddr),
    /// The answer brings the file. The flags are those of `open`.
    Open { path: OsString, flags: i32 },
    /// A second answer has the program's wait status.
    Start(Start),
    /// Sends the signal to every process, and SIGKILL a little later.
    End { signal: i32 },
    /// The fence is to close once it is empty. The answer is 1 if it is not.
    Release,
}

#[derive(Serialize, Deserialize)]
pub struct Start {
    pub file: OsString,
    pub args: Vec<OsString>,
    pub env: Vec<OsString>,
    pub cwd: String,
    /// The number that each descriptor of the message gets.
    pub numbers: Vec<usize>,
}

pub type Answer = Result<i32, Failure>;

#[derive(Serialize, Deserialize)]
pub enum Failure {
    Os(i32),
    Text(String),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        error.raw_os_error().map_or_else(|| Failure::Text(error.to_string()), Failure::Os)
    }
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Os(number) => io::Error::from_raw_os_error(number),
            Failure::Text(text) => io::Error::other(text),
        }
    }
}
