//! Rules that YAML folds into the one above, because a dash is missing or indented too far. Neither would then match.

use std::collections::BTreeMap;

use anyhow::Result;

use super::rule::{RuleEntry, prefix_of, rule_nodes};
use super::settings::Settings;
use crate::spec::built_in;
use crate::yaml::Node;

/// A dash that is indented too far ends up inside the rule, where the file has no such text on one line.
pub(super) fn refuse_folded_rules(keys: &Node, text: &str) -> Result<()> {
    // Searching on from the last hit keeps this linear.
    let mut rest = text;
    for rule in rule_nodes(keys) {
        let Some(prefix) = prefix_of(&rule) else { continue };
        let Some(piece) = prefix.split(['\'', '"', '\\']).find(|piece| piece.contains(" - ")) else { continue };
        match rest.split_once(piece).or_else(|| text.split_once(piece)) {
            Some((_, after)) => rest = after,
            None => return Err(rule.error(format!("`{prefix}` is several lines read as one; line their dashes up"))),
        }
    }
    Ok(())
}

/// One entry of a list that goes on over several lines.
struct Folded<'t> {
    line_number: usize,
    lines: Vec<&'t str>,
}

/// Where a dash is missing, makes each line of a deny or ask rule a rule too. Each warning starts with its line's number.
pub(super) fn split_joined_rules(settings: &mut Settings, text: &str) -> Vec<String> {
    let folded = folded_entries(text);
    let mut warnings = Vec::new();
    if folded.is_empty() {
        return warnings;
    }
    for (list, restricts) in [(&mut settings.allow, false), (&mut settings.ask, true), (&mut settings.deny, true)] {
        let mut parts = Vec::new();
        for rule in list.iter() {
            let Some(Folded { line_number, lines }) = folded.get(&rule.text) else { continue };
            let first_word = |line: &str| line.split(' ').next().unwrap_or_default().to_owned();
            let program = first_word(&rule.text);
            let is_rule = |line: &&str| first_word(line) == program || built_in(&first_word(line)).is_some();
            let is_split = restricts && lines.iter().skip(1).all(is_rule);
            if is_split {
                parts.extend(lines.iter().map(|line| RuleEntry { text: (*line).to_owned(), ..rule.clone() }));
            }
            let effect = if is_split { "is taken for several rules" } else { "is read as one rule" };
            warnings.push(format!("{line_number}: `{}` {effect}; give each rule a dash, and one line", rule.text));
        }
        list.append(&mut parts);
    }
    warnings
}

/// By the text that YAML makes of each. A line that starts as no program does is plainly meant to go on.
fn folded_entries(text: &str) -> BTreeMap<String, Folded<'_>> {
    let mut all = Vec::new();
    let mut open: Option<Folded> = None;
    for (index, line) in text.lines().enumerate() {
        let line = line.split(" #").next().unwrap_or_default().trim();
        if let Some(item) = line.strip_prefix("- ") {
            let item = item.trim_start();
            let text = ["prefix: ", "exact: "].iter().find_map(|key| item.strip_prefix(key)).unwrap_or(item);
            all.extend(open.take().filter(|entry| entry.lines.len() > 1));
            open = Some(Folded { line_number: index + 1, lines: vec![text] });
        } else if !line.starts_with(char::is_alphabetic) || line.ends_with(':') || line.contains(": ") {
            all.extend(open.take().filter(|entry| entry.lines.len() > 1));
        } else if let Some(entry) = &mut open
            && entry.lines.last().is_some_and(|last| !last.ends_with(" --"))
        {
            entry.lines.push(line);
        }
    }
    all.extend(open.filter(|entry| entry.lines.len() > 1));
    all.into_iter().map(|entry| (entry.lines.join(" "), entry)).collect()
}
