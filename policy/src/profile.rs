//! What a program needs from the machine in order to run.

use std::path::PathBuf;

use crate::args::Invocation;
use crate::spec::{About, Concern, Effect, Name, Needs, Role, Spec};

/// Which sandbox fits a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Confinement {
    /// It only reads, so it runs with no more access than its spec names.
    #[default]
    Read,
    /// It runs in the workspace's sandbox.
    Contained,
    /// It is git, and runs in a sandbox of its own, where the repository can be written.
    Git,
    /// It may do more than read, and was allowed or approved to.
    None,
}

/// What a program, and all that it launches, needs in order to run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    /// Which sandbox fits it.
    pub confinement: Confinement,
    /// The access that its reads need.
    pub needs: Needs,
    /// The variables that it is given. A final `*` matches any ending.
    pub env: Vec<String>,
    /// The protected paths that it logs in with.
    pub keys: Vec<String>,
    /// The folders that it writes even so.
    pub caches: Vec<String>,
    /// The protected files in the trees that it reads, which it must not be able to open.
    pub withheld: Vec<PathBuf>,
    /// The folders from which it looks for a Git repository.
    pub repositories: Vec<String>,
    /// The secret-looking field that it picks out, for which all of its output must be masked.
    pub picked_secret: Option<String>,
    /// It is asked for its version, which depends on the variables that choose a toolchain.
    pub needs_toolchain: bool,
    /// It is meant to run the workspace's code, so it gets the entries of PATH that lie there.
    pub runs_workspace_code: bool,
    /// The variables, each with its value, that keep it to reading.
    pub settings: Vec<(String, String)>,
    /// The flag that keeps a database's session read-only, and how many arguments must follow it.
    pub session_flag: Option<(String, usize)>,
}

/// What one program is trusted with. Programs may share a sandbox only if theirs are equal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rights {
    Read {
        needs: Needs,
        /// The address of its keys, or else of its caches, if it has any.
        files_of: Option<usize>,
    },
    Contained,
    Git,
    Unconfined,
}

impl Rights {
    pub fn of<'s>(invocation: &Invocation<'s>, trusted_spec: Option<&'s Spec>, folders: &[&str]) -> Self {
        let adds_access = invocation.added_effects.iter().any(|added| added.concern != Concern::Reveals);
        let (Some(spec), Some(command)) = (trusted_spec, invocation.command) else { return Rights::Unconfined };
        if invocation.effect != Some(Effect::Read) || adds_access || command.needs.unconfined {
            return Rights::Unconfined;
        }
        // Under Landlock these two give a program no more than a private directory, and Git LFS's store.
        let mut needs = Needs { scratch: false, repository: false, ..command.needs };
        needs.processes |= lists_names_in_a_process(invocation, folders);
        let keys = keys_of(invocation, spec.about());
        needs.keys = !keys.is_empty();
        let files = if needs.keys { keys } else { &spec.about().caches };
        Rights::Read { needs, files_of: (!files.is_empty()).then_some(files.as_ptr().addr()) }
    }

    /// Whether the sandbox decides which files it can open.
    pub fn can_withhold(self) -> bool {
        matches!(self, Rights::Read { needs, .. } if needs.suits_landlock())
    }
}

impl Profile {
    /// Takes `NAME=value`.
    pub(crate) fn set(&mut self, setting: &str) {
        self.settings.extend(setting.split_once('=').map(|(name, value)| (name.into(), value.into())));
    }

    pub(crate) fn add(&mut self, invocation: &Invocation, rights: Rights, folders: &[&str]) {
        let is_read = matches!(rights, Rights::Read { .. });
        if !is_read {
            self.confinement = Confinement::None;
        }
        if let Some(needs) = invocation.command.map(|command| command.needs) {
            self.needs.network |= needs.network;
            self.needs.local |= needs.local;
            self.needs.processes |= needs.processes;
            self.needs.devices |= needs.devices;
            self.needs.namespaces |= needs.namespaces;
            self.needs.signals |= needs.signals;
            self.needs.scratch |= needs.scratch;
            if needs.repository {
                self.repositories.extend(folders.iter().map(ToString::to_string));
            }
        }
        self.needs.processes |= lists_names_in_a_process(invocation, folders);
        if let Some(about) = invocation.spec.map(Spec::about) {
            self.env.extend(about.env_uses.iter().chain(&about.env_safe).map(ToString::to_string));
            for setting in about.env_sets.iter().filter(|_| is_read) {
                self.set(setting);
            }
            let keys = keys_of(invocation, about);
            self.keys.extend(keys.iter().map(ToString::to_string));
            // A cache can be read too, and some are the directory of a login.
            let is_withheld = |cache: &&Name| about.keys.contains(cache) && !keys.contains(cache);
            self.caches.extend(about.caches.iter().filter(|cache| !is_withheld(cache)).map(ToString::to_string));
        }
    }
}

fn keys_of<'s>(invocation: &Invocation<'s>, about: &'s About) -> &'s [Name] {
    match invocation.command {
        // An argument such as helm's `--validate` takes an offline command to the cluster after all.
        _ if !invocation.added_effects.is_empty() => &about.keys,
        Some(command) if !command.keys.is_empty() => &command.keys,
        Some(command) if command.needs.keys => &about.keys,
        _ => &[],
    }
}

/// Landlock hides where the links under `/proc/PID` lead, which a program that only shows names may be after.
fn lists_names_in_a_process(invocation: &Invocation, folders: &[&str]) -> bool {
    let Some(command) = invocation.command.filter(|command| !command.launches) else { return false };
    let Some(operands) = &command.operands else { return false };
    let is_in_process =
        |path: &str| path.strip_prefix("/proc/").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let mut paths = invocation.operands.iter().map(|operand| operand.value.text).chain(folders.iter().copied());
    operands.roles.iter().all(|role| *role == Role::Name) && paths.any(is_in_process)
}
