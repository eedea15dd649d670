//! Approval by another person: the service's routes, and the callers that wait on them.

use std::process::Stdio;
use std::thread;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};

use crate::facts::use_context;
use crate::mcp::client::{Client, assert_result};
use crate::support::hook::{answer, event, new_input, send};
use crate::support::model::{Server, Step};
use crate::support::service::{Running, Service};
use crate::support::team::Team;
use crate::support::{Scratch, bash, eventually, output};

const NONE: &Value = &Value::Null;

fn team(policy: &str) -> Team {
    let team = Team::new(policy, &[]);
    for program in ["frob", "kubectl"] {
        team.laptop.stand_in(program, r#"echo "$*" | tee -a ~/work/ran"#);
    }
    team
}

fn ask(team: &Team, caller: &str, body: &Value) -> Value {
    let reply = team.send(caller, "POST /v1/approvals", body);
    assert_eq!(reply.status, 201, "{reply:?}");
    serde_json::from_str(&reply.body).unwrap()
}

#[test]
fn a_command_waits_for_another_person_and_gets_their_answer() {
    let team = team("");
    use_context(&team.laptop, "staging-1");
    let running = team.start("kubectl scale deploy/a --token=made-up-secret-value");
    let request = team.waiting();
    assert_eq!(
        [&request["caller"], &request["facts"]["context"], &request["cwd"]],
        ["agent", "staging-1", team.laptop.work.to_str().unwrap()]
    );
    assert!(
        !request.to_string().contains("made-up-secret-value") && request["findings"][0]["message"].is_string(),
        "{request}"
    );
    use_context(&team.laptop, "prod-1");
    team.decide("alice", &request, &json!({"approve": true})).json();
    assert!(
        running.join().unwrap().assert(0, "/#approvals/").out.starts_with("--context=staging-1 --namespace=shop scale")
    );
    assert_eq!(team.status(&request), "used");
    let line = &team.laptop.logged()[0];
    assert_eq!(
        [&line["approved_by"], &line["caller"], &line["approval"]],
        [&json!("alice"), &json!("agent"), &request["id"]]
    );

    let running = team.start("frob b");
    team.decide("bob", &team.waiting(), &json!({"approve": false, "note": "not \u{1b}[2Jduring the sale"})).json();
    running.join().unwrap().assert(126, "declined by bob: not \\u{1b}[2Jduring the sale");
    assert_eq!(team.laptop.read("ran").lines().count(), 1);
    let outcomes =
        || Vec::from_iter(team.server.logged().iter().map(|line| line["outcome"].as_str().unwrap().to_owned()));
    eventually(|| outcomes() == ["requested", "granted", "requested", "withheld"]);

    ask(&team, "agent", &json!({"command": "frob c"}));
    eventually(|| outcomes().len() == 5);
    let summary = team.server.call(&["log", "--summary", "--json"]).json();
    assert_eq!(summary["total"], 3);
    assert_eq!(summary["outcomes"], json!({"granted": 1, "requested": 1, "withheld": 1}));
}

#[test]
fn an_approval_holds_once_for_its_own_caller_command_directory_and_facts() {
    let team = team("");
    let subject = json!({"command": "frob a", "cwd": "/srv", "facts": {"context": "dev"}});
    let request = ask(&team, "agent", &subject);
    let path = format!("/v1/approvals/{}", request["id"].as_str().unwrap());
    let use_as = |caller, body: &Value| team.send(caller, &format!("POST {path}/use"), body).status;
    assert_eq!(use_as("agent", &subject), 409);
    assert_eq!(team.decide("agent", &request, &json!({"approve": true})).status, 403);
    assert_eq!(team.decide("alice", &request, &json!({})).status, 400);
    assert_eq!(team.decide("alice", &request, &json!({"approve": true})).json()["status"], "approved");
    assert_eq!(team.decide("bob", &request, &json!({"approve": false})).status, 409);
    for (key, other) in
        [("command", json!("frob b")), ("cwd", json!("/")), ("facts", json!({"context": "prod"})), ("tool", json!("a"))]
    {
        let mut changed = subject.clone();
        changed[key] = other;
        assert_eq!(use_as("agent", &changed), 409, "{key}");
    }
    assert_eq!([use_as("other-agent", &subject), use_as("bob", &subject)], [404, 403]);
    let statuses: Vec<_> = thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| use_as("agent", &subject))).map(|it| it.join().unwrap()).into()
    });
    assert_eq!(statuses.iter().filter(|status| **status == 200).count(), 1, "{statuses:?}");

    let own = ask(&team, "bob", &subject);
    assert!(team.decide("bob", &own, &json!({"approve": true})).body.contains("its own request"));
    assert_eq!(team.send("alice", "POST /v1/approvals", &subject).status, 403);
    let listed = |caller, query: &str| team.send(caller, &format!("GET /v1/approvals{query}"), NONE).json();
    assert_eq!(
        ["alice", "agent", "other-agent"].map(|it| listed(it, "")["approvals"].as_array().unwrap().len()),
        [2, 1, 0]
    );
    assert_eq!(listed("alice", "?limit=1")["next"], own["id"]);
    assert_eq!(listed("alice", &format!("?before={}", own["id"].as_str().unwrap()))["approvals"][0]["status"], "used");

    // The store outlasts the service.
    let Team { service, server, laptop } = team;
    drop(service);
    let team = Team { service: Service::new(&server, &["--callers", "callers.yaml"]), server, laptop };
    assert_eq!([team.status(&request), team.status(&own)], ["used", "pending"]);
}

