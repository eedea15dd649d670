//! Starts a stage, or opens a redirect's file, in one of the workspace's fences.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use nix::fcntl::{OFlag, open};
use nix::sys::stat::Mode;
use vetsh_policy::internal::{Access, Confinement, Launch, Profile, Vetted};
use vetsh_sandbox::{Program, Status};

use super::descriptors::Descriptors;
use super::failures::KILLED_BY_SIGPIPE;
use super::job::Work;
use super::shell::{Exit, Flow, Shell};
use super::spawn::{not_started, start};
use crate::workspace::Containment;

impl Shell<'_, '_> {
    fn containment(&self) -> io::Result<&Containment<'_>> {
        self.run.job.containment.ok_or_else(|| io::Error::other("there is no workspace"))
    }

    /// Comes first, so that nothing has run if the checkpoint cannot be saved.
    pub fn prepare(&self, vetted: &Vetted) -> Result<(), Exit> {
        if !vetted.has_contained_part() {
            return Ok(());
        }
        self.containment().and_then(Containment::prepare).map_err(|error| self.fail("prepare the workspace", &error))
    }

    /// Where a program is looked for, and looks for others. A stage may have planted one in the workspace.
    pub fn path_for(&self, profile: &Profile) -> Vec<PathBuf> {
        let is_open = profile.runs_workspace_code || profile.confinement == Confinement::Contained;
        match self.run.job.containment.filter(|_| !is_open) {
            Some(containment) => containment.trusted_path(),
            None => self.run.job.disk.path.clone(),
        }
    }

    /// What it names has been vetted under that name, and stays open to it.
    pub fn closed_to_read(&self, profile: &Profile, named: &[OsString]) -> Vec<PathBuf> {
        let containment = self.run.job.containment.filter(|_| profile.confinement == Confinement::Read);
        let mut closed = containment.map(|containment| containment.closed_to_read(profile)).unwrap_or_default();
        if !closed.is_empty() {
            let named: Vec<_> = named.iter().map(|name| Path::new(&self.cwd).join(name)).collect();
            closed.retain(|path| !named.iter().any(|name| name.starts_with(path)));
        }
        closed
    }

    pub fn open(&self, path: &str, access: Access, rights: Confinement) -> io::Result<File> {
        let file = Path::new(&self.cwd).join(path);
        let flags = match access {
            Access::Read => OFlag::O_RDONLY,
            Access::ReadWrite => OFlag::O_RDWR | OFlag::O_CREAT,
            Access::Truncate => OFlag::O_WRONLY | OFlag::O_CREAT | OFlag::O_TRUNC,
            Access::Append => OFlag::O_WRONLY | OFlag::O_CREAT | OFlag::O_APPEND,
        };
        // Through a descriptor from outside, a contained stage could reach the file past the fence's mounts.
        let may_reach_fence = matches!(self.run.job.work, Work::Command(vetted, _) if vetted.has_contained_part());
        if rights == Confinement::Contained || rights == Confinement::Read && may_reach_fence {
            return self.containment()?.shared()?.fence.open_file(&file, flags);
        }
        if rights == Confinement::Read && access == Access::Read && path != "/dev/null" {
            let withheld = self.closed_to_read(&Profile::default(), &[path.into()]);
            return self.run.job.sandbox.open_as_read(&file, &Profile { withheld, ..Profile::default() });
        }
        Ok(open(&file, flags | OFlag::O_CLOEXEC, Mode::from_bits_retain(0o666))?.into())
    }

    pub fn contained(&self, launch: &Launch, file: &Path, mut descriptors: Descriptors) -> Flow {
        let (name, is_git) = (&launch.args[0], launch.profile.confinement == Confinement::Git);
        let unfenced = |error| self.fail("set up the workspace's sandbox", &error);
        let containment = self.containment().map_err(unfenced)?;
        // A process that stays behind could read what a person types later.
        descriptors.drop_terminals().map_err(unfenced)?;
        let folder = launch.profile.repositories.first().unwrap_or(&self.cwd);
        let place = if is_git { containment.place_for_git(file, Path::new(folder)) } else { containment.place() };
        let place = place.map_err(unfenced)?;
        let (defaults, fixed) = if is_git { (Vec::new(), place.variables) } else { (place.variables, Vec::new()) };
        // Git's stage follows no link in the workspace.
        let real_cwd = is_git.then(|| Path::new(&self.cwd).canonicalize().ok()?.into_os_string().into_string().ok());
        let cwd = real_cwd.flatten().unwrap_or_else(|| self.cwd.clone());
        let program = Program {
            file,
            args: &launch.args,
            env: &self.assignments(launch, defaults, fixed),
            cwd: &cwd,
            descriptors: descriptors.borrowed(),
            is_detached: true,
            confined: None,
        };
        let started = start(&program, |program| self.run.start_in(&place.keeper.fence, program)).ok_or(Exit(1))?;
        let status = match started {
            Ok(child) => {
                drop(descriptors);
                child.wait()
            }
            Err(error) => Status::Exited(not_started(name, &error, &descriptors)),
        };
        if let Status::Killed(signal) = status
            && self.has_piped_output
        {
            self.run.failures().add_kill(name, signal);
        }
        containment.after_stage(&name.to_string_lossy(), !matches!(status.code(), 0 | KILLED_BY_SIGPIPE));
        self.run.job.sandbox.forget_files();
        Ok(status.code())
    }
}
