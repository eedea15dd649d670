//! One verdict against a bare tree-sitter parse. `VETSH_CORPUS` names a folder with `oncall.jsonl`.

mod report;

use std::hint::black_box;
use std::time::Instant;

use criterion::{Criterion, Throughput};
use vetsh_policy::{Context, Policy};

/// The median time of one call on a command.
fn time(mut work: impl FnMut()) -> f64 {
    const CALLS: u32 = 10;
    let mut sample = || {
        let start = Instant::now();
        (0..CALLS).for_each(|_| work());
        start.elapsed().as_secs_f64() / f64::from(CALLS)
    };
    report::median((0..15).map(|_| sample()).collect())
}

fn main() {
    let folder = std::env::var("VETSH_CORPUS").expect("VETSH_CORPUS is not set");
    let lines = std::fs::read_to_string(format!("{folder}/oncall.jsonl")).unwrap();
    let command =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["command"].as_str().unwrap().to_owned();
    let commands: Vec<_> = lines.lines().map(command).collect();

    let (policy, context) = (Policy::default(), Context::default().cwd("/home/user/project").home("/home/user"));
    let judge = |command: &str| _ = black_box(policy.check(black_box(command), &context).decision());
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).unwrap();
    // Other text can crash the scanner.
    let mut parse = |command: &str| _ = black_box(command.is_ascii().then(|| parser.parse(black_box(command), None)));

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("on-call commands");
    group.throughput(Throughput::Elements(commands.len() as u64));
    group.bench_function("verdict", |bencher| bencher.iter(|| commands.iter().for_each(|command| judge(command))));
    group.bench_function("tree-sitter parse", |bencher| {
        bencher.iter(|| commands.iter().for_each(|command| parse(command)))
    });
    group.finish();

    // Criterion times the whole set, which gives the mean. The median needs each command on its own.
    let (ours, theirs) = commands.iter().map(|command| (time(|| judge(command)), time(|| parse(command)))).unzip();
    report::ratio("median verdict", report::median(ours), report::median(theirs), 0.2);
}
