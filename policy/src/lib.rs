//! Decides whether a bash command may run.
//!
//! A [`Policy`] parses a command as bash would, reads each program's arguments by its spec, and matches them against
//! prefix rules. It does no I/O. If it says [`Decision::Allow`], bash runs exactly the argument vectors in the
//! verdict's segments, and nothing else.
//!
//! ```
//! use vetsh_policy::{Context, Decision, Policy, Reason, Rule};
//!
//! let policy = Policy::builder()
//!     .rule(Rule::new(Decision::Deny, "kubectl get secret").reason("secrets stay in the cluster"))
//!     .build()?;
//! let context = Context::default().cwd("/srv/app").home("/home/agent");
//!
//! let verdict = policy.check("kubectl -n shop get pods | grep -v Running", &context);
//! assert_eq!(verdict.decision(), Decision::Allow);
//!
//! let verdict = policy.check("kubectl get -n shop pods,secrets", &context);
//! assert_eq!((verdict.decision(), verdict.reason()), (Decision::Deny, Reason::DenyRule));
//!
//! let verdict = policy.check("kubectl rollout restart deploy/web", &context);
//! assert_eq!(verdict.decision(), Decision::Ask);
//! assert_eq!(verdict.suggested_prefixes(), ["kubectl rollout restart deploy/web"]);
//! # Ok::<(), vetsh_policy::PolicyError>(())
//! ```
//!
//! To load a policy from YAML, see [`Policy::from_yaml`] and the [`file`](mod@file) module.
//!
//! # The way of a command
//!
//! | Module | Takes | Gives |
//! |---|---|---|
//! | `syntax` | the text | a syntax tree, if the strict parser reads it exactly; if not, nothing can be allowed |
//! | `plan` | the tree | argument vectors, with quotes, braces, loops and variables expanded |
//! | `args` | an argument vector, and its program's `spec` | an invocation: subcommand, flags, operands and effects |
//! | `rules` | an invocation | the allow, ask and deny rules that match it |
//! | `judge` | all of these | a [`Segment`] for each simple command, with every [`Finding`] against it |
//! | `verdict` | the segments | a [`Verdict`], once `confirm_all` and `deny_asks` are applied |

mod about;
mod args;
mod ascii;
mod char_set;
mod context;
mod decision;
mod facts;
pub mod file;
mod finding;
mod inspect;
mod json;
mod judge;
mod lang;
mod limits;
mod lint;
mod lists;
mod path;
mod pattern;
mod plan;
mod policy;
mod profile;
mod programs;
mod protected;
mod quote;
mod reach;
mod rulebook;
mod rules;
mod segment;
mod selectors;
mod spec;
mod spelling;
mod syntax;
mod template;
mod tools;
mod tree;
mod variables;
mod verdict;
mod vetted;
mod word_list;
mod workspace;
mod yaml;

pub use context::Context;
pub use decision::{Decision, Reason};
pub use facts::{Fact, Facts, When};
pub use finding::Finding;
pub use limits::MAX_COMMAND_BYTES;
pub use lists::Allowlist;
pub use policy::{Policy, PolicyBuilder, PolicyError, Rule};
pub use reach::ReachList;
pub use rules::Matching;
pub use segment::Segment;
pub use verdict::Verdict;

/// For vetsh's own executor and tools. Not part of the API: it may change in any release.
#[doc(hidden)]
pub mod internal {
    // Execution: what was vetted, and what an executor needs to run exactly that.
    pub use crate::context::{Entry, EntryKind, Files};
    pub use crate::facts::Lookup;
    pub use crate::limits::MAX_GLOB_ENTRIES;
    pub use crate::plan::{
        Access, Action, Assignment, Block, Join, Redirect, ShellOption, Stage, Step, Target, TimeFormat,
    };
    pub use crate::profile::{Confinement, Profile};
    pub use crate::spec::Needs;
    pub use crate::template::Template;
    pub use crate::vetted::{Launch, OUT_OF_DATE, Vetted};

    // Containment: the policy's `workspace`, and what a contained stage must not see or write.
    pub use crate::inspect::{
        cache_variables, is_protected, may_be_protected, may_hold_protected, policy_files, workspace,
    };
    pub use crate::protected::harmless_in_home;
    pub use crate::workspace::later::{CHECKOUTS, first_in as first_that_runs_later, runs_later};
    pub use crate::workspace::{Hosts, OUTSIDE_MARK, Workspace};

    // Inspection: what a policy, its specs and its verdicts say.
    pub use crate::about::version_arguments;
    pub use crate::inspect::{
        CommandInfo, commands, fingerprint, has_conditions, key_variables, only_reads, programs, protected_paths,
        secret_flags, variables,
    };
    pub use crate::json::VerdictJson;
    pub use crate::lint::{lint, load_warnings, remembers_too_much, too_broad};
    pub use crate::lists::is_built_in_list;
    pub use crate::programs::{Interpreter, interpreter, is_script, past_launchers, reads_program_from_input};

    // Tools that run no command: the SQL reader, and `reach`.
    pub use crate::spec::Dialect;
    pub use crate::tools::{is_metadata_address, reaches, sql_objection};

    // Helpers: bash's syntax and globs, near spellings, and YAML.
    pub use crate::pattern::{has_syntax, is_wild, literal_prefix, matches_name};
    pub use crate::quote::quote;
    pub use crate::spelling::nearest;
    pub use crate::syntax::fallback::parse as parse_tree;
    pub use crate::syntax::reserved::{is_builtin, is_keyword};
    pub use crate::syntax::{control_character, is_exact};
    pub use crate::variables::{holds_code, names_variable};
    pub use crate::yaml::{Document, Node};
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/guides/embedding.md")]
struct Manual;
