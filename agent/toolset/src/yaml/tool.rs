//! One tool of a YAML toolset.

use anyhow::Result;
use minijinja::value::Serde;
use serde_json::Value;
use vetsh_policy::internal::{Node, matches_name};
use vetsh_proxy::consent::Consent;
use vetsh_proxy::script::RenderedScript;
use vetsh_proxy::worker::{Task, WorkerConfig};

use super::clusters::Reader;
use super::parameters::Parameters;
use super::{TIME_LIMIT, code, text};
use crate::template::{Template, jinja};
use crate::{Arguments, Definition, Gate, MAX_OUTPUT, Status, Tool, ToolResult};

const KEYS: [&str; 9] = [
    "name",
    "description",
    "command",
    "script",
    "user_description",
    "additional_instructions",
    "parameters",
    "transformers",
    "args",
];

/// The starts of the names of HolmesGPT's own toolsets. Their authors are not here to fix them.
const STOCK: &str =
    "aks argocd cilium crossplane docker helm hubble inspektor-gadget kubernetes kubevela openshift slab";

/// What the tools of a toolset have in common.
pub struct Shared<'s> {
    pub toolset: &'s str,
    /// The program that a built-in toolset reads with.
    pub program: Option<&'static str>,
    pub runner: &'s WorkerConfig,
    pub config: &'s Value,
    /// Those that its prerequisites name.
    pub variables: &'s [String],
    pub filter: Option<String>,
    pub need_approval: Vec<String>,
}

pub struct YamlTool {
    definition: Definition,
    template: Template,
    user_description: Option<String>,
    filter: Option<Template>,
    /// Defaults, and `config`.
    own: Arguments,
    variables: Vec<String>,
    needs_approval: bool,
    /// A built-in tool runs through this, and not as a script.
    reader: Option<Reader>,
    runner: WorkerConfig,
}

