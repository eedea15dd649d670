//! Finds the policy's files and reads them. What they mean is in `vetsh_policy::file`.

mod layers;
pub mod managed;
mod policy_tests;
mod portable;
mod settled;

use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use vetsh_base::{dirs, text};
use vetsh_policy::file::{AuditLog, PolicyFiles, SecretSource, Settings, UnsafeArguments};
use vetsh_policy::internal::{fingerprint, key_variables, load_warnings, protected_paths};
use vetsh_policy::{Allowlist, Policy, PolicyBuilder};

use crate::approvals;
use crate::mask::Masker;
use layers::{Joined, add_to_digest};
pub use layers::{Layer, read_yaml};

/// A policy, with the settings that are about running commands.
pub struct LoadedPolicy {
    pub policy: Policy,
    /// `builtin_allowlist` and `unsafe_arguments` are always set.
    pub settings: Settings,
    pub files: PolicyFiles,
    /// Each file that is joined, in order.
    pub layers: Vec<Layer>,
    /// The name and text of each of the policy's own specs.
    pub specs: Vec<(String, String)>,
    /// Labels and values that an agent's own config gives, to be masked besides those of the policy.
    pub agent_secrets: Vec<(String, String)>,
    /// Where the rules' relative paths count from, if not from the directory of each command.
    pub origin: Option<String>,
    /// The SHA-256 of the policy's files and specs.
    digest: Sha256,
    /// What the files themselves say, of the keys that `settings` always has.
    written: portable::Written,
}

/// Where a policy comes from.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sources {
    /// Files of either form.
    pub files: Vec<PathBuf>,
    /// Files that are known to be HolmesGPT's.
    pub holmes_files: Vec<PathBuf>,
    /// Wins over the files.
    pub allowlist: Option<Allowlist>,
    /// What holds if no file says.
    pub default_allowlist: Allowlist,
    pub default_asks_for_unsafe_arguments: bool,
}

impl Sources {
    /// These files, or without any, the user's own policy.
    pub fn new(given: &[PathBuf]) -> Self {
        let files = if given.is_empty() { implied().into_iter().collect() } else { given.to_vec() };
        Sources { files, ..Sources::default() }
    }
}

impl LoadedPolicy {
    /// Saved approvals are left out.
    pub fn load(given: &[PathBuf]) -> Result<Self> {
        LoadedPolicy::from_sources(&Sources::new(given))
    }

    pub fn from_sources(sources: &Sources) -> Result<Self> {
        ensure!(
            !sources.files.is_empty() || dirs::config().is_some(),
            "there is no home directory to find the policy in; set HOME, or name a policy with --policy"
        );
        LoadedPolicy::of(Joined::read(&sources.files, &sources.holmes_files)?, sources)
    }

    /// As if the text were the one file given, and `name` its path. Saved approvals are left out.
    pub fn from_text(name: &str, text: String) -> Result<Self> {
        LoadedPolicy::of(Joined::with_text(name, text)?, &Sources::default())
    }

    /// One file, without the managed policy, to see whether it is sound in itself. Nothing is to be judged by it.
    pub fn alone(file: &Path) -> Result<Self> {
        LoadedPolicy::of(Joined::alone(file)?, &Sources::default())
    }

    fn of(Joined { mut files, layers, mut digest }: Joined, sources: &Sources) -> Result<Self> {
        let mut settings = files.take_settings();
        let written = portable::Written::of(&settings);
        refuse_homeless_logs(&settings)?;
        let default_list = files.default_allowlist(sources.default_allowlist);
        settings.builtin_allowlist = sources.allowlist.or(settings.builtin_allowlist).or(Some(default_list));
        let asks = sources.default_asks_for_unsafe_arguments;
        settings.unsafe_arguments.get_or_insert(if asks { UnsafeArguments::Ask } else { UnsafeArguments::Deny });
        files.apply_lock(&mut settings);

        let mut builder = with_moved_logins(Policy::builder());
        let logs = settings.audit_log.iter().flatten().filter_map(|log| match log {
            AuditLog::File(path) => Some(path),
            AuditLog::Default => None,
        });
        for path in layers.iter().map(|layer| &layer.path).chain(&settings.programs).chain(logs) {
            // A pipe or a device, as in `--policy <(…)`, is nothing that a command could change.
            let real = path.canonicalize().ok();
            if real.as_ref().is_none_or(|real| real.is_file()) && !path.starts_with("/dev") {
                for name in [Some(std::path::absolute(path)?), real].into_iter().flatten() {
                    builder = builder.policy_file(name.to_string_lossy());
                }
            }
        }
        // A file that spells out what to mask is as secret as that.
        if settings.mask.iter().any(|secret| matches!(secret.source, SecretSource::Text(_))) {
            for name in files.names() {
                builder = builder.protected_path(std::path::absolute(name)?.to_string_lossy());
            }
        }
        let mut specs = Vec::new();
        let policy = files.build_from(builder, &settings, |path| {
            let text = settled::read(path)?;
            add_to_digest(&mut digest, &text);
            specs.push((path.display().to_string(), text.clone()));
            anyhow::Ok(text)
        })?;
        let loaded = LoadedPolicy {
            policy,
            settings,
            files,
            layers,
            specs,
            agent_secrets: Vec::new(),
            origin: None,
            digest,
            written,
        };
        loaded.warn_of_slips();
        Ok(loaded)
    }

