//! A provider's operations as a toolset, under the names that a model calls.

use std::sync::Arc;

use vetsh_policy::internal::matches_name;
use vetsh_toolset::{Tool, Toolset};

use super::{Provider, hex_digest};

/// The longest tool name that every model API takes.
const MAX_NAME: usize = 64;

/// The provider's tools. `instance` is the id of the instance that they are for.
pub fn toolset(provider: Arc<dyn Provider>, instance: Option<&str>) -> Toolset {
    named_toolset(provider, Naming::Hashed { id: instance, shown: None }, &[])
}

/// How the tools of a provider get their names.
#[derive(Clone, Copy)]
pub(crate) enum Naming<'n> {
    /// `PROVIDER_HASH_OPERATION`, with the id and the name of the instance if it has one.
    Hashed { id: Option<&'n str>, shown: Option<&'n str> },
    /// The operation's own name after this prefix, as HolmesGPT has it.
    Plain { toolset: &'n str, prefix: &'n str },
}

/// The tools that match a pattern of `approval_required_tools` need approval.
pub(crate) fn named_toolset(provider: Arc<dyn Provider>, naming: Naming, need_approval: &[String]) -> Toolset {
    let name = if let Naming::Plain { toolset, .. } = naming { toolset } else { provider.name() };
    let mut toolset = Toolset::built_in(name, provider.description(), Vec::new());
    toolset.llm_instructions = provider.instructions();
    for mut operation in provider.clone().operations() {
        let probe = provider.probe().filter(|(wanted, _)| *wanted == operation.name());
        let full = match naming {
            Naming::Hashed { id, .. } => tool_name(name, &short_hash(id.unwrap_or(name)), operation.name()),
            Naming::Plain { prefix, .. } => {
                format!("{prefix:.room$}{}", operation.name(), room = MAX_NAME.saturating_sub(operation.name().len()))
            }
        };
        if need_approval.iter().any(|glob| matches_name(glob, operation.name()) || matches_name(glob, &full)) {
            operation = operation.asking("it is in `approval_required_tools`");
        }
        if let Naming::Hashed { shown: Some(instance), .. } = naming {
            operation = operation.about(instance);
        }
        let tool: Arc<dyn Tool> = Arc::new(operation.named(full, name));
        if let Some((_, arguments)) = probe {
            toolset.probe = Some((tool.clone(), arguments));
        }
        toolset.tools.push(tool);
    }
    toolset
}

fn short_hash(text: &str) -> String {
    hex_digest(text)[..6].to_owned()
}

/// What a model calls the operation of a provider that has no instance.
pub(crate) fn full_name(provider: &str, operation: &str) -> String {
    tool_name(provider, &short_hash(provider), operation)
}

fn tool_name(provider: &str, hash: &str, operation: &str) -> String {
    let plain = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    let whole = format!("{}_{hash}_{}", plain(provider), plain(operation));
    if whole.len() <= MAX_NAME && plain(operation) == operation {
        return whole;
    }
    // Two names can differ only in what is cut or replaced here, so a hash of the original tells them apart.
    format!("{:.57}_{}", format!("{:.20}_{hash}_{}", plain(provider), plain(operation)), short_hash(operation))
}
