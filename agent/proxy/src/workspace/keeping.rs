//! The life of a keeper process. `crate::keeper` is the other end of its line.

use std::fs::File;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::thread;

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::waitpid;
use nix::unistd::{Pid, setsid};
use vetsh_policy::internal::Hosts;
use vetsh_sandbox::{Fence, channel, descriptors, signals};

use super::egress::Egress;
use super::ports::{self, Publisher};
use super::record;
use crate::keeper::{Duties, Farewell, Opened, Traffic};

pub fn keep() -> io::Result<()> {
    descriptors::close_inherited();
    let line = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    // A caller that kills our parent's whole process group must leave us to clear up.
    setsid()?;
    let (fence, first) = match Fence::open() {
        Ok(opened) => opened,
        Err(error) => return channel::send(&line, &Opened::Err(error.to_string()), &[]),
    };
    let _caught = signals::catch()?;
    // The fence stands only while someone holds its line.
    let (fence, mut charge) = (Arc::new(fence), None);
    let has_processes_left = match serve(&line, &fence, first, &mut charge) {
        Ok(false) => return Ok(()),
        Ok(true) => true,
        Err(_) => false,
    };
    if !has_processes_left {
        let _ = kill(first, Signal::SIGKILL);
    }
    while waitpid(first, None) == Err(nix::errno::Errno::EINTR) {}
    if let Some(Charge { duties, record }) = charge {
        record::close_for_next_command(&duties.state, record);
    }
    Ok(())
}

struct Charge {
    duties: Duties,
    record: File,
}

/// Returns when the command is over, and says whether processes are left.
fn serve(line: &UnixStream, fence: &Arc<Fence>, first: Pid, charge: &mut Option<Charge>) -> io::Result<bool> {
    channel::send(line, &Opened::Ok(first.as_raw()), &[fence.as_fd()])?;
    let (duties, mut descriptors) = channel::receive::<Duties>(line)?;
    let record = descriptors.pop().ok_or(io::ErrorKind::InvalidData)?.into();
    let duties = &charge.insert(Charge { duties, record }).duties;
    let network = connect(duties, fence, first);
    channel::send(
        line,
        &network.as_ref().map(drop).map_err(|error| format!("cannot set up its network: {error}")),
        &[],
    )?;
    let (egress, publisher) = network?;

    let (Farewell { has_processes_left }, pipes) = channel::receive(line)?;
    if has_processes_left {
        // The next command may follow at once.
        publisher.update();
        for pipe in pipes {
            discard(pipe)?;
        }
    }
    channel::send(line, &Traffic { blocked_hosts: egress.blocked(), notes: publisher.failures() }, &[])?;
    Ok(has_processes_left)
}

fn connect(duties: &Duties, fence: &Arc<Fence>, first: Pid) -> io::Result<(Arc<Egress>, Arc<Publisher>)> {
    let hosts = Hosts::new(&duties.hosts).map_err(|(entry, _)| io::Error::other(entry))?;
    let forwarded = ports::forward(fence, &hosts, &duties.ports, &duties.state)?;
    let egress = Arc::new(Egress::new(hosts, &duties.upstream));
    let proxy = egress.clone();
    let listener = fence.listen(SocketAddr::from((Ipv4Addr::LOCALHOST, ports::PROXY_PORT)))?;
    ports::serve(listener, move |client| proxy.answer(client))?;
    let own_ports = duties.ports.iter().copied().filter(|port| !forwarded.contains(port)).collect();
    Ok((egress, Publisher::start(fence.clone(), first, own_ports, &duties.state)?))
}

/// A server would die at its next line of output if nobody read it.
fn discard(pipe: OwnedFd) -> io::Result<()> {
    thread::Builder::new().spawn(|| io::copy(&mut File::from(pipe), &mut io::sink())).map(drop)
}
