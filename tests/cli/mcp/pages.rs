//! Reading what was cut from an answer.

use serde_json::{Value, json};

use super::client::{Client, assert_result, structured, text};
use crate::support::Scratch;

fn with_small_answers() -> (Scratch, Client) {
    let scratch = Scratch::with_policy("max_output: 2000");
    let client = Client::with_session(&scratch, json!({}));
    (scratch, client)
}

/// What comes before the note at the cut, and the arguments that the note gives.
fn at_cut(text: &str) -> (&str, Value) {
    let (head, note) = text.split_once("\n[vetsh: cut here").unwrap_or_else(|| panic!("no cut: {text}"));
    (head, serde_json::from_str(&note[note.find('{').unwrap()..=note.find('}').unwrap()]).unwrap())
}

#[test]
fn following_the_notes_gives_every_line_once() {
    let (_scratch, mut client) = with_small_answers();
    let cut = client.bash("seq 2000");
    assert!(text(&cut).contains("of 2000 lines in all") && text(&cut).len() < 2200, "{cut}");
    let (head, mut arguments) = at_cut(text(&cut));
    let mut lines: Vec<_> = head.lines().map(str::to_owned).collect();
    while let Some(offset) = arguments["offset"].take().as_u64() {
        let page = client.call("read_output", json!({"id": arguments["id"], "offset": offset}));
        assert!(text(&page).len() <= 2000, "{page}");
        for line in text(&page).lines() {
            match line.strip_prefix("[there is more from offset ") {
                Some(next) => arguments["offset"] = next.trim_end_matches(']').parse().unwrap(),
                None => lines.push(line.split_once(": ").unwrap().1.to_owned()),
            }
        }
    }
    assert_eq!(lines, Vec::from_iter((1..=2000).map(|number| number.to_string())));
}

#[test]
fn one_long_line_goes_on_from_the_column_of_the_cut() {
    let (scratch, mut client) = with_small_answers();
    scratch.write("line", format!("{}middle{}", "é".repeat(500), "z".repeat(5000)));
    let (_, arguments) = at_cut(text(&client.bash("cat line")));
    assert_result(&client.call("read_output", arguments), false, "1, column 1001: middlez");
}

#[test]
fn pages_and_searches_see_only_the_masked_text() {
    let (scratch, mut client) = with_small_answers();
    scratch.write("notes", "the key is made-up-token-value\n");
    let cut = client.bash("{ seq 999; cat notes; seq 999; } >&2");
    let (_, arguments) = at_cut(structured(&cut)["stderr"].as_str().unwrap());
    let mut search = |pattern| client.call("read_output", json!({"id": arguments["id"], "pattern": pattern}));
    assert_result(&search("key"), false, "1000: the key is [masked:SHOP_TOKEN");
    assert_result(&search("made-up"), false, "(no line matches)");
    assert_result(&search("("), true, "not a valid regex");
    assert_result(&client.call("read_output", json!({"id": 2})), true, "no result has had the id 2");
    assert_result(&client.call("read_output", json!({"id": 1, "offset": 5000})), true, "past the end");
}

#[test]
fn of_a_job_that_prints_too_much_to_keep_the_ends_remain_and_the_loss_is_named() {
    let (_scratch, mut client) = with_small_answers();
    client.call("bash", json!({"command": "seq 1000000", "background": true}));
    let polled = client.call("poll_job", json!({"job": 1, "wait": 600}));
    assert_result(&polled, false, "were dropped");
    assert!(text(&polled).contains("of 1000000 lines in all") && structured(&polled)["truncated"] == true, "{polled}");
    let id = at_cut(text(&polled)).1["id"].take();
    let mut page = |offset| client.call("read_output", json!({"id": id, "offset": offset}));
    assert_result(&page(900_000), false, "900000: 900000\n");
    assert_result(&page(500_000), false, "were dropped");
}
