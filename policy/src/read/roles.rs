//! Gives each operand its role, and turns roles into the effects that they add.

use super::{Concern, Extra, Invocation, Mark, Value};
use crate::plan::Form;
use crate::spec::{Command, Effect, Operands, Role};
use crate::{lang, pattern};

impl<'x> Invocation<'x> {
    pub(super) fn assign_roles(&mut self, command: &'x Command, declared: Option<&'x Operands>) {
        let is_read = self.effect == Some(Effect::Read);
        let roles = declared.map_or(&[][..], |declared| &declared.roles);
        // A launcher of assignments with no command to give them to, as in `env A=1`, prints the environment.
        let only_assigns = roles.first() == Some(&Role::Assignment) && !self.operands.is_empty();
        if only_assigns && self.operands.iter().all(|operand| operand.value.text.contains('=')) {
            self.effect = Some(Effect::Credentials);
        }
        if is_read || self.effect == Some(Effect::Network) || roles.iter().any(|role| role.is_code()) {
            self.refuse_unknown_flags(usize::MAX);
        }
        let surplus = self.place_operands(roles, declared.and_then(|declared| declared.repeats));
        if let Some(at) = surplus.filter(|_| is_read) {
            self.add(Concern::NotInSpec, at, "is one operand more than vetsh knows a meaning for", Mark::Operand);
        }
        self.reads_working_folder = roles.last() == Some(&Role::Tree)
            && !self.operands.iter().any(|operand| operand.role == Role::Tree && !operand.spilled);
        if self.hidden_flags {
            // A flag such as grep's `-r` or `-e` changes which operands are read, and how deep.
            let modes = command.conditions.iter().filter_map(|condition| condition.operands.as_ref());
            let deepest = deepest_read(modes.flat_map(|operands| &operands.roles));
            for operand in &mut self.operands {
                operand.may_read = deepest_read(operand.may_read.iter().chain(&deepest));
            }
        }
        let flags = self.flags.iter().map(|given| (given.role, given.at, given.value, Mark::Flag(given.id)));
        let operands =
            self.operands.iter().map(|operand| (operand.role, operand.value.at, Some(operand.value), Mark::Operand));
        for (role, at, value, mark) in flags.chain(operands).filter(|(role, ..)| !role.is_plain()) {
            self.extras.extend(extra(role, at, value, mark));
        }
        if roles.iter().any(|role| matches!(role, Role::Resource | Role::ResourceData)) {
            self.read_resources(roles.contains(&Role::ResourceData));
        }
    }

    /// Returns the index of the first argument for which no role is left.
    fn place_operands(&mut self, roles: &[Role], repeats: Option<usize>) -> Option<usize> {
        let mut left = self.operands.iter().filter(|operand| !operand.spilled).count();
        let (mut position, mut shifted) = (0, false);
        let (mut surplus, mut doubt) = (None, None);
        for (index, operand) in self.operands.iter_mut().enumerate() {
            if Some(position) == repeats {
                let is_over = match roles.get(position) {
                    Some(Role::Assignment) => !operand.value.text.contains('='),
                    _ => left < roles.len() - position && position + 1 < roles.len(),
                };
                position += usize::from(is_over);
            }
            let ahead = roles.get(position..).unwrap_or_default();
            operand.role = ahead.first().copied().unwrap_or(Role::Text);
            if ahead.is_empty() {
                surplus.get_or_insert(operand.value.at);
            }
            if matches!(operand.role, Role::Command | Role::Xargs) && !operand.spilled {
                // The inner command's words are its own business.
                continue;
            }
            shifted |= operand.value.arg.is_plural();
            let is_last_repeat = Some(position) == repeats && ahead.len() == 1;
            if shifted && !is_last_repeat {
                let around = roles.get(repeats.unwrap_or(position).min(position)..).unwrap_or_default();
                operand.may_read = deepest_read(around);
                if around.iter().any(|role| !role.is_plain()) {
                    doubt.get_or_insert(operand.value.at);
                }
            }
            if is_last_repeat && (operand.role == Role::Item || operand.role.is_path()) {
                self.list_start.get_or_insert(index);
            }
            if !operand.spilled {
                left -= 1;
                position += usize::from(Some(position) != repeats);
            }
        }
        if let Some(at) = doubt {
            self.doubt(at, "could expand to several words, which changes what each operand means");
        }
        surplus
    }
}

fn deepest_read<'r>(roles: impl IntoIterator<Item = &'r Role>) -> Option<Role> {
    roles
        .into_iter()
        .copied()
        .filter(|role| matches!(role, Role::File | Role::Tree))
        .max_by_key(|role| *role == Role::Tree)
}

fn extra<'x>(role: Role, at: usize, value: Option<Value<'x>>, mark: Mark<'x>) -> Option<Extra<'x>> {
    let (concern, why, at, mark) = match role {
        Role::Writes => (Concern::Writes, "makes it write", at, mark),
        Role::Runs => (Concern::Runs, "makes it run or load other code", at, mark),
        Role::Reveals => (Concern::Reveals, "makes it print credentials", at, mark),
        Role::Connects => (Concern::Connects, "makes it reach a host that the caller names", at, mark),
        Role::Opaque => (Concern::Opaque, "has an effect that cannot be known in advance", at, mark),
        _ if lang::is_language(role) => {
            let value = value?;
            // `jq .items[0].name` is a glob to bash, but all that it can match is its own text without the brackets.
            let twin = (!value.arg.is_literal()).then(|| pattern::only_match(&value.pattern().unwrap_or_default()));
            let is_glob = matches!(value.arg.form, Form::Glob(_));
            if value.arg.is_plural()
                || twin.is_some() && !is_glob && !(role == Role::Printf && matches!(value.arg.form, Form::Status(_)))
            {
                (Concern::Opaque, "is a program whose text is not known in advance", value.at, Mark::Nothing)
            } else {
                let objection = [Some(value.text), twin.as_deref()]
                    .into_iter()
                    .flatten()
                    .find_map(|text| lang::vet(role, text).err())?;
                (objection.adds.into(), objection.why, value.at, mark)
            }
        }
        _ => return None,
    };
    Some(Extra { concern, at, why: why.into(), mark })
}
