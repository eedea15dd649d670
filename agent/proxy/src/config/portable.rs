//! A policy as one file, for machines that pull it.

use anyhow::Result;
use serde_json::{Map, Value};
use vetsh_policy::Allowlist;
use vetsh_policy::file::{SecretSource, Settings};

use super::LoadedPolicy;

pub(super) struct Written {
    names_list: bool,
    names_unsafe_arguments: bool,
    says_locked: bool,
}

impl Written {
    pub fn of(settings: &Settings) -> Self {
        Written {
            names_list: settings.builtin_allowlist.is_some(),
            names_unsafe_arguments: settings.unsafe_arguments.is_some(),
            says_locked: settings.locked,
        }
    }
}

impl LoadedPolicy {
    /// The joined policy, without what names this machine's files or spells out a secret. Its specs are left to the caller.
    pub fn for_other_machines(&self) -> Result<Map<String, Value>> {
        let mut settings = self.settings.clone();
        // Written out, our default would widen holmes, whose own is narrower.
        settings.builtin_allowlist.take_if(|list| !self.written.names_list && *list == Allowlist::default());
        settings.unsafe_arguments.take_if(|_| !self.written.names_unsafe_arguments);
        settings.locked = self.written.says_locked;
        settings.audit_log = None;
        settings.programs.clear();
        settings.mask.retain(|secret| matches!(secret.source, SecretSource::Variable(_)));
        let mut keys: Map<_, _> = serde_json::from_value(serde_json::to_value(settings)?)?;
        keys.retain(|key, value| match value {
            Value::Null => false,
            Value::Bool(is_on) => *is_on || key == "approvals",
            Value::Array(items) => !items.is_empty(),
            Value::Object(entries) => !entries.is_empty(),
            Value::Number(_) | Value::String(_) => true,
        });
        Ok(keys)
    }
}
