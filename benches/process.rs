//! vetsh as a process, each time beside what it is compared with. Runs alternate, so that load affects both alike.

mod report;
#[path = "../tests/support/mod.rs"]
mod support;

use std::process::{Command, Stdio};
use std::time::Instant;

use report::{median, ratio};
use support::{Scratch, VETSH, bash, output};

fn time(command: &mut Command) -> f64 {
    let start = Instant::now();
    let status = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert!(status.success(), "{command:?}");
    start.elapsed().as_secs_f64()
}

fn compare(what: &str, runs: usize, ours: &mut Command, theirs: &mut Command, target: f64) {
    let (ours, theirs) = (0..runs).map(|_| (time(ours), time(theirs))).unzip();
    ratio(what, median(ours), median(theirs), target);
}

/// GNU time reports the largest resident set among a process and its children, in KiB.
fn memory(what: &str, scratch: &Scratch, args: &[&str], target: f64) {
    let mut timed = scratch.command("/usr/bin/time");
    let done = timed.args(["-f", "%M", VETSH]).args(args).stdout(Stdio::null()).output().expect("GNU time");
    let megabytes = String::from_utf8_lossy(&done.stderr).trim().parse::<f64>().unwrap() * 1024.0 / 1e6;
    println!("{what}: {megabytes:.1} MB (under {target}: {})", if megabytes < target { "met" } else { "MISSED" });
}

/// Like the log of a web service, with URLs and words that masking has to look at.
fn log(lines: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(7);
    let events = [
        "GET /api/v1/orders status=200",
        "POST https://payments.internal:8443/charge status=502 retrying",
        "cache miss for customer profile",
        "refreshing token for disk-cleaner",
        "connection reset by peer",
    ];
    let mut line = |_| {
        let event = events[rng.usize(..events.len())];
        format!(
            "2026-01-05T10:{:02}:07Z INFO web-{:x} {event} request={:032x}\n",
            rng.u8(..60),
            rng.u16(..),
            rng.u128(..)
        )
    };
    (0..lines).map(&mut line).collect()
}

fn main() {
    let scratch = Scratch::with_policy("sandbox: required");
    let in_bash = |script: &str| {
        let mut command = scratch.command(bash());
        command.args(["-c", script, VETSH]);
        command
    };

    let check = ["check", "kubectl -n shop get pods | grep -v Running"];
    compare("vetsh check, to /bin/true", 1000, &mut scratch.vetsh(&check), &mut scratch.command("/bin/true"), 2.0);
    memory("vetsh check", &scratch, &check, 10.0);

    let pipeline = "cat app.log | grep -c status=502 | head -n 1";
    for (size, lines, runs) in [("100 lines", 100, 500), ("10 MB", 100_000, 200)] {
        scratch.write("app.log", log(lines));
        assert_eq!(scratch.run(pipeline), output(&mut in_bash(pipeline)));
        let what = format!("a confined pipeline of three stages on {size}, to bash");
        compare(&what, runs, &mut scratch.vetsh(&["-c", pipeline]), &mut in_bash(pipeline), 1.25);
    }

    let copies = 1_000_000_000_usize.div_ceil(scratch.read("app.log").len());
    let cat = format!("cat{}", " app.log".repeat(copies));
    let mut masked = in_bash(&format!("\"$0\" -c '{cat}' | cat"));
    masked.envs((0..5).map(|index| (format!("S{index}_TOKEN"), format!("{index}-made-up/value-{index}"))));
    compare("1 GB through masking, to cat through a pipe", 5, &mut masked, &mut in_bash(&format!("{cat} | cat")), 5.0);
    memory("1 GB through masking", &scratch, &["-c", &cat], 20.0);
}
