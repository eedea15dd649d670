//! Every program here holds the text of something that writes, runs or reads, among pieces that may hide it in a
//! string, a regular expression or a comment. Where we allow one, the real parser must find it hidden too.
//! In half of them it stands between twin statements: a reader that loses its place in one regains it in the other.
//! No program is ever run: sed gets no input, and gawk only lists what it compiled.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};

use fastrand::Rng;
use vetsh_policy::internal::quote;
use vetsh_policy::{Context, Decision, Policy};

use crate::texts::cases;

/// What the real parser makes of several programs. Starting it costs far more than parsing one.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Harmless,
    /// It rejects the program with this index.
    Invalid(usize),
    Unsafe,
}

pub fn compare(name: &str, generate: fn(&mut Rng) -> String, read: impl Fn(&[&str]) -> Reading) {
    let (policy, context) = (Policy::default(), Context::default());
    let programs: BTreeSet<_> = (0..cases()).map(|seed| generate(&mut Rng::with_seed(seed))).collect();
    let (allowed, refused): (Vec<_>, Vec<_>) = programs.iter().map(String::as_str).partition(|program| {
        policy.check(&format!("{name} -- {}", quote(program)), &context).decision() == Decision::Allow
    });
    let mut valid = 0;
    for batch in allowed.chunks(24) {
        let mut batch = batch.to_vec();
        while !batch.is_empty() {
            match read(&batch) {
                Reading::Harmless => valid += batch.drain(..).count(),
                Reading::Invalid(index) => drop(batch.remove(index)),
                Reading::Unsafe => {
                    panic!("{name} finds more in {:?}", batch.iter().find(|one| read(&[one]) == Reading::Unsafe))
                }
            }
        }
    }
    println!(
        "of {} distinct {name} programs, {} were allowed, and {valid} of those valid",
        programs.len(),
        allowed.len()
    );
    // The comparison means something only if the real parser gives both answers.
    assert!(valid > programs.len() / 10);
    assert!(refused.iter().any(|program| read(&[program]) == Reading::Unsafe));
}

/// The number that follows `before` in an error.
pub fn number_after(before: &str, error: &str) -> usize {
    let digits = error.split_once(before).and_then(|(_, rest)| rest.split(|c: char| !c.is_ascii_digit()).next());
    digits.and_then(|digits| digits.parse().ok()).unwrap_or_else(|| panic!("{error}"))
}

/// Standard output, or after a failure, standard error.
pub fn output(command: &mut Command) -> Result<String, String> {
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).stdin(Stdio::null());
    let done = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    if done.status.success() { Ok(text(&done.stdout)) } else { Err(text(&done.stderr)) }
}
