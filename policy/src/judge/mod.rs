//! From a command's text to its segments, each with its findings.
//!
//! A [`Judge`] makes one pass over one command:
//!
//! 1. The strict parser reads the text, and `plan` expands it into argument vectors. If the text is outside the strict
//!    grammar, `fallback` takes over, and can only ask or deny.
//! 2. The plan is walked in the order in which bash would run it, keeping track of the folders that `cd` may lead to.
//! 3. Each simple command becomes a segment. `redirects`, `variables` and `call` each add what they find, and nothing is
//!    dropped for being less strict than something else.
//! 4. If the program launches another, as `xargs` and `sh -c` do, `launchers` judges that one as a further segment.
//!    What runs on another site, as after `ssh`, is judged by `sites`, and `reach` says where a command may go.
//!    `conditions` tests a rule's `when` against the facts that `landing` works out, and `trail` carries from call to call.
//! 5. What is harmless only under the sandbox or masking waits in `exposures`, until it is known whether those apply.
//! 6. With a workspace, `fit` says of each call whether the sandbox suits it, and `contain` settles that for each stage.
//!
//! The judge knows nothing of `deny_asks` and `confirm_all`, which apply when its segments become a verdict.

mod call;
mod conditions;
mod contain;
mod cover;
mod exposures;
mod fallback;
mod fit;
mod folders;
mod found;
mod input;
mod landing;
mod launchers;
mod names;
pub(crate) mod paths;
mod push;
mod reach;
mod redirects;
mod restrictions;
pub(crate) mod rule_text;
mod sites;
mod suggest;
mod targets;
mod trail;
mod trees;
mod variables;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::PathBuf;

use exposures::Exposure;
pub(crate) use folders::Folders;
use input::Stdin;
use sites::Far;
use trail::Trail;

use crate::context::Context;
use crate::decision::{Decision, Reason};
use crate::finding::Finding;
use crate::limits::{Budget, Limit, MAX_COMMAND_BYTES, MAX_DEPTH};
use crate::plan::{self, Action, Arg, Block, Expander, Join, Stage, ValueKind};
use crate::profile::{Profile, Rights};
use crate::quote::shown;
use crate::rulebook::Rulebook;
use crate::segment::{Segment, SegmentBuilder};
use crate::syntax::{self, Span, Stop, StopKind};
use crate::tree::{FindAction, Scans};

pub(crate) struct Judge<'a, 'c> {
    rulebook: &'a Rulebook,
    source: &'a str,
    context: &'c Context<'c>,
    budget: Budget,
    /// How many launchers and inner scripts we are inside.
    depth: usize,
    /// Whether the call being judged is a launcher's inner command.
    is_launched: bool,
    /// Whether some launcher around that call runs outside the sandbox.
    is_under_unconfined: bool,
    /// The `-exec` that the call is in.
    find_action: Option<FindAction>,
    stdin: Stdin<'a>,
    /// The words of the stage that reads the call's output, if it is a plain call and nothing else gets that output.
    reader: Option<Vec<Arg<'a>>>,
    far: Option<Far<'a>>,
    /// The call's arguments are the last ones of the stage that vetsh starts.
    has_arguments_of_stage: bool,
    /// Whether vetsh will run the command itself.
    is_run_here: bool,
    /// What each program that has been launched is trusted with.
    launched_rights: Vec<Rights>,
    exposures: Vec<Exposure>,
    scans: Scans,
    pub trail: Trail<'c>,
    /// The script of a shell, if the executor is to start its programs one by one.
    pub split_script: Option<String>,
    /// Whether we, not a shell, will expand the globs here.
    expands_globs: bool,
    /// Whether the plan says all that the command does, so that it can run with no shell.
    is_planned: bool,
    /// Whether each finding is to say what it depends on.
    is_for_template: bool,
    /// Whether the commands in a subshell are judged, where otherwise the subshell is denied whole.
    pub reads_subshells: bool,
    /// The command asks not to be contained.
    pub is_sent_outside: bool,
    writable: OnceCell<Vec<PathBuf>>,
    /// The variables that the source sets to `$!`.
    job_variables: OnceCell<BTreeSet<&'a str>>,
    pub segments: Vec<Segment<'a>>,
    /// Collected only for a command that is about to start.
    pub profile: Option<Profile>,
}

/// Where the shell may be after a command, if it succeeds and if it fails.
struct Outcome {
    success: Folders,
    failure: Folders,
}

