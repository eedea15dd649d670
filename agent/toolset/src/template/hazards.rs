//! Places where even a variable is more than data, and the ways by which a value gets to one.

use std::ops::Range;

use tree_sitter::Node;
use vetsh_policy::internal::{holds_code, is_script, reads_program_from_input};

use super::parsed::{ParsedScript, Quoting};
use super::programs::{are_options, is_in, is_language, is_shell, is_short_flag, past_launchers};

/// The strictest is the greatest. The text names the place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hazard {
    FileRead,
    /// An unquoted variable.
    Split,
    Code(&'static str),
    /// The name of a file that is written.
    FileName,
    Arithmetic(&'static str),
}

const ARITHMETIC: Hazard = Hazard::Arithmetic("arithmetic");
const INPUT: Hazard = Hazard::Code("the input of an interpreter");
const VARIABLE: Hazard = Hazard::Code("a variable that says what code runs");

impl<'s> ParsedScript<'s> {
    fn words(&self, command: Node) -> (Vec<Range<usize>>, Vec<&'s str>) {
        let mut cursor = command.walk();
        let words = command
            .child_by_field_name("name")
            .into_iter()
            .chain(command.children_by_field_name("argument", &mut cursor));
        words.map(|word| (word.byte_range(), self.of(word).trim_matches(['"', '\'']))).unzip()
    }

    /// The variables that this text becomes part of.
    fn receivers(&self, range: &Range<usize>) -> Vec<&'s str> {
        let named_in =
            |node: Node, field: &str| Vec::from_iter(node.child_by_field_name(field).map(|name| self.of(name)));
        let read_by = |command: Node| match &self.words(command).1[..] {
            ["read", names @ ..] => Some(names.iter().copied().filter(|word| !word.starts_with('-')).collect()),
            _ => None,
        };
        let receivers = self.around(range).find_map(|node| match node.kind() {
            "variable_assignment" => Some(named_in(node, "name")),
            "for_statement" => Some(named_in(node, "variable")),
            "do_group" => Some(Vec::new()),
            "redirected_statement" => read_by(node.child_by_field_name("body")?),
            "pipeline" => node
                .children(&mut node.walk())
                .find_map(|stage| read_by(stage.child_by_field_name("condition").unwrap_or(stage))),
            "command" => read_by(node).or_else(|| match *self.words(node).1.first()? {
                // These pass their arguments on, as in `N=$(echo …)`.
                "echo" | "printf" => None,
                name if name == "set" || self.defines(name) => Some("1 2 3 4 5 6 7 8 9 @ *".split(' ').collect()),
                _ => Some(Vec::new()),
            }),
            _ => None,
        });
        receivers.unwrap_or_default()
    }

    fn defines(&self, function: &str) -> bool {
        [format!("{function}()"), format!("{function} ()"), format!("function {function}")]
            .iter()
            .any(|form| self.text.contains(form))
    }

    /// The strictest hazard among the uses of the variables that this text goes into, and of their copies.
    pub fn later_hazard(&self, range: &Range<usize>, seen: &mut Vec<&'s str>) -> Option<Hazard> {
        let in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let mut strictest = None;
        for name in self.receivers(range) {
            if seen.contains(&name) || name.is_empty() {
                continue;
            }
            seen.push(name);
            for used in self.text.match_indices(name).map(|(at, _)| at..at + name.len()) {
                let before = &self.text[..used.start];
                let quoting = self.quoting(&used);
                if before.ends_with(in_name)
                    || self.text[used.end..].starts_with(in_name)
                    || quoting == Quoting::Comment
                {
                    continue;
                }
                let hazard = self.hazard(&used);
                if (before.ends_with('$') || before.ends_with("${")) && quoting != Quoting::Single {
                    let holder = self
                        .around(&used)
                        .find(|node| matches!(node.kind(), "command" | "variable_assignment" | "test_command"));
                    let is_split = quoting == Quoting::Bare && holder.is_some_and(|holder| holder.kind() == "command");
                    strictest = strictest
                        .max(hazard)
                        .max(is_split.then_some(Hazard::Split))
                        .max(self.later_hazard(&used, seen));
                } else if name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
                    // Arithmetic needs no `$`.
                    strictest = strictest.max(hazard.filter(|hazard| matches!(hazard, Hazard::Arithmetic(_))));
                }
            }
        }
        strictest
    }

    pub fn hazard(&self, range: &Range<usize>) -> Option<Hazard> {
        let holds = |node: Node| node.start_byte() <= range.start && range.end <= node.end_byte();
        let is_in_field = |node: Node, field| node.child_by_field_name(field).is_some_and(holds);
        self.around(range).find_map(|node| match node.kind() {
            "arithmetic_expansion" => Some(ARITHMETIC),
            "compound_statement" | "test_command" if self.of(node).starts_with("((") => Some(ARITHMETIC),
            "c_style_for_statement" if !is_in_field(node, "body") => Some(ARITHMETIC),
            "subscript" if is_in_field(node, "index") => Some(Hazard::Arithmetic("an array subscript")),
            "expansion" => {
                let before = self.text.get(node.start_byte()..range.start)?;
                let is_offset = before.split_once(':').is_some_and(|(_, rest)| !rest.starts_with(['-', '=', '+', '?']));
                if is_offset {
                    Some(ARITHMETIC)
                } else {
                    before.starts_with("${!").then_some(Hazard::Code("a variable's name"))
                }
            }
            "binary_expression" | "unary_expression" => {
                let operator = self.of(node.child_by_field_name("operator")?);
                let is_double =
                    self.around(range).any(|outer| outer.kind() == "test_command" && self.of(outer).starts_with("[["));
                (operator == "-v" || is_double && is_in("-eq -ne -lt -le -gt -ge", operator))
                    .then_some(Hazard::Arithmetic("a numeric test"))
            }
            "declaration_command" if self.of(node).contains(" -i") => Some(Hazard::Arithmetic("an integer variable")),
            "variable_assignment" => holds_code(self.of(node.child_by_field_name("name")?)).then_some(VARIABLE),
            "command_name" => Some(Hazard::Code("the place of the program")),
            "command" => self.argument_hazard(node, range),
            "file_redirect" => {
                let hazard = if self.of(node).contains('>') { Hazard::FileName } else { Hazard::FileRead };
                is_in_field(node, "destination").then_some(hazard)
            }
            "heredoc_redirect" | "herestring_redirect" => {
                let parent = node.parent()?;
                // The tree hangs the rest of a pipeline under the heredoc.
                let mut cursor = node.walk();
                let piped = node
                    .children(&mut cursor)
                    .filter(|child| child.kind() == "pipeline")
                    .filter_map(|it| it.named_child(0));
                piped
                    .chain([parent.child_by_field_name("body").unwrap_or(parent)])
                    .any(|command| self.runs_input(command))
                    .then_some(INPUT)
            }
            "pipeline" => {
                let is_later = |stage: &Node| stage.start_byte() > range.start;
                node.children(&mut node.walk()).filter(is_later).any(|stage| self.runs_input(stage)).then_some(INPUT)
            }
            _ => None,
        })
    }

    /// Whether the command runs its input: an interpreter with no script, or `xargs` into a shell's.
    fn runs_input(&self, command: Node) -> bool {
        let words = self.words(command).1;
        let remote = words.iter().position(|word| *word == "--").map(|at| &words[at + 1..]);
        let runs = |words: &[&str]| match words {
            [program, rest @ ..] if is_shell(program) || is_language(program) => {
                are_options(rest) || rest.contains(&"-s")
            }
            _ => reads_program_from_input(words),
        };
        let is_spliced =
            words.first() == Some(&"xargs") && words.iter().any(|word| word.starts_with("-I") || *word == "-i");
        runs(past_launchers(&words))
            || remote.map(past_launchers).is_some_and(runs)
            || is_spliced && words.iter().any(|word| is_shell(word))
    }

    fn argument_hazard(&self, command: Node, range: &Range<usize>) -> Option<Hazard> {
        let (ranges, words) = self.words(command);
        let at = ranges.iter().position(|word| word.start <= range.start && range.end <= word.end)?;
        let assigned = words[at].split_once('=').map(|(name, _)| name);
        if assigned.is_some_and(holds_code) && words[..at].iter().any(|word| is_in("env", word)) {
            return Some(VARIABLE);
        }
        // A shell may also be started elsewhere, as by `kubectl exec` or `docker run`.
        let after_shell = words[..at].iter().rposition(|word| is_shell(word)).map(|shell| &words[shell + 1..at]);
        let has_c_flag = |flags: &[&str]| {
            are_options(flags)
                && flags.iter().any(|flag| flag.starts_with('-') && !flag.starts_with("--") && flag.contains('c'))
        };
        if after_shell.is_some_and(has_c_flag) {
            return Some(Hazard::Code("the script of `sh -c`"));
        }
        let remote =
            words[..at].iter().position(|word| *word == "--").map(|dashes| past_launchers(&words[dashes + 1..]));
        let remote = remote.filter(|words| words.first().is_some_and(|program| is_language(program)));
        let start = words.len() - remote.unwrap_or(past_launchers(&words)).len();
        let after_flag = |letters| is_short_flag(words[at.saturating_sub(1)], letters);
        // A lone `-` says that the program is on stdin.
        let are_flags = |words: &[&str]| words.iter().all(|word| word.starts_with('-') && *word != "-");
        match words.get(start..at)? {
            [] => Some(Hazard::Code("the place of the program")),
            ["let", ..] => Some(ARITHMETIC),
            ["eval" | "trap" | "source" | ".", ..] => Some(Hazard::Code("`eval` or its like")),
            ["printf"] | ["printf", "--" | "-v"] => Some(Hazard::Code("the format of `printf`")),
            _ if is_script(&words[start..], at - start) => Some(Hazard::Code("the script of `sh -c`")),
            [program, rest @ ..] if is_language(program) && (after_flag(&['c', 'e', 'E', 'r']) || are_flags(rest)) => {
                Some(Hazard::Code("an interpreter's program"))
            }
            // The far side joins these words into a script, which no spec says.
            [program, rest @ ..] if is_in("ssh", program) => {
                let takes_value = |flag: &str| is_short_flag(flag, &['F', 'i', 'J', 'l', 'o', 'p']);
                let is_operand = |(index, word): (usize, &&str)| {
                    !word.starts_with('-') && (index == 0 || !takes_value(rest[index - 1]))
                };
                let is_past_host = rest.iter().enumerate().any(is_operand);
                (is_past_host || after_flag(&['o'])).then_some(Hazard::Code("a command that another shell reads"))
            }
            _ => None,
        }
    }
}
