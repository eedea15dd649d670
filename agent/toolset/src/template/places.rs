//! Where each marker stands in a skeleton, by tree-sitter. If the tree is wrong about quoting, a variable is quoted
//! wrongly, which can garble a value but cannot run it.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::MARKER;
use super::hazards::Hazard;
use super::parsed::{ParsedScript, Quoting};

/// One marker in a skeleton, and what surrounds it.
pub struct Placeholder {
    pub range: Range<usize>,
    /// The value's number.
    pub index: usize,
    pub quoting: Quoting,
    /// Only quotes come before it in its word, or in the value of its assignment.
    pub starts_word: bool,
    pub hazard: Option<Hazard>,
    /// The hazard is where a variable that holds it is used, or the script is not bash.
    pub is_indirect: bool,
    /// The line that ends the heredoc which it stands in.
    pub heredoc_end: Option<String>,
}

/// The start of a word or of an assigned value, and then only what may be empty: quotes, variables and other values.
static WORD_START: LazyLock<Regex> =
    LazyLock::new(|| super::pattern(&format!(r#"([\s(=])(?:["']|\$\w+|\$\{{\w+\}}|\$\{{\w+:?[-=+]|{MARKER}\d+X)*$"#)));

/// With no tree, as for a script that is not bash, only inert values may stand anywhere.
pub fn find(skeleton: &str, is_foreign: bool) -> Vec<Placeholder> {
    let script = if !is_foreign && skeleton.contains(MARKER) { ParsedScript::new(skeleton) } else { None };
    let mut places = Vec::new();
    for (start, _) in skeleton.match_indices(MARKER) {
        let digits = skeleton[start + MARKER.len()..].split('X').next().unwrap_or_default();
        let Ok(index) = digits.parse() else { continue };
        let range = start..start + MARKER.len() + digits.len() + 1;
        places.push(match &script {
            Some(script) => script.placeholder(range, index),
            None => Placeholder {
                range,
                index,
                quoting: Quoting::Verbatim,
                starts_word: true,
                hazard: Some(Hazard::Code("a script that is not bash")),
                is_indirect: true,
                heredoc_end: None,
            },
        });
    }
    places
}

impl ParsedScript<'_> {
    fn placeholder(&self, range: Range<usize>, index: usize) -> Placeholder {
        let quoting = self.quoting(&range);
        let before = self.text[..range.start].trim_end_matches(['"', '\'']);
        let is_in_text = matches!(quoting, Quoting::Heredoc | Quoting::Comment)
            || quoting != Quoting::Bare && before.len() == range.start && before.ends_with([' ', '\t', '\n']);
        let is_assignment = self
            .around(&range)
            .take_while(|node| node.kind() != "command")
            .any(|node| node.kind() == "variable_assignment");
        let starts_word =
            !is_in_text && WORD_START.captures(before).is_some_and(|found| is_assignment || &found[1] != "=");
        let direct = self.hazard(&range).or((quoting == Quoting::Verbatim).then_some(Hazard::Code("a quoted heredoc")));
        let hazard = direct.max(self.later_hazard(&range, &mut Vec::new())).filter(|_| quoting != Quoting::Comment);
        let heredoc_end = self.around(&range).find_map(|node| self.delimiter(node));
        let heredoc_end = heredoc_end.map(|word| word.replace(['\'', '"', '\\'], ""));
        Placeholder { range, index, quoting, starts_word, hazard, is_indirect: direct != hazard, heredoc_end }
    }
}
