//! Which toolsets a run has, from the config, the variables and the instance.
//!
//! Each kind of entry is handed to its loader. All merge their files through [`Entry`].

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use vetsh_base::text::say;
use vetsh_policy::internal::Document;
use vetsh_tools::builtin::{INTERNET, Loader, Notes, Wishes, targets};
use vetsh_tools::mcp::{self, ServerConfig};
use vetsh_tools::skills::{self, FetchSkill, Skill};
use vetsh_toolset::entry::{Entry, TURNED_OFF, lacks_tags};
use vetsh_toolset::yaml::{self, clusters, read_summary};
use vetsh_toolset::{Capability, State, Toolset, bash, in_parallel};

use super::Toolbox;
use super::entries::{Sorted, core_name, maps};
use super::providers::Providers;
use crate::config::{HolmesConfig, REGISTRY, variable};

const EXCLUDED: &str = "exclude_mcp_categories";

/// A JSON list in a variable, or else the config's list.
fn list(config: &HolmesConfig, key: &str) -> Result<Option<Vec<String>>> {
    let name = key.to_uppercase();
    if let Some(text) = config.runner.variable(&name).filter(|text| !text.trim().is_empty()) {
        return serde_json::from_str(&text).map(Some).with_context(|| format!("{name} must be a JSON list of texts"));
    }
    config.node(key).map(|_| config.texts(key)).transpose()
}

/// What the variable or any file excludes.
fn excluded(config: &HolmesConfig) -> Result<Vec<Capability>> {
    let mut names = list(config, EXCLUDED)?.unwrap_or_default();
    for (_, node) in maps(config, EXCLUDED).filter(|(_, node)| !node.value.is_null()) {
        if node.value.is_sequence() {
            for name in node.items()? {
                names.push(name.text()?);
            }
        } else {
            names.push(node.text()?);
        }
    }
    Ok(names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?)
}

fn skills(config: &HolmesConfig, warnings: &mut Vec<String>) -> Result<Vec<Skill>> {
    let listed = variable("CUSTOM_SKILL_PATHS").unwrap_or_default();
    let listed = listed.split(',').map(str::trim).filter(|path| !path.is_empty()).map(PathBuf::from);
    let roots = list(config, "skill_roots")?.into_iter().flatten().map(PathBuf::from);
    let mut paths = config.paths("custom_skill_paths")?;
    paths.extend(config.paths("customSkillPaths")?.into_iter().chain(listed).chain(roots));
    let mut all = skills::load(&paths, warnings);
    for (name, node) in config.node("customSkills").map(|node| node.named()).transpose()?.unwrap_or_default() {
        let content = node.get("content").ok_or_else(|| node.expected("a map with `content`"))?.text()?;
        match Skill::parse(&Path::new("/etc/holmes/skills").join(name).join("SKILL.md"), &content) {
            Ok(skill) => skills::add(&mut all, skill, warnings),
            Err(error) => warnings.push(format!("{}: {error:#}", node.place())),
        }
    }
    Ok(all)
}

fn skill_toolset(skills: &[Skill]) -> Toolset {
    let list: String = skills.iter().map(|skill| format!("\n- {}: {}", skill.name, skill.description.trim())).collect();
    let mut toolset =
        Toolset::built_in(skills::NAME, "The team's runbooks", vec![Arc::new(FetchSkill::new(skills.to_vec()))]);
    toolset.llm_instructions =
        Some(format!("If one of these skills fits the problem, fetch it first and follow it:{list}"));
    toolset
}

/// What the toolsets of one run share while they load.
struct Loading<'l> {
    config: &'l HolmesConfig,
    tags: [&'l str; 2],
    /// How long a prerequisite or a server may take.
    limit: Duration,
    notes: Notes,
}

