//! The service with wrk, haproxy, schemathesis, promtool and Chromium.

use std::net::{TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;

use crate::setting;
use crate::support::service::{Running, Service, served, wrk};
use crate::support::team::Team;
use crate::support::{Scratch, eventually, feed, output};

fn tool(scratch: &Scratch, path: &str) -> Command {
    scratch.command(format!("{}/{path}", setting("VETSH_LIVE_TOOLS")))
}

/// How many requests were served while `during` ran. None may fail.
fn under_load(scratch: &Scratch, url: &str, during: impl FnOnce()) -> u64 {
    let mut load = Running(wrk(scratch, url, 600, Some("ls")).stdout(Stdio::piped()).spawn().unwrap());
    during();
    kill(Pid::from_raw(load.0.id() as i32), Signal::SIGINT).unwrap();
    served(&std::io::read_to_string(load.0.stdout.take().unwrap()).unwrap())
}

fn await_traffic(service: &Service) {
    eventually(|| service.send("GET /metrics", &[], "").body.contains("vetsh_verdicts_total{"));
}

#[test]
fn reloads_under_load_fail_no_request() {
    let scratch = Scratch::with_policy("{}");
    let service = Service::new(&scratch, &[]);
    let requests = under_load(&scratch, &service.url("/v1/check"), || {
        await_traffic(&service);
        for decision in ["deny", "ask", "allow"].repeat(10) {
            let next = scratch.write("next.yaml", format!("{decision}: [ls]"));
            std::fs::rename(next, scratch.home.join(".config/vetsh/policy.yaml")).unwrap();
            service.signal(Signal::SIGHUP);
            eventually(|| service.check("ls")["decision"] == decision);
        }
    });
    println!("{requests} requests over 30 reloads");
    assert!(requests > 0);
}

/// haproxy may not retry, so a request that a replica drops is seen to fail.
#[test]
fn a_rolling_restart_behind_haproxy_fails_no_request() {
    let scratch = Scratch::with_policy("audit_log: off");
    let start = |address: &str| Service::start(&mut scratch.vetsh(&["serve", "--drain", "3", "--listen", address]));
    let mut replicas = [start("127.0.0.1:0"), start("127.0.0.1:0")];
    let front = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, [a, b]) = (front.local_addr().unwrap(), replicas.each_ref().map(|it| &it.address));
    let config = format!(
        "listen vetsh\n bind fd@0\n mode http\n maxconn 100\n retries 0\n balance roundrobin\n option httpchk GET /readyz
         timeout connect 60s\n timeout client 60s\n timeout server 60s\n timeout check 60s
         default-server check inter 300ms rise 1 fall 1\n server a {a}\n server b {b}\n"
    );
    let mut haproxy = tool(&scratch, "bin/haproxy");
    haproxy.args(["-db", "-n", "100", "-f"]).arg(scratch.write("haproxy.cfg", config)).stdin(OwnedFd::from(front));
    let _haproxy = Running(haproxy.spawn().unwrap());
    eventually(|| TcpStream::connect(address).is_ok());
    let requests = under_load(&scratch, &format!("http://{address}/v1/check"), || {
        replicas.iter().for_each(await_traffic);
        for replica in &mut replicas {
            replica.stop();
            *replica = start(&replica.address);
            await_traffic(replica);
        }
    });
    println!("{requests} requests over the restart");
    assert!(requests > 0);
}

#[test]
fn schemathesis_and_promtool_find_no_fault() {
    let scratch = Scratch::new();
    let service = Service::new(&scratch, &[]);
    // With requests of another caller's to find, it can also decide some.
    let team = Team::new("", &[]);
    for _ in 0..20 {
        team.send("agent", "POST /v1/approvals", &json!({"command": "frob"}));
    }
    for (service, more) in [
        (&service, &["--exclude-path-regex=approvals"][..]),
        (&team.service, &["-H", "Authorization: Bearer token-of-bob"]),
    ] {
        let mut schemathesis = tool(&scratch, "schemathesis/bin/schemathesis");
        let ran = output(
            schemathesis.args(["run", &service.url("/openapi.json"), "--checks=all", "--max-examples=30"]).args(more),
        );
        println!("{}", ran.out);
        assert!(ran.assert(0, "").out.contains(if more.len() == 1 { "Tested: 9" } else { "Tested: 15" }));
    }
    // promtool reads the older text format, where a counter's description is under its full name.
    let metrics = service.send("GET /metrics", &[], "").body;
    let checked = feed(tool(&scratch, "bin/promtool").args(["check", "metrics"]), metrics.as_bytes());
    assert!(checked.err.lines().all(|line| line.ends_with("_total no help text")), "{checked:?}");
}

#[test]
fn the_page_works_in_chromium() {
    let scratch = Scratch::new();
    scratch.write("team.yaml", "deny: [{prefix: kubectl get secret, reason: secrets stay in the cluster}]");
    scratch.write("token", "made-up");
    let open = Service::new(&scratch, &["--policy", "team.yaml"]);
    let guarded = Service::new(&scratch, &["--token-file", "token"]);
    browse(&scratch, "page", &[&open.url("/"), &guarded.url("/"), &open.process.0.id().to_string()]);
}

#[test]
fn a_person_approves_one_command_and_declines_another_on_a_phone_and_a_desktop() {
    for size in ["desktop", "phone"] {
        let team = Team::new("", &[]);
        for program in ["kubectl", "frob"] {
            team.laptop.stand_in(program, "echo ran");
        }
        let approved = team.start("kubectl scale deploy/web --replicas=3 --context prod-1 -n shop");
        team.waiting();
        let declined =
            team.start("frob '<img src=x onerror=alert(1)>' \"</pre><script>alert(2)</script>\" '&amp;\u{202e}'");
        browse(&team.server, "approvals", &[&team.service.url("/"), size]);
        assert_eq!(approved.join().unwrap().assert(0, "").out, "ran\n");
        assert_eq!(declined.join().unwrap().assert(126, "declined by alice: not <b>now</b>").out, "");
    }
}

/// With `VETSH_SCREENSHOTS=DIR`, the script also takes its picture for the docs.
fn browse(scratch: &Scratch, script: &str, args: &[&str]) {
    let mut node = tool(scratch, "node/bin/node");
    node.arg(format!("{}/tests/live/{script}.cjs", env!("CARGO_MANIFEST_DIR"))).args(args);
    node.args(std::env::var("VETSH_SCREENSHOTS").map(|folder| format!("{folder}/{script}.png")));
    output(node.env("NODE_PATH", setting("VETSH_LIVE_TOOLS") + "/node/node_modules")).assert(0, "");
}
