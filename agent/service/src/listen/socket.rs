//! A TCP or Unix socket.

use std::net::{SocketAddr, ToSocketAddrs};
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, fs, io};

use anyhow::{Context, Result};
use axum::serve::Listener;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpSocket, UnixListener, UnixStream};

/// Room for a burst of clients, and for those that wait at the limit on connections.
const BACKLOG: u32 = 1024;

#[derive(Clone)]
pub enum Address {
    Tcp(SocketAddr),
    Unix(PathBuf),
}

impl Address {
    pub fn is_local(&self) -> bool {
        match self {
            Address::Tcp(address) => address.ip().to_canonical().is_loopback(),
            Address::Unix(_) => true,
        }
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let address = match text.strip_prefix("unix:") {
            Some(path) => (!path.is_empty()).then(|| Address::Unix(path.into())),
            None => text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6)).map(Address::Tcp),
        };
        address.ok_or("expected HOST:PORT, such as 127.0.0.1:8080, or unix:PATH")
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Address::Tcp(address) => address.fmt(formatter),
            Address::Unix(path) => write!(formatter, "unix:{}", path.display()),
        }
    }
}

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

pub enum Socket {
    Tcp(TcpListener),
    Unix(UnixListener, PathBuf),
}

impl Socket {
    pub async fn bind(address: &Address) -> Result<Self> {
        let socket = match address {
            Address::Tcp(address) => bind_tcp(*address).map(Socket::Tcp),
            Address::Unix(path) => bind_unix(path).await.map(|listener| Socket::Unix(listener, path.clone())),
        };
        socket.with_context(|| format!("cannot listen on {address}"))
    }

    pub fn url(&self, has_tls: bool) -> io::Result<String> {
        let scheme = if has_tls { "https" } else { "http" };
        Ok(match self {
            Socket::Tcp(listener) => format!("{scheme}://{}", listener.local_addr()?),
            Socket::Unix(_, path) => format!("unix:{}", path.display()),
        })
    }

    /// Waits out errors, such as having no descriptor left.
    pub async fn accept(&mut self) -> Box<dyn Stream> {
        match self {
            Socket::Tcp(listener) => {
                let (stream, _) = Listener::accept(listener).await;
                // Without it, streamed events would wait for each other.
                let _ = stream.set_nodelay(true);
                Box::new(stream)
            }
            Socket::Unix(listener, _) => Box::new(Listener::accept(listener).await.0),
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if let Socket::Unix(_, path) = self {
            let _ = fs::remove_file(path);
        }
    }
}

fn bind_tcp(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Replaces a socket that a killed server left behind, and nothing else.
async fn bind_unix(path: &Path) -> io::Result<UnixListener> {
    let is_socket = path.symlink_metadata().is_ok_and(|file| file.file_type().is_socket());
    if is_socket && UnixStream::connect(path).await.is_err_and(|error| error.kind() == io::ErrorKind::ConnectionRefused)
    {
        fs::remove_file(path)?;
    }
    UnixListener::bind(path)
}
