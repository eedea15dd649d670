//! holmes beside HolmesGPT, against one scripted model. `HOLMESGPT` is the path of HolmesGPT's `holmes`.

mod report;
#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Instant;

use report::median;
use support::model::{Server, say};
use support::{HOLMES, Scratch, output};

/// The seconds to the first request, the peak memory in bytes, and the size of that request.
fn measure(scratch: &Scratch, program: &str) -> [f64; 3] {
    let model = Server::answering(|request| match request.json["stream"] == true {
        true => say("Done."),
        false => {
            let choice = serde_json::json!({"index": 0, "message": {"role": "assistant", "content": "Done."}, "finish_reason": "stop"});
            let usage = serde_json::json!({"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2});
            support::model::Step::Raw(200, "", serde_json::json!({"choices": [choice], "usage": usage}).to_string())
        }
    });
    let mut command = scratch.command("/usr/bin/time");
    command.args(["-f", "%M", program, "ask", "Why is the shop slow?", "-n", "--model", "openai/gpt-4.1"]);
    command.envs([
        ("OPENAI_API_KEY", "made-up-key"),
        ("OPENAI_API_BASE", &model.url),
        ("LITELLM_LOCAL_MODEL_COST_MAP", "True"),
    ]);
    // With no cluster or cloud client in reach, HolmesGPT's toolsets have nothing to probe.
    command.env("PATH", "/nonexistent");
    let start = Instant::now();
    let ran = output(&mut command);
    assert!(ran.assert(0, "").out.contains("Done."), "{ran:?}");
    let first = &model.requests()[0];
    [
        (first.at - start).as_secs_f64(),
        ran.err.lines().last().unwrap().parse::<f64>().unwrap() * 1024.0,
        first.text.len() as f64,
    ]
}

fn main() {
    let programs = [HOLMES.to_owned(), std::env::var("HOLMESGPT").expect("HOLMESGPT is not set")];
    let homes = [Scratch::new(), Scratch::new()];
    // The first round fills HolmesGPT's cache of toolsets.
    let rounds: Vec<_> = (0..6).map(|_| [0, 1].map(|side| measure(&homes[side], &programs[side]))).collect();
    let figure = |index: usize| [0, 1].map(|side| median(rounds[1..].iter().map(|round| round[side][index]).collect()));
    report::ratio("time to the first request", figure(0)[0], figure(0)[1], 0.02);
    for (what, [ours, theirs], target) in [("peak memory", figure(1), 0.1), ("first request", figure(2), 1.0 / 3.0)] {
        println!("{what}: {ours} bytes against {theirs}, ratio {:.3} (at most {target:.3})", ours / theirs);
    }
}
