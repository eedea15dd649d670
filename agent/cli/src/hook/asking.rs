//! Whether a hook's `ask` would reach a person. Where it might not, the command is refused.

use std::path::Path;
use std::{env, fs};

use serde_json::Value;

use super::Host;
use super::event::Call;

/// Earlier versions ran what a hook asked about in the modes that skip prompts.
const CLAUDE_ASKS_IN_ANY_MODE: [u32; 3] = [2, 1, 233];
/// The answer is not documented, and a version that does not know it goes on as if the hook had said nothing.
const GEMINI_ASKS: [u32; 3] = [0, 72, 0];

pub fn reaches_a_person(call: &Call) -> bool {
    match call.host {
        Host::Claude => {
            let skips_prompts = matches!(call.permission_mode.as_deref(), Some("bypassPermissions" | "auto"));
            !skips_prompts || claude_version().is_some_and(|version| version >= CLAUDE_ASKS_IN_ANY_MODE)
        }
        Host::Copilot => true,
        Host::Gemini => is_gemini_attended(),
        // Codex runs a command that a hook asks about, and Cursor may.
        Host::Codex | Host::Cursor => false,
    }
}

/// From a value such as `claude-code_2-1-358_harness`.
fn claude_version() -> Option<[u32; 3]> {
    let agent = env::var("AI_AGENT").ok()?;
    version(agent.strip_prefix("claude-code_")?.split('_').next()?)
}

fn version(text: &str) -> Option<[u32; 3]> {
    let mut numbers = text.split(['.', '-']).map(|number| number.parse().ok());
    Some([numbers.next()??, numbers.next()??, numbers.next()??])
}

/// With no terminal, Gemini waits for an answer for ever. Its event does not tell, so this looks at its process.
fn is_gemini_attended() -> bool {
    if ["CI", "GITHUB_ACTIONS"].iter().any(|name| env::var(name).is_ok_and(|value| value == "true")) {
        return false;
    }
    let mut process = std::os::unix::process::parent_id();
    // There may be a shell in between.
    for _ in 0..2 {
        let line = fs::read(format!("/proc/{process}/cmdline")).unwrap_or_default();
        let line = String::from_utf8_lossy(&line);
        let words: Vec<_> = line.split('\0').collect();
        let script = words.iter().skip(1).find(|word| !word.starts_with('-'));
        if let Some(version) = script.and_then(|script| gemini_version(Path::new(script))) {
            return version >= GEMINI_ASKS && has_terminal(process) && !words.iter().any(|word| is_headless_flag(word));
        }
        let Some(parent) = parent_of(process) else { return false };
        process = parent;
    }
    false
}

/// That of the package to which the script belongs, if it is Gemini's.
fn gemini_version(script: &Path) -> Option<[u32; 3]> {
    let script = script.canonicalize().ok()?;
    let manifest: Value =
        serde_json::from_slice(&fs::read(script.ancestors().nth(2)?.join("package.json")).ok()?).ok()?;
    if manifest["name"] == "@google/gemini-cli" { version(manifest["version"].as_str()?) } else { None }
}

fn has_terminal(process: u32) -> bool {
    [0, 1].iter().all(|descriptor| {
        let file = fs::read_link(format!("/proc/{process}/fd/{descriptor}")).unwrap_or_default();
        file.starts_with("/dev/pts") || file.to_string_lossy().starts_with("/dev/tty")
    })
}

/// `--prompt`, or a `p` among short options.
fn is_headless_flag(word: &str) -> bool {
    let flag = word.split('=').next().unwrap_or_default();
    flag == "--prompt" || flag.starts_with('-') && !flag.starts_with("--") && flag.contains('p')
}

fn parent_of(process: u32) -> Option<u32> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("PPid:"))?.trim().parse().ok()
}
