//! The files of a work tree, reached one name at a time so that no symbolic link is ever followed.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::path::Path;

use anyhow::Context;
use nix::errno::Errno;
use nix::fcntl::{AtFlags, OFlag, open, openat, readlinkat, renameat};
use nix::libc;
use nix::sys::stat::{FchmodatFlags, FileStat, Mode, fchmod, fchmodat, fstat, fstatat, mkdirat};
use nix::unistd::{UnlinkatFlags, linkat, symlinkat, unlinkat};

pub const SECOND: i64 = 1_000_000_000;
const READ: OFlag = OFlag::O_NOFOLLOW.union(OFlag::O_NONBLOCK).union(OFlag::O_NOCTTY).union(OFlag::O_CLOEXEC);
const FOLDER: OFlag = READ.union(OFlag::O_DIRECTORY);
/// What a file is called until it is whole.
const DRAFT: &str = ".vetsh-undo-draft";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Link,
    Folder,
    Special,
}

/// What tells, without reading a file, that it has not changed. A program cannot set `changed` back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stat {
    pub kind: Kind,
    /// Without the set-ID bits, which a restored file must not get from a contained program.
    pub mode: u16,
    pub size: u64,
    pub inode: u64,
    /// In nanoseconds, as is `modified`.
    pub changed: i64,
    pub modified: i64,
}

impl From<FileStat> for Stat {
    #[allow(clippy::unnecessary_cast, reason = "the types differ between systems")]
    fn from(stat: FileStat) -> Stat {
        let kind = match stat.st_mode & libc::S_IFMT {
            libc::S_IFREG => Kind::File,
            libc::S_IFLNK => Kind::Link,
            libc::S_IFDIR => Kind::Folder,
            _ => Kind::Special,
        };
        let kept_bits = if kind == Kind::Folder { 0o3777 } else { 0o777 };
        Stat {
            kind,
            mode: (stat.st_mode & kept_bits) as u16,
            size: stat.st_size as u64,
            inode: stat.st_ino as u64,
            changed: (stat.st_ctime as i64).wrapping_mul(SECOND).wrapping_add(stat.st_ctime_nsec as i64),
            modified: (stat.st_mtime as i64).wrapping_mul(SECOND).wrapping_add(stat.st_mtime_nsec as i64),
        }
    }
}

/// The folder and the last name of a path. The top folder is the empty path.
pub fn split(path: &[u8]) -> (&[u8], &[u8]) {
    match path.iter().rposition(|byte| *byte == b'/') {
        Some(slash) => (&path[..slash], &path[slash + 1..]),
        None => (&[], path),
    }
}

/// The folders above a path, the nearest first, without the top.
pub fn ancestors(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    (0..path.len()).rev().filter(|at| path[*at] == b'/').map(|slash| &path[..slash])
}

pub fn shown(path: &[u8]) -> String {
    vetsh_base::text::one_line(&String::from_utf8_lossy(path))
}

/// A planted index can hold any name, so each is checked where it is used.
pub fn is_plain_name(name: &[u8]) -> bool {
    !matches!(name, b"" | b"." | b"..") && !name.eq_ignore_ascii_case(b".git")
}

pub struct Tree {
    top: OwnedFd,
    /// The folder that was used last, since paths come in order.
    last: Option<(Vec<u8>, OwnedFd)>,
}

impl Tree {
    pub fn open(top: &Path) -> anyhow::Result<Tree> {
        let opened = open(top, FOLDER, Mode::empty()).with_context(|| format!("cannot open {}", top.display()))?;
        Ok(Tree { top: opened, last: None })
    }

