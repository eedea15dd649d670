//! Follows the model's values through a script, to the programs that read them.
//!
//! The script is walked in order with [`Choices`] for each variable and each pipe, and every branch is taken. This file
//! has the statements, `words` has the expansions, `commands` has what bash and the common filters do with text, and
//! `readers` says which language each other program reads. A value is lost from sight in the output of such a program.

mod commands;
mod readers;
mod words;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem;
use std::rc::Rc;

use tree_sitter::Node;
use vetsh_proxy::worker::WorkerConfig;
use words::Literal;

use super::languages::Language;
use super::parsed::{parse_tree, with_names_closed};
use super::text::{Choices, Piece, Text, holes};

/// The pieces of text and the statements that one script may cost. Past either limit, no value can be followed.
const MAX_WORK: usize = 4 << 20;
const MAX_DEPTH: usize = 150;
const STATEMENT_WORK: usize = 16;

/// A text with values in it, as some program gets it.
pub struct Reading {
    pub text: Text,
    pub language: Language,
}

#[derive(Default)]
pub struct Trace {
    pub readings: Vec<Reading>,
    /// The fragments that the script tests, or has a default for.
    pub tested: HashSet<usize>,
    work: usize,
    depth: usize,
}

/// What the branches of a script can differ in.
#[derive(Clone, Default)]
struct State {
    variables: BTreeMap<String, Rc<Choices>>,
    /// `$1` and those after it.
    arguments: Rc<[Text]>,
    /// What has been printed, if a pipe or a substitution takes it.
    output: Option<Choices>,
}

struct Flow<'f> {
    source: &'f str,
    /// What each marker in the source stands for.
    markers: &'f [Text],
    runner: &'f WorkerConfig,
    trace: &'f mut Trace,
    functions: HashMap<&'f str, Node<'f>>,
    state: State,
    /// What the next program to read its input gets.
    input: Choices,
    /// Those that the running function has made local.
    hidden: Hidden,
    /// In other shells than bash, `echo` may expand escapes without `-e`.
    is_bash: bool,
}

/// Variables that are set for a while, each with what it held before.
type Hidden = Vec<(String, Option<Rc<Choices>>)>;

pub fn follow(skeleton: &str, is_foreign: bool, markers: &[Text], runner: &WorkerConfig) -> Trace {
    let mut trace = Trace::default();
    let all = markers.concat();
    if holes(&all).next().is_none() {
        return trace;
    }
    let skeleton = &with_names_closed(skeleton);
    let tree = if is_foreign { None } else { parse_tree(skeleton) };
    let mut flow = Flow::new(skeleton, markers, runner, &mut trace);
    if let Some(tree) = &tree {
        flow.script(tree.root_node());
    } else {
        let text = flow.literal(skeleton, Literal::SingleQuoted);
        flow.read(&text, Language::Foreign);
    }
    if trace.work > MAX_WORK {
        trace.readings = vec![Reading { text: all, language: Language::Untraceable }];
    }
    trace
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| child.kind() != "comment").collect()
}

fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}

fn is_redirect(node: &Node) -> bool {
    node.kind().ends_with("_redirect")
}

impl State {
    fn merge(&mut self, other: State) {
        for (name, theirs) in other.variables {
            let ours = self.variables.entry(name).or_insert_with(|| theirs.clone());
            if !Rc::ptr_eq(ours, &theirs) {
                *ours = Rc::new(theirs.or(ours));
            }
        }
        if let (Some(ours), Some(theirs)) = (&mut self.output, other.output) {
            *ours = theirs.or(ours);
        }
        self.arguments = other.arguments;
    }
}

impl<'f> Flow<'f> {
    fn new(source: &'f str, markers: &'f [Text], runner: &'f WorkerConfig, trace: &'f mut Trace) -> Self {
        Flow {
            source,
            markers,
            runner,
            trace,
            functions: HashMap::new(),
            state: State::default(),
            input: Choices::default(),
            hidden: Vec::new(),
            is_bash: true,
        }
    }

    fn of(&self, node: Node) -> &'f str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// Counts the work, and says whether there may be more.
    fn spend(&mut self, work: usize) -> bool {
        self.trace.work += if self.trace.depth > MAX_DEPTH { MAX_WORK } else { work };
        self.trace.work <= MAX_WORK
    }

