//! Whether a rule, the built-in list or `reach` covers a call, and all that its arguments add.

use std::borrow::Cow;
use std::cell::LazyCell;

use super::reach::Route;
use super::{Judge, suggest};
use crate::args::{AddedEffect, GrantedBy, Invocation};
use crate::decision::{Decision, Reason};
use crate::finding::{ASK_A_PERSON, Finding, Origin};
use crate::lists::Allowlist;
use crate::plan::ValueKind;
use crate::quote::shown;
use crate::rules::Grant;
use crate::segment::{AllowedBy, SegmentBuilder};
use crate::spec::{Concern, Effect, Spec};
use crate::syntax::Span;

/// What could cover a call.
#[derive(Clone, Copy)]
pub(super) struct Cover<'c, 'a> {
    pub grant: &'c Grant<'a>,
    pub route: Option<&'c Route<'a>>,
    /// The program is the one that its name is known for.
    pub is_trusted: bool,
}

impl<'a> Judge<'a, '_> {
    /// Adds a finding for each thing that is not covered. Gives what covers the program, and whether a rule would have
    /// to name an argument.
    #[inline]
    pub(super) fn cover(
        &mut self,
        invocation: &Invocation,
        trusted_spec: Option<&'a Spec>,
        cover: Cover<'_, 'a>,
        builder: &mut SegmentBuilder,
    ) -> (Option<AllowedBy<'a>>, bool) {
        let Cover { grant, route, is_trusted } = cover;
        let way_in = route.and_then(|route| route.crossing.as_ref()?.far.way_in);
        let name = LazyCell::new(|| shown(&suggest::command_name(invocation)));
        // `reach` would not help a command that changes things.
        let reachable = route.filter(|route| {
            route.crossing.is_some() || matches!(invocation.effect, Some(Effect::Read | Effect::Network))
        });
        let mut needs_naming = false;
        for added in &invocation.added_effects {
            if !grant.names(added) && (way_in.is_none() || added.granted_by == GrantedBy::Nothing) {
                needs_naming = true;
                let advice = reachable.filter(|_| added.concern == Concern::Host).and_then(Route::advice);
                self.added_effect(added, invocation, &name, advice, builder);
            }
        }

        let is_listed_read = is_trusted && invocation.effect == Some(Effect::Read);
        let is_read = is_listed_read && invocation.added_effects.is_empty();
        let closed_site = self.far.as_ref().filter(|far| far.is_closed);
        let list = self.rulebook.allowlist;
        let by = |rule, source: &'a str| AllowedBy { rule, source: source.into(), is_read };
        let rule = grant.rule.filter(|_| self.rulebook.is_specific_enough(grant, invocation));
        let allowed_by = match (rule, route.and_then(|route| route.crossing.as_ref()?.far.entry.clone()), way_in) {
            (None, Some(entry), _) => Some(by(entry.into(), "`reach`")),
            (Some(rule), ..) | (None, None, Some(rule)) => Some(by(rule.text.as_str().into(), &rule.source)),
            _ if closed_site.is_some() => None,
            _ if self.has_workspace() && is_trusted && self.ends_sandbox(invocation) => {
                Some(by("kill".into(), "`workspace`"))
            }
            _ => match trusted_spec {
                Some(spec) => list.rule(spec.name(), invocation).map(|rule| by(rule, list.title())),
                None if is_listed_read && list == Allowlist::Readonly => {
                    let words: Vec<_> = invocation.args.iter().map(|arg| &*arg.text).collect();
                    Some(by(words.join(" ").into(), list.title()))
                }
                None => None,
            },
        };
        if allowed_by.is_some() {
            return (allowed_by, needs_naming);
        }
        let mut finding = unlisted(invocation, &name, is_listed_read, builder.span);
        match (closed_site, reachable.filter(|_| is_trusted && !is_listed_read)) {
            (Some(far), _) => finding.advice = Some(far.advice.clone().unwrap_or(ASK_A_PERSON.into()).into()),
            (None, Some(route)) => match route.finding(invocation, &name) {
                Some(unreached) => finding = unreached,
                // Only what its arguments add is in the way.
                None if needs_naming => return (None, needs_naming),
                None => {}
            },
            (None, None) if self.far.is_some() && !is_listed_read => {
                finding.advice = Some("only reads run unasked on another site, so have a person approve it".into());
            }
            (None, None) => {}
        }
        builder.add_finding(finding);
        (None, needs_naming)
    }

    /// Objects to something that an argument adds, and that no rule names.
    fn added_effect(
        &mut self,
        added: &AddedEffect,
        invocation: &Invocation,
        name: &str,
        instead: Option<String>,
        builder: &mut SegmentBuilder,
    ) {
        let Some(arg) = invocation.args.get(added.at) else { return };
        let is_read = invocation.effect == Some(Effect::Read);
        let is_grantable = added.granted_by != GrantedBy::Nothing;
        let (decision, reason) = match added.concern {
            Concern::Writes | Concern::Runs if is_read => self.rulebook.on_unsafe_argument(),
            Concern::Writes
            | Concern::Runs
            | Concern::Connects
            | Concern::Host
            | Concern::BeyondReach
            | Concern::NotInSpec => (Decision::Ask, Reason::Unlisted),
            Concern::Reveals | Concern::ProtectedPath => (Decision::Ask, Reason::Credentials),
            Concern::Opaque => (Decision::Ask, Reason::Dynamic),
        };
        // Without the argument it would be another command, so no advice says to leave it out.
        let advice = match (instead.or(added.instead.map(str::to_owned)), &arg.kind) {
            (Some(advice), _) => Cow::Owned(advice),
            _ if decision == Decision::Deny => "a person must run it, unless an allow rule names that argument".into(),
            (_, ValueKind::Glob(_)) if !is_grantable => {
                "write the names out, or quote it if it is not meant as a glob".into()
            }
            (_, ValueKind::Input) => "list the names first, and then write them out".into(),
            _ => ASK_A_PERSON.into(),
        };
        // Only bash's own builtins do what such an argument asks.
        if added.concern != Concern::Reveals && is_planned_builtin(invocation) {
            self.is_planned = false;
        }
        let text = match added.at {
            0 => format!("{name} here {}", added.why),
            _ if arg.kind == ValueKind::Input => format!("an argument from standard input {}", added.why),
            _ => format!("in {name}, {} {}", shown(&arg.text), added.why),
        };
        let origin = if self.is_for_template { origin(added, is_read) } else { Origin::Shape };
        let finding = Finding::new(decision, reason, arg.span, text).with_advice(advice).with_argument(added.at);
        let is_grave = matches!(added.concern, Concern::Writes | Concern::Runs);
        builder.add_finding(Finding { is_grantable, is_grave, origin, ..finding });
    }
}

