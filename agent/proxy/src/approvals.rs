//! Saved approvals, in HolmesGPT's file.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_yaml::{Mapping, Value};
use vetsh_base::{dirs, files, text};
use vetsh_policy::internal::{Document, too_broad};
use vetsh_policy::{Decision, Policy, Rule};

const KEY: &str = "approved_prefixes";
const FILE_NAME: &str = "bash_approved_prefixes.yaml";

/// Whether a rule with this source is a saved approval.
pub(crate) fn is_source(source: &str) -> bool {
    source.ends_with(FILE_NAME)
}

fn path() -> Result<PathBuf> {
    Ok(dirs::holmes().context("there is no home directory to keep approvals in")?.join(FILE_NAME))
}

/// The file's other keys, and its entries.
fn read(path: &Path) -> Result<(Mapping, Vec<Value>)> {
    if !path.exists() {
        return Ok(Default::default());
    }
    let document = Document::parse(path.display().to_string(), files::read_text(path)?)?;
    let root = document.root();
    let entries = match root.get(KEY).filter(|list| !list.value.is_null()) {
        Some(list) => list.items()?.map(|item| item.value.clone()).collect(),
        None if root.value.is_null() || root.value.is_mapping() => Vec::new(),
        None => return Err(root.expected(&format!("a map with the key `{KEY}`"))),
    };
    Ok((root.value.as_mapping().cloned().unwrap_or_default(), entries))
}

pub fn list() -> Result<Vec<String>> {
    let path = path()?;
    let (prefixes, others): (Vec<_>, Vec<_>) = read(&path)?.1.into_iter().partition(Value::is_string);
    if !others.is_empty() {
        text::warn_once(format!("{}: ignoring {} that is not text", path.display(), text::count(others.len(), "item")));
    }
    Ok(prefixes.iter().filter_map(Value::as_str).map(str::to_owned).collect())
}

/// Why this prefix may not be an approval, if there is a reason. It finishes a sentence that starts with the prefix.
pub fn objection(policy: &Policy, prefix: &str) -> Option<String> {
    if prefix.contains(char::is_control) {
        return Some("is not one line of text".into());
    }
    too_broad(policy, prefix)
}

/// Adds the saved approvals as allow rules. Leaving one out allows less, so a bad one is only a warning.
pub(crate) fn add_to(policy: &mut Policy) {
    let Ok(path) = path() else { return };
    let source: std::sync::Arc<str> = path.to_string_lossy().into();
    let prefixes = list().inspect_err(|error| text::warn_once(format!("ignoring saved approvals: {error:#}")));
    for prefix in prefixes.unwrap_or_default() {
        let rule = Rule::new(Decision::Allow, &prefix).source(source.clone()).approval();
        if let Some(problem) = objection(policy, &prefix).or_else(|| Some(policy.add(rule).err()?.to_string())) {
            text::warn_once(format!("ignoring the saved approval `{}`, which {problem}", text::one_line(&prefix)));
        }
    }
}

/// Saves the prefixes that are new.
pub fn add(prefixes: &[&str]) -> Result<()> {
    change(|entries| {
        for prefix in prefixes {
            if !entries.iter().any(|entry| entry == prefix) {
                entries.push((*prefix).into());
            }
        }
    })?;
    Ok(())
}

/// Says whether the prefix was there.
pub fn remove(prefix: &str) -> Result<bool> {
    change(|entries| entries.retain(|entry| entry != prefix))
}

/// Says whether the entries have changed.
fn change(edit: impl FnOnce(&mut Vec<Value>)) -> Result<bool> {
    let path = path()?;
    // A link into a folder of dotfiles stays a link.
    let path = path.canonicalize().unwrap_or(path);
    let folder = path.parent().context("the approvals file has no directory")?;
    let failed = || format!("cannot save {}", path.display());
    files::make_private_folder(folder).with_context(failed)?;
    // The file is replaced, so the lock is on its folder.
    let lock = File::open(folder).with_context(failed)?;
    lock.lock().with_context(failed)?;
    let (mut map, before) = read(&path)?;
    let mut entries = before.clone();
    edit(&mut entries);
    if entries == before {
        return Ok(false);
    }
    map.insert(KEY.into(), entries.into());
    let old_text = if path.exists() { files::read_text(&path)? } else { String::new() };
    let text = comments(&old_text) + &serde_yaml::to_string(&map)?;
    files::replace(&path, text.as_bytes()).with_context(failed)?;
    Ok(true)
}

/// The file's comments, to go at its top, since YAML is written without them. One that ends a line keeps that line.
fn comments(text: &str) -> String {
    let mut kept = String::new();
    for line in text.lines().map(str::trim) {
        let ends_in_comment = |(before, _): (&str, &str)| {
            let value = |text| serde_yaml::from_str::<Value>(text).ok();
            value(before).is_some() && value(before) == value(line)
        };
        if line.starts_with('#') {
            kept += &format!("{line}\n");
        } else if line.rsplit_once(" #").is_some_and(ends_in_comment) {
            kept += &format!("# {line}\n");
        }
    }
    kept
}
