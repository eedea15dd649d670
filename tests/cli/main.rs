//! vetsh as its users meet it. These tests need only bash and coreutils.

mod approvals;
mod audit;
mod captured;
mod check;
mod differential;
mod generator;
mod policy_file;
mod policy_tools;
mod prompt;
mod run;
mod secrets;
#[path = "../support/mod.rs"]
mod support;
