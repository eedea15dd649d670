//! Starts one program, confined if it is a read, and waits for it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use vetsh_policy::internal::{Launch, Profile, names_variable, variables};

use super::Script;
use super::descriptors::Descriptors;
use super::shell::{Exit, Flow, Shell};
use crate::files::{self, SYSTEM_PATH};
use crate::sys::{Child, Program};
use crate::{mask, text};

const NOT_FOUND: u8 = 127;
const NOT_RUNNABLE: u8 = 126;

pub fn system_folders() -> Vec<PathBuf> {
    std::env::split_paths(SYSTEM_PATH).collect()
}

impl Shell<'_, '_> {
    /// Runs the first of `launch.args`, looked for in `folders`.
    pub fn program(&self, launch: &Launch, folders: &[PathBuf], descriptors: Descriptors) -> Flow {
        let Some(name) = launch.args.first() else { return Ok(0) };
        let in_folders = || {
            let any_file = || folders.iter().map(|folder| folder.join(name)).find(|file| file.is_file());
            files::programs(folders, name).next().or_else(any_file)
        };
        let Some(file) = (if files::has_slash(name) { Some(Path::new(&self.cwd).join(name)) } else { in_folders() })
        else {
            descriptors.complain(format!("{}: command not found", name.display()));
            return Ok(NOT_FOUND);
        };
        let job = self.run.job;
        let confinement =
            job.sandbox.confine(&launch.profile).map_err(|error| self.fail("set up the sandbox", &error))?;
        let mut variables = self.run.environment.of(&launch.profile);
        variables.insert("PWD".into(), self.cwd.clone().into());
        variables.extend(self.exported.clone());
        variables.extend(launch.env.iter().map(|(name, value)| (name.clone(), value.into())));
        let temp = confinement.as_ref().and_then(|confinement| confinement.temp.as_ref());
        variables.extend(temp.map(|temp| ("TMPDIR".into(), temp.into())));
        let assignment =
            |(name, value): (&String, &OsString)| [name.as_ref(), "=".as_ref(), &**value].into_iter().collect();
        let program = Program {
            file: &file,
            args: &launch.args,
            env: &variables.iter().map(assignment).collect::<Vec<_>>(),
            cwd: &self.cwd,
            descriptors: descriptors.raw(),
            is_detached: job.destination.is_captured(),
            cage: confinement.as_ref().map(|confinement| &confinement.cage),
        };
        let child = match self.run.is_stopped.read().unwrap_or_else(PoisonError::into_inner) {
            is_stopped if *is_stopped => return Err(Exit(1)),
            _held => start(&program),
        };
        let child = match child {
            Ok(child) => child,
            Err(error) => {
                descriptors.complain(format!("{}: {}", name.display(), text::cause(&error)));
                return Ok(if error.kind() == ErrorKind::NotFound { NOT_FOUND } else { NOT_RUNNABLE });
            }
        };
        // The ends of its pipes close when the program closes them.
        drop(descriptors);
        let status = child.wait().map_err(|error| self.fail("wait for a program", &error))?;
        if launch.profile.is_more_than_read {
            job.sandbox.forget_files();
        }
        Ok(status)
    }

    /// Runs a command that a person approved and that has no plan.
    pub fn unplanned(&self, text: &str, parameters: &[OsString], descriptors: Descriptors) -> Flow {
        let job = self.run.job;
        let (needed, mut inherited) = (variables(&job.config.policy, text), Vec::new());
        // The person saw these names. Left empty, `rm -r "$DIR/"` would mean something else.
        for name in mentioned(text).filter(|name| self.run.environment.is_inherited(name)) {
            if !mask::looks_secret(name) {
                inherited.push(name.to_owned());
            } else if !needed.iter().chain(&job.config.settings.env).any(|pattern| names_variable(pattern, name)) {
                descriptors.complain(format!("${name} is withheld; list it under `env` in the policy to pass it on"));
            }
        }
        self.bash(&Script { text, parameters, inherited, assigned: Vec::new() }, descriptors)
    }

    pub fn bash(&self, script: &Script, descriptors: Descriptors) -> Flow {
        let job = self.run.job;
        let args = ["bash", "--noprofile", "--norc", "-c", "--", script.text].map(OsString::from);
        let env = [variables(&job.config.policy, script.text), script.inherited.clone()].concat();
        let launch = Launch {
            args: args.into_iter().chain(script.parameters.iter().cloned()).collect(),
            env: script.assigned.clone(),
            profile: Profile { is_more_than_read: true, env, ..Profile::default() },
        };
        self.program(&launch, &[job.disk.path.clone(), system_folders()].concat(), descriptors)
    }
}

/// As in a shell, a file with no `#!` line is a shell script.
fn start(program: &Program) -> io::Result<Child> {
    match program.start() {
        Err(error) if error.raw_os_error() == Some(libc::ENOEXEC) => {
            let args = [&["sh".into(), program.file.into()], &program.args[1..]].concat();
            Program { file: Path::new("/bin/sh"), args: &args, ..*program }.start()
        }
        started => started,
    }
}

/// The names that follow a `$`, but for those by which bash would run a file first.
pub fn mentioned(command: &str) -> impl Iterator<Item = &str> {
    let name = |after: &'_ str| after.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(after.len());
    let starts = command.split('$').skip(1).map(|after| after.trim_start_matches(['{', '#', '(']));
    let names: BTreeSet<_> = starts.map(|after| &after[..name(after)]).collect();
    names.into_iter().filter(|name| !name.starts_with("BASH") && !["ENV", "SHELLOPTS"].contains(name))
}
