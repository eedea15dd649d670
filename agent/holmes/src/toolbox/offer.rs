//! Which tools a request offers. Any tool can be called by its name, whether it was offered or not.
//!
//! A tool that has nothing to work on is not offered. If the rest are too many, those of the largest MCP servers and
//! toolsets for clusters are held back, and the model finds them with `find_tools`. Those of a Redis instance are added
//! when the model attaches it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;

use serde_json::{Value, json};
use vetsh_base::text::count;
use vetsh_proxy::consent::Consent;
use vetsh_tools::builtin::targets;
use vetsh_toolset::yaml::clusters;
use vetsh_toolset::{Arguments, Capability, Definition, Gate, Status, Tool, ToolResult, keep_last_of_each_name, text};

use super::Toolbox;
use crate::conversation::{Message, ToolCall};

/// The most that OpenAI takes.
const MAX_TOOLS: usize = 128;
/// How many one search adds.
const FOUND_AT_ONCE: usize = 10;
const SUMMARY_BYTES: usize = 200;
const FINDER: &str = "find_tools";

pub struct Offer {
    /// Those that it began with, and then those of attached instances.
    tools: Vec<Arc<dyn Tool>>,
    /// How many it began with.
    own: usize,
    callable: HashMap<String, Arc<dyn Tool>>,
    always: Vec<Entry>,
    finder: Option<Arc<Finder>>,
    /// Places in the finder's list, the one that was found or used last at the end.
    found: VecDeque<usize>,
    /// How much of a request the definitions may take.
    max_bytes: usize,
}

struct Entry {
    /// Masked, as `{{ env.NAME }}` can put a secret in one.
    definition: Definition,
    bytes: usize,
}

struct Finder {
    definition: Definition,
    held: Vec<Entry>,
}

#[derive(Default)]
struct Size {
    tools: usize,
    bytes: usize,
}

impl Entry {
    fn new(definition: &Definition, toolbox: &Toolbox) -> Self {
        let mut definition = definition.clone();
        definition.description = toolbox.masker.mask(&definition.description);
        toolbox.masker.mask_json(&mut definition.parameters);
        Entry { bytes: serde_json::to_string(&definition).map_or(0, |json| json.len()), definition }
    }
}

fn bytes<'e>(entries: impl IntoIterator<Item = &'e Entry>) -> usize {
    entries.into_iter().map(|entry| entry.bytes).sum()
}

/// The toolsets to hold back, each with the number of its tools.
fn to_hold_back(entries: &[Entry], toolbox: &Toolbox, max_bytes: usize) -> BTreeMap<String, usize> {
    let mut held = BTreeMap::new();
    let (mut tools, mut total) = (entries.len(), bytes(entries));
    if tools <= MAX_TOOLS && total <= max_bytes {
        return held;
    }
    let mut sizes: BTreeMap<&str, Size> = BTreeMap::new();
    for entry in entries {
        let size = sizes.entry(&entry.definition.toolset).or_default();
        size.bytes += entry.bytes;
        size.tools += 1;
    }
    // A server brings whatever tools it has, and those for clusters are there unasked.
    let can_wait = |name: &str| {
        let mut servers = toolbox.enabled().filter(|toolset| toolset.is_mcp);
        clusters::names().any(|own| own == name)
            || servers.any(|server| server.tools.first().is_some_and(|tool| tool.definition().toolset == name))
    };
    let mut sizes: Vec<_> = sizes.into_iter().collect();
    sizes.sort_by_cached_key(|(name, size)| {
        Reverse(if can_wait(name) { (true, size.bytes) } else { (false, size.tools) })
    });
    for (name, size) in sizes {
        // Room is left for what a search finds. The user's own toolsets are held back only if no provider would take them.
        let is_too_many = tools + FOUND_AT_ONCE >= MAX_TOOLS && (tools > MAX_TOOLS || !held.is_empty());
        if is_too_many || total > max_bytes && can_wait(name) {
            held.insert(name.to_owned(), size.tools);
            tools -= size.tools;
            total -= size.bytes;
        }
    }
    held
}

