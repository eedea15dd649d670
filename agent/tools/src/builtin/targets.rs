//! `redis_targets`: the registered instances, which a model finds and attaches.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use vetsh_base::text::say;
use vetsh_policy::internal::{matches_name, nearest};
use vetsh_proxy::consent::Consent;
use vetsh_toolset::{Arguments, Capability, Definition, Gate, State, Tool, ToolResult, Toolset, text};

use super::{Loader, Notes};
use crate::store::Instance;

pub const NAME: &str = "redis_targets";
/// In the tool's description.
const MAX_NAMED: usize = 20;
const PAGE: usize = 50;
/// Each brings some forty tools.
const MAX_ATTACHED_AT_ONCE: usize = 8;

pub struct Targets {
    definition: Definition,
    loader: Loader,
    /// Each with its toolsets, once it has been attached.
    instances: Vec<(Instance, OnceLock<Vec<Toolset>>)>,
}

impl Targets {
    /// The secrets of all the instances must be masked already, since no more can be added once one is attached.
    pub fn new(loader: Loader, instances: Vec<Instance>) -> Self {
        let mut names: Vec<_> = instances.iter().take(MAX_NAMED).map(|instance| instance.name.clone()).collect();
        if instances.len() > MAX_NAMED {
            names.push(format!("and {} more", instances.len() - MAX_NAMED));
        }
        let description =
            format!("Finds the registered Redis instances ({}). Attach them to get their tools.", names.join(", "));
        let parameters = json!({
            "type": "object",
            "properties": {
                "query": {"type": "string", "description": "Words in a name or description"},
                "offset": {"type": "integer"},
                "attach": {"type": "array", "items": {"type": "string"}, "description": "Names"},
            },
        });
        Targets {
            definition: Definition::new(NAME, &description, parameters, Capability::Diagnostics).in_toolset(NAME),
            instances: instances.into_iter().map(|instance| (instance, OnceLock::new())).collect(),
            loader,
        }
    }

    /// The place of an instance, by its id or its name.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        let found = self.instances.iter().position(|(instance, _)| instance.id == wanted);
        let found = found.or_else(|| self.instances.iter().position(|(it, _)| it.name.eq_ignore_ascii_case(wanted)));
        found.with_context(|| {
            let near = nearest(wanted, self.instances.iter().map(|(instance, _)| &*instance.name));
            format!(
                "there is no instance `{wanted}`{}",
                near.map(|it| format!("; did you mean `{it}`?")).unwrap_or_default()
            )
        })
    }

    /// An instance and its toolsets.
    pub fn attach(&self, wanted: &str) -> Result<(&Instance, &[Toolset])> {
        let (instance, toolsets) = &self.instances[self.find(wanted)?];
        let load = || {
            let mut notes = Notes::default();
            let toolsets = self.loader.for_instance(instance, &mut notes);
            for warning in notes.warnings {
                say(format!("warning: {warning}"));
            }
            toolsets
        };
        Ok((instance, toolsets.get_or_init(load)))
    }

    /// The tools that a call with these arguments gives the model.
    pub fn tools_for(&self, arguments: &Value) -> Vec<Arc<dyn Tool>> {
        let arguments = self.check(arguments).unwrap_or_default();
        let attached = wanted(&arguments).filter_map(|name| self.attach(name).ok());
        attached.flat_map(|(_, toolsets)| toolsets).flat_map(|toolset| toolset.tools.clone()).collect()
    }

    fn attached(&self, name: &str) -> Result<Value> {
        let (instance, toolsets) = self.attach(name)?;
        let mut facts = instance.facts();
        facts["tools"] = toolsets.iter().map(|toolset| toolset.tools.len()).sum::<usize>().into();
        for toolset in toolsets.iter().filter(|toolset| toolset.status == State::Failed) {
            facts["left_out"][&toolset.name] = toolset.error.clone().into();
        }
        Ok(facts)
    }

    fn search(&self, arguments: &Arguments) -> Value {
        let query = text(arguments, "query").to_lowercase();
        let words: Vec<_> = query.split_whitespace().collect();
        let mut found = Vec::new();
        for (instance, _) in &self.instances {
            let (name, facts) = (instance.name.to_lowercase(), instance.facts());
            let all = facts.to_string().to_lowercase();
            let score: usize =
                words.iter().map(|it| usize::from(name.contains(it)) + usize::from(all.contains(it))).sum();
            if score > 0 || words.is_empty() {
                found.push((std::cmp::Reverse(score), facts));
            }
        }
        found.sort_by_key(|(score, _)| *score);
        let offset = arguments.get("offset").and_then(Value::as_u64).unwrap_or(0) as usize;
        let page: Vec<_> = found.iter().skip(offset).take(PAGE).map(|(_, facts)| facts).collect();
        let mut result = json!({"instances": page, "count": found.len()});
        if offset.saturating_add(PAGE) < found.len() {
            result["next_offset"] = (offset + PAGE).into();
        }
        if found.is_empty() { Value::Null } else { result }
    }
}

fn wanted(arguments: &Arguments) -> impl Iterator<Item = &str> {
    arguments.get("attach").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

impl Tool for Targets {
    fn definition(&self) -> &Definition {
        &self.definition
    }

    fn describe(&self, arguments: &Arguments) -> String {
        match wanted(arguments).collect::<Vec<_>>() {
            names if names.is_empty() => format!("Find Redis instances {}", text(arguments, "query")).trim_end().into(),
            names => format!("Attach {}", names.join(", ")),
        }
    }

    fn check(&self, given: &Value) -> Result<Arguments, String> {
        let arguments = vetsh_toolset::schema::check(&self.definition.parameters, given)?;
        if wanted(&arguments).count() > MAX_ATTACHED_AT_ONCE {
            return Err(format!("attach at most {MAX_ATTACHED_AT_ONCE} instances at once"));
        }
        Ok(arguments)
    }

    fn gate(&self) -> Gate {
        let needs_approval = self.loader.need_approval(NAME).iter().any(|pattern| matches_name(pattern, NAME));
        if needs_approval { Gate::Asks("it is in `approval_required_tools`".into()) } else { Gate::Reads }
    }

    fn call(&self, arguments: &Arguments, _: &Consent) -> ToolResult {
        if wanted(arguments).next().is_none() {
            return ToolResult::json(self.search(arguments));
        }
        let attached: Result<Vec<_>> = wanted(arguments).map(|name| self.attached(name)).collect();
        attached.map_or_else(ToolResult::error, |attached| ToolResult::json(json!({"attached": attached})))
    }
}
