//! What a call would write, and whether that lies in the workspace.

use std::path::{Path, PathBuf};

use super::Judge;
use super::fit::Judged;
use crate::args::{Invocation, Value};
use crate::path::Location;
use crate::plan::ValueKind;
use crate::protected::hidden_entry;
use crate::quote::shown;
use crate::rules::Site;
use crate::segment::Fit;
use crate::spec::{Effect, Role, Takes};
use crate::workspace::later;

impl Judge<'_, '_> {
    /// Why the first path that the call would write is closed to it.
    pub(super) fn first_unwritable(&self, Judged { invocation, site, .. }: &Judged, fit: Fit) -> Option<String> {
        let mut targets = if fit == Fit::Git { Vec::new() } else { written(invocation) };
        let names_none = targets.is_empty() && invocation.effect == Some(Effect::Write);
        targets.retain(|value| !matches!(value.arg.kind, ValueKind::Unknown | ValueKind::Input));
        if let Some(why) = self.moves_settings(invocation, site) {
            return Some(why);
        }
        let mut texts = targets.iter().map(|value| value.text).chain(names_none.then_some("."));
        texts.find_map(|text| {
            let why = self.why_unwritable(text, site.folders.first().copied())?;
            let place = if text == "." { site.folders.first()? } else { text };
            Some(format!("would write {}, which {why}", shown(place)))
        })
    }

    /// A directory stays where it is for as long as it holds a repository or settings.
    fn moves_settings(&self, invocation: &Invocation, site: &Site) -> Option<String> {
        let moved = match invocation.spec?.name() {
            "rm" => &invocation.operands[..],
            "mv" => invocation.operands.split_last()?.1,
            _ => return None,
        };
        moved.iter().find_map(|operand| {
            let entries = self.context.files?.entries(&Path::new(site.folders.first()?).join(operand.value.text))?;
            let held =
                entries.iter().filter_map(|entry| entry.name.to_str()).find(|name| later::runs_later("", name))?;
            Some(format!("would take {} away with {}", shown(held), shown(operand.value.text)))
        })
    }

    /// `None` also for a path that cannot be placed, which is left to the kernel.
    pub(super) fn why_unwritable(&self, text: &str, folder: Option<&str>) -> Option<String> {
        if text == "-" || ["/dev/null", "/dev/stdout", "/dev/stderr"].contains(&text) || text.starts_with("/dev/fd/") {
            return None;
        }
        let folder = if text.starts_with('/') { "/" } else { folder? };
        let path = self.real_path(folder, text);
        let Some(inside) = self.writable().iter().rev().find_map(|root| path.strip_prefix(root).ok()) else {
            return Some("is outside the workspace".into());
        };
        if let Some(name) = later::first_in(inside) {
            return Some(format!("can run later outside the sandbox ({})", shown(name)));
        }
        let text = path.to_string_lossy();
        let location = Location::new("", &text, false);
        let root_depth = path.iter().count() - inside.iter().count() - 1;
        let is_guarded = self.rulebook.protected.reached(&location, false, self.context.home).is_some()
            || self.rulebook.protected.is_policy_file(&location)
            || hidden_entry(&location, self.context.home).is_some_and(|depth| depth > root_depth);
        is_guarded.then(|| "is protected".into())
    }

    /// With the links followed in as much of it as exists.
    pub(super) fn real_path(&self, folder: &str, text: &str) -> PathBuf {
        let written = Path::new(folder).join(text);
        let real = self.context.files.and_then(|files| {
            written.ancestors().find_map(|start| Some(files.resolve(start)?.join(written.strip_prefix(start).ok()?)))
        });
        Location::new("", &real.unwrap_or(written).to_string_lossy(), false).to_string().into()
    }
}

/// The arguments that name what it writes.
fn written<'x>(invocation: &Invocation<'x>) -> Vec<Value<'x>> {
    let is_writer = invocation.effect == Some(Effect::Write);
    let mut targets = Vec::new();
    let mut edits_in_place = false;
    for flag in &invocation.flags {
        match (flag.role, flag.value) {
            (Role::Writes, _) if flag.takes != Some(Takes::One) => edits_in_place = true,
            (Role::Writes, Some(value)) => targets.push(value),
            (Role::Name, Some(value)) if is_writer => targets.push(value),
            _ => {}
        }
    }
    let copies = invocation.command.is_some_and(|command| command.copies);
    let skipped = if !copies { 0 } else { invocation.operands.len().saturating_sub(usize::from(targets.is_empty())) };
    for operand in invocation.operands.iter().skip(skipped) {
        if operand.role == Role::Writes || (is_writer || edits_in_place) && operand.role.is_path() {
            targets.push(operand.value);
        }
    }
    targets
}
