//! Results that are too long for the model, and what it is told about them.

use serde_json::{Value, json};

use crate::support::model::{Server, call, run, say};
use crate::support::{Scratch, output};

/// What the model gets from the command, and then from each use of `read_result`.
fn reading<const N: usize>(scratch: &Scratch, command: &str, reads: [Value; N]) -> (String, [String; N]) {
    let reads = reads.map(|read| call("read_result", read));
    let model = Server::scripted([run(&[command])].into_iter().chain(reads).chain([say("done")]));
    output(&mut model.holmes(scratch, &["ask", "why", "--allowlist", "readonly"])).assert(0, "");
    let requests = model.requests();
    let results = requests[N + 1].results();
    (results[0].to_owned(), std::array::from_fn(|index| results[index + 1].to_owned()))
}

#[test]
fn a_large_result_is_stored_and_can_be_filtered_and_paged() {
    let reads = [json!({"id": 1, "pattern": "^12345[67]$"}), json!({"id": 1, "offset": 500}), json!({"id": 9})];
    let model = Server::scripted(
        [run(&["seq 300000"])].into_iter().chain(reads.map(|read| call("read_result", read))).chain([say("done")]),
    );
    output(
        model
            .holmes(&Scratch::new(), &["ask", "why", "--allowlist", "readonly"])
            .env("TOOL_MAX_ALLOCATED_CONTEXT_WINDOW_TOKENS", "300"),
    )
    .assert(0, "");
    let request = &model.requests()[4];
    let [whole, filtered, page, gone] = request.results()[..] else { panic!() };
    assert!(
        whole.len() < 900 && whole.contains("[300000 lines in all, stored as id 1;") && whole.ends_with("\n300000"),
        "{whole}"
    );
    assert_eq!(filtered, "123456: 123456\n123457: 123457\n");
    assert!(
        page.starts_with("500: 500\n") && page.contains("[there is more from offset 5") && gone.starts_with("Error"),
        "{page}"
    );
}

#[test]
fn output_that_is_too_long_to_keep_has_its_true_line_numbers_and_its_gap_named() {
    let reads = [
        json!({"id": 1, "pattern": "^1500000$"}),
        json!({"id": 1, "offset": 1500000}),
        json!({"id": 1, "offset": 2999999}),
        json!({"id": 1, "offset": 3000001}),
    ];
    let (first, [searched, middle, end, past]) = reading(&Scratch::new(), "seq 3000000", reads);
    let gap = "1860655 lines from 615059 to 2475713";
    assert!(first.contains("[3000000 lines in all") && first.contains(gap), "{}", &first[18000..19200]);
    assert!(searched.contains(gap) && searched.lines().count() == 1, "{searched}");
    assert!(middle.contains(gap) && middle.lines().nth(1) == Some("2475714: 2475714"), "{}", &middle[..300]);
    assert_eq!(end, "2999999: 2999999\n3000000: 3000000\n");
    assert!(past.starts_with("Error") && past.contains("3000000 lines"), "{past}");
}

#[test]
fn a_long_line_is_paged_by_column_and_a_match_across_two_pieces_is_found() {
    let scratch = Scratch::new();
    scratch.write("long", format!("{}needle{}\nlast\n", "é".repeat(49_999), "b".repeat(100_000)));
    let reads =
        [json!({"id": 1, "pattern": "needle"}), json!({"id": 1}), json!({"id": 1, "offset": 1, "column": 200_000})];
    let (first, [found, start, end]) = reading(&scratch, "cat long", reads);
    assert!(first.contains("[2 lines in all"));
    assert!(found.starts_with("1, column 98001: é") && found.ends_with("éneedle\n"), "{found}");
    assert!(start.contains("[there is more from offset 1, column "));
    assert_eq!(end, "1, column 200000: bbbbb\n2: last\n");
}

#[test]
fn a_costly_pattern_ends() {
    let scratch = Scratch::new();
    scratch.write("log", format!("{}\na timeout\n", "a request was served in good time\n".repeat(100_000)));
    let (_, [found]) = reading(&scratch, "cat log", [json!({"id": 1, "pattern": "(.{0,200}){20}timeout"})]);
    assert!(found == "100002: a timeout\n" || found.contains("too slow"), "{found}");
}

#[test]
fn only_the_newest_64_mib_are_kept_and_the_model_is_told_so() {
    let scratch = Scratch::new();
    scratch.write("log", format!("{}\n", "7".repeat(999)).repeat(8000));
    let reads = (0..9).map(|number| run(&[&format!("tail -n {} log", 8000 - number)]));
    let checks = [1, 2].map(|id| call("read_result", json!({"id": id, "offset": 7999})));
    let model = Server::scripted(reads.chain(checks).chain([say("done")]));
    let mut holmes = model.holmes(&scratch, &["ask", "why", "--json-output-file", "out.json"]);
    output(holmes.env("TOOL_MAX_ALLOCATED_CONTEXT_WINDOW_TOKENS", "3000")).assert(0, "");
    let requests = model.requests();
    let [.., gone, kept] = requests[11].results()[..] else { panic!() };
    assert!(gone.contains("only the newest 64 MiB") && kept.starts_with("7999: 777"), "{gone} {kept}");
    let report: Value = serde_json::from_str(&scratch.read("out.json")).unwrap();
    let sizes = [0, 1].map(|index| report["tool_calls"][index]["result"]["data"].as_str().unwrap().len());
    assert!(sizes[0] < 9000 && sizes[1] == 7_999_000 && report["tool_calls"][0]["size"] == 8_000_000, "{sizes:?}");
}
