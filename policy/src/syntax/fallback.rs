//! Bash outside the strict grammar, read by tree-sitter.
//!
//! tree-sitter-bash misreads some valid bash without saying so. What it finds can therefore deny, never allow.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, Parser, Tree};

use super::Span;
use crate::limits::{Limit, MAX_DEPTH};

/// tree-sitter reports progress every hundred steps. Counting those, not time, keeps verdicts independent of load.
const MAX_PROGRESS_REPORTS: usize = 3_000;

/// What the tree shows. Each list is in source order.
#[derive(Default)]
pub(crate) struct FallbackScan {
    pub subshells: Vec<Span>,
    /// The first and last byte of each subshell whose commands are among `commands`.
    pub read: BTreeSet<usize>,
    pub error: Option<Span>,
    /// The words of each simple command.
    pub commands: Vec<Vec<Span>>,
    /// Redirects that open a file for writing: the whole of each, and its target.
    pub writes: Vec<(Span, Span)>,
    /// Text in which nothing is expanded or run.
    pub inert: Vec<Span>,
    /// Text that is a word or a string, in which a substitution would still run.
    pub text: Vec<Span>,
}

pub(crate) fn scan(source: &str) -> Result<FallbackScan, Limit> {
    let tree = parse(source).ok_or(Limit::Work)?;
    let mut scan = FallbackScan::default();
    // Not recursive: `a && b && …` nests as deep as it is long.
    let mut stack = vec![PendingNode { node: tree.root_node(), depth: 0, in_string: false, trailing: Vec::new() }];
    while let Some(pending) = stack.pop() {
        let children = scan.visit(pending, source)?;
        stack.extend(children.into_iter().rev());
    }
    Ok(scan)
}

/// tree-sitter's reading of a text, guarded against its crashes. `None` if that would take too much work.
pub fn parse(source: &str) -> Option<Tree> {
    // The scanner passes code points to `isdigit`, which crashes. `%` is a word byte that no name holds.
    let ascii: Vec<u8> = source.bytes().map(|byte| if byte.is_ascii() { byte } else { b'%' }).collect();
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;
    let mut reports = 0;
    let mut progress = |_: &_| {
        reports += 1;
        if reports > MAX_PROGRESS_REPORTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    // The scanner can rescan the rest of the input for each token, so the bytes that it asks for are counted too.
    let mut chunks_left = 64 + ascii.len() / 8;
    let mut exhausted = false;
    let mut read = |at: usize, _| {
        exhausted |= chunks_left == 0;
        chunks_left = chunks_left.saturating_sub(1);
        let rest = ascii.get(at..).filter(|_| !exhausted).unwrap_or_default();
        rest.get(..256).unwrap_or(rest)
    };
    let tree = parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut progress)));
    tree.filter(|_| !exhausted)
}

struct PendingNode<'t> {
    node: Node<'t>,
    depth: usize,
    /// Inside double quotes or a heredoc, where single quotes protect nothing.
    in_string: bool,
    /// Arguments that the tree hung under a redirect after this node.
    trailing: Vec<Span>,
}

/// The tree sees each byte of a character as a `%`, and can end a node between two of them.
fn span(node: Node, source: &str) -> Span {
    Span::new(source.floor_char_boundary(node.start_byte()), source.ceil_char_boundary(node.end_byte()))
}

fn field_spans(node: Node, field: &str, source: &str) -> Vec<Span> {
    node.children_by_field_name(field, &mut node.walk()).map(|node| span(node, source)).collect()
}

/// The words after the target of each redirect under `node`: to bash they are arguments.
fn swallowed_arguments(node: Node, source: &str) -> Vec<Span> {
    let mut cursor = node.walk();
    let redirects = node.children_by_field_name("redirect", &mut cursor);
    redirects.flat_map(|redirect| field_spans(redirect, "destination", source).into_iter().skip(1)).collect()
}

