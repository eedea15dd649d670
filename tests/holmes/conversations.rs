//! Saved conversations, and `--resume`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::model::{Server, Step, run, say};
use crate::support::{Scratch, eventually, output};

fn files(scratch: &Scratch) -> BTreeSet<PathBuf> {
    scratch.home.join(".holmes/conversations").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn start(scratch: &Scratch, model: &Server, args: &[&str]) -> Child {
    model.holmes(scratch, args).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

/// The results that a resumed conversation sends, and what holmes says.
fn resume(scratch: &Scratch) -> (Vec<String>, String) {
    let model = Server::scripted([say("Resumed.")]);
    let ran = output(&mut model.holmes(scratch, &["ask", "--resume", "and now?"]));
    ran.assert(0, "resuming 20");
    (model.requests()[0].results().into_iter().map(str::to_owned).collect(), ran.err)
}

#[test]
fn a_conversation_can_be_resumed() {
    let (scratch, model) = (Scratch::new(), Server::scripted([run(&["echo found"]), say("First."), say("Second.")]));
    output(&mut model.holmes(&scratch, &["ask", "--resume", "why"])).assert(1, "no conversation to resume");
    for args in [&["ask", "why"][..], &["ask", "--resume", "and now?"]] {
        output(&mut model.holmes(&scratch, args)).assert(0, "");
    }
    let request = &model.requests()[2];
    let roles: Vec<_> =
        request.json["messages"].as_array().unwrap().iter().map(|message| message["role"].as_str().unwrap()).collect();
    assert_eq!(
        (roles.join(" "), request.results()),
        ("system user assistant tool assistant user".into(), vec!["found\n"])
    );
}

#[test]
fn a_kill_at_any_step_loses_at_most_that_step() {
    for done in 0..6 {
        for is_in_a_call in [false, true] {
            let scratch = Scratch::with_policy("allow: [slow]");
            scratch.stand_in("slow", "touch started; sleep 600");
            let last = if is_in_a_call { run(&["slow"]) } else { Step::Hang };
            let model = Server::scripted((0..done).map(|step| run(&[&format!("echo {step}")])).chain([last]));
            let child = start(&scratch, &model, &["ask", "Why is it slow?"]);
            eventually(|| model.requests().len() == done + 1 && scratch.has("started") == is_in_a_call);
            kill(child);

            let saved: Value =
                serde_json::from_slice(&std::fs::read(files(&scratch).first().unwrap()).unwrap()).unwrap();
            assert_eq!(saved["version"], 1);
            let (mut results, said) = resume(&scratch);
            if is_in_a_call {
                assert!(results.pop().unwrap().contains("may or may not have run"));
            }
            assert_eq!(results, Vec::from_iter((0..done).map(|step| format!("{step}\n"))));
            assert!(said.contains("Why is it slow?"), "{said}");
        }
    }
}

#[test]
fn a_write_that_was_cut_short_loses_only_its_own_message() {
    let (scratch, model) = (Scratch::new(), Server::scripted([run(&["echo a"]), run(&["echo b"]), say("The answer.")]));
    output(&mut model.holmes(&scratch, &["ask", "why"])).assert(0, "");
    let file = files(&scratch).pop_first().unwrap();
    let whole = std::fs::read_to_string(&file).unwrap();
    let last = whole.rfind(",\n").unwrap();
    for end in (last..whole.len()).filter(|end| end % 9 == 0 || end - last < 3 || whole.len() - end < 6) {
        std::fs::write(&file, &whole[..end]).unwrap();
        assert_eq!(resume(&scratch).0, ["a\n", "b\n"], "{end}");
    }
    std::fs::write(&file, whole.replacen("\"role\"", "role", 1)).unwrap();
    output(&mut model.holmes(&scratch, &["ask", "--resume", "why"])).assert(1, "at line 2");
}

#[test]
fn a_file_that_an_editor_has_saved_can_be_resumed() {
    let scratch = Scratch::new();
    let saved = json!({"messages": [{"role": "user", "content": "Old question"}], "version": 1});
    scratch.write(
        "../.holmes/conversations/20260101-000000-7.json",
        format!("\u{feff}{saved:#}\n\n").replace('\n', "\r\n"),
    );
    assert!(resume(&scratch).1.contains("(1 message): Old question"));
    assert!(resume(&scratch).1.contains("(3 messages)"));
}

#[test]
fn a_conversation_that_is_under_way_is_not_resumed_and_no_other_is_taken_for_it() {
    let (scratch, model) = (Scratch::new(), Server::scripted([say("Older."), Step::Hang]));
    output(&mut model.holmes(&scratch, &["ask", "older"])).assert(0, "");
    let id = files(&scratch).first().unwrap().file_stem().unwrap().to_str().unwrap().to_owned();
    let child = start(&scratch, &model, &["ask", "newer"]);
    eventually(|| model.requests().len() == 2);
    output(&mut model.holmes(&scratch, &["ask", "--resume", "why"])).assert(1, "another holmes is adding to");
    kill(child);
    output(&mut model.holmes(&scratch, &["ask", "--resume", &id])).assert(1, &format!("write --resume={id}"));
    output(&mut model.holmes(&scratch, &["ask", "--resume=none", "why"])).assert(1, "no conversation `none`");
}

#[test]
fn each_alert_has_a_conversation_of_its_own() {
    let (scratch, model) = (Scratch::new(), Server::answering(|_| say("The cause.")));
    let alerts: Value = (0..30).map(|number| json!({"labels": {"alertname": format!("Alert{number}")}})).collect();
    scratch.write("alerts.json", alerts.to_string());
    let args = ["investigate", "alertmanager", "--alertmanager-file", "alerts.json", "--json-output-file", "out.json"];
    output(&mut model.holmes(&scratch, &args)).assert(0, "holmes ask --resume=");
    let reports: Vec<Value> = serde_json::from_str(&scratch.read("out.json")).unwrap();
    assert_eq!((files(&scratch).len(), reports.len()), (30, 30));
    let last =
        files(&scratch).into_iter().find(|file| std::fs::read_to_string(file).unwrap().contains("Alert29")).unwrap();
    let id = format!("--resume={}", last.file_stem().unwrap().display());
    output(&mut model.holmes(&scratch, &["ask", &id, "and now?"])).assert(0, "the alert Alert29");
}

#[test]
fn a_conversation_keeps_its_instance_and_says_which_tools_it_has_lost() {
    let scratch = Scratch::new();
    let instance = scratch.instance("redis://127.0.0.1:1", &[]);
    scratch.write("t.yaml", "toolsets: {s: {tools: [{name: greet, command: echo hello}]}}");
    let model = Server::scripted([crate::support::model::call("greet", json!({})), say("First."), say("Second.")]);
    output(model.holmes(&scratch, &["ask", "why", "-t", "t.yaml"]).args(instance)).assert(0, "");
    let ran = output(&mut model.holmes(&scratch, &["ask", "--resume", "and now?"]));
    ran.assert(0, "the instance `db`").assert(0, "same flags and config: greet");
    assert!(model.requests()[2].tools().iter().any(|name| name.starts_with("redis_")));
}

#[test]
fn the_file_keeps_what_a_compaction_has_taken_out() {
    let steps = (0..6).map(|step| run(&[&format!("seq {step}001 {step}300")]));
    let (scratch, model) = (Scratch::new(), Server::scripted(steps.chain([say("Done.")])));
    let mut holmes = model.holmes(&scratch, &["ask", "why", "--allowlist", "readonly"]);
    output(holmes.env("OVERRIDE_MAX_CONTENT_SIZE", "4500")).assert(0, "");
    assert!(model.requests()[6].results()[1].starts_with("[moved out to make room: the 300 lines"));
    assert!(resume(&scratch).0[1].ends_with("1300\n"));
}
