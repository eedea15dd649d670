//! Which model to use and with what options, by HolmesGPT's names, variables and model list.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use reqwest::header::HeaderMap;
use serde_json::{Map, Value};
use vetsh_base::dirs::holmes as holmes_folder;
use vetsh_base::text::say;
use vetsh_policy::internal::{Document, Node, nearest};
use vetsh_proxy::config::read_yaml;
use vetsh_proxy::mask::names_secret;
use vetsh_tools::provider::http;
use vetsh_toolset::unquoted;
use vetsh_toolset::yaml::to_json;

use super::address::{Address, address};
use super::credentials::Credentials;
use super::dialect::{Route, Target};
use super::providers::{self, Api};
use super::settings::{Settings, Variables};
use crate::config::{HolmesConfig, variable};

const NO_MODEL: &str = "\
no model is configured: pass --model NAME, set MODEL, or put `model: NAME` in ~/.holmes/config.yaml
  hosted: --model openai/gpt-5.4 with OPENAI_API_KEY, or --model anthropic/claude-sonnet-4-5 with ANTHROPIC_API_KEY
  local:  --model ollama/qwen3, or --model openai/NAME with OPENAI_API_BASE=http://127.0.0.1:8080/v1";

/// In tokens. Most current models have at least this much.
const DEFAULT_WINDOW: u64 = 128_000;
/// Ollama sets memory aside for the whole window, and this much fits beside a small model on a laptop.
const DEFAULT_OLLAMA_WINDOW: u64 = 32_768;
const DEFAULT_SILENCE_SECONDS: f64 = 600.0;

#[derive(clap::Args, Clone, Default)]
#[group(id = "provider")]
pub struct Args {
    /// A name such as openai/gpt-5.4 or ollama/qwen3, or an alias from the model list
    #[arg(long)]
    model: Option<String>,
    /// The provider's key; a variable or the config file keeps it out of the process list
    #[arg(long, value_name = "KEY")]
    api_key: Option<String>,
    /// A small model that sums up long results, for the tools that have the transformer `llm_summarize`
    #[arg(long, value_name = "MODEL")]
    pub fast_model: Option<String>,
}

/// What a fast model is chosen with, besides its name.
struct Fast {
    main_provider: &'static str,
    /// The one that was given for the fast model itself.
    key: Option<String>,
}

#[derive(Clone)]
pub struct Choice {
    /// What it was asked for by.
    pub alias: String,
    pub name: String,
    provider: &'static str,
    /// The size of its context, in tokens.
    pub window: usize,
    pub prices: Prices,
    pub(super) route: Arc<Route>,
    /// OpenAI's other API, for a server that refuses the first.
    pub(super) other_route: Option<Arc<Route>>,
    pub(super) credentials: Arc<Credentials>,
    pub(super) headers: HeaderMap,
    /// How long the model may say nothing.
    pub(super) silence: Duration,
    pub(super) retries: Option<u32>,
}

/// For one token.
#[derive(Clone, Copy)]
pub struct Prices {
    pub input: f64,
    pub output: f64,
}

fn list_file() -> Result<Option<Document>> {
    let mounted =
        PathBuf::from(variable("MODEL_LIST_FILE_LOCATION").unwrap_or("/etc/holmes/config/model_list.yaml".into()));
    let files = [Some(mounted), holmes_folder().map(|folder| folder.join("model_list.yaml"))];
    files.into_iter().flatten().find(|file| file.exists()).map(|file| read_yaml(&file)).transpose()
}

/// The aliases and entries of Helm's `modelList`, and then of the file.
fn model_list<'c>(config: &'c HolmesConfig, file: &'c Option<Document>) -> Result<Vec<(&'c str, Node<'c>)>> {
    let mut entries = Vec::new();
    for list in config.node("modelList").into_iter().chain(file.as_ref().map(Document::root)) {
        entries.extend(list.named()?);
    }
    Ok(entries)
}

/// The alias and entry of the model list that `wanted` names, or without a name, the first.
fn listed(config: &HolmesConfig, wanted: Option<&str>) -> Result<Option<(String, Map<String, Value>)>> {
    let file = list_file()?;
    let list = model_list(config, &file)?;
    let Some((alias, node)) = list.iter().find(|(alias, _)| wanted.is_none_or(|wanted| wanted == *alias)) else {
        // A mistyped alias would go to OpenAI as a model's name, and the question with it.
        let is_model = |name: &str| {
            name.contains('/') || ["gpt", "claude", "o1", "o3", "o4"].iter().any(|start| name.starts_with(start))
        };
        if let Some(name) = wanted
            && !is_model(name)
            && let Some(near) = nearest(name, list.iter().map(|(alias, _)| *alias))
        {
            bail!("the model list has no `{name}`; did you mean `{near}`?");
        }
        return Ok(None);
    };
    match to_json(node, &config.runner)? {
        Value::Object(entry) => Ok(Some((alias.to_string(), entry))),
        _ => Err(node.expected("a map with `model`")),
    }
}

impl Choice {
    /// The model that the flags or the config name. Its keys are added to the config's secrets.
    pub fn new(args: &Args, config: &mut HolmesConfig) -> Result<Self> {
        Choice::find(args, None, config)
    }

    fn find(args: &Args, fast: Option<Fast>, config: &mut HolmesConfig) -> Result<Self> {
        let variables = Variables(Arc::new(config.runner.clone()));
        let named = args.model.clone().or(config.text("model")?).or_else(|| variables.get("MODEL"));
        let named = named.or_else(|| variables.get("OPENAI_API_KEY").map(|_| "gpt-5.4".into()));
        let (alias, entry) = match listed(config, named.as_deref())? {
            Some(found) => found,
            None => (named.context(NO_MODEL)?, Map::new()),
        };
        let settings = Settings::new(entry, variables);
        let choice = settings.and_then(|settings| Choice::read(alias.clone(), settings, args, fast, config));
        let choice = choice.with_context(|| format!("the model `{alias}`"))?;
        for warning in &choice.route.warnings {
            say(format!("warning: the model `{alias}`: {warning}"));
        }
        Ok(choice)
    }

