//! vetsh as a CI job's shell.

use crate::support::{Scratch, feed, output};

#[test]
fn a_script_runs_from_a_file_or_from_standard_input() {
    let scratch = Scratch::new();
    let script = "#!/usr/bin/env vetsh\n# a step\n\necho one\nfalse\necho two\n";
    for saved in [script.to_owned(), format!("\u{feff}{}", script.replace('\n', "\r\n"))] {
        scratch.write("step.sh", &saved);
        assert_eq!(scratch.call(&["step.sh"]).assert(0, "").out, "one\ntwo\n");
        assert_eq!(feed(&mut scratch.vetsh(&[]), saved.as_bytes()).assert(0, "").out, "one\ntwo\n");
        assert_eq!(feed(&mut scratch.vetsh(&["-e"]), saved.as_bytes()).assert(1, "").out, "one\n");
    }
    scratch.call(&["./missing.sh"]).assert(125, "cannot read the script ./missing.sh");
    scratch.call(&["chekc"]).assert(2, "check");
}

#[test]
fn it_takes_the_options_that_a_ci_runner_gives_bash() {
    let scratch = Scratch::new();
    scratch.write("step.sh", "false | true\necho on\n");
    assert_eq!(scratch.call(&["-e", "step.sh"]).assert(0, "").out, "on\n");
    assert_eq!(scratch.call(&["--noprofile", "--norc", "-eo", "pipefail", "step.sh"]).assert(1, "").out, "");
    scratch.call(&["-o", "noglob", "step.sh"]).assert(125, "pipefail");
}

#[test]
fn nothing_of_a_script_runs_unless_all_of_it_may() {
    let scratch = Scratch::new();
    scratch.stand_in("deploy", "echo deployed");
    scratch.write("step.sh", "echo first\ndeploy\n");
    assert_eq!(scratch.call(&["step.sh"]).assert(126, "`deploy`").out, "");
    scratch.write("step.sh", format!("echo first\n{}", "#\n".repeat(200_000)));
    assert_eq!(output(&mut scratch.vetsh(&["step.sh"])).assert(126, "128 KiB").out, "");
}
