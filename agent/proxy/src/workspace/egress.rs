//! The HTTP proxy that is a fence's only way to other hosts. It goes by the name that the client asks for, looks that
//! up itself, and does not look inside TLS.

use std::collections::BTreeSet;
use std::io::{self, BufReader, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;
use vetsh_policy::internal::Hosts;

use super::ports::relay;
use super::request::{Request, read_head};

const MAX_BLOCKED: usize = 10;
const CONNECT_TIME: Duration = Duration::from_secs(10);

pub struct Egress {
    hosts: Hosts,
    upstream: Vec<(String, String)>,
    blocked: Mutex<BTreeSet<String>>,
}

fn refuse(mut client: &TcpStream, status: &str, why: &str) -> io::Result<()> {
    let body = format!("vetsh: {why}\n");
    let head = format!("HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\n", body.len());
    client.write_all(format!("{head}Connection: close\r\n\r\n{body}").as_bytes())
}

/// What to tell a caller about hosts that were blocked.
pub fn advice(hosts: &[String]) -> String {
    let entries: Vec<_> = hosts.iter().map(|host| format!("'{host}'")).collect();
    format!(
        "the sandbox blocked {}; a person can permit that with `workspace: {{hosts: [{}]}}` in the policy",
        hosts.join(", "),
        entries.join(", ")
    )
}

impl Egress {
    pub fn new(hosts: Hosts, upstream: &[(String, String)]) -> Self {
        Egress { hosts, upstream: upstream.to_vec(), blocked: Mutex::default() }
    }

    pub fn blocked(&self) -> Vec<String> {
        self.blocked.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    pub fn answer(&self, client: TcpStream) -> io::Result<()> {
        let mut reader = BufReader::new(&client);
        let head = read_head(&mut reader)?;
        let Some(request) = Request::parse(&head) else {
            return refuse(
                &client,
                "400 Bad Request",
                "this proxy takes well-formed requests for CONNECT or http:// URLs",
            );
        };
        let mut server = match self.connect(&request) {
            Ok(Some(server)) => server,
            Ok(None) => return refuse(&client, "403 Forbidden", &advice(&[self.block(&request)])),
            Err(error) => {
                return refuse(&client, "502 Bad Gateway", &format!("cannot reach {}: {error}", request.host));
            }
        };
        match request.forwarded_head() {
            None => (&client).write_all(b"HTTP/1.1 200 Connection established\r\n\r\n")?,
            Some(head) => server.write_all(head.as_bytes())?,
        }
        server.write_all(reader.buffer())?;
        relay(&client, &server)
    }

    /// Notes it, and gives the entry that would permit it.
    fn block(&self, Request { host, port, .. }: &Request) -> String {
        let entry =
            if matches!(port, 80 | 443) { host.to_lowercase() } else { format!("{}:{port}", host.to_lowercase()) };
        let mut blocked = self.blocked.lock().unwrap_or_else(PoisonError::into_inner);
        if blocked.len() < MAX_BLOCKED {
            blocked.insert(entry.clone());
        }
        entry
    }

    /// `None` if the policy does not permit it.
    fn connect(&self, request: &Request) -> io::Result<Option<TcpStream>> {
        let &Request { host, port, .. } = request;
        if !self.hosts.cover(host, port) {
            return Ok(None);
        }
        if let Some(proxy) = self.upstream_for(request) {
            return tunnel(proxy, host, port).map(Some);
        }
        let mut result = Ok(None);
        for address in (host.trim_matches(['[', ']']), port).to_socket_addrs()? {
            if self.hosts.may_lead_to(host, address.ip(), port) {
                result = TcpStream::connect_timeout(&address, CONNECT_TIME).map(Some);
                if result.is_ok() {
                    break;
                }
            }
        }
        result
    }

    fn upstream_for(&self, Request { host, path, .. }: &Request) -> Option<&str> {
        let variable = |name: &str| {
            let found =
                self.upstream.iter().find(|(known, value)| known.eq_ignore_ascii_case(name) && !value.is_empty());
            found.map(|(_, value)| value.as_str())
        };
        let host = host.to_ascii_lowercase();
        let exempts = |entry: &str| {
            let entry = entry.trim().trim_start_matches('.').to_ascii_lowercase();
            entry == "*" || host == entry || host.ends_with(&format!(".{entry}"))
        };
        if variable("no_proxy").unwrap_or_default().split(',').chain(["localhost", "127.0.0.1", "[::1]"]).any(exempts) {
            return None;
        }
        variable(if path.is_some() { "http_proxy" } else { "https_proxy" })
    }
}

/// Goes through the machine's own proxy, whose password a stage never sees. It is always a tunnel, since later
/// requests on a plain connection could name any host.
fn tunnel(proxy: &str, host: &str, port: u16) -> io::Result<TcpStream> {
    let proxy = proxy.trim_start_matches("http://").trim_end_matches('/');
    let (login, address) = proxy.rsplit_once('@').unwrap_or(("", proxy));
    let mut server =
        if address.contains(':') { TcpStream::connect(address) } else { TcpStream::connect((address, 80)) }?;
    let mut head = format!("CONNECT {host}:{port} HTTP/1.1\r\nHost: {host}:{port}\r\n");
    if !login.is_empty() {
        let login = BASE64_STANDARD.encode(percent_decode_str(login).collect::<Vec<_>>());
        head += &format!("Proxy-Authorization: Basic {login}\r\n");
    }
    server.write_all((head + "\r\n").as_bytes())?;
    // Nothing past the head may be read.
    let status = read_head(&mut BufReader::with_capacity(1, &server))?.into_iter().next().unwrap_or_default();
    if status.split(' ').nth(1).is_some_and(|code| code.starts_with('2')) {
        Ok(server)
    } else {
        Err(io::Error::other(format!("the machine's proxy answered `{status}`")))
    }
}
