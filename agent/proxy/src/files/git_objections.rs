//! Why a person must decide about a git command that only writes its own repository.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use vetsh_policy::internal::first_that_runs_later;

use super::git::{Repository, ask_git};
use super::git_settings::{Setting, hooks_directory, last, settings};

const COMMITTERS: [&str; 5] = ["commit", "merge", "rebase", "cherry-pick", "revert"];
/// These change no file and no entry of the index.
const REFS_ONLY: [&str; 6] = ["branch", "tag", "config", "notes", "fetch", "push"];

/// From githooks(5). For a subcommand that is not known here, any of them may run.
fn may_run_hook(subcommand: &str, hook: &str) -> bool {
    let is_one = |names: &[&str]| names.contains(&subcommand);
    match hook {
        _ if hook.contains('.') => false,
        "pre-push" => is_one(&["push"]),
        "reference-transaction" => !is_one(&["add", "rm", "mv", "restore", "config"]),
        "post-index-change" => !is_one(&REFS_ONLY),
        "post-checkout" => {
            is_one(&["checkout", "switch", "restore", "rebase", "stash", "pull", "worktree", "submodule"])
        }
        "post-merge" | "pre-merge-commit" => is_one(&["merge", "rebase", "pull"]),
        "pre-rebase" => is_one(&["rebase", "pull"]),
        "pre-commit" | "prepare-commit-msg" | "commit-msg" | "post-commit" | "post-rewrite" => {
            is_one(&COMMITTERS) || is_one(&["pull", "am"])
        }
        "applypatch-msg" | "pre-applypatch" | "post-applypatch" => is_one(&["am", "rebase"]),
        _ => false,
    }
}

/// Why the subcommand could start another program there, or leave one behind. It finishes "`git` …".
pub fn objection(folder: &Path, subcommands: &[&str], operands: &[&str]) -> Option<String> {
    let subcommand = *subcommands.first()?;
    let repository = Repository::around(folder).into_iter().next()?;
    if repository.directories().is_none() {
        return Some("would write a repository that does not belong to this work tree".into());
    }
    let Some(settings) = settings(&repository) else { return Some("has settings here that cannot be read".into()) };
    let hooks = fs::read_dir(hooks_directory(&repository, &settings)).into_iter().flatten().flatten();
    for hook in hooks.filter(|hook| super::is_program(&hook.path())) {
        if may_run_hook(subcommand, &hook.file_name().to_string_lossy()) {
            return Some(format!("would run the hook `{}`", hook.file_name().display()));
        }
    }
    let commits = COMMITTERS.contains(&subcommand);
    let signer = if subcommand == "tag" { "tag.gpgsign" } else { "commit.gpgsign" };
    if (commits || subcommand == "tag") && last(&settings, signer).is_some_and(Setting::is_on) {
        return Some(format!("would run a signer, since `{signer}` is on"));
    }
    if let Some(setting) = settings.iter().find(|setting| setting.is("hook", "command")) {
        return Some(format!("may run `{}`", setting.key.escape_debug()));
    }
    if !REFS_ONLY.contains(&subcommand)
        && let Some(driver) = driver_in_use(&repository, &settings, commits && subcommand != "commit")
    {
        return Some(format!("may run the filter or driver `{}`", driver.escape_debug()));
    }
    if let Some(file) = changed_setting(&repository.top, subcommands, operands) {
        return Some(format!("would change `{}`, which can run later outside the sandbox", file.escape_debug()));
    }
    match subcommand {
        "add" => nested_repository(folder, operands),
        "checkout" => {
            let file = operands.iter().find(|name| folder.join(name).symlink_metadata().is_ok())?;
            Some(format!("may discard the changes to `{}`", file.escape_debug()))
        }
        _ => None,
    }
}

/// Many users have Git LFS set up, and few of their repositories use it.
fn driver_in_use(repository: &Repository, settings: &[Setting], merges: bool) -> Option<String> {
    let is_driver = |it: &&Setting| it.is("filter", "") || merges && it.is("merge", "driver");
    let mut attributes: Vec<_> =
        settings.iter().filter(is_driver).filter_map(|it| it.key.rsplit_once('.')).map(|it| it.0).collect();
    attributes.dedup();
    attributes.into_iter().find_map(|driver| {
        let pathspec = format!(":(attr:{})", driver.replacen('.', "=", 1));
        let listed = ask_git(&repository.top, &["ls-files", "-z", "-co", "--exclude-standard", "--", &pathspec]);
        listed.is_none_or(|names| !names.is_empty()).then(|| driver.to_owned())
    })
}

fn nested_repository(folder: &Path, pathspecs: &[&str]) -> Option<String> {
    let pathspecs = if pathspecs.is_empty() { &[":/"] } else { pathspecs };
    let args = [&["ls-files", "-z", "--others", "--exclude-standard", "--"], pathspecs].concat();
    let Some(listed) = ask_git(folder, &args) else { return Some("would add files that cannot be listed".into()) };
    let name = String::from_utf8_lossy(listed.split(|byte| *byte == 0).find(|name| name.ends_with(b"/"))?);
    Some(format!("would add the repository `{}`, whose own settings git then heeds", name.escape_debug()))
}

/// The first of the files that it would check out which is read-only in the sandbox. Git would fail on it halfway.
fn changed_setting(top: &Path, subcommands: &[&str], operands: &[&str]) -> Option<String> {
    const OPTIONS: [&str; 4] = ["--name-only", "--no-renames", "--ignore-submodules", "-z"];
    let ask = |command: &[&str], revisions: &[&str]| {
        ask_git(top, &[command, &OPTIONS, &["--end-of-options"], revisions, &["--"]].concat())
    };
    let log = ["log", "--format=", "--no-show-signature", "--diff-merges=first-parent"];
    let named = operands.iter().map(|name| if *name == "-" { "@{-1}" } else { name });
    let mut lists = Vec::new();
    match subcommands {
        ["checkout" | "switch"] => {
            for name in named {
                let against = |name: &str| ask(&["diff-tree", "-r"], &["HEAD", name]);
                lists.push(against(name).or_else(|| against(&format!("origin/{name}"))));
            }
        }
        ["merge" | "rebase"] => {
            let range = if subcommands == ["merge"] { "HEAD.." } else { "HEAD..." };
            let upstream = operands.is_empty().then_some("@{upstream}");
            lists.extend(named.chain(upstream).map(|name| ask(&log, &[&format!("{range}{name}")])));
        }
        ["cherry-pick" | "revert"] => {
            lists.extend(named.map(|name| ask(&[&log[..], &["--no-walk"]].concat(), &[name])))
        }
        ["stash"] | ["stash", "push" | "save"] => lists.push(ask(&["diff-index"], &["HEAD"])),
        ["stash", "pop" | "apply" | "branch"] => {
            let stash = operands.last().filter(|name| name.starts_with("stash")).unwrap_or(&"stash");
            lists.push(ask(&["diff-tree", "-r"], &[&format!("{stash}^"), stash]));
        }
        _ => {}
    }
    let mut names = lists.iter().flatten().flat_map(|list| list.split(|byte| *byte == 0));
    let name = names.find(|name| first_that_runs_later(Path::new(OsStr::from_bytes(name))).is_some())?;
    Some(String::from_utf8_lossy(name).into_owned())
}
