//! What a locked managed policy leaves to other files: whatever makes it stricter, and nothing else.

use super::entries::{AuditLog, SandboxMode};
use super::settings::Settings;

impl Settings {
    /// Takes back all by which these settings, of which `locked` is a part, go beyond it.
    pub(super) fn hold_to(&mut self, locked: &Settings) {
        // With no `..` here, a new key does not compile until it is placed on one side or the other.
        let Settings {
            builtin_allowlist,
            unsafe_arguments,
            subshells,
            sandbox,
            memory_limit,
            approvals,
            audit_log,
            env,
            programs,
            reach,
            workspace,
            approver,
            allow,
            // Joining can only make these stricter.
            ask: _,
            deny: _,
            deny_asks: _,
            confirm_all: _,
            timeout: _,
            max_output: _,
            mask: _,
            protected_paths: _,
            // These decide nothing.
            tests: _,
            include: _,
            locked: _,
            include_default_allow_deny_list: _,
        } = self;
        let list = locked.builtin_allowlist.unwrap_or_default();
        *builtin_allowlist = Some(builtin_allowlist.map_or(list, |own| own.min(list)));
        *unsafe_arguments = Some(unsafe_arguments.unwrap_or_default().min(locked.unsafe_arguments.unwrap_or_default()));
        *subshells = Some(subshells.unwrap_or_default().min(locked.subshells.unwrap_or_default()));
        // Turning the sandbox on would let builds and recursive reads run unasked.
        if locked.sandbox == Some(SandboxMode::Off) || *sandbox == Some(SandboxMode::Off) {
            *sandbox = locked.sandbox;
        }
        if locked.memory_limit.is_none() {
            *memory_limit = None;
        }
        *approvals = Some(false);
        if let (Some(logs), None) = (audit_log, &locked.audit_log) {
            logs.insert(0, AuditLog::Default);
        }
        env.clone_from(&locked.env);
        programs.clone_from(&locked.programs);
        *reach = locked.reach.clone();
        workspace.clone_from(&locked.workspace);
        approver.clone_from(&locked.approver);
        allow.clone_from(&locked.allow);
    }

    /// The keys here that a lock would override, if these were the settings of one file under it.
    pub(super) fn widening_keys(&self) -> Vec<&'static str> {
        let keys = [
            ("allow", !self.allow.is_empty()),
            ("reach", self.reach.entries().next().is_some()),
            ("workspace", self.workspace.is_some()),
            ("env", !self.env.is_empty()),
            ("programs", !self.programs.is_empty()),
            ("approver", self.approver.is_some()),
        ];
        keys.into_iter().filter(|(_, is_set)| *is_set).map(|(key, _)| key).collect()
    }
}
