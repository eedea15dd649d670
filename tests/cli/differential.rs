//! Real bash is the reference for the plan and for the executor. `tests/references/bash.rs` compares only the plan,
//! which is fast enough for a million commands.

use std::fs;

use crate::generator::Generator;
use crate::support::{Ran, Scratch, bash, output};

/// Each call goes to a file of its own, with a NUL after each word.
const RECORD: &str = r#"printf '%s\0' "${0##*/}" "$@" >> "$HOME/calls/$$"; printf '\1\0' >> "$HOME/calls/$$""#;

fn scratch() -> Scratch {
    let scratch = Scratch::with_policy("{allow: [ok, 'no', pass], audit_log: off}");
    scratch.stand_in("ok", &format!("{RECORD}; printf '[%s]' \"$TZ$CI\" \"$@\"; echo"));
    scratch.stand_in("no", &format!("{RECORD}; echo \"no $#\" >&2; exit 5"));
    scratch.stand_in("pass", &format!("{RECORD}; IFS= read -rd '' all; printf '<%s>\\n' \"$all\""));
    for file in ["f1", "f2", "F3", "f 4", "g1", ".d1", "d/a", "d/B", "d/f1"] {
        scratch.write(file, "text\n");
    }
    scratch
}

/// The result, and the calls in sorted order.
fn observe(scratch: &Scratch, shell: &mut std::process::Command, script: &str) -> (Ran, Vec<Vec<String>>) {
    let folder = scratch.home.join("calls");
    fs::create_dir(&folder).unwrap();
    let ran = output(shell.env("PATH", scratch.home.join("bin")).env("USER", "pat").args([
        "--noprofile",
        "--norc",
        "-c",
        script,
    ]));
    let text: String =
        fs::read_dir(&folder).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    fs::remove_dir_all(folder).unwrap();
    let words = |call: &str| call.split('\0').map(str::to_owned).collect();
    let mut calls: Vec<Vec<_>> = text.split_terminator("\0\u{1}\0").map(words).collect();
    calls.sort();
    (ran, calls)
}

/// Says whether the command was allowed, and so compared.
fn compare(scratch: &Scratch, seed: u64) -> bool {
    let mut generator = Generator::new(seed, 2);
    let script = generator.script(2);
    let verdict = output(scratch.vetsh(&["check", "--json", &script]).env("USER", "pat")).json();
    if verdict["decision"] != "allow" {
        return false;
    }
    let (expected, calls) = observe(scratch, &mut scratch.command(bash()), &script);
    assert_eq!(observe(scratch, &mut scratch.vetsh(&[]), &script), (expected, calls.clone()), "seed {seed}: {script}");

    let argv = |segment: &serde_json::Value| serde_json::from_value::<Vec<String>>(segment["argv"].clone()).unwrap();
    let mut planned: Vec<_> = verdict["segments"].as_array().unwrap().iter().map(argv).collect();
    planned.retain(|argv| ["ok", "no", "pass"].contains(&&*argv[0]));
    planned.sort();
    match (generator.has_late_words, generator.is_unconditional) {
        (false, true) => assert_eq!(planned, calls, "seed {seed}: {script}"),
        (false, false) => assert!(calls.iter().all(|call| planned.contains(call)), "seed {seed}: {script}"),
        (true, _) => assert!(calls.len() <= planned.len(), "seed {seed}: {script}"),
    }
    true
}

/// `VETSH_DIFFERENTIAL_CASES` sets how many commands are generated.
#[test]
fn bash_runs_the_plan_and_gives_what_the_executor_gives() {
    let cases = std::env::var("VETSH_DIFFERENTIAL_CASES").map_or(300, |cases| cases.parse().unwrap());
    let scratch = scratch();
    let compared = (0..cases).filter(|seed| compare(&scratch, *seed)).count();
    println!("compared {compared} of {cases} commands");
    assert!(compared as u64 * 2 > cases);
}

#[test]
fn builtins_and_failures_behave_as_in_bash() {
    let scratch = scratch();
    std::os::unix::fs::symlink("d", scratch.work.join("link")).unwrap();
    let scripts = [
        "cd link && pwd && pwd -P && cd .. && pwd",
        "cd none; echo $?; cd f1; echo $?; cd; pwd",
        "cd d | true; pwd; exit 4 | true; echo still",
        "exit 259",
        "exit x",
        "no; exit",
        "type ok cd if; type -t ok cd if none; echo $?",
        "command -v ok cd none; echo $?; command -V echo; type -p cd; type -a ok",
        "command ok a; command -- echo b",
        "pass < none; echo $?",
        "echo a >&-; echo $?; echo b >&7; echo $?",
        "echo a > /dev/stderr; { echo b > /dev/stdout; } >/dev/null",
        "printf '%s-%03d\\n' a 7; test -f f1 && [ 2 -gt 1 ] && echo yes",
        "export TZ=UTC; ok; TZ=GMT ok; ok",
        "echo d//* ./d/./f* */ f[[:digit:]] '*'1 \\[fg]1 d/*/",
        "umask; umask -S; ulimit -Sn",
        "set -e; no && ok; ! ok; no | pass; if no; then ok; fi; { no || no; }; ok never",
        "set -o pipefail; no | pass; echo $?; set +o pipefail; no | pass; echo $?",
        "set -x; ok 'a b'",
        "echo $PWD $HOME $USER",
        "",
        "# nothing",
    ];
    for script in scripts {
        let (ours, _) = observe(&scratch, &mut scratch.vetsh(&[]), script);
        let (theirs, _) = observe(&scratch, &mut scratch.command(bash()), script);
        let gist = |ran: Ran| (ran.status, ran.out, ran.err.lines().count());
        assert_eq!(gist(ours), gist(theirs), "{script}");
    }
}
