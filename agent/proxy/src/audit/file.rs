//! One log file, which other processes and other users may append to at the same time.

use std::fs::{File, Permissions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::resource::{Resource, getrlimit};
use vetsh_base::files::{make_private_folder, private_file};

use super::chain::{self, Hash};

/// Anyone who can read the log can hold its lock. After this long we write without, which is safe on a local disk.
const LOCK_PATIENCE: Duration = Duration::from_millis(250);
/// How long a pipe may stay full.
const PIPE_PATIENCE_MS: u16 = 2000;
/// What a line takes besides its command.
const LINE_OVERHEAD: usize = 2048;
const PIECE_BYTES: usize = 64 << 10;

pub struct LogFile {
    path: PathBuf,
    file: File,
    may_be_shared: bool,
    /// The last write did without the lock, so the next does not wait for it.
    is_lock_stuck: AtomicBool,
    /// For a pipe, which cannot be read back: the hash of our own last line.
    last_sent: Mutex<Option<Hash>>,
}

impl LogFile {
    pub fn open(path: &Path, may_be_shared: bool) -> io::Result<Self> {
        Ok(LogFile {
            path: path.to_owned(),
            file: open(path, may_be_shared)?,
            may_be_shared,
            is_lock_stuck: AtomicBool::new(false),
            last_sent: Mutex::new(None),
        })
    }

    pub fn reopen(&mut self) -> io::Result<()> {
        self.file = open(&self.path, self.may_be_shared)?;
        Ok(())
    }

    pub fn cannot_write(&self) -> String {
        format!("cannot write the audit log {}", self.path.display())
    }

    /// Finds out what it can of whether a line would be taken, without adding to the log.
    pub fn probe(&self, command_bytes: usize) -> io::Result<()> {
        let metadata = self.file.metadata()?;
        if !metadata.is_file() {
            self.wait_for_room()?;
            // A device such as /dev/full refuses even this.
            return (&self.file).write(&[]).map(drop);
        }
        let room = (command_bytes + LINE_OVERHEAD) as u64;
        let (size_limit, _) = getrlimit(Resource::RLIMIT_FSIZE)?;
        if metadata.len() + room > size_limit {
            return Err(Errno::EFBIG.into());
        }
        reserve(&self.file, metadata.len(), room)
    }

    pub fn append(&self, lines: &[u8]) -> io::Result<()> {
        let is_locked = self.lock();
        let written = self.write_chained(lines, is_locked);
        if is_locked {
            self.file.unlock()?;
        }
        written
    }

    fn lock(&self) -> bool {
        let patience = if self.is_lock_stuck.load(Ordering::Relaxed) { Duration::ZERO } else { LOCK_PATIENCE };
        let start = Instant::now();
        loop {
            match self.file.try_lock() {
                Err(TryLockError::WouldBlock) if start.elapsed() < patience => sleep(Duration::from_millis(1)),
                result => {
                    self.is_lock_stuck.store(result.is_err(), Ordering::Relaxed);
                    return result.is_ok();
                }
            }
        }
    }

    fn write_chained(&self, lines: &[u8], is_locked: bool) -> io::Result<()> {
        let metadata = self.file.metadata()?;
        if !metadata.is_file() {
            let mut last_sent = self.last_sent.lock().unwrap_or_else(PoisonError::into_inner);
            return self.write_linked(lines, &mut last_sent);
        }
        let mut tail = vec![0; metadata.len().min(chain::TAIL_BYTES as u64) as usize];
        let start = metadata.len() - tail.len() as u64;
        // Another user's log may be open for appending only.
        if self.file.read_exact_at(&mut tail, start).is_err() {
            tail.clear();
        }
        // A kill or a full disk can stop a write halfway. That half stays, on a line of its own.
        if tail.last().is_some_and(|last| *last != b'\n') {
            self.write(b"\n")?;
        }
        // Without the lock, another line may come between that one and ours.
        self.write_linked(lines, &mut chain::last_hash(&tail).filter(|_| is_locked))
    }

    /// It writes whole lines, a few at a time, so that the service's large batches need no fresh memory.
    fn write_linked(&self, mut lines: &[u8], prev: &mut Option<Hash>) -> io::Result<()> {
        let mut linked = Vec::with_capacity(lines.len().min(PIECE_BYTES) * 3 / 2);
        while !lines.is_empty() {
            let line_end = lines.iter().skip(PIECE_BYTES).position(|byte| *byte == b'\n');
            let (piece, rest) = lines.split_at(line_end.map_or(lines.len(), |at| PIECE_BYTES + at + 1));
            chain::link(piece, prev, &mut linked);
            self.write(&linked)?;
            linked.clear();
            lines = rest;
        }
        Ok(())
    }

    fn write(&self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            match (&self.file).write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.wait_for_room()?,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn wait_for_room(&self) -> io::Result<()> {
        let mut watched = [PollFd::new(self.file.as_fd(), PollFlags::POLLOUT)];
        if poll(&mut watched, PollTimeout::from(PIPE_PATIENCE_MS))? == 0 {
            return Err(io::Error::other("nothing is reading it"));
        }
        if watched[0].revents().is_some_and(|events| events.contains(PollFlags::POLLERR)) {
            return Err(Errno::EPIPE.into());
        }
        Ok(())
    }
}

fn open(path: &Path, may_be_shared: bool) -> io::Result<File> {
    // Under systemd and Node these are sockets, which cannot be opened by name.
    if path == Path::new("/dev/stdout") {
        return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
    }
    if path == Path::new("/dev/stderr") {
        return Ok(io::stderr().as_fd().try_clone_to_owned()?.into());
    }
    // A FIFO that nobody reads must be an error, and not a wait.
    let existing =
        |can_read| File::options().read(can_read).append(true).custom_flags(nix::libc::O_NONBLOCK).open(path);
    let is_file = match path.metadata() {
        Ok(found) => found.is_file(),
        Err(error) if error.kind() == ErrorKind::NotFound => return create(path, may_be_shared),
        Err(error) => return Err(error),
    };
    match existing(is_file) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => existing(false),
        opened => opened,
    }
}

/// Only its owner can read a new log. Those whom its directory lets write can append to it, if it may be shared.
fn create(path: &Path, may_be_shared: bool) -> io::Result<File> {
    let folder = path.parent().unwrap_or(path);
    make_private_folder(folder)?;
    let file = private_file().read(true).append(true).open(path)?;
    let folder = folder.metadata()?;
    let mut writers = folder.mode() & 0o022;
    if may_be_shared && writers != 0 {
        if writers == 0o020 && fchown(&file, None, Some(folder.gid())).is_err() {
            writers = 0;
        }
        // It fails if another user has just made the file, and then they have done this.
        let _ = file.set_permissions(Permissions::from_mode(0o600 | writers));
    }
    Ok(file)
}

/// Has the disk set room aside past the file's end. A file system that cannot is trusted to have it.
#[cfg(target_os = "linux")]
fn reserve(file: &File, end: u64, room: u64) -> io::Result<()> {
    use nix::fcntl::{FallocateFlags, fallocate};
    match fallocate(file, FallocateFlags::FALLOC_FL_KEEP_SIZE, end as _, room as _) {
        Err(error @ (Errno::ENOSPC | Errno::EDQUOT | Errno::EFBIG | Errno::EROFS)) => Err(error.into()),
        _ => Ok(()),
    }
}

#[cfg(not(target_os = "linux"))]
fn reserve(file: &File, _: u64, _: u64) -> io::Result<()> {
    if nix::sys::statvfs::fstatvfs(file)?.blocks_available() == 0 { Err(Errno::ENOSPC.into()) } else { Ok(()) }
}
