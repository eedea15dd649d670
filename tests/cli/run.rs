use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::terminal::Session;
use crate::support::{AUDIT_LOG, Scratch, VETSH, bash, eventually, feed, output};

/// `stubborn` leaves behind a process in a group of its own, which ignores polite signals and holds stdout.
fn with_stubborn(then: &str) -> Scratch {
    let scratch = Scratch::with_policy("allow: [stubborn]");
    let grandchild = "trap '' TERM INT HUP; echo $BASHPID > pid.new; mv pid.new pid; exec sleep 600";
    let script =
        format!("set -m; ( ( {grandchild} ) & ); set +m; until [ -e pid ]; do sleep 0.01; done; echo started; {then}");
    scratch.stand_in("stubborn", &script);
    scratch
}

fn grandchild(scratch: &Scratch) -> Pid {
    Pid::from_raw(scratch.read("pid").trim().parse().unwrap())
}

/// A dead process that nobody has reaped yet counts as gone.
fn is_gone(pid: Pid) -> bool {
    kill(pid, None).is_err()
        || std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z"))
}

#[test]
fn it_takes_the_options_that_tools_give_a_shell() {
    let scratch = Scratch::new();
    for options in [&["-c"][..], &["-lc"], &["-c", "-l"], &["--login", "-c"], &["--noprofile", "--norc", "-c", "--"]] {
        assert_eq!(output(scratch.vetsh(options).args(["echo hi", "name", "-x"])).assert(0, "").out, "hi\n");
    }
    scratch.call(&["-c"]).assert(125, "COMMAND");
    scratch.call(&["-c", "ls", "--policy", "strict.yaml"]).assert(125, "`--policy` must come before the command");
    scratch.call(&["-ic", "ls"]).assert(125, "`-i` is not supported");
    scratch.call(&["--timeout", "0", "-c", "ls"]).assert(125, "above 0");
}

#[test]
fn no_shell_is_started_and_stdin_is_passed_on() {
    let scratch = Scratch::new();
    for shell in ["bash", "sh"] {
        scratch.stand_in(shell, "exit 99");
    }
    assert_eq!(feed(&mut scratch.vetsh(&["-c", "sort | head -n 1"]), b"b\na\n").assert(0, "").out, "a\n");
}

#[test]
fn a_refused_command_runs_no_part_and_each_refusal_reads_differently() {
    let scratch = Scratch::with_policy("{allow: [touch made], deny: [rm]}");
    let refusals = [
        ("rm x", "denied (deny_rule)"),
        ("mkdir x", "needs approval, and nobody can be asked (unlisted)"),
        ("ls 'x", "denied (syntax)"),
        ("echo $(id)", "run the inner command first"),
    ];
    for (rest, message) in refusals {
        scratch.run(&format!("touch made\n{rest}")).assert(126, message);
        assert!(!scratch.has("made"));
    }
}

#[test]
fn a_program_that_is_missing_or_killed_has_the_exit_code_that_bash_gives() {
    let scratch = Scratch::with_policy("allow: [absent, ./plain, dies]");
    scratch.write("plain", "");
    scratch.stand_in("dies", "kill -KILL $$");
    scratch.run("absent").assert(127, "absent: command not found");
    scratch.run("./plain").assert(126, "Permission denied");
    scratch.run("dies").assert(137, "");
}

#[test]
fn a_program_in_the_working_directory_never_stands_in_for_an_allowed_one() {
    let scratch = Scratch::new();
    scratch.stand_in("wc", "echo planted");
    let mut vetsh = scratch.vetsh(&["-c", "wc -l < /dev/null; env wc -l < /dev/null"]);
    assert_eq!(output(vetsh.current_dir(scratch.home.join("bin")).env("PATH", ".::/usr/bin:/bin")).out, "0\n0\n");
}

#[test]
fn a_file_named_like_a_flag_or_a_link_to_a_key_gets_nothing() {
    let scratch = Scratch::with_policy("allow: [relink]");
    scratch.stand_in("relink", "ln -s notes late");
    scratch.write("flags/--output=made", "");
    scratch.write("flags/a", "line\n");
    symlink(scratch.write("../.ssh/config", "private"), scratch.work.join("notes")).unwrap();
    for command in ["cd flags && sort *", "cat notes", "cat n*", "cat < notes", "grep -r private ~"] {
        assert_eq!(scratch.run(command).assert(126, "").out, "", "{command}");
    }
    assert!(!scratch.has("flags/made"));
    assert_eq!(scratch.run("cd flags && sort ./*").assert(0, "").out, "line\n");
    let late = scratch.run("echo first; relink; cat late; echo never");
    assert_eq!(late.assert(126, "stopped (credentials)").out, "first\n");
}

