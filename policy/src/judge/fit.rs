//! Whether one call belongs in the workspace's sandbox, by what it means.

use std::path::Path;

use super::Judge;
use super::reach::Route;
use crate::args::{AddedEffect, GrantedBy, Invocation, Operand};
use crate::decision::{Decision, Reason};
use crate::finding::{ASK_A_PERSON, Finding, Remedy};
use crate::plan::{Arg, Assignment, ValueKind};
use crate::quote::shown;
use crate::rules::{RuleSource, Site};
use crate::segment::{Fit, SegmentBuilder};
use crate::spec::{Concern, Effect, Role};
use crate::syntax::reserved::is_builtin;

/// The subcommands whose stage may write the repository. A spec cannot add to them.
const GIT_WRITERS: [&str; 17] = [
    "add",
    "branch",
    "checkout",
    "cherry-pick",
    "commit",
    "config",
    "merge",
    "mv",
    "notes",
    "rebase",
    "reset",
    "restore",
    "revert",
    "rm",
    "stash",
    "switch",
    "tag",
];

/// One call, as far as it has been judged.
pub(super) struct Judged<'j, 'x> {
    pub invocation: &'j Invocation<'x>,
    pub env: &'j [Assignment<'j>],
    pub site: Site<'j>,
    pub route: Option<&'j Route<'x>>,
    /// The allow rule that covers it.
    pub rule: Option<&'j RuleSource>,
}

impl Judge<'_, '_> {
    /// Also adds the findings that only a workspace gives rise to.
    pub(super) fn fit(&self, call: &Judged, builder: &mut SegmentBuilder) -> Fit {
        let invocation = call.invocation;
        let Some(program) = invocation.args.first() else { return Fit::Plain };
        let object = |builder: &mut SegmentBuilder, remedy, why: &str| {
            let text = format!("{} {why}", shown(&program.text));
            let finding = Finding::new(Decision::Ask, Reason::Unlisted, builder.span, text).with_advice(ASK_A_PERSON);
            builder.add_first(Finding { remedy, is_grave: true, ..finding.with_argument(0) });
        };
        if self.far.is_some() {
            return Fit::Outside;
        }
        let is_let_out = call.rule.is_some_and(|rule| rule.is_outside);
        let is_planted = self.is_planted(&program.text, call.site);
        // A rule for `make` is not about a `make` that a contained stage has put first on PATH.
        if is_planted && !(is_let_out && program.text.contains('/')) {
            object(builder, Remedy::Contain, "is a program in the workspace");
            return Fit::Code;
        }
        if is_let_out {
            return Fit::LetOut;
        }
        let fit = self.fit_by_spec(call);
        if self.runs_code_unfenced(call, fit) {
            let why = "can run the workspace's code and cannot be contained, so its rule needs `outside: true`";
            object(builder, Remedy::Person, why);
        } else if let Some(why) = self.git_objection(call, fit) {
            object(builder, Remedy::Person, &why);
            return Fit::Outside;
        } else if fit == Fit::Code && call.rule.is_some() {
            object(builder, Remedy::Contain, "is allowed by a rule, but can run the workspace's code");
        }
        if matches!(fit, Fit::Writer | Fit::Code | Fit::Git)
            && let Some(why) = self.first_unwritable(call, fit)
        {
            if builder.has_findings() {
                object(builder, Remedy::Person, &why);
            }
            return if fit == Fit::Code { Fit::LetOut } else { Fit::Outside };
        }
        self.excuse_readable(call, builder);
        fit
    }

    fn fit_by_spec(&self, Judged { invocation, env, route, .. }: &Judged) -> Fit {
        let (Some(spec), Some(command)) = (invocation.spec, invocation.command) else {
            return if invocation.effect == Some(Effect::Read) { Fit::Plain } else { Fit::Code };
        };
        let adds = |concern| invocation.added_effects.iter().any(|added| added.concern == concern);
        let needs = command.needs;
        let is_read = invocation.effect == Some(Effect::Read);
        if invocation.effect == Some(Effect::Credentials) {
            return Fit::Outside;
        }
        if let Some(route) = route.filter(|_| !is_read || !invocation.added_effects.is_empty()) {
            let is_reached = self.rulebook.workspace.as_ref().is_some_and(|workspace| route.is_within(workspace));
            return if invocation.is_local && is_reached && !adds(Concern::Connects) {
                Fit::Writer
            } else {
                Fit::Outside
            };
        }
        if is_read && !adds(Concern::Writes) {
            let logs_in = needs.network && route.is_none() && !invocation.is_local;
            // Some open a socket only to look up a user's name, and their specs say `local`.
            let asks_daemon = needs.local && !needs.processes && !needs.network && !invocation.is_local;
            // With one more operand, a program that shows a setting often changes it.
            let is_surplus = |it: &AddedEffect| it.concern == Concern::NotInSpec && it.granted_by == GrantedBy::Operand;
            let may_do_more = adds(Concern::Connects) || invocation.added_effects.iter().any(is_surplus);
            return if may_do_more || logs_in || asks_daemon || needs.devices || needs.namespaces || needs.unconfined {
                Fit::Outside
            } else if needs.network || needs.processes {
                Fit::Client
            } else if adds(Concern::Runs) {
                Fit::Code
            } else {
                Fit::Plain
            };
        }
        if spec.name() == "kill" && self.ends_own_job(invocation) {
            return Fit::Writer;
        }
        if !invocation.is_local {
            return Fit::Outside;
        }
        let subcommand = invocation.path.first().filter(|_| spec.name() == "git" && !is_read);
        if subcommand.is_some_and(|name| GIT_WRITERS.contains(name)) {
            // Nothing but git may run in its stage.
            let is_known = invocation.added_effects.iter().all(|added| added.concern == Concern::Writes)
                && invocation.args.iter().all(|arg| arg.is_literal() || matches!(arg.kind, ValueKind::Glob(_)))
                && !invocation
                    .flags
                    .iter()
                    .any(|flag| flag.takes.is_none() || flag.id.starts_with("--git-dir") || flag.role == Role::Tree)
                && env.iter().all(is_harmless_to_git)
                && (subcommand != Some(&"config") || sets_identity(invocation));
            return if is_known && invocation.effect == Some(Effect::Write) { Fit::Git } else { Fit::Outside };
        }
        let only_writes = matches!(invocation.effect, Some(Effect::Read | Effect::Write)) && !adds(Concern::Runs);
        if only_writes { Fit::Writer } else { Fit::Code }
    }