impl FallbackScan {
    /// Records one node, and returns the children that are still to be visited.
    fn visit<'t>(&mut self, pending: PendingNode<'t>, source: &str) -> Result<Vec<PendingNode<'t>>, Limit> {
        let PendingNode { node, mut depth, mut in_string, mut trailing } = pending;
        let here = span(node, source);
        if node.is_error() || node.is_missing() {
            self.error.get_or_insert(here);
        }
        // A cursor allocates, and most nodes are leaves.
        let mut children = Vec::new();
        if node.child_count() > 0 {
            children.extend(node.children(&mut node.walk()));
        }
        match node.kind() {
            "command_substitution" if here.of(source).starts_with("$((") && here.of(source).ends_with("))") => {
                return Ok(Vec::new());
            }
            "subshell" | "command_substitution" | "process_substitution" => {
                self.subshells.push(here);
                // Bash ends backticks whatever the quotes, and undoes backslashes before it reads what is inside.
                let in_backticks = here.of(source).trim_start_matches([' ', '$']).strip_prefix('`');
                if !in_backticks.is_some_and(|text| text.strip_suffix('`').unwrap_or(text).contains(['\\', '`'])) {
                    let opener = here.end - here.of(source).trim_start().len();
                    self.read.extend([here.start, opener, here.end.saturating_sub(1)]);
                }
                depth += 1;
            }
            "compound_statement"
            | "if_statement"
            | "while_statement"
            | "for_statement"
            | "c_style_for_statement"
            | "case_statement"
            | "expansion"
            | "arithmetic_expansion"
            | "parenthesized_expression"
            | "subscript" => depth += 1,
            "command" => {
                let mut words = [
                    field_spans(node, "name", source),
                    field_spans(node, "argument", source),
                    swallowed_arguments(node, source),
                ]
                .concat();
                words.append(&mut trailing);
                self.add_commands(words, source);
            }
            "redirected_statement" => trailing = swallowed_arguments(node, source),
            "file_redirect" => self.add_redirect(node, &children, source),
            "heredoc_redirect" => {
                let is_quoted = |node: &Node| span(*node, source).of(source).contains(['\'', '"', '\\']);
                if children.iter().any(|child| child.kind() == "heredoc_start" && is_quoted(child)) {
                    self.inert.extend(
                        children.extract_if(.., |child| child.kind() == "heredoc_body").map(|node| span(node, source)),
                    );
                }
            }
            "string" | "heredoc_body" => {
                in_string = true;
                self.text.push(here);
            }
            "raw_string" | "ansi_c_string" if !in_string => self.inert.push(here),
            "comment" if starts_comment(source, here.start) => self.inert.push(here),
            "raw_string" | "word" | "variable_name" | "regex" | "extglob_pattern" | "heredoc_start" | "heredoc_end" => {
                self.text.push(here);
            }
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(Limit::Depth);
        }
        // Trailing arguments belong to the last command before the redirect.
        let owner =
            if trailing.is_empty() { None } else { node.child_by_field_name("body").or(children.last().copied()) };
        let pending = |node| {
            let trailing = if Some(node) == owner { std::mem::take(&mut trailing) } else { Vec::new() };
            PendingNode { node, depth, in_string, trailing }
        };
        Ok(children.into_iter().map(pending).collect())
    }

    /// Regroups the tree's words as bash would: a newline ends a command, and a continuation splits nothing.
    fn add_commands(&mut self, mut words: Vec<Span>, source: &str) {
        words.sort_by_key(|word| word.start);
        let mut command: Vec<Span> = Vec::new();
        for mut word in words {
            word.start = word.end - word.of(source).trim_start_matches(['\n', ' ', '\t']).len();
            if let Some(last) = command.last_mut() {
                let gap = Span::new(last.end, word.start).of(source).replace("\\\n", "");
                if gap.is_empty() {
                    last.end = word.end;
                    continue;
                }
                if gap.contains('\n') {
                    self.commands.push(std::mem::take(&mut command));
                }
            }
            command.push(word);
        }
        self.commands.push(command);
    }

    fn add_redirect(&mut self, node: Node, children: &[Node], source: &str) {
        let Some(target) = node.child_by_field_name("destination").map(|node| span(node, source)) else { return };
        let is_descriptor = target.of(source).trim_end_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        let writes = |child: &Node| match child.kind() {
            ">" | ">>" | ">|" | "&>" | "&>>" => true,
            ">&" => !is_descriptor,
            _ => false,
        };
        if children.iter().any(writes) {
            self.writes.push((Span::new(span(node, source).start, target.end), target));
        }
    }
}

/// The tree also starts a comment after a carriage return or an escaped blank, where bash does not.
fn starts_comment(source: &str, at: usize) -> bool {
    match source.as_bytes().get(..at).unwrap_or_default() {
        [.., b'\\', _] => false,
        [.., last] => b" \t\n;&|()".contains(last),
        [] => true,
    }
}
