//! What is harmless only because of the sandbox or masking.
//!
//! A verdict never leans on a layer that is not there. Whether it is there is known only once the whole command has
//! been judged, since one part that only bash can run takes all of it out of the sandbox. So these wait until then.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Judge;
use crate::args::Invocation;
use crate::decision::{Decision, Reason};
use crate::finding::{ASK_A_PERSON, Finding, Origin, Remedy};
use crate::profile::{Confinement, Rights};
use crate::quote::shown;
use crate::rules::Site;
use crate::segment::{Fit, Segment};
use crate::selectors::picked_secret;
use crate::spec::{Effect, Role};
use crate::syntax::Span;

pub(super) struct Exposure {
    /// The index of its segment.
    pub segment: usize,
    pub span: Span,
    pub argument: usize,
    pub kind: Exposed,
    /// The layer that it needs is there for its own program.
    pub is_covered: bool,
}

pub(super) enum Exposed {
    /// Protected files in a tree that is read.
    Files { real_paths: Vec<PathBuf>, text: String, advice: String },
    /// Git is run from this folder, so the repository there chooses what else runs.
    Repository { folder: PathBuf, goes_online: bool },
    /// The program loads this file of the project, which can name code.
    ProjectCode(PathBuf),
    /// The value of this field is printed without its name.
    Field(String),
}

impl Judge<'_, '_> {
    /// Whether the sandbox will decide what this program can open and do.
    pub(super) fn is_confined(&self, rights: Option<Rights>) -> bool {
        !self.is_for_template
            && !self.is_under_unconfined
            && rights.is_some_and(Rights::can_withhold)
            && self.context.files.is_some_and(|files| files.confines())
    }

    /// For the call whose segment is the last so far.
    pub(super) fn expose(&mut self, invocation: &Invocation, argument: usize, kind: Exposed, is_covered: bool) {
        let span = invocation.args.get(argument).map(|arg| arg.span).unwrap_or_default();
        self.exposures.push(Exposure { segment: self.segments.len() - 1, span, argument, kind, is_covered });
    }

    pub(super) fn note_repository(&mut self, invocation: &Invocation, site: Site, rights: Option<Rights>) {
        let Some(needs) = invocation.command.map(|command| command.needs).filter(|needs| needs.repository) else {
            return;
        };
        if invocation.effect != Some(Effect::Read) || self.context.files.is_none() {
            return;
        }
        // A contained stage can make a repository, whose programs must get no network.
        let is_covered = self.is_confined(rights) && !(self.has_workspace() && needs.network);
        let named =
            invocation.flags.iter().rfind(|given| given.id.starts_with("--git-dir")).and_then(|given| given.value);
        let is_known = !site.folders.is_empty() && named.is_none_or(|value| value.arg.is_literal());
        for folder in if is_known { site.folders } else { &[""] } {
            let folder = Path::new(folder).join(named.filter(|_| is_known).map_or("", |value| value.text));
            self.expose(invocation, 0, Exposed::Repository { folder, goes_online: needs.network }, is_covered);
        }
    }

    /// `listed` is what `about.txt` says that the program loads, if that is why it counts as a read.
    #[inline]
    pub(super) fn note_project_code(
        &mut self,
        invocation: &Invocation,
        listed: Option<&str>,
        site: Site,
        rights: Option<Rights>,
    ) {
        if listed.is_none() && !invocation.command.is_some_and(|command| command.loads) {
            return;
        }
        let Some(files) = self.context.files.filter(|_| invocation.effect == Some(Effect::Read)) else { return };
        let of_spec = invocation.spec.iter().flat_map(|spec| &spec.about().loads).map(|name| &**name);
        // What lies in the home directory or above it is the user's own.
        let is_of_project = |folder: &&Path| self.context.home.is_none_or(|home| !Path::new(home).starts_with(folder));
        for entry in of_spec.chain(listed.unwrap_or_default().split_whitespace()) {
            let (name, word) = entry.split_once(':').unwrap_or((entry, ""));
            let folders =
                site.folders.iter().flat_map(|folder| Path::new(folder).ancestors().take_while(is_of_project));
            let mut found = folders.filter_map(|folder| files.resolve(&folder.join(name)));
            if let Some(file) = found.find(|file| word.is_empty() || files.text(file).contains(word)) {
                let has_nothing =
                    matches!(rights, Some(Rights::Read { needs, files_of: None }) if !needs.network && !needs.local);
                return self.expose(invocation, 0, Exposed::ProjectCode(file), has_nothing && self.is_confined(rights));
            }
        }
    }

