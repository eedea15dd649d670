//! Policy files: their keys, and how a [`Policy`] is made from their text.
//!
//! For one file that names no specs, [`Policy::from_yaml`] is enough. [`PolicyFiles`] joins several, as a repeated
//! `--policy` does, and asks for the specs that they name. The caller reads the files, since this crate does no I/O.
//!
//! ```
//! use vetsh_policy::file::PolicyFiles;
//! use vetsh_policy::{Context, Decision};
//!
//! let mut files = PolicyFiles::default();
//! files.add("/etc/team.yaml", "{allow: [helm uninstall], timeout: 60}")?;
//! files.add("/etc/org.yaml", "{deny: [helm uninstall prod], timeout: 30}")?;
//! let policy = files.build(|spec| std::fs::read_to_string(spec))?;
//!
//! assert_eq!(policy.check("helm uninstall prod", &Context::default()).decision(), Decision::Deny);
//! assert_eq!(files.settings().timeout, Some(30));
//! # Ok::<(), vetsh_policy::PolicyError>(())
//! ```
//!
//! A policy only judges. The keys about running a command, such as `sandbox`, `timeout`, `mask` and `audit_log`, are
//! plain data in [`Settings`], for whoever runs it to act on.

mod approver;
mod checks;
mod entries;
mod folded;
mod holmes;
mod lock;
mod reach;
mod rule;
mod settings;
mod workspace;

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
pub use approver::ApproverSettings;
pub use entries::{AuditLog, SandboxMode, Secret, SecretSource, Subshells, Test, UnsafeArguments};
pub use reach::ReachSettings;
pub use rule::RuleEntry;
use rule::{prefix_of, rule_nodes};
pub use settings::Settings;
pub use workspace::WorkspaceSettings;

use crate::lists::Allowlist;
use crate::policy::{Policy, PolicyBuilder, PolicyError, Rule};
use crate::protected::Protected;
use crate::workspace::{Hosts, Workspace};
use crate::yaml::Document;

/// Files that include each other by ever longer paths must end somewhere.
const MAX_FILES: usize = 256;

/// The files of one policy, joined: lists add up, and the strictest setting wins, in any order.
#[derive(Default)]
pub struct PolicyFiles {
    documents: Vec<Document>,
    settings: Settings,
    has_holmes_file: bool,
    warnings: Vec<String>,
    home: Option<PathBuf>,
    /// What the managed policy says, if it is locked.
    lock: Option<Settings>,
    /// Each later file that has keys which the lock overrides, with those keys.
    overridden: Vec<(String, Vec<&'static str>)>,
}

impl Policy {
    /// Loads one policy file, or a HolmesGPT config. `name` stands for it in errors and verdicts.
    ///
    /// ```
    /// use vetsh_policy::{Context, Policy};
    ///
    /// let policy = Policy::from_yaml("team.yaml", "deny: [kubectl logs]")?;
    /// let verdict = policy.check("kubectl -n shop logs web", &Context::default());
    /// assert!(verdict.message().starts_with("`kubectl logs` is denied by team.yaml"));
    /// # Ok::<(), vetsh_policy::PolicyError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`PolicyFiles`], which a file that has `programs` or `include` needs.
    pub fn from_yaml(name: &str, text: &str) -> Result<Policy, PolicyError> {
        let mut files = PolicyFiles::default();
        files.add(name, text)?;
        files.build(|spec| Err(format!("{name} names the spec {}, so load it with `PolicyFiles`", spec.display())))
    }
}

impl PolicyFiles {
    /// Starts with no files, and with the directory that `~` stands for in their paths. By default `~` stays as written.
    pub fn with_home(home: impl Into<PathBuf>) -> Self {
        PolicyFiles { home: Some(home.into()), ..PolicyFiles::default() }
    }

    /// Joins a policy file, or a HolmesGPT config. Relative paths in it start from the directory of `name`.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong, with its line. An empty file is wrong, since it may be about to be written: a
    /// policy that sets nothing is `{}`.
    pub fn add(&mut self, name: &str, text: impl Into<String>) -> Result<(), PolicyError> {
        let directory = Path::new(name).parent().unwrap_or(Path::new(""));
        Document::parse(name.to_owned(), text.into())
            .and_then(|document| self.add_document(document, directory, false))
            .map_err(file_error)
    }

    /// A file that `include` names, for the caller to read and [`add`](Self::add). Call it until there is none left.
    pub fn next_include(&mut self) -> Option<PathBuf> {
        while !self.settings.include.is_empty() {
            let path = self.settings.include.remove(0);
            if !self.names().any(|name| Path::new(name) == path) {
                return Some(path);
            }
        }
        None
    }

