//! The slot that each value has in a text of some language.
//!
//! One language can hold another, as when a PromQL string stands in a URL's query. The value then has a slot in each.

mod quotes;
mod slot;
mod sql;
mod strings;
mod url;
mod yaml;

use std::sync::LazyLock;

use quotes::Quoted;
use regex_lite::Regex;
use slot::Server;
pub use slot::Slot;
pub use sql::Dialect;

use super::pattern;
use super::text::{Hole, Piece, holes, outline};

/// How many languages may hold one another.
const MAX_NESTING: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// Whatever the shape of the text shows.
    Any,
    /// None: the text is needed as it is.
    Verbatim,
    /// The script's own output.
    Message,
    /// A script that is not bash.
    Foreign,
    /// It could be any.
    Untraceable,
    Url,
    /// A URL from its path on.
    Path,
    KubernetesPath,
    Header,
    /// A request's body, which is a form unless it has another shape.
    Body,
    /// `NAME=TEXT`, whose text curl encodes by itself.
    CurlField,
    /// `NAME=TEXT` or `NAME=@FILE`, with options after `;`.
    CurlPart,
    /// `NAME=TEXT` or `NAME=@FILE`.
    GitHubField,
    Sql(Dialect),
    Json,
    /// JSON or YAML.
    Manifest,
    Jq,
    /// JSONPath, JMESPath and yq, whose readers disagree on escapes.
    Selector,
    JavaScript,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Placement {
    pub hole: Hole,
    /// From the outermost language in.
    pub slots: Vec<Slot>,
}

pub fn placements(text: &[Piece], language: Language) -> Vec<Placement> {
    let mut finder = Finder::default();
    finder.read(text, language);
    finder.placements
}

