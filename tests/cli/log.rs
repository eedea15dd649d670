//! `vetsh log`, `vetsh log verify` and `vetsh why`.

use std::thread;

use serde_json::json;

use crate::support::hook::{answer, event, send};
use crate::support::service::Service;
use crate::support::{AUDIT_LOG, Scratch, eventually, json_lines, output};

const RELEASED: &str = include_str!("../released/data/c9d15f4/home/.local/state/vetsh/audit.jsonl");

fn with_history() -> Scratch {
    let scratch =
        Scratch::with_policy("{allow: [frob], deny: [{prefix: helm uninstall, reason: ask the platform team}]}");
    scratch.stand_in("frob", "true");
    scratch.write(AUDIT_LOG, RELEASED);
    for command in ["ls", "frob a", "rm 'a\u{1b}[2J'", "helm uninstall web; sudo ls"] {
        output(scratch.vetsh(&["-c", command]).env("VETSH_SESSION", "talk-1"));
    }
    scratch
}

fn id_in(refusal: &str) -> &str {
    refusal.trim_end().rsplit_once("[id ").unwrap_or_else(|| panic!("{refusal}")).1.trim_end_matches(']')
}

#[test]
fn the_log_is_filtered_and_summed_up_with_its_released_lines() {
    let scratch = with_history();
    let commands = |options: &[&str]| {
        let lines = json_lines(&output(scratch.vetsh(&["log", "--json"]).args(options)).assert(0, "").out);
        Vec::from_iter(lines.iter().map(|line| line["command"].as_str().unwrap().to_owned()))
    };
    assert_eq!(commands(&[]).len(), 10);
    assert_eq!(commands(&["--decision", "deny"]), ["helm uninstall web", "helm uninstall web; sudo ls"]);
    assert_eq!(commands(&["--session", "talk-1", "--decision", "allow"]), ["ls", "frob a"]);
    scratch.write("old.jsonl", RELEASED.replace("2026-12-27", "2020-01-02"));
    let counts = ["7d", "2020-01-02", "2020-01-02T06:21:53.630Z", "900w"]
        .map(|since| commands(&["--since", since, "old.jsonl"]).len());
    assert_eq!(counts, [0, 6, 4, 6]);
    scratch.call(&["log", "--since", "lately"]).assert(2, "such as 7d");
    assert!(!scratch.call(&["log"]).out.contains('\u{1b}'));

    let summary = scratch.call(&["log", "--summary", "--json"]).json();
    assert_eq!([&summary["total"], &summary["decisions"]], [&json!(10), &json!({"allow": 6, "ask": 2, "deny": 2})]);
    assert_eq!(summary["sessions"], json!({"talk-1": 4}));
    assert!(scratch.call(&["log", "--summary"]).out.contains("6   60.0%  allow"));
    Scratch::new().call(&["log", "--summary"]).assert(0, "nothing has been logged");
}

#[test]
fn a_run_that_never_ended_is_shown() {
    let scratch = with_history();
    let started = scratch.read(AUDIT_LOG).lines().find(|line| line.contains("\"started\"")).unwrap().to_owned();
    scratch.write("cut.jsonl", started);
    assert!(scratch.call(&["log", "cut.jsonl"]).out.contains("started    frob a"));
}

#[test]
fn a_run_counts_once_however_long_it_is_and_however_many_never_ended() {
    let scratch = Scratch::new();
    let line = |id: usize, command: &str, outcome| {
        let (id, time) = (id.to_string(), format!("2026-01-01T00:00:00.{id:04}Z"));
        json!({"id": id, "time": time, "command": command, "decision": "allow", "outcome": outcome}).to_string() + "\n"
    };
    let mut log: String = (0..1100).map(|id| line(id, "frob", "started")).collect();
    let long = "frob ".repeat(10_000);
    log.extend([line(1100, &long, "started"), line(1100, &long, "ran")]);
    scratch.write("many.jsonl", log);
    let summary = scratch.call(&["log", "--summary", "--json", "many.jsonl"]).json();
    assert_eq!(summary["outcomes"], json!({"started": 1100, "ran": 1}));
}

#[test]
fn every_refusal_shows_an_id_that_why_explains() {
    let scratch = with_history();
    let refusal = scratch.run("helm uninstall web; rm a").err;
    let why = scratch.call(&["why", &id_in(&refusal)[..8]]).assert(0, "").out.clone();
    let line = scratch.logged().pop().unwrap();
    for part in [
        "| helm uninstall web; rm a",
        "deny (deny_rule)",
        "ask the platform team",
        "ask (unlisted): `rm`",
        "by the same policy",
    ] {
        assert!(why.contains(part), "{part}: {why}");
    }
    assert!(
        ["user", "machine"]
            .iter()
            .all(|key| line[key].as_str().is_some_and(|name| !name.is_empty() && why.contains(name)))
    );
    scratch.call(&["why", "0000000000000000"]).assert(1, "no line has the id");

    let mut sent = event("claude", "sudo ls", &scratch.work);
    sent["session_id"] = "talk-2".into();
    let [_, reason] = answer("claude", &send(&scratch, "claude", &[], &sent));
    assert_eq!(scratch.call(&["why", "--json", id_in(&reason)]).json()["session"], "talk-2");

    let service = Service::new(&scratch, &[]);
    let head = service.post("/v1/check", &json!({"command": "sudo ls", "session": "talk-3"})).head;
    let id = head.lines().find_map(|line| line.strip_prefix("x-vetsh-id: ")).unwrap();
    eventually(|| scratch.call(&["why", id]).out.contains("talk-3"));
}

#[test]
fn verify_finds_an_edited_removed_moved_or_added_line() {
    let scratch = with_history();
    let text = scratch.read(AUDIT_LOG);
    let lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let verify = |lines: &[String]| {
        scratch.write("copy.jsonl", lines.join("\r\n") + "\r\n");
        scratch.call(&["log", "verify", "copy.jsonl"])
    };
    assert!(
        verify(&lines).assert(0, "").out.contains("5 lines, the chain holds")
            && verify(&lines).out.contains("6 lines at its start")
    );
    for at in 6..lines.len() {
        let changed = |change: &dyn Fn(&mut Vec<String>)| {
            let mut lines = lines.clone();
            change(&mut lines);
            verify(&lines)
        };
        assert!(
            changed(&|it| it[at] = it[at].replace("talk-1", "talk-2"))
                .assert(1, "")
                .out
                .contains(&format!(":{}: this line was edited", at + 1))
        );
        changed(&|it| it[at] = "gone".into()).assert(1, "");
        changed(&|it| it[at] = lines[0].clone()).assert(1, "");
        changed(&|it| it.insert(at + 1, lines[0].clone())).assert(1, "");
        // Nothing comes after the last line to miss it.
        if at + 1 < lines.len() {
            changed(&|it| drop(it.remove(at))).assert(1, "");
            changed(&|it| it.swap(at, at + 1)).assert(1, "");
        }
    }
}

#[test]
fn the_chain_holds_through_writers_at_once_and_a_torn_line() {
    let scratch = Scratch::new();
    let mut service = Service::new(&scratch, &[]);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..10).for_each(|_| drop((scratch.run("sudo ls"), service.check("ls")))));
        }
    });
    service.stop();
    assert!(scratch.call(&["log", "verify"]).assert(0, "").out.contains("80 lines, the chain holds"));
    scratch.write(AUDIT_LOG, scratch.read(AUDIT_LOG) + r#"{"version":1,"ti"#);
    scratch.run("ls");
    assert!(scratch.call(&["log", "verify"]).assert(0, "").out.contains("starts anew"));
}
