//! Sorts arguments into subcommands, flags and operands.

use super::{AddedEffect, FlagUse, GrantedBy, Invocation, Operand, OtherSpelling, Value};
use crate::plan::{Arg, ValueKind};
use crate::spec::{Child, Command, Concern, Flag, Role, RoleKind, Style, Takes};
use crate::{ascii, pattern};

/// The state of one pass over the arguments.
struct Scan<'i, 'x> {
    invocation: &'i mut Invocation<'x>,
    command: &'x Command,
    /// The index of the next argument.
    next: usize,
    flags_ended: bool,
    /// An unknown flag was seen, which may take values.
    unsure: bool,
}

impl<'x> Invocation<'x> {
    pub(super) fn scan(&mut self) {
        static NO_SPEC: std::sync::LazyLock<Command> = std::sync::LazyLock::new(Command::default);
        let command = self.command.unwrap_or_else(|| &NO_SPEC);
        self.note_also(command, 0);
        if self.args.len() > 1000 {
            // Growing by doubling would touch up to twice the memory.
            let dashed = self.args.iter().filter(|arg| arg.text.starts_with('-')).count();
            self.flags.reserve_exact(dashed);
            self.operands.reserve_exact(self.args.len() - dashed);
        }
        let mut scan = Scan { invocation: self, command, next: 1, flags_ended: false, unsure: false };
        while let Some(word) = scan.take() {
            scan.word(word);
        }
    }
}

