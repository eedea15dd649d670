//! Other tools' files, each with a small model that matches a command's text as that tool does. A decision is given as
//! `allow`, `ask` or `deny`. The fuzz target `importers` uses these too.

use regex_lite::{Regex, escape};
use serde_json::{Map, json};

pub struct Source {
    pub name: &'static str,
    pub text: String,
    pub allows: Box<dyn Fn(&str) -> bool>,
}

pub struct CodexRule {
    pub decision: &'static str,
    pub words: Vec<String>,
    /// Its pattern is an expression, and no literal.
    pub is_computed: bool,
}

pub struct GeminiRule {
    pub decision: &'static str,
    pub priority: u8,
    pub mode: &'static str,
    pub key: &'static str,
    pub value: String,
}

/// `question_mark` is the expression that a `?` stands for.
fn whole(glob: &str, question_mark: &str, may_end_early: bool) -> Regex {
    let start = glob.strip_suffix(" *").filter(|_| may_end_early);
    let expression = escape(start.unwrap_or(glob)).replace(r"\*", ".*").replace(r"\?", question_mark);
    Regex::new(&format!("^{expression}{}$", if start.is_some() { "( .*)?" } else { "" })).unwrap()
}

pub fn claude(entries: &[(&'static str, String)]) -> Source {
    let mut permissions = json!({"allow": [], "ask": [], "deny": []});
    let mut rules = Vec::new();
    for (decision, glob) in entries {
        permissions[decision].as_array_mut().unwrap().push(json!(format!("Bash({glob})")));
        // Where the docs leave it open whether a last `*` may be missing, the reading that allows less is taken.
        let may_end_early = *decision != "allow" || glob.matches('*').count() == 1;
        let glob = glob.strip_suffix(":*").map_or(glob.clone(), |prefix| format!("{prefix} *"));
        rules.push((*decision, whole(&glob, r"\?", may_end_early)));
    }
    let allows = move |command: &str| {
        let matches = |wanted| rules.iter().any(|(decision, rule)| *decision == wanted && rule.is_match(command));
        ["allow", "ask", "deny"].map(matches) == [true, false, false]
    };
    Source { name: "settings.json", text: json!({"permissions": permissions}).to_string(), allows: Box::new(allows) }
}

pub fn codex(rules: Vec<CodexRule>) -> Source {
    let mut text = String::new();
    for CodexRule { decision, words, is_computed } in &rules {
        let decision = decision.replace("ask", "prompt").replace("deny", "forbidden");
        let more = if *is_computed { " + []" } else { "" };
        text += &format!("prefix_rule(pattern = {words:?}{more}, decision = {decision:?})\n");
    }
    let allows = move |command: &str| {
        let words: Vec<_> = command.split(' ').map(str::to_owned).collect();
        let matching: Vec<_> = rules.iter().filter(|rule| words.starts_with(&rule.words)).collect();
        !matching.is_empty() && matching.iter().all(|rule| rule.decision == "allow")
    };
    Source { name: "default.rules", text, allows: Box::new(allows) }
}

/// Takes the entries for every agent, and those of the default one.
pub fn opencode(shared: &[(&'static str, String)], own: &[(&'static str, String)]) -> Source {
    let mut rules = Vec::new();
    let mut section = |entries: &[(&str, String)]| {
        let bash: Map<_, _> = entries.iter().map(|(decision, glob)| (glob.clone(), json!(decision))).collect();
        rules.extend(bash.iter().map(|(glob, action)| (action == "allow", whole(glob, ".", true))));
        json!({"bash": bash, "external_directory": "allow"})
    };
    let config = json!({"permission": section(shared), "agent": {"build": {"permission": section(own)}}});
    let allows =
        move |command: &str| rules.iter().rfind(|(_, rule)| rule.is_match(command)).is_none_or(|(allows, _)| *allows);
    Source { name: "opencode.json", text: config.to_string(), allows: Box::new(allows) }
}

/// `None` if an expression is not valid.
pub fn gemini(written: &[GeminiRule]) -> Option<Source> {
    let mut text = String::new();
    let mut rules = Vec::new();
    for GeminiRule { decision, priority, mode, key, value } in written {
        let searched = match *key {
            "commandPrefix" => format!(r#""command":"{}[\s"]"#, escape(value)),
            "commandRegex" => format!(r#""command":"{value}"#),
            _ => value.clone(),
        };
        let action = decision.replace("ask", "ask_user");
        text += &format!("[[rule]]\ntoolName = 'run_shell_command'\n{key} = {value:?}\n");
        text += &format!("decision = '{action}'\npriority = {priority}\nmodes = ['{mode}']\n");
        if *mode == "default" {
            rules.push((*priority, *decision == "allow", Regex::new(&searched).ok()?));
        }
    }
    rules.sort_by_key(|(priority, ..)| std::cmp::Reverse(*priority));
    let allows = move |command: &str| {
        let arguments = json!({"command": command}).to_string();
        rules.iter().find(|(.., rule)| rule.is_match(&arguments)).is_some_and(|(_, allows, _)| *allows)
    };
    Some(Source { name: "policy.toml", text, allows: Box::new(allows) })
}
