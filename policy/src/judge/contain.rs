//! Which stages of a command the workspace's sandbox can take off a person's hands.
//!
//! A stage is one process that vetsh starts, with all that it launches, so it is contained whole or not at all. What
//! has no plan is a single stage.

use std::path::{Path, PathBuf};

use super::Judge;
use crate::decision::Decision;
use crate::finding::{Finding, Remedy};
use crate::segment::{Fit, Segment};

impl Judge<'_, '_> {
    pub(super) fn has_workspace(&self) -> bool {
        self.rulebook.workspace.is_some() && !self.is_for_template
    }

    fn project(&self) -> Option<PathBuf> {
        let (cwd, home) = (Path::new(self.context.cwd?), self.context.home);
        match self.context.files {
            Some(files) => files.project(cwd),
            None => Some(cwd.to_owned()).filter(|cwd| home.is_none_or(|home| !Path::new(home).starts_with(cwd))),
        }
    }

    /// The writable directories, with links followed.
    pub(super) fn writable(&self) -> &[PathBuf] {
        self.writable.get_or_init(|| {
            let Some(workspace) = &self.rulebook.workspace else { return Vec::new() };
            let real = |path: PathBuf| self.context.files.and_then(|files| files.resolve(&path)).unwrap_or(path);
            workspace.writable(self.project().as_deref(), self.context.home).into_iter().map(real).collect()
        })
    }

    pub(super) fn readable(&self) -> Vec<PathBuf> {
        let Some(workspace) = &self.rulebook.workspace else { return Vec::new() };
        workspace.readable(self.project().as_deref(), self.context.home)
    }

    /// Makes one stage of the segments from `first` on.
    pub(super) fn join_stage(&mut self, first: usize) {
        for segment in self.segments.iter_mut().skip(first + 1) {
            segment.joins_stage = true;
            // A shell that the stage launches opens these itself.
            for finding in segment.findings.iter_mut().filter(|finding| finding.remedy == Remedy::Redirect) {
                finding.remedy = Remedy::Contain;
            }
        }
    }

    /// Settles the exposures, and with a workspace, which findings need no person.
    pub fn settle(&mut self) {
        if !self.has_workspace() {
            return self.settle_exposures();
        }
        let is_open = |finding: &Finding| finding.remedy != Remedy::Person;
        // Each depends on the other: a contained stage leaves the others' layers in place, and an exposure is a finding.
        if !self.exposures.is_empty() && self.segments.iter().flat_map(Segment::findings).any(is_open) {
            self.mark_contained(!self.is_sent_outside && self.context.files.is_some_and(|files| files.can_contain()));
        }
        self.settle_exposures();
        if !self.segments.iter().flat_map(Segment::findings).any(is_open) {
            return;
        }
        let is_whole = self.mark_contained(true);
        let has_any = self.segments.iter().flat_map(Segment::findings).any(|finding| finding.is_contained);
        let obstacle = if self.is_sent_outside {
            Some("it is marked to run outside the sandbox, so a person must approve it")
        } else if !has_any || self.context.files.is_some_and(|files| files.can_contain()) {
            None
        } else {
            Some("it cannot be contained here (`vetsh doctor` says why), so have a person approve it")
        };
        if !self.is_planned && !is_whole {
            self.point_at_what_needs_a_person();
        }
        self.is_planned &= !is_whole || obstacle.is_some();
        for segment in &mut self.segments {
            for finding in &mut segment.findings {
                if finding.is_contained || finding.remedy == Remedy::Redirect {
                    finding.decision = Decision::Ask;
                    finding.advice = obstacle.filter(|_| finding.is_contained).map(Into::into);
                }
                finding.is_contained &= obstacle.is_none();
            }
            if segment.fit == Fit::Code {
                segment.suggestion = None;
            }
            segment.sort_findings();
        }
    }

    /// Otherwise the verdict would blame a build for the `git push` beside it.
    fn point_at_what_needs_a_person(&mut self) {
        const ADVICE: &str = "some program in it cannot run in the workspace's sandbox, so give that one a plain command \
            of its own, or have a person approve all of this";
        for segment in &mut self.segments {
            let suits = segment.argv.is_empty() || can_hold(std::slice::from_ref(segment), true);
            for finding in segment.findings.iter_mut().filter(|finding| finding.decision == Decision::Ask) {
                finding.is_grave &= !suits;
                if suits && finding.remedy == Remedy::Contain {
                    finding.advice = Some(ADVICE.into());
                }
            }
        }
    }

    /// Says whether the command is contained as a single stage.
    fn mark_contained(&mut self, can_contain: bool) -> bool {
        // What an assignment exports would reach the reads after it, which have their keys.
        let sets_shell_up = |segment: &Segment| {
            !segment.joins_stage
                && segment.argv.is_empty()
                && segment.findings.iter().any(|finding| finding.remedy == Remedy::Contain)
        };
        let is_whole = can_contain
            && (!self.is_planned || self.segments.iter().any(sets_shell_up))
            && can_hold(&self.segments, true);
        let is_planned = self.is_planned;
        for stage in self.segments.chunk_by_mut(|_, next| next.joins_stage) {
            let is_own = can_contain && is_planned;
            let holds_program = is_whole || is_own && can_hold(stage, false) && !stage.iter().any(sets_shell_up);
            for finding in stage.iter_mut().flat_map(|segment| &mut segment.findings) {
                finding.is_contained = match finding.remedy {
                    Remedy::Contain => holds_program,
                    Remedy::Redirect => is_whole || is_own,
                    Remedy::Person => false,
                };
            }
        }
        is_whole
    }
}

/// Whether the sandbox suits every program of a stage, and leaves nothing for a person to decide.
fn can_hold(stage: &[Segment], is_bash: bool) -> bool {
    stage.iter().all(|segment| {
        let has = |remedy| segment.findings.iter().any(|finding| finding.remedy == remedy);
        let suits = match segment.fit {
            Fit::Plain | Fit::Writer | Fit::Code => true,
            Fit::Client => !has(Remedy::Contain),
            Fit::Git => stage.len() == 1 && !is_bash,
            Fit::Outside | Fit::LetOut => false,
        };
        suits && !has(Remedy::Person)
    })
}
