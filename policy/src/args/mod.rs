//! Reads arguments as their program would, by its spec.
//!
//! The result is an [`Invocation`]: subcommands by their canonical names, flags by their ids, and operands with their
//! roles. Rules and commands both pass through here, which is why `kubectl -n shop get po` matches `kubectl get pods`.
//! `scan` sorts the words, `conditions` applies the spec's `when` entries, and `roles` notes what each argument adds to
//! the command's ordinary effect. Nothing here decides: the judge compares those added effects with what rules name.

mod conditions;
mod connection;
mod destinations;
mod far;
pub(crate) mod kubernetes;
mod named;
mod queries;
mod requests;
mod roles;
mod scan;
mod scope;
mod secrets;

use std::borrow::Cow;
use std::cell::OnceCell;

pub(crate) use destinations::Unclear;
pub(crate) use far::FarPart;
use smallvec::SmallVec;

use crate::char_set::CharSet;
use crate::pattern;
use crate::plan::{Arg, ValueKind};
use crate::spec::{Command, Concern, Effect, Name, Role, Spec, Takes, Walk};

/// What one argument vector means.
pub(crate) struct Invocation<'x> {
    pub args: &'x [Arg<'x>],
    pub spec: Option<&'x Spec>,
    /// The last subcommand that the spec knows.
    pub command: Option<&'x Command>,
    /// The subcommands, by their canonical names.
    pub path: SmallVec<[&'x str; 4]>,
    /// The index of each argument that was read as a subcommand.
    pub subcommands: SmallVec<[usize; 4]>,
    pub flags: SmallVec<[FlagUse<'x>; 6]>,
    pub operands: SmallVec<[Operand<'x>; 4]>,
    /// `None` if the spec does not say, or there is none.
    pub effect: Option<Effect>,
    /// Its spec says that the workspace's sandbox suits it.
    pub is_local: bool,
    /// It is a read only because of a flag such as `--list`.
    pub is_read_by_flag: bool,
    /// The index of the `--` that ends the flags.
    pub dashes: Option<usize>,
    /// The first operand stands where a subcommand should, but the spec does not list it.
    pub unknown_subcommand: bool,
    /// A glob or standard input could supply more flags.
    pub hidden_flags: bool,
    /// Where the operands start that each name a separate thing.
    pub list_start: Option<usize>,
    /// Its operands are Kubernetes objects.
    pub names_objects: bool,
    /// It reads recursively, and was given no folder to start from.
    pub reads_working_folder: bool,
    /// It pushes or fetches refs, and was given none.
    pub implies_refs: bool,
    pub walk: Walk,
    pub added_effects: Vec<AddedEffect<'x>>,
    pub other_spellings: Vec<OtherSpelling<'x>>,
    /// How many of the flags have been checked for unknown ones.
    flags_refused: usize,
    /// All that the arguments may hold.
    characters: OnceCell<CharSet>,
}

/// Another way to write what the command does, from a spec's `also`.
pub(crate) struct OtherSpelling<'x> {
    /// These stand in for the program and its subcommands, up to the argument with index `at`.
    pub words: &'x [Name],
    pub at: usize,
    pub is_certain: bool,
    /// It is a whole program or group of commands under another name.
    pub is_twin: bool,
}

/// An argument, or the end of one, as in `--flag=value`.
#[derive(Clone, Copy)]
pub(crate) struct Value<'x> {
    pub text: &'x str,
    pub arg: &'x Arg<'x>,
    /// The argument's index.
    pub at: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct FlagUse<'x> {
    pub id: &'x str,
    pub role: Role,
    /// `None` for a flag that the spec does not list.
    pub takes: Option<Takes>,
    pub at: usize,
    /// A flag with several values is given once for each. For an unknown flag, the next word is a guess at it.
    pub value: Option<Value<'x>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Operand<'x> {
    pub value: Value<'x>,
    pub role: Role,
    /// `File` or `Tree`, if a glob could shift it to where it is read as one.
    pub may_read: Option<Role>,
    /// It follows an unknown flag, whose value it may be.
    pub doubtful: bool,
    /// It exists only if the glob in a flag's value matches more than one name.
    pub spilled: bool,
}

/// Something that an argument adds to the command's ordinary effect.
pub(crate) struct AddedEffect<'x> {
    pub concern: Concern,
    pub at: usize,
    /// Finishes the sentence "`ARGUMENT` …".
    pub why: Cow<'x, str>,
    pub granted_by: GrantedBy<'x>,
    /// The value whose text says what is run or written, such as a sed program or the command after `--pre`.
    pub decided_by: Option<Value<'x>>,
    /// What to do instead, where there is more to say than its concern tells.
    pub instead: Option<&'x str>,
}

