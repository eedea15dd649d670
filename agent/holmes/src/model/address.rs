//! Where a model's requests go, in which dialect, and with which credentials.

use anyhow::{Context, Result, bail};
use percent_encoding::utf8_percent_encode;
use reqwest::Url;
use reqwest::header::{HeaderMap, HeaderValue};
use vetsh_tools::provider::http;

use super::credentials::{Credentials, UNRESERVED, aws, azure, google};
use super::dialect::{Anthropic, Bedrock, Chat, Dialect, Endpoint, Gemini, Ollama, Responses};
use super::family::Family;
use super::providers::{Api, Provider};
use super::settings::Settings;
use crate::config::HolmesConfig;

/// LiteLLM's.
const AZURE_VERSION: &str = "2025-02-01-preview";
/// The first dated version that has the Responses API.
const AZURE_RESPONSES_VERSION: &str = "2025-03-01";
/// Words that LiteLLM takes before a name to choose a route. They are not part of the name.
const ROUTE_WORDS: [(Api, &str); 6] = [
    (Api::OpenAi, "responses/"),
    (Api::Azure, "responses/"),
    (Api::Azure, "gpt5_series/"),
    (Api::Azure, "o_series/"),
    (Api::Bedrock, "converse/"),
    (Api::Bedrock, "invoke/"),
];

pub struct Address {
    /// A second is tried if the server refuses the first.
    pub endpoints: Vec<Endpoint>,
    /// As the provider knows it.
    pub model: String,
    pub family: Family,
    pub credentials: Credentials,
    pub headers: HeaderMap,
}

/// What is known before the provider's own rules apply.
struct Given<'g> {
    provider: &'static Provider,
    model: &'g str,
    family: Family,
    wants_responses: bool,
    key: Option<String>,
    base: Option<Url>,
    version: Option<String>,
}

/// The config's key and address count only for a provider that `is_configured`.
pub fn address(
    provider: &'static Provider,
    mut model: &str,
    settings: &mut Settings,
    config: &mut HolmesConfig,
    is_configured: bool,
) -> Result<Address> {
    let mut words = Vec::new();
    for (api, word) in ROUTE_WORDS {
        if let Some(rest) = model.strip_prefix(word).filter(|_| api == provider.api) {
            words.push(word);
            model = rest;
        }
    }
    let family = match settings.text("base_model") {
        Some(base_model) => Family::of(base_model.rsplit('/').next().unwrap_or_default()),
        None if words.contains(&"gpt5_series/") && Family::of(model).gpt().is_none() => Family::of("gpt-5"),
        None if words.contains(&"o_series/") => Family::of("o3"),
        None => Family::of(model),
    };
    let has_effort = settings.get("reasoning_effort").as_str().is_some_and(|effort| effort != "none");
    let wants_responses = words.contains(&"responses/") || family.needs_responses(has_effort);

    // The model list wins over the config, and that over the variables.
    let mut read = |key, variables| {
        let configured = config.text(key)?.filter(|_| is_configured);
        anyhow::Ok(settings.text(key).or(configured).or_else(|| settings.variables.first(variables)))
    };
    let key = read("api_key", provider.key_variables)?;
    let base = read("api_base", provider.base_variables)?.map(|base| parse(&base)).transpose()?;
    let is_azure = matches!(provider.api, Api::Azure | Api::AzureAi);
    let version = if is_azure { read("api_version", &[])? } else { None };
    if let Some(key) = &key {
        config.keep_secret("api_key", key);
    }
    let given = Given { provider, model, family, wants_responses, key, base, version };
    match provider.api {
        Api::OpenAi | Api::Compatible => given.openai(settings),
        Api::Azure => given.azure(settings),
        Api::AzureAi => given.azure_ai(settings),
        Api::Anthropic => {
            let url = under(&given.base()?, &["/v1/messages", "/v1"], "/v1/messages");
            let credentials = given.key_in("x-api-key")?;
            Ok(given.at(&Anthropic, url, credentials).for_anthropic())
        }
        Api::Gemini => {
            let path = format!("/models/{}:streamGenerateContent", given.model.trim_start_matches("models/"));
            let url = with_query(under(&given.base()?, &[], &path), "alt", "sse");
            let credentials = given.key_in("x-goog-api-key")?;
            Ok(given.at(&Gemini, url, credentials))
        }
        Api::Vertex => given.vertex(settings),
        Api::Bedrock => given.bedrock(settings),
        Api::Ollama => {
            let url = under(&given.base()?, &["/api/chat", "/api", "/v1"], "/api/chat");
            let credentials = given.key.as_deref().map_or(Ok(Credentials::None), Credentials::bearer)?;
            Ok(given.at(&Ollama, url, credentials))
        }
    }
}

fn parse(base: &str) -> Result<Url> {
    http::web_url(base).context("its address must start with http:// or https://")
}

