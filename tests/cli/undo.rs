//! `vetsh undo`. What a checkpoint holds is tested beside its code.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use vetsh_proxy::undo::History;

use crate::support::{Scratch, output};

fn sh(scratch: &Scratch, script: &str) -> String {
    output(scratch.command("bash").args(["-ec", script])).assert(0, "").out.clone()
}

fn checkpoint(scratch: &Scratch, command: &str) {
    History::kept_in(scratch.home.join(".local/state/vetsh"), &scratch.work).unwrap().checkpoint(command).unwrap();
}

#[test]
fn undo_says_what_it_did_and_how_to_take_it_back() {
    let scratch = Scratch::new();
    sh(&scratch, "git init -q; mkdir src docs; echo work > src/a");
    checkpoint(&scratch, "rm -rf src\necho > new");
    sh(&scratch, "rm -rf src; echo > new");

    let undone = output(scratch.vetsh(&["undo"]).current_dir(scratch.work.join("docs")));
    assert_eq!(
        undone.assert(0, "").out,
        "restored src/a\nremoved new\nThe files are as they were before `rm -rf src\\necho > new` (checkpoint 1).\n\
         To take this back, run `vetsh undo 2`.\n"
    );
    assert_eq!(scratch.read("src/a"), "work\n");
    assert!(output(&mut scratch.vetsh(&["undo", "1"])).assert(0, "").out.starts_with("Nothing to undo"));

    let listed = output(&mut scratch.vetsh(&["undo", "--list"])).out;
    let listed = regex_lite::Regex::new(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ").unwrap().replace_all(&listed, "TIME");
    assert_eq!(listed, "   2  TIME  vetsh undo 1\n   1  TIME  rm -rf src\\necho > new\n");

    output(&mut scratch.vetsh(&["undo", "2"])).assert(0, "");
    assert!(scratch.has("new") && !scratch.has("src"));
}

#[test]
fn undo_says_why_it_cannot() {
    let scratch = Scratch::new();
    output(&mut scratch.vetsh(&["undo"])).assert(2, "not a Git work tree");
    sh(&scratch, "git init -q; git init -q inner; echo old > notes");
    output(&mut scratch.vetsh(&["undo"])).assert(1, "has no checkpoints");
    checkpoint(&scratch, "make");
    output(scratch.vetsh(&["undo"]).current_dir(scratch.work.join("inner"))).assert(1, "run `vetsh undo` there");
    output(&mut scratch.vetsh(&["undo", "7"])).assert(2, "there is no checkpoint 7");
    sh(&scratch, "echo notes > .gitignore; echo new > notes");
    output(&mut scratch.vetsh(&["undo"])).assert(1, "`notes` is left as it is: it is ignored now");
}

#[test]
fn an_undo_that_is_killed_can_be_run_again() {
    let scratch = Scratch::new();
    sh(&scratch, "git init -q; for n in {1..50}; do echo $n > $n; done");
    let files = || sh(&scratch, "ls -A; cat [0-9]*");
    let before = files();
    checkpoint(&scratch, "make");
    for round in 0..20 {
        sh(&scratch, &format!("for n in {{1..50}}; do echo {round} >> $n; done"));
        let mut undo = scratch.vetsh(&["undo", "1"]).stdout(Stdio::null()).spawn().unwrap();
        // The delay only varies the moment. Any moment must do.
        thread::sleep(Duration::from_millis(2 * round));
        undo.kill().unwrap();
        undo.wait().unwrap();
        output(&mut scratch.vetsh(&["undo", "1"])).assert(0, "");
        assert_eq!(files(), before);
    }
}
