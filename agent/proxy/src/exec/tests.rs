//! Faults of our own and orders of events, which no command can provoke from outside.

use std::env;
use std::process::Command;
use std::sync::Mutex;

use nix::sys::signal::{Signal, raise};
use vetsh_policy::Policy;
use vetsh_policy::internal::Vetted;
use vetsh_sandbox::{Mode, Sandbox};

use super::{Capture, Destination, Ending, Job, Run, Shell, Work, output, run};
use crate::files::Disk;
use crate::mask::Masker;

/// A run takes over its process, so the test starts itself again, alone. The result says whether this is that process.
fn is_alone(test: &str) -> bool {
    const ALONE: &str = "VETSH_TEST_IS_ALONE";
    if env::var_os(ALONE).is_some() {
        return true;
    }
    let mut again = Command::new(env::current_exe().unwrap());
    let ran = again.args(["--exact", &format!("exec::tests::{test}")]).env(ALONE, "1").output().unwrap();
    let said = String::from_utf8_lossy(&ran.stdout);
    assert!(ran.status.success() && said.contains("1 passed"), "{said}");
    false
}

/// There is no time limit, so a command that is not ended keeps the test from returning.
fn with_job(command: &str, stdout: Capture, test: impl FnOnce(&Job)) {
    let policy = Policy::builder().build().unwrap();
    let disk = Disk::for_running(Mode::Off);
    let vetted = Vetted::approved(policy.check(command, &disk.context("/"))).unwrap();
    let job = Job {
        work: Work::Command(&vetted, &[]),
        policy: &policy,
        passed_env: &[],
        sandbox: &Sandbox::new(&policy, Mode::Off, 0).unwrap(),
        containment: None,
        follows_directory: false,
        masker: &Masker::new(&[]).unwrap(),
        disk: &disk,
        cwd: "/",
        time_limit: None,
        destination: &Destination::Captured { stdout: Mutex::new(stdout), stderr: Mutex::new(Capture::new(100)) },
    };
    test(&job);
}

fn assert_fails(command: &str, stdout: Capture) {
    with_job(command, stdout, |job| {
        let code = run(job, |ended| if matches!(ended.ending, Ending::Failed(_)) { 125 } else { 0 });
        assert_eq!(code.unwrap(), 125, "{command}");
    });
}

#[test]
fn no_step_starts_after_a_signal_that_the_watching_thread_has_not_acted_on() {
    if is_alone("no_step_starts_after_a_signal_that_the_watching_thread_has_not_acted_on") {
        with_job("exit 7", Capture::new(100), |job| {
            let run = Run::new(job).unwrap();
            let (_pumps, descriptors) = output::connect(job.destination).unwrap();
            let walk = || Shell::new(&run).whole(descriptors.clone());
            assert_eq!(walk(), 7);
            raise(Signal::SIGINT).unwrap();
            assert_eq!(walk(), 1, "the signal is waiting");
            assert!(matches!(run.alarm.wait(None), super::Event::Signal(Signal::SIGINT)));
            assert_eq!(walk(), 1, "the signal has been taken");
        });
    }
}

#[test]
fn a_panic_in_a_pump_is_a_failure() {
    if is_alone("a_panic_in_a_pump_is_a_failure") {
        assert_fails("echo hi; sleep 600", Capture::broken());
    }
}

#[test]
fn a_panic_in_any_stage_is_a_failure() {
    if is_alone("a_panic_in_any_stage_is_a_failure") {
        for command in ["panic", "panic | sleep 600", "sleep 600 | panic"] {
            assert_fails(command, Capture::new(100));
        }
    }
}
