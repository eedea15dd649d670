//! A script that the operator wrote and a model filled in, on its way to bash.
//!
//! The engine judges its text first. Where the text cannot say all that will run, as with `$(…)` or a variable, each
//! program in it that the policy knows is wrapped in a bash function, which shows its real arguments to the guard
//! before it starts.

mod guard;
mod prepared;

pub(crate) use guard::{Guard, LateRefusal, ask_guard};
pub(crate) use prepared::{GUARD, Prepared};
use serde::{Deserialize, Serialize};
use vetsh_policy::internal::Template;

/// With a number after it, the variable that holds a value.
pub const VALUE_PREFIX: &str = "_HOLMES_VALUE_";
/// A value that means nothing special to any program.
pub const INERT: &str = "x";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RenderedScript {
    /// What runs. It holds no value, only variables.
    pub code: String,
    pub values: Vec<String>,
    /// The script with the values quoted in it, to be judged, shown to a person and logged. It is never run.
    pub shown: String,
    /// The operator's part alone: `shown` with [`INERT`] for each value of the model's, as written and again with the
    /// operator's variables replaced. Empty if the model has no part in it.
    pub references: Vec<String>,
    /// The values that a redirect reads from, which no program's arguments would show.
    pub reads: Vec<String>,
    /// The variables of ours that it may use.
    pub variables: Vec<String>,
    /// The text of a file for another interpreter, which is run in place of `code` and cannot be judged.
    pub program: Option<String>,
    pub stdin: Option<String>,
    /// Why the toolset wants approval for it, if it does.
    pub needs_approval: Option<String>,
    /// It is a prerequisite or a filter: it holds nothing of the model's, and is neither judged nor logged.
    pub skips_policy: bool,
}

impl RenderedScript {
    /// What the engine judges.
    pub fn template(&self) -> Template<'_> {
        Template {
            text: &self.shown,
            references: &self.references,
            inputs: &self.reads,
            needs_approval: self.needs_approval.as_deref(),
            is_bash: self.program.is_none(),
        }
    }
}
