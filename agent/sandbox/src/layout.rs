//! What a fence shows of the file system, as plain data.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

/// What a stage reads in the place of a protected file. Most formats take it for a comment.
pub const STAND_IN: &str = "# vetsh withholds this file; `workspace.read` in the policy can let it in.\n";

/// A fence's private TMPDIR. It is in memory, so it goes with the fence however that ends.
pub const TEMP: &str = "/dev/shm/tmp";

/// Whatever it does not name is there, and read-only. Each path is absolute, and leads through no link.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Layout {
    /// In the order in which they apply, so a directory comes before what is in it.
    pub mounts: Vec<Mount>,
    /// These cannot be renamed or removed. Each lies in a writable directory, and comes before those above it.
    pub pinned: Vec<OsString>,
    pub home: Option<Home>,
    /// The names and contents of the files that [`TEMP`] starts with.
    pub temp_files: Vec<(String, Vec<u8>)>,
    /// If there are any, only these files, and those in these directories, can be run.
    pub programs: Vec<OsString>,
    /// The data that each process may hold.
    pub memory_bytes: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mount {
    pub path: OsString,
    pub view: View,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    Writable,
    /// The same, but that no symbolic link there is followed.
    WritableWithoutLinks,
    ReadOnly,
    /// A directory is empty, and a file holds [`STAND_IN`].
    Hidden,
    /// The same, but that a file cannot be opened.
    Unreadable,
}

impl View {
    pub fn is_writable(self) -> bool {
        matches!(self, View::Writable | View::WritableWithoutLinks)
    }
}

/// A home directory that holds only these entries.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Home {
    pub path: OsString,
    pub entries: Vec<HomeEntry>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HomeEntry {
    /// From the home directory.
    pub path: OsString,
    pub kind: HomeEntryKind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum HomeEntryKind {
    /// It is as the mounts have left it.
    Same,
    /// This real path shows there.
    Copy {
        of: OsString,
        is_read_only: bool,
    },
    Link(OsString),
}
