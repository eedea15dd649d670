//! The hosts and ports that arguments name, as a login, a URL or a lookup.

use super::Value;
use crate::pattern;
use crate::plan::ValueKind;
use crate::reach::{Endpoint, Host, split_login, split_port};
use crate::word_list::is_listed_in_any_case;

/// What the arguments have named so far.
#[derive(Default)]
pub(super) struct Named {
    pub hosts: Vec<(usize, Endpoint)>,
    /// Each may be the one that counts, for any host that has no port of its own.
    pub ports: Vec<Option<u16>>,
}

impl Named {
    pub fn add_host(&mut self, at: usize, text: &str) -> Option<()> {
        let (host, port) = split_port(text)?;
        self.hosts.push((at, Endpoint { host: Host::parse(host)?, port }));
        Some(())
    }

    pub fn add_login(&mut self, at: usize, text: &str) -> Option<()> {
        let (user, host) = split_login(text);
        // A user's name can end up in the `ProxyCommand` of the caller's own configuration.
        let user = user.unwrap_or_default();
        let is_plain = user.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.@".contains(&byte));
        self.add_host(at, Some(host).filter(|_| is_plain && !user.starts_with('-'))?)
    }

    pub fn add_url(&mut self, value: Value) -> Option<()> {
        // An unquoted `?` makes a glob, but no file's name can change what stands before the first wildcard.
        let certain = value.pattern().map_or(value.text.to_owned(), |glob| pattern::literal_prefix(&glob));
        let scheme = certain.split_once("://").filter(|(scheme, _)| !scheme.contains(['/', '?', '#']));
        let (default_port, rest) = match scheme {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("http") => (80, rest),
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("https") => (443, rest),
            Some(_) => return None,
            None => (80, &*certain),
        };
        let authority = match value.arg.kind {
            ValueKind::Literal => rest.split(['/', '?', '#']).next()?,
            ValueKind::Glob(_) => rest.split_once('/')?.0,
            _ => return None,
        };
        let host = match authority.split_once('@') {
            Some((user, host)) if scheme.is_some() && is_user(user) => host,
            _ => authority,
        };
        let (host, port) = split_port(host).filter(|(host, _)| host.starts_with('[') || !host.contains(':'))?;
        // With no scheme, curl guesses one from the name, and to wget `HOST:PATH` is FTP.
        let first_label = host.split('.').next()?.to_ascii_lowercase();
        if scheme.is_none() && matches!(&*first_label, "ftp" | "dict" | "ldap" | "imap" | "smtp" | "pop3") {
            return None;
        }
        self.hosts.push((value.at, Endpoint { host: Host::parse(host)?, port: port.or(Some(default_port)) }));
        Some(())
    }

    /// One of dig's operands: a name, `@SERVER`, a type, a class or an option.
    pub fn add_lookup(&mut self, at: usize, text: &str) -> Option<()> {
        const TYPES_AND_CLASSES: &str =
            "A AAAA ANY AXFR CAA CNAME DNSKEY DS HTTPS MX NAPTR NS PTR RRSIG SOA SRV SSHFP SVCB TLSA TXT IN CH";
        if let Some(option) = text.strip_prefix('+') {
            let (name, number) = option.split_once('=')?;
            let is_known = matches!(name, "time" | "timeout" | "tries" | "retry" | "bufsize" | "ndots");
            return number.parse::<u16>().ok().filter(|_| is_known).map(drop);
        }
        if is_listed_in_any_case(TYPES_AND_CLASSES, text) {
            return Some(());
        }
        self.hosts.push((at, Endpoint { host: Host::parse(text.strip_prefix('@').unwrap_or(text))?, port: None }));
        Some(())
    }
}

/// Whether it can stand before the `@` of a URL, with no client taking part of it for the host.
pub(super) fn is_user(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:%~!$*+=".contains(&byte))
}