impl<'x> Scan<'_, 'x> {
    fn peek(&self) -> Option<Value<'x>> {
        self.invocation.args.get(self.next).map(|arg| Value::whole(arg, self.next))
    }

    fn take(&mut self) -> Option<Value<'x>> {
        self.peek().inspect(|_| self.next += 1)
    }

    fn expects_subcommand(&self) -> bool {
        self.command.has_children() && self.invocation.operands.is_empty()
    }

    fn word(&mut self, word: Value<'x>) {
        let style = self.command.syntax.style;
        let is_dashed = word.text.starts_with('-');
        if !is_dashed && self.subcommand(word) {
            return;
        }
        if !self.flags_ended && style != Style::None {
            if !word.arg.is_literal() && !is_dashed {
                self.note_hidden_flags(word);
            } else if word.text == "--" && style != Style::Words && word.arg.is_literal() {
                self.refuse_after_unknown_flag(word);
                self.invocation.dashes = Some(word.at);
                self.flags_ended = true;
                return;
            } else if self.flag(word, is_dashed) {
                return;
            }
        }
        if is_dashed && self.subcommand(word) {
            return;
        }
        self.operand(word, false);
    }

    fn subcommand(&mut self, word: Value<'x>) -> bool {
        if !self.expects_subcommand() || self.flags_ended || !word.arg.is_literal() {
            return false;
        }
        let (Some(spec), Some((child, is_pattern))) = (self.invocation.spec, self.command.child(word.text)) else {
            return false;
        };
        self.invocation.leave(self.command, word.at);
        match child {
            Child::Command { name, part } => self.enter(if is_pattern { word.text } else { name }, *part),
            Child::SameAs { path, from_root } => {
                if let Some(root) = spec.root().filter(|_| *from_root) {
                    self.command = root;
                    self.invocation.path.clear();
                }
                for word in path {
                    if let Some((Child::Command { name, part }, _)) = self.command.child(word) {
                        self.enter(name, *part);
                    }
                }
            }
        }
        self.invocation.subcommands.push(word.at);
        self.invocation.note_also(self.command, word.at);
        for id in &self.command.shadowed {
            let earlier = self.invocation.given(id).next().map(|given| given.at);
            if let Some(at) = earlier {
                let why = "means something else to this subcommand, so its place matters";
                self.invocation.add(Concern::NotInSpec, at, why, GrantedBy::Nothing);
            }
        }
        self.unsure = false;
        true
    }

    fn enter(&mut self, name: &'x str, part: u32) {
        if let Some(command) = self.invocation.spec.and_then(|spec| spec.command(part)) {
            self.command = command;
            self.invocation.command = Some(command);
            self.invocation.path.push(name);
        }
    }

    fn operand(&mut self, value: Value<'x>, spilled: bool) {
        if self.expects_subcommand() {
            if !value.arg.is_literal() {
                self.invocation.doubt(value.at, "stands where it could become a subcommand");
            }
            if spilled {
                return;
            }
            // Some programs still take a subcommand after `--`.
            self.invocation.unknown_subcommand =
                self.command.operands.is_none() || self.flags_ended && self.command.child(value.text).is_some();
            if self.invocation.unknown_subcommand {
                self.invocation.refuse_unknown_flags(value.at);
            }
        }
        let syntax = self.command.syntax;
        let may_end_flags = !syntax.late || !self.invocation.operands.is_empty();
        if syntax.ordered && !spilled && !self.flags_ended && may_end_flags {
            self.flags_ended = true;
            // If this word is the value of an unknown flag, the flags go on after it.
            let has_more_flags = || self.invocation.args.iter().skip(self.next).any(|arg| arg.text.starts_with('-'));
            self.invocation.hidden_flags |= self.unsure && has_more_flags();
        }
        self.invocation.operands.push(Operand {
            value,
            role: Role::Text,
            may_read: None,
            doubtful: self.unsure,
            spilled,
        });
    }

    /// Notes a word that is not literal and could turn out to be a flag.
    fn note_hidden_flags(&mut self, word: Value<'x>) {
        let syntax = self.command.syntax;
        let pattern = word.arg.pattern();
        let could = match word.arg.kind {
            ValueKind::Found { .. } => false,
            _ if syntax.style == Style::Words => self.command.flags.keys().any(|flag| pattern::matches(&pattern, flag)),
            _ => syntax.bare || syntax.old && word.at == 1 || pattern::may_start_with(&pattern, '-'),
        };
        self.invocation.hidden_flags |= could;
        // A name from a glob has no slash after its dash, but xargs can supply `--files0-from=/etc/shadow`.
        let reads_a_file = |flag: &Flag| flag.role.kind() == RoleKind::Reads;
        let may_name_a_file = || word.arg.kind == ValueKind::Input && self.command.flags.values().any(reads_a_file);
        if could && (self.command.has_risky_flags || may_name_a_file()) {
            self.invocation.doubt(word.at, "could turn into a flag that changes what the program does");
        }
    }

    /// Reads the word as one or more flags, unless it is none.
    fn flag(&mut self, word: Value<'x>, is_dashed: bool) -> bool {
        let (text, flags, syntax) = (word.text, &self.command.flags, self.command.syntax);
        if syntax.old && word.at == 1 && !is_dashed {
            for (index, c) in text.char_indices() {
                match short(self.command, "-", c) {
                    Some(flag) => self.known(flag, word, None),
                    None => self.unknown(text.get(index..index + c.len_utf8()).unwrap_or(text), word, None),
                }
            }
            return true;
        }
        if !is_dashed && syntax.style != Style::Words && !syntax.bare && !text.starts_with('+') {
            return false;
        }
        if let Some(flag) = flags.get(text).filter(|_| text != "-#") {
            self.known(flag, word, None);
            return true;
        }
        let Some(letters) = text.strip_prefix('-').filter(|letters| !letters.is_empty()) else {
            let is_bundle = syntax.bare && text.chars().next().and_then(|c| short(self.command, "", c)).is_some();
            if is_bundle {
                self.bundle(word, "", text);
            }
            return is_bundle;
        };
        if let Some(flag) = flags.get("-#").filter(|_| letters.bytes().all(|byte| byte.is_ascii_digit())) {
            let value = Some(Value { text: letters, ..word });
            self.invocation.flags.push(FlagUse {
                id: &flag.id,
                role: flag.role,
                takes: Some(Takes::One),
                at: word.at,
                value,
            });
        } else if syntax.style == Style::Words {
            self.unknown(text, word, None);
        } else if syntax.style == Style::Go || letters.starts_with('-') || self.invocation.spec.is_none() {
            self.long(word);
        } else {
            self.bundle(word, "-", letters);
        }
        true
    }

    fn long(&mut self, word: Value<'x>) {
        let (name, value) =
            ascii::split_once(word.text, b'=').map_or((word.text, None), |(name, value)| (name, Some(value)));
        let (flags, style) = (&self.command.flags, self.command.syntax.style);
        let flag = flags.get(name).or_else(|| match style {
            Style::Go => flags.get(name.strip_prefix('-').filter(|rest| rest.starts_with('-'))?),
            Style::Getopt => {
                let mut candidates = flags.iter().filter(|(spelling, _)| spelling.starts_with(name));
                let (_, first) = candidates.next()?;
                candidates.all(|(_, other)| other == first).then_some(first)
            }
            _ => None,
        });
        let takes_value = |flag: &&Flag| flag.takes != Takes::Nothing || matches!(style, Style::Pflag | Style::Go);
        match flag.filter(|flag| value.is_none() || takes_value(flag)) {
            Some(flag) => self.known(flag, word, value),
            None => self.unknown(name, word, value),
        }
    }

    fn bundle(&mut self, word: Value<'x>, dash: &str, letters: &'x str) {
        let is_pflag = self.command.syntax.style == Style::Pflag;
        let mut chars = letters.chars();
        let mut reported = false;
        while let Some(c) = chars.next() {
            let Some(flag) = short(self.command, dash, c) else {
                if !std::mem::replace(&mut reported, true) {
                    self.unknown(word.text, word, None);
                }
                continue;
            };
            let rest = chars.as_str();
            let after_equals = rest.strip_prefix('=').filter(|value| is_pflag && !value.is_empty());
            // pflag gives a value to a flag with an optional one only after `=`.
            if after_equals.is_none() && (flag.takes == Takes::Nothing || is_pflag && flag.takes == Takes::Optional) {
                self.known(flag, word, None);
                continue;
            }
            // Cobra looks for the subcommand first, and then takes no value for a bundle.
            if rest.is_empty() && is_pflag && self.expects_subcommand() {
                self.invocation.add(
                    Concern::NotInSpec,
                    word.at,
                    "is ambiguous before the subcommand",
                    GrantedBy::Nothing,
                );
            }
            return self.known(flag, word, after_equals.or(Some(rest).filter(|rest| !rest.is_empty())));
        }
    }

    /// Takes a listed flag, with the value that is `attached` to it or those that follow it.
    fn known(&mut self, flag: &'x Flag, word: Value<'x>, attached: Option<&'x str>) {
        if !word.arg.is_literal() && !has_literal_name(word.arg, attached) {
            self.invocation.doubt(word.at, "could turn into another flag");
        }
        let attached = attached.map(|text| Value { text, ..word });
        match flag.takes {
            Takes::Nothing => {
                if attached.is_some() && is_help(&flag.id) {
                    self.invocation.refuse_help(word.at, "can turn the help off, so that the command runs");
                }
                self.give(flag, flag.role, word.at, attached.filter(|value| value.text != "true"));
            }
            Takes::Optional => self.give(flag, flag.role, word.at, attached),
            Takes::One | Takes::Two | Takes::Many => {
                let is_value = |next: Value| flag.takes != Takes::Many || !next.text.starts_with('-');
                let follows = attached.is_none() && self.peek().is_some_and(is_value);
                let mut value = if follows { self.detached_value(flag) } else { attached };
                if flag.takes == Takes::Two {
                    self.give(flag, Role::Text, word.at, value);
                    value = self.detached_value(flag);
                }
                self.give(flag, flag.role, word.at, value);
                while flag.takes == Takes::Many && follows && self.peek().is_some_and(is_value) {
                    let value = self.detached_value(flag);
                    self.give(flag, flag.role, word.at, value);
                }
            }
            Takes::UntilSemicolon => {
                let mut after_braces = false;
                while let Some(value) = self.take() {
                    if value.arg.is_literal() && (value.text == ";" || value.text == "+" && after_braces) {
                        break;
                    }
                    if !value.arg.is_literal() && [";", "+", "{}"].iter().any(|end| value.arg.may_be(end)) {
                        self.invocation.doubt(value.at, "could end the inner command early");
                    }
                    after_braces = value.text.contains("{}");
                    self.give(flag, flag.role, word.at, Some(value));
                }
            }
        }
    }

    fn detached_value(&mut self, flag: &'x Flag) -> Option<Value<'x>> {
        let value = self.take()?;
        if let Some(rest) = value.text.strip_prefix('-') {
            self.refuse_after_unknown_flag(value);
            // Many programs pick some flags out in an earlier pass, which does not know that the others take values.
            if !flag.takes_dashes && rest.starts_with(|c: char| c == '-' || c.is_ascii_alphabetic()) {
                let why = "is a value that the program may also read as a flag";
                self.invocation.add(Concern::NotInSpec, value.at, why, GrantedBy::Flag(&flag.id));
            }
        }
        if value.arg.is_plural() {
            self.note_hidden_flags(value);
            self.operand(value, true);
        }
        Some(value)
    }

    /// An unknown flag may swallow the word that we took for a flag or for `--`, and so change what follows.
    fn refuse_after_unknown_flag(&mut self, word: Value<'x>) {
        if self.unsure && self.invocation.spec.is_some() {
            self.invocation.refuse_unknown_flags(word.at);
        }
    }

    fn give(&mut self, flag: &'x Flag, role: Role, at: usize, value: Option<Value<'x>>) {
        self.invocation.flags.push(FlagUse { id: &flag.id, role, takes: Some(flag.takes), at, value });
    }

    fn unknown(&mut self, name: &'x str, word: Value<'x>, attached: Option<&'x str>) {
        self.invocation.hidden_flags |= !word.arg.is_literal() && !has_literal_name(word.arg, attached);
        let guess = self.peek().filter(|next| attached.is_none() && !next.text.starts_with('-'));
        let value = attached.map(|text| Value { text, ..word }).or(guess);
        self.invocation.flags.push(FlagUse { id: name, role: Role::Text, takes: None, at: word.at, value });
        self.unsure |= attached.is_none();
        if self.invocation.spec.is_none() {
            return;
        }
        // The program may abbreviate, or read `_` as `-`, where its spec does not say so.
        let plain = name.replace('_', "-");
        let resembles = |(spelling, flag): (&str, &Flag)| !flag.role.is_harmless() && spelling.starts_with(&plain);
        if self.command.flags.iter().map(|(spelling, flag)| (&**spelling, flag)).any(resembles) {
            self.invocation.add(Concern::NotInSpec, word.at, UNKNOWN_FLAG, GrantedBy::Flag(name));
        }
        // Reading on past its likely value lets deny rules still find the subcommand.
        let is_value = |next: &Value| self.command.operands.is_none() && self.command.child(next.text).is_none();
        if self.expects_subcommand() && guess.filter(is_value).is_some() {
            self.invocation.add(Concern::NotInSpec, word.at, UNKNOWN_FLAG, GrantedBy::Flag(name));
            self.next += 1;
        }
    }
}

