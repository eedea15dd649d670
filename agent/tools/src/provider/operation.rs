//! One thing that a provider can do.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Result, anyhow};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use regex_lite::{Captures, Regex};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use vetsh_base::env::variable;
use vetsh_proxy::consent::Consent;
use vetsh_toolset::template::pattern;
use vetsh_toolset::{Arguments, Capability, Definition, Gate, Tool, ToolResult, schema, unquoted};

use super::runtime;
use crate::interrupt::interruption;

/// For all the requests of one call. Each has a shorter limit of its own.
const LONGEST_CALL: Duration = Duration::from_secs(600);

type Run = dyn Fn(Arguments) -> BoxFuture<'static, Result<Value>> + Send + Sync;
type Judge = dyn Fn(&Arguments) -> Result<Gate> + Send + Sync;

/// One thing that a provider can do. It becomes one tool.
pub struct Operation {
    pub(super) definition: Definition,
    /// `{NAME}` stands for an argument.
    pub(super) status: Option<String>,
    pub(super) gate: Gate,
    /// Says what one call needs, where that depends on its arguments.
    pub(super) judge: Option<Box<Judge>>,
    pub(super) is_narrowed: bool,
    /// Whether the schema is another program's.
    is_foreign: bool,
    is_useful: fn() -> bool,
    pub(super) run: Box<Run>,
}

// The arguments of an operation that takes none.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Nothing {}

/// Leaves out what only costs tokens, or what some model APIs refuse.
fn simplify(schema: &mut Schema) {
    for key in ["$schema", "title", "format", "minimum", "maximum"] {
        schema.remove(key);
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
        if let [only @ Value::Object(_)] = &choices[..] {
            let only = only.as_object().cloned().unwrap_or_default();
            schema.remove("anyOf");
            schema.ensure_object().extend(only);
        }
    }
    for key in ["type", "enum"] {
        let Some(Value::Array(choices)) = schema.get_mut(key) else { continue };
        choices.retain(|choice| !choice.is_null() && choice != "null");
        if let ("type", [only]) = (key, &choices[..]) {
            let only = only.clone();
            schema.insert(key.into(), only);
        }
    }
}

impl Operation {
    /// The schema comes from the type of the arguments. `status` is the line that a person sees, with `{NAME}` for an
    /// argument. A null result means that nothing was found.
    pub fn new<P, A, F>(
        provider: &Arc<P>,
        capability: Capability,
        [name, description, status]: [&str; 3],
        run: impl Fn(Arc<P>, A) -> F + Send + Sync + 'static,
    ) -> Self
    where
        P: Send + Sync + 'static,
        A: DeserializeOwned + JsonSchema,
        F: Future<Output = Result<Value>> + Send + 'static,
    {
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        let generator = settings.with_transform(RecursiveTransform(simplify)).into_generator();
        let mut parameters = generator.into_root_schema_for::<A>();
        let provider = provider.clone();
        parameters.ensure_object().entry("properties").or_insert(json!({}));
        let run = move |arguments: Arguments| match serde_path_to_error::deserialize(Value::from(arguments)) {
            Ok(arguments) => run(provider.clone(), arguments).boxed(),
            Err(error) => std::future::ready(Err(anyhow!("`{}`: {}", error.path(), error.inner()))).boxed(),
        };
        let definition = Definition::new(name, description, parameters.into(), capability);
        Operation::untyped(definition, Box::new(run)).with_status(status)
    }

    /// One whose schema another program gave.
    pub(crate) fn foreign(definition: Definition, run: Box<Run>) -> Self {
        Operation { is_foreign: true, ..Operation::untyped(definition, run) }
    }

    pub(super) fn untyped(definition: Definition, run: Box<Run>) -> Self {
        let gate = match definition.capability {
            Capability::Write | Capability::Admin => Gate::Asks("it can make changes".into()),
            _ => Gate::Reads,
        };
        Operation {
            definition,
            status: None,
            gate,
            judge: None,
            is_narrowed: false,
            is_foreign: false,
            is_useful: || true,
            run,
        }
    }

