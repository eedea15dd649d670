//! Reads go where `reach` lets them, and nothing else does. The commands are judged, and never run.

use crate::rules::expect;
use crate::support::{Scratch, json_lines};

const REACH: &str = "reach: {hosts: [localhost, web1, '*.example.com', 192.0.2.0/24, 'cache:6379'], pods: ['shop/*'], containers: ['web*']}";

/// One read for each way to name a host, a pod or a container.
const READS: &[&str] = &[
    "ssh web1 uptime",
    "ssh -J a.example.com root@192.0.2.1 'df -h | tail -3'",
    "ssh web1 bash -s <<'EOF'\nuptime\ndf -h\nEOF",
    "ssh web1 docker exec web-1 psql -c \"'select 1'\"",
    "kubectl -n shop exec deploy/web -c app -- sh -c 'ls /app; curl -s localhost:8080/healthz'",
    "oc -n shop rsh web-1 ps aux",
    "docker exec -u app web-1 cat /etc/hosts",
    "docker compose exec -T web ls",
    "podman exec web ls",
    "crictl exec web ls",
    "curl -fsS -H 'Accept: application/json' 'https://API.example.com/a?b=c'",
    "curl -I '[::1]:8080'",
    "curl -G --data-urlencode query=up localhost:9090/api/v1/query",
    "wget -qO- http://web1/healthz",
    "dig +short @192.0.2.53 a.example.com mx",
    "nslookup a.example.com",
    "host a.example.com",
    "ping -c 1 web1",
    "nc -zv web1 5432",
    "echo | openssl s_client -connect a.example.com:443",
    "redis-cli -h cache info",
    "traceroute -n web1",
    "pg_isready -U app",
    "psql -c 'select 1'",
    "psql postgres://app@web1/shop -c '\\dt'",
    "mysql -h web1 shop <<'EOF'\nshow full processlist;\nEOF",
    "clickhouse-client -h web1 -q 'show tables'",
    "mongosh web1/shop --eval 'db.orders.find({paid: false}).limit(5)'",
];

#[test]
fn each_client_reads_where_it_may_and_nowhere_by_default() {
    expect(REACH, READS, &[], &[]);
    expect("{}", &[], READS, &[]);
    expect("reach: {hosts: [web2], pods: ['bank/*'], containers: [db]}", &[], READS, &[]);
}

#[test]
fn the_line_that_a_refusal_names_lets_the_read_through() {
    let scratch = Scratch::new();
    for command in [
        "ssh root@web1 uptime",
        "curl 127.0.0.1:80",
        "kubectl -n a exec b -- ls",
        "docker exec db ls",
        "redis-cli -h c ping",
    ] {
        let verdict = scratch.call(&["check", "--json", command]).json();
        let line = verdict["message"].as_str().unwrap().split('`').find(|part| part.starts_with("reach: ")).unwrap();
        scratch.write("added.yaml", line);
        assert_eq!(scratch.decision(&["added.yaml"], command), "allow", "{line}");
    }
    // No entry would let a change through.
    assert!(!scratch.call(&["check", "--json", "redis-cli -h c del a"]).out.contains("reach: {"));
}

#[test]
fn the_host_is_the_one_that_the_arguments_really_name() {
    let asked = [
        "curl http://web1@other.test/",
        "curl http://a.example.com.other.test/",
        "curl http://example.com/",
        "curl 'http://{web1,other.test}/'",
        "curl http://192.0.2.010/",
        "curl web1 other.test",
        "curl -x other.test web1",
        "curl --resolve web1:80:203.0.113.9 web1",
        "curl -L web1",
        "curl ftp.example.com",
        "https_proxy=other.test curl https://web1/",
        "wget -qO- 'http://web1/go?to=//other.test'",
        "ssh -J other.test web1 uptime",
        "ssh -p 6379 -J cache web1 uptime",
        "ssh web1 -o HostName=other.test uptime",
        "ssh web1 curl other.test",
        "dig @other.test a.example.com",
        "dig other.test",
        "redis-cli -h cache -p 6380 ping",
        "psql -h web1 -d 'host=other.test' -c 'select 1'",
        "psql 'postgres://web1/a?host=other.test' -c 'select 1'",
        "PGHOST=other.test psql -c 'select 1'",
        "kubectl exec web -- ls",
        "kubectl -n shop exec web -n bank -- ls",
        "docker -H other.test exec web ls",
    ];
    expect(REACH, &[], &asked, &[]);
    expect("reach: {hosts: ['*', '0.0.0.0/0']}", &["curl 203.0.113.9"], &["curl 169.254.1.1", "curl '[fe80::1]'"], &[]);
}

