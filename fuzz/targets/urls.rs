//! URLs, logins and the entries of `reach.hosts`. The input is an address, and on a second line an entry. Commands are
//! only ever judged, and no name is looked up.

#![no_main]

mod place;

use std::net::IpAddr;
use std::sync::LazyLock;

use regex_lite::{Regex, escape};
use vetsh_policy::internal::{Hosts, quote};
use vetsh_policy::{Context, Decision, Policy};

/// Each command, with `@` for the address, and the scheme that makes a URL of an address that has none.
const CLIENTS: [(&str, &str); 6] = [
    ("curl -g @", "http"),
    ("wget -qO- @", "http"),
    ("ssh @ uptime", "ssh"),
    ("psql -c 'select 1' postgres://@", "postgres"),
    ("redis-cli -u redis://@ ping", "redis"),
    ("mongosh --eval 'db.stats()' mongodb://@", "mongodb"),
];
const ENTRIES: [&str; 6] = ["*.example.com", "web*.test", "db:8080", "10.0.0.0/8", "[2001:db8::1]", "localhost"];
const DENIED: [&str; 2] = ["bad.test", "192.0.2.1"];

static ANYWHERE: LazyLock<Policy> = LazyLock::new(|| Policy::from_yaml("p", "reach: {hosts: ['*']}").unwrap());
static LISTED: LazyLock<Policy> =
    LazyLock::new(|| Policy::from_yaml("p", &format!("reach: {{hosts: {ENTRIES:?}}}")).unwrap());
static DENYING: LazyLock<Policy> = LazyLock::new(|| {
    let starts = ["curl https://", "wget https://", "ssh ", "psql -h ", "redis-cli -h ", "mongosh --host "];
    let rules = DENIED.map(|host| starts.map(|start| format!("{start}{host}"))).concat();
    Policy::from_yaml("p", &format!("{{reach: {{hosts: ['*']}}, deny: {rules:?}}}")).unwrap()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (address, entry) = text.split_once('\n').unwrap_or((text, "*"));
    if !address.starts_with('-') {
        for (command, scheme) in CLIENTS {
            the_verdict_is_about_the_real_host(command, scheme, address);
        }
    }
    if let Ok(hosts) = Hosts::new(&[entry.to_owned()])
        && hosts.cover(address, 8080)
        && let Some(host) = place::host(address)
    {
        assert!(covers(entry, &host, Some(8080)), "`{entry}` covers {host}");
        for other in spellings(&host) {
            assert!(hosts.cover(&other, 8080), "`{entry}` covers {address} and not {other}");
        }
    }
});

fn decision(policy: &Policy, command: &str) -> Decision {
    policy.check(command, &Context::default()).decision()
}

fn the_verdict_is_about_the_real_host(client: &str, scheme: &str, address: &str) {
    let command = client.replace('@', &quote(address));
    let verdict = ANYWHERE.check(&command, &Context::default());
    if verdict.decision() != Decision::Allow {
        return;
    }
    let has_scheme = !client.contains("://") && address.split('/').next().is_some_and(|it| it.ends_with(':'));
    let url = if has_scheme { address.to_owned() } else { format!("{scheme}://{address}") };
    // A list of hosts is no URL, and neither is one that leaves its host out.
    let Some((host, port)) = place::of(&url).filter(|(host, _)| !host.contains(',')) else { return };
    let listed = verdict.segments()[0].destinations();
    let start = if host.contains(':') { format!("host [{host}]:") } else { format!("host {host}:") };
    let is_it = |it: &String| {
        it.strip_prefix(&start).is_some_and(|rest| port.is_none_or(|port| rest == port.to_string()))
            || port.is_none() && *it == format!("host {host}")
    };
    assert!(listed.iter().any(is_it), "`{command}` goes to {host}, port {port:?}, and not {listed:?}");
    assert!(covers("*", &host, port), "`*` covers {host}");
    assert!(!DENIED.contains(&&*host) || decision(&DENYING, &command) != Decision::Allow, "no rule stops `{command}`");

    let Some(port) = port.filter(|_| listed.len() == 1) else { return };
    let is_covered = ENTRIES.iter().any(|entry| covers(entry, &host, Some(port)));
    let respelled = spellings(&host).into_iter().map(|host| format!("curl -g 'HTTP://a:b@{host}:{port}?c'"));
    for command in respelled.chain([command.clone()]) {
        assert_eq!(decision(&LISTED, &command) == Decision::Allow, is_covered, "{command}");
    }
}

fn spellings(host: &str) -> Vec<String> {
    match host.parse() {
        Ok(IpAddr::V4(address)) => vec![host.into(), format!("[::ffff:{address}]")],
        Ok(IpAddr::V6(address)) => vec![format!("[{}]", address.segments().map(|it| format!("{it:04X}")).join(":"))],
        Err(_) => vec![host.to_uppercase(), format!("{host}.")],
    }
}

/// What an entry means, in the slow and obvious way.
fn covers(entry: &str, host: &str, port: Option<u16>) -> bool {
    let has_port = |(hosts, _): &(&str, &str)| !hosts.contains(':') || hosts.ends_with(']');
    let hosts = match entry.rsplit_once(':').filter(has_port) {
        Some((_, wanted)) if wanted.parse().ok() != port => return false,
        Some((hosts, _)) => hosts,
        None => entry,
    };
    let bits = |text: &str| match text.parse() {
        Ok(IpAddr::V4(address)) => format!("{:032b}", address.to_bits()),
        Ok(IpAddr::V6(address)) => format!("{:0128b}", address.to_bits()),
        Err(_) => String::new(),
    };
    let is_metadata = host.starts_with("169.254.") && !bits(host).is_empty() || host == "metadata.google.internal";
    if let Some((start, length)) = hosts.split_once('/') {
        let (start, found, length) = (bits(start), bits(host), length.parse().unwrap());
        start.len() == found.len() && start[..length] == found[..length] && (!is_metadata || length == start.len())
    } else if hosts == "*" {
        !is_metadata
    } else if hosts.contains('*') {
        let names = hosts.trim_end_matches('.').to_lowercase();
        let (labels, rest) = names.strip_prefix("*.").map_or(("", &*names), |rest| (r"([^.]+\.)+", rest));
        let expression = format!("^{labels}{}$", escape(rest).replace(r"\*", "[^.]*"));
        !is_metadata && bits(host).is_empty() && Regex::new(&expression).unwrap().is_match(host)
    } else if place::host(hosts).is_some_and(|it| it == "localhost") {
        host == "localhost" || host.parse().is_ok_and(|it: IpAddr| it.is_loopback() || it.is_unspecified())
    } else {
        place::host(hosts).is_none_or(|it| it == host)
    }
}
