//! Walks a plan as bash would: lists, pipelines, conditionals and loops.

use std::{io, mem, thread};

use vetsh_policy::Verdict;
use vetsh_policy::internal::{
    self, Access, Action, Assignment, Block, Confinement, Join, Launch, Step, Target, Vetted,
};

use super::clock::Clock;
use super::descriptors::Descriptors;
use super::environment::Variables;
use super::job::{Ending, Work};
use super::options::Options;
use super::selected;
use super::state::Run;
use crate::report::VerdictSummary;

/// The shell ends here with this exit code, or the stage does, in a pipeline.
pub struct Exit(pub u8);

pub type Flow = Result<u8, Exit>;

/// What bash would copy for a stage of a pipeline.
#[derive(Clone)]
pub struct Shell<'r, 'a> {
    pub run: &'r Run<'r, 'a>,
    /// The command, or the script of a shell in it. An operator's script has none.
    pub vetted: Option<&'r Vetted<'a>>,
    pub cwd: String,
    /// What the command itself has exported.
    pub exported: Variables,
    pub status: u8,
    /// It is in a stage of a pipeline that has another after it.
    pub has_piped_output: bool,
    /// It is in a stage of a pipeline that has another before it.
    pub has_piped_input: bool,
    /// What it prints may reach a file, or a program that does more than read.
    pub feeds_writer: bool,
    options: Options,
    /// Something tests its status, so that `set -e` does not hold.
    is_tested: bool,
    /// The last pipeline's status is not one that a compound command took from a command inside it.
    has_own_status: bool,
}

impl<'r, 'a> Shell<'r, 'a> {
    pub fn new(run: &'r Run<'r, 'a>) -> Self {
        Shell {
            run,
            vetted: if let Work::Command(vetted, _) = run.job.work { Some(vetted) } else { None },
            cwd: run.job.cwd.to_owned(),
            exported: Variables::new(),
            status: 0,
            has_piped_output: false,
            has_piped_input: false,
            feeds_writer: false,
            options: Options::default(),
            is_tested: false,
            has_own_status: true,
        }
    }

    pub fn whole(mut self, descriptors: Descriptors) -> u8 {
        let flow = match self.run.job.work {
            Work::Command(vetted, parameters) => self.prepare(vetted).and_then(|()| match vetted.plan() {
                Some(plan) => self.block(plan, &descriptors),
                None => self.unplanned(vetted, parameters, descriptors),
            }),
            Work::Script(script) => self.script(script, descriptors),
        };
        self.run.last_cwd.get_or_init(|| self.cwd);
        flow.unwrap_or_else(|Exit(code)| code)
    }

    /// Stops the whole command for a fault of ours.
    pub fn fail(&self, what: &str, error: &io::Error) -> Exit {
        self.run.end(Ending::Failed(io::Error::other(format!("cannot {what}: {error}"))));
        Exit(1)
    }

    fn block(&mut self, block: &Block<'a>, descriptors: &Descriptors) -> Flow {
        let mut pipelines = block.chunk_by(|_, next| next.link.join == Join::Pipe).peekable();
        while let Some(pipeline) = pipelines.next() {
            let link = pipeline[0].link;
            let is_skipped =
                (link.join == Join::And && self.status != 0) || (link.join == Join::Or && self.status == 0);
            if is_skipped {
                continue;
            }
            let clock = link.timed.map(Clock::start);
            let has_sequel = pipelines.peek().is_some_and(|next| next[0].link.join != Join::Then);
            let was_tested = self.is_tested;
            // After `!`, bash ignores `set -e` inside the command only if it was on at the start.
            self.is_tested |= has_sequel || link.negated && self.options.exits_on_error;
            self.has_own_status = true;
            let status = self.pipeline(pipeline, descriptors)?;
            self.is_tested = was_tested;
            if let Some(clock) = clock {
                let _ = descriptors.write(2, clock.report().as_bytes());
            }
            self.status = if link.negated { u8::from(status == 0) } else { status };
            let is_tested = was_tested || has_sequel || link.negated;
            if status != 0 && self.options.exits_on_error && !is_tested && self.has_own_status {
                return Err(Exit(status));
            }
        }
        Ok(self.status)
    }

    fn condition(&mut self, block: &Block<'a>, descriptors: &Descriptors) -> Flow {
        let was_tested = mem::replace(&mut self.is_tested, true);
        let flow = self.block(block, descriptors);
        self.is_tested = was_tested;
        flow
    }

