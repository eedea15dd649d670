//! The keys of a policy file, and how several files add up.
//!
//! [`Settings`] is the one list of keys. Reading a file, the JSON Schema and `vetsh policy show` all derive from it,
//! and `show` prints the keys in this order.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::approver::ApproverSettings;
use super::checks::let_lists_be_null;
use super::entries::{self, AuditLog, SandboxMode, Secret, Subshells, Test, UnsafeArguments};
use super::reach::ReachSettings;
use super::rule::RuleEntry;
use super::workspace::WorkspaceSettings;
use crate::decision::Decision;
use crate::lists::Allowlist;

/// What a policy's files say. `None` is for a key that none of them sets.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "vetsh policy", description = "Every key is optional.", transform = let_lists_be_null)]
#[non_exhaustive]
pub struct Settings {
    /// More policy files to join, relative to this one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub include: Vec<PathBuf>,
    /// In the managed policy: no other file, flag or saved approval can widen anything.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub locked: bool,
    /// The built-in list of what is allowed.
    #[schemars(extend("default" = "readonly"))]
    pub builtin_allowlist: Option<Allowlist>,
    /// The verdict on a redirect that writes a file, or an argument by which a reading program writes or runs something.
    #[schemars(extend("default" = "deny"))]
    pub unsafe_arguments: Option<UnsafeArguments>,
    /// The verdict on a subshell or a substitution.
    #[schemars(extend("default" = "deny"))]
    pub subshells: Option<Subshells>,
    /// Turns every ask into deny.
    pub deny_asks: bool,
    /// Turns every allow into ask.
    pub confirm_all: bool,
    /// Whether reads are confined by the kernel.
    #[schemars(extend("default" = "auto"))]
    pub sandbox: Option<SandboxMode>,
    /// The MiB of data that each confined process may hold.
    #[schemars(range(min = 1, max = u32::MAX))]
    pub memory_limit: Option<u32>,
    /// The seconds that a command may take, whatever `--timeout` asks.
    #[schemars(range(min = 1, max = u32::MAX))]
    pub timeout: Option<u32>,
    /// The bytes of each stream that a captured run keeps.
    #[schemars(range(min = 1, max = u32::MAX))]
    pub max_output: Option<u32>,
    /// Whether saved approvals count.
    #[schemars(extend("default" = true))]
    pub approvals: Option<bool>,
    /// The audit log's path, or off. Of several files, each one's log is written.
    #[serde(deserialize_with = "entries::read_audit_log", serialize_with = "entries::write_audit_log")]
    #[schemars(schema_with = "entries::audit_log_schema")]
    pub audit_log: Option<Vec<AuditLog>>,
    /// More variables to pass to commands. A final `*` matches any ending.
    #[serde(deserialize_with = "entries::variables")]
    pub env: Vec<String>,
    /// More values to mask in output and logs.
    pub mask: Vec<Secret>,
    /// More program specs, relative to this file.
    pub programs: Vec<PathBuf>,
    /// Where reads may go. By default they go nowhere.
    pub reach: ReachSettings,
    /// Turns containment on: builds, tests and scripts run unasked, in a sandbox with these rights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workspace: Option<WorkspaceSettings>,
    /// Sends what needs approval to another person, through a service.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approver: Option<ApproverSettings>,
    /// Prefixes that run unasked.
    pub allow: Vec<RuleEntry>,
    /// Prefixes that need approval, whatever allows them.
    pub ask: Vec<RuleEntry>,
    /// Prefixes that never run.
    pub deny: Vec<RuleEntry>,
    /// More paths whose content counts as credentials.
    #[serde(deserialize_with = "entries::protected_paths")]
    pub protected_paths: Vec<String>,
    /// Commands and the verdicts that they must get, for `vetsh policy test`.
    pub tests: Vec<Test>,
    /// HolmesGPT's older way to say `builtin_allowlist: extended`, or `none`.
    #[schemars(extend("deprecated" = true))]
    pub(super) include_default_allow_deny_list: Option<bool>,
}

impl Settings {
    /// Adds another file's settings: lists are joined, and the strictest value wins.
    pub fn join(&mut self, other: Settings) {
        // With no `..` here, a new key does not compile until it has its line below.
        let Settings {
            include,
            locked,
            approver,
            builtin_allowlist,
            allow,
            ask,
            deny,
            unsafe_arguments,
            subshells,
            reach,
            workspace,
            deny_asks,
            confirm_all,
            protected_paths,
            env,
            mask,
            programs,
            sandbox,
            memory_limit,
            timeout,
            max_output,
            approvals,
            audit_log,
            tests,
            include_default_allow_deny_list,
        } = other;
        self.builtin_allowlist = chosen_list(self.builtin_allowlist, self.include_default_allow_deny_list.take());
        keep_least(&mut self.builtin_allowlist, chosen_list(builtin_allowlist, include_default_allow_deny_list));
        self.include.extend(include);
        self.locked |= locked;
        self.approver = match (self.approver.take(), approver) {
            (Some(mut first), Some(second)) => {
                keep_least(&mut first.timeout, second.timeout);
                Some(first)
            }
            (first, second) => first.or(second),
        };
        self.allow.extend(allow);
        self.ask.extend(ask);
        self.deny.extend(deny);
        keep_least(&mut self.unsafe_arguments, unsafe_arguments);
        keep_least(&mut self.subshells, subshells);
        self.reach.join(reach);
        if let Some(workspace) = workspace {
            self.workspace.get_or_insert_default().join(workspace);
        }
        self.deny_asks |= deny_asks;
        self.confirm_all |= confirm_all;
        self.protected_paths.extend(protected_paths);
        self.env.extend(env);
        self.mask.extend(mask);
        self.programs.extend(programs);
        self.sandbox = self.sandbox.into_iter().chain(sandbox).max_by_key(|mode| mode.strictness());
        keep_least(&mut self.memory_limit, memory_limit);
        keep_least(&mut self.timeout, timeout);
        keep_least(&mut self.max_output, max_output);
        keep_least(&mut self.approvals, approvals);
        if let Some(logs) = audit_log {
            self.audit_log.get_or_insert_default().extend(logs);
        }
        self.tests.extend(tests);
    }

    /// The rules of `allow`, `ask` and `deny`, each with its decision.
    pub fn rules(&self) -> impl Iterator<Item = (Decision, &RuleEntry)> {
        let lists = [(Decision::Allow, &self.allow), (Decision::Ask, &self.ask), (Decision::Deny, &self.deny)];
        lists.into_iter().flat_map(|(decision, list)| list.iter().map(move |entry| (decision, entry)))
    }

    /// Whether saved approvals are turned off.
    pub fn ignores_approvals(&self) -> bool {
        self.approvals == Some(false)
    }
}

fn chosen_list(named: Option<Allowlist>, includes_default_list: Option<bool>) -> Option<Allowlist> {
    named.or(includes_default_list.map(|includes| if includes { Allowlist::Extended } else { Allowlist::None }))
}

/// For each key that uses this, the lesser value is the stricter.
fn keep_least<T: Ord>(setting: &mut Option<T>, other: Option<T>) {
    *setting = setting.take().into_iter().chain(other).min();
}
