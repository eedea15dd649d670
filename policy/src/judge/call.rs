//! The verdict on one argument vector.

use std::path::Path;

use super::findings::{Draft, shown};
use super::{Folders, Judge, paths, suggest};
use crate::limits::{Limit, MAX_DEPTH};
use crate::path;
use crate::plan::{Arg, Assignment, Form};
use crate::read::{Concern, Extra, Invocation, Mark};
use crate::rules::{Grant, Place, Restriction};
use crate::spec::{Effect, Role};
use crate::syntax::Span;
use crate::verdict::{Decision, Reason};

pub(crate) const PRIVILEGED: [&str; 10] =
    ["sudo", "su", "doas", "pkexec", "runuser", "run0", "sudoedit", "sudo-rs", "su-rs", "sudo.ws"];

pub(crate) fn is_privileged(name: &str) -> bool {
    PRIVILEGED.iter().any(|privileged| name.eq_ignore_ascii_case(privileged))
}

/// Builtins that change how the shell reads later commands, or that evaluate their arguments as code.
pub fn changes_the_shell(name: &str) -> bool {
    matches!(
        name,
        "." | "alias"
            | "bg"
            | "bind"
            | "break"
            | "builtin"
            | "caller"
            | "compgen"
            | "complete"
            | "compopt"
            | "continue"
            | "declare"
            | "dirs"
            | "disown"
            | "enable"
            | "eval"
            | "exec"
            | "export"
            | "fc"
            | "fg"
            | "getopts"
            | "hash"
            | "help"
            | "history"
            | "jobs"
            | "let"
            | "local"
            | "logout"
            | "mapfile"
            | "popd"
            | "pushd"
            | "read"
            | "readarray"
            | "readonly"
            | "return"
            | "set"
            | "shift"
            | "shopt"
            | "source"
            | "suspend"
            | "times"
            | "trap"
            | "typeset"
            | "ulimit"
            | "umask"
            | "unalias"
            | "unset"
            | "wait"
    )
}

impl<'a> Judge<'a, '_> {
    /// Adds a segment for the call, and one for each command that it launches.
    pub(super) fn call(
        &mut self,
        env: &[Assignment],
        args: &[Arg<'a>],
        folders: &Folders,
        mut draft: Draft<'a>,
    ) -> Result<(), Limit> {
        let Some(program) = args.first() else { return Ok(()) };
        if self.depth > MAX_DEPTH {
            return Err(Limit::Depth);
        }
        let name = path::base_name(&program.text);
        let spec = self.policy.specs.get(name);
        self.program(program, name, folders, &mut draft);
        env.iter().for_each(|variable| self.program_variable(&variable.name, &variable.value, spec, &mut draft));
        args.iter().for_each(|arg| self.known_value(arg, &mut draft));

        let mut invocation = Invocation::new(spec, args);
        invocation.read();
        let moves = invocation.flags.iter().filter(|given| given.role == Role::Chdir).filter_map(|given| given.value);
        let folders =
            moves.fold(folders.clone(), |folders, to| folders.moved(to.text, to.arg.is_literal(), self.context));
        let list = folders.list(self.context);
        if folders != Folders::Start {
            self.budget
                .spend(0, list.iter().map(|folder| folder.len() / 8).sum::<usize>().saturating_mul(args.len()))?;
        }
        let place = Place { context: self.context, folders: &list };
        if let Some(restriction) = self.policy.rules.restriction(&invocation, place)? {
            restrict(restriction, &mut draft);
        }
        let grant = self.policy.rules.grant(&invocation, place)?;
        let is_bare = name.len() == program.text.len();
        // Where no shell looks the name up, a builtin's name stands for some program that we know nothing about.
        let is_stranger = matches!(name, "command" | "type" | ":") && (!is_bare || self.is_launched);
        let listed = spec.filter(|_| !is_stranger && (is_bare || path::is_system_program(&program.text)));
        let list_rule = listed.and_then(|spec| self.policy.settings.allowlist.rule(spec.name(), &invocation));
        // Printing credentials is never the side effect of a rule for a whole program.
        let rule = grant.rule.filter(|_| grant.names_subcommand || invocation.effect != Some(Effect::Credentials));
        paths::add_protected(&mut invocation, &self.policy.protected, place);
        let mut needs_naming = false;
        for extra in invocation.extras.iter().filter(|extra| !grant.names(extra)) {
            needs_naming = true;
            self.extra(extra, &invocation, &mut draft);
        }
        match (rule, list_rule) {
            (None, None) => unlisted(&invocation, &mut draft),
            _ if draft.is_refused() => {}
            (Some(rule), _) => {
                (draft.segment.rule, draft.segment.source) =
                    (Some(rule.text.as_str().into()), Some((*rule.source).into()))
            }
            (None, rule) => {
                (draft.segment.rule, draft.segment.source) = (rule, Some(self.policy.settings.allowlist.title().into()))
            }
        }
        if let Some(problem) = draft.segment.problem.as_mut().filter(|_| !draft.is_beyond_rules) {
            problem.suggestion =
                suggest::rule(&invocation, needs_naming).filter(|_| draft.segment.decision == Decision::Ask);
        }
        if let Some(profile) = &mut self.profile {
            profile.add(&invocation, listed, &list);
        }
        self.segments.push(draft.finish(args.iter().map(|arg| arg.text.clone()).collect()));
        self.launched(args, &invocation, &grant, &folders)
    }

    /// Objects to the program itself, whatever its arguments.
    fn program(&mut self, program: &Arg, name: &str, folders: &Folders, draft: &mut Draft<'a>) {
        let is_link_to_privileged = || {
            let folder = folders.list(self.context).first().copied()?;
            let real = self.context.files?.program(&program.text, Path::new(folder))?;
            is_privileged(real.file_name()?.to_str()?).then_some(())
        };
        if is_privileged(name) || self.context.files.is_some() && is_link_to_privileged().is_some() {
            privileged(&program.text, program.span, draft);
        } else if !program.is_literal() && program.form != Form::Unknown {
            let text = || format!("{} could turn into any program", shown(&program.text));
            draft.object(Decision::Ask, Reason::Dynamic, program.span, "write the program's name out", text);
        } else if changes_the_shell(&program.text) || self.is_launched && matches!(name, "cd" | "exit") {
            self.is_planned = false;
            let text = || format!("{} changes the shell itself, so what runs after it cannot be known", shown(name));
            draft.object(Decision::Ask, Reason::Dynamic, program.span, "leave it out", text);
        }
    }

    fn extra(&mut self, extra: &Extra, invocation: &Invocation, draft: &mut Draft<'a>) {
        let Some(arg) = invocation.args.get(extra.at) else { return };
        let is_read = invocation.effect == Some(Effect::Read);
        let (decision, reason, advice) = match extra.concern {
            Concern::Writes | Concern::Runs if is_read => {
                let (decision, reason) = self.policy.settings.on_unsafe_argument();
                (decision, reason, "leave that argument out")
            }
            Concern::Reveals | Concern::ProtectedPath => {
                (Decision::Ask, Reason::Credentials, "ask for names or metadata only, or narrow the request")
            }
            Concern::Opaque if extra.mark == Mark::Nothing => (
                Decision::Ask,
                Reason::Dynamic,
                "name the files, start the glob with `./`, or quote it if it is not one",
            ),
            Concern::Opaque => (Decision::Ask, Reason::Dynamic, "leave that argument out, or use a simpler form"),
            _ => (Decision::Ask, Reason::Unlisted, "leave that argument out"),
        };
        // Only bash's own builtins do what such an argument asks.
        self.is_planned &= !(extra.concern != Concern::Reveals && is_builtin(invocation));
        draft.is_beyond_rules |= extra.mark == Mark::Nothing;
        draft.object_unless_named(decision, reason, arg.span, advice, || match extra.at {
            0 => format!("{} here {}", shown(&suggest::command_name(invocation)), extra.why),
            _ if arg.form == Form::Input => format!("an argument from standard input {}", extra.why),
            _ => format!("in {}, {} {}", shown(&suggest::command_name(invocation)), shown(&arg.text), extra.why),
        });
    }
}