    fn vet(&self, stage: internal::Stage<'_, 'a>) -> Result<Launch, Exit> {
        if self.run.is_stopped() {
            return Err(Exit(1));
        }
        let launch = self.vetted.ok_or(Exit(1))?.launch(stage, self.status, &self.run.job.disk.context(&self.cwd));
        launch.map_err(|verdict| self.refuse(&verdict))
    }

    fn refuse(&self, verdict: &Verdict) -> Exit {
        self.run.end(Ending::Refused(VerdictSummary::of(verdict).into()));
        Exit(1)
    }

    /// Runs the script of `sh -c` as that shell would, so that each program in it gets a sandbox of its own.
    fn inner_script(&self, script: &str, launch: &Launch, descriptors: &Descriptors) -> Flow {
        let vetted = self.vetted.ok_or(Exit(1))?.script(script, &self.run.job.disk.context(&self.cwd));
        let vetted = vetted.map_err(|verdict| self.refuse(&verdict))?;
        let mut shell =
            Shell { vetted: Some(&vetted), status: 0, options: Options::default(), is_tested: false, ..self.clone() };
        shell.exported.extend(launch.env.iter().map(|(name, value)| (name.clone(), value.into())));
        shell.block(vetted.plan().ok_or(Exit(1))?, descriptors).or_else(|Exit(code)| Ok(code))
    }

