//! holmes as its users meet it, with a scripted model. These tests need only bash and coreutils.

mod agent;
mod alerts;
mod interactive;
mod models;
#[path = "../support/mod.rs"]
mod support;
mod templates;
mod toolsets;
