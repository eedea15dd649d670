//! The one path by which `vetsh` and `holmes` decide, ask, run, mask and log.
//!
//! Start at [`decide`]. It takes a policy from [`config`], asks through [`consent`] or the [`approver`], runs through [`exec`], whose output
//! passes [`mask`], and writes the [`audit`] log. An agent reaches it through a [`worker`] process for each command.
//! What no spec can judge runs in the fences of `workspace`.
//!
//! All of it is internal to those two programs. To embed the engine, use `vetsh-policy`.

pub mod approvals;
pub mod approver;
pub mod audit;
pub mod client;
pub mod config;
pub mod consent;
pub mod decide;
pub mod exec;
pub mod files;
pub mod identity;
pub mod json;
mod keeper;
pub mod mask;
pub mod pages;
pub mod prompt;
pub mod relay;
pub mod report;
mod run;
pub mod script;
pub mod unconfined;
pub mod undo;
pub mod worker;
mod workspace;
