//! The `permissions` of Claude Code's settings, as its docs describe them for version 2.1.
//!
//! Deny wins over ask, and ask over allow, across all files.

use anyhow::Result;
use serde_json::Value;
use vetsh_policy::Decision;
use vetsh_policy::internal::matches_name;

use super::json;
use super::shape::{Piece, Shape, characters};
use super::sources::{Origin, Sources, Tool};

const LISTS: [(&str, Decision); 3] = [("allow", Decision::Allow), ("ask", Decision::Ask), ("deny", Decision::Deny)];
/// `Read` and `Edit` rules also hold for the commands that Claude Code knows to read or change a file.
const READERS: [&str; 5] = ["cat", "grep", "head", "sed", "tail"];
const WRITERS: [&str; 6] = ["cp", "mv", "rm", "sed", "tee", "touch"];

pub fn is_settings(settings: &Value) -> bool {
    settings["permissions"].is_object()
}

pub fn check(settings: &Value) -> Result<()> {
    LISTS.iter().try_for_each(|(key, _)| json::texts(settings, "permissions", key).map(drop))
}

pub fn read(files: &[Value], sources: &mut Sources) -> Result<()> {
    let is_managed = |settings: &Value| settings["allowManagedPermissionRulesOnly"] == true;
    let only_managed = files.iter().any(is_managed);
    for settings in files {
        for (key, decision) in LISTS {
            for entry in json::texts(settings, "permissions", key)? {
                let origin = Origin::new(Tool::Claude, decision, &format!("{decision} {entry}"));
                if origin.is_allow() && only_managed && !is_managed(settings) {
                    sources.notes.left_out(&origin.name, "another file sets `allowManagedPermissionRulesOnly`");
                } else {
                    rule(&origin, entry.trim(), sources);
                }
            }
        }
        for key in settings["permissions"].as_object().into_iter().flat_map(|keys| keys.keys()) {
            if !matches!(key.as_str(), "allow" | "ask" | "deny" | "defaultMode") {
                sources.notes.left_out(key, "vetsh has no such setting");
            }
        }
        if !settings["hooks"]["PreToolUse"].is_null() {
            sources.notes.review("the settings have `PreToolUse` hooks, and what those block is not in this policy");
        }
    }
    modes(files, sources);
    Ok(())
}

/// Which file wins depends on where it lies, so the strictest mode counts.
fn modes(files: &[Value], sources: &mut Sources) {
    let modes: Vec<_> = files.iter().filter_map(|settings| settings["permissions"]["defaultMode"].as_str()).collect();
    let may_bypass = modes.iter().all(|mode| *mode == "bypassPermissions")
        && files.iter().all(|settings| settings["permissions"]["disableBypassPermissionsMode"].is_null());
    for mode in modes {
        let name = format!("defaultMode {mode}");
        match mode {
            "default" => {}
            "dontAsk" => {
                sources.notes.changed(&name, "it became `deny_asks`, which denies all that vetsh would ask about");
                sources.never_asks = true;
            }
            "bypassPermissions" if may_bypass => {
                sources.add(&Origin::new(Tool::Claude, Decision::Allow, &name), Shape::everything());
            }
            _ => sources.notes.left_out(&name, "the rules are taken as they hold in the default mode"),
        }
    }
}

fn rule(origin: &Origin, entry: &str, sources: &mut Sources) {
    let parts = entry.strip_suffix(')').and_then(|entry| entry.split_once('('));
    let (tool, pattern) = parts.unwrap_or((entry, ""));
    match (tool, pattern.trim()) {
        ("Bash", "" | "*") => sources.add(origin, Shape::everything()),
        ("Bash", pattern) => command(origin, pattern, sources),
        (_, "") if !origin.is_allow() && matches_name(tool, "Bash") => sources.add(origin, Shape::everything()),
        ("Read", pattern) if !origin.is_allow() => unreadable_path(origin, pattern, sources),
        ("Edit", pattern) if !origin.is_allow() => {
            sources.notes.left_out(&origin.name, "vetsh has no paths that may be read but not written");
            sources.add_guards(origin, &WRITERS, &mention_of(pattern));
        }
        _ if tool.to_lowercase().starts_with("bash") => {
            sources.notes.left_out(&origin.name, "Claude Code reads only `Bash` and `Bash(…)` as rules for commands");
        }
        _ => sources.notes.left_out(&origin.name, "it is not about shell commands"),
    }
}

fn command(origin: &Origin, pattern: &str, sources: &mut Sources) {
    let prefix = pattern.strip_suffix(":*");
    let mut text = Vec::new();
    let mut rest = prefix.unwrap_or(pattern).chars().peekable();
    while let Some(c) = rest.next() {
        text.push(match c {
            '*' => Piece::Any,
            '\\' => Piece::Char(rest.next_if(|next| "()*\\".contains(*next)).unwrap_or(c)),
            _ => Piece::Char(c),
        });
    }
    let stars = text.iter().filter(|piece| **piece == Piece::Any).count();
    if prefix.is_some() && stars > 0 && origin.is_allow() {
        return sources.notes.left_out(&origin.name, "before `:*`, Claude Code may take a `*` literally");
    }
    if prefix.is_some_and(|prefix| prefix.ends_with(char::is_whitespace)) && origin.is_allow() {
        return sources.notes.left_out(&origin.name, "with a blank before `:*`, Claude Code may match no command");
    }
    // A last ` *` is sure to be optional only where it is the one wildcard.
    let start = text.strip_suffix(&[Piece::Char(' '), Piece::Any]).filter(|_| stars == 1 || !origin.is_allow());
    sources.add_text(origin, start.unwrap_or(&text), start.is_some() || prefix.is_some());
}

fn unreadable_path(origin: &Origin, pattern: &str, sources: &mut Sources) {
    let path = pattern.trim_end_matches("/**").trim_end_matches("/*").trim_end_matches('/');
    // One leading slash is the project's directory, and two are the root.
    let path = match path.strip_prefix("//") {
        Some(_) => &path[1..],
        None => path.trim_start_matches("./").trim_start_matches('/'),
    };
    // A protected path cannot have such names. What follows the last of them is protected at any depth instead.
    let is_unfit =
        |name: &str| name.contains("**") || name.contains('$') || name == ".." || name.starts_with('~') && name != "~";
    let names: Vec<_> = path.split('/').collect();
    let path = names[names.iter().rposition(|name| is_unfit(name)).map_or(0, |at| at + 1)..].join("/");
    if path.trim_matches(['*', '/', '.', ' ']).is_empty() {
        sources.notes.left_out(&origin.name, "a protected path cannot have this pattern");
        sources.add_guards(origin, &READERS, &mention_of(pattern));
    } else {
        sources.notes.changed(&origin.name, &format!("`{path}` is a protected path, so reading it asks"));
        sources.protected_paths.push(path);
    }
}

/// Arguments that hold the longest plain part of a path's pattern.
fn mention_of(pattern: &str) -> Vec<Piece> {
    let before_choices = pattern.split(['[', '{']).next().unwrap_or_default();
    let plain = before_choices.split(['/', '*', '?', '~']).filter(|part| !part.trim_matches('.').is_empty());
    let longest = plain.max_by_key(|part| part.len()).unwrap_or_default();
    [vec![Piece::Any], characters(longest), vec![Piece::Any]].concat()
}
