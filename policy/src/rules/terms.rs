//! An invocation as the trie sees it.

use std::borrow::Cow;
use std::path::Path;

use smallvec::{SmallVec, smallvec};

use super::trie::{FlagKey, Piece, Spelling, Term};
use crate::args::{Invocation, Value, kubernetes};
use crate::context::Context;
use crate::limits::Limit;
use crate::path::{self, Anchor, Location, Part};
use crate::pattern;
use crate::plan::ValueKind;
use crate::reach::{Host, split_login, split_port};
use crate::spec::{Effect, Role};

/// Allow rules must match for certain; for deny and ask rules, any reading counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Allow,
    Restrict,
}

/// Where a command runs: each folder that it may be in. There are none if track of it was lost.
#[derive(Clone, Copy)]
pub(crate) struct Site<'p> {
    pub context: &'p Context<'p>,
    pub folders: &'p [&'p str],
}

pub(crate) struct Named<'x> {
    pub term: Term<'x>,
    pub value: Value<'x>,
    pub role: Role,
}

/// The things that a command acts on. `cat a b` has two targets; `grep x a b` has `x a` and `x b`.
#[derive(Default)]
pub(crate) struct Targets<'x> {
    pub named: Vec<Named<'x>>,
    /// Each target, as indices into `named`. There is always one.
    pub lists: Vec<SmallVec<[usize; 3]>>,
}

impl<'x> Invocation<'x> {
    /// The program and its subcommands.
    pub fn words(&self, side: Side) -> SmallVec<[&'x str; 5]> {
        let written = self.args.first().map_or("", |program| &program.text);
        let name = self.spec.map_or(path::base_name(written), |spec| spec.name());
        let program = if side == Side::Restrict || path::is_system_program(written) { name } else { written };
        std::iter::once(program).chain(self.path.iter().copied()).collect()
    }

    pub fn flag_keys(&self, side: Side) -> SmallVec<[FlagKey<'x>; 6]> {
        let flags = self.flags.iter().filter(|_| self.spec.is_some() || side == Side::Restrict);
        let mut keys: SmallVec<_> = flags
            .map(|given| FlagKey {
                id: given.id,
                value: given.value.map(|value| value.text),
                value_is_wild: given.value.is_some_and(|value| !value.arg.is_literal()),
                is_vague: given.takes.is_none(),
            })
            .collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    pub fn targets(&self, side: Side, site: Site) -> Result<Targets<'x>, Limit> {
        let mut targets = Targets::default();
        let mut add = |value: Value<'x>, role: Role, doubtful: bool| {
            // What removes or moves a folder does the same to all that it holds.
            let takes_all_below = side == Side::Restrict && role == Role::Name && self.changes_things();
            let term = Term { doubtful, ..term(value, role, takes_all_below, side, site) };
            targets.named.push(Named { term, value, role });
            targets.named.len() - 1
        };
        let mut lists = Vec::new();
        if self.spec.is_none() && side == Side::Allow {
            let words = self.args.iter().enumerate().skip(1);
            lists.push(words.map(|(at, arg)| add(Value::whole(arg, at), Role::Text, false)).collect());
        } else if self.names_objects {
            let others = self.operands.iter().filter(|operand| !operand.role.is_resource());
            let objects = self.objects().ok_or(Limit::Words)?;
            let others: SmallVec<[usize; 3]> = others.map(|operand| add(operand.value, operand.role, false)).collect();
            if objects.len().saturating_mul(others.len()) > crate::limits::MAX_WORDS {
                return Err(Limit::Words);
            }
            // An unknown flag may have taken the word that we read as the kind.
            let doubtful = self.operands.iter().find(|operand| operand.doubtful).map(|operand| operand.value.at);
            if let Some(at) = doubtful.filter(|_| side == Side::Restrict) {
                lists.push(smallvec![add(Value::whole(&kubernetes::ANY, at), Role::Text, true)]);
            }
            for object in objects {
                let mut named = |value: Value<'x>, role| add(value, role, doubtful.is_some_and(|at| value.at >= at));
                let mut list: SmallVec<[usize; 2]> = smallvec![named(object.kind, Role::Resource)];
                list.extend(object.name.map(|name| named(name, Role::Item)));
                lists.push(list.into_iter().chain(others.iter().copied()).collect());
            }
        } else {
            // Where no spec says what the words mean, each may be an act of its own, as in `make lint deploy`.
            let is_loose = side == Side::Restrict && self.effect != Some(Effect::Read);
            let mut all = Vec::new();
            for operand in &self.operands {
                let may_be_skipped = operand.doubtful || operand.spilled || is_loose && operand.role == Role::Text;
                all.push(add(operand.value, operand.role, may_be_skipped));
            }
            if self.implies_refs && side == Side::Restrict {
                all.push(add(Value::whole(&kubernetes::ANY, 0), Role::Refspec, false));
            }
            let (shared, listed) = all.split_at_checked(self.list_start.unwrap_or(all.len())).unwrap_or_default();
            if shared.len().saturating_mul(listed.len()) > 8 * crate::limits::MAX_WORDS {
                return Err(Limit::Words);
            }
            lists.extend(listed.iter().map(|last| shared.iter().chain([last]).copied().collect()));
            if listed.is_empty() {
                lists.push(shared.into());
            }
        }
        if lists.is_empty() {
            lists.push(SmallVec::new());
        }
        Ok(Targets { lists, ..targets })
    }
}

