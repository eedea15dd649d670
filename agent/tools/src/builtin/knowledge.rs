//! The knowledge base and the skills, for a model.

use std::path::{Component, Path};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use vetsh_base::files::read_text;
use vetsh_toolset::Capability::{self, Tickets, Write};

use crate::provider::{Operation, Provider, word};
use crate::skills::Skill;
use crate::store::{Article, Filter, Store};

const MAX_RESULTS: u32 = 50;

pub struct Knowledge(pub Vec<Skill>);

#[derive(Deserialize, JsonSchema)]
struct Page {
    limit: Option<u32>,
    offset: Option<u32>,
    version: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Search {
    query: String,
    #[serde(flatten)]
    page: Page,
    /// Ignored
    #[expect(dead_code, reason = "callers may send it, but words have no distance")]
    distance_threshold: Option<f64>,
}

#[derive(Deserialize, JsonSchema)]
struct Skills {
    query: Option<String>,
    #[serde(flatten)]
    page: Page,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Category {
    Incident,
    Runbook,
    Monitoring,
    RedisCommands,
    RedisConfig,
    Troubleshooting,
    BestPractices,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Severity {
    Critical,
    High,
    Medium,
    Low,
    Info,
}

#[derive(Deserialize, JsonSchema)]
struct Ingest {
    title: String,
    content: String,
    source: String,
    category: Category,
    severity: Option<Severity>,
    doc_type: Option<String>,
    product_labels: Option<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
struct Whole {
    document_hash: String,
}

#[derive(Deserialize, JsonSchema)]
struct Around {
    document_hash: String,
    chunk_index: u32,
    limit: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
struct Ticket {
    ticket_id: String,
}

#[derive(Deserialize, JsonSchema)]
struct Named {
    skill_name: String,
}

#[derive(Deserialize, JsonSchema)]
struct Resource {
    skill_name: String,
    resource_path: String,
}

fn found(key: &str, items: Vec<impl Serialize>) -> Value {
    if items.is_empty() { Value::Null } else { json!({"count": items.len(), key: items}) }
}

async fn search(Search { query, page, .. }: Search, is_for_tickets: bool) -> Result<Value> {
    let limit = page.limit.unwrap_or(10).min(MAX_RESULTS);
    let offset = page.offset.unwrap_or(0);
    let version = page.version.as_deref();
    Ok(found(
        "results",
        Store::read()?.search(&query, &Filter { limit, offset, version, is_for_tickets: Some(is_for_tickets) })?,
    ))
}

fn fragments(hash: &str, center: u32, limit: u32) -> Result<Value> {
    let fragments = Store::read()?.fragments(hash, center, limit)?;
    ensure!(!fragments.is_empty(), "there is no document `{hash}`; take a `document_hash` from a search");
    Ok(found("fragments", fragments))
}

async fn ticket(_: Arc<Knowledge>, Ticket { ticket_id }: Ticket) -> Result<Value> {
    let hash = Store::read()?.ticket(&ticket_id)?.with_context(|| format!("there is no ticket `{ticket_id}`"))?;
    fragments(&hash, 0, u32::MAX)
}

async fn ingest(_: Arc<Knowledge>, it: Ingest) -> Result<Value> {
    ensure!(!it.content.trim().is_empty(), "`content` is empty");
    let mut article = Article::new(it.source, it.title, it.content);
    article.category = word(it.category);
    article.severity = word(it.severity);
    article.doc_type = it.doc_type.unwrap_or(article.doc_type);
    article.labels = it.product_labels.unwrap_or_default();
    Ok(json!({"document_hash": Store::write()?.ingest(&article)?}))
}

/// If the store cannot be read, the tool is offered, and says so.
fn has(tickets: bool) -> bool {
    Store::existing().and_then(|store| store.map_or(Ok(false), |store| store.has_documents(tickets))).unwrap_or(true)
}

fn has_runbooks() -> bool {
    has(false)
}

fn has_tickets() -> bool {
    has(true)
}

fn has_documents() -> bool {
    has_runbooks() || has_tickets()
}

impl Knowledge {
    fn skill(&self, name: &str) -> Result<&Skill> {
        let found = self.0.iter().find(|skill| skill.name.eq_ignore_ascii_case(name));
        found.with_context(|| format!("there is no skill `{name}`"))
    }

    async fn skills(self: Arc<Self>, Skills { query, page }: Skills) -> Result<Value> {
        let words: Vec<_> = query.iter().flat_map(|query| query.split_whitespace()).map(str::to_lowercase).collect();
        let hits = |skill: &Skill| {
            let text = format!("{} {}", skill.name, skill.description).to_lowercase();
            words.iter().filter(|word| text.contains(*word)).count()
        };
        let mut skills: Vec<_> = self.0.iter().filter(|skill| words.is_empty() || hits(skill) > 0).collect();
        skills.sort_by_cached_key(|skill| std::cmp::Reverse(hits(skill)));
        let shown = skills.iter().skip(page.offset.unwrap_or(0) as usize).take(page.limit.unwrap_or(20) as usize);
        Ok(found("skills", shown.map(|skill| json!({"name": skill.name, "description": skill.description})).collect()))
    }

    async fn one_skill(self: Arc<Self>, it: Named) -> Result<Value> {
        let skill = self.skill(&it.skill_name)?;
        Ok(json!({"name": skill.name, "description": skill.description, "content": skill.body}))
    }

    async fn resource(self: Arc<Self>, it: Resource) -> Result<Value> {
        let folder = self.skill(&it.skill_name)?.folder.canonicalize()?;
        let is_plain = |part: Component| !part.as_os_str().as_encoded_bytes().starts_with(b".");
        let is_inside = |file: &Path| file.strip_prefix(&folder).is_ok_and(|rest| rest.components().all(is_plain));
        let file = folder.join(&it.resource_path).canonicalize().ok().filter(|file| is_inside(file) && file.is_file());
        let file = file.with_context(|| format!("the skill has no file `{}`", it.resource_path))?;
        Ok(json!({"path": it.resource_path, "content": read_text(&file)?}))
    }
}

impl Provider for Knowledge {
    fn name(&self) -> &str {
        "knowledge"
    }

    fn description(&self) -> &str {
        "Runbooks and tickets from `holmes knowledge add`"
    }

    #[rustfmt::skip]
    fn operations(self: Arc<Self>) -> Vec<Operation> {
        let whole = |_, it: Whole| async move { fragments(&it.document_hash, 0, u32::MAX) };
        let around = |_, it: Around| async move { fragments(&it.document_hash, it.chunk_index, it.limit.unwrap_or(10).max(1)) };
        let has_skills: fn() -> bool = if self.0.is_empty() { || false } else { || true };
        let reads = Capability::Knowledge;
        vec![
            Operation::new(&self, reads, ["search", "Searches the team's runbooks by words.", "Search the runbooks for {query}"], |_, it| search(it, false)).offered_if(has_runbooks),
            Operation::new(&self, reads, ["get_all_fragments", "A whole document.", "Read the document {document_hash}"], whole).offered_if(has_documents),
            Operation::new(&self, reads, ["get_related_fragments", "The fragments around one.", "Read more of {document_hash}"], around).offered_if(has_documents),
            Operation::new(&self, Write, ["ingest", "Saves a document. It needs approval.", "Save the document {title}"], ingest).offered_if(has_documents),
            Operation::new(&self, reads, ["skills_check", "Lists skills.", "List skills {query}"], Self::skills).offered_if(has_skills),
            Operation::new(&self, reads, ["get_skill", "A skill's steps.", "Read the skill {skill_name}"], Self::one_skill).offered_if(has_skills),
            Operation::new(&self, reads, ["get_skill_resource", "A file of a skill.", "Read {resource_path} of {skill_name}"], Self::resource).offered_if(has_skills),
            Operation::new(&self, Tickets, ["search_support_tickets", "Searches past tickets.", "Search the tickets for {query}"], |_, it| search(it, true)).offered_if(has_tickets),
            Operation::new(&self, Tickets, ["get_support_ticket", "One ticket.", "Read the ticket {ticket_id}"], ticket).offered_if(has_tickets),
        ]
    }
}
