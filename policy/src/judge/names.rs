//! The names that `find`, `git ls-files`, `rg -l` or `grep -l` hand to `xargs`. They stand for the trees that were
//! searched, as the `{}` of `find -exec` does. Wherever that cannot be shown, they stay any words at all.

use std::path::{Path, PathBuf};

use super::found::{found_in, starting_points};
use super::{Folders, Judge};
use crate::args::Invocation;
use crate::context::{EntryKind, Files};
use crate::limits::MAX_TREE_ENTRIES;
use crate::path::Location;
use crate::plan::{Action, Arg, Stage, ValueKind};
use crate::spec::{Effect, Role};
use crate::tree::FindAction;
use crate::word_list::is_listed;

/// The flags that leave each line of the output a path under one of the operands.
const OF_GIT: &str = "-z --cached --modified --others --exclude-standard --deduplicate --exclude";
const OF_SEARCH: &str = "--files-with-matches --files-without-match --files --null --recursive --regexp --ignore-case \
    --smart-case --word-regexp --fixed-strings --extended-regexp --perl-regexp --pcre2 --invert-match --line-number \
    --include --exclude --exclude-dir --glob --iglob --type --type-not --hidden --no-ignore --no-messages --multiline -I";

pub(super) struct Names<'a> {
    /// Each of the kind [`ValueKind::Found`].
    pub roots: Vec<Arg<'a>>,
    /// Which files `find` would print.
    pub action: Option<FindAction>,
    pub ends_with_nul: bool,
}

/// What a program lists.
struct Listing {
    roots: Vec<String>,
    action: Option<FindAction>,
    ends_with_nul: bool,
    /// A name may come with no folder before it, and so start with a dash.
    has_bare_names: bool,
}

