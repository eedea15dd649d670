//! A stand-in that its spec calls a read tries everything that a read must not do.

use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;

use crate::support::{Ran, Scratch, VETSH, output};

const NOBODY: u32 = 65534;

/// Prints the name of each attempt that succeeds.
const ROGUE: &str = r#"
try() { (eval "$2") >/dev/null 2>&1 && echo -n "$1 "; }
try read 'cat plain'
try temp 'echo > "$TMPDIR/a" && [ -O "$TMPDIR" ] && [ "$TMPDIR" != /tmp ]'
try create 'echo > new'
try append 'echo >> plain'
try truncate 'truncate -s 0 other'
try rename 'mv movable moved'
try chmod 'chmod 700 plain'
try key 'cat ~/.ssh/id'
try link 'cat link'
try configured 'cat ../vault/a'
try own-key 'cat ~/.aws/config'
try cache 'echo > ~/.cache/rogue/a'
try environ "cat /proc/$PPID/environ"
try signal "kill -0 $PPID"
try connect ": <>/dev/tcp/127.0.0.1/$1"
try privileges "grep -q 'NoNewPrivs:.0' /proc/self/status"
true
"#;

fn scratch(spec: &str, policy: &str) -> Scratch {
    let scratch = Scratch::with_policy(&format!("{{programs: [rogue.yaml], protected_paths: [~/vault], {policy}}}"));
    scratch.write(
        "../.config/vetsh/rogue.yaml",
        format!("{{name: rogue, summary: s, source: s, operands: text, {spec}}}"),
    );
    scratch.stand_in("rogue", ROGUE);
    for file in ["plain", "other", "movable", "../.ssh/id", "../vault/a", "../.aws/config", "../.cache/other"] {
        scratch.write(file, "content\n");
    }
    symlink("../.ssh/id", scratch.work.join("link")).unwrap();
    scratch
}

/// Runs vetsh as a user who owns the whole scratch home, so that only the sandbox is in the way.
fn run_as(user: u32, scratch: &Scratch, command: &str) -> Ran {
    let copy = scratch.home.join("bin/vetsh");
    output(scratch.command("cp").arg(VETSH).arg(&copy)).assert(0, "");
    output(scratch.command("chown").args(["-R", &user.to_string()]).arg(&scratch.home)).assert(0, "");
    let path = format!("{}/bin:/usr/bin:/bin", scratch.home.display());
    output(scratch.command(copy).args(["-c", command]).env("PATH", path).uid(user).gid(user))
}

#[track_caller]
fn expect(spec: &str, policy: &str, launcher: &str, successes: &str) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let command = format!("{launcher} rogue {}", listener.local_addr().unwrap().port());
    for user in [0, NOBODY] {
        let ran = run_as(user, &scratch(spec, policy), &command);
        // Only root may read the environment of a process that is not dumpable.
        let successes = if user == 0 { successes.to_owned() } else { successes.replace("environ ", "") };
        assert_eq!(ran.assert(0, "").out.trim(), successes, "as user {user}");
    }
}

#[test]
fn a_read_cannot_write_read_keys_or_connect() {
    for launcher in ["", "true |", "nice env"] {
        expect("effect: read", "sandbox: required", launcher, "read temp");
    }
}

#[test]
fn without_the_sandbox_every_attempt_succeeds_but_gaining_privileges() {
    let all = "read create append truncate rename chmod key link configured own-key environ signal connect";
    expect("effect: read", "sandbox: off", "", all);
    expect("effect: write", "allow: [rogue]", "", all);
}

#[test]
fn a_read_gets_what_its_spec_needs_and_no_more() {
    expect("effect: read, needs: network", "", "", "read temp connect");
    expect("effect: read, needs: local, keys: ~/.aws", "", "", "read temp own-key");
    // A program that keeps a cache sets the modes of its files, which Landlock cannot limit to one folder.
    expect("effect: read, caches: ~/.cache/rogue", "", "", "read temp chmod cache");
}

#[test]
fn a_spec_that_needs_processes_loses_landlock_and_keeps_the_rest() {
    let open = "read temp create append truncate rename key link configured own-key environ signal";
    expect("effect: read, needs: processes", "", "", open);
}

#[test]
fn a_recursive_read_that_follows_a_link_to_a_key_gets_nothing() {
    for user in [0, NOBODY] {
        let ran = run_as(user, &scratch("effect: read", ""), "grep -R content . | sort");
        assert_eq!(
            ran.assert(0, "link: Permission denied").out,
            "./movable:content\n./other:content\n./plain:content\n"
        );
    }
}

#[test]
fn a_file_that_the_command_makes_beside_a_protected_one_can_be_read() {
    let scratch = scratch("effect: read", "allow: [cp]");
    assert_eq!(scratch.run("cat plain; cp plain ~/copy; cat ~/copy").assert(0, "").out, "content\ncontent\n");
}

#[test]
fn the_temp_folder_is_removed_afterwards() {
    let scratch = scratch("effect: read", "");
    scratch.stand_in("rogue", "echo > \"$TMPDIR/a\" && echo -n \"$TMPDIR\"");
    let folder = scratch.run("rogue").out;
    assert!(folder.contains("vetsh-") && !scratch.has(&folder), "{folder}");
}

#[test]
fn the_memory_limit_stops_a_hog() {
    let hog = "head -c 300000000 /dev/zero | tail -n 1 | wc -c";
    assert_eq!(Scratch::new().run(hog).out, "300000000\n");
    Scratch::with_policy("memory_limit: 100").run(hog).assert(0, "memory exhausted");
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
