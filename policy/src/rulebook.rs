//! A policy in its compiled form: all that judging a command looks things up in.

use std::sync::{Arc, OnceLock};

use crate::args::Invocation;
use crate::decision::{Decision, Reason};
use crate::lists::Allowlist;
use crate::programs::PRIVILEGED;
use crate::protected::Protected;
use crate::reach::Reach;
use crate::rules::{Grant, RuleSource, Rules};
use crate::spec::{Effect, Specs};
use crate::syntax::sweep::Sweep;
use crate::variables::Meanings;
use crate::workspace::Workspace;

#[derive(Debug, Default)]
pub(crate) struct Rulebook {
    pub modes: Modes,
    pub allowlist: Allowlist,
    /// The variables that the policy passes on to programs.
    pub env: Vec<String>,
    pub specs: Specs,
    pub protected: Protected,
    pub reach: Reach,
    pub workspace: Option<Workspace>,
    /// The rules as they were written.
    pub sources: Vec<Arc<RuleSource>>,
    pub rules: Rules,
    /// Some rule has `when` or `unless`.
    pub has_conditions: bool,
    /// A rule about `git push` goes by the branch, with or without a condition.
    pub restricts_git: bool,
    /// These two are built when a command first needs them.
    pub sweep: OnceLock<Sweep>,
    pub meanings: OnceLock<Meanings>,
}

/// The switches that change what a finding leads to.
#[derive(Debug, Default)]
pub(crate) struct Modes {
    pub asks_for_unsafe_arguments: bool,
    pub asks_for_subshells: bool,
    /// `"$(cat <<'EOF' … EOF)"` is the text that it yields.
    pub reads_quoted_heredocs: bool,
    pub leaves_sessions_writable: bool,
    pub deny_asks: bool,
    pub confirm_all: bool,
    /// Nothing may widen the policy once it is built.
    pub is_locked: bool,
}

impl Rulebook {
    pub fn on_unsafe_argument(&self) -> (Decision, Reason) {
        let decision = if self.modes.asks_for_unsafe_arguments { Decision::Ask } else { Decision::Deny };
        (decision, Reason::UnsafeArgument)
    }

    /// A rule for a whole program does not extend to what prints credentials, or to what could be anything.
    pub fn is_specific_enough(&self, grant: &Grant, invocation: &Invocation) -> bool {
        const CREDENTIAL_WORDS: [&str; 6] = ["key", "secret", "token", "password", "credential", "connection"];
        if invocation.effect == Some(Effect::Credentials) {
            return grant.names_subcommand;
        }
        let Some(spec) = invocation.spec.filter(|_| invocation.unknown_subcommand) else { return true };
        if grant.named_operands == 0 {
            return !spec.prints_credentials() && !self.rules.restricts(spec.name());
        }
        // Further subcommands are among the operands, before the first flag.
        let unnamed = invocation.operands.iter().skip(grant.named_operands).filter(|operand| !operand.doubtful);
        let mut words = unnamed.flat_map(|operand| operand.value.text.split('-'));
        !spec.prints_credentials()
            || !words
                .any(|word| CREDENTIAL_WORDS.iter().any(|known| word.trim_end_matches('s').eq_ignore_ascii_case(known)))
    }

    pub fn sweep(&self) -> &Sweep {
        self.sweep.get_or_init(|| Sweep::new(PRIVILEGED.into_iter().chain(self.rules.denied_programs())))
    }

    /// Whether assigning this variable could change what a later command does.
    pub fn has_meaning(&self, name: &str) -> bool {
        let own = || self.specs.variables().chain(self.env.iter().map(String::as_str));
        self.meanings.get_or_init(|| Meanings::new(own())).contains(name)
    }
}