impl Outcome {
    fn either(folders: Folders) -> Self {
        Outcome { success: folders.clone(), failure: folders }
    }

    fn merged(self) -> Folders {
        self.success.union(&self.failure)
    }
}

impl<'a, 'c> Judge<'a, 'c> {
    pub fn new(rulebook: &'a Rulebook, source: &'a str, context: &'c Context<'c>) -> Self {
        let is_run_here = context.files.is_some_and(|files| files.is_run_here());
        Judge {
            rulebook,
            source,
            context,
            budget: Budget::new(),
            depth: 0,
            is_launched: false,
            is_under_unconfined: false,
            find_action: None,
            stdin: Stdin::Inherited,
            reader: None,
            far: None,
            has_arguments_of_stage: true,
            is_run_here,
            launched_rights: Vec::new(),
            exposures: Vec::new(),
            scans: Scans::default(),
            trail: Trail::new(*context),
            split_script: None,
            expands_globs: is_run_here,
            is_planned: true,
            is_for_template: false,
            reads_subshells: rulebook.modes.asks_for_subshells,
            is_sent_outside: false,
            writable: OnceCell::new(),
            job_variables: OnceCell::new(),
            segments: Vec::with_capacity(2),
            profile: None,
        }
    }

    pub fn for_template(rulebook: &'a Rulebook, source: &'a str, context: &'c Context<'c>) -> Self {
        Judge { is_for_template: true, ..Judge::new(rulebook, source, context) }
    }

    /// The segments, and the plan unless only bash can run the command.
    pub fn judge(&mut self) -> (Vec<Segment<'a>>, Option<Block<'a>>) {
        let plan = self.script(&Folders::Start, false).unwrap_or_else(|limit| {
            self.past_limit(limit);
            None
        });
        self.is_planned &= plan.is_some();
        self.settle();
        if let Some(folder) = self.context.misgiven() {
            let text = format!("the folder {} is not an absolute path, so no path can be judged", shown(folder));
            self.report(Finding::dynamic(self.whole(), text));
        }
        (std::mem::take(&mut self.segments), plan.filter(|_| self.is_planned))
    }

    pub fn past_limit(&mut self, limit: Limit) {
        self.segments.clear();
        self.exposures.clear();
        let finding = Finding::new(Decision::Deny, Reason::Limit, self.whole(), limit.to_string());
        self.report(finding.with_advice("split it into smaller commands"));
    }

    fn whole(&self) -> Span {
        Span::new(0, self.source.len())
    }

    /// Adds a segment for something that is not a simple command.
    fn report(&mut self, finding: Finding) {
        self.segments.push(Segment::of_finding(finding));
    }

    /// The same for what needs no segment unless something is wrong with it, such as an assignment.
    fn report_if_refused(&mut self, builder: SegmentBuilder) {
        if builder.has_findings() {
            self.segments.push(builder.finish(Vec::new()));
        }
    }

