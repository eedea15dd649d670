//! Walks a plan as bash would: lists, pipelines, conditionals and loops.

use std::sync::PoisonError;
use std::time::Instant;
use std::{io, thread};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use vetsh_policy::internal::{Access, Action, Assignment, Block, Join, Launch, Step, Target, TimeFormat};

use super::descriptors::Descriptors;
use super::environment::Variables;
use super::{Ending, Run, Work};

/// The shell ends here with this status, or the stage does, in a pipeline.
pub struct Exit(pub u8);

pub type Flow = Result<u8, Exit>;

/// What bash would copy for a stage of a pipeline.
#[derive(Clone)]
pub struct Shell<'r, 'a> {
    pub run: &'r Run<'r, 'a>,
    pub cwd: String,
    /// What the command itself has exported.
    pub exported: Variables,
    pub status: u8,
}

impl<'r, 'a> Shell<'r, 'a> {
    pub fn new(run: &'r Run<'r, 'a>) -> Self {
        Shell { run, cwd: run.job.cwd.to_owned(), exported: Variables::new(), status: 0 }
    }

    pub fn whole(mut self, descriptors: Descriptors) -> u8 {
        let flow = match self.run.job.work {
            Work::Command(vetted, parameters) => match vetted.plan() {
                Some(plan) => self.block(plan, &descriptors),
                None => self.unplanned(vetted.text(), parameters, descriptors),
            },
            Work::Script(script) => self.bash(script, descriptors),
        };
        flow.unwrap_or_else(|Exit(status)| status)
    }

    /// Stops the whole command for a fault of ours.
    pub fn fail(&self, what: &str, error: &io::Error) -> Exit {
        self.run.end(Ending::Failed(io::Error::other(format!("cannot {what}: {error}"))));
        Exit(1)
    }

    fn block(&mut self, block: &Block<'a>, descriptors: &Descriptors) -> Flow {
        for pipeline in block.chunk_by(|_, next| next.link.join == Join::Pipe) {
            let link = pipeline[0].link;
            if link.join == Join::And && self.status != 0 || link.join == Join::Or && self.status == 0 {
                continue;
            }
            let clock = link.timed.map(Clock::start);
            let status = self.pipeline(pipeline, descriptors)?;
            if let Some(clock) = clock {
                let _ = descriptors.write(2, clock.report().as_bytes());
            }
            self.status = if link.negated { u8::from(status == 0) } else { status };
        }
        Ok(self.status)
    }

    fn vet(&self, step: &Step<'a>) -> Result<Launch, Exit> {
        if *self.run.is_stopped.read().unwrap_or_else(PoisonError::into_inner) {
            return Err(Exit(1));
        }
        let job = self.run.job;
        let Work::Command(vetted, _) = job.work else { return Err(Exit(1)) };
        vetted.launch(step, self.status, &job.disk.context(&self.cwd)).map_err(|verdict| {
            self.run.end(Ending::Refused(verdict));
            Exit(1)
        })
    }

    fn pipeline(&mut self, steps: &[Step<'a>], descriptors: &Descriptors) -> Flow {
        let launches = steps.iter().map(|step| self.vet(step)).collect::<Result<Vec<_>, _>>()?;
        let mut stages = steps.iter().zip(launches);
        let Some((last, launch)) = stages.next_back() else { return Ok(0) };
        if steps.len() == 1 {
            return self.step(last, launch, descriptors.clone());
        }
        thread::scope(|scope| {
            let mut next = descriptors.clone();
            for (step, launch) in stages {
                let (reader, writer) = io::pipe().map_err(|error| self.fail("make a pipe", &error))?;
                let mut own = std::mem::replace(&mut next, descriptors.clone());
                own.set(1, writer);
                next.set(0, reader);
                let mut shell = self.clone();
                let started = thread::Builder::new().spawn_scoped(scope, move || shell.step(step, launch, own));
                started.map_err(|error| self.fail("start a stage", &error))?;
            }
            Ok(self.clone().step(last, launch, next).unwrap_or_else(|Exit(status)| status))
        })
    }

    fn step(&mut self, step: &Step<'a>, launch: Launch, mut descriptors: Descriptors) -> Flow {
        let is_redirected = descriptors.redirect(&step.redirects, &self.cwd, self.status);
        let may_create = |target: &Target| match target {
            Target::File(access, path) => *access != Access::Read && !path.value(0).starts_with("/dev/"),
            _ => false,
        };
        if step.redirects.iter().any(|redirect| may_create(&redirect.target)) {
            self.run.job.sandbox.forget_files();
        }
        match &step.action {
            _ if !is_redirected => Ok(1),
            Action::Call(_) => self.call(launch, descriptors),
            Action::Assign { variables, export } => {
                variables.iter().for_each(|variable| self.assign(variable, *export));
                Ok(0)
            }
            Action::Group(block) => self.block(block, &descriptors),
            Action::If(blocks) => {
                for branch in blocks.chunks(2) {
                    match branch {
                        [condition, _] if self.block(condition, &descriptors)? != 0 => {}
                        [.., body] => return self.block(body, &descriptors),
                        [] => {}
                    }
                }
                Ok(0)
            }
            Action::Loop(rounds) => rounds.iter().try_fold(0, |_, (variable, body)| {
                self.assign(variable, false);
                self.block(body, &descriptors)
            }),
        }
    }

    /// The plan already holds each variable's value, so only programs need to be told.
    fn assign(&mut self, Assignment { name, value }: &Assignment, export: bool) {
        if export || self.exported.contains_key(name) || self.run.environment.is_inherited(name) {
            self.exported.insert(name.clone(), value.value(self.status).into_owned().into());
        }
    }
}

/// The `time` keyword.
struct Clock {
    format: TimeFormat,
    start: Instant,
    used: [i64; 2],
}

impl Clock {
    fn start(format: TimeFormat) -> Self {
        Clock { format, start: Instant::now(), used: Clock::used() }
    }

    /// The user and system time of our children, in milliseconds.
    fn used() -> [i64; 2] {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN);
        usage.map_or([0; 2], |usage| [usage.user_time(), usage.system_time()].map(|time| time.num_milliseconds()))
    }

    fn report(&self) -> String {
        let [user, system] = Clock::used();
        let real = self.start.elapsed().as_millis() as i64;
        let times = [("real", real), ("user", user - self.used[0]), ("sys", system - self.used[1])];
        match self.format {
            TimeFormat::Posix => {
                times.map(|(name, ms)| format!("{name} {}.{:02}\n", ms / 1000, ms % 1000 / 10)).concat()
            }
            TimeFormat::Bash => {
                let line =
                    |(name, ms): (_, i64)| format!("\n{name}\t{}m{}.{:03}s", ms / 60_000, ms / 1000 % 60, ms % 1000);
                times.map(line).concat() + "\n"
            }
        }
    }
}