/// `path` under the base. People paste longer addresses than a base, so the first of `endings` that it has is cut off.
fn under(base: &Url, endings: &[&str], path: &str) -> Url {
    let start = base.path().trim_end_matches('/');
    let start = endings.iter().find_map(|ending| start.strip_suffix(ending)).unwrap_or(start);
    let mut url = base.clone();
    url.set_path(&format!("{start}{path}"));
    url
}

fn with_query(mut url: Url, name: &str, value: &str) -> Url {
    let others: Vec<_> = url.query_pairs().into_owned().filter(|(other, _)| other != name).collect();
    url.query_pairs_mut().clear().extend_pairs(others).append_pair(name, value);
    url
}

/// A region becomes part of a host's name, so it must not be able to name another host.
fn checked_region(region: String) -> Result<String> {
    if region.is_empty() || !region.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
        bail!("`{region}` is not the name of a region");
    }
    Ok(region.to_lowercase())
}

impl Address {
    fn for_anthropic(mut self) -> Self {
        self.headers.insert("anthropic-version", HeaderValue::from_static("2023-06-01"));
        self
    }
}

impl Given<'_> {
    fn base(&self) -> Result<Url> {
        match &self.base {
            Some(base) => Ok(base.clone()),
            None if self.provider.base.is_empty() => bail!("set {}, or `api_base`", self.provider.base_variables[0]),
            None => parse(self.provider.base),
        }
    }

    /// A server of one's own often needs no key.
    fn key_in(&self, header: &str) -> Result<Credentials> {
        match &self.key {
            Some(key) => Credentials::key(header, key),
            None if self.base.is_some() => Ok(Credentials::None),
            None => bail!("set {}", self.provider.key_variables[0]),
        }
    }

    fn at(&self, dialect: &'static dyn Dialect, url: Url, credentials: Credentials) -> Address {
        Address {
            endpoints: vec![Endpoint { dialect, url }],
            model: self.model.to_owned(),
            family: self.family.clone(),
            credentials,
            headers: HeaderMap::new(),
        }
    }

    fn at_both(&self, chat: Url, responses: Url, credentials: Credentials) -> Address {
        let mut address = self.at(&Chat, chat, credentials);
        address.endpoints.insert(usize::from(!self.wants_responses), Endpoint { dialect: &Responses, url: responses });
        address
    }

    fn openai(&self, settings: &mut Settings) -> Result<Address> {
        let base = self.base()?;
        let credentials = self.key_in("authorization")?;
        let endings = ["/chat/completions", "/responses"];
        let mut chat = under(&base, &endings, "/chat/completions");
        if self.provider.prefix == "mistral" {
            chat = under(&chat, &["/v1/chat/completions", "/chat/completions"], "/v1/chat/completions");
        }
        if self.provider.api == Api::Compatible {
            return Ok(self.at(&Chat, chat, credentials));
        }
        let mut address = self.at_both(chat, under(&base, &endings, "/responses"), credentials);
        if let Some(organization) = settings.text_or("organization", &["OPENAI_ORGANIZATION"]) {
            address.headers.extend([http::header("openai-organization", &organization)?]);
        }
        Ok(address)
    }

    /// The base may be the resource, a deployment under it, or the whole address that the portal shows.
    fn azure(&self, settings: &mut Settings) -> Result<Address> {
        let mut root = self.base()?;
        let pasted = root.query_pairs().find(|(name, _)| name == "api-version").map(|(_, value)| value.into_owned());
        let others: Vec<_> = root.query_pairs().into_owned().filter(|(name, _)| name != "api-version").collect();
        root.set_query(None);
        if !others.is_empty() {
            root.query_pairs_mut().extend_pairs(others);
        }
        let path = format!("{}/", root.path().trim_end_matches('/'));
        let (start, rest) = path.rsplit_once("/openai/").unwrap_or((&path, ""));
        root.set_path(start);
        let named = rest.strip_prefix("deployments/").and_then(|rest| rest.split('/').next());
        let deployment = named.filter(|name| !name.is_empty()).unwrap_or(self.model);
        let version = pasted.or(self.version.clone()).or_else(|| settings.variables.get("AZURE_API_VERSION"));
        let version = version.unwrap_or(AZURE_VERSION.into());
        let is_dated = !rest.starts_with("v1/") && !["v1", "preview", "latest"].contains(&version.as_str());

        let dated = |path: &str| with_query(under(&root, &[], path), "api-version", &version);
        let chat = if is_dated {
            dated(&format!("/openai/deployments/{deployment}/chat/completions"))
        } else {
            under(&root, &[], "/openai/v1/chat/completions")
        };
        let responses = if is_dated && version.as_str() >= AZURE_RESPONSES_VERSION {
            dated("/openai/responses")
        } else {
            under(&root, &[], "/openai/v1/responses")
        };
        let mut address = self.at_both(chat, responses, azure::credentials(self.key.as_deref(), "api-key", settings)?);
        address.model = deployment.to_owned();
        Ok(address)
    }

    fn azure_ai(&self, settings: &mut Settings) -> Result<Address> {
        let base = self.base()?;
        let key = self.key.as_deref();
        if self.family.claude().is_some() {
            let endings = ["/anthropic/v1/messages", "/anthropic/v1", "/anthropic", "/models"];
            let url = under(&base, &endings, "/anthropic/v1/messages");
            return Ok(self.at(&Anthropic, url, azure::credentials(key, "x-api-key", settings)?).for_anthropic());
        }
        let host = base.host_str().unwrap_or_default();
        let is_foundry = host.ends_with(".services.ai.azure.com");
        let path = if is_foundry && base.path() == "/" { "/models/chat/completions" } else { "/chat/completions" };
        let mut url = under(&base, &["/chat/completions"], path);
        if let Some(version) = &self.version {
            url = with_query(url, "api-version", version);
        }
        let header = if is_foundry || host.ends_with(".openai.azure.com") { "api-key" } else { "authorization" };
        Ok(self.at(&Chat, url, azure::credentials(key, header, settings)?))
    }

    fn vertex(&self, settings: &mut Settings) -> Result<Address> {
        let account = google::Account::find(self.key.as_deref(), settings)?;
        let project = settings.text_or("vertex_project", &["VERTEXAI_PROJECT"]).or_else(|| account.project());
        let project = project.or_else(|| settings.variables.get("GOOGLE_CLOUD_PROJECT"));
        let location = settings.text_or("vertex_location", &["VERTEXAI_LOCATION", "VERTEX_LOCATION"]);
        let location = checked_region(location.unwrap_or("us-central1".into()))?;
        let base = match (&self.base, location.as_str()) {
            (Some(base), _) => base.clone(),
            (None, "global") => parse("https://aiplatform.googleapis.com")?,
            (None, area) if !area.contains('-') => parse(&format!("https://aiplatform.{area}.rep.googleapis.com"))?,
            (None, region) => parse(&format!("https://{region}-aiplatform.googleapis.com"))?,
        };
        let model = self.model;
        let (dialect, resource, method): (&'static dyn Dialect, _, _) = if self.family.claude().is_some() {
            (&Anthropic, format!("publishers/anthropic/models/{model}"), ":streamRawPredict")
        } else if model.contains('/') {
            // Open models, such as meta/llama-4, have OpenAI's API.
            (&Chat, "endpoints/openapi".to_owned(), "/chat/completions")
        } else {
            (&Gemini, format!("publishers/google/models/{model}"), ":streamGenerateContent")
        };
        // As in LiteLLM, a base with a path of its own is the model's whole address.
        let mut url = if ["", "/v1"].contains(&base.path().trim_end_matches('/')) {
            let project = project.context("set VERTEXAI_PROJECT, or `vertex_project`")?;
            under(&base, &["/v1"], &format!("/v1/projects/{project}/locations/{location}/{resource}{method}"))
        } else {
            under(&base, &[method], method)
        };
        if method == ":streamGenerateContent" {
            url = with_query(url, "alt", "sse");
        }
        Ok(self.at(dialect, url, account.into_credentials()?))
    }

    fn bedrock(&self, settings: &mut Settings) -> Result<Address> {
        let is_region = |word: &&str| word.split('-').count() >= 3 && !word.contains(['.', ':']);
        let prefix = self.model.split_once('/').map(|(first, _)| first).filter(is_region);
        let model = prefix.map_or(self.model, |prefix| &self.model[prefix.len() + 1..]);
        let id = settings.text("model_id").unwrap_or(model.to_owned());
        let in_arn = id.strip_prefix("arn:").and_then(|arn| arn.split(':').nth(2)).filter(|region| !region.is_empty());
        let region = settings.text("aws_region_name").or(prefix.or(in_arn).map(str::to_owned));
        let region =
            region.or_else(|| settings.variables.first(&["AWS_REGION_NAME", "AWS_REGION", "AWS_DEFAULT_REGION"]));
        let region = region.or_else(|| aws::region_of_profile(settings));
        let region = checked_region(region.unwrap_or("us-east-1".into()))?;
        let base = match &self.base {
            Some(base) => base.clone(),
            None => parse(&aws::endpoint("bedrock-runtime", &region))?,
        };
        let url = under(&base, &[], &format!("/model/{}/converse-stream", utf8_percent_encode(&id, UNRESERVED)));
        let credentials = match &self.key {
            Some(key) => Credentials::bearer(key)?,
            None => Credentials::Aws(aws::Signer::new(region, settings)?.into()),
        };
        Ok(self.at(&Bedrock, url, credentials))
    }
}
