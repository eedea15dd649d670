//! How a value is written in each kind of slot, or why it cannot be. A refusal goes on from "the value `…`".

use std::fmt::Write;
use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use regex_lite::Regex;

use super::quotes::{self, Rules};
use crate::template::pattern;
use crate::template::render::is_json;
use crate::template::text::{Piece, text_of};

/// How many times a chain of servers might undo the encoding of a path.
const MAX_DECODINGS: usize = 3;

// The characters that are escaped in each part of a URL.
const IN_A_FIELD: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const IN_A_KUBERNETES_NAME: &AsciiSet = &IN_A_FIELD.remove(b':');
const IN_A_PATH: &AsciiSet = &IN_A_FIELD.remove(b'/').remove(b':').remove(b'@').remove(b',').remove(b'%').remove(b'*');
const IN_A_PATH_WITH_QUERY: &AsciiSet = &IN_A_PATH.remove(b'?').remove(b'&').remove(b'=').remove(b'+');

static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^-?\d+(\.\d+)?([eE][-+]?\d+)?$"));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// A whole URL, statement or document, which the operator leaves to the model.
    Whole,
    /// A place that is not understood.
    Plain,
    Line,
    NoClimbing,
    /// Where `@` would name a file to send.
    NoFile,
    /// A place with no escape for these characters.
    Without {
        characters: &'static str,
        place: &'static str,
    },

    /// The start of a URL that the template goes on with.
    Base,
    Host,
    Port,
    /// Right after the host.
    WholePath {
        may_have_query: bool,
    },
    Segment {
        may_be_empty: bool,
        server: Server,
    },
    FieldName,
    Percent,

    SqlString {
        quote: char,
        has_escapes: bool,
    },
    SqlName {
        follows_minus: bool,
    },
    SqlNumber,
    SqlNumbers,
    /// After `explain`.
    SqlStatement,

    /// A string with JSON's escapes, in these quotes.
    Escaped(char),
    Unescapable(char),
    Json,
    /// At the start of an array.
    JsonItems,
    /// A name, a number or a JSON value.
    Literal,
    YamlQuoted,
    YamlPlain {
        starts_scalar: bool,
        is_in_brackets: bool,
    },
    Xml,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Server {
    Any,
    /// It reads `%2F` as a slash.
    Kubernetes,
}

fn is_made_of(text: &str, signs: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || signs.contains(c))
}

fn percent_encoded(text: &str, escaped: &'static AsciiSet) -> String {
    utf8_percent_encode(text, escaped).to_string()
}

fn percent_decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// No encoding hides `..`, since clients, proxies and servers decode a path before they resolve it.
fn refuse_climbing(path: &str) -> Result<()> {
    let mut path = path.to_owned();
    for _ in 0..MAX_DECODINGS {
        path = percent_decoded(&path);
    }
    // Some servers drop what follows a `;` in a segment.
    let is_dots = |segment: &str| matches!(segment.split(';').next(), Some("." | ".."));
    ensure!(!path.split(['/', '\\']).any(is_dots), "stands in a path, where `.` and `..` would lead elsewhere");
    Ok(())
}

fn escaped(text: &str, quote: char) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '\n' => escaped += r"\n",
            '\r' => escaped += r"\r",
            '\t' => escaped += r"\t",
            _ if c == quote || c == '\\' => escaped.extend(['\\', c]),
            _ if is_break(c) => _ = write!(escaped, "\\u{:04x}", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Whether some reader could take it for the end of a line.
fn is_break(c: char) -> bool {
    c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}')
}

fn doubled(text: &str, c: char) -> String {
    text.replace(c, &String::from_iter([c, c]))
}

