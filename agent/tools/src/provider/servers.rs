//! HolmesGPT's `instances`: several servers behind one toolset, of which each call names one.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use futures_util::FutureExt;
use futures_util::future::join_all;
use serde_json::{Map, Value, json};
use vetsh_toolset::{Arguments, Capability, Tool, text, unquoted};

use super::{Nothing, Operation, Provider};

const ARGUMENT: &str = "instance";
const LOGIN: [&str; 6] = ["api_key", "dd_api_key", "token", "bearer_token", "username", "password"];
/// A server that sets one key of a group takes none of that group from the top, so that no two logins mix.
const GROUPS: [&[&str]; 2] = [&LOGIN, &["client_cert", "client_key", "client_cert_path", "client_key_path"]];

/// The name and the settings of each server. With no `instances` there is one.
pub fn split(mut config: Map<String, Value>) -> Result<Vec<(String, Map<String, Value>)>> {
    let listed: Option<Vec<Map<String, Value>>> =
        serde_json::from_value(config.remove("instances").into()).context("`instances` must be a list of maps")?;
    let mut servers: Vec<(String, _)> = Vec::new();
    for (index, mut own) in listed.unwrap_or_default().into_iter().enumerate() {
        let name = own.remove("name").map_or(format!("instance-{index}"), |name| unquoted(&name));
        ensure!(servers.iter().all(|(other, _)| *other != name), "two of its `instances` are named `{name}`");
        let mut settings = config.clone();
        for group in GROUPS.iter().filter(|group| group.iter().any(|key| own.contains_key(*key))) {
            settings.retain(|key, _| !group.contains(&key.as_str()));
        }
        // A header would win over the server's own login.
        if LOGIN.iter().any(|key| own.contains_key(*key)) {
            for key in ["headers", "additional_headers"] {
                if let Some(Value::Object(headers)) = settings.get_mut(key) {
                    headers.retain(|name, _| !name.eq_ignore_ascii_case("authorization"));
                }
            }
        }
        settings.extend(own);
        servers.push((name, settings));
    }
    if servers.is_empty() {
        servers.push(("default".into(), config));
    }
    Ok(servers)
}

pub struct Servers {
    /// There is at least one.
    servers: Vec<(String, Arc<dyn Provider>)>,
    /// The name of the operation that lists them.
    lister: String,
}

impl Servers {
    pub fn new(toolset: &str, servers: Vec<(String, Arc<dyn Provider>)>) -> Self {
        Servers { servers, lister: format!("{}_list_instances", toolset.replace('/', "_")) }
    }

    async fn list(self: Arc<Self>, _: Nothing) -> Result<Value> {
        let problem = async |provider: &Arc<dyn Provider>| {
            let (name, arguments) = provider.probe()?;
            let probe = provider.clone().operations().into_iter().find(|operation| operation.name() == name)?;
            (probe.run)(arguments.as_object()?.clone()).await.err()
        };
        let problems = join_all(self.servers.iter().map(|(_, provider)| problem(provider))).await;
        let (mut up, mut down) = (Vec::new(), Vec::new());
        for ((name, _), problem) in self.servers.iter().zip(problems) {
            match problem {
                None => up.push(json!({"name": name})),
                Some(error) => down.push(json!({"name": name, "reason": format!("{error:#}")})),
            }
        }
        ensure!(!up.is_empty(), "no instance answers: {}", Value::from(down));
        Ok(json!({"instances": up, "offline_instances": down}))
    }
}

/// One operation that stands for the same one of each server.
fn routed(each: Vec<(String, Operation)>) -> Option<Operation> {
    let (_, first) = each.first()?;
    let mut definition = first.definition.clone();
    let names: Vec<_> = each.iter().map(|(name, _)| name).collect();
    definition.parameters["properties"][ARGUMENT] = json!({"type": "string", "enum": names});
    let mut required = definition.parameters["required"].as_array().cloned().unwrap_or_default();
    required.push(ARGUMENT.into());
    definition.parameters["required"] = required.into();
    let status = format!("{} on {{{ARGUMENT}}}", first.status.as_deref().unwrap_or(first.name()));
    let (gate, is_narrowed) = (first.gate.clone(), first.is_narrowed);

    fn pick<'e>(each: &'e [(String, Operation)], arguments: &Arguments) -> Result<&'e Operation> {
        let found = each.iter().find(|(name, _)| name == text(arguments, ARGUMENT));
        found.map(|(_, operation)| operation).context("there is no such instance")
    }
    let each = Arc::new(each);
    let judged = each.clone();
    let run = move |arguments: Arguments| match pick(&each, &arguments) {
        Ok(operation) => (operation.run)(arguments),
        Err(error) => std::future::ready(Err(error)).boxed(),
    };
    let mut operation = Operation::untyped(definition, Box::new(run)).with_status(&status);
    operation.gate = gate;
    operation.is_narrowed = is_narrowed;
    Some(operation.judged(move |arguments| Ok(pick(&judged, arguments)?.gate_for(arguments))))
}

impl Provider for Servers {
    fn name(&self) -> &str {
        self.servers[0].1.name()
    }

    fn description(&self) -> &str {
        self.servers[0].1.description()
    }

    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let mut groups: Vec<Vec<(String, Operation)>> = Vec::new();
        for (server, provider) in &self.servers {
            for operation in provider.clone().operations() {
                match groups.iter_mut().find(|group| group[0].1.name() == operation.name()) {
                    Some(group) => group.push((server.clone(), operation)),
                    None => groups.push(vec![(server.clone(), operation)]),
                }
            }
        }
        let mut operations: Vec<_> = groups.into_iter().filter_map(routed).collect();
        let words = [&self.lister, "Which instances answer.", "List the instances"];
        operations.push(Operation::new(&self, Capability::Diagnostics, words, Self::list));
        operations
    }

    fn probe(&self) -> Option<(&str, Value)> {
        Some((&self.lister, json!({})))
    }

    fn instructions(&self) -> Option<String> {
        self.servers[0].1.instructions()
    }
}
