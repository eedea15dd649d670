//! Gives each operand its role, and turns roles into the effects that they add.

use super::{AddedEffect, GrantedBy, Invocation, Value};
use crate::plan::ValueKind;
use crate::spec::{Command, Concern, Effect, Language, Operands, Role, RoleKind};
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
            self.add(Concern::NotInSpec, at, "is one operand more than vetsh knows a meaning for", GrantedBy::Operand);
        }
        self.reads_working_folder = roles.last() == Some(&Role::Tree)
            && !self.operands.iter().any(|operand| operand.role == Role::Tree && !operand.spilled);
        if roles.last() == Some(&Role::Refspec) {
            self.implies_refs = !self.operands.iter().any(|operand| operand.role == Role::Refspec);
        }
        if self.hidden_flags {
            // A flag such as grep's `-r` or `-e` changes which operands are read, and how deep.
            let modes = command.conditions.iter().filter_map(|condition| condition.operands.as_ref());
            let deepest = deepest_read(modes.flat_map(|operands| &operands.roles));
            for operand in &mut self.operands {
                operand.may_read = deepest_read(operand.may_read.iter().chain(&deepest));
            }
        }
        let flags = self.flags.iter().map(|given| (given.role, given.at, given.value, GrantedBy::Flag(given.id)));
        let operands = self
            .operands
            .iter()
            .map(|operand| (operand.role, operand.value.at, Some(operand.value), GrantedBy::Operand));
        let is_graphql =
            || self.operands.iter().any(|it| it.value.text.contains("graphql") || !it.value.arg.is_literal());
        for (role, at, value, granted_by) in flags.chain(operands).filter(|(role, ..)| !role.is_harmless()) {
            match role {
                // For a client that is meant to reach a host, naming one adds nothing.
                Role::Host | Role::Url | Role::Database if self.effect == Some(Effect::Network) => {}
                Role::ApiField if !is_graphql() => {}
                _ => self.added_effects.extend(added_effect(role, at, value, granted_by)),
            }
        }
        if let Some(query) = command.input.query() {
            self.read_queries(query);
        }
        if roles.iter().any(|role| role.is_resource()) {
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
            if matches!(operand.role.kind(), RoleKind::Command | RoleKind::Far) && !operand.spilled {
                // The inner command's words are its own business.
                continue;
            }
            shifted |= operand.value.arg.is_plural();
            let is_last_repeat = Some(position) == repeats && ahead.len() == 1;
            if shifted && !is_last_repeat {
                let around = roles.get(repeats.unwrap_or(position).min(position)..).unwrap_or_default();
                operand.may_read = deepest_read(around);
                if around.iter().any(|role| !role.is_harmless()) {
                    doubt.get_or_insert(operand.value.at);
                }
            }
            if is_last_repeat
                && (matches!(operand.role, Role::Item | Role::Unit | Role::Refspec)
                    || operand.role.kind() == RoleKind::Destination
                    || operand.role.is_path())
            {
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
        .filter(|role| role.kind() == RoleKind::Reads && role.is_path())
        .max_by_key(|role| *role == Role::Tree)
}

fn added_effect<'x>(
    role: Role,
    at: usize,
    value: Option<Value<'x>>,
    granted_by: GrantedBy<'x>,
) -> Option<AddedEffect<'x>> {
    let concern = match role.kind() {
        RoleKind::Plain | RoleKind::Reads | RoleKind::Structure | RoleKind::Resource => return None,
        RoleKind::Command | RoleKind::Script | RoleKind::Far | RoleKind::Query => return None,
        RoleKind::Destination if matches!(role, Role::Host | Role::Url | Role::Database | Role::Jump) => Concern::Host,
        RoleKind::Destination => return None,
        RoleKind::Language(language) => return effect_of_program(language, value?, granted_by),
        RoleKind::Adds(concern) => concern,
    };
    let (why, decided_by) = match concern {
        Concern::Writes => ("makes it write", None),
        Concern::Runs => ("makes it run or load other code", value),
        Concern::Reveals | Concern::ProtectedPath => ("makes it print credentials", None),
        Concern::Connects | Concern::Host => ("makes it reach a host that the caller names", None),
        Concern::BeyondReach => ("is more than the plain read that `reach` covers", None),
        Concern::Opaque | Concern::NotInSpec => ("has an effect that cannot be known in advance", value),
    };
    Some(AddedEffect { decided_by, ..AddedEffect::new(concern, at, why, granted_by) })
}

/// What a sed, awk or jq program does beyond filtering its input.
fn effect_of_program<'x>(language: Language, value: Value<'x>, granted_by: GrantedBy<'x>) -> Option<AddedEffect<'x>> {
    let is_readable = match value.arg.kind {
        ValueKind::Literal | ValueKind::Bytes(_) => true,
        ValueKind::Glob(_) => !value.arg.is_plural(),
        ValueKind::Status(_) => language == Language::Printf,
        ValueKind::Found { .. } | ValueKind::Input | ValueKind::Unknown => false,
    };
    let added = if is_readable {
        // `jq .items[0].name` is a glob to bash, but all that it can match is its own text without the brackets.
        let twin = value.pattern().map(|glob| pattern::only_match(&glob));
        let mut texts = [Some(value.text), twin.as_deref()].into_iter().flatten();
        let objection = texts.find_map(|text| lang::vet(language, text).err())?;
        AddedEffect::new(objection.adds, value.at, objection.why, granted_by)
    } else {
        AddedEffect::new(
            Concern::Opaque,
            value.at,
            "is a program whose text is not known in advance",
            GrantedBy::Nothing,
        )
    };
    Some(AddedEffect { decided_by: Some(value), ..added })
}
