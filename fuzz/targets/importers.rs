//! Other tools' rules. The input's first line names a tool or a file. After a file's name comes its text. After a tool's
//! come entries, each with `+`, `?` or `-` in front for allow, ask or deny, and commands, which are only ever judged.

#![no_main]

#[expect(dead_code, reason = "no note is read")]
#[path = "../../agent/cli/src/import/mod.rs"]
mod import;
#[path = "../../tests/cli/import_sources.rs"]
mod import_sources;
#[path = "../../agent/cli/src/jsonc.rs"]
mod jsonc;

use std::path::Path;

use import_sources::{CodexRule, GeminiRule, Source};
use vetsh_policy::{Context, Decision, Policy};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((kind, text)) = input.split_once('\n') else { return };
    match kind {
        "default.rules" => a_later_rule_is_noticed(text),
        "settings.json" | "opencode.json" | "policy.toml" | "pipe" => drop(imported(kind, text)),
        _ => never_allows_more(kind, text),
    }
});

fn imported(name: &str, text: &str) -> Option<Policy> {
    let yaml = import::policy(&[(Path::new(name), text.to_owned())], None).ok()?.yaml;
    Some(Policy::from_yaml("imported.yaml", &yaml).unwrap_or_else(|error| panic!("{error}\n{yaml}")))
}

fn allows(policy: &Policy, command: &str) -> bool {
    let verdict = policy.check(command, &Context::default().cwd("/h/work").home("/h").clean_trees(true));
    verdict.decision() == Decision::Allow
}

/// A reader that has lost its place takes the rule for part of a string, a comment or another statement.
fn a_later_rule_is_noticed(text: &str) {
    let text = format!("prefix_rule(['zap'])\n{text}\nprefix_rule(['zap'], 'forbidden')\n");
    assert!(imported("default.rules", &text).is_none_or(|policy| !allows(&policy, "zap")), "it missed a rule");
}

/// Words that the shell takes as they are, with one blank between each two. On other text the models are not sure.
fn is_plain(text: &str, wildcards: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:".contains(c) || wildcards.contains(c);
    text.split(' ').all(|word| !word.is_empty() && word.chars().all(is_plain))
}

fn never_allows_more(tool: &str, text: &str) {
    let (mut entries, mut commands) = (Vec::new(), Vec::new());
    for line in text.lines().take(16) {
        match line.split_at_checked(1) {
            Some(("+", entry)) => entries.push(("allow", entry.to_owned())),
            Some(("?", entry)) => entries.push(("ask", entry.to_owned())),
            Some(("-", entry)) => entries.push(("deny", entry.to_owned())),
            _ => commands.push(line.to_owned()),
        }
    }
    // What an entry spells out is the likeliest to match it.
    for (_, entry) in &entries {
        let words: Vec<_> = entry.split(|c| !is_plain(&String::from(c), "")).filter(|it| !it.is_empty()).collect();
        commands.extend([words.join(" "), words.concat(), words.join(" ") + " x", words.join(" x ")]);
    }
    let Some(source) = source(tool, entries) else { return };
    let Some(policy) = imported(source.name, &source.text) else { return };
    for command in commands.iter().filter(|command| is_plain(command, "")) {
        assert!(
            !allows(&policy, command) || (source.allows)(command),
            "`{command}` is not allowed by\n{}",
            source.text
        );
    }
}

fn source(tool: &str, entries: Vec<(&'static str, String)>) -> Option<Source> {
    let are_plain = |wildcards| entries.iter().all(|(_, entry)| is_plain(entry, wildcards));
    match tool {
        "claude" if are_plain("*?") => Some(import_sources::claude(&entries)),
        "opencode" if are_plain("*?") => {
            let (shared, own) = entries.split_at(entries.len() / 2);
            Some(import_sources::opencode(shared, own))
        }
        "codex" if are_plain("*?") => {
            let rule = |(decision, entry): (_, String)| {
                let words = entry.split(' ').map(str::to_owned).collect();
                CodexRule { decision, words, is_computed: entry.len().is_multiple_of(8) }
            };
            Some(import_sources::codex(entries.into_iter().map(rule).collect()))
        }
        // An entry starts with a digit for its priority, and a letter for its kind.
        "gemini" => {
            let rule = |(decision, entry): (_, String)| {
                let [priority @ b'0'..=b'9', kind, value @ ..] = entry.as_bytes() else { return None };
                let value = str::from_utf8(value).ok().filter(|it| !it.is_empty() && it.is_ascii())?.to_owned();
                let key = match kind {
                    b'p' if is_plain(&value, "*?") => "commandPrefix",
                    b'r' => "commandRegex",
                    b'a' => "argsPattern",
                    _ => return None,
                };
                Some(GeminiRule { decision, priority: priority - b'0', mode: "default", key, value })
            };
            import_sources::gemini(&entries.into_iter().map(rule).collect::<Option<Vec<_>>>()?)
        }
        _ => None,
    }
}
