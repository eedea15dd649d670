//! What the earlier parts of a command have done to its facts.

use std::cell::Cell;

use crate::context::Context;
use crate::facts::{Basis, Fact, Lookup, Value};

/// Past this many, the names are no longer told apart.
const MAX_NAMES: usize = 32;

/// It passes from judge to judge, into inner scripts and onto other sites.
#[derive(Default)]
pub(crate) struct Trail<'c> {
    /// Where the whole command starts, which is who the caller is on any site.
    start: Context<'c>,
    /// Something has run that could switch a context or a branch.
    pub is_disturbed: bool,
    /// git's own settings have been written.
    pub has_set_git: bool,
    /// A variable has been set that some program gives a meaning, or the environment has been emptied.
    pub has_odd_variables: bool,
    /// Variables may have been set that we have not seen.
    pub is_blind: bool,
    /// The other variables that have been set.
    assigned: Vec<String>,
    /// A stage of the pipeline that is being judged has relied on a setting.
    pub relies_in_pipeline: bool,
    /// For the call that is being judged, a bit for each fact that a rule has tested.
    pub tested: Cell<u8>,
}

impl<'c> Trail<'c> {
    pub fn new(start: Context<'c>) -> Self {
        Trail { start, ..Trail::default() }
    }

    pub fn assign(&mut self, name: &str) {
        if self.assigned.len() == MAX_NAMES {
            self.has_odd_variables = true;
        } else if name.contains(|c: char| c.is_ascii_uppercase()) && !self.has_assigned(name) {
            self.assigned.push(name.to_owned());
        }
    }

    pub fn has_assigned(&self, name: &str) -> bool {
        self.assigned.iter().any(|assigned| assigned == name)
    }

    pub fn notes_facts(&self) -> bool {
        self.start.notes_facts
    }

    pub fn caller(&self) -> Value<'c> {
        if let Some(name) = self.start.facts.and_then(|facts| facts.get(Fact::Caller)) {
            return Value::one(name, Basis::Command);
        }
        match self.start.files.map(|files| files.look_up(Lookup::Caller)) {
            Some(Some(name)) if !name.is_empty() => Value::one(name, Basis::Command),
            Some(None) => Value::Unknown("the approver's service did not say whose token this is"),
            Some(Some(_)) | None => Value::Absent,
        }
    }
}
