//! The toolsets of the providers: those that an entry of `toolsets` asks for, and those of the instances.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::Value;
use vetsh_tools::builtin::targets::{self, Targets};
use vetsh_tools::builtin::{ALWAYS, INTERNET, Loader, Notes, Wishes, add_secrets_of};
use vetsh_tools::skills::Skill;
use vetsh_tools::store::{Instance, Store};
use vetsh_toolset::entry::{Entry, TURNED_OFF, lacks_tags};
use vetsh_toolset::yaml::{self, clusters, read_summary, text, to_json};
use vetsh_toolset::{State, Toolset, bash};

use super::lacking;

const NO_STORE: &str = "nothing runs, since holmes.db cannot be read, and it tells which passwords to mask; try again \
    if it is locked, or else restore it or move it away";
/// The keys of a YAML toolset that are about its commands.
const ONLY_FOR_COMMANDS: [&str; 3] = ["tools", "prerequisites", "additional_instructions"];

/// The toolsets in two groups, since the YAML toolsets are listed between them.
pub struct Providers {
    /// Those that the config or an instance asks for.
    pub chosen: Vec<Toolset>,
    pub always: Vec<Toolset>,
    /// The instances that can be attached.
    pub targets: Arc<Targets>,
}

/// An entry, as far as the loader does not need to know it.
struct Wanted<'e> {
    name: &'e str,
    path: &'e str,
    kind: Option<String>,
    /// What the entry says besides, or the reason why it gives no tools.
    toolset: Toolset,
}

/// What the system prompt says about an instance that the question is about.
pub fn introduction(instance: &Instance) -> String {
    format!("The question is about this Redis instance: {}", instance.facts())
}

impl<'e> Wanted<'e> {
    /// Also tells the loader what the entry wishes.
    fn read(entry: &Entry<'e>, tags: &[&str], loader: &mut Loader, warnings: &mut Vec<String>) -> Self {
        let mut wanted = Wanted { name: entry.name, path: entry.path, kind: None, toolset: Toolset::default() };
        let mut wishes = Wishes::default();
        // The entry may hold a restriction, so the provider must not load without it.
        if let Err(error) = wanted.fill(&mut wishes, entry, tags, loader, warnings) {
            wanted.toolset.stop(State::Failed, format!("{error:#}"));
        }
        wishes.is_off = wanted.toolset.status != State::Enabled;
        loader.wishes.insert(entry.name.into(), wishes);
        wanted
    }

    fn fill(
        &mut self,
        wishes: &mut Wishes,
        entry: &Entry,
        tags: &[&str],
        loader: &Loader,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        let runner = &loader.runner;
        let toolset = &mut self.toolset;
        let restrictions = entry.restrictions()?;
        if restrictions.is_off {
            toolset.stop(State::Disabled, TURNED_OFF.into());
            return Ok(());
        }
        wishes.need_approval = restrictions.approval_patterns()?;
        let keys = entry.keys(&yaml::KEYS, warnings)?;
        let optional = |key| keys.get(key).map(|node| text(node, runner)).transpose();
        self.kind = optional("type")?.or((entry.name == "database/sql").then(|| "database".into()));
        self.kind.take_if(|kind| ["built-in", "custom"].contains(&kind.as_str()));
        // The config of one that we lack may name variables that are not set.
        if !is_provider(loader, entry.name, self.kind.as_deref()) && entry.name != targets::NAME {
            return Ok(());
        }
        for (key, node) in keys.iter().filter(|(key, _)| ONLY_FOR_COMMANDS.contains(key)) {
            warnings.push(format!("{}: ignoring `{key}`, which `{}` does not take", node.place(), entry.name));
        }
        if let Some(node) = keys.get("config") {
            let Value::Object(config) = to_json(node, runner)? else { return Err(node.expected("a map")) };
            wishes.config = config;
        }
        toolset.display_name = optional("name")?;
        toolset.description = optional("description")?;
        toolset.llm_instructions = optional("llm_instructions")?;
        toolset.icon_url = optional("icon_url")?;
        toolset.summary = read_summary(keys.get("transformers").cloned(), runner, warnings)?;
        if let Some(own) = keys.get("tags")
            && let Some(why) = lacks_tags(&own.items()?.map(|tag| tag.text()).collect::<Result<Vec<_>>>()?, tags)
        {
            toolset.stop(State::Disabled, why);
        }
        Ok(())
    }
}

/// `kind` is the entry's `type`.
fn is_provider(loader: &Loader, name: &str, kind: Option<&str>) -> bool {
    match kind {
        Some(kind) => loader.registry.has_type(kind),
        None => loader.registry.names().any(|known| known == name),
    }
}