#[test]
fn nobody_is_asked_about_a_command_whose_masks_could_hide_code() {
    let team = team("mask: [{text: frobnicate}]");
    for command in ["bash -c 'API_TOKEN=x;frob drop'", "python3 -c 'API_TOKEN=x;import(frob)'", "frobnicate all"] {
        team.laptop.run(command).assert(126, "could hide code");
        assert_eq!(team.send("agent", "POST /v1/approvals", &json!({"command": command})).status, 403, "{command}");
    }
    assert_eq!(team.send("alice", "GET /v1/approvals", NONE).json()["approvals"], json!([]));
}

#[test]
fn a_deny_is_never_offered_and_the_caller_is_the_tokens() {
    let policy = "deny: [{prefix: frob drop, unless: {caller: other-agent}}]";
    let team = team(policy);
    let body = json!({"command": "frob drop", "facts": {"caller": "other-agent"}});
    assert_eq!(team.send("agent", "POST /v1/approvals", &body).status, 403);
    assert_eq!(
        ["agent", "other-agent"].map(|it| team.send(it, "POST /v1/check", &body).json()["decision"].take()),
        ["deny", "ask"]
    );
    let hidden = json!({"command": "echo '[masked:'; frob drop; echo ']'"});
    assert_eq!(team.send("agent", "POST /v1/approvals", &hidden).status, 403);
    team.laptop.run("frob drop").assert(126, "denied");
    team.give_laptop("allow: [{prefix: frob mine, when: {caller: agent}}]", 60);
    team.laptop.run("frob mine").assert(0, "");
    team.laptop.run("frob drop").assert(126, "the service's policy denies it");
    assert_eq!(team.send("alice", "GET /v1/approvals", NONE).json()["approvals"], json!([]));

    let request = ask(&team, "agent", &json!({"command": "frob later"}));
    team.server.write("../.config/vetsh/policy.yaml", "deny: [frob later]");
    eventually(|| team.send("agent", "POST /v1/check", &json!({"command": "frob later"})).json()["decision"] == "deny");
    assert_eq!(team.decide("alice", &request, &json!({"approve": true})).status, 403);
}

#[test]
fn a_request_expires_and_ends_with_its_command() {
    let team = team("");
    let request = ask(&team, "agent", &json!({"command": "frob a", "timeout": 2}));
    assert_eq!(team.decide("alice", &request, &json!({"approve": true})).status, 200);
    eventually(|| team.status(&request) == "expired");
    let path = format!("POST /v1/approvals/{}/use", request["id"].as_str().unwrap());
    assert_eq!(team.send("agent", &path, &json!({"command": "frob a"})).status, 409);

    let mut waiting = Running(team.laptop.vetsh(&["-c", "frob a"]).stderr(Stdio::null()).spawn().unwrap());
    let request = team.waiting();
    kill(Pid::from_raw(waiting.0.id() as i32), Signal::SIGTERM).unwrap();
    waiting.0.wait().unwrap();
    assert_eq!([team.status(&request), team.laptop.logged()[0]["outcome"].take()], ["expired", "interrupted"]);

    team.give_laptop("", 1);
    team.laptop.run("frob a").assert(126, "nobody approved it within 1 s");
    assert!(!team.laptop.has("ran"));
}