    /// Says which deny and ask rules are probably mistyped. A dead one protects nothing, and nobody would notice.
    fn warn_of_slips(&self) {
        for warning in self.files.warnings() {
            text::warn_once(text::one_line(warning));
        }
        for warning in load_warnings(&self.policy) {
            let place = self.files.place_of_rule(&warning.source, &warning.rule);
            text::warn_once(text::one_line(&format!("{place}: the rule `{}` {}", warning.rule, warning.problem)));
        }
    }

    /// Adds the saved approvals, unless the policy turns them off.
    pub fn with_approvals(mut self) -> Self {
        if !self.settings.ignores_approvals() {
            approvals::add_to(&mut self.policy);
        }
        self
    }

    pub fn masker(&self) -> Result<Masker> {
        let masker = Masker::new(&self.settings.mask)?.with_secrets(&self.agent_secrets);
        Ok(masker.with_programs(&self.policy, !self.specs.is_empty()))
    }

    /// It knows nothing of `mask`, or of the variables.
    pub(crate) fn masker_of_rules(&self) -> Masker {
        Masker::with_rules().with_secrets(&self.agent_secrets).with_programs(&self.policy, !self.specs.is_empty())
    }

    /// Names the policy as it now stands, so that two verdicts with one hash were reached by the same rules.
    pub fn hash(&self) -> String {
        let mut digest = self.digest.clone();
        add_to_digest(&mut digest, &fingerprint(&self.policy));
        text::hex(&digest.finalize()[..8])
    }
}

/// Protects our own directories, and programs' logins, where a variable such as `KUBECONFIG` has moved them.
fn with_moved_logins(mut builder: PolicyBuilder) -> PolicyBuilder {
    /// For programs that have no spec.
    const MORE_VARIABLES: [&str; 6] =
        ["PGPASSFILE", "PGSERVICEFILE", "NETRC", "SOPS_AGE_KEY_FILE", "NPM_CONFIG_USERCONFIG", "TALOSCONFIG"];
    let config = env::var("XDG_CONFIG_HOME").ok().filter(|path| path.starts_with('/') && !path.ends_with("/.config"));
    if let Some(config) = config {
        for path in protected_paths(&Policy::default()).filter_map(|path| path.strip_prefix("~/.config/")) {
            builder = builder.protected_path(format!("{config}/{path}"));
        }
    }
    let named = key_variables()
        .chain(MORE_VARIABLES)
        .filter_map(env::var_os)
        .flat_map(|list| env::split_paths(&list).collect::<Vec<_>>());
    for path in named.chain(dirs::moved()).filter_map(|path| std::path::absolute(path).ok()) {
        let is_too_wide = dirs::home().is_some_and(|home| home.starts_with(&path)) || path.starts_with("/dev");
        if !is_too_wide {
            builder = builder.protected_path(path.to_string_lossy());
        }
    }
    builder
}

/// With no home directory, a log that the policy asks for there would be left out, or put in a directory named `~`.
fn refuse_homeless_logs(settings: &Settings) -> Result<()> {
    for log in settings.audit_log.iter().flatten() {
        let has_place = match log {
            AuditLog::Default => dirs::audit_log().is_some(),
            AuditLog::File(path) => path.is_absolute(),
        };
        ensure!(has_place, "there is no home directory for the policy's `audit_log`; set HOME, or give a full path");
    }
    Ok(())
}

fn implied() -> Option<PathBuf> {
    if let Some(named) = env::var_os("VETSH_POLICY").filter(|path| !path.is_empty()) {
        return Some(named.into());
    }
    // A file that is there but cannot be read, such as a dangling link, is an error and not the default policy.
    let is_there = |path: &PathBuf| {
        let is_missing =
            |error: io::Error| matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
        !path.symlink_metadata().is_err_and(is_missing)
    };
    let directory = dirs::config()?;
    let mut found = ["policy.yaml", "policy.yml"].into_iter().map(|name| directory.join(name)).filter(is_there);
    let first = found.next()?;
    if let Some(second) = found.next() {
        text::warn_once(format!("{} is ignored, since there is a policy.yaml beside it", second.display()));
    }
    Some(first)
}
