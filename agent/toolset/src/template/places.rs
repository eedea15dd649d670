//! Where each marker stands in a skeleton, by tree-sitter. If the tree is wrong about quoting, a variable is quoted
//! wrongly, which can garble a value but cannot run it.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use tree_sitter::{Node, Tree};

use super::MARKER;
use super::hazards::Hazard;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Bare,
    Double,
    Single,
    AnsiC,
    Heredoc,
    Comment,
    /// No variable is expanded here.
    Verbatim,
}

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

/// A script, with the tree that tree-sitter made of it.
pub struct ParsedScript<'s> {
    pub text: &'s str,
    tree: Tree,
}

/// The start of a word or of an assigned value, and then only what may be empty: quotes, variables and other values.
static WORD_START: LazyLock<Regex> =
    LazyLock::new(|| super::pattern(&format!(r#"([\s(=])(?:["']|\$\w+|\$\{{\w+\}}|\$\{{\w+:?[-=+]|{MARKER}\d+X)*$"#)));

/// tree-sitter takes a heredoc's first line for part of the command if it starts with a backslash, as psql's `\x` does.
/// So it is given other characters in that place.
pub fn parse_tree(script: &str) -> Option<Tree> {
    static FIRST_LINE: LazyLock<Regex> = LazyLock::new(|| super::pattern(r"([^<]<<[^<\n][^\n]*\n\s*)\\[ -~]"));
    vetsh_policy::internal::parse_tree(&FIRST_LINE.replace_all(script, "${1}__"))
}

/// The skeleton with braces around each variable that a marker follows, which would otherwise be part of its name.
pub fn with_names_closed(skeleton: &str) -> String {
    static OPEN_NAME: LazyLock<Regex> = LazyLock::new(|| super::pattern(&format!(r"\$(\w*?){MARKER}")));
    let close = |found: &regex_lite::Captures| match &found[1] {
        "" => found[0].to_owned(),
        name => format!("${{{name}}}{MARKER}"),
    };
    OPEN_NAME.replace_all(skeleton, close).into_owned()
}

/// With no tree, as for a script that is not bash, only inert values may stand anywhere.
pub fn find(skeleton: &str, is_foreign: bool) -> Vec<Placeholder> {
    let tree = if !is_foreign && skeleton.contains(MARKER) { parse_tree(skeleton) } else { None };
    let script = tree.map(|tree| ParsedScript { text: skeleton, tree });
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

impl<'s> ParsedScript<'s> {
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

    pub fn of(&self, node: Node) -> &'s str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    pub fn around(&self, range: &Range<usize>) -> impl Iterator<Item = Node<'_>> {
        std::iter::successors(self.tree.root_node().descendant_for_byte_range(range.start, range.end), Node::parent)
    }

    /// The word after `<<`, if the node is a heredoc's body.
    fn delimiter(&self, node: Node) -> Option<&'s str> {
        let redirect = Some(node).filter(|node| node.kind() == "heredoc_body")?.parent()?;
        redirect
            .children(&mut redirect.walk())
            .find(|child| child.kind() == "heredoc_start")
            .map(|start| self.of(start))
    }

    pub fn quoting(&self, range: &Range<usize>) -> Quoting {
        let of_node = |node: Node| match node.kind() {
            "raw_string" => Some(Quoting::Single),
            "ansi_c_string" => Some(Quoting::AnsiC),
            "string" | "translated_string" | "arithmetic_expansion" | "subscript" => Some(Quoting::Double),
            "comment" => Some(Quoting::Comment),
            "command_substitution" | "process_substitution" => Some(Quoting::Bare),
            "heredoc_body" if self.delimiter(node)?.contains(['\'', '"', '\\']) => Some(Quoting::Verbatim),
            "heredoc_body" => Some(Quoting::Heredoc),
            _ => None,
        };
        self.around(range).find_map(of_node).unwrap_or(Quoting::Bare)
    }
}

/// HolmesGPT replaces `$NAME` whatever the quoting, and toolsets rely on it: `-H 'Authorization: ${TOKEN}'`.
pub fn expand_in_single_quotes(code: &str, names: &[String]) -> String {
    let Some(tree) = (!names.is_empty()).then(|| parse_tree(code)).flatten() else { return code.to_owned() };
    let script = ParsedScript { text: code, tree };
    let expand = |found: &regex_lite::Captures| {
        let name = found[0].trim_matches(['$', '{', '}']);
        let is_quoted = found.get(0).is_some_and(|whole| script.quoting(&whole.range()) == Quoting::Single);
        if is_quoted && names.iter().any(|known| known == name) {
            format!("'\"${{{name}}}\"'")
        } else {
            found[0].to_owned()
        }
    };
    super::pattern(r"\$\{\w+\}|\$\w+").replace_all(code, expand).into_owned()
}
