//! A project with a workspace, for tests of containment. They need unprivileged user namespaces.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Ran, Scratch, VETSH, output};

pub const NOBODY: u32 = 65534;

/// `~/work` is a repository with one commit, which holds `src/main.txt`.
pub struct Project {
    pub scratch: Scratch,
    /// Who runs its commands, if not the user of the tests.
    user: Option<u32>,
    pub vetsh: PathBuf,
}

impl std::ops::Deref for Project {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.scratch
    }
}

impl Project {
    pub fn new(policy: &str) -> Self {
        Project::of(None, policy)
    }

    /// Only root can name a user.
    pub fn of(user: Option<u32>, policy: &str) -> Self {
        // A policy that lets stages write /tmp should not have the home directory in it.
        let scratch = Scratch::in_directory("/var/tmp");
        // The build may be where that user cannot go.
        let vetsh = if user.is_some() { scratch.install() } else { PathBuf::from(VETSH) };
        if !policy.is_empty() {
            scratch.write("../.config/vetsh/policy.yaml", policy);
        }
        scratch.write("../.gitconfig", "[user]\nname = A\nemail = a@example.invalid\n[init]\ndefaultBranch = main\n");
        scratch.write("src/main.txt", "first\n");
        let project = Project { scratch, user, vetsh };
        project.hand_over();
        project.set_up("git init -q && git add . && git commit -qm first");
        project
    }

    /// Gives the project's user what the test has written.
    pub fn hand_over(&self) {
        if let Some(user) = self.user {
            output(Command::new("chown").args(["-Rh", &format!("{user}:{user}")]).arg(&self.home)).assert(0, "");
        }
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = self.scratch.command(program);
        command.env("PATH", format!("{0}/work/.venv/bin:{0}/bin:/usr/bin:/bin", self.home.display()));
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    /// Runs the test's own commands, with no vetsh.
    pub fn shell(&self, script: &str) -> Ran {
        output(self.command("/bin/sh").args(["-c", script]))
    }

    #[track_caller]
    pub fn set_up(&self, script: &str) -> String {
        self.shell(script).assert(0, "").out.clone()
    }

    pub fn vetsh(&self, args: &[&str]) -> Command {
        let mut command = self.command(&self.vetsh);
        command.args(args);
        command
    }

    pub fn call(&self, args: &[&str]) -> Ran {
        output(&mut self.vetsh(args))
    }

    pub fn run(&self, command: &str) -> Ran {
        self.call(&["-c", command])
    }

    /// `allow`, `contained`, `person` or `deny`.
    pub fn fate(&self, command: &str) -> String {
        let verdict = self.call(&["check", "--json", command]).json();
        match verdict["decision"].as_str().unwrap() {
            "ask" if verdict["contained"] == true => "contained".into(),
            "ask" => "person".into(),
            decision => decision.into(),
        }
    }

    pub fn names(&self, directory: impl AsRef<Path>) -> Vec<String> {
        let entries = fs::read_dir(self.work.join(directory)).into_iter().flatten();
        let mut names: Vec<_> = entries.map(|it| it.unwrap().file_name().to_string_lossy().into_owned()).collect();
        names.sort();
        names
    }

    /// The processes whose command line holds this.
    pub fn processes(&self, mark: &str) -> Vec<i32> {
        let has_mark = |id: &i32| fs::read_to_string(format!("/proc/{id}/cmdline")).is_ok_and(|it| it.contains(mark));
        self.names("/proc").iter().filter_map(|name| name.parse().ok()).filter(has_mark).collect()
    }
}

/// A port of the loopback on which nothing listens.
pub fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}