    /// The open folder that holds `path`, and the name in it.
    fn locate<'p>(&mut self, path: &'p [u8]) -> nix::Result<(BorrowedFd<'_>, &'p [u8])> {
        let (folder, name) = split(path);
        if !is_plain_name(name) || path.starts_with(b"/") {
            return Err(Errno::ENOENT);
        }
        if self.last.as_ref().is_none_or(|(last, _)| last != folder) {
            self.last = self.descend(folder)?.map(|opened| (folder.to_vec(), opened));
        }
        Ok((self.last.as_ref().map_or(self.top.as_fd(), |(_, opened)| opened.as_fd()), name))
    }

    /// `None` for the top.
    fn descend(&self, folder: &[u8]) -> nix::Result<Option<OwnedFd>> {
        let mut opened = None;
        if !folder.is_empty() {
            for name in folder.split(|byte| *byte == b'/') {
                if !is_plain_name(name) {
                    return Err(Errno::ENOENT);
                }
                opened = Some(openat(opened.as_ref().unwrap_or(&self.top), name, FOLDER, Mode::empty())?);
            }
        }
        Ok(opened)
    }

    /// `None` if nothing is there, or if the way to it is not all folders.
    pub fn stat(&mut self, path: &[u8]) -> io::Result<Option<Stat>> {
        match self.locate(path).and_then(|(folder, name)| fstatat(folder, name, AtFlags::AT_SYMLINK_NOFOLLOW)) {
            Ok(stat) => Ok(Some(stat.into())),
            Err(Errno::ENOENT | Errno::ENOTDIR | Errno::ELOOP) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    pub fn open_file(&mut self, path: &[u8]) -> io::Result<(File, Stat)> {
        let (folder, name) = self.locate(path)?;
        let file = openat(folder, name, READ, Mode::empty())?;
        let stat = Stat::from(fstat(&file)?);
        if stat.kind != Kind::File {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok((file.into(), stat))
    }

    pub fn read_link(&mut self, path: &[u8]) -> io::Result<Vec<u8>> {
        let (folder, name) = self.locate(path)?;
        Ok(readlinkat(folder, name)?.into_vec())
    }

    pub fn remove_file(&mut self, path: &[u8]) -> io::Result<()> {
        let (folder, name) = self.locate(path)?;
        Ok(unlinkat(folder, name, UnlinkatFlags::NoRemoveDir)?)
    }

    pub fn remove_empty_folder(&mut self, path: &[u8]) -> io::Result<()> {
        let (folder, name) = self.locate(path)?;
        Ok(unlinkat(folder, name, UnlinkatFlags::RemoveDir)?)
    }

    /// It is for its owner alone until its mode is set.
    pub fn make_folder(&mut self, path: &[u8]) -> io::Result<()> {
        let (folder, name) = self.locate(path)?;
        Ok(mkdirat(folder, name, Mode::S_IRWXU)?)
    }

    pub fn set_folder_mode(&mut self, path: &[u8], mode: u16) -> io::Result<()> {
        let (folder, name) = self.locate(path)?;
        match openat(folder, name, FOLDER, Mode::empty()) {
            Err(Errno::EACCES) => Ok(fchmodat(folder, name, bits(mode), FchmodatFlags::NoFollowSymlink)?),
            opened => Ok(fchmod(opened?, bits(mode))?),
        }
    }

    /// Writes a new file, never the old one, which could be a hard link to a file elsewhere.
    pub fn put_file(
        &mut self,
        path: &[u8],
        mode: u16,
        replaces: Option<Stat>,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        self.put(path, replaces, |folder| {
            let flags = OFlag::O_WRONLY | OFlag::O_CREAT | OFlag::O_EXCL | OFlag::O_CLOEXEC;
            let mut file = File::from(openat(folder, DRAFT, flags, bits(0o600))?);
            write(&mut file)?;
            Ok(fchmod(&file, bits(mode))?)
        })
    }

    pub fn put_link(&mut self, path: &[u8], target: &[u8], replaces: Option<Stat>) -> io::Result<()> {
        self.put(path, replaces, |folder| Ok(symlinkat(target, folder, DRAFT)?))
    }

    fn put(
        &mut self,
        path: &[u8],
        replaces: Option<Stat>,
        draft: impl FnOnce(BorrowedFd) -> io::Result<()>,
    ) -> io::Result<()> {
        let (folder, name) = self.locate(path)?;
        let discard = || unlinkat(folder, DRAFT, UnlinkatFlags::NoRemoveDir);
        // An undo that was killed may have left one.
        let _ = discard();
        let result = draft(folder).and_then(|()| {
            // Unlike renaming, linking never takes another file's place. Not every file system can do it.
            if replaces.is_none() && linkat(folder, DRAFT, folder, name, AtFlags::empty()).is_ok() {
                return Ok(());
            }
            if let Ok(found) = fstatat(folder, name, AtFlags::AT_SYMLINK_NOFOLLOW) {
                ensure_saved(found.into(), replaces)?;
            }
            Ok(renameat(folder, DRAFT, folder, name)?)
        });
        let _ = discard();
        result
    }
}

/// Fails unless what was `found` is what was `saved`, and so may be destroyed.
pub fn ensure_saved(found: Stat, saved: Option<Stat>) -> io::Result<()> {
    // `changed` is left out, since removing one hard link moves it for the others.
    if saved.is_some_and(|saved| Stat { changed: found.changed, ..saved } == found) {
        return Ok(());
    }
    Err(io::Error::other("what is there now is not saved"))
}

fn bits(mode: u16) -> Mode {
    Mode::from_bits_truncate(libc::mode_t::from(mode))
}