fn is_sql_constant(text: &str) -> bool {
    NUMBER.is_match(text) || ["true", "false", "null"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn is_plain_yaml(text: &str, starts_scalar: bool, is_in_brackets: bool) -> bool {
    let opens = starts_scalar && text.trim_start().starts_with(|c| "\"'[]{}&*!|>%@`?,".contains(c));
    let is_marker = text.trim_start().starts_with("- ") || starts_scalar && (text == "-" || text.starts_with("---"));
    let ends = [": ", ":\t", " #", "\t#"].iter().any(|sign| text.contains(sign))
        || text.ends_with(':')
        || text.starts_with('#')
        || is_in_brackets && text.contains([',', '[', ']', '{', '}']);
    !opens && !is_marker && !ends
}

impl Slot {
    pub fn encode(self, text: &str) -> Result<String> {
        self.check(text)?;
        Ok(match self {
            Slot::WholePath { may_have_query: true } => percent_encoded(text, IN_A_PATH_WITH_QUERY),
            Slot::WholePath { may_have_query: false } => percent_encoded(text, IN_A_PATH),
            Slot::Segment { server: Server::Kubernetes, .. } => percent_encoded(text, IN_A_KUBERNETES_NAME),
            Slot::Segment { .. } | Slot::FieldName | Slot::Percent => percent_encoded(text, IN_A_FIELD),
            // A doubled quote is one quote whether or not the server takes backslashes for escapes.
            Slot::SqlString { quote, has_escapes: true } => doubled(&doubled(text, '\\'), quote),
            Slot::SqlString { quote, has_escapes: false } => doubled(text, quote),
            Slot::Escaped(quote) => escaped(text, quote),
            Slot::YamlQuoted => doubled(text, '\''),
            Slot::Xml => {
                let signs = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&apos;")];
                signs.iter().fold(text.to_owned(), |text, (sign, entity)| text.replace(*sign, entity))
            }
            _ => text.to_owned(),
        })
    }

    fn check(self, text: &str) -> Result<()> {
        match self {
            Slot::Whole | Slot::Percent | Slot::Escaped(_) | Slot::Xml => {}
            Slot::Plain => ensure!(
                text.starts_with(|c: char| c.is_alphanumeric() || c == '_')
                    && is_made_of(text, "_-.")
                    && !text.contains("..")
                    && !text.contains("--"),
                "stands where it cannot be encoded, so it must be a plain name of letters, digits and `_-.`"
            ),
            Slot::Line | Slot::YamlQuoted => {
                ensure!(!text.contains(is_break), "stands within one line, so it may not hold a line break");
            }
            Slot::NoClimbing => refuse_climbing(text)?,
            Slot::NoFile => {
                ensure!(!text.starts_with(['@', '<']), "starts a field, where `@` or `<` would name a file to send");
            }
            Slot::Without { characters, place } => {
                if let Some(c) = text.chars().find(|c| characters.contains(*c)) {
                    bail!("stands in {place}, where {c:?} cannot be escaped");
                }
            }

            Slot::Base => ensure!(
                !text.contains(['?', '#', '{', '}']),
                "is the start of a URL that the tool goes on with, so it may not hold `?`, `#` or braces"
            ),
            Slot::Host => ensure!(
                is_made_of(text, "_-.") && !text.is_empty(),
                "stands in the host of a URL, so it must be a name of letters, digits and `_-.`"
            ),
            Slot::Port => {
                ensure!(text.bytes().all(|byte| byte.is_ascii_digit()), "is the port of a URL, so it must be a number");
            }
            Slot::WholePath { may_have_query } => {
                ensure!(
                    text.is_empty() || text.starts_with('/'),
                    "follows the host of a URL, so it must start with `/`"
                );
                refuse_climbing(if may_have_query { text.split('?').next().unwrap_or_default() } else { text })?;
            }
            Slot::Segment { may_be_empty, server } => {
                refuse_climbing(text)?;
                ensure!(may_be_empty || !text.is_empty(), "is a part of a URL's path, so it may not be empty");
                ensure!(
                    server != Server::Kubernetes || !text.contains(['/', '%', '?', '#']),
                    "is one name in a path of the Kubernetes API, so it may not hold `/`, `%`, `?` or `#`"
                );
            }
            Slot::FieldName => ensure!(
                !text.contains(['=', '&']),
                "stands for the name of one field in a query or a form, so it may not hold `=` or `&`"
            ),

            // A server that is set to take backslashes for escapes would read past the quote.
            Slot::SqlString { quote, has_escapes } => ensure!(
                has_escapes || !text.ends_with('\\') && !text.contains(&String::from_iter(['\\', quote])),
                "stands in an SQL string, where a backslash may not come last or before a quote"
            ),
            Slot::SqlName { follows_minus } => {
                // Two minus signs start a comment.
                let joins = follows_minus && (text.is_empty() || text.starts_with('-'));
                ensure!(
                    !joins && (is_made_of(text, "_.") || NUMBER.is_match(text)),
                    "stands outside quotes in SQL, so it must be one name or one number"
                );
            }
            Slot::SqlNumber => ensure!(is_sql_constant(text), "stands outside quotes in SQL, so it must be a number"),
            Slot::SqlNumbers => ensure!(
                text.split(',').all(|item| is_sql_constant(item.trim())),
                "stands outside quotes in an SQL list, so it must be numbers with commas between them"
            ),
            Slot::SqlStatement => ensure!(
                !text.trim_end().trim_end_matches(';').contains([';', '\\']),
                "is the statement to explain, so it may not hold `;` or a backslash"
            ),

            Slot::Unescapable(quote) => ensure!(
                !text.contains(quote) && !text.ends_with('\\'),
                "stands in a string of a query, so it may not hold {quote:?} or end in a backslash"
            ),
            Slot::Json => ensure!(
                is_json(text),
                "stands outside quotes in JSON, so it must be one JSON value, such as a number or a quoted string"
            ),
            Slot::JsonItems => ensure!(
                is_json(&format!("[{text}]")),
                "stands in a JSON array, so it must be JSON values with commas between them"
            ),
            Slot::Literal => ensure!(
                is_made_of(text, "_") || is_json(text),
                "stands outside quotes in a query, so it must be one name or one JSON value"
            ),
            Slot::YamlPlain { starts_scalar, is_in_brackets } => ensure!(
                !text.contains(is_break)
                    && (is_plain_yaml(text, starts_scalar, is_in_brackets) || starts_scalar && is_json(text)),
                "stands outside quotes in YAML, where its line break or punctuation would change the document"
            ),
        }
        Ok(())
    }

    /// What the text means if the template has encoded it for this slot already, the likeliest first.
    pub fn decodings(self, text: &str) -> Vec<String> {
        let unquoted = |quote, rules| {
            let quoted = quotes::read(&text_of(text), 0, quote, rules);
            let content = quoted.content.iter().filter_map(|it| if let Piece::Char(c) = it { Some(*c) } else { None });
            // A quote that is not escaped shows that it was not encoded.
            Vec::from_iter((quoted.end == text.chars().count()).then(|| content.collect()))
        };
        let doubles = Rules { doubles_quotes: true, ..Rules::default() };
        match self {
            Slot::Segment { .. } | Slot::FieldName => vec![percent_decoded(text)],
            Slot::Percent => vec![percent_decoded(text), percent_decoded(&text.replace('+', " "))],
            Slot::SqlString { quote, .. } => {
                [unquoted(quote, doubles), unquoted(quote, Rules { has_escapes: true, ..doubles })].concat()
            }
            Slot::YamlQuoted => unquoted('\'', doubles),
            Slot::Escaped(quote) => match serde_json::from_str(&format!("\"{text}\"")) {
                Ok(decoded) => vec![decoded],
                Err(_) => unquoted(quote, Rules { has_escapes: true, ..Rules::default() }),
            },
            Slot::Xml => {
                let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#x27;", "'"), ("&#x2f;", "/")];
                let text = entities.iter().fold(text.to_owned(), |text, (entity, sign)| text.replace(entity, sign));
                vec![text.replace("&amp;", "&")]
            }
            _ => Vec::new(),
        }
    }

    /// What a template that encodes a value for this slot by itself has in it.
    pub fn filter(self) -> Option<&'static str> {
        match self {
            Slot::Segment { .. } | Slot::FieldName | Slot::Percent => Some("urlencode"),
            Slot::SqlString { .. } | Slot::YamlQuoted => Some(r#""''""#),
            Slot::Escaped(_) => Some("tojson"),
            _ => None,
        }
    }
}
