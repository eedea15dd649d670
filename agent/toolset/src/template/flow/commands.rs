//! The commands through which a value can be followed: functions, builtins, filters, `xargs` and `sh -c`.

use std::fmt::Write;
use std::mem;

use tree_sitter::Node;

use super::words::{Literal, unescape};
use super::{Flow, Hidden, State, fields, readers};
use crate::template::MARKER;
use crate::template::languages::Language;
use crate::template::parsed::{parse_tree, with_names_closed};
use crate::template::programs::{is_in, is_shell};
use crate::template::text::{Choices, Piece, Text, edited, outline};

/// What these print is their input, or is made of it.
const EDITORS: &str = "awk cut egrep envsubst fgrep gawk grep head paste rev sed sort tail tr uniq";

fn is_flag(word: &Text) -> bool {
    word.first() == Some(&Piece::Char('-'))
}

fn echo(words: &[Text]) -> Text {
    let is_option = |word: &&Text| is_flag(word) && outline(&word[1..]).bytes().all(|byte| b"neE".contains(&byte));
    let options: String = words.iter().take_while(is_option).map(|word| outline(word)).collect();
    let mut text = words[options.matches('-').count().min(words.len())..].join(&Piece::Char(' '));
    if !options.contains('n') {
        text.push(Piece::Char('\n'));
    }
    if options.contains('e') { edited(&text) } else { text }
}

fn printf(format: &[Piece], mut arguments: &[Text]) -> Text {
    let letters = outline(format);
    let mut text = Text::new();
    loop {
        let count = arguments.len();
        let mut at = 0;
        while at < format.len() {
            let rest = &letters[at..];
            let escaped = rest.strip_prefix('\\').and_then(|rest| unescape(rest.get(..1)?, Literal::AnsiC));
            if let Some(escaped) = escaped {
                text.extend(escaped);
                at += 2;
            } else if rest.starts_with("%%") {
                text.push(Piece::Char('%'));
                at += 2;
            } else if rest.starts_with('%') {
                if let Some((argument, later)) = arguments.split_first() {
                    text.extend(if rest.starts_with("%s") { argument.clone() } else { edited(argument) });
                    arguments = later;
                }
                at += rest.find(|c: char| c.is_ascii_alphabetic()).map_or(rest.len(), |letter| letter + 1);
            } else {
                text.extend(edited(&format[at..=at]));
                at += 1;
            }
        }
        // The format is used again for as long as it takes arguments.
        if arguments.is_empty() || arguments.len() == count {
            return text;
        }
    }
}

/// The command that `xargs` runs for one line of input.
fn xargs(words: &[Text], line: &[Piece]) -> Vec<Text> {
    let names: Vec<_> = words.iter().map(|word| outline(word)).collect();
    let start = readers::program_start(&names).max(1);
    let mut placeholder = None;
    for (at, name) in names[..start].iter().enumerate() {
        match name.as_str() {
            "-I" => placeholder = names.get(at + 1).map(String::as_str),
            "-i" | "--replace" => placeholder = Some("{}"),
            _ => placeholder = name.strip_prefix("-I").or(placeholder),
        }
    }
    let line = edited(line.strip_suffix(&[Piece::Char('\n')]).unwrap_or(line));
    let Some(placeholder) = placeholder.filter(|text| !text.is_empty()) else {
        return [&words[start..], &[line]].concat();
    };
    let mut command = Vec::new();
    for (word, name) in words.iter().zip(&names).skip(start) {
        let mut filled = Text::new();
        let mut done = 0;
        for (at, _) in name.match_indices(placeholder) {
            filled.extend(word[done..at].iter().chain(&line));
            done = at + placeholder.len();
        }
        filled.extend(&word[done..]);
        command.push(filled);
    }
    command
}

impl<'f> Flow<'f> {
    pub(super) fn simple_command(&mut self, parts: &[Node<'f>], redirects: &[Node<'f>]) {
        let (assignments, mut words): (Vec<Node>, Vec<_>) =
            parts.iter().partition(|part| part.kind() == "variable_assignment");
        // The tree takes the words after a redirect for part of it.
        for redirect in redirects {
            words.extend(fields(*redirect, "destination").into_iter().skip(1));
            words.extend(fields(*redirect, "argument"));
        }
        let lines = self.command_lines(&words);
        let mut before = Vec::new();
        for assignment in assignments {
            let name = assignment.child_by_field_name("name").map_or("", |name| self.of(name));
            before.push((name.to_owned(), self.state.variables.get(name).cloned()));
            let value = self.assign(assignment);
            self.read(&value, Language::Any);
        }
        match &lines[..] {
            [words] => self.command(words),
            _ => self.branch(&lines, |flow, words| flow.command(words)),
        }
        self.restore(before);
    }