/// The toolset of an entry, unless it only adjusts another.
fn make(wanted: Wanted, loader: &Loader, has_instance: bool, notes: &mut Notes) -> Result<Option<Toolset>> {
    let Wanted { name, kind, toolset: said, .. } = wanted;
    let known: Vec<_> =
        loader.registry.names().chain(clusters::names()).chain(ALWAYS).chain([bash::NAME, targets::NAME]).collect();
    if let Some(why) = said.error {
        if let Some(meant) = lacking::meant(name, &known).filter(|_| said.status == State::Disabled) {
            notes.warnings.push(format!("there is no toolset `{name}` to turn off; did you mean `{meant}`?"));
        }
        return Ok(Some(Toolset::stopped(name, said.status, why)));
    }
    if loader.is_off(name) {
        return Ok(Some(Toolset::stopped(name, State::Disabled, "the provider for its service is turned off")));
    }
    if !is_provider(loader, name, kind.as_deref()) {
        // A class in Python names itself only once it runs.
        let may_be_class =
            loader.listed.iter().flatten().any(|it| it.contains('.')) && !loader.wishes[name].need_approval.is_empty();
        let is_used = ALWAYS.contains(&name) || name == targets::NAME || may_be_class;
        return Ok((!is_used).then(|| lacking::toolset(name, kind.as_deref(), &known)));
    }
    let Some(mut toolset) = loader.for_entry(name, kind.as_deref(), notes)? else {
        return Ok((!has_instance).then(|| Toolset::stopped(name, State::Disabled, "it loads with an instance")));
    };
    if !has_instance {
        loader.add_twin(&mut toolset, notes)?;
    }
    let instructions: Vec<_> = toolset.llm_instructions.take().into_iter().chain(said.llm_instructions).collect();
    toolset.llm_instructions = Some(instructions.join("\n")).filter(|text| !text.is_empty());
    toolset.description = said.description.or(toolset.description);
    toolset.display_name = said.display_name;
    toolset.icon_url = said.icon_url;
    toolset.summary = said.summary;
    Ok(Some(toolset))
}

impl Providers {
    /// `attached` are the names of the instances that the run is about.
    pub fn load(
        mut loader: Loader,
        entries: &[Entry],
        tags: &[&str],
        attached: &[String],
        skills: Vec<Skill>,
        notes: &mut Notes,
    ) -> Result<Self> {
        let stored = Store::existing().and_then(|store| store.map(|store| store.instances()).transpose());
        let mut stored = stored.context(NO_STORE)?.unwrap_or_default();
        for instance in &stored {
            add_secrets_of(instance, &loader.runner, &mut notes.secrets);
        }
        let mut wanted: Vec<_> =
            entries.iter().map(|entry| Wanted::read(entry, tags, &mut loader, &mut notes.warnings)).collect();
        if !loader.wishes.contains_key(INTERNET) {
            wanted.push(Wanted { name: INTERNET, path: "", kind: None, toolset: Toolset::default() });
        }

        let mut chosen = Vec::new();
        let mut ids = Vec::new();
        for name in attached {
            let instance = Store::read()?.instance(name)?;
            if ids.contains(&instance.id) {
                continue;
            }
            let mut toolsets = loader.for_instance(&instance, notes);
            if let Some(first) = toolsets.iter_mut().find(|toolset| toolset.status == State::Enabled) {
                first.llm_instructions = Some(introduction(&instance));
            }
            chosen.extend(toolsets);
            ids.push(instance.id);
        }
        for wanted in wanted {
            let (name, path) = (wanted.name, wanted.path);
            let is_built_in = loader.registry.names().chain(ALWAYS).any(|own| own == name);
            let made = make(wanted, &loader, !ids.is_empty(), notes);
            if let Some(mut toolset) = made.unwrap_or_else(|error| Some(Toolset::stopped(name, State::Failed, error))) {
                toolset.path = (!is_built_in).then(|| path.to_owned());
                chosen.push(toolset);
            }
        }

        let mut always = loader.always(skills);
        stored.retain(|instance| ids.contains(&instance.id) || !loader.is_off(targets::NAME));
        for instance in stored.iter().filter(|instance| !ids.contains(&instance.id)) {
            loader.add_secrets(instance, &mut notes.secrets);
        }
        let is_offered = stored.len() > ids.len();
        let targets = Arc::new(Targets::new(loader, stored));
        if is_offered {
            always.push(Toolset::built_in(targets::NAME, "The registered Redis instances", vec![targets.clone()]));
        }
        Ok(Providers { chosen, always, targets })
    }
}
