//! Hands to bash what has no plan: an operator's script, or a command that is contained or that a person approved.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use vetsh_policy::internal::{Confinement, Launch, Profile, Vetted, names_variable, quote, variables};

use super::descriptors::Descriptors;
use super::job::Script;
use super::shell::{Flow, Shell};
use super::spawn::system_directories;
use crate::mask;

impl Shell<'_, '_> {
    /// Runs a command that has no plan, and that is contained or that a person approved.
    pub fn unplanned(&self, vetted: &Vetted, parameters: &[OsString], descriptors: Descriptors) -> Flow {
        let (job, text) = (self.run.job, vetted.text());
        if vetted.has_contained_part() {
            return self.contained_bash(text, parameters, descriptors);
        }
        let needed = variables(job.policy, text);
        let mut inherited = Vec::new();
        // The person saw these names. Left empty, `rm -r "$DIR/"` would mean something else.
        for name in mentioned(text).filter(|name| self.run.environment.is_inherited(name)) {
            if !mask::looks_secret(name) {
                inherited.push(name.to_owned());
            } else if !needed.iter().chain(job.passed_env).any(|pattern| names_variable(pattern, name)) {
                descriptors.complain(format!("${name} is withheld; list it under `env` in the policy to pass it on"));
            }
        }
        let script = Script { text, parameters, inherited, assigned: Vec::new() };
        self.following(text, descriptors, |prelude, descriptors| self.bash(prelude, &script, descriptors))
    }

    /// Runs an operator's script, and learns how the stages of its last pipeline ended.
    ///
    /// Bash tells that only from inside, so an EXIT trap writes it to a file. A descriptor would be simpler, but the
    /// script could reuse its number. Nothing is learnt if the script ends in `exit` or `exec`, or sets its own trap.
    pub fn script(&self, script: &Script, descriptors: Descriptors) -> Flow {
        let Some((prelude, report)) = self.stage_report(script) else { return self.bash("", script, descriptors) };
        let flow = self.bash(&prelude, script, descriptors);
        let reported = fs::read_to_string(report).unwrap_or_default();
        let codes: Vec<u8> = reported.split_whitespace().map_while(|code| code.parse().ok()).collect();
        self.run.failures().add_script_codes(&codes);
        flow
    }

    /// What sets the trap, and the file that it writes. The trap is on the script's first line, so that line numbers
    /// stay the same, and it cannot fail, which under `set -e` would change the exit code.
    fn stage_report(&self, script: &Script) -> Option<(String, PathBuf)> {
        if !script.text.contains('|') {
            return None;
        }
        let file = self.run.job.sandbox.temp()?.join("pipestatus");
        let trap = format!(r#"{{ builtin echo "${{PIPESTATUS[*]}}" >| {} || :; }} 2>/dev/null"#, quote(file.to_str()?));
        Some((format!("trap {} EXIT; ", quote(&trap)), file))
    }

    fn bash(&self, prelude: &str, script: &Script, descriptors: Descriptors) -> Flow {
        let job = self.run.job;
        let args = arguments(&format!("{prelude}{}", script.text), script.parameters);
        let env = [variables(job.policy, script.text), script.inherited.clone()].concat();
        let runs_workspace_code = self.vetted.is_some_and(Vetted::runs_workspace_code);
        let profile = Profile { confinement: Confinement::None, env, runs_workspace_code, ..Profile::default() };
        let launch = Launch { args, env: script.assigned.clone(), profile, ..Launch::default() };
        self.program(&launch, &[self.path_for(&Profile::default()), system_directories()].concat(), descriptors)
    }

    /// Nobody has seen the variables that it names, so it gets no more of them than any contained stage.
    fn contained_bash(&self, text: &str, parameters: &[OsString], descriptors: Descriptors) -> Flow {
        let profile = Profile { confinement: Confinement::Contained, ..Profile::default() };
        let given = self.run.environment.of(&profile);
        let is_withheld = |name: &&str| self.run.environment.is_inherited(name) && !given.contains_key(*name);
        for name in
            mentioned(text).filter(is_withheld).filter(|name| !matches!(*name, "PWD" | "OLDPWD" | "SHLVL" | "_"))
        {
            descriptors.complain(format!("${name} is withheld; list it under `env` in the policy to pass it on"));
        }
        self.following(text, descriptors, |prelude, descriptors| {
            let args = arguments(&format!("{prelude}{text}"), parameters);
            let launch = Launch { args, profile: profile.clone(), ..Launch::default() };
            self.program(&launch, &[self.path_for(&Profile::default()), system_directories()].concat(), descriptors)
        })
    }
}

fn arguments(text: &str, parameters: &[OsString]) -> Vec<OsString> {
    let own = ["bash", "--noprofile", "--norc", "-c", "--", text].map(OsString::from);
    [&own, parameters].concat()
}

/// The names that follow a `$`, but for those by which bash would run a file first.
pub fn mentioned(command: &str) -> impl Iterator<Item = &str> {
    let mut names = BTreeSet::new();
    for after_dollar in command.split('$').skip(1) {
        let rest = after_dollar.trim_start_matches(['{', '#', '(']);
        let length = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len());
        let name = &rest[..length];
        if !name.starts_with("BASH") && name != "ENV" && name != "SHELLOPTS" {
            names.insert(name);
        }
    }
    names.into_iter()
}
