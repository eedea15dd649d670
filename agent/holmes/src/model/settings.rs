//! The settings of one model, from its entry in the model list and from HolmesGPT's variables.
//!
//! Each part of holmes takes out the keys that it uses, and says so where it cannot use one. What is left goes to the
//! dialect, so no key is lost in silence.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Map, Value};
use vetsh_proxy::mask::looks_secret;
use vetsh_proxy::worker::WorkerConfig;
use vetsh_toolset::unquoted;

/// Each variable, and the key that it is the default for.
const VARIABLES: [(&str, &str); 6] = [
    ("TEMPERATURE", "temperature"),
    ("REASONING_EFFORT", "reasoning_effort"),
    ("THINKING", "thinking"),
    ("OVERRIDE_MAX_OUTPUT_TOKEN", "max_tokens"),
    ("EXTRA_HEADERS", "extra_headers"),
    ("LLM_REQUEST_TIMEOUT", "timeout"),
];
/// Each other name of a key, and the name that is used here.
const SYNONYMS: [(&str, &str); 10] = [
    ("max_completion_tokens", "max_tokens"),
    ("max_output_tokens", "max_tokens"),
    ("base_url", "api_base"),
    ("aws_bedrock_runtime_endpoint", "api_base"),
    ("vertex_ai_project", "vertex_project"),
    ("vertex_ai_location", "vertex_location"),
    ("vertex_ai_credentials", "vertex_credentials"),
    ("stream_timeout", "timeout"),
    ("max_retries", "num_retries"),
    ("headers", "extra_headers"),
];
// A value that is quoted, or comes from a variable, is text, which providers refuse for these.
const NUMBERS: &str = "temperature top_p min_p typical_p presence_penalty frequency_penalty repetition_penalty \
    repeat_penalty timeout input_cost_per_token output_cost_per_token";
const INTEGERS: &str = "max_tokens top_k seed num_ctx num_predict num_gpu num_thread num_batch num_keep repeat_last_n \
    top_logprobs num_retries max_context_size budget_tokens";
const SWITCHES: &str = "parallel_tool_calls store logprobs";
const MAPS: &str = "thinking extra_headers extra_body custom_args options";
const EFFORTS: [&str; 7] = ["none", "minimal", "low", "medium", "high", "xhigh", "max"];

/// LiteLLM's and HolmesGPT's own, which ask for nothing that holmes does not do.
const WITHOUT_EFFECT: &str = "drop_params allowed_openai_params modify_params name is_robusta_model";
/// The loop decides these.
const OURS: &str = "messages input contents tools functions tool_choice stream stream_options n";
/// The starts of the keys that are for LiteLLM itself, or for the credentials of another provider.
const NOT_FOR_PROVIDERS: &str = "aws_ azure_ vertex_ litellm_ model_info rpm tpm max_parallel_requests max_budget \
    max_input_tokens fallbacks context_window_fallback caching cache_control_injection ssl_verify mock_ api_ tenant_id \
    client_ organization region_name";
/// Those that only LiteLLM's router has.
const FOR_ROUTERS: &str = "tags weight order";

fn is_in(list: &str, key: &str) -> bool {
    list.split(' ').any(|name| name == key)
}

/// The process's variables, and those that Helm values add.
#[derive(Clone)]
pub struct Variables(pub Arc<WorkerConfig>);

