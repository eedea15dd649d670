//! Which files of a tree a program passes over, by its own flags. In doubt, it passes over none.

use std::path::Path;

use super::Scanner;
use crate::args::{FlagUse, Invocation};
use crate::pattern;
use crate::spec::Role;
use crate::word_list::{is_listed, is_listed_in_any_case};

/// The extensions in ripgrep's commonest types. Any other type may hold any file.
const FILE_TYPES: [(&str, &str); 14] = [
    ("c cpp", "c h in cats cpp hpp cxx hxx cc hh inl"),
    ("css", "css scss"),
    ("go", "go"),
    ("html", "ejs htm html"),
    ("java", "java jsp jspx properties"),
    ("js", "js jsx vue cjs mjs"),
    ("json", "json lock sarif"),
    ("md markdown", "markdown md mdown mdwn mkd mkdn mdx"),
    ("py python", "py pyi"),
    ("rust", "rs"),
    ("sql", "psql sql"),
    ("toml", "toml lock"),
    ("ts typescript", "ts tsx cts mts"),
    ("yaml", "yaml yml"),
];

/// `path` is from the root of the tree, and `real` is the same file's from `/`.
pub(crate) fn is_skipped(invocation: &Invocation, path: &Path, real: &Path, scanner: Scanner) -> bool {
    let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
    let Some((file, directories)) = names.split_last() else { return false };
    let mut filters = Vec::new();
    let mut types = Vec::new();
    // ripgrep puts each `--iglob` after every `--glob`, wherever it stands.
    let (last, first): (Vec<&FlagUse>, Vec<_>) = invocation.flags.iter().partition(|given| given.id == "--iglob");
    for given in first.into_iter().chain(last) {
        let Some(value) = given.value else { continue };
        if matches!(given.role, Role::Include | Role::Exclude | Role::ExcludeDir | Role::Glob | Role::FileType) {
            // An unquoted `--include=*.py` is a glob to bash too, but no file has a name like that.
            let is_known = value.arg.is_literal() || value.text != value.arg.text && !value.arg.text.contains('$');
            if !is_known || !pattern::is_tractable(value.text) {
                return false;
            }
            if given.role == Role::FileType { types.push(value.text) } else { filters.push((given.role, value.text)) }
        }
    }
    let skips_hidden = invocation.walk.skips_hidden && !invocation.walk.reads_hidden;
    let is_hidden = |name: &str| skips_hidden && name.starts_with('.') && !is_unignored(name, real, scanner);
    let has_own_types = invocation.has_any(&["--type-add"]);
    let is_left_out = |name: &str, is_directory| match choice(&filters, name, is_directory) {
        Some(is_chosen) => !is_chosen,
        // A file of a type that is asked for is read even if it is hidden.
        None if !is_directory && !types.is_empty() => {
            !has_own_types && !types.iter().any(|kind| may_be_of_type(name, kind))
        }
        None => is_hidden(name),
    };
    !invocation.hidden_flags && (directories.iter().any(|name| is_left_out(name, true)) || is_left_out(file, false))
}

fn may_be_of_type(name: &str, kind: &str) -> bool {
    let extension = name.rsplit('.').next().unwrap_or_default();
    let known = FILE_TYPES.iter().find(|(kinds, _)| is_listed(kinds, kind));
    known.is_none_or(|(_, extensions)| is_listed_in_any_case(extensions, extension))
}

/// A line such as `!.env*` in an ignore file makes ripgrep read a hidden file too.
fn is_unignored(name: &str, real: &Path, scanner: Scanner) -> bool {
    let mut lists = Vec::new();
    for directory in real.ancestors().skip(1) {
        lists.extend([".gitignore", ".ignore", ".rgignore", ".git/info/exclude"].map(|list| directory.join(list)));
    }
    if let Some(home) = scanner.home.map(Path::new) {
        lists.extend([".config/git/ignore", ".gitignore_global"].map(|list| home.join(list)));
    }
    let takes_back = |glob: &str| !pattern::is_tractable(glob) || may_match(glob.trim_end(), name);
    lists.iter().any(|list| {
        let text = scanner.files.text(list);
        text.lines().filter_map(|line| line.trim_start_matches('\u{feff}').strip_prefix('!')).any(takes_back)
    })
}

/// Whether the filters choose the name or leave it out, if they do either. The last that matches wins.
fn choice(filters: &[(Role, &str)], name: &str, is_directory: bool) -> Option<bool> {
    for &(role, text) in filters.iter().rev() {
        match (role, text.strip_prefix('!')) {
            (Role::Glob, Some(negated)) if surely_matches(negated, name, is_directory) => return Some(false),
            (Role::Glob, None) if may_match(text, name) => return Some(true),
            (Role::Include, _) if !is_directory && may_match(text, name) => return Some(true),
            (Role::Exclude, _) if !is_directory && pattern::matches(text, name) => return Some(false),
            (Role::ExcludeDir, _) if is_directory && pattern::matches(text, name) => return Some(false),
            _ => {}
        }
    }
    // Only what is chosen is read if any glob chooses. To grep, the first of its filters decides that.
    let first_on_files = filters.iter().find(|(role, _)| matches!(role, Role::Include | Role::Exclude));
    let is_selective = filters.iter().any(|(role, text)| *role == Role::Glob && !text.starts_with('!'))
        || first_on_files.is_some_and(|(role, _)| *role == Role::Include);
    (is_selective && !is_directory).then_some(false)
}

/// By the pattern's last name alone, and in any letter case.
fn may_match(glob: &str, name: &str) -> bool {
    pattern::alternatives(glob).iter().any(|one| {
        let last = one.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        last.contains('{')
            || last.contains("[:")
            || pattern::matches(last, name)
            || pattern::matches(&last.to_lowercase(), &name.to_lowercase())
    })
}

fn surely_matches(glob: &str, name: &str, is_directory: bool) -> bool {
    let glob = glob.strip_prefix("**/").unwrap_or(glob);
    let glob = glob.strip_suffix('/').filter(|_| is_directory).unwrap_or(glob);
    !glob.contains(['/', '{', '[']) && pattern::matches(glob, name)
}
