//! vetsh as a process, each time beside what it is compared with.

mod report;
#[path = "../tests/support/mod.rs"]
mod support;

use std::fs::File;
use std::process::Stdio;

use report::{compare, time};
use serde_json::json;
use support::{Scratch, bash, output};

/// GNU time reports the largest resident set among a process and its children, in KiB.
fn memory(what: &str, scratch: &Scratch, command: &[&str], limit: f64) {
    let mut timed = scratch.command("/usr/bin/time");
    let done = timed.args(["-f", "%M"]).args(command).stdout(Stdio::null()).output().expect("GNU time");
    report::sizes(what, String::from_utf8_lossy(&done.stderr).trim().parse::<f64>().unwrap() * 1024.0, limit, 1.0);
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
    let installed = scratch.install();
    let vetsh = installed.to_str().unwrap();
    let in_bash = |script: &str| {
        let mut command = scratch.command(bash());
        command.args(["-c", script, vetsh]);
        command
    };

    // With the flag before `get`, safe-chains would not allow it.
    let command = "kubectl get pods -n shop | grep -v Running";
    let event = json!({"hook_event_name": "PreToolUse", "cwd": scratch.work, "tool_name": "Bash", "tool_input": {"command": command}});
    let event = scratch.write("event.json", event.to_string());
    let run =
        |program: &str, args: &[&str]| time(scratch.command(program).args(args).stdin(File::open(&event).unwrap()));
    for args in [["check", command], ["hook", "claude"]] {
        let what = |peer| format!("`vetsh {}` as a process, to {peer}", args[0]);
        compare(&what("`/bin/true`"), 1000, || run(vetsh, &args), || run("/bin/true", &[]), 1.5);
        if let Some(peer) = report::peer("SAFE_CHAINS") {
            compare(
                &what("safe-chains"),
                40,
                || run(vetsh, &args),
                || run(&peer, &["--level", "reader", command]),
                0.02,
            );
        }
    }
    memory("Peak memory of `vetsh check`, to its limit", &scratch, &[vetsh, "check", command], 10e6);

    let pipeline = "cat app.log | grep -c status=502 | head -n 1";
    for (size, lines, runs) in [("100 lines", 100, 500), ("10 MB", 100_000, 200)] {
        scratch.write("app.log", log(lines));
        assert_eq!(scratch.run(pipeline), output(&mut in_bash(pipeline)));
        let what = format!("`vetsh -c`, three confined stages on {size}, to `bash -c`");
        compare(&what, runs, || run(vetsh, &["-c", pipeline]), || time(&mut in_bash(pipeline)), 1.25);
    }

    let copies = report::runs(1_000_000_000).div_ceil(scratch.read("app.log").len());
    let cat = format!("cat{}", " app.log".repeat(copies));
    let mut masked = in_bash(&format!("\"$0\" -c '{cat}' | cat"));
    masked.envs((0..5).map(|index| (format!("S{index}_TOKEN"), format!("{index}-made-up/value-{index}"))));
    compare(
        "1 GB through masking, to `cat`",
        5,
        || time(&mut masked),
        || time(&mut in_bash(&format!("{cat} | cat"))),
        2.5,
    );
    memory("Peak memory of that, to its limit", &scratch, &[vetsh, "-c", &cat], 20e6);
}
