//! Where each marker stands in a skeleton, by tree-sitter. If the tree is wrong about quoting, a variable is quoted
//! wrongly, which can garble a value but cannot run it.

use std::ops::Range;

use tree_sitter::{Node, Parser, Tree};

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

/// Why even a variable is not only data in some place, with words for that place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hazard {
    Code(&'static str),
    Arithmetic(&'static str),
    FileName,
}

pub struct Place {
    pub range: Range<usize>,
    /// The value's number.
    pub index: usize,
    pub quoting: Quoting,
    /// Only quotes come before it in its word, or in the value of its assignment.
    pub starts_word: bool,
    pub hazard: Option<Hazard>,
    /// The hazard is where a variable that holds it is used, or the script is not bash.
    pub is_indirect: bool,
}

const SHELLS: &str = "sh bash dash ash zsh ksh";
const INTERPRETERS: &str = "python python2 python3 perl ruby node php";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|name| Some(name) == word.rsplit('/').next())
}

fn parse(script: &str) -> Option<Tree> {
    // The scanner can crash on other characters.
    let ascii: Vec<_> = script.bytes().map(|byte| if byte.is_ascii() { byte } else { b'%' }).collect();
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;
    parser.parse(ascii, None)
}

struct Script<'s> {
    text: &'s str,
    tree: Tree,
}

pub fn find(skeleton: &str, is_foreign: bool) -> Vec<Place> {
    let script = (!is_foreign && skeleton.contains(MARKER))
        .then(|| parse(skeleton))
        .flatten()
        .map(|tree| Script { text: skeleton, tree });
    let place = |(start, _)| {
        let digits = skeleton[start + MARKER.len()..].split('X').next()?;
        let (range, index) = (start..start + MARKER.len() + digits.len() + 1, digits.parse().ok()?);
        let before = skeleton[..start].trim_end_matches(['"', '\'']);
        let Some(script) = &script else {
            let hazard = Some(Hazard::Code("a script that is not bash"));
            return Some(Place {
                range,
                index,
                quoting: Quoting::Verbatim,
                starts_word: true,
                hazard,
                is_indirect: true,
            });
        };
        let quoting = script.quoting(&range);
        let assigned = script.assigned(&range);
        let is_in_text =
            matches!(quoting, Quoting::Heredoc | Quoting::Comment) || quoting != Quoting::Bare && before.len() == start;
        // A value before it may be empty.
        let after_value = before
            .rsplit_once(MARKER)
            .is_some_and(|(_, rest)| rest.trim_start_matches(|c: char| c.is_ascii_digit()) == "X");
        let starts_word = !is_in_text && before.ends_with([' ', '\t', '\n', '('])
            || after_value && script.starts_word_by_values(before)
            || assigned.is_some_and(|name| before.ends_with(&format!("{name}=")));
        let direct =
            script.hazard(&range).or((quoting == Quoting::Verbatim).then_some(Hazard::Code("a quoted heredoc")));
        let hazard = direct
            .or_else(|| script.hazard_of_variable(assigned?, &mut Vec::new()))
            .filter(|_| quoting != Quoting::Comment);
        Some(Place { range, index, quoting, starts_word, hazard, is_indirect: direct.is_none() })
    };
    skeleton.match_indices(MARKER).filter_map(place).collect()
}

impl<'s> Script<'s> {
    fn of(&self, node: Node) -> &'s str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn around(&self, range: &Range<usize>) -> impl Iterator<Item = Node<'_>> {
        std::iter::successors(self.tree.root_node().descendant_for_byte_range(range.start, range.end), Node::parent)
    }

    /// Whether the word that `before` ends with is made of markers alone.
    fn starts_word_by_values(&self, before: &str) -> bool {
        let word = before.rsplit([' ', '\t', '\n']).next().unwrap_or_default();
        word.replace(MARKER, "").chars().all(|c| c.is_ascii_digit() || "X\"'".contains(c))
    }

    fn quoting(&self, range: &Range<usize>) -> Quoting {
        let of_node = |node: Node| match node.kind() {
            "raw_string" => Some(Quoting::Single),
            "ansi_c_string" => Some(Quoting::AnsiC),
            "string" | "translated_string" | "arithmetic_expansion" | "subscript" => Some(Quoting::Double),
            "comment" => Some(Quoting::Comment),
            "command_substitution" | "process_substitution" => Some(Quoting::Bare),
            "heredoc_body" => {
                let redirect = node.parent()?;
                let start = redirect.children(&mut redirect.walk()).find(|child| child.kind() == "heredoc_start")?;
                Some(if self.of(start).contains(['\'', '"', '\\']) { Quoting::Verbatim } else { Quoting::Heredoc })
            }
            _ => None,
        };
        self.around(range).find_map(of_node).unwrap_or(Quoting::Bare)
    }