const UNKNOWN_FLAG: &str = "is not a flag that vetsh knows in this place";

impl<'x> Invocation<'x> {
    /// Ends the part of the arguments that belongs to `parent`, at the subcommand with index `at`.
    fn leave(&mut self, parent: &'x Command, at: usize) {
        if self.flags.is_empty() {
            return;
        }
        self.refuse_unknown_flags(at);
        // Cobra looks for the subcommand before it defines these two, and so takes the next word for their value.
        if parent.syntax.style == Style::Pflag {
            let since = self.subcommands.last().copied().unwrap_or_default();
            let is_late = |given: &&FlagUse| is_help(given.id) || given.id.starts_with("--version");
            let found = self.flags.iter().filter(|given| given.at > since && given.value.is_none()).find(is_late);
            if let Some(at) = found.map(|given| given.at) {
                self.refuse_help(at, "before a subcommand can make the program run another one");
            }
        }
        let own = parent.conditions.get(..parent.own_conditions).unwrap_or_default();
        for condition in own.iter().filter(|condition| condition.adds.is_some() && !condition.flags.is_empty()) {
            self.apply(std::slice::from_ref(condition), &mut None);
        }
    }

    fn refuse_help(&mut self, at: usize, why: &'static str) {
        let added = AddedEffect::new(Concern::NotInSpec, at, why, GrantedBy::Nothing);
        self.added_effects.push(added.instead("for help, put a plain `--help` after the subcommand"));
    }

