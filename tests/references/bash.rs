//! If a command is allowed, bash makes the calls that the verdict lists. One bash reads thousands of commands, with
//! functions for stand-ins and no other program in its PATH.

use std::collections::HashSet;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::{Command, Stdio};

use vetsh_policy::internal::is_exact;
use vetsh_policy::{Context, Policy};

use crate::calls::{STAND_INS, generate, recorded};
use crate::texts::cases;

/// A call is one write, so the stages of a pipeline do not mix. That is why its line feeds are replaced.
const DRIVER: &str = r#"
PATH=$HOME/none
record() { printf '%s\0' "${@//$'\n'/$'\36'}" $'\1' >&9; }
ok() { record ok "$@"; }
no() { record no "$@"; return 5; }
pass() { read -rd ''; record pass "$@"; }
command_not_found_handle() { record "$@"; }
exit() { :; }
mapfile -d '' scripts < ../scripts
exec 9>> ../calls
for script in "${scripts[@]}"; do
    cd "$HOME/work"
    if [[ $script == *"set "* ]]; then (eval "$script"); else eval "$script"; fi
    printf '\35' >&9
done
"#;

/// The calls that each script makes, in sorted order.
fn observe<'s>(home: &Path, scripts: impl Iterator<Item = &'s str>) -> Vec<Vec<Vec<String>>> {
    fs::write(home.join("scripts"), scripts.flat_map(|script| [script, "\0"]).collect::<String>()).unwrap();
    fs::write(home.join("calls"), "").unwrap();
    let mut bash = Command::new("bash");
    bash.args(["--noprofile", "--norc", "-c", DRIVER]).current_dir(home.join("work"));
    bash.env_clear()
        .env("HOME", home)
        .env("USER", "pat")
        .env("LC_ALL", "C.UTF-8")
        .env("PATH", std::env::var_os("PATH").unwrap());
    assert!(bash.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
    fs::read_to_string(home.join("calls")).unwrap().split_terminator('\u{1d}').map(recorded).collect()
}

#[test]
fn bash_makes_the_calls_that_an_allowed_verdict_lists() {
    let folder = tempfile::tempdir().unwrap();
    let (home, work) = (folder.path(), folder.path().join("work"));
    fs::create_dir_all(work.join("d")).unwrap();
    let files = ["f1", "f2", "g1", ".d1", "d/a"];
    for file in files {
        fs::write(work.join(file), "text\n").unwrap();
    }
    let policy = Policy::from_yaml("p.yaml", &format!("allow: {STAND_INS:?}")).unwrap();
    let context = Context::default().cwd(work.to_str().unwrap()).home(home.to_str().unwrap()).user("pat");

    let (mut seen, hasher) = (HashSet::new(), RandomState::new());
    let distinct = (0..20 * cases()).map(generate).filter(|case| seen.insert(hasher.hash_one(&case.text)));
    // Explaining why the others are refused would take most of the time.
    let parsed = distinct.filter(|case| is_exact(&case.text));
    let allowed = parsed.filter_map(|case| Some((case.plan(&policy.check(&case.text, &context))?, case)));
    let mut allowed = allowed.take(cases() as usize).peekable();
    let (mut compared, mut exactly, mut without_calls) = (0, 0, 0);
    while allowed.peek().is_some() {
        let batch: Vec<_> = allowed.by_ref().take(250).collect();
        let observed = observe(home, batch.iter().map(|(_, case)| case.text.as_str()));
        assert_eq!(observed.len(), batch.len());
        for ((planned, case), made) in batch.iter().zip(observed) {
            assert!(case.holds(planned, &made), "{:?}\nplanned {planned:?}\nbash made {made:?}", case.text);
            compared += 1;
            exactly += u64::from(case.is_exact());
            without_calls += u64::from(made.is_empty());
        }
        assert_eq!(fs::read_dir(&work).unwrap().count(), files.len(), "a file was written");
    }
    println!("{compared} of {} commands were compared, {exactly} exactly; {without_calls} made no call", seen.len());
    assert_eq!(compared, cases());
    assert!(exactly * 10 >= compared * 9, "too few comparisons are exact");
    assert!(without_calls < compared / 8, "too many comparisons say nothing");
}
