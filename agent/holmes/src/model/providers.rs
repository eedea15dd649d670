//! The providers, by LiteLLM's prefixes and variables, and what is particular to each.

use anyhow::{Context, Result};

/// How a provider's address is made, and which dialects it speaks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Api {
    OpenAi,
    /// Chat Completions alone.
    Compatible,
    Azure,
    AzureAi,
    Anthropic,
    Gemini,
    Vertex,
    Bedrock,
    Ollama,
}

pub struct Provider {
    pub prefix: &'static str,
    pub api: Api,
    pub key_variables: &'static [&'static str],
    pub base_variables: &'static [&'static str],
    /// Empty if the user must give one, or if it depends on a region.
    pub base: &'static str,
    /// Settings that it has no place for.
    pub refuses: &'static [&'static str],
    /// Settings that it has under another name.
    pub renames: &'static [(&'static str, &'static str)],
    /// It counts tokens in a stream only if `stream_options` asks for that.
    pub takes_stream_options: bool,
    /// It refuses a message with calls that lacks `reasoning_content`, even an empty one.
    pub needs_reasoning: bool,
    /// Where it takes the mark that has Claude cache a request, if it hands requests on to other providers.
    pub cache_mark: Option<CacheMark>,
}

#[derive(Clone, Copy)]
pub enum CacheMark {
    OnMessage,
    OnText,
}

const COMPATIBLE: Provider = Provider {
    prefix: "",
    api: Api::Compatible,
    key_variables: &[],
    base_variables: &[],
    base: "",
    refuses: &[],
    renames: &[],
    takes_stream_options: true,
    needs_reasoning: false,
    cache_mark: None,
};

/// What OpenAI itself refuses, though a server that imitates it may not.
pub const NOT_OPENAIS: &[&str] = &["thinking", "top_k"];

