//! Ends every process below this one, whatever group or session it has moved to.

use std::collections::HashMap;
use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::sys::platform;

/// How long processes get to clean up, and then to die.
const GRACE: Duration = Duration::from_millis(500);

fn descendants() -> Vec<Pid> {
    let mut children: HashMap<i32, Vec<i32>> = HashMap::new();
    platform::processes().into_iter().for_each(|(pid, parent)| children.entry(parent).or_default().push(pid));
    let mut found = Vec::new();
    let mut parents = vec![Pid::this().as_raw()];
    while let Some(parent) = parents.pop() {
        let below = children.remove(&parent).unwrap_or_default();
        found.extend(below.iter().copied().map(Pid::from_raw));
        parents.extend(below);
    }
    found
}

/// Sends `first`, and SIGKILL to whatever outlives the grace period.
pub fn end(first: Signal) {
    let start = Instant::now();
    let mut signal = Some(first);
    while start.elapsed() < 4 * GRACE {
        let alive = descendants();
        if alive.is_empty() {
            return;
        }
        if let Some(signal) = signal.take().or((start.elapsed() > GRACE).then_some(Signal::SIGKILL)) {
            alive.into_iter().for_each(|pid| _ = kill(pid, signal));
        }
        sleep(Duration::from_millis(10));
    }
}