impl Loading<'_> {
    fn providers(&mut self, entries: &Sorted, skills: Vec<Skill>) -> Result<Providers> {
        let mut wishes = HashMap::new();
        for entry in &entries.namesakes {
            let restrictions = entry.restrictions()?;
            // The user's own takes the place of one that would be there unasked.
            let is_off = restrictions.is_off || [INTERNET, targets::NAME].contains(&entry.name);
            let need_approval = restrictions.approval_patterns()?;
            if is_off || !need_approval.is_empty() {
                wishes.insert(entry.name.to_owned(), Wishes { is_off, need_approval, ..Wishes::default() });
            }
        }
        let config = self.config;
        let loader = Loader {
            runner: config.runner.clone(),
            registry: REGISTRY.get().cloned().unwrap_or_default(),
            wishes,
            listed: list(config, "tool_providers")?,
            limit: self.limit,
        };
        Providers::load(loader, &entries.adjustments, &self.tags, &config.instances, skills, &mut self.notes)
    }

    fn servers(&mut self, entries: &[Entry]) -> Vec<Toolset> {
        let runner = &self.config.runner;
        let configs: Vec<_> = entries
            .iter()
            .map(|entry| ServerConfig::read(entry, runner, &mut self.notes.secrets, &mut self.notes.warnings))
            .collect();
        let stopped = |status, why: String| (Toolset::stopped("", status, why), Vec::new());
        let start = |config: Result<Option<ServerConfig>>| {
            let Some(server) = config? else { return Ok(stopped(State::Disabled, TURNED_OFF.into())) };
            match lacks_tags(&server.tags, &self.tags) {
                Some(why) if !server.tags.is_empty() => Ok(stopped(State::Disabled, why)),
                _ => mcp::start(server, runner, self.limit),
            }
        };
        let mut toolsets = Vec::new();
        for (entry, started) in entries.iter().zip(in_parallel(configs, start)) {
            let (mut toolset, warnings) = started.unwrap_or_else(|error| stopped(State::Failed, format!("{error:#}")));
            self.notes.warnings.extend(warnings);
            toolset.name = entry.name.into();
            toolset.path = Some(entry.path.into());
            toolset.is_mcp = true;
            let transformers = entry.nodes.iter().rev().find_map(|node| node.get("transformers"));
            match read_summary(transformers, runner, &mut self.notes.warnings) {
                Ok(summary) => toolset.summary = summary,
                Err(error) => self.notes.warnings.push(format!("{error:#}")),
            }
            toolsets.push(toolset);
        }
        toolsets
    }

    fn adjust_core(&mut self, entries: &[Entry], toolsets: &mut [Toolset]) -> Result<()> {
        for entry in entries {
            let restrictions = entry.restrictions()?;
            if let Some(pattern) = restrictions.need_approval.first() {
                self.notes.warnings.push(format!(
                    "{}: ignoring `approval_required_tools`, which `{}` does not take",
                    pattern.place(),
                    entry.name
                ));
            }
            let toolset = toolsets.iter_mut().find(|toolset| Some(toolset.name.as_str()) == core_name(entry));
            let Some(toolset) = toolset else { continue };
            if restrictions.is_off {
                toolset.stop(State::Disabled, TURNED_OFF.into());
                continue;
            }
            let (keys, runner) = (entry.keys(&yaml::KEYS, &mut self.notes.warnings)?, &self.config.runner);
            toolset.summary = read_summary(keys.get("transformers").cloned(), runner, &mut self.notes.warnings)?;
            if let Some(node) = keys.get("llm_instructions") {
                let own = toolset.llm_instructions.take().map(|own| own + "\n").unwrap_or_default();
                toolset.llm_instructions = Some(own + &yaml::text(node, runner)?);
            }
        }
        Ok(())
    }
}

impl Toolbox {
    /// `tag` is `cli` or `cluster`.
    pub fn load(config: &HolmesConfig, tag: &str) -> Result<Self> {
        // A policy that does not load stops everything, before any server is started.
        let mut policy = config.runner.config()?;
        let seconds = variable("HOLMES_TOOLSET_PREREQ_TIMEOUT_SECONDS").and_then(|seconds| seconds.parse().ok());
        let limit = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok()).unwrap_or(Duration::from_secs(20));
        let mut loading = Loading { config, tags: ["core", tag], limit, notes: Notes::default() };
        let excluded = excluded(config).context(EXCLUDED)?;
        let inline = variable("MCP_SERVERS").map(|text| Document::parse("MCP_SERVERS".into(), text)).transpose()?;
        let entries = Sorted::read(config, inline.as_ref())?;
        let skills = skills(config, &mut loading.notes.warnings)?;
        let providers = loading.providers(&entries, skills.clone())?;
        let mut servers = loading.servers(&entries.servers);
        for server in &mut servers {
            server.tools.retain(|tool| !excluded.contains(&tool.definition().capability));
        }

        // The tools that run commands come last, since they must mask the secrets that the others have read.
        let mut runner = config.runner.clone();
        let secrets = std::mem::take(&mut loading.notes.secrets).into_pairs();
        if !secrets.is_empty() {
            runner.secrets.extend(secrets);
            policy = runner.config()?;
        }
        let shell = Arc::new(bash::Bash::new(runner.clone(), &policy));
        let mut toolsets = vec![Toolset::built_in(bash::NAME, "Shell commands, vetted by the policy", vec![shell])];
        if !skills.is_empty() {
            toolsets.push(skill_toolset(&skills));
        } else if entries.core.iter().any(|entry| core_name(entry) == Some(skills::NAME)) {
            toolsets.push(Toolset::stopped(skills::NAME, State::Disabled, "`custom_skill_paths` has no skills"));
        }
        loading.adjust_core(&entries.core, &mut toolsets)?;
        toolsets.extend(clusters::load(&entries.clusters, &loading.tags, &runner, &mut loading.notes.warnings));
        toolsets.extend(providers.chosen);
        for entry in &entries.yaml {
            toolsets.push(yaml::load(entry, &loading.tags, &runner, &mut loading.notes.warnings));
        }
        toolsets.extend(providers.always);
        toolsets.extend(servers);
        // HolmesGPT's chart does this, so that only an MCP server with the caller's own rights sees the cluster.
        if config.node("k8sRBAC").map(|node| node.switch()).transpose()? == Some(true) {
            let has_our_rights = |name: &str| name == bash::NAME || name.starts_with("kubernetes/");
            for toolset in toolsets.iter_mut().filter(|toolset| has_our_rights(&toolset.name)) {
                toolset.stop(State::Disabled, "`k8sRBAC` is true".into());
            }
        }
        yaml::check_all(&mut toolsets, &runner, limit);

        let masker = policy.masker()?;
        for warning in &loading.notes.warnings {
            say(format!("warning: {}", masker.mask(warning)));
        }
        for document in &config.documents {
            tracing::info!("read {}", masker.mask(&document.name));
        }
        for toolset in &toolsets {
            tracing::info!(status = ?toolset.status, tools = toolset.tools.len(), "toolset {}", masker.mask(&toolset.name));
        }
        Ok(Toolbox { toolsets, masker, targets: providers.targets, summarizer: Default::default(), worker: runner })
    }
}
