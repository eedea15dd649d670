//! One verdict, against a bare tree-sitter parse and the peers.
//!
//! `VETSH_CORPUS` names a folder with `oncall.jsonl`. It may also have `agents.jsonl`, `unseen.jsonl`, `tldr.jsonl` and
//! `nl2bash.txt`.

mod report;
#[path = "../tests/support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};
use report::median;
use vetsh_policy::{Context, Decision, Policy, Rule};

/// The median time of one call on a command.
fn time(mut work: impl FnMut()) -> f64 {
    const CALLS: u32 = 10;
    let mut sample = || {
        let start = Instant::now();
        (0..CALLS).for_each(|_| work());
        start.elapsed().as_secs_f64() / f64::from(CALLS)
    };
    median((0..report::runs(15)).map(|_| sample()).collect())
}

const SANDBOXED: &str = "reach: {hosts: [localhost, '*.example.com', 192.0.2.0/24], pods: ['*'], containers: ['*']}
workspace: {write: [., /tmp]}";

/// The commands of a file of JSON Lines, or the lines of a `.txt` file.
fn commands_in(file: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(file).unwrap();
    if file.extension().is_some_and(|extension| extension == "txt") {
        return text.lines().map(str::to_owned).collect();
    }
    let command =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["command"].as_str().unwrap().to_owned();
    text.lines().map(command).collect()
}

fn context() -> Context<'static> {
    Context::default().cwd("/home/user/project").home("/home/user").clean_trees(true)
}

fn bare_parse() -> impl FnMut(&str) {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).unwrap();
    // Other text can crash the scanner.
    move |command| _ = black_box(command.is_ascii().then(|| parser.parse(black_box(command), None)))
}

/// The time of each command's verdict, and of its parse.
#[derive(Default)]
struct Times {
    verdicts: Vec<f64>,
    parses: Vec<f64>,
}

impl Times {
    /// It also prints them for each decision, since an `ask` or a `deny` has a message to write.
    fn of(name: &str, policy: &Policy, commands: &[String]) -> Self {
        let (context, mut parse) = (context(), bare_parse());
        let (mut all, mut by_decision) = (Times::default(), BTreeMap::<Decision, Times>::new());
        for command in commands {
            let decide = || policy.check(black_box(command), &context).decision();
            let (verdict, parsed) = (time(|| _ = black_box(decide())), time(|| parse(command)));
            for times in [&mut all, by_decision.entry(decide()).or_default()] {
                times.verdicts.push(verdict);
                times.parses.push(parsed);
            }
        }
        for (decision, Times { verdicts, parses }) in by_decision {
            let (count, by_mean) = (verdicts.len(), mean(&parses) / mean(&verdicts));
            let by_median = median(parses) / median(verdicts);
            println!(
                "{name}, {count} that get {decision:?}: {by_median:.1} times as fast as the parse, {by_mean:.1} by the mean"
            );
        }
        all
    }

    fn report_median(&self, what: &str, target: f64) {
        report::ratio(what, median(self.verdicts.clone()), median(self.parses.clone()), target);
    }

    fn report_mean(&self, what: &str, target: f64) {
        report::ratio(what, mean(&self.verdicts), mean(&self.parses), target);
    }
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

/// Those of the other sets of commands that the folder has.
fn other_sets(folder: &Path) {
    let policy = Policy::default();
    let set = |name| {
        let mut commands = commands_in(&Some(folder.join(name)).filter(|file| file.exists())?);
        commands.truncate(report::runs(commands.len()));
        Some((Times::of(name, &policy, &commands), commands))
    };
    if let Some((times, _)) = set("unseen.jsonl") {
        times.report_median("On runbooks that were not used for tuning, the median verdict to the parse", 1.0 / 8.0);
    }
    if let Some((times, commands)) = set("agents.jsonl") {
        times.report_median("On agents' commands, the median verdict to the parse", 1.0 / 5.0);
        times.report_mean("On those, the mean", 1.0 / 4.0);
        let policy = Policy::from_yaml("policy.yaml", SANDBOXED).unwrap();
        let times = Times::of("agents.jsonl with reach and a workspace", &policy, &commands);
        times.report_mean("On those, the mean with reach and a workspace", 1.0 / 3.0);
    }
    for name in ["tldr.jsonl", "nl2bash.txt"] {
        set(name);
    }
}

fn main() {
    let folder = PathBuf::from(std::env::var_os("VETSH_CORPUS").expect("VETSH_CORPUS is not set"));
    let commands = commands_in(&folder.join("oncall.jsonl"));
    let (policy, context, mut parse) = (Policy::default(), context(), bare_parse());
    let judge = |command: &str| _ = black_box(policy.check(black_box(command), &context).decision());

    let period = Duration::from_millis(report::runs(2000) as u64);
    let mut criterion =
        Criterion::default().sample_size(20).warm_up_time(period).measurement_time(period).configure_from_args();
    let mut group = criterion.benchmark_group("on-call commands");
    group.throughput(Throughput::Elements(commands.len() as u64));
    group.bench_function("verdict", |bencher| bencher.iter(|| commands.iter().for_each(|command| judge(command))));
    group.bench_function("tree-sitter parse", |bencher| {
        bencher.iter(|| commands.iter().for_each(|command| parse(command)))
    });
    group.finish();

    // Criterion times the whole set. The median needs each command on its own.
    let times = Times::of("oncall.jsonl", &policy, &commands);
    times.report_median("Median verdict, to a bare tree-sitter parse", 1.0 / 10.0);
    times.report_mean("Mean verdict, to that parse", 1.0 / 3.0);
    for (name, variable, target) in
        [("safe-chains", "SAFE_CHAINS_TIMER", 1.0 / 25.0), ("HolmesGPT", "HOLMESGPT_TIMER", 1.0 / 120.0)]
    {
        let Some(timer) = report::peer(variable) else { continue };
        let input = serde_json::to_vec(&commands).unwrap();
        let theirs =
            || median(serde_json::from_value(support::feed(&mut Command::new(&timer), &input).json()).unwrap());
        let ours = || median(commands.iter().map(|command| time(|| judge(command))).collect());
        report::compare(&format!("Median verdict, to {name}"), 7, ours, theirs, target);
    }

    let [few, many] = [10, 100_000].map(with_rules);
    let under =
        |policy: &Policy, command: &str| time(|| _ = black_box(policy.check(black_box(command), &context).decision()));
    let (many, few): (Vec<_>, Vec<_>) = commands.iter().map(|it| (under(&many, it), under(&few, it))).unzip();
    report::ratio("Mean verdict with 100,000 rules, to 10", mean(&many), mean(&few), 1.5);
    other_sets(&folder);
}

/// Rules of each kind, most of them under the programs that the commands use.
fn with_rules(count: usize) -> Policy {
    let starts = ["kubectl get pod", "kubectl logs", "oc describe node", "cat", "systemctl restart", "grep", "tool"];
    let rule = |index: usize| {
        let decision = [Decision::Allow, Decision::Ask, Decision::Deny][index % 3];
        let (start, name) = (starts[index % starts.len()], format!("name-{index}"));
        Rule::new(decision, if start == "cat" { format!("cat /srv/{name}") } else { format!("{start} {name}") })
    };
    (0..count).map(rule).fold(Policy::builder(), |builder, rule| builder.rule(rule)).build().unwrap()
}
