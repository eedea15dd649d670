//! The ways in which a database's client is told its server: a list of hosts, a URL, or libpq's `KEY=VALUE` pairs.

use super::named::{Named, is_user};
use crate::word_list::{is_listed, is_listed_in_any_case};

/// The settings that change neither the server nor what it runs, in lower case.
const HARMLESS_SETTINGS: &str = "dbname user password sslmode connect_timeout application_name target_session_attrs \
    channel_binding authsource authmechanism ssl tls replicaset directconnection readpreference retrywrites w appname \
    serverselectiontimeoutms connecttimeoutms secure";

const SCHEMES: &str = "postgres postgresql mongodb mongodb+srv redis rediss valkey valkeys clickhouse";

/// The lines of a user's name could be commands to another kind of server on that port.
fn has_encoded_line_end(text: &str) -> bool {
    ["%0a", "%0A", "%0d", "%0D"].iter().any(|code| text.contains(code))
}

fn is_plain_name(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// Hosts with commas between them. The usual directories of PostgreSQL's socket stand for this machine.
pub(super) fn add_hosts(named: &mut Named, at: usize, text: &str) -> Option<()> {
    for host in text.split(',') {
        let is_socket = matches!(host.trim_end_matches('/'), "/tmp" | "/run/postgresql" | "/var/run/postgresql");
        named.add_host(at, if is_socket { "localhost" } else { host })?;
    }
    Some(())
}

/// The name of a database, or one of the longer forms that may stand in its place.
pub(super) fn add_database(named: &mut Named, at: usize, text: &str) -> Option<()> {
    if let Some((scheme, rest)) = text.split_once("://") {
        is_listed(SCHEMES, scheme).then_some(())?;
        return add_url(named, at, rest);
    }
    if text.contains('=') {
        return text.split(' ').filter(|pair| !pair.is_empty()).try_for_each(|pair| add_setting(named, at, pair));
    }
    is_plain_name(text).then_some(())
}

/// The same, or `HOST/DATABASE`. A last name with a dot may be a script to run.
pub(super) fn add_mongo_address(named: &mut Named, at: usize, text: &str) -> Option<()> {
    match text.split_once('/') {
        _ if text.starts_with("mongodb://") || text.starts_with("mongodb+srv://") => add_database(named, at, text),
        Some((host, database)) if is_plain_name(database) => named.add_host(at, host),
        _ => is_plain_name(text).then_some(()),
    }
}

fn add_url(named: &mut Named, at: usize, text: &str) -> Option<()> {
    let (location, settings) = text.split_once('?').unwrap_or((text, ""));
    let (authority, database) = location.split_once('/').unwrap_or((location, ""));
    let (user, hosts) = authority.split_once('@').unwrap_or(("", authority));
    // libpq looks for the `@` past a `?`.
    if !is_user(user) || !is_plain_name(database) || settings.contains('@') || has_encoded_line_end(text) {
        return None;
    }
    if !hosts.is_empty() {
        add_hosts(named, at, hosts)?;
    }
    settings.split('&').filter(|pair| !pair.is_empty()).try_for_each(|pair| add_setting(named, at, pair))
}

fn add_setting(named: &mut Named, at: usize, pair: &str) -> Option<()> {
    // After an empty value, libpq takes the next pair for it.
    let is_plain = |value: &str| !value.is_empty() && !value.contains(['\'', '\\', '=', ';']);
    let (key, value) =
        pair.split_once('=').filter(|(_, value)| is_plain(value) && !value.contains(char::is_whitespace))?;
    match key {
        "host" | "hostaddr" => add_hosts(named, at, value),
        "port" => {
            named.ports.push(value.parse().ok());
            Some(())
        }
        _ => is_listed_in_any_case(HARMLESS_SETTINGS, key).then_some(()),
    }
}