impl Variables {
    pub fn get(&self, name: &str) -> Option<String> {
        self.0.variable(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    pub fn first(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(|name| self.get(name))
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// HolmesGPT takes `none` and `null` for a setting that is left out.
    fn setting(&self, name: &str) -> Option<String> {
        self.get(name).filter(|value| !["none", "null"].contains(&value.to_lowercase().as_str()))
    }

    pub fn integer(&self, name: &str) -> Result<Option<u64>> {
        self.setting(name).map(|value| value.parse().map_err(|_| anyhow!("{name} must be a whole number"))).transpose()
    }
}

#[derive(Clone)]
pub struct Settings {
    pub left: Map<String, Value>,
    pub warnings: Vec<String>,
    pub variables: Variables,
}

impl Settings {
    pub fn new(entry: Map<String, Value>, variables: Variables) -> Result<Self> {
        let mut settings = Settings { left: Map::new(), warnings: Vec::new(), variables };
        // A null says to leave the setting out, whatever its variable says.
        let mut unset = Vec::new();
        for (given, value) in entry {
            let key = SYNONYMS.iter().find(|(other, _)| *other == given).map_or(given.as_str(), |(_, key)| key);
            let value = settings.looked_up(value).with_context(|| format!("`{given}`"))?;
            if value.is_null() || value == "" {
                unset.push(key.to_owned());
            } else if settings.left.contains_key(key) {
                settings.warnings.push(format!("ignoring `{given}`, since another key has set `{key}`"));
            } else {
                settings.left.insert(key.to_owned(), typed(key, value).with_context(|| format!("`{given}`"))?);
            }
        }
        for (name, key) in VARIABLES {
            let is_effort = key == "reasoning_effort";
            let value = if is_effort { settings.variables.get(name) } else { settings.variables.setting(name) };
            if let Some(value) = value
                && !settings.left.contains_key(key)
                && !unset.iter().any(|it| it == key)
            {
                settings.left.insert(key.to_owned(), typed(key, value.into()).context(name)?);
            }
        }
        if settings.get("reasoning_effort") == "default" {
            settings.take("reasoning_effort");
        }
        for key in settings.take("additional_drop_params").iter().filter_map(Value::as_array).flatten() {
            settings.take(&unquoted(key));
        }
        Ok(settings)
    }

    /// LiteLLM's and the Helm chart's ways to name a variable.
    fn looked_up(&self, value: Value) -> Result<Value> {
        let text = value.as_str().unwrap_or_default();
        match text.strip_prefix("os.environ/").or(text.strip_prefix("envRef:")) {
            Some(name) => Ok(self.variables.get(name).with_context(|| format!("{name} is not set"))?.into()),
            None => Ok(value),
        }
    }

    pub fn get(&self, key: &str) -> &Value {
        self.left.get(key).unwrap_or(&Value::Null)
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.left.insert(key.to_owned(), value.into());
    }

    pub fn take(&mut self, key: &str) -> Option<Value> {
        self.left.shift_remove(key)
    }

    pub fn text(&mut self, key: &str) -> Option<String> {
        self.take(key).map(|value| unquoted(&value).trim().to_owned())
    }

    /// The key, or else the first of the variables.
    pub fn text_or(&mut self, key: &str, variables: &[&str]) -> Option<String> {
        self.text(key).or_else(|| self.variables.first(variables))
    }

    /// Leaves the key out, with a warning if it was given.
    pub fn refuse(&mut self, key: &str, why: &str) {
        if self.take(key).is_some() {
            self.warnings.push(format!("ignoring `{key}`, {why}"));
        }
    }

    /// Takes out what is left that no provider should be sent.
    pub fn keep_only_the_providers(&mut self) {
        for (key, value) in self.left.clone() {
            if is_in(WITHOUT_EFFECT, &key) {
                self.take(&key);
            } else if is_in(OURS, &key) {
                self.refuse(&key, "which holmes sets itself");
            } else if NOT_FOR_PROVIDERS.split(' ').any(|start| key.starts_with(start))
                || is_in(FOR_ROUTERS, &key)
                || key.contains("_cost")
                || value.is_string() && looks_secret(&key)
            {
                self.refuse(&key, "which holmes does not use for this provider");
            }
        }
        if let Some(Value::Object(extra)) = self.left.get_mut("extra_body") {
            for key in OURS.split(' ') {
                if extra.shift_remove(key).is_some() {
                    self.warnings.push(format!("ignoring `extra_body.{key}`, which holmes sets itself"));
                }
            }
        }
    }
}

/// The value in the type that its key needs.
fn typed(key: &str, value: Value) -> Result<Value> {
    let text = unquoted(&value).trim().to_owned();
    if is_in(INTEGERS, key) {
        let whole = text.replace('_', "").parse::<f64>().ok().filter(|number| number.fract() == 0.0);
        let number = text.parse::<i64>().ok().or(whole.map(|number| number as i64));
        return Ok(number.context("this must be a whole number")?.into());
    }
    if is_in(NUMBERS, key) && !value.is_number() {
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        return Ok(number.context("this must be a number")?.into());
    }
    if is_in(SWITCHES, key) {
        let switch = text.to_lowercase().parse::<bool>().ok();
        return Ok(switch.context("this must be true or false")?.into());
    }
    if is_in(MAPS, key) {
        let Ok(Value::Object(map)) = serde_json::from_str(&text) else { bail!("this must be a map, or a JSON object") };
        if key.starts_with("extra_") {
            return Ok(map.into());
        }
        let mut fields = Map::new();
        for (name, field) in map.into_iter().filter(|(_, field)| !field.is_null()) {
            let field = typed(&name, field).with_context(|| format!("`{name}`"))?;
            fields.insert(name, field);
        }
        return Ok(fields.into());
    }
    match (key, value) {
        ("reasoning_effort", _) => {
            let effort = text.to_lowercase();
            let effort = if effort == "disable" { "none" } else { &effort };
            ensure!(EFFORTS.contains(&effort) || effort == "default", "this must be one of {}", EFFORTS.join(", "));
            Ok(effort.into())
        }
        ("stop", one @ Value::String(_)) => Ok(vec![one].into()),
        (_, value) => Ok(value),
    }
}