fn literal(text: Cow<'_, str>) -> Piece<'_> {
    Piece { text, wild: false }
}

/// A piece of a glob that is only escaped text is literal.
fn piece<'x>(part: Part) -> Piece<'x> {
    match part.wild && pattern::is_wild(part.text) {
        true => Piece { text: part.text.to_owned().into(), wild: true },
        false if part.wild => literal(pattern::literal_prefix(part.text).into()),
        false => literal(part.text.to_owned().into()),
    }
}

/// A refspec, by the branch that it writes: `+HEAD:refs/heads/main` is `main`.
fn destination<'x>(value: Value<'x>) -> Term<'x> {
    let name = value.text.rsplit(':').next().unwrap_or_default().trim_start_matches('+');
    let name = name.strip_prefix("refs/heads/").or(name.strip_prefix("heads/")).unwrap_or(name);
    let open = matches!(name, "" | "HEAD" | "@") || name.contains('*') || !value.arg.is_literal();
    let spellings = smallvec![name.split('/').map(|text| literal(text.into())).collect()];
    Term { spellings, open, ..Term::default() }
}

/// The user of a login, and its host in the plainest spelling.
pub(super) fn plain_login(text: &str) -> (Option<&str>, String) {
    let (user, host) = split_login(text);
    let parsed = split_port(host).and_then(|(host, _)| Host::parse(host));
    (user, parsed.map_or(host.to_owned(), |host| host.entry()))
}

