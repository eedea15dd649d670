//! Hosts, and the entries of `reach.hosts`.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::pattern;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Host {
    /// In lower case, with no final dot.
    Name(String),
    Address(IpAddr),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Endpoint {
    pub host: Host,
    /// `None` if there are several, or the protocol has none.
    pub port: Option<u16>,
}

#[derive(Debug)]
pub(crate) struct HostPattern {
    hosts: Hosts,
    port: Option<u16>,
}

#[derive(Debug)]
enum Hosts {
    Any,
    Loopback,
    /// A leading `*.` stands for one or more labels, and any other `*` for part of one.
    Names(String),
    Network {
        start: IpAddr,
        bits: u32,
    },
}

impl Host {
    /// `None` unless every resolver and client reads the text alike. `127.1` and `0x7f000001` are addresses to some.
    pub fn parse(text: &str) -> Option<Host> {
        let in_brackets = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if let Some(address) = in_brackets {
            return address.parse::<Ipv6Addr>().ok().map(|address| Host::Address(address.to_canonical()));
        }
        if let Ok(address) = text.parse::<IpAddr>() {
            return Some(Host::Address(address.to_canonical()));
        }
        let name = text.strip_suffix('.').unwrap_or(text).to_ascii_lowercase();
        (is_name(&name, "") && !ends_as_number(&name)).then_some(Host::Name(name))
    }

    pub fn is_loopback(&self) -> bool {
        match self {
            Host::Name(name) => name == "localhost",
            // A connection to 0.0.0.0 goes to this machine, and servers print it as their address.
            Host::Address(address) => address.is_loopback() || address.is_unspecified(),
        }
    }

    /// The entry of `reach.hosts` that would cover it.
    pub fn entry(&self) -> String {
        if self.is_loopback() { "localhost".into() } else { self.to_string() }
    }

    /// Whether it is link-local, or is where a cloud hands out a machine's credentials.
    pub fn must_be_named(&self) -> bool {
        const AWS: Ipv6Addr = Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0);
        const ALIBABA: Ipv4Addr = Ipv4Addr::new(100, 100, 100, 200);
        const AZURE: Ipv4Addr = Ipv4Addr::new(168, 63, 129, 16);
        match self {
            Host::Name(name) => matches!(name.split('.').next(), Some("metadata" | "instance-data")),
            Host::Address(IpAddr::V4(address)) => address.is_link_local() || [ALIBABA, AZURE].contains(address),
            Host::Address(address @ IpAddr::V6(six)) => {
                six.is_unicast_link_local() || is_in_network(*address, AWS.into(), 32)
            }
        }
    }
}

fn is_name(name: &str, also: &str) -> bool {
    let is_label = |label: &str| {
        !label.is_empty()
            && !label.starts_with('-')
            && label.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c) || also.contains(c))
    };
    name.len() < 254 && name.split('.').all(is_label)
}

fn ends_as_number(name: &str) -> bool {
    let last = name.rsplit('.').next().unwrap_or_default();
    last.bytes().all(|byte| byte.is_ascii_digit()) || last.starts_with("0x")
}

fn is_in_network(address: IpAddr, start: IpAddr, bits: u32) -> bool {
    match (address, start) {
        (IpAddr::V4(a), IpAddr::V4(b)) => (a.to_bits() ^ b.to_bits()).leading_zeros() >= bits,
        (IpAddr::V6(a), IpAddr::V6(b)) => (a.to_bits() ^ b.to_bits()).leading_zeros() >= bits,
        _ => false,
    }
}

/// Splits `HOST:PORT` or `[ADDRESS]:PORT`. `None` if what follows the colon is no port.
pub(crate) fn split_port(text: &str) -> Option<(&str, Option<u16>)> {
    match text.rsplit_once(':') {
        Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
            let is_number = port.bytes().all(|byte| byte.is_ascii_digit());
            Some((host, Some(port.parse().ok().filter(|_| is_number)?)))
        }
        _ => Some((text, None)),
    }
}

/// The user and the rest of `ssh://USER@HOST:PORT`, or of any shorter form.
pub(crate) fn split_login(text: &str) -> (Option<&str>, &str) {
    let text = text.strip_prefix("ssh://").unwrap_or(text);
    text.rsplit_once('@').map_or((None, text), |(user, host)| (Some(user), host))
}

impl HostPattern {
    pub fn parse(entry: &str) -> Result<Self, &'static str> {
        const EXPECTED: &str = "a name such as `web1` or `*.example.com`, an address, or a network such as \
            `192.0.2.0/24`, with an optional `:PORT` and no scheme, user or path";
        let (text, port) = split_port(entry).ok_or(EXPECTED)?;
        let hosts = if text == "*" {
            Hosts::Any
        } else if let Some((start, bits)) = text.split_once('/') {
            let (start, bits): (IpAddr, u32) = start.parse().ok().zip(bits.parse().ok()).ok_or(EXPECTED)?;
            if bits > width(start) {
                return Err(EXPECTED);
            }
            Hosts::Network { start, bits }
        } else if text.contains('*') {
            let name = text.strip_suffix('.').unwrap_or(text).to_ascii_lowercase();
            // `10.0.*.*` would cover the name `10.0.evil.test`.
            if name.chars().all(|c| c.is_ascii_digit() || ".*".contains(c)) {
                return Err("a network such as `192.0.2.0/24`, since `*` is for names");
            }
            Hosts::Names(Some(name).filter(|name| is_name(name, "*")).ok_or(EXPECTED)?)
        } else {
            match Host::parse(text).ok_or(EXPECTED)? {
                Host::Name(name) if name == "localhost" => Hosts::Loopback,
                Host::Name(name) => Hosts::Names(name),
                Host::Address(start) => Hosts::Network { start, bits: width(start) },
            }
        };
        Ok(HostPattern { hosts, port })
    }

    pub fn covers(&self, Endpoint { host, port }: &Endpoint) -> bool {
        let covers_host = match (&self.hosts, host) {
            (Hosts::Any, _) => !host.must_be_named(),
            (Hosts::Loopback, _) => host.is_loopback(),
            (Hosts::Names(names), Host::Name(name)) => names == name || !host.must_be_named() && fits(names, name),
            (Hosts::Network { start, bits }, Host::Address(address)) => {
                is_in_network(*address, *start, *bits) && (*bits == width(*start) || !host.must_be_named())
            }
            (Hosts::Names(_), Host::Address(_)) | (Hosts::Network { .. }, Host::Name(_)) => false,
        };
        covers_host && (self.port.is_none() || self.port == *port)
    }
}

fn width(address: IpAddr) -> u32 {
    if address.is_ipv4() { Ipv4Addr::BITS } else { Ipv6Addr::BITS }
}

fn fits(names: &str, name: &str) -> bool {
    let below = names.strip_prefix("*.");
    let mut labels = name.rsplit('.');
    let mut wanted = below.unwrap_or(names).rsplit('.');
    wanted.all(|wanted| labels.next().is_some_and(|label| pattern::matches(wanted, label)))
        && labels.next().is_some() == below.is_some()
}

impl fmt::Display for Host {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Host::Name(name) => name.fmt(formatter),
            Host::Address(address) => address.fmt(formatter),
        }
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (&self.host, self.port) {
            (Host::Address(IpAddr::V6(address)), Some(port)) => write!(formatter, "[{address}]:{port}"),
            (host, Some(port)) => write!(formatter, "{host}:{port}"),
            (host, None) => host.fmt(formatter),
        }
    }
}