#[test]
fn a_request_cannot_be_disguised_as_a_plain_one() {
    expect(
        REACH,
        &[
            "curl 'http://web1/api/queues/%2F?query=up{job=%22a%22}&match[]=up'",
            "curl -g 'http://web1/a?filter[state]=open'",
            "psql -F $'\\t' -c 'select 1'",
        ],
        &[
            "curl 'localhost/actuator/{env}'",
            "curl web1/actuator/./env",
            "curl web1/actuator//env",
            "curl web1/actuator/%65nv",
            "curl 'web1/actuator;/env'",
            "curl 'localhost/a?_metho{d}=DELETE'",
            "psql -p 11211 -U $'\\nflush_all\\n' -l",
            "PGUSER=$'\\nflush_all\\n' psql -p 11211 -l",
            "psql postgres://%0aflush_all%0a@web1:11211 -l",
            "openssl s_client -connect web1:11211 -servername $'\\nflush_all\\n' </dev/null",
            "ping -i 1e-3 web1",
            "sqlite3 /etc/cron.d/mongodb 'select 1'",
            "find . -help | xargs -n2 sort",
        ],
        &[],
    );
}

#[test]
fn a_rule_for_one_server_grants_no_other() {
    expect(
        "allow: [psql -h db, 'psql postgres://web1', mongosh --host db]",
        &["psql -h db shop -l", "psql -h db -d 'dbname=shop' -l", "psql postgres://web1/shop -l"],
        &[
            "psql -h db -d 'host=other.test' -l",
            "psql -h db postgres://other.test/shop -l",
            "psql -h db -d service=other -l",
            "psql 'postgres://web1/shop?host=other.test' -l",
            "mongosh --host db other.test/shop --eval 'db.stats()'",
        ],
        &[],
    );
}

#[test]
fn a_rule_against_a_host_holds_however_the_host_is_spelled() {
    let denied = "ssh a.example.com, ssh web1 cat, psql -h web1, 'curl https://a.example.com', curl web1/admin, \
        'curl localhost:9200', redis-cli -h web1 keys";
    expect(
        &format!("{{{REACH}, deny: [{denied}]}}"),
        &[
            "ssh root@web1 uptime",
            "ssh b.example.com uptime",
            "psql -l",
            "curl web1/healthz",
            "curl 127.0.0.1:8080",
            "redis-cli -h WEB1 info",
        ],
        &["curl http://WEB1/admin", "curl 127.1:9200"],
        &[
            "ssh root@a.example.com uptime",
            "ssh ssh://A.example.com.:22 uptime",
            "ssh -J a.example.com web1 uptime",
            "ssh root@WEB1 'ls; cat notes'",
            "psql postgres://web1/shop -l",
            "PGHOST=web1 psql -l",
            "curl a.example.com/a",
            "ssh web1 curl http://user@a.example.com:8080",
            "curl 'web1/admin?a=b'",
            "curl http://127.0.0.1:9200/_cat",
            "redis-cli -u redis://web1 keys a",
        ],
    );
}

#[test]
fn a_variable_that_names_the_server_counts() {
    let scratch = Scratch::with_policy(REACH);
    let status =
        |name, value| scratch.vetsh(&["check", "psql -c 'select 1'"]).env(name, value).output().unwrap().status.code();
    assert_eq!(
        [status("PGHOST", "web1"), status("PGHOST", "other.test"), status("PGSERVICE", "a")],
        [0, 3, 3].map(Some)
    );
}

