//! `vetsh hook install` and `uninstall`: which command, and saving it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use vetsh_base::files;
use vetsh_base::text::{one_line, say};
use vetsh_policy::internal::quote;
use vetsh_proxy::config::LoadedPolicy;

use super::settings::{self, Edited};
use super::status::installed;
use super::{BLOCK, Host, OnAsk, Options, Subshells, pass, rule};

pub fn install(host: Host, file: Option<PathBuf>, policies: &[PathBuf], options: Options) -> Result<()> {
    let file = settings_file(host, file)?;
    let project = host.project_of(&file);
    let named = options.project_policy.iter().map(|policy| project.clone().unwrap_or_default().join(policy));
    // With a policy that does not load, the hook would block every command.
    LoadedPolicy::load(&policies.iter().cloned().chain(named).collect::<Vec<_>>())?;
    let options = Options { run: !options.advise && !options.watch, ..options };
    let command = command(host, policies, &options, project.as_deref())?;
    let rule_file = rule::file(host, &file)?;
    let (edited, is_changed) = edit(&file, |before| settings::with_hook(before, host, &command, &options))?;
    let what = if is_changed { "installed the hook in" } else { "the hook is already in" };
    writeln!(io::stdout(), "{what} {}", one_line(&file.to_string_lossy()))?;
    for old in &edited.replaced {
        say(format!("it replaces `{}`", one_line(old)));
    }
    if project.is_some() {
        say("this file is the project's, so its line finds vetsh in each teammate's PATH");
    }
    if let Some(rule_file) = rule_file {
        pass::revoke_all(host)?;
        if options.run {
            rule::write(host, &rule_file)?;
        } else if project.is_none() {
            rule::remove(&rule_file)?;
        }
    }
    mention_caveats(host, &edited, &options);
    Ok(())
}

pub fn uninstall(host: Host, file: Option<PathBuf>) -> Result<()> {
    let file = settings_file(host, file)?;
    let shown = one_line(&file.to_string_lossy());
    let has_hook = |text: &str| settings::without_hook(text, host).map(|edited| !edited.replaced.is_empty());
    if file.exists() && has_hook(&files::read_text(&file)?).with_context(|| format!("{shown} is left as it was"))? {
        edit(&file, |before| settings::without_hook(before, host))?;
        writeln!(io::stdout(), "removed the hook from {shown}")?;
    } else {
        writeln!(io::stdout(), "there is no hook of vetsh's to remove in {shown}")?;
    }
    let others: Vec<_> = installed(std::slice::from_ref(&file)).into_iter().filter(|hook| hook.host == host).collect();
    for other in &others {
        say(format!("this one is left: {}", one_line(&other.describe())));
    }
    if others.is_empty() {
        pass::revoke_all(host)?;
        if let Some(rule_file) = rule::file(host, &file)? {
            rule::remove(&rule_file)?;
        }
    }
    Ok(())
}

fn settings_file(host: Host, named: Option<PathBuf>) -> Result<PathBuf> {
    let file = match named {
        Some(file) => file,
        None => host.own_settings()?,
    };
    Ok(std::path::absolute(file)?)
}

/// Replaces the file's text with what `change` makes of it, and says whether that is another.
fn edit(file: &Path, change: impl FnOnce(&str) -> Result<Edited>) -> Result<(Edited, bool)> {
    let shown = one_line(&file.to_string_lossy());
    let failed = || format!("cannot save {shown}");
    // A link into a folder of dotfiles stays a link.
    let file = if file.is_symlink() { file.canonicalize().with_context(failed)? } else { file.to_owned() };
    let folder = file.parent().with_context(failed)?;
    // The file is replaced, so the lock is on its folder.
    let lock = fs::create_dir_all(folder).and_then(|()| File::open(folder)).with_context(failed)?;
    lock.lock().with_context(failed)?;
    let before = if file.try_exists().with_context(failed)? { files::read_text(&file)? } else { String::new() };
    let edited = change(&before).with_context(|| format!("{shown} is left as it was"))?;
    // The bytes also differ by a byte order mark, which some hosts cannot read.
    let is_changed = !fs::read(&file).is_ok_and(|bytes| bytes == edited.text.as_bytes());
    if is_changed {
        files::replace(&file, edited.text.as_bytes()).with_context(failed)?;
    }
    Ok((edited, is_changed))
}

/// The line that the host gives to a shell. Its paths are absolute, since the working folder is the agent's, except that
/// a project's line must hold nothing of this machine.
fn command(host: Host, policies: &[PathBuf], options: &Options, project: Option<&Path>) -> Result<String> {
    let word = |path: &Path| {
        let text = path.to_str().with_context(|| format!("the path {} is not UTF-8", path.display()))?;
        // Hosts replace such names in the line before any shell sees its quotes.
        ensure!(!text.contains('$'), "the path {text} holds a `$`, which the host may expand");
        Ok(quote(text).into_owned())
    };
    let program = if project.is_some() { "vetsh".into() } else { std::env::current_exe()? };
    let mut line = format!("{} hook {host}", word(&program)?);
    if options.run {
        line += " --run";
    } else if options.watch {
        line += " --watch";
    }
    for policy in policies {
        let whole = std::path::absolute(policy)?;
        if let Some(relative) = project.and_then(|top| path_from(top, &whole)) {
            line += &format!(" --project-policy {}", word(&relative)?);
            continue;
        }
        line += &format!(" --policy {}", word(&whole)?);
        if project.is_some() {
            say(format!("warning: {} is outside the project, so each teammate needs it at that path", whole.display()));
        }
    }
    for policy in &options.project_policy {
        line += &format!(" --project-policy {}", word(policy)?);
    }
    line += match options.on_ask {
        OnAsk::Prompt => "",
        OnAsk::Deny => " --on-ask deny",
        OnAsk::Host => " --on-ask host",
    };
    if options.subshells == Subshells::Ask {
        line += " --subshells ask";
    }
    // These hosts would run every command once vetsh is moved or removed.
    if matches!(host, Host::Claude | Host::Codex | Host::Gemini) && !options.watch {
        line += &format!(" || exit {BLOCK}");
    }
    Ok(line)
}

/// `None` if the file is not inside the directory.
fn path_from(directory: &Path, file: &Path) -> Option<PathBuf> {
    Some(file.canonicalize().ok()?.strip_prefix(directory.canonicalize().ok()?).ok()?.to_owned())
}

/// What may keep the hook from doing what the user expects.
fn mention_caveats(host: Host, edited: &Edited, options: &Options) {
    if settings::turns_hooks_off(&edited.text) {
        say("warning: that file turns all hooks off, so nothing is judged yet");
    }
    if host == Host::Codex {
        say("Codex skips a new or changed hook until you trust it: start Codex, and use /hooks");
    }
    if options.watch {
        say("nothing is blocked while it watches; `vetsh log --summary` shows what would have been");
    } else if options.on_ask == OnAsk::Prompt {
        let instead = "what needs approval is refused; `--on-ask host` leaves it to the host's rules";
        match host {
            Host::Codex | Host::Cursor => say(format!("this host cannot ask, so {instead}")),
            Host::Gemini => say(format!("this host can ask only in a terminal, and elsewhere {instead}")),
            Host::Claude | Host::Copilot => {}
        }
    }
    if options.run {
        say("the host's own deny rules cannot see a command that vetsh runs; put them in the policy");
    }
    if options.run && edited.has_other_hooks {
        say("warning: that file has another hook; if it rewrites commands too, they may run outside vetsh");
    }
}