    /// The variable that this text becomes part of.
    fn assigned(&self, range: &Range<usize>) -> Option<&'s str> {
        let holder = self
            .around(range)
            .find(|node| matches!(node.kind(), "variable_assignment" | "for_statement" | "command" | "do_group"))?;
        let field = if holder.kind() == "for_statement" { "variable" } else { "name" };
        holder.child_by_field_name(field).filter(|name| name.kind() == "variable_name").map(|name| self.of(name))
    }

    /// The strictest hazard among the uses of a variable, and of those that it is copied to.
    fn hazard_of_variable(&self, name: &'s str, seen: &mut Vec<&'s str>) -> Option<Hazard> {
        if seen.contains(&name) {
            return None;
        }
        seen.push(name);
        let in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let uses = self.text.match_indices(name).map(|(at, _)| at..at + name.len());
        let uses = uses.filter(|range| {
            !self.text[..range.start].ends_with(in_name) && !self.text[range.end..].starts_with(in_name)
        });
        let hazards = uses.filter_map(|range| {
            let is_expanded = self.text[..range.start].ends_with(['$', '{']) && self.quoting(&range) != Quoting::Single;
            let hazard = self.hazard(&range).filter(|hazard| is_expanded || matches!(hazard, Hazard::Arithmetic(_)));
            hazard.or_else(|| self.hazard_of_variable(self.assigned(&range).filter(|_| is_expanded)?, seen))
        });
        hazards.max_by_key(|hazard| (matches!(hazard, Hazard::Arithmetic(_)), *hazard == Hazard::FileName))
    }

    fn hazard(&self, range: &Range<usize>) -> Option<Hazard> {
        let holds = |node: Node| node.start_byte() <= range.start && range.end <= node.end_byte();
        let is_in_field = |node: Node, field| node.child_by_field_name(field).is_some_and(holds);
        self.around(range).find_map(|node| match node.kind() {
            "arithmetic_expansion" => Some(Hazard::Arithmetic("arithmetic")),
            "compound_statement" | "test_command" if self.of(node).starts_with("((") => {
                Some(Hazard::Arithmetic("arithmetic"))
            }
            "c_style_for_statement" if !is_in_field(node, "body") => Some(Hazard::Arithmetic("arithmetic")),
            "subscript" if is_in_field(node, "index") => Some(Hazard::Arithmetic("an array subscript")),
            "expansion" => {
                let before = self.text.get(node.start_byte()..range.start)?;
                let is_offset = before.split_once(':').is_some_and(|(_, rest)| !rest.starts_with(['-', '=', '+', '?']));
                is_offset
                    .then_some(Hazard::Arithmetic("arithmetic"))
                    .or(before.starts_with("${!").then_some(Hazard::Code("a variable's name")))
            }
            "binary_expression" | "unary_expression" => {
                let operator = self.of(node.child_by_field_name("operator")?);
                let is_double =
                    self.around(range).any(|outer| outer.kind() == "test_command" && self.of(outer).starts_with("[["));
                (operator == "-v" || is_double && is_in("-eq -ne -lt -le -gt -ge", operator))
                    .then_some(Hazard::Arithmetic("a numeric test"))
            }
            "declaration_command" if self.of(node).contains(" -i") => Some(Hazard::Arithmetic("an integer variable")),
            "command_name" => Some(Hazard::Code("the place of the program")),
            "command" => self.argument_hazard(node, range),
            "file_redirect" if self.of(node).contains('>') => {
                node.child_by_field_name("destination").filter(|target| holds(*target)).map(|_| Hazard::FileName)
            }
            "heredoc_redirect" | "herestring_redirect" => {
                let parent = node.parent()?;
                self.reads_code(parent.child_by_field_name("body").unwrap_or(parent))
                    .then_some(Hazard::Code("the input of an interpreter"))
            }
            "pipeline" => {
                let is_later_interpreter = |stage: Node| stage.start_byte() > range.start && self.reads_code(stage);
                node.children(&mut node.walk())
                    .any(is_later_interpreter)
                    .then_some(Hazard::Code("the input of an interpreter"))
            }
            _ => None,
        })
    }

    fn words(&self, command: Node) -> Vec<(Range<usize>, &'s str)> {
        let mut cursor = command.walk();
        let words = command
            .child_by_field_name("name")
            .into_iter()
            .chain(command.children_by_field_name("argument", &mut cursor));
        words.map(|word| (word.byte_range(), self.of(word).trim_matches(['"', '\'']))).collect()
    }

    /// Whether the command ends in an interpreter with no script of its own.
    fn reads_code(&self, command: Node) -> bool {
        let words = self.words(command);
        let last = words.iter().rfind(|(_, word)| !word.starts_with('-'));
        last.is_some_and(|(_, word)| is_in(SHELLS, word) || is_in(INTERPRETERS, word))
    }

    fn argument_hazard(&self, command: Node, range: &Range<usize>) -> Option<Hazard> {
        let words = self.words(command);
        let at = words.iter().position(|(word, _)| word.start <= range.start && range.end <= word.end)?;
        let before: Vec<_> = words[..at].iter().map(|(_, word)| *word).collect();
        let after_flag = |letters: &[char]| {
            before
                .last()
                .is_some_and(|flag| flag.starts_with('-') && !flag.starts_with("--") && flag.ends_with(letters))
        };
        let follows = |list| before.iter().any(|word| is_in(list, word));
        match *before.first()? {
            "let" => Some(Hazard::Arithmetic("arithmetic")),
            "eval" | "trap" | "source" | "." => Some(Hazard::Code("`eval` or its like")),
            "printf" if at == 1 || after_flag(&['v']) => Some(Hazard::Code("the format of `printf`")),
            _ if follows(SHELLS) && after_flag(&['c']) => Some(Hazard::Code("the script of `sh -c`")),
            _ if follows(INTERPRETERS) && after_flag(&['c', 'e', 'E', 'r']) => {
                Some(Hazard::Code("an interpreter's program"))
            }
            "ssh" | "watch" if at > 1 => Some(Hazard::Code("a command that another shell reads")),
            _ => None,
        }
    }
}

/// HolmesGPT replaces `$NAME` whatever the quoting, and toolsets rely on it: `-H 'Authorization: ${TOKEN}'`.
pub fn expand_in_single_quotes(code: &str, names: &[String]) -> String {
    let Some(tree) = (!names.is_empty()).then(|| parse(code)).flatten() else { return code.to_owned() };
    let script = Script { text: code, tree };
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
