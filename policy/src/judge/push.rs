//! The branches that a `git push` would write, by its refspecs and the repository's settings.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::landing::{IS_OPEN, Landing};
use crate::facts::{Basis, Fact, Lookup, Value};
use crate::plan::Arg;
use crate::rulebook::Rulebook;
use crate::spec::{Concern, Role, RoleKind};

const IS_MAPPED: &str = "the repository's settings may send it to another branch";

impl<'l> Landing<'l, '_> {
    pub fn is_push(&self) -> bool {
        let roles = self.invocation.command.and_then(|command| command.operands.as_ref());
        roles.is_some_and(|operands| operands.roles.contains(&Role::Refspec))
    }

    /// The remote that a push names, or else the one that git would choose.
    fn remote(&self) -> Option<Cow<'l, str>> {
        match self.invocation.operands.iter().find(|operand| operand.role != Role::Refspec) {
            Some(remote) => remote.value.arg.is_literal().then_some(remote.value.text.into()),
            None => self.look_up(Lookup::PushRemote(self.folder().ok()?.to_owned())),
        }
    }

    pub fn pushed_branches(&self) -> Result<Value<'l>, &'static str> {
        const OPEN_FLAGS: [&str; 7] =
            ["--branches", "--all", "--mirror", "--prune", "--repo", "--namespace", "--config-env"];
        let invocation = self.invocation;
        let has_odd_flag = invocation
            .flags
            .iter()
            .any(|given| given.takes.is_none() || given.role.kind() == RoleKind::Adds(Concern::Runs));
        let sets_option = invocation.added_effects.iter().any(|added| added.concern == Concern::Runs);
        if invocation.hidden_flags || has_odd_flag || sets_option || OPEN_FLAGS.iter().any(|id| invocation.may_have(id))
        {
            return Err(IS_OPEN);
        }
        let pushed = |source: Option<&str>| {
            let folder = self.folder()?;
            let lookup = || Some(Lookup::Pushed(folder.into(), self.remote()?.into_owned(), source.map(str::to_owned)));
            Ok(self.branch_in(folder, lookup))
        };
        if invocation.implies_refs {
            return match invocation.may_have("--tags") {
                true if invocation.may_have("--no-tags") => Err(IS_OPEN),
                true => Ok(Value::Absent),
                false => pushed(None),
            };
        }
        let (mut branches, mut basis) = (SmallVec::new(), Basis::Command);
        for refspec in invocation.operands.iter().filter(|operand| operand.role == Role::Refspec) {
            let text = refspec.value.text.trim_start_matches('+');
            let written = text.rsplit(':').next().unwrap_or_default();
            if !refspec.value.arg.is_literal() || text.contains('*') || written.is_empty() || text.ends_with(":HEAD") {
                return Err(IS_OPEN);
            }
            let name = written.strip_prefix("refs/heads/").or(written.strip_prefix("heads/")).unwrap_or(written);
            if matches!(text, "HEAD" | "@") {
                match pushed(Some("HEAD"))? {
                    Value::Known(names, of_head) => {
                        (branches, basis) = (branches.into_iter().chain(names).collect(), of_head)
                    }
                    other => return Ok(other),
                }
            } else if text.contains(':') || invocation.may_have("--delete") || self.site.context.files.is_none() {
                branches.push(name.into());
            } else {
                // The repository's settings can send a local branch to another name.
                let folder = self.folder()?;
                let follows_upstream = || self.look_up(Lookup::PushesToUpstream(folder.into())).is_some();
                if self.trail.has_set_git || self.trail.is_disturbed && follows_upstream() {
                    return Err(IS_MAPPED);
                }
                let lookup = Lookup::Pushed(folder.into(), self.remote().ok_or(IS_OPEN)?.into(), Some(name.into()));
                branches.push(self.look_up(lookup).ok_or(IS_MAPPED)?);
            }
        }
        Ok(Value::Known(branches, basis))
    }

    /// A push that leaves its branch or its remote to the repository, with both written out.
    pub fn spelled_out_push(&self, rulebook: &Rulebook) -> Option<Vec<Arg<'l>>> {
        let invocation = self.invocation;
        if !self.is_push() || self.far.is_some() || !self.can_pin || !rulebook.rules.restricts(invocation.spec?.name())
        {
            return None;
        }
        let branches = match self.value(Fact::Branch) {
            Value::Known(branches, _) => branches,
            // To a rule, `HEAD` may be any branch.
            Value::Unknown(IS_MAPPED) => invocation.operands.iter().map(|_| "HEAD".into()).collect(),
            Value::Unknown(_) | Value::Absent => return None,
        };
        let (span, mut args) = (invocation.args.first()?.span, invocation.args.to_vec());
        if invocation.implies_refs {
            if invocation.operands.is_empty() {
                args.push(Arg::literal(self.remote()?, span));
            }
            args.extend(branches.into_iter().map(|branch| Arg::literal(branch, span)));
        } else {
            let refspecs = invocation.operands.iter().filter(|operand| operand.role == Role::Refspec);
            for (refspec, branch) in refspecs.map(|operand| operand.value).zip(branches) {
                if !refspec.text.contains(':') && refspec.text.trim_start_matches('+') != branch {
                    *args.get_mut(refspec.at)? = Arg::literal(format!("{}:{branch}", refspec.text), refspec.arg.span);
                }
            }
        }
        self.note_tested(Fact::Branch);
        Some(args)
    }
}