    /// All the stages are vetted before any starts.
    fn pipeline(&mut self, steps: &[Step<'a>], descriptors: &Descriptors) -> Flow {
        let mut stages = Vec::new();
        for stage in internal::Stage::all(steps) {
            stages.push(Stage { step: stage.step, launch: self.vet(stage)? });
        }
        let picked = stages.iter().filter(|stage| stage.launch.script.is_none());
        let picked = picked.filter_map(|stage| stage.launch.profile.picked_secret.as_deref()).next();
        // A placeholder must not end up in a file, or in a program that is to use the secret.
        let Some(field) = picked.filter(|_| !self.feeds_writer) else { return self.stages(stages, descriptors) };
        self.run.withheld().add_field(field);
        let masker = self.run.job.masker;
        thread::scope(|scope| {
            let mut masked = descriptors.clone();
            // An error often quotes the value that caused it.
            for fd in [1, 2] {
                let Ok(output) = descriptors.get(fd) else { continue };
                let (reader, writer) = io::pipe().map_err(|error| self.fail("make a pipe", &error))?;
                masked.set(fd, writer);
                let started =
                    thread::Builder::new().spawn_scoped(scope, move || selected::mask_lines(reader, &output, masker));
                started.map_err(|error| self.fail("start masking", &error))?;
            }
            self.stages(stages, &masked)
        })
    }

    /// Each stage but the last gets a thread.
    fn stages(&mut self, mut stages: Vec<Stage<'_, 'a>>, descriptors: &Descriptors) -> Flow {
        let last_writer = stages.iter().rposition(Stage::may_write);
        let Some(last) = stages.pop() else { return Ok(0) };
        if stages.is_empty() {
            return self.step(last.step, last.launch, descriptors.clone());
        }
        thread::scope(|scope| {
            let (mut next, mut earlier) = (descriptors.clone(), Vec::new());
            for (index, stage) in stages.into_iter().enumerate() {
                let (reader, writer) = io::pipe().map_err(|error| self.fail("make a pipe", &error))?;
                let mut own = mem::replace(&mut next, descriptors.clone());
                own.set(1, writer);
                next.set(0, reader);
                let mut shell = self.clone();
                shell.has_piped_output = true;
                shell.has_piped_input |= index > 0;
                shell.feeds_writer |= last_writer.is_some_and(|writer| index < writer);
                let started = thread::Builder::new().spawn_scoped(scope, move || shell.earlier_stage(stage, own));
                earlier.push(started.map_err(|error| self.fail("start a stage", &error))?);
            }
            let mut shell = self.clone();
            shell.has_piped_input = true;
            let mut code = shell.stage(last, next);
            for stage in earlier.into_iter().rev().filter(|_| self.options.has_pipefail) {
                if code == 0 {
                    code = stage.join().unwrap_or(1);
                }
            }
            Ok(code)
        })
    }

    fn earlier_stage(mut self, stage: Stage<'_, 'a>, descriptors: Descriptors) -> u8 {
        let program = stage.launch.args.first().cloned();
        let pipe = if self.feeds_writer { descriptors.get(1).ok() } else { None };
        let code = self.stage(stage, descriptors);
        self.run.failures().add_exit(program.as_deref(), code);
        // If the stage was cut short, closing its pipe would tell the writer that it has had all of its input.
        if let Some(pipe) = pipe
            && self.run.is_stopped()
        {
            self.run.abort_holding(pipe);
        }
        code
    }

    /// An `exit` in a stage ends only the stage.
    fn stage(&mut self, stage: Stage<'_, 'a>, descriptors: Descriptors) -> u8 {
        let run = self.run;
        match run.catch_panic(|| self.step(stage.step, stage.launch, descriptors)) {
            Some(Ok(code) | Err(Exit(code))) => code,
            None => 1,
        }
    }

    fn step(&mut self, step: &Step<'a>, launch: Launch, mut descriptors: Descriptors) -> Flow {
        self.options.trace(&launch.args, &descriptors);
        let open = |index: usize, access, path: &str| self.open(path, access, launch.redirects[index]);
        let is_redirected = descriptors.redirect(&step.redirects, self.status, &open);
        let fed_writer = self.feeds_writer;
        if writes_file(step) {
            self.run.job.sandbox.forget_files();
            self.feeds_writer = true;
        }
        let flow = if is_redirected { self.act(&step.action, launch, descriptors) } else { Ok(1) };
        self.feeds_writer = fed_writer;
        self.has_own_status = !is_redirected || matches!(step.action, Action::Call(_));
        flow
    }

    fn act(&mut self, action: &Action<'a>, launch: Launch, descriptors: Descriptors) -> Flow {
        match action {
            Action::Call(_) => match &launch.script {
                Some(script) => self.inner_script(script, &launch, &descriptors),
                None => self.call(launch, descriptors),
            },
            Action::Assign { variables, export } => {
                for variable in variables {
                    self.assign(variable, *export);
                }
                Ok(0)
            }
            Action::Set(options) => {
                for (option, is_on) in options {
                    self.options.set(*option, *is_on);
                }
                Ok(0)
            }
            Action::Case(subject, arms) => {
                let subject = subject.value(self.status);
                match arms.iter().find(|arm| arm.matches(&subject)) {
                    Some(arm) if !arm.body.is_empty() => self.block(&arm.body, &descriptors),
                    _ => Ok(0),
                }
            }
            Action::Group(block) => self.block(block, &descriptors),
            Action::If(blocks) => {
                let mut branches = blocks.chunks_exact(2);
                while let Some([condition, body]) = branches.next() {
                    if self.condition(condition, &descriptors)? == 0 {
                        return self.block(body, &descriptors);
                    }
                }
                match branches.remainder().first() {
                    Some(otherwise) => self.block(otherwise, &descriptors),
                    None => Ok(0),
                }
            }
            Action::Loop(rounds) => {
                let mut code = 0;
                for (variable, body) in rounds {
                    self.assign(variable, false);
                    code = self.block(body, &descriptors)?;
                }
                Ok(code)
            }
        }
    }

    /// The plan already holds each variable's value, so only programs need to be told.
    fn assign(&mut self, Assignment { name, value }: &Assignment, export: bool) {
        if export || self.exported.contains_key(name) || self.run.environment.is_inherited(name) {
            self.exported.insert(name.clone(), value.value(self.status).into_owned().into());
        }
    }
}

/// A step of a pipeline that has passed vetting.
struct Stage<'s, 'a> {
    step: &'s Step<'a>,
    launch: Launch,
}

impl Stage<'_, '_> {
    fn may_write(&self) -> bool {
        // What is inside a compound step has not been vetted yet.
        let is_read =
            matches!(self.step.action, Action::Call(_)) && self.launch.profile.confinement == Confinement::Read;
        !is_read || writes_file(self.step)
    }
}

fn writes_file(step: &Step) -> bool {
    step.redirects.iter().any(|redirect| match &redirect.target {
        Target::File(access, path) => *access != Access::Read && !is_stream(&path.value(0)),
        Target::Text(_) | Target::Copy(_) | Target::Closed => false,
    })
}

fn is_stream(path: &str) -> bool {
    matches!(path, "/dev/null" | "/dev/stdout" | "/dev/stderr") || path.starts_with("/dev/fd/")
}
