//! Rules about contexts on a real API server, replicas on real PostgreSQL, and TLS.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, RwLock};
use std::time::Duration;
use std::{fs, thread};

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::databases::NOBODY;
use crate::sql_servers::{PASSWORD, Sql, with_certificates};
use crate::support::model::{Server, run, say};
use crate::support::service::{Service, request};
use crate::support::team::{send_as, write_callers};
use crate::support::{Scratch, eventually, output};
use crate::with_cluster;

/// The two contexts act as two users, so the server's answer to `whoami` says where a command has landed.
#[test]
fn a_rule_for_one_context_never_lets_a_command_land_on_the_other() {
    let scratch = with_cluster();
    let kubectl = |line: &str| output(scratch.command("kubectl").args(line.split(' '))).assert(0, "").out.clone();
    let mut config: Value = serde_json::from_str(&kubectl("config view --raw --flatten -o json")).unwrap();
    let (mut users, mut contexts) = (Vec::new(), Vec::new());
    for name in ["staging-1", "prod-1"] {
        kubectl(&format!("create namespace {name}"));
        let token = &config["users"][0]["user"]["token"];
        users.push(json!({"name": name, "user": {"token": token, "as": name, "as-groups": ["system:masters"]}}));
        contexts.push(json!({"name": name, "context": {"cluster": "live", "user": name, "namespace": name}}));
    }
    (config["users"], config["contexts"]) = (users.into(), contexts.into());
    let switch = |name: &str| {
        let mut config = config.clone();
        config["current-context"] = name.into();
        fs::rename(scratch.write("../.kube/next", config.to_string()), scratch.home.join(".kube/config")).unwrap();
    };
    let policy = "allow: [{prefix: kubectl create configmap, when: {context: 'staging-*', namespace: 'staging-*'}}]
deny: [{prefix: kubectl auth, when: {context: 'prod-*'}}, {prefix: helm, when: {namespace: 'prod-*'}}]";
    scratch.write("../.config/vetsh/policy.yaml", policy);

    switch("staging-1");
    let both = "kubectl auth whoami -o jsonpath={.status.userInfo.username}; kubectl create configmap held -o name; helm list -q";
    let held = scratch.run_interrupted(both, || switch("prod-1"));
    assert_eq!(held.assert(0, "").out, "staging-1configmap/held\n");
    scratch.run("kubectl auth whoami").assert(126, "denied");

    let (is_over, mut ran) = (AtomicBool::new(false), 0);
    thread::scope(|scope| {
        scope.spawn(|| {
            for name in ["staging-1", "prod-1"].iter().cycle().take_while(|_| !is_over.load(Relaxed)) {
                switch(name);
                thread::sleep(Duration::from_millis(3));
            }
        });
        let each = |index| {
            format!(
                "kubectl auth whoami -o jsonpath={{.status.userInfo.username}} && kubectl create configmap race-{index} >/dev/null"
            )
        };
        let all: Vec<_> = (0..100).map(|index| scratch.run(&each(index))).collect();
        is_over.store(true, Relaxed);
        ran = all.iter().filter(|it| it.status == 0).count();
        assert!(all.iter().all(|it| matches!((it.status, &*it.out), (0, "staging-1") | (126, ""))), "{all:?}");
    });
    println!("{ran} of 100 commands ran while the context switched");
    let made = |namespace| kubectl(&format!("get configmaps -o name -n {namespace}")).lines().count();
    assert!(ran > 0 && ran < 100 && [made("staging-1"), made("prod-1")] == [ran + 1, 0]);
}

fn store_url(sql: &Sql) -> String {
    let escaped = PASSWORD.replace('/', "%2F").replace('?', "%3F").replace('#', "%23");
    format!("{}?sslrootcert={}/ca.pem", sql.url.replace(PASSWORD, &escaped), sql.scratch.work.display())
}

/// `None` if the replica has died before its answer was whole.
fn try_send(address: &str, caller: &str, line: &str, body: &Value) -> Option<(u16, Value)> {
    let mut stream = TcpStream::connect(address).ok()?;
    stream.write_all(request(line, &[&format!("X-API-Key: token-of-{caller}")], &body.to_string()).as_bytes()).ok()?;
    let mut text = String::new();
    stream.read_to_string(&mut text).ok()?;
    Some((text.get(9..12)?.parse().ok()?, serde_json::from_str(text.split_once("\r\n\r\n")?.1).ok()?))
}

