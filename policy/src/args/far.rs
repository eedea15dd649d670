//! The part of a command that runs on another site, as after `ssh HOST` or `kubectl exec POD --`.

use super::Invocation;
use crate::plan::Arg;
use crate::quote::quote;
use crate::spec::{Effect, Role, RoleKind};

#[derive(Clone, Copy)]
pub(crate) struct FarPart<'x> {
    /// The arguments that say where to go, without a final `--`.
    pub way: &'x [Arg<'x>],
    /// The host, pod or container as it is written.
    pub target: &'x str,
    /// The index of the first of `words`.
    pub start: usize,
    /// What is to run there. With none, a shell starts.
    pub words: &'x [Arg<'x>],
    /// The words are joined with spaces, and a shell reads the result.
    pub is_script: bool,
}

impl FarPart<'_> {
    /// What is to run, as a shell would need it written.
    pub fn text(&self) -> String {
        let words = self.words.iter().map(|word| if self.is_script { word.text.clone() } else { quote(&word.text) });
        words.collect::<Vec<_>>().join(" ")
    }
}

impl<'x> Invocation<'x> {
    pub fn far_part(&self) -> Option<FarPart<'x>> {
        let role = self.command?.far.filter(|_| self.effect != Some(Effect::Read))?;
        let first = self.operands.iter().find(|operand| operand.role == role && !operand.spilled);
        let start = first.map_or(self.args.len(), |operand| operand.value.at);
        let (before, words) = self.args.split_at_checked(start)?;
        let way = before.get(..self.dashes.filter(|at| at + 1 == start).unwrap_or(start))?;
        let target = self.operands.first().filter(|operand| operand.role.kind() != RoleKind::Far);
        let target = target.map_or("", |operand| operand.value.text);
        Some(FarPart { way, target, start, words, is_script: role == Role::FarScript })
    }

    /// Where flags may follow operands, only `--` says for certain where the far command starts.
    pub(super) fn check_far_part(&mut self) {
        let Some(far) = self.far_part().filter(|far| !far.words.is_empty()) else { return };
        let has_ordered_flags = self.command.is_some_and(|command| command.syntax.ordered);
        if !has_ordered_flags && self.dashes.is_none_or(|at| at + 1 != far.start) {
            let why = "may not be the start of the command that runs there";
            let added =
                super::AddedEffect::new(crate::spec::Concern::Opaque, far.start, why, super::GrantedBy::Nothing);
            self.added_effects.push(added.instead("put `--` between the pod and the command"));
        }
    }
}
