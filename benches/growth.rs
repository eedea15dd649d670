//! The time and memory of a verdict, as a command grows tenfold in each shape up to the limits.

mod report;

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use vetsh_policy::{Context, Policy, Reason};

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

/// It does not see tree-sitter's own memory.
struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(IN_USE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        PEAK.fetch_max(IN_USE.fetch_add(size, Relaxed) + size, Relaxed);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// A name, the largest size that is within the limits, and the command of a size. Numbers in it have a fixed width, so that
/// ten times as many are ten times as large.
type Shape = (&'static str, usize, fn(usize) -> String);

const SHAPES: [Shape; 24] = [
    ("words", 60_000, |n| format!("echo{}", " a".repeat(n))),
    ("one quoted word", 120_000, |n| format!("echo '{}'", "a".repeat(n))),
    ("flags", 40_000, |n| format!("ls{}", " -l".repeat(n))),
    ("paths", 12_000, |n| format!("cat{}", " /var/a/b".repeat(n))),
    ("globs", 9_000, |n| format!("cat{}", " /var/*/b".repeat(n))),
    ("a pipeline", 20_000, |n| format!("ls{}", " | wc".repeat(n))),
    ("unlisted commands", 10_000, |n| (0..n).map(|index| format!("rm {index:05};")).collect()),
    ("redirects", 10_000, |n| format!("ls{}", " >/dev/null".repeat(n))),
    ("a heredoc", 30_000, |n| format!("cat <<E\n{}E", "abc\n".repeat(n))),
    ("braces", 90_000, |n| format!("echo {{00001..{n}}}")),
    ("braces in a glob", 5_000, |n| format!("cat [[:a]b:c:]{{0001..{n}}}*")),
    ("a loop", 30_000, |n| format!("for i in {{00001..{n}}}; do echo $i; done")),
    ("nesting", 60, |n| format!("{}ls{}", "{ ".repeat(n), "; }".repeat(n))),
    ("a sed script", 20_000, |n| format!("sed '{}'", "s/a//;".repeat(n))),
    ("tree-sitter's part", 4_000, |n| "while ls; do ls; done; ".repeat(n)),
    ("arms of a case", 8_000, |n| format!("case a in {}esac", "b) ls -l;; ".repeat(n))),
    ("SQL", 12_000, |n| format!("psql -h db -c 'select 1{}'", ", max(a)".repeat(n))),
    ("a Mongo filter", 12_000, |n| format!("mongosh --host db --eval 'db.a.find({{b: [1{}]}})'", ", {c: 2}".repeat(n))),
    ("URLs", 6_000, |n| format!("curl{}", " http://db:8080/a/b".repeat(n))),
    ("a script on another host", 10_000, |n| format!("ssh db 'ls{}'", "; uptime".repeat(n))),
    ("commands on other hosts", 5_000, |n| "ssh db uptime; ".repeat(n)),
    ("commands with conditions", 4_000, |n| "kubectl -n shop drain node-1; ".repeat(n)),
    ("contained stages", 10_000, |n| format!("make{}", " | sh a.sh".repeat(n))),
    ("ends of jobs", 10_000, |n| format!("make{}", "; kill $JOB".repeat(n))),
];

const FULL_POLICY: &str = "reach: {hosts: [db]}
workspace: {write: [.]}
deny: [{prefix: kubectl drain, when: {namespace: shop}}]";

fn main() {
    let (plain, full) = (Policy::default(), Policy::from_yaml("policy.yaml", FULL_POLICY).unwrap());
    let context = Context::default().cwd("/home/user/project").home("/home/user").clean_trees(true);
    let measure = |command: &str| {
        let needs_more = ["psql", "mongosh", "curl", "ssh", "kubectl", "make"].iter().any(|it| command.starts_with(it));
        let policy = if needs_more { &full } else { &plain };
        let (before, start) = (IN_USE.load(Relaxed), Instant::now());
        PEAK.store(before, Relaxed);
        assert_ne!(black_box(policy.check(command, &context)).reason(), Reason::Limit, "{command:.40}");
        [start.elapsed().as_secs_f64(), (PEAK.load(Relaxed) - before) as f64]
    };
    let figures = SHAPES.map(|(name, size, make)| {
        let commands = [make(size), make(size / 10)];
        let rounds: Vec<_> =
            (0..=report::runs(21)).map(|_| commands.each_ref().map(|command| measure(command))).collect();
        let figure = |index: usize| {
            [0, 1].map(|side| report::median(rounds[1..].iter().map(|round| round[side][index]).collect()))
        };
        let ([large, small], [much, little]) = (figure(0), figure(1));
        println!("{name}: {:.1} times the time, {:.1} times the memory", large / small, much / little);
        (name, [[large, small], [much, little]])
    });
    let worst = |index: usize| {
        let growth = |(_, both): &&(&str, [[f64; 2]; 2])| both[index][0] / both[index][1];
        let (name, both) = figures.iter().max_by(|a, b| growth(a).total_cmp(&growth(b))).unwrap();
        (format!("a command ten times larger, in the worst of {} shapes ({name})", SHAPES.len()), both[index])
    };
    let ((slowest, time), (largest, memory)) = (worst(0), worst(1));
    report::ratio(&format!("Time of {slowest}"), time[0], time[1], 12.0);
    report::sizes(&format!("Memory of {largest}"), memory[0], memory[1], 12.0);
}
