//! Results that are too long for the model. They are kept in memory, and the model pages or filters them with a tool.
//!
//! The model is told of every cut: how many lines there really were, which of them it can read, and which are gone.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use regex::RegexBuilder;
use serde_json::{Value, json};
use vetsh_base::text::count;
use vetsh_proxy::consent::Consent;
use vetsh_proxy::pages::{Output, Page, Store, head_and_tail, loss};
use vetsh_proxy::report::Cut;
use vetsh_tools::interrupt::is_interrupted;
use vetsh_toolset::{Arguments, Capability, Definition, Gate, Tool, ToolResult, text};

/// The time for a search grows with the size of the compiled pattern.
const MAX_PATTERN_BYTES: usize = 8 << 20;
/// What comes before the id in each note.
const STORED_AS: &str = "stored as id ";

pub struct Results {
    definition: Definition,
    /// The bytes that go to the model at once.
    limit: AtomicUsize,
    store: Mutex<Store>,
}

/// The start and the end of a text, within `limit` bytes, around a note.
pub fn ends(text: &str, limit: usize, note: &str) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    let (head, tail) = head_and_tail(text, limit);
    format!("{head}\n{note}\n{tail}")
}

/// What is known of a result's data before it was shortened.
#[derive(Default)]
pub struct Whole {
    pub bytes: usize,
    pub lines: usize,
    /// Of the error too. It tells one result from another.
    pub hash: u64,
    /// Only the store keeps it alive, so that its limit bounds all that is held.
    pub output: Weak<Output>,
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Results {
    pub fn new(limit: usize) -> Self {
        let parameters = json!({
            "type": "object",
            "properties": {
                "id": {"type": "integer"},
                "pattern": {"type": "string", "description": "Only lines that match this regex"},
                "offset": {"type": "integer", "description": "The line to start from"},
                "column": {"type": "integer", "description": "Where to start within a long line"},
            },
            "required": ["id"],
        });
        let description = "Pages or filters a long result that was stored.";
        let definition =
            Definition::new("read_result", description, parameters, Capability::Utilities).in_toolset("results");
        Results { definition, limit: limit.into(), store: Mutex::default() }
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Leaves out the ids that an earlier run has handed out in these texts.
    pub fn skip_ids<'t>(&self, texts: impl Iterator<Item = &'t str>) {
        let ids = texts.flat_map(|text| text.split(STORED_AS).skip(1));
        let last = ids.filter_map(|rest| rest.split(';').next()?.parse::<u32>().ok()).max();
        self.store().skip_ids(last.unwrap_or(0) as usize);
    }

    pub fn lower_limit(&self, limit: usize) {
        self.limit.fetch_min(limit, Ordering::Relaxed);
    }

    /// Returns the words that tell the model how to read it.
    fn keep(&self, output: Arc<Output>) -> String {
        format!("{STORED_AS}{}; page or filter them with read_result", self.store().keep(output))
    }

    /// Stores a part of the conversation, and returns the note that takes its place.
    pub fn move_out(&self, text: String) -> String {
        let lines = count(text.lines().count(), "line");
        format!(
            "[moved out to make room: the {lines} that stood here, {}]",
            self.keep(Output { text, cut: None }.into())
        )
    }

    /// If the text is too long, stores it and leaves only its ends. With a summary, it leaves that.
    pub fn shorten(&self, text: &mut String, cut: Option<Cut>, summary: Option<String>) -> Whole {
        let limit = self.limit.load(Ordering::Relaxed);
        if text.len() <= limit && cut.is_none() && summary.is_none() {
            return Whole { bytes: text.len(), lines: text.lines().count(), ..Whole::default() };
        }
        text.shrink_to_fit();
        let output = Arc::new(Output { text: std::mem::take(text), cut });
        let whole =
            Whole { bytes: output.text.len(), lines: output.line_count(), output: Arc::downgrade(&output), hash: 0 };
        let loss = cut.map(|cut| format!("; {}", loss(cut))).unwrap_or_default();
        let note = format!("{} in all, {}{loss}]", count(whole.lines, "line"), self.keep(output.clone()));
        *text = match summary.filter(|summary| summary.len() <= limit) {
            Some(summary) => format!("{summary}\n[a fast model's summary of {note}"),
            None => ends(&output.text, (limit / 2).min(whole.bytes / 2), &format!("[{note}")),
        };
        whole
    }

    pub fn shorten_result(&self, result: &mut ToolResult, summary: Option<String>) -> Whole {
        let hash = hash((&result.data, &result.error));
        result.json = None;
        if let Some(error) = &mut result.error {
            self.shorten(error, result.cuts.stderr, None);
        }
        let whole = result.data.as_mut().map(|data| self.shorten(data, result.cuts.stdout, summary));
        Whole { hash, ..whole.unwrap_or_default() }
    }

    fn read(&self, arguments: &Arguments) -> Result<String, String> {
        let number = |name| arguments.get(name).and_then(Value::as_u64).unwrap_or(0) as usize;
        let output = self.store().find(number("id"))?;
        let pattern = RegexBuilder::new(text(arguments, "pattern")).size_limit(MAX_PATTERN_BYTES).build();
        let pattern = pattern.map_err(|error| format!("`pattern` is not a valid regex: {error}"))?;
        let page = Page {
            find: &|line, from| pattern.find_at(line, from).map(|found| found.range()),
            is_interrupted: &is_interrupted,
            offset: number("offset"),
            column: number("column"),
            bytes: self.limit.load(Ordering::Relaxed),
        };
        page.of(&output)
    }
}

impl Tool for Results {
    fn definition(&self) -> &Definition {
        &self.definition
    }

    fn describe(&self, arguments: &Arguments) -> String {
        format!("Read the stored result {}", Value::from(arguments.clone()))
    }

    fn gate(&self) -> Gate {
        Gate::Internal
    }

    fn call(&self, arguments: &Arguments, _: &Consent) -> ToolResult {
        self.read(arguments).map_or_else(ToolResult::error, ToolResult::data)
    }
}