    /// What the files say together.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Makes the policy. `read_spec` gives the text of each spec that `programs` names.
    ///
    /// # Errors
    ///
    /// The first rule or spec that is wrong, or that `read_spec` fails on.
    pub fn build<E: Display>(&self, read_spec: impl FnMut(&Path) -> Result<String, E>) -> Result<Policy, PolicyError> {
        let mut settings = self.settings.clone();
        settings.builtin_allowlist.get_or_insert(self.default_allowlist(Allowlist::default()));
        self.build_from(Policy::builder(), &settings, read_spec)
    }
}

/// For vetsh's own loader.
#[doc(hidden)]
impl PolicyFiles {
    /// With `is_holmes`, the document is HolmesGPT's whatever keys it has.
    pub fn add_document(&mut self, document: Document, directory: &Path, is_holmes: bool) -> Result<()> {
        if self.documents.len() == MAX_FILES {
            bail!("{}: a policy is made of at most {MAX_FILES} files", document.name);
        }
        if document.is_blank() {
            bail!("{} is empty; write `{{}}` for a policy that sets nothing", document.name);
        }
        let root = document.root();
        let looks_like_holmes = holmes::is_holmes_file(&root);
        let keys = if is_holmes || looks_like_holmes { holmes::policy_in(&root)? } else { Some(root) };
        if let Some(keys) = keys {
            let mut settings: Settings = keys.read()?;
            folded::refuse_folded_rules(&keys, document.text())?;
            for warning in folded::split_joined_rules(&mut settings, document.text()) {
                self.warnings.push(format!("{}:{warning}", document.name));
            }
            name_the_file(&mut settings, &document.name.as_str().into());
            self.resolve_paths(&mut settings, directory);
            let keys = settings.widening_keys();
            if self.lock.is_some() && !keys.is_empty() {
                self.overridden.push((document.name.clone(), keys));
            } else if let (None, Some(first), Some(second)) = (&self.lock, &self.settings.approver, &settings.approver)
                && first.url != second.url
            {
                bail!("{}: its `approver` is {}, and another file's is {}", document.name, second.url, first.url);
            }
            self.settings.join(settings);
        }
        self.has_holmes_file |= looks_like_holmes;
        self.documents.push(document);
        Ok(())
    }

    /// The list that holds if no file names one. Reading HolmesGPT's file must allow no more than HolmesGPT does.
    pub fn default_allowlist(&self, usual: Allowlist) -> Allowlist {
        if self.has_holmes_file { Allowlist::Core } else { usual }
    }

    pub fn set_home(&mut self, home: Option<PathBuf>) {
        self.home = home;
    }

    /// Says that the files so far are the managed policy. Only there does `locked` count.
    pub fn end_managed(&mut self) {
        if self.settings.locked {
            let list = self.settings.builtin_allowlist.or(Some(self.default_allowlist(Allowlist::default())));
            self.lock = Some(Settings { builtin_allowlist: list, ..self.settings.clone() });
        }
    }

    /// Takes back what other files and flags have widened, if the managed policy is locked.
    pub fn apply_lock(&self, settings: &mut Settings) {
        settings.locked = self.lock.is_some();
        if let Some(lock) = &self.lock {
            settings.hold_to(lock);
        }
    }