    /// Judges the whole source. With `is_posix`, it is for a shell that may not be bash.
    fn script(&mut self, folders: &Folders, is_posix: bool) -> Result<Option<Block<'a>>, Limit> {
        let source = self.source;
        if source.len() > MAX_COMMAND_BYTES {
            return Err(Limit::Length);
        }
        if self.depth > MAX_DEPTH {
            return Err(Limit::Depth);
        }
        if !self.control_characters() {
            return Ok(None);
        }
        if let Some(block) = plan::fast_path(source, &mut self.budget) {
            // Each stage of one pipeline starts in the same folder.
            for stage in Stage::all(&block) {
                self.own_part(stage, folders)?;
            }
            return Ok(Some(block));
        }
        let script = match syntax::parse_with(source, self.rulebook.modes.reads_quoted_heredocs && self.far.is_none()) {
            Ok(script) => script,
            Err(stop) => return self.stopped(stop, folders).map(|()| None),
        };
        let mut expander = Expander::new(source, self.context.home, self.budget);
        if source.contains('$') {
            // A launcher may have changed what an inner script inherits.
            expander.inherit(if self.depth == 0 { self.context } else { &Context::FAR });
        }
        let block = plan::lower(&script, &mut expander)?;
        self.budget = expander.budget;
        if is_posix && (script.needs_bash || expander.has_expanded_braces) {
            let text = "this script has syntax that only bash reads this way";
            self.report(Finding::dynamic(self.whole(), text).with_advice("run it with `bash -c`, or directly"));
        }
        // The judging can reuse its memory, which for a long command is several megabytes.
        drop(script);
        self.segments.reserve(block.len());
        self.block(&block, folders)?;
        Ok(Some(block))
    }

    /// Objects to control characters, and says whether the text can be read at all.
    fn control_characters(&mut self) -> bool {
        let is_odd = |byte: u8| byte < b' ' && byte != b'\t' && byte != b'\n' || byte == 0x7f;
        // A whole block with no early exit is one vector. The last may overlap the one before it.
        let has_odd = |block: &[u8; 16]| block.iter().fold(false, |found, byte| found | is_odd(*byte));
        let bytes = self.source.as_bytes();
        let is_found = match bytes.last_chunk() {
            Some(last) => has_odd(last) || bytes.as_chunks().0.iter().any(has_odd),
            None => bytes.iter().copied().any(is_odd),
        };
        if !is_found {
            return true;
        }
        let nul = self.source.find('\0');
        let at = nul.or_else(|| self.source.bytes().position(is_odd)).unwrap_or_default();
        let (decision, reason) =
            if nul.is_some() { (Decision::Deny, Reason::Syntax) } else { (Decision::Ask, Reason::Dynamic) };
        let span = Span::new(at, at + 1);
        let text = format!("the command holds the control character `{}`", span.of(self.source).escape_debug());
        let advice = "remove it, or write it as an escape such as $'\\r'";
        self.report(Finding::new(decision, reason, span, text).with_advice(advice));
        self.is_planned = false;
        nul.is_none()
    }

    fn stopped(&mut self, Stop { kind, span }: Stop, folders: &Folders) -> Result<(), Limit> {
        match kind {
            StopKind::Limit(limit) => return Err(limit),
            StopKind::Subshell if self.reads_subshells => {
                return self.fall_back(span, "a subshell", folders);
            }
            StopKind::Subshell => self.all_that_is_denied(span, folders),
            StopKind::Invalid(problem) => self.invalid(span, problem),
            StopKind::Unsupported(construct) => return self.fall_back(span, construct, folders),
        }
        Ok(())
    }

    fn subshell(&mut self, span: Span) {
        let text = format!("{} starts a subshell, which is never allowed", shown(span.of(self.source)));
        let from_here = self.source.get(span.start..).unwrap_or_default();
        let is_only_text = from_here.strip_prefix("$(").is_some_and(|rest| rest.trim_start().starts_with("cat <<"));
        let advice = if is_only_text && self.source.contains("git commit") {
            "give the message on standard input, as in `git commit -F - <<'EOF'`"
        } else if is_only_text {
            "write the text itself in single quotes, which may span lines"
        } else if from_here.starts_with('(') {
            "group the commands with `{ …; }`, or run them one after another"
        } else {
            "run the inner command first, then use its output in the next"
        };
        self.report(Finding::new(Decision::Deny, Reason::Subshell, span, text).with_advice(advice));
    }

    fn invalid(&mut self, span: Span, problem: &str) {
        let before = self.source.get(..span.start).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let text = format!("invalid syntax at line {line}, column {column}: {problem}");
        let is_unfinished = self.source.get(span.start..).is_some_and(|rest| rest.trim().is_empty());
        let advice = if is_unfinished {
            "finish the command, or remove what is left open at its end"
        } else {
            "correct it there, and put shell characters that are meant as text in single quotes"
        };
        self.report(Finding::new(Decision::Deny, Reason::Syntax, span, text).with_advice(advice));
    }

    fn block(&mut self, block: &Block<'a>, folders: &Folders) -> Result<Outcome, Limit> {
        let mut so_far = Outcome::either(folders.clone());
        for pipeline in block.chunk_by(|_, next| next.link.join == Join::Pipe) {
            let Some(link) = pipeline.first().map(|step| step.link) else { continue };
            let before = match link.join {
                Join::And => so_far.success.clone(),
                Join::Or => so_far.failure.clone(),
                _ => so_far.success.union(&so_far.failure),
            };
            let mut after = Outcome::either(before.clone());
            // A pipeline inside a stage of another still runs beside that one's stages.
            let relied_before = self.trail.relies_in_pipeline;
            for stage in Stage::all(pipeline) {
                after = self.step(stage, &before)?;
            }
            self.trail.relies_in_pipeline = relied_before;
            if pipeline.len() > 1 || link.negated {
                // Some shells run the last stage of a pipeline themselves.
                after = Outcome::either(after.merged().union(&before));
            }
            so_far = match link.join {
                Join::And => Outcome { failure: after.failure.union(&so_far.failure), ..after },
                Join::Or => Outcome { success: after.success.union(&so_far.success), ..after },
                _ => after,
            };
        }
        Ok(so_far)
    }

    fn step(&mut self, stage: Stage<'_, 'a>, folders: &Folders) -> Result<Outcome, Limit> {
        let step = stage.step;
        let expanded = self.own_part(stage, folders)?;
        let mut reached = folders.clone();
        if let Action::Call(call) = &step.action {
            let args = expanded.as_deref().unwrap_or(&call.args);
            return Ok(Outcome { success: folders.after(args, self.context), failure: reached });
        }
        self.stdin = self.stdin.shared();
        let outer_stdin = Stdin::of(stage).map(|own| std::mem::replace(&mut self.stdin, own.shared()));
        match &step.action {
            Action::Call(_) | Action::Assign { .. } | Action::Set(_) => {}
            Action::Case(_, arms) => {
                for arm in arms {
                    reached = reached.union(&self.block(&arm.body, folders)?.merged());
                }
            }
            Action::Group(block) => reached = reached.union(&self.block(block, folders)?.merged()),
            Action::If(blocks) => {
                for block in blocks {
                    reached = reached.union(&self.block(block, &reached)?.merged());
                }
            }
            Action::Loop(rounds) => {
                for (variable, block) in rounds {
                    let mut builder = SegmentBuilder::new(variable.value.span);
                    self.plain_assignment(variable, false, &mut builder);
                    self.report_if_refused(builder);
                    reached = reached.union(&self.block(block, &reached)?.merged());
                }
            }
        }
        if let Some(outer) = outer_stdin {
            self.stdin = outer;
        }
        Ok(Outcome::either(reached))
    }

    /// Judges a step without the steps inside it. Returns a call's arguments if globs changed them.
    pub fn own_part(&mut self, stage: Stage<'_, 'a>, folders: &Folders) -> Result<Option<Vec<Arg<'a>>>, Limit> {
        let step = stage.step;
        let mut builder = SegmentBuilder::new(step.span);
        for redirect in &step.redirects {
            self.redirect(redirect, folders, &mut builder)?;
        }
        let writes_file = builder.has_findings();
        match &step.action {
            Action::Call(call) => {
                let expanded = self.expand_globs(&call.args, folders)?;
                let mut own_stdin = Stdin::of(stage);
                if let Some(Stdin::Pipe) = own_stdin
                    && let Some(names) = self.names_for(stage, folders)
                {
                    own_stdin = Some(Stdin::Names(names.into()));
                }
                let outer_stdin = own_stdin.map(|own| std::mem::replace(&mut self.stdin, own));
                self.reader = reader_of(stage);
                let first = self.segments.len();
                self.split_script = None;
                self.call(&call.env, expanded.as_deref().unwrap_or(&call.args), folders, builder)?;
                self.trail.is_disturbed |= writes_file;
                if self.split_script.is_none() {
                    self.join_stage(first);
                }
                if let Some(outer) = outer_stdin {
                    self.stdin = outer;
                }
                if matches!(self.stdin, Stdin::Text(_)) && call.args.first().is_some_and(|it| it.text != "cd") {
                    self.stdin = self.stdin.shared();
                }
                return Ok(expanded);
            }
            Action::Assign { variables, export } => {
                for variable in variables {
                    self.plain_assignment(variable, *export, &mut builder);
                }
            }
            Action::Case(subject, arms) => {
                self.known_value(subject, None, &mut builder);
                for pattern in arms.iter().flat_map(|arm| &arm.patterns).filter(|it| it.kind == ValueKind::Unknown) {
                    self.known_value(pattern, None, &mut builder);
                }
            }
            Action::Group(_) | Action::If(_) | Action::Loop(_) | Action::Set(_) => {}
        }
        self.trail.is_disturbed |= writes_file;
        self.report_if_refused(builder);
        Ok(None)
    }
}

/// Only `jq` is of interest so far, which spares other pipelines the copy.
fn reader_of<'a>(stage: Stage<'_, 'a>) -> Option<Vec<Arg<'a>>> {
    let Action::Call(next) = &stage.next?.action else { return None };
    next.args.first().filter(|program| program.text == "jq")?;
    let keeps_output = stage.step.redirects.iter().all(|redirect| redirect.fd == 2);
    Some(stage.next?.plain_call().filter(|_| keeps_output)?.to_vec())
}
