//! Turns other tools' rules into a policy, and says what it could not carry over.

mod claude;
mod codex;

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use vetsh_policy::internal::too_broad;
use vetsh_policy::{Decision, Policy, PolicyError, Rule};

use crate::text::{self, count, one_line};

#[derive(Default)]
struct Import {
    rules: Vec<(Decision, String, Option<String>)>,
    protected_paths: Vec<String>,
    tests: Vec<(String, Decision)>,
    /// What was left out or changed.
    notes: Vec<String>,
    /// For reading each rule as a policy would.
    scratch: Policy,
}

impl Import {
    fn leave_out(&mut self, original: &str, why: &str) {
        self.notes.push(format!("not carried over: {original}: {why}"));
    }

    /// Says whether the rule was taken.
    fn rule(&mut self, original: &str, decision: Decision, prefix: &str, reason: Option<&str>) -> bool {
        if let Err(PolicyError::Rule { problem, .. }) = self.scratch.add(Rule::new(decision, prefix)) {
            self.leave_out(original, &format!("it {problem}"));
            return false;
        }
        if let Some(problem) = too_broad(&self.scratch, prefix).filter(|_| decision == Decision::Allow) {
            self.notes.push(format!("review: `{prefix}` {problem}"));
        }
        if !self.rules.iter().any(|(known, text, _)| (*known, &**text) == (decision, prefix)) {
            self.rules.push((decision, prefix.to_owned(), reason.map(str::to_owned)));
        }
        true
    }
}

/// The policy as YAML. The notes are in it as comments, and go to stderr too.
pub fn policy(files: &[PathBuf]) -> Result<String> {
    let mut import = Import::default();
    for file in files {
        let text = text::read(file)?;
        let is_json =
            text.trim_start().starts_with('{') || file.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
        let read = if is_json { claude::read } else { codex::read };
        read(&text, &mut import).with_context(|| file.display().to_string())?;
    }
    let mut yaml: String = import.notes.iter().map(|note| format!("# {}\n", one_line(note))).collect();
    let rules = |wanted| {
        let of_kind = import.rules.iter().filter(|(decision, ..)| *decision == wanted);
        of_kind
            .map(|(_, prefix, why)| why.as_ref().map_or(json!(prefix), |why| json!({"prefix": prefix, "reason": why})))
            .collect()
    };
    let lists: [(_, Vec<_>); 5] = [
        ("allow", rules(Decision::Allow)),
        ("ask", rules(Decision::Ask)),
        ("deny", rules(Decision::Deny)),
        ("protected_paths", import.protected_paths.iter().map(|path| json!(path)).collect()),
        ("tests", import.tests.iter().map(|(command, expect)| json!({"command": command, "expect": expect})).collect()),
    ];
    for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        yaml += &serde_yaml::to_string(&json!({key: list}))?;
    }
    import.notes.iter().for_each(|note| text::say(one_line(note)));
    text::say(format!("imported {}", count(import.rules.len(), "rule")));
    Ok(yaml)
}
