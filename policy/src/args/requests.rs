//! What keeps a request from being the plain read that `reach` covers, where a spec's patterns cannot tell.

use super::{AddedEffect, GrantedBy, Invocation, Value};
use crate::path;
use crate::plan::ValueKind;
use crate::spec::{Concern, Role};

/// These change what the server takes the request for.
const SPECIAL_HEADERS: [&str; 6] =
    ["content-length", "transfer-encoding", "upgrade", "http-method", "method-override", "x-method"];

impl<'x> Invocation<'x> {
    pub(super) fn check_request(&mut self) {
        let is_http = self.operands.iter().any(|operand| operand.role == Role::Url);
        let expands_globs = !self.has_any(&["--globoff"]);
        let mut found = Vec::new();
        for (value, role, granted_by) in self.values() {
            let why = match (role, granted_by) {
                (Role::Writes | Role::FarCommand | Role::FarScript | Role::Query, _) => None,
                (_, GrantedBy::Flag("--write-out")) => None,
                _ if value.text.contains(|c: char| c.is_control() && (is_http || c != '\t')) => {
                    Some("could start a request of its own")
                }
                (Role::Url, _) if hides_path(value.text, expands_globs) => {
                    Some("may stand for another path or parameter")
                }
                (_, GrantedBy::Flag("--header")) => is_odd_header(value).then_some("is more than a plain header"),
                (Role::SqliteFile, _) => self.sqlite_file(value),
                _ => None,
            };
            found.extend(why.map(|why| AddedEffect::new(Concern::BeyondReach, value.at, why, granted_by)));
        }
        self.added_effects.append(&mut found);
    }

    /// sqlite3 creates a file that is missing. An empty one does no harm under a database's name.
    fn sqlite_file(&self, value: Value) -> Option<&'static str> {
        let ending = path::base_name(value.text).rsplit_once('.').map_or("", |(_, ending)| ending);
        let is_database = ending.ends_with("db") || ending.starts_with("sqlite") || ending == "db3";
        let is_opened_as_it_is = is_database || matches!(value.text, "" | ":memory:") || self.has_any(&["-readonly"]);
        (!is_opened_as_it_is).then_some("would be created if it is missing, unless `-readonly` is given")
    }
}

/// Whether curl or the server may turn it into a path or a parameter that a pattern or a deny rule is about.
fn hides_path(url: &str, expands_globs: bool) -> bool {
    let rest = url.split_once("://").filter(|(scheme, _)| !scheme.contains(['/', '?'])).map_or(url, |(_, rest)| rest);
    let (location, query) = rest.split_once('?').unwrap_or((rest, ""));
    let path = location.split_once('/').map_or("", |(_, path)| path);
    let is_disguised = |text: &str| {
        let mut encoded = text.split('%').skip(1).filter_map(|rest| u8::from_str_radix(rest.get(..2)?, 16).ok());
        expands_globs && text.replace("[]", "").contains(['{', '}', '['])
            || encoded.any(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
    };
    let mut names = query.split('&').filter_map(|parameter| parameter.split('=').next());
    is_disguised(path)
        || names.any(is_disguised)
        || path.contains([';', '\\'])
        || path.starts_with('/')
        || path.contains("//")
        || path.split('/').any(|piece| piece == "." || piece == "..")
}

/// With a token before its colon, the line is no command to a server such as Redis either.
fn is_odd_header(value: Value) -> bool {
    let Some((name, _)) = value.text.split_once(':').filter(|_| value.arg.kind == ValueKind::Literal) else {
        return true;
    };
    let name = name.to_ascii_lowercase().replace('_', "-");
    !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        || SPECIAL_HEADERS.iter().any(|special| name.contains(special))
}
