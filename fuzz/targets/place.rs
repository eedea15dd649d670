//! Where a URL leads according to the `url` crate, which reads it as browsers do. None of this uses the engine.

use std::net::IpAddr;

use url::{Host, Url};

/// A name in lower case with no final dot, or an address in its shortest form.
pub fn host(text: &str) -> Option<String> {
    let address = match Host::parse(text) {
        Ok(Host::Domain(name)) => return Some(name.strip_suffix('.').unwrap_or(&name).to_owned()),
        Ok(Host::Ipv4(address)) => IpAddr::from(address),
        Ok(Host::Ipv6(address)) => IpAddr::from(address),
        Err(_) => text.parse().ok()?,
    };
    Some(address.to_canonical().to_string())
}

pub fn of(url: &str) -> Option<(String, Option<u16>)> {
    let url = Url::parse(url).ok()?;
    Some((host(url.host_str()?)?, url.port_or_known_default()))
}
