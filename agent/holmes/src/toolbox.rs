//! All the tools of one run.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::Value;
use vetsh_proxy::internal::{Consent, Masker, Node, say};
use vetsh_tools::skills::{self, FetchSkill};
use vetsh_tools::toolset::{self, State, Toolset};
use vetsh_tools::{Tool, ToolResult, bash, schema};

use crate::config::{Config, sections, variable};

const TAGS: [&str; 2] = ["core", "cli"];

pub struct Toolbox {
    pub toolsets: Vec<Toolset>,
    pub masker: Masker,
}

impl Toolbox {
    pub fn load(config: &Config) -> Result<Self> {
        let (runner, mut warnings) = (&config.runner, Vec::new());
        let policy = runner.config()?;
        let mut named: Vec<(&str, &str, Vec<Node>)> = Vec::new();
        for document in &config.documents {
            for section in sections(document).filter_map(|section| section.get("toolsets")) {
                for (name, node) in section.named()? {
                    match named.iter_mut().find(|(known, ..)| *known == name) {
                        // An entry with no tools adjusts the one that has them, wherever it stands.
                        Some((_, path, entries)) if node.get("tools").is_some() => {
                            *path = &document.name;
                            entries.insert(entries.iter().take_while(|it| it.get("tools").is_some()).count(), node);
                        }
                        Some((.., entries)) => entries.push(node),
                        None => named.push((name, &document.name, vec![node])),
                    }
                }
            }
        }

        let mut toolsets = vec![Toolset::built_in(
            bash::NAME,
            "Shell commands, vetted by the policy",
            Arc::new(bash::Bash::new(runner.clone(), &policy)),
        )];
        let listed = variable("CUSTOM_SKILL_PATHS").unwrap_or_default();
        let listed = listed.split(',').map(str::trim).filter(|path| !path.is_empty()).map(Into::into);
        let skills = skills::load(
            &config.paths("custom_skill_paths")?.into_iter().chain(listed).collect::<Vec<_>>(),
            &mut warnings,
        );
        if !skills.is_empty() {
            let list: String =
                skills.iter().map(|skill| format!("\n- {}: {}", skill.name, skill.description.trim())).collect();
            let mut toolset = Toolset::built_in(skills::NAME, "The team's runbooks", Arc::new(FetchSkill::new(skills)));
            toolset.llm_instructions =
                Some(format!("If one of these skills fits the problem, fetch it first and follow it:{list}"));
            toolsets.push(toolset);
        }
        for (name, path, entries) in named {
            if ![bash::NAME, skills::NAME, "runbook"].contains(&name) {
                toolsets.push(Toolset::load(name, path, &entries, &TAGS, runner, &mut warnings));
                continue;
            }
            let switches = entries.iter().filter_map(|entry| entry.get("enabled")).filter(|node| !node.value.is_null());
            let is_off = switches.map(|node| node.switch()).collect::<Result<Vec<_>>>()?.contains(&false);
            let built_in =
                toolsets.iter_mut().find(|toolset| is_off && toolset.name == name.replace("runbook", skills::NAME));
            built_in.into_iter().for_each(|toolset| toolset.stop(State::Disabled, "`enabled` is false".into()));
        }
        let seconds = variable("HOLMES_TOOLSET_PREREQ_TIMEOUT_SECONDS").and_then(|seconds| seconds.parse().ok());
        toolset::check_all(
            &mut toolsets,
            runner,
            seconds.and_then(|it| Duration::try_from_secs_f64(it).ok()).unwrap_or(Duration::from_secs(20)),
        );
        let masker = Masker::new(&policy.settings.mask)?;
        warnings.iter().for_each(|warning| say(format!("warning: {}", masker.mask(warning))));
        Ok(Toolbox { toolsets, masker })
    }

    pub fn enabled(&self) -> impl Iterator<Item = &Toolset> {
        self.toolsets.iter().filter(|toolset| toolset.status == State::Enabled)
    }

    pub fn warn_of_failures(&self) {
        for toolset in self.toolsets.iter().filter(|toolset| toolset.status == State::Failed) {
            say(format!("warning: the toolset `{}` is left out: {}", toolset.name, self.why(toolset)));
        }
    }

    /// Why a toolset is not enabled, and what to do about it.
    pub fn why(&self, toolset: &Toolset) -> String {
        let advice = toolset.installation_instructions.iter().filter(|_| toolset.status == State::Failed);
        let advice = advice.chain(toolset.docs_url.iter().filter(|_| toolset.status == State::Failed));
        self.masker.mask(&toolset.error.iter().chain(advice).map(|text| text.trim()).collect::<Vec<_>>().join("; "))
    }

    /// Of two tools with one name, the later counts.
    pub fn tools(&self) -> Vec<Arc<dyn Tool>> {
        let mut tools: Vec<Arc<dyn Tool>> = Vec::new();
        for tool in self.enabled().flat_map(|toolset| &toolset.tools) {
            tools.retain(|earlier| earlier.definition().name != tool.definition().name);
            tools.push(tool.clone());
        }
        tools
    }

    /// Checks the arguments, calls the tool, and masks what comes back.
    pub fn call(&self, tool: &dyn Tool, arguments: &Value, consent: &Consent) -> ToolResult {
        let checked = schema::check(&tool.definition().parameters, arguments);
        let result = checked.map_or_else(ToolResult::error, |arguments| tool.call(&arguments, consent));
        // Commands' output is masked already, and masking it again changes nothing.
        let [data, error] =
            [&result.data, &result.error].map(|text| text.as_deref().map(|text| self.masker.mask(text)));
        ToolResult { data, error, ..result }
    }

    /// Masks each text in a JSON value.
    pub fn mask_json(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.masker.mask(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask_json(item)),
            Value::Object(map) => map.values_mut().for_each(|item| self.mask_json(item)),
            _ => {}
        }
    }
}
