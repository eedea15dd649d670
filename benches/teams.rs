//! What a rule's conditions cost, and how `vetsh log --summary` grows with the log.

mod report;
#[path = "../tests/support/mod.rs"]
mod support;

use std::fs::File;
use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::time::Instant;

use serde_json::{Value, json};
use support::{Scratch, VETSH, json_lines, output};
use vetsh_policy::{Context, Fact, Facts, Policy};

/// Each has a rule of the policy, which holds, so both policies give it the same verdict.
const MATCHED: [&str; 5] = [
    "kubectl rollout restart deploy/web",
    "kubectl -n shop scale deploy/web --replicas=3",
    "kubectl --context staging-1 -n shop delete pod web-7d4b9",
    "helm rollback web 3",
    "kubectl -n shop get secret db",
];

fn conditions() {
    let policy = |when: Value| {
        let rule = |prefix: &str| if when.is_null() { json!(prefix) } else { json!({"prefix": prefix, "when": when}) };
        let allow = ["kubectl rollout restart", "kubectl scale", "helm rollback", "kubectl logs"].map(rule);
        let deny = ["kubectl delete", "kubectl get secret", "helm uninstall"].map(rule);
        Policy::from_yaml("team.yaml", &json!({"allow": allow, "deny": deny}).to_string()).unwrap()
    };
    let (with, without) = (policy(json!({"context": "staging-*", "namespace": "*"})), policy(Value::Null));
    let facts = Facts::default().with(Fact::Context, "staging-1").with(Fact::Namespace, "shop");
    let context = Context::default().cwd("/home/user/project").home("/home/user").facts(&facts);
    let corpus =
        std::fs::read_to_string(std::env::var("VETSH_CORPUS").expect("VETSH_CORPUS") + "/oncall.jsonl").unwrap();
    let corpus = json_lines(&corpus);
    let on_call: Vec<_> = corpus.iter().map(|row| row["command"].as_str().unwrap()).collect();
    assert!(MATCHED.iter().all(|it| with.check(it, &context).reason() == without.check(it, &context).reason()));
    for (what, commands) in [("the on-call commands", on_call), ("commands that each meet two", MATCHED.repeat(100))] {
        let mean = |policy: &Policy| {
            let start = Instant::now();
            for command in &commands {
                black_box(policy.check(command, &context));
            }
            start.elapsed().as_secs_f64() / commands.len() as f64
        };
        let what = format!("Mean verdict with conditions, to one without, on {what}");
        report::compare(&what, 200, || mean(&with), || mean(&without), 1.2);
    }
}

/// Nearly every command and session in it differs, which is the most that a summary can have to keep.
fn write_log(scratch: &Scratch, name: &str, lines: usize) {
    let (samples, mut out) = (scratch.logged(), BufWriter::new(File::create(scratch.work.join(name)).unwrap()));
    for (number, sample) in samples.iter().cycle().take(lines).enumerate() {
        let mut line = sample.clone();
        line["id"] = format!("{number:016x}").into();
        line["session"] = format!("session-{}", number / 3).into();
        line["command"] = format!("{} web-{number}", sample["command"].as_str().unwrap()).into();
        writeln!(out, "{line}").unwrap();
    }
}

fn summary() {
    let scratch = Scratch::new();
    for command in ["ls", "rm -r build", "sudo ls"] {
        scratch.run(command);
    }
    let lines = report::runs(1_000_000);
    write_log(&scratch, "large", lines);
    write_log(&scratch, "small", lines / 10);
    let time = |log| report::time(&mut scratch.vetsh(&["log", "--summary", log]));
    report::compare(
        "`vetsh log --summary` on a million lines, to 100,000",
        7,
        || time("large"),
        || time("small"),
        12.0,
    );
    let timed =
        output(scratch.command("/usr/bin/time").args(["-f", "%M", VETSH, "log", "--summary", "--json", "large"]));
    assert_eq!(timed.json()["total"], lines);
    report::sizes("Its peak memory, to its limit", timed.err.trim().parse::<f64>().unwrap() * 1024.0, 100e6, 1.0);
}

fn main() {
    conditions();
    summary();
}