    fn note_also(&mut self, command: &'x Command, at: usize) {
        if !command.also.is_empty() {
            let is_twin = at == 0 || command.has_children();
            self.other_spellings.push(OtherSpelling { words: &command.also, at, is_certain: true, is_twin });
        }
    }

    /// Objects to the unknown flags before index `end` that were not objected to yet.
    pub fn refuse_unknown_flags(&mut self, end: usize) {
        for given in self.flags.iter().skip(self.flags_refused).filter(|given| given.takes.is_none() && given.at < end)
        {
            let (at, granted_by) = (given.at, GrantedBy::Flag(given.id));
            self.added_effects.push(AddedEffect::new(Concern::NotInSpec, at, UNKNOWN_FLAG, granted_by));
        }
        self.flags_refused = self.flags.len();
    }
}

/// The id of a flag that holds only before a subcommand has a number after it.
fn is_help(id: &str) -> bool {
    matches!(ascii::split(id, b' ').next(), Some("--help" | "-help"))
}

fn short<'x>(command: &'x Command, dash: &str, c: char) -> Option<&'x Flag> {
    let mut buffer = [b'-'; 5];
    let length = c.encode_utf8(buffer.get_mut(1..)?).len();
    command.flags.get(str::from_utf8(buffer.get(1 - dash.len()..=length)?).ok()?)
}

/// Whether all that can vary in a flag's word lies inside its value.
fn has_literal_name(arg: &Arg, attached: Option<&str>) -> bool {
    let Some(name) = attached.and_then(|value| arg.text.strip_suffix(value)) else { return false };
    let certain = pattern::literal_prefix(&arg.pattern());
    certain.strip_prefix(name).is_some_and(|rest| name.ends_with('=') || !rest.is_empty())
}
