//! Skills: runbooks in directories that hold a `SKILL.md`. The prompt lists them, and the model fetches those that it needs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use vetsh_base::files::read_text;
use vetsh_policy::internal::Document;
use vetsh_proxy::consent::Consent;
use vetsh_toolset::{Arguments, Capability, Definition, Gate, Tool, ToolResult, text};
use walkdir::{DirEntry, WalkDir};

use crate::markdown::front_matter;

pub const NAME: &str = "skills";

#[derive(Clone)]
pub struct Skill {
    pub name: String,
    pub description: String,
    pub(crate) body: String,
    pub(crate) folder: PathBuf,
}

/// Each path is a `SKILL.md`, or a directory with some at any depth. One that is broken is only a warning.
pub fn load(paths: &[PathBuf], warnings: &mut Vec<String>) -> Vec<Skill> {
    let mut skills = Vec::new();
    for path in paths {
        let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_skill = |entry: &DirEntry| entry.depth() == 0 || entry.file_name().eq_ignore_ascii_case("SKILL.md");
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown);
        let files: Vec<_> = entries.flatten().filter(|entry| entry.file_type().is_file() && is_skill(entry)).collect();
        if files.is_empty() {
            warnings.push(format!("{}: there is no SKILL.md here", path.display()));
        }
        for file in files.iter().map(DirEntry::path) {
            match read_text(file).and_then(|text| Skill::parse(file, &text)) {
                Ok(skill) => add(&mut skills, skill, warnings),
                Err(error) => warnings.push(format!("{error:#}")),
            }
        }
    }
    skills
}

/// Of two with one name, the later counts.
pub fn add(skills: &mut Vec<Skill>, skill: Skill, warnings: &mut Vec<String>) {
    if let Some(index) = skills.iter().position(|earlier| earlier.name == skill.name) {
        let earlier = skills.remove(index);
        if earlier.body != skill.body {
            warnings.push(format!(
                "{}: ignoring the skill `{}`, as a later one has its name",
                earlier.folder.display(),
                skill.name
            ));
        }
    }
    skills.push(skill);
}

impl Skill {
    /// Without a `name`, it has that of the file's directory.
    pub fn parse(file: &Path, text: &str) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let front = front_matter(&text)
            .with_context(|| format!("{}: it must start with front matter between `---` lines", file.display()))?;
        let document = Document::parse(file.display().to_string(), front.as_written())?;
        let field = |name| document.root().get(name).map(|node| node.text()).transpose();
        let folder = file.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned();
        Ok(Skill {
            name: field("name")?.unwrap_or(folder),
            description: field("description")?
                .with_context(|| format!("{}: the front matter has no `description`", file.display()))?,
            body: front.body.trim().to_owned(),
            folder: file.with_file_name("."),
        })
    }
}

pub struct FetchSkill {
    definition: Definition,
    skills: Vec<Skill>,
}

impl FetchSkill {
    pub fn new(skills: Vec<Skill>) -> Self {
        let names: Vec<_> = skills.iter().map(|skill| &skill.name).collect();
        let parameters = json!({"type": "object", "properties": {"skill_id": {"type": "string", "enum": names}}, "required": ["skill_id"]});
        let description = "Returns the steps of a skill that the instructions list.";
        FetchSkill {
            definition: Definition::new("fetch_skill", description, parameters, Capability::Knowledge).in_toolset(NAME),
            skills,
        }
    }
}

impl Tool for FetchSkill {
    fn definition(&self) -> &Definition {
        &self.definition
    }

    fn describe(&self, arguments: &Arguments) -> String {
        format!("Read the skill {}", text(arguments, "skill_id"))
    }

    fn gate(&self) -> Gate {
        Gate::Reads
    }

    fn call(&self, arguments: &Arguments, _: &Consent) -> ToolResult {
        let skill = self.skills.iter().find(|skill| skill.name == text(arguments, "skill_id"));
        skill.map_or_else(|| ToolResult::error("there is no such skill"), |skill| ToolResult::data(skill.body.clone()))
    }
}
