//! What `tests/cli/sandbox.rs` cannot show without root, strace or a recent kernel.

use std::os::unix::process::CommandExt;

use crate::support::rogue::{self, attempts};
use crate::support::{Ran, Scratch, VETSH, output};

const ROOT: u32 = 0;
const NOBODY: u32 = 65534;

/// Runs vetsh as a user who owns the whole scratch home, so that only the sandbox is in the way.
fn run_as(user: u32, scratch: &Scratch, command: &str) -> Ran {
    let copy = scratch.install();
    output(scratch.command("chown").args(["-R", &user.to_string()]).arg(&scratch.home)).assert(0, "");
    let path = format!("{}/bin:/usr/bin:/bin", scratch.home.display());
    output(scratch.command(copy).args(["-c", command]).env("PATH", path).uid(user).gid(user))
}

#[test]
fn a_read_is_confined_for_root_and_for_another_user() {
    let achieved =
        |user, policy| attempts("", |command| run_as(user, &rogue::scratch("effect: read", policy), command));
    let all = "read create append truncate rename chmod key link configured own-key environ connect";
    assert_eq!(achieved(ROOT, "sandbox: off"), all);
    // Only root may read the environment of a process that is not dumpable.
    assert_eq!(achieved(NOBODY, "sandbox: off"), all.replace("environ ", ""));
    for user in [ROOT, NOBODY] {
        assert_eq!(achieved(user, "sandbox: required"), "read temp", "as user {user}");
    }
}

#[test]
fn no_program_can_read_the_environment_of_the_supervisor() {
    let scratch = rogue::scratch("effect: read", "sandbox: off");
    scratch.stand_in("rogue", "read -r _ _ _ supervisor _ < /proc/$PPID/stat; cat /proc/$supervisor/environ");
    run_as(NOBODY, &scratch, "rogue").assert(1, "Permission denied");
}

/// Landlock does this from Linux 6.12.
#[test]
fn a_read_cannot_signal_another_process() {
    for (policy, code) in [("sandbox: required", 1), ("sandbox: off", 0)] {
        let scratch = rogue::scratch("effect: read", policy);
        scratch.stand_in("rogue", "kill -0 $PPID");
        scratch.run("rogue").assert(code, "");
    }
}

/// A FUSE mount with no server stands for a network mount whose server is gone.
#[test]
fn a_mount_that_does_not_answer_holds_no_read_up() {
    let scratch = rogue::scratch("effect: read", "sandbox: required");
    let script = "mkdir ~/dead && exec 7<>/dev/fuse && \
        mount -i -t fuse -o fd=7,rootmode=40000,user_id=0,group_id=0 dead ~/dead && \
        timeout -s KILL 60 \"$0\" -c 'seq 1'";
    let ran = output(scratch.command("unshare").args(["--mount", "bash", "-c", script, VETSH]));
    assert_eq!(ran.assert(0, "").out, "1\n");
}

/// strace makes the calls fail as they do on a kernel that lacks them.
#[test]
fn where_the_kernel_cannot_confine_required_refuses_and_auto_runs_and_doctor_says_so() {
    for (call, name) in [("landlock_create_ruleset", "Landlock"), ("seccomp", "seccomp")] {
        let without = |mode: &str, args: &[&str]| {
            let scratch = Scratch::with_policy(&format!("sandbox: {mode}"));
            let inject = format!("inject={call}:error=ENOSYS");
            output(scratch.command("strace").args(["-f", "-o", "/dev/null", "-e", &inject, VETSH]).args(args))
        };
        assert_eq!(without("required", &["-c", "seq 1"]).assert(125, &format!("{name} is not available")).out, "");
        assert_eq!(without("auto", &["-c", "seq 1"]).assert(0, "").out, "1\n");
        let report = without("auto", &["doctor"]).out;
        assert!(report.lines().any(|line| line.starts_with(name) && line.contains("NOT enforced")), "{report}");
        without("required", &["doctor"]).assert(1, "");
    }
    assert!(!Scratch::new().call(&["doctor"]).assert(0, "").out.contains("NOT"));
}
