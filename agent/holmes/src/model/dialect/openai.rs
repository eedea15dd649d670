//! The settings that OpenAI's own models refuse, in either of its APIs.

use reqwest::Url;

use super::Target;
use crate::model::providers::{Api, NOT_OPENAIS};
use crate::model::settings::Settings;

/// A model that reasons takes none of these.
const SAMPLING: [&str; 6] =
    ["top_p", "presence_penalty", "frequency_penalty", "logit_bias", "logprobs", "top_logprobs"];

/// A proxy or a router makes these changes itself.
pub fn is_direct(target: &Target) -> bool {
    matches!(target.provider.api, Api::OpenAi | Api::Azure | Api::AzureAi)
}

pub fn refuse_what_it_lacks(settings: &mut Settings, target: &Target, url: &Url) {
    let is_openai = url.host_str().is_some_and(|host| host.ends_with("api.openai.com"));
    for key in if is_openai { NOT_OPENAIS } else { target.provider.refuses } {
        let advice = if *key == "thinking" { "; use `reasoning_effort`" } else { "" };
        settings.refuse(key, &format!("which {} lacks{advice}", target.provider.prefix));
    }
    if !is_direct(target) {
        return;
    }
    let version = target.family.gpt();
    if !target.family.is_reasoner() {
        if version.is_some() {
            settings.refuse("reasoning_effort", "since this model does not reason");
        }
        return;
    }
    settings.refuse("stop", "which this model lacks");
    let reasons = match settings.get("reasoning_effort").as_str() {
        Some(effort) => effort != "none",
        None => {
            version.is_none_or(|version| !((5, 1)..=(5, 4)).contains(&version)) || target.family.needs_responses(false)
        }
    };
    if reasons {
        let why = "which this model refuses while it reasons";
        if settings.get("temperature").as_f64() != Some(1.0) {
            settings.refuse("temperature", why);
        }
        for key in SAMPLING {
            settings.refuse(key, why);
        }
    }
}
