//! Which layers of the sandbox a machine has.

/// What this kernel offers.
#[derive(Clone, Copy)]
pub struct Support {
    pub no_new_privileges: bool,
    /// The latest version of its ABI that the kernel honours in full, or 0.
    pub landlock: u32,
    pub seccomp: bool,
}

impl Support {
    /// What keeps the sandbox from being whole. Any version of Landlock will do, as seccomp makes up for an old one.
    pub fn lack(self) -> Option<&'static str> {
        match (self.landlock > 0, self.seccomp) {
            (true, true) => None,
            (false, true) => Some("Landlock is not available"),
            (true, false) => Some("seccomp is not available"),
            (false, false) => Some("neither Landlock nor seccomp is available"),
        }
    }

    /// What is missing for a fence, besides namespaces. With Landlock's first version no file could be moved.
    pub fn lack_for_containment(self) -> Option<&'static str> {
        self.lack().or((self.landlock < 2).then_some("Landlock is older than that of Linux 5.19"))
    }

    /// Whether Landlock can keep a sandbox from the Unix sockets outside it that have a path.
    pub fn landlock_governs_unix_sockets(self) -> bool {
        self.landlock >= 9
    }

    pub(crate) fn landlock_governs_truncation(self) -> bool {
        self.landlock >= 3
    }

    pub fn landlock_governs_ports(self) -> bool {
        self.landlock >= 4
    }

    /// Whether Landlock can keep signals and abstract Unix sockets inside a sandbox.
    pub fn landlock_has_scopes(self) -> bool {
        self.landlock >= 6
    }
}
