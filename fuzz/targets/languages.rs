//! The readers for sed, awk, jq, yq, printf and arithmetic. Each gets the same text, which is only ever judged.

#![no_main]

#[path = "../../agent/tools/src/builtin/arithmetic.rs"]
mod arithmetic;

use std::sync::LazyLock;

use vetsh_policy::internal::quote;
use vetsh_policy::{Context, Decision, Policy};

static POLICY: LazyLock<Policy> = LazyLock::new(Policy::default);

/// Each program, and endings that do more than filter, whatever complete program comes before them.
const READERS: [(&str, &[&str]); 5] = [
    ("sed", &["\n\nw x", "\n\n$e", "\n\ns/a/b/e", "\n\n/a/R x"]),
    ("awk", &["\n\n{system(1)}", "\n\n{print > 1}", "\n\n{print | 1}", "\n\n{getline < 1}", "\n\nENVIRON[1]"]),
    ("jq", &["\n| env", "\n| \"\\($ENV)\""]),
    ("yq", &["\n| strenv(A)", "\n| load(\"x\")"]),
    ("printf", &["%n"]),
];

fn is_allowed(program: &str, text: &str) -> bool {
    let dashes = if program == "printf" { "" } else { "--" };
    POLICY.check(&format!("{program} {dashes} {}", quote(text)), &Context::default()).decision() == Decision::Allow
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(value) = arithmetic::evaluate(text) {
        assert!(value.is_finite());
        // Nothing binds less tightly than a sum, or groups to the left of one.
        assert_eq!(arithmetic::evaluate(&format!("{text} - 1 - 2")).ok(), Some(value - 1.0 - 2.0));
    }
    for (program, endings) in READERS.into_iter().filter(|(program, _)| is_allowed(program, text)) {
        // A reader that has lost its place takes the ending for part of a string or a comment.
        let ending = endings[text.len() % endings.len()];
        assert!(!is_allowed(program, &format!("{text}{ending}")), "{program} missed {ending:?}");
        // With no string, regular expression or comment to hide in, all of the text is code.
        if program == "awk" && !text.contains(['"', '/', '#']) {
            let mut names = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            assert!(!names.any(|name| ["system", "ENVIRON", "ARGV"].contains(&name)), "awk missed a name");
            assert!(!text.replace("||", "").contains(['|', '@']), "awk missed an operator");
        }
    }
});
