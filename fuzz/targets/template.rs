//! Filling a tool's template. The input is the template, in which `@` and `^` stand for the placeholders `a` and `b`,
//! and then their values, with `¦` before each.
//! tree-sitter tells the filler how to quote, so the strict parser is an independent judge of it. Nothing is run.

#![no_main]

use std::sync::LazyLock;

use vetsh_policy::internal::{is_exact, quote};
use vetsh_policy::{Allowlist, Context, Policy, Reason};
use vetsh_proxy::script::{RenderedScript, VALUE_PREFIX};
use vetsh_proxy::worker::WorkerConfig;
use vetsh_toolset::Arguments;
use vetsh_toolset::template::Template;

static POLICY: LazyLock<Policy> = LazyLock::new(|| Policy::builder().allowlist(Allowlist::None).build().unwrap());

/// Plain words that stand for `a` and `b`.
const STAND_INS: [&str; 2] = ["QaaQ", "QbbQ"];

fn fill(template: &Template, [a, b]: [&str; 2]) -> Option<RenderedScript> {
    let given = Arguments::from_iter([("a".into(), a.into()), ("b".into(), b.into())]);
    template.fill(&given, &Arguments::new(), &WorkerConfig::default()).ok()
}

/// The argument vectors that bash would run, if all of them are known.
fn calls(text: &str) -> Option<Vec<Vec<String>>> {
    let verdict = POLICY.check(text, &Context::default());
    let is_known = verdict.segments().iter().all(|segment| segment.reason() == Reason::Unlisted);
    let argv = verdict.segments().iter().map(|segment| segment.argv().map(str::to_owned).collect());
    (is_known && is_exact(text)).then(|| argv.collect())
}

/// The code, with its variables set as the worker sets them.
fn as_run(filled: &RenderedScript) -> String {
    let assign = |(index, value): (usize, &String)| format!("{VALUE_PREFIX}{index}={}\n", quote(value));
    filled.values.iter().enumerate().map(assign).collect::<String>() + &filled.code
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut parts = input.split('¦');
    let [source, a, b] = ["", "p  'q' \"$r\" `s`; *\\", "1"].map(|default| parts.next().unwrap_or(default));
    let Ok(template) = Template::new(&source.replace('@', "{{ a }}").replace('^', "{{ b }}")) else { return };
    template.uses();
    let Some(filled) = fill(&template, [a, b]) else { return };
    // With logic or a filter, the operator lets a value choose the text.
    if ["{{", "{%", "{@", "{^"].iter().any(|tag| source.contains(tag))
        || input.contains('Q')
        || filled.program.is_some()
    {
        return;
    }
    let Some(plain) = fill(&template, STAND_INS) else { return };
    let with_values = |text: &str| text.replace(STAND_INS[0], a).replace(STAND_INS[1], b);
    // In a URL, SQL or JSON a value is encoded, which the crate's own property test covers.
    if !plain.values.iter().map(|value| with_values(value)).eq(filled.values.iter().cloned()) {
        return;
    }
    assert_eq!(filled.code, with_values(&plain.code), "a value changed the code");

    // What the operator meant is the template with plain words in it.
    let Some(mut meant) = calls(&plain.shown) else { return };
    // A launcher has a segment for its inner command too, which a value may rightly decide.
    let is_launcher = |argv: &Vec<String>| argv.first().is_none_or(|name| !name.ends_with("tool"));
    if meant.iter().any(is_launcher) || source.starts_with("#!") {
        return;
    }
    meant.iter_mut().flatten().for_each(|word| *word = with_values(word));
    for (text, what) in [(as_run(&filled), "runs"), (filled.shown, "is judged")] {
        // The strict parser declines a heredoc line that ends in a backslash, and bash's two marker bytes.
        let is_declined = text.contains("\\\\\n") || input.contains(['\x01', '\x7f']);
        assert!(is_exact(&text) || is_declined, "what {what} is not plain any more: {text}");
        assert!(calls(&text).is_none_or(|found| found == meant), "what {what} is not {meant:?}: {text}");
    }
});
