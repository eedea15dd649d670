//! The HTTP proxy that is a fence's only way to other hosts. It goes by the name that the client asks for, looks that
//! up itself, and does not look inside TLS.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;
use vetsh_policy::internal::Hosts;

use super::ports::relay;

/// On the fence's loopback. It is above the ports that the kernel hands out.
pub const PORT: u16 = 61080;
const MAX_HEAD_BYTES: u64 = 64 * 1024;
const MAX_BLOCKED: usize = 10;
const CONNECT_TIME: Duration = Duration::from_secs(10);

pub struct Egress {
    hosts: Hosts,
    upstream: Vec<(String, String)>,
    blocked: Mutex<BTreeSet<String>>,
}

#[derive(Debug, PartialEq)]
struct Request<'r> {
    method: &'r str,
    /// The host and the port as they were written.
    authority: &'r str,
    host: &'r str,
    port: u16,
    /// `None` for a tunnel.
    path: Option<&'r str>,
    version: &'r str,
}

impl<'r> Request<'r> {
    fn parse(line: &'r str) -> Option<Self> {
        let [method, target, version] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
        let (authority, path) = match target.strip_prefix("http://") {
            _ if method == "CONNECT" => (target, None),
            Some(rest) => {
                Some(rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()))).map(|(a, b)| (a, Some(b)))?
            }
            None => return None,
        };
        let authority = authority.rsplit('@').next()?;
        let (host, port) = match authority.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')) {
            Some((host, port)) => (host, port.parse().ok()?),
            None => (authority, path.map(|_| 80)?),
        };
        // The name is shown to a person, as a line for their policy.
        let is_name = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:[]".contains(&byte);
        let is_plain = (1..254).contains(&host.len()) && host.bytes().all(is_name);
        is_plain.then_some(Request { method, authority, host, port, path, version })
    }
}

/// The lines up to the first empty one.
fn read_head(reader: &mut impl BufRead) -> io::Result<Vec<String>> {
    let mut head = Vec::new();
    for line in reader.take(MAX_HEAD_BYTES).split(b'\n') {
        match String::from_utf8_lossy(&line?).trim_end_matches('\r') {
            "" => return Ok(head),
            line => head.push(line.replace('\r', " ")),
        }
    }
    Err(io::ErrorKind::UnexpectedEof.into())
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
        let Some(request) = head.first().and_then(|line| Request::parse(line)) else {
            return refuse(&client, "400 Bad Request", "this proxy takes CONNECT, and requests for http:// URLs");
        };
        let mut server = match self.connect(&request) {
            Ok(Some(server)) => server,
            Ok(None) => return refuse(&client, "403 Forbidden", &advice(&[self.block(&request)])),
            Err(error) => {
                return refuse(&client, "502 Bad Gateway", &format!("cannot reach {}: {error}", request.host));
            }
        };
        match request.path {
            None => (&client).write_all(b"HTTP/1.1 200 Connection established\r\n\r\n")?,
            Some(path) => server.write_all(self.forwarded_head(&request, path, &head[1..]).as_bytes())?,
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

    /// A connection stays with its first host, so the server is told to close it after one request.
    fn forwarded_head(&self, request: &Request, path: &str, headers: &[String]) -> String {
        let Request { method, authority, version, .. } = request;
        let slash = if path.starts_with('/') { "" } else { "/" };
        let mut head = format!("{method} {slash}{path} {version}\r\nHost: {authority}\r\nConnection: close\r\n");
        for header in headers {
            let name = header.split(':').next().unwrap_or_default().trim().to_ascii_lowercase();
            if !matches!(name.as_str(), "host" | "connection" | "keep-alive") && !name.starts_with("proxy-") {
                head += header;
                head += "\r\n";
            }
        }
        head + "\r\n"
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

#[cfg(test)]
mod tests {
    use super::Request;

    #[test]
    fn a_request_names_one_host_or_is_refused() {
        let place = |line| Request::parse(line).map(|request| (request.host, request.port, request.path));
        assert_eq!(place("CONNECT a.test:443 HTTP/1.1"), Some(("a.test", 443, None)));
        assert_eq!(place("CONNECT [::1]:22 HTTP/1.1"), Some(("[::1]", 22, None)));
        assert_eq!(place("GET http://a.test?b.test/ HTTP/1.1"), Some(("a.test", 80, Some("?b.test/"))));
        assert_eq!(place("GET http://a.test@b.test:81/x HTTP/1.1"), Some(("b.test", 81, Some("/x"))));
        for line in
            ["GET /x HTTP/1.1", "CONNECT a.test HTTP/1.1", "CONNECT a.test']:1 HTTP/1.1", "GET http:/// HTTP/1.1"]
        {
            assert_eq!(place(line), None, "{line}");
        }
    }
}