    pub fn overridden(&self) -> &[(String, Vec<&'static str>)] {
        &self.overridden
    }

    /// For a caller that changes the settings before [`PolicyFiles::build_from`].
    pub fn take_settings(&mut self) -> Settings {
        std::mem::take(&mut self.settings)
    }

    pub fn build_from<E: Display>(
        &self,
        mut builder: PolicyBuilder,
        settings: &Settings,
        mut read_spec: impl FnMut(&Path) -> Result<String, E>,
    ) -> Result<Policy, PolicyError> {
        if let Some(path) = settings.include.first() {
            return Err(file_error(format!("{} is included, but has not been added", path.display())));
        }
        builder = builder
            .allowlist(settings.builtin_allowlist.unwrap_or_default())
            .ask_for_unsafe_arguments(settings.unsafe_arguments == Some(UnsafeArguments::Ask))
            .subshells_ask(settings.subshells == Some(Subshells::Ask))
            .read_only_sessions(settings.reach.read_only_sessions != Some(false))
            .deny_asks(settings.deny_asks)
            .confirm_all(settings.confirm_all);
        let mut seen = HashSet::new();
        for path in &settings.programs {
            if seen.insert(path) {
                builder = builder.spec(path.display().to_string(), read_spec(path).map_err(file_error)?);
            }
        }
        for path in &settings.protected_paths {
            builder = builder.protected_path(path);
        }
        for secret in &settings.mask {
            if let SecretSource::File(path) = &secret.source {
                builder = builder.protected_path(path.to_string_lossy());
            }
        }
        if let Some(approver) = &settings.approver {
            builder = builder.protected_path(approver.token_file.to_string_lossy());
        }
        for (list, entry) in settings.reach.entries() {
            builder = builder.reach(list, entry);
        }
        for name in &settings.env {
            builder = builder.env(name);
        }
        let mut policy = builder.build()?;
        if let Some(WorkspaceSettings { write, read, hosts, ports }) = settings.workspace.clone() {
            let wrong = |(entry, expected)| file_error(format!("`{entry}` in `workspace.hosts` must be {expected}"));
            policy.rulebook.workspace = Some(Workspace::new(write, read, Hosts::new(&hosts).map_err(wrong)?, ports));
        }
        // A rule that names a protected path grants all that is protected below it. Were rules read against the paths
        // that others protect, protecting one would widen them.
        let own_paths = self.lock.as_ref().map(|lock| Protected::new(&lock.protected_paths, Vec::new()));
        let all_paths = own_paths.map(|own| std::mem::replace(&mut policy.rulebook.protected, own));
        for (decision, entry) in settings.rules() {
            let mut rule = Rule::new(decision, &entry.text).matching(entry.matching).source(entry.file.clone());
            rule = rule.acknowledged(entry.acknowledged.is_some()).outside(entry.is_outside);
            rule = rule.when(entry.when.clone()).unless(entry.unless.clone());
            if let Some(reason) = &entry.reason {
                rule = rule.reason(reason);
            }
            policy.add(rule).map_err(|error| self.with_place(error))?;
        }
        if let Some(all_paths) = all_paths {
            (policy.rulebook.protected, policy.rulebook.modes.is_locked) = (all_paths, true);
        }
        Ok(policy)
    }

    /// What is probably not as its writer meant, each with its place.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.documents.iter().map(|document| document.name.as_str())
    }

    /// `FILE:LINE:COLUMN` of a rule.
    pub fn place_of_rule(&self, file: &str, prefix: &str) -> String {
        let find = || {
            let document = self.documents.iter().find(|it| it.name == file && it.can_place())?;
            let root = document.root();
            let keys = if holmes::is_holmes_file(&root) { holmes::policy_in(&root).ok()?? } else { root };
            Some(rule_nodes(&keys).find(|node| prefix_of(node) == Some(prefix))?.place())
        };
        find().unwrap_or_else(|| file.to_owned())
    }

    fn with_place(&self, error: PolicyError) -> PolicyError {
        match error {
            PolicyError::Rule { file, prefix, problem } => {
                PolicyError::Rule { file: self.place_of_rule(&file, &prefix), prefix, problem }
            }
            other => other,
        }
    }

    fn resolve_paths(&self, settings: &mut Settings, directory: &Path) {
        let resolve = |path: &mut PathBuf| match (path.strip_prefix("~"), &self.home) {
            (Ok(rest), Some(home)) => *path = home.join(rest),
            (Ok(_), None) => {}
            (Err(_), _) => *path = directory.join(&*path),
        };
        for path in settings.programs.iter_mut().chain(&mut settings.include) {
            resolve(path);
        }
        // A `~` stays, so that a policy which the service hands out names each user's own token.
        if let Some(ApproverSettings { token_file, ca_file, .. }) = &mut settings.approver {
            for path in [token_file].into_iter().chain(ca_file) {
                if !path.starts_with("~") {
                    resolve(path);
                }
            }
        }
        for secret in &mut settings.mask {
            if let SecretSource::File(path) = &mut secret.source {
                resolve(path);
            }
        }
        for log in settings.audit_log.iter_mut().flatten() {
            if let AuditLog::File(path) = log {
                resolve(path);
            }
        }
    }
}

fn file_error(error: impl Display) -> PolicyError {
    PolicyError::File { message: format!("{error:#}") }
}

fn name_the_file(settings: &mut Settings, name: &Arc<str>) {
    for rule in settings.allow.iter_mut().chain(&mut settings.ask).chain(&mut settings.deny) {
        rule.file = name.clone();
    }
    for test in &mut settings.tests {
        test.file = name.clone();
    }
}
