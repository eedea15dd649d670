//! vetsh as its users meet it. These tests need only bash and coreutils.

mod advice;
mod approvals;
mod audit;
mod captured;
mod cases;
mod check;
mod differential;
mod everyday;
mod generator;
mod history;
mod hook_install;
mod hooks;
mod import;
mod import_models;
mod init;
mod kernel;
mod leaks;
mod manual;
mod manuals;
mod masking;
mod mcp;
mod policy_file;
mod policy_tools;
mod prompt;
mod reach;
mod repositories;
mod rules;
mod run;
mod sandbox;
mod scripts;
mod secrets;
mod serve;
mod serve_access;
#[path = "../support/mod.rs"]
mod support;
mod trees;