    pub(super) fn note_selectors(&mut self, invocation: &Invocation) {
        // Where it is known to print credentials, a person or a rule has already chosen to see them.
        if invocation.effect != Some(Effect::Read) || !invocation.added_effects.is_empty() {
            return;
        }
        let declared = invocation.command.and_then(|command| command.operands.as_ref());
        // A plain path such as `.a.b` has been checked as a file, which yq would take it for if there were one.
        let is_yq = declared.is_some_and(|operands| operands.roles.contains(&Role::Yq));
        // With `--arg k password`, `.data[$k]` picks that field.
        let has_variable_key =
            invocation.values().any(|(value, role, _)| role == Role::Jq && value.text.contains("[$"));
        for (value, role, _) in invocation.values() {
            let is_selector = match role {
                Role::Jq | Role::Yq | Role::Selector => true,
                Role::File => is_yq && value.text.starts_with('.') && !value.text.contains('/'),
                Role::Text => has_variable_key,
                _ => false,
            };
            if is_selector && let Some(field) = picked_secret(value.text) {
                self.expose(invocation, value.at, Exposed::Field(field), self.is_run_here && !self.is_for_template);
                return;
            }
        }
    }

    /// Hands each exposure to the layer that covers it, or else makes it a finding.
    pub(super) fn settle_exposures(&mut self) {
        if self.exposures.is_empty() {
            return;
        }
        let has_layers = self.is_planned && !self.segments.iter().any(Segment::leaves_effects_open);
        let has_contained = self.segments.iter().flat_map(Segment::findings).any(Finding::is_contained);
        let mut changed = BTreeSet::new();
        for exposure in std::mem::take(&mut self.exposures) {
            // A contained stage gets its input unmasked, and could print it in any form.
            let is_passed_on = has_contained && matches!(exposure.kind, Exposed::Field(_));
            if exposure.is_covered && has_layers && !is_passed_on {
                match (&mut self.profile, exposure.kind) {
                    (Some(profile), Exposed::Files { real_paths, .. }) => profile.withheld.extend(real_paths),
                    (Some(profile), Exposed::Field(field)) => profile.picked_secret = Some(field),
                    (None, _) | (_, Exposed::Repository { .. } | Exposed::ProjectCode(_)) => {}
                }
            } else if let Some(finding) = self.finding_of(&exposure)
                && let Some(segment) = self.segments.get_mut(exposure.segment)
            {
                (segment.allowed_by, segment.suggestion) = (None, None);
                segment.findings.push(finding.with_argument(exposure.argument));
                changed.insert(exposure.segment);
                if let Some(profile) = &mut self.profile {
                    profile.confinement = Confinement::None;
                }
            }
        }
        for index in changed {
            if let Some(segment) = self.segments.get_mut(index) {
                segment.sort_findings();
            }
        }
    }

    fn finding_of(&self, Exposure { span, kind, segment, .. }: &Exposure) -> Option<Finding> {
        let credentials = |text: &str| Finding::new(Decision::Ask, Reason::Credentials, *span, text);
        Some(match kind {
            Exposed::Files { text, advice, real_paths } => {
                // A copy or an archive would get the sandbox's stand-in for each, so only a read goes on without them.
                let is_hidden = |path: &PathBuf| self.writable().iter().any(|root| path.starts_with(root));
                let can_go_on = self.segments.get(*segment).is_some_and(|segment| segment.fit == Fit::Plain)
                    && !real_paths.is_empty()
                    && real_paths.iter().all(is_hidden);
                let remedy = if can_go_on { Remedy::Contain } else { Remedy::Person };
                Finding { remedy, ..credentials(text).with_advice(advice.clone()) }
            }
            Exposed::Repository { folder, goes_online } => {
                let text = if folder.is_absolute() {
                    let setting = self.context.files?.repository_program(folder, *goes_online)?;
                    format!("this repository's own {} names a program, which git would run unconfined", shown(&setting))
                } else {
                    "the repository cannot be known in advance, and its configuration can name a program".to_owned()
                };
                let finding = Finding::dynamic(*span, text).with_advice(ASK_A_PERSON);
                Finding { origin: Origin::UnknownCode, ..finding }
            }
            Exposed::ProjectCode(file) => {
                let text =
                    format!("the program loads {}, which can choose what it runs", shown(&file.to_string_lossy()));
                Finding::dynamic(*span, text).with_advice(ASK_A_PERSON)
            }
            Exposed::Field(field) => {
                let text =
                    format!("this picks out {}, which looks like a secret and would not be masked", shown(field));
                let finding = credentials(&text).with_advice(ASK_A_PERSON);
                match self.is_for_template {
                    // An operator's script may fetch a token for its own use.
                    true => Finding { reason: Reason::Dynamic, origin: Origin::Text(field.clone()), ..finding },
                    false => finding,
                }
            }
        })
    }
}
