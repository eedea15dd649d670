//! The few helpers that all of vetsh's crates need. It is internal to `vetsh` and `holmes`, and may change in any release.

pub mod account;
pub mod dirs;
pub mod env;
pub mod files;
pub mod manuals;
pub mod temp;
pub mod text;