/// The `name=` or `--name=` before a text.
static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[\w.\[\]%+-]+="));
static JSON: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^\s*(\[\s*)*(\{\s*"|\[\s*")"#));
static XML: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)^\s*<[?a-zA-Z].*(</|/>)"));
static SQL: LazyLock<Regex> = LazyLock::new(|| {
    let starts = [
        r"select\s.*\sfrom\s",
        r"select\s+[\w.]*[('*]",
        r"(insert|replace|merge)\s+into\s",
        r"update\s+\S+\s+set\s",
        r"delete\s+from\s",
        r"with\s+\w+\s+as\s*\(",
        r"(create|alter|drop|truncate)\s+(table|index|view|schema|database|user|role)\s",
        r"show\s[\w\s]+\s(like|where)\s",
    ];
    pattern(&format!(r"(?is)(^|;|\n)\s*(explain\s+(analyze\s+)?)?({})", starts.join("|")))
});
/// A label matcher, which LogQL has too.
static PROMQL: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\{\s*[\w.]+\s*(=|!=|=~|!~)\s*["'`]"#));
static GRAPHQL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^\s*((query|mutation|subscription)\b[^{]*)?\{\s*\w[\w\s{}:,]*\(\s*\w+\s*:"#));

/// Whether the text is one value and nothing else.
fn is_whole(text: &[Piece]) -> bool {
    let mut pieces = text.iter().filter(|piece| !matches!(piece, Piece::Char(c) if c.is_whitespace()));
    matches!((pieces.next(), pieces.next()), (Some(Piece::Value(_)), None))
}

#[derive(Default)]
struct Finder {
    placements: Vec<Placement>,
    /// The slots that the text being read stands in.
    outer: Vec<Slot>,
}

impl Finder {
    /// The values in this text need no more than the outer languages ask.
    fn leave(&mut self, text: &[Piece]) {
        self.placements.extend(holes(text).map(|hole| Placement { hole, slots: self.outer.clone() }));
    }

    fn put(&mut self, text: &[Piece], slot: Slot) {
        self.inside(slot, |finder| finder.leave(text));
    }

    /// As [`Finder::put`], for a text that may be in a further language.
    fn nest(&mut self, text: &[Piece], slot: Slot) {
        self.inside(slot, |finder| finder.read(text, Language::Any));
    }

    fn string(&mut self, quoted: &Quoted, slot: Slot) {
        if quoted.escapes_value { self.put(&quoted.content, Slot::Plain) } else { self.nest(&quoted.content, slot) }
    }

    fn inside(&mut self, slot: Slot, read: impl FnOnce(&mut Self)) {
        self.outer.push(slot);
        read(self);
        self.outer.pop();
    }

    fn read(&mut self, text: &[Piece], language: Language) {
        if holes(text).next().is_none() {
            return;
        }
        let letters = outline(text);
        match language {
            Language::Untraceable => self.put(text, Slot::Plain),
            _ if self.outer.len() > MAX_NESTING => self.put(text, Slot::Plain),
            Language::Verbatim => self.leave(text),
            Language::Any => self.by_shape(text, &letters),
            Language::Message if JSON.is_match(&letters) => strings::read(self, text, &strings::JSON),
            Language::Message => url::find_in(self, text, None),
            Language::Foreign => url::find_in(self, text, Some(Slot::NoClimbing)),
            _ if is_whole(text) => self.put(text, Slot::Whole),
            Language::Url => url::read(self, text),
            Language::Path => url::read_path(self, text, Server::Any),
            Language::KubernetesPath => url::read_path(self, text, Server::Kubernetes),
            Language::Header => self.put(text, Slot::Line),
            // The name of a file to send.
            Language::Body | Language::Json if letters.starts_with('@') => self.leave(text),
            Language::Body if NAME.is_match(&letters) => url::read_form(self, text),
            Language::Body => self.by_shape(text, &letters),
            Language::CurlField | Language::CurlPart | Language::GitHubField => self.field(text, &letters, language),
            Language::Sql(dialect) => sql::read(self, text, dialect),
            Language::Json => strings::read(self, text, &strings::JSON),
            Language::Manifest if JSON.is_match(&letters) => strings::read(self, text, &strings::JSON),
            Language::Manifest => yaml::read(self, text),
            Language::Jq => strings::read(self, text, &strings::JQ),
            Language::Selector => strings::read(self, text, &strings::SELECTOR),
            Language::JavaScript => strings::read(self, text, &strings::JAVASCRIPT),
        }
    }

    fn by_shape(&mut self, text: &[Piece], letters: &str) {
        let start = NAME.find(letters).map_or(0, |name| name.end());
        self.leave(&text[..start]);
        let (text, letters) = (&text[start..], &letters[start..]);
        if url::starts(letters) {
            url::find_in(self, text, None);
        } else if JSON.is_match(letters) {
            strings::read(self, text, &strings::JSON);
        } else if XML.is_match(letters) {
            self.put(text, Slot::Xml);
        } else if SQL.is_match(letters) {
            sql::read(self, text, Dialect::Unknown);
        } else if GRAPHQL.is_match(letters) {
            strings::read(self, text, &strings::GRAPHQL);
        } else if PROMQL.is_match(letters) {
            strings::read(self, text, &strings::PROMQL);
        } else {
            url::find_in(self, text, None);
        }
    }

    fn field(&mut self, text: &[Piece], letters: &str, language: Language) {
        let Some(equals) = letters.find(['=', '@']) else { return self.put(text, Slot::Plain) };
        self.put(&text[..equals], Slot::Plain);
        let mut content = &text[equals + 1..];
        if language == Language::CurlField {
            return self.read(content, Language::Any);
        }
        if language == Language::CurlPart {
            self.outer.push(Slot::Without { characters: ";", place: "a part of a form" });
        }
        if let [first @ Piece::Value(_), rest @ ..] = content {
            self.put(&[*first], Slot::NoFile);
            content = rest;
        }
        self.read(content, Language::Any);
        if language == Language::CurlPart {
            self.outer.pop();
        }
    }
}
