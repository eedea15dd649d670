//! Prints each figure beside its target.

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints `ours / theirs`, which should be at most `target`. The times are in seconds.
pub fn ratio(what: &str, ours: f64, theirs: f64, target: f64) {
    let (ratio, [ours, theirs]) = (ours / theirs, [ours, theirs].map(std::time::Duration::from_secs_f64));
    let result = if ratio <= target { "met" } else { "MISSED" };
    println!("{what}: {ours:.2?} against {theirs:.2?}, ratio {ratio:.3} (at most {target}: {result})");
}
