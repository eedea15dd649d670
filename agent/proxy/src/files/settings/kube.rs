//! The kubeconfig, merged as kubectl merges it: of the files in `KUBECONFIG`, the first to set a value wins.

use std::env;
use std::path::PathBuf;

use serde::Deserialize;
use vetsh_base::dirs;

use super::text_of;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    #[serde(rename = "current-context")]
    current_context: Option<String>,
    contexts: Option<Vec<NamedContext>>,
}

#[derive(Deserialize)]
struct NamedContext {
    name: String,
    context: Option<Context>,
}

#[derive(Deserialize)]
struct Context {
    namespace: Option<String>,
}

/// `None` if one of them is there and cannot be read, since it might be the one that counts.
fn configs() -> Option<Vec<Config>> {
    let files: Vec<PathBuf> = match env::var_os("KUBECONFIG").filter(|list| !list.is_empty()) {
        Some(list) => env::split_paths(&list).filter(|file| !file.as_os_str().is_empty()).collect(),
        None => vec![dirs::home()?.join(".kube/config")],
    };
    let mut configs = Vec::new();
    for file in files {
        // A relative path means another file after each `cd`.
        if file.is_relative() {
            return None;
        }
        if file.exists() {
            configs.push(serde_yaml::from_str::<Option<Config>>(&text_of(&file)?).ok()?.unwrap_or_default());
        }
    }
    Some(configs)
}

pub fn current_context() -> Option<String> {
    configs()?.into_iter().filter_map(|config| config.current_context).find(|name| !name.is_empty())
}

pub fn namespace_of(context: &str) -> Option<String> {
    let mut all = configs()?.into_iter().flat_map(|config| config.contexts.unwrap_or_default());
    let namespace = all.find(|it| it.name == context)?.context?.namespace.filter(|name| !name.is_empty());
    // In a pod, a context with no namespace gets the pod's own.
    namespace.or_else(|| env::var_os("KUBERNETES_SERVICE_HOST").is_none().then(|| "default".into()))
}