    fn read_text(&mut self, text: &[Piece], language: Language) {
        if holes(text).next().is_some() {
            self.trace.readings.push(Reading { text: text.to_vec(), language });
        }
    }

    fn read(&mut self, choices: &Choices, language: Language) {
        for text in choices.texts() {
            self.read_text(text, language);
        }
    }

    fn print(&mut self, choices: &Choices) {
        let Some(output) = &mut self.state.output else { return self.read(choices, Language::Message) };
        output.append(choices);
    }

    /// Runs something with its output going to `output`, and returns that.
    fn with_output(&mut self, output: Option<Choices>, run: impl FnOnce(&mut Self)) -> Choices {
        let outer = mem::replace(&mut self.state.output, output);
        run(self);
        mem::replace(&mut self.state.output, outer).unwrap_or_default()
    }

    /// The output of a subshell, whose variables do not outlast it.
    fn capture(&mut self, run: impl FnOnce(&mut Self)) -> Choices {
        let variables = self.state.variables.clone();
        let output = self.with_output(Some(Choices::default()), run);
        self.spend(variables.len() + output.size());
        self.state.variables = variables;
        output
    }

    /// Runs each branch from the present state, and goes on with all that they may leave.
    fn branch<B>(&mut self, branches: impl IntoIterator<Item = B>, run: impl Fn(&mut Self, B)) {
        let (before, input) = (self.state.clone(), self.input.clone());
        let size = before.variables.len() + before.output.as_ref().map_or(0, Choices::size) + input.size();
        let mut merged: Option<State> = None;
        for branch in branches {
            if !self.spend(size) {
                break;
            }
            (self.state, self.input) = (before.clone(), input.clone());
            run(self, branch);
            let after = mem::take(&mut self.state);
            match &mut merged {
                Some(merged) => merged.merge(after),
                None => merged = Some(after),
            }
        }
        self.state = merged.unwrap_or(before);
    }

    fn maybe(&mut self, run: impl Fn(&mut Self)) {
        self.branch([false, true], |flow, is_taken| {
            if is_taken {
                run(flow);
            }
        });
    }

    fn script(&mut self, root: Node<'f>) {
        // What the tree could not place at all may belong to the statements beside it.
        let is_broken = root.is_error() || children(root).iter().any(Node::is_error);
        let parts = if is_broken { vec![root] } else { children(root) };
        for part in parts {
            // The tree may hide which program gets what.
            if part.has_error() && readers::is_mentioned(self.of(part)) {
                let text = self.literal(self.of(part), Literal::Heredoc);
                self.read(&text, Language::Untraceable);
            }
            self.statement(part, &[]);
        }
    }

    fn statements(&mut self, nodes: &[Node<'f>]) {
        for node in nodes {
            self.statement(*node, &[]);
        }
    }

    /// The tree hangs the redirects of the last command in a list or a pipeline on the whole, so they are passed down.
    fn statement(&mut self, node: Node<'f>, redirects: &[Node<'f>]) {
        if !self.spend(STATEMENT_WORK) {
            return;
        }
        self.trace.depth += 1;
        let (mut own_redirects, parts): (Vec<_>, Vec<_>) = children(node).into_iter().partition(is_redirect);
        own_redirects.extend(redirects);
        let redirects = &own_redirects[..];
        match (node.kind(), &parts[..]) {
            ("redirected_statement", [body]) => self.statement(*body, redirects),
            ("list", [first, second]) => {
                self.statement(*first, &[]);
                self.maybe(|flow| flow.statement(*second, redirects));
            }
            ("pipeline", [earlier @ .., last]) => {
                for stage in earlier {
                    self.input = self.capture(|flow| flow.statement(*stage, &[]));
                }
                self.statement(*last, redirects);
                self.input = Choices::default();
            }
            ("command", _) => self.redirected(redirects, |flow| flow.simple_command(&parts, redirects)),
            _ => self.redirected(redirects, |flow| flow.compound(node, &parts)),
        }
        self.trace.depth -= 1;
    }

