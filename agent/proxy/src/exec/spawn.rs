//! Starts one program, confined if it is a read, and waits for it.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use vetsh_base::text;
use vetsh_policy::internal::{Confinement, Launch};
use vetsh_sandbox::{Child, Program, Status};

use super::descriptors::Descriptors;
use super::environment::path_variable;
use super::shell::{Exit, Flow, Shell};
use crate::files::{self, SYSTEM_PATH};

const NOT_FOUND: u8 = 127;
const NOT_RUNNABLE: u8 = 126;

type Settings = Vec<(String, OsString)>;

pub fn system_directories() -> Vec<PathBuf> {
    std::env::split_paths(SYSTEM_PATH).collect()
}

impl Shell<'_, '_> {
    /// Runs the first of `launch.args`, looked for in `directories`.
    pub fn program(&self, launch: &Launch, directories: &[PathBuf], descriptors: Descriptors) -> Flow {
        let Some(name) = launch.args.first() else { return Ok(0) };
        let Some(file) = self.find(name, directories) else {
            descriptors.complain(format!("{}: command not found", name.display()));
            return Ok(NOT_FOUND);
        };
        if matches!(launch.profile.confinement, Confinement::Contained | Confinement::Git) {
            return self.contained(launch, &file, descriptors);
        }
        let job = self.run.job;
        let mut profile = launch.profile.clone();
        profile.withheld.extend(self.closed_to_read(&launch.profile, &launch.args));
        for store in launch.profile.repositories.iter().filter_map(|folder| files::git::lfs_store(Path::new(folder))) {
            profile.caches.push(store.to_string_lossy().into_owned());
        }
        let confined = job.sandbox.confine(&profile).map_err(|error| self.fail("set up the sandbox", &error))?;
        let temp = confined.as_ref().and_then(|confined| Some(("TMPDIR".to_owned(), confined.temp.as_ref()?.into())));
        let program = Program {
            file: &file,
            args: &launch.args,
            env: &self.assignments(launch, Vec::new(), Vec::from_iter(temp)),
            cwd: &self.cwd,
            descriptors: descriptors.borrowed(),
            is_detached: job.destination.is_captured(),
            confined: confined.as_ref(),
        };
        let child = match start(&program, |program| self.run.start(program)).ok_or(Exit(1))? {
            Ok(child) => child,
            Err(error) => return Ok(not_started(name, &error, &descriptors)),
        };
        // The ends of its pipes close when the program closes them.
        drop(descriptors);
        let status = self.wait(child, launch).map_err(|error| self.fail("wait for a program", &error))?;
        if confined.is_some() {
            self.run.withheld().add_read(name, &launch.profile, status.code());
        }
        if let Status::Killed(signal) = status
            && self.has_piped_output
        {
            self.run.failures().add_kill(name, signal);
        }
        if launch.profile.confinement == Confinement::None {
            job.sandbox.forget_files();
        }
        Ok(status.code())
    }

    /// As in bash, a file that cannot be run is found if no other is, so that the error says why.
    fn find(&self, name: &OsStr, directories: &[PathBuf]) -> Option<PathBuf> {
        if files::has_slash(name) {
            return Some(Path::new(&self.cwd).join(name));
        }
        if let Some(program) = files::programs(directories, name).next() {
            return Some(program);
        }
        directories.iter().map(|directory| directory.join(name)).find(|file| file.is_file())
    }

    /// The program's environment, each variable as `NAME=value`. The command itself can change the `defaults`.
    pub fn assignments(&self, launch: &Launch, defaults: Settings, fixed: Settings) -> Vec<OsString> {
        let mut variables = self.run.environment.of(&launch.profile);
        if self.run.job.containment.is_some() {
            variables.insert("PATH".into(), path_variable(&self.path_for(&launch.profile)));
        }
        variables.extend(defaults);
        variables.insert("PWD".into(), self.cwd.clone().into());
        variables.extend(self.exported.clone());
        for (name, value) in &launch.env {
            variables.insert(name.clone(), value.into());
        }
        variables.extend(fixed);
        let mut assignments = Vec::new();
        for (name, value) in variables {
            let mut assignment = OsString::from(name + "=");
            assignment.push(value);
            assignments.push(assignment);
        }
        assignments
    }

    fn wait(&self, child: Child, launch: &Launch) -> io::Result<Status> {
        let is_filter = self.has_piped_input && !self.feeds_writer && launch.profile.confinement == Confinement::Read;
        if !is_filter {
            return child.wait();
        }
        let id = child.id();
        self.run.add_filter(id, &launch.args);
        let status = child.wait();
        self.run.remove_filter(id);
        status
    }
}

/// `None` if the command has been stopped. As in a shell, a file with no `#!` line is a shell script.
pub fn start<C>(program: &Program, start: impl Fn(&Program) -> Option<io::Result<C>>) -> Option<io::Result<C>> {
    match start(program)? {
        Err(error) if error.raw_os_error() == Some(nix::libc::ENOEXEC) => {
            let args = [&["sh".into(), program.file.into()], &program.args[1..]].concat();
            start(&Program { file: Path::new("/bin/sh"), args: &args, ..*program })
        }
        started => Some(started),
    }
}

/// Says why, and gives the exit code.
pub fn not_started(name: &OsStr, error: &io::Error, descriptors: &Descriptors) -> u8 {
    descriptors.complain(format!("{}: {}", name.display(), text::cause(error)));
    if error.kind() == ErrorKind::NotFound { NOT_FOUND } else { NOT_RUNNABLE }
}