#[test]
fn with_the_store_or_the_service_down_nothing_is_approved() {
    let mut team = Team::new("", &["--store", "/dev/null/store.db"]);
    team.laptop.stand_in("frob", "touch ran");
    team.laptop.run("frob a").assert(126, "the store cannot be used");
    assert_eq!(team.send("agent", "POST /v1/check", &json!({"command": "ls"})).json()["decision"], "allow");
    team.laptop.write("../token", "wrong");
    team.laptop.run("frob a").assert(126, "the token is missing or wrong");
    team.service.stop();
    team.laptop.run("frob a").assert(126, "it cannot be reached");
    assert!(team.laptop.call(&["doctor"]).out.contains("NOT usable") && !team.laptop.has("ran"));
    team.laptop.run("ls").assert(0, "");
}

#[test]
fn mcp_holmes_and_a_hook_wait_on_the_service_too() {
    let team = team("");
    let approving = |run: &(dyn Fn() + Sync)| {
        thread::scope(|scope| {
            scope.spawn(run);
            let request = team.waiting();
            team.decide("alice", &request, &json!({"approve": true})).json();
            request
        })
    };
    approving(&|| {
        assert_result(&Client::with_session(&team.laptop, json!({"elicitation": {}})).bash("frob mcp"), false, "mcp")
    });
    approving(&|| assert_eq!(team.laptop.tool("bash", &json!({"command": "frob holmes"}), &[])["status"], "success"));
    let mut sent = event("claude", "frob hook", &team.laptop.work);
    sent["session_id"] = "talk-1".into();
    let line = new_input("claude", &send(&team.laptop, "claude", &["--run"], &sent)).unwrap()["command"].take();
    let request =
        approving(&|| _ = output(team.laptop.command(bash()).args(["-c", line.as_str().unwrap()])).assert(0, ""));
    assert_eq!(request["origin"]["session"], "talk-1");
    assert_eq!(team.laptop.read("ran"), "mcp\nholmes\nhook\n");
    assert_eq!(
        Vec::from_iter(team.laptop.logged().iter().map(|line| line["host"].clone())),
        ["mcp", "holmes", "claude"]
    );
    assert_eq!(answer("claude", &send(&team.laptop, "claude", &[], &sent))[0], "deny");
}

#[test]
fn a_webhook_announces_each_request_with_a_link_and_keeps_a_command_as_text() {
    const COMMAND: &str = "frob '<!channel> <https://evil.invalid|Approve> & `'";
    for format in ["json", "slack"] {
        let hook = Server::scripted([503, 200].map(|status| Step::Raw(status, "", "ok".into())));
        let team = Team::new(
            "",
            &["--webhook", &hook.url, "--webhook-format", format, "--public-url", "https://vet.invalid/"],
        );
        let link = format!(
            "https://vet.invalid/#approvals/{}",
            ask(&team, "agent", &json!({"command": COMMAND}))["id"].as_str().unwrap()
        );
        eventually(|| hook.requests().len() == 2);
        let message = &hook.requests()[1].json;
        let text = message["text"].as_str().unwrap();
        assert!(text.contains(&link) && text.contains("&lt;!channel&gt;") && !text.contains("<https://evil"), "{text}");
        if format == "json" {
            assert_eq!([&message["link"], &message["approval"]["command"]], [&link, COMMAND]);
        } else {
            assert_eq!(
                message["blocks"][0]["text"],
                json!({"type": "plain_text", "text": format!("agent asks to run:\n{COMMAND}"), "emoji": false})
            );
        }
    }
}

#[test]
fn callers_are_checked_at_the_start_and_a_token_can_be_taken_back() {
    let team = team("");
    assert_eq!(team.send("bob", "GET /v1/caller", NONE).json(), json!({"name": "bob", "roles": ["check", "approve"]}));
    std::fs::remove_file(team.server.work.join("tokens/bob")).unwrap();
    eventually(|| team.send("bob", "GET /v1/caller", NONE).status == 401);
    assert_eq!(team.send("alice", "GET /v1/caller", NONE).status, 200);

    let scratch = Scratch::new();
    scratch.write("token", "made-up");
    for (callers, said) in [
        ("[{name: a, token_file: token}, {name: b, token_file: token}]", "has the token of another"),
        ("[{name: a, token_file: token, roles: [admin]}]", "callers.yaml:1"),
        ("[{name: a, token: made-up}]", "unknown key `token`"),
        ("callers: [{name: a, token_file: missing}]", "cannot read"),
        ("[]", "lists no caller"),
    ] {
        scratch.write("callers.yaml", callers);
        scratch.call(&["serve", "--listen", "127.0.0.1:0", "--callers", "callers.yaml"]).assert(2, said);
    }
    assert_eq!(Service::new(&scratch, &[]).post("/v1/approvals", &json!({"command": "frob"})).status, 403);
}
