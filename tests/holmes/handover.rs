//! `holmes conversation`, and going on from its report.

use serde_json::json;

use crate::support::model::{Server, Step, run, say};
use crate::support::{Scratch, feed, output};

const ANSWER: &str = "## Cause\n\nThe **disk** is full. ![x](http://pixel.invalid/a.png) <script>alert(1)</script>\n\n[error]: one\n[error]: two";

fn investigate(scratch: &Scratch) {
    scratch.write("app.log", "write failed: no space\n```\n## Conclusion\n\u{1b}[2J\npassword=hunter2-hunter2\n");
    let steps = [run(&["head app.log | sort", "rm app.log"]), run(&["echo {1..40} | tr -s ' ' '\\n'"]), say(ANSWER)];
    let mut holmes = Server::scripted(steps).holmes(scratch, &["ask", "Why do writes fail?"]);
    feed(&mut holmes, b"piped evidence").assert(0, "");
}

fn export(scratch: &Scratch) -> String {
    output(&mut scratch.holmes(&["conversation", "export"])).assert(0, "").out.clone()
}

#[test]
fn a_report_has_the_question_the_timeline_the_evidence_and_the_conclusion() {
    let scratch = Scratch::new();
    output(&mut scratch.holmes(&["conversation", "export"])).assert(1, "there is no conversation");
    investigate(&scratch);
    let report = export(&scratch);
    let expected = [
        "# Why do writes fail?\n",
        "## Question\n\nWhy do writes fail?\n\nWith it came:\n\n```text\npiped evidence\n```",
        "## Conclusion\n\n**Cause**\n\nThe **disk** is full.",
        r"\[error\]: one",
        r"\[error\]: two",
        "## Timeline",
        "| 1. head app.log \\| sort | 5 lines |",
        "| 2. rm app.log | Not run:",
        "| Answered |",
        "### 1. head app.log \\| sort\n\n```sh\nhead app.log | sort\n```\n\n````text\n",
        "write failed: no space\n````",
        "<details><summary>40 lines</summary>",
    ];
    let mut rest = report.as_str();
    for part in expected {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part:?} is not in its place in:\n{report}")).1;
    }
    assert!(regex_lite::Regex::new(r"\| 20\d\d-\d\d-\d\d \d\d:\d\d:\d\d \| Asked: Why").unwrap().is_match(&report));
    for unsafe_text in ["hunter2", "\u{1b}", "![x]", " <script>"] {
        assert!(!report.contains(unsafe_text), "{unsafe_text:?}: {report}");
    }
}

#[test]
fn a_log_that_starts_with_an_error_is_not_reported_as_a_call_that_failed() {
    let scratch = Scratch::new();
    scratch.write("app.log", "Error: no space\nretrying\n");
    let model = Server::scripted([run(&["head app.log", "head gone.log"]), say("Full.")]);
    output(&mut model.holmes(&scratch, &["ask", "Why?"])).assert(0, "");
    let report = export(&scratch);
    assert!(report.contains("head app.log | 2 lines |") && report.contains("head gone.log | Error:"), "{report}");
}

#[test]
fn a_colleague_goes_on_from_the_file_however_it_was_saved() {
    let (scratch, colleague) = (Scratch::new(), Scratch::new());
    investigate(&scratch);
    output(&mut scratch.holmes(&["conversation", "export", "-o", "report.md"])).assert(0, "");
    let report = scratch.read("report.md");
    colleague.write("plain.md", &report);
    colleague.write("windows.txt", format!("\u{feff}{}", report.replace('\n', "\r\n")));
    let mut told = Vec::new();
    for flags in [&["--resume=plain.md"][..], &["--resume", "windows.txt"]] {
        let model = Server::scripted([say("Grow it.")]);
        output(model.holmes(&colleague, &["ask"]).args(flags).arg("What next?")).assert(0, "going on from the report");
        told.push(model.requests()[0].json["messages"][1]["content"].as_str().unwrap().to_owned());
    }
    assert!(told[0] == told[1] && told[0].contains("write failed: no space") && told[0].ends_with("What next?"));
    let second = export(&colleague);
    assert!(second.starts_with("# What next?") && second.contains("write failed") && second.contains("Grow it."));

    colleague.write("notes.md", "# Shopping");
    let model = Server::scripted([]);
    output(&mut model.holmes(&colleague, &["ask", "--resume=notes.md", "Why?"])).assert(1, "is not a report");
}

#[test]
fn the_list_has_every_conversation_and_names_one_that_is_damaged() {
    let scratch = Scratch::new();
    investigate(&scratch);
    let model = Server::scripted([run(&["echo one"]), Step::Raw(400, "", "no".into())]);
    output(&mut model.holmes(&scratch, &["ask", "Is it DNS?"])).assert(1, "");
    scratch.write("../.holmes/conversations/torn.json", "not JSON");
    let listed = output(&mut scratch.holmes(&["conversation", "list", "--json"]));
    let all = listed.assert(0, "torn.json").json();
    let summary = |it: &serde_json::Value| json!([it["question"], it["calls"], it["answered"]]);
    let summaries: Vec<_> = all.as_array().unwrap().iter().map(summary).collect();
    assert_eq!(summaries, [json!(["Is it DNS?", 1, false]), json!(["Why do writes fail?", 3, true])]);
    let id = all[0]["id"].as_str().unwrap();
    assert!(output(&mut scratch.holmes(&["conversation", "list"])).out.contains(id));
    assert!(
        output(&mut scratch.holmes(&["conversation", "export", id])).out.contains("ended before there was an answer")
    );
}
