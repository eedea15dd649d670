//! The credentials guard for what lies inside a tree that is read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Judge;
use super::exposures::Exposed;
use crate::args::{AddedEffect, Invocation, Operand, Value};
use crate::plan::{Arg, ValueKind};
use crate::profile::Rights;
use crate::quote::{quote, shown};
use crate::rules::Site;
use crate::spec::{Concern, Effect, Role};
use crate::tree::{self, Hit, Scanner};

const NAME_THE_FILES: &str = "name the files to read";

impl Judge<'_, '_> {
    pub(super) fn note_trees(&mut self, invocation: &Invocation, site: Site, rights: Option<Rights>) {
        let shows_no_content = invocation.walk.names && !invocation.hidden_flags;
        if shows_no_content || self.context.has_clean_trees || shows_only_tracked(invocation, site) {
            return;
        }
        // One that is protected as a whole has its finding, and one that is named twice needs only one.
        let is_protected = |added: &&AddedEffect| added.concern == Concern::ProtectedPath;
        let flagged: BTreeSet<_> = invocation.added_effects.iter().filter(is_protected).map(|added| added.at).collect();
        let mut seen = BTreeSet::new();
        let shifted = invocation.operands.iter().filter_map(|operand| Some((operand.value, operand.may_read?)));
        for (value, role) in invocation.values().map(|(value, role, _)| (value, role)).chain(shifted) {
            let may_open = match role {
                Role::File | Role::Ref | Role::Yq => true,
                Role::Text | Role::Item => invocation.effect != Some(Effect::Read),
                _ => false,
            };
            let is_found = matches!(value.arg.kind, ValueKind::Found { .. });
            let is_tree = role == Role::Tree || may_open && is_found;
            if is_tree
                && !flagged.contains(&value.at)
                && seen.insert((value.text, is_found, value.arg.is_literal(), role == Role::Tree))
            {
                self.note_tree(invocation, value, role == Role::Tree, site, rights);
            }
        }
        if invocation.reads_working_folder && !flagged.contains(&0) {
            static HERE: Arg = Arg::constant(".");
            self.note_tree(invocation, Value::whole(&HERE, 0), true, site, rights);
        }
    }

    /// With `is_walked`, the program goes through the tree itself. Otherwise `find` hands it each file.
    fn note_tree(&mut self, invocation: &Invocation, root: Value, is_walked: bool, site: Site, rights: Option<Rights>) {
        if matches!(root.arg.kind, ValueKind::Input | ValueKind::Unknown) || root.text == "-" {
            return;
        }
        let unseen = |why: &str| {
            let text = format!("{} {why}, and may hold protected files", shown(root.text));
            let kind = Exposed::Files { real_paths: Vec::new(), text, advice: NAME_THE_FILES.into() };
            (kind, false)
        };
        let (kind, is_covered) = match self.context.files {
            None => unseen("cannot be looked into from here"),
            Some(files) => {
                let scanner = Scanner { files, protected: &self.rulebook.protected, home: self.context.home };
                match self.opened(scanner, invocation, root, is_walked, site) {
                    None => unseen("is too large to look through"),
                    Some(opened) if opened.is_empty() => return,
                    Some(opened) => {
                        // A program's own keys cannot be withheld from it, and a directory may hold what it needs to start.
                        let has_keys = matches!(rights, Some(Rights::Read { files_of: Some(_), .. }));
                        let is_too_much =
                            |hit: &Hit| hit.is_linked && (has_keys || scanner.is_above_protected(&hit.real));
                        (exposed(invocation, &opened), self.is_confined(rights) && !opened.iter().any(is_too_much))
                    }
                }
            }
        };
        self.expose(invocation, root.at, kind, is_covered);
    }

