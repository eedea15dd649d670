//! What `set` has turned on.

use std::ffi::OsString;

use vetsh_policy::internal::{ShellOption, quote};

use super::descriptors::Descriptors;

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub exits_on_error: bool,
    pub has_pipefail: bool,
    traces: bool,
}

impl Options {
    pub fn set(&mut self, option: ShellOption, is_on: bool) {
        match option {
            ShellOption::Errexit => self.exits_on_error = is_on,
            ShellOption::Pipefail => self.has_pipefail = is_on,
            ShellOption::Xtrace => self.traces = is_on,
            // A command that uses a variable which may be unset has no plan.
            ShellOption::Nounset => {}
        }
    }

    /// Under `set -x`, shows a call that is about to start.
    pub fn trace(self, args: &[OsString], descriptors: &Descriptors) {
        if self.traces && !args.is_empty() {
            let words: Vec<_> = args.iter().map(|arg| quote(&arg.to_string_lossy()).into_owned()).collect();
            let _ = descriptors.write(2, format!("+ {}\n", words.join(" ")).as_bytes());
        }
    }
}