impl Offer {
    pub fn new(tools: Vec<Arc<dyn Tool>>, toolbox: &Toolbox, max_bytes: usize) -> Self {
        let useful = tools.iter().filter(|tool| tool.is_useful());
        let entries: Vec<_> = useful.map(|tool| Entry::new(tool.definition(), toolbox)).collect();
        let toolsets = to_hold_back(&entries, toolbox, max_bytes);
        let (held, mut always): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|entry| toolsets.contains_key(&entry.definition.toolset));
        let mut callable: HashMap<_, _> =
            tools.iter().map(|tool| (tool.definition().name.clone(), tool.clone())).collect();
        let finder = (!held.is_empty()).then(|| Arc::new(Finder::new(held, &toolsets)));
        if let Some(finder) = &finder {
            always.retain(|entry| entry.definition.name != FINDER);
            always.push(Entry::new(&finder.definition, toolbox));
            callable.insert(FINDER.into(), finder.clone());
        }
        Offer { own: tools.len(), tools, callable, always, finder, found: VecDeque::new(), max_bytes }
    }

    pub fn tool(&self, name: &str) -> Option<&dyn Tool> {
        self.callable.get(name).map(|tool| &**tool)
    }

    /// Using a tool again does not change the order, since that would spoil the provider's cache.
    fn entries(&self) -> impl Iterator<Item = &Entry> {
        let mut found: Vec<_> = self.found.iter().copied().collect();
        found.sort_unstable();
        self.always.iter().chain(found.into_iter().filter_map(|place| self.finder.as_ref()?.held.get(place)))
    }

    pub fn definitions(&self) -> Vec<&Definition> {
        self.entries().map(|entry| &entry.definition).collect()
    }

    pub fn bytes(&self) -> usize {
        bytes(self.entries())
    }

    pub fn add(&mut self, mut more: Vec<Arc<dyn Tool>>, toolbox: &Toolbox) {
        more.retain(|tool| self.tool(&tool.definition().name).is_none());
        if !more.is_empty() {
            let mut tools = [&self.tools[..], &more].concat();
            keep_last_of_each_name(&mut tools);
            *self = Offer { own: self.own, ..Offer::new(tools, toolbox, self.max_bytes) };
        }
    }

    /// Offers from now on what the last of these messages has attached. A resumed conversation gets its tools back in this way.
    pub fn note_result(&mut self, messages: &[Message], toolbox: &Toolbox) {
        let Some(result) = messages.last().filter(|last| last.name.as_deref() == Some(targets::NAME)) else { return };
        if result.note.status != Some(Status::Success) || self.tool(targets::NAME).is_none() {
            return;
        }
        let mut calls = messages.iter().rev().flat_map(|message| &message.tool_calls);
        if let Some(call) =
            calls.find(|call| Some(&call.id) == result.tool_call_id.as_ref() && call.function.name == targets::NAME)
        {
            self.add(toolbox.targets.tools_for(&call.function.parsed_or_text()), toolbox);
        }
    }

    /// The same for what a call finds or uses.
    pub fn note(&mut self, call: &ToolCall) {
        let Some(finder) = self.finder.clone() else { return };
        let places: Vec<_> = if call.function.name == FINDER {
            let arguments = finder.check(&call.function.parsed().unwrap_or_default());
            arguments.map(|arguments| finder.search(&arguments).0).unwrap_or_default()
        } else {
            finder.held.iter().position(|entry| entry.definition.name == call.function.name).into_iter().collect()
        };
        // The best match is the last to be dropped.
        for place in places.into_iter().rev() {
            self.found.retain(|other| *other != place);
            self.found.push_back(place);
        }
        while self.found.len() > 1
            && (self.always.len() + self.found.len() > MAX_TOOLS || self.bytes() > self.max_bytes)
        {
            self.found.pop_front();
        }
    }

    pub fn start_anew(&mut self, toolbox: &Toolbox) {
        self.found.clear();
        if self.tools.len() > self.own {
            *self = Offer::new(self.tools[..self.own].to_vec(), toolbox, self.max_bytes);
        }
    }
}

impl Finder {
    fn new(held: Vec<Entry>, toolsets: &BTreeMap<String, usize>) -> Self {
        let list: Vec<_> = toolsets.iter().map(|(name, tools)| format!("{name} ({})", count(*tools, "tool"))).collect();
        let description = format!(
            "Searches the tools that are too many to list, by words in their names and descriptions. You can then call \
             those that it finds. They are from: {}.",
            list.join(", ")
        );
        let parameters = json!({
            "type": "object",
            "properties": {
                "query": {"type": "string"},
                "offset": {"type": "integer", "description": "How many matches to skip"},
            },
            "required": ["query"],
        });
        let definition = Definition::new(FINDER, &description, parameters, Capability::Utilities).in_toolset("tools");
        Finder { definition, held }
    }

    /// One page of the places that match, the best first, and how many match after those.
    fn search(&self, arguments: &Arguments) -> (Vec<usize>, usize) {
        let query = text(arguments, "query").to_lowercase();
        let words: Vec<_> =
            query.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(20).collect();
        let mut matches = Vec::new();
        for (place, Entry { definition, .. }) in self.held.iter().enumerate() {
            let (name, description) = (definition.name.to_lowercase(), definition.description.to_lowercase());
            let has_word = |text: &str, word| text.split(|c: char| !c.is_alphanumeric()).any(|other| other == word);
            let mut score = 0;
            for word in &words {
                score += 3 * usize::from(has_word(&name, *word)) + usize::from(name.contains(word));
                score += 2 * usize::from(has_word(&description, *word)) + usize::from(description.contains(word));
            }
            if score > 0 || words.is_empty() {
                matches.push((Reverse(score), place));
            }
        }
        matches.sort_unstable();
        let offset = arguments.get("offset").and_then(Value::as_u64).unwrap_or(0) as usize;
        let page: Vec<_> = matches.iter().skip(offset).take(FOUND_AT_ONCE).map(|(_, place)| *place).collect();
        let more = matches.len().saturating_sub(offset).saturating_sub(page.len());
        (page, more)
    }
}

impl Tool for Finder {
    fn definition(&self) -> &Definition {
        &self.definition
    }

    fn describe(&self, arguments: &Arguments) -> String {
        format!("Find tools for {}", text(arguments, "query"))
    }

    fn gate(&self) -> Gate {
        Gate::Internal
    }

    fn call(&self, arguments: &Arguments, _: &Consent) -> ToolResult {
        let (places, more) = self.search(arguments);
        let mut list = String::new();
        for place in places {
            let Definition { name, description, .. } = &self.held[place].definition;
            let summary = description.trim().lines().next().unwrap_or_default();
            list += &format!("{name}: {}\n", &summary[..summary.floor_char_boundary(SUMMARY_BYTES)]);
        }
        if more > 0 {
            list += &format!("[{more} more match; use other words, or `offset`]");
        }
        ToolResult::data(list)
    }
}