fn is_valid_name(name: &str) -> bool {
    (1..=64).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

impl YamlTool {
    pub fn load(item: &Node, shared: &Shared, warnings: &mut Vec<String>) -> Result<Self> {
        let reader = shared.program.map(|program| Reader::new(item, shared.toolset, program)).transpose()?;
        let own_keys: &[_] = if reader.is_some() { &Reader::KEYS } else { &[] };
        let keys = item.known_entries(&[&KEYS[..], own_keys].concat(), warnings)?;
        let runner = shared.runner;
        let get = |wanted| keys.iter().find(|(key, _)| *key == wanted).map(|(_, node)| node);
        let name = get("name").ok_or_else(|| item.error("this tool has no `name`"))?.text()?;
        if !is_valid_name(&name) {
            return Err(
                item.error(format!("models accept up to 64 letters, digits, `_` and `-` as a name, not `{name}`"))
            );
        }
        let source = match (get("command"), get("script")) {
            (Some(node), None) | (None, Some(node)) => node,
            _ => return Err(item.error(format!("the tool `{name}` must have either `command` or `script`"))),
        };
        let template = Template::new(&code(source, runner)?).map_err(|error| source.error(error))?;
        let mut parameters =
            get("parameters").map(|node| Parameters::read(node, runner, warnings)).transpose()?.unwrap_or_default();
        // Finding the uses is slow, and a built-in tool declares each parameter that is optional.
        let uses = if reader.is_some() { Vec::new() } else { template.uses() };
        for name in &template.parameters {
            let is_certain = uses.iter().any(|found| found.is_certain && found.names.contains(name));
            parameters.infer(name, is_certain || reader.is_some());
        }
        for found in uses.iter().filter(|found| found.names.iter().any(|name| parameters.is_free_text(name))) {
            let Some(place) = found.hazard else { continue };
            let problem = format!(
                "in the tool `{name}`, `{}` stands in {place}, where text cannot be made safe",
                found.expression
            );
            if !STOCK.split(' ').any(|stock| shared.toolset.split('/').next() == Some(stock)) {
                return Err(
                    source.error(format!("{problem}; pass it as an argument, or give it an `enum` or a number's type"))
                );
            }
            warnings.push(format!("{}: {problem}; only inert values are accepted", source.place()));
        }
        let filter =
            get("additional_instructions").map(|node| code(node, runner)).transpose()?.or(shared.filter.clone());
        let filter = match filter {
            Some(filter) if !filter.trim().is_empty() => {
                Some(Template::new(&filter).map_err(|error| item.error(error))?)
            }
            _ => None,
        };
        let description = get("description").map(|node| text(node, runner)).transpose()?.unwrap_or_default();
        let mut own = parameters.defaults.clone();
        own.retain(|_, default| !default.is_null());
        own.entry("config").or_insert(shared.config.clone());
        Ok(YamlTool {
            needs_approval: shared.need_approval.iter().any(|pattern| matches_name(pattern, &name)),
            definition: Definition {
                capability: crate::Capability::Diagnostics,
                name,
                description,
                parameters: parameters.schema(),
                toolset: shared.toolset.into(),
            },
            template,
            user_description: get("user_description").map(|node| text(node, runner)).transpose()?,
            filter,
            own,
            reader,
            variables: shared.variables.to_vec(),
            runner: runner.clone(),
        })
    }

    fn fill(&self, template: &Template, arguments: &Arguments) -> Result<RenderedScript> {
        // The choices of an `enum` are the operator's own words.
        let is_choice = |(name, _): &(String, Value)| self.definition.parameters["properties"][name]["enum"].is_array();
        let (chosen, given): (Arguments, Arguments) = arguments.clone().into_iter().partition(is_choice);
        let mut filled = template.fill(&given, &self.own.clone().into_iter().chain(chosen).collect(), &self.runner)?;
        filled.variables.extend(self.variables.iter().cloned());
        filled.variables.extend(self.runner.variables.iter().map(|(name, _)| name.clone()));
        Ok(filled)
    }

    /// Runs the tool's own command, without its filter.
    fn run_template(&self, arguments: &Arguments, consent: &Consent) -> Result<ToolResult> {
        let Definition { name, toolset, .. } = &self.definition;
        let needs_approval =
            self.needs_approval.then(|| format!("the toolset `{toolset}` requires approval for `{name}`"));
        let Some(reader) = &self.reader else {
            return Ok(self.run(RenderedScript { needs_approval, ..self.fill(&self.template, arguments)? }, consent));
        };
        // Models send an empty text for what they leave out. As an empty word, it could widen the command.
        let given: Arguments = arguments.clone().into_iter().filter(|(_, value)| value != "").collect();
        let given = self.check(&given.into()).map_err(anyhow::Error::msg)?;
        let command = |arguments: &Arguments| Ok(self.fill(&self.template, arguments)?.shown);
        reader.call(given, &command, needs_approval, &self.runner, consent)
    }

    fn run(&self, filled: RenderedScript, consent: &Consent) -> ToolResult {
        ToolResult::from_report(self.runner.run(Task::Template(filled), consent, TIME_LIMIT, MAX_OUTPUT))
    }
}

impl Tool for YamlTool {
    fn definition(&self) -> &Definition {
        &self.definition
    }

    fn describe(&self, arguments: &Arguments) -> String {
        let context: Arguments = self.own.clone().into_iter().chain(arguments.clone()).collect();
        let custom = self.user_description.as_ref().and_then(|line| jinja().render_str(line, Serde(context)).ok());
        custom.unwrap_or_else(|| format!("{} {}", self.definition.name, Value::from(arguments.clone())))
    }

    fn gate(&self) -> Gate {
        Gate::RunsCommands
    }

    fn call(&self, arguments: &Arguments, consent: &Consent) -> ToolResult {
        let filter = match self.filter.as_ref().map(|filter| self.fill(filter, arguments)).transpose() {
            Ok(filter) => filter,
            Err(error) => return ToolResult::error(error),
        };
        let result = self.run_template(arguments, consent).unwrap_or_else(ToolResult::error);
        let Some(filter) = filter.filter(|_| result.status == Status::Success) else { return result };
        let skips_policy = filter.values.is_empty();
        match self.run(RenderedScript { stdin: result.data, skips_policy, ..filter }, consent) {
            // The filter may be there to hold something back, so the raw output is not shown.
            ToolResult { status: Status::Error, error, .. } => {
                ToolResult::error(format!("the tool's `additional_instructions` failed: {}", error.unwrap_or_default()))
            }
            filtered => ToolResult { error: filtered.error.or(result.error), ..filtered },
        }
    }
}