#[test]
fn a_glob_hands_over_names_that_are_not_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let scratch = Scratch::new();
    scratch.write(std::ffi::OsStr::from_bytes(b"caf\xe9"), "found");
    assert_eq!(scratch.run("cat caf*").assert(0, "").out, "found");
}

#[test]
fn a_failure_differs_from_no_rows_and_a_closed_pipe_is_no_failure() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("yes | head -n 1").assert(0, "").err, "");
    scratch.run("cat none | sort").assert(0, "No such file");
    scratch.run("sort none").assert(2, "No such file");
}

#[test]
fn when_the_caller_stops_reading_the_command_gets_sigpipe() {
    let scratch = Scratch::new();
    let mut child = scratch.vetsh(&["-c", "yes"]).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 2]).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(141));
}

#[test]
fn a_follow_that_prints_no_more_ends_when_the_caller_stops_reading() {
    let scratch = Scratch::new();
    scratch.write("log", "one\n");
    let mut child = scratch.vetsh(&["--timeout", "60", "-c", "tail -f log"]).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
    assert_ne!(child.wait().unwrap().code(), Some(124));
}

#[test]
fn output_streams_in_constant_memory_and_in_order() {
    let scratch = Scratch::new();
    let script =
        "ulimit -d 40000; \"$0\" -c 'head -c 60000000 /dev/zero' | wc -c; \"$0\" -c 'echo a; echo b >&2; echo c' 2>&1";
    assert_eq!(output(scratch.command(bash()).args(["-c", script, VETSH])).out.trim(), "60000000\na\nb\nc");
}

#[test]
fn the_callers_other_descriptors_are_not_inherited() {
    let scratch = Scratch::with_policy("allow: [probe]");
    scratch.stand_in("probe", "for fd in 3 5 40; do (: <&$fd) 2>/dev/null && echo $fd; done; echo done");
    let script = "exec 3</dev/null 5</dev/null 40</dev/null; \"$0\" -c 'probe; probe 5>&1'";
    assert_eq!(output(scratch.command(bash()).args(["-c", script, VETSH])).out, "done\n5\ndone\n");
}

#[test]
fn a_timeout_ends_the_whole_tree_and_keeps_what_was_printed() {
    let scratch = with_stubborn("sleep 600");
    let ran = scratch.call(&["--timeout", "2", "-c", "stubborn; echo never"]);
    assert_eq!(ran.assert(124, "timed out after 2 s").out, "started\n");
    assert!(is_gone(grandchild(&scratch)));
}

#[test]
fn a_timeout_holds_while_a_redirect_blocks_or_the_caller_does_not_read() {
    let scratch = Scratch::new();
    nix::unistd::mkfifo(&scratch.work.join("fifo"), nix::sys::stat::Mode::S_IRWXU).unwrap();
    for command in ["cat < fifo", "yes"] {
        let mut vetsh = scratch.vetsh(&["--timeout", "0.2", "-c", command]);
        let mut child = vetsh.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(124));
    }
}

#[test]
fn an_interrupt_ends_the_whole_tree() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGUSR1, Signal::SIGALRM, Signal::SIGXCPU] {
        let scratch = with_stubborn("sleep 600");
        let mut child = scratch.vetsh(&["-c", "stubborn | cat"]).stdout(Stdio::null()).spawn().unwrap();
        eventually(|| scratch.has("pid"));
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        assert!(is_gone(grandchild(&scratch)));
        assert_eq!(scratch.read(AUDIT_LOG).matches("interrupted").count(), 1);
    }
}

#[test]
fn a_process_left_behind_with_the_pipe_does_not_hold_the_result_up() {
    let scratch = with_stubborn("exit 7");
    let ran = scratch.run("stubborn");
    let was_alive = kill(grandchild(&scratch), Signal::SIGKILL).is_ok();
    assert!(was_alive && ran.status == 7 && ran.out == "started\n", "{ran:?}");
}

