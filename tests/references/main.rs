//! The engine's readers against the programs that they stand for: bash and GNU sed. gawk is in `tests/live`.

mod bash;
mod calls;
#[path = "../cli/generator.rs"]
mod generator;
mod languages;
mod sed;
mod texts;
