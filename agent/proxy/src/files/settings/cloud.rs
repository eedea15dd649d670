//! What gcloud and az go by where a command names no project or subscription.

use std::env;
use std::path::PathBuf;

use serde::Deserialize;
use vetsh_base::dirs;

use super::text_of;

fn directory(variable: &str, usual: &str) -> Option<PathBuf> {
    match env::var_os(variable).filter(|moved| !moved.is_empty()) {
        Some(moved) => Some(PathBuf::from(moved)).filter(|moved| moved.is_absolute()),
        None => Some(dirs::home()?.join(usual)),
    }
}

pub fn gcloud_project() -> Option<String> {
    let directory = directory("CLOUDSDK_CONFIG", ".config/gcloud")?;
    let active = text_of(&directory.join("active_config"))?;
    let settings = text_of(&directory.join("configurations").join(format!("config_{}", active.trim())))?;
    let mut lines = settings.lines().map(str::trim).skip_while(|line| *line != "[core]").skip(1);
    let mut entries = lines.by_ref().take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once('='));
    entries.find(|(key, _)| key.trim() == "project").map(|(_, project)| project.trim().to_owned())
}

pub fn azure_subscription(given: Option<&str>) -> Option<String> {
    #[derive(Deserialize)]
    struct Profile {
        subscriptions: Vec<Subscription>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Subscription {
        id: String,
        name: String,
        is_default: bool,
    }
    let text = text_of(&directory("AZURE_CONFIG_DIR", ".azure")?.join("azureProfile.json"))?;
    let mut all = serde_json::from_str::<Profile>(&text).ok()?.subscriptions;
    all.retain(|it| match given {
        Some(given) => it.id.eq_ignore_ascii_case(given) || it.name.eq_ignore_ascii_case(given),
        None => it.is_default,
    });
    // Each cloud that the user has logged in to has a default of its own.
    all.pop().filter(|_| all.is_empty()).map(|only| only.name)
}
