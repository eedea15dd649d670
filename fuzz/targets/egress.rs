//! What a contained stage sends to its proxy. The bytes stay in memory, and nothing is connected to.

#![no_main]

mod place;
#[path = "../../agent/proxy/src/workspace/request.rs"]
mod request;

use std::io::{BufReader, Read};
use std::sync::LazyLock;

use request::{Request, read_head};
use vetsh_policy::internal::Hosts;

static ANY: LazyLock<Hosts> = LazyLock::new(|| Hosts::new(&["*".into()]).unwrap());

/// The head, and what is left to be relayed.
fn read(input: &[u8], chunk: usize) -> Option<(Vec<String>, Vec<u8>)> {
    let (mut reader, mut rest) = (BufReader::with_capacity(chunk, input), Vec::new());
    let head = read_head(&mut reader).ok()?;
    reader.read_to_end(&mut rest).unwrap();
    Some((head, rest))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let whole = read(input, 8192);
    assert_eq!(read(input, 1), whole, "a border changed the result");
    let Some((head, rest)) = whole else { return };
    let Some(request) = Request::parse(&head).filter(|it| ANY.cover(it.host, it.port)) else { return };

    let target = head[0].split(' ').nth(1).unwrap();
    let url = if request.path.is_some() { target.to_owned() } else { format!("http://{target}") };
    let ours = place::host(request.host).map(|host| (host, Some(request.port)));
    assert!(place::of(&url).is_none_or(|theirs| Some(theirs) == ours), "{target} was taken for {ours:?}");

    let mut headers = [httparse::EMPTY_HEADER; 1024];
    if let Ok(httparse::Status::Complete(length)) = httparse::Request::new(&mut headers).parse(input) {
        assert_eq!(rest, input[length..], "the body starts elsewhere");
    }

    // Whatever the stage wrote, the server must find one request, for the host that was checked.
    let Some(forwarded) = request.forwarded_head() else { return };
    let mut sent = httparse::Request::new(&mut headers);
    assert_eq!(sent.parse(forwarded.as_bytes()), Ok(httparse::Status::Complete(forwarded.len())), "{forwarded:?}");
    assert!(sent.path.unwrap().starts_with('/'), "{forwarded:?}");
    let values = |start: &str| -> Vec<_> {
        let named = sent.headers.iter().filter(|it| it.name.to_lowercase().split_inclusive('-').next() == Some(start));
        named.map(|header| String::from_utf8_lossy(header.value)).collect()
    };
    let hosts: Vec<_> = values("host").iter().map(|host| place::of(&format!("http://{host}"))).collect();
    assert_eq!(hosts, [ours], "{forwarded:?}");
    assert!(values("connection") == ["close"] && values("proxy-").is_empty(), "{forwarded:?}");
});
