//! The line that a command is rewritten to, so that the host's shell hands it to `vetsh hook exec`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use vetsh_policy::Verdict;

use super::{Host, Subshells};

/// vetsh writes the directory to descriptor 3, which no program inherits, and the shell uses it only as a quoted
/// operand. `builtin` keeps out a `cd` function, which might source a file that the command has just written.
const BEFORE_FOLLOWING: &str = "{ vetsh_cwd=$(";
const AFTER_FOLLOWING: &str = " 3>&1 >&4); vetsh_status=$?; } 4>&1; [ -z \"$vetsh_cwd\" ] || \\builtin cd -- \"$vetsh_cwd\"; (exit $vetsh_status)";

pub struct Wrapper {
    /// `/path/vetsh hook exec HOST` and the options.
    pub call: String,
    /// `/path/vetsh` and the policy, as a model would write them before a `-c`.
    shell: String,
    /// The option that names the session, with a space in front, or nothing.
    session: String,
}

impl Wrapper {
    pub fn new(host: Host, policies: &[PathBuf], subshells: Subshells, project: Option<&str>) -> Result<Self> {
        let mut named = String::new();
        for policy in policies {
            named += &format!(" --policy {}", word(&absolute(policy)?));
        }
        let mut call = prefix(host)? + &named;
        if subshells == Subshells::Ask {
            call += " --subshells ask";
        }
        if let Some(project) = project {
            call += &format!(" --project {}", word(project));
        }
        Ok(Wrapper { call, shell: word(&program()?) + &named, session: String::new() })
    }

    pub fn in_session(self, session: Option<&str>) -> Self {
        Wrapper { session: session.map(|id| format!(" --session={id}")).unwrap_or_default(), ..self }
    }

    pub fn wrap(&self, command: &str) -> String {
        format!("{}{} -- {}", self.call, self.session, quoted(command))
    }

    /// As [`Wrapper::wrap`], and the host's shell then moves to the directory in which the command ended.
    pub fn wrap_and_follow(&self, command: &str) -> String {
        format!("{BEFORE_FOLLOWING}{}{} --report-cwd -- {}{AFTER_FOLLOWING}", self.call, self.session, quoted(command))
    }

    /// The command inside, if the line is this very wrapper round one literal word, and nothing else.
    pub fn unwrap(&self, line: &str) -> Option<String> {
        let line = line.trim_matches([' ', '\n']);
        match line.strip_prefix(BEFORE_FOLLOWING).and_then(|rest| rest.strip_suffix(AFTER_FOLLOWING)) {
            Some(inner) => literal(self.after_options(inner)?.strip_prefix(" --report-cwd -- ")?),
            None => literal(self.after_options(line)?.strip_prefix(" -- ")?),
        }
    }

    fn after_options<'l>(&self, line: &'l str) -> Option<&'l str> {
        let rest = line.strip_prefix(&self.call)?;
        Some(rest.strip_prefix(&self.session).unwrap_or(rest))
    }

    /// The command inside, if the line is a plain `-c` of this vetsh under this policy.
    pub fn unwrap_shell_call(&self, line: &str) -> Option<String> {
        literal(line.strip_prefix(&self.shell)?.strip_prefix(" -c ")?)
    }
}

pub fn program() -> Result<String> {
    absolute(&std::env::current_exe()?)
}

/// How every wrapper for this host starts.
pub fn prefix(host: Host) -> Result<String> {
    Ok(format!("{} hook exec {host}", word(&program()?)))
}

/// Whether some part of the command is a wrapper, with whatever options.
pub fn is_called_in(verdict: &Verdict) -> Result<bool> {
    let program = program()?;
    let name = program.rsplit('/').next();
    for segment in verdict.segments() {
        let words: Vec<_> = segment.argv().collect();
        if let [first, "hook", "exec", ..] = words[..]
            && first.rsplit('/').next() == name
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn absolute(path: &Path) -> Result<String> {
    let whole = std::path::absolute(path)?;
    Ok(whole.to_str().with_context(|| format!("the path {} is not UTF-8", whole.display()))?.to_owned())
}

fn word(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/._-+".contains(&byte);
    if !text.is_empty() && text.bytes().all(is_plain) { text.to_owned() } else { quoted(text) }
}

/// Codex's rules match no word with a backslash outside quotes, so the usual `'\''` will not do.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "'\"'\"'"))
}

/// The text of one word in which no shell finds anything to expand.
fn literal(word: &str) -> Option<String> {
    let (mut text, mut rest) = (String::new(), word);
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let (piece, later) = match first {
            '\'' => after.split_once('\'')?,
            '"' => after.split_once('"').filter(|(inside, _)| !inside.contains(['\\', '$', '`', '!']))?,
            '\\' => ("'", after.strip_prefix('\'')?),
            _ if first.is_ascii_alphanumeric() => rest.split_at(1),
            _ => return None,
        };
        text += piece;
        rest = later;
    }
    Some(text)
}