    /// It shares the main model's key and address only if both have the same provider.
    pub fn fast(
        name: &str,
        key: Option<String>,
        args: &Args,
        main: &Choice,
        config: &mut HolmesConfig,
    ) -> Result<Self> {
        let args = Args { model: Some(name.into()), ..args.clone() };
        Choice::find(&args, Some(Fast { main_provider: main.provider, key }), config)
    }

    /// The default, and then the rest of the model list. One of those that cannot be used is only a warning.
    pub fn all(args: &Args, config: &mut HolmesConfig) -> Result<Vec<Self>> {
        let mut all = vec![Choice::new(args, config)?];
        let aliases: Vec<_> = model_list(config, &list_file()?)?.iter().map(|(alias, _)| alias.to_string()).collect();
        for alias in aliases {
            if all.iter().all(|choice| choice.alias != alias) {
                match Choice::new(&Args { model: Some(alias.clone()), ..Args::default() }, config) {
                    Ok(choice) => all.push(choice),
                    Err(error) => say(format!("warning: `{alias}` is left out: {error:#}")),
                }
            }
        }
        Ok(all)
    }

    /// The limit on one reply that the request names, in tokens.
    pub fn max_output(&self) -> Option<u64> {
        self.route.max_output
    }

    fn read(
        alias: String,
        mut settings: Settings,
        args: &Args,
        fast: Option<Fast>,
        config: &mut HolmesConfig,
    ) -> Result<Self> {
        let name = settings.text("model").unwrap_or(alias.clone());
        let named_provider = settings.text("custom_llm_provider");
        let (provider, model) = providers::of(&name, named_provider.as_deref())?;
        let is_configured = fast.as_ref().is_none_or(|fast| fast.main_provider == provider.prefix);
        let key = match fast {
            None => args.api_key.clone(),
            Some(Fast { key: Some(key), .. }) => Some(key),
            Some(_) => args.api_key.clone().filter(|_| is_configured && settings.get("api_key").is_null()),
        };
        if let Some(key) = key {
            settings.set("api_key", key);
        }
        for (key, value) in &settings.left {
            config.keep_secret(key, value.as_str().unwrap_or_default());
        }
        let Address { endpoints, model, family, credentials, mut headers } =
            address(provider, model, &mut settings, config, is_configured)?;
        for (name, value) in settings.take("extra_headers").iter().filter_map(Value::as_object).flatten() {
            let value = unquoted(value);
            if names_secret(name) || name.to_ascii_lowercase().contains("authorization") {
                // A server may quote the credential without the scheme before it.
                let credential = value.strip_prefix("Bearer ").or(value.strip_prefix("Basic ")).unwrap_or(&value);
                config.keep_secret("api_key", credential);
                config.keep_secret("api_key", &value);
            }
            let (name, value) = http::header(name, &value)?;
            headers.insert(name, value);
        }

        let mut number = |key| settings.take(key).and_then(|value| value.as_f64());
        let prices = Prices {
            input: number("input_cost_per_token").unwrap_or(0.0),
            output: number("output_cost_per_token").unwrap_or(0.0),
        };
        let retries = number("num_retries").map(|retries| retries as u32);
        let silence = Duration::try_from_secs_f64(number("timeout").unwrap_or(DEFAULT_SILENCE_SECONDS)).ok();
        let silence = silence.filter(|it| !it.is_zero()).context("`timeout` or LLM_REQUEST_TIMEOUT must be above 0")?;
        let window = window(provider.api, &mut settings)?;
        settings.keep_only_the_providers();

        let betas = headers.get("anthropic-beta").and_then(|value| value.to_str().ok()).unwrap_or_default().to_owned();
        let target = Target { provider, model, family, window, betas };
        let mut routes = endpoints.into_iter().map(|endpoint| Route::new(endpoint, &target, settings.clone()).into());
        Ok(Choice {
            route: routes.next().context("it has no address")?,
            other_route: routes.next(),
            provider: provider.prefix,
            alias,
            name,
            window: window as usize,
            prices,
            credentials: credentials.into(),
            headers,
            silence,
            retries,
        })
    }
}

/// Ollama is told the size too, since its own default is a few thousand tokens.
fn window(api: Api, settings: &mut Settings) -> Result<u64> {
    let mut listed = None;
    for (key, value) in settings.take("custom_args").iter().filter_map(Value::as_object).flatten() {
        if key == "max_context_size" {
            listed = Some(value.as_u64().unwrap_or(0));
        } else {
            settings.warnings.push(format!("ignoring `custom_args.{key}`, which holmes does not use"));
        }
    }
    let given = settings.variables.integer("OVERRIDE_MAX_CONTENT_SIZE")?.or(listed);
    let mut window = given.unwrap_or(DEFAULT_WINDOW);
    if api == Api::Ollama {
        let places = [&settings.get("extra_body")["options"], settings.get("options")];
        let own = places.iter().find_map(|options| options["num_ctx"].as_u64()).or(settings.get("num_ctx").as_u64());
        let asked = own.or(given).unwrap_or(DEFAULT_OLLAMA_WINDOW);
        settings.set("num_ctx", asked);
        window = given.unwrap_or(asked).min(asked);
    }
    ensure!(window > 0, "the size of its context must be above 0");
    Ok(window)
}