#[test]
fn ctrl_c_ends_the_whole_tree_and_is_recorded_once() {
    let scratch = with_stubborn("sleep 600");
    let session = Session::start(&mut scratch.vetsh(&["-c", "stubborn; echo never"]), "");
    let (code, screen) = session.answer("started", "\x03").finish();
    assert!(code.is_none() && !screen.contains("never"), "{code:?}: {screen}");
    assert!(is_gone(grandchild(&scratch)));
    assert_eq!(scratch.read(AUDIT_LOG).matches("interrupted").count(), 1);
}

#[test]
fn kill_9_leaves_no_process_and_no_temp_directory() {
    let scratch = Scratch::new();
    let temp = scratch.home.join("temp");
    std::fs::create_dir(&temp).unwrap();
    scratch.stand_in("sleep", "echo $$; exec /bin/sleep \"$@\"");
    let mut vetsh = scratch.vetsh(&["-c", r"find . -maxdepth 0 -exec sleep 600 \;"]);
    let mut child = vetsh.env("TMPDIR", &temp).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    let mut line = String::new();
    stdout.read_line(&mut line).unwrap();
    let sleeper = Pid::from_raw(line.trim().parse().unwrap());
    assert_eq!(temp.read_dir().unwrap().count(), 1);

    child.kill().unwrap();
    child.wait().unwrap();
    eventually(|| is_gone(sleeper) && temp.read_dir().unwrap().count() == 0);
}

#[test]
fn if_the_process_that_runs_the_command_is_killed_its_supervisor_ends_the_rest() {
    let scratch = with_stubborn("kill -KILL $PPID; sleep 600");
    let status = scratch.vetsh(&["-c", "stubborn"]).stdout(Stdio::null()).status().unwrap();
    assert_eq!(status.signal(), Some(Signal::SIGKILL as i32));
    assert!(is_gone(grandchild(&scratch)));
}

#[test]
fn under_nohup_a_hang_up_ends_nothing() {
    let scratch = Scratch::with_policy("allow: [hang-up]");
    scratch.stand_in("hang-up", "kill -HUP $PPID $(cat supervisor)");
    let script = "echo $$ > supervisor; trap '' HUP; exec \"$0\" -c 'hang-up; echo after'";
    assert_eq!(output(scratch.command(bash()).args(["-c", script, VETSH])).assert(0, "").out, "after\n");
}

#[test]
fn output_past_the_file_size_limit_is_an_error_and_not_a_death() {
    let scratch = Scratch::with_policy("audit_log: off");
    let script = "ulimit -f 1; \"$0\" -c 'seq 10000' > out";
    output(scratch.command(bash()).args(["-c", script, VETSH])).assert(125, "File too large");
}

#[test]
fn a_killed_stage_is_named_and_the_exit_code_stays_that_of_the_last() {
    let scratch = Scratch::with_policy("allow: [dies]");
    scratch.stand_in("dies", "echo part; kill -KILL $$");
    for command in ["dies | sort", "{ dies; true; } | cat | sort"] {
        assert_eq!(scratch.run(command).assert(0, "`dies` was killed by SIGKILL").out, "part\n");
    }
}

/// `keeps` ignores SIGTERM, and says in `whole` when its input ends.
fn with_writer() -> Scratch {
    let scratch = Scratch::with_policy("allow: [keeps, relink]");
    scratch.stand_in("keeps", "trap '' TERM; : > ready; while read -r _; do :; done; : > whole");
    scratch.write("log", "b\na\n");
    scratch
}

#[test]
fn a_writer_never_sees_the_end_of_an_input_that_a_timeout_cut() {
    let scratch = with_writer();
    for command in ["tail -f log | keeps", "tail -f log | sort | keeps"] {
        scratch.call(&["--timeout", "1", "-c", command]).assert(124, "");
        assert!(!scratch.has("whole"), "{command}");
    }
    scratch.run("cat log | keeps").assert(0, "");
    assert!(scratch.has("whole"));
}

#[test]
fn a_writer_never_sees_the_end_of_an_input_that_a_refusal_cut() {
    let scratch = with_writer();
    scratch.write("../.ssh/id", "private");
    scratch.stand_in("relink", "until [ -e ready ]; do sleep 0.01; done; ln -s ~/.ssh/id late");
    scratch.run("{ cat log; relink; cat late; } | keeps").assert(126, "stopped (credentials)");
    assert!(!scratch.has("whole"));
}
