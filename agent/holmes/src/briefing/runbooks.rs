//! The skill or the document of the knowledge base that a runbook's address stands for.
//!
//! It is read through the model's own tools, so a toolset that is turned off gives nothing here either.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use vetsh_base::text::say;
use vetsh_proxy::consent::Consent;
use vetsh_tools::store::Store;
use vetsh_toolset::{Tool, ToolResult};

use crate::toolbox::Toolbox;

const EXTENSIONS: [&str; 8] = ["md", "markdown", "mdx", "txt", "rst", "adoc", "html", "htm"];
/// A file with such a name stands for its directory.
const INDEXES: [&str; 3] = ["index", "readme", "skill"];

pub struct Runbook {
    pub name: String,
    pub text: String,
}

struct Entry {
    /// What people call it.
    name: String,
    /// The [`words`] of its path.
    path: Vec<String>,
    title: String,
    tool: Arc<dyn Tool>,
    arguments: Value,
}

pub struct Library {
    skills: Vec<Entry>,
    documents: Vec<Entry>,
}

/// The same for `DiskFull`, `disk-full` and `Disk+Full`.
fn word(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The pieces of a path, from the last to the first.
fn words(path: &str) -> Vec<String> {
    let is_known = |(_, extension): &(&str, &str)| EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(extension));
    let path = path.rsplit_once('.').filter(is_known).map_or(path, |(stem, _)| stem);
    let words = path.rsplit('/').map(word).filter(|word| !word.is_empty());
    words.skip_while(|word| INDEXES.contains(&word.as_str())).collect()
}

/// The one entry with the path's last name. Of several, that with which most of the path agrees.
fn best<'e>(entries: &'e [Entry], path: &[String]) -> Result<Option<&'e Entry>> {
    let Some(name) = path.first() else { return Ok(None) };
    let score = |entry: &Entry| {
        let agreeing = entry.path.iter().zip(path).take_while(|(ours, theirs)| ours == theirs).count();
        if agreeing > 0 { agreeing + 1 } else { usize::from(entry.title == *name) }
    };
    let top = entries.iter().map(score).max().filter(|top| *top > 0);
    match entries.iter().filter(|entry| Some(score(entry)) == top).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        [first, second, ..] => bail!("its address fits both {} and {}", first.name, second.name),
    }
}

fn skills(tool: &Arc<dyn Tool>) -> Vec<Entry> {
    let names = tool.definition().parameters["properties"]["skill_id"]["enum"].as_array().into_iter().flatten();
    let entry = |name: &str| Entry {
        name: format!("the skill `{name}`"),
        path: vec![word(name)],
        title: word(name),
        tool: tool.clone(),
        arguments: json!({"skill_id": name}),
    };
    names.filter_map(Value::as_str).map(entry).collect()
}

fn documents(tool: &Arc<dyn Tool>) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for document in Store::read()?.documents()? {
        if !document.is_ticket() {
            entries.push(Entry {
                name: format!("the document {}", document.source),
                path: words(&document.source),
                title: word(&document.title),
                tool: tool.clone(),
                arguments: json!({"document_hash": document.document_hash}),
            });
        }
    }
    Ok(entries)
}

fn text_of(result: ToolResult) -> Result<String> {
    if let Some(fragments) = result.json.as_ref().and_then(|json| json["fragments"].as_array()) {
        return Ok(fragments.iter().filter_map(|it| it["content"].as_str()).collect::<Vec<_>>().join("\n\n"));
    }
    result.data.filter(|_| result.error.is_none()).with_context(|| result.error.unwrap_or("it is empty".into()))
}

impl Library {
    pub fn new(toolbox: &Toolbox) -> Self {
        let tool = |toolset: &str, end: &str| {
            let mut tools = toolbox.enabled().filter(|it| it.name == toolset).flat_map(|it| &it.tools);
            tools.find(|tool| tool.definition().name.ends_with(end))
        };
        let documents = tool("knowledge", "_get_all_fragments").map(documents).transpose().unwrap_or_else(|error| {
            say(format!("warning: cannot look for runbooks in the knowledge base: {error:#}"));
            None
        });
        Library {
            skills: tool(vetsh_tools::skills::NAME, "fetch_skill").map(skills).unwrap_or_default(),
            documents: documents.unwrap_or_default(),
        }
    }

    /// `reference` is an address, a path or a name. The name of its page counts, and then that of its fragment.
    pub fn find(&self, toolbox: &Toolbox, reference: &str) -> Result<Option<Runbook>> {
        let (address, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let path = address.split('?').next().unwrap_or_default();
        // The Kubernetes mixin has all its runbooks on one page, under such anchors.
        let fragment = fragment.strip_prefix("alert-name-").unwrap_or(fragment);
        for path in [path, fragment] {
            let path = words(&percent_decode_str(path).decode_utf8_lossy());
            for entries in [&self.skills, &self.documents] {
                if let Some(entry) = best(entries, &path)? {
                    let result = toolbox.call(&*entry.tool, &entry.arguments, &Consent::NobodyToAsk);
                    let text = text_of(result).with_context(|| entry.name.clone())?;
                    return Ok(Some(Runbook { name: toolbox.masker.mask(&entry.name), text }));
                }
            }
        }
        Ok(None)
    }
}