#[test]
fn three_replicas_that_are_killed_under_load_lose_no_approval_and_let_none_be_used_twice() {
    const APPROVALS: usize = 10_000;
    let (sql, scratch) = (Sql::postgres(), Scratch::with_policy("audit_log: off"));
    write_callers(&scratch);
    let start = || {
        Service::start(
            scratch
                .vetsh(&["serve", "--listen", "127.0.0.1:0", "--callers", "callers.yaml"])
                .env("VETSH_STORE", store_url(&sql)),
        )
    };
    let mut replicas = thread::scope(|scope| [(); 3].map(|()| scope.spawn(start)).map(|it| it.join().unwrap()));
    assert!(replicas.iter().all(|replica| !replica.log().contains("warning")));
    let addresses = RwLock::new(replicas.each_ref().map(|replica| replica.address.clone()));
    let (next, cut_off, acknowledged) = (AtomicUsize::new(0), AtomicUsize::new(0), Mutex::new(Vec::new()));
    // It tries one replica after another until one answers, and says whether a try was cut off.
    let send = |first: usize, caller: &str, line: &str, body: &Value| {
        for tries in 0.. {
            let address = addresses.read().unwrap()[(first + tries) % 3].clone();
            match try_send(&address, caller, line, body) {
                Some((status, answer)) if status != 503 => return (status, answer, tries > 0),
                _ => cut_off.fetch_add(1, Relaxed),
            };
        }
        unreachable!()
    };
    let mut kills = 0;
    thread::scope(|scope| {
        let work = || {
            while let number @ 0..APPROVALS = next.fetch_add(1, Relaxed) {
                let subject = json!({"command": format!("frob {number}")});
                let (status, created, _) = send(number, "agent", "POST /v1/approvals", &subject);
                assert_eq!(status, 201, "{created}");
                let id = created["id"].as_str().unwrap();
                let (status, answer, was_cut) =
                    send(number + 1, "alice", &format!("POST /v1/approvals/{id}/decision"), &json!({"approve": true}));
                assert!(status == 200 || was_cut && status == 409, "{answer}");
                let use_at = |replica| send(replica, "agent", &format!("POST /v1/approvals/{id}/use"), &subject);
                let uses = thread::scope(|scope| {
                    [scope.spawn(|| use_at(number + 2)), scope.spawn(|| use_at(number))].map(|it| it.join().unwrap())
                });
                let granted = uses.iter().filter(|(status, ..)| *status == 200).count();
                // An answer can die with its replica. The approval is then used up, and nothing runs.
                assert!(granted == 1 || granted == 0 && uses.iter().any(|(.., was_cut)| *was_cut), "{uses:?}");
                acknowledged.lock().unwrap().push((id.to_owned(), granted));
            }
        };
        let workers = [(); 8].map(|()| scope.spawn(work));
        while !workers.iter().all(|worker| worker.is_finished()) {
            if next.load(Relaxed).min(APPROVALS) / 300 > kills {
                replicas[kills % 3].signal(Signal::SIGKILL);
                replicas[kills % 3] = start();
                addresses.write().unwrap()[kills % 3] = replicas[kills % 3].address.clone();
                kills += 1;
            }
            thread::sleep(Duration::from_millis(10));
        }
    });
    let (acknowledged, used) =
        (acknowledged.into_inner().unwrap(), sql.run("select id from vetsh_approvals where status = 'used'"));
    let used: std::collections::HashSet<_> = used.lines().collect();
    assert!(
        acknowledged.len() == APPROVALS
            && used.len() == APPROVALS
            && acknowledged.iter().all(|(id, _)| used.contains(&**id))
    );
    let unanswered = acknowledged.iter().filter(|(_, granted)| *granted == 0).count();
    println!("{kills} kills cut off {} requests; {unanswered} uses lost their answer", cut_off.load(Relaxed));
    assert!(kills >= 10 && cut_off.load(Relaxed) > 0);

    let waiting = send_as(&replicas[0], "agent", "POST /v1/approvals", &json!({"command": "frob"}));
    let decision = format!(
        "POST /v1/approvals/{}/decision",
        serde_json::from_str::<Value>(&waiting.body).unwrap()["id"].as_str().unwrap()
    );
    let listed = send_as(&replicas[1], "alice", "GET /v1/approvals?status=used&limit=2", &Value::Null).json();
    let older = send_as(
        &replicas[2],
        "agent",
        &format!("GET /v1/approvals?before={}", listed["next"].as_str().unwrap()),
        &Value::Null,
    );
    assert_eq!(older.json()["approvals"].as_array().unwrap().len(), 100);
    drop(sql);
    eventually(|| send_as(&replicas[1], "alice", "GET /v1/approvals?limit=1", &Value::Null).status == 503);
    let refused = send_as(&replicas[1], "alice", &decision, &json!({"approve": true}));
    assert!(
        refused.status == 503 && refused.body.contains("the store cannot be used") && !refused.body.contains("made"),
        "{refused:?}"
    );
}

