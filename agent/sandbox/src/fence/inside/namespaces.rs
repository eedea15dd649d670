//! Makes the namespaces, and finds out by trying whether the machine lets us use them.

use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::{fs, io};

use nix::errno::Errno;
use nix::sys::signal::{Signal, kill};
use nix::sys::socket::{AddressFamily, SockFlag, SockType, socket};
use nix::sys::wait::waitpid;
use nix::unistd::{Pid, getegid, geteuid, setsid};

use super::super::requests::{Answer, Failure};
use super::trees::step;
use super::{first, mounts};
use crate::channel;
use crate::sys::{hide_memory, on_parent_death, support};

const NAMESPACES: libc::c_int =
    libc::CLONE_NEWUSER | libc::CLONE_NEWNS | libc::CLONE_NEWNET | libc::CLONE_NEWPID | libc::CLONE_NEWIPC;

/// Gives the line to the first process, and its id.
pub fn open_fence() -> io::Result<(UnixStream, Pid)> {
    debug_assert!(num_threads::is_single_threaded() != Some(false), "a fence was opened after a thread had started");
    if let Some(lack) = support().lack_for_containment() {
        return Err(io::Error::other(lack));
    }
    let (ours, theirs) = UnixStream::pair()?;
    // SAFETY: with no stack the call is a fork, and there is no other thread whose locks the child could inherit.
    let cloned =
        unsafe { libc::syscall(libc::SYS_clone, NAMESPACES | libc::SIGCHLD, 0_usize, 0_usize, 0_usize, 0_usize) };
    let first = Pid::from_raw(step("make a user namespace", Errno::result(cloned))? as i32);
    if first.as_raw() == 0 {
        drop(ours);
        let answer: Answer = enter(&theirs).map(|()| 0).map_err(Failure::from);
        if channel::send(&theirs, &answer, &[]).is_ok() && answer.is_ok() {
            let _ = first::serve(&theirs);
        }
        // SAFETY: ends the child without running anything of the parent's.
        unsafe { libc::_exit(0) }
    }
    drop(theirs);
    let ready = || {
        step("map the user into a user namespace", map_users(first))?;
        channel::send(&ours, &(), &[])?;
        io::Result::Ok(channel::receive::<Answer>(&ours)?.0?)
    };
    if let Err(error) = ready() {
        let _ = kill(first, Signal::SIGKILL);
        let _ = waitpid(first, None);
        return Err(error);
    }
    Ok((ours, first))
}

/// Everyone keeps their own number. Root keeps its rights over other users' files too, if it may map them.
fn map_users(first: Pid) -> io::Result<()> {
    for (file, own) in [("uid_map", geteuid().as_raw()), ("gid_map", getegid().as_raw())] {
        let theirs = format!("/proc/{first}/{file}");
        if geteuid().is_root() && fs::write(&theirs, all_of(file)?).is_ok() {
            continue;
        }
        if file == "gid_map" {
            fs::write(format!("/proc/{first}/setgroups"), "deny")?;
        }
        fs::write(&theirs, format!("{own} {own} 1"))?;
    }
    Ok(())
}

/// A map of each number that our own namespace has to itself.
fn all_of(file: &str) -> io::Result<String> {
    let mut map = String::new();
    for line in fs::read_to_string(format!("/proc/self/{file}"))?.lines() {
        if let [start, _, count] = line.split_whitespace().collect::<Vec<_>>()[..] {
            map += &format!("{start} {start} {count}\n");
        }
    }
    Ok(map)
}

/// Does all that no layout has a say in. Where a machine forbids containment, one of these steps fails.
fn enter(line: &UnixStream) -> io::Result<()> {
    on_parent_death(Signal::SIGKILL)?;
    // A signal to a process group would cross the namespace.
    setsid()?;
    let loopback = step("start the loopback", start_loopback());
    // If the parent died before the kernel was asked to say so, this fails.
    channel::receive::<()>(line)?;
    hide_memory()?;
    mounts::prepare()?;
    loopback
}

fn start_loopback() -> Result<(), Errno> {
    let socket = socket(AddressFamily::Inet, SockType::Datagram, SockFlag::SOCK_CLOEXEC, None)?;
    // SAFETY: the structure is plain data, for which all zeros is valid.
    let mut request: libc::ifreq = unsafe { std::mem::zeroed() };
    request.ifr_name[..2].copy_from_slice(&[b'l' as libc::c_char, b'o' as libc::c_char]);
    request.ifr_ifru.ifru_flags = (libc::IFF_UP | libc::IFF_LOOPBACK | libc::IFF_RUNNING) as libc::c_short;
    // SAFETY: the call reads one such structure.
    Errno::result(unsafe { libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS as _, &raw const request) }).map(drop)
}
