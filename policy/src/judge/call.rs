//! The verdict on one argument vector.

use std::path::Path;

use super::conditions::Missed;
use super::cover::Cover;
use super::fit::Judged;
use super::{Folders, Judge, paths, suggest};
use crate::args::Invocation;
use crate::decision::Decision;
use crate::finding::{ASK_A_PERSON, Finding, Origin};
use crate::limits::{Limit, MAX_DEPTH};
use crate::plan::{Arg, Assignment, ValueKind};
use crate::profile::Rights;
use crate::programs::is_privileged;
use crate::quote::shown;
use crate::rules::Site;
use crate::segment::{Fit, Segment, SegmentBuilder};
use crate::spec::{Concern, Effect, Needs, Role};
use crate::spelling::look_alike;
use crate::syntax::reserved::{changes_the_shell, shows_setting};
use crate::{about, path};

impl<'a> Judge<'a, '_> {
    /// Adds a segment for the call, and one for each command that it launches.
    pub(super) fn call(
        &mut self,
        env: &[Assignment],
        args: &[Arg<'a>],
        folders: &Folders,
        mut builder: SegmentBuilder,
    ) -> Result<(), Limit> {
        let Some(program) = args.first() else { return Ok(()) };
        if self.depth > MAX_DEPTH {
            return Err(Limit::Depth);
        }
        let rulebook = self.rulebook;
        let name = path::base_name(&program.text);
        let spec = rulebook.specs.get(name);
        self.program(args, name, folders, &mut builder);
        for variable in env {
            self.program_variable(variable, spec, &mut builder);
        }
        for (index, arg) in args.iter().enumerate() {
            self.known_value(arg, Some(index), &mut builder);
        }

        let text_on_input = self.stdin.whole_text();
        let mut invocation = Invocation::new(spec, args);
        invocation.read();
        let script_on_input = self.read_input(&mut invocation, text_on_input.as_ref());
        if self.reader.take().is_some_and(|reader| invocation.names_objects && invocation.is_cut_to_keys_by(&reader)) {
            invocation.added_effects.retain(|added| added.concern != Concern::Reveals);
        }
        let folders = self.folders_of(&invocation, folders);
        let list = folders.list(self.context);
        if folders != Folders::Start {
            let cost = list.iter().map(|folder| folder.len() / 8).sum::<usize>();
            self.budget.spend(0, cost.saturating_mul(args.len()))?;
        }
        let site = Site { context: self.context, folders: &list };
        self.restrictions(&self.landing(&invocation, env, site), &mut builder)?;

        paths::add_protected(&mut invocation, &rulebook.protected, site);
        let is_bare = name.len() == program.text.len();
        // Where no shell looks the name up, a builtin's name stands for some program that we know nothing about.
        let is_stranger =
            (matches!(name, "command" | "type" | ":") || shows_setting(name)) && (!is_bare || self.is_launched);
        let trusted_spec = spec.filter(|_| !is_stranger && (is_bare || path::is_system_program(&program.text)));
        let has_destination = invocation.command.is_some_and(|command| command.has_destination);
        let mut route = None;
        if has_destination {
            route = self.route(&mut invocation, env, site, trusted_spec.is_some())?;
        }
        let about = if spec.is_none() { about::asked(args) } else { None };
        if about.is_some() {
            (invocation.effect, invocation.added_effects) = (Some(Effect::Read), Vec::new());
        }

        let missed = Missed::default();
        let grant = self.grant(&self.landing(&invocation, env, site), &missed)?;
        let cover =
            Cover { grant: &grant, route: route.as_deref(), is_trusted: trusted_spec.is_some() || about.is_some() };
        let (allowed_by, needs_naming) = self.cover(&invocation, trusted_spec, cover, &mut builder);
        let mut fit = Fit::Plain;
        if self.has_workspace() {
            let rule = grant.rule.filter(|_| allowed_by.is_some());
            fit = self.fit(&Judged { invocation: &invocation, env, site, route: route.as_deref(), rule }, &mut builder);
        }
        let mut segment = builder.finish(args.iter().map(|arg| arg.text.clone()).collect());
        segment.fit = fit;
        if segment.findings.is_empty() {
            segment.allowed_by = allowed_by;
        } else if segment.decision() == Decision::Ask && segment.findings.iter().all(|finding| finding.is_grantable) {
            segment.suggestion = suggest::rule(rulebook, &invocation, site, needs_naming);
        }
        if !segment.findings.is_empty() {
            point_out_look_alikes(&mut segment, args);
        }
        if let Some(route) = &route {
            segment.places.get_or_insert_default().destinations = route.shown();
        }
        if self.minds_facts() {
            self.note_facts(&invocation, env, site, missed.get(), &mut segment);
        }
        self.segments.push(segment);

        let rights = (self.is_run_here || self.profile.is_some() || self.has_workspace()).then(|| match (fit, about) {
            (Fit::Writer | Fit::Code, _) => Rights::Contained,
            (Fit::Git, _) => Rights::Git,
            (_, Some(_)) => Rights::Read { needs: Needs::default(), files_of: None },
            (_, None) => Rights::of(&invocation, trusted_spec, &list),
        });
        if let (Some(profile), Some(rights)) = (&mut self.profile, rights) {
            profile.add(&invocation, rights, &list);
            profile.needs_toolchain |= about.is_some();
        }
        self.note_trees(&invocation, site, rights);
        self.note_repository(&invocation, site, rights);
        self.note_project_code(&invocation, about, site, rights);
        self.note_selectors(&invocation);
        self.launched(args, &invocation, &grant, &folders, rights, script_on_input)?;
        match route.and_then(|route| route.crossing) {
            Some(crossing) => self.cross(args, &invocation, crossing, &grant),
            None => Ok(()),
        }
    }

    /// Where the program works, after flags such as git's `-C`.
    #[inline]
    fn folders_of(&self, invocation: &Invocation, before: &Folders) -> Folders {
        let mut folders = before.clone();
        // On the way to another site, they are about that site.
        for flag in invocation.flags.iter().filter(|_| invocation.command.is_some_and(|command| command.far.is_none()))
        {
            if let (Role::Chdir, Some(to)) = (flag.role, flag.value) {
                folders = folders.moved(to.text, to.arg.is_literal(), self.context);
            }
        }
        folders
    }

    /// Objects to the program itself.
    fn program(&mut self, args: &[Arg], name: &str, folders: &Folders, builder: &mut SegmentBuilder) {
        let Some((program, rest)) = args.split_first() else { return };
        let is_flag = |arg: &Arg| {
            arg.is_literal() && matches!(arg.text.as_bytes(), [b'-', b'A'..=b'z'] | [b'-', b'H' | b'S', b'a'..=b'z'])
        };
        let only_prints = || shows_setting(name) && !self.is_launched && rest.iter().all(is_flag);
        let finding = if is_privileged(name) || self.is_link_to_privileged(program, folders) {
            Finding::privileged(&program.text, program.span)
        } else if !program.is_literal() && program.kind != ValueKind::Unknown {
            let text = format!("{} could turn into any program", shown(&program.text));
            let finding = Finding::dynamic(program.span, text).with_advice("write the program's name out");
            Finding { origin: Origin::UnknownCode, ..finding }
        } else if changes_the_shell(&program.text) && !only_prints()
            || self.is_launched && matches!(name, "cd" | "exit")
        {
            self.is_planned = false;
            let text = format!("{} changes the shell itself, so what runs after it cannot be known", shown(name));
            Finding::dynamic(program.span, text).with_advice(ASK_A_PERSON)
        } else if program.kind == ValueKind::Unknown && self.is_for_template {
            let text = format!("{} could turn into any program", shown(&program.text));
            Finding { origin: Origin::UnknownCode, ..Finding::dynamic(program.span, text) }
        } else {
            return;
        };
        builder.add_finding(finding.with_argument(0));
    }

    fn is_link_to_privileged(&self, program: &Arg, folders: &Folders) -> bool {
        let Some(files) = self.context.files else { return false };
        let Some(folder) = folders.list(self.context).first().copied() else { return false };
        let real = files.program(&program.text, Path::new(folder));
        real.is_some_and(|real| real.file_name().and_then(|name| name.to_str()).is_some_and(is_privileged))
    }
}

/// A command that was pasted from a page is refused for a word that looks right, so the advice must say why.
fn point_out_look_alikes(segment: &mut Segment, args: &[Arg]) {
    for finding in &mut segment.findings {
        let suspects = match finding.argument {
            Some(0) => args.get(..args.len().min(2)),
            Some(at) => args.get(at..=at),
            None => None,
        };
        if let Some(odd) = suspects.unwrap_or_default().iter().find_map(|arg| look_alike(&arg.text)) {
            let advice =
                format!("it holds U+{:04X}, which only looks like a plain character; type it again", u32::from(odd));
            finding.advice = Some(advice.into());
            segment.suggestion = None;
        }
    }
}