#[test]
fn a_token_that_one_holmes_has_taken_is_refused_by_another() {
    let (sql, homes) = (Sql::postgres(), [Scratch::new(), Scratch::new()]);
    let model = Server::scripted([run(&["frob"]), say("Done.")]);
    let [first, second] = homes.each_ref().map(|home| {
        home.stand_in("frob", "touch ran");
        let mut holmes = model.holmes(home, &["serve", "--listen", "127.0.0.1:0", "--store", &store_url(&sql)]);
        Service::start(holmes.env("HOLMES_APPROVAL_SIGNING_KEY", "shared-by-all-replicas"))
    });
    let paused = first.post("/api/chat", &json!({"ask": "Why?", "enable_tool_approval": true})).json();
    let decisions = json!([{"tool_call_id": "id0", "approved": true}]);
    let deciding = json!({"conversation_history": paused["conversation_history"], "tool_decisions": decisions});
    assert_eq!(second.post("/api/chat", &deciding).json()["analysis"], "Done.");
    assert!(first.post("/api/chat", &deciding).body.contains("decided already"));
    assert_eq!(homes.each_ref().map(|home| home.has("ran")), [false, true]);

    write_callers(&homes[0]);
    let other = with_certificates();
    let doubting = store_url(&sql).replace(sql.scratch.work.to_str().unwrap(), other.work.to_str().unwrap());
    let service = Service::new(&homes[0], &["--callers", "callers.yaml", "--store", &doubting]);
    assert!(service.log().contains("certificate"), "{}", service.log());
}

#[test]
fn both_servers_take_a_certificate() {
    let (scratch, other) = (with_certificates(), with_certificates());
    write_callers(&scratch);
    let service =
        Service::new(&scratch, &["--callers", "callers.yaml", "--tls-cert", "server.pem", "--tls-key", "server.key"]);
    let doctor = |ca_file: Value| {
        let approver = json!({"url": service.address, "token_file": "tokens/agent", "ca_file": ca_file});
        scratch.write("laptop.yaml", json!({"approver": approver}).to_string());
        scratch.call(&["doctor", "--policy", "laptop.yaml"]).out
    };
    assert!(doctor("ca.pem".into()).contains(", as agent") && doctor(Value::Null).contains("certificate"));
    let renewed = other.work.join("ca.pem").display().to_string();
    for name in ["server.pem", "server.key"] {
        scratch.write(name, other.read(name));
    }
    assert!(doctor(renewed.clone().into()).contains(", as agent") && doctor("ca.pem".into()).contains("NOT usable"));

    let variables = [
        ("HOLMES_SSL_CERTFILE", "server.pem"),
        ("HOLMES_SSL_KEYFILE", "server.key"),
        ("HOLMES_SSL_CA_CERTS", "ca.pem"),
    ];
    let holmes =
        Service::start(Server::scripted([]).holmes(&other, &["serve", "--listen", "127.0.0.1:0"]).envs(variables));
    let curl = |more: &str| {
        output(other.command("curl").arg(format!("{}/healthz", holmes.address)).args(more.split(' ')).uid(NOBODY))
    };
    assert!(curl("-s --cacert ca.pem --cert server.pem --key server.key").out.contains("healthy"));
    assert_ne!(curl("-s --cacert ca.pem").status, 0);
}