    fn compound(&mut self, node: Node<'f>, parts: &[Node<'f>]) {
        match node.kind() {
            "variable_assignment" => _ = self.assign(node),
            "declaration_command" => self.declare(node, parts),
            "test_command" => self.test(node),
            "function_definition" => {
                if let (Some(name), Some(body)) = (node.child_by_field_name("name"), node.child_by_field_name("body")) {
                    self.functions.insert(self.of(name), body);
                }
            }
            "if_statement" => {
                let condition = fields(node, "condition");
                let (tests, rest): (Vec<Node>, Vec<_>) = parts.iter().partition(|part| condition.contains(part));
                let (clauses, body): (Vec<Node>, Vec<_>) = rest.iter().partition(|it| it.kind().ends_with("_clause"));
                let mut branches = vec![body];
                branches.extend(clauses.iter().map(|clause| children(*clause)));
                if clauses.last().is_none_or(|clause| clause.kind() != "else_clause") {
                    branches.push(Vec::new());
                }
                self.statements(&tests);
                self.branch(branches, |flow, branch| flow.statements(&branch));
            }
            "case_statement" => {
                let (items, subject): (Vec<Node>, Vec<_>) = parts.iter().partition(|part| part.kind() == "case_item");
                self.statements(&subject);
                self.maybe(|flow| flow.branch(&items, |flow, item| flow.statements(&children(*item))));
            }
            "for_statement" => {
                let mut items = Vec::new();
                for words in self.command_lines(&fields(node, "value")) {
                    items.extend(words);
                }
                if fields(node, "value").is_empty() {
                    items = self.state.arguments.to_vec();
                }
                let name = node.child_by_field_name("variable").map_or("", |name| self.of(name));
                self.set(name, Choices::among(items));
                self.repeat(&fields(node, "body"));
            }
            "while_statement" | "c_style_for_statement" => self.repeat(parts),
            _ if words::is_word(node) => {
                let text = self.word(node, false);
                self.read(&text, Language::Verbatim);
            }
            _ => self.statements(parts),
        }
    }

    /// The second round sees what the first has assigned.
    fn repeat(&mut self, body: &[Node<'f>]) {
        for _ in 0..2 {
            self.maybe(|flow| flow.statements(body));
        }
    }

    fn redirected(&mut self, redirects: &[Node<'f>], run: impl FnOnce(&mut Self)) {
        let mut all = redirects.to_vec();
        // The tree hangs the rest of a heredoc's line under it.
        let (mut piped, mut conditional) = (Vec::new(), Vec::new());
        for heredoc in redirects.iter().filter(|redirect| redirect.kind() == "heredoc_redirect") {
            all.extend(fields(*heredoc, "redirect"));
            piped.extend(children(*heredoc).into_iter().filter(|it| it.kind() == "pipeline").flat_map(children));
            conditional.extend(fields(*heredoc, "right"));
        }
        let mut target = None;
        for redirect in &all {
            target = self.open(*redirect).or(target);
        }
        match target {
            Some(Target::Screen) => _ = self.with_output(None, run),
            Some(Target::File) => {
                let written = self.with_output(Some(Choices::default()), run);
                self.read(&written, Language::Any);
            }
            None if piped.is_empty() => run(self),
            None => self.input = self.capture(run),
        }
        self.statements(&piped);
        if all.iter().any(|redirect| self.of(*redirect).starts_with('<')) {
            self.input = Choices::default();
        }
        if !conditional.is_empty() {
            self.maybe(|flow| flow.statements(&conditional));
        }
    }

    /// Sets the input if the redirect gives one, and says where the output goes if it changes that.
    fn open(&mut self, redirect: Node<'f>) -> Option<Target> {
        if redirect.kind() == "heredoc_redirect" {
            self.input = self.heredoc(redirect);
            return None;
        }
        let operand = children(redirect).into_iter().find(|child| child.kind() != "file_descriptor")?;
        let operator = self.source.get(redirect.start_byte()..operand.start_byte())?.trim();
        if operator == "<" && operand.kind() == "process_substitution" {
            self.input = self.capture(|flow| flow.statements(&children(operand)));
            return None;
        }
        let text = self.word(operand, false);
        if redirect.kind() == "herestring_redirect" {
            self.input = text;
            return None;
        }
        self.read(&text, Language::Verbatim);
        match operator.trim_start_matches(['1', '&']) {
            ">&" => Some(Target::Screen),
            ">" | ">>" | ">|" if self.of(operand).starts_with("/dev/") => Some(Target::Screen),
            ">" | ">>" | ">|" => Some(Target::File),
            _ => None,
        }
    }
}

enum Target {
    Screen,
    File,
}