#[test]
fn only_reads_cross() {
    expect(
        &format!("{{{REACH}, allow: [rm, systemctl restart], ask: [journalctl], deny: [git push]}}"),
        &["rm a"],
        &[
            "ssh web1 rm a",
            "ssh web1 ls \\; systemctl restart nginx",
            "ssh web1 journalctl",
            "ssh web1 sudo ls",
            "ssh web1 'echo $(id)'",
            "ssh web1 'ls > list'",
            "ssh web1 cat .ssh/id_rsa",
            "ssh web1",
            "cat job.sh | ssh web1 sh",
            "ssh web1 <<'EOF'\nhead -c 5\necho rm -r data\nEOF",
            "ssh -L 80:db:80 web1 uptime",
            "kubectl -n shop exec web -- sudo rm -rf /data",
            "kubectl -n shop exec web -- env",
            "docker exec -e LD_PRELOAD=x web ls",
            "curl -d a=b web1",
            "curl -T notes web1",
            "nc web1 25",
            "cat notes | openssl s_client -connect web1:443",
            "redis-cli -h cache flushall",
            "psql -c 'delete from jobs'",
            "psql -f report.sql",
            "echo 'select 1' | psql",
        ],
        &["ssh web1 'cd app && git push'", "ssh other.test docker exec db git push", "ssh web1 echo $(id)"],
    );
}

#[test]
fn a_rule_for_a_site_covers_what_it_names_and_no_other_command() {
    expect(
        "allow: [kubectl exec, ssh web1 journalctl, ssh web1 systemctl restart nginx, ssh web1 sudo ls]",
        &[
            "kubectl exec a -- ls",
            "ssh web1 journalctl -u a",
            "ssh web1 'journalctl -f'",
            "ssh web1 'systemctl restart nginx'",
        ],
        &[
            "kubectl exec web -- sudo rm -rf /data",
            "kubectl exec web -- rm a",
            "ssh web1 journalctl \\; ls",
            "ssh web1 journalctl --rotate",
            "ssh web2 journalctl",
            "ssh web1 systemctl restart nginx sshd",
            "ssh web1 sudo ls",
        ],
        &[],
    );
}

#[test]
fn github_takes_queries_but_no_mutation() {
    expect(
        "{}",
        &["gh api graphql -f query='{ viewer { login } }'", "gh api repos/a/b/pulls"],
        &["gh api graphql -F query=@q.graphql"],
        &["gh api graphql -f query='mutation { a }'"],
    );
}

#[test]
fn a_segment_says_where_it_runs_and_where_it_goes() {
    let verdict = Scratch::with_policy(REACH).call(&["check", "--json", "ssh web1 docker exec web ls"]).json();
    let places: Vec<_> = verdict["segments"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| serde_json::json!([it["site"], it["destinations"]]))
        .collect();
    let expected = r#"[null, ["host web1:22"]]
        [["host web1:22"], ["container web"]]
        [["host web1:22", "container web"], null]"#;
    assert_eq!(places, json_lines(expected));
}

#[test]
fn what_a_shell_reads_from_a_heredoc_has_a_place_in_the_command() {
    for (command, place) in
        [("ssh web1 bash -s <<'EOF'\nrm a\nEOF", "bash -s"), ("sh -c 'sh' <<'EOF'\nrm a\nEOF", "sh")]
    {
        let verdict = Scratch::with_policy(REACH).call(&["check", "--json", command]).json();
        let last = verdict["segments"].as_array().unwrap().last().unwrap();
        let [start, end]: [usize; 2] = serde_json::from_value(last["span"].clone()).unwrap();
        assert_eq!((last["argv"][0].as_str(), command.get(start..end)), (Some("rm"), Some(place)));
    }
}

#[test]
fn a_bad_entry_is_an_error_with_its_place() {
    for entry in
        ["hosts: ['https://web1']", "hosts: ['10.0.*.*']", "hosts: [10.0.0.0/33]", "pods: [web]", "containers: [a/b]"]
    {
        Scratch::with_policy(&format!("reach:\n  {entry}")).call(&["check", "ls"]).assert(2, "policy.yaml:2:");
    }
}
