//! Interactive mode, through a pseudo-terminal.

use crate::support::model::{Server, Step, call, run, say};
use crate::support::terminal::Session;
use crate::support::{Scratch, eventually};

pub const PROMPT: &str = "holmes> ";

fn start(scratch: &Scratch, model: &Server, args: &[&str]) -> Session {
    Session::start(model.holmes(scratch, args).env("TERM", "xterm"), "")
}

#[test]
fn approvals_are_asked_for_one_by_one_and_a_note_reaches_the_model() {
    let (scratch, model) = (
        Scratch::new(),
        Server::scripted([
            run(&["tool list a", "touch made", "echo free"]),
            run(&["tool list b"]),
            say("# Found\n**it**"),
        ]),
    );
    scratch.stand_in("tool", "echo listed $2");
    let session =
        start(&scratch, &model, &[]).answer(PROMPT, "why\r").answer("[y/r/n] ", "r\n").answer("[y/r/n] ", "n\n");
    let (status, screen) =
        session.answer("if any: ", "not in production\n").answer("Found", "").answer(PROMPT, "\u{4}").finish();
    assert!(
        status == Some(0) && !screen.contains("**it**") && screen.contains("--resume=") && !scratch.has("made"),
        "{screen}"
    );
    assert_eq!(
        Vec::from_iter(model.requests()[2].results().into_iter().map(crate::support::without_hashes)),
        ["listed a\n", "Error: declined by a person: not in production [id]", "free\n", "listed b\n"]
    );
    assert_eq!(scratch.logged().len(), 4);
}

#[test]
fn a_script_that_reaches_credentials_midway_asks_about_that_very_command() {
    let (scratch, model) =
        (Scratch::new(), Server::scripted([call("t", serde_json::json!({"v": "secret"})), say("Finished")]));
    scratch.write("t.yaml", "toolsets: {s: {tools: [{name: t, command: 'kubectl get $(echo {{ v }}) -o yaml'}]}}");
    scratch.stand_in("kubectl", "echo got $2");
    let session = start(&scratch, &model, &["ask", "why", "-t", "t.yaml"])
        .answer("| kubectl get secret -o yaml", "")
        .answer("[y/n] ", "y\n");
    session.answer("Finished", "").answer(PROMPT, "/exit\r").finish();
    assert_eq!(model.requests()[1].results(), ["got secret\n"]);
}

#[test]
fn ctrl_c_stops_only_the_current_step() {
    let (scratch, model) =
        (Scratch::with_policy("allow: [slow]"), Server::scripted([Step::Hang, run(&["slow"]), say("Finished")]));
    scratch.stand_in("slow", "touch started; sleep 600");
    let session = start(&scratch, &model, &["ask", "first"]);
    eventually(|| !model.requests().is_empty());
    let session = session.answer("Thinking", "\u{3}").answer("interrupted", "").answer(PROMPT, "second\r");
    eventually(|| scratch.has("started"));
    let session = session.answer("slow", "\u{3}").answer("holmes: interrupted", "").answer(PROMPT, "third\r");
    assert_eq!(session.answer("Finished", "").answer(PROMPT, "/exit\r").finish().0, Some(0));
    assert_eq!(model.requests()[2].results(), ["Error: interrupted by the user"]);
}

#[test]
fn slash_commands_and_history() {
    let (scratch, model) =
        (Scratch::new(), Server::scripted([run(&["echo out$?"]), say("One"), say("Two"), say("Three")]));
    let mut session = start(&scratch, &model, &[]);
    let exchanges = [
        ("/var/log is full", "One"),
        ("/show 1", "out0"),
        ("/last", "out0"),
        ("/tools", "built in"),
        ("/context", "128000 tokens"),
        ("/help", "Start a new conversation"),
        ("/nothing", "try /help"),
        ("/clear", "this is a new"),
    ];
    for (line, shown) in exchanges {
        session = session.answer(PROMPT, &format!("{line}\r")).answer(shown, "");
    }
    let session =
        session.answer(PROMPT, "/run echo mine$?\r").answer("[y/N] ", "y\r").answer(PROMPT, "and?\r").answer("Two", "");
    session.answer(PROMPT, "/exit\r").finish();
    let request = &model.requests()[2];
    assert!(request.text.contains("mine0") && !request.text.contains("is full"), "{}", request.text);
    // Two lines back is the last question of the run before.
    start(&scratch, &model, &[])
        .answer(PROMPT, "\u{1b}[A\u{1b}[A\r")
        .answer("Three", "")
        .answer(PROMPT, "\u{4}")
        .finish();
    assert_eq!(model.requests()[3].json["messages"][1]["content"], "and?");
}

#[test]
fn run_shows_a_character_that_comes_in_two_pieces() {
    let (scratch, model) = (Scratch::new(), Server::scripted([]));
    // With one byte before them, a read of 8,192 bytes ends inside a character.
    scratch.write("wide", format!("a{}\n", "é".repeat(5000)));
    let session = start(&scratch, &model, &[]).answer(PROMPT, "/run cat wide\r").answer("[y/N] ", "n\r");
    assert_eq!(session.answer(PROMPT, "/exit\r").finish().1.matches('é').count(), 5000);
}

#[test]
fn ctrl_c_at_an_approval_declines_it_and_stops_the_step() {
    let (scratch, model) = (Scratch::new(), Server::scripted([run(&["touch a", "touch b"]), say("Finished")]));
    let session = start(&scratch, &model, &["ask", "first"]).answer("n] ", "\u{3}").answer("holmes: interrupted", "");
    let (status, _) = session.answer(PROMPT, "second\r").answer("Finished", "").answer(PROMPT, "/exit\r").finish();
    assert!(status == Some(0) && !scratch.has("a") && !scratch.has("b"));
    assert_eq!(model.requests()[1].results(), ["Error: interrupted by the user"; 2]);
}

#[test]
fn ctrl_c_ends_the_wait_before_a_retry() {
    let model = Server::scripted([Step::Raw(429, "retry-after: 100\r\n", String::new())]);
    let scratch = Scratch::new();
    let session =
        start(&scratch, &model, &["ask", "why"]).answer("in 100.0 s", "\u{3}").answer("holmes: interrupted", "");
    assert_eq!(session.answer(PROMPT, "/exit\r").finish().0, Some(0));
}

#[test]
fn a_mistyped_command_does_not_go_to_the_model_and_nor_does_reasoning_go_to_the_screen() {
    let (scratch, model) = (Scratch::new(), Server::scripted([say("<think>Hidden hunch</think>\nIt is full")]));
    let session = start(&scratch, &model, &[]).answer(PROMPT, "/shwo 3\r").answer("try /show", "");
    let session = session.answer(PROMPT, " /data is slow\r").answer("It is full", "");
    let (_, screen) = session.answer(PROMPT, "/exit\r").finish();
    assert!(!screen.contains("hunch"), "{screen}");
    assert_eq!(model.requests()[0].json["messages"][1]["content"], "/data is slow");
}
