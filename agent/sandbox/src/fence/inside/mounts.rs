//! Turns a [`Layout`] into mounts.

use std::ffi::OsStr;
use std::os::fd::OwnedFd;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::{fs, io};

use nix::errno::Errno;
use nix::mount::{MsFlags, mount};

use super::trees::{NO_DEVICES, NO_LINKS, NO_SETUID, READ_ONLY, attach, copy, is_directory, locate, restrict, step};
use crate::layout::{Home, HomeEntryKind, Layout, STAND_IN, TEMP, View};

const DEVICES: [&str; 6] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty"];
const LINKS: [(&str, &str); 5] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
    ("/dev/ptmx", "pts/ptmx"),
];
const EMPTY_DIRECTORY: &str = "/dev/.empty";
const STAND_IN_FILE: &str = "/dev/.withheld";
const CLOSED: u64 = READ_ONLY | NO_SETUID | NO_DEVICES;

fn mount_new(kind: &str, on: impl AsRef<OsStr>, flags: MsFlags, options: &str) -> Result<(), Errno> {
    mount(Some(kind), on.as_ref(), Some(kind), flags | MsFlags::MS_NOSUID, Some(options))
}

/// Gives the fence a `/proc` that shows only its own processes, and a `/dev` with no disks.
pub fn prepare() -> io::Result<()> {
    let none = None::<&str>;
    step("mount in a user namespace", mount(none, "/", none, MsFlags::MS_REC | MsFlags::MS_PRIVATE, none))?;
    let flags = MsFlags::MS_NODEV | MsFlags::MS_NOEXEC | MsFlags::MS_RDONLY;
    step("mount a new /proc", mount_new("proc", "/proc", flags, ""))?;
    step("mount a new /dev", new_devices())
}

fn new_devices() -> io::Result<()> {
    let mut devices = Vec::new();
    for path in DEVICES {
        devices.extend(locate(path).map(|device| (path, device)));
    }
    mount_new("tmpfs", "/dev", MsFlags::empty(), "mode=755")?;
    for (path, device) in devices {
        fs::File::create(path)?;
        attach(&copy(&device, READ_ONLY)?, &locate(path)?)?;
    }
    for (link, target) in LINKS {
        symlink(target, link)?;
    }
    for directory in ["/dev/pts", "/dev/shm", EMPTY_DIRECTORY] {
        fs::create_dir(directory)?;
    }
    fs::write(STAND_IN_FILE, STAND_IN)?;
    mount_new("devpts", "/dev/pts", MsFlags::empty(), "newinstance,ptmxmode=666,mode=620")?;
    mount_new("tmpfs", "/dev/shm", MsFlags::MS_NODEV, "mode=1777")?;
    Ok(restrict(&locate("/dev")?, READ_ONLY, false)?)
}

/// `None` for what has gone since the layout was made, or is closed to this user anyway.
fn locate_if_there(path: &OsStr) -> io::Result<Option<OwnedFd>> {
    match locate(path) {
        Err(Errno::ENOENT | Errno::ENOTDIR | Errno::EACCES) => Ok(None),
        located => step(format_args!("find {}", path.display()), located).map(Some),
    }
}

/// Gives the places that may be written, for Landlock.
pub fn lay_out(layout: &Layout) -> io::Result<Vec<OwnedFd>> {
    // These are copied while they can still be written.
    let devices = copy(&locate("/dev")?, 0)?;
    let mut writable = Vec::new();
    for it in layout.mounts.iter().filter(|it| it.view.is_writable()) {
        let links = if it.view == View::WritableWithoutLinks { NO_LINKS } else { 0 };
        let copied = locate_if_there(&it.path)?.map(|place| copy(&place, NO_SETUID | NO_DEVICES | links));
        writable.push(step(format_args!("copy {}", it.path.display()), copied.transpose())?);
    }
    step("make the files read-only", restrict(&locate("/")?, CLOSED, true))?;
    let null = locate("/dev/null")?;
    attach(&devices, &locate("/dev")?)?;

    let (empty, stand_in) = (locate(EMPTY_DIRECTORY)?, locate(STAND_IN_FILE)?);
    // A mount point cannot be renamed by any path. These are covered below, so that files can still be moved past them.
    for path in &layout.pinned {
        let Some(place) = locate_if_there(path)? else { continue };
        let cover = if is_directory(&place) { &empty } else { &stand_in };
        cover_unless_gone(path, copy(cover, 0), &place)?;
    }
    let (mut copies, mut granted) = (writable.into_iter(), vec![devices]);
    for it in &layout.mounts {
        let own_copy = if it.view.is_writable() { copies.next().flatten() } else { None };
        let Some(place) = locate_if_there(&it.path)? else { continue };
        let tree = match it.view {
            View::Writable | View::WritableWithoutLinks => own_copy.ok_or(Errno::ENOENT),
            View::ReadOnly => copy(&place, CLOSED),
            View::Hidden | View::Unreadable if is_directory(&place) => copy(&empty, 0),
            View::Hidden => copy(&stand_in, 0),
            View::Unreadable => copy(&null, 0),
        };
        let tree = cover_unless_gone(&it.path, tree, &place)?;
        granted.extend(tree.filter(|_| it.view.is_writable()));
    }
    if let Some(home) = &layout.home {
        step("hide the home directory's hidden entries", replace_home(home))?;
    }
    fs::create_dir(TEMP)?;
    for (name, content) in &layout.temp_files {
        fs::write(Path::new(TEMP).join(name), content)?;
    }
    Ok(granted)
}

fn cover_unless_gone(path: &OsStr, tree: Result<OwnedFd, Errno>, place: &OwnedFd) -> io::Result<Option<OwnedFd>> {
    match tree.and_then(|tree| attach(&tree, place).map(|()| tree)) {
        Err(Errno::ENOENT) => Ok(None),
        attached => step(format_args!("mount on {}", path.display()), attached).map(Some),
    }
}

/// A program takes a missing file of settings better than one that it cannot read, and a login that is saved later
/// stays out of sight too.
fn replace_home(home: &Home) -> io::Result<()> {
    let top = Path::new(&home.path);
    let mut sources = Vec::new();
    for entry in &home.entries {
        sources.push(match &entry.kind {
            HomeEntryKind::Same => locate_if_there(top.join(&entry.path).as_os_str())?,
            HomeEntryKind::Copy { of, .. } => locate_if_there(of)?,
            HomeEntryKind::Link(_) => None,
        });
    }
    mount_new("tmpfs", top, MsFlags::MS_NODEV, "mode=755")?;
    for (entry, source) in home.entries.iter().zip(sources) {
        let path = top.join(&entry.path);
        if let Some(parent) = path.parent().filter(|parent| *parent != top) {
            fs::create_dir_all(parent)?;
        }
        match (&entry.kind, source) {
            (HomeEntryKind::Link(target), _) => symlink(target, &path)?,
            (_, None) => {}
            (kind, Some(source)) => {
                if is_directory(&source) {
                    fs::create_dir(&path)?;
                } else {
                    fs::File::create(&path)?;
                }
                let restrictions =
                    if matches!(kind, HomeEntryKind::Copy { is_read_only: true, .. }) { CLOSED } else { 0 };
                cover_unless_gone(path.as_os_str(), copy(&source, restrictions), &locate(&path)?)?;
            }
        }
    }
    Ok(restrict(&locate(top)?, READ_ONLY, false)?)
}
