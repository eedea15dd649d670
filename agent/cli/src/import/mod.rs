//! Turns other tools' rules into a policy that allows no more than they did, and says what it had to change.
//!
//! | Step | Modules |
//! |---|---|
//! | Each tool's files become entries, each with the `shape` of its commands | `claude`, `codex`, `gemini`, `opencode`, into `sources` |
//! | Priorities and order are worked out, so that the strictest entry can win | `precedence` |
//! | Entries become rules | `restrict` and `allow`, into `draft` |

mod allow;
mod claude;
mod codex;
mod draft;
mod gemini;
mod json;
mod opencode;
mod precedence;
mod regex;
mod restrict;
mod shape;
mod sources;
mod starlark;
mod words;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use draft::Draft;
use serde_json::Value;
use sources::{Sources, Tool};
use vetsh_policy::Allowlist;
use vetsh_policy::file::UnsafeArguments;

const OTHER_KIND: &str = "this is none of the files that can be imported: Claude Code's settings.json with \
    `permissions`, Codex's .rules, opencode.json or opencode.jsonc, and Gemini CLI's policy .toml or its settings.json \
    with `tools.allowed`, `tools.core` or `tools.exclude`";

pub struct Imported {
    /// The policy, with the notes as comments.
    pub yaml: String,
    pub notes: Vec<String>,
    pub rules: usize,
}

/// Takes each file with its text.
pub fn policy(files: &[(&Path, String)], agent: Option<&str>) -> Result<Imported> {
    let mut reader = Reader { agent, ..Reader::default() };
    for (file, text) in files {
        reader.file(file, text).with_context(|| file.display().to_string())?;
    }
    let mut sources = reader.finish()?;
    let allows_all = precedence::settle(&mut sources);
    let Sources { entries, mut protected_paths, tests, never_asks, mut notes, .. } = sources;

    // Restrictions go first, so that they are not the ones to be left out of a policy that is too large.
    let mut draft = Draft::default();
    let restrictions = restrict::add_all(&entries, &mut draft, &mut notes);
    allow::add_all(&entries, &restrictions, &mut draft, &mut notes);
    let mut seen = HashSet::new();
    protected_paths.retain(|path| seen.insert(path.clone()));
    let settings = &mut draft.settings;
    settings.builtin_allowlist = Some(if allows_all { Allowlist::Readonly } else { Allowlist::None });
    settings.unsafe_arguments = Some(UnsafeArguments::Ask);
    settings.deny_asks = never_asks;
    settings.protected_paths = protected_paths;
    settings.tests = tests;

    Ok(Imported { yaml: draft.yaml(&notes.lines)?, notes: notes.lines, rules: draft.settings.rules().count() })
}

/// Sorts files by their tool. Settings wait for the end, since one tool's files bear on each other.
#[derive(Default)]
struct Reader<'a> {
    agent: Option<&'a str>,
    has_agent: bool,
    sources: Sources,
    claude: Vec<Value>,
    gemini: Vec<Value>,
    opencode: Vec<Value>,
}

impl Reader<'_> {
    /// The content says what kind it is where the name does not, as with a pipe.
    fn file(&mut self, path: &Path, text: &str) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let has_line = |start: &str| text.lines().any(|line| line.trim_start().starts_with(start));
        let is_json = ["{", "//", "/*"].iter().any(|start| text.trim_start().starts_with(start));
        let tool = if is_json || extension == "json" || extension == "jsonc" {
            self.settings(&name, json::parse(text)?)?
        } else if extension == "rules" || extension != "toml" && has_line("prefix_rule") {
            codex::read(&name, text, &mut self.sources)?;
            Tool::Codex
        } else if extension == "toml" || has_line("[[rule]]") {
            let file = gemini::parse_policy(text)?.context(OTHER_KIND)?;
            self.has_agent |= gemini::read_policy(path, file, self.agent, &mut self.sources)?;
            Tool::Gemini
        } else {
            bail!(OTHER_KIND);
        };
        self.sources.tools.insert(tool);
        Ok(())
    }

    fn settings(&mut self, name: &str, settings: Value) -> Result<Tool> {
        if settings.is_object() && opencode::is_config(name, &settings) {
            opencode::check(&settings)?;
            self.opencode.push(settings);
            Ok(Tool::Opencode)
        } else if claude::is_settings(&settings) {
            claude::check(&settings)?;
            self.claude.push(settings);
            Ok(Tool::Claude)
        } else if gemini::is_settings(&settings) {
            gemini::check_settings(&settings)?;
            self.gemini.push(settings);
            Ok(Tool::Gemini)
        } else {
            bail!(OTHER_KIND)
        }
    }

    fn finish(mut self) -> Result<Sources> {
        claude::read(&self.claude, &mut self.sources)?;
        gemini::read_settings(&self.gemini, &mut self.sources)?;
        if !self.opencode.is_empty() {
            self.has_agent |= opencode::read(self.opencode, self.agent, &mut self.sources)?;
        }
        if let Some(agent) = self.agent {
            ensure!(self.has_agent, "none of the files has an agent named `{agent}`");
        }
        Ok(self.sources)
    }
}
