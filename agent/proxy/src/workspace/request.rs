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
        let line = line?;
        match line.strip_suffix(b"\r").unwrap_or(&line) {
            [] => return Ok(head),
            line => head.push(String::from_utf8_lossy(line).into_owned()),
        }
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}

/// What HTTP takes for a method or a header's name.
fn is_token(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
}

/// A line that starts with a blank is none. Some servers would add it to the header before it, which may be ours.
fn is_header(line: &str) -> bool {
    let is_odd = |c: char| c.is_ascii_control() && c != '\t';
    line.split_once(':').is_some_and(|(name, value)| is_token(name) && !value.contains(is_odd))
}

impl<'r> Request<'r> {
    /// `None` for whatever a server could read in another way.
    pub fn parse(head: &'r [String]) -> Option<Self> {
        let (line, headers) = head.split_first()?;
        let [method, target, version @ ("HTTP/1.0" | "HTTP/1.1")] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        if !is_token(method) || target.contains(|c: char| c.is_ascii_control()) {
            return None;
        }
        if !headers.iter().all(|line| is_header(line)) {
            return None;
        }
        let (authority, path) = if method == "CONNECT" {
            (target, None)
        } else {
            let rest = target.strip_prefix("http://")?;
            let (authority, path) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
            (authority, Some(path))
        };
        // To other readers, these end it before any `@`.
        let authority = authority.rsplit('@').next().filter(|_| !authority.contains(['/', '?', '#', '\\']))?;
        let (host, port) = match authority.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')) {
            Some((host, port)) => (host, port.parse().ok().filter(|_| !port.starts_with('+'))?),
            None => (authority, path.map(|_| 80)?),
        };
        // The name is shown to a person, as a line for their policy.
        let signs: &[u8] = if host.starts_with('[') { b".:[]" } else { b"-_." };
        let is_name = |byte: u8| byte.is_ascii_alphanumeric() || signs.contains(&byte);
        let is_plain = (1..254).contains(&host.len()) && host.bytes().all(is_name);
        is_plain.then_some(Request { method, authority, host, port, path, version, headers })
    }

    /// `None` for a tunnel. A connection stays with its first host, so the server is told to close it after one request.
    pub fn forwarded_head(&self) -> Option<String> {
        let (Request { method, authority, version, .. }, path) = (self, self.path?);
        let slash = if path.starts_with('/') { "" } else { "/" };
        let mut head = format!("{method} {slash}{path} {version}\r\nHost: {authority}\r\nConnection: close\r\n");
        for header in self.headers {
            let name = header.split(':').next().unwrap_or_default().to_ascii_lowercase();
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

    #[test]
    fn what_a_server_could_read_in_another_way_is_refused() {
        assert!(place("GET http://a.test/ HTTP/1.0\r\nAccept:\t*/*").is_some());
        for head in [
            "GET http://a.test/ HTTP/1.1\r\n keep-alive",
            "GET http://a.test/ HTTP/1.1\r\nAccept: a\r\n\tHost: b.test",
            "GET http://a.test/ HTTP/1.1\r\nContent-Length : 2",
            "GET http://a.test/ HTTP/1.1\r\nAccept: a\rHost: b.test",
            "GET http://a.test/ HTTP/1.1\r\n\r\r\nAccept: a",
            "GET\thttp://b.test/ http://a.test/ HTTP/1.1",
            "GET http://a.test/\tx HTTP/1.1",
            "GET http://a.test/ x",
            "GET http://b.test#@a.test/ HTTP/1.1",
            "GET http://b.test\\@a.test/ HTTP/1.1",
            "CONNECT b.test/@a.test:443 HTTP/1.1",
            "GET http://a.test:+80/ HTTP/1.1",
            "GET http://2001:db8::1:80/ HTTP/1.1",
        ] {
            assert_eq!(place(head), None, "{head:?}");
        }
    }
}