fn term<'x>(value: Value<'x>, role: Role, takes_all_below: bool, side: Side, site: Site) -> Term<'x> {
    let kind = &value.arg.kind;
    let deep = takes_all_below || role == Role::Tree || matches!(kind, ValueKind::Found { .. });
    let mut term = Term { deep, ..Term::default() };
    if matches!(kind, ValueKind::Input | ValueKind::Unknown) {
        return Term { open: true, ..term };
    }
    if role == Role::Refspec && side == Side::Restrict {
        return destination(value);
    }
    if role == Role::Unit && value.arg.is_literal() && !value.text.contains('/') {
        let name = value.text.strip_suffix(".service").unwrap_or(value.text);
        // systemd expands a pattern itself.
        let wild = side == Side::Restrict && pattern::is_wild(name);
        term.spellings.push(smallvec![Piece { text: name.into(), wild }]);
        return term;
    }
    if role == Role::Resource {
        let stem = kubernetes::stem(value.text);
        let group = kubernetes::custom_group(value.text).filter(|_| side == Side::Allow);
        term.spellings.extend(group.map(|group| smallvec![literal(format!("{stem}.{group}").into())]));
        term.open = stem == "all";
        term.spellings.push(smallvec![literal(stem)]);
        return term;
    }
    if side == Side::Restrict && value.arg.is_literal() && role == Role::Login {
        let (user, host) = plain_login(value.text);
        term.spellings.extend(user.map(|user| smallvec![literal(format!("{user}@{host}").into())]));
        term.spellings.push(smallvec![literal(host.into())]);
        return term;
    }
    let glob = value.pattern().filter(|_| !matches!(kind, ValueKind::Found { .. }));
    if !role.is_path() {
        let trimmed = value.text.strip_suffix('/').filter(|rest| !rest.is_empty()).unwrap_or(value.text);
        term.spellings.push(match &glob {
            Some(glob) => glob.split('/').map(|text| piece(Part { text, wild: true })).collect(),
            None => trimmed.split('/').map(|text| literal(text.into())).collect(),
        });
        if let (Side::Restrict, Role::Url, Some((path, _))) = (side, role, value.text.split_once(['?', '#'])) {
            term.spellings.push(path.split('/').map(|text| literal(text.into())).collect());
        }
        // To a deny rule, any word may be a path.
        if side == Side::Allow || role != Role::Text && !value.text.contains(['/', '.']) {
            return term;
        }
    }
    let (text, is_glob) = glob.as_deref().map_or((value.text, false), |glob| (glob, true));
    let folders: &[&str] = match site.folders {
        [_, _, ..] | [] if side == Side::Allow && !text.starts_with('/') => &[],
        [] => &[""],
        folders => folders,
    };
    for folder in folders {
        add_spellings(&mut term, &Location::new(folder, text, is_glob), side, site.context);
        if side == Side::Restrict || *folder == site.context.rules_folder().unwrap_or_default() {
            term.spellings.push(Location::new("", text, is_glob).segments().into_iter().map(piece).collect());
        }
        let real = site.context.files.filter(|_| side == Side::Restrict && !is_glob);
        if let Some(real) = real.and_then(|files| files.resolve(&Path::new(folder).join(text))) {
            add_spellings(&mut term, &Location::new("", &real.to_string_lossy(), false), side, site.context);
        }
    }
    if side == Side::Restrict {
        set_folders_apart(&mut term);
    }
    term.spellings.dedup();
    term
}

/// To a deny rule, `.` is the working folder as a whole, and not each path in it. So it gets a second piece, as `/` has.
fn set_folders_apart(term: &mut Term) {
    let has = |term: &Term, names: &[&str]| {
        term.spellings.iter().position(|spelling| spelling.iter().map(|piece| &*piece.text).eq(names.iter().copied()))
    };
    if let Some(at) = has(term, &["."]) {
        term.spellings.insert(at, smallvec![literal(".".into()), literal(".".into())]);
    }
    if term.deep && has(term, &["", ""]).is_some() {
        term.spellings.push(smallvec![literal("".into())]);
    }
}

/// Adds the path, and its spellings from the working and home folders, as a rule may have either.
fn add_spellings(term: &mut Term<'_>, location: &Location, side: Side, context: &Context) {
    let is_below = |parts: &[Part], folder: &[Part]| parts.len() > folder.len() && parts.starts_with(folder);
    if let (Side::Restrict, Some(cwd), Some(home)) = (side, context.rules_folder(), context.home) {
        let (cwd, home) = (Location::new("", cwd, false).parts, Location::new("", home, false).parts);
        let is_in_project = is_below(&location.parts, &cwd) && is_below(&cwd, &home);
        term.is_in_project = Some(is_in_project && term.is_in_project != Some(false));
    }
    let takes_in_folders = term.deep && side == Side::Restrict;
    term.spellings.push(location.segments().into_iter().map(piece).collect());
    for (name, folder) in [(".", context.rules_folder()), ("~", context.home)] {
        let Some(folder) = folder.map(|folder| Location::new("", folder, false)) else { continue };
        if let Some(rest) = location.parts.strip_prefix(&*folder.parts).filter(|_| location.anchor == Anchor::Root) {
            let spelling: Spelling =
                [literal(name.into())].into_iter().chain(rest.iter().copied().map(piece)).collect();
            term.spellings.push(spelling);
        } else if takes_in_folders && location.anchor == Anchor::Root && folder.parts.starts_with(&location.parts) {
            term.spellings.push(smallvec![literal(name.into())]);
        }
    }
}
