//! What a model's name tells about what it takes. A name that tells nothing gets the settings as they were given.

/// Major and minor.
pub type Version = (u32, u32);

/// For a name with no number, such as `gemini-flash-latest`.
const NEWEST: Version = (u32::MAX, 0);
const MISTRALS: [&str; 6] = ["mistral", "mixtral", "magistral", "devstral", "codestral", "ministral"];

/// A name in lower case.
#[derive(Clone)]
pub struct Family(String);

impl Family {
    pub fn of(name: &str) -> Self {
        Family(name.to_lowercase())
    }

    pub fn has(&self, part: &str) -> bool {
        self.0.contains(part)
    }

    /// The first one or two short numbers after `word`: 4.5 in `claude-sonnet-4-5-20250929`, and 4.0 in `gpt-4o`.
    fn version_after(&self, word: &str) -> Option<Version> {
        let short = |text: &str| text.parse().ok().filter(|_| text.len() <= 2);
        let mut words = self.0.split_once(word)?.1.split(['-', '.', '_', '@', ':']);
        let major = words.by_ref().take(3).find_map(|word| short(word.strip_suffix('o').unwrap_or(word)))?;
        Some((major, words.next().and_then(short).unwrap_or(0)))
    }

    pub fn claude(&self) -> Option<Version> {
        self.has("claude").then(|| self.version_after("claude").unwrap_or(NEWEST))
    }

    pub fn gemini(&self) -> Version {
        self.version_after("gemini").unwrap_or(NEWEST)
    }

    pub fn gpt(&self) -> Option<Version> {
        // Names at Azure often lack the dot, as gpt-35 and gpt-41 do.
        let version = self.version_after("gpt").filter(|_| !self.has("gpt-oss"));
        version.map(|(major, minor)| if major >= 35 { (major / 10, major % 10) } else { (major, minor) })
    }

    /// One of OpenAI's models that reason, and so take other settings than the rest.
    pub fn is_reasoner(&self) -> bool {
        let is_o_series = ["o1", "o3", "o4"].contains(&self.0.split('-').next().unwrap_or_default());
        is_o_series || self.gpt().is_some_and(|version| version >= (5, 0)) && !self.has("gpt-5-chat")
    }

    /// Chat Completions lacks these models, or refuses tools for them.
    pub fn needs_responses(&self, has_effort: bool) -> bool {
        let version = self.gpt().unwrap_or_default();
        let is_only_there =
            self.0.starts_with("codex-") || self.is_reasoner() && (self.has("-codex") || self.has("-pro"));
        is_only_there || version >= (5, 6) || version >= (5, 4) && has_effort
    }

    /// Its chat template refuses two messages from the user in a row.
    pub fn needs_turns(&self) -> bool {
        ["gemma", "deepseek", "llama-2"].iter().any(|name| self.has(name))
    }

    pub fn is_mistral(&self) -> bool {
        MISTRALS.iter().any(|name| self.has(name))
    }
}
