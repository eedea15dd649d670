//! What a stage asks of the `egress` proxy, and what the server is then sent.

use std::io::{self, BufRead, Read};

const MAX_HEAD_BYTES: u64 = 64 * 1024;

#[derive(Debug, PartialEq)]
pub struct Request<'r> {
    method: &'r str,
    /// The host and the port as they were written.
    authority: &'r str,
    pub host: &'r str,
    pub port: u16,
    /// `None` for a tunnel.
    pub path: Option<&'r str>,
    version: &'r str,
    headers: &'r [String],
}

/// The lines up to the first empty one.
pub fn read_head(reader: &mut impl BufRead) -> io::Result<Vec<String>> {
    let mut head = Vec::new();
    for line in reader.take(MAX_HEAD_BYTES).split(b'\n') {
        match String::from_utf8_lossy(&line?).trim_end_matches('\r') {
            "" => return Ok(head),
            line => head.push(line.replace('\r', " ")),
        }
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}

impl<'r> Request<'r> {
    pub fn parse(head: &'r [String]) -> Option<Self> {
        let (line, headers) = head.split_first()?;
        let [method, target, version] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
        let (authority, path) = if method == "CONNECT" {
            (target, None)
        } else {
            let rest = target.strip_prefix("http://")?;
            let (authority, path) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
            (authority, Some(path))
        };
        let authority = authority.rsplit('@').next()?;
        let (host, port) = match authority.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')) {
            Some((host, port)) => (host, port.parse().ok()?),
            None => (authority, path.map(|_| 80)?),
        };
        // The name is shown to a person, as a line for their policy.
        let is_name = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:[]".contains(&byte);
        let is_plain = (1..254).contains(&host.len()) && host.bytes().all(is_name);
        is_plain.then_some(Request { method, authority, host, port, path, version, headers })
    }

    /// `None` for a tunnel. A connection stays with its first host, so the server is told to close it after one request.
    pub fn forwarded_head(&self) -> Option<String> {
        let (Request { method, authority, version, .. }, path) = (self, self.path?);
        let slash = if path.starts_with('/') { "" } else { "/" };
        let mut head = format!("{method} {slash}{path} {version}\r\nHost: {authority}\r\nConnection: close\r\n");
        for header in self.headers {
            let name = header.split(':').next().unwrap_or_default().trim().to_ascii_lowercase();
            if !matches!(name.as_str(), "host" | "connection" | "keep-alive") && !name.starts_with("proxy-") {
                head += header;
                head += "\r\n";
            }
        }
        Some(head + "\r\n")
    }
}

#[cfg(test)]
mod tests {
    use super::{Request, read_head};

    fn place(line: &str) -> Option<(String, u16, Option<String>)> {
        let head = read_head(&mut format!("{line}\r\n\r\n").as_bytes()).unwrap();
        Request::parse(&head).map(|request| (request.host.into(), request.port, request.path.map(Into::into)))
    }

    #[test]
    fn a_request_names_one_host_or_is_refused() {
        assert_eq!(place("CONNECT a.test:443 HTTP/1.1"), Some(("a.test".into(), 443, None)));
        assert_eq!(place("CONNECT [::1]:22 HTTP/1.1"), Some(("[::1]".into(), 22, None)));
        assert_eq!(place("GET http://a.test?b.test/ HTTP/1.1"), Some(("a.test".into(), 80, Some("?b.test/".into()))));
        assert_eq!(place("GET http://a.test@b.test:81/x HTTP/1.1"), Some(("b.test".into(), 81, Some("/x".into()))));
        for line in
            ["GET /x HTTP/1.1", "CONNECT a.test HTTP/1.1", "CONNECT a.test']:1 HTTP/1.1", "GET http:/// HTTP/1.1"]
        {
            assert_eq!(place(line), None, "{line}");
        }
    }
}