    fn restore(&mut self, hidden: Hidden) {
        for (name, value) in hidden.into_iter().rev() {
            match value {
                Some(value) => self.state.variables.insert(name, value),
                None => self.state.variables.remove(&name),
            };
        }
    }

    fn command(&mut self, words: &[Text]) {
        let Some((name, arguments)) = words.split_first() else { return };
        let name = outline(name);
        if let Some(body) = self.functions.get(name.as_str()).copied() {
            let outer_arguments = mem::replace(&mut self.state.arguments, arguments.into());
            let outer_hidden = mem::take(&mut self.hidden);
            self.statement(body, &[]);
            let hidden = mem::replace(&mut self.hidden, outer_hidden);
            self.restore(hidden);
            self.state.arguments = outer_arguments;
            return;
        }
        let first = arguments.first().map(|word| outline(word)).unwrap_or_default();
        match (name.rsplit('/').next().unwrap_or_default(), arguments) {
            (":", _) => {}
            ("echo", _) if self.is_bash => self.print(&echo(arguments).into()),
            ("echo", _) => self.print(&edited(&echo(arguments)).into()),
            ("printf", [_, name, format, rest @ ..]) if first == "-v" => {
                self.set(&outline(name), printf(format, rest).into());
            }
            ("printf", [_, format, rest @ ..]) if first == "--" => self.print(&printf(format, rest).into()),
            ("printf", [format, rest @ ..]) => self.print(&printf(format, rest).into()),
            ("read" | "mapfile" | "readarray", _) => {
                let line = mem::take(&mut self.input).map(edited);
                for name in arguments.iter().filter(|word| !is_flag(word)) {
                    self.set(&outline(name), line.clone());
                }
            }
            ("shift", _) => {
                self.state.arguments =
                    self.state.arguments.get(first.parse().unwrap_or(1)..).unwrap_or_default().into();
            }
            ("set", [_, rest @ ..]) if first == "--" => self.state.arguments = rest.into(),
            ("xargs", _) => {
                let input = mem::take(&mut self.input);
                self.branch(input.texts(), |flow, line| flow.command(&xargs(words, line)));
            }
            _ => self.program(words),
        }
    }

    fn program(&mut self, words: &[Text]) {
        let names: Vec<_> = words.iter().map(|word| outline(word)).collect();
        let start = readers::program_start(&names);
        for word in &words[..start] {
            self.read_text(word, Language::Any);
        }
        let Some(program) = names.get(start) else { return };
        let is_script_flag = |name: &String| name.starts_with('-') && !name.starts_with("--") && name.contains('c');
        if is_shell(program)
            && let Some(flag) = names[start..].iter().position(is_script_flag)
            && let [script, rest @ ..] = &words[start + flag + 1..]
        {
            return self.shell(program, script, rest.get(1..).unwrap_or_default(), &words[..start]);
        }
        let given = readers::read(&words[start..]);
        for reading in given.arguments {
            self.read_text(&reading.text, reading.language);
        }
        let input = mem::take(&mut self.input);
        if is_in("cat tee", program) {
            self.print(&input);
            if words[start + 1..].iter().any(|word| !is_flag(word)) && is_in("cat", program) {
                self.print(&Choices::unknown());
            }
        } else if is_in(EDITORS, program) && input.size() > 1 {
            self.read(&input, Language::Verbatim);
            self.print(&input.map(edited));
        } else {
            self.read(&input, given.input);
            self.print(&Choices::unknown());
        }
    }

    /// Follows the script of `sh -c`. `launcher` are the words before the shell, which may set variables.
    fn shell(&mut self, name: &str, script: &[Piece], arguments: &[Text], launcher: &[Text]) {
        let mut source = String::new();
        let mut markers = Vec::new();
        for piece in script {
            if let Piece::Char(c) = piece {
                source.push(*c);
            } else {
                let _ = write!(source, "{MARKER}{}X", markers.len());
                markers.push(vec![*piece]);
            }
        }
        let source = with_names_closed(&source);
        let Some(tree) = parse_tree(&source) else {
            return self.read_text(&[script, &arguments.concat()].concat(), Language::Untraceable);
        };
        let mut inner = Flow::new(&source, &markers, self.runner, self.trace);
        inner.is_bash = is_in("bash", name);
        inner.input = mem::take(&mut self.input);
        inner.state = State {
            variables: self.state.variables.clone(),
            arguments: arguments.into(),
            output: self.state.output.take(),
        };
        for word in launcher {
            if let Some((name, _)) = outline(word).split_once('=') {
                inner.set(name, word[name.len() + 1..].to_vec().into());
            }
        }
        inner.script(tree.root_node());
        self.state.output = inner.state.output;
    }
}