/// What an added effect depends on, if a model's value could bring it about.
fn origin(added: &AddedEffect, is_read: bool) -> Origin {
    let name = match added.granted_by {
        GrantedBy::Flag(id) => id,
        GrantedBy::Condition(why) => why,
        GrantedBy::Operand | GrantedBy::Nothing => "",
    };
    match (added.concern, added.decided_by) {
        (Concern::Reveals | Concern::ProtectedPath | Concern::Connects | Concern::NotInSpec, _) => Origin::Shape,
        (Concern::Host | Concern::BeyondReach, _) => Origin::Shape,
        (_, Some(value)) if value.arg.is_literal() => Origin::Text(format!("{name}={}", value.text)),
        (_, Some(_)) => Origin::UnknownCode,
        // A program that writes anyway is trusted with the flags that say how.
        (Concern::Writes, None) if !is_read => Origin::Shape,
        (Concern::Opaque, None) if added.granted_by == GrantedBy::Nothing => Origin::Shape,
        (Concern::Writes | Concern::Runs | Concern::Opaque, None) => Origin::Text(name.to_owned()),
    }
}

fn is_planned_builtin(invocation: &Invocation) -> bool {
    let name = invocation.args.first().map_or("", |program| &program.text);
    matches!(name, "cd" | "pwd" | "printf" | "test" | "[" | "type" | "command" | "exit")
}

fn unlisted(invocation: &Invocation, name: &str, is_in_readonly: bool, span: Span) -> Finding {
    let effect = invocation.effect;
    let (reason, what) = match effect {
        Some(Effect::Credentials) => (Reason::Credentials, "prints credentials, and no allow rule names it"),
        Some(Effect::Write) => (Reason::Unlisted, "changes things, and no allow rule covers it"),
        Some(Effect::Run) => (Reason::Unlisted, "runs other code, and no allow rule covers it"),
        Some(Effect::Network) => {
            (Reason::Unlisted, "reaches a host that the caller names, and no allow rule covers it")
        }
        None if invocation.unknown_subcommand => {
            (Reason::Unlisted, "is a subcommand that vetsh does not know, and no allow rule names it")
        }
        Some(Effect::Read) | None => (Reason::Unlisted, "is not covered by any allow rule"),
    };
    let advice = if is_in_readonly {
        "it only reads, so it is in the longer list that `builtin_allowlist: readonly` in the policy, or holmes's \
         `--allowlist readonly`, turns on"
    } else {
        "use an allowed command instead, or have a person approve this one"
    };
    let finding =
        Finding::new(Decision::Ask, reason, span, [name, " ", what].concat()).with_advice(advice).with_argument(0);
    let is_grave = matches!(effect, Some(Effect::Write | Effect::Run));
    Finding { is_grantable: true, is_grave, origin: Origin::Program, ..finding }
}
