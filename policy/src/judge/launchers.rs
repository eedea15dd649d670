//! Commands that other commands start.

use std::cell::LazyCell;

use super::found::{found_arguments, starting_points};
use super::input::Stdin;
use super::{Folders, Judge};
use crate::args::{Invocation, Value};
use crate::decision::Decision;
use crate::finding::{Finding, Origin};
use crate::limits::Limit;
use crate::path;
use crate::plan::{Arg, Assignment, ValueKind};
use crate::profile::Rights;
use crate::programs::is_privileged;
use crate::quote::shown;
use crate::rules::Grant;
use crate::segment::{Segment, SegmentBuilder};
use crate::spec::{Effect, Role};
use crate::syntax::Span;
use crate::syntax::reserved::is_builtin;
use crate::tree::FindAction;

impl<'a> Judge<'a, '_> {
    /// Judges what the call launches. Its own segment is the last so far.
    pub(super) fn launched(
        &mut self,
        args: &[Arg<'a>],
        invocation: &Invocation,
        grant: &Grant,
        folders: &Folders,
        rights: Option<Rights>,
        script_on_input: Option<Role>,
    ) -> Result<(), Limit> {
        if !invocation.command.is_some_and(|command| command.launches) {
            if self.depth > 0 && args.first().is_some_and(|program| !is_builtin(&program.text)) {
                self.launched_rights.extend(rights);
            }
            return Ok(());
        }
        let first_launched = self.launched_rights.len();
        let was_under_unconfined = self.is_under_unconfined;
        self.is_under_unconfined |= !rights.is_some_and(Rights::can_withhold);
        let mut planned_script = None;
        let outer = self.segments.len() - 1;
        let was_launched = std::mem::replace(&mut self.is_launched, true);
        // A rule that names a launcher there lets it start any read.
        let was_closed = self.far.as_mut().map(|far| std::mem::take(&mut far.is_closed));
        let had_arguments_of_stage = self.has_arguments_of_stage;
        let stdin = self.stdin.clone();
        self.depth += 1;
        // Worked out once, as there may be any number of `-exec`.
        let protected = &self.rulebook.protected;
        let mut findings = Vec::new();
        let starts = LazyCell::new(|| starting_points(invocation, protected));
        let expression = LazyCell::new(|| FindAction::expression_of(invocation));
        for group in invocation.flags.chunk_by(|a, b| a.at == b.at && a.id == b.id) {
            let Some(flag) = group.first().filter(|flag| flag.role.launches()) else { continue };
            let values: Vec<_> = group.iter().filter_map(|given| given.value).collect();
            let first_inner = self.segments.len();
            (self.stdin, self.has_arguments_of_stage) = (self.stdin.shared(), false);
            if flag.role == Role::Command {
                let inner = found_arguments(args, &values, starts.as_deref());
                let action = self.context.files.map(|_| FindAction { expression: expression.clone(), at: flag.at });
                let outer_action = std::mem::replace(&mut self.find_action, action);
                self.inner_call(&[], &inner, folders)?;
                self.find_action = outer_action;
            } else {
                self.inner_script(&values, flag.role, folders)?;
            }
            if invocation.effect == Some(Effect::Read) && !grant.names_flag(flag.id) {
                findings.extend(self.runs_unlisted(first_inner, args, flag.at));
            }
        }
        if let Some(first) = invocation.operands.iter().find(|operand| operand.role.launches() && !operand.spilled) {
            let with_role = |role| {
                invocation.operands.iter().filter(move |operand| operand.role == role).map(|operand| operand.value)
            };
            match first.role {
                Role::Command | Role::Xargs => {
                    let mut inner = args.get(first.value.at..).unwrap_or_default().to_vec();
                    let outer_action = self.find_action.clone();
                    if first.role == Role::Xargs {
                        self.add_names(&mut inner, invocation);
                        (self.stdin, self.has_arguments_of_stage) = (self.stdin.shared(), false);
                    }
                    self.inner_call(&with_role(Role::Assignment).map(assignment).collect::<Vec<_>>(), &inner, folders)?;
                    self.find_action = outer_action;
                }
                role => {
                    let is_planned = self.inner_script(&with_role(role).collect::<Vec<_>>(), role, folders)?;
                    planned_script = Some(first.value.text).filter(|_| is_planned);
                }
            }
        }
        if let Some(role) = script_on_input {
            self.script_on_input(role, folders)?;
        }
        if let (Some(far), Some(was_closed)) = (&mut self.far, was_closed) {
            far.is_closed = was_closed;
        }
        (self.stdin, self.has_arguments_of_stage) = (stdin, had_arguments_of_stage);
        self.depth -= 1;
        (self.is_launched, self.is_under_unconfined) = (was_launched, was_under_unconfined);
        findings.extend(self.keep_rights_apart(invocation, first_launched, planned_script, rights));
        // Where the launcher's own arguments were not understood, the inner command may start at any word.
        if !invocation.added_effects.is_empty() && invocation.command.is_some_and(|command| command.syntax.ordered) {
            let names_privileged =
                |arg: &&Arg| arg.text.split([' ', '\t', '=']).any(|word| is_privileged(path::base_name(word)));
            if let Some((index, arg)) = args.iter().enumerate().find(|(_, arg)| names_privileged(arg)) {
                findings.push(Finding::privileged(&arg.text, arg.span).with_argument(index));
            }
        }
        if let Some(segment) = self.segments.get_mut(outer).filter(|_| !findings.is_empty()) {
            (segment.allowed_by, segment.suggestion) = (None, None);
            segment.findings.append(&mut findings);
            segment.sort_findings();
        }
        Ok(())
    }

    /// One sandbox holds a launcher and all that it starts, so each program would get what any of them needs. A shell
    /// with nothing but a script is done without, and for any other launcher a person decides.
    fn keep_rights_apart(
        &mut self,
        launcher: &Invocation,
        first_launched: usize,
        planned_script: Option<&str>,
        rights: Option<Rights>,
    ) -> Option<Finding> {
        let (first, others) = self.launched_rights.get(first_launched..)?.split_first()?;
        // Only the outermost launcher is a stage of ours.
        if others.iter().all(|other| other == first) || self.depth > 0 {
            return None;
        }
        let is_confined = self.is_confined(rights);
        let is_plain_shell = launcher.spec.is_some_and(|spec| matches!(spec.name(), "bash" | "sh"))
            && launcher.operands.len() == 1
            && launcher.flags.iter().all(|given| given.id == "-c");
        if let Some(script) = planned_script.filter(|_| is_plain_shell && (is_confined || self.has_workspace())) {
            self.split_script = Some(script.to_owned());
            return None;
        }
        let program = launcher.args.first().filter(|_| is_confined)?;
        let text = format!(
            "the programs that {} starts need different access, and each would get all of it",
            shown(&program.text)
        );
        Some(Finding::dynamic(program.span, text).with_advice("start each of them on its own").with_argument(0))
    }

    /// A flag by which a reading program runs something unlisted is an unsafe argument. Where the policy only asks
    /// about those, the inner command's own finding says all.
    fn runs_unlisted(&self, first_inner: usize, args: &[Arg], flag_at: usize) -> Option<Finding> {
        let (decision, reason) = self.rulebook.on_unsafe_argument();
        if decision != Decision::Deny {
            return None;
        }
        let flag = args.get(flag_at)?;
        let unlisted = self.segments.get(first_inner..)?.iter().find(|segment| segment.is_unlisted())?;
        let program = unlisted.argv().next().unwrap_or_default();
        let text = format!("{} runs {}, which no allow rule covers", shown(&flag.text), shown(program));
        let advice = "list the files first, and then have the command on those names approved";
        Some(Finding::new(decision, reason, flag.span, text).with_advice(advice).with_argument(flag_at))
    }

    /// Puts what xargs reads among the words of its command.
    fn add_names(&mut self, inner: &mut Vec<Arg<'a>>, xargs: &Invocation) {
        let Stdin::Names(names) = &self.stdin else { return add_input(inner, xargs) };
        let marker = xargs.given("--replace").last().map(|given| given.value.map_or("{}", |value| value.text));
        let is_marked = |arg: &Arg| marker.is_some_and(|marker| arg.text.contains(marker));
        let mut alone = Invocation::new(inner.first().and_then(|it| self.rulebook.specs.get(&it.text)), inner);
        alone.read();
        let is_understood = xargs.has_any(&["--null"]) == names.ends_with_nul
            && !xargs.has_any(&["--delimiter", "--arg-file"])
            && !(marker.is_some() && xargs.has_any(&["--max-args", "--max-lines"]))
            && xargs.args.iter().all(Arg::is_literal)
            && inner.iter().all(|arg| !is_marked(arg) || Some(&*arg.text) == marker)
            && alone.command.is_some_and(|command| !command.launches && command.far.is_none())
            && inner.len().saturating_mul(names.roots.len()) <= 4096;
        if !is_understood {
            drop(alone);
            return add_input(inner, xargs);
        }
        // With no names it runs once all the same.
        let may_read_here = alone.reads_working_folder && marker.is_none() && !xargs.has_any(&["--no-run-if-empty"]);
        drop(alone);
        let mut words = Vec::new();
        for arg in inner.iter() {
            if is_marked(arg) { words.extend(names.roots.iter().cloned()) } else { words.push(arg.clone()) }
        }
        if marker.is_none() {
            words.extend(names.roots.iter().cloned());
        }
        if may_read_here {
            words.extend(names.roots.first().map(|root| Arg::literal(".", root.span)));
        }
        self.find_action.clone_from(&names.action);
        *inner = words;
    }

    pub(super) fn inner_call(&mut self, env: &[Assignment], args: &[Arg<'a>], folders: &Folders) -> Result<(), Limit> {
        let (Some(first), Some(last)) = (args.first(), args.last()) else { return Ok(()) };
        self.budget.spend(args.len(), args.iter().map(|arg| arg.text.len()).sum())?;
        self.call(
            env,
            args,
            folders,
            SegmentBuilder::new(Span::new(first.span.start, last.span.end.max(first.span.end))),
        )
    }

    /// Says whether our own executor would run the script just as its shell does.
    pub(super) fn inner_script(&mut self, words: &[Value], role: Role, folders: &Folders) -> Result<bool, Limit> {
        let (Some(first), Some(last)) = (words.first(), words.last()) else { return Ok(false) };
        let span = Span::new(first.arg.span.start, last.arg.span.end);
        if words.iter().any(|word| !word.arg.is_literal()) {
            let finding = Finding::dynamic(span, "the text of this script is not known in advance");
            self.report(Finding { origin: Origin::UnknownCode, ..finding.with_advice("run its commands directly") });
        }
        let source = words.iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
        self.budget.spend(1, source.len())?;
        // A script that vetsh may start stage by stage is vetted again without its input.
        let mut stdin = if self.far.is_some() { self.stdin.clone() } else { self.stdin.shared() };
        if let Stdin::Text(text) | Stdin::SharedText(text) = &mut stdin {
            // The text stands outside the script, so what is found in it points at the whole script.
            text.span = Span::new(0, source.len());
        }
        let mut inner = Judge {
            budget: self.budget,
            depth: self.depth,
            expands_globs: false,
            is_for_template: self.is_for_template,
            reads_subshells: self.reads_subshells,
            profile: self.profile.take(),
            is_under_unconfined: self.is_under_unconfined,
            is_run_here: self.is_run_here,
            stdin,
            far: self.far.clone(),
            has_arguments_of_stage: false,
            scans: std::mem::take(&mut self.scans),
            trail: std::mem::take(&mut self.trail),
            ..Judge::new(self.rulebook, &source, self.context)
        };
        let has_plan = inner.script(folders, role == Role::ShScript)?.is_some();
        // The `echo` of dash reads backslashes, and takes no `-e`.
        let is_odd = |word: &str| word.contains('\\') || word.starts_with('-') && word != "-n";
        let echoes_otherwise = |it: &Segment| it.argv().next() == Some("echo") && it.argv().any(is_odd);
        let is_planned =
            has_plan && inner.is_planned && (role == Role::Script || !inner.segments.iter().any(echoes_otherwise));
        (self.budget, self.profile, self.scans, self.trail) = (inner.budget, inner.profile, inner.scans, inner.trail);
        self.launched_rights.append(&mut inner.launched_rights);
        // If the script stands in the command as it is, its spans carry over.
        let offset = span.of(self.source).find(&source).map(|at| span.start + at);
        let relocate = |inside: Span| match offset {
            Some(offset) => Span::new(offset + inside.start, offset + inside.end),
            None => span,
        };
        for mut exposure in inner.exposures {
            (exposure.segment, exposure.span) = (exposure.segment + self.segments.len(), relocate(exposure.span));
            self.exposures.push(exposure);
        }
        self.segments.extend(inner.segments.into_iter().map(|segment| segment.relocated(relocate)));
        Ok(is_planned)
    }
}

fn assignment(word: Value) -> Assignment {
    let (name, value) = word.text.split_once('=').unwrap_or_default();
    let kind = if word.arg.is_literal() { ValueKind::Literal } else { ValueKind::Unknown };
    Assignment { name: name.to_owned(), value: Arg { text: value.into(), kind, span: word.arg.span } }
}

/// Marks where xargs puts its input: after the arguments, or wherever the replacement string stands.
fn add_input(inner: &mut Vec<Arg>, invocation: &Invocation) {
    let markers = invocation.flags.iter().filter(|given| matches!(given.id, "-I" | "--replace"));
    // The last one wins.
    if let Some(marker) = markers.map(|given| given.value).next_back() {
        let is_replaced = |arg: &&mut Arg| {
            marker.is_some_and(|marker| !marker.arg.is_literal())
                || !arg.is_literal()
                || arg.text.contains(marker.map_or("{}", |marker| marker.text))
        };
        for arg in inner.iter_mut().filter(is_replaced) {
            arg.kind = ValueKind::Input;
        }
    }
    let span = inner.last().map(|last| last.span).unwrap_or_default();
    inner.push(Arg { text: "…".into(), kind: ValueKind::Input, span });
}