    /// As in `make serve & PID=$!; …; kill $PID`.
    fn ends_own_job(&self, kill: &Invocation) -> bool {
        let assigned = self.job_variables.get_or_init(|| {
            let before_name = |c: char| !c.is_ascii_alphanumeric() && c != '_';
            self.source.rsplit("=$!").skip(1).filter_map(|before| before.rsplit(before_name).next()).collect()
        });
        let is_job = |operand: &Operand| {
            let name = operand.value.text.trim_matches('"').strip_prefix('$').map(|it| it.trim_matches(['{', '}']));
            operand.value.arg.kind == ValueKind::Unknown
                && name.is_some_and(|name| name == "!" || assigned.contains(name))
        };
        (1..=8).contains(&kill.operands.len()) && kill.operands.iter().all(is_job)
    }

    /// Whether it is the `kill` that ends what an earlier command has left running in the sandbox.
    pub(super) fn ends_sandbox(&self, invocation: &Invocation) -> bool {
        let [program, process] = invocation.args else { return false };
        program.text == "kill"
            && process.is_literal()
            && self.context.files.is_some_and(|it| it.is_sandbox(&process.text))
    }

    /// As `npm publish` and `docker compose up` do, whose files a contained stage can edit.
    fn runs_code_unfenced(&self, Judged { invocation, rule, route, .. }: &Judged, fit: Fit) -> bool {
        fit == Fit::Outside && rule.is_some() && route.is_none() && invocation.effect == Some(Effect::Run)
    }

    fn git_objection(&self, Judged { invocation, site, rule, .. }: &Judged, fit: Fit) -> Option<String> {
        let is_allowed_writer = rule.is_some() && invocation.effect == Some(Effect::Write) && invocation.is_git();
        if fit != Fit::Git && !is_allowed_writer {
            return None;
        }
        let Some(folder) = site.folders.first() else { return Some("runs in a repository that is not known".into()) };
        let operands: Vec<_> = invocation.operands.iter().map(|operand| operand.value.text).collect();
        self.context.files?.git_objection(Path::new(folder), &invocation.path, &operands)
    }

    /// Whether the program is a file that a contained stage could have written.
    fn is_planted(&self, name: &str, site: Site) -> bool {
        let (Some(files), Some(folder)) = (self.context.files, site.folders.first()) else { return false };
        (self.is_launched || !is_builtin(name)) && files.is_planted(name, Path::new(folder), self.writable())
    }

    /// A file under `workspace.read` is no secret from a contained stage.
    fn excuse_readable(&self, Judged { invocation, site, .. }: &Judged, builder: &mut SegmentBuilder) {
        for finding in builder.findings_mut().filter(|finding| finding.reason == Reason::Credentials) {
            let is_about_it = |added: &&AddedEffect| Some(added.at) == finding.argument;
            let mut causes = invocation.added_effects.iter().filter(is_about_it).peekable();
            if causes.peek().is_none() || causes.any(|added| added.concern != Concern::ProtectedPath) {
                continue;
            }
            let value = invocation.values().map(|(value, ..)| value).find(|value| Some(value.at) == finding.argument);
            let (Some(value), Some(folder)) = (value, site.folders.first()) else { continue };
            let path = self.real_path(folder, value.text);
            if self.readable().iter().any(|entry| path.starts_with(entry)) {
                finding.remedy = Remedy::Contain;
            }
        }
    }
}

/// Any other key may name a program.
fn sets_identity(config: &Invocation) -> bool {
    let is_identity = |key: &Operand| matches!(key.value.text, "user.name" | "user.email");
    matches!(&config.operands[..], [key, _] if is_identity(key))
        && config.args.iter().all(Arg::is_literal)
        && config.flags.iter().all(|flag| flag.id == "--local" || flag.role == Role::Chdir)
}

fn is_harmless_to_git(Assignment { name, value }: &Assignment) -> bool {
    let is_editor = matches!(name.as_str(), "GIT_EDITOR" | "GIT_SEQUENCE_EDITOR" | "EDITOR");
    name.starts_with("GIT_AUTHOR_")
        || name.starts_with("GIT_COMMITTER_")
        || matches!(name.as_str(), "TZ" | "LC_ALL" | "LANG")
        || is_editor && matches!(&*value.text, "true" | ":")
}
