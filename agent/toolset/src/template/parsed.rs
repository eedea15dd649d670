//! A script as tree-sitter reads it, and how each part of it is quoted.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use tree_sitter::{Node, Tree};

use super::MARKER;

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

/// A script, with the tree that tree-sitter made of it.
pub struct ParsedScript<'s> {
    pub text: &'s str,
    tree: Tree,
}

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

impl<'s> ParsedScript<'s> {
    pub fn new(text: &'s str) -> Option<Self> {
        Some(ParsedScript { text, tree: parse_tree(text)? })
    }

    pub fn of(&self, node: Node) -> &'s str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    pub fn around(&self, range: &Range<usize>) -> impl Iterator<Item = Node<'_>> {
        std::iter::successors(self.tree.root_node().descendant_for_byte_range(range.start, range.end), Node::parent)
    }

    /// The word after `<<`, if the node is a heredoc's body.
    pub fn delimiter(&self, node: Node) -> Option<&'s str> {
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
    let Some(script) = (!names.is_empty()).then(|| ParsedScript::new(code)).flatten() else { return code.to_owned() };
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
