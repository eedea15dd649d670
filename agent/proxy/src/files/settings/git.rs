//! The branch that is checked out, and the one that a push would write.

use std::env;
use std::path::Path;

use crate::files::git::{Repository, ask_git, read};
use crate::files::git_settings::{Setting, last, settings};

fn repository(folder: &str) -> Option<Repository> {
    let mut around = Repository::around(Path::new(folder));
    // With more than one, the nearest is damaged, and git may take either.
    around.pop().filter(|_| around.is_empty() && folder.starts_with('/') && env::var_os("GIT_DIR").is_none())
}

fn checked_out(repository: &Repository) -> Option<String> {
    let head = String::from_utf8(read(&repository.own.join("HEAD"))).ok()?;
    match head.trim_end().strip_prefix("ref: refs/heads/")? {
        // This stands in HEAD where a repository keeps its refs in a table.
        ".invalid" => {
            let name = String::from_utf8(ask_git(&repository.top, &["symbolic-ref", "HEAD"])?).ok()?;
            Some(name.trim_end().strip_prefix("refs/heads/")?.to_owned())
        }
        name => Some(name.to_owned()),
    }
}

fn value<'s>(settings: &'s [Setting], key: &str) -> Option<&'s str> {
    last(settings, key).map(|setting| setting.value.as_str())
}

pub fn branch(folder: &str) -> Option<String> {
    checked_out(&repository(folder)?)
}

pub fn push_remote(folder: &str) -> Option<String> {
    let repository = repository(folder)?;
    let (branch, settings) = (checked_out(&repository)?, settings(&repository)?);
    let keys = [format!("branch.{branch}.pushremote"), "remote.pushdefault".into(), format!("branch.{branch}.remote")];
    if let Some(named) = keys.iter().find_map(|key| value(&settings, key)) {
        return Some(named.to_owned());
    }
    let mut remotes = settings.iter().filter_map(|it| it.key.strip_prefix("remote.")?.strip_suffix(".url"));
    Some(remotes.next().filter(|first| remotes.all(|other| other == *first)).unwrap_or("origin").to_owned())
}

pub fn pushes_to_upstream(folder: &str) -> Option<String> {
    let settings = settings(&repository(folder)?)?;
    value(&settings, "push.default").filter(|mode| matches!(*mode, "upstream" | "tracking")).map(str::to_owned)
}

/// `source` is the refspec, if the push has one, and has no colon.
pub fn pushed(folder: &str, remote: &str, source: Option<&str>) -> Option<String> {
    if source == Some("HEAD") {
        return branch(folder);
    }
    if Repository::around(Path::new(folder)).is_empty() {
        return source.map(str::to_owned);
    }
    let repository = repository(folder)?;
    let settings = settings(&repository)?;
    let is_mirror = last(&settings, &format!("remote.{remote}.mirror")).is_some_and(Setting::is_on);
    if is_mirror || value(&settings, &format!("remote.{remote}.push")).is_some() {
        return None;
    }
    let local = source.map(str::to_owned).or_else(|| checked_out(&repository))?;
    match value(&settings, "push.default").unwrap_or("simple") {
        "upstream" | "tracking" => match value(&settings, &format!("branch.{local}.merge")) {
            Some(upstream) => Some(upstream.strip_prefix("refs/heads/").unwrap_or(upstream).to_owned()),
            None => Some(local),
        },
        "simple" | "current" => Some(local),
        _ => source.map(str::to_owned),
    }
}