fn is_builtin(invocation: &Invocation) -> bool {
    let name = invocation.args.first().map_or("", |program| &program.text);
    matches!(name, "cd" | "pwd" | "printf" | "test" | "[" | "type" | "command" | "exit")
}

pub(super) fn privileged(name: &str, span: Span, draft: &mut Draft) {
    let text = || format!("{} raises privileges, which is never allowed", shown(name));
    draft.object(Decision::Deny, Reason::Privilege, span, "run the command without it", text);
}

pub(super) fn restrict<'a>(Restriction { rule, is_certain }: Restriction<'a>, draft: &mut Draft<'a>) {
    let (decision, reason, verb, advice) = match (rule.decision, is_certain) {
        (Decision::Deny, true) => {
            (Decision::Deny, Reason::DenyRule, "is denied by", "do not try another spelling of it")
        }
        (_, true) => (Decision::Ask, Reason::AskRule, "needs approval under", ""),
        (_, false) => (
            Decision::Ask,
            Reason::Dynamic,
            "may match this command, and is restricted by",
            "spell out the operands, with flags last",
        ),
    };
    let text = || {
        let reason = rule.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        format!("{} {verb} {}{reason}", shown(&rule.text), rule.source)
    };
    draft.is_beyond_rules = true;
    let advice = if rule.reason.is_some() && is_certain { "" } else { advice };
    if draft.object_unless_named(decision, reason, draft.segment.span, advice, text) {
        (draft.segment.rule, draft.segment.source) = (Some(rule.text.as_str().into()), Some((*rule.source).into()));
    }
}

fn unlisted(invocation: &Invocation, draft: &mut Draft) {
    let (reason, what) = match invocation.effect {
        Some(Effect::Credentials) => (Reason::Credentials, "prints credentials, and no allow rule names it"),
        Some(Effect::Write) => (Reason::Unlisted, "changes things, and no allow rule covers it"),
        Some(Effect::Run) => (Reason::Unlisted, "runs other code, and no allow rule covers it"),
        Some(Effect::Network) => {
            (Reason::Unlisted, "reaches a host that the caller names, and no allow rule covers it")
        }
        Some(Effect::Read) | None => (Reason::Unlisted, "is not covered by any allow rule"),
    };
    draft.segment.is_unlisted = true;
    let advice = "use an allowed command instead, or have a person approve this one";
    let text = || format!("{} {what}", shown(&suggest::command_name(invocation)));
    draft.object_unless_named(Decision::Ask, reason, draft.segment.span, advice, text);
}

impl Grant<'_> {
    pub(super) fn names_flag(&self, id: &str) -> bool {
        self.names(&Extra { concern: Concern::Runs, at: 0, why: "".into(), mark: Mark::Flag(id) })
    }
}
