//! One profile from AWS's `config` and `credentials` files.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use vetsh_base::dirs::with_home;
use vetsh_base::files::read_text;

use crate::model::settings::Variables;

pub struct Profile {
    pub name: String,
    fields: HashMap<String, String>,
}

impl Profile {
    /// A profile that someone has named must exist, or requests would be signed as another identity.
    pub fn read(name: Option<&str>, variables: &Variables) -> Result<Self> {
        let name = name.map(str::to_owned).or_else(|| variables.first(&["AWS_PROFILE", "AWS_DEFAULT_PROFILE"]));
        let name = name.unwrap_or("default".into());
        let mut profile = Profile { name, fields: HashMap::new() };
        let mut exists = profile.name == "default";
        // The second wins.
        for (variable, usual) in
            [("AWS_CONFIG_FILE", "~/.aws/config"), ("AWS_SHARED_CREDENTIALS_FILE", "~/.aws/credentials")]
        {
            let path = variables.get(variable).unwrap_or(usual.into());
            let path = with_home(&path).unwrap_or(PathBuf::from(path));
            if path.exists() {
                exists |= profile.add(&read_text(&path)?);
            }
        }
        ensure!(exists, "there is no AWS profile `{}`", profile.name);
        Ok(profile)
    }

    /// Returns whether the file has the profile.
    fn add(&mut self, text: &str) -> bool {
        let mut is_found = false;
        let mut is_inside = false;
        // The indent of a key with no value. What is indented further belongs to it, such as one service's region.
        let mut parent_indent = None;
        for whole in text.lines() {
            let line = whole.trim();
            let indent = whole.len() - whole.trim_start().len();
            if line.is_empty() || line.starts_with(['#', ';']) || parent_indent.is_some_and(|parent| indent > parent) {
                continue;
            }
            parent_indent = None;
            if let Some((title, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
                let title = title.trim();
                is_inside = title.strip_prefix("profile ").unwrap_or(title).trim().trim_matches('"') == self.name;
                is_found |= is_inside;
            } else if let Some((key, value)) = line.split_once('=') {
                let value =
                    [" #", " ;"].iter().fold(value, |value, mark| value.split(mark).next().unwrap_or(value)).trim();
                if value.is_empty() {
                    parent_indent = Some(indent);
                } else if is_inside {
                    self.fields.insert(key.trim().to_lowercase(), value.to_owned());
                }
            }
        }
        is_found
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.fields.get(key).map(String::as_str)
    }
}
