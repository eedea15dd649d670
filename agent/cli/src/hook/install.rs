//! `vetsh hook install`: which file, which command, and saving it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use vetsh_base::text::{one_line, say};
use vetsh_base::{dirs, files};
use vetsh_policy::internal::quote;
use vetsh_proxy::config::LoadedPolicy;

use super::settings::{self, Edited};
use super::{BLOCK, Host, OnAsk, Options, Subshells, pass, rule};

pub fn install(host: Host, file: Option<PathBuf>, policies: &[PathBuf], options: Options) -> Result<()> {
    // With a policy that does not load, the hook would block every command.
    LoadedPolicy::load(policies)?;
    let options = Options { run: !options.advise, ..options };
    let command = command(host, policies, options)?;
    let file = std::path::absolute(file.map_or_else(|| own_file(host), Ok)?)?;
    let shown = one_line(&file.to_string_lossy());
    let failed = || format!("cannot save {shown}");
    let rule_file = rule::file(host, &file);
    // A link into a folder of dotfiles stays a link.
    let file = if file.is_symlink() { file.canonicalize().with_context(failed)? } else { file };
    let folder = file.parent().with_context(failed)?;
    // The file is replaced, so the lock is on its folder.
    let lock = fs::create_dir_all(folder).and_then(|()| File::open(folder)).with_context(failed)?;
    lock.lock().with_context(failed)?;
    let before = if file.try_exists().with_context(failed)? { files::read_text(&file)? } else { String::new() };
    let edited = settings::with_hook(&before, host, &command, options.run);
    let edited = edited.with_context(|| format!("{shown} is left as it was"))?;
    // The bytes also differ by a byte order mark, which some hosts cannot read.
    if fs::read(&file).is_ok_and(|bytes| bytes == edited.text.as_bytes()) {
        writeln!(io::stdout(), "the hook is already in {shown}")?;
    } else {
        files::replace(&file, edited.text.as_bytes()).with_context(failed)?;
        writeln!(io::stdout(), "installed the hook in {shown}")?;
    }
    for old in &edited.replaced {
        say(format!("it replaces `{}`", one_line(old)));
    }
    if let Some(rule_file) = rule_file {
        pass::revoke_all(host)?;
        if options.run { rule::write(host, &rule_file)? } else { rule::remove(&rule_file)? }
    }
    mention_caveats(host, &edited, options);
    Ok(())
}

/// The user's settings, wherever the host's own variable has moved them.
fn own_file(host: Host) -> Result<PathBuf> {
    let moved = |variable| std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
    let (moved, folder, name) = match host {
        Host::Claude => (moved("CLAUDE_CONFIG_DIR"), ".claude", "settings.json"),
        Host::Codex => (moved("CODEX_HOME"), ".codex", "hooks.json"),
        Host::Gemini => (moved("GEMINI_CLI_HOME").map(|home| home.join(".gemini")), ".gemini", "settings.json"),
        Host::Cursor => (None, ".cursor", "hooks.json"),
        Host::Copilot => (moved("COPILOT_HOME"), ".copilot", "hooks/vetsh.json"),
    };
    let folder = moved.or_else(|| Some(dirs::home()?.join(folder)));
    Ok(folder.context("there is no home directory; name the file with --settings")?.join(name))
}

/// The line that the host gives to a shell. Its paths are absolute, since the working folder is the agent's.
fn command(host: Host, policies: &[PathBuf], options: Options) -> Result<String> {
    let word = |path: &Path| {
        let whole = std::path::absolute(path)?;
        let text = whole.to_str().with_context(|| format!("the path {} is not UTF-8", whole.display()))?;
        // Hosts replace such names in the line before any shell sees its quotes.
        ensure!(!text.contains('$'), "the path {text} holds a `$`, which the host may expand");
        Ok(quote(text).into_owned())
    };
    let mut line = format!("{} hook {host}", word(&std::env::current_exe()?)?);
    if options.run {
        line += " --run";
    }
    for policy in policies {
        line += &format!(" --policy {}", word(policy)?);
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
    if matches!(host, Host::Claude | Host::Codex | Host::Gemini) {
        line += &format!(" || exit {BLOCK}");
    }
    Ok(line)
}

/// What may keep the hook from doing what the user expects.
fn mention_caveats(host: Host, edited: &Edited, options: Options) {
    let values = settings::values(&edited.text);
    if values["disableAllHooks"] == true || values["hooksConfig"]["enabled"] == false {
        say("warning: that file turns all hooks off, so nothing is judged yet");
    }
    if host == Host::Codex {
        say("Codex skips a new or changed hook until you trust it: start Codex, and use /hooks");
    }
    if options.on_ask == OnAsk::Prompt {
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