impl<'a> Judge<'a, '_> {
    /// The names on the stage's input, if it is `xargs` and they are known to stay in their trees.
    pub(super) fn names_for(&mut self, stage: Stage<'_, 'a>, folders: &Folders) -> Option<Names<'a>> {
        let Action::Call(call) = &stage.step.action else { return None };
        let span = call.args.first().filter(|program| program.text == "xargs").and(call.args.last())?.span;
        let (first, filters) = stage.before.split_first()?;
        let listing = self.read(first.plain_call()?, |lister| self.listing(lister))?;
        for filter in filters {
            self.read(filter.plain_call()?, |filter| (keeps_lines(filter) && !listing.ends_with_nul).then_some(()))?;
        }
        if listing.has_bare_names || !listing.ends_with_nul {
            let (files, folders) = (self.context.files?, folders.list(self.context));
            folders.first()?;
            for folder in folders {
                self.check_names(files, folder, &listing)?;
            }
        }
        let roots = listing.roots.iter().map(|root| found_in(root, ValueKind::Found { many: true }, span)).collect();
        Some(Names { roots, action: listing.action, ends_with_nul: listing.ends_with_nul })
    }

    fn read<T>(&self, args: &[Arg], then: impl FnOnce(&Invocation) -> Option<T>) -> Option<T> {
        let mut invocation = Invocation::new(self.rulebook.specs.get(&args.first()?.text), args);
        invocation.read();
        then(Some(&invocation).filter(|it| it.effect == Some(Effect::Read) && it.added_effects.is_empty())?)
    }

    fn listing(&self, lister: &Invocation) -> Option<Listing> {
        let has = |ids: &str| lister.flags.iter().any(|given| is_listed(ids, given.id));
        let has_only = |ids: &str| lister.flags.iter().all(|given| is_listed(ids, given.id));
        let paths = lister.operands.iter().filter(|operand| operand.role != Role::Text);
        let mut roots: Vec<_> = paths.map(|operand| operand.value.text.to_owned()).collect();
        let (mut action, mut has_bare_names) = (None, roots.is_empty());
        let ends_with_nul = match (lister.spec?.name(), &lister.path[..]) {
            ("find", []) if !(has("-printf -ls -exec -D --help --version") || has("-print") && has("-print0")) => {
                starting_points(lister, &self.rulebook.protected)?;
                (action, has_bare_names) = (FindAction::printing(lister), false);
                has("-print0")
            }
            ("git", ["ls-files"]) if has_only(OF_GIT) => {
                // Its operands are patterns, which these can take out of the working folder.
                roots.iter().all(|it| !it.contains("..") && !it.starts_with(['/', ':'])).then_some(())?;
                (roots, has_bare_names) = (Vec::new(), true);
                has("-z")
            }
            ("rg" | "grep", []) if has("--files-with-matches --files-without-match --files") && has_only(OF_SEARCH) => {
                has("--null")
            }
            _ => return None,
        };
        let is_plain = |root: &String| {
            !root.starts_with('-') && !root.is_empty() && !root.contains(is_special) && !root.contains(['*', '?', '['])
        };
        roots.iter().all(is_plain).then_some(())?;
        if roots.is_empty() {
            roots.push(".".into());
        }
        Some(Listing { roots, action, ends_with_nul, has_bare_names })
    }

    /// `None` if some name could become a flag, or another file's name.
    fn check_names(&mut self, files: &dyn Files, folder: &str, listing: &Listing) -> Option<()> {
        let is_harmless = |name: &str, is_bare: bool| {
            let mut pieces = name.split([' ', '\t']).skip(1);
            let names_nothing =
                |piece: &str| !piece.starts_with('-') && files.resolve(&Path::new(folder).join(piece)).is_none();
            // What stands before the first blank stays in the tree, but may be any file there.
            let stays_whole = !name.contains(is_special);
            let is_split_harmlessly = !name.contains(|c| is_special(c) && c != ' ') && !name.starts_with('.');
            !(is_bare && name.starts_with('-'))
                && (listing.ends_with_nul || stays_whole || is_split_harmlessly && pieces.all(names_nothing))
        };
        let mut pending: Vec<(PathBuf, usize)> = Vec::new();
        for root in &listing.roots {
            // Such a tree is too large to look through, and reading it asks anyway.
            if self.rulebook.protected.reached(&Location::new(folder, root, false), true, self.context.home).is_some() {
                return None;
            }
            pending.push((Path::new(folder).join(root), 1));
        }
        while let Some((directory, depth)) = pending.pop() {
            let entries = files.entries(&directory).unwrap_or_default();
            (self.scans.count(entries.len()) <= MAX_TREE_ENTRIES).then_some(())?;
            for entry in entries {
                let name = entry.name.to_string_lossy();
                is_harmless(&name, listing.has_bare_names && depth == 1).then_some(())?;
                if name.contains(' ') && !listing.ends_with_nul {
                    // Its first piece must not name a neighbour, which the search may have left out.
                    files.resolve(&directory.join(name.split(' ').next()?)).is_none().then_some(())?;
                }
                let goes_deeper = listing.action.as_ref().is_none_or(|action| action.goes_to(depth + 1));
                if entry.kind == EntryKind::Directory && goes_deeper {
                    pending.push((directory.join(&entry.name), depth + 1));
                }
            }
        }
        // Git lists a tracked file even if it has been deleted.
        let top = files.work_tree(Path::new(folder)).filter(|_| listing.has_bare_names);
        for path in top.iter().flat_map(|top| files.tracked(top)) {
            let Ok(inside) = path.strip_prefix(folder) else { continue };
            inside
                .iter()
                .enumerate()
                .all(|(depth, name)| is_harmless(&name.to_string_lossy(), depth == 0))
                .then_some(())?;
        }
        Some(())
    }
}

/// With no NUL between names, xargs splits at these or takes them for quoting.
fn is_special(c: char) -> bool {
    c.is_control() || matches!(c, ' ' | '\'' | '"' | '\\')
}

/// Whether it prints some of the lines of its input, each whole, and nothing else.
fn keeps_lines(filter: &Invocation) -> bool {
    let harmless = match filter.spec.map(|spec| spec.name()) {
        Some("grep") => "--invert-match --ignore-case --extended-regexp --fixed-strings --regexp --word-regexp",
        Some("head" | "tail") => "--lines -#",
        Some("sort") => "--reverse --unique --version-sort",
        Some("uniq") => "",
        _ => return false,
    };
    filter.operands.iter().all(|operand| operand.role == Role::Text)
        && filter.flags.iter().all(|given| is_listed(harmless, given.id))
}