    /// The protected files that the program would open, each with its path as the command would reach it.
    fn opened(
        &mut self,
        scanner: Scanner,
        call: &Invocation,
        root: Value,
        is_walked: bool,
        site: Site,
    ) -> Option<Vec<Hit>> {
        let is_found = matches!(root.arg.kind, ValueKind::Found { .. });
        let follows_links = is_found || call.walk.follows_links || call.hidden_flags;
        let mut opened = Vec::new();
        for folder in if root.text.starts_with('/') { &["/"] } else { site.folders } {
            let starts: Vec<PathBuf> = match &root.arg.kind {
                ValueKind::Glob(glob) if root.text == root.arg.text => {
                    scanner.files.glob(glob, Path::new(folder))?.into_iter().map(PathBuf::from).collect()
                }
                ValueKind::Bytes(name) => vec![PathBuf::from(&**name)],
                _ => vec![root.text.into()],
            };
            for start in starts {
                for hit in self.scans.hits(scanner, &Path::new(folder).join(&start), follows_links)?.iter() {
                    let name = hit.path.file_name().unwrap_or_default().to_string_lossy();
                    let is_opened = match &self.find_action {
                        Some(action) if is_found && !is_walked => {
                            action.may_run_on(&name, hit.path.iter().count().saturating_sub(1).max(1), hit.is_linked)
                        }
                        _ => is_found || !tree::is_skipped(call, &hit.path, &hit.real, scanner),
                    };
                    if is_opened || is_walked && scanner.is_directory(&hit.real) {
                        opened.push(Hit { path: start.join(&hit.path), real: hit.real.clone(), ..*hit });
                    }
                }
            }
        }
        let mut seen = BTreeSet::new();
        opened.retain(|hit| seen.insert((hit.real.clone(), hit.is_linked)));
        Some(opened)
    }
}

/// A tracked file is left to masking. Git compares any two paths where it finds no repository that it trusts.
fn shows_only_tracked(invocation: &Invocation, site: Site) -> bool {
    let Some(files) = site.context.files.filter(|_| invocation.walk.tracked && !invocation.hidden_flags) else {
        return false;
    };
    let is_tracked_in = |folder: &Path| {
        let real = |operand: &Operand| files.resolve(&folder.join(operand.value.text));
        let paths: Vec<_> = invocation.operands.iter().filter_map(real).collect();
        let Some(top) = files.resolve(folder).and_then(|folder| files.work_tree(&folder)) else { return false };
        paths.len() < 2 || paths.iter().all(|path| path.starts_with(&top)) && files.is_in_repository(folder)
    };
    invocation.args.iter().all(Arg::is_literal)
        && !site.folders.is_empty()
        && site.folders.iter().map(Path::new).all(is_tracked_in)
}

fn exposed(invocation: &Invocation, opened: &[Hit]) -> Exposed {
    const MOST_NAMES: usize = 5;
    let first = opened.first().map(|hit| (shown(&hit.path.to_string_lossy()), hit.is_linked)).unwrap_or_default();
    let what = if first.1 { "leads to a protected path" } else { "is protected" };
    let more = if opened.len() > 1 { format!(", and {} more", opened.len() - 1) } else { String::new() };
    let text = format!("this would read {}, which {what}{more}", first.0);

    let names: BTreeSet<_> = opened.iter().filter_map(|hit| hit.path.file_name()?.to_str()).collect();
    let flags = invocation.command.iter().flat_map(|command| command.flags.values());
    let filter = flags.filter(|flag| matches!(flag.role, Role::Exclude | Role::Glob)).min_by_key(|flag| &flag.id);
    let is_plain = |name: &&str| !name.contains(['*', '?', '[', '\\', '{']);
    let can_exclude =
        names.len() <= MOST_NAMES && names.iter().all(is_plain) && !opened.iter().any(|hit| hit.is_linked);
    let advice = match filter.filter(|_| can_exclude && !invocation.hidden_flags) {
        Some(flag) => {
            let sign = if flag.role == Role::Glob { "!" } else { "" };
            let flags: Vec<_> =
                names.iter().map(|name| quote(&format!("{}={sign}{name}", flag.id)).into_owned()).collect();
            format!("add `{}` after the other flags", flags.join(" "))
        }
        None => NAME_THE_FILES.to_owned(),
    };
    Exposed::Files { real_paths: opened.iter().map(|hit| hit.real.clone()).collect(), text, advice }
}