/// What an allow rule has to name in order to grant an added effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GrantedBy<'x> {
    Flag(&'x str),
    /// The argument at [`AddedEffect::at`].
    Operand,
    /// Arguments that meet the same condition, which its `why` identifies.
    Condition(&'x str),
    /// No rule can.
    Nothing,
}

impl<'x> AddedEffect<'x> {
    pub fn new(concern: Concern, at: usize, why: impl Into<Cow<'x, str>>, granted_by: GrantedBy<'x>) -> Self {
        AddedEffect { concern, at, why: why.into(), granted_by, decided_by: None, instead: None }
    }

    pub fn instead(self, advice: &'x str) -> Self {
        AddedEffect { instead: Some(advice), ..self }
    }
}

impl FlagUse<'_> {
    /// The program may take abbreviations, though its spec does not say so.
    fn may_abbreviate(&self, id: &str) -> bool {
        self.takes.is_none() && self.id.len() > 3 && id.starts_with(self.id)
    }
}

impl<'x> Value<'x> {
    pub fn whole(arg: &'x Arg<'x>, at: usize) -> Self {
        Value { text: &arg.text, arg, at }
    }

    /// What the value can be, if it is not literal.
    pub fn pattern(self) -> Option<String> {
        let skipped = self.arg.text.strip_suffix(self.text).unwrap_or_default();
        match self.arg.kind {
            _ if self.arg.is_literal() => None,
            ValueKind::Input | ValueKind::Unknown => Some("*".into()),
            _ => Some(pattern::skip(&self.arg.pattern(), skipped.chars().count()).to_owned()),
        }
    }
}

impl<'x> Invocation<'x> {
    pub fn new(spec: Option<&'x Spec>, args: &'x [Arg<'x>]) -> Self {
        Invocation {
            args,
            spec,
            command: spec.and_then(Spec::root),
            path: SmallVec::new(),
            subcommands: SmallVec::new(),
            flags: SmallVec::new(),
            operands: SmallVec::new(),
            effect: None,
            is_local: false,
            is_read_by_flag: false,
            dashes: None,
            unknown_subcommand: false,
            hidden_flags: false,
            list_start: None,
            names_objects: false,
            reads_working_folder: false,
            implies_refs: false,
            walk: Walk::default(),
            added_effects: Vec::new(),
            other_spellings: Vec::new(),
            flags_refused: 0,
            characters: OnceCell::new(),
        }
    }

    /// Apart from `new`, so that a value this large is filled in where it stands.
    pub fn read(&mut self) {
        self.scan();
        let Some(command) = self.command else { return };
        let mut operands = None;
        if !self.unknown_subcommand {
            self.effect = command.effect;
            operands = command.operands.as_ref();
        }
        (self.walk, self.is_local) = (command.walk, command.is_local);
        self.apply(&command.conditions, &mut operands);
        self.assign_roles(command, operands);
        if command.has_destination {
            self.check_far_part();
            self.check_request();
        }
    }

    pub fn has_any(&self, ids: &[&str]) -> bool {
        self.flags.iter().any(|given| ids.contains(&given.id))
    }

    pub fn given(&self, id: &str) -> impl Iterator<Item = &FlagUse<'x>> {
        self.flags.iter().filter(move |given| given.id == id)
    }

    /// Every flag value and operand, with its role and what names it.
    pub fn values(&self) -> impl Iterator<Item = (Value<'x>, Role, GrantedBy<'x>)> {
        let flags = self.flags.iter().filter_map(|given| Some((given.value?, given.role, GrantedBy::Flag(given.id))));
        flags.chain(self.operands.iter().map(|operand| (operand.value, operand.role, GrantedBy::Operand)))
    }

    pub fn add(&mut self, concern: Concern, at: usize, why: impl Into<Cow<'x, str>>, granted_by: GrantedBy<'x>) {
        self.added_effects.push(AddedEffect::new(concern, at, why, granted_by));
    }

    /// Records that an argument's meaning depends on what a glob or standard input turns out to be.
    pub fn doubt(&mut self, at: usize, why: &'static str) {
        self.add(Concern::Opaque, at, why, GrantedBy::Nothing);
    }

    /// The arguments with the other spelling put in. Flags that stood among the subcommands come first.
    pub fn respelled(&self, other: &OtherSpelling<'x>) -> Vec<Arg<'x>> {
        let span = self.args.get(other.at).map(|arg| arg.span).unwrap_or_default();
        let mut words = other.words.iter().map(|word| Arg::literal(&**word, span));
        let mut args = Vec::from_iter(words.next());
        for (index, arg) in self.args.iter().enumerate().take(other.at).skip(1) {
            if !self.subcommands.contains(&index) {
                args.push(arg.clone());
            }
        }
        args.extend(words);
        args.extend(self.args.iter().skip(other.at + 1).cloned());
        args
    }

    /// Whether its operands could be a command that it starts, for all that its spec says.
    pub fn may_start_others(&self) -> bool {
        matches!(self.effect, None | Some(Effect::Run | Effect::Network))
            && self.command.is_none_or(|command| !command.launches && !command.has_destination)
    }

    pub fn is_git(&self) -> bool {
        self.spec.is_some_and(|spec| spec.name() == "git")
    }

    /// Whether its spec says that it writes or runs something.
    pub fn changes_things(&self) -> bool {
        matches!(self.effect, Some(Effect::Write | Effect::Run))
            || self.added_effects.iter().any(|added| matches!(added.concern, Concern::Writes | Concern::Runs))
    }
}
