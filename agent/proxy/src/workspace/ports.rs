//! Connections between the machine's loopback and a fence's, in both directions.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::socket;
use nix::unistd::Pid;
use vetsh_base::{files, text};
use vetsh_policy::internal::Hosts;
use vetsh_sandbox::Fence;

/// On the fence's loopback. It is above the ports that the kernel hands out.
pub const PROXY_PORT: u16 = 61080;
const LOOPBACK: [IpAddr; 2] = [IpAddr::V4(Ipv4Addr::LOCALHOST), IpAddr::V6(Ipv6Addr::LOCALHOST)];
/// Each takes two threads and two descriptors. Further ones wait.
const MAX_CONNECTIONS: usize = 400;

/// Hands each connection to `answer` on a thread of its own, until the listener is shut down.
pub fn serve(
    listener: TcpListener,
    answer: impl Fn(TcpStream) -> io::Result<()> + Send + Sync + 'static,
) -> io::Result<()> {
    static OPEN: AtomicUsize = AtomicUsize::new(0);
    let answer = Arc::new(answer);
    let accept = move || {
        loop {
            match listener.accept() {
                Ok((client, _)) => {
                    let answer = answer.clone();
                    let _ = thread::Builder::new().spawn(move || {
                        OPEN.fetch_add(1, Ordering::Relaxed);
                        let _ = answer(client);
                        OPEN.fetch_sub(1, Ordering::Relaxed);
                    });
                }
                Err(error) if error.kind() == io::ErrorKind::InvalidInput => return,
                Err(_) => thread::sleep(Duration::from_millis(10)),
            }
            while OPEN.load(Ordering::Relaxed) >= MAX_CONNECTIONS {
                thread::sleep(Duration::from_millis(10));
            }
        }
    };
    thread::Builder::new().spawn(accept).map(drop)
}

/// Copies each way until both have ended.
pub fn relay(one: &TcpStream, other: &TcpStream) -> io::Result<()> {
    let copy = |mut from: &TcpStream, mut to: &TcpStream| {
        let _ = to.set_nodelay(true);
        let end = if io::copy(&mut from, &mut to).is_ok() { Shutdown::Write } else { Shutdown::Both };
        let _ = to.shutdown(end);
    };
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, || copy(one, other))?;
        copy(other, one);
        Ok(())
    })
}

/// Servers listen on either address of the loopback, and clients try either.
fn connect_to_either(port: u16, connect: impl Fn(SocketAddr) -> io::Result<TcpStream>) -> io::Result<TcpStream> {
    connect((LOOPBACK[0], port).into()).or_else(|_| connect((LOOPBACK[1], port).into()))
}

/// The second address is left out on a machine with no IPv6.
fn listen_on_both(port: u16, listen: impl Fn(SocketAddr) -> io::Result<TcpListener>) -> io::Result<Vec<TcpListener>> {
    Ok([listen((LOOPBACK[0], port).into())?].into_iter().chain(listen((LOOPBACK[1], port).into())).collect())
}

/// The TCP ports with a listener in the network of this process, which may be `self`.
fn listening(process: &str) -> BTreeSet<u16> {
    const LISTEN: &str = "0A";
    let mut ports = BTreeSet::new();
    for table in ["tcp", "tcp6"] {
        for line in fs::read_to_string(format!("/proc/{process}/net/{table}")).unwrap_or_default().lines() {
            if let [_, local, _, LISTEN] = line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
                ports.extend(local.rsplit(':').next().and_then(|port| u16::from_str_radix(port, 16).ok()));
            }
        }
    }
    ports
}

/// The keeper that publishes a port holds a lock on this file, so that other fences can tell it from the machine's own.
fn claim_file(state: &Path, port: u16) -> PathBuf {
    state.join(format!("port-{port}"))
}

/// Lets the fence reach the machine's ports that `hosts` names, and the servers of other fences. Gives those ports.
pub fn forward(fence: &Fence, hosts: &Hosts, published: &[u16], state: &Path) -> io::Result<BTreeSet<u16>> {
    let mut ports = hosts.loopback_ports().map_or_else(|| listening("self"), BTreeSet::from_iter);
    let is_claimed =
        |port: &u16| File::open(claim_file(state, *port)).is_ok_and(|file| file.try_lock_shared().is_err());
    if ports.iter().any(|port| published.contains(port)) {
        // Such a port is for a server of the fence's own, unless it is taken.
        let taken = listening("self");
        ports.retain(|port| !published.contains(port) || taken.contains(port));
    }
    ports.extend(published.iter().copied().filter(is_claimed));
    ports.remove(&PROXY_PORT);
    for &port in &ports {
        for listener in listen_on_both(port, |address| fence.listen(address))? {
            serve(listener, move |client| relay(&client, &connect_to_either(port, TcpStream::connect)?))?;
        }
    }
    Ok(ports)
}

/// Listens on the machine's loopback for as long as a server of the fence listens on the same port.
pub struct Publisher {
    fence: Arc<Fence>,
    first: Pid,
    ports: Vec<u16>,
    state: PathBuf,
    published: Mutex<BTreeMap<u16, io::Result<Published>>>,
}

struct Published {
    listeners: Vec<TcpListener>,
    _claim: File,
}

impl Drop for Published {
    fn drop(&mut self) {
        for listener in &self.listeners {
            let _ = socket::shutdown(listener.as_raw_fd(), socket::Shutdown::Both);
        }
    }
}

impl Publisher {
    pub fn start(fence: Arc<Fence>, first: Pid, ports: Vec<u16>, state: &Path) -> io::Result<Arc<Self>> {
        let publisher = Arc::new(Publisher { fence, first, ports, state: state.into(), published: Mutex::default() });
        if !publisher.ports.is_empty() {
            let (watcher, start) = (publisher.clone(), Instant::now());
            thread::Builder::new().spawn(move || {
                loop {
                    // A server starts soon or not at all, and the kernel's table is slow to read.
                    thread::sleep((start.elapsed() / 20).clamp(Duration::from_millis(25), Duration::from_millis(250)));
                    watcher.update();
                }
            })?;
        }
        Ok(publisher)
    }

    pub fn update(&self) {
        if self.ports.is_empty() {
            return;
        }
        let mut published = self.published.lock().unwrap_or_else(PoisonError::into_inner);
        let inside = listening(&self.first.to_string());
        published.retain(|port, result| inside.contains(port) || result.is_err());
        for port in self.ports.iter().filter(|port| inside.contains(port)) {
            if published.get(port).is_none_or(Result::is_err) {
                published.insert(*port, self.publish(*port));
            }
        }
    }

    fn publish(&self, port: u16) -> io::Result<Published> {
        let listeners = listen_on_both(port, TcpListener::bind)?;
        let claim = files::private_file().write(true).open(claim_file(&self.state, port))?;
        claim.lock()?;
        for listener in &listeners {
            let fence = self.fence.clone();
            serve(listener.try_clone()?, move |client| {
                relay(&client, &connect_to_either(port, |it| fence.connect(it))?)
            })?;
        }
        Ok(Published { listeners, _claim: claim })
    }

    pub fn failures(&self) -> Vec<String> {
        let published = self.published.lock().unwrap_or_else(PoisonError::into_inner);
        let failed = published.iter().filter_map(|(port, result)| Some((port, result.as_ref().err()?)));
        failed.map(|(port, error)| format!("port {port} could not be published ({})", text::cause(error))).collect()
    }
}