    pub(crate) fn with_status(self, status: &str) -> Self {
        Operation { status: Some(status.into()), ..self }
    }

    /// Makes it need approval.
    #[must_use]
    pub fn asking(self, why: &str) -> Self {
        Operation { gate: Gate::Asks(why.into()), ..self }
    }

    /// Has each call judged by its arguments. One that cannot be judged is refused.
    pub(crate) fn judged(self, judge: impl Fn(&Arguments) -> Result<Gate> + Send + Sync + 'static) -> Self {
        Operation { judge: Some(Box::new(judge)), ..self }
    }

    /// Gives it the arguments `jq` and `max_depth`, for a result that can be large.
    pub(crate) fn narrowed(mut self) -> Self {
        if variable("HOLMES_ENABLE_JSON_FILTER_PARAMS").is_some_and(|value| value.eq_ignore_ascii_case("false")) {
            return self;
        }
        let properties = &mut self.definition.parameters["properties"];
        properties["jq"] = json!({"type": "string", "description": "Filters the result"});
        properties["max_depth"] = json!({"type": "integer"});
        Operation { is_narrowed: true, ..self }
    }

    /// Has it offered to a model only while it has something to work on.
    pub(crate) fn offered_if(self, is_useful: fn() -> bool) -> Self {
        Operation { is_useful, ..self }
    }

    /// Tells the model and the person which instance it is about.
    pub(super) fn about(mut self, instance: &str) -> Self {
        self.definition.description = format!("[{instance}] {}", self.definition.description);
        self.status = self.status.map(|status| format!("{status} on {instance}"));
        self
    }

    pub(crate) fn name(&self) -> &str {
        &self.definition.name
    }

    pub(super) fn named(mut self, name: String, toolset: &str) -> Self {
        self.definition.name = name;
        self.definition.toolset = toolset.into();
        self
    }
}

impl Tool for Operation {
    fn definition(&self) -> &Definition {
        &self.definition
    }

    fn describe(&self, arguments: &Arguments) -> String {
        static PLACE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{(\w+)\}"));
        let Some(status) = &self.status else { return format!("{} {}", self.name(), json!(arguments)) };
        let value =
            |place: &Captures| arguments.get(&place[1]).filter(|it| !it.is_null()).map(unquoted).unwrap_or_default();
        PLACE.replace_all(status, value).replace("  on ", " on ").trim_end().to_owned()
    }

    fn check(&self, given: &Value) -> Result<Arguments, String> {
        (if self.is_foreign { schema::mend } else { schema::check })(&self.definition.parameters, given)
    }

    fn is_useful(&self) -> bool {
        (self.is_useful)()
    }

    fn gate(&self) -> Gate {
        self.gate.clone()
    }

    fn gate_for(&self, arguments: &Arguments) -> Gate {
        let Some(judge) = &self.judge else { return self.gate() };
        match (judge(arguments), self.gate()) {
            (Err(error), _) => Gate::Refused(format!("{error:#}")),
            (Ok(Gate::Reads), own) => own,
            (Ok(Gate::Asks(why)), Gate::Asks(own)) => Gate::Asks(format!("{own}, and {why}")),
            (Ok(judged), _) => judged,
        }
    }

    fn is_narrowed(&self) -> bool {
        self.is_narrowed
    }

    fn call(&self, arguments: &Arguments, _: &Consent) -> ToolResult {
        let done = runtime().block_on(async {
            tokio::select! {
                done = (self.run)(arguments.clone()) => done,
                () = tokio::time::sleep(LONGEST_CALL) => Err(anyhow!("no result within {} s", LONGEST_CALL.as_secs())),
                () = interruption() => Err(anyhow!("interrupted by the user")),
            }
        });
        done.map_or_else(ToolResult::error, ToolResult::json)
    }
}