static PROVIDERS: [Provider; 15] = [
    Provider {
        prefix: "openai",
        api: Api::OpenAi,
        key_variables: &["OPENAI_API_KEY"],
        base_variables: &["OPENAI_API_BASE", "OPENAI_BASE_URL"],
        base: "https://api.openai.com/v1",
        ..COMPATIBLE
    },
    Provider {
        prefix: "anthropic",
        api: Api::Anthropic,
        key_variables: &["ANTHROPIC_API_KEY"],
        base_variables: &["ANTHROPIC_API_BASE", "ANTHROPIC_BASE_URL"],
        base: "https://api.anthropic.com",
        ..COMPATIBLE
    },
    Provider {
        prefix: "azure",
        api: Api::Azure,
        key_variables: &["AZURE_API_KEY", "AZURE_OPENAI_API_KEY"],
        base_variables: &["AZURE_API_BASE"],
        refuses: NOT_OPENAIS,
        ..COMPATIBLE
    },
    Provider {
        prefix: "azure_ai",
        api: Api::AzureAi,
        key_variables: &["AZURE_AI_API_KEY", "AZURE_API_KEY"],
        base_variables: &["AZURE_AI_API_BASE", "AZURE_API_BASE"],
        ..COMPATIBLE
    },
    Provider {
        prefix: "gemini",
        api: Api::Gemini,
        key_variables: &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
        base_variables: &["GEMINI_API_BASE"],
        base: "https://generativelanguage.googleapis.com/v1beta",
        refuses: &["labels"],
        ..COMPATIBLE
    },
    Provider { prefix: "vertex_ai", api: Api::Vertex, base_variables: &["VERTEXAI_API_BASE"], ..COMPATIBLE },
    Provider {
        prefix: "bedrock",
        api: Api::Bedrock,
        key_variables: &["AWS_BEARER_TOKEN_BEDROCK"],
        base_variables: &["AWS_BEDROCK_RUNTIME_ENDPOINT", "AWS_ENDPOINT_URL_BEDROCK_RUNTIME"],
        ..COMPATIBLE
    },
    Provider {
        prefix: "ollama",
        api: Api::Ollama,
        key_variables: &["OLLAMA_API_KEY"],
        base_variables: &["OLLAMA_API_BASE"],
        base: "http://localhost:11434",
        ..COMPATIBLE
    },
    Provider {
        prefix: "openrouter",
        key_variables: &["OPENROUTER_API_KEY", "OR_API_KEY"],
        base_variables: &["OPENROUTER_API_BASE"],
        base: "https://openrouter.ai/api/v1",
        refuses: &["thinking"],
        cache_mark: Some(CacheMark::OnText),
        ..COMPATIBLE
    },
    Provider {
        prefix: "deepseek",
        key_variables: &["DEEPSEEK_API_KEY"],
        base_variables: &["DEEPSEEK_API_BASE"],
        base: "https://api.deepseek.com",
        needs_reasoning: true,
        ..COMPATIBLE
    },
    Provider {
        prefix: "groq",
        key_variables: &["GROQ_API_KEY"],
        base_variables: &["GROQ_API_BASE"],
        base: "https://api.groq.com/openai/v1",
        refuses: NOT_OPENAIS,
        ..COMPATIBLE
    },
    Provider {
        prefix: "mistral",
        key_variables: &["MISTRAL_API_KEY", "MISTRAL_AZURE_API_KEY"],
        base_variables: &["MISTRAL_API_BASE", "MISTRAL_AZURE_API_BASE"],
        base: "https://api.mistral.ai/v1",
        refuses: &["thinking", "top_k", "user", "logit_bias", "logprobs", "top_logprobs", "store"],
        renames: &[("seed", "random_seed")],
        takes_stream_options: false,
        ..COMPATIBLE
    },
    Provider {
        prefix: "together_ai",
        key_variables: &["TOGETHER_API_KEY", "TOGETHER_AI_API_KEY", "TOGETHERAI_API_KEY", "TOGETHER_AI_TOKEN"],
        base_variables: &["TOGETHER_AI_API_BASE"],
        base: "https://api.together.xyz/v1",
        refuses: &["thinking"],
        ..COMPATIBLE
    },
    Provider {
        prefix: "hosted_vllm",
        key_variables: &["HOSTED_VLLM_API_KEY"],
        base_variables: &["HOSTED_VLLM_API_BASE"],
        refuses: &["thinking"],
        ..COMPATIBLE
    },
    Provider {
        prefix: "litellm_proxy",
        key_variables: &["LITELLM_PROXY_API_KEY"],
        base_variables: &["LITELLM_PROXY_API_BASE"],
        cache_mark: Some(CacheMark::OnMessage),
        ..COMPATIBLE
    },
];

/// The provider of a model, and the rest of its name. `named` is the model list's `custom_llm_provider`.
pub fn of<'n>(name: &'n str, named: Option<&'n str>) -> Result<(&'static Provider, &'n str)> {
    let (prefix, model) = match (named, name.split_once('/')) {
        (Some(named), Some((prefix, model))) if prefix == named => (named, model),
        (Some(named), _) => (named, name),
        (None, Some(parts)) => parts,
        (None, None) if name.starts_with("claude") => ("anthropic", name),
        (None, None) => ("openai", name),
    };
    let prefix = match prefix {
        "ollama_chat" => "ollama",
        "vertex_ai_beta" => "vertex_ai",
        "bedrock_converse" => "bedrock",
        other => other,
    };
    let provider = PROVIDERS.iter().find(|provider| provider.prefix.eq_ignore_ascii_case(prefix));
    let provider = provider.with_context(|| {
        let known: Vec<_> = PROVIDERS.iter().map(|provider| provider.prefix).collect();
        format!(
            "this holmes lacks the provider `{prefix}`; it has {}. For another host with OpenAI's API, name the model \
             openai/NAME and set `api_base`",
            known.join(", ")
        )
    })?;
    Ok((provider, model))
}
